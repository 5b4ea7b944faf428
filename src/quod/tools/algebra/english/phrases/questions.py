"""Questions and commands, and remarks on how to write the answer."""

from functools import partial

from quod.notation.tree import Node, free_symbols, joined, node, symbol, walk
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    about,
    aggregate,
    ask,
    both,
    narrowed,
)

rule(
    "find",
    "(find|compute|calculate|determine|evaluate|work out|figure out|what (is|are)|what will be"
    "|give [me]|tell me|tell me what is|get|obtain|state|enter|identify|list|how much is|solve for"
    "|do you know|i (need|want)|calc|eval|write down|approximate|find out|show me|take)",
)
rule("target", "{value}", partial(ask, "value"))
rule("target", "{query}", partial(ask, "value"))
rule(
    "target",
    "[value~ of|constants] {several}",
    lambda values: ask("value", node("tuple", *values.args)),
)
rule(
    "target",
    "[(set|range) of] [<all>] {group}",
    lambda group: ask("value" if group.text == "one" else "all", group),
)
rule(
    "target",
    "[set of] <all> {names}",
    lambda names: ask("all", Node("group", (joined("items", names.args),), "many")),
)
rule("target", "(a|only|unique) {group}", partial(ask, "value"))
rule(
    "target",
    "(first|smallest) {count} {group}",
    lambda k, group: ask("all", node("first", k, group)),
)
rule("question", "<find> {target}")
rule("question", "<find> {target} (equal to|equals)")
rule(
    "question",
    "what (does|do) {value} (equal|come to|evaluate to|simplify to)",
    partial(ask, "value"),
)
rule("question", "{value} (equals|is|is equal to) what", partial(ask, "value"))
rule("question", "what {group} {verb}", lambda group, verb: _which(narrowed(group, verb)))
rule("question", "which {group} {verb}", lambda group, verb: _which(narrowed(group, verb)))
rule(
    "question",
    "<find> {name} <that> {verb}",
    lambda name, verb: ask("value", node("with", name, about(verb, name))),
)
rule(
    "question",
    "<find> [<all>] {names} (satisfying|<that> <satisfy>) {equation}",
    lambda names, e: ask("all", Node("group", (joined("items", names.args), e), "many")),
)
rule("question", "what (number|value) <equals> {value}", partial(ask, "value"))
rule(
    "question",
    "what percent of {value} <equals> {value}",
    lambda whole, part: ask("percent", formula("B/A", whole, part)),
)
rule(
    "question",
    "{value} is what percent of {value}",
    lambda part, whole: ask("percent", formula("A/B", part, whole)),
)
rule(
    "question",
    "[what is] {value} as a percent of {value}",
    lambda part, whole: ask("percent", formula("A/B", part, whole)),
)
rule(
    "question",
    "what fraction of {value} is {value}",
    lambda whole, part: ask("value", formula("B/A", whole, part)),
)
rule(
    "question",
    "{value} is {share} of what [number]",
    lambda part, share: ask("value", formula("A/B", part, share)),
)
rule(
    "question",
    "{share} of what [number] <equals> {value}",
    lambda share, part: ask("value", formula("B/A", share, part)),
)


def _which(group: Node) -> Node:
    return ask("value" if group.text == "one" else "all", group)


@phrase("problem", "[<courtesy>] {target} [{givens}]")
def _bare(target: Node, after: tuple[Node, ...] | None) -> tuple[Node, ...] | None:
    """A noun phrase alone asks for itself; a bare list or equation is not ours to read."""
    wanted = target.args[0]
    if wanted.head == "tuple" or (wanted.head == "with" and wanted.text == "defined"):
        return None
    return (*(after or ()), target)


# "Is x prime", "does f(x) = 3 hold": a clause in the order of a question.
rule(
    "inverted",
    "(is|are|does|do|will|would) [<following>] [<relation>] {statement} [true|hold|be true|satisfied|hold true]",
)
rule("inverted", "(is|are) {value} {predicate}", lambda value, test: about(test, value))
rule("inverted", "(will|would) {value} be {predicate}", lambda value, test: about(test, value))
rule("inverted", "(does|do|will|would) {value} {verb}", lambda value, verb: about(verb, value))
rule("inverted", "(is|does|will|would) {value} [be] (equal [to]|same as) {value}", "A = B")
rule("inverted", "(is it true that|do we have) {clause}")
rule("inverted", "are {value} and {value} equal", "A = B")
rule(
    "question",
    "(for|at) (what|which) {group} {inverted}",
    lambda group, clause: _which(narrowed(group, clause)),
)
rule(
    "question",
    "(for|at) (what|which) {name} {inverted}",
    lambda name, clause: ask("all", Node("group", (name, clause), "many")),
)
rule("question", "(when|where) {inverted}", lambda clause: ask("solve", clause))
rule("question", "{inverted}", partial(ask, "verify"))
rule(
    "question",
    "(check|verify|determine|test|decide|tell me) (if|whether|that) {clause}",
    partial(ask, "verify"),
)
rule("question", "(verify|prove|show) [that] [<relation>] {statement}", partial(ask, "verify"))


