"""Reads facts, rules and arguments in plain English."""

import re
from collections import defaultdict
from contextlib import suppress

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Formula,
    Quantified,
    Signature,
    atoms,
    conjuncts,
    free_variables,
    negation,
)
from quod.tools.logic.forward import is_rule_base
from quod.tools.logic.problem import Ask, Problem, Statement, spoken
from quod.tools.logic.read.assembly import Question, assemble
from quod.tools.logic.read.connectives import Joined, UnclearError
from quod.tools.logic.read.doubts import doubt
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.lexicon import Lexicon
from quod.tools.logic.read.meaning import ASKED, Interpreter
from quod.tools.logic.read.senses import LASTING
from quod.tools.logic.read.sentences import Words, unquoted, words_of
from quod.tools.logic.read.syntax import parse_inverted, parse_sentence
from quod.tools.logic.read.trees import (
    GAP,
    Name,
    Sentence,
)
from quod.tools.logic.read.variants import variants
from quod.tools.logic.read.vocabulary import Vocabulary, name_key, nodes
from quod.tools.logic.read.words import (
    AUXILIARIES,
    COPULAS,
    FUNCTION_WORDS,
    NUMBERS,
    SURELY,
    UNREADABLE,
    is_open,
)

_FOREIGN = re.compile(r"""[^\w\s.,;?!'"-]|(?<!\w)-\d|\d,\d""")
_MEASURE = re.compile(rf"(?<![\w-])(?:\d|(?:{'|'.join(NUMBERS)})-|than$)")
# Phrases of the grammar that are made of words which are otherwise unreadable.
_IDIOMS = re.compile(
    r"\b(?:it is (?:not true|false) that|at least one|as long as|so long as|just in case"
    r"|exactly when|there exists?|(?<=er )than)\b"
)
# "Ann asks if Bo sings" sets no condition, and "Bo can have tea or milk" allows each.
_MISLEADING = re.compile(
    r"\b(?:ask|know|knew|wonder|check|decide|tell|learn)(?:s|e?d)? (?:if|when)\b"
    r"|\bcan (?!not\b)(?:\w+ ){1,3}or (?!\w+ (?:\w+ )?(?:can|is)\b|can\b)"
)
_AFTER_A_LETTER = COPULAS | {"and", "or", "has", "does", "can", "will", ",", "implies", "if"}


def read_english(frame: Frame) -> Problem | None:
    argues = frame.premises or frame.about_logic
    if not argues or any(map(_FOREIGN.search, frame.premises)):
        return None
    try:
        language = _English(frame)
        problem = assemble(frame, language)
        about_form = ("equivalent", "must", *(["follows"] if "tautology" in frame.question else []))
        if problem and (problem.premises or (frame.slots and problem.ask in about_form)):
            return language.completed(problem, frame)
    except UnclearError:
        pass
    return None


def _tidy(text: str) -> Words:
    """Words with function words in lower case, save the letter A as a name."""
    words = list(words_of(re.sub(r"\b([A-Z])'s\b(?= are\b|\W*$)", r"\1s", unquoted(text))))
    words = _with_counted_parts(words)
    for n, word in enumerate(words):
        after = words[n + 1] if n + 1 < len(words) else ","
        if word in ("A", "As"):
            is_word = n == 0 and word == "A" and after not in _AFTER_A_LETTER
            is_word &= not (
                after.endswith("s")
                and after.islower()
                and (len(words) == 2 or words[2][0].isupper())
            )
        else:
            is_word = n == 0 or word == "I" or (len(word) > 1 and word.isupper())
        is_name = word in ("Will", "May") and after == "is"
        if is_word and word.lower() in FUNCTION_WORDS and not is_name:
            words[n] = word.lower()
    plain = _IDIOMS.sub("", " ".join(words)).split()
    beyond = UNREADABLE.intersection(plain) or _FOREIGN.search(text) or _MISLEADING.search(text)
    return () if beyond else tuple(words)


