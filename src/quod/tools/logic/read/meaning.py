"""Turns a parsed sentence into a formula: quantifiers, pronouns and their scopes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from quod.tools.logic.formulas import (
    TRUE,
    Formula,
    Quantified,
    Term,
    Variable,
    conjunction,
    for_all,
    implication,
    negation,
)
from quod.tools.logic.read.connectives import Joined, UnclearError, joined_formula
from quod.tools.logic.read.generality import Generality
from quod.tools.logic.read.lexicon import Lexicon
from quod.tools.logic.read.senses import (
    AMBIENT,
    PERSONS,
    WEATHER,
)
from quod.tools.logic.read.trees import (
    GAP,
    Clause,
    Name,
    Noun,
    NounPhrase,
    Predicate,
    Pronoun,
    Quantity,
    Sentence,
    VerbPhrase,
)
from quod.tools.logic.read.vocabulary import name_key, nodes
from quod.tools.logic.read.words import is_name

ASKED = "x"  # the variable of a question's "who" or "what"

_SPEAKERS = {"i": "I", "me": "I", "we": "we", "us": "we", "you": "you"}
_PERSONAL = ("he", "she", "him", "her")
_LETTERS = ("x", "y", "z", "w")

Use = Callable[[Term], Formula]


@dataclass(frozen=True)
class _Place:
    """Where in a sentence a phrase stands."""

    hoisted: list[str] | None = None  # in a condition: the variables that the rule is about
    denied: bool = False
    subject: Term | None = None


@dataclass
class _Referent:
    term: Term
    head: str  # its noun, or "@person" or "@thing"
    is_subject: bool

    @property
    def is_person(self) -> bool:
        return self.head in PERSONS


class Interpreter:
    """For one sentence. Raises UnclearError rather than guess."""

    def __init__(self, lexicon: Lexicon, sentence: Sentence, asking: bool) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._sentence = sentence
        self._asking = asking
        self._parts = list(nodes(sentence))
        self._pronouns = {part.word for part in self._parts if isinstance(part, Pronoun)}
        self._conditional = any(
            isinstance(part, Joined) and part.link in ("implies", "implied by", "iff")
            for part in self._parts
        )
        self._generality = Generality(lexicon, asking, self._conditional)
        self._referents: list[_Referent] = []
        self._places: set[tuple[str, ...]] = set()  # names that "he" and "she" cannot mean
        self._letters: list[str] = []
        self._count = int(GAP in self._pronouns)

    def formula(self) -> Formula:
        body = self._statement(self._sentence, _Place())
        return for_all(self._letters, body)

    def _variable(self) -> Variable:
        while True:
            name = "xyz"[self._count] if self._count < 3 else f"x{self._count}"
            self._count += 1
            if self._lexicon.is_free(name):
                return Variable(name)

    def _statement(self, tree: Sentence, place: _Place) -> Formula:
        if isinstance(tree, Clause):
            return self._clause(tree, place)
        if tree.link in ("implies", "implied by", "iff"):
            return self._rule(tree)
        if tree.link in ("not", "xor"):
            place = _Place(denied=tree.link == "not")
        return joined_formula(tree.link, [self._statement(part, place) for part in tree.parts])

    def _rule(self, tree: Joined[Any]) -> Formula:
        first, second = tree.parts
        known, variables = len(self._referents), list[str]()
        guard: Formula = TRUE
        leading = first.subject if isinstance(first, Clause) else None
        if (
            isinstance(first, Clause)
            and isinstance(leading, Quantity)
            and first.predicate
            and any(self._refers_back(part, leading) for part in nodes(second))
            and (tree.link != "implies" or leading.determiner not in ("a", "some", "any"))
        ):
            # "A number is even if it ...": the subject belongs to the whole rule.
            if leading.determiner not in ("a", "some", "any", "all", ""):
                raise UnclearError
            variable = self._introduce(leading.noun, True)
            variables.append(variable.name)
            guard = self._noun(leading.noun, variable, _Place(variables), bare=True)
            left = self._verb_phrase(first.predicate, variable, _Place(subject=variable))
        else:
            left = self._statement(first, _Place(variables if tree.link == "implies" else None))
        right = self._statement(second, _Place(variables if tree.link == "implied by" else None))
        self._forget(known)
        return for_all(variables, implication(guard, joined_formula(tree.link, [left, right])))

    @staticmethod
    def _refers_back(part: Any, leading: Quantity) -> bool:
        if isinstance(part, Name):
            return name_key(part.words)[1:] == name_key(leading.noun.words or ("",))[-1:]
        return isinstance(part, Pronoun) and part.word not in _SPEAKERS

    def _forget(self, known: int) -> None:
        self._referents[known:] = [r for r in self._referents[known:] if isinstance(r.term, str)]

    def _clause(self, clause: Clause, place: _Place) -> Formula:
        subject, predicate = clause.subject, clause.predicate
        if predicate is None:
            assert isinstance(subject, Quantity)
            if subject.determiner not in ("a", "some", "any", "no", ""):
                raise UnclearError
            some = replace(subject, determiner="no" if subject.determiner == "no" else "some")
            return self._quantity(some, lambda _: TRUE, replace(place, denied=False), True)
        if subject == Pronoun("it") and self._is_ambient(predicate):
            return self._verb_phrase(predicate, None, place)
        if (
            isinstance(subject, Joined)
            and subject.link == "and"
            and self._generality.is_joint(predicate)
        ):
            raise UnclearError
        if isinstance(subject, Joined) and isinstance(subject.parts[0], Quantity):
            first, *_, last = (kind for kind in subject.parts if isinstance(kind, Quantity))
            shared_start = len(first.noun.words) > len(last.noun.words) and not last.determiner
            if shared_start or (last.noun.restriction and not first.noun.restriction):
                raise UnclearError  # "old men and women", "men and women who sing"
            each = (replace(clause, subject=kind) for kind in subject.parts)
            return conjunction(self._clause(one, _Place()) for one in each)
        if isinstance(subject, Quantity):
            subject = self._generality.settled(
                subject, clause, place.hoisted is not None, place.denied
            )
        self._lexicon.tense = clause.tense

        def said_of(term: Term) -> Formula:
            inner = replace(place, subject=term, denied=False)
            if isinstance(subject, Quantity):
                hoists = subject.determiner in ("a", "some", "any")
                inner = _Place(place.hoisted if hoists else None, subject.determiner == "no", term)
            return self._verb_phrase(predicate, term, inner)

        return self._noun_phrase(subject, said_of, place, True)

    def _is_ambient(self, phrase: VerbPhrase) -> bool:
        if any(isinstance(referent.term, Variable) for referent in self._referents):
            return False
        heads = self._generality.heads(phrase)
        things = [r for r in self._referents if r.is_subject and not r.is_person]
        return bool(heads & AMBIENT or (heads & WEATHER and not things))

    def _noun_phrase(self, phrase: NounPhrase, use: Use, place: _Place, subject: bool) -> Formula:
        if isinstance(phrase, Joined):
            if place.denied and phrase.link == "and" and not subject:
                raise UnclearError  # "does not like Ann and Bo": neither, or not both?
            place = replace(place, hoisted=None)
            parts = [self._noun_phrase(part, use, place, subject) for part in phrase.parts]
            return joined_formula(phrase.link, parts)
        if isinstance(phrase, Quantity):
            return self._quantity(phrase, use, place, subject)
        if isinstance(phrase, Pronoun):
            return use(self._pronoun(phrase.word, place, subject))
        return use(self._name(phrase, subject))

    def _name(self, name: Name, subject: bool) -> Term:
        key = name_key(name.words)
        is_letter = len(key) == 1 and key[0] in _LETTERS and key not in self._lexicon.named_in_facts
        if self._conditional and is_letter:
            letter = key[0].upper()
            self._letters += [letter] if letter not in self._letters else []
            return Variable(letter)
        for referent in self._referents:
            if isinstance(referent.term, Variable) and key == ("the", referent.head.lstrip("@")):
                return referent.term
        if key[0] in ("his", "her", "its", "their"):
            raise UnclearError
        constant = self._lexicon.constant(key)
        if all(referent.term != constant for referent in self._referents):
            head = "@person" if is_name(name.words[0]) else key[-1]
            head = "@thing" if key in self._places else head
            self._referents.append(_Referent(constant, head, subject))
        return constant

    def _pronoun(self, word: str, place: _Place, subject: bool) -> Term:
        if word == GAP:
            return Variable(ASKED)
        if word in _SPEAKERS:
            return self._lexicon.constant((_SPEAKERS[word],))
        if word.endswith(("self", "selves")):
            if place.subject is None:
                raise UnclearError
            return place.subject
        # "It" as an object never means its own clause's subject.
        pool = [r for r in self._referents if subject or r.term != place.subject]
        variables = [r for r in pool if isinstance(r.term, Variable)]
        fitting = [r for r in pool if r.head != "@thing"] if word in _PERSONAL else pool
        if word == "it":
            fitting = [r for r in pool if not r.is_person]
        if len(variables) == 1 and variables[0].is_subject:
            if word != "it" or not variables[0].is_person:
                return variables[0].term
            if not fitting:
                raise UnclearError
        if len(fitting) > 1 and word in _PERSONAL:
            people = [r for r in fitting if r.is_person]
            # In "if a farmer owns a donkey, he feeds it", "it" leaves the farmer for "he".
            both_kinds = "it" in self._pronouns and len(fitting) == 2
            fitting = people or ([r for r in fitting if r.is_subject] if both_kinds else fitting)
        if len(fitting or pool) == 1:
            return (fitting or pool)[0].term
        if pool:
            raise UnclearError
        return self._lexicon.earlier_referent(word, self._conditional)

    def _introduce(self, noun: Noun, subject: bool) -> Variable:
        variable = self._variable()
        head = self._vocabulary.noun(noun.words[-1]) if noun.words else "@person"
        self._referents.append(
            _Referent(variable, "@person" if head == "person" else head, subject)
        )
        return variable

    def _quantity(self, phrase: Quantity, use: Use, place: _Place, subject: bool) -> Formula:
        determiner = phrase.determiner
        if determiner == "any" and not (place.denied or place.hoisted is not None or self._asking):
            determiner = "all"
        if (determiner == "some" and place.denied and not subject) or determiner == "":
            raise UnclearError
        known = len(self._referents)
        variable = self._introduce(phrase.noun, subject)
        if determiner in ("a", "some", "any") and place.hoisted is not None:
            place.hoisted.append(variable.name)
            return conjunction([self._noun(phrase.noun, variable, place, True), use(variable)])
        variables = [variable.name]
        general = determiner in ("all", "no", "not all")
        kind = self._noun(phrase.noun, variable, _Place(variables if general else None), True)
        said = use(variable)
        self._forget(known)
        if len(self._referents) != known or not subject:
            self._lexicon.note_scope(determiner, self._parts)
        if determiner == "only":
            return for_all(variables, implication(said, kind))
        if not general:
            self._lexicon.unnamed.update(map(self._vocabulary.noun, phrase.noun.words[-1:]))
            return Quantified("exists", variable.name, conjunction([kind, said]))
        rule = for_all(variables, implication(kind, negation(said) if determiner == "no" else said))
        if determiner == "no" and said == TRUE:
            rule = for_all(variables, negation(kind))
        return negation(rule) if determiner == "not all" else rule

    def _noun(self, noun: Noun, term: Term | None, place: _Place, bare: bool = False) -> Formula:
        """`bare` lets a noun such as "people" say nothing."""
        if noun.of is None or term is None:
            kind = self._lexicon.kind(noun, term, bare)
        else:
            owner = noun.of
            if isinstance(owner, Quantity) and self._lexicon.is_opaque(owner, "of"):
                words = (*noun.words[:-1], self._vocabulary.noun(noun.words[-1]), "of")
                return self._lexicon.kind(Noun((*words, *owner.noun.words)), term, False, True)
            kind = self._noun_phrase(
                owner, lambda other: self._lexicon.role(noun, term, other), place, False
            )
        if noun.restriction is None:
            return kind
        limit = self._verb_phrase(noun.restriction, term, replace(place, subject=term))
        return conjunction([kind, limit])

    def _verb_phrase(self, phrase: VerbPhrase, term: Term | None, place: _Place) -> Formula:
        if isinstance(phrase, Joined):
            if phrase.link in ("not", "xor"):
                place = _Place(None, phrase.link == "not", place.subject)
            parts = [self._verb_phrase(part, term, place) for part in phrase.parts]
            return joined_formula(phrase.link, parts)
        if isinstance(phrase, Noun):
            return self._noun(phrase, term, place)
        for n, (preposition, thing) in enumerate(phrase.objects):
            if isinstance(thing, Joined) and any(isinstance(p, Quantity) for p in thing.parts):
                if place.denied:
                    raise UnclearError
                before, after = phrase.objects[:n], phrase.objects[n + 1 :]
                ways = (
                    replace(phrase, objects=(*before, (preposition, p), *after))
                    for p in thing.parts
                )
                return conjunction(self._verb_phrase(way, term, place) for way in ways)
        return self._objects(phrase, [], [] if term is None else [term], place)

    def _objects(
        self, phrase: Predicate, frame: list[str | None], terms: list[Term], place: _Place
    ) -> Formula:
        """`frame` gathers the words after the head, with None where an argument goes."""
        if not phrase.objects:
            return self._lexicon.predicate(phrase, frame, terms)
        (preposition, thing), rest = phrase.objects[0], replace(phrase, objects=phrase.objects[1:])
        frame = [*frame, preposition] if preposition else frame
        verb = self._vocabulary.verb(phrase.words[0]) if phrase.words else ""
        if isinstance(thing, Quantity) and thing.determiner in ("", "a", "no", "any"):
            thing = self._lexicon.as_name(thing) or thing
        if isinstance(thing, Name) and thing.words[0] in ("his", "her", "its", "their"):
            if len({referent.term for referent in self._referents}) > 1:
                raise UnclearError
            return self._objects(rest, [*frame, "own", *thing.words[1:]], terms, place)
        if thing is None:
            return self._objects(rest, frame, terms, place)
        if isinstance(thing, Name) and preposition in ("in", "on", "into"):
            self._places.add(name_key(thing.words))
        if isinstance(thing, Quantity):
            noun = thing.noun.words[-1:]
            if not self._conditional and terms and isinstance(terms[0], str):
                self._lexicon.unnamed.update(map(self._vocabulary.noun, noun))
            recalled = any(
                isinstance(p, Name) and name_key(p.words)[1:] == noun for p in self._parts
            )
            recalled |= thing.determiner == "a" and self._has_spare_pronoun()
            if not recalled and self._lexicon.is_opaque(thing, verb, place.denied or self._asking):
                words = self._lexicon.object_words(thing)
                said = self._objects(rest, [*frame, *words], terms, place)
                return negation(said) if thing.determiner == "no" else said
            if thing.determiner == "a" and phrase.modal == "can":
                raise UnclearError  # "you can work on a laptop": on some laptop, or on any?
            if thing.determiner == "" and verb in ("have", "own"):
                thing = replace(thing, determiner="a")
        return self._noun_phrase(
            thing, lambda t: self._objects(rest, [*frame, None], [*terms, t], place), place, False
        )

    def _has_spare_pronoun(self) -> bool:
        """Whether some pronoun may point to an object, as "it" does in "he feeds it"."""
        objects = (t for p in self._parts if isinstance(p, Predicate) for _, t in p.objects)
        if any(thing in (Pronoun("it"), Pronoun("them"), Pronoun("him")) for thing in objects):
            return True
        subjects = [r for r in self._referents if r.is_subject]
        return "it" in self._pronouns and any(r.is_person for r in subjects)
