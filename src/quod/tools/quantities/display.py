"""Writes a magnitude: exactly when that is readable, and rounded otherwise."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from quod.notation.symbolic import sympy_text
from quod.notation.tree import digits_of
from quod.tools.algebra.rounding import Style

SIGNIFICANT_FIGURES = 10
_LONGEST_DECIMAL = 18  # digits
_LONGEST_FRACTION, _LONGEST_FORMULA = 8, 24  # characters, for a quantity with units


@dataclass(frozen=True)
class Shown:
    text: str
    decimal: str | None = None
    error: Fraction = Fraction(0)  # the most that rounding may have moved it


def show(
    value: Any, *, prefer_decimal: bool, brief: bool, measured: bool, style: Style | None
) -> Shown:
    """`brief` rounds a long exact form, and `measured` rounds whatever its length."""
    if not value.is_real:
        return Shown(sympy_text(value))
    if style and style.kind in ("places", "figures"):
        return _rounded(value, style)
    rounded = _rounded(value, Style("figures", SIGNIFICANT_FIGURES), trim=True)
    kind = style.kind if style else ""
    if measured:
        return Shown(rounded.text, rounded.text, rounded.error)
    if value.is_Rational and kind != "fraction":
        ending = _terminating(Fraction(value.p, value.q))
        if ending and (brief or (not value.is_Integer and (prefer_decimal or kind == "decimal"))):
            return Shown(ending, ending)
    exact = digits_of(value.p) if value.is_Integer else sympy_text(value)
    too_long = len(exact) > (_LONGEST_FRACTION if value.is_Rational else _LONGEST_FORMULA)
    if (kind == "decimal" and not value.is_Integer) or (brief and too_long and kind != "fraction"):
        return Shown(rounded.text, rounded.text, rounded.error)
    return Shown(exact, None if value.is_Integer else rounded.text)


def _terminating(value: Fraction) -> str | None:
    decimal = _divided(value, _LONGEST_DECIMAL)
    return (
        _decimal_text(decimal.normalize(Context(prec=_LONGEST_DECIMAL)))
        if decimal == value
        else None
    )


def _divided(value: Fraction, digits: int) -> Decimal:
    return Context(digits, ROUND_HALF_UP).divide(
        Decimal(value.numerator), Decimal(value.denominator)
    )


def _rounded(value: Any, style: Style, trim: bool = False) -> Shown:
    close = (
        Fraction(value.p, value.q)
        if value.is_Rational
        else Fraction(str(value.evalf(60 + max(style.count, 0))))
    )
    if style.kind == "figures":
        decimal = _divided(close, style.count)
        last_place = decimal.adjusted() - style.count + 1
        if trim:
            decimal = decimal.normalize(Context(prec=style.count))
        elif decimal:
            decimal = decimal.quantize(Decimal(f"1e{last_place}"), context=Context(style.count + 1))
        text = _decimal_text(decimal)
    else:
        last_place = -style.count
        count = int(abs(close) / Fraction(10) ** last_place + Fraction(1, 2))
        sign = "-" if close < 0 < count else ""
        text = format(Decimal(f"{sign}{digits_of(count)}e{last_place}"), "f")
    return Shown(text, text, Fraction(10) ** last_place / 2)


def _decimal_text(value: Decimal) -> str:
    return f"{value:f}" if -7 < value.adjusted() < 16 else f"{value:e}".replace("e+", "e")
