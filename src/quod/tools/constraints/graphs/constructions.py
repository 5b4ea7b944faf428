"""General constructions that may meet a specification outright."""

from collections.abc import Iterator
from itertools import combinations, product
from math import isqrt

from quod.tools.constraints.graphs.spec import Pair, Spec


def constructions(spec: Spec) -> Iterator[list[Pair]]:
    n = spec.vertices
    if spec.disjoint_cliques:
        size = spec.disjoint_cliques[1]
        yield [(u, v) for u, v in combinations(range(n), 2) if u // size == v // size]
    elif spec.degrees:
        yield _havel_hakimi(spec.degrees)
    elif spec.maximal_triangle_free and not spec.present:
        yield _turan(n, 2)
    elif spec["chromatic"].low > 3 and spec["clique"].high < spec["chromatic"].low:
        yield _mycielski(n, spec["clique"].high, spec["chromatic"].low)
    elif spec["girth"].low in (5, 6) and spec["edges"].low > 2 * n:
        yield from _projective_plane(n)
    elif spec["girth"].low <= 4:
        parts = min(spec["clique"].high, spec["chromatic"].high)
        if 1 < parts < n and 4 * spec["edges"].low > n * n * (parts - 1) // parts:
            yield _turan(n, parts)
        if 1 < spec["min_degree"].low < n:
            yield _harary(n, spec["min_degree"].low)


def _havel_hakimi(degrees: tuple[int, ...]) -> list[Pair]:
    left, edges = dict(enumerate(degrees)), []
    while left:
        first, *others = sorted(left, key=lambda v: -left[v])
        for v in others[: max(left.pop(first), 0)]:
            left[v] -= 1
            edges.append((first, v))
    return edges


def _turan(n: int, parts: int) -> list[Pair]:
    return [(u, v) for u, v in combinations(range(n), 2) if u % parts != v % parts]


def _harary(n: int, degree: int) -> list[Pair]:
    """As connected as its degree, with the fewest edges."""
    edges = [(v, (v + step) % n) for v in range(n) for step in range(1, degree // 2 + 1)]
    return edges + [(v, v + n // 2) for v in range((n + 1) // 2 if degree % 2 else 0)]


def _mycielski(n: int, clique: int, colours: int) -> list[Pair]:
    """Each step needs one more colour and makes no larger clique."""
    size = min(clique, n)
    edges = list(combinations(range(size), 2))
    for _ in range(size, colours):
        if 2 * size + 1 > n:
            break
        edges += [edge for u, v in edges for edge in ((u, size + v), (v, size + u))]
        edges += [(size + v, 2 * size) for v in range(size)]
        size = 2 * size + 1
    return edges


def _projective_plane(n: int) -> Iterator[list[Pair]]:
    """The points and lines of the plane of prime order that fits, which has girth 6."""
    order = isqrt(n // 2)
    while order > 1 and (
        2 * (order**2 + order + 1) > n or any(order % d == 0 for d in range(2, order))
    ):
        order -= 1
    if order > 1:
        points = [p for p in product(range(order), repeat=3) if next(filter(None, p), 0) == 1]
        yield [
            (i, len(points) + j)
            for (i, point), (j, line) in product(enumerate(points), repeat=2)
            if sum(a * b for a, b in zip(point, line, strict=True)) % order == 0
        ]
