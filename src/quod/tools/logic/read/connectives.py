"""English connectives, over whatever simpler phrases a reader knows.

Each function returns every way to read the words, so that a reader can decline what is ambiguous.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Generic, Literal, TypeVar

from quod.tools.logic.formulas import Compound, Formula, conjunction, negation
from quod.tools.logic.read.sentences import Words

Leaf = TypeVar("Leaf")
Link = Literal["not", "and", "or", "xor", "iff", "implies", "implied by"]

MAX_READINGS = 64


@dataclass(frozen=True)
class Joined(Generic[Leaf]):
    """Parts in the order in which they were written."""

    link: Link
    parts: tuple["Leaf | Joined[Leaf]", ...]


class UnclearError(Exception):
    """The words are outside the grammar, or can be read in more than one way."""


Reader = Callable[[Words], list[Leaf | Joined[Leaf]]]

_WORDINGS: dict[Link, str] = {
    "iff": "if and only if|iff|exactly when|just in case|when and only when|if , and only if ,",
    "implies": "only if|only when|implies that|implies|means that",
    "implied by": "if|when|whenever|provided that|provided|as long as|so long as|unless",
}
_LINKS = [  # the flag denies what follows the words
    (tuple(words.split()), link, words == "unless")
    for link, wordings in _WORDINGS.items()
    for words in wordings.split("|")
]
_LINK_STARTS = {words[0] for words, _, _ in _LINKS}
_OPENERS = ("if", "when", "whenever", "unless")
_DENIALS = [
    tuple(words.split())
    for words in ("it is not the case that", "it is not true that", "it is false that")
]


def denied(tree: Leaf | Joined[Leaf]) -> Joined[Leaf]:
    return Joined("not", (tree,))


def coordinated(
    words: Words, part: Reader[Leaf], clear: Callable[[list[Words]], bool] = lambda _: True
) -> list[Leaf | Joined[Leaf]]:
    """One part, or several under "and", "or", "either", "neither" or "both".

    `clear` may refuse a list whose pieces are ambiguous side by side.
    """
    if not words:
        return []
    found = [*part(words), *_marked(words, part)]

    def item(piece: Words) -> list[Leaf | Joined[Leaf]]:
        return [*part(piece), *_marked(piece, part)]

    for link, separators in (("and", ("and", "but")), ("or", ("or",))):
        if any(word in separators for word in words):
            for pieces in _lists(words, separators, item):
                if "but" in words or clear(pieces):
                    found += _joins("and" if link == "and" else "or", pieces, item)
    if words[0] != "either" and (rest := _before(words, "but", "not", "both")):
        found += _marked(("either", *rest, "but", "not", "both"), part)
    return _limited(found)


def sentence(words: Words, clause: Reader[Leaf]) -> list[Leaf | Joined[Leaf]]:
    """Clauses under any connectives, "if" and "unless" among them."""

    def unit(piece: Words) -> list[Leaf | Joined[Leaf]]:
        for denial in _DENIALS if piece[0] == "it" else []:
            if piece[: len(denial)] == denial:
                return [denied(tree) for tree in sentence(piece[len(denial) :], clause)]
        return clause(piece)

    def junction(piece: Words) -> list[Leaf | Joined[Leaf]]:
        found = coordinated(piece, unit)
        for n in range(1, len(piece) - 2) if not found else []:
            if piece[n] == "," and piece[n + 1] in ("and", "but", "or"):
                link: Link = "or" if piece[n + 1] == "or" else "and"
                found += _joins(link, [piece[:n], piece[n + 2 :]], lambda p: coordinated(p, unit))
        return found

    if not words:
        return []
    for n in range(2, len(words) - 2):
        joins = words[n] in ("and", "but")
        two_rules = joins and words[n - 1] == "," and "if" in words[1:n] and "if" in words[n:]
        if words[n] == ";" or (joins and words[n + 1] in _OPENERS) or two_rules:
            halves = [_trimmed(words[:n]), words[n + 1 :]]
            if found := _joins("and", halves, lambda half: sentence(half, clause)):
                return _limited(found)
    if words[0] in _OPENERS:
        return _limited(list(_conditionals(words, junction, clause)))
    found = junction(words)
    for n in range(1, len(words) - 1):
        for phrase, link, denies in _LINKS if words[n] in _LINK_STARTS else []:
            if words[n : n + len(phrase)] == phrase and words[n - 1] != "only":
                sides = junction(_trimmed(words[:n])), junction(words[n + len(phrase) :])
                _refuse_loose_and(_trimmed(words[:n]), sides[0] if sides[1] else [])
                found += [Joined(link, (a, denied(b) if denies else b)) for a, b in product(*sides)]
    return _limited(found)


def only_formula(trees: list[Formula | Joined[Formula]]) -> Formula | None:
    """The formula that all the readings agree on."""
    formulas = set(map(_formula, trees))
    return formulas.pop() if len(formulas) == 1 else None


def joined_formula(link: Link, parts: list[Formula]) -> Formula:
    if link == "not":
        return negation(parts[0])
    if link == "and":
        return conjunction(parts)
    if link == "implied by":
        return Compound("implies", (parts[1], parts[0]))
    return Compound(link, tuple(parts))


def _formula(tree: Formula | Joined[Formula]) -> Formula:
    if isinstance(tree, Joined):
        return joined_formula(tree.link, [_formula(part) for part in tree.parts])
    return tree


def _conditionals(
    words: Words, junction: Reader[Leaf], clause: Reader[Leaf]
) -> Iterator[Joined[Leaf]]:
    cuts = [n for n, word in enumerate(words) if word == "then"][:1]
    cuts = cuts or [n for n, word in enumerate(words) if word == ","]
    spans = [(n, n + 1) for n in cuts] or [(n, n) for n in range(3, len(words) - 1)]
    for end, start in spans:
        for condition in junction(_trimmed(words[1:end])):
            for consequence in sentence(words[start:], clause):
                _refuse_loose_and(words[start:], [consequence])
                first = denied(condition) if words[0] == "unless" else condition
                yield Joined("implies", (first, consequence))


def _refuse_loose_and(words: Words, readings: list[Leaf | Joined[Leaf]]) -> None:
    """In "if A, B, and C" and in "C, and B if A", C may or may not hang on the condition."""
    loose = words.count(",") == 1 and words[words.index(",") + 1 :][:1] in (("and",), ("but",))
    if loose and any(isinstance(tree, Joined) and tree.link == "and" for tree in readings):
        raise UnclearError


def _marked(words: Words, part: Reader[Leaf]) -> list[Leaf | Joined[Leaf]]:
    marker, rest = words[0], words[1:]
    if marker == "both":
        return [t for ps in _lists(rest, ("and",), part) for t in _joins("and", ps, part)]
    if marker == "neither":
        return [denied(t) for ps in _lists(rest, ("nor",), part) for t in _joins("or", ps, part)]
    if marker != "either":
        return []
    if exclusive := _before(rest, "but", "not", "both"):
        pairs = [pieces for pieces in _lists(exclusive, ("or",), part) if len(pieces) == 2]
        return [tree for pair in pairs for tree in _joins("xor", pair, part)]
    rest = _before(rest, "or", "both") or rest
    return [tree for pieces in _lists(rest, ("or",), part) for tree in _joins("or", pieces, part)]


def _before(words: Words, *ending: str) -> Words:
    return _trimmed(words[: -len(ending)]) if words[-len(ending) :] == ending else ()


def _trimmed(words: Words) -> Words:
    return words[:-1] if words[-1:] == (",",) else words


def _lists(words: Words, separators: Words, part: Reader[Leaf]) -> list[list[Words]]:
    """Each way to cut the words into parts; commas may stand for all but the last separator."""
    tails: dict[int, list[list[Words]]] = {}

    def lists_from(start: int) -> list[list[Words]]:
        if start not in tails:
            tails[start] = []
            for n in range(start + 1, len(words) - 1):
                last = words[n] in separators
                if not last and (words[n] != "," or words[n + 1] in separators):
                    continue
                head = _trimmed(words[start:n])
                if head and part(head):
                    if last and part(words[n + 1 :]):
                        tails[start].append([head, words[n + 1 :]])
                    tails[start] += [[head, *rest] for rest in lists_from(n + 1)]
                if len(tails[start]) > MAX_READINGS:
                    raise UnclearError
        return tails[start]

    return lists_from(0)


def _joins(link: Link, pieces: list[Words], part: Reader[Leaf]) -> list[Leaf | Joined[Leaf]]:
    found: list[Leaf | Joined[Leaf]] = []
    for parts in product(*map(part, pieces)):
        found.append(Joined(link, parts))
        if len(found) > MAX_READINGS:
            raise UnclearError
    return found


def _limited(found: list[Leaf]) -> list[Leaf]:
    if len(found) > MAX_READINGS:
        raise UnclearError
    return list(dict.fromkeys(found)) if len(found) > 1 else found
