"""Where a function rises, falls and bends."""

from quod.notation.tree import Node, as_interval, node
from quod.tools.algebra.english.engine import phrase, rule
from quod.tools.algebra.english.meaning import IT, ask, fact, query, request

rule("upward", "(concave (up|upward~)|convex)")
rule("downward", "concave (down|downward~)")
rule("either", "(and|or) [[those] <whereabouts>] [it is|is it]")
for _pattern, _verb in {
    "[strictly] increasing": "increasing intervals",
    "[strictly] decreasing": "decreasing intervals",
    "(increasing <either> decreasing|decreasing <either> increasing)": "monotonicity",
    "<upward>": "concave up intervals",
    "<downward>": "concave down intervals",
    "(<upward> <either> (<downward>|down|downward~)|<downward> <either> <upward>)": "concavity",
}.items():
    rule("trend", _pattern, lambda verb=_verb: verb)
for _pattern, _verb in {
    "increase": "increasing intervals",
    "decrease": "decreasing intervals",
    "(increase (and|or) [of] decrease|monotonicity)": "monotonicity",
    "concavity": "concavity",
}.items():
    rule("tendency", _pattern, lambda verb=_verb: verb)

rule("stretches", "[all] [open] interval~")
rule("whereabouts", "(where|(on|in|over|for) which)")
rule("trending", "[function] {curve}")


def _of(curve: Node, verb: str) -> Node:
    return request(f"{verb} of {{0}}")(curve)


rule("query", "<stretches> <whereabouts> {trending} is {trend}", _of)
rule("query", "<stretches> of {tendency} (of|for) {trending}", lambda verb, f: _of(f, verb))
rule("query", "{trend} <stretches> (of|for) {trending}", lambda verb, f: _of(f, verb))


@phrase(
    "question",
    "(where|(on|in|over|for) (what|which) <stretches>) is {trending} {trend}",
    "for (what|which) values of <name> is {trending} {trend}",
    "<find> (where|(on|in|over) (what|which) <stretches>) {trending} is {trend}",
    "(where|(on|in|over) (what|which) <stretches>) does {trending} {tendency}",
)
def _where(curve: Node, verb: str) -> Node:
    return ask("value", _of(curve, verb))


rule(
    "question",
    "(<find>|discuss|describe) concavity of {trending}",
    lambda curve: _where(curve, "concavity"),
)


rule("interval", "(on|over|in) [closed] [interval] {region}")
query("[all] extrema [of|for] {curve} <!interval>", "extrema of {0}")


@phrase("query", "[all] extrema [of|for] {curve} {interval}")
def _extrema_on(curve: Node, region: Node) -> Node | None:
    """On a closed interval, and with no "local", the greatest and least values are meant."""
    within = fact("domain", node("in", IT, as_interval(region)))
    return (
        node("with", _of(curve, "maximum and minimum"), within) if region.head == "list" else None
    )
