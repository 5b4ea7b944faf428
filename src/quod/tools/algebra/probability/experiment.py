"""What is rolled, flipped or drawn, and what can be said of one outcome."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from quod.core.errors import InputError, LimitError

MAX_DRAWS = 1000
MAX_FACES = 10_000

SUITS = {"heart": "red", "diamond": "red", "club": "black", "spade": "black"}
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


@dataclass(frozen=True)
class Face:
    """One kind of outcome of a single draw."""

    name: str
    value: int | None = None
    labels: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Experiment:
    draws: int
    copies: tuple[tuple[Face, int], ...]  # how many equally likely items show each face
    replace: bool
    cards: bool = False

    @property
    def size(self) -> int:
        return sum(count for _, count in self.copies)


def read_experiment(text: str) -> Experiment | None:
    text, replaced = re.subn(" with replacement$", "", text)
    if found := re.fullmatch(r"rolling (\d{1,9}) (?:dice|die)(?: with (\d{1,9}) sides)?", text):
        experiment = Experiment(int(found[1]), _numbered(1, int(found[2] or 6)), replace=True)
    elif found := re.fullmatch(r"flipping (\d{1,9}) coins?", text):
        experiment = Experiment(
            int(found[1]), _labelled([(1, "heads"), (1, "tails")]), replace=True
        )
    elif found := re.fullmatch(r"flipping (\d{1,9}) coins? with heads (\d{1,9})/(\d{1,9})", text):
        heads, tails = int(found[2]), int(found[3]) - int(found[2])
        if tails < 0:
            raise InputError("A probability is at most 1.")
        experiment = Experiment(
            int(found[1]), _labelled([(heads, "heads"), (tails, "tails")]), True
        )
    elif text == "flipping a coin and rolling a die":
        sides = product(("heads", "tails"), range(1, 7))
        pairs = tuple((Face(f"{side} {n}", n, frozenset({side})), 1) for side, n in sides)
        experiment = Experiment(1, pairs, replace=True)
    elif found := re.fullmatch(r"drawing (\d{1,9}) cards?", text):
        experiment = Experiment(int(found[1]), _deck(), bool(replaced), cards=True)
    elif found := re.fullmatch(r"drawing (\d{1,9}) from (\d{1,9}) to (\d{1,9})", text):
        experiment = Experiment(
            int(found[1]), _numbered(int(found[2]), int(found[3])), bool(replaced)
        )
    elif found := re.fullmatch(r"drawing (\d{1,9}) from \{(-?\d{1,9}(?:, -?\d{1,9})*)\}", text):
        values = Counter(map(int, found[2].split(", ")))
        listed = tuple((Face(str(value), value), count) for value, count in values.items())
        experiment = Experiment(int(found[1]), listed, bool(replaced))
    elif found := re.fullmatch(
        r"drawing (\d{1,9}) from (\d{1,9} [a-z]+(?:, \d{1,9} [a-z]+)*)", text
    ):
        kinds = [(int(count), name) for count, name in map(str.split, found[2].split(", "))]
        if len({name for _, name in kinds}) < len(kinds):
            return None
        experiment = Experiment(int(found[1]), _labelled(kinds), bool(replaced))
    else:
        return None
    if not 0 < experiment.draws <= MAX_DRAWS:
        raise LimitError(f"An experiment has from 1 to {MAX_DRAWS:,} rolls, flips or draws.")
    if experiment.size < (1 if experiment.replace else experiment.draws):
        raise InputError(f"{experiment.draws} cannot be drawn from {experiment.size}.")
    return experiment


def _numbered(low: int, high: int) -> tuple[tuple[Face, int], ...]:
    if high - low >= MAX_FACES:
        raise LimitError(f"An experiment has at most {MAX_FACES:,} different outcomes to a draw.")
    return tuple((Face(str(value), value), 1) for value in range(low, high + 1))


def _labelled(kinds: list[tuple[int, str]]) -> tuple[tuple[Face, int], ...]:
    return tuple((Face(name, labels=frozenset({name})), count) for count, name in kinds)


def _deck() -> tuple[tuple[Face, int], ...]:
    faces = []
    for suit, colour in SUITS.items():
        for rank in range(1, 14):
            name = _RANKS.get(rank, str(rank))
            labels = {suit, colour, name} | ({"face"} if rank > 10 else set())
            faces.append((Face(f"{name} of {suit}s", labels=frozenset(labels)), 1))
    return tuple(faces)


Test = Callable[[Face], bool]

_PROPERTIES: dict[str, Callable[[int], bool]] = {
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "prime": lambda n: n > 1 and _factor(n) == n,
    "composite": lambda n: n > 1 and _factor(n) != n,
    "positive": lambda n: n > 0,
    "negative": lambda n: n < 0,
    "cube": lambda n: round(abs(n) ** (1 / 3)) ** 3 == abs(n),
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
}
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "": lambda n, k: n == k,
    "more than ": lambda n, k: n > k,
    "less than ": lambda n, k: n < k,
    "at least ": lambda n, k: n >= k,
    "at most ": lambda n, k: n <= k,
    "multiple of ": lambda n, k: n % k == 0 if k else n == 0,
    "divisor of ": lambda n, k: n != 0 and k % n == 0,
}


def _factor(n: int) -> int:
    return next((d for d in range(2, math.isqrt(n) + 1) if n % d == 0), n)


def read_test(text: str, experiment: Experiment | None) -> Test | None:
    """`red or blue`, `not even`, `at least 5`. With no experiment, it tests a bare number."""
    for word, combine in ((" or ", any), (" and ", all)):
        if word in text:
            tests = [test for part in text.split(word) if (test := read_test(part, experiment))]
            whole = len(tests) == text.count(word) + 1
            return (lambda face: combine(test(face) for test in tests)) if whole else None  # noqa: B023
    if text.startswith("not "):
        inner = read_test(text.removeprefix("not "), experiment)
        return (lambda face: not inner(face)) if inner else None
    faces = [face for face, _ in experiment.copies] if experiment else []
    if any(text in face.labels for face in faces):
        return lambda face: text in face.labels
    if any(face.value is None for face in faces):
        return None
    if text in _PROPERTIES:
        return lambda face: _PROPERTIES[text](face.value or 0)
    if found := re.fullmatch(rf"({'|'.join(_RELATIONS)})(\d{{1,30}})", text):
        return lambda face: _RELATIONS[found[1]](face.value or 0, int(found[2]))
    return None
