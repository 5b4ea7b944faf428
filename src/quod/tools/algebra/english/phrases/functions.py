"""The words of polynomials, functions, calculus and matrices."""

from collections.abc import Callable
from functools import partial

from quod.notation.tree import Node, free_symbols, node, number, rewrite, symbol
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import IT, about, aggregate, ask, both, fact, query, request

rule(
    "curve",
    "[graph of] [curve|parabola|line|equation|real valued function|rational function] {value}",
)
rule("expanded", "(expansion of|expanded form of|simplified form of|product)")
rule("polynomial", "[<expanded>] {value} [when (expanded|simplified)]")
rule("when", "(is|are) (expanded|simplified|multiplied out|expanded and simplified|fully expanded)")

for _pattern, _verb in {
    "degree": "degree",
    "leading coefficient": "leading coefficient",
    "constant (term|coefficient)": "constant term",
    "sum of [all] coefficients": "sum of coefficients",
}.items():
    query(f"{_pattern} (of|in) {{polynomial}}", f"{_verb} of {{0}}")
    query(f"{_pattern} when {{value}} <when>", f"{_verb} of {{0}}")
query("coefficient (of|on) {expression} [term] (in|of) {polynomial}", "coefficient of {0} in {1}")
query("coefficient of {expression} [term] when {value} <when>", "coefficient of {0} in {1}")
query("{expression} coefficient (in|of) {polynomial}", "coefficient of {0} in {1}")
query("discriminant of {vanishing}", "discriminant of {0}")
query("<expanded> {value}", "expand {0}")
query("(factored form|factorization) of {value}", "factor {0}")
query("partial fraction~ [decomposition|expansion] [of|for] {value}", "partial fractions of {0}")
query("(polar|exponential) form of {value}", "polar form of {0}")
rule("question", "(decompose|split|resolve) {value}", partial(ask, "restate"))

for _pattern, _verb in {
    "vertex": "vertex",
    "domain": "domain",
    "range": "range",
    "inverse [function]": "inverse",
    "[all] asymptotes": "asymptotes",
    "[all] vertical asymptote~": "vertical asymptotes",
    "[all] horizontal asymptote~": "horizontal asymptotes",
    "[all] (critical|stationary) (point~|number~)": "critical points",
    "[all] (inflection point~|point~ of inflection)": "inflection points",
    "[all] ([local|relative] extrema|turning points|(local|relative) maxima and minima)": "extrema",
    "gradient": "gradient",
    "laplace transform": "laplace transform",
    "inverse laplace [transform]": "inverse laplace transform",
    "rank": "rank",
    "eigenvalue~": "eigenvalues",
    "eigenvector~": "eigenvectors",
    "(null space|nullspace|kernel)": "null space",
    "characteristic polynomial": "characteristic polynomial",
    "norm": "norm",
}.items():
    query(f"{_pattern} [of|for] {{curve}}", f"{_verb} of {{0}}")
