"""Whether some corners make the polygon that a problem says they do."""

from itertools import combinations
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.tools.algebra.constants import is_zero


def turn(a: Any, b: Any, c: Any) -> Any:
    """Positive if a, b, c go anticlockwise, and 0 if they lie on a line."""
    return sp.expand((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))


def sides_of(corners: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def require_triangle(corners: list[Any]) -> None:
    """Three points on a line have an area, 0, but nothing else that a triangle has."""
    if len(corners) == 3 and _parallel(corners[1] - corners[0], corners[2] - corners[0]):
        raise UnsolvedError("The points lie on a line, so they make no triangle.")


def require_shape(corners: list[Any], name: str) -> None:
    if len(corners) == 3:
        return
    if len(corners[0]) == 3:
        raise UnsolvedError("In space, only triangles are handled.")
    for (a, b), (c, d) in combinations(sides_of(corners), 2):
        if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
            raise UnsolvedError("Two sides cross. List the vertices in order around the polygon.")
    sides = [b - a for a, b in sides_of(corners)]
    flat = name != "polygon" and any(_parallel(*pair) for pair in sides_of(sides))
    if flat or (len(sides) == 4 and not _is_called(name, *sides)):
        raise UnsolvedError(f"These points are not the vertices of a {name}.")


def _is_called(name: str, a: Any, b: Any, c: Any, d: Any) -> bool:
    """Whether a quadrilateral with these sides, in order, may have that name."""
    parallelogram, right = all(map(is_zero, a + c)), is_zero(a.dot(b))
    return {
        "parallelogram": parallelogram,
        "rectangle": parallelogram and right,
        "rhombus": parallelogram and _as_long(a, b),
        "square": parallelogram and right and _as_long(a, b),
        "kite": (_as_long(a, b) and _as_long(c, d)) or (_as_long(b, c) and _as_long(d, a)),
        **dict.fromkeys(("trapezoid", "trapezium"), _parallel(a, c) or _parallel(b, d)),
    }.get(name, True)


def _parallel(u: Any, v: Any) -> bool:
    return is_zero(u.dot(u) * v.dot(v) - u.dot(v) ** 2)


def _as_long(u: Any, v: Any) -> bool:
    return is_zero(u.dot(u) - v.dot(v))
