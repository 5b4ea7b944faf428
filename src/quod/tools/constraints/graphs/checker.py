"""Whether a graph meets a specification, from the definitions. No solver uses this code."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import networkx as nx

from quod.tools.constraints.graphs.spec import INFINITE, NAMES, Invariant, Range, Spec


def fault(spec: Spec, edges: Sequence[Sequence[int]]) -> str | None:
    """The first condition that the graph breaks, or None."""
    graph = nx.empty_graph(range(spec.first, spec.first + spec.vertices))
    for u, v in edges:
        if u not in graph or v not in graph:
            return f"The edge ({u}, {v}) has an end that is not a vertex."
        if u == v:
            return f"The edge ({u}, {v}) is a loop."
        if graph.has_edge(u, v):
            return f"The edge ({u}, {v}) is listed twice."
        graph.add_edge(u, v)
    return next(_faults(spec, graph), None)


def _faults(spec: Spec, graph: nx.Graph) -> Iterator[str]:
    for edge in spec.as_named(spec.present):
        if not graph.has_edge(*edge):
            yield f"The given edge {edge} is missing."
    for edge in spec.as_named(spec.absent):
        if graph.has_edge(*edge):
            yield f"The edge {edge} must be absent."
    degrees = [degree for _, degree in graph.degree]
    if spec.degrees is not None and sorted(degrees) != sorted(spec.degrees):
        yield f"The degrees are {', '.join(map(str, sorted(degrees, reverse=True)))}."
    if spec.regular and len(set(degrees)) > 1:
        yield f"The graph is not regular: it has degrees {min(degrees)} and {max(degrees)}."
    if spec.disjoint_cliques:
        count, size = spec.disjoint_cliques
        sizes = [len(component) for component in nx.connected_components(graph)]
        if len(sizes) != count or set(sizes) != {size} or set(degrees) != {size - 1}:
            yield f"The graph is not {count} disjoint cliques of size {size}."
    if spec.maximal_triangle_free:
        for u, v in combinations(graph, 2):
            shared = set(graph[u]) & set(graph[v])
            if graph.has_edge(u, v) and shared:
                yield f"The vertices {u}, {v} and {min(shared)} form a triangle."
            if not graph.has_edge(u, v) and not shared:
                yield f"The edge ({u}, {v}) could be added without making a triangle."
    if spec.planar and not nx.is_planar(graph):
        yield "The graph is not planar."
    for invariant in NAMES:
        if invariant in spec.bounds and (found := _breach(graph, invariant, spec[invariant])):
            yield f"The {NAMES[invariant]} is {found}, and must be {spec[invariant]}."
    for length in sorted(spec.forbidden_cycles):
        if cycle := _cycle(graph, length):
            yield f"The vertices {', '.join(map(str, cycle))} form a cycle of length {length}."
    for length in sorted(spec.required_cycles):
        if not _cycle(graph, length):
            yield f"There is no cycle of length {length}."


def _breach(graph: nx.Graph, invariant: Invariant, wanted: Range) -> str | None:
    """What the invariant is, if it is out of range."""
    if invariant in _AT_MOST:  # hard to compute, and easier to compare with a number
        at_most = _AT_MOST[invariant]
        if wanted.high < len(graph) and not at_most(graph, wanted.high):
            return f"above {wanted.high}"
        return f"below {wanted.low}" if wanted.low and at_most(graph, wanted.low - 1) else None
    if invariant == "connectivity" and wanted == Range(1) and nx.is_connected(graph):
        return None if len(graph) > 1 else "0"  # far quicker than the flows for its exact value
    value = min(_VALUES[invariant](graph), INFINITE)
    if wanted.holds(value):
        return None
    return "infinite" if value == INFINITE else str(value)


def _no_clique_above(graph: nx.Graph, size: int) -> bool:
    largest: int = nx.max_weight_clique(graph, weight=None)[1]
    return largest <= size


def _colourable(graph: nx.Graph, colours: int) -> bool:
    # A vertex with fewer neighbours than there are colours can always be coloured last.
    core = nx.k_core(graph, colours)
    neighbours = {v: set(core[v]) for v in core}
    colour: dict[int, int] = {}

    def taken(v: int) -> set[int]:
        return {colour[u] for u in neighbours[v] if u in colour}

    def extend(left: set[int], used: int) -> bool:
        if not left:
            return True
        v = max(left, key=lambda v: (len(taken(v)), len(neighbours[v])))
        for choice in sorted(set(range(min(used + 1, colours))) - taken(v)):
            colour[v] = choice
            if extend(left - {v}, max(used, choice + 1)):
                return True
            del colour[v]
        return False

    return all(extend(set(component), 0) for component in nx.connected_components(core))


def _cycle(graph: nx.Graph, length: int) -> list[int] | None:
    def extend(path: list[int]) -> list[int] | None:
        if len(path) == length:
            return path if graph.has_edge(path[-1], path[0]) else None
        for v in graph[path[-1]]:
            if v > path[0] and v not in path and (found := extend([*path, v])):
                return found
        return None

    if not 3 <= length <= len(graph) or (length % 2 and nx.is_bipartite(graph)):
        return None
    return next(filter(None, (extend([start]) for start in graph)), None)


_AT_MOST: dict[Invariant, Callable[[nx.Graph, int], bool]] = {
    "clique": _no_clique_above,
    "independence": lambda graph, size: _no_clique_above(nx.complement(graph), size),
    "chromatic": _colourable,
}
_VALUES: dict[Invariant, Callable[[nx.Graph], int]] = {
    "vertices": len,
    "edges": nx.number_of_edges,
    "min_degree": lambda graph: min(degree for _, degree in graph.degree),
    "max_degree": lambda graph: max(degree for _, degree in graph.degree),
    "girth": nx.girth,
    "connectivity": lambda graph: nx.node_connectivity(graph) if len(graph) > 1 else 0,
    "diameter": lambda graph: nx.diameter(graph) if nx.is_connected(graph) else INFINITE,
}
