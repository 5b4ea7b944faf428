"""The table of named functions, which tools may extend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Function:
    """A function's name and its meanings. `symbolic` must share no code with the other two."""

    name: str
    arity: tuple[int, int | None] = (1, 1)
    symbolic: Callable[..., Any] | None = None  # (sympy, *arguments)
    numeric: Callable[..., Any] | None = None  # (mpmath's context, *arguments)
    exact: Callable[..., Any] | None = None  # (*Fractions); None leaves it to `numeric`
    aliases: tuple[str, ...] = ()
    prefix: bool = False  # it may be written without brackets, as in `sin x`


@cache
def _table() -> dict[str, Function]:
    standard = import_module("quod.notation.standard_functions").STANDARD
    return {name: entry for entry in standard for name in (entry.name, *entry.aliases)}


def register(*functions: Function) -> None:
    for function in functions:
        _table().update(dict.fromkeys((function.name, *function.aliases), function))


def find_function(name: str) -> Function | None:
    table = _table()
    return table.get(name) or (table.get(name.lower()) if len(name) > 2 or name == "Ln" else None)
