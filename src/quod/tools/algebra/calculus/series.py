"""Taylor polynomials, and their like with negative or fractional powers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import Evaluator, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols, joined, node, number, substitute
from quod.tools.algebra import figures, provisos
from quod.tools.algebra.calculus.derivatives import whole_number
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.symbols import Symbols

DEFAULT_ORDER = 5
MAX_ORDER = 100
_NEAR = sp.Rational(1, 10**12)
_CLOSENESS = 60  # the check looks this many decimal places from the centre


@dataclass
class Series:
    tree: Node
    variable: str
    centre: Node
    order: int
    conditions: Conditions
    taylor: bool  # only whole powers from 0 up will do

    @classmethod
    def read(cls, parts: Parts) -> "Series":
        order = whole_number(parts.clauses.get("order", number(DEFAULT_ORDER)), MAX_ORDER)
        centre, taylor = parts.clauses.get("at", number(0)), parts.verb != "series of"
        return cls(parts.body, parts.variable, centre, order, parts.conditions, taylor)

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols, h = Symbols(self.conditions), sp.Dummy(positive=True)
        f, x, centre = (
            symbols.defined(self.tree),
            symbols[self.variable],
            symbols.defined(self.centre),
        )
        step = x - centre if centre.is_finite is not False else sp.sign(centre) / x
        moved = f.xreplace(
            {x: centre + h if centre.is_finite is not False else sp.sign(centre) / h}
        )
        if not centre.free_symbols and f.free_symbols == {x}:
            moved = smooth_branch(moved, h, _NEAR)
        by_power: dict[sp.Expr, sp.Expr] = {}
        for term in sp.Add.make_args(sp.expand(sp.series(moved, h, 0, self.order + 1).removeO())):
            scale, power = term.as_coeff_exponent(h)
            if scale.has(h) or not power.is_number:
                raise UnsolvedError("The function has no series in powers at that point.")
            by_power[power] = by_power.get(power, 0) + scale
        if (
            not f.has(sp.I)
            and not centre.has(sp.I)
            and any(scale.has(sp.I) for scale in by_power.values())
        ):
            raise UnsolvedError("The function is not real near that point.")
        singular = not all(power.is_Integer and power >= 0 for power in by_power)
        if singular and self.taylor and centre.is_finite:
            raise UnsolvedError("The function has no Taylor series at that point.")
        terms = [
            _term(neat(scale), step, power)
            for power, scale in sorted(by_power.items())
            if power <= self.order
        ]
        result = joined("add", [term for term in terms if term != number(0)] or [number(0)])
        notes = [f"The terms run up to the power {self.order} of {text(step)}."]
        notes += ["It is no Taylor series: some powers are negative or fractional."] * singular
        notes += provisos.nonzero(provisos.denominators(sp.Tuple(*by_power.values())))
        polynomial = symbols.convert(result)
        figure = figures.plot(f"{text(f)} and its series", x, [f, polynomial], [centre])
        steps = [say(f"Expand in powers of {text(step)}", result)]
        yield present(
            result, steps=steps, assumptions=notes, figure=figure, method="Expand as a series."
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """Near the centre, the remainder must be far smaller than the last power kept."""
        method, answer = "remainder", tree_of(solution.value)
        names = [
            n
            for n in free_symbols(node("items", self.tree, self.centre, answer))
            if n != self.variable
        ]
        tested = 0
        for point in islice(points.samples(names, self.conditions), 3 if names else 1):
            with mp.workdps(_CLOSENESS * (self.order + 12)):
                h = mp.mpf(10) ** -_CLOSENESS
                for side in (1, -1):
                    try:
                        centre = inexact(Evaluator(real=True).value(self.centre, point))
                        near = {
                            **point,
                            self.variable: centre + side * h
                            if mp.isfinite(centre)
                            else mp.sign(centre) / h,
                        }
                        values = [
                            inexact(Evaluator(real=True).value(tree, near))
                            for tree in (self.tree, answer)
                        ]
                    except (UndefinedError, NotEvaluableError):
                        continue
                    exact_size = mp.log10(mp.factorial(self.order + 1)) * (self.order < 30)
                    if abs(values[0] - values[1]) > h**self.order * mp.mpf(10) ** -min(
                        10 + exact_size, 25
                    ):
                        return [
                            Check(
                                method,
                                "failed",
                                f"A term up to the power {self.order} is wrong or missing.",
                            )
                        ]
                    tested += 1
        if not tested:
            return [Check(method, "inconclusive", "The function could not be evaluated there.")]
        return [Check(method, "passed", "The remainder is of higher order.", True)]

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        return self.check(Solution("", value=answer), context)


def _term(scale: sp.Expr, step: sp.Expr, power: sp.Expr) -> Node:
    """SymPy would multiply out 2*(x - 1)."""
    if not step.is_Add or power != 1 or scale == 0:
        return from_sympy(scale * step**power)
    bracket = sp.Dummy("step")
    return substitute(from_sympy(scale * bracket), {"step": from_sympy(step)})
