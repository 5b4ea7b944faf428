"""The two tools, and how a call runs: on a thread, with progress, until it is cancelled."""

import asyncio
import itertools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from quod.core.deadline import Deadline
from quod.core.errors import QuodError
from quod.core.result import Result
from quod.core.settings import Settings
from quod.core.trace import Event, Notice, Progress, StageStarted, log_notices
from quod.mcp import descriptions
from quod.pipeline.judge import judge_answer
from quod.pipeline.run import solve_problem

_T = TypeVar("_T")
_Problem = Annotated[str, Field(description="One problem, best given in a reading language.")]
_Answer = Annotated[
    str, Field(description="A final answer, or working, a step a line.", coerce_numbers_to_str=True)
]
_UseModel = Annotated[
    bool | None,
    Field(description="false forbids Quod's own small model, which is slow and reads worse."),
]
_Timeout = Annotated[float | None, Field(gt=0, le=1e9, description="The time limit, in seconds.")]
# A plot's points and the trace would cost the caller thousands of tokens.
_LEFT_OUT = ("figure", "trace")


def create_server(settings: Settings) -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "quod", instructions=descriptions.SERVER, version=version("quod"), log_level="WARNING"
    )
    harmless = ToolAnnotations(read_only_hint=True, open_world_hint=False)

    def chosen(use_model: bool | None, timeout: float | None) -> Settings:
        allowed = settings.use_model and use_model is not False
        return replace(settings, use_model=allowed, timeout=timeout or settings.timeout)

    @server.tool(title="Solve a problem", description=descriptions.SOLVE, annotations=harmless)
    async def solve(
        context: Context, problem: _Problem, use_model: _UseModel = None, timeout: _Timeout = None
    ) -> dict[str, Any]:
        result = await _run(context, solve_problem, [problem], chosen(use_model, timeout))
        if result.outcome == "invalid":
            raise ToolError(result.reason)
        return _brief(result)

    @server.tool(title="Check an answer", description=descriptions.CHECK, annotations=harmless)
    async def check(
        context: Context,
        problem: _Problem,
        answer: _Answer,
        use_model: _UseModel = None,
        timeout: _Timeout = None,
    ) -> dict[str, Any]:
        judgement = await _run(context, judge_answer, [problem, answer], chosen(use_model, timeout))
        if judgement.result and judgement.result.outcome == "invalid":
            raise ToolError(judgement.reason)
        return {**judgement.to_dict(), "result": judgement.result and _brief(judgement.result)}

    return server


def _brief(result: Result) -> dict[str, Any]:
    return {name: value for name, value in result.to_dict().items() if name not in _LEFT_OUT}


async def _run(
    context: Context, function: Callable[..., _T], texts: list[str], settings: Settings
) -> _T:
    loop = asyncio.get_running_loop()
    deadline = Deadline(settings.timeout)
    count = itertools.count(1)

    def listener(event: Event) -> None:
        log_notices(event)  # a client that asks for no progress would otherwise never know
        if (message := _in_words(event)) and not deadline.cancelled:
            report = context.report_progress(next(count), None, message)
            asyncio.run_coroutine_threadsafe(report, loop)

    work = partial(function, *texts, settings, deadline=deadline, listener=listener)
    # Its own thread: in a shared pool's queue it could wait far past its time limit.
    thread = ThreadPoolExecutor(1)
    try:
        return await loop.run_in_executor(thread, work)
    except QuodError as error:
        raise ToolError(str(error)) from None
    finally:
        deadline.cancel()  # a call that the client cancelled must not keep its solver
        thread.shutdown(wait=False)


def _in_words(event: Event) -> str | None:
    match event:
        case StageStarted():
            return event.why
        case Notice():
            return event.text
        case Progress():
            return f"{event.label}: {event.done / max(event.total, 1):.0%}"
    return None
