"""Noun phrases that name a value: "the square of 5", "the sum of the roots of ..."."""

from functools import partial

from quod.notation.tree import (
    Node,
    call,
    conjuncts,
    constant,
    free_symbols,
    node,
    number,
    value_of,
    walk,
)
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    OWNER,
    THEM,
    UNNAMED,
    USUALLY_POSITIVE,
    about,
    aggregate,
    ask,
    both,
    fact,
    members,
    narrowed,
    stated,
)

rule(
    "label",
    "(expression|number|fraction|quantity|sum|product|difference|quotient|polynomial|quadratic"
    "|cubic|trinomial|binomial|integer|decimal|ratio|complex number|matrix|vector|determinant"
    "|(infinite|geometric|arithmetic|infinite geometric) (series|sum|product)|series|function"
    "|integral|limit|logarithm|repeating decimal|mixed number|continued fraction|radical"
    "|(rational|algebraic|quadratic|linear|cubic|quadratic) (expression|function|polynomial)"
    "|(definite|improper|indefinite) integral|ordered (pair|triple|quadruple)|pair|constant)",
)
rule("following", "(following|this|these|given)")

rule("operand", "({expression}|{name}|{count}|{fraction})")
rule(
    "operand",
    "[<following>] <label> [below] {expression}",
    lambda tree: None if tree.head == "symbol" else tree,
)
rule("operand", "(function|polynomial|matrix|vector|sum|product|expression|quantity) {name}")
rule("operand", "<following> {expression}")
rule(
    "operand", "[exact|numerical|numeric|simplified|approximate|decimal] (value|result) of {value}"
)
rule("operand", "([this|that|same|original] number|(this|that|same) integer)", UNNAMED)
rule("plainnoun", "number", both())
rule("plainnoun", "integer", "it in Integers")
rule("plainnoun", "{adjective} {plainnoun}", both)
rule(
    "operand",
    "(a [certain]|some) {plainnoun}",
    lambda kind: Node("with", (UNNAMED, about(kind, UNNAMED)), "indefinite"),
)
rule("operand", "itself", OWNER)
rule("operand", "its {map}", lambda image: about(image, OWNER))
rule("operand", "its double", node("mul", number(2), OWNER))
rule("operand", "{expression} {scale}", "A B")
rule("operand", "(a|{count}) dozen", lambda count: formula("12 A", count or number(1)))
rule("operand", "{expression} percent", "A%")
rule("operand", "{spelt} percent", "A%")
rule("operand", "{expression} degrees", "A°")
rule("operand", "{expression} radian~")
rule(
    "operand",
    "(negative|minus) {operand}",
    lambda x: None if x.head == "pow" and not free_symbols(x) else node("neg", x),
)
rule("operand", "positive {expression}", lambda tree: tree if tree.text == "oo" else None)
rule("operand", "{operand} squared", "A^2")
rule("operand", "{operand} cubed", "A^3")
rule("operand", "{operand} factorial", "A!")
rule("operand", "{operand} [raised] to ({ordinal} [power]|power [of] {expression})", "A^B")
rule("operand", "{operand} raised to {expression}", "A^B")

# What may be said of one value, or of each in a list: "the squares of the roots".
for _pattern, _formula in {
    "square~": "it^2",
    "cube~": "it^3",
    "[positive|principal] square root~": "sqrt(it)",
    "(sqrt|root)": "sqrt(it)",
    "(cube|cubic) root~": "cbrt(it)",
    "(reciprocal~|multiplicative inverse~)": "1/it",
    "(opposite~|negative~|additive inverse~)": "-it",
    "(absolute value~|modulus|magnitude~)": "abs(it)",
    "[complex] conjugate~": "conjugate(it)",
    "real part~": "re(it)",
    "imaginary part~": "im(it)",
    "argument": "arg(it)",
    "factorial~": "it!",
    "floor": "floor(it)",
    "ceiling": "ceil(it)",
    "(sine|sin)": "sin(it)",
    "(cosine|cos)": "cos(it)",
    "tan": "tan(it)",
    "(inverse sine|arcsine)": "asin(it)",
    "(inverse cosine|arccosine)": "acos(it)",
    "(inverse tangent|arctangent)": "atan(it)",
    "(natural (log|logarithm)|ln)": "ln(it)",
    "common (log|logarithm)": "log(it, 10)",
}.items():
    rule("map", _pattern.replace("~", ""), _formula)
    rule("maps", _pattern.replace("~", "s"), _formula)
rule("map", "{ordinal} power", "it^A")
rule("maps", "{ordinal} powers", "it^A")
rule("map", "{ordinal} root", "root(it, A)")
rule("map", "(log|logarithm) [to|in|with] base {expression}", "log(it, A)")
rule("map", "base {expression} (log|logarithm)", "log(it, A)")
rule("operand", "{map} of {operand}", about)


