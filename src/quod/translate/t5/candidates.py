"""Sifts a model's plans by their estimated values, before any is given to a tool."""

import math
import re
from collections.abc import Iterable, Sequence

from quod.translate.t5.plans import Plan, estimate
from quod.translate.t5.question import Question

_VALUE = re.compile(r"(- ?)?(?:(\d+) (?=\d+ ?/))?(\d*\.?\d+)(?: ?[/:] ?(\d*\.?\d+))?")
_TOLERANCE = 0.01  # options are rounded, and take pi as 22/7


def nearest_option(value: float, options: Sequence[str]) -> int | None:
    """The position of the option whose first number is nearest, if it is near."""
    gaps = {}
    for position, text in enumerate(options):
        if found := _VALUE.search(re.sub(r"(?<=\d) ?, ?(?=\d{3})", "", text)):
            sign, whole, top, bottom = found.groups()
            size = float(whole or 0) + float(top) / (float(bottom or 1) or 1)
            gaps[position] = abs(value - (-size if sign else size))
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest is not None and gaps[nearest] <= _TOLERANCE * abs(value) else None


def sift(plans: Iterable[Plan], question: Question, options: Sequence[str] = ()) -> list[Plan]:
    """One plan for each value, in order, except that those which reach an option come first."""
    kept: list[tuple[Plan, float]] = []
    for plan in plans:
        value = estimate(plan, question)
        if value is not None and not any(math.isclose(value, other) for _, other in kept):
            kept.append((plan, value))
    kept.sort(key=lambda pair: nearest_option(pair[1], options) is None)
    return [plan for plan, _ in kept]
