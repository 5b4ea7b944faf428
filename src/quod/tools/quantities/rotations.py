"""Revolutions, cycles and radians. The SI counts them alike, and people do not."""

import re
from collections.abc import Callable
from fractions import Fraction

from quod.core.errors import InputError
from quod.notation.tree import Node, constant, node, number, walk
from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, dimension_of

_TURN = Node("quantity", (number(1),), "rev")
_NAME_OF_AN_ANGULAR_SPEED = re.compile(r"(?:omega|ω|angular_[a-z]+)\w*")


def as_meant(tree: Node, target: Powers, notes: list[str]) -> Node:
    """The calculation, with any factor of one revolution that its writer left unsaid."""
    turns, pis = _power(tree, _revolutions), _power(tree, _pis)
    sources = {
        factor.symbol
        for part in walk(tree)
        if part.head == "quantity"
        for factor, _ in known_unit(part.text)
    }
    wanted = {factor.symbol for factor, _ in target}
    only_times = bool(target) and all(u.dimension == unit("s").dimension for u, _ in target)
    if turns == pis == 1 and "rev" not in wanted:
        notes.append("The formula has its own π, so revolutions are only counted.")
        return node("div", tree, _TURN)
    if abs(turns) == 1 and not pis and only_times and not sources & {"°", "rad"}:
        notes.append("One revolution is one cycle.")
        return node("div" if turns > 0 else "mul", tree, _TURN)
    plain = tree.head == "quantity"
    turning = {"rev", "°", "rad"} if plain else {"rev"}
    symbols = sources | wanted
    if not (target and symbols & turning and any(s.endswith("Hz") for s in symbols)):
        return tree
    if not plain:
        raise InputError("Hertz beside revolutions is ambiguous. Convert one on a line of its own.")
    notes.append("One hertz is one revolution a second.")
    return node("mul" if tree.text.endswith("Hz") else "div", tree, _TURN)


def natural_unit(tree: Node, name: str, powers: Powers) -> Powers:
    """2πf is in rad/s and ω/2π is in hertz, so that no later line applies the 2π again."""
    if dimension_of(powers) != unit("Hz").dimension or tree.head == "quantity":
        return powers
    angular = any(factor.symbol in ("rad", "rev", "°") for factor, _ in powers)
    pis = _power(tree, _pis)
    if pis == -1 and angular:
        return known_unit("Hz")
    if not angular and (pis == 1 or _NAME_OF_AN_ANGULAR_SPEED.fullmatch(name)):
        return known_unit("rad/s")
    return powers


def _pis(leaf: Node) -> Fraction:
    return Fraction(leaf == constant("pi"))


def _revolutions(leaf: Node) -> Fraction:
    powers = known_unit(leaf.text) if leaf.head == "quantity" else ()
    return dict(powers).get(unit("rev"), Fraction(0))


def _power(tree: Node, of_leaf: Callable[[Node], Fraction]) -> Fraction:
    """The power to which a product holds something."""
    if tree.head in ("mul", "neg"):
        return sum((_power(factor, of_leaf) for factor in tree.args), Fraction(0))
    if tree.head == "div":
        return _power(tree.args[0], of_leaf) - _power(tree.args[1], of_leaf)
    if tree.head == "pow" and tree.args[1].text.isdecimal():
        return _power(tree.args[0], of_leaf) * Fraction(tree.args[1].text[:9])
    return of_leaf(tree)
