"""What the two corpora share: an example, and finding where a number in a solution came from."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from quod.translate.t5.operations import CONSTANTS
from quod.translate.t5.plans import FIRST_MENTION, TOKENS, Plan, Term
from quod.translate.t5.question import Question


@dataclass(frozen=True)
class Example:
    question: Question
    plan: Plan


class UnusableError(Exception):
    """A solution cannot be written as a plan that reaches its answer. The message says why."""


def is_close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)


def apply(operation: str, *arguments: Term) -> Term:
    return Term(TOKENS[operation], arguments)


def stated(value: float, question: Question, used: Collection[int] = ()) -> Term | None:
    """The question's mention of this number, for choice one that is not yet used."""
    numbers = enumerate(question.numbers, FIRST_MENTION)
    tokens = [token for token, number in numbers if is_close(float(number.text), value)]
    return Term(min(tokens, key=lambda token: token in used)) if tokens else None


def constant(value: float) -> Term | None:
    return next((Term(TOKENS[text]) for text, v in CONSTANTS.items() if is_close(v, value)), None)
