"""Answers that SymPy has no convenient type for."""

from dataclasses import dataclass
from typing import Any

import sympy as sp


@dataclass(frozen=True)
class Periodic:
    """`base` moved by every whole number of periods; a direction of 1 or -1 keeps one side."""

    base: sp.Set
    period: sp.Expr
    direction: int = 0
    name: str = "x"


@dataclass(frozen=True)
class Assignments:
    """The solutions of a system. An unknown whose value is itself is free."""

    unknowns: tuple[sp.Symbol, ...]
    rows: tuple[tuple[sp.Expr, ...], ...]

    @property
    def free(self) -> list[sp.Symbol]:
        return [u for k, u in enumerate(self.unknowns) if any(row[k] == u for row in self.rows)]


@dataclass(frozen=True)
class Labelled:
    """Several named results, such as a quotient and a remainder."""

    items: tuple[tuple[str, Any], ...]


def pieces(region: sp.Set) -> list[sp.Set]:
    """The intervals, ranges and single points of a set of numbers, from left to right."""
    found = []
    for part in region.args if isinstance(region, sp.Union) else [region]:
        if isinstance(part, sp.FiniteSet):
            found += [sp.FiniteSet(point) for point in part]
        elif part is not sp.S.EmptySet:
            found.append(sp.Interval(-sp.oo, sp.oo) if part is sp.S.Reals else part)
    return sorted(found, key=lambda piece: position(ends(piece)[0]))


def ends(piece: sp.Set) -> tuple[sp.Expr, sp.Expr]:
    if isinstance(piece, sp.FiniteSet):
        return piece.args[0], piece.args[0]
    return (piece.start, piece.end) if isinstance(piece, sp.Interval) else (piece.inf, piece.sup)


def position(value: sp.Basic) -> tuple[object, ...]:
    """A sort key: real numbers in order, then complex ones, then whatever is symbolic."""
    if isinstance(value, sp.Tuple):
        return (3, tuple(map(position, value)))
    if not isinstance(value, sp.Expr) or not value.is_number or value.has(sp.nan, sp.zoo):
        return (2, not str(value).startswith("-"), str(value))
    if value.is_Number:
        return (0, value, 0)
    real, imaginary = value.evalf(40).as_real_imag()
    return (0, real, 0) if imaginary == 0 else (1, real.evalf(25), imaginary)


def union(parts: list[sp.Set]) -> sp.Set:
    """The union of pieces that are known to be apart, without SymPy's slow comparisons."""
    points = [point for part in parts if isinstance(part, sp.FiniteSet) for point in part]
    others = [p for p in parts if not isinstance(p, sp.FiniteSet) and p is not sp.S.EmptySet]
    others += [sp.FiniteSet(*points)] if points else []
    if len(others) < 2:
        return others[0] if others else sp.S.EmptySet
    return sp.Union(*others, evaluate=False)
