"""Tables of partial sums, which check counts and optima under a few linear constraints."""

import math
import operator
from collections import Counter
from collections.abc import Iterator

from quod.core.deadline import Deadline
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.problem import Problem, UnsuitedError
from quod.tools.constraints.language.terms import Number, Term

NAME = "tallying partial sums"
_MOST_SUMS = 2_000_000  # that one variable's values are added to
_TESTS = {"<=": operator.le, "=": operator.eq}

_Sums = tuple[Number, ...]  # for each constraint that is under way, in order


def tally(problem: Problem, deadline: Deadline) -> int:
    """The number of solutions. Raises UnsuitedError if not linear, or if the table is too large."""
    ways: dict[_Sums, int] = {(): 1}
    for stage in _stages(problem):
        ways, before = Counter(), ways
        for old, new in stage.moves(list(before), deadline):
            ways[new] += before[old]
    return sum(ways.values())


def least(problem: Problem, deadline: Deadline) -> Number | None:
    """The objective's least value under a single constraint, or None if there is no solution."""
    problem = problem.finite()
    (row,) = map(_Row, problem.conjuncts)
    costs, constant = _linear(problem.objective or 0)
    best = {row.constant: constant}  # the least cost of each partial sum
    for variable in problem.variables:
        if len(best) * terms.size(variable) > _MOST_SUMS:
            raise UnsuitedError("It has too many different sums.")
        weight, cost = row.take(variable), costs.get(variable, 0)
        best, before = {}, best
        for number in terms.domain(variable):
            deadline.enforce()
            for total, spent in before.items():
                total, spent = total + weight * number, spent + cost * number
                if total + row.rest <= 0 and spent < best.get(total, math.inf):
                    best[total] = spent
    return min((spent for total, spent in best.items() if row.test(total, 0)), default=None)


def _linear(value: terms.Value) -> tuple[dict[Term, Number], Number]:
    weights, constant = terms.parts(value)
    if any(atom.op != "variable" for atom in weights):
        raise UnsuitedError("It is not linear.")
    return weights, constant


class _Row:
    """A constraint, and the least that the variables still to come can add to it."""

    def __init__(self, constraint: terms.Value) -> None:
        if not isinstance(constraint, Term) or constraint.op not in _TESTS:
            raise UnsuitedError("It is not linear.")
        self.test = _TESTS[constraint.op]
        self.weights, self.constant = _linear(constraint.args[0])
        self.rest = sum(map(self._least_of, self.weights))

    def _least_of(self, variable: Term) -> Number:
        return min(self.weights[variable] * int(end) for end in (variable.low, variable.high))

    def take(self, variable: Term) -> Number:
        if variable not in self.weights:
            return 0
        self.rest -= self._least_of(variable)
        return self.weights.pop(variable)


class _Stage:
    """One variable's turn. A constraint has a sum only from its first variable to its last."""

    def __init__(self, variable: Term, under_way: list[_Row], starting: list[_Row]) -> None:
        self.variable = variable
        self._constants = tuple(row.constant for row in starting)
        self._rows = [*under_way, *starting]
        self._weights = [row.take(variable) for row in self._rows]
        self.unfinished = [row for row in self._rows if row.weights]

    def moves(self, table: list[_Sums], deadline: Deadline) -> Iterator[tuple[_Sums, _Sums]]:
        if len(table) * terms.size(self.variable) * max(1, len(self._rows)) > _MOST_SUMS:
            raise UnsuitedError("It has too many different sums.")
        for number in terms.domain(self.variable):
            deadline.enforce()
            for old in table:
                new = []
                for row, weight, before in zip(
                    self._rows, self._weights, old + self._constants, strict=True
                ):
                    total = before + weight * number
                    if row.weights and total + row.rest <= 0:
                        new.append(total)
                    elif row.weights or not row.test(total, 0):
                        break
                else:
                    yield old, tuple(new)


def _stages(problem: Problem) -> Iterator[_Stage]:
    problem = problem.finite()
    rows_of: dict[Term, list[_Row]] = {variable: [] for variable in problem.variables}
    order: dict[Term, None] = {}
    for constraint in problem.conjuncts:
        row = _Row(constraint)
        order.update(dict.fromkeys(row.weights))
        for variable in row.weights:
            rows_of[variable].append(row)
    under_way: list[_Row] = []
    for variable in order | dict.fromkeys(problem.variables):
        stage = _Stage(
            variable, under_way, [row for row in rows_of[variable] if row not in under_way]
        )
        yield stage
        under_way = stage.unfinished
