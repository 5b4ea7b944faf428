"""The words of calculus."""

from collections.abc import Callable
from functools import partial

from quod.notation.tree import Node, free_symbols, node, number, rewrite, substitute, symbol
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    Bounds,
    aggregate,
    ask,
    fact,
    query,
    request,
)


def _calculus(verb: str, *endings: str) -> Callable[..., Node]:
    """A request whose optional clauses are written only if they were said."""

    def build(body: Node, *clauses: Node | None) -> Node:
        said = [(ending, part) for ending, part in zip(endings, clauses, strict=True) if part]
        words = [f"{ending} {{{place}}}" for place, (ending, _) in enumerate(said, 1)]
        return Node(
            "request", (body, *(part for _, part in said)), " ".join([f"{verb} {{0}}", *words])
        )

    return build


rule("variable", "<wrt> {name}")
rule("place", "(at|about|around|near|centered at|centred at) [point] ({statement}|{bare})")
rule("order", "{ordinal} [order]")
rule("times", "twice", number(2))
rule("times", "{count} times")
rule("traced", "{curve}")
rule("body", "{traced}")
rule("body", "{sideways}", lambda equation: equation.args[1])


@phrase("traced", "[curve|circle|ellipse|hyperbola|parabola] {statement}")
def _implicit(equation: Node) -> Node | None:
    implicit = equation.head == "=" and equation.args[0].head not in ("symbol", "apply")
    return equation if implicit else None


_differentiate = _calculus("differentiate", "for", "order", "at")
rule(
    "query",
    "[{order}] [partial] derivative [of] {body} [{variable}] [{place}]",
    lambda n, f, x, at: _differentiate(f, x, n, at),
)
rule(
    "query",
    "[{order}] [partial] derivative {variable} of {body} [{place}]",
    lambda n, x, f, at: _differentiate(f, x, n, at),
)
rule(
    "query",
    "(slope|gradient) of [tangent [line] to] {traced} {place}",
    lambda f, at: _differentiate(f, None, None, at),
)
rule(
    "question",
    "(differentiate|derive) {body} [{times}] [{variable}] [{place}]",
    lambda f, n, x, at: ask("value", _differentiate(f, x, n, at)),
)
rule(
    "question",
    "differentiate {variable} {body}",
    lambda x, f: ask("value", _differentiate(f, x, None, None)),
)
rule("touched", "({traced}|{sideways})")
for _word in ("tangent", "normal"):
    _line = f"[a] [equation (of|for)] ({_word} [line]|line {_word})"
    _through = _calculus(f"{_word} to", "at")
    rule("query", f"{_line} (to|of|for) {{touched}} {{place}}", _through)
    rule("query", f"{_line} {{place}} (to|on) {{touched}}", lambda at, f, way=_through: way(f, at))
rule("place", "at point where {statement}")

rule("bounds", "from ({statement}|{bare}) to ({statement}|{bare})", lambda a, b: _bounds(a, b))
rule("bounds", "between {value} and {value}", lambda a, b: _bounds(a, b))
rule("bounds", "between {statement} and {statement}", lambda a, b: _bounds(a, b))
rule(
    "bounds",
    "(on|over) [interval] {region}",
    lambda r: _bounds(*r.args) if len(r.args) == 2 and r.head != "set" else None,
)
rule(
    "bounds",
    "(for|as) {name} [goes|going|ranging] from {value} to {value}",
    lambda x, a, b: (x, a, b),
)
rule("bounds", "for {statement} to {value}", lambda a, b: _bounds(a, b))
rule("bounds", "{statement} to {value}", lambda a, b: _bounds(a, b))


def _bounds(*ends: Node) -> Bounds | None:
    """The variable, if `from x = 0` names it, and the two ends."""
    names = {end.args[0] for end in ends if end.head == "="}
    if len(names) > 1 or any(name.head not in ("symbol", "constant") for name in names):
        return None
    lower, upper = (end.args[1] if end.head == "=" else end for end in ends)
    return next(iter(names), None), lower, upper


