"""A cycle through every vertex of a given graph."""

from dataclasses import dataclass
from typing import Any, ClassVar

from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, MAX_VERTICES
from quod.tools.constraints.graph_walk import EACH_VERTEX, GraphWalk
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat
from quod.tools.constraints.search.arguments import Argument

_RETURNS = (
    "(return | returning | comes back | coming back) to (its? (start | starting (point | vertex)))"
)


@dataclass(frozen=True, kw_only=True)
class HamiltonCycle(GraphWalk):
    name = "hamilton_cycle"
    limits: ClassVar = {"n": (3, MAX_VERTICES)}
    wording = Wording(
        names=(
            "contains? (Hamiltonian | Hamilton) (cycle | circuit | tour) | Hamiltonian",
            f"contains? (cycle | circuit | round trip | closed (path | walk | tour)) {EACH_VERTEX}",
            f"contains? (path | route | walk | tour) {EACH_VERTEX} (and | before) {_RETURNS}",
        ),
        details=(
            *GRAPH_PHRASES,
            "cyclic ordering visiting each vertex exactly once",
            "each consecutive pair and the pair last, first is an edge of G",
            _RETURNS,
        ),
    )
    task = GRAPH_TASK + "Find a cycle that visits each vertex exactly once, starting at vertex 0."
    layout = "The entries are the vertices in the order of the cycle; the first is not repeated."
    closed = True
    easy: ClassVar = {"n": [6, 14], "density": [25, 50]}
    hard: ClassVar = {"n": [20, 45], "density": [10, 24]}

    @classmethod
    def fix_ends(
        cls, facts: dict[str, Any], names: list[str], start: str = "", end: str = ""
    ) -> bool:
        """The vertex to start at becomes vertex 0."""
        if not start or end not in ("", start):
            return False
        if first := names.index(start):
            swap = {0: first, first: 0}
            edges = (sorted(swap.get(v, v) for v in edge) for edge in facts["edges"])
            facts["edges"] = tuple(sorted(map(tuple, edges)))
            facts["names"] = tuple(names[swap.get(v, v)] for v in range(len(names)))
        return True

    def violation(self, x: list[int]) -> str | None:
        elsewhere = f"The cycle must start at vertex {self.label(0)}." if x[0] else None
        return super().violation(x) or elsewhere

    def constraints(self, x: Any) -> list[Any]:
        return [x[0] == 0, *super().constraints(x)]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.fix(0, 0)
        super().encode(cnf)

    def argument(self) -> Argument | None:
        if self.fixed.get(0):
            return Argument("The cycle starts at the first vertex.", lambda: self.fixed[0] != 0)
        lonely = next((v for v in range(self.n) if self.neighbours[v].bit_count() < 2), None)
        if lonely is None:
            return super().argument()
        return Argument(
            f"Vertex {self.label(lonely)} has fewer than two edges, so no cycle passes through it.",
            lambda: len({frozenset(edge) for edge in self.edges if lonely in edge}) < 2,
        )

    def shortcuts(self) -> list[Method]:
        return [] if self.fixed.get(0) else super().shortcuts()

    def read_answer(self, text: str) -> object:
        """A person may start anywhere, and may repeat the first vertex at the end."""
        if (cycle := self.vertices_in(text)) is None:
            return super().read_answer(text)
        cycle = cycle[:-1] if cycle[0] == cycle[-1] else cycle
        start = cycle.index(0) if 0 in cycle else 0
        return cycle[start:] + cycle[:start]


FAMILY = HamiltonCycle
