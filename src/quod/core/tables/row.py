"""A row, and how its fields are named."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from quod.core.errors import InputError

BLANK = " \t\n\u00a0\u200b\ufeff"
_LONGEST_NAME = 200


@dataclass
class Row:
    """`line` counts from 1. With an `error`, `problem` holds whatever could be read."""

    line: int
    columns: dict[str, Any]
    problem: str = ""
    options: list[str] = field(default_factory=list)  # without their labels
    error: str | None = None
    shown: dict[str, Any] = field(default_factory=dict)  # where a sheet shows 25% and holds 0.25

    def get(self, *names: str) -> Any:
        """The first of these columns that has a value, in any letter case; or None."""
        values = {field_key(name): value for name, value in self.cells() if _is_filled(value)}
        return next((values[key] for key in map(field_key, names) if key in values), None)

    def cells(self) -> Iterable[tuple[str, Any]]:
        return (self.columns | self.shown).items()


@dataclass
class Table:
    columns: list[str]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was left unread, for the user


class MissingFieldError(InputError):
    @classmethod
    def among(cls, found: Sequence[Any], name: str, wanted: Sequence[str]) -> "MissingFieldError":
        shown = ", ".join(repr(cell_text(cell)[:40]) for cell in found[:12] if cell_text(cell))
        return cls(f"{name} has no field called {' or '.join(wanted)}; it has {shown or 'none'}.")


def cell_text(value: Any) -> str:
    """A cell as a person would type it: 18, not 18.0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip(BLANK)


def field_key(name: Any) -> str:
    """`Problem Statement:` and `problem_statement` are one name."""
    return _key(cell_text(name)[:_LONGEST_NAME])


def names_any(cells: Iterable[Any], wanted: Sequence[str]) -> bool:
    return not {field_key(name) for name in wanted}.isdisjoint(map(field_key, cells))


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.rstrip(":").casefold())


def _is_filled(value: Any) -> bool:
    """pandas writes an empty cell as NaN."""
    return isinstance(value, list | dict) or (value == value and bool(cell_text(value)))
