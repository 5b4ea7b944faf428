"""More ways to relate numbers: proportion, ratio, nearness, and looking back to an equation."""

from functools import partial

from quod.notation.tree import Node, call, free_symbols, joined, node
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    THAT_EQUATION,
    about,
    aggregate,
    ask,
    both,
    fact,
    narrowed,
    negated,
)

# "The equation ... has two solutions. What is their sum?"
rule("earlier", "(these|those|its|both)")
for _pattern, _size in (("solutions", "many"), ("roots", "roots"), ("solution", "one")):
    rule(
        "kind",
        f"[<earlier>] [two] {_pattern} [of (this|that) equation] <!preposition>",
        Node("solutions", (THAT_EQUATION,), _size),
    )
rule("preposition", "(of|to|for|in|set|that|which|separated|are|is)")
rule("verb", "<satisfy> (this|that|these|given) (condition~|inequality)", lambda: _satisfied())
rule(
    "clause",
    "[a] {equation} has <spelt> (solutions|roots)",
    lambda e: e if len(free_symbols(e)) == 1 else None,
)


def _satisfied() -> Node:
    return node("satisfies", IT, THAT_EQUATION)


# "y varies inversely with x. If y = 4 when x = 3, find y when x = 6."
rule("varying", "(varies|vary) directly (as|with)", "it")
rule("varying", "(varies|vary) inversely (as|with)", "1/it")
rule("varying", "is [directly] proportional to", "it")
rule("varying", "is inversely proportional to", "1/it")
rule("factor", "{varying} {operand}", about)
rule("factor", "(varies|vary) jointly (as|with) {operand} and {operand}", "A B")
rule("factor", "{factor} and directly (as|with) {operand}", "A B")
rule("factor", "{factor} and inversely (as|with) {operand}", "A/B")
rule("clause", "{operand} {factor}", partial(fact, "varies"))
rule("covarying", "(are [directly] proportional|vary directly)", "it")
rule("covarying", "(are inversely proportional|vary inversely)", "1/it")
rule(
    "clause",
    "[numbers|variables|quantities] {operand} and {operand} {covarying}",
    lambda y, x, way: fact("varies", y, about(way, x)),
)
rule("setting", "{statement}", lambda s: s if s.head in ("=", "items", "and") else None)
rule("setting", "{name} (is|equals) {expression}", "A = B")
rule("setting", "{setting} and {setting}", both)
rule("instance", "{setting} when {setting}", both)
rule("instance", "when {setting} [then] {setting}", both)
rule("clause", "{instance}", partial(fact, "instance"))

rule(
    "clause",
    "{operand} and {operand} are in [a] ratio [of] {ratio}",
    lambda a, b, r: formula("A/B = C/D", a, b, *r.args) if len(r.args) == 2 else None,
)
rule(
    "clause",
    "ratio of {value} to {operand} is {ratio}",
    lambda a, b, r: formula("A/B = C/D", a, b, *r.args) if len(r.args) == 2 else None,
)


@phrase("question", "(divide|split|share) {operand} (in|into) [a] ratio [of] {ratio}")
def _shared_out(total: Node, ratio: Node) -> Node | None:
    if free_symbols(node("items", total, ratio)):
        return None
    shares = [formula("A B/C", total, part, joined("add", ratio.args)) for part in ratio.args]
    return ask("value", node("tuple", *shares))


rule("nearby", "(closest|nearest) to")
rule("whole", "(integer|whole number)")
rule("operand", "<whole> <that> is <nearby> {operand}", "round(A)")
rule(
    "question", "(what|which) <whole> is <nearby> {value}", lambda v: ask("value", call("round", v))
)
rule(
    "question", "{value} is <nearby> (what|which) <whole>", lambda v: ask("value", call("round", v))
)
rule(
    "clause",
    "{value} (is|lies) between [two] consecutive integers {name} and {name}",
    lambda v, a, b: None if free_symbols(v) else formula("B = floor(A) and C = ceil(A)", v, a, b),
)
rule(
    "question",
    "{value} <equals> {expression} [raised] to what power",
    lambda value, base: ask("value", formula("log(A, B)", value, base)),
)
rule(
    "question",
    "what number (must|should|can|do) ([we|you] add|be added) to {value} to (get|obtain|make)"
    " {value}",
    lambda start, end: ask("value", formula("B - A", start, end)),
)
rule(
    "question",
    "by (how much|what [common] (fraction|number)) does {value} exceed {value}",
    lambda a, b: ask("value", formula("A - B", a, b)),
)
rule(
    "question",
    "how much (greater|larger|more|bigger) is {value} than {value}",
    lambda a, b: ask("value", formula("A - B", a, b)),
)

# "When x is tripled, the result is 12."
for _pattern, _formula in {
    "doubled": "2A",
    "tripled": "3A",
    "halved": "A/2",
    "squared": "A^2",
    "cubed": "A^3",
    "(multiplied by) {amount_of_change}": "A B",
    "(divided by) {amount_of_change}": "A/B",
    "(increased by|added to) {amount_of_change}": "A + B",
    "(decreased by) {amount_of_change}": "A - B",
    "(subtracted from) {amount_of_change}": "B - A",
}.items():
    rule("outcome", f"{{value}} is {_pattern}", _formula)
    rule("outcome", f"{{outcome}} [and] [then] [result is] {_pattern}", _formula)
rule("amount_of_change", "{operand}", lambda size: None if size.head == "percent" else size)
rule("clause", "(when|if) {outcome} (result|answer) is {value}", "A = B")
rule("operand", "(result|sum|difference|product) when {outcome}")

rule(
    "operand",
    "(sum|product) of ({expression}|{loose}) <!more_terms>",
    lambda e: e if e.head in ("add", "mul", "sum") and not free_symbols(e) else None,
)
rule("more_terms", "(and|from|for|as|<expression>|<statement>|<count>)")
rule("inverted", "(will|would|are) {value} and {value} [be] equal", "A = B")
rule("inverted", "is {equation} not (satisfied|true)", negated)
rule(
    "question",
    "{clause} for (what|which) {group}",
    lambda clause, group: ask("value" if group.text == "one" else "all", narrowed(group, clause)),
)
for _word, _way in (("minimized", "least"), ("maximized", "greatest")):
    rule(
        "question",
        f"(for|at) (what|which) [real] value of {{name}} is {{value}} {_word}",
        lambda x, f, way=_way: ask("value", node("with", x, fact(way, f, x))),
    )
for _word, _verb in (("percent", "percent"), ("fraction", "value")):
    rule(
        "question",
        f"what {_word} of [<all>] {{group}} {{verb}}",
        lambda group, test, verb=_verb: ask(
            verb, node("div", aggregate("count", narrowed(group, test)), aggregate("count", group))
        ),
    )
rule(
    "clause",
    "{collection} (have|has) {measures}",
    lambda items, said: both(*(node("=", aggregate(m.text, items), *m.args) for m in said.args)),
)
for _pattern, _operation in {
    "(sum|total)": "sum",
    "product": "product",
    "[positive] difference": "gap",
    "([arithmetic] mean|average)": "mean",
    "geometric mean": "geometric mean",
}.items():
    rule(
        "measures",
        f"a {_pattern} of {{operand}}",
        lambda size, way=_operation: node("items", Node("measure", (size,), way)),
    )
rule("measures", "{measures} and {measures}", lambda a, b: node("items", *a.args, *b.args))
