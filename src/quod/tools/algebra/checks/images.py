"""Checks the range of an expression, and its largest or smallest value."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy as sp

from quod.core.result import Check
from quod.notation import NotEvaluableError
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, conjuncts, free_symbols, node
from quod.tools.algebra.checks import existence, points, regions, systems
from quod.tools.algebra.checks.existence import Finding
from quod.tools.algebra.equations.system import WHOLE, System, in_formulas
from quod.tools.algebra.values import ends, pieces


def _solution(system: System, extra: Node, hints: Sequence[Any]) -> Finding | None:
    statement = node("and", *conjuncts(system.statement), extra)
    name = system.unknowns[0]
    if len(system.unknowns) > 1 or not system.is_real or system.domain(name) in WHOLE:
        return systems.solution_of(system, statement)
    window = regions.one_period(statement, name)
    return existence.on_line(in_formulas(node("and", statement, *window)), name, hints)


def check_bound(
    system: System,
    subject: Node,
    direction: int,
    value: sp.Expr,
    where: points.Point,
    use_smt: bool = True,
) -> list[Check]:
    """That the subject has the value at the point, and goes beyond it nowhere."""
    try:
        fault = systems.fault_at(system, where)
        if not fault and not points.holds(
            node("=", subject, from_sympy(value)), where, system.is_real
        ):
            fault = f"At {points.described(where)} the value is different."
        reached = points.verdict(
            "substitution", fault, f"The value is reached at {points.described(where)}."
        )
        if fault or not use_smt:
            return points.together([reached, regions.completeness(None)])
        beyond = node(">" if direction > 0 else "<", subject, regions.bracket(value)[direction > 0])
        found = _solution(system, beyond, list(where.values()))
    except NotEvaluableError as error:
        return [Check("substitution", "inconclusive", str(error))]
    return points.together(
        [reached, _nothing(found, "No value goes beyond it", "A value beyond it is reached")]
    )


def _nothing(found: Finding | None, confirmed: str, refuted: str) -> Check:
    if found is None:
        return Check("completeness", "inconclusive", "No second method could bound the values.")
    if found.example is not None:
        return Check(found.method, "failed", f"{refuted} at {points.described(found.example)}.")
    return Check(found.method, "passed", f"{confirmed} {found.scope}".strip() + ".", found.proved)


def check_image(
    system: System, subject: Node, claim: sp.Set, hints: Sequence[sp.Expr] = ()
) -> list[Check]:
    """No value lies outside the claim; each closed end is reached, and each open one approached."""
    exact = [points.as_value(hint) for hint in hints]
    defined = node("=", subject, subject)
    try:
        outside = _solution(
            system, node("and", defined, node("not", regions.within(subject, claim))), exact
        )
        checks = [
            _nothing(outside, "No value lies outside the answer", "A value outside it is reached")
        ]
        for target in (target for piece in pieces(claim) for target in _targets(piece)):
            if checks[-1].status == "failed":
                break
            found = (
                _solution(system, regions.within(subject, target), exact)
                if free_symbols(subject)
                else None
            )
            if found is None or found.example is None:
                detail = f"No point gives a value in {points.shown(from_sympy(target))}."
                never = found and found.proved
                checks.append(Check("attainment", "failed" if never else "inconclusive", detail))
    except NotEvaluableError as error:
        return [Check("range", "inconclusive", str(error))]
    if len(checks) == 1 and checks[0].status != "failed":
        checks.append(
            Check("attainment", "passed", "The ends, and points between, are reached.", True)
        )
    return points.together(checks)


def _targets(piece: sp.Set) -> list[sp.Set]:
    """Small sets that must each hold a value: at both ends of the piece, and inside it."""
    if isinstance(piece, sp.FiniteSet):
        return [piece]
    low, high = ends(piece)
    if not (low.is_finite or high.is_finite):
        return [sp.Interval(-sp.oo, -20), sp.FiniteSet(sp.Rational(3, 7)), sp.Interval(20, sp.oo)]
    near = [sp.Rational(Fraction(float(end))) if end.is_finite else end for end in (low, high)]
    width = min(near[1] - near[0], sp.S.One)
    targets = []
    for end, rough, is_open, inward in (
        (low, near[0], piece.left_open, 1),
        (high, near[1], piece.right_open, -1),
    ):
        if not end.is_finite:
            far = near[inward > 0] - 20 * inward
            targets.append(sp.Interval(*sorted([end, far])))
        else:
            targets.append(sp.FiniteSet(rough + inward * width * sp.Rational(3, 7)))
            close = sp.Interval(*sorted([rough, rough + inward * width / 1000]))
            targets.append(close if is_open else sp.FiniteSet(end))
    return targets
