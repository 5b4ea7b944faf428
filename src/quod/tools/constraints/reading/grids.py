"""Takes a pasted square grid out of a text."""

import math
import re
from collections.abc import Iterator

from quod.tools.constraints.reading.words import MARK

_GRID_RUN = re.compile(r"[0-9\s.,;/_*?|+=\[\]\u2500-\u257f·-]{7,}")
_RULE = re.compile(r"[\s|+=\u2500-\u257f-]*")
_CELL = re.compile(r"-1\b|[0-9]{1,9}|[._*?·-]")
_PACKED_CELL = re.compile(r"[0-9._*?·-]")
_GRID_LINE = re.compile(r"[0-9\s._*?|\u2500-\u257f·-]+")
_LATEX_ARRAY = re.compile(
    r"\\begin\{(?:(?:array|tabular)\}\{[|lcr ]{1,200}|[pb]?matrix)\}((?:(?!\\begin).){1,20000}?)"
    r"\\end\{\w+\}",
    re.DOTALL,
)
_QUOTED = re.compile(r"""(?<=[\[, ])(['"])([0-9]{0,2}|[. _])\1(?=[,\]])""")
_NULL = re.compile(r"(?<=[\[, ])(?:None|null)(?=[,\]])")
_TABLE_ROW = re.compile(r"^ {0,20}[|│](?: {0,5}[0-9.]{0,2} {0,5}[|│]){3,60} {0,20}$", re.MULTILINE)
_SHEET_ROW = re.compile(r"^[0-9]{0,2}(?:[\t,][0-9]{0,2}){2,60}$", re.MULTILINE)
_ROW_LABEL = re.compile(r"\b(?:row ?|r)(\d{1,2}) ?[:=]", re.IGNORECASE)
_SMALLEST_SIDE = 3  # without brackets; a smaller grid could be any few numbers

Cell = int | None


def take_grid(text: str) -> tuple[str, list[Cell] | None]:
    """A square of cells in row order, with None for `.`, `_`, `*`, `?`, `-` and -1."""
    plain = _without_layout(text)
    runs = sorted(_GRID_RUN.finditer(plain), key=lambda run: -len(run[0]))
    for run in runs[:2]:
        for start, end in _trimmings(plain, run):
            if cells := _square(plain[start:end]):
                return plain[:start] + MARK + plain[end:], cells
    return text, None


def _without_layout(text: str) -> str:
    """Each way of writing a grid as rows of numbers, with a dot for a blank."""
    text = _LATEX_ARRAY.sub(_latex_rows, text)
    text = _NULL.sub(".", text)
    text = _QUOTED.sub(lambda cell: cell[2].strip() or ".", text)
    text = _TABLE_ROW.sub(lambda row: re.sub(r"(?<=[|│]) +(?=[|│])", " . ", row[0]), text)
    if ",," in text or "\t\t" in text:  # from a spreadsheet
        text = _SHEET_ROW.sub(lambda row: _spaced(re.split("[\t,]", row[0])), text)
    labels = [int(number) for number in _ROW_LABEL.findall(text)]
    in_order = labels and labels[0] <= 1 and labels == list(range(labels[0], labels[-1] + 1))
    return _ROW_LABEL.sub("\n", text) if in_order else text


def _latex_rows(array: re.Match[str]) -> str:
    rows = [row for row in array[1].replace("\\hline", "").split("\\\\") if row.strip()]
    return "\n".join(["", *(_spaced(row.split("&")) for row in rows), ""])


def _spaced(cells: list[str]) -> str:
    return " ".join(cell.strip() or "." for cell in cells)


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
    lines = [line for line in re.split(r"[\n;/\]]", _without_header(block)) if not _is_rule(line)]
    if any(re.search(r"\d ?[+=]", line) for line in lines):
        return None  # a sum, or the label of a cage
    spaced = [_CELL.findall(line) for line in lines]
    packed = [_PACKED_CELL.findall(line) for line in lines]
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
        if "-1" in cells and {cell for cell in cells if not cell.isdigit()} != {"-1"}:
            return None  # where something else marks the blanks, -1 is an entry
        return [int(cell) if cell.isdigit() else None for cell in cells]
    return None


def _without_header(block: str) -> str:
    """A table in Markdown needs a header, so a grid may come under an empty or a numbered one."""
    lines = block.strip().split("\n")
    if len(lines) < 3 or not lines[1].startswith("|") or not _is_rule(lines[1]):
        return block
    header = _CELL.findall(lines[0])
    idle = set(header) == {"."} or header == [str(i + 1) for i in range(len(header))]
    return "\n".join(lines[2:]) if idle and len(lines) == len(header) + 2 else block


def drawn_box_width(text: str, side: int) -> int | None:
    """How many columns a box has, if lines or gaps between the cells of a grid show it."""
    bands: list[list[str]] = [[]]
    for line in _without_layout(text).split("\n"):
        counts = len(_CELL.findall(line)), len(_PACKED_CELL.findall(line))
        if side in counts and _GRID_LINE.fullmatch(line) and not _is_rule(line):
            bands[-1].append(line)
        elif bands[-1]:
            bands.append([])
    rows = [row for band in bands for row in band]
    widths = {side // len(band) for band in bands if band and side % len(band) == 0}
    for parting in (r"[|│┃║]", r"[┃║]", " +", "  +"):
        parts = {sum(bool(_CELL.search(part)) for part in re.split(parting, row)) for row in rows}
        if len(parts) == 1 and side % (across := parts.pop()) == 0:
            widths.add(side // across)
    widths -= {1, side}
    return widths.pop() if len(rows) == side and len(widths) == 1 else None


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and "- -" not in line
