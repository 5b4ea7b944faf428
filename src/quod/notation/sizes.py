"""Refuses a number that would be too large, before any time is spent computing it."""

import math

from quod.core.errors import LimitError
from quod.core.limits import MAX_DIGITS

MAX_FACTORED_DIGITS = 60
MAX_MATRIX_POWER = 100_000


def guard_digits(digits: float) -> None:
    if digits > MAX_DIGITS:
        raise LimitError(f"The result would have more than {MAX_DIGITS:,} digits, the limit.")


def guard_power(base: int, exponent: int) -> None:
    if abs(base) > 1:
        guard_digits(min(abs(exponent), 10**9) * math.log10(abs(base)))


def guard_factorial(n: int) -> None:
    guard_digits(math.lgamma(min(abs(n), 10**9) + 1) / math.log(10))


def guard_arrangement(n: int, k: int) -> None:
    if 0 <= k <= n and 2 * k > n:
        guard_factorial(k)
    elif k > 0 and not 0 <= n < k:
        guard_power(abs(n) // 2 + 2, k)


def guard_choice(n: int, k: int) -> None:
    if n < 0:
        n = k - n
    if 0 < k < n:
        k = min(k, n - k)
        guard_power(max(2, n // k), k)


def guard_fibonacci(n: int) -> None:
    guard_digits(min(abs(n), 10**9) * 0.209)


def guard_factoring(n: int) -> None:
    if abs(n) >= 10**MAX_FACTORED_DIGITS:
        raise LimitError(f"Numbers are factored up to {MAX_FACTORED_DIGITS} digits.")
