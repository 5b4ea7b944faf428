"""Runs the logic tool in this process."""

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.tool import Context
from quod.tools.logic import TOOL

DECLINED = "declined"
CONTRADICTION = "contradiction in the premises"


def context():
    return Context(Deadline(60))


def solved(text):
    """The problem and its solution, which must pass a complete check."""
    problem = TOOL.read(text, context())
    assert problem, "the text was declined"
    solution = next(TOOL.solve(problem, context()))
    checks = TOOL.check(problem, solution, context())
    assert not [check for check in checks if check.status == "failed"]
    assert any(check.complete for check in checks), checks
    return problem, solution


def answer(text, again=True):
    """The checked answer, which its reading must give again; or DECLINED."""
    if TOOL.read(text, context()) is None:
        return DECLINED
    try:
        problem, solution = solved(text)
    except UnsolvedError:
        return DECLINED
    if again:
        assert solved(problem.reading)[1].answer == solution.answer
    return solution.answer or CONTRADICTION


def lines(steps):
    return [line for step in steps for line in [step.text, *lines(step.children)]]
