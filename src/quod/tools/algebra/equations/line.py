"""Solves conditions on one real unknown.

Truth can change only where one of the compared expressions vanishes or stops being defined. So
the solver finds those points, and tests each of them and one point of each stretch between.
"""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.tools.algebra import constants
from quod.tools.algebra.equations.atoms import Atom, Clause
from quod.tools.algebra.equations.zeros import Finder
from quod.tools.algebra.values import Periodic, ends, pieces, position, union
from quod.tools.algebra.waves import WAVES, in_sine_and_cosine

_LARGEST_EXACT_TRIAL = 1000
_MOST_REPEATS = 24


@dataclass
class Region:
    value: sp.Set | Periodic
    searched: bool = False  # a method was used that may miss solutions
    rejected: list[sp.Expr] = field(default_factory=list)  # candidates that turned out false


def solve_line(clauses: list[Clause], x: sp.Symbol, numeric: bool = False) -> Region:
    waving = {atom for clause in clauses for atom in clause if _waves(atom, x)}
    if not waving:
        return _Line(clauses, Finder(x, numeric=numeric)).region()
    steady = [[atom for atom in clause if atom not in waving] for clause in clauses]
    allowed = pieces(_Line(steady, Finder(x)).region().value)
    if not allowed:
        return Region(sp.S.EmptySet)
    low, high = ends(allowed[0])[0], ends(allowed[-1])[1]
    period = period_of(sp.Tuple(*(atom.value for atom in waving)), x)
    if period is None or (low.is_finite and high.is_finite):
        return _Line(clauses, Finder(x, low, high, numeric)).region()
    if len(allowed) > 1 or any(set(clause) != set(steady[0]) for clause in steady):
        raise UnsolvedError("There are infinitely many solutions. Give an interval to search.")
    return _periodic(clauses, x, period, allowed[0], numeric)


def _waves(atom: Atom, x: sp.Symbol) -> bool:
    return any(wave.has(x) for wave in atom.value.atoms(*WAVES))


def period_of(f: sp.Basic, x: sp.Symbol) -> sp.Expr | None:
    """A period, not always the least, of a function of sines and cosines."""
    written = in_sine_and_cosine(f, x)
    if written is None or written[0].has(x) or (rate := written[1].diff(x)).free_symbols:
        return None
    return 2 * sp.pi / abs(rate)


def _periodic(
    clauses: list[Clause], x: sp.Symbol, period: sp.Expr, allowed: sp.Interval, numeric: bool
) -> Region:
    direction = 1 if allowed.start.is_finite else -1 if allowed.end.is_finite else 0
    start = {1: allowed.start, -1: allowed.end - period, 0: sp.S.Zero}[direction]
    closed = {1: not allowed.left_open, -1: bool(allowed.right_open), 0: True}[direction]

    def within(low: sp.Expr, width: sp.Expr, closed: bool = closed) -> Region:
        edges = [
            Atom(x - low, ">=" if closed else ">"),
            Atom(low + width - x, ">" if closed else ">="),
        ]
        bounded = [edges + clause for clause in clauses]
        return _Line(bounded, Finder(x, low, low + width, numeric)).region()

    region = within(start, period)
    found = pieces(region.value)
    if not found:
        return region
    if len(found) == 1 and ends(found[0]) == (start, start + period) and _is_half_closed(found[0]):
        return Region(allowed, region.searched)
    if direction == 0 and len(found) > 1 and _wraps(found, period):
        last = found[-1]
        joined = sp.Interval(
            last.start - period, ends(found[0])[1], last.left_open, _open_right(found[0])
        )
        found = [joined, *found[1:-1]]
    repeats = next(
        k for k in range(min(len(found), _MOST_REPEATS), 0, -1) if _repeats(found, period, k)
    )
    size = len(found) // repeats
    base = found[-size:] if direction < 0 else found[:size]
    return Region(Periodic(union(base), period / repeats, direction, x.name), region.searched)


def _is_half_closed(piece: sp.Interval) -> bool:
    return bool(piece.left_open != piece.right_open)


def _open_right(piece: sp.Set) -> bool:
    return bool(getattr(piece, "right_open", False))


