"""Checks a probability by listing outcomes, and counting those in which the event fails."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product
from typing import Any

from quod.core.result import Check
from quod.tools.algebra.probability.experiment import Face
from quod.tools.algebra.probability.language import Asked, Term

_MOST_LISTED_SINGLY = 10_000
_MOST_LISTED = 150_000
_WHOLE: dict[str, Any] = {
    "sum": sum,
    "count": sum,
    "product": math.prod,
    "largest": max,
    "smallest": min,
    "spread": lambda seen: max(seen) - min(seen),
    "kinds": lambda seen: len(set(seen)),
}


def check_by_listing(asked: Asked, claimed: Fraction) -> Check:
    method = "listing the complement" if asked.event else "listing every outcome"
    total = tally = 0
    for outcome, weight in _outcomes(asked):
        values = values_of(asked, outcome)
        if asked.condition(values):
            total += weight
            tally += weight * (not asked.event(values) if asked.event else values[0])
    if not total:
        return Check(method, "inconclusive", "There are too many outcomes to list.")
    share = Fraction(tally, total)
    expected = 1 - share if asked.event else share
    detail = (
        f"The event fails with probability {share}, and 1 - {share} = {expected}."
        if asked.event
        else f"They average {share}."
    )
    agrees = expected == claimed
    return Check(method, "passed" if agrees else "failed", detail, complete=agrees)


def values_of(asked: Asked, outcome: Sequence[Face]) -> list[int]:
    return [_value(term, outcome) for term in asked.terms]


def _value(term: Term, outcome: Sequence[Face]) -> int:
    if term.kind == "place":
        return int(term.see(outcome[term.place]))
    return int(_WHOLE[term.kind]([term.see(face) for face in outcome]))


def _outcomes(asked: Asked) -> Iterator[tuple[Sequence[Face], int]]:
    experiment = asked.experiment
    if experiment.size**experiment.draws <= _MOST_LISTED_SINGLY:
        items = [face for face, count in experiment.copies for _ in range(count)]
        listed = (
            product(items, repeat=experiment.draws)
            if experiment.replace
            else permutations(items, experiment.draws)
        )
        yield from ((outcome, 1) for outcome in listed)
        return
    # One face stands for all that look the same, and order is kept only where it is asked about.
    standing: dict[tuple[Any, ...], Face] = {}
    stock: Counter[Face] = Counter()
    for face, count in experiment.copies:
        stock[standing.setdefault(tuple(term.see(face) for term in asked.terms), face)] += count
    ordered = max((term.place + 1 for term in asked.terms if term.kind == "place"), default=0)
    rest = experiment.draws - ordered
    if len(stock) ** ordered * math.comb(len(stock) + rest - 1, rest) > _MOST_LISTED:
        return
    pick = pow if experiment.replace else math.perm
    for start, end in product(
        product(stock, repeat=ordered), combinations_with_replacement(stock, rest)
    ):
        orders = math.factorial(rest) // math.prod(map(math.factorial, Counter(end).values()))
        yield (
            start + end,
            orders * math.prod(pick(stock[f], k) for f, k in Counter(start + end).items()),
        )
