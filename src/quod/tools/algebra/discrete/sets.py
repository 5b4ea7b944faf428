"""The shape of `{element : conditions}` and of the calls that take one.

Every name in such a set is an integer. The set lists its element once for each solution, in
rising order of the names; `distinct` removes repeats.
"""

from quod.notation.tree import Node, conjuncts

SUMMARIES = frozenset(
    {"count", "sumof", "productof", "meanof", "gcdof", "lcmof", "least", "greatest", "only"}
)
SELECTIONS = frozenset({"first", "last", "distinct"})


def is_set(tree: Node) -> bool:
    return tree.head == "such_that" or (tree.head == "call" and tree.text in SELECTIONS)


def is_summary(tree: Node) -> bool:
    return tree.head == "call" and tree.text in SUMMARIES and is_set(tree.args[0])


def own_names(*trees: Node) -> list[str]:
    """The names in these trees, outside any set or sum that they hold."""
    names: list[str] = []
    for tree in trees:
        if tree.head == "symbol":
            names.append(tree.text)
        elif tree.head in ("sum", "product"):
            names += [name for name in own_names(*tree.args) if name != tree.args[1].text]
        elif tree.head != "such_that":
            names += own_names(*tree.args)
    return list(dict.fromkeys(names))


def conditions_of(found: Node) -> list[Node]:
    return conjuncts(found.args[1])
