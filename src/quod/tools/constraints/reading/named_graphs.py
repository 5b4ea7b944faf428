"""Graphs that people name instead of listing their edges."""

from collections.abc import Callable, Iterable
from itertools import combinations, islice, product
from typing import Any

from quod.core.errors import LimitError

Edges = list[tuple[int, int]]

MAX_VERTICES = 2000
_MOST_EDGES = 20_000


def _petersen(n: int, _left: int) -> Edges:
    pairs = [set(pair) for pair in combinations(range(5), 2)]
    return [(u, v) for u, v in combinations(range(n), 2) if not pairs[u] & pairs[v]]


def _dodecahedron(_n: int, _left: int) -> Edges:
    """A ring of ten, with spokes to an inner ten that are joined two apart."""
    return [
        edge
        for v in range(10)
        for edge in ((v, (v + 1) % 10), (v, v + 10), (v + 10, (v + 2) % 10 + 10))
    ]


def _cycle(n: int, _left: int) -> Edges:
    return [(v, (v + 1) % n) for v in range(n)]


def _wheel(n: int, left: int) -> Edges:
    return [*_cycle(n - 1, left), *((v, n - 1) for v in range(n - 1))] if n > 3 else []


# Each phrase, and the edges for n vertices, of which `left` are on the first side.
# Books differ on the order of W5 and of P5, so a wheel or a path needs its number of vertices.
_SHAPES: dict[str, Callable[[int, int], Iterable[tuple[int, int]]]] = {
    "Petersen graph {n=10}": _petersen,
    "(complete graph K? | K) {n} | complete graph": lambda n, _: combinations(range(n), 2),
    "(cycle graph? C | cycle graph | C) {n} | cycle graph": _cycle,
    "wheel graph? (on | with) {n} vertices": _wheel,
    "path graph (on | with) {n} vertices": lambda n, _: [(v, v + 1) for v in range(n - 1)],
    "(complete bipartite graph)? K {left} against {right}"
    " | complete bipartite graph K? {left} {right}": lambda n, left: product(
        range(left), range(left, n)
    ),
    "cube graph {n=8}": lambda n, _: [(v, v ^ bit) for v in range(n) for bit in (1, 2, 4)],
    "(dodecahedron | dodecahedral) graph {n=20}": _dodecahedron,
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
    if (n := facts.get("n", 0)) < 3:
        return None
    if n > MAX_VERTICES:
        raise LimitError(f"The limit on a given graph is {MAX_VERTICES:,} vertices.")
    build = list(_SHAPES.values())[facts.pop("shape")]
    edges = list(islice(build(n, left), _MOST_EDGES + 1))
    if len(edges) > _MOST_EDGES:
        raise LimitError(f"The limit on a graph that is given by name is {_MOST_EDGES:,} edges.")
    return edges or None
