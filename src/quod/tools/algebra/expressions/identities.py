"""Whether a statement about numbers is true, or an equation is an identity."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.tree import COMPARISONS, STATEMENTS, Node, conjuncts, free_symbols, joined
from quod.tools.algebra import constants
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import Conditions, has_plus_minus
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import Symbols, at

_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_TRIAL_VALUES = [sp.Rational(p, q) for p, q in ((2, 1), (1, 3), (-3, 2), (7, 1), (-5, 1), (31, 1))]


@dataclass
class Verification:
    statement: Node
    conditions: Conditions
    verb = "verify"

    @classmethod
    def read(cls, parts: Parts) -> "Verification | None":
        links = conjuncts(parts.body)
        if any(link.head not in STATEMENTS for link in links) or has_plus_minus(parts.body):
            return None
        if free_symbols(parts.body) and any(link.head != "=" for link in links):
            return None
        return cls(joined("and", links), parts.conditions)

    def solve(self, context: Context) -> Iterator[Solution]:
        steps = []
        truth = True
        for link in conjuncts(self.statement):
            holds, step = self._identity(link) if free_symbols(link) else self._fact(link)
            steps.append(step)
            truth &= holds
        notes = ["Both sides are compared where both are defined."] * bool(
            free_symbols(self.statement)
        )
        yield present(sp.S(truth), steps=steps, assumptions=notes, method="Compare the two sides.")

    def _fact(self, link: Node) -> tuple[bool, Step]:
        if link.head not in COMPARISONS:
            truth = Symbols().defined(link)
            if truth not in (sp.true, sp.false):
                raise UnsolvedError("Quod cannot decide this statement.")
            return bool(truth), say("Evaluate", link)
        left, right = (Symbols().defined(side) for side in link.args)
        if not all(isinstance(side, sp.Expr) and not side.is_Matrix for side in (left, right)):
            if link.head in _SIGNS:
                raise UndefinedError("Only numbers can be put in order.")
            same = sp.simplify(left) == sp.simplify(right)
            return same == (link.head == "="), say(
                "Evaluate each side", equation(left, right, link.head)
            )
        gap = sp.S.Zero if left == right else constants.tidy(left - right)
        step = say("Subtract the right side from the left", gap)
        if link.head in ("=", "!="):
            if gap != 0 and constants.is_zero(gap):
                raise UnsolvedError("The sides agree to many digits, but no proof was found.")
            return (gap == 0) == (link.head == "="), step
        if (sign := constants.sign(gap)) is None:
            raise UndefinedError("Numbers that are not real have no order.")
        return sign in _SIGNS[link.head], step

    def _identity(self, link: Node) -> tuple[bool, Step]:
        symbols = Symbols(self.conditions)
        left, right = (symbols.defined(side) for side in link.args)
        gap = left - right
        unknowns = sorted(gap.free_symbols | left.free_symbols, key=str)
        largest = max((abs(n) for n in gap.atoms(sp.Rational)), default=sp.S.One)
        trials = [*_TRIAL_VALUES, 2 * largest + 1, -2 * largest - 1]
        for turn in range(len(trials) if largest < 10**4 else len(_TRIAL_VALUES)):
            point = {u: trials[(turn + k) % len(trials)] for k, u in enumerate(unknowns)}
            allowed = all(
                at(symbols.convert(r), point) == sp.true for r in self.conditions.relations
            )
            allowed &= all(v.is_integer or not u.is_integer for u, v in point.items())
            allowed &= all(v.is_positive or not u.is_positive for u, v in point.items())
            allowed &= all(v.is_negative or not u.is_negative for u, v in point.items())
            sides = [at(side, point) for side in (left, right)]
            real = gap.has(sp.I) or all(constants.sign(side) is not None for side in sides)
            if allowed and real and constants.settled(sides[0] - sides[1]) not in (None, (0, 0)):
                where = ", ".join(f"{u} = {text(v)}" for u, v in point.items())
                return False, say(
                    f"At {where} the sides differ", equation(sides[0], sides[1], "!=")
                )
        for method in (sp.cancel, sp.simplify, _through_exponentials, _through_logarithms):
            if attempt(partial(method, gap), 5) == 0:
                return True, say("The difference of the sides simplifies to 0.")
        raise UnsolvedError("No proof and no counterexample was found.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        names = free_symbols(self.statement)
        method = "numeric sampling" if names else "independent arithmetic"
        real = bool(names)
        results = []
        try:
            for point in islice(
                points.samples(names, self.conditions, [self.statement]), 24 if names else 1
            ):
                if (truth := self._truth(point, real)) is not None:
                    results.append(truth)
        except NotEvaluableError as error:
            return [Check(method, "inconclusive", str(error))]
        if len(results) < (4 if names else 1):
            return [Check(method, "inconclusive", "Too few sample points lie in the domain.")]
        fault = None if all(results) == bool(solution.value) else f"It evaluates to {all(results)}."
        return [points.verdict(method, fault, "Direct evaluation agrees.")]

    def _truth(self, point: points.Point, real: bool) -> bool | None:
        tolerance = points.tolerance_for(self.statement)
        if self.statement.head == "=" and tolerance > points.TOLERANCE:
            sides = [points.defined_value(side, point, real) for side in self.statement.args]
            return None if None in sides else points.close(sides[0], sides[1], tolerance)
        truth: bool | None = points.defined_value(self.statement, point, real)
        return truth


def _through_exponentials(gap: sp.Expr) -> sp.Expr:
    return sp.cancel(sp.expand(gap.rewrite(sp.exp)))


def _through_logarithms(gap: sp.Expr) -> sp.Expr:
    return sp.expand(sp.expand_log(sp.expand_power_base(gap, force=True), force=True))
