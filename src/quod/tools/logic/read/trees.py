"""The parts of a parsed English sentence."""

from dataclasses import dataclass
from typing import Any, Literal

from quod.tools.logic.read.connectives import Joined
from quod.tools.logic.read.sentences import Words

Number = Literal["singular", "plural"]
Tense = Literal["present", "past", "future", "ongoing"]
GAP = "@gap"  # stands where a question's "who" or "what" belongs
BOTH_NUMBERS: tuple[Number, Number] = ("singular", "plural")
QUANTIFIERS: dict[Words, tuple[str, tuple[Number, ...]]] = {
    tuple(wording.split()): (meaning, numbers)
    for meaning, numbers, wordings in [
        ("all", BOTH_NUMBERS, "all|all the|all of the"),
        ("all", BOTH_NUMBERS[:1], "every|each|every single"),
        ("any", BOTH_NUMBERS, "any"),
        ("some", BOTH_NUMBERS, "some|some of the"),
        ("some", BOTH_NUMBERS[:1], "at least one"),
        ("a", BOTH_NUMBERS[:1], "a|an"),
        ("no", BOTH_NUMBERS, "no"),
        ("no", BOTH_NUMBERS[1:], "none of the"),
        ("only", BOTH_NUMBERS[1:], "only|none but"),
        ("not all", BOTH_NUMBERS[1:], "not all|not all the|not all of the"),
        ("not all", BOTH_NUMBERS[:1], "not every"),
    ]
    for wording in wordings.split("|")
}


@dataclass(frozen=True)
class Name:
    """One thing: "Ann", "the bald eagle", "Ann's car"."""

    words: Words


@dataclass(frozen=True)
class Pronoun:
    word: str


@dataclass(frozen=True)
class Noun:
    """Modifiers and a head, "of" something, and a restriction such as "that barks"."""

    words: Words
    of: "NounPhrase | None" = None
    restriction: "VerbPhrase | None" = None
    definite: bool = False


@dataclass(frozen=True)
class Quantity:
    determiner: str  # all, some, a, any, no, only, not all; or "" for a bare noun
    noun: Noun


@dataclass(frozen=True)
class Predicate:
    """A verb or an adjective with its objects, each after its preposition, if it has one."""

    kind: Literal["verb", "adjective", "passive"]
    words: Words
    objects: tuple[tuple[str, "NounPhrase | None"], ...] = ()
    modal: str = ""


@dataclass(frozen=True)
class Clause:
    subject: "NounPhrase"
    predicate: "VerbPhrase | None"  # None after "there is"
    tense: Tense = "present"


NounPhrase = Name | Pronoun | Quantity | Joined[Any]
VerbPhrase = Predicate | Noun | Joined[Any]
Sentence = Clause | Joined[Any]