query("[reduced] row echelon form of {value}", "row reduce {0}")
query("length of vector {value}", "norm of {0}")
query("angle between [vectors] {expression} and {expression}", "angle between {0} and {1}")
query("projection of {value} (onto|on) {value}", "projection of {0} onto {1}")
rule("operand", "(determinant|det) of {operand}", "det(A)")
rule("operand", "trace of {operand}", "trace(A)")
rule("operand", "transpose of {operand}", "transpose(A)")
rule("operand", "(dot|scalar) product of [vectors] {operand} (and|with) {operand}", "dot(A, B)")
rule("operand", "(cross|vector) product of [vectors] {operand} (and|with) {operand}", "cross(A, B)")
rule("question", "invert {value}", lambda matrix: ask("value", request("inverse of {0}")(matrix)))
rule(
    "question",
    "(is {curve}|determine (if|whether) {curve} is) (even [or] odd|odd [or] even) [or neither]",
    lambda f: ask("value", request("parity of {0}")(f)),
)
rule(
    "question",
    "for (what|which) [real] values of <name> is {value} defined",
    lambda f: ask("value", request("domain of {0}")(f)),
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
rule("place", "(at|about|around|near|centered at|centred at) [point] ({statement}|{value})")
rule("order", "{ordinal} [order]")
rule("times", "twice", number(2))
rule("times", "{count} times")
rule("body", "{curve}")
rule(
    "body",
    "{statement}",
    lambda s: s if s.head == "=" and s.args[0].head not in ("symbol", "apply") else None,
)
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
    "(slope|gradient) of [tangent [line] to] {body} {place}",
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
rule(
    "query",
    "[equation (of|for)] (tangent [line]|line tangent) (to|of) {body} {place}",
    _calculus("tangent to", "at"),
)

rule("bounds", "from ({statement}|{value}) to ({statement}|{value})", lambda a, b: _bounds(a, b))
rule("bounds", "between {value} and {value}", lambda a, b: _bounds(a, b))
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
Bounds = tuple[Node | None, Node, Node]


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


rule(
    "integral",
    "([definite|indefinite|improper] integral|[general|a] (antiderivative|anti derivative|primitive))",
)
rule("query", "<integral> [of] {curve} [{variable}] [{bounds}] [{variable}]", _integral)
rule(
    "query",
    "<integral> {bounds} [of] {curve} [{variable}]",
    lambda ends, f, x: _integral(f, x, ends),
)
rule(
    "query",
    "area under {curve} {bounds}",
    lambda f, ends: _integral(formula("abs(A)", f), None, ends),
)
rule(
    "query",
    "area between [curves] {curve} and {curve} {bounds}",
    lambda f, g, ends: _integral(formula("abs(A - B)", f, g), None, ends),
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
    "sum of [infinite] [geometric|arithmetic] (series|sequence) {expression}",
    lambda s: s if s.head in ("sum", "add") else None,
)

rule(
    "series",
    "((taylor|maclaurin|power) (series [expansion]|polynomial|expansion)|series [expansion])",
)
rule("depth", "(to|up to|of|through) (order|degree) {count}")
rule("depth", "(to|up to) {ordinal} (order|degree)")
_series = _calculus("series of", "at", "to order")
rule("query", "<series> (of|for) {curve} [{place}] [{depth}]", _series)
rule("query", "<series> {depth} (of|for) {curve} [{place}]", lambda n, f, at: _series(f, at, n))
rule(
    "query",
    "{ordinal} (order|degree) <series> (of|for) {curve} [{place}]",
    lambda n, f, at: _series(f, at, n),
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

# What may be said of a polynomial or an equation.
rule(
    "clause",
    "{values} (<be>|denote) [<all>] [<count>] {group} [respectively]",
    lambda values, group: _are_roots(values, group),
)
rule(
    "clause",
    "[<all>] [<count>] {group} are {several}",
    lambda group, values: _are_roots(values, group),
)
rule(
    "clause",
    "{vanishing} has [<count>] {rootword} [at|of] {values}",
    lambda e, roots, values: _are_roots(values, Node("solutions", (e, *roots.args), roots.text)),
)
rule(
    "clause",
    "{vanishing} has a {rootword} [at|of] {value}",
    lambda e, roots, value: both(node("solves", value, e), about(both(*roots.args), value)),
)
rule(
    "clause",
    "(one|one of) {group} is {value}",
    lambda group, value: (
        both(node("solves", value, group.args[0]), about(both(*group.args[1:]), value))
        if group.head == "solutions"
        else None
    ),
)
rule(
    "clause",
    "{statement} is a (solution|root) (of|to) {vanishing}",
    lambda s, e: (
        node("solves", s.args[1], e, s.args[0])
        if s.head == "=" and s.args[0].head == "symbol"
        else None
    ),
)


def _are_roots(values: Node, group: Node) -> Node | None:
    if group.head != "solutions" or group.text == "one" or len(values.args) < 2:
        return None
    return fact("roots", values, group)


rule(
    "rootcount",
    "([<exactly>] one|a (single|unique)) [distinct] [real] (solution|root|zero)",
    lambda: "=",
)
rule("rootcount", "(a (double|repeated) root|[two] equal [real] roots)", lambda: "=")
rule("rootcount", "two (distinct|different) real (solutions|roots|zeros)", lambda: ">")
rule("rootcount", "(no real (solution~|root~|zeros)|[two] non real (solutions|roots))", lambda: "<")
rule(
    "rootcount",
    "(at least one real (solution|root)|real (solutions|roots)|a real (root|solution))",
    lambda: ">=",
)
rule(
    "clause",
    "{vanishing} has {rootcount} [(in|for) {name}]",
    lambda e, sign, x: Node("discriminant", (e, *[x] * bool(x)), sign),
)
rule(
    "inverted",
    "(does|will) {vanishing} have {rootcount} [(in|for) {name}]",
    lambda e, sign, x: Node("discriminant", (e, *[x] * bool(x)), sign),
)
rule("verb", "is in range of {value}", lambda f: node("attained", IT, f))

rule("shape", "(in form|as|as a [<label>] (of|in) form) {expression}")
rule(
    "clause",
    "{value} (can be|may be|is) <written> {shape}",
    lambda value, shape: fact("form", value, shape),
)
rule(
    "clause",
    "(we|you) [can] (write|express|rewrite) {value} {shape}",
    lambda value, shape: fact("form", value, shape),
)
rule(
    "clause",
    "(write|express|rewrite) {value} {shape}",
    lambda value, shape: fact("form", value, shape),
)
rule(
    "clause",
    "{value} (is of|has) form {expression}",
    lambda value, shape: fact("form", value, shape),
)

for _word, _degree in {"linear": 1, "quadratic": 2, "cubic": 3, "quartic": 4}.items():
    rule("degree", f"{_word} [polynomial|function]", number(_degree))
rule("degree", "polynomial of degree {count}")
rule("degree", "{ordinal} degree polynomial")
rule("monic", "monic", number(1))


@phrase("clause", "{expression} <be> a [{monic}] {degree}")
def _polynomial(name: Node, leading: Node | None, degree: Node) -> Node:
    return fact("polynomial", name, degree, *[leading] * bool(leading))


rule(
    "clause",
    "[a] [{monic}] {degree} {expression} <satisfy> {equation}",
    lambda lead, n, f, e: (
        both(_polynomial(f, lead, n), e) if f.head in ("apply", "symbol") else None
    ),
)
rule(
    "clause",
    "[graph of] [line|parabola|curve|circle] {statement} (passes through|contains) [point~] {values}",
    lambda e, points: both(*(node("lies", p, e) for p in points.args)),
)
rule(
    "clause",
    "[point] {tuple} (lies|is) on [graph of] [line|parabola|curve|circle] {statement}",
    partial(node, "lies"),
)
