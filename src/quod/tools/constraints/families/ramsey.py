"""Red and blue edges on a complete graph, with no large clique of one colour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations
from typing import Any, ClassVar, Self

from quod.core.deadline import Deadline
from quod.core.figure import Edge, Graph, Node
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.search.arguments import Argument

_MOST_CLAUSES = 1_000_000
_SPARE_VERTICES = 6  # a circulant colouring may be this much larger, and then be cut down


def _clique(size: str) -> str:
    slot = f"{{{size}}}"
    return (
        f"(clique (of size | of | on) {slot} vertices? | K {slot} | {slot} clique"
        f" | triangle {{{size}=3}})"
    )


@dataclass(frozen=True, kw_only=True)
class Ramsey(ArrayFamily):
    n: int
    r: int  # no red clique of this size
    s: int  # no blue one of this

    name = "ramsey"
    limits: ClassVar = {"n": (2, 120), "r": (2, 20), "s": (2, 20)}
    wording = Wording(
        names=(
            "Ramsey R? {r} {s} (coloring | graph) | R? {r} {s} -? Ramsey (coloring | graph)",
            "Ramsey number R? {r} {s} {optimise=1}",
        ),
        definition=(
            "(2 | red /? blue) (coloring of | color) edges | 2 edge coloring"
            " | red /? blue coloring | (color each? edges | edges is colored) {needs_colours=1}"
            " | edges {needs_colours=1}",
            f"(no | without | avoiding) monochromatic? red {_clique('r')} (and no | and | or | nor)"
            f" monochromatic? blue {_clique('s')} {{colours=1}}"
            f" | (no | without | avoiding) monochromatic {_clique('r')} {{even=1}}"
            f" | no {_clique('r')} (is monochromatic | (with | has) all its? edges (in | of)? same"
            " color) {even=1}",
        ),
        details=(
            "complete graph (K {n})? | K {n}",
            "{n} vertices",
            "is? colored? (red (and | or) blue | (with | in | using) two colors) {colours=1}",
            "is 2 colored {colours=1}",
            "each edge is colored either 0 red or 1 blue {colours=1}",
        ),
    )
    task = (
        "Colour the edges of the complete graph on {n} vertices red or blue, so that there is no "
        "red clique of {r} vertices and no blue clique of {s} vertices."
    )
    layout = (
        "The entries are the edges (i, j) with i < j in lexicographic order: 0 for red, 1 for blue."
    )
    main = "c"
    counting = "The vertices are distinguishable, and so are the colours."
    optimises = True
    often_counted_up_to_symmetry = True
    easy: ClassVar = {"n": [5, 13], "r": [3, 4], "s": [3, 4]}
    hard: ClassVar = {"n": [13, 26], "r": [3, 5], "s": [4, 5]}

    @property
    def size(self) -> int:
        return self.n * (self.n - 1) // 2

    @property
    def values(self) -> range:
        return range(2)

    @property
    def searchable(self) -> bool:
        return math.comb(self.n, self.r) + math.comb(self.n, self.s) <= _MOST_CLAUSES

    @cached_property
    def _edge(self) -> dict[tuple[int, ...], int]:
        return {pair: i for i, pair in enumerate(combinations(range(self.n), 2))}

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        if facts.pop("even", 0) and facts.setdefault("s", facts["r"]) != facts["r"]:
            return False
        if facts.get("optimise"):
            if "n" in facts or min(facts["r"], facts["s"]) < 3:
                return False
            facts["n"] = 2
        return bool(facts.pop("colours", 0) >= facts.pop("needs_colours", 0))

    def violation(self, x: list[int]) -> str | None:
        for colour, name, size in ((0, "red", self.r), (1, "blue", self.s)):
            later: list[set[int]] = [set() for _ in range(self.n)]
            for (u, v), entry in zip(combinations(range(self.n), 2), x, strict=True):
                if entry == colour:
                    later[u].add(v)
            growing = [([v], later[v]) for v in range(self.n)]
            while growing:
                clique, common = growing.pop()
                if len(clique) == size:
                    return f"The vertices {clique} form a {name} clique."
                if len(clique) + len(common) >= size:
                    growing += [([*clique, v], common & later[v]) for v in common]
        return None

    def _forbidden(self) -> Iterator[tuple[int, list[int]]]:
        for colour, size in enumerate((self.r, self.s)):
            for clique in combinations(range(self.n), size):
                yield colour, [self._edge[pair] for pair in combinations(clique, 2)]

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.sum(x[edges]) != colour * len(edges) for colour, edges in self._forbidden()]

    def encode(self, cnf: sat.Encoding) -> None:
        for colour, edges in self._forbidden():
            cnf.add(*(cnf.has[edge][0] * (1 if colour else -1) for edge in edges))

    def argument(self) -> Argument | None:
        if self.n < (bound := _upper_bound(self.r, self.s)):
            return None
        return Argument(
            "A vertex has fewer than R(r-1, s) red edges and fewer than R(r, s-1) blue ones, and "
            "each colour's degrees have an even total. From R(2, s) = s upwards this gives "
            f"R({self.r}, {self.s}) ≤ {bound}, and there are {self.n} vertices.",
            lambda: not _degrees_allow(self.n, self.r, self.s),
        )

    def shortcuts(self) -> list[Method]:
        if self.given:
            return []
        return [self._circulant(m) for m in range(self.n, self.n + _SPARE_VERTICES + 1)]

    def _circulant(self, m: int) -> Method:
        """On m points round a circle, an edge's colour depends only on its length."""

        def has_clique(joined: int, among: int, size: int) -> bool:
            if size <= 1 or among.bit_count() < size:
                return among.bit_count() >= size
            return any(
                has_clique(joined, among & joined << v, size - 1) for v in trees.members(among)
            )

        def branches(length: int, colours: tuple[int, int]) -> Iterator[Any]:
            for colour, size in enumerate((self.r, self.s)):
                joined = colours[colour] | 1 << length | 1 << m - length
                # A new clique can be turned until its new edge runs from point 0.
                common = joined & (joined << length | joined >> m - length)
                if not has_clique(joined, common, size - 2):
                    yield length + 1, (colours[0], joined) if colour else (joined, colours[1])

        def run(_deadline: Deadline) -> Search:
            finding = yield from trees.Tree(
                (1, (0, 0)),
                lambda node: branches(*node) if 2 * node[0] <= m else None,
                lambda node: [node[1][1] >> v - u & 1 for u, v in self._edge],
                node_seconds=2e-5,
            ).first()
            return finding if isinstance(finding, Found) else None

        return Method(f"a search among circulant colourings of {m} points", run)

    def harder(self, witness: Any) -> tuple[int, Self]:
        """The score is the Ramsey number: the fewest vertices that cannot be coloured."""
        return self.n + 1, replace(self, n=self.n + 1)

    def picture(self, witness: list[int]) -> Graph:
        edges = [Edge(source=u, target=v) for (u, v), i in self._edge.items() if witness[i] == 0]
        nodes = [Node(label=str(v)) for v in range(self.n)]
        return Graph(
            kind="graph", title="The red edges; all others are blue", nodes=nodes, edges=edges
        )


@cache
def _upper_bound(r: int, s: int) -> int:
    """Erdős and Szekeres's recurrence, with Greenwood and Gleason's parity step."""
    if min(r, s) == 2:
        return max(r, s)
    red, blue = _upper_bound(r - 1, s), _upper_bound(r, s - 1)
    return red + blue - (red % 2 == blue % 2 == 0)


@cache
def _degrees_allow(n: int, r: int, s: int) -> bool:
    """Whether each vertex could split its edges into two neighbourhoods that are allowed."""
    if n == 0 or min(r, s) == 1:
        return n == 0
    degrees = [
        red
        for red in range(n)
        if _degrees_allow(red, r - 1, s) and _degrees_allow(n - 1 - red, r, s - 1)
    ]
    return any(n * red % 2 == 0 for red in degrees)


FAMILY = Ramsey
