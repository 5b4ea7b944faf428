"""Follows someone's lines of working, and finds the first that does not follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.tool import Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import STATEMENTS, Node, conjuncts, free_symbols, joined, node, symbol, walk
from quod.tools.algebra.calculus.derivatives import Differentiation
from quod.tools.algebra.calculus.integrals import Integration
from quod.tools.algebra.checks import existence, points, regions, systems
from quod.tools.algebra.equations.claims import is_solved, unrounded
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.symbols import Symbols
from quod.tools.algebra.values import Assignments, Periodic, pieces

_NAMING = ("apply", "prime", "inverse", "index", "ellipsis")


@dataclass
class Line:
    number: int
    text: str
    tree: Node


def expression_of(solution: Solution) -> Node | None:
    """Quod's answer as a tree, if it is a single exact expression."""
    value = solution.value
    if isinstance(value, Node):
        return None if value.head in STATEMENTS | {"items"} else value
    usable = isinstance(value, sp.Expr | sp.MatrixBase) and not value.has(sp.Float, sp.oo, -sp.oo)
    return from_sympy(value) if usable else None


def has_decimal(tree: Node) -> bool:
    return any(part.head == "number" and "." in part.text for part in walk(tree))


def _solves_equations(question: object) -> System | None:
    system = getattr(question, "system", None)
    usable = isinstance(system, System) and system.relations and not system.parameters
    return system if usable and not hasattr(question, "tree") else None


def final_claims(question: object, trees: list[Node | None]) -> Iterator[Node]:
    """The last line's value; for equations, also the run of `x = ...` lines that ends the text."""
    last, system = trees[-1], _solves_equations(question)
    assert last is not None
    if system is None or getattr(question, "subject", symbol("")).head != "symbol":
        yield _sides(last)[-1]
        return
    yield last
    run = list(takewhile(lambda tree: tree and is_solved(tree, system.unknowns), reversed(trees)))
    if len(run) > 1:
        yield joined("items", run[::-1])  # type: ignore[arg-type]


def _sides(tree: Node) -> list[Node]:
    """The expressions of `a = b = c`."""
    links = conjuncts(tree) if tree.head != "items" else []
    if not links or any(link.head != "=" for link in links):
        return [tree]
    return [links[0].args[0], *(link.args[1] for link in links)]


def first_fault(
    question: object, solution: Solution, lines: list[Line], ends_well: bool
) -> tuple[Line, str] | None:
    system, ours = _solves_equations(question), expression_of(solution)
    for place, line in enumerate(lines):
        try:
            if system:
                fault = _statement_fault(system, _solutions(solution), lines, place, ends_well)
            else:
                fault = _expression_fault(question, ours, line) if ours else None
        except UnsolvedError:  # a line that cannot be evaluated is given the benefit of the doubt
            continue
        if fault:
            return line, fault
    return None


def _solutions(solution: Solution) -> Any:
    support = getattr(solution, "support", None)
    return getattr(getattr(support, "outcome", support), "value", None)


def _statement_fault(
    system: System, truth: Any, lines: list[Line], place: int, ends_well: bool
) -> str | None:
    """A line may admit more than the solutions, as squaring does, but it must not lose one."""
    tree = lines[place].tree
    if not _is_about(system, tree) or not isinstance(truth, sp.Set | Periodic | Assignments):
        return None
    tree = node("or", *tree.args) if tree.head == "items" and len(system.unknowns) == 1 else tree
    if isinstance(truth, sp.Set) and any(piece.is_Interval for piece in pieces(truth)):
        return _region_fault(system, truth, tree, ends_well)
    base = truth.base if isinstance(truth, Periodic) else truth
    if isinstance(base, sp.Set):
        if not isinstance(base, sp.FiniteSet):
            return None
        base = Assignments((system.symbol(system.unknowns[0]),), tuple((value,) for value in base))
    tree = unrounded(tree, [value for row in base.rows for value in row])
    lost = [
        point for point in systems.points_of(base) if not points.holds(tree, point, system.is_real)
    ]
    if not lost:
        return None
    if len(lost) < len(base.rows):  # one case of several, if another line takes up the rest
        others = [line.tree for line in lines[place + 1 :] if _is_about(system, line.tree)]
        others += [line.tree for line in lines[:place] if is_solved(line.tree, system.unknowns)]
        lost = [
            p
            for p in lost
            if not ends_well and not any(points.holds(other, p, system.is_real) for other in others)
        ]
        return f"It loses the solution {points.described(lost[0])}." if lost else None
    if ends_well and place and _is_rejected_case(system, tree, lines[:place]):
        return None
    return f"It is false for the solution {points.described(lost[0])}."