@phrase("target", "{map} of [complex number] {loose}")
def _of_complex(operation: Node, value: Node) -> Node | None:
    """In "the modulus of 3 - 4i", the word covers the whole number."""
    rectangular = len(value.args) == 2 and sum(constant("i") in walk(a) for a in value.args) == 1
    covers = operation.text in ("abs", "arg", "conjugate", "re", "im")
    return ask("value", about(operation, value)) if rectangular and covers else None


rule("operand", "square root {expression}", "sqrt(A)")
rule("operand", "(log|logarithm) of {operand} [to|in|with] base {expression}", "log(A, B)")
rule(
    "operand",
    "(log|logarithm) of {operand}",
    lambda value: Node("with", (formula("log(A, 10)", value), fact("base 10"))),
)
rule("operand", "(twice|double) {operand}", "2A")
rule("operand", "(thrice|triple) {operand}", "3A")
rule("minus", "minus")
rule("operand", "{fraction} (of|<!minus>) {operand}", "A B")
rule("operand", "{share} of {operand}", "A B")
rule("share", "{expression}", lambda tree: tree if _is_share(tree) else None)
rule("share", "({expression}|{spelt}) percent", "A%")


def _is_share(tree: Node) -> bool:
    return tree.head in ("percent", "div", "add", "number") and not (
        tree.head != "percent" and free_symbols(tree)
    )


rule("offset", "({count}|{fraction})")
rule("offset", "{expression}", lambda tree: None if free_symbols(tree) else tree)
rule("term", "{operand}")
rule("term", "{term} (times|multiplied by) {operand}", "A B")
rule("term", "{term} (divided by|over) {operand}", "A/B")
rule("value", "({term}|{loose})")
rule("value", "[<following>] <label> {loose}")
rule("value", "{value} (plus|added to|increased by) {term}", lambda a, b: _changed(a, b, "+"))
rule("value", "{value} (minus|decreased by|reduced by) {term}", lambda a, b: _changed(a, b, "-"))
rule("value", "{offset} (more|greater|larger) than {value}", lambda a, b: _changed(b, a, "+"))
rule("value", "{offset} (less|fewer|smaller) than {value}", lambda a, b: _changed(b, a, "-"))
rule("value", "{term} subtracted from {value}", "B - A")
rule(
    "value",
    "{share} off [of] {operand}",
    lambda a, b: _changed(b, a, "-") if a.head == "percent" else None,
)
rule("operand", "ratio of {value} to {operand}", "A/B")
rule("operand", "quotient of {value} and {operand}", "A/B")


def _changed(start: Node, change: Node, sign: str) -> Node:
    """A percentage is one of what it is added to."""
    if change.head == "percent" and start.head != "percent":
        return formula(f"A (1 {sign} B)", start, change)
    return formula(f"A {sign} B", start, change)


@phrase("operand", "[<following>] [<label>] {statement}")
def _named_in_place(statement: Node) -> Node | None:
    """ "The minimum of f(x) = x^2" is of f(x), and defines it."""
    if statement.head != "=":
        return None
    name, body = statement.args
    if name.head == "symbol" and name.text in free_symbols(body):
        return None
    defines = name.head == "symbol" or (name.head == "apply" and name.args[0].head == "symbol")
    return Node("with", (name, statement), "defined") if defines else None


# A list has one "and" at most, and only its last item and the one before may be phrases.
rule("run", "({expression}|{name}|{count})", lambda value: node("items", value))
rule("run", "{listed}")
rule("run", "{run} {expression}", lambda run, value: node("items", *run.args, value))
rule("atoms", "{run}")
rule(
    "atoms",
    "{run} and ({expression}|{name}|{count})",
    lambda run, last: node("items", *run.args, last),
)
rule(
    "values",
    "[<following>] [numbers|integers|values|data|set|list|fractions|polynomials|expressions"
    "|terms] {atoms}",
)
rule("values", "{term}", lambda value: node("items", value))
rule("values", "{term} and {value}", partial(node, "items"))
rule("values", "{run} and {value}", lambda run, last: node("items", *run.args, last))
rule("several", "{values}", lambda values: values if len(values.args) > 1 else None)
rule(
    "several",
    "[set] {region}",
    lambda tree: node("items", *tree.args) if tree.head == "set" else None,
)

