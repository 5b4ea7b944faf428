"""Past results and plans."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

from quod.core.errors import InputError, StorageError
from quod.core.result import Result
from quod.history import rows, waiting
from quod.history.database import FAULTS, WAIT_SECONDS, opened, path, set_patience
from quod.history.rows import ENTRY_COLUMNS, Entry, Lesson, Mark

__all__ = ["Entry", "Lesson", "Mark", "path"]  # what callers need of the modules beneath

_TRUSTED = "(mark = 'right' OR (mark IS NULL AND evidence = 'corroborated'))"
_ENTRY = f"{ENTRY_COLUMNS}, CASE WHEN json_valid(result) THEN json_extract(result, '$.unit') END"
_PLANS_SEARCHED = 2000
_LEAST_PATIENCE = 0.2  # also the planner's, which can do without the history
_MAX_ID = 2**63 - 1


def add(result: Result, lesson: Lesson | None = None, patience: float = WAIT_SECONDS) -> int:
    """`patience` bounds the wait for a lock. A StorageError says what became of the result."""
    row = rows.new_row(datetime.now(UTC), result, lesson)
    # Once results are waiting, each row of a batch should not wait in vain again.
    patience = max(_LEAST_PATIENCE, 0 if waiting.files() else min(patience, WAIT_SECONDS))
    try:
        with _database(patience) as database:
            return rows.insert(database, row)
    except StorageError as error:
        try:
            waiting.keep(row)
        except OSError:
            raise StorageError(f"This result was not kept. {error}") from None
        raise StorageError(f"{error} This result is kept, and will be added then.") from None


def search(text: str = "", *, limit: int = 50, before: int | None = None) -> list[Entry]:
    """Newest first; every word of `text` must occur in the problem or the answer."""
    words = (rows.storable(text) or "").casefold().split()[:20]
    fold = "lower" if text.isascii() else "casefold"  # SQLite's own is quicker, but knows only A-Z
    holds = f" AND instr({fold}(problem || ' ' || ifnull(answer, '')), ?)" * len(words)
    query = f"SELECT {_ENTRY} FROM results WHERE id < ?{holds} ORDER BY id DESC LIMIT ?"
    values = min(before or _MAX_ID, _MAX_ID), *words, min(limit, _MAX_ID)
    with _database() as database:
        return [rows.to_entry(row) for row in database.execute(query, values)]


def numbers() -> list[int]:
    with _database() as database:
        return [number for (number,) in database.execute("SELECT id FROM results ORDER BY id")]


def get(number: int) -> tuple[Entry, Result]:
    with _database() as database:
        query = f"SELECT {_ENTRY}, result FROM results WHERE id = ?"
        row = database.execute(query, (_checked(number),)).fetchone()
        if row is None:
            raise _no_entry(number)
        entry, result = rows.to_entry(row[:-1]), rows.to_result(row[-1])
    result.history_id = number
    return entry, result


def set_mark(number: int, mark: Mark | None) -> None:
    _change("UPDATE results SET mark = ? WHERE id = ?", number, mark)


def delete(number: int) -> None:
    _change("DELETE FROM results WHERE id = ?", number)


def clear() -> int:
    with _database() as database:
        count = database.execute("DELETE FROM results").rowcount
        waiting.discard()
    with suppress(StorageError), opened() as database:  # gives the space back
        database.execute("VACUUM")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return count


def records(model: str, topic: str) -> dict[str, tuple[int, int]]:
    """For each kind of reading: how often it was right, and how often that could be told."""
    query = f"""SELECT readings.kind, sum(agreed AND {_TRUSTED}), count(*)
        FROM results JOIN readings ON readings.result = id
        WHERE topic = ? AND model = ? AND ({_TRUSTED} OR (mark = 'wrong' AND agreed))
        GROUP BY readings.kind"""
    with _database(_LEAST_PATIENCE) as database:
        return {kind: (right, n) for kind, right, n in database.execute(query, (topic, model))}


def plans(topic: str) -> list[tuple[str, str, str]]:
    """The problem, kind and reading of recent results that were corroborated or confirmed."""
    query = f"""SELECT problem, kind, reading FROM results
        WHERE topic = ? AND reading IS NOT NULL AND {_TRUSTED} ORDER BY id DESC LIMIT ?"""
    with _database(_LEAST_PATIENCE) as database:
        return database.execute(query, (topic, _PLANS_SEARCHED)).fetchall()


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


@contextmanager
def _database(patience: float = WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    """One transaction, after taking in any results that are waiting."""
    with opened(patience) as database:
        set_patience(database, 0)
        with suppress(OSError, *FAULTS):  # they can wait longer
            waiting.move_into(database)
        set_patience(database, patience)
        with database:
            yield database
