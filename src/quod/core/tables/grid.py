"""Rows of cells under a header, and the delimited text that holds them."""

import csv
from collections.abc import Iterator, Sequence
from typing import Any

from quod.core.errors import InputError
from quod.core.tables.row import Row, cell_text, field_key, names_any

HEADER_SEARCH_ROWS = 30

Cells = tuple[int, list[Any], str | None]  # a line number, its cells, and any fault in them


def csv_cells(lines: list[str], delimiter: str) -> Iterator[Cells]:
    """A quote that never closes spoils its own line only."""
    csv.field_size_limit(max(csv.field_size_limit(), 2**30))
    at = searched = 0  # a quote that opens before `searched` is known not to close
    while at < len(lines):
        end = at + 1 if at < searched else len(lines)
        rest = (lines[number] + "\n" for number in range(at, end))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, fault, used = next(reader), None, reader.line_num
        except csv.Error:
            cells = next(csv.reader([lines[at]], delimiter=delimiter, skipinitialspace=True))
            unclosed = lines[at].count('"') % 2 or reader.line_num > 1
            fault, used = "A quotation mark is never closed." if unclosed else None, 1
            searched = max(searched, at + reader.line_num - 1)
        yield at + 1, cells, fault
        at += used


def single_cells(lines: list[str]) -> Iterator[Cells]:
    """In a file of one column, an unquoted comma belongs to the cell."""
    for line, cells, fault in csv_cells(lines, "\0"):
        yield line, cells or [""], fault


def grid_rows(grid: Iterator[Cells], name: str, wanted: Sequence[str]) -> list[Row]:
    """The rows under the header. What stands above it is a title."""
    header = next((cells for _, cells, _ in grid if names_any(cells, wanted)), [])
    keys = [field_key(cell) for cell in header]
    for key in map(field_key, wanted):
        if keys.count(key) > 1:
            raise InputError(f"{name} has two columns called {key}. Rename one.")
    names = _distinct_names(header)
    rows = []
    for line, cells, fault in grid:
        if not any(map(cell_text, cells)) or cells == header:
            continue
        padded = [*cells, *[""] * (len(names) - len(cells))]
        named = zip(names, keys, padded, strict=False)
        columns = {text: cell for text, key, cell in named if key or cell_text(cell)}
        if not fault and any(map(cell_text, cells[len(names) :])):
            fault = (
                f"The row has {len(cells)} cells and the header has {len(names)}. "
                "Put quotation marks around a cell that holds the separator."
            )
            columns["extra cells"] = cells[len(names) :]
        rows.append(Row(line, columns, error=fault))
    return rows


def _distinct_names(header: list[Any]) -> list[str]:
    names: dict[str, None] = {}
    for place, text in enumerate(map(cell_text, header), 1):
        while not text or text in names:
            text = f"{text or 'column'} {place}"
        names[text] = None
    return list(names)
