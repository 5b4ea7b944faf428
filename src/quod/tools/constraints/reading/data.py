"""Takes the data out of a text: given values, an edge list or squares of a board."""

import re
from itertools import pairwise
from typing import NamedTuple

from quod.tools.constraints.reading.words import DATA, MARK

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
_NAME = r"(?:\d{1,9}|[A-Z]\w{0,19}|[a-z]\d{0,3})\b"
_NEIGHBOURS = re.compile(
    rf"""\b(?!Graph|Lists?\b)({_NAME})['"]? ?: ?\[?"""
    rf"""((?:['"]?{_NAME}['"]?(?!['"]? ?:)(?:, ?| )?)*)\]?[\s,;]*"""
)
_BETWEEN_EDGES = re.compile(r"[\s,;\\]*(?:and\s+)?")
_SQUARE = re.compile(r"\b([a-hA-H])([1-9])\b")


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

    return re.sub(rf"{DATA}(?:[\s,;]*{DATA})*", MARK, _GIVEN.sub(note, text)), given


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
    rest = text[: run[0].start()] + MARK + text[run[-1].end() :]
    return rest, [(first, second) for first, second in ends]


def take_adjacency(text: str) -> tuple[str, dict[str, list[str]] | None]:
    """Lists such as `A: B, C`, if each edge is listed at both of its ends."""
    rows = list(_NEIGHBOURS.finditer(text))
    lists = {row[1]: re.findall(r"\w+", row[2]) for row in rows}
    joined = all(re.fullmatch("['\"]?", text[a.end() : b.start()]) for a, b in pairwise(rows))
    listed = {(u, v) for u, near in lists.items() for v in near}
    # A name with nothing after its colon may be a heading, or a vertex with no neighbours.
    joined &= all(row[2] or "[]" in row[0] for row in rows)
    if not listed or not joined or len(lists) < len(rows) or listed != {(v, u) for u, v in listed}:
        return text, None
    return text[: rows[0].start()] + MARK + text[rows[-1].end() :], lists


def take_vertices(text: str) -> tuple[str, list[str] | None]:
    """The names in "vertices A, B and C"."""
    if (found := _VERTEX_LIST.search(text)) is None:
        return text, None
    names = re.split(r", and |, ?| and ", found[1])
    return (text[: found.start()] + " " + text[found.end() :], names) if names[1:] else (text, None)


def _follows_edge_word(text: str, position: int) -> bool:
    return bool(re.search(r"edges?( are| is)?\W*$", text[max(0, position - 20) : position]))


def take_squares(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Chessboard squares such as `d4`: the file from 0, and the rank from 1."""
    squares = [(ord(file.lower()) - ord("a"), int(rank)) for file, rank in _SQUARE.findall(text)]
    return _SQUARE.sub(MARK, text), squares
