"""Runs a question's solver, and finishes each answer: rounding, assumptions and `ans`."""

import re
from collections.abc import Iterator

import sympy as sp

from quod.core.deadline import soft_limit
from quod.core.errors import LimitError, OutOfTimeError, UnsolvedError
from quod.core.result import Check
from quod.core.settings import debugging
from quod.core.tool import Context, Solution
from quod.tools.algebra.effort import GIVING_UP
from quod.tools.algebra.language import Task
from quod.tools.algebra.present import restyle
from quod.tools.algebra.values import Assignments

_SHARE_FOR_CHECKS = 0.9  # of the time left; the rest lets the failure be reported


def finished(task: Task, context: Context) -> Iterator[Solution]:
    try:
        for solution in task.question.solve(context):
            if solution.answer is None and task.presumes_answer:
                raise UnsolvedError(
                    "Nothing satisfies the conditions as Quod read them. Compare the reading "
                    "with the problem."
                )
            solution.names = task.names | _answer_name(solution) | solution.names
            if task.style and solution.answer is not None:
                restyle(solution, task.style)
            notes = [*task.vocabulary.assumptions, *task.assumptions, *solution.assumptions]
            if task.vocabulary.degrees:
                notes = [note for note in notes if " is in radians" not in note]
                notes.append("Angles are in degrees.")
            if "acot(" in task.reading:
                notes.append("acot takes its values between -pi/2 and pi/2.")
            solution.assumptions = list(dict.fromkeys(notes))
            yield solution
    except GIVING_UP as error:
        if debugging() and not _raised_in_library(error):
            raise
        detail = str(error).strip().partition("\n")[0] if type(error) is NotImplementedError else ""
        raise UnsolvedError(f"Quod has no method for this problem. {detail}".strip()) from None


def checked(task: Task, solution: Solution, context: Context) -> list[Check]:
    """Some solvers guess and leave it to the checks, so a check that cannot end is a failure."""
    try:
        with soft_limit(context.deadline.remaining * _SHARE_FOR_CHECKS):
            return task.question.check(solution, context)
    except OutOfTimeError:
        return [Check("independent check", "failed", "The time ran out before it was tested.")]
    except (UnsolvedError, LimitError) as error:
        return [Check("independent check", "failed", f"The answer could not be tested. {error}")]
    except (*GIVING_UP, MemoryError) as error:
        if debugging() and not _raised_in_library(error):
            raise
        return [Check("independent check", "failed", "The answer could not be tested.")]


def _raised_in_library(error: Exception) -> bool:
    """SymPy gives up with ordinary exceptions; the same ones from Quod's own code are faults."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    module = frame.tb_frame.f_globals["__name__"] if frame else ""
    return isinstance(error, NotImplementedError) or not module.startswith("quod.")


def _answer_name(solution: Solution) -> dict[str, str]:
    value, answer = solution.value, solution.answer
    if answer is None or isinstance(value, Assignments):
        return {}
    usable = isinstance(value, sp.Basic | sp.MatrixBase) or re.fullmatch(r"-?[\d./]+", answer)
    return {"ans": answer} if usable else {}