# "Two positive integers", and then "their sum" or "the larger".
rule("party", "{spelt} [{running}] {kind}", lambda *parts: _party(*parts))
rule(
    "party",
    "{spelt} {adjective} {running} {kind}",
    lambda n, quality, run, kind: _party(n, run, narrowed(kind, quality)),
)
rule("party", "{integer} {running} {kind}", lambda *parts: _party(*parts))
rule("running", "consecutive")
rule("them", "(them|they|[these|those|both] [<spelt>] (numbers|integers)|two)", THEM)
rule("collection", "({party}|{them})")
rule("collection", "their {maps}", lambda image: node("image", THEM, image))
rule("operand", "their (sum|total)", aggregate("sum", THEM))
rule("operand", "their product", aggregate("product", THEM))
rule("operand", "their [positive] difference", aggregate("gap", THEM))
rule("operand", "their (mean|average)", aggregate("mean", THEM))
rule("operand", "{extreme} [number|integer|one]", lambda operation: aggregate(operation, THEM))
rule("operand", "{ordinal} (number|integer)", lambda place: node("member", THEM, place))


def _party(count: Node, consecutive: bool | None, kind: Node) -> Node | None:
    if kind.head != "group" or kind.text != "many" or value_of(count) < 2:
        return None
    return Node("party", (count, kind), "consecutive" if consecutive else "")


rule("collection", "{several}")
rule("collection", "[<all>] {group}", lambda group: group if group.text != "one" else None)
rule("collection", "{maps} of {collection}", lambda image, items: node("image", items, image))
rule("collection", "(first|smallest) {count} {group}", lambda k, group: node("first", k, group))
rule("collection", "{count} <smallest> {group}", lambda k, group: node("first", k, group))
rule("collection", "{count} <largest> {group}", lambda k, group: node("last", k, group))
rule(
    "collection",
    "[<all>|both] {spelt} {group}",
    lambda _, group: group if group.head == "solutions" else None,
)

for _pattern, _operation in {
    "(sum|total) of": "sum",
    "product of": "product",
    "([arithmetic] mean|average) [value] of": "mean",
    "geometric mean of": "geometric mean",
    "(positive|absolute|non negative) difference (between|of|in)": "gap",
    "difference (between|of)": "difference",
    "(greatest|highest|largest) common (divisor|factor) of": "gcd",
    "(gcd|gcf|hcf) [of]": "gcd",
    "(least|lowest|smallest) [positive] common multiple of": "lcm",
    "lcm [of]": "lcm",
    "<largest> [one] (of|among)": "greatest",
    "<smallest> [one] (of|among)": "least",
}.items():
    rule("summary", _pattern, lambda operation=_operation: operation)


@phrase("operand", "{summary} {collection}")
def _summarised(operation: str, collection: Node) -> Node | None:
    """ "The sum of the digits" is of some number's digits, not of 0 to 9."""
    all_digits = both(*collection.args[1:]) == both(formula("it in Integers and 0 <= it <= 9"))
    return None if all_digits else aggregate(operation, collection)


rule(
    "operand",
    "number of {collection}",
    lambda items: None if items.head == "items" else aggregate("count", items),
)


@phrase("operand", "{extreme} [possible] {group}")
def _extreme_member(operation: str, group: Node) -> Node:
    """The greatest of some numbers' common divisors is their gcd, however it is put."""
    tests = [part for part in group.args[1:] if part not in (USUALLY_POSITIVE, formula("it > 0"))]
    side = int(operation == "least")
    if len(tests) > 1 and all(t.head == "divides" and t.args[side] == IT for t in tests):
        others = node("items", *(test.args[1 - side] for test in tests))
        if len(tests) < len(group.args) - 1 and IT not in walk(others):
            return aggregate("lcm" if side else "gcd", others)
    return aggregate(operation, group)


rule("operand", "(nearest|closest) integer to {operand}", "round(A)")
rule("operand", "integer (nearest|closest) [to] {operand}", "round(A)")
rule("operand", "fraction (<that> equals|equal to|equivalent to) {expression}")

rule(
    "operand",
    "{ordinal} [<smallest>] {group}",
    lambda k, group: aggregate("greatest", node("first", k, group)),
)
rule(
    "operand",
    "{ordinal} <largest> {group}",
    lambda k, group: aggregate("least", node("last", k, group)),
)


@phrase(
    "operand", "[absolute|global] {extreme} [possible] [real] [value [possible]] (of|for) {value}"
)
def _extreme_value(operation: str, value: Node) -> Node:
    return aggregate(operation, Node("group", (value,), "one"))


@phrase("operand", "[a|only|unique] {group}")
def _the_one(group: Node) -> Node | None:
    """ "The positive integer n such that ..." is n, with what is said of it."""
    element = group.args[0]
    if group.head != "group" or group.text != "one" or element == IT or len(group.args) == 1:
        return None
    value = node("tuple", *members(element)) if element.head == "items" else element
    return node("with", value, *conjuncts(stated(group)))


rule("operand", "{expression} choose {expression}", lambda n, k: call("binomial", n, k))
