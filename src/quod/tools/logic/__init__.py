"""Deductions, formulas and puzzles: proofs, and countermodels where there is no proof."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution

if TYPE_CHECKING:
    from quod.tools.logic.problem import Problem

__all__ = ["TOOL"]


class LogicTool:
    name = "logic"
    priority = 40

    def read(self, text: str, context: Context) -> "Problem | None":
        from quod.tools.logic.read import read_problem

        problem = read_problem(text)
        if problem and problem.needs_proof:
            try:
                next(self.solve(problem, context))
            except UnsolvedError:
                return None  # their meaning may settle what logic cannot
        return problem

    def solve(self, task: "Problem", context: Context) -> Iterator[Solution]:
        from quod.tools.logic.solve.answers import answer

        yield answer(task, context.deadline)

    def check(self, task: "Problem", solution: Solution, context: Context) -> list[Check]:
        from quod.tools.logic.check.audit import audit

        return audit(task, solution.value, context.deadline)

    def judge(
        self, task: "Problem", solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        from quod.tools.logic.judge import judge

        return judge(task, solution, answer, context.deadline)


TOOL = LogicTool()
