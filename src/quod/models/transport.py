"""Runs one exchange with a server so that a deadline can stop it at any point."""

import asyncio
import functools
import queue
import ssl
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import httpx2

from quod.core.deadline import POLL_SECONDS, Deadline
from quod.models.base import Channel, OnText
from quod.models.faults import ServerError
from quod.models.providers import Endpoint

T = TypeVar("T")

CONNECT_SECONDS = 10.0


def run_exchange(
    exchange: Callable[[OnText], Awaitable[T]], deadline: Deadline, on_text: OnText | None = None
) -> T:
    """Text reaches `on_text` on the caller's thread. Leaving early closes the connection."""
    deadline.enforce()
    pieces: queue.SimpleQueue[tuple[Channel, str] | None] = queue.SimpleQueue()
    outcome: Future[T] = Future()
    abandoned = threading.Event()

    async def supervise() -> None:
        async def attempt() -> T:
            return await exchange(lambda channel, text: pieces.put((channel, text)))

        task = asyncio.create_task(attempt())
        while not task.done():
            await asyncio.wait([task], timeout=POLL_SECONDS)
            if abandoned.is_set():
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)
                return
        if error := task.exception():
            outcome.set_exception(error)
        else:
            outcome.set_result(task.result())
        pieces.put(None)

    # Its own thread, since the caller's may already run an event loop, as a notebook's does.
    threading.Thread(target=lambda: asyncio.run(supervise()), daemon=True).start()
    try:
        while True:
            deadline.enforce()
            try:
                piece = pieces.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if piece is None:
                return outcome.result()
            if on_text:
                on_text(*piece)
    finally:
        abandoned.set()


def client_options(endpoint: Endpoint) -> dict[str, Any]:
    # A redirect would carry the key elsewhere, and a proxy would take local calls off the machine.
    return {"follow_redirects": False, "trust_env": not endpoint.local, "verify": _certificates()}


def open_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        base_url=endpoint.base_url,
        headers=endpoint.headers,
        timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
        **client_options(endpoint),
    )


def fetch_json(endpoint: Endpoint, path: str, deadline: Deadline, **options: Any) -> dict[str, Any]:
    """GET, or POST when `json` is given. Raises ServerError."""

    async def exchange(_emit: OnText) -> dict[str, Any]:
        try:
            async with open_client(endpoint) as client:
                method = "POST" if "json" in options else "GET"
                response = await client.request(method, path, **options)
        except httpx2.HTTPError as error:
            raise network_error(error) from None
        if not response.is_success:
            raise ServerError.from_response(response.status_code, response.text, response.headers)
        try:
            body = response.json()
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise ServerError("garbled")
        return body

    return run_exchange(exchange, deadline)


def network_error(error: httpx2.HTTPError) -> ServerError:
    unreached = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
    return ServerError("down" if unreached else "broken", str(error))


@functools.cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
