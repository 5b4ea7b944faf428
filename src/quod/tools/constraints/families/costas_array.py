"""Costas arrays: marks, one to a row and column, whose displacements all differ."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any, ClassVar

from quod.core.figure import Grid
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import fields, trees
from quod.tools.constraints.shapes import Permutation

_CORNERS = 4  # how many corner marks a construction may lose


@dataclass(frozen=True, kw_only=True)
class CostasArray(Permutation):
    name = "costas_array"
    limits: ClassVar = {"n": (1, 500)}
    wording = Wording(
        names=("(@many @nxn?)? Costas (array | permutation | sequence)", "Costas array? {n}"),
        details=(
            "@sized @grid?",
            "@length",
            "@place? {n} (marks | dots)",
            "one (per | in each) row and (one (per | in each) | each)? column",
            "(all ({n} * {n-1} / 2)?)? (displacement vectors | displacements | vectors) (dr, dc)?"
            " between (pairs of)? (marks | dots) (with dc > 0)? @distinct",
        ),
    )
    task = (
        "Build a Costas array of order {n}: put {n} marks on a {n} by {n} grid, one in each row "
        "and column, so that the displacement vectors between pairs of marks are all different."
    )
    layout = "Entry c is the row, from 0, of the mark in column c."
    counting = "Rotations and reflections count separately."
    values_are_labels = True
    search_size = 40
    easy: ClassVar = {"n": [4, 12]}
    hard: ClassVar = {"n": [13, 18]}

    def violation(self, x: list[int]) -> str | None:
        if (row := repeated(x)) is not None:
            return f"Row {row} has two marks."
        if twice := repeated((x[j] - x[i], j - i) for i, j in combinations(range(self.n), 2)):
            return f"The displacement {twice} appears twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        gaps = range(1, self.n - 1)
        return [cp.AllDifferent(x), *(cp.AllDifferent(x[gap:] - x[:-gap]) for gap in gaps)]

    def shortcuts(self) -> list[Method]:
        return [
            self.construction("the Welch and Golomb constructions", self._algebraic),
            replace(trees.backtracking("backtracking", self._tree), share=4),
        ]

    def own_counters(self) -> list[Method]:
        return [trees.counting(self._tree)]

    def _algebraic(self) -> Iterator[list[int]]:
        for order in range(self.n - 1, self.n + _CORNERS):
            for x in _over_fields(order):
                for resized in _resized(x, self.n):
                    inverse = sorted(self.values, key=resized.__getitem__)
                    for turned in (resized, resized[::-1], inverse, inverse[::-1]):
                        yield from (turned, [self.n - 1 - row for row in turned])

    def _tree(self) -> trees.Tree:
        """A node holds its marks, the free rows, and a mask of the used rises for each gap."""
        n, fixed = self.n, self.fixed
        # Given columns first, then outwards from them, where the marks constrain each other most.
        order = sorted(range(n), key=lambda c: (c not in fixed, abs(2 * c - n)))
        # For each depth: the place of each earlier column, and the signed gap to it.
        earlier = [[(i, c - order[i]) for i in range(depth)] for depth, c in enumerate(order)]

        def branches(rows: tuple[int, ...], free: int, used: list[int]) -> Iterator[Any]:
            column, gaps = order[len(rows)], earlier[len(rows)]
            blocked = 0
            for i, gap in gaps:
                blocked |= used[gap] << rows[i]
            allowed = free & ~(blocked >> n) & (1 << fixed[column] if column in fixed else -1)
            for row in trees.members(allowed):
                now = used.copy()
                for i, gap in gaps:
                    rise = row - rows[i]
                    if now[gap] >> n + rise & 1:
                        break
                    now[gap] |= 1 << n + rise
                    now[-gap] |= 1 << n - rise
                else:
                    yield (*rows, row), free ^ 1 << row, now

        return trees.Tree(
            ((), (1 << n) - 1, [0] * 2 * n),
            lambda node: branches(*node) if node[1] else None,
            lambda node: [row for _, row in sorted(zip(order, node[0], strict=True))],
        )

    def picture(self, witness: list[int]) -> Grid | None:
        if self.n**2 > MAX_PICTURE_CELLS:
            return None
        cells = [["●" if mark == row else "" for mark in witness] for row in self.values]
        given = [[row, column] for column, row in self.fixed.items()]
        return Grid(kind="grid", title=f"Costas array of order {self.n}", cells=cells, given=given)


def _over_fields(order: int) -> Iterator[list[int]]:
    """Welch's arrays where order + 1 is prime, and Golomb's where order + 2 is a prime power."""
    if order > 0 and fields.is_prime(order + 1) and (field := fields.field(order + 1)):
        for step, shift in product(_units(order), range(order)):
            yield [field.powers[step * (c + shift) % order] - 1 for c in range(order)]
    if order > 0 and (field := fields.field(order + 2)):
        period = order + 1
        partner = [0] + [field.logs[field.subtract(1, power)] for power in field.powers[1:]]
        for a, b in product(_units(period), repeat=2):
            yield [partner[a * c % period] * b % period - 1 for c in range(1, period)]


def _units(modulus: int) -> list[int]:
    return [a for a in range(1, modulus + 1) if math.gcd(a, modulus) == 1]


def _resized(x: list[int], n: int) -> Iterator[list[int]]:
    """Take marks off the corners, or add one where no displacement then repeats."""
    if len(x) == n:
        yield x
        return
    for y in (x, x[::-1]):
        for z in (y, [len(x) - 1 - row for row in y]):
            if len(x) > n and z[0] == 0:
                yield from _resized([row - 1 for row in z[1:]], n)
            elif len(x) < n and not any(
                z[i + gap] - z[i] == z[gap - 1] + 1
                for gap in range(1, n)
                for i in range(n - 1 - gap)
            ):
                yield [0, *(row + 1 for row in z)]


FAMILY = CostasArray
