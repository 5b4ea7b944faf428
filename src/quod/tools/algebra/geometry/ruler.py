"""Checks a measure by fitting drawn figures to the given ones, and measuring those."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from inspect import signature

from quod.core.result import Check
from quod.core.tool import Solution
from quod.notation.numeric import evaluate
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node
from quod.tools.algebra.geometry.figures import Figure
from quod.tools.algebra.geometry.formulas import ANGLES, length_power
from quod.tools.algebra.geometry.shapes import SHAPES, Measures
from quod.tools.quantities.phrases import known_unit
from quod.tools.quantities.units import Powers, raised, single, unit_text
from quod.tools.quantities.verify import si_size

_METHOD = "measuring a model"
_TOLERANCE = 1e-7
_STARTS = 8
_TYPICAL_ANGLE = math.log(60)
_MOST_SIDES_TRIED = 400


@dataclass(frozen=True)
class Target:
    amount: float
    other: str
    times: float

    def within(self, measures: Measures) -> float:
        return self.amount + self.times * measures.get(self.other, 0)


Targets = dict[str, Target]


def check_figure(figure: Figure, length: Powers, solution: Solution) -> list[Check]:
    def amount(measure: str, tree: Node, unit: Powers) -> float:
        usual = single("°") if measure in ANGLES else raised(length, length_power(measure))
        scale = (
            si_size(unit_text(unit)) / si_size(unit_text(usual)) if unit and unit != usual else 1
        )
        return float(evaluate(tree) * scale)

    given = {
        name: Target(amount(name, item.tree, item.unit), item.other, float(item.times))
        for name, item in figure.given.items()
    }
    claimed = amount(figure.asked, from_sympy(solution.value), known_unit(solution.unit or ""))
    measured = [
        fit[figure.asked]
        for fit in _models(SHAPES[figure.model.key], given, "polygon" in figure.model.key)
    ]
    if not measured:
        return [Check(_METHOD, "failed", "No figure could be built with these measurements.")]
    if other := [
        value for value in measured if not math.isclose(value, claimed, rel_tol=_TOLERANCE)
    ]:
        return [Check(_METHOD, "failed", f"A figure with these measurements gives {other[0]:.6g}.")]
    detail = "Every figure fitted to the measurements, built from coordinates, measures the same."
    return [Check(_METHOD, "passed", detail, complete=True)]


def _models(shape: Callable[..., Measures], given: Targets, has_sides: bool) -> Iterator[Measures]:
    if has_sides:
        counts = [given["side count"].amount] if "side count" in given else _side_counts(given)
        for count in counts:
            yield from _models(partial(shape, count), given, has_sides=False)
        return
    names = list(signature(shape).parameters)
    lengths = [
        abs(v.amount) ** (1 / length_power(name))
        for name, v in given.items()
        if length_power(name) and v.amount
    ]
    typical, chance = math.log(max(lengths, default=1)), random.Random(0)
    for _ in range(_STARTS if len(names) > 1 else 1):
        start = [
            (_TYPICAL_ANGLE if name == "degrees" else typical) + chance.uniform(-0.7, 0.3)
            for name in names
        ]
        try:
            if fit := fitted(shape, given, start):
                yield fit
        except (ArithmeticError, ValueError):
            continue  # the search left the figures that can be drawn


def _side_counts(given: Targets) -> Iterator[float]:
    angular = {name: value for name, value in given.items() if not length_power(name)}
    for count in range(3, _MOST_SIDES_TRIED if angular else 60):
        if _matches(SHAPES["polygon"](count), angular):
            yield count
            if angular:  # each of these measures only rises, or only falls, with the count
                return


def _matches(measures: Measures, given: Targets) -> bool:
    return all(
        math.isclose(measures[name], value.within(measures), rel_tol=1e-11)
        for name, value in given.items()
    )


def fitted(shape: Callable[..., Measures], given: Targets, start: list[float]) -> Measures | None:
    """Newton's method on logarithms, which keeps every parameter positive."""
    import numpy as np

    def misfit(logs: "np.ndarray") -> "np.ndarray":
        measures = shape(*map(math.exp, logs))
        return np.array(
            [math.log(measures[name] / value.within(measures)) for name, value in given.items()]
        )

    logs = np.array(start)
    for _ in range(60):
        measures = shape(*map(math.exp, logs))
        if _matches(measures, given):
            return measures
        if not start:
            break
        here = misfit(logs)
        slopes = np.array(
            [(misfit(logs + 1e-6 * axis) - here) / 1e-6 for axis in np.eye(len(logs))]
        )
        step = np.linalg.lstsq(slopes.T, -here, rcond=1e-7)[0]
        logs = logs + step / max(1, float(abs(step).max()))
    return None
