"""One try at one problem, by the bare model or by Quod, graded."""

import math
import time

from quod.core.deadline import Deadline
from quod.core.errors import (
    CancelledError,
    ContextLengthError,
    ModelError,
    OutOfTimeError,
    WorkerError,
)
from quod.core.result import Result
from quod.core.trace import Listener, ignore
from quod.eval.claims import claim_in
from quod.eval.client import OPEN_SECONDS, MeteredModel
from quod.eval.config import EvalConfig
from quod.eval.conversation import converse
from quod.eval.grading import judge
from quod.eval.problem import EvalResult, Problem
from quod.models import open_model
from quod.models.base import Model
from quod.notation.answer_text import tidy

RETRY_WAIT_SECONDS = 5.0  # the first wait; each later one is four times as long
_MAX_WAIT_SECONDS = 120.0
_PASSING_FAILURES = ("provider_error", "worker_error")


class Evaluator:
    """Safe to use from many threads. Without a client, it opens the configuration's model."""

    def __init__(
        self, config: EvalConfig, client: Model | None = None, *, on_event: Listener = ignore
    ) -> None:
        self.config = config
        self._settings = config.settings()
        self._running = Deadline(math.inf)
        if config.use_model and client is None:
            client = open_model(self._settings, Deadline(OPEN_SECONDS), on_event)
        self._client = client if config.use_model else None

    def evaluate(self, problem: Problem, repeat: int = 0, budget: float = math.inf) -> EvalResult:
        """A failure is a result; only wrong settings raise. `budget` is in US dollars."""
        result = self._try(EvalResult(problem, repeat), budget)
        while result.failure in _PASSING_FAILURES and result.tries <= self.config.retries:
            if result.failure == "provider_error":
                self._wait(min(RETRY_WAIT_SECONDS * 4 ** (result.tries - 1), _MAX_WAIT_SECONDS))
            again = EvalResult(problem, repeat, tries=result.tries + 1, cost=result.cost)
            result = self._try(again, budget)
        return result

    def stop(self) -> None:
        """End every evaluation in progress, each with a CancelledError."""
        self._running.cancel()

    def _try(self, result: EvalResult, budget: float) -> EvalResult:
        model = MeteredModel(self._client, self.config, result, budget) if self._client else None
        deadline = self._running.within(self.config.timeout)
        started = time.perf_counter()
        try:
            if model and not self.config.pipeline:
                converse(result, self.config, model, deadline)
            else:
                self._solve(result, model, deadline)
            result.seconds = round(time.perf_counter() - started, 4)
            score(result)
        except CancelledError:
            raise
        except (OutOfTimeError, ModelError, WorkerError) as error:
            result.seconds = round(time.perf_counter() - started, 4)
            result.failure, result.detail = _failure_of(error), str(error)
        self._running.enforce()
        if model and model.fault and (result.answer is None or model.fault[0] == "spending_cap"):
            result.failure, result.detail = model.fault
        return result

    def _solve(self, result: EvalResult, model: Model | None, deadline: Deadline) -> None:
        from quod.pipeline.run import solve_problem

        solved = solve_problem(result.problem.text, self._settings, deadline=deadline, model=model)
        result.result, result.evidence = solved.to_dict(), solved.evidence
        read_solution(result, solved)
        if not solved.answered:
            # Solvers are told to stop a little early, so that they can report.
            late = deadline.remaining < min(1.0, 0.25 * deadline.seconds)
            declined = "invalid_input" if solved.outcome == "invalid" else "declined"
            result.failure, result.detail = "timed_out" if late else declined, solved.reason or ""

    def _wait(self, seconds: float) -> None:
        pause = self._running.within(seconds)
        while pause.remaining:
            time.sleep(min(pause.remaining, 0.1))
        self._running.enforce()


def read_solution(result: EvalResult, solved: Result) -> None:
    if not solved.answered:
        result.answer = None
    elif result.problem.kind != "constraint":
        result.answer = solved.answer or "no solution"
        if solved.unit and tidy(result.problem.gold).unit and not tidy(result.answer).unit:
            result.answer += f" \\text{{{solved.unit}}}"  # 2 h is not 2 minutes
    elif solved.outcome == "no_solution" or solved.witness is not None:
        result.answer = {"satisfiable": solved.outcome == "solved", "solution": solved.witness}
    else:
        stated = {"satisfiable": True, "solution": solved.answer}
        result.answer = claim_in(solved.answer or "") or stated


def score(result: EvalResult) -> None:
    """Grades the answer, if there is one."""
    if result.answer is not None:
        result.failure, result.detail = judge(result.problem, result.answer) or (None, "")


def _failure_of(error: Exception) -> str:
    if isinstance(error, OutOfTimeError):
        return "timed_out"
    if isinstance(error, ContextLengthError):
        return "too_long"
    return "provider_error" if isinstance(error, ModelError) else "worker_error"
