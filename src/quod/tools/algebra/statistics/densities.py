"""Each distribution as bare weights, which the checks add up or integrate and then normalise.

No normalising constant, special function or formula for a moment is shared with the solver.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mpmath import mp

from quod.notation import NotEvaluableError

DIGITS = 20
_MOST_TERMS = 200_000
_NEGLIGIBLE = mp.mpf(10) ** -70

Weight = Callable[[Any], Any]


@dataclass
class Discrete:
    weights: dict[int, Any]

    def total(self, factor: Weight, low: Any = -mp.inf, high: Any = mp.inf) -> Any:
        return mp.fsum(w * factor(k) for k, w in self.weights.items() if low <= k <= high)


@dataclass
class Continuous:
    weight: Weight
    low: Any
    high: Any
    centre: Any
    width: Any

    def total(self, factor: Weight, low: Any = -mp.inf, high: Any = mp.inf) -> Any:
        low, high = max(low, self.low), min(high, self.high)
        if low >= high:
            return mp.zero
        # The rule needs break points where the weight is: at the peak, or a far tail's near end.
        peak = min(max(self.centre, low), high)
        marks = {peak + self.width * step for step in (-12, -3, 0, 3, 12)}
        points = sorted({low, high, *(mark for mark in marks if low < mark < high)})
        scale = self.weight(peak) if peak > self.low else mp.one
        return scale * mp.quad(lambda x: self.weight(x) / scale * factor(x), points)


def _by_ratios(first: int, last: Any, ratio: Weight, reach: Any) -> Discrete:
    """`ratio(k)` is the weight of k + 1 over that of k. A tail is followed well past `reach`."""
    weights, k, mark = {first: mp.one}, first, mp.zero
    while k < last and weights[k]:
        mark = max(mark, weights[k]) if k >= reach else mp.zero
        if weights[k] < mark * _NEGLIGIBLE:
            break
        if k - first > _MOST_TERMS:
            raise NotEvaluableError("The distribution is too spread out to add up.")
        weights[k + 1] = weights[k] * ratio(k)
        k += 1
    return Discrete(weights)


def density(law: str, parameters: list[Any], reach: Any) -> Discrete | Continuous:
    described: list[Any] = [law, *parameters]
    match described:
        case "Binomial", n, p if p == 1:
            return Discrete({int(n): mp.one})
        case "Binomial", n, p:
            return _by_ratios(0, n, lambda k: (n - k) * p / ((k + 1) * (1 - p)), reach)
        case "Poisson", rate:
            return _by_ratios(0, mp.inf, lambda k: rate / (k + 1), reach)
        case "Geometric", p:
            return _by_ratios(1, mp.inf, lambda k: 1 - p, reach)
        case "Hypergeometric", size, good, n:
            bad = size - good
            return _by_ratios(
                int(max(0, n - bad)),
                n,
                lambda k: (good - k) * (n - k) / ((k + 1) * (bad - n + k + 1)),
                reach,
            )
        case "Normal", mean, sd:
            return Continuous(
                lambda x: mp.exp(-(((x - mean) / sd) ** 2) / 2), -mp.inf, mp.inf, mean, sd
            )
        case "Uniform", low, high:
            return Continuous(lambda x: mp.one, low, high, low, high - low)
        case "Exponential", rate:
            return Continuous(lambda x: mp.exp(-rate * x), mp.zero, mp.inf, mp.zero, 3 / rate)
        case "StudentT", df:
            return Continuous(
                lambda x: (1 + x * x / df) ** (-(df + 1) / 2), -mp.inf, mp.inf, mp.zero, 1
            )
        case _, df:
            return Continuous(
                lambda x: (x / df) ** (df / 2 - 1) * mp.exp((df - x) / 2),
                mp.zero,
                mp.inf,
                df,
                mp.sqrt(2 * df),
            )
    raise ValueError(law)
