"""Covers a whole text with a family's phrases, and collects what they state."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from quod.tools.constraints.reading.phrases import Fact, Phrase, compile_phrase, openings
from quod.tools.constraints.reading.vocabulary import COMMON, NEUTRAL
from quod.tools.constraints.reading.words import DATA, Token, tokenise

MAX_PROSE_CHARACTERS = 8000  # apart from edge lists, grids and given values
_MAX_READINGS = 400  # kept open at one place in the text
_NEUTRAL = {*tokenise(NEUTRAL), DATA}
_NAMED, _NICKNAMED, _PART = "#named", "#nicknamed", "#part"


@dataclass(frozen=True)
class Wording:
    """How people state a family's problems.

    A text must use one of the `names`, or state every part of the `definition`: with only some
    parts it is another problem. A nickname such as "8 queens" counts only where no part is stated.
    `details` give sizes, or repeat what the definition implies.
    """

    names: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    definition: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    def read(self, text: str, extra: tuple[str, ...] = ()) -> list[dict[str, Any]]:
        """What each way of accounting for the whole text states."""
        if len(text) > MAX_PROSE_CHARACTERS:
            return []
        readings = []
        for facts in _cover(tuple(tokenise(text)), _index(self, extra)):
            stated = dict(sorted(facts, key=str))
            parts = sum(name.startswith(_PART) for name in stated)
            defined = parts == len(self.definition) if parts else _NICKNAMED in stated
            if _NAMED in stated or defined:
                readings.append({k: v for k, v in stated.items() if not k.startswith("#")})
        return sorted(readings, key=str)


_Index = dict[Token | None, list[Phrase]]


@cache
def _index(wording: Wording, extra: tuple[str, ...]) -> _Index:
    sources = [
        *(f"({name}) {{{_NAMED}=1}}" for name in wording.names),
        *(f"({name}) {{{_NICKNAMED}=1}}" for name in wording.nicknames),
        *(f"({part}) {{{_PART}{i}=1}}" for i, part in enumerate(wording.definition)),
        *wording.details,
        *extra,
        *COMMON,
    ]
    index: _Index = defaultdict(list)
    for phrase in map(compile_phrase, sources):
        for token in openings(phrase)[0]:
            index[token].append(phrase)
    return dict(index)


def _cover(text: tuple[Token, ...], index: _Index) -> set[frozenset[Fact]]:
    reached: list[set[frozenset[Fact]]] = [set() for _ in range(len(text) + 1)]
    reached[0].add(frozenset())
    for at, token in enumerate(text):
        if not reached[at]:
            continue
        if len(reached[at]) > _MAX_READINGS:
            return set()
        if token in _NEUTRAL:
            reached[at + 1] |= reached[at]
        phrases = index.get(token, []) + (index.get(None, []) if isinstance(token, int) else [])
        for end, more in {found for phrase in phrases for found in phrase.match(text, at)}:
            if end > at:
                reached[end].update(_agreeing(reached[at], more))
    return reached[-1]


def _agreeing(known: set[frozenset[Fact]], more: Sequence[Fact]) -> Iterable[frozenset[Fact]]:
    for facts in known:
        joined = facts.union(more)
        if len(dict(joined)) == len(joined):
            yield joined
