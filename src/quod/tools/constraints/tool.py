"""The constraints tool. Each task carries its own solver and checks."""

from collections.abc import Iterable
from typing import Protocol

from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution


class ConstraintTask(Protocol):
    @property
    def reading(self) -> str: ...

    def solve(self, context: Context) -> Iterable[Solution]: ...

    def check(self, solution: Solution, context: Context) -> list[Check]: ...

    def judge(
        self, solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None: ...


class ConstraintTool:
    name = "constraints"
    priority = 50

    def read(self, text: str, context: Context) -> ConstraintTask | None:
        from quod.tools.constraints import catalogue, language

        text = text.replace("\r\n", "\n")
        return catalogue.read(text) or language.read(text, context)

    def solve(self, task: ConstraintTask, context: Context) -> Iterable[Solution]:
        return task.solve(context)

    def check(self, task: ConstraintTask, solution: Solution, context: Context) -> list[Check]:
        return task.check(solution, context)

    def judge(
        self, task: ConstraintTask, solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        return task.judge(solution, answer, context)
