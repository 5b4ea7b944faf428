"""Local search: add edges that break no upper limit, and when stuck take a few out.

Edges move in orbits of a permutation, so the same search covers the symmetric subclasses, where
the cages and most Ramsey graphs lie.
"""

import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import count

from quod.tools.constraints.graphs import bitgraph as bits
from quod.tools.constraints.graphs.bitgraph import Rows, members
from quod.tools.constraints.graphs.flaws import find_flaw
from quod.tools.constraints.graphs.relabel import relabel
from quod.tools.constraints.graphs.spec import Pair, Spec, pair

_RELABELLING_STEPS = 2000
_SETBACK_CHANCE = 0.1
_TRIES_A_STEP = 100


def plain_search(spec: Spec) -> Generator[None, None, Rows]:
    """Yields often, and returns only with a solution."""
    rng = random.Random(0)
    for attempt in count(1):
        climb = _Climb(spec, list(range(spec.vertices)), rng, plant=attempt % 2 == 0)
        if rows := (yield from climb.run(10 * attempt)):
            return rows
    raise AssertionError("unreachable")


def symmetric_search(spec: Spec) -> Generator[None, None, Rows]:
    """Among graphs with a cyclic symmetry. The given edges are fitted in afterwards."""
    rng = random.Random(0)
    unlabelled = replace(spec, present=frozenset(), absent=frozenset())
    for attempt in count(1):
        for shift in _permutations(spec.vertices, attempt):
            climb = _Climb(unlabelled, shift, rng, plant=rng.random() < 0.5)
            if rows := (yield from climb.run(8 + 4 * attempt)):
                renaming = relabel(spec, rows)
                try:
                    for _ in range(_RELABELLING_STEPS):
                        yield next(renaming)
                except StopIteration as finished:
                    if named := finished.value:
                        return list(named)
        yield
    raise AssertionError("unreachable")


def _permutations(n: int, attempt: int) -> Iterator[list[int]]:
    """Equal cycles, and up to two shorter ones that divide them, or a few fixed points."""
    for order in range(n, 2 if attempt < 4 else 1, -1):
        cycles, rest = divmod(n, order)
        shapes = [[order] * cycles + [1] * rest] if rest <= min(attempt, 3) else []
        if rest > 1 and order % rest == 0:
            shapes.append([order] * cycles + [rest])
        if rest > 2 and order % (rest - 1) == 0:
            shapes.append([order] * cycles + [rest - 1, 1])
        for shape in shapes:
            shift: list[int] = []
            for length in shape:
                shift += [len(shift) + (i + 1) % length for i in range(length)]
            yield shift


