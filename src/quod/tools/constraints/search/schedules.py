"""Schedules with much symmetry, in which no two players share a group twice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from quod.tools.constraints.portfolio import Found, Search
from quod.tools.constraints.search import fields
from quod.tools.constraints.search.trees import Tree, members, with_restarts

_SPARE_WEEKS = 3


@dataclass(frozen=True)
class Shape:
    """A schedule is a flat list: each week's group for each player."""

    groups: int
    size: int
    weeks: int

    def algebraic(self) -> Iterator[list[int]]:
        weeks = _algebraic_weeks(self.groups, self.size, self.weeks)
        if len(weeks) >= self.weeks:
            yield [group for week in weeks[: self.weeks] for group in week]

    def by_differences(self) -> Search:
        """Players stand in `size` rows; in each week every row is rotated by some amount.

        Two players meet at most once if the difference of two rows' rotations never repeats.
        """
        if self.weeks > self.groups:
            return None
        finding = yield from with_restarts(self._difference_tree)
        return finding if isinstance(finding, Found) else None

    def _difference_tree(self, random: Random) -> Tree:
        g, size = self.groups, self.size

        def children(shifts: tuple[int, ...]) -> Iterable[tuple[int, ...]] | None:
            week, row = divmod(len(shifts), size)
            if week == self.weeks:
                return None
            if row == 0:
                return [(*shifts, 0)]
            barred = {
                (shifts[week * size + other] + shifts[start + row] - shifts[start + other]) % g
                for start in range(0, week * size, size)
                for other in range(row)
            }
            options = [shift for shift in range(g) if shift not in barred]
            return [(*shifts, shift) for shift in random.sample(options, len(options))]

        def schedule(shifts: tuple[int, ...]) -> list[int]:
            return [(place + shift) % g for shift in shifts for place in range(g)]

        return Tree((0,) * size, children, schedule, node_seconds=1e-5)

    def by_rotation(self) -> Search:
        """Players sit on rings that turn one place a week, and those left over sit still."""
        players = self.groups * self.size
        rings = [m for m in range(self.weeks, self.weeks + _SPARE_WEEKS + 1) if m <= players]
        rings = [m for m in rings if players % m <= self.groups]
        for attempt in count(1):
            if not rings:
                break
            for ring in list(rings):
                tree = self._rotation_tree(ring, Random(attempt))
                finding = yield from tree.first(attempt & -attempt)
                if isinstance(finding, Found):
                    return finding
                if finding:
                    rings.remove(ring)
        return None

    def _rotation_tree(self, ring: int, random: Random) -> Tree:
        players = self.groups * self.size
        moving = players - players % ring
        order = [*range(moving, players), *random.sample(range(moving), moving)]

        def turn(p: int, by: int) -> int:
            return p - p % ring + (p + by) % ring if p < moving else p

        # Each orbit of pairs may meet once. Orbit 0, for pairs that would meet again, may not.
        orbits: dict[frozenset[int], int] = {}

        def orbit(p: int, q: int) -> int:
            images = {frozenset((turn(p, -r), turn(q, -r))) for r in (p, q) if r < moving}
            if p == q or not images or (len(images) == 1 and p // ring == q // ring):
                return 1
            return orbits.setdefault(min(images, key=sorted), 2 << len(orbits))

        bit = [[orbit(p, q) for q in order] for p in order]

        def branches(seated: tuple[int, ...], left: int, used: int) -> Iterator[Any]:
            group = seated[len(seated) - len(seated) % self.size :]
            for p in members(left >> group[-1] << group[-1] if group else left & -left):
                now = used
                for q in group:
                    if now & bit[p][q]:
                        break
                    now |= bit[p][q]
                else:
                    yield (*seated, p), left ^ 1 << p, now

        def schedule(node: Any) -> list[int]:
            group = {order[p]: seat // self.size for seat, p in enumerate(node[0])}
            return [group[turn(p, week)] for week in range(self.weeks) for p in range(players)]

        root = ((), (1 << players) - 1, 1)
        return Tree(root, lambda node: branches(*node) if node[1] else None, schedule)


def _algebraic_weeks(groups: int, size: int, wanted: int) -> list[list[int]]:
    players = range(groups * size)
    if size == 1:
        return [list(players)] * wanted
    if size == 2:  # the circle method of round-robin tournaments
        m = 2 * groups - 1
        return [[min((p - w) % m, (w - p) % m) * (p < m) for p in players] for w in range(m)]
    if size > fields.slopes(groups):
        return [[p // size for p in players]]
    weeks = [
        [fields.linear(groups, p % groups, p // groups, week) for p in players]
        for week in range(min(groups, wanted))
    ]
    if groups % size == 0:  # the players of one row have not met yet
        inner = groups // size
        for week in _algebraic_weeks(inner, size, wanted):
            weeks.append([p // groups * inner + week[p % groups] for p in players])
    return weeks
