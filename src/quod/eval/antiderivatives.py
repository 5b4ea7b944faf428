"""Compares two antiderivatives, which may differ by a constant on each interval."""

from fractions import Fraction
from typing import Any

from mpmath import mp

from quod.core.errors import InputError
from quod.core.worker_loop import Job
from quod.notation import parse
from quod.notation.answer_text import tidy
from quod.notation.equivalence_values import Point, sample_points, value_at
from quod.notation.numeric import inexact
from quod.notation.tree import Node, free_symbols

_STEP = Fraction(1, 10**25)
_POINTS_NEEDED = 3


def same_family(_job: Job, first: str, second: str, variable: str) -> bool:
    """Whether the slopes agree wherever both are real; if that is nowhere, wherever both exist."""
    try:
        trees = [parse(tidy(text).text).tree for text in (first, second)]
    except InputError:
        return False
    names = sorted({variable, *(name for tree in trees for name in free_symbols(tree))})
    with mp.workdps(80):
        slopes = [[_slope(tree, variable, p) for tree in trees] for p in sample_points(names)]
        defined = [pair for pair in slopes if None not in pair]
        real = [pair for pair in defined if all(abs(s.imag) <= abs(s) * 1e-20 for s in pair)]
        tested = real if len(real) >= _POINTS_NEEDED else defined
        return len(tested) >= _POINTS_NEEDED and all(
            abs(one - other) <= 1e-15 * max(abs(one), abs(other), 1e-15) for one, other in tested
        )


def _slope(tree: Node, variable: str, point: Point) -> Any:
    middle = point[variable] + Fraction(1, 101)  # whole numbers are often poles
    ends = [value_at(tree, {**point, variable: middle + side * _STEP}) for side in (-1, 1)]
    return None if None in ends else (inexact(ends[1]) - inexact(ends[0])) / inexact(2 * _STEP)
