"""Pairs of orthogonal Latin squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import fields, latin, sat

_LARGEST_LISTED = 6  # the order up to which every reduced square can be tried
_LARGEST_SAMPLED = 10


@dataclass(frozen=True, kw_only=True)
class OrthogonalLatin(ArrayFamily):
    n: int

    name = "ortholatin"
    limits: ClassVar = {"n": (1, 300)}
    wording = Wording(
        names=(
            "(pair of | two)? mutually? orthogonal @nxn? Latin squares | (pair of | two) MOLS",
            "(also called)? (Greco-Latin | Graeco-Latin | Euler) square",
            "Euler? 36 officers (problem | puzzle) {n=6}",
        ),
        details=(
            "@sized",
            "two (n x n | @nxn) grids X and Y",
            "each? (filled with)? (values | symbols) {0..n-1}",
            "(X | Y) is a Latin square | X and Y are orthogonal",
            "each row and each column is a permutation of {0..n-1}",
            "the {n*n} pairs (X[i][j], Y[i][j] for i, j in 0 {n} | of symbols in matching cells)"
            " @distinct",
        ),
    )
    task = (
        "Build two orthogonal Latin squares of order {n}: each row and each column is a "
        "permutation of 0 to {n-1}, and the {n*n} pairs of symbols in matching cells are all "
        "different."
    )
    layout = "The first square comes first, row by row, then the second."
    values_are_labels = True
    search_size = 400
    easy: ClassVar = {"n": [2, 5]}
    hard: ClassVar = {"n": [7, 13]}

    @property
    def size(self) -> int:
        return 2 * self.n * self.n

    @property
    def width(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(self.n)

    def violation(self, x: list[int]) -> str | None:
        first, second = x[: self.n**2], x[self.n**2 :]
        for which, rows in (("first", self.rows(first)), ("second", self.rows(second))):
            if any(len(set(line)) < self.n for line in (*rows, *zip(*rows, strict=True))):
                return f"The {which} square is not Latin."
        if twice := repeated(zip(first, second, strict=True)):
            return f"The pair {twice} appears twice."
        return None

    def _lines(self) -> list[list[int]]:
        lines = latin.lines(self.n)
        return lines + [[cell + self.n**2 for cell in line] for line in lines]

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        pairs = self.n * x[: self.n**2] + x[self.n**2 :]
        return [cp.AllDifferent(pairs), *(cp.AllDifferent(x[line]) for line in self._lines())]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.permutations(self._lines())
        cells = list(zip(cnf.has[: self.n**2], cnf.has[self.n**2 :], strict=True))
        for a, b in product(self.values, repeat=2):
            holds = [cnf.fresh() for _ in cells]
            cnf.exactly_one(holds)
            for pair, (first, second) in zip(holds, cells, strict=True):
                cnf.add(-first[a], -second[b], pair)
                cnf.add(-pair, first[a])
                cnf.add(-pair, second[b])

    def shortcuts(self) -> list[Method]:
        methods = [self.construction("a construction over finite fields", self._linear)]
        if not self.given and self.n % 4 == 2 and self.n <= _LARGEST_SAMPLED:
            methods.append(
                Method(
                    "splitting Latin squares into transversals",
                    lambda _deadline: latin.orthogonal_pair(self.n, self.n <= _LARGEST_LISTED),
                    engine="transversals",
                    share=20,
                )
            )
        return methods

    def _linear(self) -> Iterator[list[int]]:
        for slopes in permutations(range(1, fields.slopes(self.n)), 2):
            cells = product(slopes, self.values, self.values)
            yield [fields.linear(self.n, j, slope, i) for slope, i, j in cells]

    def picture(self, witness: list[int]) -> Grid | None:
        first, second = witness[: self.n**2], witness[self.n**2 :]
        pairs = [f"{a},{b}" for a, b in zip(first, second, strict=True)]
        if picture := self.grid(f"Orthogonal Latin squares of order {self.n}", pairs):
            picture["shades"] = self.rows(second)
        return picture


FAMILY = OrthogonalLatin
