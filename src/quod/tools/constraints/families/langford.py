"""Langford sequences: two copies of each number v, with v entries between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat
from quod.tools.constraints.search.arguments import Argument


@dataclass(frozen=True, kw_only=True)
class Langford(ArrayFamily):
    n: int

    name = "langford"
    limits: ClassVar = {"n": (1, 100_000)}
    wording = Wording(
        names=("@many? Langford (sequence | pairing | problem)? (L? 2 {n})?", "Langford L? {n}"),
        definition=(
            "(@have | arrange)? exactly? 2 copies of (each (of the)?)? numbers? {1..n}"
            " (in a (row | line))?",
            "two (occurrences | copies) of each (value | number) (v | k) (are exactly? (v | k) + 1"
            " (positions | places) apart | have exactly? (v | k) (numbers | entries) between them)"
            " | exactly? (v | k) (numbers | entries) lie? between the two (copies of)? (v | k) s?",
        ),
        details=(
            "order {n} | {n} pairs | L 2 {n}",
            "(sequence of)? length {2*n}",
            "numbers {1..n}",
            "@opening",
        ),
    )
    task = (
        "Arrange two copies of each number from 1 to {n} in a row, so that the two copies of each "
        "number v have exactly v entries between them."
    )
    layout = "The entries are the row from left to right."
    main = "seq"
    counting = "A sequence and its reversal count separately."
    often_counted_up_to_symmetry = True
    search_size = 200
    easy: ClassVar = {"n": [3, 16]}
    hard: ClassVar = {"n": [17, 40]}

    @property
    def size(self) -> int:
        return 2 * self.n

    @property
    def values(self) -> range:
        return range(1, self.n + 1)

    @property
    def assumptions(self) -> list[str]:
        return ["The two copies of v have v entries between them.", *super().assumptions]

    def violation(self, x: list[int]) -> str | None:
        places: dict[int, list[int]] = {value: [] for value in self.values}
        for place, value in enumerate(x):
            places[value].append(place)
        for value, found in places.items():
            if len(found) != 2:
                return f"{value} appears {len(found)} times, not twice."
            if (between := found[1] - found[0] - 1) != value:
                return f"The copies of {value} have {between} entries between them."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        first = {v: cp.intvar(0, max(0, self.size - v - 2), name=f"first{v}") for v in self.values}
        copies = [(place + gap, v) for v, place in first.items() for gap in (0, v + 1)]
        return [
            cp.AllDifferent([place for place, _ in copies]),
            *(x[place] == v for place, v in copies),
        ]

    def encode(self, cnf: sat.Encoding) -> None:
        for v in self.values:
            starts = {i: cnf.fresh() for i in range(self.size - v - 1)}
            cnf.exactly_one(list(starts.values()))
            for i, entry in enumerate(cnf.has):
                covering = [starts[j] for j in (i, i - v - 1) if j in starts]
                cnf.add(-entry[v], *covering)
                for literal in covering:
                    cnf.add(-literal, entry[v])

    def argument(self) -> Argument | None:
        if self.n % 4 in (0, 3):
            return None
        return Argument(
            "The copies of an even number fill one odd and one even place, and those of an odd "
            "number fill two places of one kind. The kinds are equally many, so the odd numbers "
            f"must pair up, but there are {(self.n + 1) // 2} of them.",
            # All places add up to twice the first places, plus each distance.
            lambda: (sum(range(self.size)) - sum(v + 1 for v in self.values)) % 2 == 1,
        )

    def shortcuts(self) -> list[Method]:
        return [self.construction("Davies's construction", self._davies)]

    def _davies(self) -> Iterator[list[int]]:
        if self.n % 4 not in (0, 3):
            return
        m = (self.n + 1) // 4
        a, b, c = 2 * m - 1, 4 * m - 2, 4 * m - 1
        p, q, r, s = (list(range(*ends, 2)) for ends in ((1, a), (2, a), (a + 2, b), (a + 1, b)))
        middle, end = ([4 * m], [a, 4 * m]) if self.n % 4 == 0 else ([a], [])
        x = [*s[::-1], *p[::-1], b, *p, c, *s, *middle, *r[::-1], *q[::-1], b, a, *q, c, *r, *end]
        yield from (x, x[::-1])

    def picture(self, witness: list[int]) -> Grid | None:
        if picture := self.grid(f"Langford sequence of order {self.n}", witness):
            picture["shades"] = [[value - 1 for value in witness]]
        return picture


FAMILY = Langford
