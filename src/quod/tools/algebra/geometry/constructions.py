"""The grammar of points, lines and curves, whose phrases nest.

"The distance between the center of x^2 + y^2 = 2x and the line through (0, 1) and (1, 3)" is a
tree of constructions. Each rule's first wording is the formal one.
"""

import cmath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from quod.core.errors import InputError, LimitError, QuodError
from quod.notation import to_text
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, free_symbols, node, number, symbol
from quod.tools.algebra.request import Question, Request
from quod.tools.algebra.splitting import outside_brackets, split_list

MAX_CHARACTERS = 2000
_MAX_ATTEMPTS = 3000

_JOINING = (
    r"(?:line )?(?:segment|line) (?:that )?(?:with end ?points(?: at)?|joining|joins|connecting"
    r"|connects|between|from|whose end ?points are)(?: points)?"
)
_THROUGH = (
    r"(?:(?:that |which )?(?:pass(?:es|ing)? |go(?:es|ing) )?through|containing|(?:that "
    r"|which )?contains"
    r"|joining|connecting|determined by)(?: points?)?"
)
_LINE = r"(?:straight )?line"
_SLOPE = r"(?:an? )?(?:slope|gradient)(?: of| m ?=| is)?"
_WITH = r"(?:,? and)?,? (?:with|has|having|that has|which has|whose|and)"
_THAT_IS = r"(?:,? and)?,?(?: (?:that |which )?is)?"
_CENTERED = r"(?:(?:with|whose) cent(?:er|re)(?: is)?(?: at)?|cent(?:er|re)e?d (?:at|on))"
_POLYGON = (
    r"(?:polygon|triangle|quadrilateral|rectangle|square|trapez(?:oid|ium)|parallelogram|rhombus"
    r"|kite|pentagon|hexagon)"
)
_CORNERS = {"triangle": 3, "pentagon": 5, "hexagon": 6}
_CONVEX = ("rectangle", "square", "trapezoid", "trapezium", "parallelogram", "rhombus")
_OF = r"(?: of| for)"

