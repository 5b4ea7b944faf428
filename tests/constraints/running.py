"""Runs the constraints tool in this process."""

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.tools.constraints import TOOL, catalogue


def context(seconds=120):
    return Context(Deadline(seconds))


def problem(text):
    return catalogue.recognise(text).problem


def solve(text):
    """The solution, which must have passed a complete check."""
    task = catalogue.read(text)
    solution = next(iter(TOOL.solve(task, context())))
    checks = TOOL.check(task, solution, context())
    assert all(check.status == "passed" for check in checks), checks
    assert any(check.complete for check in checks), checks
    return solution


def finish(search):
    """Runs a generator to its end, and gives what it returns."""
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value
