"""The base of the families that ask about a graph that the problem gives."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any, ClassVar, Self

from quod.core.errors import InputError
from quod.core.figure import Edge, Graph, Node
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading import named_graphs
from quod.tools.constraints.reading.edges import take_graph
from quod.tools.constraints.search import cliques, trees
from quod.tools.constraints.search.arguments import Argument

MAX_VERTICES = named_graphs.MAX_VERTICES
MAX_PICTURE_VERTICES = 80
# Requests for a graph or for a change to one, colourings of edges, and "2 cliques" (no 2-clique).
_ASKS_OTHERWISE = re.compile(
    r"\b(?:find|construct|generate|build|create|make|give|me|there|exists?) an? "
    r"(?:(?!(?:of|in|for|on) )[\w-]+,? ){0,4}graph\b"
    r"|\b(?:can|could|may) an? graph\b|\bmake (?:the|this|it)\b"
    r"|\bcolou?r(?:ing)? (?:of )?(?:the |its |all |these )*(?:graph(?:'s)? )?edges\b"
    r"|\b(?:\d+|two|three|four|five) cliques\b",
    re.IGNORECASE,
)

GRAPH_PHRASES = (
    "(undirected | simple | random)? graph | G (= V E)?",
    "{n} vertices",
    "(vertices (are? (numbered | labelled))? | numbered | labelled | V =)"
    " ({0..n-1} {first=0} | {1..n} {first=1})",
    "whose? (edges (of G)? | edge (list | set))? (E | are)? =? ({edge_count} edges)? §",
    "{edge_count} edges",
    "adjacency (lists | matrix)?",
    *named_graphs.PHRASES,
)
GRAPH_TASK = "The graph has {n} vertices, numbered 0 to {n-1}, and these edges: {edge_list}.\n\n"


@dataclass(frozen=True, kw_only=True)
class GivenGraph(ArrayFamily):
    n: int
    edges: tuple[tuple[int, int], ...]
    names: tuple[str, ...] = ()  # of the vertices, unless they are 0 to n - 1

    @property
    def size(self) -> int:
        return self.n

    @property
    def edge_count(self) -> int:
        return len(self.edges)

    @property
    def edge_list(self) -> str:
        return ", ".join(f"({u},{v})" for u, v in self.edges)

    @cached_property
    def neighbours(self) -> list[int]:
        masks = [0] * self.n
        for u, v in self.edges:
            masks[u] |= 1 << v
            masks[v] |= 1 << u
        return masks

    def label(self, vertex: int) -> str:
        return self.names[vertex] if self.names else str(vertex)

    def vertices_in(self, text: str) -> list[int] | None:
        """The vertices that a person's answer lists, by their names."""
        number = {self.label(vertex): vertex for vertex in range(self.n)}
        words = re.findall(r"\w+", text)
        return [number[word] for word in words] if words and number.keys() >= {*words} else None

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        taken = take_graph(text)
        return ("", None) if taken is None or _ASKS_OTHERWISE.search(taken[0]) else taken

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        edges, listed, _ = data
        first = facts.pop("first", None)
        if edges is None:
            named = None if first or listed else named_graphs.take(facts)
            facts["edges"] = named and _normal(named)
            return named is not None
        if "shape" in facts or (listed and first is not None):
            return False
        mentioned = {end for edge in edges for end in edge}
        if any(re.match(r"0\d", name) for name in mentioned) and len(set(map(len, mentioned))) > 1:
            return False  # 01 may be 1
        names = listed or _vertex_names(mentioned, facts.get("n"), first)
        if not mentioned <= set(names) or facts.setdefault("n", len(names)) < len(names):
            return False
        number = {name: vertex for vertex, name in enumerate(names)}
        facts["edges"] = _normal([(number[u], number[v]) for u, v in edges])
        facts["names"] = () if all(name == str(v) for name, v in number.items()) else tuple(names)
        return True

    def validate(self) -> None:
        super().validate()
        if self.names and not len(self.names) == len(set(self.names)) == self.n:
            raise InputError(f"The graph needs {self.n} different names for its vertices.")
        for u, v in self.edges:
            if not (0 <= u < self.n and 0 <= v < self.n):
                raise InputError(f"The edge ({u}, {v}) leaves the vertices 0 to {self.n - 1}.")
            if u == v:
                raise InputError(f"An edge joins vertex {self.label(u)} to itself.")

    @property
    def assumptions(self) -> list[str]:
        numbering = "" if self.names else f", and its vertices are 0 to {self.n - 1}"
        return [f"The graph is undirected{numbering}.", *super().assumptions]

    def drawing(
        self, title: str, colours: Sequence[int | None], marked: Collection[frozenset[int]] = ()
    ) -> Graph | None:
        if self.n > MAX_PICTURE_VERTICES:
            return None
        nodes = [Node(label=self.label(vertex)) for vertex in range(self.n)]
        for node, colour in zip(nodes, colours, strict=True):
            if colour is not None:
                node["colour"] = colour
        edges = [Edge(source=u, target=v) for u, v in self.edges]
        for edge in edges:
            if frozenset((edge["source"], edge["target"])) in marked:
                edge["colour"] = 0
        return Graph(kind="graph", title=title, nodes=nodes, edges=edges)

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        chance = parameters.pop("density") / 100
        pairs = combinations(range(parameters["n"]), 2)
        edges = tuple(pair for pair in pairs if random.random() < chance)
        if not edges:
            raise InputError("The graph has no edges.")
        return parameters | {"edges": edges}


