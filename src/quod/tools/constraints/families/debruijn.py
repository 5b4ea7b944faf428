"""De Bruijn sequences: a cycle of symbols in which every word of a given length appears once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from quod.core.errors import LimitError
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording

MAX_LENGTH = 1_000_000


@dataclass(frozen=True, kw_only=True)
class DeBruijn(ArrayFamily):
    b: int  # symbols
    n: int  # the length of a word

    name = "debruijn"
    limits: ClassVar = {"b": (2, 1000), "n": (1, 20)}
    wording = Wording(
        names=("(de Bruijn | deBruijn) (sequence | cycle) (B {b} {n})?",),
        definition=(
            "(cyclic | circular) (binary {b=2})? (sequence | string)",
            "each (n-length | binary {b=2})? (word | string | substring | subsequence | window)"
            " (of length {n})? (read cyclically)? @appear (@once | exactly one time)"
            " (as consecutive entries)?",
        ),
        details=(
            "binary {b=2} | ternary {b=3}",
            "(order | span | (word | window) (length | size)) (n =)? {n}",
            "(words | strings | windows | substrings) of length {n}",
            "length {size} (= {b} ^ {n})?",
            "over? (alphabet | symbols | digits) ({0..b-1} | 0 and? 1 {b=2} | 0 1 and? 2 {b=3}"
            " | of? size (k =)? {b})",
            "over? (alphabet of)? {b} (symbols | letters) | k = {b}",
        ),
    )
    task = (
        "Find a cyclic sequence of length {size} over the symbols 0 to {b-1} in which each word of "
        "length {n} appears exactly once as consecutive entries."
    )
    layout = "The last entry is followed by the first."
    search_size = 300
    easy: ClassVar = {"b": [2, 3], "n": [2, 4]}
    hard: ClassVar = {"b": [2, 4], "n": [4, 6]}

    @property
    def size(self) -> int:
        return int(self.b**self.n)

    @property
    def values(self) -> range:
        return range(self.b)

    def validate(self) -> None:
        super().validate()
        if self.size > MAX_LENGTH:
            raise LimitError(f"The limit on a de Bruijn sequence is {MAX_LENGTH:,} symbols.")

    def violation(self, x: list[int]) -> str | None:
        cycle = x + x[: self.n]
        if word := repeated(tuple(cycle[i : i + self.n]) for i in range(self.size)):
            return f"The word {list(word)} appears twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        words = [
            cp.sum([self.b**j * x[(i + j) % self.size] for j in range(self.n)])
            for i in range(self.size)
        ]
        return [cp.AllDifferent(words)]

    def shortcuts(self) -> list[Method]:
        return [self.construction("joining the Lyndon words in order", self._rotations)]

    def _rotations(self) -> Iterator[list[int]]:
        cycle: list[int] = []
        word = [-1]
        while word:  # Duval's algorithm
            word[-1] += 1
            if self.n % len(word) == 0:
                cycle += word
            word = (word * self.n)[: self.n]
            while word and word[-1] == self.b - 1:
                word.pop()
        for start in range(self.size):
            yield cycle[start:] + cycle[:start]

    @property
    def width(self) -> int:
        return int(self.b ** ((self.n + 1) // 2))

    def picture(self, witness: list[int]) -> Grid | None:
        return self.grid(f"De Bruijn sequence B({self.b}, {self.n}), row by row", witness)


FAMILY = DeBruijn
