"""The syntax tree: what was written, with nothing evaluated.

| head | text | args |
|---|---|---|
| `number` | `12`, `0.5`, `1.5e-3`, `0.1(6)` (repeating), `101_2` | |
| `symbol` | `x`, `x_1`, `theta`, `speed` | |
| `constant` | `pi`, `e`, `i`, `oo`, `true`, `Reals`, `Integers`, `Primes`, ... | |
| `add`, `mul` | | two or more; `a - b` is `add(a, neg(b))` |
| `neg`, `not`, `plusminus`, `degrees`, `percent` | | one |
| `div`, `pow` | | two |
| `call` | a name in the function table | its arguments |
| `apply` | a function that the user names, `f` | its arguments |
| `index` | a sequence's name | the index of `a_{n+1}` |
| `prime`, `inverse` | | a `symbol`, `apply` or `prime`: `y''`, `f'(2)`, `f^-1(x)` |
| `derivative` | | body, variable, order |
| `integral` | | body, variable, and perhaps lower, upper |
| `sum`, `product` | | body, variable, lower, upper |
| `limit` | the side: `+`, `-` or empty | body, variable, point |
| `=`, `!=`, `<`, `<=`, `>`, `>=`, `in`, `divides` | | two; a chain is an `and` of its links |
| `congruent` | | left, right, modulus |
| `and`, `or`, `union`, `intersection`, `without` | | two or more |
| `items`, `tuple`, `list`, `set` | | `a, b`; `(a, b)`; `[a, b]`; `{a, b}` |
| `interval` | `[]`, `[)`, `(]` or `()` | lower, upper |
| `such_that` | | element, condition |
| `matrix` | | rows, each a `list` |
| `cases` | | `tuple`s of value and condition |
| `ellipsis` | | |
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from quod.core.errors import LimitError
from quod.core.limits import MAX_DIGITS

COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
RELATIONS = COMPARISONS | {"in", "divides", "congruent"}
STATEMENTS = RELATIONS | {"and", "or", "not"}


@dataclass(frozen=True, slots=True)
class Node:
    head: str
    args: tuple["Node", ...] = ()
    text: str = ""

    def __repr__(self) -> str:
        label = f"{self.head}:{self.text}" if self.text else self.head
        return f"{label}({', '.join(map(repr, self.args))})" if self.args else label


def node(head: str, *args: Node) -> Node:
    return Node(head, args)


def symbol(name: str) -> Node:
    return Node("symbol", text=name)


def constant(name: str) -> Node:
    return Node("constant", text=name)


def call(name: str, *args: Node) -> Node:
    return Node("call", args, name)


def number(value: int | Fraction) -> Node:
    if value < 0:
        return node("neg", number(-value))
    if value.denominator != 1:
        return node("div", number(value.numerator), number(value.denominator))
    return Node("number", text=digits_of(value.numerator))


def joined(head: str, parts: "list[Node] | tuple[Node, ...]") -> Node:
    """`head` over the parts, or the part itself if there is only one."""
    return parts[0] if len(parts) == 1 else Node(head, tuple(parts))


def digits_of(value: int) -> str:
    """`str`, without Python's limit of 4,300 digits."""
    if value.bit_length() < 10_000:
        return str(value)
    places = value.bit_length() * 3 // 20  # about half of its digits
    high, low = divmod(abs(value), 10**places)
    return "-" * (value < 0) + digits_of(high) + digits_of(low).zfill(places)


def _integer(digits: str) -> int:
    """`int`, without that limit, and in less than quadratic time."""
    if len(digits) < 3000:
        return int(digits)
    places = len(digits) // 2
    shift: int = 10**places
    return _integer(digits[:-places]) * shift + _integer(digits[-places:])


