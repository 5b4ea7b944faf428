"""Ollama's own protocol, the only one of its three that can set the context length."""

import json
import uuid
from typing import Any

import httpx2

from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.models.base import Finish, Message, OnText, Reply, Request, ToolCall, Usage
from quod.models.faults import MISSHAPEN, ServerError
from quod.models.providers import Endpoint, refuse_cloud_model
from quod.models.remote import wanted
from quod.models.thinking import ThinkSplitter
from quod.models.transport import fetch_json, network_error, open_client


class OllamaWire:
    def __init__(self, endpoint: Endpoint, settings: Settings, deadline: Deadline) -> None:
        self._endpoint = endpoint
        self._model = settings.model
        card = _describe(endpoint, settings, deadline)
        if card.get("remote_host"):
            refuse_cloud_model(settings)
        try:
            facts = card.get("model_info") or {}
            architecture = facts.get("general.architecture")
            longest = facts.get(f"{architecture}.context_length") or settings.context_tokens
            self._context: int = min(settings.context_tokens, longest)
            self.thinks = "thinking" in (card.get("capabilities") or ())
        except MISSHAPEN:
            raise ServerError("garbled") from None
        self._has_levels = architecture == "gptoss"  # which ignores true and false

    async def send(self, request: Request, omit: frozenset[str], emit: OnText) -> Reply:
        try:
            async with (
                open_client(self._endpoint) as client,
                client.stream("POST", "/api/chat", json=self._body(request, omit)) as response,
            ):
                if not response.is_success:
                    await response.aread()
                    status = response.status_code
                    raise ServerError.from_response(status, response.text, response.headers)
                try:
                    reply = await _read(response, emit)
                except MISSHAPEN:
                    raise ServerError("garbled") from None
        except httpx2.HTTPError as error:
            raise network_error(error) from None
        # Versions that do not know `truncate` cut the prompt to fit and say nothing.
        if reply.usage.input_tokens >= self._context:
            raise ServerError("too_long", f"its context is {self._context} tokens")
        return reply

    def _body(self, request: Request, omit: frozenset[str]) -> dict[str, Any]:
        options = {name: wanted(request, omit, name) for name in ("temperature", "seed", "stop")}
        options |= {"num_ctx": self._context, "num_predict": request.max_tokens}
        names = {call.id: call.name for turn in request.messages for call in turn.tool_calls}
        body = {
            "model": self._model,
            "messages": [_turn(message, names) for message in request.messages],
            "tools": [{"type": "function", "function": vars(tool)} for tool in request.tools],
            "format": wanted(request, omit, "json_schema"),
            "think": self._think(wanted(request, omit, "reasoning_effort")),
            "options": {name: value for name, value in options.items() if value is not None},
            "truncate": False,
            "shift": False,
        }
        return {name: value for name, value in body.items() if value not in (None, [])}

    def _think(self, effort: str | None) -> bool | str | None:
        if effort is None or not self.thinks:
            return None
        if self._has_levels:
            return "low" if effort == "none" else effort
        return effort != "none"


def _describe(endpoint: Endpoint, settings: Settings, deadline: Deadline) -> dict[str, Any]:
    try:
        return fetch_json(endpoint, "/api/show", deadline, json={"model": settings.model})
    except ServerError as error:
        # A gateway may pass only the chat route, which then reports any real fault itself.
        # `local_only` cannot do without the answer.
        no_route = error.kind == "missing" and "model" not in error.detail
        if (no_route or error.kind in ("busy", "failed")) and not settings.local_only:
            return {}
        raise


def _turn(message: Message, tool_names: dict[str, str]) -> dict[str, Any]:
    turn: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_calls:
        turn["tool_calls"] = [
            {"id": call.id, "function": {"name": call.name, "arguments": _object(call.arguments)}}
            for call in message.tool_calls
        ]
        if isinstance(message.native, str):
            turn["thinking"] = message.native
    if message.tool_call_id:
        turn["tool_call_id"] = message.tool_call_id
        turn["tool_name"] = tool_names.get(message.tool_call_id, "")
    return turn


def _object(arguments: str) -> dict[str, Any]:
    try:
        value = json.loads(arguments)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


async def _read(response: httpx2.Response, emit: OnText) -> Reply:
    splitter = ThinkSplitter(emit)
    calls: list[ToolCall] = []
    async for line in response.aiter_lines():
        if not line.strip():
            continue
        chunk = _object(line)
        if not chunk:
            raise ServerError("garbled")
        if chunk.get("error"):
            raise ServerError.from_response(200, chunk)
        message = chunk.get("message") or {}
        splitter.add_reasoning(message.get("thinking") or "")
        splitter.feed(message.get("content") or "")
        for call in message.get("tool_calls") or ():
            function = call.get("function") or {}
            name, arguments = function.get("name", ""), json.dumps(function.get("arguments") or {})
            calls.append(
                ToolCall(call.get("id") or f"call_{uuid.uuid4().hex[:8]}", name, arguments)
            )
        if chunk.get("done"):
            text, reasoning = splitter.close()
            finish: Finish = "tool_calls" if calls else "stop"
            if chunk.get("done_reason") == "length":
                finish = "length"
            usage = Usage(*(int(chunk.get(n) or 0) for n in ("prompt_eval_count", "eval_count")))
            return Reply(text, reasoning, finish, tuple(calls), usage, native=reasoning or None)
    raise ServerError("broken")
