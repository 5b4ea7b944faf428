"""Idempotent quasigroups with the law QG3: (a * b) * (b * a) = a."""

from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.figure import Grid
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import latin, sat
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.shapes import Square


@dataclass(frozen=True, kw_only=True)
class Quasigroup(Square):
    name = "quasigroup_idempotent"
    limits: ClassVar = {"n": (1, 200)}
    wording = Wording(
        definition=(
            "quasigroup | Latin square",
            "idempotent diagonal? | idempotence (and the involution property)?"
            " | x[i][i] = i (for all i (in 0 {n})?)?",
            "satisfying? QG3 | x[ x[i][j] ][ x[j][i] ] = i (for all i and? j (in 0 {n})?)?"
            " | x * y * y * x = x",
        ),
        details=(
            "@order",
            "specifically? (n x n | @nxn) (grid | table) x (with values {0..n-1})?",
            "each row and each column is a permutation of {0..n-1}",
        ),
    )
    task = (
        "Build a quasigroup of order {n}: a {n} by {n} table x where each row and each column is a "
        "permutation of 0 to {n-1}, x[i][i] = i for all i, and x[x[i][j]][x[j][i]] = i for all i "
        "and j."
    )
    counting = "Tables that differ in any cell count separately."
    often_counted_up_to_symmetry = True
    search_size = 24 * 24
    easy: ClassVar = {"n": [3, 8]}
    hard: ClassVar = {"n": [8, 17]}

    @property
    def values(self) -> range:
        return range(self.n)

    def violation(self, x: list[int]) -> str | None:
        table = self.rows(x)
        if any(len(set(line)) < self.n for line in (*table, *zip(*table, strict=True))):
            return "The table is not a Latin square."
        for i, j in product(self.values, repeat=2):
            if table[i][i] != i:
                return f"x[{i}][{i}] is not {i}."
            if table[table[i][j]][table[j][i]] != i:
                return f"x[x[{i}][{j}]][x[{j}][{i}]] is not {i}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        n = self.n
        return [
            *(cp.AllDifferent(x[line]) for line in latin.lines(n)),
            *(x[i * n + i] == i for i in range(n)),
            *(x[n * x[i * n + j] + x[j * n + i]] == i for i, j in permutations(range(n), 2)),
        ]

    def encode(self, cnf: sat.Encoding) -> None:
        table = self.rows(cnf.has)
        for i in self.values:
            cnf.add(table[i][i][i])
        cnf.permutations(latin.lines(self.n))
        # Under a symmetry many cells share their literals, and so their clauses.
        cells = {frozenset(table[i][j].values()): (i, j) for i, j in permutations(self.values, 2)}
        for i, j in cells.values():
            for a, b in permutations(self.values, 2):
                cnf.add(-table[i][j][a], -table[j][i][b], table[a][b][i])
                cnf.add(-table[i][j][a], -table[a][b][i], table[j][i][b])

    def argument(self) -> Argument | None:
        if self.n % 4 < 2:
            return None
        cells = self.n * (self.n - 1)
        return Argument(
            "With a = x[i][j] and b = x[j][i], the law ties the four different cells (i, j), "
            f"(j, i), (a, b) and (b, a) together. So the {cells} cells off the diagonal fall into "
            "fours, which they cannot.",
            lambda: len(list(combinations(self.values, 2))) % 2 == 1,
        )

    def shortcuts(self) -> list[Method]:
        if self.given or self.size > self.search_size:
            return []
        return [self._rotational(m) for m in range(self.n, 2, -1) if m % 2 and self.n % m <= 1]

    def _rotational(self, cycle: int) -> Method:
        moved = self.n - self.n % cycle

        def turn(point: int, by: int) -> int:
            return point - point % cycle + (point + by) % cycle if point < moved else point

        def orbit(cell: int, value: int) -> tuple[int, ...]:
            triple = (*divmod(cell, self.n), value)
            by = next((-point for point in triple if point < moved), 0)
            return tuple(turn(point, by) for point in triple)

        def run(_deadline: Deadline) -> Search:
            x = yield from sat.first_solution(self.encoding(orbit))
            return None if x is None else Found(x)

        return Method(f"CaDiCaL, among tables with a symmetry of order {cycle}", run, share=cycle)

    def picture(self, witness: list[int]) -> Grid | None:
        return self.grid(f"Idempotent QG3 quasigroup of order {self.n}", witness)


FAMILY = Quasigroup
