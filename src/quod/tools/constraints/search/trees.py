"""Backtracking. A family describes its tree of partial solutions, and this module walks it."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from quod.core.deadline import Deadline
from quod.tools.constraints.portfolio import Counted, Found, Impossible, Method, Search

MOST_REMEMBERED = 1_000_000  # dead ends; one that is forgotten costs only time

_NODES_A_TURN = 500
_END = object()


@dataclass
class Tree:
    root: Any
    children: Callable[[Any], Iterable[Any] | None]  # None for a node that is a solution
    solution: Callable[[Any], list[int]]
    node_seconds: float = 5e-6

    def walk(self) -> Iterator[list[int] | None]:
        """Each solution, with None after every so many nodes."""
        stack: list[Iterator[Any]] = [iter((self.root,))]
        nodes = 0
        while stack:
            node = next(stack[-1], _END)
            if node is _END:
                stack.pop()
                continue
            nodes += 1
            if nodes % _NODES_A_TURN == 0:
                yield None
            if (children := self.children(node)) is None:
                yield self.solution(node)
            else:
                stack.append(iter(children))

    def first(self, turns: float = float("inf")) -> Search:
        """A solution, Impossible, or None if the turns run out first."""
        for x in self.walk():
            if x is not None:
                return Found(x)
            yield _NODES_A_TURN * self.node_seconds
            if (turns := turns - 1) <= 0:
                return None
        return Impossible()


def backtracking(name: str, build: Callable[[], Tree]) -> Method:
    """The tree must hold a solution whenever the problem has one."""
    return Method(name, lambda _deadline: build().first(), engine="backtracking")


def restarting(name: str, build: Callable[[Random], Tree]) -> Method:
    """Backtracking that starts again in a new random order, with ever more patience."""
    return Method(name, lambda _deadline: with_restarts(build), engine="backtracking")


def with_restarts(build: Callable[[Random], Tree]) -> Search:
    random = Random(0)
    for attempt in count(1):
        # Mostly short runs; one twice as long comes half as often.
        if finding := (yield from build(random).first(attempt & -attempt)):
            return finding
    return None


def counting(build: Callable[[], Tree]) -> Method:
    """The tree must hold each solution exactly once."""

    def run(_deadline: Deadline) -> Generator[float, None, Counted]:
        tree, counted = build(), Counted(0, [])
        for x in tree.walk():
            if x is None:
                yield _NODES_A_TURN * tree.node_seconds
            else:
                counted.add(x)
        return counted

    return Method("backtracking", run, engine="backtracking", share=4)


def members(mask: int) -> list[int]:
    """The positions of a number's set bits, rising."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return found
