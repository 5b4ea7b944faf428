"""How tightly each kind of node binds, which tells both printers where brackets go."""

from itertools import pairwise

from quod.notation.tree import COMPARISONS, RELATIONS, Node

ITEMS, OR, AND, RELATION, SETS, SUM, SIGNED, PRODUCT, POWER, ATOM = range(10)
_LEVELS = {
    "items": ITEMS,
    "or": OR,
    "and": AND,
    "not": RELATION,
    **dict.fromkeys(RELATIONS, RELATION),
    **dict.fromkeys(("union", "intersection", "without"), SETS),
    "add": SUM,
    "neg": SIGNED,
    "plusminus": SIGNED,
    "mul": PRODUCT,
    "div": PRODUCT,
    **dict.fromkeys(("pow", "degrees", "percent"), POWER),
}


def level_of(tree: Node) -> int:
    if tree.head == "call" and tree.text in ("factorial", "factorial2"):
        return POWER
    return _LEVELS.get(tree.head, ATOM)


def is_chain(tree: Node) -> bool:
    """Whether an `and` can be written as `a < b <= c`."""
    links = tree.args
    heads = {link.head for link in links}
    return (
        heads <= COMPARISONS
        and any(heads <= way for way in ({"<", "<="}, {">", ">="}, {"="}))
        and all(left.args[1] == right.args[0] for left, right in pairwise(links))
    )
