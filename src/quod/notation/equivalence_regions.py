"""Sets of real numbers, written as intervals or as inequalities in one variable."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from quod.notation.equivalence_values import real_value, same_value
from quod.notation.tree import COMPARISONS, Node, as_interval, constant, free_symbols, node

_SIDES = {"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

Side = Callable[[Node], int]  # whether a trial point lies below (-1), at (0) or above (1) an end


@dataclass
class _Region:
    ends: list[Node]
    holds: Callable[[Side], bool]


class _NotARegionError(Exception):
    pass


def same_region(first: Node, second: Node) -> bool | None:
    """None unless both are such sets with numbers for ends. Tries every end and every gap."""
    if len({*free_symbols(first), *free_symbols(second)}) > 1:
        return None
    try:
        one, other = _region(first), _region(second)
    except _NotARegionError:
        return None
    values: dict[Node, Any] = {end: real_value(end) for end in one.ends + other.ends}
    if any(value is None for value in values.values()):
        return None
    lowest, highest = node("neg", constant("oo")), constant("oo")
    places, previous = {lowest: 0}, lowest
    for end in [*sorted(values, key=values.__getitem__), highest]:
        places[end] = places[previous] + (0 if same_value(end, previous) else 2)
        previous = end

    def side_of(trial: int) -> Side:
        return lambda end: (trial > places[end]) - (trial < places[end])

    trials = [side_of(trial) for trial in range(1, places[highest])]
    # Reversed ends, as in the pair (2, 1), are no way to write the empty set.
    return any(map(one.holds, trials)) and all(one.holds(t) == other.holds(t) for t in trials)


def _region(tree: Node) -> _Region:
    tree = as_interval(tree)
    head, args = tree.head, tree.args
    if tree == constant("Reals"):
        return _Region([], lambda side: True)
    if head == "interval":
        lower = _SIDES[">=" if tree.text[0] == "[" else ">"]
        upper = _SIDES["<=" if tree.text[1] == "]" else "<"]
        return _Region(list(args), lambda side: side(args[0]) in lower and side(args[1]) in upper)
    if head == "set":
        return _Region(list(args), lambda side: any(side(point) == 0 for point in args))
    if head in ("in", "such_that") and args[0].head == "symbol":
        return _region(args[1])
    if head == "such_that":
        return _region(node("and", *args))
    if head in COMPARISONS and "symbol" in (args[0].head, args[1].head):
        end, sign = (args[1], 1) if args[0].head == "symbol" else (args[0], -1)
        return _Region([end], lambda side: sign * side(end) in _SIDES[head])
    if head not in ("union", "or", "intersection", "and", "without"):
        raise _NotARegionError
    parts = [_region(arg) for arg in args]

    def holds(side: Side) -> bool:
        inside = [part.holds(side) for part in parts]
        if head == "without":
            return inside[0] and not any(inside[1:])
        return any(inside) if head in ("union", "or") else all(inside)

    return _Region([end for part in parts for end in part.ends], holds)
