"""Builds each figure from coordinates and measures it numerically, with none of its formulas.

Polygons and polyhedra are measured from their vertices, and round figures by integration.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any

Measures = dict[str, float]
_MOST_SIDES = 100_000


@cache
def _rule() -> list[tuple[float, float]]:
    from numpy.polynomial.legendre import leggauss

    return [(float(x + 1) / 2, float(weight) / 2) for x, weight in zip(*leggauss(24), strict=True)]


def _integral(function: Callable[[float], float]) -> float:
    """From 0 to 1."""
    return sum(weight * function(t) for t, weight in _rule())


def _swept(curve: Callable[[float], complex], along: Callable[[complex, complex], float]) -> float:
    """Integrate a function of the position and the velocity along a curve."""

    def velocity(t: float, step: float = 1e-3) -> complex:
        near, far = (curve(t + h) - curve(t - h) for h in (step, 2 * step))
        return (8 * near - far) / (12 * step)

    return abs(_integral(lambda t: along(curve(t), velocity(t))))


def _arc(across: float, up: float, degrees: float) -> Callable[[float], complex]:
    turn = math.radians(degrees)
    return lambda t: complex(across * math.cos(turn * t), up * math.sin(turn * t))


def _round(across: float, up: float, degrees: float) -> Measures:
    arc = _arc(across, up, degrees)
    length = _swept(arc, lambda z, v: abs(v))
    return {
        "radius": across, "diameter": abs(arc(0) + across), "angle": degrees,
        "semi-axis": across, "semi-axis 2": up, "circumference": length, "arc length": length,
        "perimeter": length + (abs(arc(0)) + abs(arc(1))) * (degrees != 360),
        "area": _swept(arc, lambda z, v: (z.conjugate() * v).imag / 2),
    }  # fmt: skip


def _revolved(profile: Callable[[float], complex]) -> Measures:
    """The profile's real part is the distance from the axis."""
    ring = _round(1, 1, 360)
    radius, ends = max(profile(t).real for t in (0, 0.5, 1)), (profile(0), profile(1))
    lateral = ring["circumference"] * _swept(profile, lambda z, v: z.real * abs(v))
    return {
        "radius": radius, "diameter": radius + radius, "height": (ends[1] - ends[0]).imag,
        "slant height": abs(ends[1] - ends[0]), "lateral area": lateral,
        "surface area": lateral + sum(ring["area"] * end.real**2 for end in ends),
        "volume": ring["area"] * _swept(profile, lambda z, v: z.real**2 * v.imag),
    }  # fmt: skip


