"""Answers a question about a catalogue problem, and checks the answer."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError
from quod.core.result import Check, Judgement, Step, Witness
from quod.core.tool import Context, Solution
from quod.tools.constraints.family import Family, Goal
from quod.tools.constraints.grading import DENIAL
from quod.tools.constraints.portfolio import (
    Counted,
    Finding,
    Found,
    Impossible,
    Method,
    settle,
    time_to_check,
)
from quod.tools.constraints.search import ace


@dataclass
class Settled:
    """What the portfolio found for a problem, by which method, and how long it took."""

    problem: Family
    finding: Finding
    method: Method
    seconds: float
    beaten: Family | None = None  # for an optimum, the last problem that had a solution


@dataclass
class FamilyTask:
    problem: Family
    goal: Goal = "find"

    @property
    def reading(self) -> str:
        return self.problem.asking(self.goal)

    def solve(self, context: Context) -> Iterator[Solution]:
        if self.goal in ("count", "list", "unique"):
            solution = self._count(context)
        else:
            settled = decide(self.problem, context)
            if self.problem.doubt and not isinstance(settled.finding, Found):
                raise UnsolvedError(self.problem.doubt)
            solution = self._report(settled)
            if self.goal == "optimise" and isinstance(settled.finding, Found):
                solution = self._improve(settled, context)
        solution.assumptions += self.problem.assumptions
        yield solution

    def _report(self, settled: Settled) -> Solution:
        finding, how = settled.finding, settled.method.name
        if isinstance(finding, Found):
            return Solution(
                self.problem.answer(finding.witness),
                witness=finding.witness,
                figure=self.problem.picture(finding.witness),
                steps=[Step(f"Found by {how}. {self.problem.describe()}".strip())],
                method=f"Found by {how}.",
                value=settled,
            )
        assert isinstance(finding, Impossible)
        steps = finding.steps or [Step(f"Every possibility was ruled out by {how}.")]
        return Solution(None, steps=steps, method=f"Refuted by {how}.", value=settled)

    def _improve(self, best: Settled, context: Context) -> Solution:
        while True:
            assert isinstance(best.finding, Found)
            challenge = best.problem.harder(best.finding.witness)
            assert challenge is not None
            score, harder = challenge
            settled = decide(harder, context)
            if not isinstance(settled.finding, Found):
                break
            best = settled
        solution = self._report(best)
        solution.steps = [
            Step(f"The best found is {solution.answer}.", children=solution.steps),
            Step(
                f"Nothing does better, so the answer is {score}.",
                children=self._report(settled).steps,
            ),
        ]
        solution.answer, solution.value = str(score), replace(settled, beaten=best.problem)
        return solution

    def _count(self, context: Context) -> Solution:
        settled = _run(self.problem, self.problem.counters(context), context.deadline)
        counted = settled.finding
        assert isinstance(counted, Counted)
        assert self.problem.counting
        if self.problem.doubt and not counted.total:
            raise UnsolvedError(self.problem.doubt)
        answer: str | None = str(counted.total == 1 if self.goal == "unique" else counted.total)
        if self.goal == "list":
            if counted.total > len(counted.examples):
                raise UnsolvedError(
                    f"There are {counted.total:,} solutions, too many to list. Ask for one, or "
                    "give some values."
                )
            answer = "\n".join(map(self.problem.answer, sorted(counted.examples, key=str))) or None
        reasons = counted.why_none.steps if counted.why_none else []
        how = f"Counted by {settled.method.name}."
        return Solution(
            answer,
            assumptions=[self.problem.counting],
            steps=[*reasons, Step(f"{how} The total is {counted.total}.")],
            figure=self.problem.picture(counted.examples[0]) if counted.examples else None,
            method=how,
            value=settled,
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        settled: Settled = solution.value
        checks = []
        if solution.witness is not None:
            problem = settled.beaten or self.problem
            checks.append(_check_witnesses(problem, [solution.witness], self.goal == "find"))
        if isinstance(settled.finding, Counted) and settled.finding.examples:
            checks.append(_check_witnesses(self.problem, settled.finding.examples, False))
        if not isinstance(settled.finding, Found):
            checks.append(second_opinion(settled, time_to_check(settled.seconds, context.deadline)))
        if context.proof_path:
            from quod.tools.constraints.proof import proof_checks

            checks += proof_checks(solution, self.problem.clauses, context)
        return checks

    def judge(self, solution: Solution | None, answer: str, context: Context) -> Judgement | None:
        if self.goal != "find":
            return None
        if DENIAL.fullmatch(answer.strip().strip("\"'")):
            if solution is None:
                return Judgement("undecided", "Quod could not settle whether there is a solution.")
            if solution.answer is None:
                return Judgement("right", "There is no solution.")
            return Judgement("wrong", f"There is a solution: {solution.answer}")
        if solution is not None and answer.strip() == solution.answer:
            witness: object = solution.witness
        elif (witness := self.problem.read_answer(answer)) is None:
            return Judgement("undecided", 'Give a list of whole numbers, or "no solution".')
        if fault := self.problem.fault(witness):
            return Judgement("wrong", fault)
        return Judgement("right", "It meets every condition of the problem.")


def decide(problem: Family, context: Context, work: float = math.inf) -> Settled:
    """Find one solution, or prove that there is none."""
    return _run(problem, problem.methods(context), context.deadline, work)


def _run(
    problem: Family, methods: list[Method], deadline: Deadline, work: float = math.inf
) -> Settled:
    started = time.monotonic()
    finding, method = settle(methods, deadline, work)
    return Settled(problem, finding, method, time.monotonic() - started)


def _check_witnesses(problem: Family, witnesses: list[Witness], complete: bool) -> Check:
    method = "plain checker"
    for witness in witnesses:
        if fault := problem.fault(witness):
            return Check(method, "failed", fault)
    return Check(method, "passed", "Every condition of the definition holds.", complete)


def second_opinion(settled: Settled, deadline: Deadline, work: float = math.inf) -> Check:
    """Confirm a count or an impossibility without the engine that claimed it."""
    problem, claim = settled.problem, settled.finding
    context = Context(deadline)
    proof = claim.why_none if isinstance(claim, Counted) else claim
    try:
        if isinstance(proof, Impossible) and proof.recheck:
            check = proof.recheck(deadline)
            if check.status != "inconclusive":
                return check
        methods = (problem.counters if isinstance(claim, Counted) else problem.methods)(context)
        others = [
            replace(other, after=0) if other.checks_first else other
            for other in methods
            if other.engine not in (None, settled.method.engine)
        ]
        if isinstance(claim, Impossible) and work == math.inf:
            others += ace.opinions(problem)
        finding, method = settle(others, deadline, work)
    except CancelledError:
        raise
    except (OutOfTimeError, UnsolvedError):
        detail = f"No other solver finished within {deadline.seconds:.2g} s."
        return Check("second solver", "inconclusive", detail)
    name = f"second solver ({method.name})"
    if isinstance(claim, Counted) and isinstance(finding, Counted):
        if finding.total == claim.total:
            return Check(name, "passed", f"It also counts {finding.total}.", complete=True)
        return Check(name, "failed", f"It counts {finding.total}, not {claim.total}.")
    if isinstance(finding, Found):
        return Check(name, "failed", f"It found a solution: {finding.witness}.")
    return Check(name, "passed", "It also finds that there is no solution.", complete=True)
