"""Takes a list of whole numbers out of a text."""

import re

from quod.tools.constraints.numerals import plain_numbers
from quod.tools.constraints.reading.words import MARK, MAX_NUMBER_DIGITS

_NUMBER = rf"-?\$?(?:0|[1-9]\d{{0,{MAX_NUMBER_DIGITS - 1}}})(?![\w/]|\.\d)"
_COMMA = r"[ ]?[,;]\s{0,20}"
_LIST = re.compile(
    rf"(?<![\w./-]){_NUMBER}(?:"
    rf"(?:{_COMMA}{_NUMBER})++(?:,? and {_NUMBER})?|(?:\s{{1,20}}{_NUMBER})++)",
    re.ASCII,
)
_GOES_ON = re.compile(r",? ?(?:\.\.|…|\\[lc]?dots|(?:up )?to \d|through \d|- ?\d)")
_SHORTEST = 3


def take_numbers(text: str) -> tuple[str, tuple[int, ...] | None]:
    """The longest run of three or more, unless it is only the opening of a range."""
    plain = plain_numbers(text.lower().replace("−", "-"))
    runs = [run for run in _LIST.finditer(plain) if not _GOES_ON.match(plain, run.end())]
    if not runs:
        return text, None
    run = max(runs, key=lambda run: len(run[0]))
    numbers = tuple(map(int, re.findall(r"-?\d+", run[0].replace("$", ""))))
    if len(numbers) < _SHORTEST:
        return text, None
    return plain[: run.start()] + MARK + plain[run.end() :], numbers
