"""Whole problems: what is given, one question, and remarks on the answer's form.

The meaning of a problem is the tuple of its parts, in any order.
"""

from quod.notation.tree import Node, as_interval, conjuncts, free_symbols, node, symbol
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import (
    IT,
    about,
    aggregate,
    both,
    each,
    fact,
    members,
    stated,
)

Parts = tuple[Node, ...]

rule("clause", "[<following>] [<relation>] {statement} [<holds>]")
rule("holds", "(hold~|<be> (true|satisfied|valid))")
rule(
    "clause",
    "[<following>] [<spelt>] (function~|polynomial~|quadratic|matrix|matrices|vector~"
    "|number|expression"
    "|operation|sequence) {statement}",
)
rule("clause", "{value} <equals> {value}", lambda a, b: _equated(a, b))
rule(
    "clause",
    "{collection} (add up|add|sum) to {value}",
    lambda items, total: _equal(aggregate("sum", items), total),
)
rule("clause", "{party} differ by {value}", lambda items, gap: _equal(aggregate("gap", items), gap))
rule(
    "clause",
    "({party}|{them}) {verb}",
    lambda items, verb: Node("of each", (items, node("group", IT, verb))),
)
rule("clause", "[<following>] [<relation>] {equation} has [a|real] solution~ [<tuple>]")
rule("clause", "{names} <be> (functions|polynomials)", lambda _: both())
rule("clause", "{several} <be> (functions|polynomials)", lambda _: both())
rule(
    "clause",
    "sequence ({several}|{expression})",
    lambda terms: both() if terms.head in ("items", "index") else None,
)
rule(
    "clause",
    "[a] sequence [{several}|{expression}] (<defined>|satisfies|defined [recursively] (by|as)|for"
    " which|such that) {statement}",
    lambda _, statement: statement,
)
rule("clause", "[both] {subjects} {verb}", lambda subjects, verb: each(verb, subjects.args))
rule(
    "clause", "{several} are equal", lambda v: both(*(node("=", v.args[0], x) for x in v.args[1:]))
)
rule(
    "clause",
    "{several} are {several} respectively",
    lambda a, b: both(*map(_equal, a.args, b.args)) if len(a.args) == len(b.args) else None,
)
rule("clause", "{names} {adjective}", lambda names, quality: each(quality, names.args))
rule(
    "clause",
    "{names} a {group}",
    lambda names, group: (
        each(both(*group.args[1:]), names.args)
        if group.head == "group" and group.args[0] == IT
        else None
    ),
)
rule("clause", "{names} {restriction}", lambda names, test: each(test, names.args))
rule(
    "clause",
    "{subjects} <be> [chosen] (such|so) that {clause}",
    lambda subjects, clause: node("with", clause, *(_equal(s, s) for s in subjects.args)),
)
rule("clause", "{statement} or {statement}", lambda a, b: node("or", a, b))
rule("subjects", "{values}", lambda values: None if values.args[0].text == "defined" else values)
rule("subjects", "[a|<spelt>] {group}", lambda group: _subjects(group))


def _equal(left: Node, right: Node) -> Node:
    return node("=", left, right)


def _equated(left: Node, right: Node) -> Node | None:
    """ "x is a number" and "f is defined by f(x) = ..." are not equations."""
    own = right.text == "defined" and right.args[0].text == left.text
    return (
        None
        if own or right.text == "indefinite" or (left.text == "op" and not left.args)
        else _equal(left, right)
    )


def _subjects(group: Node) -> Node | None:
    if group.head != "group" or group.args[0] == IT:
        return None
    first, *rest = members(group.args[0])
    return node("items", node("with", first, stated(group)), *rest)


@phrase(
    "clause", "[there (exist~|is|are)] [a|some|certain|a certain|a given|a unique|<spelt>] {group}"
)
def _introduced(group: Node) -> Node | None:
    return (
        stated(group)
        if group.head == "group" and group.args[0] != IT and len(group.args) > 1
        else None
    )


@phrase("clause", "{names} <be> [<spelt>] {group}")
def _introduced_by_name(names: Node, group: Node) -> Node | None:
    return (
        each(both(*group.args[1:]), names.args)
        if group.head == "group" and group.args[0] == IT and group.text == "many"
        else None
    )


@phrase("ambit", "(for|over) <all> ({group}|{names} <!more>)")
def _for_all(subject: Node) -> Node | None:
    if subject.head == "items":
        return fact("all", subject)
    if subject.head != "group" or subject.args[0] == IT:
        return None
    return both(fact("all", node("items", *members(subject.args[0]))), stated(subject))


@phrase("ambit", "for <all> {statement}")
def _for_all_that(statement: Node) -> Node | None:
    return both(fact("all", node("items", *map(symbol, free_symbols(statement)))), statement)


