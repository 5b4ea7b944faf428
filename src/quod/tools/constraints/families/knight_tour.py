"""Knight's tours, open or closed, on a rectangular board."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Any, ClassVar

from quod.core.errors import InputError
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.data import take_squares
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.search.walks import Walks


@dataclass(frozen=True, kw_only=True)
class KnightTour(ArrayFamily):
    n: int  # rows
    columns: int | None = None  # n by default
    start: int | None = None  # a cell; any by default
    closed: int = 0

    name = "knight_tour"
    limits: ClassVar = {"n": (1, 40), "columns": (1, 40), "start": (0, 1599), "closed": (0, 1)}
    wording = Wording(
        names=(
            "(open {closed=0} | (closed | re-entrant) {closed=1})? knight tour",
            "((path | route) (for | of))? knight (can | that)? (visit | tour) (each"
            " | all) (square | cell)"
            " ((of | on) {n} @by {width} (board | chessboard))? @once",
        ),
        details=(
            "{n} @by {width} (board | chessboard | grid)?",
            "(board | chessboard) (with | of) {n} rows and {width} columns",
            "standard? chessboard {n=8} {width=8}",
            "(board | chessboard) of? @order",
            "(starts | starting | begins | beginning)? (at | from | on | in)"
            " (cell {start} | top-left? corner {start=0} | row 0, column 0 {start=0}"
            " | square? § {from_square=1} | (centre | middle) (square | cell)? {centre=1})",
            "row 0, column 0 {start=0}",
            "(return | returning) to (its? (start | starting square) | where it started)"
            " {closed=1}",
            "(visits | visiting) each (cell | square) @once ((via | by) knight moves)?",
            "cells are numbered (in row-major order | row by row from 0)"
            " (so cell k is at row k // {width} column k % {width})?",
            "a knight move (between cells a and b)? changes the row by 1 and column by 2, or row by"
            " 2 and column by 1",
        ),
    )
    task = (
        "Find {kind} knight's tour of a {n} by {width} board{start_text}, visiting each cell "
        "exactly once. Cells are numbered row by row from 0."
    )
    layout = "Entry t is the cell visited at step t, where row r and column c is r * {width} + c."
    counting = "Each starting cell and each direction counts separately."
    often_counted_up_to_symmetry = True
    search_size = 150
    easy: ClassVar = {"n": [3, 6], "start": [0, 8]}
    hard: ClassVar = {"n": [7, 10], "start": [0, 20]}

    @property
    def width(self) -> int:
        return self.columns or self.n

    @property
    def size(self) -> int:
        return self.n * self.width

    @property
    def values(self) -> range:
        return range(self.size)

    @property
    def kind(self) -> str:
        return "a closed" if self.closed else "an open"

    @property
    def assumptions(self) -> list[str]:
        anywhere = ["The tour may end anywhere, even a move away from its start."]
        return anywhere * (not self.closed) + super().assumptions

    @property
    def start_text(self) -> str:
        return "" if self.start is None else f" that starts at cell {self.start}"

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        return take_squares(text)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: list[tuple[int, int]]) -> bool:
        if "n" not in facts:
            if "width" in facts:
                return False
            facts["n"] = 8
        if (width := facts.get("width", facts["n"])) != facts["n"]:
            facts["columns"] = width
        if facts.pop("centre", 0):
            cells = facts["n"] * width
            if cells % 2 == 0 or facts.setdefault("start", cells // 2) != cells // 2:
                return False
        if facts.pop("from_square", 0) != len(data):
            return False
        for file, rank in data:
            cell = (facts["n"] - rank) * width + file
            if file >= width or rank > facts["n"] or facts.setdefault("start", cell) != cell:
                return False
        return True

    def validate(self) -> None:
        super().validate()
        if self.start is not None and self.start >= self.size:
            raise InputError(f"The cells run from 0 to {self.size - 1}; {self.start} is not one.")

    @cached_property
    def _walks(self) -> Walks:
        jumps = [(a, b) for a, b in product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]
        neighbours = [
            sum(
                1 << (row + a) * self.width + column + b
                for a, b in jumps
                if 0 <= row + a < self.n and 0 <= column + b < self.width
            )
            for row, column in product(range(self.n), range(self.width))
        ]
        start = {} if self.start is None else {0: self.start}
        return Walks(neighbours, self.fixed | start, bool(self.closed))

    def violation(self, x: list[int]) -> str | None:
        if (twice := repeated(x)) is not None:
            return f"Cell {twice} is visited twice."
        if self.start not in (None, x[0]):
            return f"The tour must start at cell {self.start}."
        for a, b in pairwise(x + x[: self.closed]):
            if abs((a // self.width - b // self.width) * (a % self.width - b % self.width)) != 2:
                return f"From cell {a} to cell {b} is no knight's move."
        return None

    def constraints(self, x: Any) -> list[Any]:
        return [*self._walks.constraints(x), *([] if self.start is None else [x[0] == self.start])]

    def encode(self, cnf: sat.Encoding) -> None:
        self._walks.encode(cnf)

    def argument(self) -> Argument | None:
        if self._starts_elsewhere:
            return Argument(
                f"The tour starts at cell {self.start}.", lambda: self._starts_elsewhere
            )
        shades = [sum(divmod(cell, self.width)) % 2 for cell in range(self.size)]
        if self.size % 2 and self.closed:
            return Argument(
                "Each move changes colour, so a closed tour needs an even number of cells.",
                lambda: shades.count(0) != shades.count(1),
            )
        if self.size % 2 and self.start is not None and self.start % 2:
            start = self.start
            return Argument(
                "Each move changes colour, so the tour must start on the colour with more cells.",
                lambda: 2 * shades.count(shades[start]) < self.size,
            )
        return None

    @property
    def _starts_elsewhere(self) -> bool:
        return self.start is not None and self.fixed.get(0, self.start) != self.start

    def shortcuts(self) -> list[Method]:
        name = "backtracking with Warnsdorff's rule"
        return [] if self._starts_elsewhere else [trees.restarting(name, self._walks.tree)]

    def own_counters(self) -> list[Method]:
        return [] if self._starts_elsewhere else [trees.counting(self._walks.tree)]

    def picture(self, witness: list[int]) -> Grid:
        step_at = {cell: step for step, cell in enumerate(witness)}
        cells = self.rows([str(step_at[cell]) for cell in self.values])
        given = [list(divmod(cell, self.width)) for cell in self.fixed.values()]
        return Grid(kind="board", title="Knight's tour, by step", cells=cells, given=given)


FAMILY = KnightTour
