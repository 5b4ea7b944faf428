"""How people ask in a chat or a search box: courtesies, clipped requests and afterthoughts."""

from functools import partial

from quod.notation.tree import Node, call, free_symbols, node, symbol
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    aggregate,
    ask,
    both,
    fact,
    negated,
    request,
)

rule("topic", "(this|this one|this (problem|question|equation)|my homework|homework)")
rule(
    "courtesy",
    "(i am (stuck|confused|lost) [(on|with|by) <topic>]|[i] need [some] help [with <topic>]"
    "|help [me] [with <topic>]|[homework|math|maths] (question|help)|in advance|yo|um|again"
    "|simultaneously|algebraically|[and] explain [your] [steps|reasoning]|with working|and check)",
)
rule("request", "(i (forgot|do not know|cannot remember) how to|i am trying to|show me how to)")
rule("question", "([i] need help|help [me]) with {statement}", partial(ask, "solve"))
rule("question", "([i] need help|help [me]) with {expression}", partial(ask, "value"))
rule("question", "[<find>] answer (to|of|for) {value}", partial(ask, "value"))
rule("question", "<find> answer (to|for) {statement}", partial(ask, "solve"))

for _pattern, _verb in {
    "(simplified|reduced)": "simplify",
    "(expanded|multiplied out)": "expand",
    "(factored|factorized|factorised)": "factor",
}.items():
    rule("question", f"[what is] {{operand}} [fully] {_pattern}", partial(ask, _verb))


@phrase(
    "question",
    "(plug [in]|substitute|sub [in]|put) {equation} (in|into) {value}",
)
def _substituted(values: Node, target: Node) -> Node:
    return ask("value", node("with", target, values))


rule(
    "question",
    "(plug [in]|substitute) {expression} for {name} (in|into) {value}",
    lambda value, name, target: _substituted(node("=", name, value), target),
)
rule(
    "question", "(add|add up|sum|sum up) {collection}", lambda c: ask("value", aggregate("sum", c))
)
rule(
    "question",
    "how many times does {value} go into {value}",
    lambda d, n: _divided(node("div", n, d)),
)
rule("question", "(long|synthetic|polynomial) division [of] {expression}", lambda e: _divided(e))
rule("question", "[divide] {expression} with [a] remainder", lambda e: _divided(e))
rule(
    "question",
    "[divide] {operand} [divided] by {operand} with [a] remainder",
    lambda n, d: _divided(node("div", n, d)),
)


def _divided(fraction: Node) -> Node | None:
    if fraction.head != "div":
        return None
    verb = "divide" if free_symbols(fraction) else "quotient and remainder of"
    return ask("value", request(f"{verb} {{0}} by {{1}}")(*fraction.args))


rule(
    "question",
    "(roots|zeros) {vanishing}",
    lambda equation: ask("all", Node("solutions", (equation,), "roots")),
)

# A condition that is added afterwards, with no name for the unknown.
rule("answers", "(solution~|root~|answer~|value~)")


@phrase(
    "ambit",
    "[<find>|i (want|need)] (only|just) {adjective} <answers>",
    "{adjective} <answers> only",
)
def _only(quality: Node) -> Node:
    return fact("domain", quality)


rule("ambit", "(without|no|ignore|ignoring|excluding) {adjective} <answers>", lambda q: _but(q))
rule("question", "{statement} {adjective} <answers>", lambda e, q: ask("solve", both(e, _only(q))))


def _but(quality: Node) -> Node | None:
    return _only(negated(quality)) if quality.head in ("<", ">", "<=", ">=") else None


# Choices between two kinds, which "yes" does not answer.
rule("choice", "(prime or composite|composite or prime)", lambda: "prime or composite")
rule("choice", "(even or odd|odd or even)", lambda: "even or odd")


@phrase("question", "is {value} {choice}", "(determine|tell me) (if|whether) {value} is {choice}")
def _classified(value: Node, choice: str) -> Node | None:
    if free_symbols(value):
        return None
    return ask("value", request(f"classify {{0}} as {choice}")(value))


rule("direction", "[from] <smallest> to <largest>", lambda: "sort")
rule("direction", "[from] <largest> to <smallest>", lambda: "sort descending")
rule("direction", "[in] (increasing|ascending) [order]", lambda: "sort")
rule("direction", "[in] (decreasing|descending) [order]", lambda: "sort descending")


@phrase("question", "(sort|order|arrange|compare|put|rank) {several} [in order] [{direction}]")
def _sorted(values: Node, verb: str | None) -> Node | None:
    if free_symbols(values):
        return None
    return ask("value", request(f"{verb or 'sort'} {{0}}")(values))


rule(
    "question",
    "(sort|order|arrange|put) [in order] {direction} {several}",
    lambda way, v: _sorted(v, way),
)


@phrase("question", "[<find>] [<all>] {degree_of_root} roots of (unity|{expression})")
def _all_roots(degree: Node, value: Node | None) -> Node | None:
    if value and free_symbols(value):
        return None
    z = symbol("z")
    equation = formula("A^B = C", z, degree, value or formula("1"))
    return ask("solve", both(equation, formula("A in Complexes", z)))


rule("degree_of_root", "square", "2")
rule("degree_of_root", "cube", "3")
rule("degree_of_root", "{ordinal}")
rule("request", "what do (you|i|we) get (if|when) (you|i|we)")
rule("inverted", "are {value} and {value} (relatively prime|coprime)", "gcd(A, B) = 1")
rule("inverted", "(is|does) {point} [lie] on {locus}", partial(node, "lies"))
rule("ambit", "(including|allowing) complex <answers>", fact("domain", formula("it in Complexes")))
rule("ambit", "(except|excluding) {statement}", lambda s: negated(s) if s.head == "=" else None)


@phrase("operand", "(lcd|(least|lowest) common denominator) [of] {several}")
def _common_denominator(numbers: Node) -> Node | None:
    """Of the fractions as written; whole numbers are the denominators themselves."""
    below = [part.args[1] if part.head == "div" else part for part in numbers.args]
    alike = len({part.head for part in numbers.args}) == 1
    return call("lcm", *below) if alike and all(part.text.isdigit() for part in below) else None
