"""The shapes of solution that several families share."""

from dataclasses import dataclass

from quod.tools.constraints.arrays import ArrayFamily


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
