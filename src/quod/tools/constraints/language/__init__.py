"""The general constraint language, and the plain English and cryptarithms that translate to it."""

import re

from quod.core.errors import InputError, LimitError
from quod.core.tool import Context
from quod.tools.constraints.tool import ConstraintTask

_MOST_ENGLISH_CHARACTERS = 10_000
_NAME = r"[^\W\d]\w{0,40}(?:\[[^\n;]{1,80}\])?"
# A declaration with a type, or with a range or a set of values.
_DECLARATION = re.compile(
    rf"(?:^|;)[ \t]{{0,40}}(?:(?P<typed>int|bool|real|var|integer|boolean)s?:? "
    rf"+(?:\d+ *<=? *)?{_NAME}"
    rf" *(?:[,;<>≤≥∈#]|in\b|$)|{_NAME}(?:, *{_NAME}){{0,60}} +(?:in|∈) +(?:-?\w+ *\.\.|"
    rf"\{{|[A-Z]\w+ *$))",
    re.MULTILINE | re.IGNORECASE,
)
_PROSE = re.compile(r"(?m)^[^#\n]*?(?:\?|\b(?:is|are|the|what|how|prove|show)\b)", re.IGNORECASE)
_ENGLISH = re.compile(
    r"\beach\b|integer|digit|whole n|boolean|binary|true or false|subject to|s\.t\.|imi[sz]e|imum"
    r"|∈|\\in\b|\bin (?:\{|-?\d+ ?\.\.)|\b(?:either|one of)\b|\d or \d"
    r"|\bhouses\b|some order|different|schedul|timetabl"
    r"|knapsack|backpack|rucksack|\bbag\b|\b(?:max|min)\b",
    re.IGNORECASE,
)
_WORD_SUM = re.compile(r"[A-Za-z]\s{0,40}[-+*×] {0,40}\w|\d ?[*×] ?[A-Za-z]|[A-Z\d] x [A-Z\d]")


def read(text: str, context: Context) -> ConstraintTask | None:
    fault = None
    if _DECLARATION.search(text):
        from quod.tools.constraints.language.program import parse_program, split_lines
        from quod.tools.constraints.language.task import LanguageTask

        try:
            lines = split_lines(text)
            if len(lines) > 1:
                return LanguageTask(parse_program(lines))
        except LimitError:
            raise
        except InputError as error:
            fault = None if _PROSE.search(text) else error
    task = _translated(text) if len(text) <= _MOST_ENGLISH_CHARACTERS else None
    if task is None and fault:
        raise fault
    return task


def _translated(text: str) -> ConstraintTask | None:
    if ("=" in text or "---" in text or "___" in text) and _WORD_SUM.search(text):
        from quod.tools.constraints.language.cryptarithm import read_cryptarithm

        if task := read_cryptarithm(text):
            return task
    if _ENGLISH.search(text):
        from quod.tools.constraints.language.english import read_english

        return read_english(text)
    return None
