"""Z3, for exact real arithmetic, integers without limits, and second opinions."""

import math
from fractions import Fraction
from functools import reduce
from typing import Any

import z3

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError, UnsolvedError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.problem import Point, Problem, Unattained
from quod.tools.constraints.language.terms import Number, Term, Value

NAME = "Z3"


def best(problem: Problem, deadline: Deadline) -> Point | Unattained | None:
    session = _Session(problem, deadline)
    point = session.find()
    if point is None or not isinstance(problem.objective, Term):
        return point
    objective = session.number(problem.objective)
    if not session.nonlinear and not all(map(terms.finite, problem.variables)):
        limit, optimum = session.least(objective)
        if limit is None or optimum is None:
            return Unattained(limit)
        if _is_linear_programme(problem):
            return optimum  # duality checks it; asking Z3 for a better one takes far longer
        point = session.find(objective == session.number(limit)) or point
    # Elsewhere the optimiser is only advice: a point is least when the solver finds none better.
    stride = 0
    while True:
        reached = terms.at(problem.objective, point)
        if better := session.find(objective < session.number(reached - stride)):
            point, stride = better, 2 * stride + 1
        elif stride:
            stride = 0
        else:
            return point


def _is_linear_programme(problem: Problem) -> bool:
    rows = [c for c in problem.conjuncts if isinstance(c, Term)]
    forms = [problem.objective or 0, *(row.args[0] for row in rows if row.op in ("<=", "="))]
    atoms = [atom for form in forms for atom in terms.parts(form)[0]]
    plain = all(atom.op == "variable" and atom.sort == "real" for atom in atoms)
    return plain and len(forms) > len(rows)


def solutions(problem: Problem, limit: int, deadline: Deadline) -> list[Point]:
    """All of them, or `limit` if there are that many."""
    session = _Session(problem, deadline)
    found: list[Point] = []
    while len(found) < limit and (point := session.find()) is not None:
        found.append(point)
        session.solver.add(
            z3.Or([session.number(v) != session.number(n) for v, n in point.items()])
        )
    return found


class _Session:
    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        self.nonlinear = False
        self._problem, self._deadline = problem, deadline
        self._context = z3.Context()  # a shared one would make answers depend on earlier problems
        self._done: dict[Term, Any] = {}
        self.solver = z3.Solver(ctx=self._context)
        for variable in problem.variables:
            self._bound(variable)
        self.solver.add([self._truth(constraint) for constraint in problem.conjuncts])

    def _bound(self, variable: Term) -> None:
        value = self.number(variable)
        if variable.data[1]:
            self.solver.add(z3.Or([value == option for option in terms.domain(variable)]))
        if not isinstance(variable.low, float):
            self.solver.add(value >= self.number(variable.low))
        if not isinstance(variable.high, float):
            self.solver.add(value <= self.number(variable.high))

    def find(self, *extra: Any) -> Point | None:
        return self._point(self.solver.model()) if self._satisfiable(self.solver, *extra) else None

    def _point(self, model: Any) -> Point:
        return {
            variable: _exact(model.eval(self.number(variable), model_completion=True))
            for variable in self._problem.variables
        }

    def least(self, objective: Any) -> tuple[Number | None, Point | None]:
        """The greatest lower bound, if there is one, and a solution, if one reaches it."""
        optimiser = z3.Optimize(ctx=self._context)
        optimiser.add(self.solver.assertions())
        handle = optimiser.minimize(objective)
        self._satisfiable(optimiser)
        infinite, finite, epsilon = map(_exact, handle.lower_values())
        if infinite:
            return None, None
        return finite, None if epsilon else self._point(optimiser.model())

    def _satisfiable(self, solver: Any, *extra: Any) -> bool:
        self._deadline.enforce()
        solver.set(timeout=min(math.ceil(1000 * self._deadline.remaining) + 1, 2**31))
        verdict = solver.check(*extra)
        if verdict == z3.unknown:
            if solver.reason_unknown() in ("timeout", "canceled") or not self._deadline.remaining:
                raise OutOfTimeError("Z3 did not finish.")
            raise UnsolvedError(
                "Z3 cannot decide this. Give each variable a range, such as 0..100."
            )
        return bool(verdict == z3.sat)

    def number(self, value: Value) -> Any:
        if not isinstance(value, Term):
            if value.denominator == 1:
                return z3.IntVal(int(value), self._context)
            return z3.RealVal(str(value), self._context)
        return (
            z3.If(self._of(value), 1, 0, self._context) if value.sort == "bool" else self._of(value)
        )

    def _truth(self, value: Value) -> Any:
        return (
            self._of(value) if isinstance(value, Term) else z3.BoolVal(bool(value), self._context)
        )

    def _of(self, term: Term) -> Any:
        if term not in self._done:
            self._done[term] = self._build(term)
        return self._done[term]

    def _build(self, term: Term) -> Any:
        match term.op:
            case "variable":
                make = {"bool": z3.Bool, "int": z3.Int, "real": z3.Real}[term.sort]
                return make(f"v{term.data[0]}", self._context)
            case "not":
                return z3.Not(self._truth(term.args[0]))
            case "and":
                return z3.And(list(map(self._truth, term.args)))
            case "if":
                return z3.If(self._truth(term.args[0]), *map(self.number, term.args[1:]))
        args = list(map(self.number, term.args))
        match term.op:
            case "linear":
                weights = map(self.number, term.data[0])
                weighted = [weight * arg for weight, arg in zip(weights, args, strict=True)]
                return z3.Sum([*weighted, self.number(term.data[1])])
            case "<=":
                return args[0] <= 0
            case "<":
                return args[0] < 0
            case "=":
                return args[0] == 0
            case "distinct":
                return z3.Distinct(
                    [arg if arg.is_real() else z3.ToReal(arg) for arg in args]
                    if any(arg.is_real() for arg in args)
                    else args
                )
            case "max":
                return reduce(lambda a, b: z3.If(a >= b, a, b), args)
        self.nonlinear |= isinstance(term.args[1], Term)
        left, right = args
        return (
            left * right
            if term.op == "times"
            else left / right
            if term.op == "div"
            else left % right
        )


def _exact(numeral: Any) -> Number:
    number = Fraction(numeral.as_string())
    return number.numerator if number.denominator == 1 else number
