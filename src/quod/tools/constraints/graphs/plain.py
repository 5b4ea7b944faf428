"""The model that one would write first, with no symmetry breaking: the peer in the benchmark."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

import cpmpy as cp

from quod.core.errors import UnsolvedError
from quod.tools.constraints.family import Model
from quod.tools.constraints.graphs.spec import INFINITE, Spec

Matrix = dict[tuple[int, int], Any]


def plain_model(spec: Spec) -> Model:
    """Its variables are the pairs (0,1), (0,2), ..., (1,2), ... in that order."""
    if not _covered(spec):
        raise UnsolvedError("There is no plain model for this combination of properties.")
    pairs = list(combinations(range(spec.vertices), 2))
    edge: Matrix = {}
    for u, v in pairs:
        edge[u, v] = edge[v, u] = cp.boolvar(name=f"e_{u}_{v}")
    parts = (_counts, _sets, _girth, _colours, _connectivity)
    constraints = [constraint for part in parts for constraint in part(spec, edge)]
    constraints += [edge[pair] for pair in spec.present] + [~edge[pair] for pair in spec.absent]
    return Model(cp.cpm_array([edge[pair] for pair in pairs]), constraints)


def _covered(spec: Spec) -> bool:
    """The properties of MathConstraint's families."""
    return (
        spec.vertices >= 3
        and not (spec.planar or spec.regular or spec.degrees or spec.required_cycles)
        and spec.forbidden_cycles <= {3, 4}
        and spec["chromatic"].low <= 3
        and "diameter" not in spec.bounds
        and all(spec[name].high == INFINITE for name in ("min_degree", "girth", "connectivity"))
        and all(spec[name].low == 0 for name in ("max_degree", "clique", "independence"))
    )


def _counts(spec: Spec, edge: Matrix) -> Iterator[Any]:
    vertices = range(spec.vertices)
    total = cp.sum([edge[pair] for pair in combinations(vertices, 2)])
    yield total >= spec["edges"].low
    yield total <= min(spec["edges"].high, len(edge))
    for v in vertices:
        degree = cp.sum([edge[u, v] for u in vertices if u != v])
        yield degree >= spec["min_degree"].low
        yield degree <= min(spec["max_degree"].high, spec.vertices)
        if spec.disjoint_cliques:
            yield degree == spec.disjoint_cliques[1] - 1
    if spec.disjoint_cliques:
        count, size = spec.disjoint_cliques
        group = cp.intvar(0, count - 1, shape=spec.vertices, name="group")
        yield from (cp.sum(group == number) == size for number in range(count))
        yield from (edge[u, v].implies(group[u] == group[v]) for u, v in combinations(vertices, 2))


def _sets(spec: Spec, edge: Matrix) -> Iterator[Any]:
    vertices, clique = range(spec.vertices), spec["clique"].high
    if spec["girth"].low > 3 or 3 in spec.forbidden_cycles or spec.maximal_triangle_free:
        clique = min(clique, 2)
    for chosen in combinations(vertices, min(clique, spec.vertices) + 1):
        yield cp.any([~edge[pair] for pair in combinations(chosen, 2)])
    for chosen in combinations(vertices, min(spec["independence"].high, spec.vertices) + 1):
        yield cp.any([edge[pair] for pair in combinations(chosen, 2)])
    for u, v in combinations(vertices, 2):
        if spec.maximal_triangle_free or 4 in spec.forbidden_cycles:
            shared = [edge[u, w] & edge[w, v] for w in vertices if w not in (u, v)]
            if spec.maximal_triangle_free:
                yield cp.any([edge[u, v], *shared])
            if 4 in spec.forbidden_cycles:
                yield cp.sum(shared) <= 1


def _girth(spec: Spec, edge: Matrix) -> Iterator[Any]:
    """Within half the girth of any root, each vertex has one neighbour nearer to it or as near."""
    vertices, girth = range(spec.vertices), min(spec["girth"].low, spec.vertices + 1)
    depth = (girth - 1) // 2
    for root in vertices if girth > 4 else ():
        others = [v for v in vertices if v != root]
        far = {v: cp.intvar(1, depth + 1, name=f"d_{root}_{v}") for v in others}
        for v in others:
            yield edge[root, v] == (far[v] == 1)
            nearer = [edge[u, v] & (far[u] < far[v]) for u in others if u != v]
            yield ((far[v] > 1) & (far[v] <= depth)).implies(cp.sum(nearer) == 1)
        for u, v in permutations(others, 2):
            yield edge[u, v].implies(far[u] <= far[v] + 1)
            if u < v:
                yield (edge[u, v] & (far[u] < girth // 2)).implies(far[u] != far[v])


def _colours(spec: Spec, edge: Matrix) -> Iterator[Any]:
    vertices, (fewest, most) = range(spec.vertices), spec["chromatic"]
    pairs = list(combinations(vertices, 2))
    if most < spec.vertices:
        colour = cp.intvar(0, most - 1, shape=spec.vertices, name="colour")
        yield from (edge[u, v].implies(colour[u] != colour[v]) for u, v in pairs)
    if fewest == 2:
        yield cp.any([edge[pair] for pair in pairs])
    if fewest == 3:  # disjoint cycles of odd total length
        used = {pair: cp.boolvar(name=f"odd_{pair[0]}_{pair[1]}") for pair in pairs}
        yield from (used[pair].implies(edge[pair]) for pair in pairs)
        for v in vertices:
            touching = cp.sum([used[pair] for pair in pairs if v in pair])
            yield (touching == 0) | (touching == 2)
        total = cp.sum(list(used.values()))
        yield cp.any([total == length for length in range(3, spec.vertices + 1, 2)])


def _connectivity(spec: Spec, edge: Matrix) -> Iterator[Any]:
    """Menger's theorem: disjoint paths from each of the first few vertices to every other."""
    vertices, paths = range(spec.vertices), spec["connectivity"].low
    for source, target in combinations(vertices, 2):
        if source >= paths:
            break
        flow = {
            (u, v): cp.boolvar(name=f"f_{source}_{target}_{u}_{v}")
            for u, v in edge
            if u != target and v != source
        }
        yield from (used.implies(edge[arc]) for arc, used in flow.items())
        for v in vertices:
            leaving = cp.sum([flow[v, w] for w in vertices if (v, w) in flow])
            if v == source:
                yield leaving >= paths
            elif v != target:
                yield leaving <= 1
                yield leaving == cp.sum([flow[w, v] for w in vertices if (w, v) in flow])
