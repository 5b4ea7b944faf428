"""Repeats a construction in floating point with complex numbers, to check the exact one.

A line is two of its points and a curve is found by sampling its equation, so no coefficient or
formula is shared with the solver.
"""

from typing import Any

from mpmath import mp

from quod.core.result import Check
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, node
from quod.tools.algebra.checks.points import verdict
from quod.tools.algebra.geometry.constructions import Construction

_DIGITS = 70
_TOLERANCE = 1e-25


def check_construction(asked: Construction, value: Any) -> Check:
    claim = from_sympy(value)
    with mp.workdps(_DIGITS):
        expected = _make(asked)
        if asked.kind == "equation":
            level = _level(claim)
            on = expected if asked.args[0].kind == "line" else _five_points(*expected)
            off = on[0] + 1j * (on[1] - on[0])
            agrees = all(abs(level(z)) < _TOLERANCE * abs(level(off)) for z in on)
        else:
            claimed = (
                sorted(_numbers(part) for part in claim.args)
                if asked.kind == "points"
                else _numbers(claim)
            )
            agrees = _near(expected, claimed)
    fault = None if agrees else "Constructing it numerically gives something else."
    return verdict("numeric construction", fault, "A separate construction gives the same.")


def _near(expected: Any, claimed: Any) -> bool:
    if isinstance(expected, list):
        return len(expected) == len(claimed) and all(map(_near, expected, claimed))
    return bool(abs(expected - claimed) <= _TOLERANCE * (abs(claimed) or 1))


def _numbers(tree: Node, values: dict[str, Any] | None = None) -> Any:
    return inexact(evaluate(tree, values, digits=_DIGITS))


def _level(equation: Node) -> Any:
    difference = node("add", equation.args[0], node("neg", equation.args[1]))
    return lambda z: _numbers(difference, {"x": mp.mpf(z.real), "y": mp.mpf(z.imag)})


def _five_points(center: Any, across: Any, up: Any) -> list[Any]:
    """On a conic whose half axes are these; an imaginary one makes it a hyperbola."""
    turn = 1j if (across * up).imag else 1
    if across.imag:
        return [1j * z.conjugate() for z in _five_points(1j * center.conjugate(), up, across)]
    angles = [turn * mp.mpf(k) / 2 for k in range(5)]
    return [center + (across * mp.cos(t)).real + 1j * (up * mp.sin(t)).real for t in angles]


def _given(thing: Construction) -> Any:
    if thing.kind in ("number", "point"):
        return _numbers(thing.tree)
    level, origin = _level(thing.tree), mp.mpc(0)
    rise = (
        mp.mpc(level(origin + 1) - level(origin - 1), level(origin + 1j) - level(origin - 1j)) / 2
    )
    if thing.kind == "line":
        foot = -level(origin) / rise.conjugate()
        return foot, foot + 1j * rise
    bends = [level(origin + step) + level(origin - step) - 2 * level(origin) for step in (1, 1j)]
    center = -mp.mpc(rise.real / bends[0], rise.imag / bends[1])
    return center, *(mp.mpc(mp.sqrt(-2 * level(center) / bend)) for bend in bends)


def _make(thing: Construction) -> Any:
    if not thing.operation:
        return _given(thing)
    args = [_make(part) for part in thing.args]
    if thing.operation == "trilateral":
        return [[z.real, z.imag] for z in map(_meet, args, args[1:] + args[:1])]
    if thing.kind in ("polygon", "equation"):
        return args if thing.kind == "polygon" else args[0]
    if (found := _in_any_space(thing.operation, *args)) is not None:
        return found
    args = [
        mp.mpc(*arg) if part.kind == "point" else arg
        for arg, part in zip(args, thing.args, strict=True)
    ]
    if thing.args[0].kind == "conic":
        found = _of_conic(thing.operation, *args[0])
    else:
        found = _in_the_plane(thing.operation, *args)
    return [found.real, found.imag] if thing.kind == "point" else found


def _apart(p: list[Any], q: list[Any]) -> Any:
    return mp.sqrt(mp.fdot(p, p) - 2 * mp.fdot(p, q) + mp.fdot(q, q))


