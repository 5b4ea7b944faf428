"""A logic problem as the readers leave it, and its reading."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from quod.tools.logic.formulas import TRUE, Atom, Compound, Count, Formula, show

Ask = Literal[
    "truth",  # True, False or Unknown
    "follows",  # with no premises: whether the claim is valid
    "satisfiable",
    "unsatisfiable",
    "equivalent",
    "classify",
    "table",
    "bindings",
    "conclusions",  # which plain facts follow
    "solve",  # a puzzle's whole solution
    "certain",  # which of the labelled claims hold
    "possible",  # which of them could hold
    "must",  # this and the rest choose among options
    "could",
    "cannot",
    "need not",
]

# Each question as a reading writes it; the claims fill the braces.
QUESTIONS: dict[Ask, str] = {
    "truth": "Question: {}",
    "follows": "Does it follow that {}?",
    "satisfiable": "Is {} satisfiable?",
    "unsatisfiable": "Is {} unsatisfiable?",
    "equivalent": "Is {} equivalent to {}?",
    "classify": "Classify {}",
    "table": "Truth table of {}",
    "conclusions": "What follows?",
    "solve": "Solve the puzzle.",
    "certain": "Name those that hold:",
    "possible": "Name those that could hold:",
    "must": "Which must be true?",
    "could": "Which could be true?",
    "cannot": "Which cannot be true?",
    "need not": "Which could be false?",
}


@dataclass(frozen=True)
class Statement:
    """A formula, with the user's sentence if it was given in words."""

    formula: Formula
    sentence: str = ""
    implicit: bool = False  # it follows from a declaration, so the reading leaves it out

    @property
    def text(self) -> str:
        return self.sentence or show(self.formula)


@dataclass(frozen=True)
class Variant:
    """The premises as the text may also have meant them."""

    premises: list[Statement]
    meaning: str  # completes "The answer depends on whether ..."
    advice: str = "If so, add it as a premise."


@dataclass(frozen=True)
class Choice:
    """An option. It states a formula, names an answer such as "True", or is a catch-all."""

    label: str
    text: str
    meaning: Formula | str


@dataclass(frozen=True)
class Phrase:
    """How to say a predicate in English."""

    verb: str
    rest: str  # with {1}, {2} for the arguments after the subject
    third_person: str = ""  # none for "be" and the modal verbs

    def say(self, names: list[str], positive: bool, plural: bool) -> str:
        subject = names[0] if names else "it"
        if self.verb == "be":
            verb = "am" if subject == "I" else "are" if plural else "is"
            verb += "" if positive else " not"
        elif not self.third_person:
            verb = self.verb if positive else f"{self.verb} not".replace("can not", "cannot")
        elif plural or subject == "I":
            verb = self.verb if positive else f"do not {self.verb}"
        else:
            verb = self.third_person if positive else f"does not {self.verb}"
        return f"{subject} {verb} {self.rest.format(*names)}".strip()


@dataclass(frozen=True)
class Ranking:
    """Each name stands for its place, from 1 up, and no two share a place."""

    names: tuple[str, ...]
    first: str  # what place 1 means, as in "tallest"


@dataclass(frozen=True)
class Cast:
    """Each person has exactly one of the roles."""

    people: tuple[str, ...]
    roles: tuple[str, ...]

    def axioms(self) -> list[Statement]:
        statements = []
        for person in self.people:
            has = tuple(Atom(role, (person,)) for role in self.roles)
            one = Compound("xor", has) if len(has) == 2 else Count("exactly", 1, has)
            kinds = " or ".join(with_article(spoken(role)) for role in self.roles)
            statements.append(Statement(one, f"{spoken(person)} is either {kinds}.", implicit=True))
        return statements


@dataclass
class Problem:
    premises: list[Statement]
    ask: Ask
    claims: list[Statement] = field(default_factory=list)
    question: str = ""  # as it was asked
    variables: tuple[str, ...] = ()  # those whose bindings are asked for
    choices: list[Choice] = field(default_factory=list)
    closed_world: bool = False
    forward_only: bool = False  # see forward.py
    ranking: Ranking | None = None
    cast: Cast | None = None
    program: str | None = None  # Prolog text: its own reading, in which different names differ
    assumptions: list[str] = field(default_factory=list)
    phrases: dict[tuple[str, int], Phrase] = field(default_factory=dict)  # by name and arity
    plurals: frozenset[str] = frozenset()  # constants that take "are"
    # Why the words may say more than the formulas, so that a missing proof shows nothing.
    doubt: str | None = None
    variants: list[Variant] = field(default_factory=list)
    needs_proof: bool = False  # it has numbers or comparisons, which were read as mere words
    seeks_one: bool = False  # the options answer "who is first?", and one answer is the true one
    # Why the formulas may say more than the words, so that a contradiction shows nothing.
    overreach: str | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [premise.formula for premise in self.premises]

    @property
    def asked(self) -> list[Formula]:
        """The formulas of the question and of its options."""
        offered = [c.meaning for c in self.choices if not isinstance(c.meaning, str)]
        return [claim.formula for claim in self.claims] + offered

    @cached_property
    def reading(self) -> str:
        if self.program is not None:
            return self.program
        lines = ["Assume a closed world."] if self.closed_world else []
        if self.forward_only:
            lines.append("Apply the rules forward only.")
        if self.ranking:
            lines.append(f"Rank (1 = {self.ranking.first}): {', '.join(self.ranking.names)}")
        if self.cast:
            lines.append(f"People ({' or '.join(self.cast.roles)}): {', '.join(self.cast.people)}")
        lines += [_noted(show(p.formula), p.sentence) for p in self.premises if not p.implicit]
        lines += self._question()
        if self.choices:
            lines.append("Options:")
        for choice in self.choices:
            written = choice.text if isinstance(choice.meaning, str) else show(choice.meaning)
            note = "" if choice.text == written else choice.text
            lines.append(_noted(f"{choice.label}) {written}", note))
        return "\n".join(lines)

    def _question(self) -> list[str]:
        claims = [show(claim.formula) for claim in self.claims]
        if self.ask == "bindings":
            return [f"Which {', '.join(self.variables)}: {claims[0]}"]
        if self.ask in ("certain", "possible"):
            labelled = (f'"{c.sentence}": {show(c.formula)}' for c in self.claims)
            return [QUESTIONS[self.ask], *labelled]
        if self.claims == [Statement(TRUE)] and self.premises and "satisfiable" in self.ask:
            return [f"Are the premises {self.ask}?"]
        if self.ask == "table":
            claims = ["; ".join(claims)]
        note = self.claims[0].sentence if len(self.claims) == 1 else ""
        return [_noted(QUESTIONS[self.ask].format(*claims), note)]


def _noted(line: str, note: str) -> str:
    return f"{line}  # {' '.join(note.split())}" if note else line


def spoken(name: str) -> str:
    return name.replace("_", " ").strip()


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def listed(items: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
