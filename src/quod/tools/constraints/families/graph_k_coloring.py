"""Colouring a given graph so that adjacent vertices differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, ClassVar, Self

from quod.core.figure import Graph
from quod.tools.constraints.cnf import MAX_CLAUSES
from quod.tools.constraints.given_graph import GRAPH_PHRASES, GRAPH_TASK, MAX_VERTICES, GivenGraph
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.search.arguments import Argument

_COLOURING = "((proper | valid) {proper=1})? vertex? ({k} -?)? vertex? coloring"


@dataclass(frozen=True, kw_only=True)
class GraphColouring(GivenGraph):
    k: int

    name = "graph_k_coloring"
    limits: ClassVar = {"n": (1, MAX_VERTICES), "k": (1, MAX_VERTICES)}
    wording = Wording(
        names=(
            f"@many? {_COLOURING}",
            "{k} color | {k} colorable | colorable | bipartite {k=2}",
            "(color | colored) (its? vertices)?",
            "chromatic number {optimise=1}",
            "@smallest (number of)? colors (are? (needed | required))? {optimise=1}",
        ),
        details=(
            *GRAPH_PHRASES,
            "(with | using | in) (@atmost | only)? {k} colors (numbered? {0..k-1})?",
            "(as few colors as possible"
            " | how many colors (are (needed | required) | do (you | we | I) need)) {optimise=1}",
            "properly {proper=1} | vertices (of | can | is)",
            "each vertex (is? assigned | gets) a color {0..k-1}",
            "no two? (adjacent | neighbouring) vertices (share | have | get | are) same? color"
            " {proper=1}",
            "((adjacent | neighbouring) vertices | neighbours)"
            " (must? (have | get | receive) different colors | differ) {proper=1}",
        ),
    )
    task = GRAPH_TASK + (
        "Colour its vertices with at most {k} colours, numbered 0 to {k-1}, so that adjacent "
        "vertices get different colours."
    )
    layout = "Entry i is the colour of vertex i."
    counting = "The colours are distinguishable, and need not all be used."
    optimises = True
    values_are_labels = True
    easy: ClassVar = {"n": [8, 25], "k": [3, 4], "density": [15, 45]}
    hard: ClassVar = {"n": [40, 80], "k": [3, 5], "density": [8, 22]}

    @property
    def values(self) -> range:
        return range(self.k)

    @property
    def searchable(self) -> bool:
        return (self.edge_count + 3 * self.n) * self.k <= MAX_CLAUSES

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        # Any colouring may be meant where they are counted, unless the text says which.
        if facts.pop("proper", 0) < facts.get("count", 0) or not super().complete(facts, data):
            return False
        if facts.get("optimise"):
            if "k" in facts:
                return False
            facts["k"] = facts["n"]
        return True

    def violation(self, x: list[int]) -> str | None:
        for u, v in self.edges:
            if x[u] == x[v]:
                return f"The adjacent vertices {self.label(u)} and {self.label(v)} share a colour."
        return None

    def constraints(self, x: Any) -> list[Any]:
        return [x[u] != x[v] for u, v in self.edges]

    def encode(self, cnf: sat.Encoding) -> None:
        for (u, v), colour in product(self.edges, self.values):
            cnf.add(-cnf.has[u][colour], -cnf.has[v][colour])

    def argument(self) -> Argument | None:
        if self.k:
            return None
        return Argument("Each vertex needs a colour.", lambda: not self.values)

    def shortcuts(self) -> list[Method]:
        return [trees.backtracking("backtracking on the most constrained vertex", self._tree)]

    def _tree(self) -> trees.Tree:
        """A node holds each vertex's open colours, the uncoloured vertices and the used colours."""
        near = [trees.members(mask) for mask in self.neighbours]
        every = (1 << self.k) - 1
        open_ = [1 << self.fixed[v] if v in self.fixed else every for v in range(self.n)]
        busiest_first = sorted(range(self.n), key=lambda v: -len(near[v]))

        def branches(open_: list[int], left: list[int], used: int) -> Iterator[Any]:
            vertex = min(left, key=lambda v: open_[v].bit_count())
            rest = [v for v in left if v != vertex]
            # Colours that are not yet used are alike, so one of them stands for all.
            for colour in trees.members(open_[vertex] & (used | used + 1)):
                now = open_.copy()
                now[vertex] = 1 << colour
                for v in near[vertex]:
                    now[v] &= ~(1 << colour)
                yield now, rest, used | 1 << colour

        return trees.Tree(
            (open_, busiest_first, sum(1 << colour for colour in set(self.fixed.values()))),
            lambda node: branches(*node) if node[1] else None,
            lambda node: [mask.bit_length() - 1 for mask in node[0]],
            node_seconds=3e-7 * self.n,
        )

    def harder(self, witness: Any) -> tuple[int, Self]:
        return max(witness) + 1, replace(self, k=max(witness))

    def answer(self, witness: list[int]) -> str:
        if not self.names:
            return super().answer(witness)
        return ", ".join(f"{name}: {c}" for name, c in zip(self.names, witness, strict=True))

    def read_answer(self, text: str) -> object:
        """Also "A: red, B: blue", where the colours may have any names."""
        colour_of = dict(re.findall(r"(\w+) ?[:=] ?(\w+)", text))
        if colour_of.keys() != set(map(self.label, range(self.n))):
            return super().read_answer(text)
        colours = [colour_of[self.label(v)] for v in range(self.n)]
        if self.given:
            return super().read_answer(" ".join(colours))
        return [sorted(set(colours)).index(colour) for colour in colours]

    def picture(self, witness: list[int]) -> Graph | None:
        return self.drawing(f"A colouring with {len(set(witness))} colours", witness)


FAMILY = GraphColouring
