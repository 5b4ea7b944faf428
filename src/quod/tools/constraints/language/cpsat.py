"""OR-Tools' CP-SAT, through CPMpy, for variables with finitely many values."""

from typing import Any

import cpmpy as cp

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.problem import Point, Problem, UnprovedError, UnsuitedError
from quod.tools.constraints.language.terms import Term, Value

NAME = "CP-SAT"
_LARGEST = 2**48  # leaves room under the solver's 64 bits for sums and presolve
_SHARE = 0.9  # of the time, so that the best solution so far can be reported
# Both are repeatable. The second takes turns between several strategies, and starts more slowly.
_STRATEGIES: tuple[dict[str, Any], ...] = (
    {"num_workers": 1, "max_deterministic_time": 2},
    {"num_workers": 8, "interleave_search": True},
)


def best(problem: Problem, deadline: Deadline) -> Point | None:
    translation = Translation(problem)
    points = []
    for strategy in _STRATEGIES:
        solver = translation.solver()
        found = solver.solve(time_limit=max(_SHARE * deadline.remaining, 1e-3), **strategy)
        status = solver.status().exitstatus.name
        if status == "UNSATISFIABLE":
            return None
        if found and (status == "OPTIMAL" or not solver.has_objective()):
            return translation.point()
        points += [translation.point()] if found else []
    if points and problem.objective is not None:
        goal = problem.objective
        raise UnprovedError(min(points, key=lambda point: terms.at(goal, point)))
    raise OutOfTimeError("CP-SAT did not finish.")


def solutions(problem: Problem, limit: int, deadline: Deadline) -> list[Point]:
    """All of them, or `limit` if there are that many."""
    translation = Translation(problem)
    solver, seen = translation.solver(), {}

    def note() -> None:
        point = translation.point()
        seen[tuple(point.values())] = point

    found = solver.solveAll(
        display=note, solution_limit=limit, time_limit=max(deadline.remaining, 1e-3), num_workers=1
    )
    if len(seen) < limit and solver.status().exitstatus.name not in ("OPTIMAL", "UNSATISFIABLE"):
        raise (UnsuitedError if found >= limit else OutOfTimeError)("CP-SAT did not finish.")
    return list(seen.values())


class Translation:
    def __init__(self, problem: Problem) -> None:
        problem = problem.finite()
        self.constraints: list[Any] = []
        self._done: dict[Term, Any] = {}
        self._variables = {variable: self._of(variable) for variable in problem.variables}
        for constraint in problem.conjuncts:
            holds = (
                self._of(constraint)
                if isinstance(constraint, Term)
                else cp.BoolVal(bool(constraint))
            )
            self.constraints.append(holds)
        self._objective = None
        if isinstance(problem.objective, Term):
            self._objective = self._of(terms.cleared(problem.objective)[1][0])

    def solver(self) -> Any:
        solver = cp.SolverLookup.get("ortools")
        # This also declares the variables that no constraint mentions.
        solver.user_vars.update(self._variables.values())
        solver.solver_vars(list(self._variables.values()))
        solver.add(self.constraints)
        if self._objective is not None:
            solver.minimize(self._objective)
        return solver

    def point(self) -> Point:
        return {term: int(variable.value()) for term, variable in self._variables.items()}

    def _of(self, value: Value) -> Any:
        numbers = [value, *terms.parts(value)[0].values(), terms.parts(value)[1]]
        if not terms.is_whole(value) or max(map(terms.magnitude, numbers)) > _LARGEST:
            raise UnsuitedError("Its numbers are too large, or not whole.")
        if not isinstance(value, Term):
            return int(value)
        if value not in self._done:
            self._done[value] = self._build(value)
        return self._done[value]

    def _build(self, term: Term) -> Any:
        if term.op in ("<=", "="):  # with the constant on the right, CPMpy needs no new variable
            constant = terms.parts(term.args[0])[1]
            left, right = self._of(terms.minus(term.args[0], constant)), self._of(-constant)
            return left == right if term.op == "=" else left <= right
        args = list(map(self._of, term.args))
        match term.op:
            case "variable":
                name = f"v{term.data[0] + 1}"
                if term.sort == "bool" and term.low < term.high:
                    return cp.boolvar(name=name)
                variable = cp.intvar(term.low, term.high, name=name)
                if terms.size(term) <= term.high - term.low:
                    self.constraints.append(cp.any([variable == v for v in terms.domain(term)]))
                return variable != 0 if term.sort == "bool" else variable
            case "linear":
                weighted = [weight * arg for weight, arg in zip(term.data[0], args, strict=True)]
                return cp.sum(weighted) + term.data[1] if term.data[1] else cp.sum(weighted)
            case "not":
                return ~args[0]
            case "and":
                return cp.all(args)
            case "distinct":
                return cp.AllDifferent(args)
            case "max":
                return cp.Maximum(args)
            case "times":
                return args[0] * args[1]
            case "if":
                chosen = cp.intvar(int(term.low), int(term.high))
                self.constraints += [
                    args[0].implies(chosen == args[1]),
                    (~args[0]).implies(chosen == args[2]),
                ]
                return chosen
        # CPMpy's own division rounds towards zero.
        top, bottom = (int(terms.magnitude(arg)) for arg in term.args)
        if top * bottom > _LARGEST:
            raise UnsuitedError("Its numbers are too large.")
        quotient, remainder = cp.intvar(-top, top), cp.intvar(0, max(bottom - 1, 0))
        self.constraints += [args[1] * quotient + remainder == args[0], remainder < abs(args[1])]
        return quotient if term.op == "div" else remainder
