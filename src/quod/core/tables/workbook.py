"""The first sheet of an .xlsx file that has the wanted header, read as the sheet shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from quod.core.errors import InputError, LimitError
from quod.core.tables.grid import HEADER_SEARCH_ROWS, grid_rows
from quod.core.tables.row import MissingFieldError, Row, names_any
from quod.core.tables.spoilt import DATES

MAX_WORKBOOK_BYTES = 500 * 2**20  # once unpacked

_QUOTED_IN_FORMAT = re.compile(r'"[^"]*"|\\.')


class _Percentage(float):
    """A number that its cell shows with a percent sign."""


def workbook_rows(data: bytes, name: str, wanted: Sequence[str], notes: list[str]) -> list[Row]:
    sheets = _read_sheets(data, name)
    usable = [
        title
        for title, grid in sheets.items()
        if any(names_any(cells, wanted) for cells in grid[:HEADER_SEARCH_ROWS])
    ]
    if not usable:
        filled = (cells for grid in sheets.values() for cells in grid if any(cells))
        raise MissingFieldError.among(next(filled, []), name, wanted)
    if unread := ", ".join(map(repr, usable[1:])):
        notes.append(f"Only the sheet {usable[0]!r} of {name} was read, not {unread}.")
    numbered = ((line, cells, None) for line, cells in enumerate(sheets[usable[0]], 1))
    rows = grid_rows(numbered, name, wanted)
    for row in rows:
        for column, value in row.columns.items():
            if isinstance(value, DATES):
                row.shown[column], row.columns[column] = value, str(value)
            elif isinstance(value, _Percentage):
                row.shown[column] = f"{Decimal(f'{value:.15g}').scaleb(2):f}%"
    return rows


def _read_sheets(data: bytes, name: str) -> dict[str, list[list[Any]]]:
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_WORKBOOK_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                options = {"read_only": True, "data_only": True, "rich_text": True}
                book = load_workbook(io.BytesIO(data), **options)
                return {s.title: _grid(s) for s in book.worksheets if s.sheet_state == "visible"}
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise
        raise InputError(
            f"{name} is damaged, or is not an .xlsx workbook ({error}). Save it as .xlsx or CSV."
        ) from None
    raise LimitError(f"{name} unpacks to over {MAX_WORKBOOK_BYTES // 2**20} MB. Save it as CSV.")


def _grid(sheet: Any) -> list[list[Any]]:
    sheet.reset_dimensions()  # some programs state a wrong size
    return [[_value(cell) for cell in row] for row in sheet.iter_rows()]


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, CellRichText):
        value = "".join(map(_run_text, value))
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    if type(value) in (int, float) and "%" in _QUOTED_IN_FORMAT.sub("", cell.number_format):
        return _Percentage(value)
    return "" if value is None else value


def _run_text(run: Any) -> str:
    """Without its raised type, ten cubed would be a hundred and three."""
    text = str(run)
    place = getattr(getattr(run, "font", None), "vertAlign", None)
    sign, script = {"superscript": "^", "subscript": "_"}.get(place or ""), text.strip()
    if not sign or script in ("", "st", "nd", "rd", "th", "°", "'", "′"):
        return text
    return text.replace(script, sign + (script if script.isdecimal() else f"{{{script}}}"))
