"""Ordinary differential equations."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError, grids
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import (
    Node,
    free_symbols,
    fresh_symbol,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra import figures
from quod.tools.algebra.calculus.antiderivatives import generic, printable
from quod.tools.algebra.checks import points
from quod.tools.algebra.dynamics.reading import Problem, unwrapped
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import Symbols
from quod.tools.algebra.values import Assignments

_SECONDS = 30.0


@dataclass
class Differential:
    problem: Problem
    verb = "solve"

    def _converted(self, tree: Node) -> sp.Expr:
        symbols = Symbols(self.problem.conditions)
        known = {name: symbols[name] for name in free_symbols(tree)}
        return to_sympy(node("add", tree.args[0], node("neg", tree.args[1])), known)

    def solve(self, context: Context) -> Iterator[Solution]:
        problem = self.problem
        x = Symbols(problem.conditions)[problem.variable]
        unknowns = [sp.Function(name)(x) for name in problem.functions]
        laws, initial = (
            [self._converted(tree) for tree in trees] for trees in (problem.laws, problem.initial)
        )
        found = attempt(
            lambda: sp.dsolve(laws, unknowns) if len(laws) > 1 else sp.dsolve(laws[0], unknowns[0]),
            share(context.deadline.remaining, _SECONDS),
        )
        families = (
            [found]
            if len(laws) > 1
            else [[one] for one in (found if isinstance(found, list) else [found])]
        )
        if found is None or any([one.lhs for one in family] != unknowns for family in families):
            raise UnsolvedError("Quod found no explicit formula for the solution.")
        general = [
            tuple(sp.powsimp(sp.expand_mul(generic(one.rhs, x), deep=False)) for one in family)
            for family in families
        ]
        if any(
            value.has(sp.Order, sp.Integral, *unknowns) or not printable(value)
            for row in general
            for value in row
        ):
            raise UnsolvedError("Quod found no explicit formula for the solution.")
        names = tuple(map(sp.Symbol, problem.functions))
        steps = [
            *_characteristic(laws, unknowns[0], x),
            say("The general solution", Assignments(names, tuple(general))),
        ]
        rows = general
        if initial:
            rows = list(
                dict.fromkeys(
                    row for family in general for row in _fitted(family, unknowns, initial, x)
                )
            )
            if not rows:
                raise UnsolvedError(
                    "No member of the general solution was found to fit those values."
                )
            steps.append(
                say("Fit the constants to the given values", Assignments(names, tuple(rows)))
            )
        free = _constants(sp.Tuple(*rows))
        notes = [
            f"{', '.join(map(text, free))} {'is any constant' if len(free) == 1 else 'are any constants'}."
        ] * bool(free)
        notes += (
            [] if self._is_linear() or initial else ["Solutions outside this family may exist."]
        )
        figure = figures.plot(f"{names[0]} = {text(rows[0][0])}", x, list(rows[0]))
        yield present(
            Assignments(names, tuple(rows)),
            steps=steps,
            assumptions=notes,
            figure=figure,
            method="Classify and integrate.",
        )

    def _is_linear(self) -> bool:
        return all(_degree(law) <= 1 for law in self.problem.laws)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        checks = []
        for row in solution.value.rows:
            formulas = dict(zip(self.problem.functions, map(from_sympy, row), strict=True))
            checks += self._substituted(formulas)
        failed = [check for check in checks if check.status != "passed"]
        return failed[:1] or points.together(
            [
                Check(
                    "substitution",
                    "passed",
                    "It satisfies the equation and the given values.",
                    True,
                ),
                self._generality(solution.value),
            ]
        )

    def _substituted(self, formulas: dict[str, Node]) -> list[Check]:
        """Both sides get the same term added, so that a side of 0 still has a scale."""
        checks, conditions = [], self.problem.conditions.copy()
        conditions.relations += [node("=", formula, formula) for formula in formulas.values()]
        for relation in [*self.problem.laws, *self.problem.initial]:
            fixed: dict[str, Node] = {}
            sides = [self._put(side, formulas, fixed) for side in relation.args]
            terms = [t for side in sides for t in (side.args if side.head == "add" else [side])]
            scale = node("add", number(1), *(Node("call", (term,), "abs") for term in terms))
            within = conditions if relation in self.problem.laws else None
            checks.append(
                points.same_value(
                    *(node("add", side, scale) for side in sides), within, "substitution", fixed
                )
            )
            if checks[-1].status == "failed":
                checks[-1].detail = f"It does not satisfy {points.shown(relation)}."
        return checks

    def _put(self, tree: Node, formulas: dict[str, Node], fixed: dict[str, Node]) -> Node:
        inner, order = unwrapped(tree)
        if inner.head != "apply":
            return Node(
                tree.head, tuple(self._put(arg, formulas, fixed) for arg in tree.args), tree.text
            )
        x = symbol(self.problem.variable)
        if inner.args[0] != x:
            x = fresh_symbol(
                {*fixed, *free_symbols(node("and", *formulas.values(), *self.problem.laws))}, "u"
            )
            fixed[x.text] = inner.args[0]
        formula = substitute(formulas[inner.text], {self.problem.variable: x})
        return node("derivative", formula, x, number(order)) if order else formula

    def _generality(self, claim: Assignments) -> Check:
        """A linear equation of order n has exactly n independent solutions."""
        problem, method = self.problem, "count of constants"
        orders = {
            name: max(
                unwrapped(p)[1]
                for law in problem.laws
                for p in walk(law)
                if unwrapped(p)[0].text == name
            )
            for name in problem.functions
        }
        total, free = sum(orders.values()), _constants(sp.Tuple(*claim.rows))
        starts = {
            unwrapped(p)[0].args[0]
            for tree in problem.initial
            for p in walk(tree)
            if p.head == "apply"
        }
        smooth = not any(
            p.head in ("call", "pow") and _degree(p) > 99 and p.text not in ("sin", "cos", "exp")
            for law in problem.laws
            for p in walk(law)
        )
        if (
            len(problem.initial) == total
            and len(starts) == 1
            and not free
            and len(claim.rows) == 1
            and smooth
        ):
            return Check("uniqueness", "passed", "That many initial values fix the solution.", True)
        if not self._is_linear() or len(claim.rows) > 1 or (problem.initial and len(starts) > 1):
            return Check(method, "inconclusive", "Nothing shows that there is no other solution.")
        if len(free) != total - len(problem.initial):
            return Check(
                method,
                "failed",
                f"The number of free constants must be {total - len(problem.initial)}.",
            )
        if problem.initial:
            return Check(method, "passed", "The number of constants is right.")
        x, formulas = (
            symbol(problem.variable),
            dict(zip(problem.functions, map(from_sympy, claim.rows[0]), strict=True)),
        )
        states = [
            node("derivative", formulas[name], x, number(k))
            for name, order in orders.items()
            for k in range(order)
        ]
        names = [problem.variable, *free_symbols(node("and", *formulas.values()))]
        for point in islice(points.samples(names, problem.conditions), 6):
            try:
                rows = [[_change(state, point, text(c)) for c in free] for state in states]
            except (UndefinedError, NotEvaluableError):
                continue
            if abs(grids.determinant(rows)) > 1e-9:
                return Check(
                    "Wronskian", "passed", "The constants give independent solutions.", True
                )
        return Check("Wronskian", "inconclusive", "The solutions could not be shown independent.")

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        if len(self.problem.functions) > 1:
            return None
        letters = {
            *free_symbols(node("and", *self.problem.laws, *self.problem.initial)),
            self.problem.variable,
        }
        own = [name for name in free_symbols(answer) if name not in letters]
        value = to_sympy(answer, {name: sp.Symbol(f"C{k + 1}") for k, name in enumerate(own)})
        return self.check(Solution("", value=Assignments((sp.Symbol("y"),), ((value,),))), context)


def _change(state: Node, point: dict[str, Any], name: str) -> Any:
    high, low = (
        points.inexact(points.value_at(state, {**point, name: Fraction(k)})) for k in (1, 0)
    )
    return high - low


def _degree(tree: Node) -> int:
    """The degree in the unknown functions; 100 or more if it is no polynomial in them."""
    if tree.head in ("apply", "prime"):
        return 1
    degrees = [_degree(arg) for arg in tree.args]
    if tree.head in ("add", "neg", "=") or not any(degrees):
        return max(degrees, default=0)
    if tree.head == "mul" or (tree.head == "div" and not degrees[1]):
        return sum(degrees)
    whole = tree.head == "pow" and tree.args[1].text.isdigit()
    return min(degrees[0] * int(tree.args[1].text), 99) if whole else 100


def _constants(value: sp.Basic) -> list[sp.Symbol]:
    return sorted(
        (u for u in value.free_symbols if u.name[0] == "C" and u.name[1:].isdigit()), key=str
    )


def _fitted(
    family: tuple[sp.Expr, ...], unknowns: list[sp.Expr], initial: list[sp.Expr], x: sp.Symbol
) -> list[tuple[sp.Expr, ...]]:
    equations = initial
    for unknown, formula in zip(unknowns, family, strict=True):
        equations = [f.replace(unknown.func, sp.Lambda(x, formula)) for f in equations]
    found = attempt(
        lambda: sp.solve([f.doit() for f in equations], _constants(sp.Tuple(*family)), dict=True),
        10,
    )
    return [
        tuple(_plain(value.xreplace(known)) for value in row)
        for known, row in product(found or [], [family])
    ]


def _plain(value: sp.Expr) -> sp.Expr:
    return min(
        [value, sp.expand_mul(value), attempt(lambda: sp.simplify(value), 2) or value],
        key=sp.count_ops,
    )


def _characteristic(laws: list[sp.Expr], y: sp.Expr, x: sp.Symbol) -> list[Step]:
    r = sp.Symbol("r")
    powers = {d: r**d.derivative_count for d in laws[0].atoms(sp.Derivative)}
    homogeneous = sp.expand(laws[0]).as_independent(y, as_Add=True)[1]
    polynomial = homogeneous.xreplace(powers).xreplace({y: 1})
    if (
        len(laws) > 1
        or polynomial.has(x)
        or sp.expand(homogeneous.subs(y, 2 * y).doit() - 2 * homogeneous) != 0
    ):
        return []
    return [
        say("The characteristic equation", equation(polynomial, 0)),
        say("Its roots", sp.FiniteSet(*sp.roots(polynomial, r))),
    ]
