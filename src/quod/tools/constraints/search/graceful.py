"""Graceful labellings, built from the largest difference down, where the choices are fewest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from quod.tools.constraints.search.trees import Tree


@dataclass(frozen=True)
class Labelling:
    """Any graph, with given labels on some vertices and edges."""

    size: int
    edges: Sequence[tuple[int, int]]
    labels: Mapping[int, int]
    differences: Mapping[int, int]

    def tree(self, random: Random) -> Tree:
        top = len(self.edges)
        reserved = set(self.differences.values())
        near: list[list[tuple[int, int | None]]] = [[] for _ in range(self.size)]
        for i, (u, v) in enumerate(self.edges):
            near[u].append((v, self.differences.get(i)))
            near[v].append((u, self.differences.get(i)))

        def extended(x: dict[int, int], left: int, new: Mapping[int, int]) -> Iterator[Any]:
            x = x.copy()
            for vertex, label in new.items():
                if not 0 <= label <= top or label in x.values():
                    return
                for other, wanted in near[vertex]:
                    if other in x:
                        gap = abs(label - x[other])
                        if not left >> gap & 1 or (
                            gap in reserved if wanted is None else gap != wanted
                        ):
                            return
                        left ^= 1 << gap
                x[vertex] = label
            yield x, left

        def branches(x: dict[int, int] | None, left: int) -> Iterator[Any]:
            if x is None:
                yield from extended({}, left, self.labels)
                return
            gap = left.bit_length() - 1
            moves = []
            for u in range(self.size):
                for v, wanted in near[u]:
                    if v in x or wanted != (gap if gap in reserved else None):
                        continue
                    if u in x:
                        moves += [{v: x[u] + gap}, {v: x[u] - gap}]
                    else:
                        moves += [{u: low, v: low + gap} for low in range(top - gap + 1)]
            moves.sort(key=lambda move: len(move) + random.random())
            for move in moves:
                yield from extended(x, left, move)

        return Tree(
            (None, (2 << top) - 2),
            lambda node: branches(*node) if node[0] is None or node[1] else None,
            lambda node: [node[0].get(v, 0) for v in range(self.size)],
            node_seconds=5e-5,
        )
