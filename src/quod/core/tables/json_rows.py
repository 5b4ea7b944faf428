"""JSON values one after another, or in one list. After a fault, the next record is sought."""

import json
import re
from collections.abc import Sequence
from typing import Any

from quod.core.errors import InputError
from quod.core.tables.row import Row, field_key, names_any

_WRAPPERS = ("problems", "questions", "data", "rows", "items", "examples")
_OPENING = re.compile(r'(?:\s|(?:#|//).*+)*+\[(?=\s*[{"\]])')
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?:#|//).*)*+")  # comments too
# Placing a fault costs a pass over the text before it, so a file of nothing else is given up.
_MOST_FAULTS_IN_A_ROW = 1000


def json_rows(text: str, name: str, wanted: Sequence[str]) -> list[Row]:
    decoder = json.JSONDecoder(strict=False)
    opening = _OPENING.match(text)
    at, end = (opening.end(), len(text.rstrip().removesuffix("]"))) if opening else (0, len(text))
    rows: list[Row] = []
    line, counted, faults = 1, 0, 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and (at := gap.end()) < end:
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            rows.append(Row(line, {}, error=_fault(error, text, at)))
            if (faults := faults + 1) == _MOST_FAULTS_IN_A_ROW:
                first = rows[-faults]
                raise InputError(f"{name}, from line {first.line} on: {first.error}") from None
            at = _next_record(text, at)
            continue
        faults = 0
        for record in _records_in(value, wanted):
            if isinstance(record, dict | str):
                rows.append(Row(line, record if isinstance(record, dict) else {wanted[0]: record}))
            else:
                rows.append(Row(line, {}, error="A record must be a JSON object or a string."))
    return rows


def _fault(error: Exception, text: str, start: int) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "Not valid JSON (too large)."
    spread = text.startswith("{\n", start)
    cause = error.msg.removesuffix(" at") + (f", on line {error.lineno}" if spread else "")
    if "escape" in cause:
        return f"Not valid JSON ({cause}). Write each backslash twice."
    if text.startswith(tuple("'‘“”„"), error.pos):
        return f'Not valid JSON ({cause}). Use straight double quotes (").'
    return f"Not valid JSON ({cause})."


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
    if isinstance(value, dict) and not names_any(value, wanted):
        lists = {field_key(name): inner for name, inner in value.items() if isinstance(inner, list)}
        plurals = [f"{field_key(name)}s" for name in wanted]
        for name in [name for name in lists if name in _WRAPPERS] + plurals:
            if name in lists:
                return lists[name]
    return [value]
