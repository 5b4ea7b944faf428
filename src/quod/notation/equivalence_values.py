"""Whether two expressions have the same value, found by evaluating them at fixed points."""

import random
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import mpmath

from quod.core.errors import LimitError
from quod.notation.errors import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, free_symbols, node, value_of

Point = dict[str, Fraction]

_DIGITS = 60
_POINTS = 24
_POINTS_NEEDED = 3
_ROUNDED_DIGITS = 10  # a decimal this long stands for the number that rounds to it
_FLOAT_DIGITS = range(15, 19)  # and one this long for a float, with its rounding errors

_mp = mpmath.mp.clone()
_mp.dps = 3 * _DIGITS


def same_value(first: Node, second: Node) -> bool:
    """With variables: equal at every point where both are defined, and there are several."""
    if first == second:
        return True
    names = sorted({*free_symbols(first), *free_symbols(second)})
    if not names:
        return (
            bool(_equal_at(first, second, {})) or _rounds(first, second) or _rounds(second, first)
        )
    agreed = 0
    for point in sample_points(names):
        equal = _equal_at(first, second, point)
        if equal is False:
            return False
        agreed += bool(equal)
    return agreed >= _POINTS_NEEDED


def constant_ratio(first: Node, second: Node) -> Any:
    """The number, not zero, that `second` is multiplied by to give `first`; or None."""
    names = sorted({*free_symbols(first), *free_symbols(second)})
    quotient = node("div", first, second)
    ratios = [r for point in sample_points(names) if (r := value_at(quotient, point)) is not None]
    if len(ratios) < _POINTS_NEEDED or ratios[0] == 0:
        return None
    steady = all(
        abs(_inexact(r) / _inexact(ratios[0]) - 1) < 10.0 ** (20 - _DIGITS) for r in ratios
    )
    return ratios[0] if steady else None


def value_at(tree: Node, point: Point, digits: int = _DIGITS) -> Any:
    """A Fraction or an mpmath number; None where there is none."""
    try:
        value = evaluate(tree, values=point, digits=digits)
    except (UndefinedError, NotEvaluableError, LimitError):
        return None
    return None if isinstance(value, bool | list | tuple) else value


def real_value(tree: Node) -> Any:
    value = None if free_symbols(tree) else value_at(tree, {})
    return None if value is None or _inexact(value).imag else _inexact(value).real


def sample_points(names: list[str]) -> Iterator[Point]:
    """Small and large, positive and of mixed sign, whole and not: each exposes other faults."""
    chance = random.Random(0)
    for count in range(_POINTS):
        size = (1, 3, 12, 150)[count % 4]
        signs = (1,) if count < 8 or count >= 20 else (-1,) if count < 12 else (1, -1)
        if count >= 20:
            yield {name: Fraction(chance.randint(2, 30)) for name in names}
        else:
            yield {
                name: chance.choice(signs) * size * Fraction(chance.randint(100, 996), 997)
                for name in names
            }


def _inexact(value: Any) -> Any:
    if isinstance(value, Fraction | int):
        return _mp.mpf(value.numerator) / value.denominator
    return _mp.convert(value)


def _equal_at(first: Node, second: Node, point: Point) -> bool | None:
    """Rounding noise shrinks as digits are added and a real difference does not, however small."""
    one, other = value_at(first, point), value_at(second, point)
    if one is None or other is None:
        return None
    exact = isinstance(one, Fraction) and isinstance(other, Fraction)
    if exact or not (_mp.isfinite(_inexact(one)) and _mp.isfinite(_inexact(other))):
        return bool(one == other)
    difference = node("add", first, node("neg", second))
    if (coarse := value_at(difference, point)) == 0:
        return True
    fine = value_at(difference, point, 2 * _DIGITS)
    if coarse is None or fine is None:
        return None
    return bool(abs(_inexact(fine)) < abs(_inexact(coarse)) * 10.0 ** (-_DIGITS // 2))


def _rounds(decimal: Node, exact: Node) -> bool:
    """Whether a long decimal, such as a program prints, is the other value rounded."""
    literal = decimal.args[0] if decimal.head == "neg" else decimal
    if literal.head != "number" or not literal.text.replace(".", "", 1).isdigit():
        return False
    places = len(literal.text.partition(".")[2])
    digits = len(literal.text.replace(".", "").lstrip("0"))
    target = real_value(exact) if places >= 6 and digits >= _ROUNDED_DIGITS else None
    if target is None:
        return False
    gap = abs(_inexact(value_of(literal)) * (1 if literal is decimal else -1) - target)
    if digits in _FLOAT_DIGITS and gap <= abs(target) * 4e-15:
        return True
    written_out = (exact.args[0] if exact.head == "neg" else exact).head == "number"
    return not written_out and bool(gap <= _mp.mpf(10) ** -places / 2)
