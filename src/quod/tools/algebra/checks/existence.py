"""Decides whether a statement has a solution, by Z3 or by interval arithmetic.

Every claim of completeness is put as such a question: is there a solution outside the answer?
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import z3
from mpmath import mp

from quod.notation import NotEvaluableError
from quod.notation.numeric import inexact
from quod.notation.tree import COMPARISONS, Node, constant, free_symbols, node, number, symbol, walk
from quod.tools.algebra.checks import points
from quod.tools.algebra.checks.isolation import Isolation
from quod.tools.algebra.smt import Encoder, NotStatableError

SMT_SECONDS = 4.0
_SCAN_POINTS = 500
_SCAN_REACH = 1000
_HALVINGS = 170


@dataclass
class Finding:
    """`example` is a solution. With none, `proved` says whether there surely is none."""

    method: str
    example: dict[str, Any] | None = None
    proved: bool = False
    scope: str = ""  # how far an unproved search went


def by_smt(statement: Node, names: Sequence[str], domains: Mapping[str, str]) -> Finding | None:
    """None if the statement is beyond Z3, or Z3 gives up."""
    try:
        encoder = Encoder(names, domains)
        solver = encoder.solver(_either_sign(statement), SMT_SECONDS)
    except NotStatableError:
        return None
    outcome = solver.check()
    if outcome == z3.unknown:
        return None
    if outcome == z3.unsat:
        return Finding("Z3", proved=True)
    if {"prime", "rational"} & {domains.get(name) for name in names}:
        return None  # Z3 was told of a wider domain
    model = solver.model()
    values = {name: model.eval(term, True) for name, term in encoder.variables.items()}
    return Finding("Z3", {name: _number(value) for name, value in values.items()})


def _either_sign(tree: Node) -> Node:
    if tree.head in ("and", "or", "not"):
        return Node(tree.head, tuple(map(_either_sign, tree.args)))
    forms = points.both_signs(tree)
    return tree if len(forms) == 1 else node("or", *forms)


def _number(value: Any) -> Any:
    if z3.is_algebraic_value(value):
        with mp.workdps(70):
            return inexact(value.approx(60).as_fraction())
    return Fraction(value.as_long()) if z3.is_int_value(value) else value.as_fraction()


def on_line(statement: Node, name: str, hints: Sequence[Any] = (), scan: bool = True) -> Finding:
    """For one real unknown. `hints` are exact points at which something is expected to happen."""
    if found := by_smt(statement, [name], {}):
        return found
    low, high = window_of(statement, name)
    if low > high:
        return Finding("bounds", proved=True)
    gaps = list(dict.fromkeys(_gaps(_either_sign(statement))))
    method, reach, cells = "interval arithmetic", mp.inf, {}
    for gap in gaps:
        try:
            isolation = Isolation(gap).run(low, high)
            cells[gap], reach = isolation.cells, min(reach, isolation.reach)
        except NotEvaluableError:
            reach = mp.zero
    if reach < min(_SCAN_REACH, max(-low, high)):
        method = "numeric scan"
        if not scan:
            return Finding(method)
    with mp.workdps(60):
        line = _Line(name, [(points.value_at(h) if isinstance(h, Node) else h, h) for h in hints])
        probes = [probe for gap, own in cells.items() for probe in line.probes(gap, own)]
        if method == "numeric scan":
            grid = _grid(max(low, -_SCAN_REACH), min(high, _SCAN_REACH))
            probes += [*grid, *(root for gap in gaps for root in line.crossings(gap, grid))]
        if any(part.head == "pow" and free_symbols(part.args[1]) for part in walk(statement)):
            probes += [Fraction(k) for k in range(-20, 21)]  # a negative base under a whole power
    inside = min(max(Fraction(37, 128), _exact(max(low, -1e30))), _exact(min(high, 1e30)))
    probes.sort(key=lambda probe: abs(inexact(points.value_at(symbol(name), {name: probe}))))
    for probe in [*hints, *probes, inside]:
        if points.holds(statement, {name: probe}) and not line.is_rounding(statement, probe):
            return Finding(method, {name: probe})
    if reach == mp.inf:
        return Finding(method, proved=True)
    return Finding(method, scope=f"with |{name}| below {mp.nstr(max(reach, _SCAN_REACH), 2)}")


def window_of(statement: Node, name: str) -> tuple[Any, Any]:
    """The bounds that the statement's own plain inequalities put on the unknown."""
    low, high = -mp.inf, mp.inf
    if statement.head in ("and", "or") and statement.args:
        lows, highs = zip(*(window_of(part, name) for part in statement.args), strict=True)
        return (max(lows), min(highs)) if statement.head == "and" else (min(lows), max(highs))
    if statement.head == "in" and statement.args[1].head == "interval":
        element, (start, stop) = statement.args[0], statement.args[1].args
        return window_of(node("and", node("<", start, element), node("<", element, stop)), name)
    if statement.head in ("<", "<=", ">", ">="):
        small, large = statement.args[:: 1 if statement.head[0] == "<" else -1]
        if large.head == "symbol" and not free_symbols(small):
            low = inexact(points.value_at(small))
        elif small.head == "symbol" and not free_symbols(large):
            high = inexact(points.value_at(large))
    return _padded(low, -1), _padded(high, 1)


