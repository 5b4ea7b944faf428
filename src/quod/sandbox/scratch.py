"""The one folder in which a program may write."""

import contextlib
import os
import tempfile
from pathlib import Path

from quod.core.errors import StorageError
from quod.sandbox import caps

_BLOCK_BYTES = 4096
_DEEPEST = 50


def make() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="quod-job-"))
    except OSError as error:
        raise StorageError(
            f"Cannot make a scratch folder for the program: {error.strerror}. "
            "Free some space, or set TMPDIR to another folder."
        ) from None


def is_overfull(folder: Path) -> bool:
    """An entry counts as at least a block, and what cannot be measured as too much."""
    total = 0
    unseen = [(str(folder), 0)]
    while unseen and total <= caps.SCRATCH_BYTES:
        parent, depth = unseen.pop()
        if depth > _DEEPEST:
            return True
        try:
            for entry in _entries(parent):
                with contextlib.suppress(FileNotFoundError):
                    total += max(_BLOCK_BYTES, entry.stat(follow_symlinks=False).st_size)
                    if entry.is_dir(follow_symlinks=False):
                        unseen.append((entry.path, depth + 1))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True
    return total > caps.SCRATCH_BYTES


def remove(folder: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth, and with a folder made without rights."""
    with contextlib.suppress(OSError):
        unemptied = [str(folder)]
        while unemptied:
            parent = unemptied.pop()
            for entry in _entries(parent):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                    unemptied.append(str(folder / os.urandom(16).hex()))
                    os.rename(entry.path, unemptied[-1])
                else:
                    os.unlink(entry.path)
            if parent != str(folder):
                os.rmdir(parent)
        folder.rmdir()


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return list(entries)
