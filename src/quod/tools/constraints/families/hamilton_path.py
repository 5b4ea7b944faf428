"""A path through every vertex of a given graph."""

from dataclasses import dataclass
from typing import Any, ClassVar

from quod.tools.constraints.arrays import Given
from quod.tools.constraints.given_graph import GRAPH_PHRASES, MAX_VERTICES
from quod.tools.constraints.graph_walk import EACH_VERTEX, GraphWalk
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search.arguments import Argument


@dataclass(frozen=True, kw_only=True)
class HamiltonPath(GraphWalk):
    name = "hamilton_path"
    limits: ClassVar = {"n": (2, MAX_VERTICES)}
    wording = Wording(
        names=("contains? (Hamiltonian | Hamilton) path | traceable",),
        definition=("contains? (path | route | walk)", EACH_VERTEX),
        details=GRAPH_PHRASES,
    )
    layout = "The entries are the vertices in the order of the path."
    closed = False

    @classmethod
    def fix_ends(
        cls, facts: dict[str, Any], names: list[str], start: str = "", end: str = ""
    ) -> bool:
        places = ((0, start), (len(names) - 1, end))
        facts["given"] = tuple(Given("x", i, names.index(name)) for i, name in places if name)
        return start != end

    def argument(self) -> Argument | None:
        ends = {v for v in range(self.n) if self.neighbours[v].bit_count() < 2}
        ends |= {v for place, v in self.fixed.items() if place in (0, self.n - 1)}
        if len(ends) <= 2:
            return super().argument()
        some = sorted(ends)[:3]

        def must_end(v: int) -> bool:
            given = v in (self.fixed.get(0), self.fixed.get(self.n - 1))
            return given or len({frozenset(edge) for edge in self.edges if v in edge}) < 2

        return Argument(
            f"A path has two ends, but each of {', '.join(map(self.label, some))} is given as an "
            "end or has fewer than two edges.",
            lambda: all(map(must_end, some)),
        )


FAMILY = HamiltonPath
