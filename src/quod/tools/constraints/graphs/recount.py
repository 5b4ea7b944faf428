"""Recomputes a counting argument. It shares no formula with the code that found the argument.

That code solves each theorem for one invariant. Here a step is denied instead, and the theorem,
as an inequality between the known extremes, must then be false.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from quod.tools.constraints.graphs.spec import INFINITE, Invariant, Range, Spec

if TYPE_CHECKING:
    from quod.tools.constraints.graphs.bounds import Deduction


def gap_in(
    spec: Spec, argument: Sequence["Deduction"], conclusion: Spec | None = None
) -> str | None:
    """Why the argument does not reach `conclusion` (by default a contradiction), or None."""
    for step in argument:
        for denial in (Range(high=step.range.low - 1), Range(low=step.range.high + 1)):
            supposed = _suppose(spec, step.invariant, denial)
            if not _empty(supposed) and _HOLDS[step.theorem](supposed):
                return f"This step does not follow: {step}"
        spec = _suppose(spec, step.invariant, step.range)
    return None if _empty(spec) or spec == conclusion else "The steps stop short."


def _suppose(spec: Spec, invariant: Invariant, wanted: Range) -> Spec:
    return replace(spec, bounds={**spec.bounds, invariant: wanted.meet(spec[invariant])})


def _empty(spec: Spec) -> bool:
    return any(low > high for low, high in spec.bounds.values())


def _size(s: Spec) -> bool:
    sets = s["clique"], s["independence"], s["chromatic"]
    return s["max_degree"].low < s.vertices and all(
        r.high > 0 and r.low <= s.vertices for r in sets
    )


def _cycle_lengths(s: Spec) -> bool:
    finite = s["girth"].high < INFINITE or bool(s.required_cycles)
    fits = all(s["girth"].low <= length for length in (s.vertices, *s.required_cycles))
    return s["girth"].high >= 3 and (fits or not finite)


def _disjoint_cliques(s: Spec) -> bool:
    if s.disjoint_cliques is None:
        return True
    count, size = s.disjoint_cliques
    return (
        s["vertices"].holds(count * size)
        and s["min_degree"].holds(size - 1)
        and s["max_degree"].holds(size - 1)
        and s["edges"].holds(count * size * (size - 1) // 2)
        and s["clique"].holds(size)
        and s["chromatic"].holds(size)
        and s["independence"].holds(count)
        and (count == 1 or s["connectivity"].holds(0))
    )


def _given_degrees(s: Spec) -> bool:
    return not s.degrees or (
        s["min_degree"].holds(min(s.degrees))
        and s["max_degree"].holds(max(s.degrees))
        and 2 * s["edges"].low <= sum(s.degrees) <= 2 * s["edges"].high
    )


def _havel_hakimi(s: Spec) -> bool:
    left = sorted(s.degrees or ())
    while left:
        degree = left.pop()
        if degree > len(left) or degree < 0:
            return False
        keep = len(left) - degree
        left = sorted(left[:keep] + [other - 1 for other in left[keep:]])
    return True


def _degree_order(s: Spec) -> bool:
    least, most = s["min_degree"], s["max_degree"]
    if s.regular and most.low > least.high:
        return False
    return s["connectivity"].low <= least.high and least.low <= most.high


def _handshake(s: Spec) -> bool:
    least, most, n = s["min_degree"], s["max_degree"], s.vertices
    smallest, largest = [least.low] * n, [most.high] * n
    if s.regular:
        smallest, largest = [max(least.low, most.low)] * n, [min(least.high, most.high)] * n
    smallest[0], largest[0] = max(smallest[0], most.low), min(largest[0], least.high)
    return sum(smallest) <= 2 * s["edges"].high and 2 * s["edges"].low <= sum(largest)


def _spanning_tree(s: Spec) -> bool:
    cycles = int(s["girth"].high <= s.vertices)
    return s["connectivity"].low == 0 or s["edges"].high >= s.vertices - 1 + cycles


def _triangles(s: Spec) -> bool:
    has_one = s["clique"].low >= 3 or s["girth"].high <= 3
    has_none = s["clique"].high < 3 or s["girth"].low > 3 or s.maximal_triangle_free
    return not (has_one and has_none)


def _excluded_cycles(s: Spec) -> bool:
    return any(
        length not in s.forbidden_cycles and (length % 2 == 0 or s["chromatic"].high > 2)
        for length in range(max(3, s["girth"].low), s["girth"].high + 1)
    )


def _colour_classes(s: Spec) -> bool:
    fewest, most = s["chromatic"]
    return (
        s["clique"].low <= most
        and s.vertices <= most * s["independence"].high
        and fewest * (fewest - 1) <= 2 * s["edges"].high
    )


def _brooks(s: Spec) -> bool:
    colours, degree = s["chromatic"].low, s["max_degree"].high
    exception = s["clique"].high >= colours or colours <= 3
    return colours <= degree or (colours == degree + 1 and exception)


def _turan(s: Spec) -> bool:
    n = s.vertices

    def across(parts: int) -> int:
        return sum(u % parts != v % parts for u in range(n) for v in range(u)) if parts else 0

    missing = n * (n - 1) // 2 - s["edges"].high
    return s["edges"].low <= across(s["clique"].high) and missing <= across(s["independence"].high)


@cache
def _largest_ramsey_graph(clique: int, independent: int) -> int:
    """An upper bound on the vertices when no clique or independent set is above these sizes."""
    if clique <= 0 or independent <= 0:
        return 0
    degree = _largest_ramsey_graph(clique - 1, independent)
    vertices = 1 + degree + _largest_ramsey_graph(clique, independent - 1)
    return vertices - 1 if vertices * degree % 2 else vertices  # at the bound it is regular


def _ramsey(s: Spec) -> bool:
    clique, independent = (min(s[name].high, s.vertices) for name in ("clique", "independence"))
    neighbours, strangers = s["max_degree"].low, s.vertices - 1 - s["min_degree"].high
    if neighbours > _largest_ramsey_graph(clique - 1, independent):
        return False
    return strangers <= _largest_ramsey_graph(clique, independent - 1)


def _moore_tree(s: Spec) -> bool:
    least, girth = s["min_degree"].low, s["girth"].low
    root = max(s["max_degree"].low, least)
    if least < 2:
        return True
    total, level = (1, root) if girth % 2 else (2, root - 1 + least - 1)
    for _ in range((girth - 1) // 2):
        total, level = total + level, level * (least - 1)
        if total > s.vertices:
            return False
    return True


def _irregular_moore(s: Spec) -> bool:
    girth, edges = s["girth"].low, s["edges"].low
    for n in range(s.vertices, 0, -1):
        average = Fraction(2 * edges, n)
        if average >= 2:
            tree = sum((average - 1) ** depth for depth in range(min(girth // 2, n)))
            if girth > n or n < (1 + average * tree if girth % 2 else 2 * tree):
                return False
        edges -= int(average)
    return True


def _reiman(s: Spec) -> bool:
    average = Fraction(2 * s["edges"].low, s.vertices)
    return 4 not in s.forbidden_cycles or average * (average - 1) <= s.vertices - 1


def _euler(s: Spec) -> bool:
    edges = s["edges"].low
    faces = edges - s.vertices + 2
    return not s.planar or edges < s.vertices or faces * max(3, s["girth"].low) <= 2 * edges


def _four_colours(s: Spec) -> bool:
    colours = s["chromatic"].low
    return not s.planar or colours <= 3 or (colours == 4 and s["clique"].high >= 3)


def _moore_diameter(s: Spec) -> bool:
    (nearest, furthest), degree = s["diameter"], s["max_degree"].high
    if furthest >= INFINITE:
        return True
    reach = 1 + sum(degree * (degree - 1) ** step for step in range(min(furthest, s.vertices)))
    return bool(nearest < s.vertices <= reach)


_HOLDS: dict[str, Callable[[Spec], bool]] = {
    "size": _size,
    "cycle lengths": _cycle_lengths,
    "disjoint cliques": _disjoint_cliques,
    "given degrees": _given_degrees,
    "Erdős–Gallai": _havel_hakimi,
    "degree order": _degree_order,
    "handshake": _handshake,
    "spanning tree": _spanning_tree,
    "triangles": _triangles,
    "excluded cycles": _excluded_cycles,
    "colour classes": _colour_classes,
    "Brooks": _brooks,
    "Turán": _turan,
    "Ramsey": _ramsey,
    "Moore tree": _moore_tree,
    "irregular Moore": _irregular_moore,
    "Reiman": _reiman,
    "Euler": _euler,
    "four colours": _four_colours,
    "Moore diameter": _moore_diameter,
}
