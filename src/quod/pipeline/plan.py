"""Chooses which kinds of reading to try for a problem, in what order, and with which aids."""

from collections.abc import Mapping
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
# The record of a kind starts as if it had this many tries, so that a few cannot reorder the list.
_PRIOR_TRIES = 10


@dataclass(frozen=True)
class Record:
    """How often a kind of reading agreed with an answer that was corroborated or confirmed."""

    right: int
    tried: int


def aids_for(settings: Settings) -> set[str]:
    chosen = chosen_aids(settings)
    return set(AIDS) if chosen is None else chosen


def formal_kinds(topic: Topic, records: Mapping[str, Record]) -> list[str]:
    kinds = _FORMAL_KINDS[topic]

    def success(kind: str) -> float:
        record = records.get(kind, Record(0, 0))
        prior = 0.5 - 0.05 * kinds.index(kind)
        return (record.right + prior * _PRIOR_TRIES) / (record.tried + _PRIOR_TRIES)

    return sorted(kinds, key=success, reverse=True)
