"""The words of polynomials, functions and matrices."""

from functools import partial

from quod.notation.tree import Node, free_symbols, node, number, rewrite
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    about,
    ask,
    both,
    fact,
    has,
    query,
    request,
)
from quod.tools.algebra.forms import is_sideways

rule(
    "graph",
    "[graph of] [curve|parabola|line|equation|real valued function|rational function] {value}",
)


def _is_sideways(f: Node) -> bool:
    return f.text == "defined" and is_sideways(f.args[1])


@phrase("curve", "{graph}")
def _curve(f: Node) -> Node | None:
    if _is_sideways(f):
        return None
    return f.args[1].args[1] if f.text == "defined" and f.args[0].head == "symbol" else f


rule("sideways", "{graph}", lambda f: f.args[1] if _is_sideways(f) else None)
rule("bare", "{value}", lambda value: None if has(value, "=") else value)
rule("expanded", "(expansion of|expanded form of|simplified form of|product)")
rule("polynomial", "[<expanded>] {value} [(when|after) ([it] <when>|expanded|simplified)]")
rule(
    "when",
    "(is|are) [fully] (expanded|simplified|multiplied out|expanded and simplified|fully expanded)",
)

for _pattern, _verb in {
    "degree": "degree",
    "leading coefficient": "leading coefficient",
    "constant (term|coefficient)": "constant term",
    "sum of [all] coefficients": "sum of coefficients",
}.items():
    query(f"{_pattern} (of|in) {{polynomial}}", f"{_verb} of {{0}}")
    query(f"{_pattern} when {{value}} <when>", f"{_verb} of {{0}}")
query("coefficient (of|on) {expression} [term] (in|of) {polynomial}", "coefficient of {0} in {1}")
rule(
    "question",
    "in <expanded> {value} what is coefficient of {expression} [term]",
    lambda p, x: ask("value", request("coefficient of {0} in {1}")(x, p)),
)
rule(
    "predicate",
    "[equal to] (square of a binomial|a perfect square trinomial)",
    Node("discriminant", (formula("it = 0"),), "="),
)
rule("clause", "partial fraction decomposition of {value} is {value}", partial(fact, "form"))
rule(
    "clause",
    "{value} has a factor of form {expression}",
    lambda p, factor: node("divides", factor, p),
)
rule(
    "clause",
    "{value} has [a] domain [of] all real numbers",
    lambda f: (
        Node("discriminant", (formula("A = 0", f.args[1]),), "<")
        if f.head == "div" and not has(f, "call")
        else None
    ),
)
query("coefficient of {expression} [term] when {value} <when>", "coefficient of {0} in {1}")
query("{expression} coefficient (in|of) {polynomial}", "coefficient of {0} in {1}")
query("discriminant of {vanishing}", "discriminant of {0}")
query("(expansion|expanded form) of {value}", "expand {0}")
query("(factored form|factorization) of {value}", "factor {0}")
query("partial fraction~ [decomposition|expansion] [of|for] {value}", "partial fractions of {0}")
query("(polar|exponential) form of {value}", "polar form of {0}")
rule("question", "(decompose|split|resolve) {value}", partial(ask, "restate"))


def _of_curve(verb: str, curve: Node) -> Node | None:
    return None if curve.text == "mod" else request(f"{verb} of {{0}}")(curve)