def _padded(end: Any, side: int) -> Any:
    return end + side * 1e-5 * (1 + abs(end)) if mp.isfinite(end) else end


def _gaps(statement: Node) -> Iterator[Node]:
    """The expressions whose signs decide the statement."""
    for part in walk(statement):
        if part.head == "div" and free_symbols(part.args[1]):
            yield part.args[1]
        elif part.head == "=" and part.args[0] == part.args[1]:  # it asks only to be defined
            yield node("add", node("mul", number(0), part.args[0]), number(1))
        elif part.head in COMPARISONS and free_symbols(part):
            yield node("add", part.args[0], node("neg", part.args[1]))
        elif part.head == "in":
            ends = [
                end
                for piece in walk(part.args[1])
                if piece.head in ("interval", "set")
                for end in piece.args
            ]
            yield from (
                node("add", part.args[0], node("neg", end))
                for end in ends
                if constant("oo") not in walk(end)
            )
        elif part.head in ("congruent", "divides"):
            yield part


def _grid(low: Any, high: Any) -> list[Fraction]:
    spread = mp.linspace(mp.asinh(low), mp.asinh(high), _SCAN_POINTS)
    return [_exact(mp.sinh(place)) for place in spread]


def _exact(value: Any) -> Fraction:
    return Fraction(float(value))


@dataclass
class _Line:
    name: str
    hints: list[tuple[Any, Any]]  # each point's size, and its exact form

    def probes(self, gap: Node, cells: list[tuple[Any, Any]]) -> Iterator[Any]:
        """Points that show everything the gap does in and beside its cells."""
        for low, high in _merged(cells):
            margin = 2 * (high - low)
            low, high = low - margin, high + margin
            known = [pair for pair in self.hints if low <= inexact(pair[0]) <= high]
            known += [
                pair
                for pair in _round_numbers(low, high)
                if not any(points.close(pair[0], size) for size, _ in known)
            ]
            beside = [_exact(low), _exact(high)]
            yield from (*beside, *(exact for _, exact in known))
            if low < 0 < high:
                tiny = (Fraction(side, 10**k) for side in (1, -1) for k in (12, 30, 100, 300))
                beside += [point for point in tiny if self._state(gap, point) != 0]
            explained = [size for size, exact in known if not self._state(gap, exact)]
            for a, b in pairwise(sorted(beside)):
                if not any(inexact(a) <= inexact(size) <= inexact(b) for size in explained):
                    yield from self.crossings(gap, [a, b]) or self._turning_point(gap, a, b, known)

    def crossings(self, gap: Node, grid: list[Fraction]) -> list[Any]:
        """Where the gap changes sign, or stops being defined, between neighbouring points."""
        states = [(point, self._state(gap, point)) for point in grid]
        changes = [(a, b, left) for (a, left), (b, right) in pairwise(states) if left != right]
        found = []
        for a, b, left in changes[:40]:
            low, high = inexact(a), inexact(b)
            if any(low <= inexact(size) <= high for size, _ in self.hints):
                continue
            for _ in range(_HALVINGS):
                middle = mp.sqrt(low * high) * mp.sign(low) if low * high > 0 else (low + high) / 2
                low, high = (middle, high) if self._state(gap, middle) == left else (low, middle)
            found += [low, high]
        return found

    def is_rounding(self, statement: Node, probe: Any) -> bool:
        """Whether a point that all but touches a known edge got past it only by rounding."""
        equations = (part for part in walk(statement) if part.head == "=")
        if not isinstance(probe, mp.mpf) or any(len(set(part.args)) > 1 for part in equations):
            return False
        with mp.workdps(60):
            edges = (inexact(size) for size, exact in self.hints if not isinstance(exact, mp.mpf))
            touches = any(abs(probe - edge) < 1e-30 for edge in edges)
        return touches and not points.holds(statement, {self.name: probe}, digits=400)

    def _turning_point(self, gap: Node, a: Fraction, b: Fraction, known: list[Any]) -> list[Any]:
        if known:
            return []
        slope = node("derivative", gap, symbol(self.name), number(1))
        return self.crossings(slope, [a, b])

    def _state(self, gap: Node, point: Any) -> int | None:
        value = points.defined_value(gap, {self.name: point})
        return None if value is None or isinstance(value, mp.mpc) else (value > 0) - (value < 0)


def _merged(cells: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    merged: list[tuple[Any, Any]] = []
    for low, high in sorted(cells):
        if merged and low <= merged[-1][1] + 2 * (high - low):
            low = merged.pop()[0]
        merged.append((low, high))
    return merged


def _round_numbers(low: Any, high: Any) -> list[tuple[Any, Any]]:
    """A simple fraction, or fraction of pi, in the cell."""
    middle = (low + high) / 2
    plain, turns = (
        _exact(middle).limit_denominator(200),
        _exact(middle / mp.pi).limit_denominator(60),
    )
    if low <= inexact(plain) <= high:
        return [(plain, plain)]
    size = inexact(turns) * mp.pi
    return [(size, node("mul", number(turns), constant("pi")))] if low <= size <= high else []
