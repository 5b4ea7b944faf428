"""Takes the data out of a text: given values, or squares of a board."""

import re
from functools import lru_cache
from typing import NamedTuple

from quod.tools.constraints.reading.words import DATA, MARK

_GIVEN = re.compile(
    r"\b([A-Za-z]{1,8})\[(\d{1,9})(?:(?:\]\[|, ?)(\d{1,9}))?\] ?= ?([-+−]?\d{1,18})(?!\.?\d)"
)
_SQUARE = re.compile(r"\b([a-hA-H])([1-9])\b")


class GivenText(NamedTuple):
    array: str
    place: int
    column: int | None  # set when the value was given as x[row][column]
    value: int


@lru_cache(maxsize=1)  # each family asks in turn
def take_given(text: str) -> tuple[str, list[GivenText]]:
    """Values such as `x[3]=8`."""
    given: list[GivenText] = []

    def note(found: re.Match[str]) -> str:
        column = None if found[3] is None else int(found[3])
        given.append(GivenText(found[1], int(found[2]), column, int(found[4].replace("−", "-"))))
        return DATA

    return re.sub(rf"{DATA}(?:[\s,;]*{DATA})*", MARK, _GIVEN.sub(note, text)), given


def take_squares(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Chessboard squares such as `d4`: the file from 0, and the rank from 1."""
    squares = [(ord(file.lower()) - ord("a"), int(rank)) for file, rank in _SQUARE.findall(text)]
    return _SQUARE.sub(MARK, text), squares
