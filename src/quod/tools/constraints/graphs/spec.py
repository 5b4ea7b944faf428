"""What is asked of a graph."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MAX_VERTICES = 500
# Also the girth of a graph with no cycle, and the diameter of one that is not connected.
INFINITE = 10**9

Pair = tuple[int, int]
Invariant = Literal[
    "vertices",
    "edges",
    "min_degree",
    "max_degree",
    "girth",
    "clique",
    "independence",
    "chromatic",
    "connectivity",
    "diameter",
]

NAMES: dict[Invariant, str] = {
    "vertices": "number of vertices",
    "edges": "number of edges",
    "min_degree": "minimum degree",
    "max_degree": "maximum degree",
    "girth": "girth",
    "clique": "clique number",
    "independence": "independence number",
    "chromatic": "chromatic number",
    "connectivity": "vertex connectivity",
    "diameter": "diameter",
}


class Range(NamedTuple):
    """The integers from `low` to `high`; none if `low` is the greater."""

    low: int = 0
    high: int = INFINITE

    def holds(self, value: int) -> bool:
        return self.low <= value <= self.high

    def meet(self, other: "Range") -> "Range":
        return Range(max(self.low, other.low), min(self.high, other.high))

    def __str__(self) -> str:
        if self.low == self.high:
            return f"exactly {self.low}"
        if self.high >= INFINITE:
            return f"at least {self.low}"
        return f"between {self.low} and {self.high}" if self.low else f"at most {self.high}"


@dataclass(frozen=True)
class Spec:
    """A simple graph on the vertices 0 to `vertices - 1`. Each pair has its smaller end first."""

    vertices: int
    bounds: Mapping[Invariant, Range] = field(default_factory=dict)
    forbidden_cycles: frozenset[int] = frozenset()  # lengths, as subgraphs (induced or not)
    required_cycles: frozenset[int] = frozenset()
    maximal_triangle_free: bool = False
    regular: bool = False
    planar: bool = False
    disjoint_cliques: Pair | None = None  # how many, and their size; there is no other edge
    degrees: tuple[int, ...] | None = None  # of vertex 0, 1, ...
    present: frozenset[Pair] = frozenset()
    absent: frozenset[Pair] = frozenset()
    first: int = 0  # what the user calls vertex 0

    def __getitem__(self, invariant: Invariant) -> Range:
        if invariant == "vertices" and invariant not in self.bounds:
            return Range(self.vertices, self.vertices)
        return self.bounds.get(invariant, Range())

    def as_named(self, edges: Iterable[Pair]) -> list[Pair]:
        """In order, and in the user's numbering."""
        return sorted((u + self.first, v + self.first) for u, v in edges)


def pair(u: int, v: int) -> Pair:
    return (u, v) if u < v else (v, u)
