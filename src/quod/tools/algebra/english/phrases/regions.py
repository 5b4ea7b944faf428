"""Areas, lengths and volumes that graphs determine, and where a graph meets the axes."""

from quod.notation.tree import Node, free_symbols, node, number, symbol
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import Bounds, query, request

X, Y = symbol("x"), symbol("y")


@phrase("height", "[graph of] [curve|parabola|line|function] {statement}")
def _height(equation: Node) -> Node | None:
    """Only y as a function of x: `x = 4` and `r = cos(t)` are other kinds of curve."""
    if equation.head != "=" or set(free_symbols(equation.args[1])) - {"x"}:
        return None
    name, body = equation.args
    return body if name == Y or (name.head == "apply" and name.args == (X,)) else None


rule("height", "{expression}", lambda f: f if free_symbols(f) == ["x"] else None)
rule("abscissa", "{name} axis", lambda name: number(0) if name == X else None)
rule("edge", "({height}|{abscissa})")
rule("bounded", "[region] (bounded|enclosed) (by|between) [curves|graphs of|parabolas]")
rule("amid", "[region] between [curves|graphs of|parabolas]")
query("area [of] (<bounded>|<amid>) {edge} and {edge}", "area enclosed by {0}, {1}")
rule(
    "query",
    "area [of] <bounded> {edge} and {edge} {bounds}",
    lambda f, g, bounds: _integral(formula("abs(A - B)", f, g), bounds),
)


def _integral(body: Node, bounds: Bounds) -> Node | None:
    named, lower, upper = bounds
    integrate = request("integrate {0} for {1} from {2} to {3}")
    return integrate(body, X, lower, upper) if named in (None, X) else None


@phrase("query", "(arc length|arclength) of {height} {bounds}", "length of curve {height} {bounds}")
def _arc_length(f: Node, bounds: Bounds) -> Node | None:
    return _integral(formula("sqrt(1 + A^2)", node("derivative", f, X, number(1))), bounds)


rule("solid", "volume [of solid [of revolution]] [obtained|formed|generated]")
rule("turned", "(about|around) <abscissa>")
rule("swept", "[(region|area) under] {height}")


@phrase(
    "query",
    "<solid> by (rotating|revolving) {swept} ({bounds} <turned>|<turned> {bounds})",
    "<solid> when {swept} ({bounds} is (rotated|revolved) <turned>"
    "|is (rotated|revolved) <turned> {bounds})",
)
def _volume(f: Node, bounds: Bounds) -> Node | None:
    return _integral(formula("pi A^2", f), bounds)


@phrase("query", "[{name} and {name}] intercepts of {locus}")
def _intercepts(first: Node | None, second: Node | None, locus: Node) -> Node | None:
    both_axes = (first, second) in ((None, None), (X, Y), (Y, X))
    plane = set(free_symbols(locus)) == {"x", "y"}
    return request("intercepts of {0}")(locus) if both_axes and plane else None
