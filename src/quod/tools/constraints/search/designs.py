"""Ways to build a block design with v points, blocks of k, and each pair in ld blocks."""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from itertools import combinations, count, product
from random import Random

from quod.tools.constraints.portfolio import Found
from quod.tools.constraints.search import fields
from quod.tools.constraints.search.trees import Tree

Block = tuple[int, ...]
Design = Generator[float, None, list[Block] | None]
Designer = Callable[[int, int, int], Design]

_MOST_SUBSETS = 300_000
_BITS = 16  # holds how often one orbit of pairs is covered


def meets_bruck_ryser_chowla(v: int, k: int, ld: int) -> bool:
    """The theorem's necessary condition on a design with as many blocks as points."""
    n = k - ld
    if v % 2 == 0:
        return math.isqrt(n) ** 2 == n
    # x^2 = n y^2 + m z^2 needs a solution; by Holzer's bound, a small one exists if any does.
    m = ld * (-1) ** (v // 2)
    squares = (n * y * y + m * z * z for y in range(ld + 1) for z in range(n + 1) if y or z)
    return any(square >= 0 and math.isqrt(square) ** 2 == square for square in squares)


def _geometry(v: int, k: int, ld: int) -> Design:
    """The lines of a finite plane, or the translates of the squares of a finite field."""
    yield 0.0
    affine, projective = v == k * k, v == k * k - k + 1
    if (affine or projective) and (field := fields.field(k - projective)):
        q = field.order
        classes = [
            [[x * q + field.add(c, field.multiply(m, x)) for x in range(q)] for c in range(q)]
            for m in range(q)
        ]
        classes.append([list(range(x * q, x * q + q)) for x in range(q)])
        lines = [
            (*line, q * q + i) if projective else tuple(line)
            for i, parallel in enumerate(classes)
            for line in parallel
        ]
        return (lines + [tuple(range(q * q, v))] * projective) * ld
    if v % 4 == 3 and k == v // 2 and ld % (v // 4) == 0 and (field := fields.field(v)):
        blocks = [tuple(sorted(field.add(s, t) for s in field.powers[::2])) for t in range(v)]
        return blocks * (ld // (v // 4))
    return None


def _triples(v: int, k: int, ld: int) -> Design:
    """Stinson's hill climbing: join a point to two that it lacks, displacing at most one block."""
    if k != 3:
        return None
    random = Random(0)
    lacks = {p: [q for q in range(v) if q != p] * ld for p in range(v)}
    holding: dict[Block, list[Block]] = {pair: [] for pair in combinations(range(v), 2)}

    missing = ld * v * (v - 1) // 6
    while missing:
        yield 1e-5
        p = random.choice([p for p in range(v) if lacks[p]])
        q, r = sorted(random.sample(lacks[p], 2))
        if q == r:
            if len(set(lacks[p])) > 1:
                continue
            # Only one point is lacking, twice over: give up any block to get moving again.
            old = random.choice(next(b for pair, b in holding.items() if b and p in pair))
        else:
            old = () if r in lacks[q] else random.choice(holding[q, r])
        for a, b in combinations(old, 2):
            holding[a, b].remove(old)
            lacks[a].append(b)
            lacks[b].append(a)
        new = () if q == r else tuple(sorted((p, q, r)))
        for a, b in combinations(new, 2):
            holding[a, b].append(new)
            lacks[a].remove(b)
            lacks[b].remove(a)
        missing += bool(old) - bool(new)
    return [block for pair, blocks in holding.items() for block in blocks if block[:2] == pair]


def _symmetric(v: int, k: int, ld: int) -> Design:
    """Kramer and Mesner's method: choose whole orbits of blocks under a rotation of the points."""
    if math.comb(v, k) > _MOST_SUBSETS:
        return None
    # Copies of a design with a smaller ld also serve.
    parts = [
        part
        for part in range(1, ld + 1)
        if ld % part == part * (v - 1) % (k - 1) == part * v * (v - 1) % (k * k - k) == 0
    ]
    cycles = [m for m in range(v, max(1, v // 5), -1) if v % m <= 1]
    orbits: dict[int, _Orbits] = {}
    exhausted: set[tuple[int, int]] = set()
    for attempt in count(1):
        open_ = [choice for choice in product(cycles, parts) if choice not in exhausted]
        if not open_:
            break
        for cycle, part in open_:
            if cycle not in orbits:
                yield 3e-6 * math.comb(v, k)
                orbits[cycle] = _Orbits(v, k, cycle)
            tree = orbits[cycle].tree(part, Random(attempt))
            finding = yield from tree.first(attempt & -attempt)
            if isinstance(finding, Found):
                chosen = (orbits[cycle].blocks[i] for i in finding.witness)  # type: ignore[index]
                return [block for orbit in chosen for block in orbit] * (ld // part)
            if finding:
                exhausted.add((cycle, part))
    return None


class _Orbits:
    """Each orbit of blocks, and how often it covers each orbit of pairs, packed into one number."""

    def __init__(self, v: int, k: int, cycle: int) -> None:
        moved = v - v % cycle
        self._next = [p - p % cycle + (p + 1) % cycle if p < moved else p for p in range(v)]
        pair_orbits = self._orbits(v, 2)
        kind = {pair: i for i, orbit in enumerate(pair_orbits) for pair in orbit}
        self._ones = sum(1 << _BITS * i for i in range(len(pair_orbits)))
        self.blocks = self._orbits(v, k)
        self._covers: dict[int, int] = {}
        for i, orbit in enumerate(self.blocks):
            kinds = Counter(kind[pair] for pair in combinations(orbit[0], 2))
            times = (n * len(orbit) // len(pair_orbits[j]) << _BITS * j for j, n in kinds.items())
            self._covers.setdefault(sum(times), i)

    def _orbits(self, v: int, size: int) -> list[list[Block]]:
        seen: set[Block] = set()
        orbits: list[list[Block]] = []
        for block in combinations(range(v), size):
            if block not in seen:
                orbits.append([])
            while block not in seen:
                seen.add(block)
                orbits[-1].append(block)
                block = tuple(sorted([self._next[p] for p in block]))
        return orbits

    def tree(self, ld: int, random: Random) -> Tree:
        guards = self._ones << _BITS - 1  # a guard bit clears when its count would go below 0
        covers = list(self._covers)
        random.shuffle(covers)

        def branches(need: int, options: list[int], chosen: Block) -> Iterator[object]:
            options = [cover for cover in options if (need | guards) - cover & guards == guards]
            first = (1 << _BITS) - 1 << ((need & -need).bit_length() - 1) // _BITS * _BITS
            helping = [cover for cover in options if cover & first]
            others = [cover for cover in options if not cover & first]
            for i, cover in enumerate(helping):
                yield need - cover, helping[i:] + others, (*chosen, self._covers[cover])

        return Tree(
            (ld * self._ones, covers, ()),
            lambda node: branches(*node) if node[0] else None,
            lambda node: list(node[2]),
            node_seconds=1e-5 + 5e-8 * len(covers),
        )


DESIGNERS: tuple[tuple[str, Designer], ...] = (
    ("a construction over a finite field", _geometry),
    ("hill climbing", _triples),
    ("a search among designs with a rotational symmetry", _symmetric),
)
