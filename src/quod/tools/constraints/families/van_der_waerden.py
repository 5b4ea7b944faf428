"""Colouring 1 to n so that no arithmetic progression of L terms has one colour."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import and_
from typing import Any, ClassVar

from quod.core.figure import Table
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.cnf import MAX_CLAUSES
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, trees


@dataclass(frozen=True, kw_only=True)
class VanDerWaerden(ArrayFamily):
    n: int
    k: int  # colours
    L: int  # terms

    name = "van_der_waerden"
    limits: ClassVar = {"n": (1, 1000), "k": (1, 100), "L": (2, 100)}
    wording = Wording(
        definition=(
            "(van der Waerden)? ({k}? (color | coloring of) numbers? {1..n}"
            " | numbers? {1..n} can? is {k}? colored)",
            "(no | without | avoiding) monochromatic ({L} term arithmetic progression"
            " | arithmetic progression (of length {L} | (of | with) {L} terms))"
            " | no ({L} term arithmetic progression | arithmetic progression (of length {L}"
            " | (of | with) {L} terms)) (is monochromatic | (has | is) (only | all)? one color)",
        ),
        details=(
            "(with | using | in) {k} colors (numbered {0..k-1})? | red (and | or) blue {k=2}",
            "van der Waerden",
            "there is no a >= 1, d >= 1 with a + {L-1} * d <= {n} where the {L} positions"
            " a, a+d, ..., a + {L-1} * d all share the same color",
        ),
    )
    task = (
        "Colour the numbers 1 to {n} with {k} colours, numbered 0 to {k-1}, so that no arithmetic "
        "progression of {L} terms has only one colour."
    )
    layout = "Entry i, counting from 0, is the colour of the number i+1."
    counting = "The colours are distinguishable, and need not all be used."
    values_are_labels = True
    easy: ClassVar = {"n": [6, 30], "k": [2, 3], "L": 3}
    hard: ClassVar = {"n": [25, 70], "k": [2, 4], "L": [3, 4]}

    @property
    def size(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(self.k)

    @property
    def searchable(self) -> bool:
        return self.n**2 * self.k <= MAX_CLAUSES

    def violation(self, x: list[int]) -> str | None:
        for start, step in product(range(self.n), range(1, self.n)):
            terms = x[start : start + step * self.L : step]
            if len(terms) == self.L and len(set(terms)) == 1:
                return f"The progression from {start + 1} with step {step} has one colour."
        return None

    def _progressions(self) -> Iterator[range]:
        for step in range(1, self.n):
            span = step * (self.L - 1)
            yield from (range(i, i + span + 1, step) for i in range(self.n - span))

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.any([x[i] != x[terms[0]] for i in terms[1:]]) for terms in self._progressions()]

    def encode(self, cnf: sat.Encoding) -> None:
        for terms, colour in product(self._progressions(), self.values):
            cnf.add(*(-cnf.has[i][colour] for i in terms))

    def shortcuts(self) -> list[Method]:
        return [trees.backtracking("backtracking", self._tree)]

    def _tree(self) -> trees.Tree:
        """Colours from left to right. For each colour, a mask holds the places that it has lost."""
        every = (1 << self.n) - 1
        # For each place: the earlier terms of a progression in which it is last but one.
        ending: list[list[tuple[int, int]]] = [[] for _ in range(self.n)]
        for terms in self._progressions():
            ending[terms[-2]].append((sum(1 << i for i in terms[:-2]), 1 << terms[-1]))

        def branches(x: tuple[int, ...], held: list[int], lost: list[int]) -> Iterator[Any]:
            place = len(x)
            # Without given values the unused colours are alike, so one stands for all.
            for colour in self.values if self.fixed else self.values[: max(x, default=-1) + 2]:
                if lost[colour] >> place & 1:
                    continue
                now_held, now_lost = held.copy(), lost.copy()
                now_held[colour] |= 1 << place
                for earlier, last in ending[place]:
                    if held[colour] & earlier == earlier:
                        now_lost[colour] |= last
                if not reduce(and_, now_lost, every):
                    yield (*x, colour), now_held, now_lost

        lost = [sum(1 << i for i, c in self.fixed.items() if c != colour) for colour in self.values]
        return trees.Tree(
            ((), [0] * self.k, lost),
            lambda node: branches(*node) if len(node[0]) < self.n else None,
            lambda node: list(node[0]),
        )

    def picture(self, witness: list[int]) -> Table:
        rows = [
            [
                str(colour),
                " ".join(str(i + 1) for i, entry in enumerate(witness) if entry == colour),
            ]
            for colour in self.values
        ]
        title = f"No progression of {self.L} terms in one colour"
        return Table(kind="table", title=title, header=["colour", "numbers"], rows=rows)


FAMILY = VanDerWaerden
