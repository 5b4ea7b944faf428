"""Grades an answer to a catalogue problem with the plain checker. No solver is imported."""

import json
import re
from functools import lru_cache

from quod.core.errors import InputError
from quod.tools.constraints import catalogue

DENIAL = re.compile(
    r"(it is |it's |there is |there are )?"
    r"(unsat(isfiable)?|impossible|not possible|infeasible|none|no|no solutions?( exists?)?)\.?",
    re.IGNORECASE,
)
_LIST_TEXT = re.compile(r"[\d\s,;\[\](){}-]*")
_MAX_DEPTH = 3
# Many answers are often graded against one statement.
_recognise = lru_cache(maxsize=16)(catalogue.recognise)


def witness_fault(prompt: str, witness: object) -> str | None:
    """Why the witness does not meet the statement and its given values, or None if it does.

    The witness is any JSON value, or the text of a list. Raises InputError if the prompt is no
    problem of the catalogue.
    """
    question = _recognise(prompt)
    if question is None:
        raise InputError("This problem is not one of the constraint families that Quod can check.")
    if isinstance(witness, dict) and witness:  # as in a record, with auxiliary arrays after it
        witness = next(iter(witness.values()))
    if isinstance(witness, str):
        witness = parse_list(witness)
    return question.problem.fault(witness)


def parse_list(text: str) -> list[object] | None:
    """Whole numbers, perhaps in nested brackets of any shape; None for any other text."""
    text = text.replace("−", "-").strip().removesuffix(".")
    if not text or not _LIST_TEXT.fullmatch(text):
        return None
    text = text.translate(str.maketrans("(){};", "[][],"))
    text = re.sub(r"(?<=[\d\]])\s+(?=[-\d\[])|(?<=\])(?=\[)", ",", text)
    if "[" * (_MAX_DEPTH + 1) in "".join(text.split()):
        return None
    for candidate in (text, f"[{text}]"):
        try:
            value = json.loads(candidate)
        except (ValueError, RecursionError):
            continue
        if isinstance(value, list):
            return value
    return None


def flattened(answer: object) -> object:
    """Rows of equal length are as good as one flat list."""
    while isinstance(answer, list) and all(isinstance(row, list) for row in answer):
        if len({len(row) for row in answer}) != 1:
            break
        answer = [entry for row in answer for entry in row]
    return answer
