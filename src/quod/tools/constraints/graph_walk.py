"""The base of the families that visit each vertex of a given graph once."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

from quod.core.figure import Graph
from quod.tools.constraints.arrays import repeated
from quod.tools.constraints.given_graph import GivenGraph
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.search.walks import Walks

EACH_VERTEX = (
    "(that | which)? ((visit | visiting) | (passes | passing | goes | going)? through)"
    " (each | all) (of its?)? vertex (of (graph | G))? @once"
)
_MOST_TRIED_ALONE = 200  # vertices, for each to be tried as the one that splits the graph

_NAME = r"\d{1,9}|[A-Z]\w{0,19}|(?!a (?!(?:and|to|in|on|of|for|that)\b)[a-z])[a-z]\d{0,3}"
_START, _END = (rf"(?:(?:vertex|node) )?(?P<{end}>{_NAME})\b" for end in ("start", "end"))
_NOT_A_RANGE = r"(?<!vertices )(?<!nodes )(?<!numbered )(?<!labeled )(?<!labelled )"
_ENDS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:[Ss]tart|[Bb]egin)(?:s|ing|ning)? (?P<both>and (?:end|finish)(?:e?s|ing)? )?"
        rf"(?:at|from|with|in) {_START}",
        rf"\b(?:end|finish)(?:e?s|ing)? (?:at|with|in) {_END}",
        rf"\b(?P<both>(?:return(?:s|ing)?|back)) to {_START}",
        rf"\b{_NOT_A_RANGE}(?:from {_START} to {_END})",
        rf"\b{_NOT_A_RANGE}between {_START} and {_END}",
    )
]


@dataclass(frozen=True, kw_only=True)
class GraphWalk(GivenGraph):
    closed: ClassVar[bool]
    search_size = 150

    @property
    def values(self) -> range:
        return range(self.n)

    @property
    def kind(self) -> str:
        return "cycle" if self.closed else "path"

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        """The data is the graph, and the names of the first and last vertices where it has them."""
        rest, graph = super().take_data(text)
        ends: dict[str, str] = {}
        for pattern in _ENDS:
            if found := pattern.search(rest):
                said = found.groupdict()
                said["end"] = said["start"] if said.pop("both", None) else said.get("end")
                if any(ends.setdefault(end, name) != name for end, name in said.items() if name):
                    return "", None
                rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        return rest, (graph, ends)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        graph, ends = data
        # Only a vertex 0 shows where the numbers start in a matrix, or in a graph such as K5.
        unclear = (graph.unnamed or graph.edges is None) and ends and "0" not in ends.values()
        if unclear or not super().complete(facts, graph):
            return False
        if not ends or facts["n"] > cls.limits["n"][1]:
            return True
        names = list(facts.get("names") or map(str, range(facts["n"])))
        return set(ends.values()) <= set(names) and cls.fix_ends(facts, names, **ends)

    @classmethod
    @abstractmethod
    def fix_ends(
        cls, facts: dict[str, Any], names: list[str], start: str = "", end: str = ""
    ) -> bool:
        """Put the first and last vertex into the facts; False declines the text."""

    @cached_property
    def walks(self) -> Walks:
        return Walks(self.neighbours, self.fixed | ({0: 0} if self.closed else {}), self.closed)

    def _steps(self, x: list[int]) -> Iterator[tuple[int, int]]:
        return pairwise(x + x[: self.closed])

    def violation(self, x: list[int]) -> str | None:
        if (twice := repeated(x)) is not None:
            return f"Vertex {self.label(twice)} is visited twice."
        edges = {frozenset(edge) for edge in self.edges}
        for u, v in self._steps(x):
            if frozenset((u, v)) not in edges:
                return f"No edge joins {self.label(u)} and {self.label(v)}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        return self.walks.constraints(x)

    def encode(self, cnf: sat.Encoding) -> None:
        self.walks.encode(cnf)

    def argument(self) -> Argument | None:
        return next(filter(None, map(self._too_many_pieces, self._separators())), None)

    def _too_many_pieces(self, removed: list[int]) -> Argument | None:
        most = max(1, len(removed) + (not self.closed))
        if (pieces := self._count_pieces(removed)) <= most:
            return None
        text = (
            f"Without {', '.join(map(self.label, removed))} the graph falls into {pieces} pieces, "
            f"but a {self.kind} through every vertex would fall into at most {most}."
        )
        return Argument(
            text if removed else "The graph is not connected.",
            lambda: self._recount_pieces(removed) > most,
        )

    def _separators(self) -> Iterator[list[int]]:
        """Sets of vertices whose loss may leave many pieces."""
        yield []
        sides, seen, level = [0, 0], 1, 1
        while level:  # in a bipartite graph, these are its two sides
            sides = [sides[1], sides[0] | level]
            level = self._around(level) & ~seen
            seen |= level
        yield trees.members(min(sides, key=int.bit_count))
        if self.n <= _MOST_TRIED_ALONE:
            yield from ([vertex] for vertex in range(self.n))

    def _around(self, vertices: int) -> int:
        near = 0
        for vertex in trees.members(vertices):
            near |= self.neighbours[vertex]
        return near

    def _count_pieces(self, removed: list[int]) -> int:
        left, pieces = (1 << self.n) - 1 - sum(1 << vertex for vertex in removed), 0
        while left:
            pieces, level = pieces + 1, left & -left
            while level:
                left ^= level
                level = self._around(level) & left
        return pieces

    def _recount_pieces(self, removed: list[int]) -> int:
        import networkx as nx

        graph = nx.empty_graph(self.n)
        graph.add_edges_from(self.edges)
        graph.remove_nodes_from(removed)
        return int(nx.number_connected_components(graph))

    def shortcuts(self) -> list[Method]:
        return [
            trees.restarting("backtracking", self.walks.tree),
            Method("rotation and extension", lambda _: self.walks.by_rotation(), after=0.05),
        ]

    def answer(self, witness: list[int]) -> str:
        return ", ".join(map(self.label, witness)) if self.names else super().answer(witness)

    def read_answer(self, text: str) -> object:
        return self.vertices_in(text) or super().read_answer(text)

    def picture(self, witness: list[int]) -> Graph | None:
        steps = {frozenset(step) for step in self._steps(witness)}
        return self.drawing(f"Hamiltonian {self.kind}", [None] * self.n, steps)
