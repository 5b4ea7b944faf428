"""Graphs that people name instead of listing their edges."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

Edges = list[tuple[int, int]]

_LARGEST = 200


def _petersen(n: int, _left: int) -> Edges:
    pairs = [set(pair) for pair in combinations(range(5), 2)]
    return [(u, v) for u, v in combinations(range(n), 2) if not pairs[u] & pairs[v]]


def _cycle(n: int, _left: int) -> Edges:
    return [(v, (v + 1) % n) for v in range(n)]


def _wheel(n: int, left: int) -> Edges:
    return [*_cycle(n - 1, left), *((v, n - 1) for v in range(n - 1))] if n > 3 else []


# Each phrase, and the edges for n vertices, of which `left` are on the first side.
# Books differ on the order of W5 and of P5, so a wheel or a path needs its number of vertices.
_SHAPES: dict[str, Callable[[int, int], Edges]] = {
    "Petersen graph {n=10}": _petersen,
    "(complete graph K? | K) {n} | complete graph": lambda n, _: list(combinations(range(n), 2)),
    "(cycle graph? C | cycle graph | C) {n} | cycle graph": _cycle,
    "wheel graph? (on | with) {n} vertices": _wheel,
    "path graph (on | with) {n} vertices": lambda n, _: [(v, v + 1) for v in range(n - 1)],
    "(complete bipartite graph K? | K) {left} {right}": lambda n, left: [
        (u, v) for u in range(left) for v in range(left, n)
    ],
}
PHRASES = tuple(f"({phrase}) {{shape={place}}}" for place, phrase in enumerate(_SHAPES))


def take(facts: dict[str, Any]) -> Edges | None:
    """The edges of the graph that the facts name, which then hold its order as `n`."""
    if "shape" not in facts:
        return None
    left = facts.pop("left", 0)
    if "right" in facts:
        n = left + facts.pop("right")
        if facts.setdefault("n", n) != n:
            return None
    if not 3 <= facts.get("n", 0) <= _LARGEST:
        return None
    return list(_SHAPES.values())[facts.pop("shape")](facts["n"], left) or None
