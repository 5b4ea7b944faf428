"""How many of its rare words a text shares with each rule, as a TF-IDF cosine.

An embedding blurs the one word, such as "foci" or "dimes", that may decide which rule applies.
"""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from quod.models.embedding import Vector

_STEM_LETTERS = 6
_PAIR_WEIGHT = 0.5  # its two words have been counted already
_WORD = re.compile(r"[^\W\d_]{3,}")
_ENDING = re.compile(r"(?:ing|ed|es|s|e)$")


class WordIndex:
    def __init__(self, documents: Sequence[Iterable[str]]) -> None:
        """Each document is a rule's texts, in lower case."""
        self._size = len(documents)
        counts = [Counter(term for text in texts for term in _terms(text)) for texts in documents]
        holders = Counter(term for own in counts for term in own)
        self._rarity = {
            term: math.log(self._size / count) * (_PAIR_WEIGHT if " " in term else 1)
            for term, count in holders.items()
        }
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, own in enumerate(counts):
            for term, weight in self._unit_vector(own).items():
                self._postings[term].append((at, weight))

    def overlap(self, text: str) -> Vector:
        """From 0 to 1, for each document."""
        shared = [0.0] * self._size
        known = Counter(_terms(text) & self._rarity.keys())
        for term, weight in self._unit_vector(known).items():
            for at, own in self._postings[term]:
                shared[at] += weight * own
        return np.array(shared, np.float32)

    def _unit_vector(self, counts: Counter[str]) -> dict[str, float]:
        weights = {term: (1 + math.log(n)) * self._rarity[term] for term, n in counts.items()}
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


def _terms(text: str) -> set[str]:
    stems = [_ENDING.sub("", word)[:_STEM_LETTERS] for word in _WORD.findall(text)]
    return {*stems, *map(" ".join, itertools.pairwise(stems))}
