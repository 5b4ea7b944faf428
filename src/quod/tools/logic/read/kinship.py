"""Whether two wordings may say the same thing, or opposite things. It only raises doubts."""

from collections import defaultdict
from functools import lru_cache
from typing import Literal

from quod.tools.logic.read.thesaurus import ALIKE, CONTRARIES
from quod.tools.logic.read.words import DETERMINERS, POSSESSIVES, PREPOSITIONS, stem

Kinship = Literal["alike", "opposite"]

_SMALL_WORDS = (
    PREPOSITIONS - {"inside", "outside"}
    | DETERMINERS
    | POSSESSIVES
    | {"does", "can", "must", "own"}
)
_SUFFIXES = (
    "ation", "ition", "ment", "ness", "ship", "hood", "ical", "able", "ible", "ance", "ence", "ous",
    "ful", "ity", "ion", "ian", "ist", "ish", "ese", "ive", "ic", "al", "an", "or", "ry",
)  # fmt: skip
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_SHORTEST_ROOT = 3


def _numbered(groups: list[list[str]], mark: str) -> dict[str, set[str]]:
    """From a word's stem to a name for each group that holds it."""
    marks = defaultdict(set)
    for number, group in enumerate(groups):
        for word in group:
            marks[stem(word) if len(word) > 4 else word].add(f"{mark}{number}")
    return dict(marks)


_SENSES, _OPPOSITIONS = _numbered(ALIKE, "="), _numbered(CONTRARIES, "/")


def content_words(symbol: str) -> list[str]:
    words = [word for word in symbol.lower().split("_") if word]
    return [word for word in words if word not in _SMALL_WORDS] or words


def roots(word: str) -> frozenset[str]:
    """Related words, alike or opposite, share one of these."""
    denied = (root for base in _unprefixed(word) for root in _meanings(base))
    return _meanings(word).union(_oppositions(word), denied)


def kinship(first: str, second: str) -> Kinship | None:
    """Each word of the shorter must answer to one of the longer, and not all to themselves."""
    short, long = sorted((content_words(first), content_words(second)), key=len)
    differing = [word for word in short if word not in long]
    rest = [word for word in long if word not in short]
    opposed = 0
    for word in differing:
        if any(_are_opposite(word, other) for other in rest):
            opposed += 1
        elif not any(_meanings(word) & _meanings(other) for other in rest):
            return None
    return None if not differing else "opposite" if opposed % 2 else "alike"


def _are_opposite(one: str, other: str) -> bool:
    for word, base in ((one, other), (other, one)):
        if any(stem(bare) == stem(base) for bare in _unprefixed(word)):
            return True
    return stem(one) != stem(other) and bool(_oppositions(one) & _oppositions(other))


def _unprefixed(word: str) -> list[str]:
    return [word[len(p) :] for p in _NEGATIVE_PREFIXES if word.startswith(p) and word[len(p) + 1 :]]


def _listed(word: str, table: dict[str, set[str]]) -> set[str]:
    """A short word is listed as it is spelt, since its stem may be another word's too."""
    return table.get(word, set()) | (table.get(stem(word), set()) if len(word) > 4 else set())


def _oppositions(word: str) -> set[str]:
    return _listed(word, _OPPOSITIONS)


@lru_cache(maxsize=4096)
def _meanings(word: str) -> frozenset[str]:
    """Its stem, the stem of any word that it derives from, and its groups of synonyms."""
    if len(word) < _SHORTEST_ROOT:
        return frozenset({word})
    bases = [word[: -len(suffix)] for suffix in _SUFFIXES if word.endswith(suffix)]
    stems = {stem(base) for base in bases if len(base) > _SHORTEST_ROOT}
    return frozenset({stem(word), word.rstrip("aey"), *stems, *_listed(word, _SENSES)})
