"""The language's values beyond numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any


@dataclass(frozen=True, order=True)
class Label:
    """A named value. Those that one list introduced share a `group`, and have its order."""

    code: int
    name: str = field(compare=False)
    group: int = field(compare=False)

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Array:
    """A list, set, tuple or table. An array of several dimensions holds arrays."""

    keys: tuple[Any, ...]
    items: tuple[Any, ...]

    @classmethod
    def of(cls, items: list[Any]) -> "Array":
        return cls(tuple(range(1, len(items) + 1)), tuple(items))

    @cached_property
    def weight(self) -> int:
        """How many values it holds at all depths, plus the arrays that hold them."""
        return 1 + sum(item.weight if isinstance(item, Array) else 1 for item in self.items)

    @cached_property
    def by_key(self) -> dict[Any, Any]:
        return dict(zip(self.keys, self.items, strict=True))


@dataclass(frozen=True)
class Span:
    """`low..high`."""

    low: Any
    high: Any


Scalar = int | Fraction | Label
Assignment = dict[str, Scalar]  # by the names that `cell_name` gives


def cell_name(array: str, keys: tuple[Any, ...]) -> str:
    return f"{array}[{', '.join(map(str, keys))}]" if keys else array


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Array):
        for item in value.items:
            yield from leaves(item)
    else:
        yield value