def value_of(literal: Node) -> Fraction:
    """The exact value of a `number`."""
    text = literal.text
    if "_" in text:
        numeral, base = text.split("_")
        whole, _, places = numeral.partition(".")
        return Fraction(int(whole + places, int(base)), int(base) ** len(places))
    if "(" in text:
        start, period = text.rstrip(")").split("(")
        shift: int = 10 ** len(start.partition(".")[2]) * (10 ** len(period) - 1)
        return Fraction(Decimal(start)) + Fraction(Decimal(period)) / shift
    exponent = text.partition("e")[2].lstrip("+-")
    if len(text) > MAX_DIGITS or len(exponent) > 9 or int(exponent or 0) > MAX_DIGITS:
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")
    return Fraction(_integer(text)) if text.isdigit() else Fraction(Decimal(text))


def walk(tree: Node) -> Iterator[Node]:
    """Every node, each before its arguments, from left to right."""
    waiting = [tree]
    while waiting:
        current = waiting.pop()
        yield current
        waiting.extend(reversed(current.args))


def rewrite(tree: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""
    if tree.args:
        tree = Node(tree.head, tuple(rewrite(arg, change) for arg in tree.args), tree.text)
    return change(tree)


def bound_symbol(tree: Node) -> str | None:
    """The variable that has a meaning only inside this node's body."""
    definite = tree.head == "integral" and len(tree.args) == 4
    return tree.args[1].text if definite or tree.head in ("sum", "product", "limit") else None


def free_symbols(tree: Node) -> list[str]:
    """The names that need values, in order of first appearance."""
    if tree.head == "symbol":
        return [tree.text]
    if bound := bound_symbol(tree):
        names = [name for name in free_symbols(tree.args[0]) if name != bound]
        names += [name for arg in tree.args[2:] for name in free_symbols(arg)]
    else:
        names = [name for arg in tree.args for name in free_symbols(arg)]
    return list(dict.fromkeys(names))


def substitute(tree: Node, values: Mapping[str, Node]) -> Node:
    """Replace free symbols, all at once. A bound variable is renamed rather than captured."""
    if tree.head == "symbol":
        return values.get(tree.text, tree)
    if not tree.args or not values:
        return tree
    bound = bound_symbol(tree)
    if bound is None:
        return Node(tree.head, tuple(substitute(arg, values) for arg in tree.args), tree.text)
    inner = {name: value for name, value in values.items() if name != bound}
    incoming = {name for value in inner.values() for name in free_symbols(value)}
    variable = tree.args[1]
    if bound in incoming:
        variable = inner[bound] = fresh_symbol(incoming | set(free_symbols(tree.args[0])))
    bounds = (substitute(arg, values) for arg in tree.args[2:])
    return Node(tree.head, (substitute(tree.args[0], inner), variable, *bounds), tree.text)


def fresh_symbol(taken: set[str], preferred: str = "kjmnt") -> Node:
    names = [*preferred, *(f"{preferred[0]}_{count}" for count in range(1, len(taken) + 2))]
    return symbol(next(name for name in names if name not in taken))


def conjuncts(tree: Node) -> list[Node]:
    """The separate statements of `a, b and c`, chains included."""
    if tree.head in ("and", "items"):
        return [part for arg in tree.args for part in conjuncts(arg)]
    return [tree]


def as_interval(tree: Node) -> Node:
    """Read `(a, b)` or `[a, b]` as an interval; anything else is returned as it is."""
    if tree.head in ("tuple", "list") and len(tree.args) == 2:
        return Node("interval", tree.args, "()" if tree.head == "tuple" else "[]")
    return tree


def as_power(tree: Node) -> tuple[Node, Node] | None:
    """The base and exponent of a power or a root."""
    if tree.head == "pow":
        return tree.args[0], tree.args[1]
    if tree.head == "call" and tree.text in ("sqrt", "cbrt", "root"):
        degree = tree.args[1] if tree.text == "root" else number(2 if tree.text == "sqrt" else 3)
        return tree.args[0], node("div", number(1), degree)
    return None


def is_column(tree: Node) -> bool:
    return tree.head == "matrix" and len(tree.args) > 1 == len(tree.args[0].args)
