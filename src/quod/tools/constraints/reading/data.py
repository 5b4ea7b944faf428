"""Takes the data out of a text: given values, an edge list or a grid."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from quod.tools.constraints.reading.words import DATA

_MARK = f" {DATA} "
_GIVEN = re.compile(
    r"\b([A-Za-z]{1,8})\[(\d{1,9})(?:(?:\]\[|, ?)(\d{1,9}))?\] ?= ?([-+−]?\d{1,18})(?!\.?\d)"
)
_VERTEX = r"(\d{1,9}|[A-Za-z]\w{0,19})"
_EDGE = re.compile(
    "|".join(
        [
            *(rf"\{a} ?{_VERTEX} ?, ?{_VERTEX} ?\{b}" for a, b in ("()", "[]", "{}")),
            *(
                rf"(?<![\w-])({end}) ?(?:--?|[–—]) ?({end})(?![\w-])"
                for end in (r"\d{1,9}", r"[A-Z]\w{0,19}", r"[a-z]\d{0,3}")
            ),
            r"\b([A-Z])([A-Z])\b(?!-)",
        ]
    )
)
_VERTEX_LIST = re.compile(
    r"\b(?:[Vv]ertices|[Nn]odes|V ?=)(?: are)?[ :{\\]*"
    r"((?:(?:\d{1,9}|[A-Z]\w{0,19}|[a-z]\d{0,3})\b(?:, and |, ?| and )?){2,})"
    r"(?<=\w)(?!,? ?(?:\.\.|…|to\b|-))"
)
_BETWEEN_EDGES = re.compile(r"[\s,;\\]*(?:and\s+)?")
_GRID_RUN = re.compile(r"[0-9\s.,;/_*?|+=\[\]\u2500-\u257f·-]{7,}")
_RULE = re.compile(r"[\s|+=\u2500-\u257f-]*")
_CELL = re.compile(r"-1\b|[0-9]{1,9}|[._*?·-]")
_SQUARE = re.compile(r"\b([a-hA-H])([1-9])\b")
_SMALLEST_SIDE = 3  # without brackets; a smaller grid could be any few numbers

Cell = int | None


class GivenText(NamedTuple):
    array: str
    place: int
    column: int | None  # set when the value was given as x[row][column]
    value: int


def take_given(text: str) -> tuple[str, list[GivenText]]:
    """Values such as `x[3]=8`."""
    given: list[GivenText] = []

    def note(found: re.Match[str]) -> str:
        column = None if found[3] is None else int(found[3])
        given.append(GivenText(found[1], int(found[2]), column, int(found[4].replace("−", "-"))))
        return DATA

    return re.sub(rf"{DATA}(?:[\s,;]*{DATA})*", _MARK, _GIVEN.sub(note, text)), given


def take_edges(text: str) -> tuple[str, list[tuple[str, str]] | None]:
    """The longest run of pairs such as `(0, 1)` or `A-B`."""
    runs: list[list[re.Match[str]]] = []
    for found in _EDGE.finditer(text):
        if runs and _BETWEEN_EDGES.fullmatch(text, runs[-1][-1].end(), found.start()):
            runs[-1].append(found)
        else:
            runs.append([found])
    # A lone pair may as well be a set of two colours or a range.
    runs = [run for run in runs if len(run) > 1 or _follows_edge_word(text, run[0].start())]
    if not runs:
        return text, None
    run = max(runs, key=len)
    ends = [[end for end in found.groups() if end] for found in run]
    rest = text[: run[0].start()] + _MARK + text[run[-1].end() :]
    return rest, [(first, second) for first, second in ends]


def take_vertices(text: str) -> tuple[str, list[str] | None]:
    """The names in "vertices A, B and C"."""
    if (found := _VERTEX_LIST.search(text)) is None:
        return text, None
    names = re.split(r", and |, ?| and ", found[1])
    return (text[: found.start()] + " " + text[found.end() :], names) if names[1:] else (text, None)


def _follows_edge_word(text: str, position: int) -> bool:
    return bool(re.search(r"edges?( are| is)?\W*$", text[max(0, position - 20) : position]))


def take_grid(text: str) -> tuple[str, list[Cell] | None]:
    """A square of cells in row order, with None for `.`, `_`, `*`, `?`, `-` and -1."""
    runs = sorted(_GRID_RUN.finditer(text), key=lambda run: -len(run[0]))
    for run in runs[:2]:
        for start, end in _trimmings(text, run):
            if cells := _square(text[start:end]):
                return text[:start] + _MARK + text[end:], cells
    return text, None


def _trimmings(text: str, run: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The run may hold the end of the sentence before it, and a full stop after it."""
    start, end = run.span()
    if "[" in run[0] and "]" in run[0]:
        yield text.index("[", start), text.rindex("]", start, end) + 1
        return
    if start and text[start] in ".?," and text[start - 1].isalpha():
        start += 1
    starts = [start, text.find("\n", start, end)] if start else [start]
    last = start + len(text[start:end].rstrip())
    for first in starts:
        if first >= 0:
            yield first, end
            if text[last - 1] in ".?":
                yield first, last - 1


def _square(block: str) -> list[Cell] | None:
    lines = [line for line in re.split(r"[\n;/\]]", block) if not _is_rule(line)]
    spaced = [_CELL.findall(line) for line in lines]
    packed = [re.findall(r"[0-9._*?·-]", line) for line in lines]
    for split in (spaced, packed):
        rows = [row for row in split if row]
        cells = [cell for row in rows for cell in row]
        side = math.isqrt(len(cells))
        if side < (2 if "[" in block else _SMALLEST_SIDE) or side * side != len(cells):
            continue
        if len(rows) > 1 and any(len(row) != side for row in rows):
            continue
        if split is spaced and any(len(cell) > len(str(side * side)) + 1 for cell in cells):
            continue  # digits that were written without spaces
        return [int(cell) if cell.isdigit() else None for cell in cells]
    return None


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and "- -" not in line


def take_squares(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Chessboard squares such as `d4`: the file from 0, and the rank from 1."""
    squares = [(ord(file.lower()) - ord("a"), int(rank)) for file, rank in _SQUARE.findall(text)]
    return _SQUARE.sub(_MARK, text), squares
