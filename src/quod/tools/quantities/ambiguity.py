"""Settles units that have two meanings, such as F, "ounces" and Hz, from their neighbours."""

from dataclasses import replace

from quod.core.errors import InputError
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, node, number, walk
from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.literals import Literal
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, combined, dimension_of, raised, unit_text

_OTHER_MEANINGS = {
    "C": ("°C", "C is degrees Celsius."),
    "F": ("°F", "F is degrees Fahrenheit."),
    "oz": ("fl_oz", "Ounces are fluid ounces."),
    "lb": ("lbf", "Pounds are pounds of force."),
    "kg": ("kgf", "Kilograms are kilograms of force: their weight under standard gravity."),
    "g": ("gee", "g is standard gravity."),
    "pt": ("DTP_points", "A point is 1/72 of an inch."),
    "min": ("arcmin", "Minutes are minutes of arc."),
    "s": ("arcsec", "Seconds are seconds of arc."),
}
_TURN = Node("quantity", (number(1),), "rev")


class AmbiguityError(InputError):
    """Text with two meanings, which no other reader could choose between either."""


def settle(
    literals: list[Literal], targets: tuple[Powers, ...], notes: list[str]
) -> tuple[list[Literal], tuple[Powers, ...]]:
    """Only a plain conversion, or a calculation wholly in degrees, gives enough to go on."""
    units = [literal.powers for literal in literals] + list(targets)
    texts = {unit_text(powers) for powers in units}
    symbols: set[str] = set()
    if targets and len(texts) > 1 and texts <= {"C", "F", "K", "°C", "°F", "°R"}:
        symbols = texts & {"C", "F"}
    elif targets and "°" in texts and texts <= {"°", "min", "s", "rad"}:
        symbols = texts & {"min", "s"}
    elif len(units) == 2 and targets and dimension_of(units[0]) != dimension_of(units[1]):
        for index, own in enumerate(units):
            for symbol in {factor.symbol for factor, _ in own} & _OTHER_MEANINGS.keys():
                fits = dimension_of(_meant(own, {symbol})) == dimension_of(units[1 - index])
                if fits and (len(own) == 1 or symbol in ("lb", "kg", "oz")):
                    symbols = {symbol}
        if any(factor.symbol in symbols for factor, _ in units[0]) == any(
            factor.symbol in symbols for factor, _ in units[1]
        ):
            symbols = set()
    notes += [_OTHER_MEANINGS[symbol][1] for symbol in sorted(symbols)]
    settled = [replace(literal, powers=_meant(literal.powers, symbols)) for literal in literals]
    return settled, tuple(_meant(powers, symbols) for powers in targets)


def _meant(powers: Powers, symbols: set[str]) -> Powers:
    return combined(
        (unit(_OTHER_MEANINGS[factor.symbol][0]) if factor.symbol in symbols else factor, power)
        for factor, power in powers
    )


def as_meant(tree: Node, targets: tuple[Powers, ...], notes: list[str]) -> Node:
    """Conversions that people make and the SI does not: reciprocal rates, and cycles to turns."""
    if len(targets) != 1:
        return tree
    units, target = [known_unit(p.text) for p in walk(tree) if p.head == "quantity"], targets[0]
    plain = tree.head == "quantity"
    if plain and dimension_of(units[0]) == dimension_of(raised(target, -1)):
        kinds = {factor.dimension for factor, _ in units[0] + target}
        both = (dimension_of(units[0]), dimension_of(target))
        if unit("L").dimension in kinds and unit("L/100km").dimension in both:
            notes.append("Fuel economy is the reciprocal of fuel consumption.")
            return node("div", number(1), tree)
        if unit("kn").dimension in both:
            notes.append("Pace is the reciprocal of speed.")
            return node("div", number(1), tree)
    sources = {factor.symbol for powers in units for factor, _ in powers}
    wanted = {factor.symbol for factor, _ in target}
    inverse = tree.head == "div" and tree.args[0] == number(1) and tree.args[1].head == "quantity"
    only_times = all(factor.dimension == unit("s").dimension for factor, _ in target)
    if (plain or inverse) and "rev" in sources and only_times:
        notes.append("One revolution is one cycle.")
        return node("div" if plain else "mul", tree, _TURN)
    turning = {"rev", "°", "rad"} if plain else {"rev"}
    if not ((sources | wanted) & turning and any(s.endswith("Hz") for s in sources | wanted)):
        return tree
    if not plain:
        raise InputError("Hertz beside revolutions is ambiguous. Convert one on a line of its own.")
    notes.append("One hertz is one revolution a second.")
    return node("mul" if tree.text.endswith("Hz") else "div", tree, _TURN)


def with_shares(tree: Node, values: dict[str, Node], notes: list[str]) -> Node:
    """`price + 10%` adds a tenth of the price, but `1 + 10%` and `rate + 2%` add hundredths."""
    if tree.head != "add":
        return tree
    *rest, last = tree.args
    share = last.args[0] if last.head == "neg" else last
    whole = with_shares(node("add", *rest), values, notes) if rest[1:] else rest[0]
    named = [values[part.text] for part in walk(whole) if part.head == "symbol"]
    plain = [value for value in named if value.head != "quantity"]
    is_amount = any(part.head == "quantity" for part in (*walk(whole), *named)) or (
        bool(plain) and share.head == "percent" and all(abs(evaluate(v)) > 1 for v in plain)
    )
    if share.head != "percent" or not is_amount:
        return node("add", whole, last) if rest[1:] and whole.head != "add" else tree
    notes.append("A percentage that is added or taken away is a share of what comes before it.")
    return node("mul", whole, node("add", number(1), last))