# The kind of thing, the operation, and its wordings; {0:point} is the first argument.
_RULES: list[tuple[str, str, list[str]]] = [
    ("number", "distance", [
        "distance between {0:point} and {1:point}",
        "distance (?:between|from)(?: 2)?(?: points?)? {0:point} (?:and|to) {1:point}",
        f"length of {_JOINING} {{0:point}} (?:and|to) {{1:point}}",
    ]),
    ("number", "distance to line", [
        "distance between {0:point} and {1:line}",
        "(?:shortest |perpendicular )?distance (?:from|between|of) {0:point} (?:to|and|from) "
        "{1:line}",
        "distance (?:from|between) {1:line} (?:to|and) {0:point}",
    ]),
    ("number", "gap", [
        "distance between {0:line} and {1:line}",
        "distance between (?:parallel )?lines {0:line} and {1:line}",
    ]),
    ("number", "focal distance", ["distance between foci of {0:conic}"]),
    ("number", "vertex distance", ["distance between vertices of {0:conic}"]),
    ("number", "eccentricity", ["eccentricity of {0:conic}"]),
    ("number", "slope", [
        "slope of {0:line}", "gradient of {0:line}",
    ]),
    ("number", "x-intercept", ["x-intercept of {0:line}", "x intercept of {0:line}"]),
    ("number", "y-intercept", ["y-intercept of {0:line}", "y intercept of {0:line}"]),
    ("number", "x", ["x-coordinate of {0:point}"]),
    ("number", "y", ["y-coordinate of {0:point}"]),
    ("number", "sum", ["sum of the coordinates of {0:point}",
        "sum of (?:x- and y-)?coordinates of {0:point}"]),
    ("number", "product", [
        "product of the coordinates of {0:point}", "product of coordinates of {0:point}"]),
    ("number", "radius", ["radius of {0:conic}"]),
    ("number", "circumference", ["circumference of {0:conic}"]),
    ("number", "enclosed area", [
        "area of {0:conic}",
        "area (?:of region )?(?:enclosed|bounded) by {0:conic}", "area inside {0:conic}",
    ]),
    ("number", "area", ["area of {0:polygon}"]),
    ("number", "perimeter", ["perimeter of {0:polygon}"]),
    ("number", "intercepts", ["sum of the intercepts of {0:line}",
        "sum of (?:x-(?:intercept)? and y-)?intercepts? of {0:line}"]),
    ("polygon", "trilateral", [
        "triangle bounded by {0:line} and {1:line} and {2:line}",
        "(?:triangle|(?:triangular )?region) (?:bounded|formed|enclosed) by(?: lines)? {0:line}"
        "(?:,| and(?: lines)?) {1:line}(?:,|,? and) {2:line}",
    ]),
    ("point", "midpoint", [
        "midpoint of {0:point} and {1:point}",
        f"mid-?point (?:of|between)(?: {_JOINING}| points)? {{0:point}} (?:and|to) {{1:point}}",
    ]),
    ("point", "intersection", [
        "intersection of {0:line} and {1:line}",
        "(?:point of intersection|intersection point|intersection) of(?: 2)?(?: lines| graphs "
        "of)?(?: given by)? {0:line},? and {1:line}",
        "point (?:where|at which)(?: lines)? {0:line} and {1:line} (?:intersect|meet|cross)",
        "point (?:where|at which) {0:line} (?:intersects|meets|crosses) {1:line}",
    ]),
    ("point", "x-intercept point", ["x-intercept point of {0:line}"]),
    ("point", "y-intercept point", ["y-intercept point of {0:line}"]),
    ("point", "center", ["center of {0:conic}", "centre of {0:conic}"]),
    ("point", "centroid", ["centroid of {0:polygon}"]),
    ("point", "mirror", [
        "reflection of {0:point} in {1:line}",
        "reflection of {0:point} (?:over|across|about) {1:line}",
        "image of {0:point} (?:when|after it is|when it is) reflected (?:over|across|in) {1:line}",
    ]),
    ("point", "opposite", [
        "reflection of {0:point} in {1:point}",
            "reflection of {0:point} (?:through|about) {1:point}",
    ]),
    ("points", "foci", ["foci of {0:conic}"]),
    ("line", "join", [
        "line through {0:point} and {1:point}",
        f"(?:{_LINE} {_THROUGH}|{_JOINING}) {{0:point}}(?:,| and| to) {{1:point}}",
    ]),
    ("line", "sloped", [
        "line through {0:point} with slope {1:number}",
        f"{_LINE} {_THROUGH} {{0:point}}{_WITH} {_SLOPE} {{1:number}}",
        f"{_LINE} (?:with|of|having|that has) {_SLOPE} {{1:number}},?(?: and)? {_THROUGH} "
        "{0:point}",
    ]),
    ("line", "intercepted", [
        "line with slope {0:number} and y-intercept {1:number}",
        f"{_LINE} (?:with|having|that has) {_SLOPE} {{0:number}} and (?:an? )?y.intercept(?: of)? "
        "{1:number}",
    ]),
    *(
        ("line", way, [
            f"line through {{0:point}} {way} to {{1:line}}",
            f"{_LINE} {_THROUGH} {{0:point}}{_THAT_IS} {way} to {{1:line}}",
            f"{_LINE}{_THAT_IS} {way} to {{1:line}},?(?: and)? {_THROUGH} {{0:point}}",
        ])
        for way in ("parallel", "perpendicular")
    ),
    ("line", "bisector", [
        "perpendicular bisector of {0:point} and {1:point}",
        f"perpendicular bisector of(?: {_JOINING}| points) {{0:point}} (?:and|to) {{1:point}}",
    ]),
    ("conic", "circle", [
        "circle with center {0:point} and radius {1:number}",
        f"circle {_CENTERED} {{0:point}}{_WITH} (?:an? )?radius(?: of| is)? {{1:number}}",
        f"circle (?:with|of) (?:an? )?radius(?: of)? {{1:number}},?(?: and)? (?:{_CENTERED}"
        "|cent(?:er|re)(?: at)?) {0:point}",
    ]),
    ("conic", "compass", [
        "circle with center {0:point} through {1:point}",
        f"circle {_CENTERED} {{0:point}},?(?: and)? {_THROUGH} {{1:point}}",
    ]),
    ("conic", "on diameter", [
        "circle with diameter from {0:point} to {1:point}",
        "circle (?:with|whose) (?:a )?diameter (?:has |with |having )?end ?points(?: at)? "
        "{0:point} and {1:point}",
    ]),
    ("conic", "circumcircle", [
        "circle through {0:point} and {1:point} and {2:point}",
        f"circle {_THROUGH} {{0:point}}, {{1:point}}(?:,|,? and) {{2:point}}",
    ]),
    ("equation", "line equation", ["equation of {0:line}", f"equation{_OF} {{0:line}}"]),
    ("equation", "slope-intercept form", [
        "slope-intercept form of {0:line}",
        f"slope.intercept (?:form|equation){_OF}(?: equation{_OF})? {{0:line}}",
    ]),
    ("equation", "circle equation", ["equation of {0:conic}",
        f"(?:standard )?equation{_OF} {{0:conic}}"]),
    ("number", "parallel slope", [
        "slope of any line parallel to {0:line}",
        f"(?:slope|gradient) of (?:any )?line{_THAT_IS} parallel to {{0:line}}",
    ]),
    ("number", "perpendicular slope", [
        "slope of any line perpendicular to {0:line}",
        f"(?:slope|gradient) of (?:any )?line{_THAT_IS} perpendicular to {{0:line}}",
    ]),
]  # fmt: skip
_FORMAL = {operation: wordings[0] for _, operation, wordings in _RULES}
_HOLE = re.compile(r"\{(\d):(\w+)\}")
_DESCRIBED = (
    r"(?:(?:with|whose|(?:given|defined|described|represented) by)(?: equation)?(?: is)? )?"
)
_NOUNS = {
    "point": re.compile(r"(?:coordinates of )?(?:point )?"),
    "line": re.compile(rf"(?:graph of )?(?:(?:line|equation) {_DESCRIBED}(?=[^=]*=))?"),
    "conic": re.compile(
        rf"(?:graph of )?(?:(?:circle|ellipse|hyperbola|region|equation) {_DESCRIBED}(?=[^=]*=))?"
    ),
}
_NOTHING = node("items")
_NAMED = {
    ("point", "origin"): node("tuple", number(0), number(0)),
    ("line", "x-axis"): node("=", symbol("y"), number(0)),
    ("line", "y-axis"): node("=", symbol("x"), number(0)),
}
_VERTICES = re.compile(
    rf"({_POLYGON}) (?:(?:with|whose|that has|having)(?: \d)? (?:vertices|corners|points)(?: are)?"
    r"|formed by)"
    r"(?: at)?(?: points| coordinates)? (.+)"
)


