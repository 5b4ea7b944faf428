"""The same statistics from Python's own `statistics` module, for checking."""

import statistics
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mpmath import mp

from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import inexact

_DIGITS = 60
Data = list[Fraction]


def as_fraction(value: Any) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if not isinstance(value, mp.mpf) or not mp.isfinite(value):
        raise NotEvaluableError("Statistics need real numbers.")
    return Fraction(mp.nstr(value, _DIGITS))


def root(value: Fraction, degree: int = 2) -> Any:
    with mp.workdps(max(_DIGITS, mp.dps)):
        return mp.root(inexact(value), degree)


def _quartile(data: Data, upper: bool) -> Fraction:
    return statistics.median(sorted(data, reverse=upper)[: len(data) // 2])


def _geometric_mean(data: Data) -> Any:
    with mp.workdps(_DIGITS):
        return mp.exp(mp.fsum(mp.log(inexact(value)) for value in data) / len(data))


def _mean_absolute_deviation(data: Data) -> Fraction:
    """The deviations above the mean balance those below it."""
    centre = statistics.mean(data)
    return 2 * sum((value - centre for value in data if value > centre), Fraction(0)) / len(data)


def percentile(data: Data, rank: Fraction) -> Fraction:
    share = rank / 100
    if share in (0, 1) or len(data) == 1:
        return max(data) if share else min(data)
    return statistics.quantiles(data, n=share.denominator, method="inclusive")[share.numerator - 1]


_STATISTICS: dict[str, Callable[[Data], Any]] = {
    "count": lambda data: Fraction(len(data)),
    "minimum": min,
    "maximum": max,
    "mean": statistics.mean,
    "median": statistics.median,
    "mode": lambda data: sorted(statistics.multimode(data)),
    "range": lambda data: max(data) - min(data),
    "geometric mean": _geometric_mean,
    "harmonic mean": statistics.harmonic_mean,
    "root mean square": lambda data: root(statistics.pvariance(data) + statistics.mean(data) ** 2),
    "mean absolute deviation": _mean_absolute_deviation,
    "first quartile": lambda data: _quartile(data, upper=False),
    "third quartile": lambda data: _quartile(data, upper=True),
    "interquartile range": lambda data: _quartile(data, upper=True) - _quartile(data, upper=False),
    "sample variance": statistics.variance,
    "population variance": statistics.pvariance,
    "sample standard deviation": lambda data: root(statistics.variance(data)),
    "population standard deviation": lambda data: root(statistics.pvariance(data)),
    "standard error": lambda data: root(statistics.variance(data) / len(data)),
}


def statistic(name: str, data: list[Any]) -> Any:
    try:
        value = _STATISTICS[name]([as_fraction(value) for value in data])
    except statistics.StatisticsError as error:
        raise UndefinedError(f"The {name} is undefined: {error}.") from None
    if all(isinstance(value, Fraction) for value in data):
        return value
    with mp.workdps(max(_DIGITS, mp.dps)):
        return inexact(value)
