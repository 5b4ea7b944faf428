"""Finds the problem and its options in each record."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from quod.core.errors import InputError
from quod.core.tables.formats import parse_records
from quod.core.tables.json_rows import json_rows
from quod.core.tables.row import MissingFieldError, Row, Table, cell_text, field_key, names_any
from quod.core.tables.spoilt import damage
from quod.core.textfile import decode, read_bytes

PROBLEM_FIELDS = ("problem", "question", "prompt", "problem_statement", "problem_text")

_CONTEXT_FIELDS = ("context", "passage", "body")
_OPTION_COLUMN = re.compile(r"(?:answer_?)?(?:option|choice)_?(\d{1,2}|[a-z])")
_TEXT_MARK = re.compile(r"\A'(?=[-+=@])")  # keeps a spreadsheet from seeing a formula


def read_table(path: Path, problem_field: str | None = None) -> Table:
    return parse_table(read_bytes(path), str(path), problem_field)


def parse_table(data: bytes, name: str, problem_field: str | None = None) -> Table:
    """`name` is for messages, and its ending is a hint of the format."""
    wanted = (problem_field,) if problem_field else PROBLEM_FIELDS
    try:
        table = parse_records(data, name, wanted)
    except MissingFieldError as error:
        advice = "Add a header that names the problem's column, or choose one with --field."
        raise InputError(f"{error} {advice}") from None
    if not table.rows:
        raise InputError(f"{name} holds no problems.")
    for row in table.rows:
        _find_problem(row, wanted)
    return table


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
            name = f"Line {number} of {path}"
            for row in json_rows(decode(line, name), name, wanted):
                row.line = number
                _find_problem(row, wanted)
                yield row


def typed_text(cell: Any) -> str:
    """Without the apostrophe that `quod batch --output` and spreadsheets put before a sign."""
    return _TEXT_MARK.sub("", cell_text(cell))


def _starts_with_record(path: Path, wanted: Sequence[str]) -> bool:
    try:
        with path.open("rb") as file:
            first = json.loads(file.readline().decode())
    except (OSError, ValueError, RecursionError):
        return False
    return isinstance(first, dict) and names_any(first, wanted)


def _find_problem(row: Row, wanted: Sequence[str]) -> None:
    value = row.get(*wanted)
    if value is None:
        row.error = row.error or "The row has no problem in it."
    elif isinstance(value, list | dict | bool):
        row.error = row.error or "The problem must be text."
    else:
        is_question = wanted == PROBLEM_FIELDS and row.get("problem", "prompt") is None
        context, options = row.get(*_CONTEXT_FIELDS) if is_question else None, _option_cells(row)
        row.problem = f"{cell_text(context)}\n{typed_text(value)}".strip()
        row.options = _without_labels([typed_text(cell) for cell in options])
        row.error = row.error or damage(value, context, *options)


def _option_cells(row: Row) -> list[Any]:
    listed = row.get("options", "choices")
    if isinstance(listed, str):
        return _split_options(listed.strip())
    if isinstance(listed, dict):
        texts = listed.get("text")
        return texts if isinstance(texts, list) else list(listed.values())
    if isinstance(listed, list):
        return listed
    cells = {field_key(name): value for name, value in row.cells()}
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
