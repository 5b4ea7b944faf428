"""A result as the history's tables hold it."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypedDict

from quod.core.result import Result

Mark = Literal["right", "wrong"]

ENTRY_COLUMNS = "id, created, problem, outcome, answer, evidence, mark"


@dataclass(frozen=True)
class Entry:
    id: int
    created: str  # ISO 8601, in UTC
    problem: str
    outcome: str
    answer: str | None
    evidence: str | None
    mark: Mark | None
    unit: str | None = None


@dataclass(frozen=True)
class Lesson:
    """How a model fared: the kind of problem, the kind of reading shown, and which ones agreed."""

    topic: str
    kind: str
    agreed: Sequence[tuple[str, bool]]


class NewRow(TypedDict):
    created: str
    problem: str | None
    outcome: str
    answer: str | None
    evidence: str | None
    model: str | None
    topic: str | None
    kind: str | None
    reading: str | None
    result: str
    agreed: Sequence[tuple[str, bool]]


def new_row(created: datetime, result: Result, lesson: Lesson | None) -> NewRow:
    return NewRow(
        created=created.isoformat(timespec="seconds"),
        problem=storable(result.problem),
        outcome=result.outcome,
        answer=storable(result.answer),
        evidence=result.evidence,
        model=storable(result.model),
        topic=lesson.topic if lesson else None,
        kind=lesson.kind if lesson else None,
        reading=storable(result.reading),
        result=json.dumps(result.to_dict()),
        agreed=lesson.agreed if lesson else [],
    )


def insert(database: sqlite3.Connection, row: NewRow) -> int:
    number = database.execute(
        "INSERT INTO results (created, problem, outcome, answer, evidence, model, topic, kind,"
        " reading, result) VALUES (:created, :problem, :outcome, :answer, :evidence, :model,"
        " :topic, :kind, :reading, :result)",
        row,
    ).lastrowid
    assert number is not None
    agreed = [(number, *pair) for pair in row["agreed"]]
    database.executemany("INSERT INTO readings VALUES (?, ?, ?)", agreed)
    return number


def storable(text: str | None) -> str | None:
    """SQLite refuses a lone surrogate. The stored JSON keeps the text exactly."""
    return text and text.encode(errors="replace").decode()


def to_entry(row: Sequence[Any]) -> Entry:
    """SQLite keeps no checksums, so damage within a row shows only here and in `to_result`."""
    try:
        datetime.fromisoformat(row[1])
        "".join([*row[2:4], *filter(None, row[4:])])
    except (ValueError, TypeError):
        raise sqlite3.DataError("an entry is garbled") from None
    return Entry(*row)


def to_result(stored: str) -> Result:
    try:
        return Result.from_dict(json.loads(stored))
    except (ValueError, TypeError, LookupError, AttributeError):
        raise sqlite3.DataError("an entry is garbled") from None
