"""Rebuilds a damaged history from the entries that can still be read."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from quod.history import database, rows
from quod.history.database import FAULTS, DamagedError

_COLUMNS = f"{rows.ENTRY_COLUMNS}, model, topic, kind, reading, result"
_SMALLEST_ENTRY_BYTES = 400
_HIGHEST_NUMBER = 5_000_000  # a higher one is taken to be damage
_PAGE_BYTES = 4096
_PAGE_COUNT = slice(28, 32)  # in the file's header; zero makes SQLite go by the file's size


def rebuild() -> Path | None:
    """Where the damaged file now is, or None if it is sound. It is only ever renamed."""
    if _is_sound():
        return None
    file = database.path()
    try:
        with database.closed(), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            copy, new = Path(scratch, "copy"), Path(scratch, "new")
            database.connect(new).close()
            _copy_readably(file, copy, new)
            with closing(_lenient(copy)) as source, closing(database.connect(new)) as target:
                _salvage(source, target, copy.stat().st_size)
            return _swap(file, new)
    except (OSError, *FAULTS) as error:
        raise database.explained(error, file) from None


def _is_sound() -> bool:
    with suppress(DamagedError), database.opened() as history:
        for row in history.execute(f"SELECT {_COLUMNS} FROM results"):
            _verify(row)
        return bool(history.execute("PRAGMA integrity_check").fetchall() == [("ok",)])
    return False


def _verify(row: Sequence[Any]) -> None:
    rows.to_entry(row[:7])
    rows.to_result(row[-1])


def _copy_readably(file: Path, copy: Path, new: Path) -> None:
    shutil.copyfile(file, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{file}-wal", f"{copy}-wal")
    with suppress(*FAULTS), closing(_lenient(copy)) as source:
        source.execute(f"SELECT {_COLUMNS} FROM results LIMIT 0")
        return
    # The first page holds only the header and the tables' definitions, which any history shares.
    page = bytearray(new.read_bytes()[:_PAGE_BYTES])
    page[_PAGE_COUNT] = bytes(4)
    with copy.open("r+b") as damaged:
        damaged.write(page)


def _lenient(copy: Path) -> sqlite3.Connection:
    source = sqlite3.connect(copy)
    source.execute("PRAGMA writable_schema = ON")  # so that a file that was cut short opens
    return source


def _read(source: sqlite3.Connection, query: str) -> Iterator[Any]:
    """The rows that come before any damage."""
    with suppress(*FAULTS):
        yield from source.execute(query)


def _salvage(source: sqlite3.Connection, target: sqlite3.Connection, size: int) -> None:
    claims = chain(
        _read(source, "SELECT seq FROM sqlite_sequence"),
        _read(source, "SELECT max(id) FROM results"),
    )
    last = max((n for (n,) in claims if isinstance(n, int) and n <= _HIGHEST_NUMBER), default=0)
    numbers = range(1, max(last, size // _SMALLEST_ENTRY_BYTES) + 1)
    # A scan ends at the first bad page, and a look-up misses a row that is out of its place.
    selections = chain((f"WHERE id = {n}" for n in numbers), ["ORDER BY id", "ORDER BY id DESC"])
    saved = set()
    with target:
        target.execute("INSERT INTO sqlite_sequence VALUES ('results', ?)", [last])
        for selection in selections:
            for row in _read(source, f"SELECT {_COLUMNS} FROM results {selection}"):
                if row[0] not in saved and 0 < row[0] <= _HIGHEST_NUMBER:
                    with suppress(sqlite3.DataError):
                        _save(row, source, target)
                        saved.add(row[0])


def _save(row: Sequence[Any], source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    _verify(row)
    target.execute(f"INSERT INTO results ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)
    readings = _read(source, f"SELECT {row[0]}, kind, agreed FROM readings WHERE result = {row[0]}")
    target.executemany("INSERT OR IGNORE INTO readings VALUES (?, ?, ?)", readings)


def _swap(file: Path, new: Path) -> Path:
    aside = file.with_name(f"history.damaged-{time.time_ns() // 10**6}.sqlite3")
    with suppress(FileNotFoundError):
        Path(f"{file}-wal").rename(f"{aside}-wal")
    Path(f"{file}-shm").unlink(missing_ok=True)
    file.rename(aside)
    new.rename(file)
    return aside
