"""What a request for a graph has said so far, and the specification that it comes to."""

from dataclasses import dataclass, field
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.graphs.spec import (
    INFINITE,
    MAX_VERTICES,
    NAMES,
    Invariant,
    Pair,
    Range,
    Spec,
)


class UnreadableError(Exception):
    """A phrase matched, but says something that a specification cannot hold."""


@dataclass
class Draft:
    bounds: dict[Invariant, Range] = field(default_factory=dict)
    flags: dict[str, Any] = field(default_factory=dict)
    forbidden: set[int] = field(default_factory=set)
    required: set[int] = field(default_factory=set)
    present: set[Pair] = field(default_factory=set)
    absent: set[Pair] = field(default_factory=set)
    words: list[str] = field(default_factory=list)  # those whose sense depends on the size

    def bound(self, invariant: Invariant, low: int = 0, high: int = INFINITE) -> None:
        if low >= INFINITE or high > INFINITE:
            raise LimitError(
                f"A graph may have up to {MAX_VERTICES} vertices, and its "
                f"{NAMES[invariant]} cannot be so large."
            )
        if high < 0:
            raise UnreadableError
        self.bounds[invariant] = self.bounds.get(invariant, Range()).meet(Range(low, high))

    def flag(self, name: str, value: Any = True) -> None:
        if self.flags.setdefault(name, value) != value:
            raise UnreadableError


def spec_of(draft: Draft) -> Spec | None:
    if degrees := draft.flags.get("degrees"):
        draft.bound("vertices", len(degrees), len(degrees))
    n, most = draft.bounds.pop("vertices", Range())
    if n != most or n == 0 or (degrees and (draft.present or draft.absent)):
        return None
    if n > MAX_VERTICES:
        raise LimitError(f"A graph may have up to {MAX_VERTICES} vertices.")
    for word in draft.words:
        if word in ("connected", "tree"):
            draft.bound("connectivity", min(1, n - 1))
        if word == "tree":
            draft.bound("edges", n - 1, n - 1)
        elif word in ("forest", "acyclic"):
            draft.bound("girth", n + 1)
        elif word == "disconnected":
            draft.bound("connectivity", int(n == 1), 0)
        elif word.endswith("hamiltonian") and n < 3:
            return None
        elif word.endswith("hamiltonian"):
            (draft.required if word == "hamiltonian" else draft.forbidden).add(n)
    named = {v for edge in draft.present | draft.absent for v in edge}
    first = draft.flags.pop("first", int(n in named and 0 not in named))
    if strays := [v for v in named if not first <= v < first + n]:
        raise InputError(f"The vertices are {first} to {first + n - 1}, so {strays[0]} is not one.")
    return Spec(
        n,
        draft.bounds,
        frozenset(draft.forbidden),
        frozenset(draft.required),
        present=frozenset((u - first, v - first) for u, v in draft.present),
        absent=frozenset((u - first, v - first) for u, v in draft.absent),
        first=first,
        **draft.flags,
    )
