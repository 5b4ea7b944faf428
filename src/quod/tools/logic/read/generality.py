"""Whether a sentence speaks of each thing of a kind, of some, or of several together."""

from dataclasses import replace

from quod.tools.logic.read.connectives import Joined, UnclearError
from quod.tools.logic.read.lexicon import Lexicon
from quod.tools.logic.read.senses import MUTUAL, NOT_OF_EACH, RANGES
from quod.tools.logic.read.thesaurus import CONTRARIES
from quod.tools.logic.read.trees import Clause, Name, Noun, Predicate, Pronoun, Quantity, VerbPhrase
from quod.tools.logic.read.vocabulary import nodes
from quod.tools.logic.read.words import NUMBERS, may_be_plural


def _is_whereabouts(phrase: VerbPhrase | None) -> bool:
    return isinstance(phrase, Predicate) and not phrase.words


class Generality:
    def __init__(self, lexicon: Lexicon, asking: bool, conditional: bool) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._asking = asking
        self._conditional = conditional

    def settled(
        self, subject: Quantity, clause: Clause, in_condition: bool, denied: bool
    ) -> Quantity:
        """Decides whether "a dog" and "dogs" mean every dog."""
        determiner = subject.determiner
        denies = isinstance(clause.predicate, Joined) and clause.predicate.link == "not"
        if determiner == "all" and denies:
            self._lexicon.assume("“All … are not …” is read as “none … is …”.")
        if determiner == "any" and not in_condition:
            return replace(subject, determiner="some" if self._asking or denied else "all")
        if determiner == "" or (determiner == "a" and not in_condition):
            timeless = clause.tense == "present" and (
                determiner == "" or self._is_lasting(clause.predicate)
            )
            limit = subject.noun.restriction
            # "A man who sings robbed the bank" and "a girl in the class sings" tell of one person.
            if determiner and (clause.tense == "past" or _is_whereabouts(limit)):
                limit = None
            if not (timeless or limit) or (determiner and self._conditional):
                raise UnclearError
            plain = not limit and len(subject.noun.words) == 1
            if plain and clause.predicate and not self._holds_of_each(clause.predicate):
                raise UnclearError
            if determiner:
                self._lexicon.assume(f"“A {' '.join(subject.noun.words)}” means every one.")
            return replace(subject, determiner="all")
        return subject

    def _holds_of_each(self, said: VerbPhrase) -> bool:
        """Not so in "dodos are extinct", "members are men and women", "guests are in the hall"."""
        heads = self.heads(said)
        both = isinstance(said, Joined) and said.link == "and"
        if both and any(len(heads.intersection(group)) > 1 for group in CONTRARIES + RANGES):
            return False
        return not (heads & NOT_OF_EACH or (_is_whereabouts(said) and not self._asking))

    def _is_lasting(self, phrase: VerbPhrase | None) -> bool:
        if isinstance(phrase, Joined):
            return all(map(self._is_lasting, phrase.parts))
        if isinstance(phrase, Predicate) and phrase.kind == "verb":
            return bool(phrase.modal) or self._vocabulary.verb(phrase.words[0]) == "have"
        return isinstance(phrase, Noun) or bool(phrase and phrase.words and not phrase.objects)

    def heads(self, phrase: VerbPhrase) -> set[str]:
        if isinstance(phrase, Joined):
            return {head for part in phrase.parts for head in self.heads(part)}
        words = [word.lower() for word in phrase.words[-1:]]
        return {
            form for w in words for form in (w, self._vocabulary.noun(w), self._vocabulary.verb(w))
        }

    def is_joint(self, phrase: VerbPhrase) -> bool:
        """ "Ann and Bo are married" or "have three cats" may say nothing of Ann alone."""
        if isinstance(phrase, Noun) and phrase.words and not may_be_plural(phrase.words[-1]):
            return True  # "Ann and Bo are a team"
        nouns = (part for part in nodes(phrase) if isinstance(part, Noun))
        if any(word.partition("-")[0] in NUMBERS for noun in nouns for word in noun.words):
            return True
        alone = not any(isinstance(part, Name | Pronoun | Quantity) for part in nodes(phrase))
        return alone and bool(self.heads(phrase) & MUTUAL)
