"""Parameter ranges for fresh instances, under MathConstraint's names."""

from quod.core.errors import InputError
from quod.tools.constraints.family import Level, Parameters, Ranges
from quod.tools.constraints.graphs.spec import MAX_VERTICES, Invariant, Range, Spec

# The invariant that each parameter bounds.
_AT_LEAST: dict[str, Invariant] = {
    "min_edges": "edges",
    "num_edges_low": "edges",
    "min_degree": "min_degree",
    "delta_low": "min_degree",
    "min_girth": "girth",
    "min_chromatic_number": "chromatic",
    "min_connectivity": "connectivity",
}
_AT_MOST: dict[str, Invariant] = {
    "max_edges": "edges",
    "num_edges_upp": "edges",
    "max_degree": "max_degree",
    "Delta_upp": "max_degree",
    "max_clique": "clique",
    "max_independent_set": "independence",
    "max_chromatic_number": "chromatic",
}
_BELOW: dict[str, Invariant] = {"clique_avoid": "clique", "indset_avoid": "independence"}
_OTHERS = {"vertices", "k", "maximal_triangle_free", "num_cliques", "clique_size"}

# For each family and parameter: the easy range, then the hard one.
_RANGES: dict[str, dict[str, tuple[int, int, int, int]]] = {
    "chromatic_girth": {
        "vertices": (8, 14, 15, 24),
        "max_chromatic_number": (2, 5, 2, 4),
        "min_girth": (4, 7, 5, 8),
        "min_edges": (8, 22, 22, 42),
    },
    "clique_coloring": {
        "vertices": (7, 13, 14, 22),
        "max_clique": (2, 5, 2, 4),
        "max_chromatic_number": (2, 5, 2, 4),
        "min_degree": (2, 8, 6, 14),
    },
    "combined_graph": {
        "vertices": (7, 11, 11, 15),
        "min_degree": (1, 3, 2, 3),
        "max_degree": (3, 5, 3, 5),
        "min_edges": (7, 14, 12, 22),
        "max_edges": (14, 24, 22, 32),
        "max_clique": (2, 4, 2, 3),
        "max_independent_set": (2, 5, 4, 6),
        "min_chromatic_number": (2, 3, 2, 3),
        "max_chromatic_number": (3, 4, 3, 4),
        "min_connectivity": (1, 2, 1, 3),
        "min_girth": (3, 5, 3, 5),
        "k": (3, 4, 3, 4),
    },
    "contains_cliques": {
        "vertices": (6, 12, 12, 24),
        "num_cliques": (2, 4, 3, 6),
        "clique_size": (2, 4, 3, 5),
    },
    "degree_bounds": {
        "vertices": (7, 15, 15, 31),
        "min_degree": (2, 5, 5, 7),
        "max_degree": (3, 5, 5, 7),
    },
    "girth_degree": {
        "vertices": (8, 16, 17, 28),
        "min_girth": (4, 6, 5, 7),
        "min_degree": (2, 4, 3, 4),
        "max_degree": (4, 6, 4, 7),
    },
    "graph_builder": {
        "vertices": (8, 13, 14, 20),
        "delta_low": (1, 3, 3, 5),
        "Delta_upp": (3, 5, 5, 7),
        "num_edges_low": (7, 16, 20, 36),
        "num_edges_upp": (16, 20, 36, 44),
        "min_chromatic_number": (2, 3, 2, 3),
        "max_chromatic_number": (3, 4, 3, 5),
    },
    "independent_connectivity": {
        "vertices": (6, 14, 15, 22),
        "max_independent_set": (2, 6, 2, 5),
        "min_connectivity": (1, 7, 3, 16),
    },
    "min_connectivity": {"vertices": (5, 14, 15, 24), "min_connectivity": (1, 8, 4, 18)},
    "min_degree": {"vertices": (5, 16, 17, 30), "min_degree": (1, 8, 5, 20)},
    "min_girth": {"vertices": (8, 16, 17, 30), "min_girth": (3, 8, 6, 10)},
    "mtf": {"vertices": (5, 14, 15, 30)},
    "num_edges_bounds": {
        "vertices": (6, 12, 13, 20),
        "min_edges": (8, 36, 50, 130),
        "max_edges": (36, 50, 130, 160),
    },
    "ramsey": {
        "vertices": (5, 12, 12, 19),
        "clique_avoid": (3, 4, 3, 4),
        "indset_avoid": (3, 4, 4, 5),
    },
}


def ranges(problem_type: str, level: Level) -> Ranges:
    chosen = _RANGES[problem_type.removeprefix("pysms_")]
    return {name: list(ends[:2] if level == "easy" else ends[2:]) for name, ends in chosen.items()}


def spec_from(problem_type: str, parameters: Parameters) -> Spec:
    if unknown := parameters.keys() - {*_AT_LEAST, *_AT_MOST, *_BELOW, *_OTHERS}:
        raise InputError(f"A graph has no parameter {min(unknown)!r}.")
    if not all(isinstance(value, int) and value >= 0 for value in parameters.values()):
        raise InputError("A graph's parameters are whole numbers, none of them negative.")
    if not 1 <= parameters.get("vertices", 0) <= MAX_VERTICES:
        raise InputError(f"A graph has from 1 to {MAX_VERTICES} vertices.")
    sides = [(_AT_LEAST[k], Range(v)) for k, v in parameters.items() if k in _AT_LEAST]
    sides += [(_AT_MOST[k], Range(0, v)) for k, v in parameters.items() if k in _AT_MOST]
    sides += [(_BELOW[k], Range(0, v - 1)) for k, v in parameters.items() if k in _BELOW]
    bounds: dict[Invariant, Range] = {}
    for invariant, side in sides:
        bounds[invariant] = side.meet(bounds.get(invariant, side))
    cliques = parameters.get("num_cliques", 0), parameters.get("clique_size", 0)
    return Spec(
        parameters["vertices"],
        bounds,
        forbidden_cycles=frozenset({parameters.get("k", 0)} - {0, 1, 2}),
        maximal_triangle_free=problem_type == "pysms_mtf"
        or bool(parameters.get("maximal_triangle_free")),
        disjoint_cliques=cliques if all(cliques) else None,
    )
