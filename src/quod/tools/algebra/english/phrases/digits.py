"""The words of decimal expansions and of a fraction's parts."""

from quod.notation.tree import Node, call, free_symbols, node, number
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    USUALLY_POSITIVE,
    about,
    aggregate,
    ask,
    both,
    negated,
)

_TERMINATES = formula("denominator(it) divides 10^denominator(it)")
rule("predicate", "a terminating decimal", _TERMINATES)
rule("predicate", "a (repeating|recurring) decimal", negated(_TERMINATES))
rule("inverted", "does [<expansion>] {value} terminate", lambda value: about(_TERMINATES, value))
rule(
    "question",
    "<find> [terminating] <expansion> {expression}",
    lambda value: ask("restate", node("with", value, Node("style", (), "as a decimal"))),
)
for _place, _word in enumerate(("tenths", "hundredths", "thousandths"), 1):
    rule("decimal_place", f"{_word} (place|digit)", number(_place))
rule("decimal_place", "{ordinal} (decimal place|(place|position) <pastpoint>)")
rule(
    "operand",
    "digit in {decimal_place} (of|in) [<expansion>] {operand}",
    "decimaldigit(B, A)",
)
rule(
    "question",
    "(what|which) (digit|numeral) is in {decimal_place} (of|in) [<expansion>] {operand}",
    lambda place, value: ask("value", call("decimaldigit", value, place)),
)
rule(
    "question",
    "(when|if) {operand} is <written> (as a decimal|in decimal form) what (digit is in"
    " {decimal_place}|is {ordinal} digit <pastpoint>)",
    lambda value, place: ask("value", call("decimaldigit", value, place)),
)
for _word, _digit in {"(units|ones)": "mod(it, 10)", "tens": "floor(mod(it, 100)/10)"}.items():
    rule(
        "possession",
        f"a {{integer}} in {_word} place",
        lambda d, digit=_digit: node("=", formula(digit), d),
    )

rule("reduced", "<written> as a [common|reduced] fraction [in <lowest>]")
rule("parts", "{summary} [its] numerator and [its] denominator")


@phrase("question", "when {value} is <reduced> what is {parts}")
def _of_parts(value: Node, operation: str) -> Node:
    parts = node("items", call("numerator", value), call("denominator", value))
    return ask("value", aggregate(operation, parts))


rule("question", "<find> {parts} when {value} is <reduced>", lambda way, v: _of_parts(v, way))

rule("common", "((greatest|highest) common (divisor|factor)|gcd|gcf|hcf)", lambda: "gcd")
rule("common", "((least|lowest) common multiple|lcm)", lambda: "lcm")
rule(
    "collection",
    "{common} and {common} of {several}",
    lambda first, second, items: node("items", aggregate(first, items), aggregate(second, items)),
)
rule(
    "collection",
    "{extreme} and {extreme} {group}",
    lambda first, second, group: node("items", aggregate(first, group), aggregate(second, group)),
)


@phrase("question", "how many {factors} do {several} (have in common|share)")
def _common_divisors(quality: Node, numbers: Node) -> Node | None:
    if free_symbols(numbers):
        return None
    tests = (formula("it divides A", n) for n in numbers.args)
    group = Node("group", (IT, *both(quality, USUALLY_POSITIVE, *tests).args), "many")
    return ask("value", aggregate("count", group))


rule("division", "{operand} divides {value}", lambda d, n: node("tuple", n, d))
rule(
    "question",
    "what remainder does {value} leave when divided by {operand}",
    lambda n, d: ask("value", node("remainder", n, d)),
)
rule(
    "verb",
    "[each] <leaves> a remainder of {operand} when divided into {operand}",
    "mod(B, it) = A and it > 0 and it divides B - A",
)
rule("verb", "(have|has) (a {map}|{maps}) {restriction}", lambda image, test: about(test, image))
rule("operand", "base <name> (number|integer|numeral) {expression}", lambda n: _unknown_base(n))


def _unknown_base(numeral: Node) -> Node | None:
    return numeral if numeral.head == "with" and not numeral.text else None
