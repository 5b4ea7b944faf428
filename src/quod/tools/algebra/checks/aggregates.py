"""Checks a `find`: the solutions, the subject's values on them, and the sum or count of those."""

from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import NotEvaluableError
from quod.notation.numeric import inexact
from quod.notation.tree import Node, symbol
from quod.tools.algebra.checks import images, points, systems
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.values import Assignments, Periodic, pieces

_PERIODS_TRIED = 48
_COMBINE: dict[str, Any] = {
    "sum of all": add,
    "product of all": mul,
    "largest": max,
    "smallest": min,
}


def check(
    system: System, subject: Node, aim: str, found: Any, outcome: Any, answer: Any
) -> list[Check]:
    """`found` is the set of the subject's values, and `outcome` holds the solutions, if listed."""
    try:
        checks = _check_values(system, subject, found, outcome)
        fault = _aggregate_fault(aim, found, answer)
    except NotEvaluableError as error:
        return [Check("evaluation", "inconclusive", str(error))]
    return points.together([*checks, *([Check("evaluation", "failed", fault)] if fault else [])])


def _check_values(system: System, subject: Node, found: Any, outcome: Any) -> list[Check]:
    solutions, use_smt = outcome.value, not outcome.by_smt
    if solutions is None:
        if isinstance(found, sp.FiniteSet) or found is sp.S.EmptySet:
            return systems.check_values(system, subject, list(found), use_smt)
        return images.check_image(system, subject, found)
    if subject == symbol(system.unknowns[0]) and not isinstance(solutions, Assignments):
        return systems.check_solutions(system, found, use_smt)
    checks = systems.check_solutions(system, solutions, use_smt)
    if isinstance(solutions, Periodic):
        step = (solutions.direction or 1) * solutions.period
        solutions = [p + k * step for p in solutions.base for k in range(_PERIODS_TRIED)]
    if not isinstance(solutions, Assignments):
        solutions = Assignments(
            (system.symbol(system.unknowns[0]),), tuple((v,) for v in solutions)
        )
    taken = [
        points.defined_value(subject, point, real=False) for point in systems.points_of(solutions)
    ]
    fault = points.set_fault(
        [value for value in taken if value is not None], [points.number_of(v) for v in found]
    )
    return [*checks, points.verdict("evaluation", fault, "The expression has that value there.")]


def _aggregate_fault(aim: str, found: Any, answer: Any) -> str | None:
    if aim in ("", "all", "value of") or answer is sp.S.EmptySet:
        return (
            None
            if found
            in (answer, sp.FiniteSet(answer) if isinstance(answer, sp.Expr | sp.Tuple) else None)
            else "The answer is not the set of values that was confirmed."
        )
    parts = pieces(found)
    runs = [
        range(int(p.inf), int(p.sup) + 1)
        for p in parts
        if isinstance(p, sp.Range) and p.is_finite_set
    ]
    if aim == "number of":
        expected: Any = Fraction(len(parts) - len(runs) + sum(run.stop - run.start for run in runs))
    else:
        with mp.workdps(50):
            values = [
                points.number_of(part.args[0]) for part in parts if isinstance(part, sp.FiniteSet)
            ]
            if aim == "sum of all":
                values += [
                    Fraction(run.stop * (run.stop - 1) - run.start * (run.start - 1), 2)
                    for run in runs
                ]
            else:
                values += [Fraction(k) for run in runs for k in run]
            values = values if all(isinstance(v, Fraction) for v in values) else inexact(values)
            expected = reduce(_COMBINE[aim], values)
    return (
        None
        if points.same_number(expected, points.number_of(answer))
        else f"The values give {points.shown(expected)}."
    )
