"""Arithmetic and geometric sequences, and counting."""

from functools import partial

from quod.notation.tree import Node, call, free_symbols, joined, node, number, substitute, value_of
from quod.tools.algebra.english.engine import formula, phrase, rule
from quod.tools.algebra.english.meaning import ask, both, fact, has, query, surely

# A problem has one sequence, so `term`, `terms` and the rest need not say which.
rule(
    "progression", "[infinite|finite] arithmetic (sequence|progression|series)", fact("arithmetic")
)
rule("progression", "[infinite|finite] geometric (sequence|progression|series)", fact("geometric"))
rule("progression", "increasing {progression}", lambda kind: both(kind, fact("increasing")))
rule(
    "progression",
    "{progression} of {kind}",
    lambda sequence, kind: both(sequence, fact("each term", both(*kind.args[1:]))),
)
for _kind in ("arithmetic", "geometric"):
    rule(
        "clause",
        f"sequence {{several}} is {_kind}",
        lambda terms, kind=_kind: both(fact(kind), fact("terms", *terms.args)),
    )
rule("sequence", "{sequence} (starts|begins) [with] {several}", lambda s, t: _begun(s, t))


def _begun(sequence: Node, terms: Node) -> Node:
    leading = [term for term in terms.args if term.head != "ellipsis"]
    return both(sequence, fact("terms", *leading, node("ellipsis")))


rule("sequence", "[a|this|that|<following>|a certain|same] {progression}")
rule("sequence", "[this|that|same] (sequence|series|progression)", both())
rule(
    "sequence",
    "[<following>] {progression} {several}",
    lambda kind, terms: both(kind, fact("terms", *terms.args)),
)
rule(
    "sequence",
    "{sequence} [is formed] (with|whose|has|having|in which|for which|where) {features}",
    both,
)
rule("feature", "[a] {aspect} [of|is|equal to] {operand}", "A = B")
rule("features", "{feature}")
rule("features", "{features} [and] [whose] {feature}", both)
rule("aspect", "{ordinal} term", partial(node, "term"))
rule("aspect", "common difference", Node("step", (), "arithmetic"))
rule("aspect", "common ratio", Node("step", (), "geometric"))
rule("aspect", "sum of [its] first {expression} terms", partial(node, "terms"))
rule("aspect", "sum of [its] first {spelt} terms", partial(node, "terms"))
rule(
    "operand",
    "{aspect} (of|in) [<following>] {progression} {expression}",
    lambda aspect, kind, series: _of_series(aspect, kind, series),
)


def _of_series(aspect: Node, kind: Node, series: Node) -> Node | None:
    if series.head != "sum" or series.args[2].text != "1":
        return None
    terms = [substitute(series.args[0], {series.args[1].text: number(k)}) for k in (1, 2, 3)]
    return node("with", aspect, kind, fact("terms", *terms, node("ellipsis")))


rule("aspect", "number of terms", node("length"))
rule("aspect", "sum to {expression}", lambda end: node("total") if end.text == "oo" else None)
rule("feature", "[a] sum [of|is] {operand}", lambda total: node("=", node("total"), total))
rule("operand", "[its] {aspect}")
rule("operand", "{aspect} (of|in) {sequence}", partial(node, "with"))
rule(
    "operand",
    "sum of [[<all>] terms (of|in)] {sequence}",
    lambda sequence: node("with", node("total"), sequence),
)
rule(
    "operand",
    "sum of {ordinal} and {ordinal} terms",
    lambda a, b: node("add", node("term", a), node("term", b)),
)
rule("clause", "{sequence}", lambda sequence: None if sequence == both() else sequence)
rule(
    "clause",
    "[sequence] {several} (form~|<be> [in]|<be> (consecutive|first <spelt>) terms (of|in)) [a]"
    " {progression} [in (that|this) order]",
    lambda terms, kind: both(kind, fact("terms", *terms.args)),
)
rule(
    "clause",
    "first {count} terms (of|in) {sequence} are {several} [respectively|in (that|this) order]",
    lambda k, s, terms: (
        both(s, fact("terms", *terms.args)) if value_of(k) == len(terms.args) else None
    ),
)
rule(
    "clause",
    "{ordinal} and {ordinal} terms [(of|in) {sequence}] are {operand} and {operand} [respectively]",
    lambda j, k, s, a, b: both(s, node("=", node("term", j), a), node("=", node("term", k), b)),
)
rule(
    "question",
    "how many (terms|integers|numbers) (are [there] in {sequence}|does {sequence} have|belong"
    " to {sequence})",
    lambda s: ask("value", node("with", node("length"), s)),
)

rule(
    "operand",
    "{aspect} (of|in) [sequence|series] {several}",
    lambda aspect, terms: _of_listed(aspect, terms) if aspect.head != "term" else None,
)


