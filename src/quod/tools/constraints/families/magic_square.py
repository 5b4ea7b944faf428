"""Magic squares of the numbers 1 to n^2, from nothing or from some filled cells."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import Given, repeated
from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.grids import take_grid
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import tabu, trees
from quod.tools.constraints.shapes import Square

_LINES = (
    "(each | all)? rows and? (each | all)? columns and (each | both | all | two)? main? diagonals"
)


@dataclass(frozen=True, kw_only=True)
class MagicSquare(Square):
    assumed: int = 0  # 1 for a pasted grid that does not say which numbers it uses

    name = "magic_square"
    limits: ClassVar = {"n": (1, 500)}
    wording = Wording(
        names=("(@many @nxn?)? (normal {normal=1})? magic square", "magic square {n}"),
        definition=(
            "(@fill | with) (it | @nxn @grid)? with? (each of)? numbers? {1..n*n}",
            f"{_LINES} (@sum {{constant}} | (has | have) the @same (sum | total) {{constant}}?"
            f" | @sum the same (number | value | total | sum)?)"
            f" | sums? of {_LINES} (equals | is) ({{constant}} | @same)",
        ),
        details=(
            "@sized @grid? | n x n",
            "complete | finish | @fill | blanks | missing numbers | clues",
            "each (value | number)? @appear? @once | once each",
            "(magic constant | magic? sum) (of | is)? {constant}",
            "{middle} in the (centre | middle) cell?"
            " | (centre | middle) (cell | entry)? is {middle}",
        ),
    )
    task = (
        "Fill a {n} by {n} grid with the numbers 1 to {n*n}, each used once, so that each row, "
        "each column and both diagonals add up to {constant}."
    )
    counting = "Rotations and reflections count separately."
    often_counted_up_to_symmetry = True
    search_size = 400
    easy: ClassVar = {"n": [3, 4], "density": [0, 30]}
    hard: ClassVar = {"n": [5, 8], "density": [10, 35]}

    @property
    def values(self) -> range:
        return range(1, self.size + 1)

    @property
    def constant(self) -> int:
        return self.n * (self.size + 1) // 2

    @property
    def assumptions(self) -> list[str]:
        return [f"The square holds each of 1 to {self.size} once.", *super().assumptions]

    @property
    def doubt(self) -> str | None:
        if not self.assumed:
            return None
        return f"The numbers 1 to {self.size} cannot complete it, and other numbers are not tried."

    @property
    def countable(self) -> bool:
        return not self.assumed

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        return take_grid(text)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: list[int | None] | None) -> bool:
        normal = facts.pop("normal", 0) or "n*n" in facts
        if data is None and "middle" in facts:
            n, middle = facts.get("n", 0), facts.pop("middle")
            facts |= {"assumed": int(not normal), "given": (Given("x", n * n // 2, middle),)}
            return bool(n % 2 and 1 <= middle <= n * n)
        if data is None:
            return True
        facts["assumed"] = int(not normal)
        facts["given"] = tuple(Given("x", i, v) for i, v in enumerate(data) if v)
        n = facts.setdefault("n", math.isqrt(len(data)))
        if None in data and 0 in data:
            return False  # where something else marks the blanks, 0 is an entry
        # A full grid, or a larger clue, speaks of a square with other numbers than 1 to n^2.
        return len(data) == n * n and not all(data) and all((v or 0) <= n * n for v in data)

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        size = parameters["n"] ** 2
        cells = sorted(random.sample(range(size), size * parameters["density"] // 100))
        clues = zip(cells, random.sample(range(1, size + 1), len(cells)), strict=True)
        return {"n": parameters["n"], "given": tuple(Given("x", i, v) for i, v in clues)}

    def violation(self, x: list[int]) -> str | None:
        if twice := repeated(x):
            return f"{twice} appears twice."
        rows = self.rows(x)
        diagonals = [[row[i] for i, row in enumerate(side)] for side in (rows, rows[::-1])]
        for line in (*rows, *zip(*rows, strict=True), *diagonals):
            if sum(line) != self.constant:
                return f"The line {list(line)} adds up to {sum(line)}, not {self.constant}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        sums = (cp.sum(x[list(line)]) == self.constant for line in tabu.square_lines(self.n))
        return [cp.AllDifferent(x), *sums]

    def shortcuts(self) -> list[Method]:
        return [
            self.construction("a classical construction", self._classical),
            tabu.swapping(self.n, self.fixed, lambda sums: abs(sums - self.constant).sum(axis=1)),
            *([trees.backtracking("backtracking", self._tree)] * (self.n <= tabu.LARGEST_ORDER)),
        ]

    def own_counters(self) -> list[Method]:
        return [trees.counting(self._tree)] * (self.n <= tabu.LARGEST_ORDER)

    def _classical(self) -> Iterator[list[int]]:
        if self.n == 2:
            return
        build = _siamese if self.n % 2 else _crossed if self.n % 4 == 0 else _lux
        rows = [[build(self.n, i, j) for j in range(self.n)] for i in range(self.n)]
        for _ in range(4):
            yield from ([entry for row in side for entry in row] for side in (rows, rows[::-1]))
            rows = [list(column) for column in zip(*rows[::-1], strict=True)]

    def _tree(self) -> trees.Tree:
        """Works on the line with the fewest empty cells; 0 marks an empty cell."""
        lines = tabu.square_lines(self.n)

        def children(x: list[int]) -> Iterable[list[int]] | None:
            spare = sorted(set(self.values).difference(x))
            if len(spare) != x.count(0):
                return ()
            unfinished = []
            for line in lines:
                empty = [cell for cell in line if not x[cell]]
                need = self.constant - sum(x[cell] for cell in line)
                if not sum(spare[: len(empty)]) <= need <= sum(spare[len(spare) - len(empty) :]):
                    return ()
                if empty:
                    unfinished.append((len(empty), empty[0], need))
            if not unfinished:
                return None
            gaps, cell, need = min(unfinished)
            return ([*x[:cell], v, *x[cell + 1 :]] for v in spare if gaps > 1 or v == need)

        root = [self.fixed.get(cell, 0) for cell in range(self.size)]
        return trees.Tree(root, children, list, node_seconds=1e-6 * self.size)

    def picture(self, witness: list[int]) -> Grid | None:
        return self.grid(f"Magic square whose lines add up to {self.constant}", witness)


def _siamese(n: int, i: int, j: int) -> int:
    return n * ((i + j + 1 + n // 2) % n) + (i + 2 * j + 1) % n + 1


def _crossed(n: int, i: int, j: int) -> int:
    """Count through the cells, but backwards on the diagonals of each block of four."""
    return n * n - i * n - j if i % 4 == j % 4 or (i + j) % 4 == 3 else i * n + j + 1


def _lux(n: int, i: int, j: int) -> int:
    """Conway's method: blow each cell of an odd square up to four, in one of three patterns."""
    row, column, middle = i // 2, j // 2, n // 4
    if column == middle and row in (middle, middle + 1):
        row = 2 * middle + 1 - row
    pattern = (4, 1, 2, 3) if row <= middle else (1, 4, 2, 3) if row == middle + 1 else (1, 4, 3, 2)
    return 4 * (_siamese(n // 2, i // 2, column) - 1) + pattern[i % 2 * 2 + j % 2]


FAMILY = MagicSquare
