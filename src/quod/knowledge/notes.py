"""The user's own notes: reading them from a file, and keeping them under QUOD_HOME."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quod.core.deadline import Deadline
from quod.core.errors import InputError, LimitError, StorageError
from quod.core.files import replacing
from quod.core.settings import home
from quod.core.tables import Row, cell_text, damage, is_records, parse_records
from quod.core.textfile import COLOUR_CODE, decode, read_bytes, read_text
from quod.knowledge.rule import NOTES_TOPIC, Rule
from quod.models.download import producing

VERSION = 1
MAX_NOTE_CHARACTERS = 1000
MAX_NOTES = 5000
_FIELDS = ("title", "when", "fact", "how")
_FACT_COLUMNS = ("fact", "note", "text")
_MISSHAPEN = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
_LOCK_SECONDS = 30
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(.*)$", re.M)
_UNDERLINED = re.compile(r"^(\w[^\n.]{0,60})\n(?:={3,}|-{3,})[ \t]*$", re.M)
_FRONT_MATTER = re.compile(r"\A---\n(?=\w+:)(?:(?!when:|fact:|how:).+\n)+?---$", re.M | re.I)
_FENCE_OR_RULER = re.compile(r"^(?:```\w*|={3,}|-{3,}|\*{3,}|_{3,})[ \t]*$", re.M)
_LABEL = re.compile(r"^[ \t]*(?:\*\*)?(title|when|fact|how)(?:\*\*)?[ \t]*:(?:\*\*)?", re.M | re.I)
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])[ \t]+", re.M)


@dataclass
class _Notebook:
    notes: list[Rule]
    last_number: int = 0  # ids are never used twice


def notes_path() -> Path:
    return home() / "knowledge" / "notes.json"


def new_note(fact: str, title: str = "", when: str = "", how: str = "") -> Rule:
    """A note with no id yet."""
    title, when, fact, how = (_one_line(text) for text in (title, when, fact, how))
    if not fact:
        raise InputError(f"The note {title!r} has no text." if title else "The note is empty.")
    title = title or textwrap.shorten(fact, 50, placeholder="…")
    if (size := len(when + fact + how)) > MAX_NOTE_CHARACTERS or len(title) > MAX_NOTE_CHARACTERS:
        raise LimitError(
            f"The note {title[:50]!r} has {max(size, len(title))} characters, and the limit is "
            f"{MAX_NOTE_CHARACTERS}. Split it into notes of one fact each."
        )
    return Rule("", NOTES_TOPIC, title, fact, when, how)


def read_notes(path: Path) -> list[Rule]:
    """From JSON or a table, a note for each record; or from text."""
    data, name = read_bytes(path), str(path)
    if is_records(data, name, _FACT_COLUMNS):
        notes = [_from_row(row, path) for row in parse_records(data, name, _FACT_COLUMNS).rows]
    else:
        notes = _from_prose(COLOUR_CODE.sub("", decode(data, name)).strip())
    if not notes:
        raise InputError(f"{path} holds no notes.")
    return notes


def stored_notes() -> list[Rule]:
    return _load().notes


def add_notes(notes: Sequence[Rule]) -> list[Rule]:
    """Stores all or none, and returns those that were new, with their ids."""
    added = []
    with _editing() as book:
        known = {replace(note, id="") for note in book.notes}
        for note in dict.fromkeys(notes):
            if note not in known:
                book.last_number += 1
                added.append(replace(note, id=f"note-{book.last_number}"))
        if len(book.notes) + len(added) > MAX_NOTES:
            raise LimitError(f"There is room for {MAX_NOTES} notes. Remove some first.")
        book.notes += added
    return added


def remove_notes(ids: Sequence[str]) -> None:
    """Removes all or none."""
    with _editing() as book:
        if unknown := sorted(set(ids) - {note.id for note in book.notes}):
            raise InputError(
                f"There is no note {unknown[0]!r}. `quod knowledge list --topic notes` shows "
                "yours; built-in rules cannot be removed."
            )
        book.notes = [note for note in book.notes if note.id not in ids]


def _one_line(text: str) -> str:
    text = " ".join(COLOUR_CODE.sub("", unicodedata.normalize("NFC", text)).split())
    return "".join(c for c in text if c.isprintable() or c in _JOINERS)


def _from_prose(text: str) -> list[Rule]:
    """A note for each heading, else for each list item or paragraph."""
    text = _FENCE_OR_RULER.sub("", _UNDERLINED.sub(r"# \1", _FRONT_MATTER.sub("", text)))
    if _HEADING.search(text):
        preface, *parts = _HEADING.split(text)
        sections = [("", preface), *zip(parts[::2], parts[1::2], strict=True)]
        return [_from_text(body, title) for title, body in sections if body.strip()]
    blocks = [block.strip() for block in re.split(r"\n\s*\n", text)]
    items = [_BULLET.split(block) if _BULLET.match(block) else [block] for block in blocks]
    return [_from_text(item) for block in items for item in block if item.strip()]


def _from_text(text: str, title: str = "") -> Rule:
    start, *parts = _LABEL.split(text)
    fields = {"title": title, "fact": start}
    has_fact_label = "fact" in map(str.lower, parts[::2])
    for label, value in zip(parts[::2], parts[1::2], strict=True):
        name = label.lower()
        if name in ("title", "when") and not has_fact_label:
            value, _, rest = value.partition("\n")
            fields["fact"] += f" {rest}"
        fields[name] = f"{fields.get(name, '')} {value}"
    return new_note(**fields)


def _from_row(row: Row, path: Path) -> Rule:
    cells = {name: row.get(name) for name in _FIELDS} | {"fact": row.get(*_FACT_COLUMNS)}
    fault = row.error or damage(*cells.values())
    if not cells["fact"] or any(isinstance(cell, list | dict) for cell in cells.values()):
        fault = fault or 'A note needs a "fact", and may have a "title", "when" and "how", as text.'
    if fault:
        raise InputError(f"No note was added. {path}, line {row.line}: {fault}")
    return new_note(**{name: cell_text(cell) for name, cell in cells.items()})


def _load() -> _Notebook:
    path = notes_path()
    try:
        if not path.is_file():
            return _Notebook([])
        data = json.loads(read_text(path))
        if data["version"] != VERSION:
            raise StorageError(f"{path} is from another version of Quod. Upgrade Quod to read it.")
        return _Notebook([_stored(record) for record in data["notes"]], int(data["last_number"]))
    except (InputError, OSError, *_MISSHAPEN) as error:
        raise StorageError(
            f"The notes in {path} cannot be read ({error}). Mend the file, or move it away."
        ) from None


def _stored(record: dict[str, Any]) -> Rule:
    return replace(new_note(**{name: record[name] for name in _FIELDS}), id=str(record["id"]))


@contextmanager
def _editing() -> Iterator[_Notebook]:
    path = notes_path()
    with producing(path, Deadline(_LOCK_SECONDS)):
        book = _load()
        yield book
        notes = [{name: getattr(note, name) for name in ("id", *_FIELDS)} for note in book.notes]
        data = {"version": VERSION, "last_number": book.last_number, "notes": notes}
        with replacing(path) as file:
            file.write(json.dumps(data, indent=2, ensure_ascii=False).encode())
