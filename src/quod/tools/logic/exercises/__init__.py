"""Exercises that ask for a formula or a set, and not for a verdict."""

import re
from abc import ABC, abstractmethod

from quod.core.deadline import Deadline
from quod.core.result import Check, Judgement
from quod.core.tool import Solution

_MAX_CHARACTERS = 2000
_REWRITING = re.compile(
    r"simpl|minimi[sz]|reduce|[cd]nf\b|normal form|sum.of.|product.of.|\b(?:sop|pos)\b"
    r"|converse|inverse|contrapositive|negat",
    re.IGNORECASE,
)


class Exercise(ABC):
    @property
    @abstractmethod
    def reading(self) -> str: ...

    @abstractmethod
    def solve(self, deadline: Deadline) -> Solution: ...

    @abstractmethod
    def check(self, solution: Solution, deadline: Deadline) -> Check: ...

    @abstractmethod
    def judge(self, solution: Solution, answer: str, deadline: Deadline) -> Judgement: ...


def read_exercise(text: str) -> Exercise | None:
    if len(text) > _MAX_CHARACTERS or not ("{" in text or _REWRITING.search(text)):
        return None
    from quod.notation.options import split_options
    from quod.tools.logic.exercises.options import WithOptions

    if (choices := split_options(text)) and (stem := _read(choices.stem)):
        return WithOptions(stem, choices)
    return _read(text)


def _read(text: str) -> Exercise | None:
    if _REWRITING.search(text):
        from quod.tools.logic.exercises.requests import read_rewriting

        if exercise := read_rewriting(text):
            return exercise
    if "{" in text:
        from quod.tools.logic.exercises.set_reader import read_sets

        return read_sets(text)
    return None