@dataclass(frozen=True)
class Construction:
    """With no operation it is a number, point or equation as given, in `tree`."""

    kind: str
    operation: str = ""
    args: tuple["Construction", ...] = ()
    tree: Node = _NOTHING
    name: str = ""  # what the problem calls a polygon or a curve, which it must then be

    def __str__(self) -> str:
        if self.operation == "polygon":
            return f"{self.name} with vertices {', '.join(map(str, self.args))}"
        if not self.operation:
            return f"{self.name} {to_text(self.tree)}".lstrip()
        return _HOLE.sub(lambda hole: str(self.args[int(hole[1])]), _FORMAL[self.operation])


class Grammar:
    def __init__(self, parse: Callable[[str], Node]) -> None:
        self._parse = parse
        self._known: dict[tuple[str, str], Construction | None] = {}

    def request(self, text: str) -> Construction | None:
        if len(text) > MAX_CHARACTERS:
            return None
        text = re.sub(r"\b(?:[Tt]he|an?(?= [a-z]{4})) ", "", text)
        found = (self._read(kind, text) for kind in ("number", "point", "points", "equation"))
        return next((thing for thing in found if thing and thing.operation), None)

    def _read(self, kind: str, text: str) -> Construction | None:
        if (kind, text) not in self._known:
            if len(self._known) > _MAX_ATTEMPTS:
                return None
            noun = _NOUNS[kind].match(text) if kind in _NOUNS else None
            short = text[noun.end() :] if noun else text
            given = self._given(kind, short)
            if given and noun and (curve := re.search("circle|ellipse|hyperbola", noun[0])):
                given = replace(given, name=curve[0])
            self._known[kind, text] = given or self._built(kind, text) or self._built(kind, short)
        return self._known[kind, text]

    def _built(self, kind: str, text: str) -> Construction | None:
        if kind == "polygon" and (listed := _VERTICES.fullmatch(text)):
            corners = [self._read("point", part) for part in split_list(listed[2])]
            count = _CORNERS.get(listed[1], len(corners) if listed[1] == "polygon" else 4)
            if len(corners) == count > 2 and all(corners):
                found = list(filter(None, corners))
                ordered = _around(found) if listed[1] in _CONVEX else tuple(found)
                return Construction(kind, "polygon", ordered, name=listed[1])
        for own, operation, wordings in _RULES:
            for wording in wordings if own == kind else ():
                opening, holes = _compiled(wording)
                if start := opening.match(text):
                    for args in self._filled(holes, text[start.end() :]):
                        parts = _in_one_space([args[place] for place in sorted(args)])
                        return Construction(kind, operation, parts)
        return None

    def _filled(
        self, holes: tuple[tuple[int, str, re.Pattern[str]], ...], text: str
    ) -> Iterator[dict[int, Construction]]:
        place, kind, following = holes[0]
        for end in outside_brackets(following, text):
            if part := self._read(kind, text[: end.start()]):
                rests = self._filled(holes[1:], text[end.end() :]) if holes[1:] else iter([{}])
                yield from ({place: part, **rest} for rest in rests)

    def _given(self, kind: str, text: str) -> Construction | None:
        if (kind, text) in _NAMED:
            return Construction(kind, tree=_NAMED[kind, text])
        if re.search(r"\b(?:and|of|to|with|through)\b", text) or ("=" in text) != (
            kind in ("line", "conic")
        ):
            return None
        try:
            tree = self._parse(re.sub(r",(?=\S)", ", ", text) if kind == "point" else text)
        except LimitError:
            raise
        except InputError:
            return None
        if kind == "point":
            fits = (
                tree.head == "tuple"
                and len(tree.args) in (2, 3)
                and all(_degree(a) == 0 for a in tree.args)
            )
        elif kind in ("line", "conic"):
            fits = tree.head == "=" and max(map(_degree, tree.args)) == (1 if kind == "line" else 2)
        else:
            fits = kind == "number" and _degree(tree) == 0
        return Construction(kind, tree=tree) if fits else None


