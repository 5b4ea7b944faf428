"""Renames a graph's vertices so that it has the given edges and degrees."""

from collections.abc import Generator

from quod.tools.constraints.graphs.bitgraph import Rows, edges_of, everything, from_edges, members
from quod.tools.constraints.graphs.spec import Spec


def relabel(spec: Spec, rows: Rows) -> Generator[None, None, list[int] | None]:
    """Yields often, so that the caller can give up. Returns None only if no renaming fits."""
    n = spec.vertices
    present, absent = from_edges(n, spec.present), from_edges(n, spec.absent)

    def fits(name: int, degree: int) -> bool:
        if spec.degrees:
            return degree == spec.degrees[name]
        return present[name].bit_count() <= degree < n - absent[name].bit_count()

    if spec.degrees and sorted(spec.degrees) != sorted(row.bit_count() for row in rows):
        return None

    def place(options: dict[int, int]) -> Generator[None, None, dict[int, int] | None]:
        if not options:
            return {}
        yield
        name = min(options, key=lambda v: (options[v].bit_count(), -present[v].bit_count()))
        for vertex in members(options[name]):
            rest = {other: mask & ~(1 << vertex) for other, mask in options.items()}
            del rest[name]
            for other in rest:
                rest[other] &= rows[vertex] if present[name] >> other & 1 else everything(rows)
                rest[other] &= ~rows[vertex] if absent[name] >> other & 1 else everything(rows)
            if (names := (yield from place(rest))) is not None:
                return {**names, vertex: name}
        return None

    options = {
        name: sum(1 << v for v, row in enumerate(rows) if fits(name, row.bit_count()))
        for name in range(n)
        if present[name] or absent[name]
    }
    names = yield from place(options)
    if names is None:
        return None
    spare_names = [name for name in range(n) if name not in options]
    spare = [v for v in range(n) if v not in names]
    if spec.degrees:
        spare_names.sort(key=spec.degrees.__getitem__)
        spare.sort(key=lambda v: rows[v].bit_count())
    names.update(zip(spare, spare_names, strict=True))
    return from_edges(n, [(names[u], names[v]) for u, v in edges_of(rows)])
