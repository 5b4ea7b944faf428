"""Random specifications on few vertices, and their truth by brute force from the definitions."""

import math
from functools import cache
from itertools import combinations, permutations, product

import networkx as nx

from quod.tools.constraints.graphs.spec import INFINITE, NAMES, Range, Spec

LARGEST = 6


def _connected(vertices, edges):
    reached = set(vertices[:1])
    for _ in vertices:
        reached |= {v for e in edges if reached & set(e) and set(e) <= set(vertices) for v in e}
    return len(reached) == len(vertices)


@cache
def facts(n, edges):
    """Each invariant by trying every subset, colouring and ordering."""
    vertices = range(n)
    subsets = [s for size in range(1, n + 1) for s in combinations(vertices, size)]
    degrees = [sum(v in edge for edge in edges) for v in vertices]
    both_ways = set(edges) | {(v, u) for u, v in edges}
    cycles = {
        size
        for size in range(3, n + 1)
        if any(
            all((ring[i - 1], ring[i]) in both_ways for i in range(size))
            for ring in permutations(vertices, size)
        )
    }
    graph = nx.empty_graph(n)
    graph.add_edges_from(edges)
    diameter = max(d for row in nx.floyd_warshall(graph).values() for d in row.values())
    return {
        "edges": len(edges),
        "min_degree": min(degrees),
        "max_degree": max(degrees),
        "girth": min(cycles, default=INFINITE),
        "clique": max(len(s) for s in subsets if both_ways.issuperset(combinations(s, 2))),
        "independence": max(len(s) for s in subsets if both_ways.isdisjoint(combinations(s, 2))),
        "chromatic": next(
            k
            for k in range(1, n + 1)
            if any(all(c[u] != c[v] for u, v in edges) for c in product(range(k), repeat=n))
        ),
        "connectivity": min(n - len(s) for s in subsets if len(s) == 1 or not _connected(s, edges)),
        "diameter": INFINITE if math.isinf(diameter) else int(diameter),
        "cycles": cycles,
        "degrees": sorted(degrees),
        "planar": nx.is_planar(graph),
        "components": sorted(map(len, nx.connected_components(graph))),
    }


@cache
def every_graph(n):
    """One of each isomorphism class."""
    return [tuple(sorted(g.edges)) for g in nx.graph_atlas_g() if len(g) == n]


def has_properties(spec, edges):
    known = facts(spec.vertices, edges)
    if spec.disjoint_cliques:
        count, size = spec.disjoint_cliques
        if known["components"] != [size] * count or len(edges) != count * math.comb(size, 2):
            return False
    return (
        all(wanted.holds(known[name]) for name, wanted in spec.bounds.items())
        and spec.required_cycles <= known["cycles"]
        and not spec.forbidden_cycles & known["cycles"]
        and (not spec.maximal_triangle_free or (known["clique"] < 3 and known["diameter"] <= 2))
        and (not spec.regular or known["min_degree"] == known["max_degree"])
        and (not spec.planar or known["planar"])
        and (not spec.degrees or sorted(spec.degrees) == known["degrees"])
    )


def solvable(spec):
    def has_given_edges(edges):
        for name in permutations(range(spec.vertices)):
            named = {tuple(sorted((name[u], name[v]))) for u, v in edges}
            if spec.present <= named and not spec.absent & named:
                return True
        return False

    return any(has_properties(spec, g) and has_given_edges(g) for g in every_graph(spec.vertices))


def random_spec(rng, hints=False, names=None):
    """Bounds lie near a real graph's values, so that about half can be met."""
    n = rng.choice([1, 2, 3, 4, 5, 5, *[LARGEST] * 8])
    bounds, others = {}, {}
    for name in rng.sample(names or [k for k in NAMES if k != "vertices"], rng.randint(1, 3)):
        value = min(facts(n, rng.choice(every_graph(n)))[name], n * n) + rng.choice([0, 0, 1])
        bounds[name] = rng.choice([Range(value), Range(0, value), Range(value, value)])
    extras = {
        "forbidden_cycles": frozenset({rng.randint(3, 6)}),
        "required_cycles": frozenset({rng.randint(3, 6)}),
        "maximal_triangle_free": True,
        "regular": True,
        "planar": True,
        "disjoint_cliques": rng.choice([(2, 3), (3, 2), (1, 5), (2, 2), (6, 1)]),
        "degrees": None if hints else tuple(rng.randint(1, n) for _ in range(n)),
    }
    others = {name: value for name, value in extras.items() if rng.random() < 0.08}
    if hints:
        pairs = list(combinations(range(n), 2))
        given = rng.sample(pairs, min(len(pairs), rng.randint(1, 5)))
        others |= {"present": frozenset(given[:3]), "absent": frozenset(given[3:])}
    return Spec(n, bounds, **others)
