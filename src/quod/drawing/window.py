"""The part of the plane that a plot shows, its ticks, and curves clipped to it."""

import math
from dataclasses import dataclass
from itertools import pairwise

from quod.core.figure import Curve, Plot, Point
from quod.drawing.scene import XY

_LARGEST = 1e300  # differences of larger floats overflow
_MOST_SAMPLES = 4000


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    def share(self, value: float) -> float:
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def ticks(self, about: int) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / max(about, 1)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * 0.8)
        size = max(abs(self.low), abs(self.high))
        digits = max(6, math.ceil(math.log10(size / step)) + 1)
        values = [k * step for k in range(math.ceil(self.low / step), int(self.high // step) + 2)]
        return [
            (value, f"{value:.{digits}g}".replace("-", "−"))
            for value in values
            if self.share(value) <= 1 + 1e-9
        ]


@dataclass(frozen=True)
class Window:
    x: Axis
    y: Axis

    @classmethod
    def around(cls, plot: Plot) -> "Window":
        curves = [*plot["curves"], *plot["areas"]]
        samples = [xy for curve in curves for run in _runs(curve) for xy in run]
        marks = [(p["x"], p["y"]) for p in plot["points"] if _finite(p["x"]) and _finite(p["y"])]
        across = _axis([x for x, _ in samples], 0) if samples else None
        if across is None or not all(across.holds(x) for x, _ in marks):
            across = _axis([x for x, _ in samples + marks], 0.06)
        asked = [y for y in plot.get("y_range", []) if _finite(y)]
        if len(asked) == 2:
            return cls(across, _axis(asked, 0))
        heights = _without_spikes([y for _, y in samples]) + [y for _, y in marks]
        return cls(across, _axis(heights + [0.0] * bool(plot["areas"]), 0.06))

    def shows(self, point: Point) -> bool:
        return self.x.holds(point["x"]) and self.y.holds(point["y"])

    def strokes(self, curve: Curve) -> list[list[XY]]:
        """The visible, unbroken pieces of a curve."""
        pieces: list[list[XY]] = []
        for run in _runs(curve):
            for start, end in pairwise(run):
                if (visible := self._clipped(start, end)) is None:
                    continue
                if pieces and pieces[-1][-1] == visible[0]:
                    pieces[-1].append(visible[1])
                else:
                    pieces.append(list(visible))
        return pieces

    def regions(self, area: Curve) -> list[list[XY]]:
        """The outlines of what lies between a curve and the x axis."""
        floor = self.level(0)
        return [
            [(run[0][0], floor), *((x, self.level(y)) for x, y in run), (run[-1][0], floor)]
            for run in _runs(area)
        ]

    def level(self, y: float) -> float:
        return min(max(y, self.y.low), self.y.high)

    def _clipped(self, start: XY, end: XY) -> tuple[XY, XY] | None:
        if max(start[1], end[1]) < self.y.low or min(start[1], end[1]) > self.y.high:
            return None

        def pulled_in(point: XY) -> XY:
            y = self.level(point[1])
            if y == point[1]:
                return point
            return start[0] + (end[0] - start[0]) * ((y - start[1]) / (end[1] - start[1])), y

        return pulled_in(start), pulled_in(end)


def _finite(value: float) -> bool:
    return abs(value) < _LARGEST


def _runs(curve: Curve) -> list[list[XY]]:
    stride = len(curve["x"]) // _MOST_SAMPLES + 1
    runs: list[list[XY]] = [[]]
    for index, (x, y) in enumerate(zip(curve["x"], curve["y"], strict=False)):
        if y is None or not (_finite(x) and _finite(y)):
            runs.append([])
        elif index % stride == 0 or not runs[-1]:
            runs[-1].append((x, y))
    return [run for run in runs if run]


def _without_spikes(heights: list[float]) -> list[float]:
    """The range worth showing: the few huge values beside a pole would flatten the rest."""
    if len(heights) < 50:
        return heights
    ordered = sorted(heights)
    low, high = ordered[len(ordered) // 20], ordered[-len(ordered) // 20]
    spread = high - low
    if spread == 0 or ordered[-1] - ordered[0] < 6 * spread:
        return heights
    return [max(ordered[0], low - spread / 2), min(ordered[-1], high + spread / 2)]


def _axis(values: list[float], margin: float) -> Axis:
    low, high = min(values, default=0.0), max(values, default=0.0)
    size = max(abs(low), abs(high))
    if high - low <= max(size * 1e-12, 1e-290):
        reach = max(size / 2, 1)
        return Axis(low - reach, high + reach)
    return Axis(low - (high - low) * margin, high + (high - low) * margin)
