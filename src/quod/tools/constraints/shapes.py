"""The shapes of solution that several families share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.reading.number_lists import take_numbers

MAX_NUMBERS = 2000
MAX_NUMBER = 10**12
NUMBERS_PHRASE = (
    "((set | list | array)? of? numbers? ({1..n} {ranged=1} | =? § {listed=1})"
    " | first {n} (positive | natural) numbers {ranged=1})"
)


@dataclass(frozen=True, kw_only=True)
class Permutation(ArrayFamily):
    """An ordering of 0 to n - 1."""

    n: int

    @property
    def size(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(self.n)


@dataclass(frozen=True, kw_only=True)
class Square(ArrayFamily):
    """An n by n table, row by row."""

    n: int

    layout = "The cell in row i and column j is entry i * {n} + j."

    @property
    def size(self) -> int:
        return self.n * self.n

    @property
    def width(self) -> int:
        return self.n


@dataclass(frozen=True, kw_only=True)
class ForEachNumber(ArrayFamily):
    """One entry for each of some numbers, which a subclass has as its last field, `numbers`."""

    n: int

    @property
    def size(self) -> int:
        return self.n

    @property
    def items(self) -> Sequence[int]:
        listed: tuple[int, ...] = self.lookup("numbers")
        return listed or range(1, self.n + 1)

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        return take_numbers(text)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: tuple[int, ...] | None) -> bool:
        listed, ranged = facts.pop("listed", 0), facts.pop("ranged", 0)
        if data is None:
            return not listed
        facts["numbers"] = data
        return bool(listed) and not ranged and facts.setdefault("n", len(data)) == len(data)

    def validate(self) -> None:
        super().validate()
        if len(self.items) != self.n:
            raise InputError(f"There must be {self.n} numbers, and there are {len(self.items)}.")
        if max(map(abs, self.items)) > MAX_NUMBER:
            raise LimitError(f"The limit on a number in the list is {MAX_NUMBER:,}.")
