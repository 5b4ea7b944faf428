"""Latin squares, from nothing or from some filled cells."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import Given, repeated
from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.grids import take_grid
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import latin, sat, trees
from quod.tools.constraints.shapes import Square


@dataclass(frozen=True, kw_only=True)
class LatinSquare(Square):
    first: int = 0  # the smallest symbol

    name = "latin_square_completion"
    limits: ClassVar = {"n": (1, 500), "first": (0, 1)}
    wording = Wording(
        names=("(@many @nxn?)? partial? Latin square completion?", "Latin square {n}"),
        definition=(
            "@fill @nxn @grid with? (symbols | numbers | values)?"
            " ({0..n-1} {first=0} | {1..n} {first=1})",
            "each (of the {n})? (value | symbol | number) @appear @once in each row and"
            " (@once? in)? each? column"
            " | each row and each? column @have each (value | symbol | number) @once",
        ),
        details=(
            "@sized @grid? | grid (is @nxn)?",
            "@fill | finish | completed",
            "(symbols | numbers | values) ({0..n-1} {first=0} | {1..n} {first=1})",
            "some cells are pre-filled with values {0..n-1} {first=0}",
            "others are empty denoted -1 | each empty cell | clues | blanks | missing entries",
        ),
    )
    task = (
        "Complete a Latin square of order {n} with the symbols {lowest} to {highest}, so that each "
        "symbol appears exactly once in each row and each column."
    )
    counting = "Squares that differ in any cell count separately."
    values_are_labels = True
    easy: ClassVar = {"n": [4, 7], "density": [25, 50], "stray": [0, 2]}
    hard: ClassVar = {"n": [10, 18], "density": [40, 62], "stray": [0, 3]}

    @property
    def values(self) -> range:
        return range(self.first, self.first + self.n)

    @property
    def assumptions(self) -> list[str]:
        return [f"The symbols are {self.lowest} to {self.highest}.", *super().assumptions]

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        return take_grid(text)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: list[int | None] | None) -> bool:
        if data is None:
            return True
        n = facts.setdefault("n", math.isqrt(len(data)))
        # Where nothing else marks a blank, 0 does.
        first = facts.setdefault("first", int(None not in data or 0 not in data))
        if first == 0 and None not in data:
            return False  # 0 would be both a symbol and a blank
        clues = {i: v for i, v in enumerate(data) if v is not None and v >= first}
        facts["given"] = tuple(Given("x", i, v) for i, v in clues.items())
        return len(data) == n * n and all(v < first + n for v in clues.values())

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        n = parameters["n"]
        rows, columns, symbols = (random.sample(range(n), n) for _ in range(3))
        square = [symbols[(row + column) % n] for row in rows for column in columns]
        clues = latin.clues(square, latin.lines(n), parameters, random)
        return {"n": n, "given": tuple(Given("x", i, v) for i, v in clues.items())}

    def violation(self, x: list[int]) -> str | None:
        rows = self.rows(x)
        for kind, lines in (("Row", rows), ("Column", zip(*rows, strict=True))):
            for i, line in enumerate(lines):
                if (twice := repeated(line)) is not None:
                    return f"{kind} {i} holds {twice} twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.AllDifferent(x[line]) for line in latin.lines(self.n)]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.permutations(latin.lines(self.n))

    def shortcuts(self) -> list[Method]:
        cyclic = (self.first + (i + j) % self.n for i in range(self.n) for j in range(self.n))
        return [self.construction("the cyclic construction", lambda: [list(cyclic)])]

    def own_counters(self) -> list[Method]:
        return [trees.counting(lambda: latin.tree(latin.lines(self.n), self.values, self.fixed))]

    def picture(self, witness: list[int]) -> Grid | None:
        return self.grid(f"Latin square of order {self.n}", witness)


FAMILY = LatinSquare
