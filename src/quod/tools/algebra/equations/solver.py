"""Chooses the methods for a system, and offers their results in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import fresh_symbol
from quod.tools.algebra import constants
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.equations.atoms import clauses_of
from quod.tools.algebra.equations.elimination import Branch, Eliminator
from quod.tools.algebra.equations.integers import solve_integers
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.equations.system import WHOLE, System
from quod.tools.algebra.values import Assignments

METHOD_SECONDS = 20.0


@dataclass
class Outcome:
    """The solutions as one method found them. With no `value`, the branches are all it has."""

    value: Any
    method: str
    searched: bool = False  # the method may miss solutions
    by_smt: bool = False
    rejected: list[sp.Expr] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)


@dataclass
class Supported(Solution):
    """A solution with the intermediate result that its checks go through."""

    support: Any = None


def supported(solution: Solution, support: Any) -> Supported:
    return Supported(**vars(solution), support=support)


def is_on_line(system: System) -> bool:
    return len(system.unknowns) == 1 and system.is_real and not system.roots


def outcomes(system: System, context: Context, end: int = 0) -> Iterator[Outcome]:
    """For one integer unknown, an `end` of -1 or 1 asks only for the smallest or the largest."""
    clauses = clauses_of(system)
    x, domain = system.symbol(system.unknowns[0]), system.domain(system.unknowns[0])

    def seconds() -> float:
        return share(context.deadline.remaining, METHOD_SECONDS)

    if is_on_line(system) and domain in WHOLE:
        if region := attempt(lambda: solve_integers(clauses, x, domain == "prime", end), seconds()):
            yield Outcome(
                region.value, "Solve over the reals, and keep the integers.", region.searched
            )
    elif is_on_line(system) and domain == "real":
        if region := attempt(lambda: solve_line(clauses, x), seconds()):
            method = "Find where each side can change sign, and test those points."
            yield Outcome(region.value, method, region.searched, rejected=region.rejected)
        if (
            again := attempt(lambda: solve_line(clauses, x, numeric=True), seconds())
        ) and again != region:
            yield Outcome(again.value, "Search numerically.", again.searched)
    else:
        eliminator = Eliminator(system)
        if (branches := attempt(lambda: eliminator.branches(clauses), seconds())) is not None:
            value = _rows(system, branches)
            yield Outcome(
                value, "Eliminate one unknown at a time.", eliminator.searched, branches=branches
            )


def by_smt(system: System, context: Context) -> Iterator[Outcome]:
    from quod.tools.algebra.equations.enumerating import all_solutions

    rows = all_solutions(system, system.unknowns, share(context.deadline.remaining, METHOD_SECONDS))
    if rows is not None:
        yield Outcome(_packed(system, rows), "List the solutions with Z3.", by_smt=True)


def _rows(system: System, branches: list[Branch]) -> Any:
    unknowns = [system.symbol(name) for name in system.unknowns]
    counter = sp.Symbol(fresh_symbol(set(system.unknowns), "nkt").text, integer=True)
    rows: list[tuple[sp.Expr, ...]] = []
    for branch in branches:
        row = sp.Tuple(*(branch.values.get(u, u) for u in unknowns))
        row = row.xreplace({u: counter for u in row.free_symbols if u.is_Dummy and u.name == "n"})
        if branch.remaining or any(u.is_Dummy for u in row.free_symbols):
            return None
        if row.free_symbols:
            whole = {
                u: sp.Symbol(u.name, integer=True)
                for u in unknowns
                if system.domain(u.name) == "integer"
            }
            fits = all(
                value.xreplace(whole).is_integer
                for u, value in zip(unknowns, row, strict=True)
                if u in whole
            )
            if len(unknowns) == 1 or not fits or {"prime", "rational"} & {*system.domains.values()}:
                return None
            row = row.xreplace(whole)
        if not any(_same_row(row, old) for old in rows):
            rows.append(tuple(row))
    return _packed(system, rows)


def _same_row(one: sp.Tuple, other: tuple[sp.Expr, ...]) -> bool:
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    return not any(map(_is_plainly_nonzero, gaps)) and all(map(constants.is_zero, gaps))


def _is_plainly_nonzero(gap: sp.Expr) -> bool:
    """For a fraction, or a + bi in decimals, which spares a slow test of every pair of roots."""
    if gap.is_Rational:
        return bool(gap != 0)
    parts = [term.as_coeff_Mul() for term in sp.Add.make_args(gap)]
    return all(unit in (1, sp.I) for _, unit in parts) and any(
        abs(float(c)) > 1e-9 for c, _ in parts
    )


def _packed(system: System, rows: list[tuple[sp.Expr, ...]]) -> Any:
    if len(system.unknowns) == 1:
        return sp.FiniteSet(*(row[0] for row in rows))
    named = {u.name: u for row in rows for u in sp.Tuple(*row).free_symbols}
    return Assignments(tuple(named.get(n, system.symbol(n)) for n in system.unknowns), tuple(rows))


def is_empty(value: Any) -> bool:
    return value is sp.S.EmptySet or (isinstance(value, Assignments) and not value.rows)


def held_to_proof(outcome: Outcome, checks: list[Check]) -> list[Check]:
    """A search that finds nothing proves nothing; only a complete check may vouch for it."""
    if any(check.status == "failed" or check.complete for check in checks):
        return checks
    searched_too = len(checks) > 1 and all(check.status == "passed" for check in checks)
    if outcome.searched and (is_empty(outcome.value) or not searched_too):
        reason = "A search cannot show that it missed nothing, and no proof was found."
        return [*checks, Check("completeness", "failed", reason)]
    return checks


def no_method(system: System) -> UnsolvedError:
    advice = " An interval for the unknown may help." if is_on_line(system) else ""
    return UnsolvedError(f"Quod found no way to describe all the solutions.{advice}")
