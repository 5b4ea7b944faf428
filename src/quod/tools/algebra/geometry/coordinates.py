"""Carries out constructions exactly. A line is its coefficients (a, b, c) in ax + by = c."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import sympy as sp

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.symbolic import to_sympy
from quod.notation.tree import node
from quod.tools.algebra.constants import tidy
from quod.tools.algebra.geometry.compass import check_construction
from quod.tools.algebra.geometry.constructions import Construction
from quod.tools.algebra.geometry.polygons import require_shape, require_triangle, sides_of, turn
from quod.tools.algebra.present import equation, present, say, tree_of, written

X, Y = sp.symbols("x y", real=True)
_IN_SPACE = frozenset(
    {
        "distance",
        "midpoint",
        "sum",
        "product",
        "x",
        "y",
        "opposite",
        "polygon",
        "area",
        "perimeter",
        "centroid",
    }
)
_HOW = {
    "distance": "by Pythagoras",
    "midpoint": "averaging the coordinates",
    "slope": "rise over run",
    "distance to line": "|ax + by - c|/sqrt(a^2 + b^2)",
    "area": "by the shoelace formula",
    "perpendicular slope": "the negative reciprocal",
}


@dataclass(frozen=True)
class _Line:
    a: Any
    b: Any
    c: Any

    @classmethod
    def normal_to(cls, a: Any, b: Any, point: Any) -> "_Line":
        if a == b == 0:
            raise UnsolvedError("Two different points are needed to fix a line.")
        return cls(a, b, a * point[0] + b * point[1])

    @property
    def equation(self) -> Any:
        if self.b == 0:
            return sp.Eq(X, tidy(self.c / self.a))
        return sp.Eq(Y, tidy(-self.a / self.b) * X + tidy(self.c / self.b))

    def excess(self, point: Any) -> Any:
        return self.a * point[0] + self.b * point[1] - self.c


@dataclass(frozen=True)
class _Conic:
    """(x - h)²/p + (y - k)²/q = 1: an ellipse, or a hyperbola if p or q is negative."""

    center: Any
    p: Any
    q: Any

    @property
    def equation(self) -> Any:
        across, up = (X - self.center[0]) ** 2, (Y - self.center[1]) ** 2
        if self.p == self.q:
            return sp.Eq(across + up, self.p)
        return sp.Eq(across / self.p + up / self.q, 1)

    @property
    def radius(self) -> Any:
        if self.p != self.q:
            raise UnsolvedError("This curve is not a circle.")
        return sp.sqrt(self.p)


@dataclass
class Coordinates:
    asked: Construction

    def solve(self, context: Context) -> Iterator[Solution]:
        steps: list[Step] = []
        value = _shown(_construct(self.asked, steps))
        solution = present(value, steps=steps, method="Coordinate geometry.")
        solution.answer, solution.latex = written(_in_order(value))
        yield solution

    def check(self, solution: Solution, context: Context) -> list[Check]:
        return [check_construction(self.asked, solution.value)]


def _shown(value: Any) -> Any:
    if isinstance(value, _Line | _Conic):
        return value.equation
    if isinstance(value, sp.MatrixBase):
        return sp.Tuple(*map(tidy, value))
    return sp.FiniteSet(*map(_shown, value)) if isinstance(value, list) else tidy(value)


def _in_order(value: Any) -> Any:
    """A line is written y = mx + b even where m is negative."""
    if not (isinstance(value, sp.Eq) and value.lhs == Y and value.rhs.is_Add):
        return value
    rise, start = value.rhs.as_independent(X)[::-1]
    return equation(Y, node("add", tree_of(rise), tree_of(start))) if rise.has(X) else value


def _construct(thing: Construction, steps: list[Step]) -> Any:
    if not thing.operation:
        value = _given(thing)
        if isinstance(value, _Conic):
            steps.append(say("Complete the squares", value.equation))
        return value
    args = [_construct(part, steps) for part in thing.args]
    sizes = {len(arg) for arg in args if isinstance(arg, sp.MatrixBase)}
    if 3 in sizes and (2 in sizes or thing.operation not in _IN_SPACE):
        raise UnsolvedError("This needs points in the plane, each with two coordinates.")
    if thing.operation == "trilateral":
        corners = [_point("intersection", *pair) for pair in combinations(args, 2)]
        steps.append(say("The lines meet at", _shown(corners)))
        return corners
    if thing.kind == "polygon":
        require_shape(args, thing.name)
        return args
    if thing.operation in ("perimeter", "centroid"):
        require_triangle(args[0])
    if thing.operation == "slope-intercept form" and args[0].b == 0:
        raise UnsolvedError("The line is vertical, so it has no slope-intercept form.")
    build = {"number": _number, "line": _line, "conic": _circle}.get(thing.kind, _point)
    if thing.kind == "equation":
        if not thing.args[0].operation and isinstance(args[0], _Line):
            steps.append(say("Rearrange", _in_order(args[0].equation)))
        return args[0]
    value = build(thing.operation, *args)
    how = f", {_HOW[thing.operation]}" if thing.operation in _HOW else ""
    steps.append(say(f"The {thing}{how}", _in_order(_shown(value))))
    return value


def _given(thing: Construction) -> Any:
    if thing.kind in ("number", "point"):
        values = [
            to_sympy(part) for part in (thing.tree.args if thing.kind == "point" else [thing.tree])
        ]
        if not all(value.is_real for value in values):
            raise InputError("Coordinates must be real numbers.")
        return sp.Matrix(values) if thing.kind == "point" else values[0]
    left, right = map(to_sympy, thing.tree.args)
    term = sp.Poly(left - right, X, Y).coeff_monomial
    if thing.kind == "line":
        if term(X) == term(Y) == 0:
            raise UnsolvedError("This equation is not a line.")
        return _Line(term(X), term(Y), -term(1))
    a, c = term(X**2), term(Y**2)
    if term(X * Y) != 0 or a * c == 0:
        raise UnsolvedError("Only circles, ellipses and hyperbolas along the axes are handled.")
    h, k = -term(X) / (2 * a), -term(Y) / (2 * c)
    level = a * h**2 + c * k**2 - term(1)
    if max(level / a, level / c) <= 0:
        raise UnsolvedError("This equation describes no curve.")
    fits = {"circle": a == c, "ellipse": a * c > 0, "hyperbola": a * c < 0}
    if not fits.get(thing.name, True):
        raise UnsolvedError(f"This is not the equation of the {thing.name} that it is said to be.")
    return _Conic(sp.Matrix([h, k]), level / a, level / c)


def _number(operation: str, first: Any, second: Any = None) -> Any:
    match operation:
        case "distance":
            return (first - second).norm()
        case "distance to line":
            return abs(second.excess(first)) / sp.sqrt(second.a**2 + second.b**2)
        case "gap":
            if sp.expand(first.a * second.b - first.b * second.a) != 0:
                raise UnsolvedError("The lines are not parallel, so they meet.")
            foot = sp.Matrix([first.a, first.b]) * first.c / (first.a**2 + first.b**2)
            return _number("distance to line", foot, second)
        case "slope" | "parallel slope":
            return _ratio(-first.a, first.b, "The line is vertical, so its slope is undefined.")
        case "perpendicular slope":
            return _ratio(first.b, first.a, "Such a line is vertical, so its slope is undefined.")
        case "x-intercept":
            return _ratio(first.c, first.a, "The line is parallel to the x-axis.")
        case "y-intercept":
            return _ratio(first.c, first.b, "The line is parallel to the y-axis.")
        case "intercepts":
            return _number("x-intercept", first) + _number("y-intercept", first)
        case "x" | "y":
            return first["xy".index(operation)]
        case "sum" | "product":
            return (sp.Add if operation == "sum" else sp.Mul)(*first)
        case "perimeter":
            return sum((a - b).norm() for a, b in sides_of(first))
        case "area" if len(first[0]) == 3:
            return (first[1] - first[0]).cross(first[2] - first[0]).norm() / 2
        case "area":
            return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides_of(first))) / 2
    return _of_conic(operation, first)


def _of_conic(operation: str, conic: _Conic) -> Any:
    major, focal = sp.sqrt(max(conic.p, conic.q)), sp.sqrt(abs(conic.p - conic.q))
    if operation in ("radius", "circumference"):
        return conic.radius * (1 if operation == "radius" else 2 * sp.pi)
    if operation == "enclosed area":
        if conic.p * conic.q < 0:
            raise UnsolvedError("A hyperbola encloses no area.")
        return sp.pi * sp.sqrt(conic.p * conic.q)
    return {"focal distance": 2 * focal, "vertex distance": 2 * major}.get(operation, focal / major)


def _ratio(top: Any, bottom: Any, otherwise: str) -> Any:
    if bottom == 0:
        raise UnsolvedError(otherwise)
    return top / bottom


def _point(operation: str, first: Any, second: Any = None) -> Any:
    match operation:
        case "midpoint":
            return (first + second) / 2
        case "opposite":
            return 2 * second - first
        case "mirror":
            normal = sp.Matrix([second.a, second.b])
            return first - 2 * second.excess(first) / normal.dot(normal) * normal
        case "intersection":
            across = sp.expand(first.a * second.b - first.b * second.a)
            tops = (
                first.c * second.b - first.b * second.c,
                first.a * second.c - first.c * second.a,
            )
            return sp.Matrix(
                [_ratio(top, across, "The lines are parallel or equal.") for top in tops]
            )
        case "x-intercept point":
            return sp.Matrix([_number("x-intercept", first), 0])
        case "y-intercept point":
            return sp.Matrix([0, _number("y-intercept", first)])
        case "centroid":
            if len(first) != 3:
                raise UnsolvedError("Only a triangle's centroid is handled.")
            return (first[0] + first[1] + first[2]) / 3
        case "foci":
            reach = sp.sqrt(abs(first.p - first.q)) * sp.Matrix(
                [1, 0] if first.p > first.q else [0, 1]
            )
            return [first.center - reach, first.center + reach]
    return first.center


def _line(operation: str, first: Any, second: Any) -> _Line:
    match operation:
        case "join":
            return _Line.normal_to(first[1] - second[1], second[0] - first[0], first)
        case "sloped":
            return _Line.normal_to(-second, sp.S.One, first)
        case "intercepted":
            return _Line(-first, sp.S.One, second)
        case "parallel":
            return _Line.normal_to(second.a, second.b, first)
        case "perpendicular":
            return _Line.normal_to(-second.b, second.a, first)
    return _Line.normal_to(second[0] - first[0], second[1] - first[1], (first + second) / 2)


def _circle(operation: str, first: Any, second: Any, third: Any = None) -> _Conic:
    center = first
    if operation == "on diameter":
        center = (first + second) / 2
    elif operation == "circumcircle":
        if turn(first, second, third) == 0:
            raise UnsolvedError("The points lie on a line, so no circle passes through them.")
        center = _point("intersection", *(_line("bisector", first, end) for end in (second, third)))
    radius = second if operation == "circle" else (second - center).norm()
    if radius <= 0:
        raise InputError("A circle's radius must be positive.")
    return _Conic(center.applyfunc(tidy), tidy(radius**2), tidy(radius**2))
