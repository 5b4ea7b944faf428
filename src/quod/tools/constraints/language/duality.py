"""Certificates for linear problems. Z3 proposes them, and exact arithmetic here decides."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from quod.core.deadline import Deadline
from quod.tools.constraints.language import smt, terms
from quod.tools.constraints.language.problem import Point, Problem, UnsuitedError
from quod.tools.constraints.language.terms import Number, Term, Value

NAME = "linear duality"
_MOST_BRANCHES = 200


@dataclass(frozen=True)
class Row:
    """The sum of the weighted variables and the constant is `<=`, `<` or `=` zero."""

    weights: dict[Term, Number]
    constant: Number
    sign: str

    def at(self, point: Point) -> Number:
        return self.constant + sum(weight * point[v] for v, weight in self.weights.items())


def rows_of(problem: Problem) -> list[Row]:
    """Raises UnsuitedError unless the constraints are all linear."""
    rows = []
    for variable in problem.variables:
        if not isinstance(variable.low, float):
            rows.append(Row({variable: -1}, variable.low, "<="))
        if not isinstance(variable.high, float):
            rows.append(Row({variable: 1}, -variable.high, "<="))
    for constraint in problem.conjuncts:
        if not isinstance(constraint, Term):
            rows.append(Row({}, int(not constraint), "<="))
        elif constraint.op in ("<=", "<", "="):
            rows.append(Row(*terms.parts(constraint.args[0]), constraint.op))
        else:
            raise UnsuitedError("It is not linear.")
    if any(atom.op != "variable" for row in rows for atom in row.weights):
        raise UnsuitedError("It is not linear.")
    return rows


def refute(problem: Problem, deadline: Deadline, optimum: Point | None = None) -> bool:
    """Whether the problem has no solution, splitting on whole variables where it must.

    If its last constraint asks to beat an `optimum`, the rows that are tight there are tried first.
    """
    pending = [rows_of(problem)]
    tight = [row for row in pending[0] if optimum and row.at(optimum) == 0]
    if tight and contradicts(tight, _multipliers(tight, deadline, last_is_needed=True)):
        return True
    for _ in range(_MOST_BRANCHES):
        rows = pending.pop()
        if not contradicts(rows, _multipliers(rows, deadline)):
            point = _relaxed_point(problem.variables, rows, deadline)
            split = [v for v, n in point.items() if v.sort != "real" and n.denominator > 1]
            if not point:
                break
            if not split:
                return False
            below = math.floor(point[split[0]])
            pending.append([*rows, Row({split[0]: 1}, -below, "<=")])
            pending.append([*rows, Row({split[0]: -1}, below + 1, "<=")])
        if not pending:
            return True
    raise UnsuitedError("No certificate was found.")


def contradicts(rows: list[Row], multipliers: list[Number]) -> bool:
    """Whether the multiples add up to a false statement about a constant (Farkas, Motzkin)."""
    totals: Counter[Term] = Counter()
    constant, strict = Fraction(0), False
    for row, multiple in zip(rows, multipliers, strict=True):
        if multiple < 0 and row.sign != "=":
            return False
        totals.update({variable: multiple * weight for variable, weight in row.weights.items()})
        constant += multiple * row.constant
        strict |= row.sign == "<" and multiple > 0
    return not any(totals.values()) and (constant > 0 or (constant == 0 and strict))


def _multipliers(rows: list[Row], deadline: Deadline, last_is_needed: bool = False) -> list[Number]:
    unknowns = [
        terms.variable(place, "real", -math.inf if row.sign == "=" else 0, math.inf)
        for place, row in enumerate(rows)
    ]
    pairs = list(zip(rows, unknowns, strict=True))
    columns: dict[Term, list[tuple[Number, Value]]] = {}
    for row, unknown in pairs:
        for variable, weight in row.weights.items():
            columns.setdefault(variable, []).append((weight, unknown))
    constant = terms.linear((row.constant, unknown) for row, unknown in pairs)
    strictness = terms.linear((row.sign == "<", unknown) for row, unknown in pairs)
    wanted = [terms.sign_test("=", terms.linear(column)) for column in columns.values()]
    if last_is_needed:  # Z3 is slow on the two long rows below
        wanted.append(terms.compare("=", unknowns[-1], 1))
    else:
        wanted.append(terms.compare(">=", constant, 0))
        wanted.append(terms.compare(">", constant, terms.scale(-1, strictness)))
    point = _any_point(Problem(tuple(unknowns), tuple(wanted)), deadline)
    return [point.get(unknown, 0) for unknown in unknowns]


def _relaxed_point(variables: tuple[Term, ...], rows: list[Row], deadline: Deadline) -> Point:
    real = {v: terms.variable(v.data[0], "real", -math.inf, math.inf) for v in variables}
    point = _any_point(Problem(tuple(real.values()), _tests(rows, real)), deadline)
    return {variable: point[real[variable]] for variable in variables} if point else {}


def _tests(rows: list[Row], unknowns: dict[Term, Term]) -> tuple[Value, ...]:
    return tuple(
        terms.sign_test(
            row.sign,
            terms.linear([(row.constant, 1), *((w, unknowns[v]) for v, w in row.weights.items())]),
        )
        for row in rows
    )


def _any_point(problem: Problem, deadline: Deadline) -> Point:
    return next(iter(smt.solutions(problem, 1, deadline)), {})


def endless_direction(problem: Problem, deadline: Deadline) -> Point:
    """Whole steps that keep any solution a solution, and lower the objective each time."""
    assert problem.objective is not None
    falling = Row(terms.parts(problem.objective)[0], 0, "<")
    if any(atom.op != "variable" for atom in falling.weights):
        raise UnsuitedError("It is not linear.")
    rows = [Row(r.weights, 0, "=" if r.sign == "=" else "<=") for r in rows_of(problem)] + [falling]
    point = _relaxed_point(problem.variables, rows, deadline)
    factor = math.lcm(*(number.denominator for number in point.values()))
    direction: Point = {variable: int(number * factor) for variable, number in point.items()}
    for row in rows:
        change = sum(
            weight * direction.get(variable, 0) for variable, weight in row.weights.items()
        )
        if change > 0 or (change == 0 if row.sign == "<" else change < 0 and row.sign == "="):
            raise UnsuitedError("No certificate was found.")
    return direction
