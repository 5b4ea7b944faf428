"""The one grader: equivalence for values, and the plain checkers for constraint answers."""

import re
import warnings
from string import ascii_uppercase
from typing import Any

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import InputError, OutOfTimeError, WorkerError
from quod.core.tables import cell_text
from quod.eval.claims import Claim, claim_in
from quod.eval.problem import Problem
from quod.notation.answer_text import tidy
from quod.notation.compare import compare_as_text, same_answer
from quod.notation.extraction import final_answer, marked_answer

GRADE_SECONDS = 10.0
_PATIENT_SECONDS = 60.0  # in a run, grading may have to wait for a busy worker
_LABEL = re.compile(r"(?i:(?:option|choice) )?\(? ?([A-Za-z]) ?(?:\)|[.:](?= )|$)")

Failure = tuple[str, str]  # a key of FAILURES, and the detail


def grade(gold: object, prediction: object, *, timeout: float = GRADE_SECONDS) -> bool:
    """Whether the prediction, a bare answer or a whole reply, is equivalent to the gold answer.

    Safe from any thread. What cannot be shown equal within `timeout` seconds is False.
    """
    expected, given = _as_text(gold), _as_text(prediction)
    if compare_as_text(tidy(expected), tidy(given)):
        return True
    try:
        answer = final_answer(given) or ""
        return same_answer(marked_answer(expected) or expected, answer, Deadline(timeout))
    except OutOfTimeError:
        return False
    except WorkerError as error:
        warnings.warn(f"The answer could not be graded. {error}", stacklevel=2)
        return False


def answer_in(reply: str, problem: Problem, finished: bool = True) -> Any:
    """In a reply that was cut off, the last number is no answer: only a marked one counts."""
    if problem.kind == "constraint":
        return claim_in(reply)
    return (final_answer if finished else marked_answer)(reply, problem.text) or None


def check_gradable(problem: Problem) -> None:
    """Raises before a model is paid for an answer that no checker could grade."""
    if problem.kind == "constraint":
        _witness_fault(problem, [])


def judge(problem: Problem, answer: Any) -> Failure | None:
    """None if the answer is right."""
    if problem.kind == "constraint":
        return _judge_claim(problem, answer)
    try:
        right = agree(problem, problem.gold, str(answer))
    except (OutOfTimeError, WorkerError) as error:
        return "ungraded", str(error)
    return None if right else ("wrong_answer", "")


def agree(problem: Problem, first: str, second: str) -> bool:
    """Whether two answers to this problem are the same one. Raises OutOfTimeError."""
    deadline = Deadline(_PATIENT_SECONDS)
    if problem.kind == "choice":
        chosen = _chosen_option(problem, first, deadline)
        return chosen is not None and chosen == _chosen_option(problem, second, deadline)
    if problem.kind == "antiderivative":
        arguments = {"first": first, "second": second, "variable": problem.text.split()[-1]}
        return bool(workers.call("quod.eval.antiderivatives:same_family", arguments, deadline))
    return same_answer(first, second, deadline)


def _as_text(value: object) -> str:
    return cell_text(value) if isinstance(value, float | None) else str(value).strip()


def _chosen_option(problem: Problem, answer: str, deadline: Deadline) -> str | None:
    """The text of the option that an answer names, by its letter or by its value."""
    by_letter = dict(zip(ascii_uppercase, problem.options, strict=False))
    text = tidy(answer).text
    if (label := _LABEL.match(text)) and label[1].upper() in by_letter:
        hedged = re.fullmatch(r"(?:,? ?(?:and|or)? ?\(?[A-Z]\))+", text[label.end() :])
        return None if hedged else by_letter[label[1].upper()]
    matches = {option for option in problem.options if same_answer(option, answer, deadline)}
    return matches.pop() if len(matches) == 1 else None


def _judge_claim(problem: Problem, claim: Claim) -> Failure | None:
    if not claim["satisfiable"]:
        return ("claimed_impossible", "") if problem.satisfiable else None
    if claim["solution"] is None:
        return "missing_witness" if problem.satisfiable else "claimed_possible", ""
    if (fault := _witness_fault(problem, claim["solution"])) is None:
        return None
    return "invalid_witness" if problem.satisfiable else "claimed_possible", fault


def _witness_fault(problem: Problem, witness: Any) -> str | None:
    from quod.tools.constraints.grading import witness_fault

    try:
        return witness_fault(problem.text, witness)
    except InputError as error:
        raise InputError(f"No checker can grade the problem {problem.id}. {error}") from None
