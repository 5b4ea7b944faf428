"""The symbols that stand for one text's words."""

from collections import defaultdict
from typing import Any

from quod.tools.logic.formulas import (
    TRUE,
    Atom,
    Formula,
    Term,
    Variable,
    conjunction,
    for_all,
    implication,
    negation,
)
from quod.tools.logic.problem import Phrase, Statement, spoken, with_article
from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.senses import INTENSIONAL, PERSONS, PRIVATIVE, RELATIVE
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.symbols import identifier
from quod.tools.logic.read.trees import (
    Name,
    Noun,
    Predicate,
    Quantity,
    Tense,
)
from quod.tools.logic.read.vocabulary import PEOPLE, THINGS, Vocabulary, name_key
from quod.tools.logic.read.words import is_name, may_be_plural, may_be_singular, third_person

Symbol = tuple[str, int]


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.phrases: dict[Symbol, Phrase] = {}
        self.constants: dict[Words, str] = {}
        self.compounds: dict[str, str] = {}  # "chess_player" to "player"
        self.assumptions: list[str] = []
        self.named_in_facts: set[Words] = set()
        self.tenses: dict[Symbol, set[Tense]] = defaultdict(set)
        self.tense: Tense = "present"
        self.unnamed: set[str] = set()  # "dog", after "Tom has a dog"
        self.measured_against: dict[str, set[str]] = defaultdict(set)  # "tall" to "jockey"
        self.loose_pronoun = ""  # one that was taken as a name, for want of anything it could mean

    def assume(self, assumption: str) -> None:
        if assumption not in self.assumptions:
            self.assumptions.append(assumption)

    def note_scope(self, determiner: str, parts: list[Any]) -> None:
        others = {part.determiner for part in parts if isinstance(part, Quantity)} - {determiner}
        if determiner in ("all", "some") and others & {"all", "some"}:
            self.assume("Where a sentence has two quantifiers, the first governs the second.")

    def is_free(self, variable: str) -> bool:
        return (variable,) not in self.vocabulary.names and variable not in self.vocabulary.seen

    def constant(self, key: Words) -> str:
        if key not in self.constants:
            words = self.vocabulary.names.get(key, key)
            self.constants[key] = identifier(" ".join(words).replace(" 's", "s"))
        return self.constants[key]

    def earlier_referent(self, pronoun: str, in_rule: bool) -> str:
        """What a pronoun means when its own sentence offers nothing."""
        named = {
            key: name for key, name in self.constants.items() if key[0] not in ("I", "we", "you")
        }
        if self.unnamed & PERSONS or (self.unnamed and pronoun not in ("he", "she", "him", "her")):
            raise UnclearError
        if pronoun in ("they", "them") and not self.plurals():
            raise UnclearError
        if pronoun == "it" and (in_rule or ("it",) in self.constants or not named):
            self.loose_pronoun = "it"
            return self.constant(("it",))
        if pronoun in ("he", "she", "him", "her"):
            named = {key: name for key, name in named.items() if is_name(name)} or named
            subject = {"him": "he", "her": "she"}.get(pronoun, pronoun)
            if not named or (subject,) in self.constants:
                self.loose_pronoun = subject
                return self.constant((subject,))
        if len(named) != 1:
            raise UnclearError
        name = next(iter(named.values()))
        self.assume(f"“{pronoun.capitalize()}” is {spoken(name)}.")
        return name

    def as_name(self, thing: Quantity) -> Name | None:
        """Water is one thing in "water is wet", and so also in "Ann drinks water"."""
        plain = thing.determiner == "" and thing.noun == Noun(thing.noun.words)
        known = plain and name_key(thing.noun.words) in self.vocabulary.names
        return Name(thing.noun.words) if known else None

    def is_opaque(self, thing: Quantity, verb: str, any_is_some: bool = False) -> bool:
        """Whether an object is best taken as part of its verb: "eats meat", "has a tail"."""
        noun = thing.noun
        if noun.of or noun.restriction or not noun.words:
            return False
        head = self.vocabulary.noun(noun.words[-1])
        is_kind = head in self.vocabulary.kinds or head in THINGS or head in PEOPLE
        if thing.determiner == "":
            return not (is_kind and verb in ("have", "own"))
        is_kind &= verb not in INTENSIONAL
        return not is_kind and thing.determiner in ("a", "no", "any" if any_is_some else "a")

    def object_words(self, thing: Quantity) -> list[str]:
        *modifiers, head = (word.lower() for word in thing.noun.words)
        article = [with_article(thing.noun.words[0]).split()[0]] if thing.determiner == "a" else []
        return [*article, *modifiers, head]

    def kind(self, noun: Noun, term: Term | None, bare: bool, whole: bool = False) -> Formula:
        """That the term is such a thing. `whole` keeps all the words in one predicate."""
        if not noun.words:
            return TRUE
        terms = [] if term is None else [term]
        *modifiers, head = (word.lower() for word in noun.words)
        head = self.vocabulary.noun(head)
        parts = []
        while modifiers and not whole and self.vocabulary.is_adjective(modifiers[0]):
            if modifiers[0] in RELATIVE and head not in THINGS | PEOPLE:
                self.measured_against[modifiers[0]].add(head)
            parts.append(self._adjective((modifiers.pop(0),), [], terms))
        if self._says_nothing(head, bare, bool(parts)) and not modifiers:
            return conjunction(parts)
        denies = head.startswith("non-") and not modifiers
        words = " ".join([*modifiers, head.removeprefix("non-") if denies else head])
        if len(words) == 1:
            words = words.upper()
        shown = words.title() if noun.words[-1] in self.vocabulary.capitalised else words
        article = f"the {shown}" if noun.definite else with_article(shown)
        atom = self._atom(f"the {words}" if noun.definite else words, Phrase("be", article), terms)
        if (modifiers or noun.definite) and not whole and terms and PRIVATIVE.isdisjoint(modifiers):
            self.compounds[atom.predicate] = identifier(head)
        return conjunction([*parts, negation(atom) if denies else atom])

    def role(self, noun: Noun, term: Term, other: Term) -> Formula:
        words = " ".join([*noun.words[:-1], self.vocabulary.noun(noun.words[-1])]).lower()
        phrase = Phrase("be", f"{with_article(words)} of {{1}}")
        return self._atom(f"{words} of", phrase, [term, other])

    def predicate(self, phrase: Predicate, frame: list[str | None], terms: list[Term]) -> Formula:
        if phrase.kind == "adjective":
            return self._adjective(phrase.words, frame, terms)
        verb = self.vocabulary.verb(phrase.words[0])
        if verb in ("get", "become") and len(frame) == 1 and frame[0] in self.vocabulary.adjectives:
            return self._adjective((frame[0],), [], terms)
        if phrase.kind == "passive":
            terms = terms[::-1]
        return self._verb(verb, phrase.modal, frame, terms)

    def axioms(self) -> list[Statement]:
        """What the words themselves say: a chess player is a player, and the dog is a dog."""
        found, x = [], Variable("X")
        for compound, head in self.compounds.items():
            if (head, 1) in self.phrases:
                rule = for_all("X", implication(Atom(compound, (x,)), Atom(head, (x,))))
                said = (
                    f"Whatever is {self.phrases[compound, 1].rest} is {with_article(spoken(head))}."
                )
                found.append(Statement(rule, said))
                self.assume(said)
        for word in sorted(self.vocabulary.adjectives):
            if word.startswith("un") and {(word, 1), (word[2:], 1)} <= self.phrases.keys():
                rule = for_all("X", implication(Atom(word, (x,)), negation(Atom(word[2:], (x,)))))
                found.append(Statement(rule, f"Whatever is {word} is not {word[2:]}."))
                self.assume(found[-1].sentence)
        for key, name in self.constants.items():
            if kind := self.own_kind(key):
                said = f"{spoken(name).capitalize()} is {with_article(spoken(kind))}."
                found.append(Statement(Atom(kind, (name,)), said))
                self.assume(said)
        return found

    def own_kind(self, key: Words) -> str | None:
        """The kind that a name such as "the dog" or "my car" belongs to, if the text has it."""
        if key[0].isdecimal():
            return next((kind for kind in ("number", "integer") if (kind, 1) in self.phrases), None)
        head = identifier(key[-1])
        described = len(key) > 1 and "of" not in key and may_be_singular(key[-1])
        described &= key[0] in ("the", "my", "your", "our") or "'s" in key
        is_kind = (head, 1) in self.phrases and key[-1] in self.vocabulary.kinds
        return head if described and is_kind else None

    def plurals(self) -> frozenset[str]:
        return frozenset(
            name
            for key, name in self.constants.items()
            if key[0] in ("we", "you")
            or (len(key) > 1 and may_be_plural(key[-1]) and not may_be_singular(key[-1]))
        )

    def _says_nothing(self, head: str, bare: bool, modified: bool) -> bool:
        if head[0] == "@" or head in THINGS:
            return head not in self.vocabulary.predicated
        if head != "person" or "person" in self.vocabulary.predicated:
            return False
        # Beside "Rex is a dog", "all people" must leave Rex out.
        if bare and not modified and self.vocabulary.predicated:
            return False
        self.assume("Everything that the premises name counts as a person.")
        return True

    def _adjective(self, words: Words, frame: list[str | None], terms: list[Term]) -> Formula:
        ongoing = len(words) == 1 and words[0].endswith("ing")
        if ongoing and (verb := self.vocabulary.verb(words[0])) in self.vocabulary.verbs:
            return self._verb(verb, "", frame, terms)
        if words and name_key(words) in self.vocabulary.names and is_name(words[0]):
            raise UnclearError  # "Clark is Superman" says that two names are one
        text = " ".join(words if len(words) == 1 == len(words[0]) else map(str.lower, words))
        if len(words) == 1 and self.vocabulary.noun(text) in self.vocabulary.kinds:
            text = self.vocabulary.noun(text) if len(text) > 1 else text
        denies = text.startswith("non-")
        text = text.removeprefix("non-")
        rest = " ".join(filter(None, [text, _with_slots(frame, terms)]))
        atom = self._atom(f"{text} {self._key(frame)}", Phrase("be", rest), terms)
        return negation(atom) if denies else atom

    def _verb(self, verb: str, modal: str, frame: list[str | None], terms: list[Term]) -> Formula:
        name = f"{modal} {verb} {self._key(frame)}".strip()
        if name in self.vocabulary.kinds or name in self.vocabulary.adjectives:
            name = f"does {name}"  # to cook is not to be a cook
        rest = _with_slots(frame, terms)
        if modal:
            return self._atom(name, Phrase(modal, f"{verb} {rest}".strip()), terms)
        return self._atom(name, Phrase(verb, rest, third_person(verb)), terms)

    def _key(self, frame: list[str | None]) -> str:
        words = [word for word in frame if word and word not in ("a", "an")]
        return " ".join(word if len(word) < 3 else self.vocabulary.noun(word) for word in words)

    def _atom(self, name: str, phrase: Phrase, terms: list[Term]) -> Atom:
        atom = Atom(identifier(name.strip()), tuple(terms))
        self.phrases.setdefault((atom.predicate, len(terms)), phrase)
        self.tenses[atom.predicate, len(terms)].add(self.tense)
        return atom


def _with_slots(frame: list[str | None], terms: list[Term]) -> str:
    slots = iter(range(len(terms) - frame.count(None), len(terms)))
    return " ".join(word or f"{{{next(slots)}}}" for word in frame)
