"""Offers text to the tools, and runs the one that reads it. This runs inside a worker."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from quod.core.errors import InputError, LimitError, OutOfTimeError, QuodError, UnsolvedError
from quod.core.result import Check, Evidence, Result
from quod.core.settings import debugging
from quod.core.tool import Context, Solution, Tool, installed_tools
from quod.core.trace import Tracer, event_to_dict
from quod.core.worker_loop import Job
from quod.notation.errors import UndefinedError
from quod.notation.options import split_options
from quod.tools.errors import AmbiguityError, BeyondRulesError

NO_SOLUTION = "no solution"
# What these read, a later tool could only misread: algebra takes `2 m` for a product.
_SOLE_READERS = ("programs", "quantities")

# What is wrong with the problem itself, so that no other reader could do better.
Flaw = Literal["too large", "faulty"]


@dataclass
class Attempt:
    """What one tool made of the text."""

    result: Result
    tool: Tool[Any] | None = None
    task: Any = None
    solution: Solution | None = None
    flaw: Flaw | None = None


def job_context(
    job: Job, prefix: str, names: dict[str, str], proof: str | None, **options: Any
) -> Context:
    tracer = Tracer(lambda event: job.send({"event": event_to_dict(event)}), prefix)
    return Context(job.deadline, tracer, names, proof, **options)


def run(job: Job, text: str, only: list[str], context: dict[str, Any]) -> dict[str, Any] | None:
    """The worker's entry point; None if no tool reads the text."""
    found = attempt(text, job_context(job, **context), job, only)
    if found is None:
        return None
    return {
        "result": found.result.to_dict(),
        "names": found.solution.names if found.solution else {},
        "flaw": found.flaw,
    }


def attempt(text: str, context: Context, job: Job, only: list[str]) -> Attempt | None:
    """`only` names the tools that may read the text; empty means all.

    What one tool reads but cannot solve is offered to those after it.
    """
    tools = [tool for tool in installed_tools() if not only or tool.name in only]
    first = _attempt(text, context, job, tools)
    if first is None or first.tool is None or first.result.answered or first.flaw:
        return first
    later = tools[tools.index(first.tool) + 1 :]
    if not later or first.tool.name in _SOLE_READERS or context.deadline.remaining < 1:
        return first
    second = _attempt(text, context, job, later)
    return second if second and second.result.answered else first


def _attempt(text: str, context: Context, job: Job, tools: list[Tool[Any]]) -> Attempt | None:
    try:
        read = _read(text, context, tools)
        return _solve(text, *read, context, job) if read else None
    except InputError as error:
        return Attempt(Result(text, "invalid", reason=str(error)), flaw=_flaw(error))


def _flaw(error: Exception) -> Flaw | None:
    if isinstance(error, BeyondRulesError):
        return None
    if isinstance(error, LimitError):
        return "too large"
    return "faulty" if isinstance(error, InputError | UndefinedError) else None


def _read(text: str, context: Context, tools: list[Tool[Any]]) -> tuple[Tool[Any], Any] | None:
    fault: InputError | None = None
    with context.tracer.step("read", "rules", why="Read the text by rules.", input=text) as step:
        for tool in tools:
            try:
                task = tool.read(text, context)
            except (LimitError, AmbiguityError):
                raise
            except InputError as error:
                fault = fault or error  # it may still be sound in a later tool's language
                continue
            except Exception as error:
                step.output += f"The {tool.name} reader failed: {_describe(error)}\n"
                continue
            if task is not None and not _swallows_options(text, task.reading):
                step.tool, step.output = tool.name, task.reading
                return tool, task
        if fault:
            raise fault
        step.output += "No rule accounts for the whole text."
    return None


def _swallows_options(text: str, reading: str) -> bool:
    """`2x > 6 (A) x > 3 (B) x < 3` is also a chain of inequalities, with A and B as factors."""
    choices = split_options(text) if "(A)" in text else None
    if choices is None or any(option.text.startswith("=") for option in choices.options):
        return False
    return split_options(reading) is None


def _solve(text: str, tool: Tool[Any], task: Any, context: Context, job: Job) -> Attempt:
    tracer = context.tracer
    # If the deadline kills this process, the caller keeps the latest provisional result.
    unsolved = Result(text, "unsolved", reading=task.reading)
    job.send({"provisional": unsolved.to_dict()})
    candidates = _candidates(tool, task, context)
    try:
        while True:
            why = f"Solve the reading with the {tool.name} tool."
            with tracer.step(
                "execute", tool.name, why=why, input=task.reading, needs=tracer.last()
            ) as step:
                solution = next(candidates)
                step.output = solution.answer or NO_SOLUTION
                step.why = solution.method or why
            if not getattr(tool, "answers_need_check", False):
                cut_short = Check("independent check", "inconclusive", "The time limit came first.")
                job.send({"provisional": result_of(text, task, solution, [cut_short]).to_dict()})
            checks = _check(tool, task, solution, context)
            failed = [check for check in checks if check.status == "failed"]
            if not failed:
                return Attempt(result_of(text, task, solution, checks), tool, task, solution)
            unsolved.checks += failed
            job.send({"provisional": unsolved.to_dict()})
    except InputError:
        raise
    except Exception as error:
        unsolved.reason, flaw = _describe(error), _flaw(error)
    if unsolved.checks:
        unsolved.reason = f"The solver's answer failed its check. {unsolved.checks[-1].detail}"
    return Attempt(unsolved, tool, task, flaw=flaw)


def _candidates(tool: Tool[Any], task: Any, context: Context) -> Iterator[Solution]:
    yield from tool.solve(task, context)
    raise UnsolvedError(f"The {tool.name} tool has no method that solves this.")


def _check(tool: Tool[Any], task: Any, solution: Solution, context: Context) -> list[Check]:
    tracer = context.tracer
    why = "Test the answer by an independent method."
    claim = solution.answer or NO_SOLUTION
    with tracer.step("check", tool.name, why=why, input=claim, needs=tracer.last()) as step:
        try:
            checks = tool.check(task, solution, context)
        except Exception as error:
            checks = [Check("independent check", "inconclusive", _describe(error))]
        step.failed = any(check.status == "failed" for check in checks)
        lines = [f"{check.method}: {check.status}. {check.detail}".strip() for check in checks]
        step.output = "\n".join(lines) or "No independent method applies."
    return checks


def result_of(text: str, task: Any, solution: Solution, checks: list[Check]) -> Result:
    confirmed = any(check.status == "passed" and check.complete for check in checks)
    evidence: Evidence = "checked" if confirmed else "computed"
    return Result(
        text,
        "no_solution" if solution.answer is None else "solved",
        answer=solution.answer,
        latex=solution.latex,
        decimal=solution.decimal,
        unit=solution.unit,
        option_text=solution.option_text,
        witness=solution.witness,
        evidence=evidence,
        reading=task.reading,
        assumptions=solution.assumptions,
        checks=checks,
        steps=solution.steps,
        figure=solution.figure,
    )


def _describe(error: Exception) -> str:
    if isinstance(error, OutOfTimeError):
        return "The time limit ran out. A larger --timeout may help."
    if isinstance(error, QuodError):
        return str(error)
    if isinstance(error, MemoryError | RecursionError):
        return "The problem needs more memory than a solver is allowed."
    if debugging():
        raise error
    return f"A fault in Quod: {type(error).__name__}: {error}"
