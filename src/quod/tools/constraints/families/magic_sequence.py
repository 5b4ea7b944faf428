"""Magic sequences: entry i says how often i occurs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from quod.core.figure import Table
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import trees

_SMALLEST_REGULAR = 7


@dataclass(frozen=True, kw_only=True)
class MagicSequence(ArrayFamily):
    n: int

    name = "magic_sequence"
    limits: ClassVar = {"n": (1, 100_000)}
    wording = Wording(
        names=("@many? (magic | self-describing | self-descriptive) (sequence | series)",),
        details=(
            "@length | @order",
            "sequence x[0], x[1], ..., x {n-1}",
            "each? (x[i] | entry i) (equals | is) the (count of how many | number of) times that? i"
            " @appear in (the sequence | it)",
            "counting i from 0",
        ),
    )
    task = (
        "Find a magic sequence of length {n}: counting i from 0, entry i is the number of times "
        "that i occurs in the sequence."
    )
    layout = "The entries are the sequence in order."
    counting = "Sequences that differ in any entry count separately."
    search_size = 200
    easy: ClassVar = {"n": [2, 16]}
    hard: ClassVar = {"n": [17, 60]}

    @property
    def size(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(self.n + 1)

    def violation(self, x: list[int]) -> str | None:
        times = Counter(x)
        for i, entry in enumerate(x):
            if times[i] != entry:
                return f"Entry {i} is {entry}, but {i} occurs {times[i]} times."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [cp.sum([entry == i for entry in x]) == x[i] for i in range(self.n)]

    def shortcuts(self) -> list[Method]:
        regular = [self.n - 4, 2, 1, *[0] * (self.n - _SMALLEST_REGULAR), 1, 0, 0, 0]
        return [
            self.construction(
                "the general pattern", lambda: [regular] * (self.n >= _SMALLEST_REGULAR)
            ),
            trees.backtracking("backtracking", self._tree),
        ]

    def own_counters(self) -> list[Method]:
        return [trees.counting(self._tree)]

    def _tree(self) -> trees.Tree:
        """The entries add up to n, so those above 0 are a partition of n, which fixes them all."""

        def entries(parts: tuple[int, ...]) -> list[int]:
            return [self.n - len(parts), *(parts.count(i) for i in range(1, self.n))]

        def children(parts: tuple[int, ...]) -> Iterable[tuple[int, ...]] | None:
            if left := self.n - sum(parts):
                return ((*parts, part) for part in range(min((left, *parts[-1:])), 0, -1))
            x = entries(parts)
            own = tuple(sorted(filter(None, x), reverse=True)) == parts
            return None if own and all(x[i] == v for i, v in self.fixed.items()) else ()

        return trees.Tree((), children, entries, node_seconds=1e-6 * self.n)

    def picture(self, witness: list[int]) -> Table | None:
        rows = [[str(i), str(times)] for i, times in enumerate(witness) if times]
        return Table(kind="table", title="Magic sequence", header=["value", "times"], rows=rows)


FAMILY = MagicSequence
