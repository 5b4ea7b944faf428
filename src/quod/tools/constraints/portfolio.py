"""Runs several methods in turns under one deadline, until one of them settles the problem.

Turns are shared out by the work that each method reports, never by the clock, so a problem gets
the same answer on a fast machine and on a busy one.
"""

import heapq
import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step, Witness

T = TypeVar("T")

MAX_LISTED = 1000
MAX_COUNTED = 1_000_000  # one by one
# A second opinion may take this many times the solver's time, within these bounds.
_OPINION_FACTOR = 3
_OPINION_LEAST_SECONDS = 10.0
_OPINION_MOST_SHARE = 0.5  # of the time that is left


@dataclass
class Found:
    witness: Witness


@dataclass
class Impossible:
    """A proof that there is no solution. `recheck` recomputes its argument by other means."""

    steps: list[Step] = field(default_factory=list)
    recheck: Callable[[Deadline], Check] | None = None


@dataclass
class Counted:
    total: int
    examples: list[Witness]  # up to MAX_LISTED of them
    why_none: Impossible | None = None

    def add(self, solution: Witness) -> None:
        self.total += 1
        if self.total <= MAX_LISTED:
            self.examples.append(solution)
        if self.total > MAX_COUNTED:
            raise UnsolvedError(f"There are over {MAX_COUNTED:,} solutions to count.")


Finding = Found | Impossible | Counted
# Yields its work since the last turn, in rough seconds reckoned from steps taken, not from a clock.
Search = Generator[float, None, Finding | None]


@dataclass(frozen=True)
class Method:
    """One way to settle a problem. `run` gives None when it has nothing more to try."""

    name: str  # completes "Found by ..."
    run: Callable[[Deadline], Search | Finding | None]
    # Set on methods that can prove impossibility. A second opinion needs a different engine.
    engine: str | None = None
    after: float = 0.0  # the work that each other method does before this one starts
    share: float = 1.0  # its weight when turns are shared out
    checks_first: bool = False  # as a second opinion it starts at once, whatever `after` says


def settle(
    methods: Iterable[Method], deadline: Deadline, work: float = math.inf
) -> tuple[Finding, Method]:
    """The first finding and who made it. Ties go to the method that is listed first.

    `work` limits the methods' reported work in all, which unlike time is the same everywhere.
    """
    listed = list(methods)
    queue = [(method.after, place) for place, method in enumerate(listed)]
    heapq.heapify(queue)
    searches = [_as_search(method, deadline) for method in listed]
    try:
        while queue and work > 0:
            deadline.enforce()
            spent, place = heapq.heappop(queue)
            try:
                done = next(searches[place])
            except StopIteration as end:
                if end.value is not None:
                    return end.value, listed[place]
            else:
                work -= done
                heapq.heappush(queue, (spent + done / listed[place].share, place))
    finally:
        for search in searches:
            search.close()
    deadline.enforce()
    raise UnsolvedError("No method settles a problem of this size. Try a smaller one.")


def finish(search: Generator[float, None, T], deadline: Deadline) -> T:
    """Runs one search to its end."""
    try:
        while True:
            deadline.enforce()
            next(search)
    except StopIteration as end:
        result: T = end.value
        return result


def time_to_check(solver_seconds: float, deadline: Deadline) -> Deadline:
    wanted = max(_OPINION_LEAST_SECONDS, _OPINION_FACTOR * solver_seconds)
    return deadline.within(min(wanted, _OPINION_MOST_SHARE * deadline.remaining))


def _as_search(method: Method, deadline: Deadline) -> Search:
    outcome = method.run(deadline)
    if isinstance(outcome, Generator):
        return (yield from outcome)
    return outcome
