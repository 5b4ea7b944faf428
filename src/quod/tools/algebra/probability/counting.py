"""Counts outcomes draw by draw, merging those that the question cannot tell apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.tools.algebra.present import present, say
from quod.tools.algebra.probability.enumeration import check_by_listing
from quod.tools.algebra.probability.language import Asked, Term

MAX_TRANSITIONS = 3_000_000


@dataclass
class Chance:
    asked: Asked

    def solve(self, context: Context) -> Iterator[Solution]:
        asked, experiment = self.asked, self.asked.experiment
        every = _ways(asked)
        ways = {values: count for values, count in every.items() if asked.condition([*values])}
        total = sum(ways.values())
        if not total:
            raise UnsolvedError("What is given cannot happen.")
        order = ", in order," if experiment.draws > 1 else ""
        steps = [Step(f"The outcomes{order} are equally likely, and number {sum(every.values())}")]
        if len(ways) < len(every):
            steps.append(Step(f"What is given leaves {total} of them"))
        if asked.event:
            favourable = sum(count for values, count in ways.items() if asked.event([*values]))
            steps.append(Step(f"The event happens in {favourable} of them"))
        else:
            favourable = sum(values[0] * count for values, count in ways.items())
            steps.append(Step(f"Their values add up to {favourable}"))
        value = sp.Rational(favourable, total)
        steps.append(say(f"Divide {favourable} by {total}", value))
        notes = ["Nothing is put back between draws."] * (
            experiment.draws > 1 and not experiment.replace
        )
        yield present(
            value, steps=steps, method="Count equally likely outcomes.", assumptions=notes
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        return [check_by_listing(self.asked, solution.value.p, solution.value.q)]


def _ways(asked: Asked) -> Counter[tuple[int, ...]]:
    """How many ordered outcomes give each tuple of the terms' values."""
    experiment, terms = asked.experiment, asked.terms
    alike: Counter[tuple[Any, ...]] = Counter()
    for face, count in experiment.copies:
        alike[tuple(term.see(face) for term in terms)] += count
    states: Counter[tuple[tuple[Any, ...], tuple[int, ...]]] = Counter(
        {((None,) * len(terms), ()): 1}
    )
    work = 0
    for draw in range(experiment.draws):
        if (work := work + len(states) * len(alike)) > MAX_TRANSITIONS:
            raise UnsolvedError("There are too many different outcomes to count.")
        following: Counter[tuple[tuple[Any, ...], tuple[int, ...]]] = Counter()
        for (memory, taken), ways in states.items():
            for kind, (seen, count) in enumerate(alike.items()):
                if left := count - taken.count(kind):
                    updated = tuple(
                        _update(*parts, draw) for parts in zip(terms, memory, seen, strict=True)
                    )
                    following[
                        updated, () if experiment.replace else tuple(sorted((*taken, kind)))
                    ] += ways * left
        states = following
    totals: Counter[tuple[int, ...]] = Counter()
    for (memory, _), ways in states.items():
        totals[tuple(map(_value, terms, memory))] += ways
    return totals


def _update(term: Term, memory: Any, seen: Any, draw: int) -> Any:
    match term.kind:
        case "place":
            return seen if draw == term.place else memory
        case "sum" | "count":
            return (memory or 0) + seen
        case "product":
            return memory * seen if draw else seen
        case "kinds":
            return (memory or frozenset()) | {seen}
    low, high = memory or (seen, seen)
    return (
        0 if term.kind == "largest" else min(low, seen),
        0 if term.kind == "smallest" else max(high, seen),
    )


def _value(term: Term, memory: Any) -> int:
    if term.kind == "kinds":
        return len(memory)
    if term.kind in ("largest", "smallest", "spread"):
        return abs(int(memory[1] - memory[0]))
    return int(memory)
