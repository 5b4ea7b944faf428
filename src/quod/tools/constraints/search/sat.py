"""Clauses over "entry i has value v", and CaDiCaL as a method of the portfolio."""

from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from itertools import combinations
from typing import Any

from quod.core.deadline import Deadline
from quod.tools.constraints.cnf import solve_in_turns
from quod.tools.constraints.portfolio import Counted, Found, Impossible, Method, Search

# Maps an entry and a value to a name that it shares with its images under a symmetry.
Orbit = Callable[[int, int], Hashable]

_PAIRWISE_UP_TO = 12
_START = 0.03  # building clauses costs about as much as a quick search


class Encoding:
    def __init__(self, size: int, values: range, orbit: Orbit | None = None) -> None:
        self.clauses: list[Sequence[int]] = []
        self.variables = 0
        self._values = values
        self._names: dict[Hashable, int] = {}
        self._true: set[int] = set()
        name = orbit or (lambda place, value: (place, value))
        # has[i][v] is the literal for "entry i is v".
        self.has = [{v: self.named(name(place, v)) for v in values} for place in range(size)]

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def named(self, name: Hashable) -> int:
        if name not in self._names:
            self._names[name] = self.fresh()
        return self._names[name]

    def add(self, *literals: int) -> None:
        if len(literals) == 1:
            self._true.add(literals[0])
        self.clauses.append(literals)

    def fix(self, place: int, value: int) -> None:
        for other, literal in self.has[place].items():
            self.add(literal if other == value else -literal)

    def at_most_one(self, literals: Iterable[int]) -> None:
        open_ = [literal for literal in literals if -literal not in self._true]
        while len(open_) > _PAIRWISE_UP_TO:
            some = self.fresh()
            self.clauses += combinations([*(-literal for literal in open_[:4]), some], 2)
            open_ = [*open_[4:], some]
        self.clauses += combinations([-literal for literal in open_], 2)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(*literals)
        self.at_most_one(literals)

    def exactly(self, literals: Sequence[int], wanted: int) -> None:
        from pysat.card import CardEnc

        encoded = CardEnc.equals(list(literals), wanted, top_id=self.variables)
        self.variables = max(self.variables, encoded.nv)
        self.clauses += encoded.clauses

    def permutations(self, groups: Iterable[Sequence[int]]) -> None:
        """Each group of entries holds each value once."""
        choices = [[self.has[i][v] for i in group] for group in groups for v in self._values]
        # What the given values rule out needs no pairwise clauses.
        for literals in choices:
            if taken := next((literal for literal in literals if literal in self._true), None):
                for literal in literals:
                    if literal != taken and -literal not in self._true:
                        self.add(-literal)
        for literals in choices:
            self.exactly_one(literals)

    def close(self) -> None:
        for literals in self.has:
            self.exactly_one(list(literals.values()))

    def decode(self, model: Sequence[int]) -> list[int]:
        return [next(v for v, lit in entry.items() if model[lit - 1] > 0) for entry in self.has]


def solver(build: Callable[[], Encoding]) -> Method:
    def run(_deadline: Deadline) -> Search:
        x = yield from first_solution(build())
        return Impossible() if x is None else Found(x)

    return Method("CaDiCaL", run, engine="cadical", after=_START)


def first_solution(cnf: Encoding) -> Generator[float, None, list[int] | None]:
    with _load(cnf) as cadical:
        return cnf.decode(cadical.get_model()) if (yield from solve_in_turns(cadical)) else None


def counter(build: Callable[[], Encoding]) -> Method:
    def run(_deadline: Deadline) -> Search:
        cnf, counted = build(), Counted(0, [])
        with _load(cnf) as cadical:
            while (yield from solve_in_turns(cadical)):
                x = cnf.decode(cadical.get_model())
                counted.add(x)
                cadical.add_clause([-cnf.has[place][value] for place, value in enumerate(x)])
                yield 5e-4 + 2e-8 * counted.total
        return counted

    return Method("enumeration with CaDiCaL", run, engine="cadical", after=_START)


def _load(cnf: Encoding) -> Any:
    from pysat.solvers import Cadical195

    cadical = Cadical195()
    for clause in cnf.clauses:
        cadical.add_clause(clause)
    return cadical
