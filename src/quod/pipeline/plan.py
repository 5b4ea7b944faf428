"""Chooses which kinds of reading to try for a problem, in what order, and with which aids."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from quod.core.settings import AIDS, Settings, chosen_aids
from quod.translate.brief import Topic

# A program comes first because it can say anything; the others are safer where they apply.
_FORMAL_KINDS: dict[Topic, tuple[str, ...]] = {
    "story": ("program", "worksheet", "equations"),
    "symbolic": ("program", "equations"),
    "search": ("program", "constraints"),
    "logic": ("logic", "program"),
}
_FIRST_FURTHER_SAMPLE = 5  # those below it belong to the rounds
_LAST_SAMPLE = 28
# The record of a kind starts as if it had this many tries, so that a few cannot reorder the list.
_PRIOR_TRIES = 10
# Below this size, a call that prepares for a reading takes about as long as the reading, and its
# mistakes are copied.
_SMALL_BILLIONS = 3
_SIZE_IN_NAME = re.compile(r"[-_:](\d+(?:\.\d+)?)(b|(?<=\d\d)m)(?![a-z0-9])", re.IGNORECASE)

Try = tuple[str, int]  # a kind of reading, and which sample of it
# On a CPU, thinking takes the time of many readings and half the context, so only this one may.
THINKING_TRY: Try = ("prose", _FIRST_FURTHER_SAMPLE)


@dataclass(frozen=True)
class Record:
    """How often a kind of reading agreed with an answer that was corroborated or confirmed."""

    right: int
    tried: int


@dataclass(frozen=True)
class Rounds:
    """The readings of medium effort."""

    opening: list[Try]
    on_split: list[Try]
    on_tie: list[Try]


def aids_for(settings: Settings, model_name: str, topic: Topic) -> set[str]:
    chosen = chosen_aids(settings)
    if not is_small(model_name):
        return set(AIDS) if chosen is None else chosen | {"tiebreak"}
    if chosen is not None:
        return chosen
    if settings.web:  # it is searched for the topic, which only the classifier can name
        return {"hints", "classifier", "critics"}
    # With hints, a small model writes more about a story and gets no more of them right.
    return {"critics"} if topic == "story" else {"hints", "critics"}


def takes_examples(settings: Settings, model_name: str) -> bool:
    """Whether a past problem may join the prompt. It gains a small model no answers."""
    return not is_small(model_name) if settings.memory is None else settings.memory


def is_small(model_name: str) -> bool:
    size = _SIZE_IN_NAME.search(model_name)
    if size is None:
        return False
    return float(size[1]) / (1000 if size[2] in "mM" else 1) < _SMALL_BILLIONS


def formal_kinds(topic: Topic, records: Mapping[str, Record]) -> list[str]:
    kinds = _FORMAL_KINDS[topic]

    def success(kind: str) -> float:
        record = records.get(kind, Record(0, 0))
        prior = 0.5 - 0.05 * kinds.index(kind)
        return (record.right + prior * _PRIOR_TRIES) / (record.tried + _PRIOR_TRIES)

    return sorted(kinds, key=success, reverse=True)


def rounds(topic: Topic, kinds: Sequence[str], *, tiebreak: bool) -> Rounds:
    """A story's readings are short, so it can afford twice as many to break a tie."""
    first, second = kinds[:2]
    opening = [(first, 0), ("prose", 0)]
    if topic != "story" or not tiebreak:
        return Rounds(opening, [(second, 0), ("prose", 1)], [])
    on_split = [(second, 0), ("prose", 1), ("prose", 2)]
    return Rounds(opening, on_split, [(first, 1), ("prose", 3), ("prose", 4)])


def further_tries(kinds: Sequence[str]) -> Iterator[Try]:
    """What high effort adds: each kind not yet tried, then samples, two in three of them prose."""
    yield from ((kind, 0) for kind in kinds[2:])
    # The translation into logic is not drawn at random, so a second one would only repeat it.
    formal = [kind for kind in reversed(kinds[:2]) if kind != "logic"]
    order = itertools.cycle([each for kind in formal for each in ("prose", "prose", kind)])
    yield from zip(order, range(_FIRST_FURTHER_SAMPLE, _LAST_SAMPLE + 1), strict=False)
