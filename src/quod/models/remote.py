"""What every served model needs: retries, rejected parameters, and thinking that does not end."""

import random
import re
import time
from dataclasses import replace
from typing import Any, Protocol

from quod.core.deadline import POLL_SECONDS, Deadline
from quod.core.settings import Settings
from quod.models.base import Channel, Message, OnText, Reply, Request, Usage
from quod.models.faults import ServerError
from quod.models.providers import Endpoint
from quod.models.transport import run_exchange

MAX_TRIES = 4
FIRST_WAIT_SECONDS = 0.5
MAX_WAIT_SECONDS = 60.0
_SMALLEST_CONTEXT = 1000
_NOTES_CHARACTERS = 6000

# The fields of a request that it can do without, and what servers call them when they object.
_OPTIONAL = {
    "temperature": re.compile(r"\btemperature\b"),
    "seed": re.compile(r"\bseed\b"),
    "stop": re.compile(r"\bstop(_?sequences)?\b", re.I),
    "json_schema": re.compile(r"response_format|json_schema|output_config\.format|text\.format"),
    "reasoning_effort": re.compile(r"reasoning|\bthink|\beffort\b", re.I),
}


class Wire(Protocol):
    """One provider's protocol."""

    @property
    def thinks(self) -> bool:
        """Whether the model is known to reason before it answers."""

    async def send(self, request: Request, omit: frozenset[str], emit: OnText) -> Reply:
        """One exchange, without the request's fields named in `omit`. Raises ServerError."""


class RemoteModel:
    grammars = False

    def __init__(self, wire: Wire, endpoint: Endpoint, settings: Settings) -> None:
        self.name = f"{endpoint.provider.name}/{settings.model}"
        self._wire = wire
        self._endpoint = endpoint
        self._settings = settings
        self._thinks = wire.thinks
        self._rejected: frozenset[str] = frozenset()

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        expected = self._thinks
        reply = self._ask(request, expected, deadline, on_text)
        self._thinks = self._thinks or bool(reply.reasoning) or _unfinished(reply)
        if _unfinished(reply) and not expected and (request.thinking_tokens or request.stop):
            reply = _after(reply, self._ask(request, True, deadline, on_text))
        if _unfinished(reply) and reply.reasoning and request.thinking_tokens:
            reply = _after(reply, self._ask(_conclude(request, reply), True, deadline, on_text))
        return reply

    def _ask(
        self, request: Request, thinks: bool, deadline: Deadline, on_text: OnText | None
    ) -> Reply:
        sent = request
        if thinks:
            # A server would also stop at these strings inside the reasoning.
            sent = replace(
                request, stop=(), max_tokens=request.max_tokens + request.thinking_tokens
            )
        shown = _Shown(on_text, request)
        reply = self._send_until_answered(sent, deadline, shown)
        cuts = [at for stop in request.stop if (at := reply.text.find(stop)) >= 0]
        if cuts:
            return replace(reply, text=reply.text[: min(cuts)], finish="stop", native=None)
        shown.flush()
        return reply

    def _send_until_answered(self, request: Request, deadline: Deadline, shown: "_Shown") -> Reply:
        tries = 0
        while True:
            omit = self._rejected
            try:
                return self._send(request, omit, deadline, shown)
            except ServerError as caught:
                error = caught
            if error.kind == "filtered":
                return Reply("", finish="refusal")
            if error.kind == "rejected" and (unwanted := _objection(error, request, omit)):
                self._rejected |= {unwanted}
                continue
            tries += 1
            backoff = FIRST_WAIT_SECONDS * 2 ** (tries - 1) * random.uniform(0.8, 1)
            wait = error.retry_after or backoff
            hopeless = not error.passing or (error.kind == "down" and self._endpoint.local)
            too_late = wait > min(MAX_WAIT_SECONDS, deadline.remaining)
            # Text that has been shown cannot be taken back.
            if hopeless or too_late or shown.started or tries == MAX_TRIES:
                # Raised outside the `except`, so that nothing holding the key is chained to it.
                raise error.explain(self._endpoint, self._settings)
            _sleep(wait, deadline)

    def _send(
        self, request: Request, omit: frozenset[str], deadline: Deadline, shown: "_Shown"
    ) -> Reply:
        reply = run_exchange(lambda emit: self._wire.send(request, omit, emit), deadline, shown)
        # Every word takes a token at least, so fewer tokens than words means a cut prompt.
        words = sum(len(message.content.split()) for message in request.messages)
        if _SMALLEST_CONTEXT <= reply.usage.input_tokens < 0.9 * words:
            raise ServerError("too_long", f"the server kept {reply.usage.input_tokens} tokens")
        wrote = reply.text or reply.reasoning or reply.tool_calls or reply.usage.output_tokens
        if not wrote and reply.finish == "stop":
            raise ServerError("empty")
        return reply


class _Shown:
    """Passes text on to the caller, and ends the answer at a stop string."""

    def __init__(self, on_text: OnText | None, request: Request) -> None:
        self.started = False
        self._on_text = on_text
        self._stops = request.stop
        self._held = ""
        self._stopped = False

    def __call__(self, channel: Channel, text: str) -> None:
        if self._on_text is None or self._stopped:
            return
        self.started = True
        if channel == "answer" and self._stops:
            text = self._held + text
            cuts = [at for stop in self._stops if (at := text.find(stop)) >= 0]
            self._stopped = bool(cuts)
            end = min(cuts, default=max(0, len(text) - max(map(len, self._stops)) + 1))
            text, self._held = text[:end], text[end:]
        if text:
            self._on_text(channel, text)

    def flush(self) -> None:
        if self._on_text and self._held and not self._stopped:
            self._on_text("answer", self._held)


def wanted(request: Request, omit: frozenset[str], name: str) -> Any:
    """An optional field of the request, or None if it is unset or the server rejects it."""
    value = getattr(request, name)
    return None if name in omit or (name == "stop" and not value) else value


def _objection(error: ServerError, request: Request, omit: frozenset[str]) -> str | None:
    for name, words in _OPTIONAL.items():
        if wanted(request, omit, name) is not None and words.search(error.detail):
            return name
    return None


def _unfinished(reply: Reply) -> bool:
    """Whether the model only thought. Some providers hide the thought and report just the cut."""
    if reply.text.strip() or reply.tool_calls or reply.finish == "refusal":
        return False
    return bool(reply.reasoning) or reply.finish == "length"


def _conclude(request: Request, reply: Reply) -> Request:
    turns = [
        Message("assistant", f"My notes so far:\n{reply.reasoning[-_NOTES_CHARACTERS:]}"),
        Message("user", "Think no further. Give your reply now, in the form that I asked for."),
    ]
    return replace(
        request,
        messages=[*request.messages, *turns],
        reasoning_effort="none",
        thinking_tokens=request.thinking_tokens // 4,
    )


def _after(first: Reply, second: Reply) -> Reply:
    """The second reply, with the usage of both."""
    a, b = first.usage, second.usage
    cost = None if a.cost is None or b.cost is None else a.cost + b.cost
    usage = Usage(a.input_tokens + b.input_tokens, a.output_tokens + b.output_tokens, cost)
    return replace(second, reasoning=second.reasoning or first.reasoning, usage=usage)


def _sleep(seconds: float, deadline: Deadline) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        deadline.enforce()
        time.sleep(min(left, POLL_SECONDS))