for _pattern, _verb in {
    "[coordinates of] (vertex|turning point)": "vertex",
    "domain": "domain",
    "range": "range",
    "(domain and range|range and domain)": "domain and range",
    "inverse [function]": "inverse",
    "[all] asymptotes": "asymptotes",
    "[absolute|global] (maximum and [absolute|global] minimum|minimum and maximum)"
    " [value~]": "maximum and minimum",
    "((absolute|global) (extrema|extreme values)|greatest and least values)": "maximum and minimum",
    "[all] (local|relative) (maximum and [local|relative] minimum|extreme)"
    " [value~|point~]": "extrema",
    "[all] (vertical and horizontal|horizontal and vertical)"
    " asymptotes": "vertical and horizontal asymptotes",
    "[all] vertical asymptote~": "vertical asymptotes",
    "[all] horizontal asymptote~": "horizontal asymptotes",
    "[all] critical (point~|number~)": "critical points",
    "[coordinates of] [all] stationary point~": "stationary points",
    "[all] (inflection point~|point~ of inflection)": "inflection points",
    "[all] (local|relative) (extrema|maxima and minima)": "extrema",
    "[all] (local|relative) (maximum|maxima|max) [value~|point~]": "local maxima",
    "[all] (local|relative) (minimum|minima|min) [value~|point~]": "local minima",
    "[coordinates of] [all] turning points": "extrema",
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
    rule("query", f"{_pattern} [of|for] {{curve}}", partial(_of_curve, _verb))
query("[reduced] row echelon form of {value}", "row reduce {0}")
query("length of vector {value}", "norm of {0}")
query("angle between [vectors] {expression} and {expression}", "angle between {0} and {1}")
query("projection of {value} (onto|on) {value}", "projection of {0} onto {1}")
rule("operand", "(determinant|det) of {operand}", "det(A)")
rule("predicate", "singular", "det(it) = 0")
rule("operand", "trace of {operand}", "trace(A)")
rule("operand", "transpose of {operand}", "transpose(A)")
rule("operand", "(dot|scalar) product of [vectors] {operand} (and|with) {operand}", "dot(A, B)")
rule("operand", "(cross|vector) product of [vectors] {operand} (and|with) {operand}", "cross(A, B)")
rule("question", "invert {value}", lambda matrix: ask("value", request("inverse of {0}")(matrix)))
rule(
    "question",
    "(is {curve}|determine (if|whether) {curve} is) [a] (even [function] [or] odd|odd [function]"
    " [or] even) [function] [or neither]",
    lambda f: ask("value", request("parity of {0}")(f)) if free_symbols(f) else None,
)
rule(
    "question",
    "for (what|which) [real] values of <name> is {value} defined",
    lambda f: ask("value", request("domain of {0}")(f)),
)


# What may be said of a polynomial or an equation.
rule(
    "clause",
    "{values} (<be>|denote) [<all>] [<count>] {group} [respectively]",
    lambda values, group: _are_roots(values, group),
)
rule(
    "clause",
    "[<all>] [<count>] {group} are ({expression}|{statement})",
    lambda group, both_ways: _plus_and_minus(both_ways, group),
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


def _plus_and_minus(value: Node, group: Node) -> Node | None:
    value = value.args[1] if value.head == "=" and value.args[0].head == "symbol" else value
    pair = (
        rewrite(value, lambda p: p.args[0] if p.head == "plusminus" else p),
        rewrite(value, lambda p: node("neg", *p.args) if p.head == "plusminus" else p),
    )
    return _are_roots(node("items", *pair), group) if has(value, "plusminus") else None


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
rule("rootcount", "two [distinct|different] real (solutions|roots|zeros)", lambda: ">")
rule("rootcount", "(no real (solution~|root~|zeros)|[two] non real (solutions|roots))", lambda: "<")
rule(
    "rootcount",
    "(at least one real (solution|root)|real (roots|solutions)|a real (root|solution))",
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
rule("restriction", "not in domain of {curve}", lambda f: _outside_domain(f))


def _outside_domain(f: Node) -> Node:
    return node("satisfies", IT, node("undefined", f))


rule("verb", "is in range of {value}", lambda f: node("attained", IT, f))

rule("rootcount", "rational (roots|solutions)", lambda: "square")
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


@phrase("clause", "{expression} <be> a [{monic}] {degree} [with real coefficients]")
def _polynomial(name: Node, leading: Node | None, degree: Node) -> Node:
    return fact("polynomial", name, degree, *([leading] if leading else []))


rule(
    "clause",
    "{expression} <be> a [{monic}] {degree} [with real coefficients] (satisfying|<such>)"
    " {equation}",
    lambda f, lead, n, e: both(_polynomial(f, lead, n), e),
)
rule(
    "clause",
    "[a] [{monic}] {degree} {expression} <satisfy> {equation}",
    lambda lead, n, f, e: (
        both(_polynomial(f, lead, n), e) if f.head in ("apply", "symbol") else None
    ),
)
rule(
    "clause",
    "[graph of] [[a] (line|parabola|curve|circle) [with equation]] {statement} (passes through"
    "|contains) [point~] {atoms}",
    lambda e, points: both(*(node("lies", p, e) for p in points.args)),
)
rule("operand", "unit vector (in [same] direction (of|as)|along|of|for) {operand}", "A/norm(A)")
rule("operand", "a unit vector in [same] direction (of|as) {operand}", "A/norm(A)")
query("(center and radius|radius and center) of {locus}", "center and radius of {0}")
