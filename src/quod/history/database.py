"""The history's SQLite file, which several processes may share: opening it, and its faults."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quod.core.errors import StorageError
from quod.core.settings import home

WAIT_SECONDS = 5.0  # for another process's lock

# The file's `user_version` counts how many of these have run. Only ever append to the list.
# A file that was restored from a dump has the tables, and has lost its version.
_MIGRATIONS = [
    [
        """CREATE TABLE IF NOT EXISTS results (
            id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, problem TEXT NOT NULL,
            outcome TEXT NOT NULL, answer TEXT, evidence TEXT, mark TEXT, model TEXT, topic TEXT,
            kind TEXT, reading TEXT, result TEXT NOT NULL)""",
        """CREATE TABLE IF NOT EXISTS readings (
            result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
            kind TEXT NOT NULL, agreed INTEGER NOT NULL)""",
        "CREATE INDEX IF NOT EXISTS readings_by_result ON readings (result)",
        "CREATE INDEX IF NOT EXISTS results_by_topic ON results (topic) WHERE topic IS NOT NULL",
    ],
]
# Damage can also garble the text of SQLite's own message, or a length that it then allocates.
FAULTS = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_UNUSABLE = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM),
)

_lock = threading.Lock()
# Closing the last connection writes the log back to the file, so one is kept open.
_open: dict[tuple[Path, int], sqlite3.Connection] = {}


class DamagedError(StorageError):
    """The file is there and may be used, but it does not hold what it should."""


def path() -> Path:
    return home() / "history.sqlite3"


@contextmanager
def opened(patience: float = WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    """This process's connection, for one thread at a time. A fault becomes a StorageError."""
    file = path()
    if not _lock.acquire(timeout=patience):
        raise _locked(file)
    try:
        if not file.exists() or (file, file.stat().st_ino) not in _open:
            _close()
            connection = connect(file, patience)
            _open[file, file.stat().st_ino] = connection
        yield next(iter(_open.values()))
    except (OSError, *FAULTS) as error:
        _close()
        raise explained(error, file) from None
    finally:
        _lock.release()


@contextmanager
def closed() -> Iterator[None]:
    """Keep this process away from the file."""
    with _lock:
        _close()
        yield


def explained(error: BaseException, file: Path) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _LOCKED:
        return _locked(file)
    if code in _UNUSABLE or isinstance(error, OSError):
        return StorageError(
            f"Cannot use the history in {file}: {getattr(error, 'strerror', None) or error}. "
            "Check the free space and the rights there, or set QUOD_HOME to another folder."
        )
    return DamagedError(
        f"The history in {file} is damaged ({str(error)[:80]}). "
        "`quod history repair` saves what can still be read."
    )


def _locked(file: Path) -> StorageError:
    return StorageError(
        f"Another program has locked the history in {file}. Close it, or wait until it is done."
    )


def _close() -> None:
    while _open:
        _open.popitem()[1].close()


def _before_fork() -> None:
    """A connection that crosses a fork has no locks in the child, which then loses entries."""
    _lock.acquire()
    _close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def connect(file: Path, patience: float = WAIT_SECONDS) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(file, timeout=patience, check_same_thread=False)
    try:
        if _version(database) != len(_MIGRATIONS):
            _migrate(database, file, patience)
        for setting in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            database.execute(f"PRAGMA {setting}")
        database.create_function("casefold", 1, str.casefold, deterministic=True)
    except BaseException:
        database.close()
        raise
    return database


def set_patience(database: sqlite3.Connection, seconds: float) -> None:
    database.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, file: Path, patience: float) -> None:
    if _version(database) > len(_MIGRATIONS):
        raise StorageError(f"{file} was written by a newer Quod. Upgrade Quod to open it.")
    # Changing the journal mode does not wait for another process's lock, as other statements do.
    give_up = time.monotonic() + patience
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
