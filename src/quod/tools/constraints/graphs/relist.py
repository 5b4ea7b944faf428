"""Lists the graphs of high girth a second time, to confirm that none has enough edges.

It shares no code with `growth`, and none of its short cuts: every graph above each size's
threshold is kept, and the last ones go to the plain checker.
"""

from collections.abc import Iterator
from itertools import combinations

from quod.core.deadline import Deadline
from quod.tools.constraints.graphs.spec import Pair, Spec

Edges = frozenset[Pair]


def candidates(spec: Spec, deadline: Deadline) -> set[Edges]:
    """Every graph with the girth, the maximum degree and enough edges, up to a renaming."""
    needed = {spec.vertices: spec["edges"].low}
    for n in range(spec.vertices, 1, -1):
        needed[n - 1] = max(0, needed[n] - 2 * needed[n] // n)
    level: set[Edges] = {frozenset()} if needed[1] == 0 else set()
    for n in range(2, spec.vertices + 1):
        least = spec["min_degree"].low - (spec.vertices - n)
        larger = set()
        for edges in level:
            deadline.enforce()
            for extended in _extensions(spec, n - 1, edges, max(needed[n] - len(edges), least, 0)):
                larger.add(_renamed(n, extended))
        level = larger
    return level


def _extensions(spec: Spec, new: int, edges: Edges, fewest: int) -> Iterator[Edges]:
    """By a vertex `new` that has the least degree afterwards."""
    neighbours = _neighbours(new, edges)
    distances = [_distances(neighbours, v) for v in range(new)]
    for degree in range(fewest, min(map(len, neighbours)) + 2):
        forced = [v for v in range(new) if len(neighbours[v]) < degree]
        free = [v for v in range(new) if degree <= len(neighbours[v]) < spec["max_degree"].high]
        for more in combinations(free, degree - len(forced)) if len(forced) <= degree else ():
            ends = [*forced, *more]
            cycles = (distances[u][v] + 2 for u, v in combinations(ends, 2) if v in distances[u])
            if all(length >= spec["girth"].low for length in cycles):
                yield edges | {(v, new) for v in ends}


def _neighbours(n: int, edges: Edges) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for u, v in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    return neighbours


def _distances(neighbours: list[list[int]], root: int) -> dict[int, int]:
    """In breadth-first order."""
    distance, queue = {root: 0}, [root]
    for u in queue:
        for v in neighbours[u]:
            if v not in distance:
                distance[v] = distance[u] + 1
                queue.append(v)
    return distance


def _renamed(n: int, edges: Edges) -> Edges:
    """The same graph, numbered breadth first with ties broken by counts of walks."""
    neighbours = _neighbours(n, edges)
    walks = [len(near) ** 3 + 1 for near in neighbours]
    for _ in range(5):
        walks = [
            own + sum([walks[v] for v in near]) for own, near in zip(walks, neighbours, strict=True)
        ]
    for near in neighbours:
        near.sort(key=walks.__getitem__)
    name: dict[int, int] = {}
    for root in sorted(range(n), key=lambda v: (walks.count(walks[v]), walks[v])):
        if root not in name:
            for v in _distances(neighbours, root):
                name[v] = len(name)
    return frozenset((min(name[u], name[v]), max(name[u], name[v])) for u, v in edges)
