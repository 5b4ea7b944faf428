"""Runs the tools in this process, as a worker would."""

from types import SimpleNamespace

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.pipeline.attempt import attempt

_SILENT_JOB = SimpleNamespace(send=lambda message: None)


def context(names=None):
    return Context(Deadline(60), names=names or {})


def run(text, tool="quantities", within=None):
    """None if the tool declines."""
    return attempt(text, within or context(), _SILENT_JOB, [tool])


def shown(result):
    return f"{result.answer} {result.unit}" if result.unit else result.answer


def assert_checked(text, expected, tool="quantities"):
    """The answer is right and confirmed, and the reading gives it again."""
    found = run(text, tool)
    assert found, "declined"
    result = found.result
    assert (shown(result), result.evidence) == (expected, "checked"), result.reason or result.checks
    assert shown(run(result.reading, tool).result) == expected, result.reading
