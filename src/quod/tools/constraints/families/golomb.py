"""Golomb rulers: marks whose distances all differ."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, count, pairwise
from typing import Any, ClassVar, Self

from quod.core.errors import LimitError
from quod.core.figure import Table
from quod.tools.constraints.arrays import ArrayFamily, Given, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import fields, trees
from quod.tools.constraints.search.arguments import Argument


@dataclass(frozen=True, kw_only=True)
class Golomb(ArrayFamily):
    n: int
    longest: int | None = None  # a bound on the last mark

    name = "golomb"
    limits: ClassVar = {"n": (1, 200), "longest": (0, 10**7)}
    wording = Wording(
        names=(
            "Golomb ruler | Golomb {n}",
            "(shortest possible? | optimal | (length of the)? (shortest | optimal))"
            " ({n} mark)? Golomb ruler {optimise=1}",
        ),
        definition=(
            "ruler",
            "all? pairwise? (distances | differences) between (pairs of)? marks @distinct"
            " | no two pairs of marks are the same distance apart",
        ),
        details=(
            "@place? {n} marks | order {n}",
            "set of {n} integers marks?",
            "(length (of | is)? @atmost | no longer than) {longest}",
            "(@smallest | shortest possible?) length {optimise=1}",
            "(length (of | is | =)? exactly?) {exactly}",
            "first mark must? is? at position? 0 | starting at 0",
        ),
    )
    task = (
        "Find a ruler with {n} marks{bound_text}, so that the distances between pairs of marks are "
        "all different. The first mark is at 0."
    )
    layout = "The entries are the marks in increasing order."
    optimises = True
    search_size = 30
    easy: ClassVar = {"n": [4, 7], "longest": [5, 35]}
    hard: ClassVar = {"n": [8, 10], "longest": [28, 70]}

    @property
    def size(self) -> int:
        return self.n

    @cached_property
    def values(self) -> range:
        if self.longest is not None:
            return range(self.longest + 1)
        # Fewer than n^3 places are ruled out for each mark after the last given one.
        return range(max([0, *self.fixed.values()]) + self.n**4 + 1)

    def allows(self, entry: int) -> bool:
        return entry >= 0 and (self.longest is None or entry <= self.longest)

    @property
    def bound_text(self) -> str:
        return "" if self.longest is None else f" and length at most {self.longest}"

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        if (length := facts.pop("exactly", None)) is not None and "n" in facts:
            facts["given"] = (Given("x", facts["n"] - 1, length),)
            return not facts.get("optimise")
        return True

    def validate(self) -> None:
        super().validate()
        if self.highest > self.limits["longest"][1] + self.n**4:
            raise LimitError(f"The limit on a given mark is {self.limits['longest'][1]:,}.")

    def violation(self, x: list[int]) -> str | None:
        if x[0] != 0 or any(a >= b for a, b in pairwise(x)):
            return "The marks must start at 0 and increase."
        if twice := repeated(b - a for a, b in combinations(x, 2)):
            return f"The distance {twice} appears twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        distances = [b - a for a, b in combinations(x, 2)]
        distinct = [cp.AllDifferent(distances)] if distances else []
        return [x[0] == 0, *(a < b for a, b in pairwise(x)), *distinct]

    def argument(self) -> Argument | None:
        pairs = self.n * (self.n - 1) // 2
        if self.longest is None or pairs <= self.longest:
            return None
        return Argument(
            f"The marks have {pairs} different distances, so one exceeds {self.longest}.",
            lambda: len(list(combinations(range(self.n), 2))) >= len(self.values),
        )

    def shortcuts(self) -> list[Method]:
        methods = [replace(trees.backtracking("backtracking", self._tree), share=3)]
        if self.longest is not None or self.n > self.search_size:
            methods.insert(0, self.construction("Ruzsa's construction", self._modular))
        return methods

    def _modular(self) -> Iterator[list[int]]:
        """The shortest runs of n marks on modular rulers of p - 1 marks."""
        p = next(filter(fields.is_prime, count(self.n + 1)))
        field, modulus = fields.field(p), p * (p - 1)
        assert field
        cycle = [(p * i + (p - 1) * power) % modulus for i, power in enumerate(field.powers)]
        for unit in (a for a in range(1, modulus) if math.gcd(a, modulus) == 1):
            marks = sorted(unit * mark % modulus for mark in cycle)
            marks += [mark + modulus for mark in marks]
            start = min(range(p - 1), key=lambda i: marks[i + self.n - 1] - marks[i])
            if marks[start + self.n - 1] - marks[start] <= self.highest:
                yield [mark - marks[start] for mark in marks[start : start + self.n]]

    def _tree(self) -> trees.Tree:
        """A node holds, as masks, the distances back to its marks, those used, and steps barred."""
        n, fixed = self.n, self.fixed
        ends = {n - 1: self.highest} | fixed
        # The marks from i to j have comb(j - i + 1, 2) different distances.
        room = [
            min(end - math.comb(j - i + 1, 2) for j, end in ends.items() if j >= i)
            for i in range(n)
        ]

        def branches(x: tuple[int, ...], back: int, used: int, barred: int) -> Iterator[Any]:
            i = len(x)
            for mark in range(max(x[-1] + 1, fixed.get(i, 0)), room[i] + 1):
                step = mark - x[-1]
                if not barred >> step & 1:
                    new = back << step
                    yield (*x, mark), new | 1, used | new, barred >> step | used | new

        def children(node: Any) -> Iterable[Any] | None:
            return () if fixed.get(0) else None if len(node[0]) == n else branches(*node)

        return trees.Tree(((0,), 1, 0, 0), children, lambda node: list(node[0]), 2e-6)

    def harder(self, witness: Any) -> tuple[int, Self]:
        return witness[-1], replace(self, longest=witness[-1] - 1)

    def picture(self, witness: list[int]) -> Table:
        rows = [
            [str(mark), " ".join(str(mark - earlier) for earlier in reversed(witness[:i]))]
            for i, mark in enumerate(witness)
        ]
        title = f"Golomb ruler of length {witness[-1]}"
        return Table(kind="table", title=title, header=["mark", "distances back"], rows=rows)


FAMILY = Golomb
