"""At most k vertices of a given graph that touch every edge."""

from dataclasses import dataclass
from typing import Any, ClassVar

from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, VertexSet
from quod.tools.constraints.reading.wording import Wording


@dataclass(frozen=True, kw_only=True)
class VertexCover(VertexSet):
    name = "vertex_cover"
    wording = Wording(
        names=(
            "contains? vertex cover (of size | of | with | using) @atmost? {k} vertices?",
            "((size of the)? @smallest vertex cover | vertex cover number) {optimise=1}",
        ),
        details=(
            *GRAPH_PHRASES,
            "subset S of vertices",
            "each edge (of G)? has at least one (endpoint | end) in (S | it)",
            "bar S bar <= {k}",
        ),
    )
    task = GRAPH_TASK + (
        "Find a vertex cover of at most {k} vertices: each edge has at least one end in it."
    )
    title = "A vertex cover"
    inside = 0  # the other vertices are a clique of the complement
    easy: ClassVar = {"n": [12, 20], "k": [6, 12], "density": [15, 35]}
    hard: ClassVar = {"n": [50, 60], "k": [34, 46], "density": [15, 35]}

    @property
    def clique_size(self) -> int:
        return self.n - self.k

    def violation(self, x: list[int]) -> str | None:
        if sum(x) > self.k:
            return f"It has {sum(x)} vertices, and may have {self.k}."
        for u, v in self.edges:
            if not (x[u] or x[v]):
                return f"The edge from {self.label(u)} to {self.label(v)} is not covered."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.sum(x) <= self.k, *(x[u] + x[v] >= 1 for u, v in self.edges)]


FAMILY = VertexCover