def _how_many(group: Node, condition: Node | None = None) -> Node | None:
    return (
        ask("value", aggregate("count", narrowed(group, condition)))
        if group.text != "one"
        else None
    )


rule("there", "(are there|exist|there are|are possible)")
rule("question", "for how many {group} {inverted}", _how_many)
rule("question", "how many {group} {verb}", _how_many)
rule("question", "how many {group} [<there>]", _how_many)
rule("question", "how many {group} <there> {modifier}", _how_many)
rule("question", "count [number of] {group}", _how_many)


@phrase(
    "question",
    "how many {kind} <there> (for|of) {value}",
    "how many {kind} can {value} (take|have|be)",
)
def _how_many_values(kind: Node, value: Node) -> Node | None:
    return _how_many(Node("group", (value, *kind.args[1:]), "many")) if kind.args[0] == IT else None


rule("rootword", "(solutions|solution)", Node("solutions", (), "many"))
rule("rootword", "(roots|root|zeros)", Node("solutions", (), "roots"))
rule(
    "rootword",
    "{adjective} {rootword}",
    lambda quality, roots: Node("solutions", (quality, *roots.args), roots.text),
)


@phrase("question", "how many {rootword} (does {vanishing} have|<there> (to|of|for) {vanishing})")
def _how_many_roots(roots: Node, equation: Node) -> Node | None:
    return _how_many(Node("solutions", (equation, *roots.args), roots.text))


@phrase(
    "question",
    "solve [{equation}] for {names}",
    "solve {equation} for <all> {names}",
)
def _solve_for(equation: Node | None, names: Node) -> Node:
    return ask("solve", equation or both(), *names.args)


rule("question", "solve {equation}", partial(ask, "solve"))
rule("question", "solve [<following>] <relation>", ask("solve", both()))
rule(
    "question",
    "(isolate {name} in|make {name} subject of) {equation}",
    lambda name, e: ask("solve", e, name),
)
rule(
    "question",
    "rearrange {equation} (for {name}|to make {name} subject)",
    lambda e, name: ask("solve", e, name),
)
rule("question", "<find> (general|particular) solution (of|to) {equation}", partial(ask, "solve"))
rule(
    "question", "solve {value}", lambda value: None if free_symbols(value) else ask("value", value)
)

rule("fully", "(completely|fully|as (much|far) as possible|over integers)")
for _pattern, _verb in {
    "(simplify|reduce|combine like terms in|collect like terms in)": "simplify",
    "(expand [and simplify]|multiply out|foil|distribute|expand out)": "expand",
    "(factor|factorize|factor out)": "factor",
    "rationalize [denominator (of|in)|denominator]": "rationalize",
    "rationalize denominator and simplify": "rationalize",
    "simplify and rationalize denominator [of]": "rationalize",
    "complete square [for|of|in|on]": "complete the square",
    "(plot|graph|sketch|draw) [graph of]": "plot",
    "(row reduce|rref [of])": "row reduce",
}.items():
    rule("command", f"[<fully>] {_pattern} [<fully>]", lambda verb=_verb: verb)
rule("question", "{command} {value} [<fully>]", ask)
rule("question", "{command} [<following>] <label> <fully> {value}", ask)
rule("question", "(<write>|convert|change|turn|round) {value}", partial(ask, "restate"))
rule(
    "question",
    "(<write>|simplify|convert) [<following>] [<label>] {style} {value}",
    lambda style, value: ask("restate", node("with", value, style)),
)
rule(
    "question",
    "<write> {style} {value}",
    lambda style, value: ask("restate", node("with", value, style)),
)
rule(
    "question", "(add|add up|sum) {several}", lambda values: ask("value", aggregate("sum", values))
)
rule("question", "multiply {several}", lambda values: ask("product", aggregate("product", values)))
rule("question", "add {value} to {value}", lambda a, b: ask("value", node("add", a, b)))
rule("question", "subtract {value} from {value}", lambda a, b: ask("value", formula("B - A", a, b)))
rule("question", "multiply {value} by {value}", lambda a, b: ask("product", node("mul", a, b)))
rule("question", "divide {value} by {value}", lambda a, b: ask("divide", a, b))
rule("question", "(add|subtract|divide) ({expression}|{loose})", partial(ask, "value"))
rule("question", "multiply {expression}", partial(ask, "product"))


