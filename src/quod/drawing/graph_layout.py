"""Places a graph's nodes: by stress minimisation, or on a circle when that reads better."""

import math
import random
from itertools import combinations

MAX_STRESS_NODES = 120
_MAX_COMPARED_EDGES = 250
_ROUNDS = 30

Pair = tuple[int, int]


def positions(count: int, edges: list[Pair]) -> list[complex]:
    """Points within the unit square, the same on every call."""
    links = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    circle = _fitted([complex(math.sin(a), -math.cos(a)) for a in _angles(count)])
    if not links or count > MAX_STRESS_NODES or len(links) > _MAX_COMPARED_EDGES:
        return circle
    distances = _distances(count, links)
    tries = 4 if count <= 30 else 1
    relaxed = [_fitted(_relaxed(count, distances, random.Random(seed))) for seed in range(tries)]
    return min([circle, *relaxed], key=lambda points: _clutter(points, links))


def _angles(count: int) -> list[float]:
    return [math.tau * k / count for k in range(count)]


def _distances(count: int, links: list[Pair]) -> list[tuple[int, int, float]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    reached = []
    for source in range(count):
        steps, queue = {source: 0}, [source]
        for node in queue:
            for other in neighbours[node]:
                if other not in steps:
                    steps[other] = steps[node] + 1
                    queue.append(other)
        reached.append(steps)
    apart = max(max(steps.values()) for steps in reached) * 0.6 + 1.2  # between components
    return [(a, b, reached[a].get(b, apart)) for a, b in combinations(range(count), 2)]


def _relaxed(
    count: int, distances: list[tuple[int, int, float]], chance: random.Random
) -> list[complex]:
    """Stochastic gradient descent on stress (Zheng, Pawar and Goodman)."""
    points = [complex(chance.random(), chance.random()) for _ in range(count)]
    pairs = list(distances)
    first, last = max(distance for _, _, distance in pairs) ** 2, 0.02
    for done in range(_ROUNDS):
        rate = first * (last / first) ** (done / (_ROUNDS - 1))
        chance.shuffle(pairs)
        for a, b, distance in pairs:
            gap = points[a] - points[b] or 1e-6
            move = gap * (1 - distance / abs(gap)) * min(rate / distance**2, 1) / 2
            points[a] -= move
            points[b] += move
    centre = sum(points) / count
    # Squaring doubles angles, so this sum points along the long axis, which is then laid flat.
    axis = sum((point - centre) ** 2 for point in points) ** 0.5 or 1
    return [(point - centre) / axis for point in points]


def _fitted(points: list[complex]) -> list[complex]:
    if not points:
        return []
    corner = complex(min(p.real for p in points), min(p.imag for p in points))
    side = max(max((p - corner).real, (p - corner).imag) for p in points) or 1
    return [(point - corner) / side for point in points]


def _clutter(points: list[complex], links: list[Pair]) -> int:
    """Crossings, and far worse: nodes that touch, or that an unrelated edge runs through."""
    near = min(0.035, 0.2 / math.sqrt(len(points)))

    def side(a: int, b: int, c: int) -> float:
        return ((points[b] - points[a]).conjugate() * (points[c] - points[a])).imag

    crossings = sum(
        side(a, b, c) * side(a, b, d) < -1e-12 and side(c, d, a) * side(c, d, b) < -1e-12
        for (a, b), (c, d) in combinations(links, 2)
    )
    touching = sum(abs(p - q) < 2 * near for p, q in combinations(points, 2))
    pierced = 0
    for a, b in links:
        along = points[b] - points[a] or 1e-9
        for node, point in enumerate(points):
            seen = (point - points[a]) / along
            if node not in (a, b) and 0 < seen.real < 1 and abs(seen.imag * along) < near:
                pierced += 1
    return crossings + 6 * pierced + 30 * touching
