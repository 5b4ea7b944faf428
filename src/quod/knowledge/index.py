"""Exact cosine search over the rules and notes."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from quod.core.deadline import Deadline
from quod.core.errors import StorageError
from quod.core.trace import Listener, Notice, ignore
from quod.knowledge.notes import notes_path, stored_notes
from quod.knowledge.rule import Rule, built_in_rules
from quod.knowledge.vectors import embed_all
from quod.knowledge.wording import plain_wording
from quod.models.embedding import Embedder, Vector, open_embedder

MAX_HINTS = 2
# Cosine distances. The first was set on training problems with benchmarks/retrieval.py.
RULE_DISTANCE = 0.65  # for a rule whose cues are in the problem
NOTE_DISTANCE = 0.50  # a note has no cues to vouch for it
TOPIC_DISTANCE = 0.30  # from a model's name for the topic to a rule's title
TOPIC_RULE_DISTANCE = 0.55  # from the problem to a rule that was found by its topic

_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Match:
    rule: Rule
    distance: float


class Index:
    """A rule is as near as the nearest of its texts: its title, its statement, its questions."""

    def __init__(self, rules: Sequence[Rule], embedder: Embedder, deadline: Deadline) -> None:
        self.rules = rules
        self._embedder = embedder
        texts = [_texts(rule) for rule in rules]
        self._starts = np.cumsum([0, *map(len, texts)])[:-1]
        flat = [text for own in texts for text in own]
        self._vectors = embed_all(flat, embedder, deadline)
        prose = " ".join([*flat, *(rule.advice.lower() for rule in rules)])
        self._terms = {word.rstrip("s") for word in _WORD.findall(prose)}

    def nearest(self, text: str) -> list[Match]:
        """Every rule, nearest first."""
        return list(self._ranked(self._distances(plain_wording(text))))

    def hints(self, problem: str, within: float = RULE_DISTANCE) -> list[Match]:
        """The rules to give a model, which may be none."""
        wording = plain_wording(problem)
        near = itertools.takewhile(
            lambda match: match.distance <= within, self._ranked(self._distances(wording))
        )
        return list(itertools.islice(filter(lambda m: _vouched(m, wording), near), MAX_HINTS))

    def hints_on_topic(self, problem: str, topic: str) -> list[Match]:
        """The topic stands in for the cues. The problem must still be near, as it may be wrong."""
        to_title = 1 - self._likeness(topic.lower())[self._starts]
        to_problem = self._distances(plain_wording(problem))
        fits = (to_title <= TOPIC_DISTANCE) & (to_problem <= TOPIC_RULE_DISTANCE)
        return list(self._ranked(to_problem, among=np.flatnonzero(fits).tolist()))[:MAX_HINTS]

    def _distances(self, wording: str) -> Vector:
        # Words that no rule uses, such as a story's people and things, only blur the comparison.
        known = _WORD.sub(lambda word: word[0] * (word[0].rstrip("s") in self._terms), wording)
        nearest = np.maximum.reduceat(self._likeness(known), self._starts)
        return np.asarray(1 - nearest).clip(min=0)

    def _likeness(self, wording: str) -> Vector:
        # Not `@`: BLAS would start threads that spin, and fight the language model for cores.
        likeness: Vector = np.einsum("ij,j->i", self._vectors, self._embedder.embed(_gist(wording)))
        return likeness

    def _ranked(self, distances: Vector, among: Sequence[int] | None = None) -> Iterator[Match]:
        for at in np.argsort(distances, kind="stable").tolist():
            if among is None or at in among:
                yield Match(self.rules[at], round(float(distances[at]), 3))


_open: tuple[object, Index] | None = None


def open_index(deadline: Deadline, listener: Listener = ignore) -> Index:
    """Follows every change to the notes. Raises ModelError without the embedding model."""
    global _open
    embedder = open_embedder(deadline, listener)
    state = embedder, _notes_stamp()
    if (known := _open) and known[0] == state:
        return known[1]
    try:
        notes = stored_notes()
    except StorageError as error:
        notes = []
        listener(Notice(str(error)))
    index = Index([*built_in_rules(), *notes], embedder, deadline)
    _open = state, index
    return index


def _vouched(match: Match, wording: str) -> bool:
    return match.rule.cued_by(wording) if match.rule.cues else match.distance <= NOTE_DISTANCE


def _notes_stamp() -> object:
    try:
        status = notes_path().stat()
    except OSError:
        return None
    return notes_path(), status.st_ino, status.st_mtime_ns, status.st_size


def _texts(rule: Rule) -> list[str]:
    statement = f"{rule.title}. {rule.when}" if rule.when else rule.fact
    texts = [rule.title, statement, *(rule.questions or [rule.fact])]
    return [_gist(plain_wording(text)) for text in texts]


def _gist(wording: str) -> str:
    """Without the numbers, which make unrelated problems look alike and like ones differ."""
    return " ".join(re.sub(r"(?<![\^\d])\d+(?:[.,]\d+)*", " ", wording).split())
