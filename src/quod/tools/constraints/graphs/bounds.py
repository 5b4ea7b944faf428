"""Counting arguments: general theorems narrow each invariant's range until one is empty."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import comb, isqrt

from quod.tools.constraints.graphs.spec import INFINITE, NAMES, Invariant, Range, Spec

Claim = tuple[Invariant, Range]
_RAMSEY_LIMIT = 40  # past this the bound says nothing about a graph of the permitted size


@dataclass(frozen=True)
class Deduction:
    theorem: str
    invariant: Invariant
    range: Range

    def __str__(self) -> str:
        words = THEOREMS[self.theorem][1]
        return f"{words} So the {NAMES[self.invariant]} is {self.range}."


def narrow(spec: Spec) -> tuple[Spec, list[Deduction]]:
    """An equivalent specification with tighter bounds, and how each was reached."""
    deductions: list[Deduction] = []
    known = -1
    while known < len(deductions):
        known = len(deductions)
        for name, (theorem, _) in THEOREMS.items():
            if conflict(spec):
                return spec, deductions
            for invariant, implied in list(theorem(spec)):
                if spec[invariant].meet(implied) != spec[invariant] and not conflict(spec):
                    deductions.append(Deduction(name, invariant, implied))
                    spec = _with(spec, invariant, implied)
    return spec, deductions


def conflict(spec: Spec) -> Invariant | None:
    return next((name for name, wanted in spec.bounds.items() if wanted.low > wanted.high), None)


def essential(spec: Spec, deductions: list[Deduction]) -> list[Deduction]:
    """The deductions that a refutation cannot do without."""
    for spare in reversed(deductions):
        fewer = [deduction for deduction in deductions if deduction is not spare]
        if _refutes(spec, fewer):
            deductions = fewer
    return deductions


def _refutes(spec: Spec, deductions: list[Deduction]) -> bool:
    for step in deductions:
        claims = [] if conflict(spec) else THEOREMS[step.theorem][0](spec)
        if not any(i == step.invariant and r.meet(step.range) == r for i, r in claims):
            return False
        spec = _with(spec, step.invariant, step.range)
    return conflict(spec) is not None


def _with(spec: Spec, invariant: Invariant, implied: Range) -> Spec:
    return replace(spec, bounds={**spec.bounds, invariant: spec[invariant].meet(implied)})


def _at_least(invariant: Invariant, low: int) -> Claim:
    return invariant, Range(low=low)


def _at_most(invariant: Invariant, high: int) -> Claim:
    return invariant, Range(high=high)


def _size(spec: Spec) -> Iterator[Claim]:
    yield _at_most("max_degree", spec.vertices - 1)
    for invariant in ("clique", "independence", "chromatic"):
        yield _at_least(invariant, 1)
        yield _at_most(invariant, spec.vertices)


def _cycle_lengths(spec: Spec) -> Iterator[Claim]:
    yield _at_least("girth", 3)
    if spec["girth"].high < INFINITE or spec.required_cycles:
        yield _at_most("girth", min(spec.required_cycles | {spec.vertices}))


def _disjoint_cliques(spec: Spec) -> Iterator[Claim]:
    if spec.disjoint_cliques:
        count, size = spec.disjoint_cliques
        values: dict[Invariant, int] = {
            "vertices": count * size,
            "min_degree": size - 1,
            "max_degree": size - 1,
            "edges": count * comb(size, 2),
            "clique": size,
            "independence": count,
            "chromatic": size,
        }
        yield from ((invariant, Range(value, value)) for invariant, value in values.items())
        if count > 1:
            yield _at_most("connectivity", 0)


def _given_degrees(spec: Spec) -> Iterator[Claim]:
    if degrees := sorted(spec.degrees or ()):
        yield "min_degree", Range(degrees[0], degrees[0])
        yield "max_degree", Range(degrees[-1], degrees[-1])
        yield _at_least("edges", (sum(degrees) + 1) // 2)
        yield _at_most("edges", sum(degrees) // 2)


def _erdos_gallai(spec: Spec) -> Iterator[Claim]:
    degrees = sorted(spec.degrees or (), reverse=True)
    for k in range(1, len(degrees) + 1):
        if sum(degrees[:k]) > k * (k - 1) + sum(min(k, degree) for degree in degrees[k:]):
            yield _at_most("edges", (sum(degrees) - 1) // 2)
            return


def _degree_order(spec: Spec) -> Iterator[Claim]:
    yield _at_least("min_degree", spec["connectivity"].low)
    yield _at_most("min_degree", spec["max_degree"].high)
    if spec.regular:
        yield _at_least("min_degree", spec["max_degree"].low)
        yield _at_most("max_degree", spec["min_degree"].high)


def _handshake(spec: Spec) -> Iterator[Claim]:
    least, most, others = spec["min_degree"], spec["max_degree"], spec.vertices - 1
    yield _at_least("edges", (others * least.low + max(least.low, most.low) + 1) // 2)
    yield _at_most("edges", (others * most.high + min(least.high, most.high)) // 2)
    if spec.regular:
        yield _at_least("min_degree", -(-2 * spec["edges"].low // spec.vertices))
        yield _at_most("max_degree", 2 * spec["edges"].high // spec.vertices)


def _spanning_tree(spec: Spec) -> Iterator[Claim]:
    if spec["connectivity"].low >= 1:
        yield _at_least("edges", spec.vertices - 1)
        if spec["edges"].high < spec.vertices:
            yield _at_least("girth", spec.vertices + 1)


def _triangles(spec: Spec) -> Iterator[Claim]:
    if spec.maximal_triangle_free or spec["girth"].low > 3:
        yield _at_most("clique", 2)
    if spec["clique"].high <= 2:
        yield _at_least("girth", 4)


def _excluded_cycles(spec: Spec) -> Iterator[Claim]:
    length = spec["girth"].low
    while length in spec.forbidden_cycles or (length % 2 and spec["chromatic"].high <= 2):
        length += 1
    if 3 <= length <= INFINITE:
        yield _at_least("girth", length)


def _colour_classes(spec: Spec) -> Iterator[Claim]:
    yield _at_most("clique", spec["chromatic"].high)
    yield _at_least("chromatic", spec["clique"].low)
    yield _at_least("chromatic", -(-spec.vertices // max(1, spec["independence"].high)))
    yield _at_least("edges", comb(spec["chromatic"].low, 2))


def _brooks(spec: Spec) -> Iterator[Claim]:
    degree = spec["max_degree"].high
    complete_or_cycle = degree <= 2 or spec["clique"].high > degree
    yield _at_most("chromatic", degree + complete_or_cycle)


def _turan(spec: Spec) -> Iterator[Claim]:
    def within_parts(parts: int) -> int:
        size, larger = divmod(spec.vertices, max(1, parts))
        return larger * comb(size + 1, 2) + (max(1, parts) - larger) * comb(size, 2)

    yield _at_most("edges", comb(spec.vertices, 2) - within_parts(spec["clique"].high))
    yield _at_least("edges", within_parts(spec["independence"].high))


@cache
def _ramsey_bound(clique: int, independent: int) -> int:
    if min(clique, independent) <= 1:
        return 1
    left, right = _ramsey_bound(clique - 1, independent), _ramsey_bound(clique, independent - 1)
    return left + right - (left % 2 == 0 and right % 2 == 0)


def _ramsey(spec: Spec) -> Iterator[Claim]:
    clique, independent = spec["clique"].high, spec["independence"].high
    if min(clique, independent) >= 1 and clique + independent <= _RAMSEY_LIMIT:
        yield _at_most("max_degree", _ramsey_bound(clique, independent + 1) - 1)
        yield _at_least("min_degree", spec.vertices - _ramsey_bound(clique + 1, independent))


def _moore_tree(spec: Spec) -> Iterator[Claim]:
    least, girth = spec["min_degree"].low, min(spec["girth"].low, spec.vertices + 1)
    if least >= 2 and girth >= 4:
        # A tree around the busiest vertex, or for an even girth around one of its edges.
        branch = sum((least - 1) ** depth for depth in range((girth - 1) // 2))
        deeper = (least - 1) ** (girth // 2 - 1) if girth % 2 == 0 else 0
        yield _at_most("max_degree", max(0, (spec.vertices - 1 - deeper) // branch))


def _irregular_moore(spec: Spec) -> Iterator[Claim]:
    girth, edges = spec["girth"].low, 0
    if girth < 5:
        return
    for n in range(2, spec.vertices + 1):
        fewer = edges
        while (edges + 1) - 2 * (edges + 1) // n <= fewer and _moore_allows(n, edges + 1, girth):
            edges += 1
            if edges == comb(n, 2):
                break
    yield _at_most("edges", edges)


def _moore_allows(n: int, edges: int, girth: int) -> bool:
    if edges < n or girth > n:
        return edges < n
    depth = girth // 2
    levels = sum((2 * edges - n) ** i * n ** (depth - 1 - i) for i in range(depth))
    scale: int = n**depth
    return bool(2 * edges * levels <= (n - 1) * scale if girth % 2 else 2 * levels <= scale)


def _reiman(spec: Spec) -> Iterator[Claim]:
    if 4 in spec.forbidden_cycles:
        n = spec.vertices
        yield _at_most("edges", (n + isqrt(n * n * (4 * n - 3))) // 4)


def _planar(spec: Spec) -> Iterator[Claim]:
    if spec.planar:
        n, girth = spec.vertices, max(3, spec["girth"].low)
        yield _at_most("edges", max(n - 1, girth * (n - 2) // (girth - 2)))


def _four_colours(spec: Spec) -> Iterator[Claim]:
    if spec.planar:
        yield _at_most("chromatic", 3 if spec["clique"].high <= 2 else 4)


def _moore_diameter(spec: Spec) -> Iterator[Claim]:
    degree = spec["max_degree"].high
    if spec["diameter"].high < INFINITE:
        distance, reached, level = 0, 1, degree
        while reached < spec.vertices and distance < spec.vertices:
            distance, reached, level = distance + 1, reached + level, level * max(degree - 1, 0)
        yield _at_least("diameter", distance)
        yield _at_most("diameter", spec.vertices - 1)


THEOREMS: dict[str, tuple[Callable[[Spec], Iterator[Claim]], str]] = {
    "size": (_size, "The number of vertices limits every invariant."),
    "cycle lengths": (_cycle_lengths, "The girth is the length of a shortest cycle."),
    "disjoint cliques": (_disjoint_cliques, "The graph is a union of equal disjoint cliques."),
    "given degrees": (_given_degrees, "The degrees are given, and sum to twice the edges."),
    "Erdős–Gallai": (_erdos_gallai, "The largest degrees cannot all be met (Erdős–Gallai)."),
    "degree order": (_degree_order, "Connectivity ≤ minimum degree ≤ maximum degree."),
    "handshake": (_handshake, "The degrees sum to twice the number of edges."),
    "spanning tree": (
        _spanning_tree,
        "A connected graph contains a spanning tree, and a cycle needs an edge more.",
    ),
    "triangles": (_triangles, "A triangle is both a cycle and a clique of size 3."),
    "excluded cycles": (_excluded_cycles, "Forbidden lengths cannot be the girth."),
    "colour classes": (
        _colour_classes,
        "Colour classes are independent sets; with fewest colours, an edge joins every two.",
    ),
    "Brooks": (_brooks, "The maximum degree limits the colours needed (Brooks)."),
    "Turán": (_turan, "Turán's theorem holds for the graph and its complement."),
    "Ramsey": (
        _ramsey,
        "Ramsey's theorem limits a vertex's neighbours and its non-neighbours "
        "(Greenwood and Gleason's bound).",
    ),
    "Moore tree": (
        _moore_tree,
        "Within half the girth of a vertex the graph is a tree, which must fit in it.",
    ),
    "irregular Moore": (
        _irregular_moore,
        "The Moore bound holds for the average degree (Alon, Hoory and Linial), "
        "and again each time a vertex of least degree is deleted.",
    ),
    "Reiman": (_reiman, "With no 4-cycle, two vertices share at most one neighbour."),
    "Euler": (_planar, "Euler's formula holds, and each face has at least girth many sides."),
    "four colours": (
        _four_colours,
        "A planar graph needs at most four colours, and three if it has no triangle (Grötzsch).",
    ),
    "Moore diameter": (_moore_diameter, "The degrees limit how many vertices are near any one."),
}
