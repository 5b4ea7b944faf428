"""Says what the equally likely outcomes are, and which of them an event holds."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product

from quod.core.result import Step
from quod.tools.algebra.probability.enumeration import values_of
from quod.tools.algebra.probability.experiment import Experiment, Face
from quod.tools.algebra.probability.language import Asked

_MOST_SEARCHED = 300
_MOST_SHOWN = 15
_MOST_FACTORS = 6


def all_outcomes(experiment: Experiment, total: int) -> Step:
    size, draws = experiment.size, experiment.draws
    if draws == 1:
        kinds = ", ".join(f"{count} {face.name}" for face, count in experiment.copies)
        shown = len(experiment.copies) <= _MOST_SHOWN and size > len(experiment.copies)
        return Step(f"There are {total} equally likely outcomes" + f": {kinds}" * shown)
    if experiment.replace:
        ways = f"{size}^{draws}"
    elif draws <= _MOST_FACTORS:
        ways = " × ".join(str(size - drawn) for drawn in range(draws))
    else:
        ways = f"{size}!/{size - draws}!"
    return Step(f"Taken in order, there are {ways} = {total} equally likely outcomes")


def outcomes_where(asked: Asked, wanted: Callable[[list[int]], bool], count: int) -> str:
    """`8 of them`, and which they are, if they are few enough to list."""
    experiment = asked.experiment
    stock = dict(experiment.copies)
    listed: list[tuple[tuple[Face, ...], int]] = []
    if experiment.draws <= _MOST_FACTORS and len(stock) ** experiment.draws <= _MOST_SEARCHED:
        pick = pow if experiment.replace else math.perm
        for outcome in product(stock, repeat=experiment.draws):
            ways = math.prod(pick(stock[face], times) for face, times in Counter(outcome).items())
            values = values_of(asked, outcome)
            if ways and asked.condition(values) and wanted(values):
                listed.append((outcome, ways))
    if not 0 < len(listed) <= _MOST_SHOWN:
        return f"{count} of them"
    parts = []
    for outcome, ways in listed:
        names = ", ".join(face.name for face in outcome)
        counted = experiment.size > len(stock)
        parts.append(f"{ways} " * counted + (f"({names})" if outcome[1:] else names))
    return f"{count} of them: {', '.join(parts)}"
