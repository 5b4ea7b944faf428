"""The solvers' graphs: a list of rows, where bit v of row u says that u and v are adjacent."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from quod.tools.constraints.graphs.spec import Pair

Rows = Sequence[int]


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def from_edges(vertices: int, edges: Iterable[Pair]) -> list[int]:
    rows = [0] * vertices
    for u, v in edges:
        rows[u] |= 1 << v
        rows[v] |= 1 << u
    return rows


def edges_of(rows: Rows) -> list[Pair]:
    return [(u, v) for u, row in enumerate(rows) for v in members(row) if u < v]


def everything(rows: Rows) -> int:
    return (1 << len(rows)) - 1


def complement(rows: Rows) -> list[int]:
    return [everything(rows) ^ row ^ (1 << v) for v, row in enumerate(rows)]


def ball(rows: Rows, centre: int, radius: int) -> int:
    """The vertices within `radius` steps of `centre`."""
    seen = frontier = 1 << centre
    while frontier and radius > 0:
        reached = 0
        while frontier:
            lowest = frontier & -frontier
            reached |= rows[lowest.bit_length() - 1]
            frontier ^= lowest
        frontier = reached & ~seen
        seen |= frontier
        radius -= 1
    return seen


def has_cycle_under(rows: Rows, length: int) -> bool:
    """Whether some cycle has fewer than `length` vertices."""
    built = [0] * len(rows)
    for u, v in edges_of(rows):
        if ball(built, u, length - 2) >> v & 1:
            return True
        built[u] |= 1 << v
        built[v] |= 1 << u
    return False


def find_clique(rows: Rows, size: int, among: int) -> list[int] | None:
    if size <= 0:
        return []
    if size > 3 and _greedy_colours(rows, among) < size:
        return None
    while among.bit_count() >= size:
        v = among.bit_length() - 1
        among ^= 1 << v
        rest = find_clique(rows, size - 1, among & rows[v])
        if rest is not None:
            return [*rest, v]
    return None


def _greedy_colours(rows: Rows, among: int) -> int:
    colours = 0
    while among:
        colours += 1
        free = among
        while free:
            v = free.bit_length() - 1
            among ^= 1 << v
            free &= among & ~rows[v]
    return colours


def find_colouring(rows: Rows, colours: int) -> list[int] | None:
    """The colour classes of a proper colouring."""
    classes = [0] * min(colours, len(rows))
    left, easy = everything(rows), []
    while peeled := [v for v in members(left) if (rows[v] & left).bit_count() < colours]:
        easy += peeled
        left -= sum(1 << v for v in peeled)

    def options(v: int) -> list[int]:
        return [c for c, held in enumerate(classes) if not held & rows[v]]

    def extend(left: int) -> bool:
        if not left:
            return True
        v = min(members(left), key=lambda v: (len(options(v)), -(rows[v] & left).bit_count()))
        for colour in options(v):
            classes[colour] |= 1 << v
            if extend(left ^ (1 << v)):
                return True
            classes[colour] ^= 1 << v
            if not classes[colour]:
                break  # the unused colours are all alike
        return False

    if not extend(left):
        return None
    for v in reversed(easy):
        classes[options(v)[0]] |= 1 << v
    return classes


def find_path(rows: Rows, start: int, ends: int, steps: int, among: int) -> list[int] | None:
    """A path of exactly `steps` edges from `start` to one of `ends`, through `among`."""
    if steps == 0:
        return [start] if ends >> start & 1 else None
    among &= ~(1 << start)
    if not ends & among:
        return None
    for v in members(rows[start] & among):
        if rest := find_path(rows, v, ends, steps - 1, among):
            return [start, *rest]
    return None


def find_cycle(rows: Rows, length: int) -> list[int] | None:
    if length < 3 or (length % 2 and find_colouring(rows, 2)):
        return None
    for last in range(length - 1, len(rows)):
        if path := find_path(rows, last, rows[last], length - 1, (1 << last) - 1):
            return path
    return None


def find_cut(rows: Rows, size: int) -> tuple[int, int] | None:
    """Two sides with no edge between them that leave out fewer than `size` vertices."""
    if size <= 0:
        return None
    if (component := ball(rows, 0, len(rows))) != everything(rows):
        return component, everything(rows) ^ component
    # One of any `size` vertices is outside the cut.
    for source, target in combinations(range(len(rows)), 2) if size > 1 else ():
        if source >= size:
            break
        easy = rows[source] >> target & 1 or (rows[source] & rows[target]).bit_count() >= size
        if not easy and (sides := _separate(rows, source, target, size)):
            return sides
    return None


def _separate(rows: Rows, source: int, target: int, size: int) -> tuple[int, int] | None:
    """Augmenting paths, with vertex v split into an entry v and an exit n + v."""
    n = len(rows)
    residual = [1 << (n + v) for v in range(n)] + list(rows)
    for _ in range(size):
        came_from, queue, seen = {}, [n + source], 1 << (n + source)
        for node in queue:
            for onward in members(residual[node] & ~seen):
                came_from[onward] = node
                queue.append(onward)
            seen |= residual[node]
            if seen >> target & 1:
                break
        else:
            return seen >> n, everything(rows) & ~seen & ~(seen >> n)
        node = target
        while node != n + source:
            before = came_from[node]
            if before < n or before - n == node:  # an edge's capacity is unlimited
                residual[before] &= ~(1 << node)
            residual[node] |= 1 << before
            node = before
    return None


def stays_planar(rows: Rows, edge: Pair) -> bool:
    import networkx as nx

    return bool(nx.is_planar(nx.Graph([*edges_of(rows), edge])))
