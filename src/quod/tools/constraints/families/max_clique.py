"""A clique of at least k vertices in a given graph."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar

from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, VertexSet
from quod.tools.constraints.reading.wording import Wording


@dataclass(frozen=True, kw_only=True)
class Clique(VertexSet):
    name = "max_clique"
    wording = Wording(
        names=(
            "contains? clique (of size | of | with | on) @atleast? {k} vertices?",
            "contains? ({k} clique | triangle {k=3})",
            "((size of the | how many vertices are in the)? @largest clique | clique number)"
            " {optimise=1}",
            "(subset of | set of)? @atleast? {k} vertices (that are)? all? (pairwise | mutually)"
            " adjacent",
        ),
        details=GRAPH_PHRASES,
    )
    task = GRAPH_TASK + "Find at least {k} vertices that are pairwise adjacent."
    title = "A clique"
    complemented = False
    easy: ClassVar = {"n": [10, 30], "k": [3, 7], "density": [30, 60]}
    hard: ClassVar = {"n": [50, 100], "k": [7, 13], "density": [40, 65]}

    def violation(self, x: list[int]) -> str | None:
        chosen = [v for v in range(self.n) if x[v]]
        if len(chosen) < self.k:
            return f"It has {len(chosen)} vertices, and needs {self.k}."
        edges = {frozenset(edge) for edge in self.edges}
        for u, v in combinations(chosen, 2):
            if frozenset((u, v)) not in edges:
                return f"No edge joins {self.label(u)} and {self.label(v)}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        pairs = combinations(range(self.n), 2)
        apart = (x[u] + x[v] <= 1 for u, v in pairs if not self.neighbours[u] >> v & 1)
        return [cp.sum(x) >= self.k, *apart]


FAMILY = Clique
