"""Z3 as a solver of last resort, for polynomial conditions with finitely many solutions."""

import time
from typing import Any

import sympy as sp
import z3

from quod.tools.algebra import constants
from quod.tools.algebra.equations.roots import real_roots
from quod.tools.algebra.equations.system import System, in_formulas
from quod.tools.algebra.smt import Encoder, NotStatableError

MAX_REAL_SOLUTIONS = 40
MAX_WHOLE_SOLUTIONS = 2000
_MAX_IMPROVEMENTS = 200
_CALL_SECONDS = 5.0


def _start(system: System, seconds: float) -> tuple[Encoder, z3.Solver] | None:
    if not system.is_real or {"prime", "rational"} & {*system.domains.values()}:
        return None
    try:
        encoder = Encoder(system.unknowns, system.domains)
        statement = in_formulas(system.statement)
        return encoder, encoder.solver(statement, min(seconds, _CALL_SECONDS))
    except NotStatableError:
        return None


def all_solutions(
    system: System, names: list[str], seconds: float
) -> list[tuple[sp.Expr, ...]] | None:
    """The values that the named unknowns take together; None unless Z3 lists them all."""
    if (started := _start(system, seconds)) is None:
        return None
    encoder, solver = started
    terms, end = [encoder.variables[name] for name in names], time.monotonic() + seconds
    whole = all(system.domain(name) == "integer" for name in system.unknowns)
    rows: list[list[Any]] = []
    while (
        len(rows) <= (MAX_WHOLE_SOLUTIONS if whole else MAX_REAL_SOLUTIONS)
        and time.monotonic() < end
    ):
        outcome = solver.check()
        if outcome != z3.sat:
            return [tuple(map(_exact, row)) for row in rows] if outcome == z3.unsat else None
        rows.append([solver.model().eval(term, True) for term in terms])
        solver.add(z3.Or([term != value for term, value in zip(terms, rows[-1], strict=True)]))
    return None


def best_solution(
    system: System, name: str, direction: int, seconds: float
) -> dict[str, sp.Expr] | None:
    """The solution that is largest (1) or smallest (-1) in one unknown, by ever bolder demands."""
    if (started := _start(system, seconds)) is None:
        return None
    encoder, solver = started
    goal, end = direction * encoder.variables[name], time.monotonic() + seconds
    best, demand, stride = None, z3.BoolVal(True), 0
    for _ in range(_MAX_IMPROVEMENTS):
        solver.push()
        solver.add(demand)
        outcome = solver.check()
        if outcome == z3.unknown or time.monotonic() > end:
            return None
        if outcome == z3.sat:
            best, stride = solver.model(), 2 * stride + 1 if best else 0
        elif best is None or stride == 0:
            return best and {n: _exact(best.eval(v, True)) for n, v in encoder.variables.items()}
        else:
            stride = 0
        solver.pop()
        demand = goal > best.eval(goal, True) + stride
    return None


def _exact(value: Any) -> sp.Expr:
    if z3.is_int_value(value):
        return sp.Integer(value.as_long())
    if not z3.is_algebraic_value(value):
        return sp.Rational(value.as_fraction())
    t, near = sp.Dummy(real=True), sp.Rational(value.approx(50).as_fraction())
    polynomial = sum(_exact(c) * t**k for k, c in enumerate(value.poly()))
    return constants.tidy(
        min(real_roots(polynomial, t), key=lambda root: abs((root - near).evalf(50)))
    )
