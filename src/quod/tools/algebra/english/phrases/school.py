"""The requests of school arithmetic and algebra: ratios, forms of a line or a parabola, sums."""

from functools import partial

from quod.notation.tree import (
    Node,
    free_symbols,
    fresh_symbol,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import IT, about, ask, query, request, surely

rule("compared", "[ratio [of]] {ratio}")
rule("compared", "ratio {expression} to {expression}", partial(node, "ratio"))


@phrase(
    "question",
    "(simplify|reduce) {compared} [<fully>|(in|to) [its] <lowest>]",
    "[<write>|what is] {compared} (in [its] <lowest>|simplified)",
)
def _simplest_ratio(ratio: Node) -> Node:
    return ask("value", request("simplify ratio {0}")(node("items", *ratio.args)))


@phrase("query", "((greatest|highest) common [monomial] (factor|divisor)|gcf|hcf|gcd) of {several}")
def _common_factor(terms: Node) -> Node | None:
    """In `n + 1` and `n + 3`, or in bare letters, the letters are integers."""
    names = set(free_symbols(terms))
    counting = names & set("kmn") and any(part.head == "add" for part in walk(terms))
    shaped = any(part.head == "pow" and free_symbols(part) for part in walk(terms))
    if not names or counting or not (shaped or names <= set("xyz")):
        return None
    bare = all(term.head in ("symbol", "number") for term in terms.args)
    return None if bare else request("polynomial gcd of {0}")(terms)


@phrase("question", "<write> {value} as a [single] power (of|with base) {operand}")
def _as_power(value: Node, base: Node) -> Node | None:
    asked = request("power form of {0}, {1}")(value, base)
    return None if free_symbols(asked) else ask("value", asked)


rule("sloped", "(slope|gradient) intercept form")
query("<sloped> (of|for) {locus}", "slope-intercept form of {0}")
rule(
    "question",
    "(<write>|convert|change|rearrange) {locus} (in|to|into) <sloped>",
    lambda line: ask("value", request("slope-intercept form of {0}")(line)),
)
query("[equation (of|for)] (axis|line) of symmetry (of|for) {curve}", "axis of symmetry of {0}")
query("(vertex|completed square) form (of|for) {curve}", "complete the square {0}")


@phrase("query", "[coordinates of] {extreme} [turning] point (of|on) {curve}")
def _extreme_point(way: str, curve: Node) -> Node | None:
    """A parabola's vertex, if it opens the right way."""
    if free_symbols(curve) != ["x"]:
        return None
    heights = (substitute(curve, {"x": number(at)}) for at in (-1, 0, 1))
    bends = formula("A + C > 2B" if way == "least" else "A + C < 2B", *heights)
    return request("vertex of {0}")(curve) if surely(bends) else None


rule("inverted", "is {point} a solution (of|to|for) {equation}", partial(node, "lies"))
rule("predicate", "(irrational|a irrational number)", "it in Reals and not it in Rationals")
rule(
    "query",
    "term independent of <name> in {polynomial}",
    lambda p: request("constant term of {0}")(p) if len(free_symbols(p)) == 1 else None,
)

rule("inverted", "does {integer} go into {integer} [evenly|exactly]", "A divides B")


@phrase("question", "solve {value} (equals|is equal to) {value}")
def _spoken_equation(left: Node, right: Node) -> Node | None:
    equation = node("=", left, right)
    return ask("solve", equation) if free_symbols(equation) else None


@phrase("problem", "{value} (equals|is equal to) {count} [.]")
def _spoken_alone(left: Node, right: Node) -> tuple[Node] | None:
    question = _spoken_equation(left, right)
    return (question,) if question and len(free_symbols(left)) == 1 else None


@phrase(
    "question",
    "nth term of [a] sequence is [given by] {expression} [.] <find> {ordinal} term",
)
def _term_by_rule(rule_in_n: Node, place: Node) -> Node | None:
    fits = free_symbols(rule_in_n) == ["n"]
    return ask("value", substitute(rule_in_n, {"n": place})) if fits else None


rule(
    "question",
    "(what is|<write>) {operand} as a fraction of {operand}",
    lambda part, whole: ask("value", node("div", part, whole)),
)
rule("value", "{value} take away {term}", "A - B")
for _pattern in ("take {value} [away] from {value}", "take away {value} from {value}"):
    rule("question", _pattern, lambda a, b: ask("value", formula("B - A", a, b)))
rule("operand", "cube root {expression}", "cbrt(A)")


@phrase("operand", "[{integer}] root {integer}")
def _surd(coefficient: Node | None, radicand: Node) -> Node:
    root = formula("sqrt(A)", radicand)
    return node("mul", coefficient, root) if coefficient else root


# The k-th member of each run of numbers.
rule("kth", "((natural|counting) numbers|positive integers)", IT)
rule("kth", "[positive] even [natural] (numbers|integers)", "2 it")
rule("kth", "[positive] odd [natural] (numbers|integers)", "2 it - 1")


@phrase("operand", "sum of [{maps} of] first {name} {kth}")
def _sum_of_first(image: Node | None, count: Node, member: Node) -> Node:
    index = fresh_symbol({count.text})
    return node("sum", about(image or IT, about(member, index)), index, number(1), count)


@phrase("operand", "sum (of|from) {integer} (to|through) {integer} <!preposition>")
def _sum_of_run(first: Node, last: Node) -> Node | None:
    index = symbol("k")
    return node("sum", index, index, first, last) if surely(node("<", first, last)) else None
