"""What every family of the catalogue provides. A class is a family; an object is one problem."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from quod.tools.constraints.grading import parse_list

if TYPE_CHECKING:
    from random import Random

    from quod.core.deadline import Deadline
    from quod.core.figure import Figure
    from quod.core.result import Witness
    from quod.core.tool import Context
    from quod.tools.constraints.cnf import Cnf
    from quod.tools.constraints.portfolio import Method

HINTED_SHARE = 0.2  # of a witness, in a generated problem with given values

Goal = Literal["find", "count", "list", "unique", "optimise"]
Level = Literal["easy", "hard"]
# MathConstraint's names for a problem's parameters, with their values.
Parameters = dict[str, Any]
# For each parameter: a fixed value, [low, high] for whole numbers, or {"choices": [...]}.
Ranges = dict[str, Any]


class Family(ABC):
    name: ClassVar[str]
    # What counts as a different solution; None if this family's solutions are not counted.
    counting: ClassVar[str | None] = None

    # Recognition

    @classmethod
    @abstractmethod
    def recognise(cls, text: str) -> Question | None:
        """Account for every word of the text, or decline. It must read its own `reading`."""

    @property
    @abstractmethod
    def reading(self) -> str:
        """The problem as formal text, given values included."""

    def asking(self, goal: Goal) -> str:
        return self.reading if goal == "find" else f"{goal} {self.reading}"

    @property
    def assumptions(self) -> list[str]:
        return []

    @property
    def doubt(self) -> str | None:
        """Set where the reader assumed a condition, so that "no solution" proves too little."""
        return None

    # Solving

    @abstractmethod
    def methods(self, context: Context) -> list[Method]:
        """The portfolio that finds one solution or proves that there is none."""

    def counters(self, context: Context) -> list[Method]:
        """Methods that give `Counted`, on two engines or more so that one checks another."""
        return []

    @abstractmethod
    def model(self) -> Model:
        """The plain model, with no symmetry breaking."""

    @property
    def searchable(self) -> bool:
        """Whether the plain model is small enough to build."""
        return False

    def clauses(self, deadline: Deadline) -> Cnf:
        """The CNF whose refutation `--proof` writes."""
        from quod.tools.constraints.model_cnf import cnf_of

        return cnf_of(self.model().constraints, deadline)

    def harder(self, witness: Witness) -> tuple[int, Self] | None:
        """For an optimum: the witness's score, and the problem of beating it."""
        return None

    # Checking and showing

    @abstractmethod
    def fault(self, witness: object) -> str | None:
        """The plain checker: why this is no solution, or None. It takes any JSON value."""

    @abstractmethod
    def picture(self, witness: Any) -> Figure | None: ...

    def answer(self, witness: Any) -> str:
        return json.dumps(witness)

    def describe(self) -> str:
        """What the witness's entries mean."""
        return ""

    def read_answer(self, text: str) -> object:
        """A person's answer in the witness's layout, or None if it cannot be read."""
        return parse_list(re.sub(r"^\s*\w+\s*=", "", text))

    # Generation

    @classmethod
    @abstractmethod
    def ranges(cls, problem_type: str, level: Level) -> Ranges:
        """`problem_type` is MathConstraint's name; one class may serve several."""

    @classmethod
    @abstractmethod
    def generate(cls, problem_type: str, parameters: Parameters, random: Random) -> Self:
        """The problem for parameters drawn from `ranges`. Raise InputError for a senseless draw."""

    @abstractmethod
    def hinted(self, witness: Any, random: Random) -> Self:
        """This problem with a part of the witness given."""

    @abstractmethod
    def statement(self) -> str:
        """The problem in words: every graded condition, the layout and the given values."""

    @abstractmethod
    def record(self, witness: Any | None) -> dict[str, Any]:
        """The `solution` and `partial_assignment` fields of a MathConstraint record."""


@dataclass
class Question:
    """A problem, and what is asked about it."""

    problem: Family
    goal: Goal = "find"


@dataclass
class Model:
    """CPMpy constraints, and the variables whose values make up a solution."""

    variables: Any
    constraints: list[Any]
