"""Runs the algebra tool through the pipeline, in this process."""

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.core.worker_loop import Job
from quod.pipeline import judge
from quod.pipeline.attempt import attempt


def context(names=None):
    return Context(Deadline(300), names=names or {})


def _job():
    return Job(Deadline(300), lambda message: None)


def attempted(problem, names=None):
    return attempt(problem, context(names), _job(), ["algebra"])


def solved(problem, names=None):
    found = attempted(problem, names)
    assert found is not None, f"declined: {problem}"
    return found.result


def judged(problem, answer):
    return judge.run(_job(), problem, answer, {"prefix": "", "names": {}, "proof": None})
