"""Lists every graph of high girth with enough edges, by adding one vertex at a time.

Deleting a vertex of least degree from such a graph leaves another, so each is built from a
smaller one. Near the extremal number of edges there are few at any size, and listing them is far
quicker than SAT.
"""

from collections.abc import Generator, Iterator

from quod.tools.constraints.graphs.bitgraph import Rows, ball, members
from quod.tools.constraints.graphs.flaws import find_flaw
from quod.tools.constraints.graphs.relabel import relabel
from quod.tools.constraints.graphs.spec import Spec

Graph = tuple[int, ...]


class Growth:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._classes: dict[tuple[int, int, int, int], set[Graph]] = {}

    @property
    def graphs_listed(self) -> int:
        return sum(map(len, self._classes.values()))

    def search(self) -> Generator[None, None, Rows | None]:
        """Yields often. Returns a solution, or None when there is none."""
        spec, n = self._spec, self._spec.vertices
        # Denser graphs are fewer, so they come first.
        for edges in range(min(spec["edges"].high, n * (n - 1) // 2), spec["edges"].low - 1, -1):
            for least in range(spec["min_degree"].low, 2 * edges // n + 1):
                for graph in (yield from self._graphs(n, edges, least, n)):
                    named = yield from relabel(spec, graph)
                    if named and not find_flaw(spec, named):
                        return named
                    yield
        return None

    def _graphs(
        self, n: int, edges: int, least: int, cap: int
    ) -> Generator[None, None, set[Graph]]:
        """Every graph whose minimum degree is `least`, which at most `cap` vertices have."""
        if n == 1:
            return {(0,)} if edges == least == 0 else set()
        key = n, edges, least, cap
        if key not in self._classes:
            found: set[Graph] = set()
            for before in range(max(least - 1, 0), min(2 * (edges - least) // (n - 1), n - 2) + 1):
                # Only the deleted vertex's neighbours lose an edge.
                few = {least - 1: least, least: cap - 1 + least}.get(before, n)
                if few > 0:
                    for parent in (
                        yield from self._graphs(n - 1, edges - least, before, min(few, n - 1))
                    ):
                        found.update(map(_normal_form, self._children(parent, least, cap)))
                        yield
            self._classes[key] = found
        return self._classes[key]

    def _children(self, parent: Graph, degree: int, cap: int) -> Iterator[list[int]]:
        degrees = [row.bit_count() for row in parent]
        needy = sum(1 << v for v, d in enumerate(degrees) if d < degree)
        free = sum(1 << v for v, d in enumerate(degrees) if d < self._spec["max_degree"].high)
        radius, new = self._spec["girth"].low - 3, 1 << len(parent)

        def neighbourhoods(chosen: int, free: int, left: int) -> Iterator[int]:
            missing = needy & ~chosen
            if missing & ~free or missing.bit_count() > left:
                return
            if left == 0:
                yield chosen
                return
            for v in members(missing & -missing or free):
                free ^= 1 << v
                apart = free & ~ball(parent, v, radius) if left > 1 else 0
                yield from neighbourhoods(chosen | 1 << v, apart, left - 1)

        for chosen in neighbourhoods(0, free, degree):
            child = [row | new if chosen >> v & 1 else row for v, row in enumerate(parent)]
            child.append(chosen)
            lightest = [row for row in child if row.bit_count() == degree]
            # Any vertex of least degree may be the last, so an invariant picks among them.
            weights = [sum(child[v].bit_count() for v in members(row)) for row in lightest]
            if len(lightest) <= cap and weights[-1] == max(weights):
                yield child


def _normal_form(rows: Rows) -> Graph:
    """A renaming that most isomorphic graphs share. One that differs costs time, not a solution."""
    neighbours = [list(members(row)) for row in rows]
    colours = [row.bit_count() for row in rows]
    classes = 0
    while classes < len(rows):
        colours = [
            hash((own, sum([colours[v] for v in near]))) >> 8
            for own, near in zip(colours, neighbours, strict=True)
        ]
        if len(set(colours)) <= classes:
            tied = max(colour for colour in colours if colours.count(colour) > 1)
            colours[colours.index(tied)] += 1
        classes = len(set(colours))
    order = sorted(range(len(rows)), key=colours.__getitem__)
    bit = {v: 1 << place for place, v in enumerate(order)}
    return tuple(sum([bit[u] for u in neighbours[v]]) for v in order)
