"""Results that came while the database was locked or damaged: a file each, until it takes them."""

import json
import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from quod.core.settings import home
from quod.history.rows import NewRow, insert

_OTHERS_MEANWHILE = 100


def folder() -> Path:
    return home() / "history.waiting"


def files() -> list[Path]:
    """Oldest first."""
    try:
        return sorted(folder().glob("*.json"))
    except OSError:
        return []


def keep(row: NewRow) -> None:
    folder().mkdir(exist_ok=True)
    partial = folder() / f"{time.time_ns()}-{os.urandom(4).hex()}.part"
    try:
        partial.write_text(json.dumps(row), encoding="ascii")
        partial.replace(partial.with_suffix(".json"))
    finally:
        partial.unlink(missing_ok=True)


def move_into(database: sqlite3.Connection) -> None:
    if not (found := files()):
        return
    moved = []
    with database:
        database.execute("BEGIN IMMEDIATE")
        # Another process may have added these, and not yet have removed their files.
        latest = "SELECT created, result FROM results ORDER BY id DESC LIMIT ?"
        known = set(map(hash, database.execute(latest, [len(found) + _OTHERS_MEANWHILE])))
        for file in found:
            with suppress(OSError, ValueError, LookupError, TypeError):
                row = json.loads(file.read_bytes())
                if hash((row["created"], row["result"])) not in known:
                    insert(database, row)
                moved.append(file)
    for file in moved:
        file.unlink(missing_ok=True)


def discard() -> None:
    for file in files():
        file.unlink(missing_ok=True)
