"""Sudoku, with boxes of any shape."""

import math
import re
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any, ClassVar

from quod.core.errors import LimitError
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily, Given
from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.grids import Cell, drawn_box_width, take_grid
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import latin, sat, trees

_LARGEST_BOX = 7
_BLANK = "(0 | zeros | dots | underscores | x | - | *)"
# A row with x for its blanks, but not a size such as 16x16.
_CROSSED = re.compile(
    r"^(?!(\d+) ?[xX] ?\1 *$)(?:[0-9xX][ ,|]{0,3}){4,200}$|\b[0-9xX]{16,2500}\b", re.MULTILINE
)


@dataclass(frozen=True, kw_only=True)
class Sudoku(ArrayFamily):
    n: int  # the rows of a box
    wide: int | None = None  # its columns; n by default
    assumed: int = 0  # 1 where the boxes might as well be upright

    name = "sudoku"
    limits: ClassVar = {"n": (1, _LARGEST_BOX), "wide": (1, _LARGEST_BOX)}
    wording = Wording(
        names=("(@many ({width} @by {width})?)? Sudoku (grid | board)?", "§ {bare=1}"),
        details=(
            "@fill | finish | completed | empty | blank | my",
            "(block | box) size {n}",
            "(full? grid is)? {width} @by {width} grid?",
            "{width} rows, {width} columns",
            "({width} non-overlapping)? {n} @by {box_width} (blocks | boxes)",
            "each row, each? column and each? (block | box) @have each? numbers? {1..width} @once",
            f"{_BLANK}? (is | = | for | marks | means | denotes | represents | indicates)?"
            " (blank | empty) (cells | squares | spaces)?",
            "(blank | empty) (cells | squares | spaces)? is?"
            f" (marked | denoted | shown | represented)? (by | with | as)? {_BLANK}?",
            "(board | grid | puzzle) =? §",
            "(does this? Sudoku puzzle? §? have (unique | exactly one) solution"
            " | is solution (to | of) this? Sudoku puzzle? §? unique) {#named=1} {unique=1}",
        ),
    )
    task = (
        "Complete a {width} by {width} Sudoku with {n} by {box_width} boxes, so that each row, "
        "column and box holds each number from 1 to {width} exactly once."
    )
    layout = "The cell in row i and column j is entry i * {width} + j."
    counting = "Grids that differ in any cell count separately."
    easy: ClassVar = {"n": [2, 3], "density": [30, 50], "stray": [0, 1]}
    hard: ClassVar = {"n": [3, 4], "density": [28, 45], "stray": [0, 2]}

    @property
    def box_width(self) -> int:
        return self.wide or self.n

    @property
    def width(self) -> int:
        return self.n * self.box_width

    @property
    def size(self) -> int:
        return self.width**2

    @property
    def values(self) -> range:
        return range(1, self.width + 1)

    @property
    def assumptions(self) -> list[str]:
        shape = [f"A box has {self.n} rows and {self.wide} columns."] if self.wide else []
        return shape + super().assumptions

    @property
    def doubt(self) -> str | None:
        if not self.assumed:
            return None
        return (
            f"It has no solution if a box has {self.n} rows and {self.box_width} columns. If the "
            f'boxes are upright, add "with {self.box_width}x{self.n} boxes".'
        )

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        if re.search(r"\b(?:generate|create|make)\b.{0,40}puzzle", text, re.IGNORECASE):
            return "", None  # it asks for clues, not for a full grid
        text = _CROSSED.sub(lambda row: re.sub("[xX]", ".", row[0]), text)
        rest, cells = take_grid(text)
        cells = cells and _without_frame(cells)
        return rest, (cells, cells and drawn_box_width(text, math.isqrt(len(cells))))

    @classmethod
    def complete(cls, facts: dict[str, Any], data: tuple[list[Cell] | None, int | None]) -> bool:
        cells, drawn = data
        if facts.pop("bare", 0) and not _looks_like_one(cells):
            return False
        if cells is None and "unique" in facts:
            return False
        if cells is not None:
            side = math.isqrt(len(cells))
            if {None, 0} <= set(cells) or max(filter(None, cells), default=0) > side:
                return False  # its symbols are not 1 to `side`
            facts["given"] = tuple(Given("x", i, v) for i, v in enumerate(cells) if v)
            facts.setdefault("size", len(cells))
            facts.setdefault("width", side)
            if drawn:
                # People write a box's sides in either order, and the picture settles it.
                sides = {facts.pop("n", drawn), facts.pop("box_width", drawn)}
                facts |= {"n": side // drawn, "box_width": drawn}
                if not sides <= {drawn, side // drawn}:
                    return False
        elif not facts.keys() & {"n", "width"}:
            return False  # the grid is missing
        if "n" not in facts:
            side = min(facts["width"], 10**6)
            heights = [rows for rows in range(2, math.isqrt(side) + 1) if side % rows == 0]
            if not heights:
                return False
            facts["n"] = heights[-1]
            facts["assumed"] = int(cells is not None and heights[-1] ** 2 != side)
        wide = facts.get("box_width") or facts.get("width", 0) // max(facts["n"], 1)
        if wide not in (0, facts["n"]):
            facts["wide"] = wide
        return True

    def validate(self) -> None:
        if max(self.n, self.box_width) > _LARGEST_BOX:
            raise LimitError(
                f"The limit on a Sudoku is {_LARGEST_BOX**2} by {_LARGEST_BOX**2}, with boxes "
                f"up to {_LARGEST_BOX} by {_LARGEST_BOX}."
            )
        super().validate()

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        empty = cls(n=parameters["n"])
        n, side = empty.n, empty.width
        rows, columns = (
            [
                band * n + i
                for band in random.sample(range(n), n)
                for i in random.sample(range(n), n)
            ]
            for _ in range(2)
        )
        symbols = random.sample(empty.values, side)
        grid = [symbols[(i % n * n + i // n + j) % side] for i in rows for j in columns]
        clues = latin.clues(grid, empty._groups(), parameters, random)
        return {"n": n, "given": tuple(Given("x", i, v) for i, v in clues.items())}

    def violation(self, x: list[int]) -> str | None:
        seen = set()
        for cell, value in enumerate(x):
            row, column = divmod(cell, self.width)
            box = row // self.n * self.n + column // self.box_width
            for place in (f"Row {row}", f"Column {column}", f"Box {box}"):
                if (place, value) in seen:
                    return f"{place} holds {value} twice."
                seen.add((place, value))
        return None

    def _groups(self) -> list[list[int]]:
        side, tall, wide = self.width, self.n, self.box_width
        boxes = [
            [(top + i) * side + left + j for i in range(tall) for j in range(wide)]
            for top, left in product(range(0, side, tall), range(0, side, wide))
        ]
        return latin.lines(side) + boxes

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.AllDifferent(x[group]) for group in self._groups()]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.permutations(self._groups())

    def _tree(self) -> trees.Tree:
        return latin.tree(self._groups(), self.values, self.fixed)

    def shortcuts(self) -> list[Method]:
        return [trees.backtracking("backtracking on the most constrained cell", self._tree)]

    def own_counters(self) -> list[Method]:
        return [trees.counting(self._tree)]

    def picture(self, witness: list[int]) -> Grid | None:
        if picture := self.grid("Sudoku", witness):
            picture["box"] = [self.n, self.box_width]
        return picture


def _without_frame(cells: list[Cell]) -> list[Cell]:
    """A first row and column that both count up can only be labels: they repeat in a box."""
    side = math.isqrt(len(cells))
    labels = cells[1:side]
    counts_up = labels in (list(range(side - 1)), list(range(1, side)))
    if side < 5 or cells[0] or not counts_up or cells[side::side] != labels:
        return cells
    return [cell for place, cell in enumerate(cells) if place > side and place % side]


def _looks_like_one(cells: list[Cell] | None) -> bool:
    """For a grid that comes without the word: the usual size, with blanks and single digits."""
    return (
        cells is not None
        and len(cells) == 81
        and not all(cells)
        and max(filter(None, cells), default=10) <= 9
    )


FAMILY = Sudoku
