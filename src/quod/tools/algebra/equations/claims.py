"""Reads someone's answer to an equation as a set of solutions, and checks it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import sympy as sp

from quod.core.result import Check
from quod.core.tool import Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    COMPARISONS,
    STATEMENTS,
    Node,
    as_interval,
    call,
    conjuncts,
    constant,
    free_symbols,
    node,
    number,
    rewrite,
    substitute,
    symbol,
    value_of,
)
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.checks.systems import check_solutions
from quod.tools.algebra.equations.atoms import alternatives
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.equations.system import WHOLE, System
from quod.tools.algebra.present import text
from quod.tools.algebra.symbols import Symbols
from quod.tools.algebra.values import Assignments, Periodic

FEWEST_ROUNDED_DIGITS = 3
_COUNTERS = {"n", "k", "m"}


def is_solved(tree: Node, unknowns: Sequence[str]) -> bool:
    """Whether each relation in it has a bare unknown on one side, and none on the other."""
    if tree.head in ("and", "or", "items"):
        return all(is_solved(part, unknowns) for part in tree.args)
    if tree.head not in COMPARISONS | {"in"}:
        return False
    stems = {name.partition("_")[0] for name in unknowns} | _COUNTERS  # x_1 and x_2 name roots
    return any(
        bare.head == "symbol"
        and bare.text.partition("_")[0] in stems
        and not set(free_symbols(other)) & set(unknowns)
        for bare, other in (tree.args, tree.args[::-1])
    )


def unrounded(tree: Node, truths: list[sp.Expr]) -> Node:
    """Read a decimal of three digits or more as the solution that it rounds."""
    sizes = [abs(truth) for truth in truths if truth.is_number and truth.is_real]

    def exact(part: Node) -> Node:
        if (
            part.head != "number"
            or "." not in part.text
            or not part.text.replace(".", "").isdigit()
        ):
            return part
        _, digits, exponent = Decimal(part.text).as_tuple()
        half = sp.Integer(10) ** int(exponent) / 2
        near = [size for size in sizes if abs(size - sp.Rational(value_of(part))) <= half]
        return from_sympy(near[0]) if near and len(digits) >= FEWEST_ROUNDED_DIGITS else part

    return rewrite(tree, exact)


def judge_solutions(system: System, answer: Node, solution: Solution | None) -> list[Check] | None:
    ours = solution.value if solution else None
    ours = sp.FiniteSet(ours) if isinstance(ours, sp.Expr) else ours
    truths = [v for row in ours.rows for v in row] if isinstance(ours, Assignments) else []
    if isinstance(ours, sp.Set | Periodic):
        truths = regions.finite_ends(getattr(ours, "base", ours))
    answer = unrounded(answer, truths)
    if answer.head == "and" and not any(part.head in STATEMENTS for part in answer.args):
        answer = node("items", *answer.args)
    if (
        answer.head == "and"
        and all(link.head == "=" for link in answer.args)
        and len(system.unknowns) == 1
    ):
        first, *rest = answer.args
        chained = all(a.args[1] == b.args[0] for a, b in zip(answer.args, rest, strict=False))
        answer = node("=", first.args[0], rest[-1].args[1]) if chained else node("or", *answer.args)
    claim = _rows(system, answer) if len(system.unknowns) > 1 else _set(system, answer, ours)
    if claim is None:
        stated = answer.head in STATEMENTS and set(free_symbols(answer)) <= set(system.unknowns)
        unfinished = stated and not is_solved(answer, system.unknowns)
        return (
            [Check("form", "inconclusive", "It does not yet give the solutions.")]
            if unfinished
            else None
        )
    claim = _with_decimal_roots(claim, truths)
    if isinstance(ours, Periodic) and isinstance(claim, sp.FiniteSet):
        points_given = ({system.unknowns[0]: points.as_value(value)} for value in claim)
        faults = (regions.why_not(system.statement, point) for point in points_given)
        missing = f"Solutions are missing: they repeat every {text(ours.period)}."
        return [Check("substitution", "failed", next(filter(None, faults), missing))]
    checks = check_solutions(system, claim)
    if claim == ours and not any(check.status == "failed" or check.complete for check in checks):
        return [Check("comparison", "passed", "It is the answer that Quod found.", True)]
    return checks


def _with_decimal_roots(claim: Any, truths: list[sp.Expr]) -> Any:
    """A root with no closed form went through the tree as a long decimal; put it back."""
    swaps = {Symbols().convert(from_sympy(truth)): truth for truth in truths if truth.has(sp.Float)}
    if isinstance(claim, Assignments):
        return Assignments(
            claim.unknowns, tuple(tuple(swaps.get(v, v) for v in row) for row in claim.rows)
        )
    return claim.xreplace(swaps) if isinstance(claim, sp.Set) else claim


def _members(tree: Node) -> list[Node]:
    return (
        [leaf for arg in tree.args for leaf in _members(arg)]
        if tree.head in ("items", "or", "set", "union")
        else [tree]
    )


def _set(system: System, answer: Node, ours: Any) -> sp.Set | Periodic | None:
    x, cases = symbol(system.unknowns[0]), []
    listing = isinstance(ours, sp.FiniteSet) or not system.is_real
    for member in _members(answer):
        if member.head == "in" and member.args[0] != x and member.args[0].text in _COUNTERS:
            continue
        if member.head == "such_that":
            member = member.args[0] if member.args[0] != x else member.args[1]
        if member.head == "=" and member.args[0].text.partition("_")[0] == x.text:
            member = node("=", x, member.args[1])
        if member.head in ("tuple", "list") and listing:
            cases += [node("=", x, value) for value in member.args]
        elif (region := as_interval(member)).head == "interval":
            cases.append(node("in", x, region))
        elif member == constant("Reals"):
            cases.append(node("and"))
        else:
            cases.append(member if member.head in STATEMENTS else node("=", x, member))
    cases = [_without_counter(case, x) if is_solved(case, [x.text]) else None for case in cases]  # type: ignore[misc]
    if None in cases or set(free_symbols(node("or", *cases))) - {x.text}:
        return None
    if all(case.head == "=" and x in case.args for case in cases):
        values = (
            form for case in cases for form in points.both_signs(case.args[case.args[0] == x])
        )
        return sp.FiniteSet(*map(Symbols().defined, values))
    if not system.is_real or system.domain(x.text) in WHOLE:
        return None
    excluded = all(case.head == "!=" for case in cases)
    return solve_line(
        alternatives(node("and" if excluded else "or", *cases), Symbols()), system.symbol(x.text)
    ).value


def _without_counter(case: Node, x: Node) -> Node:
    """x = a + p n, for any integer n, says that cos(2 pi (x - a)/p) = 1."""
    counters = set(free_symbols(case)) & _COUNTERS - {x.text}
    if case.head != "=" or case.args[0] != x or len(counters) != 1:
        return case
    families = []
    for form in points.both_signs(case.args[1]):
        at = [substitute(form, dict.fromkeys(counters, number(k))) for k in range(4)]
        starts = [Symbols().defined(tree) for tree in at]
        if sp.expand(starts[2] - starts[0] - starts[3] + starts[1]) != 0 or starts[2] == starts[0]:
            return case
        for start in starts[:2]:  # in steps of two, since (-1)^n may alternate
            angle = 2 * sp.pi * (Symbols().convert(x) - start) / (starts[2] - starts[0])
            families.append(node("=", call("cos", from_sympy(sp.expand(angle))), number(1)))
    return node("or", *families)


def _rows(system: System, answer: Node) -> Assignments | None:
    names, rows = system.unknowns, []
    if answer.head == "=" and answer.args[0] == node("tuple", *map(symbol, names)):
        answer = answer.args[1]
    row: dict[str, Node] = {}
    members = [link for member in _members(answer) for link in conjuncts(member)]
    if len(members) == len(names) and not any(m.head in STATEMENTS | {"tuple"} for m in members):
        members = [node("tuple", *members)]
    for member in members:
        if member.head in ("tuple", "list") and len(member.args) == len(names):
            rows.append(member.args)
        elif member.head == "=" and member.args[0].text in set(names) - set(row):
            row[member.args[0].text] = member.args[1]
        else:
            return None
        if len(row) == len(names):
            rows.append(tuple(row.pop(name) for name in names))
    if row or free_symbols(node("items", *(value for values in rows for value in values))):
        return None
    converted = tuple(tuple(map(Symbols().defined, values)) for values in rows)
    return Assignments(tuple(map(system.symbol, names)), converted)
