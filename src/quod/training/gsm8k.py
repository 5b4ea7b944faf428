"""Turns a GSM8K solution's `<<48/2=24>>` annotations into a plan of named steps."""

import ast
import re
from collections.abc import Mapping
from itertools import pairwise

from quod.training.examples import Example, UnusableError, apply, constant, is_close, stated
from quod.translate.t5.plans import (
    FIRST_BACK,
    FIRST_MENTION,
    MAX_STEPS,
    TOKENS,
    Step,
    Term,
    estimate,
)
from quod.translate.t5.question import Question, read_question

_ANNOTATION = re.compile(r"<<([^=<>]*)=[^<>]*>>")
# A sum that the solution's author left without an annotation.
_BARE_SUM = re.compile(r"(?<![\w.)])(\(?[\d.]+\)?(?: *[-+*/] *\(?[\d.]+\)?)+) *= *[\d.]+(?![\w/])")
_OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}


def to_example(record: Mapping[str, str]) -> Example:
    solution, _, answer = record["answer"].rpartition("####")
    builder = _Builder(read_question(record["question"]))
    if not builder.question.words:
        raise UnusableError("no word can name a step")
    for line in solution.splitlines():
        if "<<" not in line:
            line = re.sub(r"(?<=\d) ?[x×] ?(?=\d)", "*", re.sub(r"[$,]", "", line))
        for found in (_ANNOTATION if "<<" in line else _BARE_SUM).finditer(line):
            builder.add(found[1], line[: found.start()], line[found.end() :])
    if not builder.values or not is_close(builder.values[-1], float(answer.replace(",", ""))):
        raise UnusableError("the steps do not reach the answer")
    if len(builder.used_steps) < len(builder.steps) - 1:
        raise UnusableError("a step is never used")
    return Example(builder.question, tuple(builder.steps))


class _Builder:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.steps: list[Step] = []
        self.values: list[float] = []
        self.used_steps: set[int] = set()
        self._used_numbers: set[int] = set()

    def add(self, expression: str, before: str, after: str) -> None:
        try:
            tree = ast.parse(expression.strip(), mode="eval").body
        except SyntaxError:
            raise UnusableError("a step is not arithmetic") from None
        if not isinstance(tree, ast.BinOp):
            return  # <<5=5>> only restates a number
        if len(self.steps) == MAX_STEPS:
            raise UnusableError("the plan is too long")
        self.steps.append(Step(self._term(tree), self._name(before, after)))
        if (value := estimate(tuple(self.steps), self.question)) is None:
            raise UnusableError("the steps do not reach the answer")
        self.values.append(value)

    def _term(self, tree: ast.expr) -> Term:
        match tree:
            case ast.BinOp(left, ast.Mult(), ast.Constant(0.01)):
                return apply("divide", self._term(left), Term(TOKENS["100"]))
            case ast.BinOp(left, ast.Div(), ast.Constant(100)) if not stated(100, self.question):
                return apply("from_percent", self._term(left))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return apply(_OPERATORS[type(operator)], self._term(left), self._term(right))
            case ast.Constant(int() | float() as value):
                term = self._source(value)
                self._used_numbers.update(part.token for part in term.walk())
                return term
        raise UnusableError("a step is not arithmetic")

    def _source(self, value: float) -> Term:
        results = [n for n, result in enumerate(self.values) if is_close(result, value)]
        fresh = [n for n in results if n not in self.used_steps]
        mention = stated(value, self.question, self._used_numbers)
        is_fresh = mention and mention.token not in self._used_numbers
        if mention and not fresh and (is_fresh or not results):
            return mention
        if results:
            self.used_steps.add(step := (fresh or results)[-1])
            return Term(FIRST_BACK + len(self.values) - 1 - step)
        if term := (value % 1 and self._fraction(value)) or constant(value):
            return term
        raise UnusableError("a number has no source")

    def _fraction(self, value: float) -> Term | None:
        """A decimal that the question gives as a percentage or a fraction."""
        one = Term(TOKENS["1"])
        if percent := stated(value * 100, self.question):
            return apply("from_percent", percent)
        numbers = enumerate((float(n.text) for n in self.question.numbers), FIRST_MENTION)
        for (first, top), (second, bottom) in pairwise(numbers):
            if is_close(top, value * bottom):
                return apply("divide", Term(first), Term(second))
        if part := stated(1 / value, self.question):
            return apply("divide", one, part)
        if percent := stated(abs(value - 1) * 100, self.question):
            return apply("add" if value > 1 else "subtract", one, apply("from_percent", percent))
        return None

    def _name(self, before: str, after: str) -> tuple[int, int]:
        """What the sentence is about, and what its result counts, in the question's words."""
        first = FIRST_MENTION + len(self.question.numbers)
        tokens = {w.text.removesuffix("s"): n for n, w in enumerate(self.question.words, first)}

        def known(text: str) -> list[int]:
            stems = (word.removesuffix("s") for word in re.findall("[a-z]+", text.lower()))
            return [tokens[stem] for stem in stems if stem in tokens]

        lead, tail = known(before), known(after)
        unit = (tail or lead[::-1] or [max(tokens.values())])[0]
        topics = [token for token in lead + tail if token != unit]
        taken = {token for step in self.steps for token in step.name}
        return min(topics, key=lambda token: token in taken, default=unit), unit
