"""Chooses a solver for a problem, and a different one for a second opinion."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from typing import Protocol, TypeVar, cast

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError
from quod.tools.constraints.language import counting, terms
from quod.tools.constraints.language.problem import Point, Problem, Unattained, UnsuitedError
from quod.tools.constraints.language.terms import Term

T = TypeVar("T")

MOST_ENUMERATED = 100_000
_MOST_ENUMERATED_BY_Z3 = 2000
_SMALL = 20_000  # assignments; Z3 settles so few before CP-SAT has been imported
_QUICK_COUNT = 1_000_000  # steps, about two seconds


def assignments(problem: Problem) -> float:
    if not all(map(terms.finite, problem.variables)) or len(problem.variables) > 100:
        return math.inf
    return math.prod(map(terms.size, problem.variables))


class Engine(Protocol):
    """The modules `cpsat` and `smt`."""

    NAME: str

    def best(self, problem: Problem, deadline: Deadline) -> Point | Unattained | None: ...

    def solutions(self, problem: Problem, limit: int, deadline: Deadline) -> list[Point]: ...


def _engine(name: str) -> Engine:
    """Imported on first use."""
    return cast(Engine, import_module(f"{__package__}.{name}"))


@dataclass
class Solvers:
    """Runs the first solver that suits each problem, and remembers who took part."""

    deadline: Deadline
    used: list[str] = field(default_factory=list)

    def best(self, problem: Problem) -> Point | Unattained | None:
        return self._first(problem, lambda engine: engine.best(problem, self.deadline))

    def find(self, problem: Problem) -> Point | None:
        found = self.best(problem.requiring())
        assert not isinstance(found, Unattained)
        return found

    def solutions(self, problem: Problem, limit: int) -> list[Point]:
        return self._first(problem, lambda engine: engine.solutions(problem, limit, self.deadline))

    def count(self, problem: Problem) -> int:
        with suppress(UnsuitedError):
            return self._count_by_cases(problem, _QUICK_COUNT)
        with suppress(UnsuitedError):
            return self.count_by_listing(problem)
        with suppress(UnsuitedError):
            return self._count_by_cases(problem, counting.MOST_STEPS)
        raise UnsolvedError(
            "There are too many solutions to count, perhaps infinitely many. Narrow the ranges."
        )

    def _count_by_cases(self, problem: Problem, steps: int) -> int:
        total = counting.count(problem, self.deadline, steps)
        self._note(counting.NAME)
        return total

    def count_by_listing(self, problem: Problem) -> int:
        whole = terms.both(problem.constraints)
        if not isinstance(whole, Term) and not whole:
            return 0
        linked = [c for c in terms.conjuncts(whole) if isinstance(c, Term)]
        parts = counting.independent_parts(linked)
        free = set(problem.variables).difference(*(variables for variables, _ in parts))
        counts = [terms.size(v) if terms.finite(v) else None for v in free]
        for variables, constraints in parts:
            part = Problem(tuple(sorted(variables, key=lambda v: v.data[0])), tuple(constraints))
            limit = MOST_ENUMERATED if part.is_finite else _MOST_ENUMERATED_BY_Z3
            found = len(self.solutions(part, limit))
            if not found:
                return 0
            counts.append(found if found < limit else None)
        if None in counts:
            raise UnsuitedError("There are too many solutions to list.")
        return math.prod(filter(None, counts))

    def _first(self, problem: Problem, run: Callable[[Engine], T]) -> T:
        names = ["cpsat", "smt"] if assignments(problem) > _SMALL and problem.is_finite else ["smt"]
        for engine in map(_engine, names):
            try:
                result = run(engine)
            except UnsuitedError:
                continue
            self._note(engine.NAME)
            return result
        raise UnsolvedError("No solver takes this problem.")

    def _note(self, name: str) -> None:
        if name not in self.used:
            self.used.append(name)


def second_refutation(
    problem: Problem, used: list[str], deadline: Deadline, optimum: Point | None = None
) -> tuple[str, bool]:
    """Who else decided the problem, and whether they too find no solution."""

    def certificate(share: Deadline) -> bool:
        if problem.is_finite:
            raise UnsuitedError("A search is quicker.")
        from quod.tools.constraints.language import duality

        return duality.refute(problem, share, optimum)

    def by_cp_sat(share: Deadline) -> bool:
        finite = problem.finite()  # before the import, which is slow
        return _engine("cpsat").best(finite, share) is None

    opinions: dict[str, Callable[[Deadline], bool]] = {
        "linear duality": certificate,
        "Z3": lambda share: _engine("smt").best(problem, share) is None,
        "CP-SAT": by_cp_sat,
        counting.NAME: lambda share: counting.count(problem, share) == 0,
    }
    for name, opinion in opinions.items():
        if name not in used:
            try:
                return name, opinion(deadline.within(0.6 * deadline.remaining))
            except CancelledError:
                raise
            except (UnsolvedError, OutOfTimeError):
                continue
    raise UnsuitedError("No other solver finished.")
