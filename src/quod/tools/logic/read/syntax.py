"""A grammar of plain English clauses over any vocabulary.

No word list says which words are nouns or verbs. Function words, endings and agreement leave few
readings; every one is returned, and the rest of the text chooses among them.
"""

from dataclasses import replace
from itertools import product

from quod.tools.logic.read.connectives import Joined, sentence
from quod.tools.logic.read.phrases import (
    EMPTY_ADVERBS,
    noun_phrases_in,
    remembered,
    subjects_in,
    verb_phrases_in,
)
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.trees import (
    BOTH_NUMBERS,
    Clause,
    Quantity,
    Sentence,
    Tense,
)
from quod.tools.logic.read.words import (
    AUXILIARIES,
    COMMON_VERBS,
    COPULAS,
    base_form,
    is_open,
    is_past,
)


def parse_sentence(words: Words) -> list[Sentence]:
    return sentence(words[:-1] if words[-1:] == ("too",) else words, _clauses)


def parse_inverted(words: Words) -> list[Sentence]:
    """A question that begins with its auxiliary verb: "does the cat purr"."""
    first, rest = words[:1], words[1:]
    cuts = range(1, len(rest) + (first[0] in ("do", "does", "did")) - (not rest))
    found = [
        clause
        for cut in cuts
        for clause in _split((*rest[:cut], *first, *rest[cut:]), cut)
        if cut < len(rest)
    ]
    if rest[:1] == ("there",):
        found += _clauses(("there", *first, *rest[1:]))
    if rest[:1] == ("either",) and first[0] in COPULAS:
        return []
    return list(dict.fromkeys(found))


@remembered
def _clauses(words: Words) -> list[Sentence]:
    if words[0] == "there" and words[1:2] and words[1] in (*COPULAS, "exists", "exist"):
        things = [*noun_phrases_in(words[2:], True), *noun_phrases_in(words[2:], False)]
        return [
            Clause(thing, None) for thing in dict.fromkeys(things) if isinstance(thing, Quantity)
        ]
    if words[-4:] == (",", "but", "not", "both") and words[0] == "either":
        loose = [clause for clause in _clauses(words[:-4]) if isinstance(clause, Clause)]
        pairs = [(c, c.subject.parts) for c in loose if isinstance(c.subject, Joined)]
        return [replace(c, subject=Joined("xor", parts)) for c, parts in pairs if len(parts) == 2]
    return [clause for cut in range(1, len(words)) for clause in _split(words, cut)]


def _split(words: Words, cut: int) -> list[Sentence]:
    first = words[cut]
    if not (
        is_open(first)
        or first in AUXILIARIES
        or first in (*EMPTY_ADVERBS, "never", "either", "neither", "both")
    ):
        return []
    found: list[Sentence] = []
    for number in BOTH_NUMBERS[: 1 if first == "was" and words[cut - 1] != "i" else 2]:
        if subjects := subjects_in(words[:cut], number):
            predicates = verb_phrases_in(words[cut:], number)
            tense = _tense(words[cut:])
            found += [Clause(s, p, tense) for s, p in product(subjects, predicates)]
    return list(dict.fromkeys(found))


def _tense(words: Words) -> Tense:
    if words[0] in ("was", "were") or is_past(words[0]):
        return "past"
    second = words[1] if words[0] in COPULAS and len(words) > 1 else ""
    if second.endswith("ing") and base_form(second) in COMMON_VERBS:
        return "ongoing"
    return "future" if words[0] == "will" else "present"