def _integral(
    body: Node, variable: Node | None, bounds: Bounds | None, later: Node | None = None
) -> Node | None:
    named, lower, upper = bounds or (None, None, None)
    names = {variable, named, later} - {None}
    if len(names) > 1:
        return None
    return _calculus("integrate", "for", "from", "to")(body, next(iter(names), None), lower, upper)


def _area(height: Node, bounds: Bounds) -> Node | None:
    """Bounds on y, for a graph in x, describe some other region."""
    named, names = bounds[0], free_symbols(height)
    if named and names and named.text not in names:
        return None
    return _integral(formula("abs(A)", height), None, bounds)


rule(
    "integral",
    "([definite|indefinite|improper] integral|[[most] general|a] (antiderivative|anti"
    " derivative|primitive))",
)
rule("query", "<integral> [of] {curve} [{variable}] [{bounds}] [{variable}]", _integral)
rule(
    "query",
    "<integral> {bounds} [of] {curve} [{variable}]",
    lambda ends, f, x: _integral(f, x, ends),
)
rule(
    "query",
    "<integral> {integer} to {expression} of {curve} [{variable}]",
    lambda lower, upper, f, x: _integral(f, x, (None, lower, upper)),
)
rule(
    "query",
    "area under {curve} {bounds}",
    lambda f, ends: _area(f, ends),
)
rule(
    "query",
    "area between [curves] {curve} and {curve} {bounds}",
    lambda f, g, ends: _area(formula("A - B", f, g), ends),
)
rule(
    "query",
    "average value of {curve} {bounds}",
    lambda f, ends: _integral(formula("A/(C - B)", f, *ends[1:]), None, ends),
)
rule(
    "question",
    "integrate {curve} [{variable}] [{bounds}] [{variable}]",
    lambda *parts: (found := _integral(*parts)) and ask("value", found),
)
rule(
    "question",
    "(plot|graph|sketch|draw) {curve} {bounds}",
    lambda f, ends: ask("value", _calculus("plot", "for", "from", "to")(f, *ends)),
)

rule("tends", "(approaches|approaching|(goes|tends|going|tending) (to|toward~))")
rule("side", "from (right|above)", lambda: "+")
rule("side", "from (left|below)", lambda: "-")
rule(
    "approach",
    "[as|when|for] {name} <tends> {value} [{side}]",
    lambda x, point, side: (x, point, side or ""),
)


def _limit(body: Node, approach: tuple[Node, Node, str]) -> Node:
    variable, point, side = approach
    return Node("limit", (body, variable, point), side)


rule("operand", "(limit|lim) [of] {value} {approach}", _limit)
rule(
    "operand", "(limit|lim) {approach} [of] {value}", lambda approach, body: _limit(body, approach)
)
rule(
    "question", "what does {value} approach {approach}", lambda *parts: ask("value", _limit(*parts))
)


def _iterated(head: str, body: Node, bounds: Bounds) -> Node | None:
    variable, lower, upper = bounds
    if variable and variable.head == "constant":  # an index named i
        unit, variable = variable, symbol(variable.text)
        body = rewrite(body, lambda part: symbol(unit.text) if part == unit else part)
    names = (
        [variable]
        if variable
        else [symbol(n) for n in free_symbols(body) if n not in free_symbols(upper)]
    )
    return node(head, body, names[0], lower, upper) if len(names) == 1 else None


for _pattern, _head in (("(sum|summation)", "sum"), ("product", "product")):
    rule("operand", f"{_pattern} [of] {{value}} {{bounds}}", partial(_iterated, _head))
    rule(
        "operand",
        f"{_pattern} {{bounds}} of {{value}}",
        lambda ends, body, head=_head: _iterated(head, body, ends),
    )
rule(
    "operand",
    "sum of [infinite] [geometric|arithmetic] (series|sequence) ({expression}|{loose})",
    lambda s: s if s.head in ("sum", "add") else None,
)
rule(
    "operand",
    "sum to {value} of [[geometric] series] ({expression}|{loose})",
    lambda end, s: s if s.head == "sum" and s.args[3] == end == formula("oo") else None,
)

