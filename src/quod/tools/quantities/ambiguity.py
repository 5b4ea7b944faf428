"""Settles units that have two meanings, such as F, "ounces" and Hz, from their neighbours."""

import math
from dataclasses import replace

from quod.notation.numeric import evaluate
from quod.notation.tree import Node, node, number, walk
from quod.tools.errors import AmbiguityError, BeyondRulesError
from quod.tools.quantities.catalogue import unit
from quod.tools.quantities.literals import Literal
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, combined, dimension_of, raised, unit_text

TRIGONOMETRIC = ("sin", "cos", "tan", "sec", "csc", "cot")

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
    "M": ("m", "M is metres."),
    "MM": ("mm", "MM is millimetres."),
    "ML": ("mL", "ML is millilitres."),
}
_KITCHEN = {"cups", "fl oz", "oz", "tbsp", "tsp", "pt", "qt"}
_INFORMAL = {"T": "L", "t": "L", "K": "m"}  # spoons, and a 5K race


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
    elif targets and "ML" in texts and texts & _KITCHEN:
        symbols = texts & {"ML", "oz"}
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


def needs_interpreting(text: str, literals: list[Literal], targets: tuple[Powers, ...]) -> bool:
    """Whether the text may well make sense, but not by the sizes of its units alone."""
    units = [literal.powers for literal in literals] + list(targets)
    texts, kinds = set(map(unit_text, units)), set(map(dimension_of, units))
    if unit("s").dimension in kinds and "pm" in texts and len(kinds) == 2:
        return True  # 3 pm + 2 hours
    end = len(text.rstrip(";,: "))
    if len(targets) != 1 or [(q.start, q.end) for q in literals] != [(0, end)]:
        return False
    if "°" in texts and texts & {"°C", "°F", "K", "h"}:
        return True  # degrees of a scale that is not named, or of longitude
    source, target = unit_text(units[0]), dimension_of(units[1])
    if source in _INFORMAL and target == unit(_INFORMAL[source]).dimension:
        return True
    if texts == {"nm", "mi"}:
        return True  # nautical miles
    # Physicists give a photon, a particle's mass and a temperature in electronvolts.
    if any(written.endswith("eV") for written in texts):
        return bool(kinds & {unit(symbol).dimension for symbol in ("m", "Hz", "kg", "K")})
    return unit("Hz").dimension in kinds and bool(texts & {"nm", "µm", "Å"})


def _meant(powers: Powers, symbols: set[str]) -> Powers:
    return combined(
        (unit(_OTHER_MEANINGS[factor.symbol][0]) if factor.symbol in symbols else factor, power)
        for factor, power in powers
    )


def reciprocal(tree: Node, target: Powers, notes: list[str]) -> Node | None:
    """A conversion that people make and the SI does not, between a rate and its inverse."""
    source = known_unit(tree.text) if tree.head == "quantity" else ()
    if not source or dimension_of(source) != dimension_of(raised(target, -1)):
        return None
    kinds = {factor.dimension for factor, _ in source + target}
    both = (dimension_of(source), dimension_of(target))
    if unit("L").dimension in kinds and unit("L/100km").dimension in both:
        notes.append("Fuel economy is the reciprocal of fuel consumption.")
    elif unit("kn").dimension in both:
        notes.append("Pace is the reciprocal of speed.")
    elif any(unit_text(powers).endswith("Hz") for powers in (source, target)):
        notes.append("The period is the reciprocal of the frequency.")
    else:
        return None
    return node("div", number(1), tree)


def mind_angles(tree: Node, values: dict[str, Node], notes: list[str]) -> None:
    """`sin(angle)`, after `angle = 30`, was probably meant in degrees; beside units, surely."""
    physical = any(part.head == "quantity" for part in (*walk(tree), *values.values()))
    for part in walk(tree):
        if part.head == "call" and part.text in TRIGONOMETRIC:
            written = part.args[0]
            angle = values[written.text] if written.head == "symbol" else written
            if angle.head == "number" and abs(evaluate(angle)) > math.tau:
                if physical:
                    raise BeyondRulesError(
                        f"The angle has no unit. Write {angle.text}° or {angle.text} rad."
                    )
                notes.append(f"{written.text} is in radians; write {angle.text}° for degrees.")


def with_shares(tree: Node, values: dict[str, Node], notes: list[str]) -> Node:
    """`price + 10%` adds a tenth of the price, but `1 + 10%` and `rate + 2%` add hundredths."""
    if tree.head != "add":
        return tree
    *rest, last = tree.args
    if _is_share(rest[0], values) and _is_amount(last, values):
        raise AmbiguityError("Write the amount first and then the percentage, as in `price + tax`.")
    whole = with_shares(node("add", *rest), values, notes) if rest[1:] else rest[0]
    amounts = [term for term in rest if not _is_share(term, values)]
    if not (_is_share(last, values) and _is_amount(Node("add", tuple(amounts)), values)):
        return node("add", whole, last) if rest[1:] and whole.head != "add" else tree
    notes.append("A percentage that is added or taken away is a share of what comes before it.")
    return node("mul", whole, node("add", number(1), last))


def _is_share(term: Node, values: dict[str, Node]) -> bool:
    term = term.args[0] if term.head == "neg" else term
    is_word = term.head == "symbol" and len(term.text) > 1  # a letter belongs to a formula
    return (values[term.text] if is_word else term).head == "percent"


def _is_amount(term: Node, values: dict[str, Node]) -> bool:
    named = [values[part.text] for part in walk(term) if part.head == "symbol"]
    if any(part.head == "quantity" for part in (*walk(term), *named)):
        return True
    return bool(named) and all(abs(evaluate(value)) > 1 for value in named)
