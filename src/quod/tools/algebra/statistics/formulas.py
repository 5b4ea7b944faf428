"""The statistics of a list, exactly, from their textbook definitions."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import sympy as sp

from quod.notation import NotEvaluableError, UndefinedError

Data = list[Any]

_FLOATS = 10**300
_MOST_UNDER_A_ROOT = 30


def ordered(data: Data) -> Data:
    if not all(value.is_number and value.is_real for value in data):
        raise NotEvaluableError("Only real numbers can be put in order.")
    return sorted(data, key=_size)


def _size(value: Any) -> Any:
    """SymPy compares its own numbers slowly, so it is asked only where the floats tie."""
    rough = value.p / value.q if value.is_Rational and abs(value.p) < _FLOATS else float(value)
    return rough, value


def mean(data: Data) -> Any:
    return sp.Add(*data) / len(data)


def median(data: Data) -> Any:
    values, middle = ordered(data), len(data) // 2
    return (values[middle] + values[-middle - 1]) / 2


def mode(data: Data) -> Any:
    counts = Counter(data)
    most = max(counts.values())
    if most == 1 and len(data) > 1:
        raise UndefinedError("No value occurs more than once, so there is no mode.")
    modes = [value for value, count in counts.items() if count == most]
    return modes[0] if len(modes) == 1 else sp.FiniteSet(*modes)


def squared_deviations(data: Data) -> Any:
    return sp.expand(sp.Add(*(value * value for value in data)) - sp.Add(*data) ** 2 / len(data))


def sample_variance(data: Data) -> Any:
    return squared_deviations(_several(data)) / (len(data) - 1)


def halves(data: Data) -> tuple[Data, Data]:
    values, size = ordered(_several(data)), len(data) // 2
    return values[:size], values[-size:]


def percentile(data: Data, rank: Any) -> Any:
    values, place = ordered(data), (len(data) - 1) * rank / 100
    below = int(sp.floor(place))
    above = min(below + 1, len(data) - 1)
    return values[below] + (place - below) * (values[above] - values[below])


def _several(data: Data) -> Data:
    if len(data) < 2:
        raise UndefinedError("This statistic needs at least two values.")
    return data


def _positive(data: Data) -> Data:
    if not all(value.is_positive for value in data):
        raise UndefinedError("This mean is defined only for positive numbers.")
    return data


def _geometric_mean(data: Data) -> Any:
    """An exact root of a long product would first be factored."""
    if len(data) > _MOST_UNDER_A_ROOT:
        data = [value.evalf(70) for value in data]
    return sp.root(sp.Mul(*_positive(data)), len(data))


def _mean_absolute_deviation(data: Data) -> Any:
    centre = mean(data)
    return mean([abs(value - centre) for value in data])


FORMULAS: dict[str, Callable[[Data], Any]] = {
    "count": lambda data: sp.Integer(len(data)),
    "minimum": lambda data: ordered(data)[0],
    "maximum": lambda data: ordered(data)[-1],
    "mean": mean,
    "median": median,
    "mode": mode,
    "range": lambda data: ordered(data)[-1] - ordered(data)[0],
    "geometric mean": _geometric_mean,
    "harmonic mean": lambda data: 1 / mean([1 / value for value in _positive(data)]),
    "root mean square": lambda data: sp.sqrt(mean([value * value for value in data])),
    "mean absolute deviation": _mean_absolute_deviation,
    "first quartile": lambda data: median(halves(data)[0]),
    "third quartile": lambda data: median(halves(data)[1]),
    "interquartile range": lambda data: median(halves(data)[1]) - median(halves(data)[0]),
    "sample variance": sample_variance,
    "population variance": lambda data: squared_deviations(data) / len(data),
    "sample standard deviation": lambda data: sp.sqrt(sample_variance(data)),
    "population standard deviation": lambda data: sp.sqrt(squared_deviations(data) / len(data)),
    "standard error": lambda data: sp.sqrt(sample_variance(data) / len(data)),
}
