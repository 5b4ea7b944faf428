"""Antimagic squares: the line sums are consecutive numbers."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Found, Impossible, Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import tabu

_LARGEST_LISTED = 3  # the order up to which every square can be tried


@dataclass(frozen=True, kw_only=True)
class AntimagicSquare(ArrayFamily):
    n: int

    name = "antimagic_square"
    limits: ClassVar = {"n": (2, tabu.LARGEST_ORDER)}
    wording = Wording(
        names=("(antimagic | anti-magic) square",),
        details=(
            "@sized @grid?",
            "n x n @grid",
            "@fill (it | @nxn @grid)? with? numbers? {1..n*n} (each @appear? @once)?",
            "({2*n+2} line sums (n rows, n cols, both main diagonals)?"
            " | sums of the rows, columns and (both | two) main? diagonals)"
            " (form | are) {2*n+2}? consecutive integers (in some order)?",
            "all distinct, with max - min = {2*n+1}",
        ),
    )
    task = (
        "Build an antimagic square of order {n}: fill a {n} by {n} grid with the numbers 1 to "
        "{n*n}, each used once, so that the sums of the rows, columns and both diagonals are "
        "{2*n+2} consecutive integers in some order."
    )
    layout = (
        "The cells come first, row by row, then the sums of the rows, the columns, the falling "
        "diagonal and the rising diagonal."
    )
    main = "xy"
    easy: ClassVar = {"n": [2, 5]}
    hard: ClassVar = {"n": [5, 9]}

    @property
    def size(self) -> int:
        return self.n * self.n + 2 * self.n + 2

    @property
    def width(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(1, self.n**3 + 1)

    def _sums(self, x: list[int]) -> list[int]:
        rows = self.rows(x[: self.n**2])
        diagonals = [[row[i] for i, row in enumerate(side)] for side in (rows, rows[::-1])]
        return [sum(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)]

    def violation(self, x: list[int]) -> str | None:
        cells, sums = x[: self.n**2], self._sums(x)
        if sorted(cells) != list(range(1, self.n**2 + 1)):
            return f"The cells are not the numbers 1 to {self.n**2}, once each."
        if x[self.n**2 :] != sums:
            return f"The line sums are {sums}, not the ones listed."
        if sorted(sums) != list(range(min(sums), min(sums) + len(sums))):
            return f"The line sums {sorted(sums)} are not consecutive."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        cells, sums = x[: self.n**2], x[self.n**2 :]
        lines = zip(tabu.square_lines(self.n), sums, strict=True)
        return [
            *(cell <= self.n**2 for cell in cells),
            *(cp.sum(cells[list(line)]) == total for line, total in lines),
            cp.AllDifferent(cells),
            cp.AllDifferent(sums),
            cp.max(sums) - cp.min(sums) == 2 * self.n + 1,
        ]

    def shortcuts(self) -> list[Method]:
        cells = {cell: value for cell, value in self.fixed.items() if cell < self.n**2}
        sums = {i - self.n**2: value for i, value in self.fixed.items() if i not in cells}

        def cost(candidates: Any) -> Any:
            import numpy as np

            starts = np.sort(candidates) - np.arange(2 * self.n + 2)
            spread = abs(starts - starts[:, self.n, None]).sum(axis=1)
            return spread + sum(abs(candidates[:, line] - total) for line, total in sums.items())

        methods = [tabu.swapping(self.n, cells, cost, with_sums=True)]
        if self.n <= _LARGEST_LISTED:
            methods.append(Method("trying every square", self._try_all, engine="enumeration"))
        return methods

    def _try_all(self, _deadline: Deadline) -> Found | Impossible:
        import numpy as np

        squares = np.array(list(permutations(range(1, self.n**2 + 1))), dtype=np.int8)
        lines = tabu.square_lines(self.n)
        sums = np.stack([squares[:, line].sum(axis=1) for line in lines], axis=1)
        found = np.hstack([squares, sums])[(np.diff(np.sort(sums)) == 1).all(axis=1)].tolist()
        agreeing = (x for x in found if all(x[i] == v for i, v in self.fixed.items()))
        return next(map(Found, agreeing), None) or Impossible()

    def read_answer(self, text: str) -> object:
        answer = super().read_answer(text)
        if isinstance(answer, list) and [type(entry) for entry in answer] == [int] * self.n**2:
            return answer + self._sums(answer)
        return answer

    def picture(self, witness: list[int]) -> Grid | None:
        sums = witness[self.n**2 :]
        title = f"Antimagic square with line sums {min(sums)} to {max(sums)}"
        return self.grid(title, witness[: self.n**2])


FAMILY = AntimagicSquare
