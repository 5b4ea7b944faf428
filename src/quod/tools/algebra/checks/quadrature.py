"""Checks a definite integral numerically."""

from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import Evaluator, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols, number, substitute, walk
from quod.tools.algebra.checks import divergence, points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt

_TOLERANCE = 1e-10
_SECONDS = 6.0
_SAMPLES = 3
_HUGE = 1e11
# The digits, the rule and its depth, and the pieces of a finite interval; the cheapest is first.
_EFFORTS = ((17, "tanh-sinh", 5, 1), (50, "tanh-sinh", 6, 1), (17, "tanh-sinh", 5, 24))
_INNER_EFFORT = (15, "gauss-legendre", 4, 1)

_INFINITIES = {sp.oo: "+oo", -sp.oo: "-oo"}

Curve = Callable[[Any], Any]


def check_integral(
    integral: Node, claim: Any, cuts: Sequence[sp.Expr], conditions: Conditions
) -> Check:
    """Splitting the interval at `cuts` changes no value; it only helps the quadrature."""
    names, splits, agreed = free_symbols(integral), [*map(from_sympy, cuts)], 0
    endless = isinstance(claim, str) or claim in (sp.oo, -sp.oo)
    for point in islice(points.samples(names, conditions), 3 * _SAMPLES if names else 1):
        check = _by_tails(integral, point, splits, claim) if endless else None
        check = check or _by_value(integral, point, splits, None if endless else claim)
        if check is None and not endless:
            check = _by_tails(integral, point, splits, claim)
        if check is None:
            continue
        if check.status == "failed" or (agreed := agreed + 1) == (_SAMPLES if names else 1):
            return check
    return Check("quadrature", "inconclusive", "Numeric integration does not settle on a value.")


def _by_value(integral: Node, point: points.Point, cuts: list[Node], claim: Any) -> Check | None:
    if (found := attempt(lambda: integrated(integral, point, cuts), _SECONDS)) is None:
        return None
    value, size = found
    claimed = None if claim is None else points.defined_value(from_sympy(claim), point, False)
    room = _TOLERANCE * max(abs(value), size * 1e-4)
    if claimed is None or not abs(inexact(claimed) - value) <= room:
        where = f"With {points.described(point)}, quadrature" if point else "Quadrature"
        return Check("quadrature", "failed", f"{where} gives {points.shown(value)}.")
    return Check("quadrature", "passed", "Numeric integration agrees to 10 digits.", True)


def _by_tails(integral: Node, point: points.Point, cuts: list[Node], claim: Any) -> Check | None:
    """None unless some end of the interval is seen to diverge."""
    if any(part.head == "integral" for part in walk(integral.args[0])):
        return None
    tails = set(divergence.tails(integral, point, cuts)) - {"finite"}
    if not tails - {"unknown"}:
        return None
    where = f" with {points.described(point)}" if point else ""
    fits = isinstance(claim, str) or tails - {"unknown"} == {_INFINITIES.get(claim)}
    return points.verdict(
        "comparison",
        None if fits else f"The integral diverges{where}.",
        "Near an end, the integrand outweighs 1/(x ln x), whose integral diverges.",
        isinstance(claim, str) or "unknown" not in tails,
    )


def integrated(
    integral: Node, point: points.Point, cuts: Sequence[Node] = ()
) -> tuple[Any, Any] | None:
    """The value, and the size of the parts that made it; None if it does not settle."""
    body, variable = integral.args[:2]
    nested = body.head == "integral" and len(body.args) == 4

    def curve(x: Any) -> Any:
        inner = {**point, variable.text: x}
        if not nested:
            try:
                return inexact(Evaluator(real=False).value(body, inner))
            except UndefinedError:  # a node that rounds onto a singular end
                return mp.zero
        if (found := _settled(body, inner, (), (_INNER_EFFORT, _EFFORTS[0]), None)) is None:
            raise NotEvaluableError("An inner integral does not settle.")
        return found[0]

    try:
        efforts = (_INNER_EFFORT, _EFFORTS[0]) if nested else _EFFORTS
        return _settled(integral, point, cuts, efforts, curve) or _oscillating(
            integral, point, curve
        )
    except (NotEvaluableError, UndefinedError):
        return None


