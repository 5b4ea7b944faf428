"""Checks a probability by carrying out the experiment many times, from a fixed seed."""

import math
import random
from bisect import bisect
from fractions import Fraction
from itertools import accumulate

from quod.core.result import Check
from quod.tools.algebra.probability.enumeration import values_of
from quod.tools.algebra.probability.language import Asked

_SEED = 0
_MOST_TRIALS = 2000
_MOST_DRAWS = 8000
_FEWEST_TRIALS = 100
_SURPRISE = 21  # a right answer is off by more than the allowance with a chance below 2e^-21


def check_by_simulation(asked: Asked, claimed: Fraction) -> Check | None:
    """None where too few trials would count to say anything."""
    experiment, chance = asked.experiment, random.Random(_SEED)
    faces, counts = zip(*experiment.copies, strict=True)
    ends = list(accumulate(counts))
    items, pick = range(ends[-1]), chance.choices if experiment.replace else chance.sample
    trials = hits = 0
    for _ in range(min(_MOST_TRIALS, _MOST_DRAWS // experiment.draws) if asked.event else 0):
        outcome = [faces[bisect(ends, item)] for item in pick(items, k=experiment.draws)]
        values = values_of(asked, outcome)
        if asked.event and asked.condition(values):
            trials, hits = trials + 1, hits + asked.event(values)
    if trials < _FEWEST_TRIALS:
        return None
    variance = trials * abs(claimed * (1 - claimed))
    allowance = math.sqrt(2 * _SURPRISE * variance) + 2 * _SURPRISE / 3  # Bernstein's inequality
    close = abs(hits - trials * claimed) <= allowance
    detail = f"The event happened in {hits:,} of {trials:,} seeded trials, or {hits / trials:.3f}."
    return Check("simulation", "passed" if close else "failed", detail)