def _is_about(system: System, tree: Node) -> bool:
    parts = tree.args if tree.head == "items" else [tree]
    named = any(part.head in _NAMING for part in walk(tree))
    return (
        all(part.head in STATEMENTS for part in parts)
        and not named
        and set(free_symbols(tree)) <= set(system.unknowns)
    )


def _is_rejected_case(system: System, tree: Node, earlier: list[Line]) -> bool:
    """Whether the line is one factor or root of an earlier line, to be thrown out later."""
    if len(system.unknowns) > 1:
        return False
    name = system.unknowns[0]
    example = existence.on_line(tree, name).example
    return example is None or any(
        points.holds(line.tree, example) for line in earlier if _is_about(system, line.tree)
    )


def _region_fault(system: System, truth: sp.Set, tree: Node, ends_well: bool) -> str | None:
    if not any(part.head in ("<", "<=", ">", ">=", "in") for part in walk(tree)):
        return None  # an equation here finds the ends of the intervals
    name = system.unknowns[0]
    hints = [points.as_value(end) for end in regions.finite_ends(truth)]
    both = existence.on_line(node("and", system.statement, tree), name, hints)
    if both.proved:
        return "No solution of the problem satisfies it."
    if ends_well:
        return None
    if lost := existence.on_line(
        node("and", system.statement, node("not", tree)), name, hints
    ).example:
        return f"It loses the solution {points.described(lost)}."
    extra = existence.on_line(node("and", tree, node("not", system.statement)), name, hints).example
    return (
        f"It lets in {points.described(extra)}, which is no solution."
        if extra and len(system.relations) == 1
        else None
    )


def _expression_fault(question: object, ours: Node, line: Line) -> str | None:
    """Each side must equal the answer, unless the line is a true calculation on the side."""
    sides, continues = _sides(line.tree), line.text.startswith("=")
    letters = {*free_symbols(ours), *free_symbols(getattr(question, "tree", ours)), "C", "c"}

    def is_checkable(side: Node) -> bool:
        plain = not any(part.head in _NAMING or part.head in STATEMENTS for part in walk(side))
        rounded = has_decimal(side) and not free_symbols(side) and side in sides[1:][-1:]
        return (
            plain and set(free_symbols(side)) <= letters and not (rounded and ours.head != "number")
        )

    usable = [side for side in sides if is_checkable(side)]
    if len(sides) > 1 and not continues:
        if len(usable) == len(sides) and not isinstance(question, Integration):
            checks = (points.same_value(sides[0], side) for side in sides[1:])
            return next(
                (
                    "Its sides are not equal. " + _plain(c.detail)
                    for c in checks
                    if c.status == "failed"
                ),
                None,
            )
        if (
            not (isinstance(question, Differentiation) and sides[0].head in ("prime", "derivative"))
            and sides[0].head != "integral"
        ):
            return None  # it names something, as in u = x^2
    for side in usable:
        if isinstance(question, Integration) and not question.bounds:
            whole = continues or len(sides) == 1 or sides[0].args[:1] == (question.tree,)
            check = question.differentiates_back(Symbols().convert(side)) if whole else None
        else:
            check = (
                points.same_value(ours, side)
                if set(free_symbols(side)) <= set(free_symbols(ours)) or hasattr(question, "over")
                else None
            )
        if check and check.status == "failed":
            return _plain(check.detail)
    return None


def _plain(detail: str) -> str:
    return detail.replace("the answer's", "this line's").replace("the answer", "this line")
