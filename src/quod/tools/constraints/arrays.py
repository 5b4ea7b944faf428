"""The base of the families whose solution is a flat list of whole numbers."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError, UnsolvedError
from quod.core.figure import Grid
from quod.core.tool import Context
from quod.tools.constraints.cnf import Cnf
from quod.tools.constraints.family import (
    HINTED_SHARE,
    Family,
    Level,
    Model,
    Parameters,
    Question,
    Ranges,
)
from quod.tools.constraints.grading import flattened
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading import formulas, reader
from quod.tools.constraints.reading.data import GivenText
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import cpsat, sat
from quod.tools.constraints.search.arguments import Argument, by_argument

MAX_PICTURE_CELLS = 2500
_MOST_LITERALS = 250_000


class Given(NamedTuple):
    array: str
    place: int
    value: int

    def __str__(self) -> str:
        return f"{self.array}[{self.place}]={self.value}"


@dataclass(frozen=True, kw_only=True)
class ArrayFamily(Family):
    """A subclass's fields are its parameters. Templates may hold `{formulas}` of its attributes."""

    given: tuple[Given, ...] = ()

    limits: ClassVar[dict[str, tuple[int, int]]]  # the least and greatest value of a parameter
    wording: ClassVar[Wording]
    task: ClassVar[str]  # the template of our own statement
    layout: ClassVar[str]  # the template that says what the list's entries mean
    easy: ClassVar[Ranges]
    hard: ClassVar[Ranges]
    main: ClassVar[str] = "x"  # the solution's name in given values
    auxiliaries: ClassVar[dict[str, str]] = {}  # other arrays that may be given, and their meaning
    search_size: ClassVar[int] = 2500  # the longest list that the general solvers are tried on
    optimises: ClassVar[bool] = False
    often_counted_up_to_symmetry: ClassVar[bool] = False
    values_are_labels: ClassVar[bool] = False  # so that a person may number them from 1

    # What a family defines

    @property
    @abstractmethod
    def size(self) -> int:
        """The length of a solution."""

    @property
    @abstractmethod
    def values(self) -> range:
        """What an entry of a solution can be."""

    @abstractmethod
    def violation(self, x: list[int]) -> str | None:
        """The plain checker, for a list of the right length and values."""

    @abstractmethod
    def constraints(self, x: Any) -> list[Any]:
        """The CPMpy model over the variables `x`, with the given values of auxiliary arrays."""

    def auxiliary(self, x: list[int]) -> dict[str, list[int]]:
        return {}

    def encode(self, cnf: sat.Encoding) -> None:
        """The clauses, for a family that suits a SAT solver."""
        raise NotImplementedError

    def argument(self) -> Argument | None:
        """A short proof that there is no solution."""
        return None

    def shortcuts(self) -> list[Method]:
        """The family's own methods, which start before the general solvers."""
        return []

    def own_counters(self) -> list[Method]:
        return []

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        """The text without its grid or edge list, and that data."""
        return text, None

    @classmethod
    def complete(cls, facts: dict[str, Any], data: Any) -> bool:
        """Turn the data and the phrases' flags into parameters; False declines the text."""
        return True

    # Shape

    @property
    def width(self) -> int:
        """The length of a row, where the list is a table."""
        return self.size

    @property
    def lowest(self) -> int:
        return self.values[0]

    @property
    def highest(self) -> int:
        return self.values[-1]

    @property
    def searchable(self) -> bool:
        return self.size <= self.search_size

    @property
    def countable(self) -> bool:
        return self.counting is not None

    @cached_property
    def array_sizes(self) -> dict[str, int]:
        others = self.auxiliary([self.lowest] * self.size)
        return {self.main: self.size} | {name: len(array) for name, array in others.items()}

    @cached_property
    def fixed(self) -> dict[int, int]:
        return self.fixed_in(self.main)

    def fixed_in(self, array: str) -> dict[int, int]:
        return {given.place: given.value for given in self.given if given.array == array}

    def rows(self, x: Sequence[Any]) -> list[list[Any]]:
        return [list(x[start : start + self.width]) for start in range(0, len(x), self.width)]

    def lookup(self, name: str) -> Any:
        return getattr(self, name)

    # Recognition

    @classmethod
    def recognise(cls, text: str) -> Question | None:
        return reader.read(cls, text)

    def validate(self) -> None:
        self._check_limits(self.lookup)

    @classmethod
    def _check_limits(cls, lookup: formulas.Lookup) -> None:
        for name, (least, greatest) in cls.limits.items():
            value = lookup(name)
            if value is not None and value < least:
                raise InputError(f"In {cls.name}, {name} must be at least {least}, not {value}.")
            if value is not None and value > greatest:
                raise LimitError(f"In {cls.name}, the limit on {name} is {greatest:,}.")

    def locate(self, text: GivenText) -> Given:
        place, size = text.place, self.array_sizes[text.array]
        if text.column is not None:
            if text.array != self.main or text.column >= self.width or self.width == size:
                raise InputError(f"There is no {text.array}[{place}][{text.column}].")
            place = place * self.width + text.column
        if place >= size:
            raise InputError(
                f"There is no {text.array}[{place}]: its indices run from 0 to {size - 1}."
            )
        return Given(text.array, place, text.value)

    @property
    def reading(self) -> str:
        arguments = ", ".join(
            f"{field.name}={json.dumps(value, separators=(',', ':'))}"
            for field in fields(self)
            if field.name != "given" and (value := getattr(self, field.name)) != field.default
        )
        given = f" given {', '.join(map(str, self.given))}" if self.given else ""
        return f"{self.name}({arguments}){given}"

    @property
    def assumptions(self) -> list[str]:
        notes = ["Indices start at 0."] if self.given else []
        return notes + self._auxiliary_notes()

    def _auxiliary_notes(self) -> list[str]:
        named = {given.array for given in self.given}
        return [self._fill(note) for name, note in self.auxiliaries.items() if name in named]

    def _fill(self, template: str) -> str:
        return formulas.fill(template, self.lookup)

    # Solving

    def model(self) -> Model:
        import cpmpy as cp

        x = cp.intvar(self.lowest, self.highest, shape=(self.size,), name=self.main)
        fixed = [x[given.place] == given.value for given in self.given if given.array == self.main]
        return Model(x, [*self.constraints(x), *fixed])

    def encoding(self, orbit: sat.Orbit | None = None) -> sat.Encoding:
        cnf = sat.Encoding(self.size, self.values, orbit)
        for array, place, value in self.given:
            if array == self.main:
                cnf.fix(place, value)
        self.encode(cnf)
        cnf.close()
        return cnf

    def clauses(self, deadline: Deadline) -> Cnf:
        if not self.searchable:
            raise UnsolvedError("The problem is too large to put in CNF.")
        if not self._suits_sat:
            return super().clauses(deadline)
        encoding, cnf = self.encoding(), Cnf()
        cnf.variables = encoding.variables
        cnf.clauses = [list(clause) for clause in encoding.clauses]
        cnf.notes = [
            self.reading,
            f"Variable {len(self.values)} i + j + 1 says that {self.main}[i] is value number j of "
            f"{list(self.values)}, with i and j counted from 0.",
        ]
        return cnf

    @property
    def _suits_sat(self) -> bool:
        return (
            type(self).encode is not ArrayFamily.encode
            and self.searchable
            and self.size * len(self.values) <= _MOST_LITERALS
        )

    def methods(self, context: Context) -> list[Method]:
        if clash := self._clash():
            return [by_argument(lambda: clash)]
        methods = [by_argument(self.argument), *self.shortcuts()]
        if self._suits_sat:
            methods.append(sat.solver(self.encoding))
        if self.searchable:
            methods.append(cpsat.solver(self.model))
        return methods

    def counters(self, context: Context) -> list[Method]:
        if clash := self._clash():
            return [by_argument(lambda: clash, counting=True)]
        methods = [by_argument(self.argument, counting=True)]
        if self.searchable:
            methods += self.own_counters()
        if self._suits_sat:
            methods.append(sat.counter(self.encoding))
        if self.searchable:
            methods.append(cpsat.counter(self.model))
        return methods

    def _clash(self) -> Argument | None:
        """Given values that no list can hold. Every other method may assume that there are none."""
        seen: dict[tuple[str, int], Given] = {}
        for given in self.given:
            if given.array == self.main and given.value not in self.values:
                return Argument(
                    f"{given} is not among the values that an entry can take.",
                    lambda: any(
                        g.array == self.main and not self.allows(g.value) for g in self.given
                    ),
                )
            if (other := seen.setdefault(given[:2], given)) != given:
                return Argument(
                    f"{other} contradicts {given}.",
                    lambda: len(set(self.given)) > len({g[:2] for g in self.given}),
                )
        return None

    def construction(self, name: str, candidates: Callable[[], Iterable[list[int]]]) -> Method:
        """A method that offers the first ready-made solution that agrees with the given values."""

        def run(_deadline: Deadline) -> Search:
            for x in candidates():
                arrays = {self.main: x} | (self.auxiliary(x) if self.given else {})
                if all(arrays[name][place] == value for name, place, value in self.given):
                    return Found(x)
                yield 1e-6 * self.size
            return None

        return Method(name, run)

    # Checking and showing

    def fault(self, witness: object) -> str | None:
        witness = flattened(witness)
        if not isinstance(witness, list) or any(type(entry) is not int for entry in witness):
            return f"The answer must be a flat list of {self.size} whole numbers."
        if len(witness) != self.size:
            return f"The list has {len(witness)} entries, and must have {self.size}."
        for place, entry in enumerate(witness):
            if not self.allows(entry):
                return f"Entry {place} is {entry}, which is not an allowed value."
        if violation := self.violation(witness):
            return violation
        arrays = {self.main: witness} | self.auxiliary(witness)
        for given in self.given:
            if (entry := arrays[given.array][given.place]) != given.value:
                return f"{given} was given, but the answer has {entry} there."
        return None

    def allows(self, entry: int) -> bool:
        return entry in self.values

    def read_answer(self, text: str) -> object:
        answer = flattened(super().read_answer(text))
        if not isinstance(answer, list):
            return None
        from_one = self.values_are_labels and self.lowest == 0
        if from_one and self.highest + 1 in answer and all(type(v) is int and v for v in answer):
            return [entry - 1 for entry in answer]
        return answer

    def describe(self) -> str:
        return self._fill(self.layout)

    def grid(self, title: str, x: Sequence[Any]) -> Grid | None:
        if len(x) > MAX_PICTURE_CELLS:
            return None
        given = [list(divmod(place, self.width)) for place in sorted(self.fixed) if place < len(x)]
        cells = self.rows([str(entry) for entry in x])
        return Grid(kind="grid", title=title, cells=cells, given=given)

    # Generation

    @classmethod
    def ranges(cls, problem_type: str, level: Level) -> Ranges:
        return cls.easy if level == "easy" else cls.hard

    @classmethod
    def generate(cls, problem_type: str, parameters: Parameters, random: Random) -> Self:
        if parameters.get("density", 0) > 100:
            raise InputError("A density is a percentage, from 0 to 100.")
        cls._check_limits(parameters.get)
        problem = cls(**cls.draw(dict(parameters), random))
        problem.validate()
        return problem

    @classmethod
    def draw(cls, parameters: Parameters, random: Random) -> dict[str, Any]:
        """The fields, for a family whose ranges describe random data."""
        return parameters

    def hinted(self, witness: list[int], random: Random) -> Self:
        given = list(self.given)
        for name, array in ({self.main: witness} | self.auxiliary(witness)).items():
            free = [place for place in range(len(array)) if place not in self.fixed_in(name)]
            count = min(len(free), max(1, int(HINTED_SHARE * len(free))))
            given += [Given(name, i, array[i]) for i in sorted(random.sample(free, count))]
        return replace(self, given=tuple(given))

    def statement(self) -> str:
        paragraphs = [
            self._fill(self.task),
            f"Answer with a flat list of {self.size} integers. {self.describe()} "
            "Say UNSATISFIABLE if there is none.",
        ]
        if self.given:
            values = ", ".join(map(str, self.given))
            notes = self._auxiliary_notes()
            paragraphs.append(
                " ".join([f"These values are fixed, with indices from 0: {values}.", *notes])
            )
        return "\n\n".join(paragraphs)

    def record(self, witness: list[int] | None) -> dict[str, Any]:
        hints: dict[str, dict[str, int]] = {}
        for name, place, value in self.given:
            hints.setdefault(name, {})[str(place)] = value
        solution = None if witness is None else {self.main: witness} | self.auxiliary(witness)
        return {"solution": solution, "partial_assignment": hints or None}


def repeated(items: Iterable[Any]) -> Any | None:
    """The first item that occurs twice, for the plain checkers."""
    seen = set()
    for item in items:
        if item in seen:
            return item
        seen.add(item)
    return None
