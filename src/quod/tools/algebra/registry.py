"""Finds the kinds of question and the extra functions that this package's subpackages offer.

A subpackage's `__init__` may hold two tables, whose text values are `module:attribute` inside it:
KINDS, from a request's opening words to a reader or a Form, and FUNCTIONS, from a name to a
notation Function. Nothing that they name is imported until a problem uses it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from quod.notation import register
from quod.tools.algebra.forms import Form, load
from quod.tools.algebra.request import Reader
from quod.tools.algebra.splitting import keywords

_PACKAGE = __name__.rpartition(".")[0]


@dataclass
class _Catalogue:
    kinds: dict[str, list[str | Form]]
    functions: dict[str, str]
    verbs: re.Pattern[str]


@cache
def _catalogue() -> _Catalogue:
    kinds: dict[str, list[str | Form]] = {}
    functions: dict[str, str] = {}
    for path in sorted(Path(__file__).parent.glob("*/__init__.py")):
        if path.parent.name == "english":
            continue
        package = import_module(f"{_PACKAGE}.{path.parent.name}")
        for verb, entry in getattr(package, "KINDS", {}).items():
            for kind in entry if isinstance(entry, tuple) else (entry,):
                kinds.setdefault(verb.lower(), []).append(_qualified(package.__name__, kind))
        for name, target in getattr(package, "FUNCTIONS", {}).items():
            functions[name] = f"{package.__name__}.{target}"
    return _Catalogue(kinds, functions, keywords(*filter(None, kinds)))


def _qualified(package: str, kind: Any) -> str | Form:
    if isinstance(kind, Form):
        return replace(kind, target=f"{package}.{kind.target}")
    return f"{package}.{kind}"


def verbs() -> list[str]:
    return list(_catalogue().kinds)


def openings(statement: str) -> Iterator[tuple[str, str]]:
    """Each verb that opens the statement with the text after it: the longest first, "" last."""
    end = len(statement)
    while match := _catalogue().verbs.match(statement, 0, end):
        yield " ".join(match[0].lower().split()), statement[match.end() :].strip(" :")
        end = max(statement.rfind(" ", 0, match.end()), 0)
    yield "", statement


def readers(verb: str) -> Iterator[Reader]:
    for kind in _catalogue().kinds.get(verb, []):
        yield load(kind) if isinstance(kind, str) else kind


def load_functions(text: str) -> None:
    """Teach the grammar each extra function that the text names."""
    waiting = _catalogue().functions
    lowered = text.lower()
    for name in [name for name in waiting if name.lower() in lowered]:
        register(load(waiting.pop(name)))