def _normal(edges: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple(sorted({(min(edge), max(edge)) for edge in edges}))


def _vertex_names(mentioned: set[str], n: int | None, first: int | None) -> list[str]:
    numbered = all(name.isdigit() for name in mentioned)
    if n is None or n > MAX_VERTICES or (n == len(mentioned) and first is None):
        return sorted(mentioned, key=lambda name: (len(name), name) if numbered else (0, name))
    start = int(str(n) in mentioned) if first is None else first
    return [str(vertex) for vertex in range(start, start + n)]


@dataclass(frozen=True, kw_only=True)
class VertexSet(GivenGraph):
    """A set of vertices, as 0s and 1s. Each such family is a clique problem in disguise."""

    k: int

    limits: ClassVar = {"n": (1, MAX_VERTICES), "k": (0, 10**9)}
    layout = "Entry i is 1 if vertex i is chosen, and 0 if not."
    optimises = True
    search_size = 400
    title: ClassVar[str]
    inside: ClassVar[int] = 1  # the entry of a vertex of the clique
    complemented: ClassVar[bool] = True  # whether the clique lies in the complement graph

    @property
    def values(self) -> range:
        return range(2)

    @property
    def clique_size(self) -> int:
        return self.k

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        if not super().complete(facts, data):
            return False
        if facts.get("optimise"):
            if "k" in facts:
                return False
            facts["k"] = 0 if cls.inside else facts["n"]
        return True

    @property
    def assumptions(self) -> list[str]:
        limit = f"The set may have {'more' if self.inside else 'fewer'} than {self.k} vertices."
        return super().assumptions + [limit] * (self.clique_size != 0)

    @cached_property
    def _masks(self) -> list[int]:
        """Each vertex's neighbours in the graph where the clique lies."""
        if not self.complemented:
            return self.neighbours
        return [(1 << self.n) - 1 ^ mask ^ 1 << v for v, mask in enumerate(self.neighbours)]

    @property
    def _members(self) -> list[int]:
        return [v for v, entry in self.fixed.items() if entry == self.inside]

    def argument(self) -> Argument | None:
        if self.clique_size > self.n:
            text = f"No set of these {self.n} vertices has the size that is asked for."
            return Argument(text, lambda: self.k not in range(self.size + 1))
        pairs = combinations(self._members, 2)
        if (pair := next(((u, v) for u, v in pairs if not self._masks[u] >> v & 1), None)) is None:
            return None
        u, v = pair
        return Argument(
            f"The given values of {self.label(u)} and {self.label(v)} break the rule, since these "
            f"vertices are {'' if self.complemented else 'not '}adjacent.",
            lambda: any({u, v} == set(edge) for edge in self.edges) == self.complemented,
        )

    def shortcuts(self) -> list[Method]:
        if self.argument():
            return []
        masks, members = self._masks, self._members
        candidates = (1 << self.n) - 1 & ~sum(1 << v for v in self.fixed)
        for v in members:
            candidates &= masks[v]

        def decode(clique: list[int]) -> list[int]:
            chosen = {*members, *clique}
            return [self.inside if v in chosen else 1 - self.inside for v in range(self.n)]

        search = (masks, candidates, self.clique_size - len(members), decode)
        return [
            trees.backtracking("branch and bound", lambda: cliques.tree(*search)),
            cliques.networkx(*search),
        ]

    def harder(self, witness: Any) -> tuple[int, Self]:
        return sum(witness), replace(self, k=sum(witness) + (1 if self.inside else -1))

    def answer(self, witness: list[int]) -> str:
        return f"{{{', '.join(self.label(v) for v in range(self.n) if witness[v])}}}"

    def read_answer(self, text: str) -> object:
        answer = super().read_answer(text)
        bits = isinstance(answer, list) and [entry in (0, 1) for entry in answer] == [True] * self.n
        if "{" in text or not bits:
            chosen = self.vertices_in(text)
            return answer if chosen is None else [int(v in chosen) for v in range(self.n)]
        return answer

    def picture(self, witness: list[int]) -> Graph | None:
        return self.drawing(self.title, [1 if entry else None for entry in witness])
