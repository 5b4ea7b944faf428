"""Questions and commands."""

from functools import partial

from quod.notation.tree import Node, free_symbols, joined, node, symbol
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
    "|give [me]|tell me|tell me what is|get|obtain|state|enter|identify|list|how much is"
    "|do you know|i (need|want)|calc|eval|write down|approximate|find out|show me|take|name"
    "|what must be)",
)
rule("target", "{value}", partial(ask, "value"))
rule("target", "{value} at {equation}", lambda value, at: ask("value", node("with", value, at)))
rule("target", "{query}", partial(ask, "value"))
rule(
    "target",
    "[value~ of] {atoms}",
    lambda values: (
        ask("value", node("tuple", *values.args))
        if len(values.args) > 1 and free_symbols(values)
        else None
    ),
)
rule("target", "{them}", lambda them: ask("value", node("members", them)))
rule(
    "target",
    "{party} [whose (sum|total) is {value}] [and] [[whose] product is {value}]",
    lambda *parts: _described(*parts),
)
rule(
    "question",
    "solve for {value}",
    lambda value: None if value.head in ("symbol", "with") else ask("value", value),
)
rule(
    "question",
    "solve for {statement} in {equation}",
    lambda bound, e: ask("solve", both(e, bound), *map(symbol, free_symbols(bound))),
)
rule(
    "question",
    "what number results (when|if) {value} is (increased|raised) by {share}",
    lambda value, share: (
        ask("value", formula("A (1 + B)", value, share)) if share.head == "percent" else None
    ),
)


def _described(party: Node, total: Node | None, product: Node | None) -> Node:
    said = (("sum", total), ("product", product))
    facts = [node("=", aggregate(way, party), value) for way, value in said if value]
    return ask("value", node("with", node("members", party), *facts))


rule(
    "target",
    "[(set|range) of] [<all>] {group}",
    lambda group: ask("value" if group.text == "one" else "all", group),
)
rule(
    "target",
    "[set of] <all> [possible] {names}",
    lambda names: ask("all", Node("group", (joined("items", names.args),), "many")),
)
rule("target", "(a|only|unique) {group}", partial(ask, "value"))
rule(
    "target",
    "(first|smallest) {count} {group}",
    lambda k, group: ask("all", node("first", k, group)),
)
rule("question", "<find> [<courtesy>] {target}")
rule(
    "question",
    "<find> {style} {value}",
    lambda style, value: ask("value", node("with", value, style)),
)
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
    "<find> {name} satisfying {equation}",
    lambda name, e: ask("value", node("with", name, e)),
)
rule(
    "question",
    "<find> {name} <that> {verb}",
    lambda name, verb: ask("value", node("with", name, about(verb, name))),
)
rule(
    "question",
    "<find> <all> {names} (satisfying|<that> <satisfy>) {equation}",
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
    "(is|are|does|do|will|would) [<following>] [<relation>] {statement} [true|hold|be true"
    "|satisfied|hold true]",
)
rule("inverted", "(is|are) {value} {predicate}", lambda value, test: about(test, value))
rule("inverted", "(will|would) {value} be {predicate}", lambda value, test: about(test, value))
rule("inverted", "(does|do|will|would) {value} {verb}", lambda value, verb: about(verb, value))
rule(
    "inverted",
    "(is|does|will|would) {value} [be] (equal [to]|same as|equivalent to) {value}",
    "A = B",
)
rule("inverted", "(is it true that|do we have) {clause}")
rule("inverted", "are {value} and {value} (equal|equivalent)", "A = B")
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
rule(
    "question",
    "which is {extreme} {operand} or {operand}",
    lambda way, a, b: ask("value", aggregate(way, node("items", a, b))),
)
rule("question", "(when|where) {inverted}", lambda clause: ask("solve", clause))
# "Is it this or that?" asks which.
rule("question", "<pause> {inverted}", lambda c: None if c.head == "or" else ask("verify", c))
rule(
    "question",
    "(check|verify|determine|test|decide|tell me|show) (if|whether|that) {clause}",
    lambda clause: None if clause.head == "or" else ask("verify", clause),
)
rule("question", "(verify|prove|show) [that] [<relation>] {statement}", partial(ask, "verify"))


def _how_many(group: Node, condition: Node | None = None) -> Node | None:
    return (
        ask("value", aggregate("count", narrowed(group, condition)))
        if group.text != "one"
        else None
    )


rule(
    "collection",
    "<all> {name} ((<that> <satisfy>|satisfying) {equation}|<such> {clause})",
    lambda x, e: Node("group", (x, e), "many"),
)
rule("group", "{name} values", lambda x: Node("group", (x,), "many"))
rule(
    "operand",
    "{extreme} {name} <such> {equation}",
    lambda way, x, e: aggregate(way, Node("group", (x, e), "one")),
)


@phrase("operand", "probability that a [randomly (chosen|selected)] {group} {verb}")
def _chance(group: Node, verb: Node) -> Node | None:
    if group.head != "group" or group.text != "one":
        return None
    return node("div", aggregate("count", narrowed(group, verb)), aggregate("count", group))


rule("there", "(are there|exist|there are|are possible)")
rule("question", "for how many {group} {inverted}", _how_many)
rule("question", "how many {group} {verb}", _how_many)
rule("question", "how many {group} [<there>]", _how_many)
rule("question", "how many {group} <there> {modifier}", _how_many)
rule("question", "how many {group} are such that {clause}", _how_many)
rule(
    "question",
    "how many {group} are (solutions (to|of)|[there] in solution set of) {equation}",
    lambda group, e: _how_many(group, node("satisfies", IT, e)),
)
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


rule(
    "question",
    "solve [(by|using) <method>|simultaneously] {equation}",
    partial(ask, "solve"),
)
rule("question", "<find> [<all>] [real] solutions", ask("solve", both()))
rule("question", "solve [<following>] <relation>", ask("solve", both()))
rule(
    "question",
    "(isolate {name} in|make {name} subject [of|in]) {equation}",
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
    "(simplify|reduce|(combine|collect) like terms [in])": "simplify",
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
rule(
    "question",
    "{command} {value} [<fully>]",
    lambda verb, value: None if value.text == "denominator" else ask(verb, value),
)
rule("question", "{command} (by|using) <method> {value}", ask)
rule("question", "{command} [<following>] <label> <fully> {value}", ask)
rule("question", "(<write>|convert|change|turn|round) {value}", partial(ask, "restate"))
rule(
    "question",
    "(<write>|simplify|convert) [value of] [<following>] [<label>] {style} {value}",
    lambda style, value: ask("restate", node("with", value, style)),
)
rule(
    "question",
    "(<write>|round) {style} [{style}] {value}",
    lambda style, more, value: ask("restate", node("with", value, both(style, more))),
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
