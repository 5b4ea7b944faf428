"""Tells from values extremely near an end whether an integral or a series diverges there.

The yardstick is 1/(x ln x), the smallest common function whose tail diverges.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal

from mpmath import mp

from quod.core.errors import LimitError
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import Evaluator, inexact
from quod.notation.tree import Node
from quod.tools.algebra.checks.points import Point

Tail = Literal["+oo", "-oo", "finite", "unknown"]
Curve = Callable[[Any], Any]

_DIGITS = 700
_CLOSENESS = (25, 70, 200)  # decimal places
_ROUTES = (1, 2, 3, 5, 7, 11, 13)  # several, so that a wave cannot pass for a steady sign
_UNKNOWABLE = (NotEvaluableError, UndefinedError, LimitError)


def curve_of(body: Node, variable: str, point: Point) -> Curve:
    return lambda x: inexact(Evaluator(real=True).value(body, {**point, variable: x}))


def _weights(curve: Curve, end: Any, inward: int) -> list[list[Any]]:
    """For each route, the curve over the yardstick, ever nearer the end."""

    def weight(size: Any) -> Any:
        if mp.isinf(end):
            return curve(size * mp.sign(end)) * size * mp.log(size)
        return curve(end + inward / size) / size * mp.log(size)

    return [[weight(mp.mpf(10) ** k * route + route // 2) for k in _CLOSENESS] for route in _ROUTES]


def tail(curve: Curve, end: Any, inward: int = 0) -> Tail:
    try:
        with mp.workdps(_DIGITS):
            routes = _weights(curve, end, inward)
            if all(abs(last) <= abs(first) / 4 or abs(last) < 1e-50 for first, _, last in routes):
                return "finite"
            signs = {mp.sign(weight) for route in routes for weight in route}
            steady = all(abs(b) > 0.99 * abs(a) for route in routes for a, b in pairwise(route))
    except _UNKNOWABLE:
        return "unknown"
    if steady and signs in ({1}, {-1}):
        return "+oo" if signs == {1} else "-oo"
    return "unknown"


def tails(integral: Node, point: Point, cuts: Sequence[Node]) -> list[Tail]:
    """What each end of each piece adds to a definite integral."""
    body, variable, low, high = integral.args
    curve = curve_of(body, variable.text, point)
    found = []
    with mp.workdps(_DIGITS):
        try:
            ends = [inexact(Evaluator(real=True).value(end, point)) for end in (low, *cuts, high)]
        except _UNKNOWABLE:
            return ["unknown"]
        for a, b in pairwise(ends):
            way = 1 if a < b else -1
            found += [
                tail(lambda x, way=way: way * curve(x), end, inward)  # type: ignore[misc]
                for end, inward in ((a, way), (b, -way))
            ]
    return found


def terms_persist(curve: Curve) -> bool:
    """Whether the terms of a series stay away from 0."""
    try:
        with mp.workdps(_DIGITS):
            near, far = (max(abs(curve(mp.mpf(10) ** k + j)) for j in range(12)) for k in (25, 70))
            return bool(far > near / 2 and far > 1e-12)
    except _UNKNOWABLE:
        return False


def alternates_to_zero(curve: Curve) -> bool:
    """Whether the terms of a series, far out, alternate in sign and fall steadily in size."""
    try:
        with mp.workdps(_DIGITS):
            runs = [[curve(mp.mpf(10) ** k + j) for j in range(6)] for k in _CLOSENESS]
            falling = all(a * b < 0 and abs(b) < abs(a) for run in runs for a, b in pairwise(run))
            return falling and bool(abs(runs[-1][0]) < abs(runs[0][0]) / 2)
    except _UNKNOWABLE:
        return False
