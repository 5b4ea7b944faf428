"""At least k vertices of a given graph, no two of them adjacent."""

from dataclasses import dataclass
from typing import Any, ClassVar

from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, VertexSet
from quod.tools.constraints.reading.wording import Wording


@dataclass(frozen=True, kw_only=True)
class IndependentSet(VertexSet):
    name = "max_independent_set"
    wording = Wording(
        names=(
            "(@largest set of vertices {optimise=1} | (set of)? @atleast? {k} vertices)"
            " (such that | so that)? no two (of (which | them))? are adjacent",
            "contains? (independent | stable) set (of size | of | with) @atleast? {k} vertices?",
            "((size of the)? @largest (independent | stable) set | independence number)"
            " {optimise=1}",
        ),
        details=(*GRAPH_PHRASES, "(subset of vertices)? no two of (which | them) are adjacent"),
    )
    task = GRAPH_TASK + (
        "Find an independent set of at least {k} vertices: no two of them are adjacent."
    )
    title = "An independent set"
    easy: ClassVar = {"n": [10, 30], "k": [4, 10], "density": [20, 45]}
    hard: ClassVar = {"n": [50, 90], "k": [10, 17], "density": [22, 40]}

    def violation(self, x: list[int]) -> str | None:
        if sum(x) < self.k:
            return f"It has {sum(x)} vertices, and needs {self.k}."
        for u, v in self.edges:
            if x[u] and x[v]:
                return f"An edge joins {self.label(u)} and {self.label(v)}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.sum(x) >= self.k, *(x[u] + x[v] <= 1 for u, v in self.edges)]


FAMILY = IndependentSet
