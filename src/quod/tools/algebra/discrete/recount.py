"""Repeats a search by plain trial with the independent evaluator."""

import itertools
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from quod.notation import NotEvaluableError, UndefinedError, arithmetic
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, number, substitute, symbol, walk
from quod.tools.algebra.conditions import MIRRORED
from quod.tools.algebra.discrete import bounds
from quod.tools.algebra.discrete.sets import conditions_of, is_set, is_summary, own_names

MAX_TRIALS = 120_000
_MARGIN = 10
_FEW = 300


class Recount:
    """`complete` stays true while every range tried was stated outright in the conditions."""

    def __init__(self) -> None:
        self.complete = True
        self.trials = 0

    def value(self, tree: Node) -> Any:
        if is_set(tree):
            return self._members(tree)
        return self._summary(tree) if is_summary(tree) else evaluate(self._resolved(tree))

    def _resolved(self, tree: Node) -> Node:
        if is_summary(tree):
            return number(self._summary(tree))
        return Node(tree.head, tuple(map(self._resolved, tree.args)), tree.text)

    def _summary(self, tree: Node) -> Any:
        operation, found = tree.text, tree.args[0]
        if operation in ("least", "greatest") and [found.args[0].text] == own_names(*found.args):
            values = self._from_one_end(found, 1, operation == "least")
        else:
            values = self._members(found, periodic=operation == "only")
        if operation == "count":
            return Fraction(len(values))
        if operation in ("sumof", "productof"):
            return (
                sum(values, Fraction(0))
                if operation == "sumof"
                else math.prod(values, start=Fraction(1))
            )
        if not values:
            raise UndefinedError("No integer satisfies the conditions.")
        match operation:
            case "meanof":
                return sum(values) / len(values)
            case "gcdof" | "lcmof":
                return (arithmetic.gcd if operation == "gcdof" else arithmetic.lcm)(*values)
            case "only":
                return values[0] if all(value == values[0] for value in values) else None
        return sorted(values)[0 if operation == "least" else -1]

    def _members(self, found: Node, periodic: bool = False) -> list[Any]:
        if found.text == "distinct":
            values = self._members(found.args[0], periodic)
            return list({repr(value): value for value in values}.values())
        if found.head == "call":
            return self._from_one_end(
                found.args[0], int(evaluate(found.args[1])), found.text == "first"
            )
        names = own_names(*found.args)
        ranges = [self._range(found, name, periodic) for name in names]
        if math.prod(map(len, ranges)) > MAX_TRIALS:
            raise NotEvaluableError("There are too many candidates to try again one by one.")
        return list(self._passing(found, names, itertools.product(*ranges)))

    def _from_one_end(self, found: Node, count: int, rising: bool) -> list[Any]:
        (name,) = own_names(*found.args)
        end = self._stated(found, name)[not rising]
        candidates: Iterable[int]
        if end is None or self._divisors(found, name):
            candidates = self._range(found, name)[:: 1 if rising else -1]
        else:
            candidates = itertools.count(end, 1 if rising else -1)
            if (other := self._stated(found, name)[rising]) is not None:
                candidates = itertools.islice(candidates, abs(other - end) + 1)
        return list(itertools.islice(self._passing(found, [name], zip(candidates)), count))

    def _passing(
        self, found: Node, names: list[str], points: Iterable[tuple[int, ...]]
    ) -> Iterator[Any]:
        nested = any(map(is_summary, walk(found)))
        for values in points:
            self.trials += 1
            if self.trials > MAX_TRIALS:
                raise NotEvaluableError("There are too many candidates to try again one by one.")
            point = dict(zip(names, values, strict=True))
            element, condition = found.args
            try:
                if nested:
                    known = {name: number(value) for name, value in point.items()}
                    element, condition = (
                        self._resolved(substitute(part, known)) for part in found.args
                    )
                if evaluate(condition, point, real=True):
                    yield evaluate(element, point)
            except UndefinedError:
                continue

    def _stated(self, found: Node, name: str) -> tuple[int | None, int | None]:
        lows: list[int] = []
        highs: list[int] = []
        for condition in conditions_of(found):
            if condition.head == "in" and condition.args == (
                symbol(name),
                Node("constant", text="Primes"),
            ):
                lows.append(2)
            if condition.head not in MIRRORED or symbol(name) not in condition.args:
                continue
            first = condition.args[0] == symbol(name)
            if not own_names(other := condition.args[first]):
                upper = (condition.head if first else MIRRORED[condition.head]).startswith("<")
                (highs if upper else lows).append(int(self.value(other)) + (1 if upper else -1))
        return max(lows, default=None), min(highs, default=None)

    def _divisors(self, found: Node, name: str) -> list[int]:
        for condition in conditions_of(found):
            if (
                condition.head == "divides"
                and condition.args[0] == symbol(name)
                and not own_names(condition.args[1])
            ):
                n = abs(self.value(condition.args[1]))
                powers = [
                    [p**k for k in range(top + 1)]
                    for p, top in arithmetic.prime_factors(int(n)).items()
                ]
                if math.prod(map(len, powers)) <= MAX_TRIALS:
                    return sorted(map(math.prod, itertools.product((1, -1), *powers)))
        return []

    def _range(self, found: Node, name: str, periodic: bool = False) -> "range | list[int]":
        low, high = self._stated(found, name)
        if low is not None and high is not None and high - low <= _FEW:
            return range(low, high + 1)
        if divisors := self._divisors(found, name):
            return divisors
        if low is not None and high is not None:
            return range(low, high + 1)
        # The solver's own bounds, with a margin that would show them to be a little too tight.
        self.complete = False
        box = bounds.box_of(found) or dict.fromkeys(own_names(*found.args), (0.0, 0.0))
        ends = ((periodic and bounds.periodic_box(found, box)) or box)[name]
        if not all(map(math.isfinite, ends)):
            raise NotEvaluableError("The conditions do not bound the search.")
        return range(
            int(ends[0]) - _MARGIN if low is None else low,
            int(ends[1]) + _MARGIN if high is None else high + 1,
        )
