"""A cycle through every vertex of a given graph."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from quod.core.figure import Graph
from quod.tools.constraints.arrays import repeated
from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, MAX_VERTICES, GivenGraph
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.search.walks import Walks


@dataclass(frozen=True, kw_only=True)
class HamiltonCycle(GivenGraph):
    name = "hamilton_cycle"
    limits: ClassVar = {"n": (3, MAX_VERTICES)}
    wording = Wording(
        names=(
            "contains? (Hamiltonian | Hamilton) (cycle | circuit | tour) | Hamiltonian",
            "contains? cycle that? (visits | visiting | passes to | to) (each | all) vertex @once",
        ),
        details=(
            *GRAPH_PHRASES,
            "cyclic ordering visiting each vertex exactly once",
            "each consecutive pair and the pair last, first is an edge of G",
            "(starting | starts) (at | from) vertex? 0 {from_zero=1}",
        ),
    )
    task = GRAPH_TASK + "Find a cycle that visits each vertex exactly once, starting at vertex 0."
    layout = "The entries are the vertices in the order of the cycle; the first is not repeated."
    search_size = 150
    easy: ClassVar = {"n": [6, 14], "density": [25, 50]}
    hard: ClassVar = {"n": [20, 45], "density": [10, 24]}

    @property
    def values(self) -> range:
        return range(self.n)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        from_zero = facts.pop("from_zero", 0)
        return super().complete(facts, data) and not (from_zero and facts.get("names"))

    @cached_property
    def _walks(self) -> Walks:
        return Walks(self.neighbours, self.fixed | {0: 0}, closed=True)

    def violation(self, x: list[int]) -> str | None:
        if (twice := repeated(x)) is not None:
            return f"Vertex {self.label(twice)} is visited twice."
        if x[0] != 0:
            return f"The cycle must start at vertex {self.label(0)}."
        edges = {frozenset(edge) for edge in self.edges}
        for u, v in pairwise([*x, x[0]]):
            if frozenset((u, v)) not in edges:
                return f"No edge joins {self.label(u)} and {self.label(v)}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        return [x[0] == 0, *self._walks.constraints(x)]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.fix(0, 0)
        self._walks.encode(cnf)

    def argument(self) -> Argument | None:
        if self.fixed.get(0):
            return Argument("The cycle starts at the first vertex.", lambda: self.fixed[0] != 0)
        lonely = next((v for v in range(self.n) if self.neighbours[v].bit_count() < 2), None)
        if lonely is None:
            return None
        return Argument(
            f"Vertex {self.label(lonely)} has fewer than two edges, so no cycle passes through it.",
            lambda: len({frozenset(edge) for edge in self.edges if lonely in edge}) < 2,
        )

    def shortcuts(self) -> list[Method]:
        return [] if self.fixed.get(0) else [trees.restarting("backtracking", self._walks.tree)]

    def answer(self, witness: list[int]) -> str:
        return ", ".join(map(self.label, witness)) if self.names else super().answer(witness)

    def read_answer(self, text: str) -> object:
        """A person may start anywhere, and may repeat the first vertex at the end."""
        if (cycle := self.vertices_in(text)) is None:
            return super().read_answer(text)
        cycle = cycle[:-1] if cycle[0] == cycle[-1] else cycle
        start = cycle.index(0) if 0 in cycle else 0
        return cycle[start:] + cycle[:start]

    def picture(self, witness: list[int]) -> Graph | None:
        steps = {frozenset(step) for step in pairwise([*witness, witness[0]])}
        return self.drawing("Hamiltonian cycle", [None] * self.n, steps)


FAMILY = HamiltonCycle
