"""Tests an outcome: each witness by the evaluator, and the rest of the claim by a second method."""

from contextlib import suppress
from typing import Any

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError
from quod.core.result import Check
from quod.tools.constraints.language import counting, engines, tally, terms
from quod.tools.constraints.language.evaluate import Evaluator
from quod.tools.constraints.language.ground import Ground
from quod.tools.constraints.language.problem import Point, Problem, UnsuitedError
from quod.tools.constraints.language.program import Program
from quod.tools.constraints.language.solving import Outcome, direction, minimising
from quod.tools.constraints.language.values import Assignment, Label

_MOST_EVALUATED = 400_000  # assignments, times the parts of the program


class Checker:
    def __init__(self, program: Program, ground: Ground, outcome: Outcome) -> None:
        self.ground, self.outcome, self.goal = ground, outcome, program.goal.kind
        self.evaluator = Evaluator(program, ground.labels)

    def checks(self, deadline: Deadline) -> list[Check]:
        outcome = self.outcome
        checks = [self._witnesses()] if outcome.points else []
        if outcome.conflict and outcome.conflict.without:
            checks.append(self._minimality())
        if (self.goal == "find" and outcome.points) or any(c.status == "failed" for c in checks):
            return checks
        try:
            size = engines.assignments(self.ground.problem()) * (self.ground.steps + 10)
            small = size <= _MOST_EVALUATED
            return [*checks, self._every_case(deadline) if small else self._second(deadline)]
        except CancelledError:
            raise
        except (OutOfTimeError, UnsolvedError):
            detail = "No other method could confirm the rest of the claim in its share of the time."
            return [*checks, Check("second solver", "inconclusive", detail)]

    def _witnesses(self) -> Check:
        method = "evaluation of the statements"
        assignments = list(map(self.ground.assignment, self.outcome.points))
        for assignment, claimed in zip(assignments, self.outcome.targets, strict=True):
            if fault := self.evaluator.fault(assignment):
                return Check(method, "failed", fault)
            if (
                self.goal not in ("find", "list")
                and (actual := self._target(assignment)) != claimed
            ):
                return Check(method, "failed", f"The goal comes to {actual}, not {claimed}.")
        if len({tuple(assignment.values()) for assignment in assignments}) < len(assignments):
            return Check(method, "failed", "A solution is listed twice.")
        return Check(method, "passed", "Every statement holds.", complete=self.goal == "find")

    def _target(self, assignment: Assignment) -> Any:
        found = self.evaluator.target(assignment)
        return found.code if isinstance(found, Label) else found

    def _minimality(self) -> Check:
        conflict, method = self.outcome.conflict, "minimality of the conflict"
        assert conflict
        for dropped, point in conflict.without.items():
            rest = [member for member in conflict.members if member is not dropped]
            if fault := self.evaluator.fault(self.ground.assignment(point), rest):
                return Check(method, "failed", fault)
        if not conflict.minimal:
            return Check(method, "inconclusive", "Some of its constraints may be spare.")
        return Check(method, "passed", "Without any one of them, the others can be met.")

    def _every_case(self, deadline: Deadline) -> Check:
        outcome = self.outcome
        only = outcome.conflict.members if outcome.conflict else None
        solutions, tried = [], 0
        for assignment in self.evaluator.assignments():
            deadline.enforce()
            tried += 1
            if not self.evaluator.fault(assignment, only):
                solutions.append(assignment)
        if outcome.conflict or self.goal in ("count", "list"):
            agreed = len(solutions) == (outcome.count or len(outcome.points))
        else:
            targets = sorted({self._target(solution) for solution in solutions})
            best = {"minimize": targets[:1], "maximize": targets[-1:]}.get(self.goal, targets)
            agreed = best == outcome.targets
        return _verdict(f"trying all {tried:,} assignments", agreed)

    def _second(self, deadline: Deadline) -> Check:
        outcome, ground, problem = self.outcome, self.ground, self.ground.problem()
        if outcome.conflict:
            return self._refute(ground.problem(outcome.conflict.members), deadline)
        if outcome.unattained:
            return self._unattained(deadline)
        if self.goal == "values":
            others = (terms.compare("!=", ground.target, number) for number in outcome.targets)
            return self._refute(problem.requiring(*others), deadline)
        if self.goal in ("minimize", "maximize"):
            # Z3 is slow on a knapsack.
            if problem.is_finite and len(problem.finite().conjuncts) == 1:
                with suppress(UnsuitedError):
                    least = tally.least(minimising(ground, self.goal), deadline)
                    return _verdict(tally.NAME, least == direction(self.goal) * outcome.targets[0])
            sign = "<" if self.goal == "minimize" else ">"
            better = terms.compare(sign, ground.target, outcome.targets[0])
            return self._refute(problem.requiring(better), deadline, outcome.points[0])
        claimed = outcome.count or len(outcome.points)
        if counting.NAME not in outcome.solvers:
            return _verdict(counting.NAME, counting.count(problem, deadline) == claimed)
        with suppress(UnsuitedError):
            return _verdict(tally.NAME, tally.tally(problem, deadline) == claimed)
        solvers = engines.Solvers(deadline)
        agreed = solvers.count_by_listing(problem) == claimed
        return _verdict(f"listing with {' and '.join(solvers.used) or 'no constraint'}", agreed)

    def _refute(self, problem: Problem, deadline: Deadline, optimum: Point | None = None) -> Check:
        return _verdict(
            *engines.second_refutation(problem, self.outcome.solvers, deadline, optimum)
        )

    def _unattained(self, deadline: Deadline) -> Check:
        from quod.tools.constraints.language import duality

        assert self.outcome.unattained
        problem, limit = minimising(self.ground, self.goal), self.outcome.unattained.limit
        if limit is not None:
            assert problem.objective is not None
            reached = terms.compare("<=", problem.objective, direction(self.goal) * limit)
            if not duality.refute(problem.requiring(reached), deadline):
                return Check(duality.NAME, "failed", f"A solution reaches {limit}.")
            return Check(duality.NAME, "passed", f"No solution reaches {limit}.")
        steps = duality.endless_direction(problem, deadline)
        moves = ", ".join(
            f"{c.name} by {steps[c.term]}" for c in self.ground.cells if steps[c.term]
        )
        detail = f"Changing {moves}, again and again, breaks nothing and improves the goal."
        return Check("an endless direction", "passed", detail, complete=True)


def _verdict(method: str, agreed: bool) -> Check:
    if agreed:
        return Check(method, "passed", "It reaches the same conclusion.", complete=True)
    return Check(method, "failed", f"A different answer comes from {method}.")
