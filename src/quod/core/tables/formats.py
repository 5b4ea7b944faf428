"""Tells which format a file has, and reads its records."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from quod.core.errors import InputError
from quod.core.tables.grid import HEADER_SEARCH_ROWS, csv_cells, grid_rows, single_cells
from quod.core.tables.json_rows import json_rows
from quod.core.tables.row import BLANK, MissingFieldError, Row, Table, names_any
from quod.core.textfile import decode

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_GRID_SUFFIXES = (".csv", ".tsv", ".tab")
_WORKBOOK_MARK = b"PK\x03\x04"
_DELIMITERS = ",;\t|"
_JSON_START = re.compile(r'\s*+\[?\s*+\{\s*"')
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.S)


def parse_records(data: bytes, name: str, wanted: Sequence[str]) -> Table:
    """The header is the first row that names a wanted field. Plain text gives a record a line.

    `name` is for messages, and its ending is a hint of the format.
    """
    notes: list[str] = []
    if data.startswith(_WORKBOOK_MARK):
        from quod.core.tables.workbook import workbook_rows

        rows = workbook_rows(data, name, wanted, notes)
    else:
        rows = _text_rows(decode(data, name), name, wanted)
    columns = list(dict.fromkeys(column for row in rows for column in row.columns))
    if rows and not columns and all(row.error for row in rows):
        raise InputError(f"{name}, line {rows[0].line}: {rows[0].error}")
    if rows and not names_any(columns, wanted):
        raise MissingFieldError.among(columns, name, wanted)
    return Table(columns, rows, notes)


def is_records(data: bytes, name: str, wanted: Sequence[str]) -> bool:
    """False for prose, which some callers read in their own way."""
    if data.startswith(_WORKBOOK_MARK) or name.lower().endswith(_JSON_SUFFIXES + _GRID_SUFFIXES):
        return True
    text = decode(data, name)
    return bool(_JSON_START.match(text)) or _find_delimiter(text.split("\n"), wanted) == "\t"


def _text_rows(text: str, name: str, wanted: Sequence[str]) -> list[Row]:
    suffix = Path(name).suffix.lower()
    if fenced := _FENCED.fullmatch(text):  # as copied from a chat
        text = fenced[1] + fenced[2]
    if suffix in _JSON_SUFFIXES or _JSON_START.match(text):
        return json_rows(text, name, wanted)
    lines = text.split("\n")
    if delimiter := _find_delimiter(lines, wanted):
        return grid_rows(csv_cells(lines, delimiter), name, wanted)
    tabular = suffix in _GRID_SUFFIXES
    filled = (cells for _, cells, _ in single_cells(lines) if cells[0])
    if any(names_any(c, wanted) for c in islice(filled, HEADER_SEARCH_ROWS if tabular else 1)):
        return grid_rows(single_cells(lines), name, wanted)
    if tabular:
        if not (first := next((line for line in lines if line.strip(BLANK + _DELIMITERS)), "")):
            return []
        raise MissingFieldError.among(re.split(r"[,;\t]", first, maxsplit=20), name, wanted)
    numbered = enumerate(lines, 1)
    return [Row(number, {wanted[0]: line}) for number, line in numbered if line.strip(BLANK)]


def _find_delimiter(lines: list[str], wanted: Sequence[str]) -> str | None:
    """The one that gives the earliest header, since a later row may hold any word and sign."""
    headers: dict[str, int] = {}
    for delimiter in _DELIMITERS:
        if any(delimiter in line for line in lines[: 10 * HEADER_SEARCH_ROWS]):
            head = islice(csv_cells(lines, delimiter), HEADER_SEARCH_ROWS)
            line, cells, _ = next((row for row in head if names_any(row[1], wanted)), (0, [], None))
            if len(cells) > 1:
                headers[delimiter] = line
    return min(headers, key=headers.__getitem__, default=None)
