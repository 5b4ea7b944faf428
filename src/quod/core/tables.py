"""Files of problems as people save them: text, JSON Lines, JSON, CSV, TSV and .xlsx.

A fault in one row stays in that row. Only a file that cannot be read at all raises InputError.
"""

import csv
import datetime
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.core.textfile import decode, read_bytes

PROBLEM_FIELDS = ("problem", "question", "prompt", "problem_statement", "problem_text")
MAX_WORKBOOK_BYTES = 500 * 2**20  # once unpacked

_CONTEXT_FIELDS = ("context", "passage", "body")
_OPTION_COLUMN = re.compile(r"(?:answer_?)?(?:option|choice)_?(\d{1,2}|[a-z])")
_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 30
_BLANK = " \t\n\u00a0\u200b\ufeff"
_SWALLOWED_BACKSLASH = re.compile(r"\x08(?:egin|inom|oxed|eta)|\frac|\t(?:imes|heta|ext\{)|\right")
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?:#|//).*)*")  # comments too
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.S)

_Cells = tuple[int, list[Any], str | None]  # a line number, its cells, and any fault in them


@dataclass
class Row:
    """`line` counts from 1. With an `error`, `problem` holds whatever could be read."""

    line: int
    columns: dict[str, Any]
    problem: str = ""
    options: list[str] = field(default_factory=list)  # without their labels
    error: str | None = None

    def get(self, *names: str) -> Any:
        """The first of these columns that has a value, in any letter case; or None."""
        return _lookup(self.columns, names)


@dataclass
class Table:
    columns: list[str]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was left unread, for the user


def read_table(path: Path, problem_field: str | None = None) -> Table:
    return parse_table(read_bytes(path), str(path), problem_field)


def stream_rows(path: Path, problem_field: str | None, notes: list[str]) -> Iterator[Row]:
    """The rows of `read_table`. JSON Lines, the usual form of a large set, is never held whole."""
    wanted = (problem_field,) if problem_field else PROBLEM_FIELDS
    if not _starts_with_record(path, wanted):
        table = read_table(path, problem_field)
        notes += table.notes
        yield from table.rows
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            for row in _json_rows(decode(line, f"Line {number} of {path}"), wanted):
                row.line = number
                _find_problem(row, wanted)
                yield row


def _starts_with_record(path: Path, wanted: Sequence[str]) -> bool:
    try:
        with path.open("rb") as file:
            first = json.loads(file.readline().decode())
    except (OSError, ValueError, RecursionError):
        return False
    return isinstance(first, dict) and _names_a_problem(list(first), wanted)


def parse_table(data: bytes, name: str, problem_field: str | None = None) -> Table:
    """`name` is for messages, and its ending is a hint of the format."""
    wanted = (problem_field,) if problem_field else PROBLEM_FIELDS
    notes: list[str] = []
    if data.startswith(b"PK\x03\x04"):
        rows = _workbook_rows(data, name, wanted, notes)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or locked Office file. Save it as .xlsx or CSV.")
    else:
        rows = _text_rows(decode(data, name), name, wanted)
    if not rows:
        raise InputError(f"{name} holds no problems.")
    columns = list(dict.fromkeys(column for row in rows for column in row.columns))
    if all(row.error for row in rows) and not columns:
        raise InputError(f"{name}, line {rows[0].line}: {rows[0].error}")
    if not _names_a_problem(columns, wanted):
        raise _no_field(name, wanted, columns)
    for row in rows:
        _find_problem(row, wanted)
    return Table(columns, rows, notes)


