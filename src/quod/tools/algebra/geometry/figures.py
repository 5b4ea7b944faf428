"""Reads `volume of cylinder with radius 2 cm, height 5 cm`: any measure, from any that fix it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from quod.core.errors import InputError, LimitError
from quod.notation.tree import Node, free_symbols, number, walk
from quod.tools.algebra.geometry.formulas import (
    ANGLES,
    MODELS,
    POLYGONS,
    Model,
    length_power,
    numbered,
)
from quod.tools.algebra.request import Question, Request
from quod.tools.algebra.splitting import split_list
from quod.tools.algebra.vocabulary import PI
from quod.tools.quantities.catalogue import NO_DIMENSION
from quod.tools.quantities.phrases import read_unit
from quod.tools.quantities.units import Powers, described, dimension_of, raised, single

_LONGEST_LIST = 2000  # characters
_NAMES = sorted(
    {name.rstrip(" 23") for model in MODELS for name in model.formulas}, key=len, reverse=True
)
_GIVEN = re.compile(rf"({'|'.join(_NAMES)}) (.+)")
_RELATIVE = re.compile(
    rf"(\d{{1,9}}(?:/[1-9]\d{{0,9}})?) times ({'|'.join(_NAMES)})(?: plus (.+))?"
)
_NUMERIC = frozenset({"number", "constant", "add", "neg", "mul", "div", "pow", "call"})


@dataclass(frozen=True)
class Measurement:
    """An amount, perhaps added to a multiple of another measure: `2 times width plus 3 cm`."""

    tree: Node
    unit: Powers = ()
    other: str = ""
    times: Fraction = Fraction(0)


@dataclass
class Figure:
    model: Model
    given: dict[str, Measurement]
    asked: str
    target: Powers = ()


def read(request: Request) -> Question | None:
    body, _, wanted = request.body.partition(" in ")
    name, _, listed = body.partition(" with ")
    given: dict[str, Measurement] = {}
    if (sides := POLYGONS.get(name.removeprefix("regular "))) is not None:
        name, given["side count"] = re.sub(r"\w+$", "polygon", name), Measurement(number(sides))
    if len(listed) > _LONGEST_LIST or not any(model.figure == name for model in MODELS):
        return None
    for item in split_list(listed) if listed else ():
        found = _GIVEN.fullmatch(item)
        if not found or not (value := _measurement(request, found[2])):
            return None
        if found[1] in ANGLES and not value.unit and PI in walk(value.tree):
            value = replace(value, unit=single("rad"))
        given[numbered(found[1], list(given))] = value
    asked = request.verb.removesuffix(" of")
    if asked.startswith("other "):
        asked = numbered(asked.removeprefix("other "), list(given))
    model = model_for(name, [*given, asked, *(v.other for v in given.values() if v.other)])
    target = read_unit(wanted) if wanted else ()
    if model is None or target is None or not given or (asked in given and not given[asked].other):
        return None
    for measure, unit in [(asked, target), *((key, value.unit) for key, value in given.items())]:
        if unit and not suits(measure, unit):
            raise InputError(f"The {measure} cannot be in {described(unit)}.")
    if any(v.other and length_power(v.other) != length_power(key) for key, v in given.items()):
        return None
    from quod.tools.algebra.geometry.mensuration import Mensuration

    return Mensuration(Figure(model, given, asked, target))


def model_for(figure: str, measures: list[str]) -> Model | None:
    fitting = (m for m in MODELS if m.figure == figure and set(measures) <= set(m.formulas))
    return next(fitting, None)


def suits(measure: str, unit: Powers) -> bool:
    if measure in ANGLES:
        return dimension_of(unit) == NO_DIMENSION
    power = length_power(measure)
    return bool(power) and dimension_of(unit) == dimension_of(raised(single("m"), power))


def split_unit(text: str) -> tuple[str, Powers]:
    """`12 sq ft` as `12` and its unit."""
    for gap in re.finditer(r" +|(?<=[\d)}π])(?=[a-z°])", text):
        if unit := read_unit(text[gap.end() :]):
            return text[: gap.start()], unit
    return text, ()


def _measurement(request: Request, text: str) -> Measurement | None:
    if relative := _RELATIVE.fullmatch(text):
        offset = _measurement(request, relative[3] or "0")
        return offset and replace(offset, other=relative[2], times=Fraction(relative[1]))
    amount, unit = split_unit(text)
    try:
        value = Measurement(request.parse(amount))
    except LimitError:
        raise
    except InputError:
        return None
    numeric = not free_symbols(value.tree) and all(p.head in _NUMERIC for p in walk(value.tree))
    return replace(value, unit=unit) if numeric else None
