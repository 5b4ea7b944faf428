"""Subsets with a given sum."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, product

from quod.tools.constraints.portfolio import MAX_LISTED, Counted, Search
from quod.tools.constraints.search.trees import MOST_REMEMBERED, Tree

_MOST_SUMS = 2_500_000  # in the tables of both halves
_Table = dict[int, int]  # from a sum to the number of ways to make it
_Node = tuple[int, int, int, int]  # how many are decided, the chosen as a mask, sum and size


@dataclass(frozen=True)
class SubsetSearch:
    """A solution has a 1 for each chosen number, and at least one 1."""

    numbers: Sequence[int]
    target: int
    size: int | None
    fixed: Mapping[int, int]

    def _options(self, place: int) -> tuple[int, ...]:
        return (self.fixed[place],) if place in self.fixed else (1, 0)

    def tree(self, every_solution: bool = False) -> Tree:
        """Large numbers first, while the rest can still make up the difference."""
        n = len(self.numbers)
        order = sorted(range(n), key=lambda i: (i not in self.fixed, -abs(self.numbers[i])))
        least, most = (
            [*accumulate((end(self.numbers[i], 0) for i in reversed(order)), initial=0)][::-1]
            for end in (min, max)
        )
        seen: set[tuple[int, int, int]] = set()

        def children(node: _Node) -> Iterable[_Node] | None:
            depth, chosen, total, size = node
            if not least[depth] <= self.target - total <= most[depth]:
                return ()
            if self.size is not None and not size <= self.size <= size + n - depth:
                return ()
            if depth == n:
                return None if size else ()
            state = depth, total, size if self.size else min(size, 1)
            if state in seen:
                return ()
            if not every_solution and len(seen) < MOST_REMEMBERED:
                seen.add(state)
            i = order[depth]
            return [
                (depth + 1, chosen | bit << i, total + bit * self.numbers[i], size + bit)
                for bit in self._options(i)
            ]

        return Tree((0, 0, 0, 0), children, lambda node: [node[1] >> i & 1 for i in range(n)], 2e-6)

    def count_by_halves(self, examples: int = MAX_LISTED) -> Search:
        """Tabulates the sums of each half of the numbers, and matches them up."""
        n = len(self.numbers)
        # One key holds both a sum and, if it matters, a size.
        keys = [number * (n + 1) + bool(self.size) for number in self.numbers]
        wanted = self.target * (n + 1) + (self.size or 0)
        halves = range(0, n, 2), range(1, n, 2)
        tables = []
        for half in halves:
            if (layers := (yield from self._tabulate(half, keys))) is None:
                return None
            tables.append(layers)
        first, second = (layers[-1] for layers in tables)
        matches = [key for key in first if wanted - key in second]
        total = sum(first[key] * second[wanted - key] for key in matches)
        total -= wanted == 0 and not any(self.fixed.values())  # the empty set

        def solutions() -> Iterator[list[int]]:
            for key in matches:
                sides = zip(halves, tables, (key, wanted - key), strict=True)
                masks = (
                    islice(self._masks(half, layers, keys, share), examples + 1)
                    for half, layers, share in sides
                )
                for chosen in filter(None, map(sum, product(*masks))):
                    yield [chosen >> i & 1 for i in range(n)]

        return Counted(total, [*islice(solutions(), examples)])

    def _tabulate(
        self, half: range, keys: list[int]
    ) -> Generator[float, None, list[_Table] | None]:
        layers: list[_Table] = [{0: 1}]
        held = 0
        for i in half:
            table: _Table = {}
            for bit in self._options(i):
                for before, ways in layers[-1].items():
                    key = before + bit * keys[i]
                    table[key] = table.get(key, 0) + ways
            layers.append(table)
            if (held := held + len(table)) > _MOST_SUMS // 2:
                return None
            yield 3e-7 * len(table)
        return layers

    def _masks(self, half: range, layers: list[_Table], keys: list[int], key: int) -> Iterator[int]:
        pending = [(len(half), key, 0)]
        while pending:
            depth, key, chosen = pending.pop()
            if depth == 0:
                yield chosen
                continue
            i = half[depth - 1]
            for bit in self._options(i):
                if key - bit * keys[i] in layers[depth - 1]:
                    pending.append((depth - 1, key - bit * keys[i], chosen | bit << i))
