"""Compares two answers from any process or thread, within a deadline."""

import re

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.worker_loop import Job
from quod.notation.answer_text import MAX_ANSWER_CHARACTERS, AnswerText, tidy

_EXACT_NUMBER = re.compile(r"([-+]?)0*(\d+)(?:\.(\d{0,5}?)0*)?")
_CLOCK = re.compile(r"0?(\d{1,2}) ?: ?(\d\d)")


def same_answer(first: str, second: str, deadline: Deadline) -> bool:
    """As `equivalence.equivalent`. Raises OutOfTimeError if the deadline passes first."""
    verdict = compare_as_text(tidy(first), tidy(second))
    if verdict is not None:
        return verdict
    arguments = {"first": first, "second": second}
    return bool(workers.call(f"{__name__}:compare_in_worker", arguments, deadline))


def compare_in_worker(_job: Job, first: str, second: str) -> bool:
    from quod.notation.equivalence import equivalent

    return equivalent(first, second)


def compare_as_text(first: AnswerText, second: AnswerText) -> bool | None:
    """The verdict, where it needs no mathematics."""
    pair = first.text, second.text
    if not all(pair) or (first.unit and second.unit and first.unit != second.unit):
        return False
    if first.text == second.text:
        return True
    if max(map(len, pair)) > MAX_ANSWER_CHARACTERS:
        return False
    if (one := _digits(first.text)) and (other := _digits(second.text)):
        return one == other
    # As ratios, 2:15 and 4:30 would be equal.
    if (start := _CLOCK.fullmatch(first.text)) and (end := _CLOCK.fullmatch(second.text)):
        return start.groups() == end.groups()
    if first.phrase and second.phrase:
        # As products, "east" and "seat" would be equal.
        factors = all(re.fullmatch(r"[a-z]{2,3}|pi|oo|inf|infinity", text) for text in pair)
        if first.phrase == second.phrase or not factors:
            return first.phrase == second.phrase
    return None


def _digits(text: str) -> tuple[bool, str, str] | None:
    """A short decimal's sign, whole part and places, without idle zeros."""
    if len(text) > 200 or not (number := _EXACT_NUMBER.fullmatch(text)):
        return None
    whole, places = number[2], number[3] or ""
    return number[1] == "-" and (whole, places) != ("0", ""), whole, places