def _in_any_space(operation: str, first: Any, second: Any = None, _third: Any = None) -> Any:
    match operation:
        case "distance":
            return _apart(first, second)
        case "midpoint" | "opposite":
            share = 0.5 if operation == "midpoint" else 2
            return [a + share * (b - a) for a, b in zip(first, second, strict=True)]
        case "centroid":  # two thirds of the way along a median
            return [a + 2 * ((b + c) / 2 - a) / 3 for a, b, c in zip(*first, strict=True)]
        case "x" | "y":
            return first[operation == "y"]
        case "sum" | "product":
            return (mp.fsum if operation == "sum" else mp.fprod)(first)
        case "perimeter":
            return mp.fsum(_apart(first[k - 1], corner) for k, corner in enumerate(first))
        case "area" if len(first) == 3:  # Heron's formula
            sides = [_apart(first[k - 1], corner) for k, corner in enumerate(first)]
            half = mp.fsum(sides) / 2
            return mp.sqrt(abs(half * mp.fprod(half - side for side in sides)))
        case "area":  # trapezia under the sides
            strips = (
                (q[0] - first[k - 1][0]) * (q[1] + first[k - 1][1]) for k, q in enumerate(first)
            )
            return abs(mp.fsum(strips)) / 2
    return None


def _along(line: tuple[Any, Any], z: Any) -> Any:
    """The point in the line's own frame, where the line is the real axis."""
    return (z - line[0]) / (line[1] - line[0])


def _meet(first: tuple[Any, Any], second: tuple[Any, Any]) -> Any:
    start, end = (_along(second, z).imag for z in first)
    return first[0] + (first[1] - first[0]) * start / (start - end)


def _in_the_plane(operation: str, first: Any, second: Any = None, third: Any = None) -> Any:
    match operation:
        case "intercepts":
            return sum(_in_the_plane(axis, first) for axis in "xy")
        case "join":
            return first, second
        case "sloped":
            return first, first + mp.mpc(1, second)
        case "intercepted":
            return mp.mpc(0, second), mp.mpc(1, second + first)
        case "parallel" | "perpendicular":
            return first, first + (second[1] - second[0]) * (1 if operation == "parallel" else 1j)
        case "bisector":  # the apexes of the two equilateral triangles
            return tuple(first + (second - first) * mp.expjpi(mp.mpf(s) / 3) for s in (1, -1))
        case "intersection":
            return _meet(first, second)
        case "mirror":
            return second[0] + _along(second, first).conjugate() * (second[1] - second[0])
        case "distance to line" | "gap":
            point = first[0] if operation == "gap" else first
            return abs(_along(second, point).imag * (second[1] - second[0]))
        case "slope" | "parallel slope" | "perpendicular slope":
            return mp.tan(mp.arg(first[1] - first[0]) + mp.pi / 2 * ("perpendicular" in operation))
        case "circle" | "compass":
            radius = mp.mpc(second if operation == "circle" else abs(second - first))
            return first, radius, radius
        case "on diameter":
            return _in_the_plane("compass", first + (second - first) / 2, first)
        case "circumcircle":
            ratio = (third - first) / (second - first)
            center = first + (second - first) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
            return _in_the_plane("compass", center, third)
    axis = mp.mpc(1 if operation.startswith("x") else 1j)
    crossing = _meet(first, (mp.mpc(0), axis))
    return crossing if operation.endswith("point") else (crossing / axis).real


def _of_conic(operation: str, center: Any, across: Any, up: Any) -> Any:
    focus = mp.sqrt(across**2 - up**2)  # imaginary when the foci are above and below
    major = max(across.real, up.real)
    match operation:
        case "center":
            return center
        case "foci":
            return sorted([z.real, z.imag] for z in (center - focus, center + focus))
        case "circumference":
            return 2 * mp.acos(-1) * major
        case "enclosed area":
            return 4 * (across * up).real * mp.quad(lambda t: mp.cos(t) ** 2, [0, mp.pi / 2])
    lengths = {"radius": major, "vertex distance": 2 * major, "focal distance": 2 * abs(focus)}
    return lengths.get(operation, abs(focus) / major)
