"""Revolutions, cycles and radians. The SI counts them alike, and people do not."""

import re
from collections.abc import Callable
from fractions import Fraction

from quod.core.errors import InputError
from quod.notation.tree import Node, constant, node, number, walk
from quod.tools.errors import AmbiguityError
from quod.tools.quantities.catalogue import NO_DIMENSION, Dimension, Unit, unit
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, dimension_of

_ANGLES = {"rev", "°", "rad"}
_TURN = Node("quantity", (number(1),), "rev")
_NAME_OF_AN_ANGULAR_SPEED = re.compile(r"(?:omega|ω|angular_[a-z]+)\w*|w\d?")
_NAME_OF_A_FREQUENCY = re.compile(r"[fnν](?:_\w+|\d)?|nu|\w*freq\w*")
_NAME_OF_ONE_TURN = re.compile(
    r"(?i)circ(?:\b|umf)|perimeter|pitch(?!_?[dr])|displacement|per_(?:rev|turn)|^(?:lead|feed|(?-i:C$))"
)
_NAME_OF_A_RADIUS = re.compile(r"(?i)r(?:_\w+|\d)?|\w*radius\w*|(?:\w+_)?arm(?:_length)?")
_NAME_OF_A_DIAMETER = re.compile(r"(?i)d(?:_\w+|\d)?|\w*diam\w*|dia")
_HALVES = ("2", "0.5")
_LENGTH = unit("m").dimension
_TIME, _FREQUENCY = unit("s").dimension, unit("Hz").dimension


def as_meant(tree: Node, target: Powers, names: list[str], name: str, notes: list[str]) -> Node:
    """The calculation, with any factor of one revolution that its writer left unsaid.

    `names` are those whose values were put into the tree, and `name` is the result's.
    """
    turns, pis = _power(tree, _revolutions), _power(tree, _pis)
    units = _units(tree)
    sources, wanted = ({u.symbol for u in group} for group in (units, dict(target)))
    hertz = any(symbol.endswith("Hz") for symbol in sources | wanted)
    plain = tree.head == "quantity"
    only_times = bool(target) and all(factor.dimension == _TIME for factor, _ in target)
    # Revolutions that the result does not show, or -1 for those that only the result shows.
    spare = turns - dict(target).get(unit("rev"), 0)
    names = names if turns > 0 else [*names, name]  # `radius = v / n` says which length it is
    unsaid = abs(spare) == 1 and not (pis or plain or sources & {"°", "rad"})
    if (turns == spare == pis == 1 and not plain) or (unsaid and _is_per_turn(tree, names)):
        notes.append("The formula allows for a whole turn, so revolutions are only counted.")
        return node("div" if spare > 0 else "mul", tree, _TURN)
    if abs(turns) == 1 and not pis and only_times and not sources & {"°", "rad"}:
        notes.append("One revolution is one cycle.")
        return node("div" if turns > 0 else "mul", tree, _TURN)
    if "rev" in wanted and dimension_of(target) == _FREQUENCY and not (sources & _ANGLES or hertz):
        if plain:
            raise AmbiguityError("Say what is counted in that time: write Hz, rpm or rad/s.")
        if pis == -1 or (not pis and all(factor.dimension == _TIME for factor in units)):
            notes.append("One revolution is one cycle.")
            return node("mul", tree, _TURN)
    if not (target and hertz and (sources | wanted) & (_ANGLES if plain else {"rev"})):
        return tree
    if not plain:
        raise InputError("Hertz beside revolutions is ambiguous. Convert one on a line of its own.")
    notes.append("One hertz is one revolution a second.")
    return node("mul" if tree.text.endswith("Hz") else "div", tree, _TURN)


def _is_per_turn(tree: Node, names: list[str]) -> bool:
    """Whether an amount goes with each turn, as a circumference does and a radius does not."""
    radial = any(map(_NAME_OF_A_RADIUS.fullmatch, names))
    if not radial and any(map(_NAME_OF_ONE_TURN.search, names)):
        return True
    leaves = [known_unit(part.text) for part in walk(tree) if part.head == "quantity"]
    if any(unit("rev") in dict(p) and _exponent(p, _LENGTH) for p in leaves):
        return False  # an earlier line has settled it
    if radial or not all(map(_is_kinematic, leaves)):
        return False
    if any(_exponent(p, _LENGTH) == 3 for p in leaves) or _power(tree, _lengths) == 3:
        return True  # what a pump or an engine sweeps
    factors = (arg for part in walk(tree) if part.head in ("mul", "div") for arg in part.args)
    halved = any(factor.head == "number" and factor.text in _HALVES for factor in factors)
    angular = any(map(_NAME_OF_AN_ANGULAR_SPEED.fullmatch, names))
    if angular or (halved and any(map(_NAME_OF_A_DIAMETER.fullmatch, names))):
        return False
    if any(_exponent(p, _LENGTH) for p in leaves):
        raise AmbiguityError(
            "A length beside revolutions may be a radius or the distance of one turn. Name it "
            "`radius` or `circumference`, or give it in m/rad or m/rev."
        )
    return False


def _exponent(powers: Powers, base: Dimension) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(dimension_of(powers), base, strict=True)))


def _is_kinematic(powers: Powers) -> bool:
    """Whether it is made of lengths and times alone."""
    rows = zip(dimension_of(powers), _LENGTH, _TIME, strict=True)
    return all(length or time or not own for own, length, time in rows)


def _lengths(leaf: Node) -> Fraction:
    return _exponent(known_unit(leaf.text) if leaf.head == "quantity" else (), _LENGTH)


def natural_unit(tree: Node, name: str, powers: Powers) -> Powers:
    """2πf is in rad/s and ω/2π is in hertz, so that no later line applies the 2π again."""
    pis, symbols = _power(tree, _pis), {factor.symbol for factor, _ in powers}
    if tree.head == "quantity":
        return powers
    if dimension_of(powers) == _TIME and pis == 1:  # the period 2π/ω
        return tuple((factor, power) for factor, power in powers if factor.symbol != "rad")
    if dimension_of(powers) != _FREQUENCY:
        return powers
    if pis == -1:
        return known_unit("Hz")
    if symbols & _ANGLES:
        return powers
    only_rates = all(u.dimension in (_TIME, _FREQUENCY, NO_DIMENSION) for u in _units(tree))
    if (pis == 1 and only_rates) or _NAME_OF_AN_ANGULAR_SPEED.fullmatch(name):
        return known_unit("rad/s")
    return known_unit("Hz") if symbols == {"s"} and _NAME_OF_A_FREQUENCY.fullmatch(name) else powers


def _units(tree: Node) -> list[Unit]:
    quantities = (part for part in walk(tree) if part.head == "quantity")
    return [factor for part in quantities for factor, _ in known_unit(part.text)]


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
