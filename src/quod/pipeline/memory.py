"""What the history can teach the planner. A history that cannot be read teaches nothing."""

import re
from dataclasses import dataclass

from quod.core.errors import StorageError
from quod.history import store
from quod.pipeline.plan import Record

_SIMILAR = 0.35  # the share of words that two problems must have in common
_MAX_EXAMPLE_CHARACTERS = 1500


@dataclass(frozen=True)
class Memory:
    model: str
    topic: str
    enabled: bool

    def records(self) -> dict[str, Record]:
        try:
            found = store.records(self.model, self.topic) if self.enabled else {}
        except StorageError:
            return {}
        return {kind: Record(*counts) for kind, counts in found.items()}

    def examples(self, problem: str) -> dict[str, tuple[str, str]]:
        """The most similar past problem and its reading, under that reading's kind.

        Only one kind of reading gets it: were all to copy it, their agreement would mean nothing.
        """
        try:
            plans = store.plans(self.topic) if self.enabled else []
        except StorageError:
            return {}
        words = _words(problem)
        scored = [
            (len(words & other) / len(words | other), kind, past, reading)
            for past, kind, reading in plans
            if len(past) + len(reading) <= _MAX_EXAMPLE_CHARACTERS and (other := _words(past))
        ]
        score, kind, past, reading = max(scored, default=(0.0, "", "", ""))
        return {kind: (past, reading)} if score >= _SIMILAR else {}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text.lower()))
