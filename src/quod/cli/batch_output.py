"""The file that `quod batch --output` writes a row at a time, and resumes."""

import contextlib
import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quod.core.errors import InputError, StorageError
from quod.core.files import sole_writer, writing
from quod.core.result import SCHEMA, Result
from quod.core.tables import Row, Table, cell_text
from quod.core.textfile import read_bytes

_FIELDS = ("outcome", "answer", "decimal", "unit", "evidence", "reading", "reason", "seconds")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")
_MARK = "\ufeff"  # tells Excel that the file is UTF-8


def row_record(row: Row, result: Result) -> dict[str, Any]:
    return {**result.to_dict(), "line": row.line, "input": _as_json(row.columns)}


def _as_json(columns: dict[str, Any]) -> Any:
    """A workbook's cells may be dates, and JSON has no NaN."""
    return json.loads(json.dumps(columns, default=cell_text), parse_constant=str)


def _as_cell(value: Any) -> str:
    """A spreadsheet takes a cell that starts with one of these signs as a formula."""
    text = cell_text(value).encode(errors="replace").decode()
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and not _NUMBER.fullmatch(text) else text


class Output:
    def __init__(self, path: Path, table: Table) -> None:
        if path.suffix.lower() not in (".csv", ".jsonl", ".ndjson"):
            raise InputError("--output takes a name that ends in .csv or .jsonl.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        self._path, self._table = path, table
        self._is_csv = path.suffix.lower() == ".csv"
        added = [f"quod_{name}" for name in (*_FIELDS, "schema")]
        self._kept = [column for column in table.columns if column not in added]
        self._header = [*map(_as_cell, self._kept), *added]

    @contextlib.contextmanager
    def resumed(self) -> Iterator[list[str]]:
        """Holds the file for this process, and gives the outcomes of the rows that it has."""
        lock = self._path.with_name(f".{self._path.name}.lock")
        with sole_writer(self._path, lock):
            yield self._resume()

    def _resume(self) -> list[str]:
        """A row that was cut short is removed."""
        data = read_bytes(self._path) if self._path.exists() else b""
        try:
            outcomes, whole = self._resume_csv(data) if self._is_csv else self._resume_lines(data)
        except (ValueError, LookupError, TypeError, RecursionError, csv.Error):
            raise InputError(
                f"{self._path} exists, and does not hold the first results of this input. "
                "Choose another name, or remove it."
            ) from None
        if whole < len(data):
            with writing(self._path), self._path.open("r+b") as file:
                file.truncate(whole)
        if self._is_csv and not whole:
            self._append(_MARK + _csv_line(self._header))
        return outcomes

    def write(self, row: Row, result: Result) -> None:
        if self._is_csv:
            added = [_as_cell(getattr(result, name)) for name in _FIELDS]
            self._append(_csv_line([*self._cells(row), *added, str(SCHEMA)]))
        else:
            self._append(json.dumps(row_record(row, result)) + "\n")

    def _cells(self, row: Row) -> list[str]:
        return [_as_cell(row.columns.get(column)) for column in self._kept]

    def _resume_lines(self, data: bytes) -> tuple[list[str], int]:
        *lines, cut = data.split(b"\n")
        records = [json.loads(line) for line in lines]
        inputs = [_as_json(row.columns) for row in self._table.rows[: len(records)]]
        ours = b'{"schema": '
        if [record["input"] for record in records] != inputs or not ours.startswith(cut[:11]):
            raise ValueError
        return [record["outcome"] for record in records], len(data) - len(cut)

    def _resume_csv(self, data: bytes) -> tuple[list[str], int]:
        opening = (_MARK + _csv_line(self._header)).encode()
        if opening[:-1].startswith(data):  # empty, or cut short in the header
            return [], 0
        csv.field_size_limit(2**31 - 1)
        header, *records = csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"), newline=""))
        if records and (len(records[-1]) < len(header) or not data.endswith(b"\r\n")):
            records.pop()
        inputs = [self._cells(row) for row in self._table.rows[: len(records)]]
        whole = (_MARK + "".join(map(_csv_line, [header, *records]))).encode()
        stored = [[*map(_as_cell, record[: len(self._kept)])] for record in records]
        matches = header == self._header and stored == inputs
        if not matches or not data.startswith(whole):
            raise ValueError
        return [record[len(self._kept)] for record in records], len(whole)

    def _append(self, text: str) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(text.encode())
        except OSError as error:
            raise StorageError(
                f"Cannot write {self._path}: {error.strerror}. The rows so far are kept; "
                "mend that, and the same command goes on from there."
            ) from None


def _csv_line(cells: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
