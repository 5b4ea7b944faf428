"""Accepts a problem's text as if it had been typed, or says why not."""

import re

from quod.core import limits
from quod.core.errors import InputError, LimitError
from quod.notation.pasting import undo_pasting

_PROGRAM = re.compile(r"`{3,}+py", re.IGNORECASE)


def accept(problem: str) -> str:
    """No deadline can stop this, so its time must grow no faster than the text."""
    if not isinstance(problem, str):
        raise InputError(f"A problem must be text, not {type(problem).__name__}.")
    if len(problem) > limits.MAX_PROBLEM_CHARACTERS:
        raise LimitError(
            f"The problem has {len(problem):,} characters; "
            f"the limit is {limits.MAX_PROBLEM_CHARACTERS:,}."
        )
    if re.search("[\0\ud800-\udfff]", problem):
        raise InputError("The problem holds bytes that are not text. Give it in UTF-8.")
    text = problem.replace("\r\n", "\n").strip().lstrip("\ufeff")
    if _PROGRAM.match(text):
        return text
    text = undo_pasting(text)
    if not text:
        raise InputError("The problem is empty.")
    _limit_nesting(text)
    if re.search(rf"(?<![0-9])[0-9]{{{limits.MAX_DIGITS + 1}}}", text):
        raise LimitError(f"Numbers are limited to {limits.MAX_DIGITS:,} digits.")
    return text


def _limit_nesting(text: str) -> None:
    """Any bracket closes any other, as in [0, 1), and the one in "1)" closes nothing."""
    depth = 0
    for bracket in re.sub(r"[^()\[\]{}]+", "", text):
        if bracket in "([{":
            depth += 1
            if depth > limits.MAX_NESTING:
                raise LimitError(f"Brackets may nest {limits.MAX_NESTING} levels deep at most.")
        elif depth:
            depth -= 1
