"""Takes a graph out of a text: its edges, adjacency lists or matrix, and its vertices' names."""

import json
import math
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from quod.tools.constraints.reading.grids import take_grid
from quod.tools.constraints.reading.words import MARK

Edges = list[tuple[str, str]]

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
_ROW = r"\[ ?(?:(?:0|[1-9]\d{0,8})(?:, ?(?:0|[1-9]\d{0,8}))*+)? ?\]"
_NESTED = re.compile(rf"\[\s{{0,20}}{_ROW}(?:,\s{{0,20}}{_ROW})++\s{{0,20}}\]", re.ASCII)
# Edges one to a line, as a file holds them.
_EDGE_LINES = re.compile(r"(?:^\d{1,9}[ \t]\d{1,9}(?:\n|\Z)){3,}+", re.MULTILINE)
_MATRIX = re.compile(r"adjacency matrix", re.IGNORECASE)
# Without such a word, pairs may be the corners of a triangle.
_GRAPH_WORD = re.compile(
    r"graph|edge|adjacency|hamilton|chromatic|clique|vertex cover|independent set|\bE ?=",
    re.IGNORECASE,
)


class GraphText(NamedTuple):
    edges: Edges | None
    vertices: list[str] | None  # if they are listed
    unnamed: bool = False  # a matrix does not say whether its vertices count from 0 or 1


@lru_cache(maxsize=1)  # each family asks in turn
def take_graph(text: str) -> tuple[str, GraphText] | None:
    """None if the text holds something like a graph that can be read in two ways."""
    if _MATRIX.search(text):
        return _take_matrix(text)
    if nested := _NESTED.search(text):
        rows = json.loads(nested[0])
        edges = {(u, v) for u, near in enumerate(rows) for v in near}
        mutual = edges == {(v, u) for u, v in edges}
        if re.search("adjacency", text, re.IGNORECASE):
            rest = text[: nested.start()] + MARK + text[nested.end() :]
            return _by_place(rest, edges, len(rows)) if mutual else None
        if mutual and not re.search(r"edge|\bE ?=", text, re.IGNORECASE):
            return None  # a cycle's adjacency lists are pairs too
    rest, lists = _take_adjacency(text) if ":" in text else (text, None)
    if lists:
        return rest, GraphText([(u, v) for u, near in lists.items() for v in near], list(lists))
    rest, pairs = _take_edges(_EDGE_LINES.sub(_as_pairs, text))
    rest, listed = _take_vertices(rest)
    return None if pairs and not _GRAPH_WORD.search(rest) else (rest, GraphText(pairs, listed))


def _as_pairs(lines: re.Match[str]) -> str:
    """Such a file may begin with its numbers of vertices and edges, which are no edge."""
    rows = [line.split() for line in lines[0].splitlines()]
    if int(rows[0][1]) == len(rows) - 1:
        return lines[0]
    return ", ".join(f"({u}, {v})" for u, v in rows) + "\n"


def _take_matrix(text: str) -> tuple[str, GraphText] | None:
    rest, cells = take_grid(text)
    if not cells or not set(cells) <= {0, 1}:
        return None
    n = math.isqrt(len(cells))
    edges = {divmod(place, n) for place, cell in enumerate(cells) if cell}
    return _by_place(rest, edges, n) if edges == {(v, u) for u, v in edges} else None


def _by_place(rest: str, edges: set[tuple[int, int]], n: int) -> tuple[str, GraphText] | None:
    rest, listed = _take_vertices(rest)
    names = listed or [str(vertex) for vertex in range(n)]
    if len(names) != n:
        return None
    return rest, GraphText([(names[u], names[v]) for u, v in edges], names, not listed)


def _take_edges(text: str) -> tuple[str, Edges | None]:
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


def _take_adjacency(text: str) -> tuple[str, dict[str, list[str]] | None]:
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


def _take_vertices(text: str) -> tuple[str, list[str] | None]:
    """The names in "vertices A, B and C"."""
    if (found := _VERTEX_LIST.search(text)) is None:
        return text, None
    names = re.split(r", and |, ?| and ", found[1])
    return (text[: found.start()] + " " + text[found.end() :], names) if names[1:] else (text, None)


def _follows_edge_word(text: str, position: int) -> bool:
    return bool(re.search(r"edges?( are| is)?\W*$", text[max(0, position - 20) : position]))
