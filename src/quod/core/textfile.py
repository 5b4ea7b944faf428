"""Text files as people save them."""

import codecs
import re
from pathlib import Path

from quod.core.errors import InputError

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # left in text that was copied from a terminal

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_NOT_TEXT = {
    b"%PDF-": "a PDF. Copy its text into a text file",
    b"{\\rtf1": "rich text (RTF). Save it as plain text",
    b"PK\x03\x04": "an Office document or a zip archive. Save it as plain text",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as .xlsx, CSV or plain text",
    b"\x1f\x8b": "compressed with gzip. Unpack it",
    b"PAR1\x15": "a Parquet file. Save it as JSON Lines or CSV",
}


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending turned into a newline."""
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InputError(f"{name} is {kind}.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
        if (at := text.index("\0")) and text[:at].replace("\n", "").replace("\r", "").isprintable():
            line = text.count("\n", 0, at) + 1
            raise InputError(f"{name} has a NUL character on line {line}. Save it as UTF-8 text.")
    raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    head = data[:4096]
    if head[1::2].count(0) > len(head) / 4:
        return ["utf-16-le"]
    if head[0::2].count(0) > len(head) / 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]
