"""Rebuilds a damaged history from the entries that can still be read."""

import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from quod.history import database, rows
from quod.history.database import FAULTS

_SMALLEST_ENTRY_BYTES = 400
_HIGHEST_NUMBER = 5_000_000  # a higher one is taken to be damage
_PAGE_BYTES = 4096
_PAGE_COUNT = slice(28, 32)  # in the file's header; zero makes SQLite go by the file's size


def rebuild() -> Path | None:
    """Where the damaged file now is, or None if it is sound. It is only ever renamed."""
    file = database.path()
    if not file.exists():
        return None
    try:
        with database.closed(), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            copy, new = Path(scratch, "copy"), Path(scratch, "new")
            database.connect(new).close()
            readable = _readable_copy(file, copy)
            if not readable:
                _copy(file, copy, with_log=False)
                _replace_first_page(copy, new)
            with closing(_lenient(copy)) as source, closing(database.connect(new)) as target:
                intact = _ask(source, "PRAGMA integrity_check") == "ok"
                unreadable = _salvage(source, target, copy.stat().st_size)
            return None if readable and intact and not unreadable else _swap(file, new)
    except (OSError, *FAULTS) as error:
        raise database.explained(error, file) from None


def _copy(file: Path, copy: Path, with_log: bool) -> None:
    shutil.copyfile(file, copy)
    Path(f"{copy}-wal").unlink(missing_ok=True)
    if with_log and Path(f"{file}-wal").exists():
        shutil.copyfile(f"{file}-wal", f"{copy}-wal")


def _readable_copy(file: Path, copy: Path) -> bool:
    _copy(file, copy, with_log=True)
    try:
        with closing(_lenient(copy)) as source:
            database.refuse_newer(source, file)
            source.execute(f"SELECT {rows.ENTRY_COLUMNS}, result FROM results LIMIT 0")
    except FAULTS:
        return False
    return True


def _replace_first_page(copy: Path, new: Path) -> None:
    """It holds only the header and the tables' definitions, which every history shares."""
    page = bytearray(new.read_bytes()[:_PAGE_BYTES])
    page[_PAGE_COUNT] = bytes(4)
    with copy.open("r+b") as file:
        file.write(page)


def _lenient(copy: Path) -> sqlite3.Connection:
    source = sqlite3.connect(copy)
    source.execute("PRAGMA writable_schema = ON")  # so that a file that was cut short opens
    return source


def _ask(source: sqlite3.Connection, query: str) -> Any:
    with suppress(*FAULTS):
        return next(source.execute(query), [None])[0]
    return None


def _salvage(source: sqlite3.Connection, target: sqlite3.Connection, size: int) -> int:
    """Counts the failures. Each number is looked up alone, as a scan ends at a bad page."""
    claims = (
        _ask(source, "SELECT seq FROM sqlite_sequence"),
        _ask(source, "SELECT max(id) FROM results"),
    )
    last = max((n for n in claims if isinstance(n, int) and n <= _HIGHEST_NUMBER), default=0)
    unreadable = 0
    with target:
        target.execute("INSERT INTO sqlite_sequence VALUES ('results', ?)", [last])
        for number in range(1, max(last, size // _SMALLEST_ENTRY_BYTES) + 1):
            try:
                entry = _read(source, number)
            except FAULTS:
                unreadable += 1
                continue
            if entry:
                row, readings = entry
                target.execute(f"INSERT INTO results VALUES ({', '.join('?' * len(row))})", row)
                target.executemany("INSERT OR IGNORE INTO readings VALUES (?, ?, ?)", readings)
    return unreadable


def _read(source: sqlite3.Connection, number: int) -> tuple[list[Any], list[Any]] | None:
    query = f"SELECT {rows.ENTRY_COLUMNS}, model, topic, kind, reading, result FROM results"
    row = source.execute(f"{query} WHERE id = ?", [number]).fetchone()
    if row is None:
        return None
    rows.to_entry(row[:7])
    rows.to_result(row[-1])
    readings = []
    with suppress(*FAULTS):  # they only guide the planner
        query = "SELECT ?1, kind, agreed FROM readings WHERE result = ?1"
        readings = source.execute(query, [number]).fetchall()
    return [number, *row[1:]], readings


def _swap(file: Path, new: Path) -> Path:
    aside = file.with_name(f"history.damaged-{time.time_ns() // 10**6}.sqlite3")
    with suppress(FileNotFoundError):
        Path(f"{file}-wal").rename(f"{aside}-wal")
    Path(f"{file}-shm").unlink(missing_ok=True)
    file.rename(aside)
    new.rename(file)
    return aside
