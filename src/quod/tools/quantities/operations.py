"""Equations, integrals and derivatives of quantities.

Each quantity is put in SI units, the algebra tool works on the numbers, and the answer's unit
follows from the dimensions.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from quod.core.errors import InputError
from quod.notation import to_text
from quod.notation.numeric import evaluate
from quod.notation.symbolic import from_sympy
from quod.notation.tree import COMPARISONS, Node, free_symbols, node, rewrite, substitute, walk
from quod.tools.quantities.arithmetic import Calculator, Quantity
from quod.tools.quantities.catalogue import NO_DIMENSION, Dimension
from quod.tools.quantities.expression import LEAVES, holds_units, quantity, read_expression
from quod.tools.quantities.literals import split_target
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, base_units, described, dimension_of, is_reading

_VARIABLE = r"(?P<variable>[^\W\d]\w*)"
_FORMS = {
    "solve": rf"solve (?P<body>.+?)(?: for {_VARIABLE})?(?:,? where (?P<a>.+))?",
    "integrate": rf"(?:integrate|integral of) (?P<body>.+?)(?: (?:d|for ){_VARIABLE})?"
    r" from (?P<a>.+?) to (?P<b>.+)",
    "differentiate": rf"(?:differentiate|derivative of) (?P<body>.+?) at {_VARIABLE} ?= ?(?P<a>.+)",
}
_REQUESTS = {
    "solve": "solve {} for x",
    "integrate": "integrate {} for x from {} to {}",
    "differentiate": "differentiate {} at x = {}",
}
_ROOTS = {"sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}


@dataclass
class Operation:
    verb: str
    variable: str
    trees: tuple[Node, ...]  # the body, and then a condition, the limits or the point
    targets: tuple[Powers, ...]
    assumptions: list[str]

    @property
    def names(self) -> list[str]:
        used = dict.fromkeys(name for tree in self.trees for name in free_symbols(tree))
        return [name for name in used if name != self.variable]


@dataclass
class InNumbers:
    """An operation without its units, and what a check must confirm of that."""

    request: str
    unit: Powers
    conversions: list[tuple[Node, Node]]  # each quantity, and the same in SI units
    balance: list[Node]  # comparisons whose sides have the same dimensions, if `unit` is right
    usual: Powers  # the unit that the problem itself uses for such a quantity


def read_operation(text: str, names: Collection[str]) -> Operation | None:
    head, targets = split_target(text)
    for verb, pattern in _FORMS.items():
        if not (found := re.fullmatch(pattern, head, re.IGNORECASE)):
            continue
        known = {*names, *filter(None, [found["variable"]])}
        texts = filter(None, (found.groupdict().get(part) for part in ("body", "a", "b")))
        parts = [read_expression(part, known, with_units=True) for part in texts]
        unknowns = {found["variable"]} if found["variable"] else set()
        unknowns |= {name for p in parts for name in free_symbols(p.tree) if name not in names}
        if verb != "solve" and any(unknowns & {*free_symbols(p.tree)} for p in parts[1:]):
            return None
        if verb == "integrate" and not unknowns and not any(free_symbols(p.tree) for p in parts):
            unknowns = {"x"}
        if len(unknowns) == 1 and (parts[0].tree.head == "=") == (verb == "solve"):
            notes = [note for part in parts for note in part.assumptions]
            return Operation(verb, unknowns.pop(), tuple(p.tree for p in parts), targets, notes)
    return None


def in_numbers(operation: Operation, values: dict[str, Node]) -> InNumbers:
    x = Node("symbol", text="x")
    trees = [substitute(tree, values | {operation.variable: x}) for tree in operation.trees]
    leaves = dict.fromkeys(part for tree in trees for part in walk(tree) if part.head in LEAVES)
    own = {leaf: Calculator().evaluate(leaf) for leaf in leaves}
    if any(map(is_reading, [*operation.targets, *(value.powers for value in own.values())])):
        raise InputError("Algebra and calculus need temperatures in K, and changes in Δ°C or K.")
    symbols = {factor.symbol for value in own.values() for factor, _ in value.powers}
    if "rev" in symbols and any(symbol.endswith("Hz") for symbol in symbols):
        raise InputError("Hertz beside revolutions is ambiguous. Convert one on a line of its own.")
    si = {leaf: _in_si(value) for leaf, value in own.items()}
    body, *rest = trees
    if operation.verb == "solve":
        unit = base_units(_unknown_dimension(body))
        variable = quantity(Node("number", text="1"), unit)
        balance = [substitute(body, {"x": variable})]
    else:
        variable = next(filter(holds_units, rest), rest[0])
        variable = quantity(
            Node("number", text="1"), _in_si(Calculator().evaluate(variable)).powers
        )
        head = "mul" if operation.verb == "integrate" else "div"
        whole = node(head, substitute(body, {"x": variable}), variable)
        unit = base_units(_dimension(whole, [])[0])
        balance = [node("=", whole, quantity(Node("number", text="1"), unit))]
    for extra in rest:
        if operation.verb == "solve":
            links = [part for part in walk(extra) if part.head in COMPARISONS]
            sides = [substitute(side, {"x": variable}) for link in links for side in link.args]
        else:
            sides = [extra]
        balance += [node("=", side, variable) for side in sides if side != Node("number", text="0")]
    for comparison in balance:
        _dimension(comparison, [])

    def stripped(tree: Node) -> str:
        return to_text(rewrite(tree, lambda p: from_sympy(si[p].magnitude) if p in si else p))

    request = _REQUESTS[operation.verb].format(*map(stripped, trees))
    request += "".join(f" where {stripped(extra)}" for extra in rest if operation.verb == "solve")
    conversions = [(leaf, quantity(from_sympy(v.magnitude), v.powers)) for leaf, v in si.items()]
    return InNumbers(request, unit, conversions, balance, _usual(unit, list(own.values())))


def _in_si(value: Quantity) -> Quantity:
    return Calculator().convert(value, base_units(dimension_of(value.powers)))


def _usual(unit: Powers, given: list[Quantity]) -> Powers:
    """Hours for a time, if the speeds are in km/h."""
    factors = [((factor, Fraction(1)),) for value in given for factor, _ in value.powers]
    fitting = (
        powers
        for powers in (*(value.powers for value in given), *factors)
        if unit and dimension_of(powers) == dimension_of(unit)
    )
    return next(fitting, None) or Calculator().tidied(Quantity(1, unit)).powers


_Linear = tuple[Dimension, Fraction]  # these dimensions, times the unknown's to this power


def _unknown_dimension(equation: Node) -> Dimension:
    implied: list[Dimension] = []
    _dimension(equation, implied)
    if not implied:
        raise InputError("The equation does not settle the unit of its unknown.")
    return implied[0]


def _dimension(tree: Node, implied: list[Dimension]) -> _Linear:
    """Adds to `implied` what each sum, equation or function needs the unknown to be."""
    if tree.head == "quantity":
        return dimension_of(known_unit(tree.text)), Fraction(0)
    if tree.head == "physical":
        return dimension_of(Calculator().evaluate(tree).powers), Fraction(0)
    plain = (NO_DIMENSION, Fraction(0))
    if not tree.args:
        return NO_DIMENSION, Fraction(tree.head == "symbol")
    parts = [_dimension(part, implied) for part in tree.args]
    if tree.head in ("mul", "div"):
        return _product(parts, [Fraction(1), Fraction(-1)] if tree.head == "div" else None)
    if tree.text in _ROOTS:
        return _product(parts, [_ROOTS[tree.text]])
    fixed = tree.head == "pow" and not free_symbols(tree.args[1]) and not holds_units(tree.args[1])
    if fixed and isinstance(exponent := evaluate(tree.args[1]), Fraction):
        return _product(parts[:1], [exponent])
    alike = tree.head in ("add", "neg", *COMPARISONS) or tree.text in ("abs", "min", "max")
    parts = [p for p, arg in zip(parts, tree.args, strict=True) if arg != Node("number", text="0")]
    first = parts[0] if alike and parts else plain
    for part in parts:
        gap, power = _product([first, part], [Fraction(1), Fraction(-1)])
        if power:
            implied.append(tuple(-exponent / power for exponent in gap))
        elif gap != NO_DIMENSION:
            units = " and ".join(described(base_units(side[0])) for side in (first, part))
            raise InputError(f"The dimensions do not agree: {units}.")
    return first


def _product(parts: list[_Linear], powers: list[Fraction] | None) -> _Linear:
    rows = [
        [power * exponent for exponent in (*dimension, unknown)]
        for (dimension, unknown), power in zip(
            parts, powers or [Fraction(1)] * len(parts), strict=True
        )
    ]
    *dimension, unknown = (sum(column, Fraction(0)) for column in zip(*rows, strict=True))
    return tuple(dimension), unknown
