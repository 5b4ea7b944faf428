"""Checks a solution of differential equations: that it fits, and that there is no other."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy as sp

from quod.core.result import Check
from quod.notation import NotEvaluableError, UndefinedError, grids
from quod.notation.numeric import inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    call,
    free_symbols,
    fresh_symbol,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.checks import points
from quod.tools.algebra.dynamics.reading import Problem, unwrapped
from quod.tools.algebra.values import Assignments

_NO_POLYNOMIAL = 100
_ONE = number(1)


def free_constants(value: sp.Basic) -> list[sp.Symbol]:
    names = (u for u in value.free_symbols if u.name[0] == "C" and u.name[1:].isdigit())
    return sorted(names, key=str)


def is_linear(problem: Problem) -> bool:
    return all(_degree(law) <= 1 for law in problem.laws)


def check_explicit(problem: Problem, claim: Assignments) -> list[Check]:
    for row in claim.rows:
        formulas = dict(zip(problem.functions, map(from_sympy, row), strict=True))
        conditions = problem.conditions.copy()
        conditions.relations += [node("=", formula, formula) for formula in formulas.values()]
        for relation in [*problem.laws, *problem.initial]:
            putting = _Putting(problem, formulas, {})
            sides = [putting.into(side) for side in relation.args]
            within = conditions if relation in problem.laws else problem.conditions
            if (check := _balanced(relation, sides, within, putting.fixed)).status != "passed":
                return [check]
    fits = Check("substitution", "passed", "It satisfies the equation and any given values.", True)
    return points.together([fits, _generality(problem, claim)])


def check_implicit(problem: Problem, level: Node, value: Node) -> list[Check]:
    """Along `level = value`, the slope is minus the ratio of the partial derivatives."""
    x, y = symbol(problem.variable), symbol(problem.functions[0])
    slope = node("neg", node("div", *(node("derivative", level, u, _ONE) for u in (x, y))))

    def put(tree: Node) -> Node:
        if tree.head in ("prime", "apply"):
            return slope if tree.head == "prime" else y
        return Node(tree.head, tuple(map(put, tree.args)), tree.text)

    (law,) = problem.laws
    checks = [_balanced(law, [put(side) for side in law.args], problem.conditions, {})]
    for start in problem.initial:
        there = substitute(level, {x.text: start.args[0].args[0], y.text: start.args[1]})
        checks.append(points.same_value(there, value, problem.conditions, "substitution"))
    return points.together(checks)


def _balanced(relation: Node, sides: list[Node], conditions: Any, fixed: dict[str, Node]) -> Check:
    """Both sides get the same term added, so that a side of 0 still has a scale."""
    terms = [term for side in sides for term in (side.args if side.head == "add" else [side])]
    scale = node("add", _ONE, *(call("abs", term) for term in terms))
    left, right = (node("add", side, scale) for side in sides)
    check = points.same_value(left, right, conditions, "substitution", fixed)
    if check.status == "failed":
        check.detail = f"It does not satisfy {points.shown(relation)}."
    return check


@dataclass
class _Putting:
    problem: Problem
    formulas: dict[str, Node]
    fixed: dict[str, Node]  # a name for each point at which a value is given

    def into(self, tree: Node) -> Node:
        inner, order = unwrapped(tree)
        if inner.head != "apply":
            return Node(tree.head, tuple(map(self.into, tree.args)), tree.text)
        x = symbol(self.problem.variable)
        if inner.args[0] != x:
            used = free_symbols(node("and", *self.formulas.values(), *self.problem.laws))
            x = fresh_symbol({*self.fixed, *used}, "u")
            self.fixed[x.text] = inner.args[0]
        formula = substitute(self.formulas[inner.text], {self.problem.variable: x})
        return node("derivative", formula, x, number(order)) if order else formula


def _generality(problem: Problem, claim: Assignments) -> Check:
    """A linear equation of order n has exactly n independent solutions."""
    method, parts = "count of constants", [part for law in problem.laws for part in walk(law)]
    uses = [unwrapped(part) for part in parts]
    orders = {n: max(k for use, k in uses if use.text == n) for n in problem.functions}
    missing, free = (
        sum(orders.values()) - len(problem.initial),
        free_constants(sp.Tuple(*claim.rows)),
    )
    starts = {p.args[0] for tree in problem.initial for p in walk(tree) if p.head == "apply"}
    smooth = not any(
        part.head in ("call", "pow")
        and _degree(part) >= _NO_POLYNOMIAL
        and part.text not in ("sin", "cos", "exp")
        and part.args[0].text != "e"
        for part in parts
    )
    if len(claim.rows) == 1 == len(starts) and not missing and not free and smooth:
        return Check("uniqueness", "passed", "That many initial values fix the solution.", True)
    if not is_linear(problem) or len(claim.rows) > 1 or len(starts) > 1:
        return Check(method, "inconclusive", "Nothing shows that there is no other solution.")
    if len(free) != missing:
        return Check(method, "failed", f"The number of free constants must be {missing}.")
    if problem.initial:
        return Check(method, "passed", "The number of constants is right.")
    formulas = dict(zip(problem.functions, map(from_sympy, claim.rows[0]), strict=True))
    return _wronskian(problem, formulas, orders, [from_sympy(c).text for c in free])


def _wronskian(
    problem: Problem, formulas: dict[str, Node], orders: dict[str, int], free: list[str]
) -> Check:
    states = [
        node("derivative", formulas[name], symbol(problem.variable), number(k))
        for name, order in orders.items()
        for k in range(order)
    ]
    names = [problem.variable, *free_symbols(node("and", *formulas.values()))]
    tried = 0
    for point in islice(points.samples(names, problem.conditions), 8):
        try:
            rows = [[_change(state, point, name) for name in free] for state in states]
        except (UndefinedError, NotEvaluableError):
            continue
        if abs(grids.determinant(rows)) > 1e-9:
            return Check("Wronskian", "passed", "The constants give independent solutions.", True)
        tried += 1
    if tried > 3 and len(free) > 1:
        return Check("Wronskian", "failed", "The solutions in it are not independent.")
    return Check("Wronskian", "inconclusive", "The solutions could not be shown independent.")


def _change(state: Node, point: dict[str, Any], name: str) -> Any:
    high, low = (points.value_at(state, {**point, name: Fraction(k)}) for k in (1, 0))
    return inexact(high) - inexact(low)


def _degree(tree: Node) -> int:
    """The degree in the unknown functions; _NO_POLYNOMIAL or more if there is none."""
    if tree.head in ("apply", "prime"):
        return 1
    degrees = [_degree(arg) for arg in tree.args]
    if tree.head in ("add", "neg", "=") or not any(degrees):
        return max(degrees, default=0)
    if tree.head == "mul" or (tree.head == "div" and not degrees[1]):
        return sum(degrees)
    if tree.head == "pow" and tree.args[1].text.isdigit():
        return min(degrees[0] * int(tree.args[1].text), _NO_POLYNOMIAL - 1)
    return _NO_POLYNOMIAL
