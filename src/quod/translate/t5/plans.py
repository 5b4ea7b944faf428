"""The language that the models write: steps in prefix notation, one token for each node.

A token is an index into SYMBOLS or, past their end, a placeholder for one of the question's
mentions. So a model never spells a number, and cannot miscopy one. In a named plan, each step's
expression is followed by two words of the question.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quod.translate.t5.operations import CONSTANTS, OPERATIONS
from quod.translate.t5.question import Question

MAX_STEPS = 9
MAX_TOKENS = 64
NAME_WORDS = 2
_MAX_ARITY = 3

END = 0  # also stands before the first token
SYMBOLS = ("end", *OPERATIONS, *CONSTANTS, *(f"back {n}" for n in range(1, MAX_STEPS)))
TOKENS = {symbol: token for token, symbol in enumerate(SYMBOLS)}
FIRST_BACK = TOKENS["back 1"]  # the step before this one
FIRST_MENTION = len(SYMBOLS)
ROLES = 1 + NAME_WORDS + _MAX_ARITY * len(OPERATIONS)
_ARITIES = {TOKENS[name]: operation.arity for name, operation in OPERATIONS.items()}


@dataclass(frozen=True)
class Term:
    token: int
    arguments: tuple["Term", ...] = ()

    def walk(self) -> Iterator["Term"]:
        yield self
        for argument in self.arguments:
            yield from argument.walk()


@dataclass(frozen=True)
class Step:
    term: Term
    name: tuple[int, ...] = ()


Plan = tuple[Step, ...]


@dataclass(frozen=True)
class Place:
    """Where a writer stands in the grammar."""

    named: bool
    steps: int = 0  # how many have been begun
    awaited: tuple[int, ...] = ()  # the roles that the step still lacks, the next one last

    @property
    def role(self) -> int:
        """What the next token is: a step's start, a word of its name, or a certain argument."""
        return self.awaited[-1] if self.awaited else 0

    @property
    def is_naming(self) -> bool:
        return 0 < self.role <= NAME_WORDS

    def after(self, token: int) -> "Place":
        name = tuple(range(NAME_WORDS, 0, -1)) if self.named else ()
        rest = self.awaited[:-1] if self.awaited else name
        first = 1 + NAME_WORDS + _MAX_ARITY * (token - 1)
        arguments = range(first, first + _ARITIES.get(token, 0))
        return Place(self.named, self.steps + (not self.awaited), (*rest, *reversed(arguments)))

    def allowed(self, question: Question) -> list[range]:
        first_word = FIRST_MENTION + len(question.numbers)
        if self.is_naming:
            return [range(first_word, first_word + len(question.words))]
        if self.awaited:
            return [range(1, FIRST_BACK + self.steps - 1), range(FIRST_MENTION, first_word)]
        last = len(OPERATIONS) if self.steps < MAX_STEPS else END
        return [range(END if self.steps else 1, last + 1)]


def to_tokens(plan: Plan) -> list[int]:
    steps = ([*(term.token for term in step.term.walk()), *step.name] for step in plan)
    return [*(token for step in steps for token in step), END]


def from_tokens(tokens: Sequence[int], named: bool) -> Plan:
    stream = iter(tokens)

    def term(token: int) -> Term:
        return Term(token, tuple(term(next(stream)) for _ in range(_ARITIES.get(token, 0))))

    steps = []
    while (token := next(stream)) != END:
        steps.append(Step(term(token), tuple(next(stream) for _ in range(NAME_WORDS * named))))
    return tuple(steps)


def estimate(plan: Plan, question: Question) -> float | None:
    """The last step's value in floating point, or None if a step has no value."""
    values: list[float] = []

    def value(term: Term) -> float:
        if term.token >= FIRST_MENTION:
            return float(question.numbers[term.token - FIRST_MENTION].text)
        if term.token >= FIRST_BACK:
            return values[FIRST_BACK - term.token - 1]
        if not term.arguments:
            return CONSTANTS[SYMBOLS[term.token]]
        return float(OPERATIONS[SYMBOLS[term.token]].estimate(*map(value, term.arguments)))

    try:
        for step in plan:
            values.append(value(step.term))
    except (ArithmeticError, ValueError, IndexError):
        return None
    return values[-1] if values and all(map(math.isfinite, values)) else None
