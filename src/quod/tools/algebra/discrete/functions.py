"""Functions of integers and of sets of them, each written twice: to solve, and to check."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from quod.notation import Function, UndefinedError, arithmetic, sizes
from quod.notation.tree import digits_of

_FURTHEST_CHECKED_PLACE = 1_000_000
SOLVERS: dict[str, Callable[..., int]] = {}


def _digits(n: int, base: int = 10) -> list[int]:
    if base == 10:
        return list(map(int, digits_of(abs(n))))
    from sympy.ntheory import digits

    if base < 2:
        raise UndefinedError("A base is at least 2.")
    return list(digits(abs(n), base)[1:])


def _peeled(n: int, base: int = 10) -> list[int]:
    """The digits, last first."""
    if base < 2:
        raise UndefinedError("A base is at least 2.")
    n = abs(n)
    found: list[int] = []
    while n or not found:
        n, digit = divmod(n, base)
        found.append(digit)
    return found


def _divisor_count(n: int) -> int:
    from sympy import divisor_count

    sizes.guard_factoring(n)
    if n < 1:
        raise UndefinedError("Only a positive integer's divisors are counted.")
    return int(divisor_count(n))


def _valuation(n: int, base: int) -> int:
    from sympy import multiplicity

    if n == 0 or base < 2:
        raise UndefinedError("The valuation is undefined there.")
    return int(multiplicity(base, n))


def _times_divisible(n: int, base: int) -> int:
    if n == 0 or base < 2:
        raise UndefinedError("The valuation is undefined there.")
    times = 0
    while n % base == 0:
        n, times = n // base, times + 1
    return times


def _of_integers(
    name: str,
    solve: Callable[..., int],
    check: Callable[..., int],
    most: int | None = 1,
    least: int = 1,
) -> Function:
    def symbolic(sympy: Any, *args: Any) -> Any:
        if all(arg.is_Integer for arg in args):
            return sympy.Integer(solve(*map(int, args)))
        args = tuple(sympy.simplify(arg.doit()) if arg.is_number else arg for arg in args)
        return (
            symbolic(sympy, *args)
            if all(a.is_Integer for a in args)
            else sympy.Function(name)(*args)
        )

    def exact(*args: Fraction) -> int:
        if any(arg.denominator != 1 for arg in args):
            raise UndefinedError(f"{name} takes integers.")
        return check(*map(int, args))

    SOLVERS[name] = solve
    return Function(name, (least, most), symbolic, exact=exact)


def _rational(sympy: Any, value: Any) -> Any:
    value = sympy.simplify(value.doit())
    if not value.is_Rational:
        raise UndefinedError("A fraction of integers is needed here.")
    return value


def _decimal_digit(sympy: Any, value: Any, place: Any) -> Any:
    value = abs(_rational(sympy, value))
    if not (place.is_Integer and place > 0):
        raise UndefinedError("Decimal places are counted from 1.")
    return sympy.Integer(value.p * pow(10, int(place) - 1, value.q) % value.q * 10 // value.q)


def _by_long_division(value: Fraction, place: Fraction) -> int | None:
    if place > _FURTHEST_CHECKED_PLACE:
        return None
    digit, rest = 0, abs(value.numerator) % value.denominator
    for _ in range(int(place)):
        digit, rest = divmod(10 * rest, value.denominator)
    return digit


DIGITSUM = _of_integers("digitsum", lambda *a: sum(_digits(*a)), lambda *a: sum(_peeled(*a)), 2)
DIGITPRODUCT = _of_integers(
    "digitproduct", lambda *a: math.prod(_digits(*a)), lambda *a: math.prod(_peeled(*a)), 2
)
DIGITCOUNT = _of_integers("digitcount", lambda *a: len(_digits(*a)), lambda *a: len(_peeled(*a)), 2)
DISTINCTDIGITS = _of_integers(
    "distinctdigits", lambda n: len(set(_digits(n))), lambda n: len(set(_peeled(n)))
)
DIGITSAMONG = _of_integers(
    "digitsamong",
    lambda n, *wanted: sum(digit in wanted for digit in _digits(n)),
    lambda n, *wanted: sum(map(_peeled(n).count, set(wanted))),
    None,
)
REVERSAL = _of_integers(
    "reversal",
    lambda n: sum(digit * 10**place for place, digit in enumerate(_digits(n))),
    lambda n: int("".join(map(str, _peeled(n)))),
)
DIVISORCOUNT = _of_integers(
    "divisorcount",
    _divisor_count,
    lambda n: math.prod(power + 1 for power in arithmetic.prime_factors(n).values()),
)
VALUATION = _of_integers("valuation", _valuation, _times_divisible, 2, 2)
DECIMALDIGIT = Function("decimaldigit", (2, 2), _decimal_digit, exact=_by_long_division)
NUMERATOR = Function(
    "numerator", (1, 1), lambda s, x: s.Integer(_rational(s, x).p), exact=lambda x: x.numerator
)
DENOMINATOR = Function(
    "denominator", (1, 1), lambda s, x: s.Integer(_rational(s, x).q), exact=lambda x: x.denominator
)

# These take a set, and have a meaning only in `enumerate`.
COUNT, SUMOF, PRODUCTOF, MEANOF, GCDOF, LCMOF, LEAST, GREATEST, ONLY, DISTINCT = map(
    Function,
    (
        "count",
        "sumof",
        "productof",
        "meanof",
        "gcdof",
        "lcmof",
        "least",
        "greatest",
        "only",
        "distinct",
    ),
)
FIRST, LAST = Function("first", (2, 2)), Function("last", (2, 2))
