"""Pigeons into holes, at most one to a hole."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from quod.core.figure import Table
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat
from quod.tools.constraints.search.arguments import Argument


@dataclass(frozen=True, kw_only=True)
class Pigeons(ArrayFamily):
    n: int
    holes: int

    name = "pigeons"
    limits: ClassVar = {"n": (1, 100_000), "holes": (1, 100_000)}
    wording = Wording(
        names=("pigeonhole (problem | principle)? (with | for) {n} pigeons and {holes} holes",),
        definition=(
            "(@place | assign)? {n} pigeons can? (@placed | fit | sit)? (in | into | to) {holes}"
            " (holes | pigeonholes)",
            "each hole @have @atmost one pigeon | @atmost one pigeon? (per | in each | to a) hole"
            " | no two pigeons? (share | are? in the same) hole"
            " | each pigeon? (in | has) its own hole | no hole @have"
            " (two | more than one) pigeons?",
        ),
        details=(
            "each pigeon must be assigned to exactly one hole",
            "(holes are)? numbered {0..holes-1}",
        ),
    )
    task = (
        "Put {n} pigeons into {holes} holes, numbered 0 to {holes-1}, so that no two pigeons share "
        "a hole."
    )
    layout = "Entry i is the hole of pigeon i."
    counting = "The pigeons are distinguishable, and so are the holes."
    often_counted_up_to_symmetry = True
    values_are_labels = True
    search_size = 200
    easy: ClassVar = {"n": [3, 12], "holes": [3, 12]}
    hard: ClassVar = {"n": [15, 40], "holes": [15, 40]}

    @property
    def size(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(self.holes)

    def violation(self, x: list[int]) -> str | None:
        return None if (hole := repeated(x)) is None else f"Hole {hole} has two pigeons."

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.AllDifferent(x)]

    def encode(self, cnf: sat.Encoding) -> None:
        for hole in self.values:
            cnf.at_most_one(pigeon[hole] for pigeon in cnf.has)

    def argument(self) -> Argument | None:
        if (hole := repeated(self.fixed.values())) is not None:
            return Argument(
                f"Two pigeons are given hole {hole}.",
                lambda: len(set(self.fixed.values())) < len(self.fixed),
            )
        if self.n <= self.holes:
            return None
        return Argument(
            f"{self.holes} holes take at most {self.holes} pigeons, and there are {self.n}.",
            lambda: math.perm(self.holes, self.n) == 0,
        )

    def shortcuts(self) -> list[Method]:
        return [self.construction("taking the free holes in order", self._in_order)]

    def _in_order(self) -> Iterator[list[int]]:
        taken = set(self.fixed.values())
        if self.n <= self.holes and len(taken) == len(self.fixed):
            free = (hole for hole in self.values if hole not in taken)
            yield [self.fixed[i] if i in self.fixed else next(free) for i in range(self.n)]

    def picture(self, witness: list[int]) -> Table | None:
        if self.n > MAX_PICTURE_CELLS:
            return None
        rows = [[str(pigeon), str(hole)] for pigeon, hole in enumerate(witness)]
        return Table(kind="table", title="Pigeons in holes", header=["pigeon", "hole"], rows=rows)


FAMILY = Pigeons