def style(ending: str, *args: Node) -> Node:
    return Node("style", args, ending)


rule("plainly", "(common|simplified|reduced|single|simple|improper|proper|exact)")
rule(
    "lowest",
    "(simplest|simplified|lowest|reduced|simplest radical|radical|exact|standard) (form|terms)",
)
for _pattern, _ending in {
    "(as|to|into) a [<plainly>] [<plainly>] fraction": "fraction",
    "(to|into) fraction": "fraction",
    "(in|to) <lowest>": "exact",
    "as a (integer|whole number|positive integer|single number|number|exact value)": "exact",
    "(in|using|with) interval notation": "set",
    "as (a interval|intervals|a union of intervals) [in interval notation]": "set",
    "(as a list|in a list|) separated by commas": "set",
    "in (any|increasing) order": "set",
    "as a ordered (pair|triple) [<tuple>]": "exact",
    "in radians": "radians",
    "(to|into) radians": "radians",
    "in rectangular form": "exact",
    "as a complex number": "exact",
    "(in|to|into) degrees": "in degrees",
    "(as|to|into) a [terminating] decimal [number]": "as a decimal",
    "(in decimal form|numerically)": "as a decimal",
    "(as|to|into) [a] mixed (number|fraction)": "as a mixed number",
    "(as|to|into) [a] percent": "as a percentage",
    "(in|to|into) (polar|exponential) form": "polar form of",
    "(in|into|as|using) partial fractions": "partial fractions of",
    "in vertex form": "complete the square",
    "in factored form": "factor",
    "(in expanded form|as a polynomial)": "expand",
    "with a rational denominator": "rationalize",
    "in scientific notation": "scientific",
}.items():
    rule("form", _pattern, style(_ending))
rule(
    "form",
    "in terms of {values}",
    lambda values: style("terms", *(symbol(n) for n in free_symbols(values))),
)
rule("nearest", "[rounded|correct|accurate] to [a]")
rule(
    "form",
    "<nearest> {count} (decimal place~|decimal~|dp|place~ [of decimals])",
    partial(style, "to {0} decimal places"),
)
rule(
    "form",
    "<nearest> {count} ((significant|sig) (figure~|digit~|fig~)|sf|digits)",
    partial(style, "to {0} significant figures"),
)
for _place in (
    "integer",
    "whole number",
    "tenth",
    "hundredth",
    "thousandth",
    "ten",
    "hundred",
    "thousand",
):
    rule("form", f"<nearest> nearest {_place}", style(f"to the nearest {_place}"))


@phrase("form", "(in|of) form {expression}")
def _in_form(shape: Node) -> Node | None:
    """Only the shapes that an answer has anyway: a + bi, a fraction, a polynomial."""
    if shape.head not in ("add", "div") or not all(
        part.head in ("add", "div", "mul", "pow", "symbol", "number", "constant", "call")
        for part in walk(shape)
    ):
        return None
    return style("shape", shape)


rule("style", "[expressed|written|when expressed|when written] {form}")
rule(
    "answer",
    "[your|each|all [of]|all [of] your|final|your final] (answer~|result~|it|solution~|value~|possible values|them|root~|real solutions|<name>)",
)
rule("remark", "(<write>|round|simplify) <answer> {style}")
rule("remark", "(answer|round|express) {style}")
rule("remark", "<answer> (should|must) be {style}")
rule("remark", "(simplify|reduce) [your] (answer|result) [<fully>]", style("exact"))
rule("remark", "simplify", style("exact"))
rule("remark", "use interval notation", style("set"))
rule("remark", "(give|find) (a exact|exact) (answer|value)", style("exact"))
rule("remark", "check your (answer~|solution~|work)", style("exact"))
rule("remark", "all (angles|functions) are in radians", style("radians"))
rule(
    "remark",
    "<write> <answer> as a integer from {integer} to {integer} [inclusive]",
    lambda low, high: style("residue", low, high),
)
rule(
    "remark",
    "[give|<write>] [<answer>] as a residue (modulo|mod) {integer}",
    lambda modulus: style("residue", formula("0"), formula("A - 1", modulus)),
)


@phrase("remark", "[where|here|note that|recall that|as usual] {statement}")
def _imaginary_unit(statement: Node) -> Node | None:
    return style("exact") if statement in (formula("i^2 = -1"), formula("i = sqrt(-1)")) else None
