"""Closed forms of linear recurrences."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.definitions import Definition, expand
from quod.notation.numeric import inexact
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, free_symbols, node, symbol, walk
from quod.tools.algebra import provisos
from quod.tools.algebra.calculus.antiderivatives import printable
from quod.tools.algebra.checks import linear, points
from quod.tools.algebra.dynamics.reading import Problem
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.present import equation, present, say, text, tree_of

_TERMS_CHECKED = 16


@dataclass
class Recurrence:
    problem: Problem
    shifts: list[int]
    verb = "solve"

    @classmethod
    def read(cls, problem: Problem) -> "Recurrence | None":
        if len(problem.functions) > 1 or any(
            free_symbols(r) != [problem.variable] for r in problem.conditions.relations
        ):
            return None
        n = sp.Symbol(problem.variable, real=True)
        shifts = {
            to_sympy(part.args[0]) - n for part in walk(problem.laws[0]) if part.head == "apply"
        }
        usable = len(shifts) > 1 and all(shift.is_Integer and abs(shift) < 20 for shift in shifts)
        return cls(problem, sorted(map(int, shifts))) if usable else None

    def solve(self, context: Context) -> Iterator[Solution]:
        problem = self.problem
        n = sp.Symbol(problem.variable, integer=True)
        a = sp.Function(problem.functions[0])
        law, *initial = (
            to_sympy(node("add", t.args[0], node("neg", t.args[1])), {n.name: n})
            for t in [*problem.laws, *problem.initial]
        )
        general = attempt(lambda: sp.rsolve(law, a(n)), share(context.deadline.remaining, 20))
        if (
            general is None
            or general == 0
            or not printable(
                general := sp.combsimp(general) if general.has(sp.RisingFactorial) else general
            )
        ):
            raise UnsolvedError(
                "Quod finds closed forms only for linear recurrences, and found none."
            )
        constants = sorted(general.free_symbols - law.free_symbols, key=str)
        term = Node("apply", (symbol(n.name),), problem.functions[0])
        steps, value = [say("The general solution", equation(term, general))], general
        if initial:
            fitted = sp.solve(
                [f.replace(a, sp.Lambda(n, general)) for f in initial], constants, dict=True
            )
            if not fitted:
                raise UnsolvedError("No member of the general solution fits those terms.")
            value = general.xreplace(fitted[0])
            value = min([value, sp.powsimp(sp.expand_mul(value))], key=sp.count_ops)
            steps.append(say("Fit the constants to the given terms", equation(term, value)))
        free = [text(c) for c in constants if value.has(c)]
        notes = [f"{', '.join(free)} may be any constant."] * bool(free)
        notes += provisos.nonzero(provisos.denominators(value), [n, *constants])
        yield present(
            equation(term, value),
            steps=steps,
            assumptions=notes,
            method="Solve the linear recurrence.",
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        problem, formula = self.problem, tree_of(solution.value)
        formula = formula.args[1] if formula.head == "=" else formula
        stated = free_symbols(node("and", *problem.laws, *problem.initial))
        free = [name for name in free_symbols(formula) if name not in stated]
        needed = max(self.shifts[-1] - self.shifts[0] - len(problem.initial), 0)
        try:
            if fault := self._fault(formula):
                return [Check("substitution", "failed", fault)]
            independent = len(free) == needed and self._independent(formula, free)
        except NotEvaluableError as error:
            return [Check("substitution", "inconclusive", str(error))]
        if not independent:
            fault = f"The solution has {needed} independent constants."
            return [Check("count of constants", "failed", fault)]
        detail = f"It satisfies the recurrence for {_TERMS_CHECKED} terms, and any given ones."
        return [Check("substitution", "passed", detail, True)]

    def _first(self) -> int:
        given = (
            p.args[0] for tree in self.problem.initial for p in walk(tree) if p.head == "apply"
        )
        return int(min(map(points.value_at, given), default=1))

    def _fault(self, formula: Node) -> str | None:
        problem, n = self.problem, self.problem.variable
        known = {problem.functions[0]: Definition((n,), formula)}
        law, *initial = (expand(tree, known) for tree in [*problem.laws, *problem.initial])
        letters = [name for name in free_symbols(node("and", law, *initial)) if name != n]
        first = self._first() - self.shifts[0]
        for point in islice(points.samples(letters), 2):
            for k in range(first, first + _TERMS_CHECKED):
                here = {**point, n: Fraction(k)}
                if not all(points.holds(r, here) for r in problem.conditions.relations):
                    return "The recurrence does not start at the first given term."
                if not points.holds(law, here, real=False):
                    return f"The recurrence fails at {n} = {k}."
            if not all(points.holds(tree, point, real=False) for tree in initial):
                return "It does not give the stated terms."
        return None

    def _independent(self, formula: Node, free: list[str]) -> bool:
        """Whether each constant changes the early terms in a way of its own."""
        n, start = self.problem.variable, self._first()
        point = next(points.samples(free_symbols(formula)))

        def terms(change: dict[str, Fraction]) -> list[Any]:
            indices = range(
                start, start + self.shifts[-1] - self.shifts[0] + len(self.problem.initial)
            )
            return [inexact(points.value_at(formula, {**point, **change, n: k})) for k in indices]

        with mp.workdps(45):
            base = terms({})
            changes = [
                [a - b for a, b in zip(terms({name: point[name] + 1}), base, strict=True)]
                for name in free
            ]
            return linear.rank(changes) == len(free)

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        return self.check(Solution("", value=answer), context)
