"""Exact arithmetic in plain Python, for the evaluator that must not rest on SymPy."""

import math
from fractions import Fraction
from typing import Any

from quod.notation import sizes
from quod.notation.errors import NotEvaluableError, UndefinedError

PROVED_PRIME_BELOW = 3 * 10**24
_LARGEST_TRIAL_DIVISOR = 2_000_000
_LARGEST_ROOT_DEGREE = 1000
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def integer_root(value: int, degree: int) -> int | None:
    """The exact root of a non-negative integer, if it has one."""
    if value < 2:
        return value
    if degree >= value.bit_length() or degree > _LARGEST_ROOT_DEGREE:
        return None
    root = math.isqrt(value) if degree == 2 else 1 << -(-value.bit_length() // degree)
    while (better := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == value else None


def power(base: Fraction, exponent: Fraction) -> Fraction | None:
    """None if the result is irrational. Odd roots of negative numbers are real."""
    if exponent.denominator > 1:
        top = integer_root(abs(base.numerator), exponent.denominator)
        bottom = integer_root(base.denominator, exponent.denominator)
        if top is None or bottom is None or (base < 0 and exponent.denominator % 2 == 0):
            return None
        base = Fraction(top if base > 0 else -top, bottom)
    sizes.guard_power(max(abs(base.numerator), base.denominator), exponent.numerator)
    return base**exponent.numerator


def logarithm(value: Fraction, base: Fraction | None = None) -> Fraction | None:
    if base is None or value <= 0 or base <= 0 or base == 1:
        return None
    top, bottom = (math.log(x.numerator) - math.log(x.denominator) for x in (value, base))
    if abs(bottom) < 1e-6:
        return None
    guess = Fraction(top / bottom).limit_denominator(60)
    return guess if power(base, guess) == value else None


def gcd(*values: Fraction) -> Fraction:
    top = math.gcd(*(value.numerator for value in values))
    return Fraction(top, math.lcm(*(value.denominator for value in values)))


def lcm(*values: Fraction) -> Fraction:
    top = math.lcm(*(value.numerator for value in values))
    return Fraction(top, math.gcd(*(value.denominator for value in values)))


def round_half_up(value: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    sizes.guard_power(10, int(places))
    scale = Fraction(10) ** int(places)
    return math.floor(abs(value) * scale + Fraction(1, 2)) / scale * (1 if value >= 0 else -1)


def round_inexact(mp: Any, value: Any, places: Any = 0) -> Any:
    return mp.sign(value) * mp.floor(abs(value) * 10**places + 0.5) / 10**places


def factorial(n: int) -> int:
    if n < 0:
        raise UndefinedError("A negative integer has no factorial.")
    sizes.guard_factorial(n)
    return math.factorial(n)


def double_factorial(n: int) -> int | None:
    sizes.guard_factorial(n)
    return math.prod(range(n, 0, -2)) if n >= -1 else None


def binomial(n: int, k: int) -> int:
    sizes.guard_choice(n, k)
    if k < 0:
        return 0
    return math.comb(n, k) if n >= 0 else (-1 if k % 2 else 1) * math.comb(k - n - 1, k)


def permutations(n: int, k: int) -> int | None:
    sizes.guard_arrangement(n, k)
    return math.perm(n, k) if n >= 0 and k >= 0 else None


def fibonacci(n: int) -> int | None:
    sizes.guard_fibonacci(n)
    current, following = 0, 1
    for bit in f"{abs(n):b}":
        current, following = current * (2 * following - current), current**2 + following**2
        if bit == "1":
            current, following = following, current + following
    return current if n >= 0 else None


def prime_factors(n: int) -> dict[int, int]:
    """By trial division, so only for numbers whose second largest factor is small."""
    if n < 1:
        raise UndefinedError("Only a positive integer has prime factors.")
    factors: dict[int, int] = {}
    divisor = 2
    while divisor * divisor <= n:
        if divisor > _LARGEST_TRIAL_DIVISOR:
            raise NotEvaluableError("The number is too large to factor by trial division.")
        while n % divisor == 0:
            factors[divisor] = factors.get(divisor, 0) + 1
            n //= divisor
        divisor += 1 if divisor == 2 else 2
    return factors | {n: 1} if n > 1 else factors


def totient(n: int) -> int:
    return math.prod((p - 1) * p ** (count - 1) for p, count in prime_factors(n).items())


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, which these bases make a proof below 3 * 10^24."""
    if n < 2 or any(n % base == 0 for base in _WITNESSES):
        return n in _WITNESSES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in _WITNESSES:
        residues = [pow(base, (n - 1) >> twos, n)]
        for _ in range(twos - 1):
            residues.append(residues[-1] ** 2 % n)
        if residues[0] != 1 and n - 1 not in residues:
            return False
    return True
