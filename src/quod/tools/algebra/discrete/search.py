"""Lists the integers that satisfy some conditions, within bounds that it first proves."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import sympy

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.notation import UndefinedError, sizes
from quod.notation.tree import Node, constant, node, symbol, value_of, walk
from quod.tools.algebra.discrete import bounds
from quod.tools.algebra.discrete.bounds import MAX_CANDIDATES, Box
from quod.tools.algebra.discrete.compiled import Compiler, Point
from quod.tools.algebra.discrete.sets import conditions_of, is_set, is_summary, own_names

_WORTH_NARROWING = 300
_WIDEST_WINDOW = 2**50


class EmptyError(UndefinedError):
    """Nothing satisfies the conditions, so there is no least, greatest or only value."""


class Search:
    def __init__(self, deadline: Deadline) -> None:
        self.tried = 0
        self.listed: list[Any] = []  # the members of the last set, for the explanation
        self._deadline = deadline
        self._compiler = Compiler(self._summary)

    def value(self, tree: Node) -> Any:
        if is_set(tree):
            return self._members(tree)
        return (
            self._summary(tree)
            if is_summary(tree)
            else self._compiler.value(self._compiler.resolved(tree))({})
        )

    def _summary(self, tree: Node) -> Any:
        operation, found = tree.text, tree.args[0]
        bare = found.args[0] if found.text == "distinct" else found
        if operation in ("least", "greatest") and bare.head == "such_that":
            values = self._extremes(bare, bare.args[0], 1, operation == "least")
        else:
            values = self._members(found, periodic=operation == "only")
        self.listed = values
        if operation in ("count", "sumof", "productof"):
            return (
                len(values)
                if operation == "count"
                else sum(values)
                if operation == "sumof"
                else _product(values)
            )
        if not values:
            raise EmptyError("No integer satisfies the conditions.")
        if operation == "only":
            if len(set(values)) > 1:
                raise UnsolvedError("The conditions allow more than one value.")
            return values[0]
        if operation == "meanof":
            return sum(values) / Fraction(len(values))
        if operation in ("gcdof", "lcmof"):
            return (math.gcd if operation == "gcdof" else math.lcm)(*values)
        return min(values) if operation == "least" else max(values)

    def _members(self, found: Node, periodic: bool = False) -> list[Any]:
        if found.text == "distinct":
            return list(dict.fromkeys(self._members(found.args[0], periodic)))
        if found.head == "call":
            inner, count = found.args[0], int(value_of(found.args[1]))
            if inner.head != "such_that" or len(names := own_names(*inner.args)) != 1:
                raise UnsolvedError(f"{found.text} takes a set with one variable.")
            values = self._extremes(inner, symbol(names[0]), count, found.text == "first")
            if len(values) < count:
                raise UnsolvedError(f"The set has fewer than {count} members.")
            return values[:count] if found.text == "first" else values[-count:]
        found = self._with_inner_values(found)
        box = bounds.box_of(found)
        if box and periodic:
            box = bounds.periodic_box(found, box) or box
        return self._within(found, box)

    def _with_inner_values(self, found: Node) -> Node:
        """Work out, once, each inner search that does not depend on this set's names."""
        names = set(own_names(*found.args))

        def settle(tree: Node) -> Node:
            if is_summary(tree):
                inner = next(part for part in walk(tree) if part.head == "such_that")
                outer = (set(own_names(*inner.args)) - set(own_names(inner.args[0]))) & names
                return tree if outer else self._compiler.resolved(tree)
            return Node(tree.head, tuple(map(settle, tree.args)), tree.text)

        return settle(found)

    def _extremes(self, found: Node, key: Node, count: int, rising: bool) -> list[Any]:
        """Members in a window at one end of the key's range, widened until it holds enough."""
        found = self._with_inner_values(found)
        box = bounds.box_of(found)
        if box is None or bounds.work(found, box) <= _WORTH_NARROWING:
            return self._within(found, box)
        ends = bounds.span(key, box)
        end, width = ends[not rising], 64
        while math.isfinite(end) and width < min(ends[1] - ends[0], _WIDEST_WINDOW):
            window = node(
                "such_that",
                found.args[0],
                node("and", found.args[1], bounds.within(key, end, width, rising)),
            )
            if len(values := self._within(window, bounds.box_of(window))) >= count:
                return values
            width *= 3
        return self._within(found, box)

    def _within(self, found: Node, box: Box | None) -> list[Any]:
        if box is None:
            return []
        if bounds.work(found, box) > MAX_CANDIDATES:
            raise UnsolvedError(
                f"The conditions do not confine the search to {MAX_CANDIDATES:,} candidates."
            )
        order = sorted(box, key=lambda name: box[name][1] - box[name][0])
        stages: list[list[Node]] = [[] for _ in order]
        for condition in conditions_of(found):
            inner = any(part.head == "such_that" for part in walk(condition))
            places = [order.index(name) for name in own_names(condition)]
            stages[-1 if inner else max(places, default=0)].append(condition)
        tests = [[self._compiler.test(condition) for condition in stage] for stage in stages]
        element = self._compiler.value(found.args[0])

        def extend(point: Point) -> Iterator[Point]:
            depth = len(point)
            if depth == len(order):
                yield point
                return
            for candidate in self._candidates(found, order[depth], stages[depth], box, point):
                self._count()
                trial = {**point, order[depth]: candidate}
                if all(test(trial) for test in tests[depth]):
                    yield from extend(trial)

        points = sorted(extend({}), key=lambda point: [point[name] for name in box])
        values = []
        for point in points:
            try:
                values.append(element(point))
            except (ZeroDivisionError, UndefinedError):
                continue
        return values

    def _candidates(self, found: Node, name: str, stage: list[Node], box: Box, point: Point) -> Any:
        low, high = box[name]
        if high - low > _WORTH_NARROWING and (dividend := bounds.fixed_dividend(found, name)):
            n = self._compiler.value(dividend)({})
            if isinstance(n, int) and n:
                if node("in", symbol(name), constant("Primes")) in stage:
                    sizes.guard_factoring(max(sympy.factorint(n, limit=10_000), default=1))
                    return [p for p in sympy.primefactors(n) if low <= p <= high]
                return [d for d in _signed_divisors(n) if low <= d <= high]
        if point and high - low > _WORTH_NARROWING:
            self.tried += 20
            known = {**box, **{key: (value, value) for key, value in point.items()}}
            low, high = bounds.narrowed(stage, known, name) or (1, 0)
        if high - low > MAX_CANDIDATES:
            raise UnsolvedError("The conditions do not bound the search.")
        return range(int(low), int(high) + 1)

    def _count(self) -> None:
        self.tried += 1
        if self.tried % 1024 == 0:
            self._deadline.enforce()
        if self.tried > 2 * MAX_CANDIDATES:
            raise UnsolvedError(f"The search ended after {self.tried - 1:,} candidates.")


def _signed_divisors(n: int) -> list[int]:
    if sympy.divisor_count(n) > MAX_CANDIDATES:
        raise UnsolvedError(f"The number has more than {MAX_CANDIDATES:,} divisors.")
    positive = sympy.divisors(abs(n))
    return [*(-divisor for divisor in reversed(positive)), *positive]


def _product(values: list[Any]) -> Any:
    sizes.guard_digits(
        sum(math.log10(abs(value)) for value in values if isinstance(value, int) and value)
    )
    return math.prod(values)