def _of_listed(aspect: Node, terms: Node) -> Node | None:
    """Three or more numbers show for themselves which kind of sequence they begin."""
    if (
        len(terms.args) < 3
        or free_symbols(terms)
        or has(node("items", *terms.args[:3]), "ellipsis")
    ):
        return None
    tests = {"arithmetic": "B - A = C - B", "geometric": "B^2 = A C"}
    kinds = [kind for kind, test in tests.items() if surely(formula(test, *terms.args[:3]))]
    return node("with", aspect, fact(kinds[0]), fact("terms", *terms.args)) if kinds else None


@phrase("pattern", "[<following>] [sequence|series|pattern|list] {several}")
def _without_final_dots(terms: Node) -> Node:
    return node("items", *terms.args[: -1 if terms.args[-1].head == "ellipsis" else None])


query("next (term|number) [in|of|after] {pattern}", "next term of {0}")
query(
    "([formula for] (general|nth) term|formula|rule|explicit formula) (of|for) {pattern}",
    "general term of {0}",
)
rule(
    "question",
    "what comes next [in|after] {pattern}",
    lambda terms: ask("value", Node("request", (terms,), "next term of {0}")),
)
rule(
    "query",
    "{ordinal} term (of|in) {pattern}",
    lambda k, terms: Node("request", (terms, k), "general term of {0} at {1}"),
)
rule(
    "question",
    "how many (terms|numbers|integers) are [there] in {pattern}",
    lambda terms: (
        ask("value", node("with", node("length"), fact("arithmetic"), fact("terms", *terms.args)))
        if len(terms.args) > 4
        else None
    ),
)

# Counting, where nothing but the numbers matters.
rule(
    "things",
    "[distinct|different] (people|persons|students|books|objects|items|things|cards|players"
    "|members|elements|friends|children|toppings|candidates|runners|guests)",
)
rule("team", "(committee~|team~|group~|subset~|hand~|set~)")
rule("pool", "[a (group|set|class|club|deck|total|pool) of] {count} [<things>]")
rule(
    "ways",
    "([in] how many [different|distinct|possible] ways (are there to|can (you|we|i|one)|to)"
    "|[<find>] number of ways to)",
)
rule("passive", "[in] how many [different|distinct|possible] ways can")
rule(
    "selection",
    "({count} [<things>]|a <team> of {count} [<things>]|a {count} (person|member|card) <team>)",
)
rule("among", "(from [among]|out of|among)")
rule("counted", "<ways> (choose|select|pick|form) {selection} <among> {pool}", "binomial(B, A)")
rule(
    "counted",
    "<passive> {selection} be (chosen|selected|picked|formed) <among> {pool}",
    "binomial(B, A)",
)
rule(
    "counted",
    "how many [different|distinct] (<team> of {count} [<things>]|{count} (person|member|card"
    "|element) <team>) can be (chosen|selected|formed|made|dealt) <among> {pool}",
    "binomial(B, A)",
)
rule("row", "(in a (row|line|straight line|queue)|on a shelf)")
rule("ring", "(in a circle|(around|at) a (round|circular) table)")
rule("arranged", "(be (arranged|ordered|seated|lined up|placed)|sit|stand|line up)")
rule("counted", "<ways> (arrange|order|line up|seat|permute) {pool} [<row>]", "A!")
rule("counted", "<passive> {pool} <arranged> [<row>]", "A!")
rule("counted", "<ways> (arrange|seat) {pool} <ring>", "(A - 1)!")
rule("counted", "<passive> {pool} <arranged> <ring>", "(A - 1)!")
rule("counted", "how many subsets does a set (of|with) {count} elements have", "2^A")
rule("question", "{counted}", partial(ask, "value"))
rule("operand", "[number of] combinations of {pool} taken {count} at a time", "binomial(A, B)")
rule("operand", "[number of] permutations of {pool} taken {count} at a time", "permutations(A, B)")
rule("operand", "[number of] permutations of {count} <things>", "A!")
rule("letters", "[<all>] letters (of|in) [word] {expression}")


@phrase(
    "counted",
    "<ways> (arrange|rearrange|order|permute) {letters}",
    "<passive> {letters} be (arranged|rearranged|ordered)",
    "how many [possible] [distinct|different] (arrangements|permutations) (of {letters}"
    " [are there]|are there"
    " of {letters})",
    "[<find>] number of [distinct|different] (arrangements|permutations) of {letters}",
)
def _anagrams(counts: Node) -> Node | None:
    """The tokens hold a word as the list of how often each of its letters occurs."""
    if counts.head != "list" or not all(count.text.isdigit() for count in counts.args):
        return None
    repeats = [call("factorial", count) for count in counts.args if count.text != "1"]
    orders = formula("A!", number(sum(int(count.text) for count in counts.args)))
    return node("div", orders, joined("mul", repeats)) if repeats else orders
