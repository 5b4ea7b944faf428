"""The noun phrases and verb phrases of plain English. Each function returns every reading."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

from quod.tools.logic.read.connectives import Joined, coordinated, denied
from quod.tools.logic.read.senses import COLOURS
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.trees import (
    BOTH_NUMBERS,
    GAP,
    QUANTIFIERS,
    Name,
    Noun,
    NounPhrase,
    Number,
    Predicate,
    Pronoun,
    Quantity,
    VerbPhrase,
)
from quod.tools.logic.read.words import (
    AUXILIARIES,
    COMMON_VERBS,
    COPULAS,
    INDEFINITES,
    POSSESSIVES,
    PREPOSITIONS,
    PRONOUNS,
    SURELY,
    UNCHANGED_IN_PAST,
    ends_in_s,
    is_name,
    is_open,
    is_past,
    may_be_plural,
    may_be_singular,
)

_PLURAL_PRONOUNS = ("they", "we", "you", "i")
EMPTY_ADVERBS = ("also", "always", "still", "all", "then", *SURELY)
_MAX_NOUN_WORDS = 4
remembered = lru_cache(maxsize=4096)


@remembered
def subjects_in(words: Words, number: Number) -> list[NounPhrase]:
    found = list(_noun_phrase(words, number, True))
    for tree in _noun_lists(words):
        if number == "plural" or tree.link != "and":
            found.append(tree)
    return found + _either_kind(words, number)


def _either_kind(words: Words, number: Number) -> list[NounPhrase]:
    """ "No cats or dogs", "neither cats nor dogs" and "every cat or dog" speak of both kinds."""
    markers = {("neither", "nor"): "no", ("no", "or"): "no", ("every", "or"): "all"}
    determiner = markers.get((words[0], words[2])) if len(words) == 4 else None
    if not determiner or (words[0] == "neither" and any(map(is_name, words))):
        return []
    counted: Number = "plural" if words[0] == "neither" else number
    pairs = product(*(_nouns((word,), counted, True) for word in words[1::2]))
    return [Joined("and", tuple(Quantity(determiner, noun) for noun in pair)) for pair in pairs]


def _noun_lists(words: Words) -> list[Joined[Any]]:
    """Names under any connective, or whole kinds under "and": "all cats and dogs"."""
    if not {"and", "or", "nor"}.intersection(words):
        return []

    def names(piece: Words) -> list[Any]:
        return [n for n in noun_phrases_in(piece, False) if isinstance(n, Name | Pronoun)]

    def kinds(piece: Words) -> list[Any]:
        found = _noun_phrase(piece, "plural", True)
        return [q for q in found if isinstance(q, Quantity) and q.determiner in ("", "all")]

    lists = [tree for tree in coordinated(words, names) if isinstance(tree, Joined)]
    return lists + [
        t for t in coordinated(words, kinds) if isinstance(t, Joined) and t.link == "and"
    ]


def noun_phrases_in(words: Words, subject: bool) -> list[NounPhrase]:
    return list(dict.fromkeys(p for n in BOTH_NUMBERS for p in _noun_phrase(words, n, subject)))


@remembered
def _noun_phrase(words: Words, number: Number, subject: bool) -> list[NounPhrase]:
    if not words:
        return []
    first, one = words[0], number == "singular"
    if len(words) == 1 and (first in PRONOUNS or first == GAP):
        return [Pronoun(first)] if first == GAP or (first in _PLURAL_PRONOUNS) != one else []
    if len(words) == 1 and first.isdecimal():
        return [Name(words)] if one else []
    if first in INDEFINITES or words[:2] in (("not", "everyone"), ("not", "everything")):
        return _indefinites(words) if one else []
    if first == "those" and not one:
        return [Quantity("all", Noun((), None, r)) for r in _restrictions(words[1:], number, False)]
    found: list[NounPhrase] = []
    for length in range(1, min(5, len(words))):
        determiner, numbers = QUANTIFIERS.get(words[:length], ("", ()))
        if number in numbers or (numbers and words[length - 1] == "the"):
            counted: Number = "plural" if words[length - 1] == "the" else number
            found += [Quantity(determiner, n) for n in _nouns(words[length:], counted, subject)]
    if first in ("all", "some", "none") and "'s" in words and not one:  # "all of Ann's friends"
        owned = _complement(words[1 + (words[1] == "of") :])
        meaning = "no" if first == "none" else first
        return [Quantity(meaning, noun) for noun in owned if isinstance(noun, Noun) and noun.of]
    if first in ("the", "this", "that", "these", *POSSESSIVES) or "'s" in words:
        return found + _definites(words, number)
    if not is_open(first):
        return found
    proper = len(words) <= _MAX_NOUN_WORDS and all(map(is_name, words))
    labelled = len(words) == 2 and is_name(words[1]) and len(words[1]) == 1  # "box A"
    if one and (proper or labelled or (subject and len(words) == 1)):
        found.append(Name(words))
    if not one and (subject or not proper) and not (proper and len(words[-1]) == 1):
        found += [Quantity("", noun) for noun in _nouns(words, number, subject)]
    if one and not subject and not proper and not any(map(is_name, words)):
        found += [Quantity("", noun) for noun in _nouns(words, number, False)]
    return found


def _indefinites(words: Words) -> list[NounPhrase]:
    denies = words[0] == "not"
    word, rest = words[denies], words[1 + denies :]
    prefixes = {"some": "some", "any": "any", "every": "all", "no": "no", "wh": "all"}
    determiner = next(meaning for start, meaning in prefixes.items() if word.startswith(start))
    determiner = "not all" if denies else determiner
    head = ("@thing",) if word.endswith(("thing", "whatever")) else ("@person",)
    if word.startswith("wh"):
        rest = ("who", *rest)
    if not rest:
        return [Quantity(determiner, Noun(head))]
    limits = list(_restrictions(rest, "singular", True))
    if len(rest) == 1 and is_open(rest[0]) and not ends_in_s(rest[0]):  # "anything red"
        limits = [Predicate("adjective", rest)]
    return [Quantity(determiner, Noun(head, None, limit)) for limit in limits]


def _definites(words: Words, number: Number) -> list[NounPhrase]:
    inner = [word for word in words[1:] if word not in ("'s", "of", "the")]
    plain = inner and all(map(is_open, inner)) and len(inner) <= _MAX_NOUN_WORDS
    if plain and is_open(words[-1]) and (is_open(words[0]) or "'s" != words[0] not in AUXILIARIES):
        head = words[words.index("of") - 1] if "of" in words else words[-1]
        fits = (
            may_be_singular(head) or is_name(head) if number == "singular" else may_be_plural(head)
        )
        owned = words[0] in ("the", "this", "that", "these", *POSSESSIVES) or is_open(words[0])
        sound = all(w != "the" or words[n] == "of" for n, w in enumerate(words[1:]))
        return [Name(words)] if fits and owned and sound else []
    if words[0] == "the" and number == "plural":
        return [Quantity("all", n) for n in _nouns(words[1:], number, True) if n.restriction]
    return []


@remembered
def _nouns(words: Words, number: Number, subject: bool) -> list[Noun]:
    """A preposition after an object might belong to the verb, so only a subject takes one."""
    found: list[Noun] = []
    core: list[str] = []
    for n, word in enumerate(words):
        if word in (",", "and") and core and words[n + 1 : n + 2] and may_be_singular(core[-1]):
            # "Red and blue balls" and "French and German people" are two kinds each.
            pair = core[-1], words[n + 1]
            two_kinds = COLOURS.issuperset(map(str.lower, pair)) or is_name(pair[1])
            if word == "and" and (not subject or n + 2 >= len(words) or two_kinds):
                break
            continue
        if not is_open(word) or len(core) == _MAX_NOUN_WORDS:
            break
        core.append(word)
        if not (may_be_singular if number == "singular" else may_be_plural)(word):
            continue
        if n and words[n - 1] in (",", "and"):
            continue
        noun, rest = Noun(tuple(core)), words[n + 1 :]
        if not rest:
            found.append(noun)
        elif rest[0] == "of":
            found += [replace(noun, of=owner) for owner in _objects(rest[1:])]
        else:
            found += [replace(noun, restriction=r) for r in _restrictions(rest, number, subject)]
    return found


def _restrictions(words: Words, number: Number, subject: bool) -> list[VerbPhrase]:
    if len(words) < 2:
        return []
    if words[0] in ("who", "that", "which"):
        return verb_phrases_in(words[1:], number)
    if subject and words[0] == "with":
        return [Predicate("verb", ("have",), (("", thing),)) for thing in _objects(words[1:])]
    reduced = words[0].endswith("ing") or (is_past(words[0]) and words[1] in PREPOSITIONS)
    return _complement(words) if subject and (reduced or words[0] in PREPOSITIONS) else []


@remembered
def _objects(words: Words) -> list[NounPhrase]:
    return [*noun_phrases_in(words, False), *_noun_lists(words)]


def _negation_is_clear(pieces: list[Words]) -> bool:
    """In "not red and round", "not" may or may not cover "round"."""
    if "not" not in pieces[0][:2] and pieces[0][0] != "never":
        return True
    return all(
        p[0] in AUXILIARIES
        or p[0] in ("not", "never")
        or (pieces[0][0] == "does" and ends_in_s(p[0]))
        for p in pieces[1:]
    )


@remembered
def verb_phrases_in(words: Words, number: Number) -> list[VerbPhrase]:
    return coordinated(words, lambda piece: _finite(piece, number), _negation_is_clear)


@remembered
def _finite(words: Words, number: Number) -> list[VerbPhrase]:
    first, rest, one = words[0], words[1:], number == "singular"
    if rest and first in EMPTY_ADVERBS and first != "all":
        return _finite(rest, number)
    if rest and first == "never":
        return [denied(phrase) for phrase in _finite(rest, number)]
    if first in COPULAS:
        agrees = first == "was" or (first == "is") == one
        return _after_auxiliary(rest, _complement) if agrees else []
    found: list[VerbPhrase] = []
    if first in ("will", "did", "does" if one else "do"):
        found += _after_auxiliary(rest, _infinitive)
    elif first == "can" or (first == "must" and rest[:1] not in (("not",), ("never",))):
        found += _after_auxiliary(rest, lambda piece: _modal(first, piece))
    elif first in ("had", "has" if one else "have") and (done := _after_auxiliary(rest, _perfect)):
        return done
    if is_past(first) or first in UNCHANGED_IN_PAST or (ends_in_s(first) == one):
        found += _verb(words) if not found or first not in AUXILIARIES else []
    return found


def _after_auxiliary(words: Words, part: Any) -> list[VerbPhrase]:
    while words[:1] and words[0] in EMPTY_ADVERBS and len(words) > 1:
        words = words[1:]

    def signed(piece: Words) -> list[VerbPhrase]:
        if len(piece) > 1 and piece[0] in ("not", "never"):
            return [denied(phrase) for phrase in part(piece[1:])]
        return list(part(piece[1:] if len(piece) > 1 and piece[0] == "also" else piece))

    found = coordinated(words, signed, _negation_is_clear)
    if words[:1] in (("not",), ("never",)):
        for tree in coordinated(words[1:], part):
            if isinstance(tree, Joined) and (tree.link == "or" or words[1] == "both"):
                found.append(denied(tree))
    return found


def _infinitive(words: Words) -> list[VerbPhrase]:
    if words[0] == "be":
        return _after_auxiliary(words[1:], _complement)
    inflected = ends_in_s(words[0]) or words[0].endswith("ed")
    return _verb(words) if not inflected or words[0] in COMMON_VERBS else []


def _modal(modal: str, words: Words) -> list[VerbPhrase]:
    if words[0] == "be":  # "must be" is plain consequence, but "can be" is possibility
        return _infinitive(words) if modal == "must" else []
    return [replace(p, modal=modal) for p in _infinitive(words) if isinstance(p, Predicate)]


def _perfect(words: Words) -> list[VerbPhrase]:
    if words[0] == "been":
        return _after_auxiliary(words[1:], _complement)
    adjective = len(words) == 2 and may_be_plural(words[1])  # "has webbed feet"
    return _verb(words) if is_past(words[0]) and not adjective else []


def _verb(words: Words) -> list[VerbPhrase]:
    verb = words[0]
    if verb not in ("have", "has", "had", "do", "does", "did"):
        if not is_open(verb) or is_name(verb) or (verb.endswith("ly") and verb not in COMMON_VERBS):
            return []
    elif len(words) == 1:
        return []  # "so does Ann" leaves its verb unsaid
    return [Predicate("verb", (verb,), objects) for objects in _tails(words[1:])]


@remembered
def _tails(words: Words) -> list[tuple[tuple[str, NounPhrase | None], ...]]:
    """What follows a verb: an object, then phrases that each begin with a preposition."""
    if not words:
        return [()]
    preposition = words[0] if words[0] in PREPOSITIONS else ""
    start = bool(preposition)
    found = []
    for end in range(start, len(words) + 1):
        if end == 0 or (end < len(words) and words[end] not in PREPOSITIONS):
            continue
        things: list[NounPhrase | None] = [*_objects(words[start:end])] if end > start else [None]
        if things and not (things != [None] and words[end : end + 1] == ("of",)):
            found += [((preposition, t), *rest) for t in things for rest in _tails(words[end:])]
    return found


@remembered
def _complement(words: Words) -> list[VerbPhrase]:
    """What follows "is"."""
    first = words[0]
    if first in ("a", "an"):
        return list(_nouns(words[1:], "singular", True))
    if "'s" in words:
        cut = words.index("'s")
        nouns = [
            noun for number in BOTH_NUMBERS for noun in _nouns(words[cut + 1 :], number, False)
        ]
        owners = noun_phrases_in(words[:cut], False)
        if found := [replace(n, of=owner) for n in nouns if not n.of for owner in owners]:
            return list(dict.fromkeys(found))
    if first == "the":
        nouns = [noun for number in BOTH_NUMBERS for noun in _nouns(words[1:], number, False)]
        return [replace(noun, definite=True) for noun in dict.fromkeys(nouns)]
    if first in PREPOSITIONS:
        return [Predicate("adjective", (), objects) for objects in _tails(words)]
    if not is_open(first):
        return []
    if len(words) > 1 and first.endswith("ing") and (verbs := _verb(words)):
        return verbs
    if len(words) > 2 and words[1] == "by" and is_past(first):
        return [Predicate("passive", (first,), (("", agent),)) for agent in _objects(words[2:])]
    size = next((n for n, word in enumerate(words) if not is_open(word)), len(words))
    if (size and not may_be_singular(words[size - 1])) or "," in words[size : size + 1]:
        return list(_nouns(words, "plural", True))
    if words[size : size + 1] and words[size] not in PREPOSITIONS:
        return list(_nouns(words, "plural", True))
    if size > 1 and may_be_plural(words[size - 1]):
        return list(_nouns(words, "plural", True))
    tails = _tails(words[size:]) if size <= 2 else []
    return [Predicate("adjective", words[:size], objects) for objects in tails]
