"""Deductions, formulas and puzzles: proofs, and countermodels where there is no proof."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Judgement
from quod.core.tool import Context, Solution
from quod.tools.logic.exercises import Exercise, read_exercise

if TYPE_CHECKING:
    from quod.tools.logic.problem import Problem

__all__ = ["TOOL"]


class LogicTool:
    name = "logic"
    priority = 40

    def read(self, text: str, context: Context) -> "Problem | Exercise | None":
        from quod.tools.logic.read import read_problem

        if exercise := read_exercise(text):
            return exercise
        problem = read_problem(text)
        if problem and problem.needs_proof:
            try:
                next(self.solve(problem, context))
            except UnsolvedError:
                return None  # their meaning may settle what logic cannot
        return problem

    def solve(self, task: "Problem | Exercise", context: Context) -> Iterator[Solution]:
        if isinstance(task, Exercise):
            yield task.solve(context.deadline)
            return
        from quod.tools.logic.solve.answers import answer

        yield answer(task, context.deadline)

    def check(
        self, task: "Problem | Exercise", solution: Solution, context: Context
    ) -> list[Check]:
        if isinstance(task, Exercise):
            return [task.check(solution, context.deadline)]
        from quod.tools.logic.check.audit import audit

        return audit(task, solution.value, context.deadline)

    def judge(
        self, task: "Problem | Exercise", solution: Solution | None, answer: str, context: Context
    ) -> Judgement | None:
        if isinstance(task, Exercise):
            return task.judge(solution, answer, context.deadline) if solution else None
        from quod.tools.logic.judge import judge

        return judge(task, solution, answer, context.deadline)


TOOL = LogicTool()
