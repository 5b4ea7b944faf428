"""Judges someone's answer to a calculation with units, in whatever unit they gave it."""

import re
from decimal import Decimal
from typing import Any

import sympy

from quod.core.errors import InputError
from quod.core.result import Judgement
from quod.core.tool import Solution
from quod.notation.tree import COMPARISONS, free_symbols, walk
from quod.tools.quantities.arithmetic import Calculator, Quantity, size_of
from quod.tools.quantities.english import plain_units
from quod.tools.quantities.explanation import answer_with_unit
from quod.tools.quantities.expression import holds_units, read_expression
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.temperatures import TEMPERATURE
from quod.tools.quantities.units import base_units, described, dimension_of, single, unit_text
from quod.tools.quantities.working import Worked

_FEWEST_FIGURES = 3  # that a rounded answer must give
_OPENING = re.compile(r"^(?:\w+ ?[=≈] ?|(?:about|around|roughly|approx\w*\.?) |≈ ?)", re.IGNORECASE)
_ONE_NUMBER = re.compile(
    r"-?(?P<digits>\d*\.?\d+)(?:(?:e| ?[×x*·] ?10\^[{(]?)(?P<power>[-+]?\d{1,4})[})]?)?"
    r"\s*\D*(?:\^-?\d)?"
)


def judge(solution: Solution, answer: str) -> Judgement | None:
    """None leaves an answer without units to plain comparison."""
    last: Worked = solution.value[-1]
    if last.value is None or not holds_units(last.value):
        return None
    text = _OPENING.sub("", plain_units(answer)).rstrip(".")
    calculator = Calculator()
    try:
        expression = read_expression(text, (), with_units=True)
        tree = expression.tree
        if free_symbols(tree) or not expression.is_arithmetic or tree.head in COMPARISONS:
            return None
        stated, right = calculator.evaluate(tree), calculator.evaluate(last.value)
        given = _in_context(stated, right)
        if dimension_of(given.powers) != dimension_of(right.powers):
            reason = f"The answer is in {described(right.powers)}, not {described(given.powers)}."
            return Judgement("wrong", reason)
        gap = abs(calculator.convert(right, given.powers).magnitude - given.magnitude)
    except InputError as error:
        return Judgement("undecided", str(error))
    expected = answer_with_unit(solution)
    if sympy.simplify(gap) == 0:
        return Judgement("right", f"It equals {expected}.")
    if (precision := _precision(text)) and gap <= precision[1] / 2:
        if precision[0] >= _FEWEST_FIGURES:
            return Judgement("right", f"It is {expected}, correctly rounded.")
        return Judgement("undecided", f"It is {expected} only very roughly; give more figures.")
    rounding = last.claim.parts[-1][0].error if last.claim and last.line.style else 0
    if given.powers == right.powers and gap <= rounding:
        return Judgement("undecided", f"It is close, but rounded as asked it is {expected}.")
    if not stated.powers and _fits_another_unit(stated, right, last):
        return Judgement("undecided", f"It may be {expected} in another unit. Name the unit.")
    return Judgement("wrong", f"It does not equal {expected}.")


def _in_context(given: Quantity, right: Quantity) -> Quantity:
    """A bare number is in the answer's unit. For a temperature, F is no farad, nor ° an angle."""
    written = unit_text(given.powers)
    is_temperature = dimension_of(right.powers) == TEMPERATURE
    if not written or (is_temperature and written == "°"):
        return Quantity(given.magnitude, right.powers)
    if is_temperature and written in ("C", "F"):
        return Quantity(given.magnitude, single(f"°{written}"))
    return given


def _fits_another_unit(bare: Quantity, right: Quantity, last: Worked) -> bool:
    """As 2500 does for `2 km + 500 m`, which asks for no unit."""
    if not last.claim or not last.line.expression or last.line.expression.targets:
        return False
    given = [known_unit(p.text) for p in walk(last.claim.calculation) if p.head == "quantity"]
    return any(
        bare.magnitude * size_of(powers) == right.magnitude * size_of(right.powers)
        for powers in (*given, base_units(dimension_of(right.powers)))
        if dimension_of(powers) == dimension_of(right.powers)
    )


def _precision(text: str) -> tuple[int, Any] | None:
    """A number's significant figures, and the value of the last. 161000 may have only three."""
    written = _ONE_NUMBER.fullmatch(re.sub(r"(?<=\d),(?=\d{3})", "", text))
    if not written:
        return None
    _, digits, place = Decimal(f"{written['digits']}e{written['power'] or 0}").as_tuple()
    zeros = len(written["digits"]) - len(written["digits"].rstrip("0"))
    padding = 0 if "." in written["digits"] else min(zeros, max(0, len(digits) - _FEWEST_FIGURES))
    return len(digits) - padding, sympy.Integer(10) ** (int(place) + padding)