def _around(corners: list[Construction]) -> tuple[Construction, ...]:
    """The corners of a convex figure may be listed in any order."""
    if any(len(corner.tree.args) != 2 for corner in corners):
        return tuple(corners)
    try:
        places = {corner: complex(*map(float, evaluate(corner.tree))) for corner in corners}
    except (QuodError, TypeError, OverflowError):
        return tuple(corners)
    middle = sum(places.values()) / len(places)
    return tuple(sorted(corners, key=lambda corner: cmath.phase(places[corner] - middle)))


def _in_one_space(parts: list[Construction]) -> tuple[Construction, ...]:
    """Beside a point with three coordinates, the origin has three."""
    if not any(part.kind == "point" and len(part.tree.args) == 3 for part in parts):
        return tuple(parts)
    origin = Construction("point", tree=node("tuple", *[number(0)] * 3))
    return tuple(origin if part.tree is _NAMED["point", "origin"] else part for part in parts)


@cache
def _compiled(wording: str) -> tuple[re.Pattern[str], tuple[tuple[int, str, re.Pattern[str]], ...]]:
    """The words before the first hole, and each hole with the words that follow it."""
    opening, *rest = _HOLE.split(wording)
    rest[-1] += "$"
    holes = zip(map(int, rest[::3]), rest[1::3], map(re.compile, rest[2::3]), strict=True)
    return re.compile(opening), tuple(holes)


def _degree(tree: Node) -> float:
    """As a polynomial in x and y; infinite for anything else."""
    degrees = [_degree(part) for part in tree.args]
    match tree.head:
        case "number":
            return 0
        case "constant" if tree.text in ("pi", "e"):
            return 0
        case "symbol" if tree.text in ("x", "y"):
            return 1
        case "add" | "neg":
            return max(degrees)
        case "mul":
            return sum(degrees)
        case "div" if degrees[1] == 0:
            return degrees[0]
        case "pow" if tree.args[1] == number(2):
            return 2 * degrees[0]
        case "pow" | "call" | "degrees" if not free_symbols(tree):
            return max(degrees, default=0)
    return float("inf")


def read(request: Request) -> Question | None:
    asked = Grammar(request.parse).request(f"{request.verb} {request.body}")
    if asked is None:
        return None
    from quod.tools.algebra.geometry.coordinates import Coordinates

    return Coordinates(asked)
