"""Graceful labellings of a row of p cliques of k vertices, each matched to the next."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.figure import Edge, Graph, Node
from quod.tools.constraints.arrays import ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import graceful, trees

_MOST_BEAM_EDGES = 63  # its masks are 64-bit words


@dataclass(frozen=True, kw_only=True)
class GracefulGraph(ArrayFamily):
    k: int
    p: int

    name = "graceful_graph"
    limits: ClassVar = {"k": (1, 10), "p": (1, 40)}
    wording = Wording(
        definition=(
            "graceful labeling? | gracefully (label | labeled)?",
            "K {k} @by P {p} | P {p} @by K {k}"
            " | (complete graph K? | K) {k} {p=1} | complete graph (on | with) {k} vertices {p=1}"
            " | (path graph?)? P {p} {k=1} | path graph? (on | with) {p} vertices {k=1}"
            " | ladder graph? with {p} rungs {k=2}"
            " | {p} disjoint? (K {k} cliques | cliques of {k} vertices) (numbered {0..p-1})?"
            " where (each pair of consecutive cliques (g, g+1)? is connected by {k} edges that link"
            " vertex i of clique g to | vertex i of each clique g is joined to) vertex i of clique"
            " g+1 (for each i {0..k-1})?",
        ),
        details=(
            "graph (G {k} {p})? | Cartesian? product",
            "{size} vertices | {edge_count} edges (in total)?",
            "(assigns | give) each vertex a (unique | different | distinct) label {0..edge_count}",
            "all? edge labels bar label u - label v bar @distinct",
            "absolute differences between the labels of adjacent vertices @distinct",
        ),
    )
    task = (
        "A graph has {p} cliques of {k} vertices, where vertex i of each clique g is joined to "
        "vertex i of clique g+1. Find a graceful labelling: give each vertex a different label "
        "from 0 to {edge_count}, so that the absolute differences between the labels of adjacent "
        "vertices are all different."
    )
    layout = "Entry g * {k} + i is the label of vertex i of clique g."
    auxiliaries: ClassVar = {
        "d": "d lists the edges' differences: first each clique's pairs in lexicographic order, "
        "then the edges between cliques in the order of their earlier vertex."
    }
    counting = "Labellings that a symmetry of the graph or complementing relates count separately."
    often_counted_up_to_symmetry = True
    easy: ClassVar = {"k": [2, 3], "p": [1, 5]}
    hard: ClassVar = {"k": [3, 5], "p": [1, 6]}

    @property
    def size(self) -> int:
        return self.k * self.p

    @property
    def width(self) -> int:
        return self.k

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        inside = [pair for row in self.rows(range(self.size)) for pair in combinations(row, 2)]
        return inside + [(v, v + self.k) for v in range(self.size - self.k)]

    @property
    def edge_count(self) -> int:
        return len(self.edges)

    @property
    def values(self) -> range:
        return range(self.edge_count + 1)

    def auxiliary(self, x: list[int]) -> dict[str, list[int]]:
        return {"d": [abs(x[u] - x[v]) for u, v in self.edges]}

    def violation(self, x: list[int]) -> str | None:
        if (twice := repeated(x)) is not None:
            return f"The label {twice} is used twice."
        if twice := repeated(self.auxiliary(x)["d"]):
            return f"Two edges have the difference {twice}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        gaps = [abs(x[u] - x[v]) for u, v in self.edges]
        given = [gaps[i] == gap for i, gap in self.fixed_in("d").items()]
        return [cp.AllDifferent(x), *([cp.AllDifferent(gaps)] if gaps else []), *given]

    def shortcuts(self) -> list[Method]:
        search = graceful.Labelling(self.size, self.edges, self.fixed, self.fixed_in("d"))
        methods = [replace(trees.restarting("backtracking", search.tree), share=3)]
        if not self.given and self.k > 1 and self.edge_count <= _MOST_BEAM_EDGES:
            name = "a beam search from the largest difference down"
            methods = [Method(name, self._beam, engine="beam", after=0.02, share=30), *methods]
        return methods

    def _beam(self, _deadline: Deadline) -> Search:
        from quod.tools.constraints.search import graceful_beam

        return graceful_beam.search(self.k, self.p)

    def picture(self, witness: list[int]) -> Graph:
        nodes = [Node(label=str(label), colour=v // self.k) for v, label in enumerate(witness)]
        edges = [
            Edge(source=u, target=v, label=str(abs(witness[u] - witness[v]))) for u, v in self.edges
        ]
        title = f"Graceful labelling of K{self.k} × P{self.p}"
        return Graph(kind="graph", title=title, nodes=nodes, edges=edges)


FAMILY = GracefulGraph