def _settled(
    integral: Node, point: points.Point, cuts: Sequence[Node], efforts: Any, curve: Curve | None
) -> tuple[Any, Any] | None:
    body, variable, low, high = integral.args
    if curve is None and body.head == "integral":
        return integrated(integral, point)
    curve = curve or (
        lambda x: inexact(Evaluator(real=False).value(body, {**point, variable.text: x}))
    )
    for digits, rule, depth, count in efforts:
        with mp.workdps(digits):
            ends = [inexact(Evaluator(real=True).value(end, point)) for end in (low, *cuts, high)]
            if mp.isinf(ends[0]) and mp.isinf(ends[1]):
                ends.insert(1, mp.zero)
            spans = [span for a, b in pairwise(ends) for span in pairwise(_divided(a, b, count))]
            largest = [mp.zero]

            def watched(x: Any, curve: Curve = curve, largest: list[Any] = largest) -> Any:
                largest[0] = min(max(largest[0], abs(value := curve(x))), 1)
                return value

            parts = [
                mp.quad(watched, span, method=rule, error=True, maxdegree=depth) for span in spans
            ]
            size = max(mp.fsum(abs(value) for value, _ in parts), largest[0] * 1e-2)
            error = mp.fsum(error for _, error in parts)
            if error <= _TOLERANCE / 100 * size < mp.inf and _is_credible(curve, ends, size):
                return mp.fsum(value for value, _ in parts), size
    return None


def _is_credible(curve: Curve, ends: list[Any], size: Any) -> bool:
    """mpmath never reports an error above 1, so a huge total may be a divergence in disguise."""
    if size < _HUGE:
        return True
    if not all(map(mp.isfinite, ends)):
        pieces = [(a, b, 1 if a < b else -1) for a, b in pairwise(ends)]
        return all(
            divergence.tail(curve, end, inward) == "finite"
            for a, b, way in pieces
            for end, inward in ((a, way), (b, -way))
        )
    return any(
        abs(curve(a + (b - a) * share)) * abs(b - a) > size / 1e6
        for a, b in pairwise(ends)
        for share in (0.01, 0.5, 0.99)
    )


def _divided(a: Any, b: Any, count: int) -> list[Any]:
    if mp.isfinite(a) and mp.isfinite(b):
        return list(mp.linspace(a, b, count + 1))
    if mp.isinf(a):
        return _divided(b, a, count)[::-1]
    return [a, *(a + mp.sign(b) * k * k / 4 for k in range(1, count)), b]


def _oscillating(integral: Node, point: points.Point, curve: Curve) -> tuple[Any, Any] | None:
    """An endless wave that dies away is summed from one zero to the next."""
    body, variable, low, high = integral.args
    angles = {
        part.args[0] for part in walk(body) if part.head == "call" and part.text in ("sin", "cos")
    }
    with mp.workdps(20):
        ends = [inexact(Evaluator(real=True).value(end, point)) for end in (low, high)]
        if len(angles) != 1 or ends[1] != mp.inf:
            return None
        (angle,) = angles
        heights = [
            inexact(points.value_at(substitute(angle, {variable.text: number(k)}), point))
            for k in (1, 2, 3)
        ]
        rate = abs(heights[1] - heights[0])
        near, far = (
            (
                max(
                    abs(curve(side * (start + k) / rate))
                    for k in range(4)
                    for side in {1, -1 if mp.isinf(ends[0]) else 1}
                )
                for start in (1e3, 1e9)
            )
            if rate
            else (0, 1)
        )
        if abs(heights[2] - 2 * heights[1] + heights[0]) > 1e-12 or far > near / 10:
            return None
        values = [mp.quadosc(curve, ends, omega=rate), mp.quadosc(curve, ends, omega=rate / 3)]
        return (
            (values[0], abs(values[0]))
            if abs(values[0] - values[1]) < 1e-12 * abs(values[0])
            else None
        )
