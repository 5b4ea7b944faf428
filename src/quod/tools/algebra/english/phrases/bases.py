"""The words of numerals in other bases."""

from quod.notation.tree import Node, call, node, number, value_of
from quod.tools.algebra.english.engine import phrase, rule
from quod.tools.algebra.english.meaning import aggregate

_TEN = number(10)

rule("base", "base {count}")
rule("base", "binary", number(2))
rule("base", "ternary", number(3))
rule("base", "octal", number(8))
rule("base", "(hexadecimal|hex)", number(16))
rule("base", "(decimal|denary)", _TEN)
rule(
    "numeral",
    "{base} (representation|expression|expansion|equivalent|form) (of|for) {value}",
    lambda base, n: node("tuple", n, base),
)
rule("numeral", "{value} when [it is] <written> in {base}", lambda n, base: node("tuple", n, base))
rule(
    "query",
    "{numeral}",
    lambda numeral: (
        Node("request", numeral.args, "convert {0} to base {1}")
        if numeral.args[1] != _TEN
        else None
    ),
)
rule(
    "operand",
    "{base} (representation|equivalent|value) (of|for) {value}",
    lambda base, n: n if base == _TEN and "_" in n.text else None,
)
for _pattern, _function in (
    ("sum", "digitsum"),
    ("product", "digitproduct"),
    ("number", "digitcount"),
):
    rule(
        "operand",
        f"{_pattern} of digits (of|in) {{numeral}}",
        lambda n, f=_function: call(f, *n.args[: 1 if n.args[1] == _TEN else 2]),
    )
rule(
    "question",
    "how many digits (are [there] in {numeral}|does {numeral} have)",
    lambda n: Node("ask", (call("digitcount", *n.args),), "value"),
)
rule(
    "style",
    "((in|to|into) {base} [form|notation]|(to|into|as) a {base} (integer|numeral))",
    lambda base: Node("style", (base,), "base"),
)
rule("style", "(to|into|as) a base {count} number", lambda base: Node("style", (base,), "base"))
rule(
    "operand",
    "base {count} {summary} {collection}",
    lambda base, way, items: node("with", aggregate(way, items), Node("style", (base,), "base")),
)


@phrase("operand", "{base} (number|integer|numeral) {expression}")
def _numeral_in(base: Node, digits: Node) -> Node | None:
    if digits.head != "number" or not 2 <= value_of(base) <= 36:
        return None
    if "_" in digits.text or base == _TEN:
        return digits if base == _TEN or digits.text.endswith(f"_{base.text}") else None
    fits = digits.text.isdigit() and int(max(digits.text)) < value_of(base)
    return Node("number", text=f"{digits.text}_{base.text}") if fits else None


rule("operand", "{base} {integer}", _numeral_in)


@phrase(
    "question",
    "[convert|change] {integer} (from|in) {base} (to|into|in) {base}",
    "[convert|change] {integer} {base} (to|into|in) {base}",
)
def _converted(digits: Node, source: Node, target: Node) -> Node | None:
    numeral = _numeral_in(source, digits)
    return numeral and Node(
        "ask", (Node("request", (numeral, target), "convert {0} to base {1}"),), "value"
    )
