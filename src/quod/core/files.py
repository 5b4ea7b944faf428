"""Writing files so that a crash, a full disk or a second process leaves the old ones whole."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from quod.core.errors import StorageError


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends well."""
    partial = path.with_name(f".{os.urandom(16).hex()}.part")
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                yield file
            os.replace(partial, path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as file:
        file.write(json.dumps(value, indent=2).encode() + b"\n")


@contextlib.contextmanager
def sole_writer(path: Path, lock_path: Path) -> Iterator[None]:
    """Refuses at once if another process is writing to `path`."""
    from filelock import FileLock, Timeout

    with contextlib.ExitStack() as stack:
        with writing(path):
            lock_path.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(FileLock(lock_path, timeout=0))
            except Timeout:
                raise StorageError(
                    f"Another process is writing to {path}. Wait, or choose another --output."
                ) from None
        yield
