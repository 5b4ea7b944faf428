"""What Latin squares, Sudokus and orthogonal pairs share."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random
from typing import Any

from quod.tools.constraints.family import Parameters
from quod.tools.constraints.portfolio import Found, Impossible, Search
from quod.tools.constraints.search.trees import Tree, members

Groups = Sequence[Sequence[int]]


def lines(n: int) -> list[list[int]]:
    """The cells of each row and each column."""
    rows = [list(range(i * n, i * n + n)) for i in range(n)]
    return rows + [list(range(j, n * n, n)) for j in range(n)]


def _peers(groups: Groups, size: int) -> list[set[int]]:
    peers: list[set[int]] = [set() for _ in range(size)]
    for group in groups:
        for cell in group:
            peers[cell].update(other for other in group if other != cell)
    return peers


def tree(
    groups: Groups, values: range, fixed: Mapping[int, int], random: Random | None = None
) -> Tree:
    """Fills the cell with the fewest open values first; no group holds a value twice."""
    size = len(values) ** 2
    peers = _peers(groups, size)
    every = sum(1 << value for value in values)

    def branches(open_: list[int], left: list[int]) -> Iterator[tuple[list[int], list[int]]]:
        cell = min(left, key=lambda other: open_[other].bit_count())
        rest = [other for other in left if other != cell]
        options = members(open_[cell])
        for value in random.sample(options, len(options)) if random else options:
            now = open_.copy()
            now[cell] = 1 << value
            for peer in peers[cell]:
                now[peer] &= ~(1 << value)
            yield now, rest

    return Tree(
        ([1 << fixed[cell] if cell in fixed else every for cell in range(size)], list(range(size))),
        lambda node: branches(*node) if node[1] else None,
        lambda node: [mask.bit_length() - 1 for mask in node[0]],
        node_seconds=2e-7 * size,
    )


def clues(square: list[int], groups: Groups, wanted: Parameters, random: Random) -> dict[int, int]:
    """`density` per cent of a full square, and `stray` other values that clash with no clue."""
    cells = random.sample(range(len(square)), len(square))
    shown = len(cells) * wanted["density"] // 100
    found = {cell: square[cell] for cell in cells[:shown]}
    peers = _peers(groups, len(square))
    for cell in cells[shown : shown + wanted.get("stray", 0)]:
        if options := set(square) - {square[cell], *(found.get(peer) for peer in peers[cell])}:
            found[cell] = random.choice(sorted(options))
    return dict(sorted(found.items()))


def orthogonal_pair(n: int, exhaustive: bool) -> Search:
    """A square has an orthogonal mate exactly when its cells split into n transversals.

    Permuting rows and columns keeps that property, so it is enough to try the squares whose first
    row and column are in order.
    """
    fixed = {i: i for i in range(n)} | {i * n: i for i in range(n)}
    for seed in [None] if exhaustive else count():
        for square in tree(
            lines(n), range(n), fixed, Random(seed) if seed is not None else None
        ).walk():
            yield 2e-4
            if square is not None:
                finding = yield from _mates(n, square).first()
                if isinstance(finding, Found):
                    return finding
                if not exhaustive:
                    break
    return Impossible()


def _mates(n: int, square: list[int]) -> Tree:
    # Each partial transversal as a mask of its cells, and one of its columns and symbols.
    partial = [(0, 0)]
    for row in range(n):
        steps = [(1 << i, 1 << i % n | 1 << n + square[i]) for i in range(row * n, row * n + n)]
        partial = [(c | cell, u | use) for c, u in partial for cell, use in steps if not u & use]
    transversals = [cells for cells, _ in partial]
    through = [0] * (n * n)
    for i, cells in enumerate(transversals):
        for cell in members(cells):
            through[cell] |= 1 << i

    def branches(chosen: tuple[int, ...], open_: int, left: int) -> Iterator[Any]:
        scarcest = min((through[cell] & open_ for cell in members(left)), key=int.bit_count)
        for i in members(scarcest):
            rest = open_
            for cell in members(transversals[i]):
                rest &= ~through[cell]
            yield (*chosen, transversals[i]), rest, left ^ transversals[i]

    def solution(node: Any) -> list[int]:
        symbol = {cell: s for s, cells in enumerate(node[0]) for cell in members(cells)}
        return square + [symbol[cell] for cell in range(n * n)]

    root = ((), (1 << len(transversals)) - 1, (1 << n * n) - 1)
    return Tree(root, lambda node: branches(*node) if node[2] else None, solution, 4e-5)