rule("ambit", "(for|over) {group}", _introduced)
rule(
    "ambit",
    "as {name} (ranges|varies) over [<all>] {kind}",
    lambda x, kind: about(both(*kind.args[1:]), x) if kind.head == "group" else None,
)
rule(
    "ambit",
    "(for|over|on|in|among) [<all>] {kind}",
    lambda kind: (
        fact("domain", both(*kind.args[1:]))
        if kind.head == "group" and kind.text == "many"
        else None
    ),
)
rule(
    "ambit",
    "(on|over|in|within) [[closed|open] interval|domain|range] {region}",
    lambda r: fact("domain", node("in", IT, as_interval(r))),
)
rule("ambit", "(on|over|in|within) (interval|domain|range) {statement}")
rule(
    "ambit",
    "between {value} and {value}",
    lambda a, b: None if a.head == "list" else fact("domain", formula("A < it < B", a, b)),
)

# Definitions of functions and operations.
rule(
    "defined",
    "(<be> (defined|given) [recursively] [by|as|such that|so that|by (formula|equation|rule)|as"
    " follows|to be]|denote~|represent~|mean~)",
)
rule("thing", "[a] (function|operation|binary operation|symbol|polynomial|sequence)")
rule("clause", "[<thing>] {value} <defined> {value}", _equated)
rule("clause", "[<thing>] [<expression>] <defined> {statement}")
rule("clause", "<thing> [<expression>] (<satisfy>|has property that) {statement}")
rule(
    "clause",
    "<expression> <be> <thing> (defined (by|as)|given by|(such|so) that|satisfying|for which"
    "|with) {statement}",
)
rule("clause", "define [<thing>] {value} (as|to be) {value}", _equated)
rule("clause", "define [<thing>] [<expression>] [by|as|(such|so) that|as follows] {statement}")
rule(
    "clause",
    "{statement} (if|when|for) {statement}",
    lambda a, b: fact("piece", a, b) if a.head == "=" and a.args[0].head == "apply" else None,
)
rule("clause", "{statement} otherwise", lambda a: fact("piece", a, both()))

rule("facts", "[that] {clause}", lambda clause: tuple(conjuncts(clause)))
rule(
    "facts",
    "{facts} ((and|but|while|<pause>) [that|also] {clause}|{statement})",
    lambda facts, clause: (*facts, *conjuncts(clause)),
)

rule(
    "opener",
    "(if|you are given|let|suppose|supposing|assume|assuming|given|consider|when|where|with"
    "|for|such that"
    "|so that|provided|we (have|know)|you know|it is (known|given)|subject to|using|in|for which"
    "|say|take|knowing|note|(we|you) are told|evaluated (when|at|for))",
)
rule("joint", "(and|but|also|then)")
rule(
    "given",
    "(<joint> [<opener>]|<opener>|<pause>) [that] {clause}",
    lambda clause: tuple(conjuncts(clause)),
)
rule("given", "({statement}|{ambit})", lambda clause: tuple(conjuncts(clause)))
rule("clause", "{ambit}")
rule("given", "[and] {style}", lambda style: (style,))
rule("given", "[and] {remark}", lambda remark: (remark,))
rule("given", "(.|<courtesy>)", lambda: ())
rule("givens", "{given}")
rule("givens", "{givens} {given}", lambda earlier, more: tuple(dict.fromkeys((*earlier, *more))))
rule(
    "courtesy",
    "(please|thanks|thank you|hi|hello|hey|ok|okay|for me|quickly|[and] show (your|all) (work"
    "|working|steps)"
    "|[and] show [me] steps|step by step|with steps|without [using] a calculator|by hand|in your"
    " head|mentally|on a number line|if necessary|exactly"
    "|if (it|one) exists|(by|using|with|via) <method>|if possible|when simplified|if any|quick"
    " question|question|problem|exercise)",
)
rule(
    "request",
    "((can|could|would|will) (you|someone) [please] [help me]|help me [to]|i (need|want|have) to"
    "|i would like to|how (do|can|would|should) (i|you|we)|how to|then|now|so|please|use"
    " <method> to)",
)
# Advice on a method changes nothing about the answer.
rule(
    "method",
    "(quadratic formula|factoring|factorization|completing square|[u|a] substitution|elimination"
    "|[integration by] parts|(chain|product|quotient|power) rule|implicit differentiation"
    "|[long|synthetic] division|binomial theorem|euclidean algorithm|gaussian elimination"
    "|rationalizing denominator|vieta formulas|difference of [two] squares|grouping"
    "|(first|second) derivative test|lhopital rule|partial fractions)",
)


@phrase("problem", "[{givens}] [<request>] {question} [{givens}]")
def _problem(before: Parts | None, question: Node, after: Parts | None) -> Parts:
    return tuple(dict.fromkeys((*(before or ()), *(after or ()), question)))
