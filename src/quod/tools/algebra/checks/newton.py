"""Looks for solutions of a system from many starting points. It proves nothing by finding none."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp
from mpmath import mp

from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import inexact
from quod.notation.symbolic import to_sympy
from quod.notation.tree import conjuncts, node
from quod.tools.algebra.checks import points
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.system import System

STARTS = 60
_ITERATIONS = 50
_ACCURACY = 1e-11


def numeric_solutions(system: System) -> Iterator[dict[str, Any]]:
    parts = conjuncts(system.statement)
    sides = [part.args for part in parts if part.head == "="]
    unknowns = [system.symbol(name) for name in system.unknowns]
    wide = np.array([not u.is_real for u in unknowns])

    def compiled() -> Any:
        known = {u.name: u for u in unknowns}
        pairs = [
            [to_sympy(side, known, signed_roots=True).doit() for side in pair] for pair in sides
        ]
        if any(side.has(sp.zoo, sp.nan) for pair in pairs for side in pair):
            return None
        return sp.lambdify(unknowns, pairs, ["numpy"], dummify=True)

    function = attempt(compiled, 2) if sides else None
    if function is None:
        return

    def values(vector: Any) -> Any:
        point = vector[: len(wide)] + 1j * wide * vector[len(wide) :]
        return point if wide.any() else point.real

    def residual(vector: Any) -> Any:
        left, right = np.array(function(*values(vector)), dtype=complex).reshape(len(sides), 2).T
        return np.concatenate([(left - right).real, (left - right).imag])

    draw = np.random.default_rng(0)
    others = node("and", *(part for part in parts if part.head != "="))
    for turn in range(STARTS):
        start = draw.normal(size=2 * len(wide)) * (1, 5, 30)[turn % 3]
        with np.errstate(all="ignore"):
            try:
                vector = _descend(residual, np.abs(start) if turn % 2 else start)
            except (ArithmeticError, NameError, TypeError, ValueError):  # NumPy lacks a function
                return
        if vector is not None:
            point = dict(
                zip(system.unknowns, map(mp.mpmathify, values(vector).tolist()), strict=True)
            )
            if _is_clear(system, point, others):
                yield point


def _descend(residual: Any, vector: Any) -> Any:
    """Gauss-Newton steps. A point counts only if the steps themselves have died away."""
    for _ in range(_ITERATIONS):
        here = residual(vector)
        widths = 1e-7 * (1e-3 + np.abs(vector))
        slopes = np.array([residual(vector + step) - here for step in np.diag(widths)]).T / widths
        if not np.isfinite(slopes).all() or np.abs(vector).max() > 1e7:
            return None
        step = np.linalg.lstsq(slopes, -here, rcond=1e-9)[0]
        vector = vector + step
        if np.abs(step).max() <= _ACCURACY * np.abs(vector).max():
            return (
                vector
                if np.abs(residual(vector)).max() < 1e-9 * (1 + np.abs(slopes).max())
                else None
            )
    return None


def _is_clear(system: System, point: dict[str, Any], others: Any) -> bool:
    """Whether the other conditions hold around the point, and the equations are defined there."""
    try:
        for nudge in (-1e-6, 0, 1e-6):
            moved = {
                n: v + nudge * (k + 1) * (1 + abs(v)) for k, (n, v) in enumerate(point.items())
            }
            if not points.holds(others, moved, system.is_real):
                return False
        rounded = {n: mp.chop(mp.nint(v * 10**7) / 10**7) for n, v in point.items()}
        for part in conjuncts(system.statement):
            if part.head == "=":
                points.value_at(part, rounded, system.is_real)
                left, right = (
                    inexact(points.value_at(s, point, system.is_real)) for s in part.args
                )
                if abs(left - right) > 1e-7 * (1 + abs(left)):
                    return False
        unequal = (part.args for part in conjuncts(others) if part.head == "!=")
        return all(
            abs(points.value_at(node("add", a, node("neg", b)), point)) > 1e-6 for a, b in unequal
        )
    except (UndefinedError, NotEvaluableError, TypeError):
        return False
