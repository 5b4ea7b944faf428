"""Runs a problem in this process."""

from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.tool import Context, Solution
from quod.tools.constraints import language


def read(text):
    return language.read(text, Context(Deadline(120)))


@dataclass
class Run:
    task: object
    solution: Solution
    checks: list

    @property
    def checked(self):
        return any(check.status == "passed" and check.complete for check in self.checks)

    @property
    def conflict(self):
        return [step.text for step in self.solution.steps[-1].children]


def run(text):
    task, context = read(text), Context(Deadline(120))
    assert task is not None, "declined"
    solution = next(task.solve(context))
    checks = task.check(solution, context)
    assert not [check for check in checks if check.status == "failed"]
    return Run(task, solution, checks)
