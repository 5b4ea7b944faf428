"""The meanings of phrases. They are notation trees, with a few heads of their own:

| head | text | args |
|---|---|---|
| `group` | `one` or `many` | the element, then conditions; one on `it` holds of each name |
| `solutions` | `one`, `many`, or `roots` with repeats | an equation, then conditions on `it` |
| `image` | | a collection, and a formula in `it` |
| `first`, `last` | | a count, and a collection |
| `party` | `consecutive` or empty | how many unnamed numbers, and their group; later, `them` |
| `aggregate` | `sum`, `product`, `count`, `least`, `greatest`, `mean`, ... | a collection |
| `with` | | a value, then facts that its phrase brought along |
| `request` | formal text with `{0}`, `{1}` for the arguments | |
| `ask` | `value`, `all`, `solve` or a formal verb | what is asked for |
| `solves`, `satisfies`, `undefined`, `mark`, `fact`, ... | | what `statements` makes plain |
| `style` | the ending of a formal request | |

A predicate is a statement about `it`.
"""

from collections.abc import Callable, Iterable

from quod.core.errors import UnsolvedError
from quod.notation.tree import Node, conjuncts, constant, joined, node, rewrite, symbol, walk
from quod.tools.algebra.english.engine import rule

IT = symbol("it")
TRUE = constant("true")
OWNER = symbol("its")  # whose square "its square" is: the nearest group's element, not the subject
THEM = node("them")
THAT_EQUATION = node("that equation")  # the one that "its roots" and "this condition" look back to
UNNAMED = symbol("number")  # the unknown of "twice a number"
# Marks among a group's conditions.
USUALLY_POSITIVE = Node("mark", (IT,), "positive")  # as "multiples of 3" are, if they are counted
CONSTANT = Node("mark", (IT,), "constant")
VALUED = Node("mark", (IT,), "valued")  # the noun is "value", which "of x" may follow
Bounds = tuple[Node | None, Node, Node]  # the variable, if they name it, and the two ends

_BINDERS = ("group", "solutions")
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class DeclinedError(Exception):
    """This way of parsing the text has no formal reading."""


def about(predicate: Node, subject: Node) -> Node:
    """The predicate with the subject for `it`. An inner collection keeps its own `it`."""
    if predicate == IT:
        return subject
    if predicate.head in _BINDERS or not predicate.args:
        return predicate
    if predicate.head == "image":
        return node("image", about(predicate.args[0], subject), predicate.args[1])
    return Node(predicate.head, tuple(about(a, subject) for a in predicate.args), predicate.text)


def each(predicate: Node, subjects: Iterable[Node]) -> Node:
    """The predicate of every subject; `distinct` is of them together."""
    subjects = tuple(subjects)
    said = []
    for part in conjuncts(predicate):
        if part.head == "distinct":
            said += [node("!=", a, b) for n, a in enumerate(subjects) for b in subjects[n + 1 :]]
        else:
            said += [about(part, subject) for subject in subjects]
    return both(*said)


def both(*statements: Node | None) -> Node:
    parts = [part for s in statements if s for part in conjuncts(s) if part != TRUE]
    return joined("and", list(dict.fromkeys(parts)) or [TRUE])


def negated(statement: Node) -> Node:
    if statement.head in _OPPOSITES:
        return Node(_OPPOSITES[statement.head], statement.args)
    return node("not", statement)


def denied(predicate: Node) -> Node | None:
    """ "Not divisible by 3 and 5" may deny each or both, so it has no meaning here."""
    parts = conjuncts(predicate)
    return (
        None
        if len(parts) > 1 and len({p.head for p in parts}) == 1 == len({p.args[-1] for p in parts})
        else negated(predicate)
    )


def members(tree: Node) -> tuple[Node, ...]:
    return tree.args if tree.head in ("items", "tuple") else (tree,)


def stated(group: Node) -> Node:
    """A group's conditions, said of its element."""
    return each(both(*group.args[1:]), members(group.args[0]))


def owned(tree: Node, owner: Node) -> Node:
    return rewrite(tree, lambda part: owner if part == OWNER else part)


def narrowed(group: Node, *conditions: Node | None) -> Node:
    joint = owned(both(*group.args[1:], *conditions), IT)
    said = [part for part in conjuncts(joint) if part != TRUE]
    return Node(group.head, (group.args[0], *said), group.text)


def aggregate(operation: str, collection: Node) -> Node:
    return Node("aggregate", (collection,), operation)


def fact(name: str, *args: Node) -> Node:
    return Node("fact", args, name)


def request(template: str) -> Callable[..., Node]:
    return lambda *parts: Node("request", tuple(part for part in parts if part), template)


def query(pattern: str, template: str) -> None:
    """A noun phrase that a question may ask for, and the formal request that finds it."""
    rule("query", pattern, request(template))


def has(tree: Node, *heads: str) -> bool:
    return any(part.head in heads for part in walk(tree))


def ask(verb: str, *args: Node) -> Node:
    return Node("ask", args, verb)


def surely(statement: Node) -> bool:
    """Whether it is about numbers alone, and true."""
    from quod.notation.numeric import evaluate

    try:
        return evaluate(statement) is True
    except UnsolvedError:
        return False
