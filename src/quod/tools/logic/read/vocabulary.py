"""What a text shows about its own words, and the choice among a sentence's readings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from quod.tools.logic.read.connectives import Joined, UnclearError
from quod.tools.logic.read.senses import COLOURS
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.trees import (
    Clause,
    Name,
    Noun,
    Predicate,
    Quantity,
    Sentence,
)
from quod.tools.logic.read.words import (
    COMMON_VERBS,
    base_form,
    ends_in_s,
    is_name,
    is_past,
    may_be_singular,
    singular,
    word_set,
)

# Nouns that say nothing: "red things" are whatever is red.
THINGS = frozenset({"@thing", "thing", "object", "entity", "individual", "being", "creature"})
PEOPLE = frozenset({"@person", "person"})
_NAMES_IN_S = word_set(
    "james charles thomas socrates lucas nicholas jonas douglas miles moses hercules achilles"
    " archimedes agnes frances carlos jones mars paris athens texas"
)


def nodes(tree: Any) -> Iterator[Any]:
    """The tree and all its parts, in written order."""
    if tree is None:
        return
    yield tree
    match tree:
        case Joined(_, parts):
            children = list(parts)
        case Clause(subject, predicate):
            children = [subject, predicate]
        case Quantity(_, noun):
            children = [noun]
        case Noun(_, of, restriction):
            children = [of, restriction]
        case Predicate(_, _, objects):
            children = [thing for _, thing in objects]
        case _:
            children = []
    for child in children:
        yield from nodes(child)


def name_key(words: Words) -> Words:
    lowered = tuple(word.lower() for word in words)
    return ("the", *lowered[1:]) if lowered[0] in ("this", "that", "these") else lowered


@dataclass
class Vocabulary:
    seen: set[str] = field(default_factory=set)
    names: dict[Words, Words] = field(default_factory=dict)  # to the spelling first used
    capitalised: set[str] = field(default_factory=set)  # within a sentence, as "Greeks" is
    verbs: set[str] = field(default_factory=set)
    adjectives: set[str] = field(default_factory=set)  # those said of something on their own
    kinds: set[str] = field(default_factory=set)  # nouns that are quantified or said of something
    predicated: set[str] = field(default_factory=set)  # nouns that something is said to be

    def noun(self, word: str) -> str:
        return singular(word, self.seen)

    def verb(self, word: str) -> str:
        return base_form(word, self.seen)

    def learn(self, sentence: Sentence) -> None:
        parts = list(nodes(sentence))
        objects = [t for p in parts if isinstance(p, Predicate) for _, t in p.objects]
        indefinite = {
            id(t.noun) for t in objects if isinstance(t, Quantity) and t.determiner in ("", "a")
        }
        quantified = {id(part.noun) for part in parts if isinstance(part, Quantity)}
        for part in parts:
            match part:
                case Name(words):
                    self.names.setdefault(name_key(words), words)
                case Predicate("verb" | "passive", (verb,)):
                    self.verbs.add(self.verb(verb))
                case Predicate("adjective", (adjective,), ()):
                    self.adjectives.add(adjective.lower())
                case Noun((*modifiers, head)) if id(part) not in indefinite:
                    head = self.noun(head)
                    self.kinds.add(head)
                    if id(part) not in quantified and not modifiers:
                        self.predicated.add(head)
                    if head in THINGS or head in PEOPLE:
                        self.adjectives.update(word.lower() for word in modifiers)

    def is_adjective(self, word: str) -> bool:
        """Whether "a WORD dog" is something that is a dog and is WORD."""
        return word in self.adjectives or word in COLOURS

    def choose(self, readings: list[Sentence]) -> Sentence:
        """The reading that assumes least about the words, if one stands out."""
        if len(readings) == 1:
            return readings[0]
        ranked = sorted((sum(map(self._cost, nodes(r))), n) for n, r in enumerate(readings))
        if not ranked or ranked[0][0] == ranked[1][0]:
            raise UnclearError
        return readings[ranked[0][1]]

    def _cost(self, part: Any) -> int:
        match part:
            case Name(words) if name_key(words) not in self.names:
                word = words[0].lower()
                if len(words) == 1 and ends_in_s(word) and word not in _NAMES_IN_S:
                    return 2
                return self._strain(words[1:]) + self._strain_of_head(words) + (len(words) > 2)
            case Predicate("verb", (verb,)):
                base = self.verb(verb)
                known = base in self.verbs or base in COMMON_VERBS
                return (
                    0
                    if known
                    else 2 + 2 * (verb in self.adjectives or self.noun(verb) in self.kinds)
                )
            case Predicate("adjective", words) if len(words) > 1:
                return 2 + self._strain(words)
            case Noun((*modifiers, head) as words):
                noun = self.noun(head)
                unknown = bool(modifiers) and not any(
                    noun in s for s in (self.kinds, THINGS, PEOPLE)
                )
                strange = sum(not self.is_adjective(word.lower()) for word in modifiers)
                return self._strain(words) + self._strain_of_head(words) + max(strange, unknown)
        return 0

    def _strain(self, words: Iterable[str]) -> int:
        """A modifier is seldom a plural, a name or a verb."""
        return sum(
            3 * (not may_be_singular(word) and not is_name(word)) + 2 * self._looks_verbal(word)
            for word in list(words)[:-1]
        )

    def _strain_of_head(self, words: Words) -> int:
        return 2 * (len(words) > 1 + (words[0] == "the") and self._looks_verbal(words[-1]))

    def _looks_verbal(self, word: str) -> bool:
        base = self.verb(word)
        return base in self.verbs or (base in COMMON_VERBS and not is_past(word))
