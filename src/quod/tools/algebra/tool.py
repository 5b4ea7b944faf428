"""The algebra tool: reads a request, and hands it to the kind of question that it names."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from quod.core.errors import InputError
from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution

if TYPE_CHECKING:
    from quod.tools.algebra.language import Task

MAX_CHARACTERS = 200_000
_OPENING = 200  # characters, in which a request's words stand

_WORD = re.compile(r"\\?[^\W\d_]{2,}")
_PLAIN_MATHEMATICS = re.compile(r"[\w\s+\-*/^=<>!.,;()\[\]{}|$\\−×÷·√≤≥≠°%]*")
_SUDOKU = re.compile(r"(?:[\d.]{9}\s*){9}")
_KEYWORDS = {"let", "given", "where", "for", "from", "to", "at", "as", "of", "and", "or", "by"}


class AlgebraTool:
    name = "algebra"
    priority = 30
    answers_need_check = True  # some solvers guess, so an answer whose check is cut short is void

    def read(self, text: str, context: Context) -> "Task | None":
        from quod.tools.algebra import english, language, layout
        from quod.tools.algebra.errors import UnreadableError

        if len(text) > MAX_CHARACTERS:
            if not _WORD.search(text, _OPENING):  # not a LimitError, as another tool may read it
                raise InputError(f"Mathematics is limited to {MAX_CHARACTERS:,} characters.")
            return None
        if _SUDOKU.fullmatch(text) or layout.is_misleading(text):
            return None
        fault = None
        try:
            if task := language.read(text, context.names):
                return task
        except UnreadableError as error:
            fault = error
        try:
            said = english.translate(text, context.names)
            if said and (task := language.read(said.formal, context.names)):
                task.assumptions = [*said.assumptions, *task.assumptions]
                task.presumes_answer = said.presumes_answer
                return task
        except UnreadableError:
            pass
        if fault and _is_plainly_formal(text):
            raise fault
        return None

    def solve(self, task: "Task", context: Context) -> Iterator[Solution]:
        from quod.tools.algebra.finishing import finished

        return finished(task, context)

    def check(self, task: "Task", solution: Solution, context: Context) -> list[Check]:
        from quod.tools.algebra.finishing import checked

        return checked(task, solution, context)

    def judge(
        self, task: "Task", solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        from quod.tools.algebra.judging import judge

        return judge(task, solution, answer, context)


def _is_plainly_formal(text: str) -> bool:
    """Whether a fault is a slip to report, and not a sign of prose that a model might read."""
    from quod.notation import NotationError, WordError, parse
    from quod.tools.algebra.registry import verbs

    known = _KEYWORDS | {word for verb in verbs() for word in verb.split()}
    if not _PLAIN_MATHEMATICS.fullmatch(text) or re.search(r"\.\s+\S|\.\.\.", text):
        return False
    for word in {word for word in _WORD.findall(text) if word.lower() not in known}:
        try:
            parse(f"{word}(1)" if word[0] != "\\" else word)
        except WordError:
            return False
        except NotationError:
            if word[0] == "\\" and word[1:] not in ("frac", "dfrac", "sqrt", "left", "right"):
                return False
    return True