def _polygon(*corners: complex) -> Measures:
    """The first side lies along the real axis."""
    sides = [abs(b - a) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
    area = sum((corners[k - 1].conjugate() * z).imag for k, z in enumerate(corners)) / 2
    opposite = abs(cmath.phase((corners[0] - corners[2]) / (corners[1] - corners[2])))
    return {
        "side": sides[0], "side 2": sides[1], "side 3": sides[2], "base": sides[0],
        "base 2": sides[2], "length": sides[0], "width": sides[1], "leg": sides[-1],
        "leg 2": sides[0], "hypotenuse": sides[1], "shorter side": min(sides),
        "longer side": max(sides), "height": max(z.imag for z in corners),
        "diagonal": abs(corners[2] - corners[0]), "diagonal 2": abs(corners[-1] - corners[1]),
        "perimeter": sum(sides), "area": area, "inradius": 2 * area / sum(sides),
        "apothem": 2 * area / sum(sides), "circumradius": sides[0] / (2 * math.sin(opposite)),
    }  # fmt: skip


def _regular(count: float, side: float = 1) -> Measures:
    count = round(count)
    if not 3 <= count <= _MOST_SIDES:
        raise ValueError(count)
    corners = [0j]
    for k in range(count - 1):
        corners.append(corners[-1] + cmath.rect(side, math.tau * k / count))
    inside = math.degrees(abs(cmath.phase((corners[0] - corners[1]) / (corners[2] - corners[1]))))
    return _polygon(*corners) | {
        "side count": count, "diagonal count": math.comb(count, 2) - count,
        "interior angle": inside, "exterior angle": 180 - inside, "angle sum": count * inside,
    }  # fmt: skip


def _solid(faces: Sequence[Sequence[Any]]) -> Measures:
    """A convex solid, cut into tetrahedra from a point inside. The first face is its base."""
    import numpy as np

    corners = np.array([corner for face in faces for corner in face], dtype=float)
    inside, areas, volume = corners.mean(axis=0), [], 0.0
    for face in faces:
        first, *rest = np.array(face, dtype=float)
        normal = sum(np.cross(p - first, q - first) for p, q in pairwise(rest))
        areas.append(float(np.linalg.norm(normal)) / 2)
        volume += abs(float(np.dot(normal, first - inside))) / 6
    base = faces[0]
    return {
        "side": math.dist(base[0], base[1]), "length": math.dist(base[0], base[1]),
        "width": math.dist(base[1], base[2]), "height": float(corners[:, 2].max()),
        "face diagonal": math.dist(base[0], base[2]), "volume": volume,
        "diagonal": max(math.dist(p, q) for p, q in combinations(corners, 2)),
        "surface area": sum(areas), "lateral area": sum(areas[1:]),
        "slant height": 2 * areas[1] / math.dist(base[0], base[1]),
    }  # fmt: skip


def _box(length: float, width: float, height: float) -> Measures:
    floor = [(0, 0), (length, 0), (length, width), (0, width)]
    walls = [
        [(*floor[k - 1], 0), (*p, 0), (*p, height), (*floor[k - 1], height)]
        for k, p in enumerate(floor)
    ]
    return _solid([*([(*p, z) for p in floor] for z in (0, height)), *walls])


def _pyramid(floor: list[complex], height: float) -> Measures:
    base = [(z.real, z.imag, 0) for z in floor]
    middle = sum(floor) / len(floor)
    return _solid(
        [base, *([base[k - 1], p, (middle.real, middle.imag, height)] for k, p in enumerate(base))]
    )


def _tetrahedron(side: float) -> Measures:
    floor = [0j, side + 0j, cmath.rect(side, math.tau / 6)]
    return _pyramid(floor, math.sqrt(side**2 - abs(sum(floor) / 3) ** 2))


def _rectangle(length: float, width: float) -> Measures:
    return _polygon(0j, length, length + width * 1j, width * 1j)


def _kite(across: float, up: float, share: float) -> Measures:
    return _polygon(0j, share * across - up / 2 * 1j, across, share * across + up / 2 * 1j)


def _by_sides(a: float, b: float, c: float) -> Measures:
    return _polygon(0j, a, cmath.rect(c, math.acos((a * a + c * c - b * b) / (2 * a * c))))


def _with_angle(a: float, b: float, degrees: float) -> Measures:
    apex = a - cmath.rect(b, -math.radians(degrees))
    return _polygon(0j, a, apex) | {"included angle": degrees}


def _right(apex: complex) -> Measures:
    sides = {"hypotenuse": abs(apex), "adjacent side": apex.real, "opposite side": apex.imag}
    return _polygon(0j, apex.real, apex) | sides | {"angle": math.degrees(cmath.phase(apex))}


# Each takes as many numbers as fix the figure.
SHAPES: dict[str, Callable[..., Measures]] = {
    "circle": lambda r: _round(r, r, 360),
    "semicircle": lambda r: _round(r, r, 180),
    "sector": lambda r, degrees: _round(r, r, degrees),
    "ellipse": lambda a, b: _round(a, b, 360),
    "square": lambda s: _regular(4, s),
    "rectangle": _rectangle,
    "rectangle, by sides": _rectangle,
    "rectangle, by base": _rectangle,
    "triangle": lambda b, h: _polygon(0j, b, b / 3 + h * 1j),
    "triangle, by incircle": lambda b, h: _polygon(0j, b, b / 2 + h * 1j),
    "triangle, by sides": _by_sides,
    "triangle, by angle": _with_angle,
    "right triangle, by angle": lambda c, degrees: _right(cmath.rect(c, math.radians(degrees))),
    "right triangle": lambda a, b: _polygon(0j, b, a * 1j),
    "isosceles right triangle": lambda a: _polygon(0j, a, a * 1j),
    "isosceles triangle": lambda b, h: _polygon(0j, b, b / 2 + h * 1j),
    "equilateral triangle": lambda s: _regular(3, s),
    "parallelogram": lambda b, h: _polygon(0j, b, 1.3 * b + h * 1j, 0.3 * b + h * 1j),
    "trapezoid": lambda a, b, h: _polygon(0j, a, a / 4 + b + h * 1j, a / 4 + h * 1j),
    "rhombus": lambda p, q: _kite(p, q, 0.5),
    "kite": lambda p, q: _kite(p, q, 0.3),
    "polygon": lambda n: _regular(n),
    "regular polygon": lambda n: _regular(n),
    "regular polygon, by side": lambda n, s: _regular(n, s),
    "cube": lambda s: _box(s, s, s),
    "box": _box,
    "sphere": lambda r: _revolved(lambda t: _arc(r, r, 180)(t - 0.5)),
    "hemisphere": lambda r: _revolved(_arc(r, r, 90)),
    "cylinder": lambda r, h: _revolved(lambda t: r + h * t * 1j),
    "cone": lambda r, h: _revolved(lambda t: r * (1 - t) + h * t * 1j),
    "square pyramid": lambda s, h: _pyramid([0j, s + 0j, s + s * 1j, s * 1j], h),
    "regular tetrahedron": _tetrahedron,
}
