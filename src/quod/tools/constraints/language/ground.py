"""A program written out in full: its variables one by one, and each constraint as a term."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.expand import Expander
from quod.tools.constraints.language.forecast import least_steps
from quod.tools.constraints.language.operands import Named, codes, number
from quod.tools.constraints.language.problem import Point, Problem
from quod.tools.constraints.language.program import Declaration, Definition, Program, Requirement
from quod.tools.constraints.language.terms import Bound, Number, Sort, Term, Value
from quod.tools.constraints.language.values import Array, Assignment, Label, Scalar, Span, cell_name

MAX_VARIABLES = 20_000


@dataclass
class Cell:
    """One variable. `meanings` gives the value behind each code, if they differ."""

    name: str
    term: Term
    meanings: Mapping[Number, Scalar]


@dataclass
class Ground:
    cells: list[Cell] = field(default_factory=list)
    shapes: dict[str, Any] = field(default_factory=dict)  # a cell's name, or an Array of them
    labels: dict[str, Label] = field(default_factory=dict)
    constraints: dict[Requirement, Value] = field(default_factory=dict)
    target: Value = 0  # the goal's expression, or its code
    target_exists: Value = True
    steps: int = 0

    def problem(self, requirements: list[Requirement] | None = None) -> Problem:
        chosen = self.constraints if requirements is None else requirements
        constraints = (self.target_exists, *(self.constraints[r] for r in chosen))
        return Problem(tuple(cell.term for cell in self.cells), constraints)

    def assignment(self, point: Point) -> Assignment:
        return {c.name: c.meanings.get(point[c.term], point[c.term]) for c in self.cells}


def ground(program: Program) -> Ground:
    """Raises InputError for a name or a type that is wrong, quoting the statement."""
    result, expander = Ground(), Expander()
    for statement in program.statements:
        with _quoting(statement.words):
            expander.naming, expander.needs = not isinstance(statement, Requirement), []
            if isinstance(statement, Requirement):
                expander.expect(least_steps(statement.condition, expander.scope))
                result.constraints[statement] = expander.condition(statement.condition)
                continue
            if isinstance(statement, Definition):
                value = expander.value(statement.value)
                expander.needs_of[statement.name] = expander.needs
            else:
                value = _Declarer(statement, expander, result).declare()
            if statement.name in expander.labels:
                raise InputError(f"{statement.name} is already a named value.")
            expander.scope[statement.name] = value
    if program.goal.expression:
        with _quoting(program.goal.words):
            expander.naming, expander.needs = False, []
            target = expander.value(program.goal.expression)
            result.target = codes([target])[0] if program.goal.kind == "values" else number(target)
            result.target_exists = terms.both(expander.needs)
    for statement in program.statements:
        if (
            isinstance(statement, Definition)
            and statement.implicit
            and statement.name not in expander.used
        ):
            raise InputError(f"{statement.name} is not declared, nor used again: {statement.words}")
    if not result.cells:
        raise InputError("There is no variable. Declare one, as in `int x in 0..9`.")
    result.labels, result.steps = expander.labels, expander.steps
    return result


@contextmanager
def _quoting(words: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{error}\n  {words[:200]}") from None


class _Declarer:
    def __init__(self, declaration: Declaration, expander: Expander, result: Ground) -> None:
        self.declaration, self.expander, self.result = declaration, expander, result
        self.sort: Sort = "int" if declaration.kind == "any" else declaration.kind
        self.low: Bound = 0 if self.sort == "bool" else -math.inf
        self.high: Bound = 1 if self.sort == "bool" else math.inf
        self.only: tuple[Number, ...] = ()
        self.meanings: dict[Number, Scalar] = {0: False, 1: True} if self.sort == "bool" else {}
        self.groups: frozenset[int] = frozenset()
        self.denominator = 1

    def declare(self) -> Any:
        indices = [self._keys(self.expander.value(index)) for index in self.declaration.indices]
        if len(self.result.cells) + math.prod(map(len, indices)) > MAX_VARIABLES:
            raise LimitError(f"A problem may have up to {MAX_VARIABLES:,} variables.")
        self._read_domain()
        if self.low > self.high:
            raise InputError(f"{self.declaration.name} has no possible value.")
        self.result.shapes[self.declaration.name], value = self._cells(indices, ())
        return value

    def _keys(self, index: Any) -> tuple[Any, ...]:
        keys = self.expander.listed(Span(1, index) if isinstance(index, int) else index)
        if (
            not keys
            or len(set(keys)) < len(keys)
            or not all(isinstance(k, int | Label) for k in keys)
        ):
            raise InputError("An array's indices must be different whole numbers or named values.")
        return keys

    def _read_domain(self) -> None:
        declaration, expander = self.declaration, self.expander
        limits = [(sign, expander.value(limit)) for sign, limit in declaration.limits]
        domain = declaration.domain and expander.options(declaration.domain, self.sort == "real")
        if isinstance(domain, Span):
            limits += [(">=", domain.low), ("<=", domain.high)]
        elif domain is not None:
            self._read_values(expander.listed(domain))
        elif declaration.kind == "any":
            raise InputError("Say which values it takes, or declare it as int, bool or real.")
        for sign, limit in limits:
            if not isinstance(limit, int | Fraction):
                raise InputError("A variable's limits must be known numbers.")
            if self.sort == "real" and "=" not in sign:
                raise InputError(f"Write a real variable's strict limit ({sign}) as a constraint.")
            if declaration.kind == "any" and not terms.is_whole(limit):
                raise InputError("Declare a variable with fractional limits as real.")
            if self.sort != "real":
                rounded = {">=": math.ceil(limit), ">": math.floor(limit) + 1}
                limit = {**rounded, "<=": math.floor(limit), "<": math.ceil(limit) - 1}[sign]
            if sign.startswith(">"):
                self.low = max(self.low, limit)
            else:
                self.high = min(self.high, limit)

    def _read_values(self, values: tuple[Any, ...]) -> None:
        kind = self.declaration.kind
        if values and kind == "any" and all(isinstance(value, Label) for value in values):
            self.meanings = {label.code: label for label in values}
            self.groups = frozenset(label.group for label in values)
        elif values and all(isinstance(value, int | Fraction) for value in values):
            self.denominator = math.lcm(*(value.denominator for value in values))
            if (kind == "int" and self.denominator > 1) or (
                kind == "bool" and set(values) - {0, 1}
            ):
                raise InputError(f"These are not all {kind} values.")
            self.meanings = {int(value * self.denominator): value for value in values} | {
                code: truth for code, truth in self.meanings.items() if code in values
            }
            self.sort = "int"
        else:
            raise InputError("A domain lists known numbers, or (with no type) named values.")
        self.only = tuple(sorted(self.meanings))
        self.low, self.high = self.only[0], self.only[-1]

    def _cells(self, indices: list[tuple[Any, ...]], keys: tuple[Any, ...]) -> tuple[Any, Any]:
        """The names and the values, in the same shape."""
        if indices:
            names, values = zip(
                *(self._cells(indices[1:], (*keys, k)) for k in indices[0]), strict=True
            )
            return Array(indices[0], names), Array(indices[0], values)
        name = cell_name(self.declaration.name, keys)
        term = terms.variable(len(self.result.cells), self.sort, self.low, self.high, self.only)
        self.result.cells.append(Cell(name, term, self.meanings))
        if self.groups:
            return name, Named(term, self.groups)
        return name, terms.scale(Fraction(1, self.denominator), term)
