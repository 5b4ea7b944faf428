"""Plots that go with answers. They use floats, so that they cost about a millisecond."""

import math
from collections.abc import Sequence
from typing import Any

import sympy as sp

from quod.core.figure import Curve, Plot, Point
from quod.notation import to_text
from quod.notation.tree import COMPARISONS, Node
from quod.tools.algebra.floats import as_float_function, is_fast
from quod.tools.algebra.present import text
from quod.tools.algebra.symbols import Symbols, real, signed
from quod.tools.algebra.values import Periodic, ends, pieces

SAMPLES = 201
_MOST_MARKS = 12


def plot(
    title: str,
    x: sp.Symbol,
    functions: Sequence[sp.Expr],
    marks: Sequence[sp.Expr] = (),
    span: tuple[float, float] | None = None,
    area: tuple[sp.Expr, sp.Expr] | None = None,
    slow: bool = False,
) -> Plot | None:
    """The marks are points on the first curve. None if there is nothing to draw."""
    if not all(
        isinstance(f, sp.Expr) and not f.is_Matrix and f.free_symbols <= {x} for f in functions
    ):
        return None
    if not slow and not all(is_fast(f, x) for f in functions):
        return None
    places = [(mark, place) for mark in marks if (place := _size(mark)) is not None][:_MOST_MARKS]
    limits = [size for end in area or () if (size := _size(end)) is not None]
    low, high = span or _around([place for _, place in places] + limits)
    if area and not span and len(limits) == 1 and (endless := {sp.oo, -sp.oo} & set(area)):
        reach = max(2 * abs(limits[0]), 10.0) * (1 if sp.oo in endless else -1)
        low, high = sorted([limits[0], limits[0] + reach])
    curves = [_curve(f, x, low, high) for f in functions]
    if all(y is None for y in curves[0]["y"]):
        return None
    height = as_float_function(signed(functions[0]), x)
    points = [
        Point(label=f"{x} = {text(mark)}", x=place, y=y)
        for mark, place in places
        if (y := height(place)) is not None
    ]
    areas = []
    if area and all(end.is_number for end in area):
        start, stop = sorted(min(max(float(end), low), high) for end in area)
        areas.append(_curve(functions[0], x, start, stop))
        areas[0]["label"] = f"area from {text(area[0])} to {text(area[1])}"
    return Plot(kind="plot", title=title, x_label=x.name, curves=curves, points=points, areas=areas)


def of_relation(relations: list[Node], unknowns: list[str], value: Any) -> Plot | None:
    """Both sides of the main relation, with the solutions or the ends of the intervals marked."""
    main = next((r for r in relations if r.head == "="), relations[0] if relations else None)
    if len(unknowns) != 1 or main is None or main.head not in COMPARISONS:
        return None
    span = None
    if isinstance(value, Periodic):
        start, width = float(ends(pieces(value.base)[0])[0]), float(value.period)
        span, value = (start - 1.25 * width, start + 2.25 * width), value.base
    marks = list(dict.fromkeys(end for piece in pieces(value)[:_MOST_MARKS] for end in ends(piece)))
    sides = [Symbols().convert(side) for side in main.args]
    return plot(
        to_text(main), real(unknowns[0]), [s for s in sides if s != 0] or sides[:1], marks, span
    )


def _size(value: sp.Expr) -> float | None:
    try:
        size = float(value)
    except (TypeError, OverflowError):
        return None
    return size if abs(size) < 1e150 else None


def _around(places: list[float]) -> tuple[float, float]:
    if not places:
        return -6.0, 6.0
    low, high = min(places), max(places)
    margin = (high - low) / 2 or max(abs(low) / 2, 3.0)
    return low - margin, high + margin


def _curve(f: sp.Expr, x: sp.Symbol, low: float, high: float) -> Curve:
    value = as_float_function(signed(f), x)
    xs = [low + (high - low) * k / (SAMPLES - 1) for k in range(SAMPLES)]
    ys = [value(point) for point in xs]
    broken = list(ys)
    for k in range(1, SAMPLES):
        left, right = ys[k - 1], ys[k]
        if left is not None and right is not None and left * right < 0:
            # Across a pole, the value halfway lies outside the two beside it.
            middle = value((xs[k - 1] + xs[k]) / 2)
            if middle is None or not min(left, right) <= middle <= max(left, right):
                broken[k] = None
    return Curve(
        label=text(f), x=[_short(p) for p in xs], y=[y if y is None else _short(y) for y in broken]
    )


def _short(value: float) -> float:
    return float(f"{value:.8g}") if math.isfinite(value) else 0.0
