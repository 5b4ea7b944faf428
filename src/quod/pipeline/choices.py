"""Turns the answer to a multiple-choice problem's stem into the label of its option."""

import re
from dataclasses import replace

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, UnsolvedError, WorkerError
from quod.core.result import Result, Step
from quod.core.trace import Tracer
from quod.notation.options import Choices, Option

_APPROXIMATE = re.compile(
    r"\b(?:approx\w*|nearest|closest|round(?:ed)?|roughly|estimate)\b|≈", re.I
)
_FORM = re.compile(
    r"\b(?:simpl\w+|factori[sz]\w+|factor|expand|lowest terms|reduce|rationali[sz]e"
    r"|as an? (?:\w+ )?(?:fraction|decimal|number|percent\w*)|\w+ (?:form|notation))\b",
    re.IGNORECASE,
)
_PERCENTAGE = re.compile(r"%|per ?cent|rate|interest|profit|loss|discount|probab", re.IGNORECASE)
UNIT_CONVENTION = re.compile(r"Prefixes are decimal|\bUS\b")
_FUNCTION_CONVENTION = re.compile(r"is in radians|natural logarithm")
_CONVENTION = re.compile(rf"radians|natural logarithm|{UNIT_CONVENTION.pattern}")
_AS_POPULATION = re.compile(r"As a whole population, their [a-z ]+ is (.+)\.$")
_EQUAL = ("general", "identical", "reordered", "same", "loosely")  # closest in form first
_LABELLED = re.compile(r"(?:option |answer:? )?\(?([a-z])(?:[.):]+(?: .*)?)?", re.IGNORECASE)
_COMBINATION = re.compile(
    r"(?:both|either|only) .*|\(?[A-Ea-e]\)?(?:,| and| or| &) \(?[A-Ea-e]\)?", re.I
)


def choose(result: Result, choices: Choices, deadline: Deadline, tracer: Tracer) -> Result:
    """The evidence never rises. If no one option fits, the result is unsolved and says why."""
    if not result.answered or result.option_text:
        return result
    found = " ".join(filter(None, [result.answer or "no solution", result.unit]))
    reading = choices.with_stem(result.reading) if result.reading else None
    bare = replace(result, reading=reading, latex=None, decimal=None, unit=None)
    why = "Find the option that says the same as the answer."
    try:
        with tracer.step("check", "options", why=why, input=found, needs=tracer.last()) as step:
            option, note = _named(result, choices) or _matched(result, choices, deadline)
            _rule_out_population(result, option, choices, deadline)
            step.output = f"{option.label}) {option.text}"
    except CancelledError:
        raise
    except (UnsolvedError, OutOfTimeError, WorkerError) as error:
        reason = f"The problem gives {found}. {error}"
        return replace(bare, outcome="unsolved", answer=None, evidence=None, reason=reason)
    if note and result.evidence in ("checked", "computed") and _APPROXIMATE.search(choices.stem):
        bare.reading = choices.with_stem(choices.stem)  # only its words allow so rough a match
    return replace(
        bare,
        outcome="solved",
        answer=option.label,
        option_text=option.text,
        assumptions=[*result.assumptions, *filter(None, [note])],
        steps=[*result.steps, Step(f"The answer is {found}: option {step.output}")],
    )


def _rule_out_population(
    result: Result, option: Option, choices: Choices, deadline: Deadline
) -> None:
    """Books differ on the divisor of a variance, and options often offer both values."""
    for other in filter(None, map(_AS_POPULATION.search, result.assumptions)):
        try:
            rival, _ = _matched(replace(result, answer=other[1]), choices, deadline)
        except OutOfTimeError:
            raise
        except UnsolvedError:
            continue
        if rival != option and not rival.catch_all:
            raise UnsolvedError(f"That is for a sample. For a population it is {rival.label}.")


def _named(result: Result, choices: Choices) -> tuple[Option, str] | None:
    """Prose or a program may give the letter itself. From algebra, `b` is a value."""
    if result.reading is not None and not result.reading.startswith("```"):
        return None
    letter = _LABELLED.fullmatch((result.answer or "").strip())
    named = (o for o in choices.options if letter and o.label.lower() == letter[1].lower())
    return next(((option, "") for option in named), None)


def _matched(result: Result, choices: Choices, deadline: Deadline) -> tuple[Option, str]:
    combined = [
        o for o in choices.options if o.catch_all == "all" or _COMBINATION.fullmatch(o.text)
    ]
    stated = [o for o in choices.options if o.catch_all != "none" and o not in combined]
    none = next((o for o in choices.options if o.catch_all == "none"), None)
    arguments = {
        "answer": result.answer or "no solution",
        "unit": result.unit or "",
        "options": [option.text for option in stated],
        # Antiderivatives may differ by a constant, and a model's number has lost its unit.
        "up_to_constant": bool(re.search(r"(?i)integr|\\int|∫|antideriv", result.reading or "")),
        "any_unit": result.evidence in ("unchecked", "corroborated"),
    }
    replies = workers.call("quod.pipeline.matching:compare", arguments, deadline)
    fits = {option: fit for option, (fit, _) in zip(stated, replies, strict=True)}
    gaps = {option: gap for option, (_, gap) in zip(stated, replies, strict=True)}
    unclear = [o for o in stated if fits[o] not in (*_EQUAL, "different") and not o.catch_all]
    equal = [o for o in stated if fits[o] in _EQUAL[:-1]]
    equal = equal or [o for o in stated if fits[o] == "loosely"]
    if combined and equal and (unclear or len(equal) > 1):
        if combined[0].catch_all and len(equal) == len(stated):
            return combined[0], ""
        raise UnsolvedError(f"Option {combined[0].label} may fit as well as {equal[0].label}.")
    if len(equal) > 1:
        best = min(_EQUAL.index(fits[option]) for option in equal)
        closest = [option for option in equal if fits[option] == _EQUAL[best]]
        if len(closest) > 1:
            raise UnsolvedError(f"Options {' and '.join(o.label for o in equal)} both equal it.")
        equal = closest
    if equal and none and _may_be_a_trap(equal[0], fits[equal[0]], choices.stem):
        raise UnsolvedError(f"Option {equal[0].label} says that, but maybe not in the form asked.")
    if equal:
        return equal[0], ""
    # Beside "none of these", a coarse rounding may be the very trap.
    approximate = bool(_APPROXIMATE.search(choices.stem))
    accepted = ["rounded", *(["coarse"] if approximate or not none else [])]
    accepted += ["near"] if approximate else []
    close = sorted((o for o in stated if fits[o] in accepted), key=gaps.__getitem__)
    if close and (assumed := next(filter(_FUNCTION_CONVENTION.search, result.assumptions), None)):
        raise UnsolvedError(f"Option {close[0].label} is close, but on an assumption. {assumed}")
    if close and (len(close) == 1 or gaps[close[0]] < gaps[close[1]]):
        return close[0], f"Option {close[0].label} is the answer rounded."
    if not none:
        raise UnsolvedError("No option matches it.")
    if unclear:
        raise UnsolvedError(f"It is not clear whether option {unclear[0].label} means that.")
    if convention := next(filter(_CONVENTION.search, result.assumptions), None):
        raise UnsolvedError(f"No option matches it, but they may assume otherwise. {convention}")
    return none, ""


def _may_be_a_trap(option: Option, fit: str, stem: str) -> bool:
    """As 6/8 is for "simplify 12/16", and 25% is for "what is 10 + 15"."""
    if fit == "loosely" and "%" in option.text:
        return not _PERCENTAGE.search(stem)
    return fit == "same" and bool(_FORM.search(stem))
