"""Takes a problem's text from the command line, a file or standard input."""

import re
import sys
from pathlib import Path
from typing import BinaryIO

from quod.core import limits
from quod.core.errors import InputError, LimitError
from quod.core.textfile import decode

_MAX_BYTES = 4 * limits.MAX_PROBLEM_CHARACTERS


def problem_text(words: list[str], file: Path | None) -> str:
    for word in words:
        if re.fullmatch(r"--[a-z][a-z-]+(=.*)?", word):
            raise InputError(f"There is no option {word.split('=')[0]}. See --help.")
    if file and words:
        raise InputError("Give the problem as text or with --file, not both.")
    if file and str(file) != "-":
        try:
            with file.open("rb") as source:
                return _read(source, str(file))
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    if words in ([], ["-"]):
        return _read(sys.stdin.buffer, "Standard input")
    return " ".join(words)


def _read(source: BinaryIO, name: str) -> str:
    data = source.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise LimitError(
            f"{name} is too long; a problem may have {limits.MAX_PROBLEM_CHARACTERS:,} characters."
        )
    return decode(data, name).strip()
