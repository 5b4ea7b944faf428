"""Settles units that have two meanings, such as F, "ounces" and Hz, from their neighbours."""

from dataclasses import replace

from quod.core.errors import InputError
from quod.notation.tree import Node, node, number, rewrite, walk
from quod.tools.quantities.literals import Literal
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import (
    Powers,
    as_difference,
    dimension_of,
    is_reading,
    raised,
    single,
    unit_text,
)

_OTHER_MEANINGS = {
    "C": ("°C", "C is degrees Celsius."),
    "F": ("°F", "F is degrees Fahrenheit."),
    "oz": ("fl_oz", "Ounces are fluid ounces."),
    "lb": ("lbf", "Pounds are pounds of force."),
    "min": ("arcmin", "Minutes are minutes of arc."),
    "s": ("arcsec", "Seconds are seconds of arc."),
}


def settle(
    literals: list[Literal], targets: tuple[Powers, ...], notes: list[str]
) -> tuple[list[Literal], tuple[Powers, ...]]:
    """Only a plain conversion, or a calculation wholly in degrees, gives enough to go on."""
    units = [literal.powers for literal in literals] + list(targets)
    texts = [unit_text(powers) for powers in units]
    changes: dict[str, Powers] = {}
    if targets and len(set(texts)) > 1 and set(texts) <= {"C", "F", "K", "°C", "°F", "°R"}:
        changes = {text: _other_meaning(text, notes) for text in ("C", "F") if text in texts}
    elif len(units) == 2 and targets:
        for text, other in zip(texts, reversed(units), strict=True):
            meaning = _OTHER_MEANINGS.get(text)
            if meaning and dimension_of(single(meaning[0])) == dimension_of(other):
                changes[text] = _other_meaning(text, notes)
    settled = [replace(q, powers=changes.get(unit_text(q.powers), q.powers)) for q in literals]
    return settled, tuple(changes.get(unit_text(powers), powers) for powers in targets)


def _other_meaning(text: str, notes: list[str]) -> Powers:
    symbol, note = _OTHER_MEANINGS[text]
    notes.append(note)
    return single(symbol)


def rises(tree: Node, notes: list[str]) -> Node:
    """In `20 °C + 5 °C`, the second is a rise in temperature."""

    def reading(part: Node) -> bool:
        return part.head == "quantity" and is_reading(known_unit(part.text))

    def change(part: Node) -> Node:
        if part.head != "add" or len(part.args) != 2 or not all(map(reading, part.args)):
            return part
        notes.append("The second temperature of a sum is a rise, not a reading.")
        rise = replace(part.args[1], text=unit_text(as_difference(known_unit(part.args[1].text))))
        return replace(part, args=(part.args[0], rise))

    return rewrite(tree, change)


def as_meant(tree: Node, targets: tuple[Powers, ...], notes: list[str]) -> Node:
    """Two conversions that people make and the SI does not: fuel economy, and hertz to turns."""
    units = [known_unit(part.text) for part in walk(tree) if part.head == "quantity"]
    plain = tree.head == "quantity" and len(targets) == 1
    if plain and dimension_of(units[0]) == dimension_of(raised(targets[0], -1)):
        volumes = [
            u for u, _ in units[0] + targets[0] if u.dimension == single("L")[0][0].dimension
        ]
        if volumes and dimension_of(single("L/100km")) in map(dimension_of, (units[0], targets[0])):
            notes.append("Fuel economy is the reciprocal of fuel consumption.")
            return node("div", number(1), tree)
    symbols = {unit.symbol for powers in (*units, *targets) for unit, _ in powers}
    turning = {"rev", "°", "rad"} if plain else {"rev"}
    if not (targets and symbols & turning and any(name.endswith("Hz") for name in symbols)):
        return tree
    if not plain:
        raise InputError("Hertz beside revolutions is ambiguous. Convert one on a line of its own.")
    notes.append("One hertz is one revolution a second.")
    turn = Node("quantity", (number(1),), "rev")
    return node("mul" if tree.text.endswith("Hz") else "div", tree, turn)
