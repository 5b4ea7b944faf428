"""A beam search for graceful labellings of a row of cliques, on whole arrays of states at once.

A state says which labels each clique holds. Which vertex holds which is left open, since any
matchings between neighbouring cliques give the same graph: two labels are linked only when their
difference is needed. Differences are placed from the largest down, and the beam keeps the states
with the most expected completions.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from quod.tools.constraints.portfolio import Finding, Found, Impossible, Search
from quod.tools.constraints.search.trees import members

_FIRST_WIDTH = 200
_GROWTH = 1.3  # many narrow beams do better than a few wide ones
_MOST_CELLS = 3_000_000  # bounds the width, by the memory that one level's children take
_LARGE_FIRST = 2.0  # above 1, since large differences are harder to place than chance says
_LINK_WEIGHT = 0.5  # below 1, since a link is seen from both its ends
_NOISE = 1.0
_ONE = np.uint64(1)
_BYTE_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_REVERSED_BYTES = np.packbits(_BYTE_BITS, axis=1, bitorder="big").ravel()


@dataclass
class _States:
    """Bit masks, with one row for each state."""

    cliques: Any  # the labels in each clique
    left: Any  # the differences still to place
    forward: Any  # the labels that are linked to the next clique
    backward: Any  # and to the one before

    def __getitem__(self, rows: Any) -> "_States":
        return _States(*(masks[rows] for masks in vars(self).values()))


def search(k: int, p: int) -> Search:
    beam = _Beam(k, p)
    for attempt in count():
        width = int(min(_FIRST_WIDTH * _GROWTH ** min(attempt, 99), _MOST_CELLS / (p * p + 8)))
        if finding := (yield from beam.run(width, np.random.default_rng(attempt))):
            return finding
    return None


class _Beam:
    def __init__(self, k: int, p: int) -> None:
        self.k, self.p = k, p
        self.top = p * math.comb(k, 2) + (p - 1) * k
        self.labels = np.uint64((2 << self.top) - 1)
        self.log_factorial = np.array([math.lgamma(i + 1) for i in range(66)])
        # The log of each difference's chance on a random edge, summed for each byte of a mask.
        chance = np.zeros(64)
        spare = np.arange(self.top, 0, -1)
        chance[1 : self.top + 1] = _LARGE_FIRST * np.log(2 * spare / self.top) - np.log(
            self.top + 1
        )
        self.byte_chance = chance.reshape(8, 8) @ _BYTE_BITS.T

    def run(self, width: int, random: Any) -> Generator[float, None, Finding | None]:
        zero = np.zeros(1, dtype=np.uint64)
        states = _States(np.zeros((1, self.p), np.uint64), zero + self.labels - 1, zero, zero)
        allowed = self._allowed(states)
        history, exhaustive = [], True
        for gap in range(self.top, 0, -1):
            states, parents, lows = self._children(states, allowed, gap)
            allowed = self._allowed(states)
            scores = self._scores(states, allowed, gap)
            yield 5e-4 + 3e-7 * self.p * len(scores)
            keep = np.flatnonzero(scores > -np.inf)
            if not len(keep):
                return Impossible() if exhaustive else None
            if len(keep) > width:
                noisy = scores[keep] + _NOISE * random.gumbel(size=len(keep))
                keep, exhaustive = np.sort(keep[np.argpartition(-noisy, width)[:width]]), False
            states, allowed = states[keep], allowed[keep]
            history.append((parents[keep].astype(np.int32), lows[keep].astype(np.int8)))
        return Found(self._labelling(states.cliques[0].tolist(), history))

    def _mirror(self, masks: Any) -> Any:
        """Bit i becomes bit top - i."""
        octets = _REVERSED_BYTES[np.ascontiguousarray(masks).view(np.uint8)]
        return octets.view(np.uint64).byteswap() >> np.uint64(63 - self.top)

    def _allowed(self, states: _States) -> Any:
        """For each clique, the unused labels whose differences from its own are still free."""
        unused = self.labels & ~np.bitwise_or.reduce(states.cliques, axis=1)
        allowed = unused[:, None] * (np.bitwise_count(states.cliques) < self.k)
        for present, reach in self._reaches(states, states.cliques, self.k - 1):
            allowed &= np.where(present, reach, self.labels)
        return allowed

    def _reaches(self, states: _States, masks: Any, most: int) -> Iterator[tuple[Any, Any]]:
        """For the first labels of each mask in turn, the labels a free difference away."""
        left, mirrored = states.left[:, None], self._mirror(states.left)[:, None]
        for _ in range(most):
            label = np.bitwise_count(~masks & masks - _ONE)
            yield masks != 0, left << label | mirrored >> self.top - label
            masks = masks & masks - _ONE

    def _link_scores(self, states: _States, allowed: Any, gap: int) -> Any:
        """How much better or worse than chance each unlinked label's prospects are."""
        missing = self.k - np.bitwise_count(states.cliques)
        fill = missing / np.maximum(np.bitwise_count(allowed), 1).astype(np.float32)
        earlier = states.cliques[:, :-1] & ~states.forward[:, None]
        later = states.cliques[:, 1:] & ~states.backward[:, None]
        ratio = np.ones(earlier.shape, np.float32)
        for own, partners, side in (
            (earlier, later, np.s_[:, 1:]),
            (later, earlier, np.s_[:, :-1]),
        ):
            expected = np.maximum(np.bitwise_count(partners) + missing[side], 1) * np.float32(
                gap / self.top
            )
            for present, reach in self._reaches(states, own, self.k):
                options = np.bitwise_count(reach & partners)
                options = options + fill[side] * np.bitwise_count(reach & allowed[side])
                ratio *= np.where(present, options / expected, 1)
        with np.errstate(divide="ignore"):
            return _LINK_WEIGHT * np.log(ratio).sum(axis=1)

    def _children(self, states: _States, allowed: Any, gap: int) -> tuple[_States, Any, Any]:
        """Every way to place the gap: the new states, their parents and their lower labels."""
        pairs = [(g, h) for g in range(self.p) for h in (g - 1, g, g + 1) if 0 <= h < self.p]
        if gap == self.top:  # the others are mirror images or complements of these
            pairs = [(g, h) for g, h in pairs if g <= h and g + h < self.p]
        open_ = allowed | states.cliques
        ends = {
            0: open_,
            1: open_ & ~states.forward[:, None],
            -1: open_ & ~states.backward[:, None],
        }
        options = np.stack([ends[h - g][:, g] & ends[g - h][:, h] >> gap for g, h in pairs], axis=1)
        placed = states.left >> gap & _ONE == 0
        options[placed] = 0
        places, lows = _set_bits(options.ravel())
        parents, pair = np.divmod(places, len(pairs))
        g, h = np.array(pairs)[pair].T

        new = states[parents]
        new.left ^= (_ONE << gap) * (g != h)
        low, high = _ONE << lows, _ONE << lows + gap
        new.forward |= low * (g < h) | high * (h < g)
        new.backward |= high * (g < h) | low * (h < g)
        valid = self._insert(new, g, lows) & self._insert(new, h, lows + gap)

        both = zip(vars(new[valid]).values(), vars(states[placed]).values(), strict=True)
        return (
            _States(*map(np.concatenate, both)),
            np.concatenate([parents[valid], np.flatnonzero(placed)]),
            np.concatenate([lows[valid], np.full(placed.sum(), -1)]),
        )

    def _insert(self, states: _States, clique: Any, label: Any) -> Any:
        """Put a label into a clique unless it is there, and say where that keeps the rules."""
        rows = np.arange(len(label))
        held = states.cliques[rows, clique]
        others = held * (held >> label & _ONE == 0)
        gaps = others >> label | self._mirror(others) >> self.top - label
        size = np.bitwise_count(others)
        valid = (size < self.k) & (np.bitwise_count(gaps & states.left) == size)
        states.left &= ~gaps
        states.cliques[rows, clique] = held | _ONE << label
        return valid

    def _scores(self, states: _States, allowed: Any, gap: int) -> Any:
        """The log of the expected number of completions; minus infinity for a dead state."""
        log_factorial = self.log_factorial
        held = np.bitwise_count(states.cliques).astype(np.int64)
        missing, room = self.k - held, np.bitwise_count(allowed).astype(np.int64)
        links = np.bitwise_count(states.cliques[:, :-1] & states.forward[:, None])
        octets = states.left.view(np.uint8).reshape(-1, 8)
        scores = sum(self.byte_chance[i][octets[:, i]] for i in range(8))
        scores += log_factorial[np.bitwise_count(states.left)]
        scores += log_factorial[self.k - links].sum(axis=1)
        choices = log_factorial[room] - log_factorial[room - missing] - log_factorial[missing]
        scores += (choices - missing * held * math.log(gap / self.top)).sum(axis=1)
        scores += self._link_scores(states, allowed, gap)
        return np.where((room >= missing).all(axis=1), scores, -np.inf)

    def _labelling(self, cliques: list[int], history: list[tuple[Any, Any]]) -> list[int]:
        clique_of = {label: g for g, mask in enumerate(cliques) for label in members(mask)}
        following, row = {}, 0
        for gap, (parents, lows) in enumerate(reversed(history), 1):
            if (low := int(lows[row])) >= 0 and clique_of[low] != clique_of[low + gap]:
                earlier, later = sorted((low, low + gap), key=clique_of.__getitem__)
                following[earlier] = later
            row = parents[row]
        x = members(cliques[0])
        while len(x) < self.k * self.p:
            x.append(following[x[-self.k]])
        return x


def _set_bits(masks: Any) -> tuple[Any, Any]:
    """For each set bit, the index of its mask and its position."""
    places = np.flatnonzero(masks)
    masks = masks[places]
    found = [(places[:0], np.zeros(0, np.uint8))]
    while len(places):
        found.append((places, np.bitwise_count(~masks & masks - _ONE)))
        masks = masks & masks - _ONE
        places, masks = places[masks != 0], masks[masks != 0]
    return np.concatenate([p for p, _ in found]), np.concatenate([bits for _, bits in found])
