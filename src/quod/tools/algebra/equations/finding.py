"""`find`: the values that an expression takes on the solutions of the conditions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import to_text
from quod.notation.tree import (
    STATEMENTS,
    Node,
    as_interval,
    free_symbols,
    fresh_symbol,
    node,
    symbol,
    walk,
)
from quod.tools.algebra import constants
from quod.tools.algebra.checks import aggregates
from quod.tools.algebra.conditions import Conditions, has_plus_minus
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.equations import solver, steps
from quod.tools.algebra.equations.atoms import clauses_of, restrictions
from quod.tools.algebra.equations.elimination import Eliminator, value_on
from quod.tools.algebra.equations.enumerating import all_solutions
from quod.tools.algebra.equations.solver import Outcome, Supported, supported
from quod.tools.algebra.equations.system import WHOLE, System, name_marked_calls, names_in
from quod.tools.algebra.expressions import dispatch
from quod.tools.algebra.expressions.evaluation import tidied
from quod.tools.algebra.forms import Parts, calculus_variables, is_formula, load
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import at
from quod.tools.algebra.values import Assignments, Periodic, ends, pieces, position

_AIMS = {"maximum of": "largest", "maximize": "largest", "maximise": "largest"}
_AIMS |= {"minimum of": "smallest", "minimize": "smallest", "minimise": "smallest"}
_IDEAL_SECONDS = 6.0


def read(parts: Parts) -> Question | None:
    aim = _AIMS.get(parts.verb) or parts.verb.removeprefix("find").strip().removeprefix("the ")
    subject, conditions = parts.body, parts.conditions
    extreme = aim in ("largest", "smallest")
    if extreme and is_formula(subject):
        subject = subject.args[1]
    if subject.head == "items":
        subject = node("tuple", *subject.args)
    heads = {part.head for part in walk(subject)}
    if has_plus_minus(subject) or (heads & STATEMENTS and "cases" not in heads):
        return None
    if "on" in parts.clauses:
        if len(names := free_symbols(subject)) != 1:
            return None
        conditions.relations.append(node("in", symbol(names[0]), as_interval(parts.clauses["on"])))
    if not conditions and not heads & {"prime", "inverse"} and not extreme:
        plain = aim in ("", "value of") and not free_symbols(subject)
        return dispatch.read(replace(parts, verb="evaluate")) if plain else None
    subject = name_marked_calls(subject, conditions, parts.definitions)
    for place, relation in enumerate(conditions.relations[:]):
        conditions.relations[place] = name_marked_calls(relation, conditions, parts.definitions)
    mentioned = [*free_symbols(subject), *calculus_variables(subject)]
    unknowns = list(dict.fromkeys([*names_in(conditions), *mentioned]))
    if not unknowns:
        return None
    if "matrix" in heads:
        return None
    system = System.of(conditions, unknowns)
    if extreme:
        return load(f"{__package__}.optimising:Optimising")(system, conditions, subject, aim)  # type: ignore[no-any-return]
    return Finding(system, conditions, subject, aim)


@dataclass
class Values:
    """What the subject can be, and the solutions that show it, if they could be listed."""

    found: sp.Set | Periodic
    outcome: Outcome
    steps: list[Step]


@dataclass
class Finding:
    system: System
    conditions: Conditions
    subject: Node
    aim: str  # "", all, value of, sum of all, product of all, number of, largest or smallest

    def solve(self, context: Context) -> Iterator[Solution]:
        self._refuse_unclear_domain()
        for values in self.candidates(context):
            yield self.presented(values)
        raise UnsolvedError(f"Quod cannot show that the conditions fix {to_text(self.subject)}.")

    def candidates(self, context: Context, end: int = 0) -> Iterator[Values]:
        system = self.system
        shortcut = self.aim in ("", "value of") and self.subject.head != "symbol"
        if shortcut and (
            constant := attempt(self._constant, share(context.deadline.remaining, _IDEAL_SECONDS))
        ):
            yield constant
        for outcome in solver.outcomes(system, context, end):
            if (found := attempt(partial(self._on, outcome), 20)) is not None:
                yield Values(found, outcome, self.working(outcome))
        if self.subject.head != "tuple":
            t = fresh_symbol(set(system.unknowns), "t")
            wider = replace(
                system,
                relations=[*system.relations, node("=", t, self.subject)],
                unknowns=[*system.unknowns, t.text],
            )
            rows = all_solutions(
                wider, [t.text], share(context.deadline.remaining, solver.METHOD_SECONDS)
            )
            if rows is not None:
                outcome = Outcome(None, "List the values with Z3.", by_smt=True)
                yield Values(sp.FiniteSet(*(row[0] for row in rows)), outcome, [])
            return
        for outcome in solver.by_smt(system, context):
            if (found := self._on(outcome)) is not None:
                yield Values(found, outcome, self.working(outcome))

    def working(self, outcome: Outcome) -> list[Step]:
        listed = (
            outcome.value.rows
            if isinstance(outcome.value, Assignments)
            else getattr(outcome.value, "args", ())
        )
        return (
            steps.working(self.system, outcome)
            if outcome.value is not None and len(listed) <= 24
            else []
        )

    def _constant(self) -> Values | None:
        """The subject's remainder modulo the equations, if that is a number."""
        system, f = self.system, self.system.symbols.convert(self.subject)
        clauses = clauses_of(system)
        if len(clauses) != 1 or not isinstance(f, sp.Expr) or not f.is_rational_function():
            return None
        gaps = [a.value for a in clauses[0] if a.order == "=" and a.value.is_rational_function()]
        tops = [sp.together(gap).as_numer_denom()[0] for gap in gaps]
        unknowns = [system.symbol(name) for name in system.unknowns]
        degrees = [sp.Poly(top, *unknowns).total_degree() for top in tops]
        if not tops or max(degrees) < 2 or {*system.domains.values()} & {*WHOLE, "rational"}:
            return None
        if any(power.exp > 300 for power in f.atoms(sp.Pow)):
            return None
        bottoms = [a.value for a in clauses[0] if a.order == "!=" and a.value.is_polynomial()]
        u = sp.Dummy()
        nonzero = [1 - u * sp.Mul(*bottoms)] if bottoms else []
        basis = sp.groebner([*tops, *nonzero], *unknowns, u, order="grevlex", field=True)
        top, bottom = (basis.reduce(sp.expand(part))[1] for part in sp.together(f).as_numer_denom())
        if bottom == 0 or (value := sp.cancel(top / bottom)).free_symbols:
            return None
        step = say(
            "Modulo the equations, the expression is a constant", equation(self.subject, value)
        )
        return Values(
            sp.FiniteSet(tidied(value)), Outcome(None, "Reduce by a Gröbner basis."), [step]
        )

    def _on(self, outcome: Outcome) -> sp.Set | Periodic | None:
        found = self.on_listed(outcome)
        return self._on_families(outcome) if found is None else found

    def on_listed(self, outcome: Outcome) -> sp.Set | Periodic | None:
        """The subject's values, if it is the one unknown or the solutions can be listed."""
        system, solutions = self.system, outcome.value
        if self.subject == symbol(system.unknowns[0]) and isinstance(solutions, sp.Set | Periodic):
            return solutions
        f = system.symbols.convert(self.subject)
        unknowns = [system.symbol(name) for name in system.unknowns]
        if isinstance(solutions, Periodic):
            solutions = self._over_a_period(solutions, f)
        if isinstance(solutions, Assignments) and not any(
            sp.Tuple(*r).free_symbols for r in solutions.rows
        ):
            rows = [dict(zip(unknowns, row, strict=True)) for row in solutions.rows]
        elif isinstance(solutions, sp.FiniteSet) or solutions is sp.S.EmptySet:
            rows = [{unknowns[0]: point} for point in solutions]
        else:
            return None
        needs = restrictions(self.subject, system.symbols, real=False)
        values = [at(f, row) for row in rows if all(atom.moved(row).is_true() for atom in needs)]
        return _distinct([tidied(value) for value in values if not constants.is_undefined(value)])

    def _over_a_period(self, solutions: Periodic, f: sp.Basic) -> sp.Set | None:
        from quod.tools.algebra.equations.line import period_of

        period = period_of(f, self.system.symbol(self.system.unknowns[0]))
        if period is None or not isinstance(solutions.base, sp.FiniteSet):
            return None
        ratio, step = period / solutions.period, (solutions.direction or 1) * solutions.period
        count = ratio.p if ratio.is_Rational and ratio.p <= 48 else 0
        return (
            sp.FiniteSet(*(p + k * step for p in solutions.base for k in range(count)))
            if count
            else None
        )

    def _on_families(self, outcome: Outcome) -> sp.Set | None:
        """Infinitely many solutions may still give the subject only a few values."""
        if self.aim == "all" and solver.is_on_line(self.system) and not self.system.domains:
            from quod.tools.algebra.functions.image import image

            x = self.system.symbol(self.system.unknowns[0])
            outcome.value = None
            return image(self.subject, clauses_of(self.system), x).values
        f = self.system.symbols.convert(self.subject)
        values = [value_on(branch, f) for branch in outcome.branches]
        values = [
            sp.simplify(v) if v.free_symbols and not v.is_polynomial() else v.expand()
            for v in values
            if isinstance(v, sp.Expr)
        ]
        if not values or any(value.free_symbols for value in values):
            return None
        outcome.value = None
        outcome.searched |= any(branch.remaining for branch in outcome.branches)
        return _distinct([tidied(value) for value in values if not constants.is_undefined(value)])

    def presented(self, values: Values) -> Solution:
        value, notes = self._aggregate(values.found), self.system.notes()
        if (
            values.outcome.value is None
            and not values.outcome.branches
            and notes
            and len(values.steps) == 1
        ):
            notes = ["The value is the same on every solution, real or complex."]
        if isinstance(value, sp.Basic) and value.has(sp.Float):
            notes.append("A decimal is a value for which no closed form was found, to 10 digits.")
        working = list(values.steps)
        if self.aim not in ("", "all", "value of"):
            if (
                self.subject.head != "symbol"
                and isinstance(values.found, sp.FiniteSet)
                and len(values.found) <= 24
            ):
                working.append(say(f"The values of {to_text(self.subject)}", values.found))
            working.append(say(f"The {self.aim.split()[0]}", value))
        elif (
            isinstance(value, sp.Expr | sp.Tuple)
            and values.outcome.value is not None
            and len(self.system.unknowns) + (self.subject.head != "symbol") > 1
        ):
            working.append(say("So", equation(self.subject, value)))
        return supported(
            present(value, steps=working, assumptions=notes, method=values.outcome.method), values
        )

    def _aggregate(self, found: sp.Set | Periodic) -> Any:
        name = to_text(self.subject)
        if self.aim in ("", "all", "value of"):
            if isinstance(found, sp.FiniteSet) and len(found) == 1:
                return found.args[0]
            if self.aim == "value of" and found is not sp.S.EmptySet:
                raise UnsolvedError(
                    f"The conditions do not fix {name}: it can be any of {text(found)[:200]}."
                )
            return found
        if isinstance(found, Periodic) or not all(
            isinstance(p, sp.FiniteSet) or (isinstance(p, sp.Range) and p.is_finite_set)
            for p in pieces(found)
        ):
            raise UnsolvedError(f"{name} has infinitely many values: {text(found)[:200]}.")
        parts = pieces(found)
        sizes = [sp.Integer(part.size if isinstance(part, sp.Range) else 1) for part in parts]
        if self.aim == "number of":
            return sp.Add(*sizes)
        if not parts:
            return sp.S.EmptySet
        if isinstance(parts[0].args[0], sp.Tuple):
            raise UnsolvedError("Tuples can be counted, but not added or multiplied.")
        if self.aim == "sum of all":
            return _recognised(
                sp.Add(
                    *(
                        size * sp.Add(*ends(part)) / 2
                        for size, part in zip(sizes, parts, strict=True)
                    )
                )
            )
        if sum(sizes) > 5000:
            raise UnsolvedError("There are too many values to multiply.")
        return _recognised(sp.Mul(*(member for part in parts for member in part)))

    def _refuse_unclear_domain(self) -> None:
        """The sum of the solutions of x^3 = 2 depends on whether complex ones count."""
        system = self.system
        if self.aim not in ("sum of all", "product of all", "number of") or system.declared:
            return
        if not system.is_real or not all(
            a.value.is_rational_function() for c in clauses_of(system) for a in c
        ):
            return
        wider = replace(system, domains=dict.fromkeys(system.unknowns, "complex"))
        eliminator = Eliminator(wider)
        f = wider.symbols.convert(self.subject)
        for branch in attempt(lambda: eliminator.branches(clauses_of(wider)), 5) or []:
            values = [
                *branch.values.values(),
                *([value_on(branch, f)] if isinstance(f, sp.Expr) else []),
            ]
            if any(value.is_number and constants.sign(value) is None for value in values):
                raise UnsolvedError(
                    "Some solutions are not real. "
                    "Say `over the reals` or `over the complex numbers`."
                )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        values: Values = solution.support
        checks = aggregates.check(
            self.system, self.subject, self.aim, values.found, values.outcome, solution.value
        )
        return solver.held_to_proof(replace(values.outcome, value=values.found), checks)

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        from quod.tools.algebra.equations.claims import judge_solutions

        alone = [self.subject] == list(map(symbol, self.system.unknowns))
        return (
            judge_solutions(self.system, answer, solution)
            if alone and self.aim in ("", "all", "value of")
            else None
        )


def _distinct(values: list[sp.Basic]) -> sp.Set:
    if all(isinstance(value, sp.Expr) for value in values):
        return sp.FiniteSet(*constants.distinct([_recognised(value) for value in values]))
    kept: list[sp.Basic] = []
    for value in sorted(set(values), key=position):
        if not any(
            all(constants.is_zero(a - b) for a, b in zip(value, old, strict=True))
            for old in kept[-3:]
        ):
            kept.append(value)
    return sp.FiniteSet(*kept)


def _recognised(value: sp.Expr) -> sp.Expr:
    """Decimal roots often combine into a plain fraction, as Vieta's formulas say."""
    value = constants.tidy(value)
    if value.has(sp.Float) and (parts := constants.settled(value)):
        known = [constants.guess(part) for part in parts]
        if all(
            part is not None and (part.is_Rational or (part / sp.pi).is_Rational) for part in known
        ):
            return known[0] + sp.I * known[1]
    return value
