"""Past results and plans, in a SQLite file that several processes may share."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from quod.core.errors import InputError, StorageError
from quod.core.result import Result
from quod.core.settings import home

Mark = Literal["right", "wrong"]

# The file's `user_version` counts how many of these have run. Only ever append to the list.
_MIGRATIONS = [
    [
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, problem TEXT NOT NULL,
            outcome TEXT NOT NULL, answer TEXT, evidence TEXT, mark TEXT, model TEXT, topic TEXT,
            kind TEXT, reading TEXT, result TEXT NOT NULL)""",
        """CREATE TABLE readings (
            result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
            kind TEXT NOT NULL, agreed INTEGER NOT NULL)""",
        "CREATE INDEX readings_by_result ON readings (result)",
        "CREATE INDEX results_by_topic ON results (topic) WHERE topic IS NOT NULL",
    ],
]
_TRUSTED = "(mark = 'right' OR (mark IS NULL AND evidence = 'corroborated'))"
_ENTRY = "id, created, problem, outcome, answer, evidence, mark"
_PLANS_SEARCHED = 2000
_WAIT_SECONDS = 10
_MAX_ID = 2**63 - 1


@dataclass(frozen=True)
class Entry:
    id: int
    created: str  # ISO 8601, in UTC
    problem: str
    outcome: str
    answer: str | None
    evidence: str | None
    mark: Mark | None


@dataclass(frozen=True)
class Lesson:
    """How a model fared: the kind of problem, the kind of reading shown, and which ones agreed."""

    topic: str
    kind: str
    agreed: Sequence[tuple[str, bool]]


def path() -> Path:
    return home() / "history.sqlite3"


def add(result: Result, lesson: Lesson | None = None) -> int:
    row = (
        datetime.now(UTC).isoformat(timespec="seconds"),
        *map(_storable, (result.problem, result.outcome, result.answer, result.evidence)),
        *(result.model, lesson and lesson.topic, lesson and lesson.kind),
        _storable(result.reading),
        json.dumps(result.to_dict()),
    )
    with _database() as database:
        number = database.execute(
            "INSERT INTO results (created, problem, outcome, answer, evidence, model, topic, kind,"
            " reading, result) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            row,
        ).lastrowid
        agreed = [(number, *pair) for pair in lesson.agreed] if lesson else []
        database.executemany("INSERT INTO readings VALUES (?, ?, ?)", agreed)
    assert number is not None
    return number


def search(text: str = "", *, limit: int = 50, before: int | None = None) -> list[Entry]:
    """Newest first; every word of `text` must occur in the problem or the answer."""
    words = (_storable(text) or "").lower().split()[:20]
    holds = "".join(" AND instr(lower(problem || ' ' || ifnull(answer, '')), ?)" for _ in words)
    query = f"SELECT {_ENTRY} FROM results WHERE id < ?{holds} ORDER BY id DESC LIMIT ?"
    bounds = min(before or _MAX_ID, _MAX_ID), min(limit, _MAX_ID)
    with _database() as database:
        return [Entry(*row) for row in database.execute(query, (bounds[0], *words, bounds[1]))]


def numbers() -> list[int]:
    with _database() as database:
        return [number for (number,) in database.execute("SELECT id FROM results ORDER BY id")]


def get(number: int) -> tuple[Entry, Result]:
    with _database() as database:
        query = f"SELECT {_ENTRY}, result FROM results WHERE id = ?"
        row = database.execute(query, (_checked(number),)).fetchone()
    if row is None:
        raise _no_entry(number)
    result = Result.from_dict(json.loads(row[-1]))
    result.history_id = number
    return Entry(*row[:-1]), result


def set_mark(number: int, mark: Mark | None) -> None:
    _change("UPDATE results SET mark = ? WHERE id = ?", number, mark)


def delete(number: int) -> None:
    _change("DELETE FROM results WHERE id = ?", number)


def clear() -> int:
    with _database() as database:
        return database.execute("DELETE FROM results").rowcount


def records(model: str, topic: str) -> dict[str, tuple[int, int]]:
    """For each kind of reading: how often it was right, and how often that could be told."""
    query = f"""SELECT readings.kind, sum(agreed AND {_TRUSTED}), count(*)
        FROM results JOIN readings ON readings.result = id
        WHERE topic = ? AND model = ? AND ({_TRUSTED} OR (mark = 'wrong' AND agreed))
        GROUP BY readings.kind"""
    with _database() as database:
        return {kind: (right, n) for kind, right, n in database.execute(query, (topic, model))}


def plans(topic: str) -> list[tuple[str, str, str]]:
    """The problem, kind and reading of recent results that were corroborated or confirmed."""
    query = f"""SELECT problem, kind, reading FROM results
        WHERE topic = ? AND reading IS NOT NULL AND {_TRUSTED} ORDER BY id DESC LIMIT ?"""
    with _database() as database:
        return database.execute(query, (topic, _PLANS_SEARCHED)).fetchall()


def _storable(text: str | None) -> str | None:
    """SQLite refuses a lone surrogate. The stored JSON keeps the text exactly."""
    return text and text.encode(errors="replace").decode()


def _no_entry(number: int) -> InputError:
    return InputError(f"The history has no entry {number}.")


def _checked(number: int) -> int:
    if not 0 < number <= _MAX_ID:
        raise _no_entry(number)
    return number


def _change(statement: str, number: int, *values: Any) -> None:
    with _database() as database:
        if not database.execute(statement, (*values, _checked(number))).rowcount:
            raise _no_entry(number)


_lock = threading.Lock()
# Closing the last connection writes the log back to the file, so one is kept open.
_open: dict[tuple[Path, int], sqlite3.Connection] = {}


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """One transaction."""
    file = path()
    with _lock:
        try:
            if not file.exists() or (file, file.stat().st_ino) not in _open:
                _close()
                connection = _connect(file)
                _open[file, file.stat().st_ino] = connection
            with next(iter(_open.values())) as database:
                yield database
        except (sqlite3.OperationalError, OSError) as error:
            _close()
            raise StorageError(
                f"Cannot use the history in {file}: {error}. Check the space and the rights "
                "there, or pass --no-history."
            ) from None
        except sqlite3.DatabaseError as error:
            _close()
            raise StorageError(
                f"The history in {file} is damaged ({error}). Quod has left it as it is; "
                "move it away to start a new one."
            ) from None


def _close() -> None:
    while _open:
        _open.popitem()[1].close()


def _connect(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(file, timeout=_WAIT_SECONDS, check_same_thread=False)
    try:
        if _version(database) != len(_MIGRATIONS):
            _migrate(database, file)
        for setting in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            database.execute(f"PRAGMA {setting}")
    except BaseException:
        database.close()
        raise
    return database


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, file: Path) -> None:
    if _version(database) > len(_MIGRATIONS):
        raise StorageError(f"{file} was written by a newer Quod. Upgrade Quod to open it.")
    # Changing the journal mode does not wait for another process's lock, as other statements do.
    give_up = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    with database:
        database.execute("BEGIN IMMEDIATE")
        for migration in _MIGRATIONS[_version(database) :]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
