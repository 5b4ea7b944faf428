"""Splitting 1 to n, or any list of whole numbers, into k parts with equal sums."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.figure import Table
from quod.tools.constraints.grading import parse_list
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import trees
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.shapes import MAX_NUMBERS, NUMBERS_PHRASE, ForEachNumber

_LARGEST_TABLE = 10**9  # bits in the table of reachable sums
_PARTS = "(subsets | sets | groups | parts | piles | lists)"


@dataclass(frozen=True, kw_only=True)
class NumberPartition(ForEachNumber):
    k: int
    numbers: tuple[int, ...] = ()  # 1 to n by default

    name = "number_partitioning"
    limits: ClassVar = {"n": (1, MAX_NUMBERS), "k": (1, MAX_NUMBERS)}
    wording = Wording(
        names=(f"@split {NUMBERS_PHRASE} into {{k}} equal-sum {_PARTS}",),
        definition=(
            f"@split {NUMBERS_PHRASE} | {NUMBERS_PHRASE} can? is @split",
            f"into {{k}} disjoint? {_PARTS}",
            f"(each | all) ({_PARTS} | of them)? (@sum | with | has) the @same (value | sum"
            " | total)"
            f" {{total/k}}? | each ({_PARTS} | of them)? @sum {{total/k}}"
            " | (with | of | having | have) @same (sums | totals)"
            " | their? (sums | totals) are all? @same",
        ),
    )
    task = "Split the numbers {number_list} into {k} parts with equal sums."
    layout = "Entry i is the part, from 0 to {k-1}, of the number in place i, counting from 0."
    values_are_labels = True
    search_size = 300
    easy: ClassVar = {"n": [5, 16], "k": [2, 4]}
    hard: ClassVar = {"n": [20, 60], "k": [3, 8]}

    @property
    def values(self) -> range:
        return range(self.k)

    @property
    def total(self) -> int:
        return sum(self.items)

    @property
    def number_list(self) -> str:
        return ", ".join(map(str, self.numbers)) or f"1 to {self.n}"

    @classmethod
    def complete(cls, facts: dict[str, Any], data: tuple[int, ...] | None) -> bool:
        return super().complete(facts, data) and min(data or [0]) >= 0

    def validate(self) -> None:
        super().validate()
        if min(self.items) < 0:
            raise InputError("None of the numbers may be negative.")

    def _parts(self, x: list[int]) -> list[list[int]]:
        parts: list[list[int]] = [[] for _ in self.values]
        for number, part in zip(self.items, x, strict=True):
            parts[part].append(number)
        return parts

    def violation(self, x: list[int]) -> str | None:
        sums = [sum(part) for part in self._parts(x)]
        return f"The sums are {sums}." if len(set(sums)) > 1 else None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        return [
            cp.sum([self.k * number * (x[i] == part) for i, number in enumerate(self.items)])
            == self.total
            for part in self.values
        ]

    def argument(self) -> Argument | None:
        share, left = divmod(self.total, self.k)
        if left:
            return Argument(
                f"The total {self.total} is no multiple of {self.k}.",
                lambda: sum(number % self.k for number in self.items) % self.k != 0,
            )
        if max(self.items) > share:
            return Argument(
                f"Each part must add up to {share}, and {max(self.items)} alone is more.",
                lambda: any(number * self.k > self.total for number in self.items),
            )
        return None

    def shortcuts(self) -> list[Method]:
        if self.argument():
            return []
        return [
            Method("filling the parts one by one", self._fill_parts, share=2),
            trees.backtracking("backtracking", self._tree),
        ]

    def _room(self) -> list[int]:
        room = [self.total // self.k] * self.k
        for i, part in self.fixed.items():
            room[part] -= self.items[i]
        return room

    def _fill_parts(self, _deadline: Deadline) -> Search:
        """Solve a subset sum for each part, with large numbers first to keep small ones in hand."""
        random, items, room = Random(0), self.items, self._room()
        if min(room) < 0 or max(room) * self.n > _LARGEST_TABLE:
            return None
        for noise in count():
            x = dict(self.fixed)
            for part, need in enumerate(room):
                left = [i for i in range(self.n) if i not in x]
                left.sort(key=lambda i: items[i] * (1 + min(noise, 9) * random.random()))
                reach, within = [1], (2 << need) - 1
                for i in left:
                    reach.append((reach[-1] | reach[-1] << items[i]) & within)
                yield 1e-6 * len(left) * (1 + need / 10_000)
                if not reach[-1] >> need:
                    break
                for i, sums in zip(reversed(left), reversed(reach[:-1]), strict=True):
                    if items[i] <= need and sums >> need - items[i] & 1:
                        x[i], need = part, need - items[i]
            else:
                return Found([x[i] for i in range(self.n)])
        return None

    def _tree(self) -> trees.Tree:
        order = sorted(set(range(self.n)) - set(self.fixed), key=lambda i: -self.items[i])

        def children(node: tuple[tuple[int, ...], list[int]]) -> Iterable[Any] | None:
            parts, room = node
            if min(room) < 0:
                return ()
            if len(parts) == len(order):
                return None
            number = self.items[order[len(parts)]]
            # Parts with the same room are alike.
            return (
                ((*parts, part), [*room[:part], space - number, *room[part + 1 :]])
                for space, part in {space: part for part, space in enumerate(room)}.items()
                if space >= number
            )

        def solution(node: Any) -> list[int]:
            x = self.fixed | dict(zip(order, node[0], strict=True))
            return [x[i] for i in range(self.n)]

        return trees.Tree(((), self._room()), children, solution)

    def read_answer(self, text: str) -> object:
        """Also the parts themselves: "{1, 4}, {2, 3}"."""
        parts = parse_list(text) or []
        pairs = [(n, i) for i, part in enumerate(parts) if isinstance(part, list) for n in part]
        if Counter(str(number) for number, _ in pairs) != Counter(map(str, self.items)):
            return super().read_answer(text)
        places = sorted(range(self.n), key=self.items.__getitem__)
        return [part for _, (_, part) in sorted(zip(places, sorted(pairs), strict=True))]

    def picture(self, witness: list[int]) -> Table:
        rows = [[str(i), " ".join(map(str, part))] for i, part in enumerate(self._parts(witness))]
        title = f"Parts that each add up to {self.total // self.k}"
        return Table(kind="table", title=title, header=["part", "numbers"], rows=rows)


FAMILY = NumberPartition
