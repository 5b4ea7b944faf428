"""Runs the algebra tool in this process, as the pipeline would."""

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.pipeline.intake import accept
from quod.tools.algebra import TOOL


def context():
    return Context(Deadline(60))


def solved(problem):
    """The task, its first answer, and that answer's checks."""
    task = TOOL.read(accept(problem), context())
    assert task is not None, f"declined: {problem}"
    solution = next(iter(TOOL.solve(task, context())))
    return task, solution, TOOL.check(task, solution, context())