def cell_text(value: Any) -> str:
    """A cell as a person would type it: 18, not 18.0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip(_BLANK)


def _key(name: Any) -> str:
    return re.sub(r"[\s_-]+", "_", cell_text(name).rstrip(":").casefold())


def _lookup(columns: Mapping[str, Any], names: Sequence[str]) -> Any:
    values = {_key(name): value for name, value in columns.items() if cell_text(value)}
    return next((values[_key(name)] for name in names if _key(name) in values), None)


def _names_a_problem(cells: Sequence[Any], wanted: Sequence[str]) -> bool:
    return not {_key(name) for name in wanted}.isdisjoint(map(_key, cells))


def _no_field(name: str, wanted: Sequence[str], found: Sequence[Any]) -> InputError:
    shown = ", ".join(repr(cell_text(cell)[:40]) for cell in found[:12] if cell_text(cell))
    return InputError(
        f"{name} has no field called {' or '.join(wanted)}; it has {shown or 'none'}. "
        "Add a header that names the problem's column, or choose one with --field."
    )


def _text_rows(text: str, name: str, wanted: Sequence[str]) -> list[Row]:
    suffix = Path(name).suffix.lower()
    if fenced := _FENCED.fullmatch(text):  # as copied from a chat
        text = fenced[1] + fenced[2]
    lines = text.split("\n")
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*\[?\s*\{\s*"', text):
        return _json_rows(text, wanted)
    for delimiter in _DELIMITERS:
        head = islice(_csv_cells(lines, delimiter), _HEADER_SEARCH_ROWS)
        header = next((cells for _, cells, _ in head if _names_a_problem(cells, wanted)), None)
        if header and len(header) > 1:
            return _grid_rows(_csv_cells(lines, delimiter), name, wanted)
    tabular = suffix in (".csv", ".tsv", ".tab")
    head = islice((c for c in _single_cells(lines) if c[1][0]), _HEADER_SEARCH_ROWS)
    if any(_names_a_problem(c[1], wanted) for c in (head if tabular else islice(head, 1))):
        return _grid_rows(_single_cells(lines), name, wanted)
    if tabular and text.strip(_BLANK + _DELIMITERS):
        first = next(line for line in lines if line.strip(_BLANK + _DELIMITERS))
        raise _no_field(name, wanted, re.split(r"[,;\t]", first))
    numbered = enumerate(lines, 1)
    return [Row(number, {"problem": line}) for number, line in numbered if line.strip(_BLANK)]


def _json_rows(text: str, wanted: Sequence[str]) -> list[Row]:
    """Values one after another, or in one list. After a fault, the next record is sought."""
    decoder = json.JSONDecoder(strict=False)
    opening = re.match(r'(?:\s|(?:#|//).*+)*+\[(?=\s*[{"\]])', text)
    at, end = (opening.end(), len(text.rstrip().removesuffix("]"))) if opening else (0, len(text))
    rows: list[Row] = []
    line, counted = 1, 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and (at := gap.end()) < end:
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else ""
            advice = " Write each backslash twice." if "escape" in cause else ""
            rows.append(Row(line, {}, error=f"Not valid JSON ({cause or 'too large'}).{advice}"))
            at = _next_record(text, at)
            continue
        for record in _records_in(value, wanted):
            if isinstance(record, dict | str):
                rows.append(Row(line, record if isinstance(record, dict) else {wanted[0]: record}))
            else:
                rows.append(Row(line, {}, error="A record must be a JSON object or a string."))
    return rows


def _next_record(text: str, at: int) -> int:
    """The next line after a faulty record; for one spread over lines, the next that opens one."""
    line_end = text.find("\n", at)
    if line_end < 0:
        return len(text)
    if text[at:line_end].strip() != "{":
        return line_end
    indent = text[text.rfind("\n", 0, at) + 1 : at]
    found = text.find(f"\n{indent}{{", line_end)
    return found if found >= 0 else len(text)


def _records_in(value: Any, wanted: Sequence[str]) -> list[Any]:
    """The records of a wrapper such as {"problems": [...]}; otherwise the value itself."""
    if isinstance(value, dict) and not _names_a_problem(list(value), wanted):
        for name, inner in value.items():
            if _key(name) in ("problems", "questions", "data", "rows", "items", "examples") and (
                isinstance(inner, list)
            ):
                return inner
    return [value]


def _csv_cells(lines: list[str], delimiter: str) -> Iterator[_Cells]:
    """A quote that never closes spoils its own line only."""
    csv.field_size_limit(max(csv.field_size_limit(), 2**30))
    at = 0
    while at < len(lines):
        rest = (lines[number] + "\n" for number in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, fault, used = next(reader), None, reader.line_num
        except csv.Error:
            cells = next(csv.reader([lines[at]], delimiter=delimiter, skipinitialspace=True))
            fault = "A quotation mark is never closed." if lines[at].count('"') % 2 else None
            used = 1
        yield at + 1, cells, fault
        at += used


def _single_cells(lines: list[str]) -> Iterator[_Cells]:
    """In a file of one column, an unquoted comma belongs to the problem."""
    for line, cells, fault in _csv_cells(lines, "\0"):
        yield line, cells or [""], fault


def _grid_rows(grid: Iterator[_Cells], name: str, wanted: Sequence[str]) -> list[Row]:
    """The rows under the header. What stands above it is a title."""
    header = next((cells for _, cells, _ in grid if _names_a_problem(cells, wanted)), [])
    keys = [_key(cell) for cell in header]
    for key in map(_key, wanted):
        if keys.count(key) > 1:
            raise InputError(f"{name} has two columns called {key}. Rename one.")
    names = [cell_text(cell) for cell in header]
    names = [
        text if text and text not in names[:index] else f"{text or 'column'} {index + 1}"
        for index, text in enumerate(names)
    ]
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


def _workbook_rows(data: bytes, name: str, wanted: Sequence[str], notes: list[str]) -> list[Row]:
    sheets = _read_sheets(data, name)
    usable = [
        title
        for title, grid in sheets.items()
        if any(_names_a_problem(cells, wanted) for cells in grid[:_HEADER_SEARCH_ROWS])
    ]
    if not usable:
        filled = (cells for grid in sheets.values() for cells in grid if any(cells))
        raise _no_field(name, wanted, next(filled, []))
    if usable[1:]:
        notes.append(f"Only the sheet {usable[0]!r} of {name} was read, not {usable[1]!r}.")
    numbered = ((line, cells, None) for line, cells in enumerate(sheets[usable[0]], 1))
    rows = _grid_rows(numbered, name, wanted)
    dates = (datetime.date, datetime.time, datetime.timedelta)
    for row in rows:
        if any(isinstance(value, dates) for value in [row.get(*wanted), *_option_cells(row)]):
            row.error = (
                "The spreadsheet turned a cell into a date. Format it as text and retype it."
            )
        row.columns = {k: str(v) if isinstance(v, dates) else v for k, v in row.columns.items()}
    return rows


def _read_sheets(data: bytes, name: str) -> dict[str, list[list[Any]]]:
    from openpyxl import load_workbook

    sheets = {}
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked <= MAX_WORKBOOK_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                for sheet in book.worksheets:
                    if sheet.sheet_state == "visible":
                        sheet.reset_dimensions()  # some programs state a wrong size
                        grid = sheet.iter_rows(values_only=True)
                        sheets[sheet.title] = [["" if c is None else c for c in r] for r in grid]
            return sheets
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise
        raise InputError(
            f"{name} is damaged, or is not an .xlsx workbook ({error}). Save it as .xlsx or CSV."
        ) from None
    raise LimitError(f"{name} unpacks to over {MAX_WORKBOOK_BYTES // 2**20} MB. Save it as CSV.")


def _find_problem(row: Row, wanted: Sequence[str]) -> None:
    value = row.get(*wanted)
    if value is None:
        row.error = row.error or "The row has no problem in it."
    elif isinstance(value, list | dict | bool):
        row.error = row.error or "The problem must be text."
    else:
        row.problem = cell_text(value)
        if _SWALLOWED_BACKSLASH.search(str(value)):
            row.error = (
                row.error or "JSON took a LaTeX command for an escape. Write each backslash twice."
            )
        if wanted == PROBLEM_FIELDS and row.get("problem", "prompt") is None:
            row.problem = f"{cell_text(row.get(*_CONTEXT_FIELDS))}\n{row.problem}".strip()
        row.options = _without_labels([cell_text(cell) for cell in _option_cells(row)])


def _option_cells(row: Row) -> list[Any]:
    listed = row.get("options", "choices")
    if isinstance(listed, str):
        return _split_options(listed.strip())
    if isinstance(listed, dict):
        texts = listed.get("text")
        return texts if isinstance(texts, list) else list(listed.values())
    if isinstance(listed, list):
        return listed
    cells = {_key(name): value for name, value in row.columns.items()}
    numbered = {m[1].zfill(2): cells[key] for key in cells if (m := _OPTION_COLUMN.fullmatch(key))}
    if not numbered and cells.keys() >= set("abcd"):
        numbered = {key: cells[key] for key in "abcdefgh" if key in cells}
    found = [numbered[label] for label in sorted(numbered)]
    while found and not cell_text(found[-1]):  # a gap in the middle keeps its letter
        found.pop()
    return found


def _split_options(text: str) -> list[Any]:
    """One cell of options: a list as JSON or Python prints it, `a) 1, b) 2`, or one a line."""
    if text.startswith("["):
        import ast

        try:
            return list(ast.literal_eval(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    starts: list[int] = []
    at = 0
    for letter in ascii_lowercase:
        label = re.compile(rf"(?<![^\s,;])\(?{letter} ?[).:]", re.I).search(text, at)
        if not label or (not starts and label.start()):
            break
        starts.append(label.start())
        at = label.end()
    if len(starts) > 1:
        ends = [*starts[1:], len(text)]
        return [text[start:end].rstrip(" ,;\n") for start, end in zip(starts, ends, strict=True)]
    return next((text.split(mark) for mark in "\n|;" if mark in text), [])


def _without_labels(options: list[str]) -> list[str]:
    pairs = zip(ascii_lowercase, options, strict=False)
    labels = [re.match(rf"\(?{letter} ?[).:]\s*", text, re.I) for letter, text in pairs]
    if len(labels) < len(options) or not all(labels):
        return options
    return [label.string[label.end() :] for label in labels if label]
