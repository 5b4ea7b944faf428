"""Numeric search for the roots that have no closed form."""

import math
from collections.abc import Callable
from itertools import pairwise

import mpmath
import sympy as sp

from quod.tools.algebra import constants
from quod.tools.algebra.constants import ROOT_DIGITS
from quod.tools.algebra.floats import as_float_function

SEARCH_REACH = 1e12
MAX_NUMERIC_ROOTS = 200
_GRID = 4000
_CONFIRMING_DIGITS = 900


def grid(low: sp.Expr, high: sp.Expr) -> list[float]:
    """Points across the window, which crowd near zero and near its ends."""
    left, right = max(float(low), -SEARCH_REACH), min(float(high), SEARCH_REACH)
    start, stop = math.asinh(left), math.asinh(right)
    points = {math.sinh(start + (stop - start) * k / _GRID) for k in range(_GRID + 1)}
    for centre in (0.0, left, right):
        points |= {centre + side * 10 ** (-k / 4) for k in range(48) for side in (1, -1)}
    return sorted(point for point in points if left <= point <= right)


def extent(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> tuple[float, float]:
    """Roughly the least and greatest values of f in the window."""
    if not f.diff(x).has(x):
        values = [float(f.subs(x, end)) for end in (low, high)]
    else:
        value = as_float_function(f, x)
        values = [y for y in map(value, grid(low, high)) if y is not None] or [0.0]
    return min(values), max(values)


def search(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """The points where f changes sign, and those where it turns just as it touches zero."""
    points = grid(low, high)
    crossings = _crossings(f, x, points)
    if len(crossings) > MAX_NUMERIC_ROOTS:
        raise NotImplementedError("There are too many solutions to list. Give an interval.")
    found = [_refined(f, x, bracket) for bracket in crossings]
    slope, value = f.diff(x), as_float_function(f, x)
    if not slope.has(sp.Derivative):
        for bracket in _crossings(slope, x, points):
            heights = [abs(value(end) or 0) for end in bracket]
            if min(heights) < 0.1 and len(found) < 2 * MAX_NUMERIC_ROOTS:
                found.append(_refined(slope, x, bracket))
    return [root for root in found if root is not None]


def _crossings(f: sp.Expr, x: sp.Symbol, points: list[float]) -> list[tuple[float, float]]:
    value = as_float_function(f, x)
    samples = [(point, height) for point in points if (height := value(point)) != 0]
    return [
        (a, b)
        for (a, left), (b, right) in pairwise(samples)
        if left is not None and right is not None and (left < 0) != (right < 0)
    ]


def _refined(f: sp.Expr, x: sp.Symbol, bracket: tuple[float, float]) -> sp.Expr | None:
    function = sp.lambdify(x, f, "mpmath", dummify=True)
    with mpmath.workdps(ROOT_DIGITS + 10):
        root = _bisected(function, *map(mpmath.mpf, bracket))
    if root is None or not _changes_sign(function, root):
        return None
    decimal = sp.Float(root, ROOT_DIGITS)
    known = sp.S.Zero if abs(decimal) < 1e-20 else constants.guess(decimal)
    return known if known is not None and not constants.sign(f.subs(x, known)) else decimal


def _changes_sign(function: Callable[[mpmath.mpf], mpmath.mpf], root: mpmath.mpf) -> bool:
    """Where terms cancel, rounding noise crosses zero too; with far more digits it does not."""
    with mpmath.workdps(_CONFIRMING_DIGITS):
        step = max(abs(root), mpmath.mpf("1e-5")) / 10**15
        try:
            return bool(function(root - step) * function(root + step) < 0)
        except (TypeError, ZeroDivisionError):
            return True


def _bisected(
    function: Callable[[mpmath.mpf], mpmath.mpf], low: mpmath.mpf, high: mpmath.mpf
) -> mpmath.mpf | None:
    try:
        rising = function(low) < 0
        if rising == (function(high) < 0):
            return None
        for _ in range(4 * ROOT_DIGITS):
            middle = (low + high) / 2
            low, high = (middle, high) if (function(middle) < 0) == rising else (low, middle)
    except (TypeError, ZeroDivisionError):  # the bracket spans a gap in the domain
        return None
    return low
