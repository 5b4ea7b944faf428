"""n queens on an n by n board, none attacking another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, Given
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.data import take_squares
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees
from quod.tools.constraints.shapes import Permutation

_ATTACK = "(attack | threaten | capture | take)"
_ATTACKING = "(attacking | threatening)"
_NO_TWO = "(no (two | queen | two queens | two of them) | (none | neither) (of (them | queens))?)"
_LARGEST_SEARCHED = 1000
_CHESSBOARD = 8


@dataclass(frozen=True, kw_only=True)
class Queens(Permutation):
    name = "queens"
    limits: ClassVar = {"n": (1, 100_000)}
    wording = Wording(
        names=(
            "({n} queens (problem | puzzle) | n queens | nqueens) {sized=1}",
            "(@place | placement of | arrangement of)? {n} mutually? (non-attacking | nonattacking)"
            " queens (can? @placed)?",
        ),
        nicknames=("({n} queens | queens {n}) {sized=1}",),
        definition=(
            "@place {n} chess? queens | {n} chess? queens (can? @placed | on)"
            " | (placements | arrangements) of {n} queens",
            f"{_NO_TWO} (can? {_ATTACK} | is? {_ATTACKING}) (@other queen?)?"
            f" | (they | queens) (do | can) not {_ATTACK} each other"
            f" | without (any | any? two)? (of them | queens)? {_ATTACKING} (@other queen?)?"
            " | no queen is (attacked | under attack) | peacefully"
            " | no two (queens | of them)? can? (share | occupy | (is | lie)? (in | on)) same? row,"
            " same? column or same? diagonal",
        ),
        details=(
            "@many placements",
            "(@nxn (board | chessboard | grid)? | (board | chessboard) of? @order) {sized=1}",
            "standard? (chessboard | board) {standard=1}",
            "(n @by n (board | chessboard)?) {sized=1}",
            "solution requires",
            "(one queen? | queen) in the top-left corner {corner=1}",
            "queens attack along rows, columns and diagonals",
            "(with | given | and) (one | another | queens)? (at | on) § {on_squares=1}",
        ),
    )
    task = "Put {n} queens on a {n} by {n} board so that no two share a row, column or diagonal."
    layout = "Entry i is the column, from 0, of the queen in row i."
    main = "q"
    counting = "Rotations and reflections count separately."
    values_are_labels = True
    search_size = 150
    easy: ClassVar = {"n": [2, 14]}
    hard: ClassVar = {"n": [20, 60]}

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        return take_squares(text)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: list[tuple[int, int]]) -> bool:
        standard = facts.pop("standard", 0)
        n = facts.setdefault("n", _CHESSBOARD) if standard else facts.get("n", 0)
        if n > cls.limits["n"][1]:
            return True  # to be refused, whatever the board
        if standard and n != _CHESSBOARD:
            return False
        facts["given"] = tuple(Given("q", n - rank, file) for file, rank in data)
        facts["given"] += (Given("q", 0, 0),) * facts.pop("corner", 0)
        on_board = all(file < n and rank <= n for file, rank in data)
        # "Place 3 non-attacking queens" names no board, and may well mean a chessboard.
        sized = facts.pop("sized", 0) or n == _CHESSBOARD
        return bool(sized) and on_board and facts.pop("on_squares", 0) == bool(data)

    def violation(self, x: list[int]) -> str | None:
        for line, slope in (("column", 0), ("diagonal", 1), ("diagonal", -1)):
            first: dict[int, int] = {}
            for row, column in enumerate(x):
                if (other := first.setdefault(column + slope * row, row)) != row:
                    return f"The queens in rows {other} and {row} share a {line}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.AllDifferent([x[i] + slope * i for i in range(self.n)]) for slope in (0, 1, -1)]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.permutations([range(self.n)])
        for slope, start in product((1, -1), range(-self.n, 2 * self.n)):
            cells = ((row, start + slope * i) for i, row in enumerate(cnf.has))
            cnf.at_most_one(row[column] for row, column in cells if column in row)

    def shortcuts(self) -> list[Method]:
        methods = [self.construction("the staircase construction", self._staircase)]
        if self.n <= _LARGEST_SEARCHED:
            methods.append(trees.restarting("backtracking", self._tightest_first))
        return methods

    def own_counters(self) -> list[Method]:
        return [trees.counting(self._row_by_row)]

    def _staircase(self) -> Iterator[list[int]]:
        if self.n in (2, 3):
            return
        odd, even = list(range(1, self.n, 2)), list(range(0, self.n, 2))
        if self.n % 6 == 2:
            even = [2, 0, *even[3:], 4]
        elif self.n % 6 == 3:
            odd, even = [*odd[1:], 1], [*even[2:], 0, 2]
        yield odd + even

    def _open(self, row: int) -> int:
        return 1 << self.fixed[row] if row in self.fixed else (1 << self.n) - 1

    def _tightest_first(self, random: Random) -> trees.Tree:
        def branches(placed: tuple[tuple[int, int], ...], open_: dict[int, int]) -> Iterator[Any]:
            row = min(open_, key=lambda other: open_[other].bit_count())
            columns = trees.members(open_[row])
            for column in random.sample(columns, len(columns)):
                bit = 1 << column
                rest = {
                    other: mask & ~(bit | bit << abs(other - row) | bit >> abs(other - row))
                    for other, mask in open_.items()
                    if other != row
                }
                yield (*placed, (row, column)), rest

        return trees.Tree(
            ((), {row: self._open(row) for row in range(self.n)}),
            lambda node: branches(*node) if node[1] else None,
            lambda node: [column for _, column in sorted(node[0])],
            node_seconds=3e-7 * self.n,
        )

    def _row_by_row(self) -> trees.Tree:
        allowed = [self._open(row) for row in range(self.n)]

        def branches(x: tuple[int, ...], down: int, left: int, right: int) -> Iterator[Any]:
            for column in trees.members(allowed[len(x)] & ~(down | left | right)):
                bit = 1 << column
                yield (*x, column), down | bit, (left | bit) >> 1, (right | bit) << 1

        return trees.Tree(
            ((), 0, 0, 0),
            lambda node: branches(*node) if len(node[0]) < self.n else None,
            lambda node: list(node[0]),
            node_seconds=2e-6,
        )

    def picture(self, witness: list[int]) -> Grid | None:
        if self.n**2 > MAX_PICTURE_CELLS:
            return None
        cells = [["♛" if column == queen else "" for column in self.values] for queen in witness]
        given = [list(square) for square in self.fixed.items()]
        return Grid(kind="board", title=f"{self.n} queens", cells=cells, given=given)


FAMILY = Queens
