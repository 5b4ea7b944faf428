"""Counts outcomes draw by draw, merging those that the question cannot tell apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.tools.algebra.present import present, say
from quod.tools.algebra.probability.enumeration import check_by_listing
from quod.tools.algebra.probability.explanation import all_outcomes, outcomes_where
from quod.tools.algebra.probability.language import Asked, Term
from quod.tools.algebra.probability.simulation import check_by_simulation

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
        steps = [all_outcomes(experiment, sum(every.values()))]
        if len(ways) < len(every):
            steps.append(
                Step(f"What is given leaves {outcomes_where(asked, lambda _: True, total)}")
            )
        if event := asked.event:
            favourable = sum(count for values, count in ways.items() if event([*values]))
            value, others = sp.Rational(favourable, total), total - favourable
            failing = outcomes_where(asked, lambda values: not event(values), others)
            steps += [
                Step(f"The event happens in {outcomes_where(asked, event, favourable)}"),
                say(f"Its probability is {favourable} out of {total}", value),
                Step(f"A second route is by the complement. The event fails in {failing}"),
                say(f"Take that share from 1, as 1 - {others}/{total}", value),
            ]
        else:
            favourable = sum(values[0] * count for values, count in ways.items())
            value = sp.Rational(favourable, total)
            steps.append(Step(f"Their values add up to {favourable}"))
            steps.append(say(f"Divide {favourable} by {total}", value))
        notes = ["Nothing is put back between draws."] * (
            experiment.draws > 1 and not experiment.replace
        )
        yield present(
            value, steps=steps, method="Count equally likely outcomes.", assumptions=notes
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claimed = Fraction(solution.value.p, solution.value.q)
        checks = (check_by_listing(self.asked, claimed), check_by_simulation(self.asked, claimed))
        return [check for check in checks if check]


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
        work += len(states) * len(alike)
        ahead = len(states) * len(alike) * (experiment.draws - draw - 1) * experiment.replace
        if work + ahead > MAX_TRANSITIONS:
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
        return int(memory[0] if term.kind == "smallest" else memory[1] - memory[0])
    return int(memory)
