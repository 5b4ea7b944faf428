"""Runs a request's work on a thread, for as long as its client is there to take the reply."""

import asyncio
import contextlib
import json
import traceback
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from fastapi import Request
from fastapi.responses import Response, StreamingResponse

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import QuodError
from quod.core.settings import Settings, debugging
from quod.core.trace import Event, Listener, StageStarted, event_to_dict, ignore
from quod.models.base import Model
from quod.web import lanes
from quod.web.replies import json_reply, status_of

# Proxies close a stream that has been silent for a minute or so.
_HEARTBEAT_SECONDS = 15


@dataclass(frozen=True)
class Means:
    """What a piece of work is given."""

    deadline: Deadline
    listener: Listener
    model: Model


Work = Callable[[Means], dict[str, Any]]


class Jobs:
    def __init__(self) -> None:
        self.rules = lanes.Lane("the solvers", lanes.RULES_AT_ONCE, lanes.RULES_WAITING, 1)
        self.models = lanes.Lane("a model", lanes.MODELS_AT_ONCE, lanes.MODELS_WAITING, 10)
        workers.widen(lanes.MODELS_AT_ONCE * lanes.SOLVERS_FOR_A_MODEL)
        self._threads = ThreadPoolExecutor(self.rules.capacity + self.models.capacity, "quod-job")
        self._running: dict[asyncio.Task[None], Deadline] = {}

    def cancel_all(self) -> None:
        for deadline in list(self._running.values()):
            deadline.cancel("The server was stopped. Start it, and send the problem again.")

    async def reply(self, request: Request, settings: Settings, work: Work) -> Response:
        return json_reply(await self._start(request, settings, work, ignore))

    def stream(self, request: Request, settings: Settings, work: Work) -> Response:
        """Server-sent events: the trace as it happens, then one `result` or one `error`."""
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[Event | None] = asyncio.Queue()

        def listener(event: Event) -> None:
            with contextlib.suppress(RuntimeError):  # the server has shut down
                loop.call_soon_threadsafe(events.put_nowait, event)

        outcome = self._start(request, settings, work, listener)
        outcome.add_done_callback(lambda _: events.put_nowait(None))
        return StreamingResponse(
            _relay(events, outcome),
            media_type="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )

    def _start(
        self, request: Request, settings: Settings, work: Work, listener: Listener
    ) -> "asyncio.Future[dict[str, Any]]":
        place = lanes.Place(self.rules)
        deadline = Deadline(settings.timeout)
        model = lanes.QueuedModel(settings, deadline, listener, place, self.models)

        def follow(event: Event) -> None:
            # The trained T5 models run without ever touching `model`.
            if isinstance(event, StageStarted) and event.by == "model":
                model.take_turn()
            listener(event)

        def run() -> dict[str, Any]:
            try:
                place.wait(deadline)
                return work(Means(deadline, follow, model))
            except QuodError:
                raise
            except Exception as error:
                raise _unforeseen(error, settings) from None
            finally:
                place.leave()

        def finish(outcome: "asyncio.Future[dict[str, Any]]") -> None:
            watch.cancel()
            self._running.pop(watch).cancel()
            if not outcome.cancelled():
                outcome.exception()  # otherwise a fault that no client waited for is logged

        watch = asyncio.create_task(_cancel_on_hang_up(request, deadline))
        self._running[watch] = deadline
        outcome = asyncio.get_running_loop().run_in_executor(self._threads, run)
        outcome.add_done_callback(finish)
        return outcome


async def _cancel_on_hang_up(request: Request, deadline: Deadline) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    deadline.cancel()


async def _relay(
    events: "asyncio.Queue[Event | None]", outcome: "asyncio.Future[dict[str, Any]]"
) -> AsyncIterator[str]:
    while True:
        try:
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                event = await events.get()
        except TimeoutError:
            yield ":\n\n"
            continue
        if event is None:
            break
        yield _message(event.type, event_to_dict(event))
    try:
        yield _message("result", outcome.result())
    except QuodError as error:
        yield _message("error", {"status": status_of(error), "detail": str(error)})


def _message(name: str, data: dict[str, Any]) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


def _unforeseen(error: Exception, settings: Settings) -> QuodError:
    """Nobody has vetted a library's message, so it could hold the key."""
    text = "".join(traceback.format_exception(error)) if debugging() else repr(error)
    if key := (settings.api_key or "").strip(" \"'"):
        text = text.replace(key, "[key]")
    return QuodError(f"A fault in Quod: {text}")
