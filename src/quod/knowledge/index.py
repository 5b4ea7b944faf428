"""Exact cosine search over the rules and notes, helped by shared words and each rule's cues."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from quod.core.deadline import Deadline
from quod.core.errors import StorageError
from quod.core.trace import Listener, Notice, ignore
from quod.knowledge.lexical import WordIndex
from quod.knowledge.notes import notes_path, stored_notes
from quod.knowledge.rule import Rule, built_in_rules
from quod.knowledge.vectors import embed_all
from quod.knowledge.wording import plain_wording
from quod.models.embedding import Embedder, Vector, open_embedder

MAX_HINTS = 2
# Cosine distances, and what eases them. The first three were set with benchmarks/retrieval.py.
RULE_DISTANCE = 0.65  # for a rule whose cues are in the problem
UNCUED_PENALTY = 0.55  # so that a rule without them needs a problem much like its own questions
OVERLAP_CREDIT = 0.45  # for a problem that has just the rule's words, and less for fewer
NOTE_DISTANCE = 0.50  # a note has no cues to vouch for it
TOPIC_DISTANCE = 0.30  # from a model's name for the topic to a rule's title
TOPIC_RULE_DISTANCE = 0.55  # from the problem to a rule that was found by its topic

_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Match:
    rule: Rule
    distance: float  # the cosine distance from the problem


class Index:
    """A rule lies at the mean of its texts: its title, its statement and its questions."""

    def __init__(self, rules: Sequence[Rule], embedder: Embedder, deadline: Deadline) -> None:
        self.rules = rules
        self._embedder = embedder
        texts = [_texts(rule) for rule in rules]
        starts = np.cumsum([0, *map(len, texts)])[:-1]
        flat = [text for own in texts for text in own]
        vectors = embed_all(flat, embedder, deadline)
        self._titles = vectors[starts]
        self._means = np.add.reduceat(vectors, starts)
        self._means /= np.linalg.norm(self._means, axis=1, keepdims=True)
        self._words = WordIndex(
            [[*own, rule.fact.lower()] for rule, own in zip(rules, texts, strict=True)]
        )
        prose = " ".join([*flat, *(rule.advice.lower() for rule in rules)])
        self._terms = {word.rstrip("s") for word in _WORD.findall(prose)}

    def nearest(self, text: str) -> list[Match]:
        """Every rule, nearest first."""
        distances = self._distances(plain_wording(text))
        return self._matches(np.argsort(distances, kind="stable"), distances)

    def hints(self, problem: str, within: float = RULE_DISTANCE) -> list[Match]:
        """The rules to give a model, which may be none."""
        wording = plain_wording(problem)
        distances = self._distances(wording)
        eased = distances - OVERLAP_CREDIT * self._words.overlap(wording)
        best: list[tuple[float, int]] = []
        # Cues are slow to test, so stop when no further rule could win even with them.
        for at in np.argsort(eased, kind="stable").tolist():
            if eased[at] > (best[-1][0] if len(best) == MAX_HINTS else within):
                break
            rule = self.rules[at]
            vouched = rule.cued_by(wording) if rule.cues else distances[at] <= NOTE_DISTANCE
            if (standing := eased[at] + UNCUED_PENALTY * (not vouched)) <= within:
                best = sorted([*best, (standing, at)])[:MAX_HINTS]
        return self._matches([at for _, at in best], distances)

    def hints_on_topic(self, problem: str, topic: str) -> list[Match]:
        """The topic stands in for the cues. The problem must still be near, as it may be wrong."""
        to_title = self._distances_to(self._titles, topic.lower())
        to_problem = self._distances(plain_wording(problem))
        fits = np.flatnonzero((to_title <= TOPIC_DISTANCE) & (to_problem <= TOPIC_RULE_DISTANCE))
        nearest = fits[np.argsort(to_problem[fits], kind="stable")]
        return self._matches(nearest[:MAX_HINTS].tolist(), to_problem)

    def _distances(self, wording: str) -> Vector:
        # Words that no rule uses, such as a story's people and things, only blur the comparison.
        known = _WORD.sub(lambda word: word[0] * (word[0].rstrip("s") in self._terms), wording)
        return self._distances_to(self._means, known)

    def _distances_to(self, vectors: Vector, wording: str) -> Vector:
        # Not `@`: BLAS would start threads that spin, and fight the language model for cores.
        likeness = np.einsum("ij,j->i", vectors, self._embedder.embed(_gist(wording)))
        return np.asarray(1 - likeness).clip(min=0)

    def _matches(self, places: Iterable[int], distances: Vector) -> list[Match]:
        return [Match(self.rules[at], round(float(distances[at]), 3)) for at in places]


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
