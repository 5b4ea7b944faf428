"""Judges someone's answer to a calculation with units, in whatever unit they gave it."""

import re
from decimal import Decimal

import sympy

from quod.core.errors import InputError
from quod.core.result import Judgement
from quod.core.tool import Solution
from quod.notation.tree import free_symbols
from quod.tools.quantities.arithmetic import Calculator, Quantity
from quod.tools.quantities.english import plain_units
from quod.tools.quantities.explanation import answer_with_unit
from quod.tools.quantities.expression import holds_units, read_expression
from quod.tools.quantities.units import described, dimension_of

_FEWEST_FIGURES = 3  # that a rounded answer must give


def judge(solution: Solution, answer: str) -> Judgement | None:
    """None leaves an answer without units to plain comparison."""
    value = solution.value[-1].value
    if value is None or not holds_units(value):
        return None
    text = re.sub(r"^\w+ ?= ?", "", plain_units(answer)).rstrip(".")
    calculator = Calculator()
    try:
        tree = read_expression(text, (), with_units=True).tree
        if free_symbols(tree):
            return None
        given, right = calculator.evaluate(tree), calculator.evaluate(value)
        if not given.powers:
            given = Quantity(given.magnitude, right.powers)
        if dimension_of(given.powers) != dimension_of(right.powers):
            reason = f"The answer is in {described(right.powers)}, not {described(given.powers)}."
            return Judgement("wrong", reason)
        gap = abs(calculator.convert(right, given.powers).magnitude - given.magnitude)
    except InputError as error:
        return Judgement("undecided", str(error))
    expected = answer_with_unit(solution)
    if sympy.simplify(gap) == 0:
        return Judgement("right", f"It equals {expected}.")
    if written := re.fullmatch(r"-?(\d*\.?\d+(?:e-?\d{1,4})?)\s*[^\d]*(?:\^-?\d)?", text):
        _, digits, place = Decimal(written[1]).as_tuple()
        if gap <= sympy.Integer(10) ** int(place) / 2:
            if len(digits) >= _FEWEST_FIGURES:
                return Judgement("right", f"It is {expected}, correctly rounded.")
            return Judgement("undecided", f"It is {expected} only very roughly; give more figures.")
    return Judgement("wrong", f"It does not equal {expected}.")