rule(
    "series",
    "(taylor|maclaurin|power) (series [expansion]|polynomial|expansion)",
    lambda: "taylor series of",
)
rule("series", "series [expansion]", lambda: "series of")
rule("depth", "(to|up to|of|through) (order|degree) {count}")
rule("depth", "(to|up to) {ordinal} (order|degree)")


def _series(verb: str, f: Node, at: Node | None, order: Node | None) -> Node:
    return _calculus(verb, "at", "to order")(f, at, order)


rule(
    "query",
    "(linearization|(linear|tangent line) approximation) (of|to|for) {curve} {place}",
    lambda f, at: None if at.head == "tuple" else _series("series of", f, at, number(1)),
)
rule("query", "{series} (of|for) {curve} [{place}] [{depth}]", _series)
rule(
    "query",
    "{series} {depth} (of|for) {curve} [{place}]",
    lambda verb, n, f, at: _series(verb, f, at, n),
)
rule(
    "query",
    "{ordinal} (order|degree) {series} (of|for) {curve} [{place}]",
    lambda n, verb, f, at: _series(verb, f, at, n),
)

rule("optimise", "maximize", lambda: "greatest")
rule("optimise", "minimize", lambda: "least")
rule(
    "question",
    "{optimise} {value}",
    lambda way, value: ask("value", aggregate(way, Node("group", (value,), "one"))),
)
rule(
    "question",
    "(what|which) value of {name} (will give|gives|yields) {extreme} value (of|for) {value}",
    lambda x, way, f: ask("value", node("with", x, fact(way, f, x))),
)
rule(
    "question",
    "for (what|which) value of {name} is {value} [a|at a|at its] {extreme}",
    lambda x, f, way: ask("value", node("with", x, fact(way, f, x))),
)

rule(
    "question",
    "implicit (differentiation|derivative) [of] {statement}",
    lambda equation: ask("value", _differentiate(equation, None, None, None)),
)
rule("courtesy", "implicitly")
rule("depth", "(to|up to|through) {expression} [term]", lambda term: _degree_of(term))


def _degree_of(term: Node) -> Node | None:
    power = term.head == "pow" and term.args[0].head == "symbol" and term.args[1].text.isdigit()
    return term.args[1] if power else None


@phrase("operand", "average rate of change of {curve} {bounds}")
def _average_rate(f: Node, ends: Bounds) -> Node | None:
    named, lower, upper = ends
    f = f.args[1].args[1] if f.text == "defined" else f
    names = [named.text] if named else free_symbols(f)
    if len(names) != 1 or f.head == "symbol":
        return None
    rise = [substitute(f, {names[0]: end}) for end in (upper, lower)]
    return formula("(A - B)/(C - D)", *rise, upper, lower)


rule(
    "query",
    "[instantaneous] rate of change of {body} [{variable}] {place}",
    lambda f, x, at: _differentiate(f, x, None, at),
)


@phrase("question", "where does {curve} (cross|meet|cut|hit|intersect) {name} axis")
def _crossing(f: Node, axis: Node) -> Node | None:
    if free_symbols(f) != ["x"] or axis.text not in ("x", "y"):
        return None
    at_zero = substitute(f, {"x": number(0)})
    return ask("solve", formula("A = 0", f)) if axis.text == "x" else ask("value", at_zero)


rule("summed", "[infinite|power] [series|sum] [of] {value}")
rule("converges", "(converge~|convergent) [or (diverge~|divergent)]")
rule("converges", "(diverge~|divergent) or (converge~|convergent)")
query("convergence of {summed}", "convergence of {0}")
for _word in ("radius", "interval"):
    query(f"{_word} of convergence (of|for) {{summed}}", f"{_word} of convergence of {{0}}")


@phrase(
    "question",
    "(does|is) (series|sum|infinite series) [of] {value} <converges>",
    "(determine|test|check|decide) (if|whether) (series|sum) [of] {value} [is] <converges>",
)
def _converging(term: Node) -> Node:
    return ask("value", request("convergence of {0}")(term))


rule(
    "question",
    "(does|is|determine (if|whether)) {expression} [is] <converges>",
    lambda series: _converging(series) if series.head == "sum" else None,
)