def _wraps(found: list[sp.Set], period: sp.Expr) -> bool:
    starts_closed = ends(found[0])[0] == 0 and not getattr(found[0], "left_open", False)
    return starts_closed and isinstance(found[-1], sp.Interval) and found[-1].end == period


def _repeats(found: list[sp.Set], period: sp.Expr, count: int) -> bool:
    size, left = divmod(len(found), count)
    return not left and all(
        type(a) is type(b)
        and a.args[2:] == b.args[2:]
        and all(
            constants.is_zero(q - p - period / count) for p, q in zip(ends(a), ends(b), strict=True)
        )
        for a, b in zip(found, found[size:], strict=False)
    )


@dataclass
class _Line:
    clauses: list[Clause]
    finder: Finder

    def region(self) -> Region:
        finder = self.finder
        atoms = dict.fromkeys(atom for clause in self.clauses for atom in clause)
        zeros = {atom: finder.zeros(atom.value) for atom in atoms}
        found = [root for roots in zeros.values() for root in roots if self._in_window(root)]
        points = sorted(constants.distinct(found), key=position)
        edges = [-sp.oo, *points, sp.oo]
        stretches = [self._is_true(between(a, b)) for a, b in pairwise(edges)]
        at_points = [self._is_true(point) for point in points]
        stated = {r for atom in atoms if atom.order == "=" for r in zeros[atom]}
        rejected = [
            p for p, true in zip(points, at_points, strict=True) if not true and p in stated
        ]
        return Region(assembled(edges, stretches, at_points), finder.searched, rejected)

    def _in_window(self, point: sp.Expr) -> bool:
        if constants.sign(point) is None:
            return False
        low, high = self.finder.low, self.finder.high
        return (low == -sp.oo or (constants.sign(point - low) or 0) >= 0) and (
            high == sp.oo or (constants.sign(high - point) or 0) >= 0
        )

    def _is_true(self, point: sp.Expr) -> bool:
        return any(all(self._holds(atom, point) for atom in clause) for clause in self.clauses)

    def _holds(self, atom: Atom, point: sp.Expr) -> bool:
        x = self.finder.x
        large = point.is_Rational and max(abs(point.p), point.q) > _LARGEST_EXACT_TRIAL
        if large and any(power.exp.has(x) for power in atom.value.atoms(sp.Pow)):
            point = point.evalf(constants.ROOT_DIGITS)  # 2^1000000000 must not be written out
        moved = atom.moved({x: point})
        must_be_real = atom.order == "!=" and not atom.value.has(sp.I)
        return moved.is_true() and (not must_be_real or constants.sign(moved.value) is not None)


def between(low: sp.Expr, high: sp.Expr) -> sp.Rational:
    """A simple fraction strictly inside. It is not whole, since (-2)^x is real only there."""
    if low == -sp.oo:
        return sp.S.Half if high == sp.oo else sp.floor(high.evalf(50)) - sp.Rational(3, 2)
    if high == sp.oo:
        return sp.ceiling(low.evalf(50)) + sp.Rational(3, 2)
    left, right = (end if end.is_Rational else sp.Rational(end.evalf(60)) for end in (low, high))
    if left >= right:
        raise UnsolvedError("Two solutions lie too close together to tell apart.")
    scale = 2 ** max(1, math.ceil(math.log2((right - left).q) - math.log2((right - left).p)) + 3)
    return sp.Rational(int(sp.floor((left + right) / 2 * scale)) | 1, scale)


def assembled(edges: list[sp.Expr], stretches: list[bool], at_points: list[bool]) -> sp.Set:
    """Join the true stretches and points. `edges` runs from -oo to oo."""
    closed = [False, *at_points, False]
    parts, start = [], None
    for k, edge in enumerate(edges):
        before, after = k > 0 and stretches[k - 1], k < len(stretches) and stretches[k]
        if before and after and closed[k]:
            continue
        if before or after or closed[k]:
            edge = constants.tidy(edge)
        if before:
            assert start is not None
            parts.append(sp.Interval(start[0], edge, not start[1], not closed[k]))
        if after:
            start = (edge, closed[k])
        elif closed[k] and not before:
            parts.append(sp.FiniteSet(edge))
    return union(parts)
