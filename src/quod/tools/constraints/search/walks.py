"""Walks that visit each vertex of a graph once, some of whose steps are given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from random import Random
from typing import Any

from quod.tools.constraints.portfolio import Found, Search
from quod.tools.constraints.search.sat import Encoding
from quod.tools.constraints.search.trees import Tree, members

_TURN_ROUND = 0.1  # the chance that an open walk goes on from its other end
_Node = tuple[tuple[int, ...], int]  # the walk so far, and the unvisited vertices


@dataclass(frozen=True)
class Walks:
    neighbours: Sequence[int]  # a bit mask for each vertex
    fixed: Mapping[int, int]  # from a step to its vertex
    closed: bool

    @cached_property
    def _possible(self) -> list[int]:
        """For each step, the vertices that are not too far from the given ones."""
        size = len(self.neighbours)
        others = (1 << size) - 1 & ~reduce(or_, (1 << v for v in self.fixed.values()), 0)
        masks = [1 << self.fixed[step] if step in self.fixed else others for step in range(size)]
        reach: dict[int, int] = {}
        steps = self._steps()
        for here, there in [*steps, *((b, a) for a, b in reversed(steps))] * 2:
            if masks[here] not in reach:
                near = (self.neighbours[v] for v in members(masks[here]))
                reach[masks[here]] = reduce(or_, near, 0)
            masks[there] &= reach[masks[here]]
        return masks

    def _steps(self) -> list[tuple[int, int]]:
        size = len(self.neighbours)
        return [(step, (step + 1) % size) for step in range(size - (not self.closed))]

    def tree(self, random: Random | None = None) -> Tree:
        """Warnsdorff's rule: go first where the fewest ways lead on."""
        neighbours, possible, size = self.neighbours, self._possible, len(self.neighbours)
        tie = random.random if random else lambda: 0

        def branches(walk: tuple[int, ...], left: int) -> Iterator[_Node]:
            options = possible[len(walk)] & left
            if walk:
                options &= neighbours[walk[-1]]
            home = 1 << walk[0] if walk and self.closed else 0
            if home and not neighbours[walk[0]] & left:
                return
            if walk:
                # A neighbour with one way on must come next, unless the walk can end there.
                near = members(neighbours[walk[-1]] & left)
                tight = [v for v in near if (neighbours[v] & (left | home)).bit_count() < 2]
                ends = 0 if self.closed else possible[-1]
                if len(tight) > 2 or len(urgent := [v for v in tight if not ends >> v & 1]) > 1:
                    return
                if urgent:
                    options &= 1 << urgent[0]
            for v in sorted(
                members(options), key=lambda v: (neighbours[v] & left).bit_count() + tie()
            ):
                yield (*walk, v), left ^ 1 << v

        def children(node: _Node) -> Iterator[_Node] | tuple[()] | None:
            walk, left = node
            if left:
                return branches(walk, left)
            return () if self.closed and not neighbours[walk[-1]] >> walk[0] & 1 else None

        root = ((), (1 << size) - 1)
        return Tree(root, children if all(possible) else lambda _: (), lambda n: list(n[0]), 1e-5)

    def by_rotation(self) -> Search:
        """Pósa's method: when the end is stuck, join it to an earlier vertex and turn the tail."""
        size, random = len(self.neighbours), Random(0)
        near = [members(mask) for mask in self.neighbours]
        last = self.fixed.get(size - 1)
        ends = {0} if self.closed else {0, size - 1}
        if self.fixed.keys() - ends or last == self.fixed.get(0, -1) or not all(near):
            return None
        # The vertex that must come last is kept aside, and the walk must end next to it.
        others = [v for v in range(size) if v != last]
        walk = [self.fixed.get(0, others[0])]
        left = sum(1 << v for v in others) ^ 1 << walk[0]
        goal = self.fixed[0] if self.closed else last
        while left or not (goal is None or self.neighbours[walk[-1]] >> goal & 1):
            if onward := members(self.neighbours[walk[-1]] & left):
                walk.append(min(onward, key=lambda v: (self.neighbours[v] & left).bit_count()))
                left ^= 1 << walk[-1]
            elif 0 not in self.fixed and random.random() < _TURN_ROUND:
                walk.reverse()
            elif (pivot := random.choice(near[walk[-1]])) != last:
                after = walk.index(pivot) + 1
                walk[after:] = reversed(walk[after:])
            yield 5e-6 + 2e-8 * size
        return Found(walk if last is None else [*walk, last])

    def encode(self, cnf: Encoding) -> None:
        for step, mask in enumerate(self._possible):
            for vertex, literal in cnf.has[step].items():
                if not mask >> vertex & 1:
                    cnf.add(-literal)
        cnf.permutations([range(len(self.neighbours))])
        for a, b in self._steps():
            for here, there in ((a, b), (b, a)):
                for vertex in members(self._possible[here]):
                    onward = (cnf.has[there][v] for v in members(self.neighbours[vertex]))
                    cnf.add(-cnf.has[here][vertex], *onward)

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        moves = [[u, v] for u, mask in enumerate(self.neighbours) for v in members(mask)]
        steps = [cp.Table([x[a], x[b]], moves) if moves else False for a, b in self._steps()]
        return [cp.AllDifferent(x), *steps]
