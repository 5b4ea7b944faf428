"""One problem, from its text to its result."""

import time

from quod.core import limits
from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError, OutOfTimeError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.trace import Listener, Tracer, ignore
from quod.models.base import Model
from quod.pipeline.rules import solve_by_rules


def solve_problem(
    problem: str,
    settings: Settings,
    *,
    deadline: Deadline | None = None,
    listener: Listener = ignore,
    names: dict[str, str] | None = None,
    model: Model | None = None,
) -> Result:
    """Refused input is an `invalid` result; only wrong settings raise (SettingsError).

    Cancel `deadline` to stop the work. `names` carries `ans` and definitions between problems.
    `model` stands in for the one that the settings choose.
    """
    started = time.perf_counter()
    deadline = deadline or Deadline(settings.timeout)
    tracer = Tracer(listener)
    try:
        text = accept(problem)
        result = solve_by_rules(text, deadline, tracer, names=names, proof=settings.proof)
        result = result or Result(problem, "unsolved", reason="No rule reads this problem.")
    except InputError as error:
        result = Result(problem, "invalid", reason=str(error))
    except OutOfTimeError as error:
        result = Result(problem, "unsolved", reason=str(error))
    result.problem, result.trace = problem, tracer.steps
    result.seconds = round(time.perf_counter() - started, 4)
    return result


def accept(problem: str) -> str:
    if len(problem) > limits.MAX_PROBLEM_CHARACTERS:
        raise LimitError(f"The limit is {limits.MAX_PROBLEM_CHARACTERS:,} characters.")
    if not problem.strip():
        raise InputError("The problem is empty.")
    return problem.strip()