def _with_counted_parts(words: list[str]) -> list[str]:
    """Makes one word of the object in "has three sides"."""
    spelled = {str(number): word for word, number in NUMBERS.items()}
    for n in reversed(range(1, len(words) - 1)):
        number = spelled.get(words[n], words[n])
        if NUMBERS.get(number, 0) > 1 and words[n - 1] in ("has", "have", "with"):
            words[n : n + 2] = [f"{number}-{words[n + 1]}"]
    return words


class _English:
    """Parses every sentence first, so that each is understood in the light of all."""

    def __init__(self, frame: Frame) -> None:
        self._vocabulary = Vocabulary()
        self._lexicon = Lexicon(self._vocabulary)
        self._readings: dict[str, list[Sentence]] = {}
        self._tenses: dict[Formula, set[str]] = defaultdict(set)
        for text in frame.premises:
            if not self._parsed(text):
                raise UnclearError
        for text in [frame.given, *frame.slots, *(option.text for option in frame.options)]:
            self._parsed(text)
        self._ask, self._asked = self._parse_question(frame.question)
        everything = [*self._readings.values(), self._asked]
        for readings in everything:
            if len(readings) == 1:
                self._learn(readings[0])
        for readings in everything:
            if len(readings) > 1:
                with suppress(UnclearError):  # it is declined when its formula is asked for
                    readings[:] = [self._vocabulary.choose(readings)]
                    self._learn(readings[0])

    def statements(self, text: str) -> list[Statement] | None:
        statement = self.claim(text)
        return [statement] if statement else None

    def claim(self, text: str) -> Statement | None:
        readings = self._parsed(text)
        return Statement(self._formula(readings, asking=False), text) if readings else None

    def question(self, text: str) -> Question | None:
        if not self._asked:
            return None
        formula = self._formula(self._asked, asking=True)
        variables = (ASKED,) if self._ask == "bindings" else ()
        return Question(self._ask, [Statement(formula, f"{text}?")], variables)

    def name(self, text: str) -> str | None:
        words = _tidy(text)
        key = name_key(words) if words else ()
        for known in (
            key,
            ("the", *key),
            ("the", *key[1:]) if key[:1] in (("a",), ("an",)) else (),
        ):
            if known in self._lexicon.constants:
                return self._lexicon.constants[known]
        return None

    def completed(self, problem: Problem, frame: Frame) -> Problem:
        lexicon = self._lexicon
        if any(len(tenses) > 1 for tenses in self._tenses.values()):
            raise UnclearError  # "Ann was ill" neither answers nor contradicts "Ann is ill"
        if self._asks_of_another_time(problem) or self._shifts_standard(problem):
            raise UnclearError
        if any(len(tenses) > 1 for tenses in lexicon.tenses.values()):
            lexicon.assume("Tense is ignored.")
        if any(
            re.search(r"\bor\b(?!.*not both)", premise.sentence) for premise in problem.premises
        ):
            lexicon.assume("“Or” allows both, unless the sentence says “but not both”.")
        problem.premises += lexicon.axioms()
        problem.phrases, problem.plurals = lexicon.phrases, lexicon.plurals()
        if frame.forward_only is None and frame.offers_unknown:
            problem.forward_only = is_rule_base(problem)
        problem.needs_proof = any(map(_MEASURE.match, self._vocabulary.seen))
        problem.doubt = doubt(problem, lexicon, frame.about_logic)
        self._mind_existence(problem)
        problem.variants = [] if problem.forward_only else variants(problem, frame)
        stated = set(Signature.of(*problem.formulas).predicates)
        for symbol in Signature.of(*(claim.formula for claim in problem.claims)).predicates:
            if symbol not in stated and problem.premises:
                lexicon.assume(f"Only the premises count, and none mentions “{spoken(symbol[0])}”.")
        problem.assumptions = lexicon.assumptions
        return problem

    def _asks_of_another_time(self, problem: Problem) -> bool:
        """ "Tom was a child" says nothing of what Tom is now."""
        asked = {t for atom in atoms(*problem.asked) for t in self._tenses.get(atom, ())}
        subjects = {atom.arguments[:1] for atom in atoms(*problem.asked)}
        return "present" in asked and any(
            "present" not in tenses
            and fact.arguments[:1] in subjects
            and fact.predicate not in LASTING
            and re.match(r"an? [a-z]", self._lexicon.phrases[fact.predicate, 1].rest)
            for fact, tenses in self._tenses.items()
            if isinstance(fact, Atom) and len(fact.arguments) == 1
        )

    def _shifts_standard(self, problem: Problem) -> bool:
        """Whether "a tall man" is asked about where "a tall jockey" was given."""
        asked = {atom.predicate for atom in atoms(*problem.asked)}
        return any(
            adjective in asked and len(nouns) > 1 and nouns & asked
            for adjective, nouns in self._lexicon.measured_against.items()
        )

    def _mind_existence(self, problem: Problem) -> None:
        """To ask "are squares round?" takes squares for granted; "all squares are ..." does not."""
        asked = problem.asked
        match asked:
            case [Quantified("forall", x, Compound("implies", (kind, _)))] if (
                problem.ask == "truth" and self._asked and not problem.closed_world
            ):
                said = "The things that the question asks about exist."
                problem.premises.append(Statement(Quantified("exists", x, kind), said))
                problem.overreach = "The question takes for granted things that cannot exist."
                self._lexicon.assume(said)
            case _ if any(isinstance(f, Quantified) and f.quantifier == "exists" for f in asked):
                self._lexicon.assume("“All” and “no” do not imply that there are any such things.")

    def _parsed(self, text: str) -> list[Sentence]:
        if text not in self._readings:
            words = _tidy(text)
            self._vocabulary.seen.update(word.lower() for word in words)
            self._vocabulary.capitalised.update(word for word in words[1:] if word.istitle())
            self._readings[text] = list(parse_sentence(words))
        return self._readings[text]

    def _parse_question(self, text: str) -> tuple[Ask, list[Sentence]]:
        possible = re.match(r"could (?=.* be )", text, re.IGNORECASE)
        words = _tidy(f"will {text[6:]}" if possible else re.sub(r",? or not$", "", text))
        self._vocabulary.seen.update(word.lower() for word in words)
        if len(words) < 2:
            return "truth", []
        if words[0] in AUXILIARIES:
            # "Is it red or blue?" asks which, and "isn't it red?" expects a yes.
            if words[1] == "not" or ("or" in words and "either" not in words):
                return "truth", []
            if possible:
                return "satisfiable", parse_inverted(words)
            must = not SURELY.isdisjoint(words) or (words[0] == "must" and "be" in words)
            return "follows" if must else "truth", parse_inverted(words)
        if words[0] not in ("who", "whom", "what", "which"):
            return "truth", list(parse_sentence(words))
        if words[1:3] == ("are", "the") and len(words) == 4:  # "who are the pilots"
            words = (*words[:2], words[3])
        found = []
        for size in range(3 if words[0] in ("which", "what") else 1):
            kind, rest = words[1 : 1 + size], words[1 + size :]
            if rest and all(map(is_open, kind)):
                readings = list(parse_sentence((GAP, *rest)))
                readings += parse_inverted((*rest, GAP)) if rest[0] in AUXILIARIES else []
                for reading in readings:
                    limits = parse_sentence((GAP, "are", *kind)) if kind else [None]
                    limits = limits or parse_sentence((GAP, "is", "a", *kind))
                    found += [Joined("and", (k, reading)) if k else reading for k in limits]
        return "bindings", list(dict.fromkeys(found))

    def _learn(self, sentence: Sentence) -> None:
        self._vocabulary.learn(sentence)
        if not (isinstance(sentence, Joined) and sentence.link in ("implies", "implied by", "iff")):
            names = (part for part in nodes(sentence) if isinstance(part, Name))
            self._lexicon.named_in_facts.update(name_key(name.words) for name in names)

    def _formula(self, readings: list[Sentence], asking: bool) -> Formula:
        sentence = self._vocabulary.choose(readings)
        formula = Interpreter(self._lexicon, sentence, asking).formula()
        if set(free_variables(formula)) - {ASKED if asking else ""} or not atoms(formula):
            raise UnclearError
        for part in conjuncts(formula):
            for literal in (part, negation(part)):
                if isinstance(literal, Atom):
                    self._tenses[literal].add(self._lexicon.tense.replace("ongoing", "present"))
        return formula
