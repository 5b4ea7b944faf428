"""Balanced incomplete block designs, with Steiner triple systems and finite planes among them."""

import math
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError
from quod.core.figure import Table
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, ArrayFamily
from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import designs
from quod.tools.constraints.search.arguments import Argument

MAX_ENTRIES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Bibd(ArrayFamily):
    v: int
    k: int
    ld: int  # lambda

    name = "bibd"
    limits: ClassVar = {"v": (2, 1000), "k": (2, 1000), "ld": (1, 1000)}
    wording = Wording(
        names=(
            "BIBD | (balanced incomplete)? block design",
            "(BIBD | block design) (with parameters)? (v k lambda =)?"
            " ({v} {k} {ld} | {v} {b} {r} {k} {ld})",
            "(2 -)? ({v} {k} {ld} | {v} {b} {r} {k} {ld}) -?"
            " (BIBD | (balanced incomplete)? block? design)",
            "(Steiner triple system STS? | STS) {k=3} {ld=1} ((order | of order)? {v})?",
            "Steiner system S? 2 {k} {v} {ld=1}",
            "Fano plane {v=7} {k=3} {ld=1}",
            "finite? projective plane of order {plane} {ld=1} {projective=1}",
            "finite? affine plane of order {plane} {ld=1}",
        ),
        definition=(
            "arrange? (v =)? {v} (points | elements set? | treatments | varieties | people) into?",
            "{b}? (blocks | subsets | committees) (of size? | with) (k =)? {k} (points | people)?"
            " | block size (k =)? {k}"
            " | each block @have exactly? {k} points",
            "each (pair (of distinct? (points | people))? | two (points | people))"
            " (@appear | lies | is | serves) together? ((in | on) exactly? (lambda =)? {ld} common?"
            " (blocks | subsets | committees) | @once {ld=1}"
            " | exactly? twice {ld=2})",
        ),
        details=(
            "(b =)? {b} blocks",
            "lambda =? {ld} | r = {r} | b = {b}",
            "each point (@appear | lies | is)? in (r | exactly? {r}) blocks",
            "(v x b | {v} x {b})? binary? incidence matrix x?",
            "each row sums to (r =)? {r}",
            "each column sums to (k =)? {k} (each block has k points)?",
            "for each pair of distinct rows i1, i2: the inner product Sum_j x[i1][j] * x[i2][j]"
            " = lambda = {ld} (each pair of points appears in exactly lambda common blocks)?",
            "blocks may repeat",
        ),
    )
    task = (
        "Build a block design on {v} points with {b} blocks of size {k}, so that each point lies "
        "in {r} blocks and each pair of points lies together in exactly {ld} blocks. Blocks may "
        "repeat."
    )
    layout = "Entry i * {b} + j is 1 if point i lies in block j, and 0 if not."
    easy: ClassVar = {"v": [6, 13], "k": [3, 4], "ld": [1, 2]}
    hard: ClassVar = {"v": [12, 21], "k": [3, 6], "ld": [1, 4]}

    @property
    def r(self) -> int:
        return self.ld * (self.v - 1) // (self.k - 1)

    @property
    def b(self) -> int:
        return max(1, self.v * self.r // self.k)

    @property
    def size(self) -> int:
        return self.v * self.b

    @property
    def width(self) -> int:
        return self.b

    @property
    def values(self) -> range:
        return range(2)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        if (order := facts.pop("plane", None)) is None:
            return True
        extra = facts.pop("projective", 0)
        shape = {"v": order * order + extra * (order + 1), "k": order + extra}
        return all(facts.setdefault(name, value) == value for name, value in shape.items())

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        v, k, ld = (parameters[name] for name in ("v", "k", "ld"))
        if k < 2 or ld * (v - 1) % (k - 1) or ld * v * (v - 1) % (k * (k - 1)):
            raise InputError("The number of blocks is not whole.")
        return parameters

    def validate(self) -> None:
        super().validate()
        if self.size > MAX_ENTRIES:
            raise LimitError(f"The limit on an incidence matrix is {MAX_ENTRIES:,} entries.")

    def violation(self, x: list[int]) -> str | None:
        blocks_of = [{j for j, entry in enumerate(row) if entry} for row in self.rows(x)]
        for j in range(self.b):
            if (points := sum(x[j :: self.b])) != self.k:
                return f"Block {j} has {points} points, not {self.k}."
        for p, q in combinations(range(self.v), 2):
            if (shared := len(blocks_of[p] & blocks_of[q])) != self.ld:
                return f"Points {p} and {q} share {shared} blocks, not {self.ld}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        rows = self.rows(x)
        return [
            *(cp.sum(row) == self.r for row in rows),
            *(cp.sum(column) == self.k for column in zip(*rows, strict=True)),
            *(
                cp.sum([a * b for a, b in zip(one, other, strict=True)]) == self.ld
                for one, other in combinations(rows, 2)
            ),
        ]

    def argument(self) -> Argument | None:
        v, k, ld = self.v, self.k, self.ld
        pairs, in_block = ld * math.comb(v, 2), math.comb(k, 2)
        if k > v:
            return Argument(f"A block cannot hold {k} of {v} points.", lambda: not math.comb(v, k))
        if ld * (v - 1) % (k - 1):
            return Argument(
                f"A point meets the others {ld * (v - 1)} times, {k - 1} in each of its blocks, "
                f"and {k - 1} does not divide {ld * (v - 1)}.",
                lambda: 2 * pairs // v not in range(0, 2 * pairs + 1, k - 1),
            )
        if v * self.r % k:
            return Argument(
                f"The points fill {v * self.r} places in blocks, which is no multiple of {k}.",
                lambda: pairs % in_block != 0,
            )
        if k < v and self.b < v:
            return Argument(
                f"There would be {self.b} blocks. The incidence matrix has rank {v}, so there "
                f"must be at least {v} (Fisher's inequality).",
                lambda: in_block * v > pairs,
            )
        if k < v == self.b and not designs.meets_bruck_ryser_chowla(v, k, ld):
            return Argument(
                "The design would have as many blocks as points, and its parameters fail the "
                "condition of the Bruck-Ryser-Chowla theorem."
            )
        return None

    def shortcuts(self) -> list[Method]:
        def as_matrix(search: designs.Designer) -> Any:
            def run(_deadline: Deadline) -> Search:
                if (blocks := (yield from search(self.v, self.k, self.ld))) is None:
                    return None
                blocks.sort()
                return Found([int(p in block) for p in range(self.v) for block in blocks])

            return run

        if self.given or self.argument():
            return []
        return [Method(name, as_matrix(search), share=3) for name, search in designs.DESIGNERS]

    def picture(self, witness: list[int]) -> Table | None:
        if self.b > MAX_PICTURE_CELLS:
            return None
        rows = [
            [str(j), " ".join(str(p) for p, entry in enumerate(witness[j :: self.b]) if entry)]
            for j in range(self.b)
        ]
        title = f"BIBD({self.v}, {self.k}, {self.ld})"
        return Table(kind="table", title=title, header=["block", "points"], rows=rows)


FAMILY = Bibd
