"""What is wrong with a candidate, in a form that tells a search what to change."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from quod.tools.constraints.graphs import bitgraph as bits
from quod.tools.constraints.graphs.bitgraph import Rows, members
from quod.tools.constraints.graphs.spec import INFINITE, Pair, Spec, pair


class Flaw(NamedTuple):
    """Every solution has one of the edges `add`, or lacks one of the edges `drop`."""

    add: list[Pair]
    drop: list[Pair]


def find_flaw(spec: Spec, rows: Rows) -> Flaw | None:
    return next(_flaws(spec, rows), None)


def _flaws(spec: Spec, rows: Rows) -> Iterator[Flaw]:
    """Cheap tests come first, since only the first flaw is asked for."""
    n, edges, gaps = len(rows), bits.edges_of(rows), bits.complement(rows)
    too_sparse, too_dense = Flaw(bits.edges_of(gaps), []), Flaw([], edges)
    everyone = bits.everything(rows)
    if any(wanted.low > wanted.high for wanted in spec.bounds.values()):
        yield Flaw([], [])
    yield from (Flaw([edge], []) for edge in spec.present.difference(edges))
    yield from (Flaw([], [edge]) for edge in spec.absent.intersection(edges))
    if not _counts_fit(spec, rows):
        yield Flaw(too_sparse.add, edges)
    if bits.has_cycle_under(rows, spec["girth"].low):
        yield too_dense
    if spec["girth"].high < INFINITE and not bits.has_cycle_under(rows, spec["girth"].high + 1):
        yield too_sparse
    if spec.maximal_triangle_free:
        for u, v in combinations(range(n), 2):
            if bool(rows[u] >> v & 1) == bool(rows[u] & rows[v]):
                yield too_dense if rows[u] & rows[v] else Flaw([(u, v), *too_sparse.add], [])
    if spec["diameter"].high < INFINITE and not _within(rows, spec["diameter"].high):
        yield too_sparse
    if spec["diameter"].low and _within(rows, spec["diameter"].low - 1):
        yield too_dense
    for length in spec.forbidden_cycles:
        if cycle := bits.find_cycle(rows, length):
            yield Flaw([], [pair(cycle[i - 1], cycle[i]) for i in range(length)])
    if clique := bits.find_clique(rows, spec["clique"].high + 1, everyone):
        yield Flaw([], list(combinations(clique, 2)))
    if independent := bits.find_clique(gaps, spec["independence"].high + 1, everyone):
        yield Flaw(list(combinations(independent, 2)), [])
    if bits.find_clique(rows, spec["clique"].low, everyone) is None:
        yield too_sparse
    if bits.find_clique(gaps, spec["independence"].low, everyone) is None:
        yield too_dense
    if spec["connectivity"].low >= n:
        yield Flaw([], [])
    if sides := bits.find_cut(rows, spec["connectivity"].low):
        yield Flaw([pair(u, v) for u in members(sides[0]) for v in members(sides[1])], [])
    if spec["connectivity"].high < n - 1 and not bits.find_cut(rows, spec["connectivity"].high + 1):
        yield too_dense
    if spec["chromatic"].high < n and not bits.find_colouring(rows, spec["chromatic"].high):
        yield too_dense
    fewer = spec["chromatic"].low - 1
    if fewer > 0 and (classes := bits.find_colouring(rows, fewer)):
        yield Flaw([edge for held in classes for edge in combinations(members(held), 2)], [])
    if spec.planar and (obstruction := _kuratowski_subgraph(edges)):
        yield Flaw([], obstruction)
    if any(not bits.find_cycle(rows, length) for length in spec.required_cycles):
        yield too_sparse


def _counts_fit(spec: Spec, rows: Rows) -> bool:
    degrees = tuple(row.bit_count() for row in rows)
    if spec.disjoint_cliques:
        count, size = spec.disjoint_cliques
        closed = {row | 1 << v for v, row in enumerate(rows)}
        if len(rows) != count * size or len(closed) != count or set(degrees) != {size - 1}:
            return False
        if any(a & b for a, b in combinations(closed, 2)):
            return False
    return (
        spec["edges"].holds(sum(degrees) // 2)
        and spec["min_degree"].holds(min(degrees))
        and spec["max_degree"].holds(max(degrees))
        and spec.degrees in (None, degrees)
        and not (spec.regular and min(degrees) < max(degrees))
    )


def _within(rows: Rows, distance: int) -> bool:
    return all(bits.ball(rows, v, distance) == bits.everything(rows) for v in range(len(rows)))


def _kuratowski_subgraph(edges: list[Pair]) -> list[Pair]:
    import networkx as nx

    planar, obstruction = nx.check_planarity(nx.Graph(edges), counterexample=True)
    return [] if planar else [pair(u, v) for u, v in obstruction.edges]