class _Climb:
    def __init__(self, spec: Spec, shift: list[int], rng: random.Random, plant: bool) -> None:
        self.spec, self.shift, self.rng = spec, shift, rng
        n = spec.vertices
        self.rows = bits.from_edges(n, spec.present)
        self.added: list[list[Pair]] = []
        self.tried = 0
        self.least = spec.degrees or [spec["min_degree"].low] * n
        self.most = spec.degrees or [spec["max_degree"].high] * n
        self.banned = bits.from_edges(n, spec.absent)
        # One vertex of each cycle stands for the rest.
        self.leaders = [v for v in range(n) if shift[v] <= v]
        self.radius = max(spec["girth"].low - 2, 1)
        if spec["chromatic"].high < n and (plant or spec["chromatic"].high == 2):
            self._plant_colouring(spec["chromatic"].high)

    def _plant_colouring(self, colours: int) -> None:
        """Fix even colour classes beforehand, so that no edge can need another colour."""
        classes, n = [0] * colours, len(self.rows)
        if self.spec.present:
            given = bits.find_colouring(self.rows, colours) or classes
            classes = [sum(1 << v for v in members(held) if self.rows[v]) for held in given]
        by_cycle = len(self.leaders) >= colours and self.rng.random() < 0.5
        for v in range(n):
            if not self.rows[v]:
                emptiest = min(range(colours), key=lambda c: classes[c].bit_count())
                cycle = sum(last < v for last in self.leaders) if by_cycle else 0
                classes[cycle % colours if by_cycle else emptiest] |= 1 << v
        for held in classes:
            for v in members(held):
                self.banned[v] |= held

    def run(self, rounds: int) -> Generator[None, None, Rows | None]:
        best = None
        for _ in range(rounds):
            if (yield from self._fill()):
                return self.rows
            score = self._score()
            if best is None or score >= best[0] or self.rng.random() < _SETBACK_CHANCE:
                best = score, self.rows[:], self.added[:]
            else:
                self.rows, self.added = best[1][:], best[2][:]
            if not self.added:
                return None
            for _ in range(min(len(self.added), self.rng.randint(1, 3))):
                self._toggle(self.added.pop(self.rng.randrange(len(self.added))))
        return None

    def _score(self) -> int:
        degrees = [row.bit_count() for row in self.rows]
        lacking = sum(max(0, least - d) for least, d in zip(self.least, degrees, strict=True))
        return min(sum(degrees), 2 * self.spec["edges"].low) - 2 * lacking

    def _fill(self) -> Generator[None, None, bool]:
        """Add edges until the graph is a solution, or none can be added."""
        closed = self.banned[:]  # as edges are added, a pair that is ruled out stays so
        while True:
            # On a large graph one step may try thousands of edges, and must give way as often.
            yield from [None] * (1 + self.tried // _TRIES_A_STEP)
            self.tried = 0
            degrees = [row.bit_count() for row in self.rows]
            needy = [v for v in self.leaders if degrees[v] < self.least[v]]
            if needy and self._join_lightest(needy, degrees, closed):
                continue
            if needy or sum(degrees) < 2 * self.spec["edges"].low:
                if self._join_lightest(self.leaders, degrees, closed):
                    continue
                return False
            if self.spec.maximal_triangle_free and self._join_lightest(
                self.leaders, degrees, closed
            ):
                continue
            flaw = find_flaw(self.spec, self.rows)
            if flaw is None:
                return True
            self.rng.shuffle(flaw.add)
            flaw.add.sort(key=lambda edge: degrees[edge[0]] + degrees[edge[1]])
            if not any(self._add_orbit(u, v, closed) for u, v in flaw.add):
                return False

    def _join_lightest(self, choices: list[int], degrees: list[int], closed: list[int]) -> bool:
        room = sum(1 << v for v, degree in enumerate(degrees) if degree < self.most[v])
        rank = [
            d - least + 1.2 * self.rng.random()
            for d, least in zip(degrees, self.least, strict=True)
        ]
        for u in sorted(choices, key=rank.__getitem__):
            if room >> u & 1 and room & ~closed[u]:
                closed[u] |= bits.ball(self.rows, u, self.radius)
                for v in sorted(members(room & ~closed[u]), key=rank.__getitem__):
                    if self._add_orbit(u, v, closed):
                        return True
        return False

    def _add_orbit(self, u: int, v: int, closed: list[int]) -> bool:
        if closed[u] >> v & 1:
            return False
        closed[u] |= 1 << v
        orbit: list[Pair] = []
        room = self.spec["edges"].high - sum(map(len, self.added)) - len(self.spec.present)
        for a, b in self._orbit(u, v):
            if len(orbit) >= room or not self._allows(a, b):
                self._toggle(orbit)
                return False
            self._toggle([(a, b)])
            orbit.append((a, b))
        self.added.append(orbit)
        return True

    def _orbit(self, u: int, v: int) -> Iterator[Pair]:
        first = edge = pair(u, v)
        while True:
            yield edge
            edge = pair(self.shift[edge[0]], self.shift[edge[1]])
            if edge == first:
                return

    def _allows(self, u: int, v: int) -> bool:
        rows, spec = self.rows, self.spec
        self.tried += 1
        return (
            rows[u].bit_count() < self.most[u]
            and rows[v].bit_count() < self.most[v]
            and not (self.banned[u] | bits.ball(rows, u, self.radius)) >> v & 1
            and bits.find_clique(rows, spec["clique"].high - 1, rows[u] & rows[v]) is None
            and not any(
                bits.find_path(rows, u, 1 << v, length - 1, bits.everything(rows))
                for length in spec.forbidden_cycles
                if length <= len(rows)
            )
            and (not spec.planar or bits.stays_planar(rows, (u, v)))
        )

    def _toggle(self, edges: list[Pair]) -> None:
        for u, v in edges:
            self.rows[u] ^= 1 << v
            self.rows[v] ^= 1 << u
