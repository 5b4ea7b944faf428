"""The named distributions, in closed form. Parameters are SymPy numbers, in the order listed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sympy as sp
from mpmath import mp

MAX_TRIALS = 5000
MAX_RATE = 2000
MAX_FREEDOM = 10_000


@dataclass(frozen=True)
class Law:
    parameters: tuple[str, ...]
    requirement: str
    valid: Callable[..., Any]
    support: Callable[..., tuple[Any, Any]]
    mean: Callable[..., Any]
    variance: Callable[..., Any]
    mass: Callable[..., Any] | None = None  # (k, *parameters), for a discrete law
    below: Callable[..., Any] | None = None  # (x, *parameters) in mpmath, for a continuous one
    exact_below: Callable[..., Any] | None = None
    note: str = ""


def _count(value: Any, most: int) -> bool:
    return bool(value.is_Integer and 0 <= value <= most)


def _student_below(x: Any, df: Any) -> Any:
    tail = mp.betainc(df / 2, 0.5, 0, df / (df + x * x), regularized=True) / 2
    return 1 - tail if x > 0 else tail


LAWS = {
    "Binomial": Law(
        ("n", "p"),
        f"a whole number n up to {MAX_TRIALS:,}, and p from 0 to 1",
        lambda n, p: _count(n, MAX_TRIALS) and 0 <= p <= 1,
        lambda n, p: (0, n),
        lambda n, p: n * p,
        lambda n, p: n * p * (1 - p),
        mass=lambda k, n, p: sp.binomial(n, k) * p**k * (1 - p) ** (n - k),
    ),
    "Poisson": Law(
        ("mean",),
        f"a positive mean up to {MAX_RATE:,}",
        lambda rate: 0 < rate <= MAX_RATE,
        lambda rate: (0, sp.oo),
        lambda rate: rate,
        lambda rate: rate,
        mass=lambda k, rate: sp.exp(-rate) * rate**k / sp.factorial(k),
    ),
    "Geometric": Law(
        ("p",),
        "p above 0 and at most 1",
        lambda p: 0 < p <= 1,
        lambda p: (1, sp.oo),
        lambda p: 1 / p,
        lambda p: (1 - p) / p**2,
        mass=lambda k, p: (1 - p) ** (k - 1) * p,
        note="A geometric variable counts the trials up to and including the first success.",
    ),
    "Hypergeometric": Law(
        ("population", "successes", "draws"),
        f"whole numbers, with a population from 2 to {MAX_TRIALS:,} that is at least the others",
        lambda size, good, n: (
            _count(size, MAX_TRIALS) and size > 1 and _count(good, size) and _count(n, size)
        ),
        lambda size, good, n: (max(0, n + good - size), min(n, good)),
        lambda size, good, n: n * good / size,
        lambda size, good, n: n * good * (size - good) * (size - n) / (size**2 * (size - 1)),
        mass=lambda k, size, good, n: (
            sp.binomial(good, k) * sp.binomial(size - good, n - k) / sp.binomial(size, n)
        ),
    ),
    "Normal": Law(
        ("mean", "sd"),
        "a positive standard deviation",
        lambda mean, sd: sd > 0,
        lambda mean, sd: (-sp.oo, sp.oo),
        lambda mean, sd: mean,
        lambda mean, sd: sd**2,
        below=lambda x, mean, sd: mp.erfc((mean - x) / (sd * mp.sqrt(2))) / 2,
    ),
    "Uniform": Law(
        ("low", "high"),
        "low below high",
        lambda low, high: low < high,
        lambda low, high: (low, high),
        lambda low, high: (low + high) / 2,
        lambda low, high: (high - low) ** 2 / 12,
        below=lambda x, low, high: (x - low) / (high - low),
        exact_below=lambda x, low, high: (x - low) / (high - low),
        note="The uniform distribution is the continuous one.",
    ),
    "Exponential": Law(
        ("rate",),
        "a positive rate",
        lambda rate: rate > 0,
        lambda rate: (0, sp.oo),
        lambda rate: 1 / rate,
        lambda rate: 1 / rate**2,
        below=lambda x, rate: -mp.expm1(-rate * x),
        exact_below=lambda x, rate: 1 - sp.exp(-rate * x),
    ),
    "StudentT": Law(
        ("df",),
        f"from 1 to {MAX_FREEDOM:,} degrees of freedom",
        lambda df: 1 <= df <= MAX_FREEDOM,
        lambda df: (-sp.oo, sp.oo),
        lambda df: sp.S.Zero if df > 1 else sp.nan,
        lambda df: df / (df - 2) if df > 2 else sp.nan,
        below=_student_below,
    ),
    "ChiSquared": Law(
        ("df",),
        f"from 1 to {MAX_FREEDOM:,} degrees of freedom",
        lambda df: 1 <= df <= MAX_FREEDOM,
        lambda df: (0, sp.oo),
        lambda df: df,
        lambda df: 2 * df,
        below=lambda x, df: mp.gammainc(df / 2, 0, x / 2, regularized=True),
    ),
}
