"""Judges someone's answer, for every tool."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, InputError, LimitError, OutOfTimeError, WorkerError
from quod.core.result import Judgement, Result
from quod.core.settings import Settings, debugging
from quod.core.tool import Judge
from quod.core.trace import Listener, Tracer, ignore
from quod.core.worker_loop import Job
from quod.models.base import Model
from quod.notation.extraction import final_answer
from quod.notation.options import Option, split_options
from quod.pipeline.attempt import attempt, job_context
from quod.pipeline.intake import accept
from quod.pipeline.rules import Relay, Ruling
from quod.pipeline.run import solve_problem

MAX_ANSWER_CHARACTERS = 200_000
FEWEST_ROUNDED_DIGITS = 3

_NO_SOLUTION = re.compile(
    r"(?:there (?:is|are) )?(?:no(?: real)? (?:solution|root|answer|value)s?|none|impossible)"
    r"|unsat(?:isfiable)?|\{ ?\}|∅|\\(?:emptyset|varnothing)|(?:the )?empty set|does not exist"
    r"|(?:it is |the matrix is )?(?:singular|not invertible)|no inverse",
    re.I,
)
_LABELLED = re.compile(r"[^:]+: ")  # as in `quotient: x; remainder: 1`
_LABEL = re.compile(
    r"(?:option )?\(?(?P<label>[a-z]|\d\d?)(?:[.):]+(?:\s+(?P<text>.*))?)?", re.IGNORECASE
)
_DECIMAL = re.compile(r"(?:\w+ ?[=≈] ?)?(-?\d*\.\d+)")


def judge_answer(
    problem: str,
    answer: str,
    settings: Settings,
    *,
    deadline: Deadline | None = None,
    listener: Listener = ignore,
    model: Model | None = None,
) -> Judgement:
    """Refused input is `undecided`, with an `invalid` result; only wrong settings raise."""
    deadline = deadline or Deadline(settings.timeout)
    try:
        text, answer = accept(problem), _accepted(answer)
        judgement = _by_rules(text, answer, settings, deadline, Tracer(listener))
        if judgement is None:
            result = solve_problem(
                problem, settings, deadline=deadline, listener=listener, model=model
            )
            arguments = {"result": result.to_dict(), "answer": answer}
            judgement = (
                Judgement(**workers.call(f"{__name__}:compare", arguments, deadline), result=result)
                if result.answered
                else _unknown(result)
            )
    except InputError as error:
        judgement = _unknown(Result(problem, "invalid", reason=str(error)))
    except (OutOfTimeError, WorkerError) as error:
        if debugging() and isinstance(error, WorkerError):
            raise
        judgement = _unknown(Result(problem, "unsolved", reason=str(error)))
    if judgement.result:
        judgement.result.problem = problem
    return judgement


def _accepted(answer: str) -> str:
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise LimitError(f"An answer is limited to {MAX_ANSWER_CHARACTERS:,} characters.")
    if not answer.strip():
        raise InputError("The answer is empty.")
    return answer.rstrip()  # blank lines at the start count, so that line numbers are true


def _unknown(result: Result) -> Judgement:
    start = "" if result.outcome == "invalid" else "Quod has no answer to compare with. "
    return Judgement("undecided", f"{start}{result.reason or ''}".strip(), result=result)


def _by_rules(
    text: str, answer: str, settings: Settings, deadline: Deadline, tracer: Tracer
) -> Judgement | None:
    """None if no tool reads the problem as it stands, or if a model may yet solve it."""
    relay = Relay(tracer)
    arguments = {"text": text, "answer": answer, "context": relay.context(settings, None)}
    try:
        reply = workers.call(f"{__name__}:run", arguments, deadline, relay)
    except CancelledError:
        raise
    except OutOfTimeError as error:
        result = Result.from_dict(relay.provisional or {"problem": text, "outcome": "unsolved"})
        return Judgement("undecided", f"{error} A larger --timeout may help.", result=result)
    if reply is None or (reply["result"]["outcome"] == "invalid" and split_options(text)):
        return None
    result = Result.from_dict(reply["result"])
    is_open = settings.use_model and not Ruling(result, reply["flaw"]).is_final(deadline)
    if is_open and reply["verdict"] == "undecided":
        return None
    result.trace = list(tracer.steps)
    return Judgement(reply["verdict"], reply["reason"], reply["line"], result)


def run(job: Job, text: str, answer: str, context: dict[str, Any]) -> dict[str, Any] | None:
    """In a worker: solve by rules, then ask the tool for its verdict, or else compare."""
    known = job_context(job, **context)
    found = attempt(text, known, job, [])
    if found is None:
        return None
    judgement = None
    if isinstance(found.tool, Judge):
        judgement = found.tool.judge(found.task, found.solution, answer, known)
    if judgement is None:
        judgement = (
            _compared(found.result, answer) if found.result.answered else _unknown(found.result)
        )
    judgement.result = found.result
    return judgement.to_dict() | {"flaw": found.flaw}


def compare(_job: Job, result: dict[str, Any], answer: str) -> dict[str, Any]:
    """In a worker: the verdict against a result that a model may have had a hand in."""
    ours = Result.from_dict(result)
    judgement = _compared(ours, answer)
    if ours.evidence == "unchecked":
        relation = {"right": "agrees with", "wrong": "differs from"}.get(
            judgement.verdict, "could not be compared with"
        )
        theirs = ours.answer or "no solution"
        reason = f"It {relation} a model's answer, {theirs}, which nothing confirms."
        return {"verdict": "undecided", "reason": reason}
    caveat = " A model read the problem." if ours.evidence == "corroborated" else ""
    return {"verdict": judgement.verdict, "reason": judgement.reason + caveat}


def _compared(result: Result, answer: str) -> Judgement:
    from quod.notation.equivalence import equivalent

    whole = answer.strip()
    last = whole.splitlines()[-1].strip().lstrip("=").strip()
    stated = list(dict.fromkeys(filter(None, [whole, final_answer(whole), last])))
    denies = any(_NO_SOLUTION.fullmatch(text.strip(" .$")) for text in stated)
    if result.answer is None:
        return (
            Judgement("right", "There is no solution.")
            if denies
            else Judgement("wrong", "There is no solution.")
        )
    if result.option_text:
        return _compared_with_options(result, stated)
    ours = " ".join(filter(None, [result.answer, result.unit]))
    if any(equivalent(ours, text) for text in stated):
        return Judgement("right", f"It agrees with {ours}.")
    if any(_is_rounding(text, result.decimal or result.answer) for text in stated):
        return Judgement("right", f"It is {ours}, rounded.")
    if result.witness is not None and not denies:
        return Judgement("undecided", "It differs from Quod's solution, but there may be several.")
    if not denies:
        if _is_readable(result.answer) and not any(map(_is_readable, stated)):
            return Judgement("undecided", "The answer could not be read as mathematics.")
        if _LABELLED.match(result.answer) and not _is_readable(result.answer):
            return Judgement("undecided", f"It could not be compared with Quod's answer, {ours}.")
    return Judgement("wrong", f"The answer is {ours}.")


def _compared_with_options(result: Result, stated: list[str]) -> Judgement:
    """An option may be named by its label, by its text, or by both."""
    from quod.notation.equivalence import equivalent

    ours = f"{result.answer}) {result.option_text}"
    choices = split_options(result.reading or "") or split_options(accept(result.problem))
    options = choices.options if choices else (Option(f"{result.answer}", f"{result.option_text}"),)
    labels = {option.label.lower(): option for option in options}
    for text in stated:
        labelled = _LABEL.fullmatch(text)
        named = labels.get(labelled["label"].lower()) if labelled else None
        words = labelled["text"] if labelled and named else text
        said = [option for option in options if words and equivalent(option.text, words)]
        if named and said and named not in said:
            return Judgement("undecided", f"It names option {named.label} but quotes another.")
        if meant := {option.label for option in ([named] if named else said)}:
            if result.answer in meant:
                return Judgement("right", f"It agrees with {ours}.")
            return Judgement("wrong", f"The answer is {ours}.")
    if any(map(_is_readable, stated)):
        return Judgement("wrong", f"The answer is {ours}.")
    return Judgement("undecided", "It names none of the options.")


def _is_rounding(text: str, value: str) -> bool:
    given = _DECIMAL.fullmatch(text)
    if not given or not re.fullmatch(r"-?\d+\.\d+(?:e-?\d{1,3})?", value):
        return False
    digits = len(Decimal(given[1]).as_tuple().digits)
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).plus(Decimal(value))
    return digits >= FEWEST_ROUNDED_DIGITS and rounded == Decimal(given[1])


def _is_readable(text: str) -> bool:
    from quod.notation import parse

    try:
        parse(text)
    except InputError:
        return bool(re.fullmatch(r"(?i)true|false|yes|no|unknown|-?[\d.,/]+ [a-z ]+", text))
    return True
