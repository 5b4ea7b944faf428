"""What the solvers hand to the checkers. Every answer rests on a list of these."""

from dataclasses import dataclass, field
from typing import NamedTuple

from quod.tools.logic.formulas import Atom, Formula, Quantified, Term


class Fact(NamedTuple):
    """An atom or its negation. In a rule its arguments may hold variables."""

    predicate: str
    arguments: tuple[Term, ...]
    positive: bool

    @property
    def opposite(self) -> "Fact":
        return Fact(self.predicate, self.arguments, not self.positive)


class Inference(NamedTuple):
    """A fact follows from one source, with these values for its variables, and earlier facts."""

    fact: Fact
    source: int  # a premise's index; one past the last is the supposition
    values: dict[str, Term]
    supports: tuple[Fact, ...]
    absent: tuple[Fact, ...] = ()  # negative facts that hold because the world is closed


@dataclass
class Proof:
    """The premises rule out the supposition; or each other, if there is none.

    It ends either in a fact and its opposite, or in the opposite of the supposition.
    """

    supposition: Formula | None
    inferences: list[Inference]
    ends: tuple[Fact, ...]
    witnesses: dict[Quantified, str] = field(default_factory=dict)  # names for what exists


@dataclass
class Core:
    """These premises rule out the supposition, says Z3."""

    supposition: Formula | None
    premises: list[int]


@dataclass
class Situation:
    """A model of the premises and the supposition. Atoms that it does not list are false."""

    supposition: Formula | None
    things: list[str] = field(default_factory=list)
    facts: set[Atom] = field(default_factory=set)
    values: dict[Term, str] = field(default_factory=dict)  # a term not listed names itself
    places: dict[str, int] = field(default_factory=dict)
    chained: bool = False  # found by the rule engine, not by Z3


@dataclass
class Matches:
    """The goal holds in the least model of the rules for these values, and for no others."""

    goal: Formula
    variables: tuple[str, ...]
    rows: list[tuple[Term, ...]]


@dataclass
class Column:
    """A formula's values in a truth table, whose rows run from all true to all false."""

    formula: Formula
    atoms: list[Atom]
    values: list[bool]


Finding = Proof | Core | Situation
Certificate = Finding | Matches | Column
