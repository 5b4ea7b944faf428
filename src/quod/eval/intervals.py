"""The statistics of a benchmark: intervals, pass@k and paired tests."""

import math
from collections.abc import Sequence
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(share: float, count: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0 and 1 and for few problems."""
    if not count:
        return 0.0, 1.0
    centre = share + _Z**2 / (2 * count)
    spread = _Z * math.sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    lower, upper = (centre - spread) / scale, (centre + spread) / scale
    return (0.0 if share == 0 else lower), (1.0 if share == 1 else upper)


def pass_at(k: int, tries: int, right: int) -> float:
    """The chance that k of these tries, drawn without replacement, include a right one."""
    return 1 - math.comb(tries - right, k) / math.comb(tries, k)


def paired_interval(differences: Sequence[float]) -> tuple[float, float]:
    """Bonett and Price's 95% interval for a paired difference, which adds a pair each way."""
    padded = [*differences, 1.0, -1.0]
    mean = sum(padded) / len(padded)
    spread = _Z * math.sqrt(sum((d - mean) ** 2 for d in padded)) / len(padded)
    return max(-1.0, mean - spread), min(1.0, mean + spread)


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value; with one try a problem this is McNemar's test."""
    count, tail, ways = wins + losses, 0, 1
    for taken in range(min(wins, losses) + 1):
        tail += ways
        ways = ways * (count - taken) // (taken + 1)
    return min(1.0, 2 * tail / (1 << count))
