"""Conditions on lines, parabolas, vectors and matrices, and the measures of a wave."""

from functools import partial

from quod.notation.tree import Node, free_symbols, node, substitute
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import ask, both, fact

rule("figure", "(line|parabola|curve|circle)")
rule("described", "(with equation|(given|defined|described|represented|determined) by [equation])")
rule(
    "locus",
    "[graph of] [[a] <figure> [<described>]|equation] {statement}",
    lambda e: e if e.head == "=" and {"x", "y"} & set(free_symbols(e)) else None,
)
rule("point", "[point] {tuple}", lambda point: point if len(point.args) == 2 else None)
rule("points", "[points] {point} and {point}", partial(node, "items"))


@phrase("locus", "[a] line ([that passes|passing] through|containing|joining) {points}")
def _through(points: Node) -> Node:
    return formula("(D - B) (x - A) = (C - A) (y - B)", *points.args[0].args, *points.args[1].args)


rule("loci", "[lines|graphs of|curves] [with equations|given by] {locus} and {locus}", both)
rule("clause", "{point} (lies|is) on {locus}", partial(node, "lies"))
rule(
    "inverted",
    "(does|will) {locus} (contain|pass through) {point}",
    lambda locus, point: node("lies", point, locus),
)


@phrase(
    "clause",
    "a line (contains|passes through) [points] {point} {point} and {point}",
    "[three] [points] {point} {point} and {point} (are collinear|lie on [a|same] [straight] line)",
)
def _collinear(first: Node, second: Node, third: Node) -> Node:
    ends = (*first.args, *second.args)
    return formula("(D - B) (E - A) = (C - A) (F - B)", *ends, *third.args)


for _word in ("parallel", "perpendicular", "tangent"):
    rule("meeting", _word, lambda word=_word: word)
rule("clause", "{locus} is {meeting} to {locus}", lambda a, way, b: fact(way, a, b))
rule("clause", "{loci} are {meeting}", lambda loci, way: fact(way, *loci.args))
rule(
    "clause",
    "{loci} (intersect|meet|cross) at {point}",
    lambda loci, point: both(*(node("lies", point, locus) for locus in loci.args)),
)
rule("clause", "vertex of {locus} is [at] {point}", partial(fact, "vertex"))
rule(
    "clause",
    "{locus} (has [a|its]|is a parabola with) vertex [at] {point} [[and] [a] vertical axis of"
    " symmetry] [and (contains|passes through) {point}]",
    lambda e, vertex, other: both(fact("vertex", e, vertex), other and node("lies", other, e)),
)


@phrase("operand", "slope of line (through|containing|joining) {points}")
def _slope(points: Node) -> Node | None:
    ends = (*points.args[0].args, *points.args[1].args)
    return formula("(D - B)/(C - A)", *ends) if free_symbols(points) else None


@phrase("operand", "(distance|length of [line] segment) between {points}")
def _distance(points: Node) -> Node | None:
    ends = (*points.args[0].args, *points.args[1].args)
    return formula("sqrt((C - A)^2 + (D - B)^2)", *ends) if free_symbols(points) else None


@phrase("question", "how many [distinct] {name} intercepts does {locus} have")
def _intercepts(axis: Node, locus: Node) -> Node | None:
    if axis.text not in ("x", "y") or set(free_symbols(locus)) != {"x", "y"}:
        return None
    on_axis = substitute(locus, {"y" if axis.text == "x" else "x": formula("0")})
    values = Node("group", (axis, on_axis, formula("A in Reals", axis)), "many")
    return ask("value", Node("aggregate", (values,), "count"))


for _pattern, _name in (("infinitely many solutions", "always"), ("no solution~", "never")):
    _ending = f"{_pattern} [[for|in] {{name}}]"
    rule("clause", f"{{equation}} has {_ending}", lambda e, x, n=_name: _solvable(n, e, x))
    rule("inverted", f"does {{equation}} have {_ending}", lambda e, x, n=_name: _solvable(n, e, x))


def _solvable(name: str, equation: Node, unknown: Node | None) -> Node:
    return Node("solvable", (equation, unknown) if unknown else (equation,), name)


rule("vector", "[vector] {expression}", lambda v: v if v.head in ("matrix", "list") else None)
rule("vectors", "[vectors] {vector} and {vector}", partial(node, "items"))
rule("clause", "{vectors} are (orthogonal|perpendicular)", lambda pair: _orthogonal(*pair.args))
rule("clause", "{vector} is (orthogonal|perpendicular) to {vector}", lambda u, v: _orthogonal(u, v))
rule("inverted", "are {vectors} (orthogonal|perpendicular)", lambda pair: _orthogonal(*pair.args))


def _entries(vector: Node) -> list[Node]:
    rows = vector.args if vector.head == "matrix" else (vector,)
    flat = len(rows) == 1 or len(rows[0].args) == 1
    return [entry for row in rows for entry in row.args] if flat else []


def _orthogonal(u: Node, v: Node) -> Node | None:
    left, right = _entries(u), _entries(v)
    if len(left) != len(right) or len(left) < 2:
        return None
    products = (node("mul", *pair) for pair in zip(left, right, strict=True))
    return formula("A = 0", node("add", *products))


rule("singular", "(is (not invertible|singular)|(does not have a|has no) inverse)")
rule(
    "clause",
    "[matrix] {expression} <singular>",
    lambda m: formula("A B - C D = 0", *_diagonals(m)) if len(_diagonals(m)) == 4 else None,
)


def _diagonals(matrix: Node) -> list[Node]:
    if matrix.head != "matrix" or [len(row.args) for row in matrix.args] != [2, 2]:
        return []
    (a, b), (c, d) = (row.args for row in matrix.args)
    return [a, d, b, c]


rule(
    "operand",
    "reflection of {vector} (over|across|in) {vector}",
    "2 dot(A, B)/dot(B, B) B - A",
)
for _measure in ("period", "amplitude"):
    rule("operand", f"{_measure} of {{curve}}", lambda f, name=_measure: Node("wave", (f,), name))
