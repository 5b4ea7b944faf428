"""Tells temperatures from changes in temperature, which convert differently."""

import re
from dataclasses import replace

from quod.notation.tree import Node, number, rewrite, walk
from quod.tools.algebra.registry import load_functions
from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import as_difference, dimension_of, is_reading, unit_text

TEMPERATURE = unit("K").dimension

_NAME_OF_A_CHANGE = re.compile(
    r"(?:d|Δ|delta_?)t(?:emp\w*|_?\w)?|(?:\w+_)?(?:rise|drop|fall|gain|loss|change|diff|difference"
    r"|increase|decrease|warming|cooling|swing)(?:_?\d+|_in_\w+)?",
    re.IGNORECASE,
)
_NAME_OF_A_TEMPERATURE = re.compile(r"T(?:_\w+|\w)?|(?:\w+_)?temp(?:erature)?(?:_?\d+)?")


def names_a_change(name: str) -> bool:
    return bool(_NAME_OF_A_CHANGE.fullmatch(name))


def names_a_temperature(name: str) -> bool:
    return bool(_NAME_OF_A_TEMPERATURE.fullmatch(name))


def _is_reading(part: Node) -> bool:
    return part.head == "quantity" and is_reading(known_unit(part.text))


def as_change(part: Node) -> Node:
    """`5 °C` as a difference; anything else as it is."""
    if part.head == "neg":
        return replace(part, args=(as_change(part.args[0]),))
    if not _is_reading(part):
        return part
    return replace(part, text=unit_text(as_difference(known_unit(part.text))))


def with_means(tree: Node) -> Node:
    """Readings have no sum, but `(20 °C + 30 °C) / 2` is their mean."""

    def mean(part: Node) -> Node:
        if part.head != "div" or part.args[0].head != "add":
            return part
        terms = part.args[0].args
        is_mean = all(map(_is_reading, terms)) and part.args[1] == number(len(terms))
        if not is_mean:
            return part
        load_functions("mean")
        return Node("call", terms, "mean")

    return rewrite(tree, mean)


def with_rises(tree: Node, notes: list[str]) -> Node:
    """In `20 °C + 5 °C - 2 °C`, all but the first are changes."""

    def change(part: Node) -> Node:
        if part.head != "add" or not all(map(_is_reading, part.args[:2])):
            return part
        notes.append("In a sum of temperatures, those after the first are changes.")
        return replace(part, args=(part.args[0], *map(as_change, part.args[1:])))

    return rewrite(with_means(tree), change)


def comes_from_a_rate(tree: Node) -> bool:
    """Whether a temperature that this product gives is a change.

    One from a heat capacity, a gradient or a thermal resistance is. One from a gas law is not.
    """
    units = [known_unit(part.text) for part in walk(tree) if part.head == "quantity"]
    of_a_gas = {unit("Pa").dimension, unit("mol").dimension}
    if any(part.head == "physical" for part in walk(tree)) or any(
        factor.dimension in of_a_gas for powers in units for factor, _ in powers
    ):
        return False
    return any(
        dimension_of(powers) != TEMPERATURE
        and any(factor.dimension == TEMPERATURE and abs(power) == 1 for factor, power in powers)
        and any(power < 0 for _, power in powers)
        for powers in units
    )
