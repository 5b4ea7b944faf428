"""Clauses for a SAT solver, and CaDiCaL run in short turns."""

from collections.abc import Generator, Iterable, Sequence
from itertools import combinations
from typing import Any

from quod.core.errors import UnsolvedError

MAX_CLAUSES = 3_000_000
TRUE = 1  # variable 1 is a constant, so that an encoding needs no special cases
FALSE = -TRUE

_FIRST_CONFLICTS = 300
_MOST_CONFLICTS = 5000
_SECONDS_A_CONFLICT = 1e-4


class Cnf:
    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[list[int]] = [[TRUE]]
        self.notes: list[str] = []  # what a reader of the file needs to know

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        if len(self.clauses) >= MAX_CLAUSES:
            raise UnsolvedError(f"Its CNF would have over {MAX_CLAUSES:,} clauses.")
        if TRUE not in literals:
            self.clauses.append([literal for literal in literals if literal != FALSE] or [FALSE])

    def witness_of(self, *literals: int) -> int:
        """A literal that, when true, makes all of these true."""
        witness = self.new()
        for literal in literals:
            self.add(-witness, literal)
        return witness

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) > 6:
            rest = self.new()
            self.at_most_one([*literals[:3], rest])
            self.at_most_one([-rest, *literals[3:]])
        else:
            for first, second in combinations(literals, 2):
                self.add(-first, -second)

    def count(self, literals: Sequence[int], limit: int) -> "Count":
        """A totaliser, which can be compared with any number up to `limit`."""
        if len(literals) <= 1:
            return Count([TRUE, *literals])
        left = self.count(literals[: len(literals) // 2], limit)
        right = self.count(literals[len(literals) // 2 :], limit)
        size = min(len(literals), limit + 1)
        total = Count([TRUE, *(self.new() for _ in range(size))])
        for i in range(len(left.unary)):
            for j in range(min(len(right.unary), size - i + 1)):
                self.add(-left.at_least(i), -right.at_least(j), total.at_least(i + j))
                if i + j < size:
                    self.add(
                        left.at_least(i + 1), right.at_least(j + 1), -total.at_least(i + j + 1)
                    )
        return total

    def not_before(self, first: Iterable[int], second: Iterable[int]) -> None:
        """The first sequence is lexicographically at least the second."""
        tied = TRUE
        for a, b in zip(first, second, strict=True):
            still_tied = self.new()
            self.add(-tied, a, -b)
            self.add(-tied, a, still_tied)
            self.add(-tied, -b, still_tied)
            tied = still_tied


class Count:
    def __init__(self, unary: list[int]) -> None:
        self.unary = unary

    def at_least(self, number: int) -> int:
        return self.unary[max(number, 0)] if number < len(self.unary) else FALSE

    def at_most(self, number: int) -> int:
        return -self.at_least(number + 1)


def solve_in_turns(solver: Any) -> Generator[float, None, bool]:
    """Whether a PySAT solver's clauses can be met. CaDiCaL cannot be interrupted otherwise."""
    conflicts = _FIRST_CONFLICTS
    while True:
        solver.conf_budget(conflicts)
        if (satisfiable := solver.solve_limited()) is not None:
            return bool(satisfiable)
        yield conflicts * _SECONDS_A_CONFLICT
        conflicts = min(2 * conflicts, _MOST_CONFLICTS)
