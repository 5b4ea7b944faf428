"""The protocols of OpenAI, Anthropic, Gemini and OpenRouter, spoken through pydantic-ai."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import httpx2
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request_stream
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from quod.models.base import Finish, Message, OnText, Reply, Request, ToolCall, Usage
from quod.models.faults import MISSHAPEN, ServerError
from quod.models.providers import Endpoint
from quod.models.remote import wanted
from quod.models.sdk import build_model, open_sdk_client
from quod.models.thinking import ThinkSplitter

# Requests are written for any model, so a setting that one drops is no news to the user.
warnings.filterwarnings("ignore", category=exceptions.UnsupportedSettingWarning)
warnings.filterwarnings("ignore", message="Sampling parameters", category=UserWarning)

_LEAST_THINKING = 1024  # Anthropic rejects a smaller budget, and one that is not below the cap
_FINISHES: dict[str | None, Finish] = {"length": "length", "content_filter": "refusal"}


class HostedWire:
    def __init__(self, endpoint: Endpoint, model_name: str) -> None:
        self._endpoint = endpoint
        self._name = model_name
        profile = build_model(endpoint, model_name, open_sdk_client(endpoint, [])).profile
        # Anthropic's profile says that any model thinks, but other servers speak its protocol too.
        foreign = endpoint.provider.name == "anthropic" and "claude" not in model_name.lower()
        self.thinks = (endpoint.provider.cloud and not foreign) and bool(
            profile.get("supports_thinking") or profile.get("thinking_always_enabled")
        )

    async def send(self, request: Request, omit: frozenset[str], emit: OnText) -> Reply:
        splitter = ThinkSplitter(emit)
        if self._endpoint.provider.name == "anthropic" and request.max_tokens <= _LEAST_THINKING:
            request = replace(request, reasoning_effort="none")
        replies: list[httpx2.Response] = []
        try:
            async with open_sdk_client(self._endpoint, replies) as client:
                model = build_model(self._endpoint, self._name, client)
                async with model_request_stream(
                    model,
                    _history(request.messages),
                    model_settings=_settings(request, omit),
                    model_request_parameters=_parameters(request, omit, model),
                    instrument=False,
                ) as stream:
                    async for event in stream:
                        _relay(event, splitter)
                    response = stream.get()
            return _reply(response, *splitter.close())
        except (exceptions.AgentRunError, exceptions.UserError, httpx2.HTTPError) as error:
            # The SDKs report these two in as many ways as there are SDKs.
            if replies and replies[-1].is_redirect:
                raise ServerError("moved", f"HTTP {replies[-1].status_code}") from None
            if replies and _is_page(replies[-1]):
                raise ServerError("garbled") from None
            raise _server_error(error) from None
        except MISSHAPEN:
            if not replies:
                raise
            raise ServerError("garbled") from None


def _is_page(reply: httpx2.Response) -> bool:
    return reply.is_success and "html" in reply.headers.get("content-type", "")


def _settings(request: Request, omit: frozenset[str]) -> ModelSettings:
    settings = ModelSettings(max_tokens=request.max_tokens, max_retries=0)
    if (temperature := wanted(request, omit, "temperature")) is not None:
        settings["temperature"] = temperature
    if (seed := wanted(request, omit, "seed")) is not None:
        settings["seed"] = seed
    if stop := wanted(request, omit, "stop"):
        # Anthropic takes no blank string and OpenAI at most four; the caller applies them all.
        settings["stop_sequences"] = [text for text in stop if text.strip()][:4]
    if effort := wanted(request, omit, "reasoning_effort"):
        settings["thinking"] = False if effort == "none" else effort
        settings["thinking_summary"] = effort != "none"
    return settings


def _parameters(request: Request, omit: frozenset[str], model: Model) -> ModelRequestParameters:
    tools = [
        ToolDefinition(
            name=tool.name, description=tool.description, parameters_json_schema=tool.parameters
        )
        for tool in request.tools
    ]
    if request.json_schema is None:
        return ModelRequestParameters(function_tools=tools)
    enforced = "json_schema" not in omit and model.profile.get("supports_json_schema_output")
    return ModelRequestParameters(
        function_tools=tools,
        output_mode="native" if enforced else "prompted",
        output_object=OutputObjectDefinition(request.json_schema, name="reply"),
    )


def _history(turns: Sequence[Message]) -> list[messages.ModelMessage]:
    names = {call.id: call.name for turn in turns for call in turn.tool_calls}
    history: list[messages.ModelMessage] = []
    for turn in turns:
        if turn.role == "assistant":
            history.append(_response(turn))
            continue
        part: messages.ModelRequestPart
        if turn.role == "tool":
            call = turn.tool_call_id or ""
            part = messages.ToolReturnPart(names.get(call, ""), turn.content, tool_call_id=call)
        elif turn.role == "system":
            part = messages.SystemPromptPart(turn.content)
        else:
            part = messages.UserPromptPart(turn.content)
        # The results of parallel tool calls must share one turn.
        if history and isinstance(last := history[-1], messages.ModelRequest):
            last.parts = [*last.parts, part]
        else:
            history.append(messages.ModelRequest([part]))
    return history


def _response(turn: Message) -> messages.ModelResponse:
    if isinstance(turn.native, messages.ModelResponse):
        return turn.native
    text = [messages.TextPart(turn.content)] if turn.content else []
    calls = [messages.ToolCallPart(c.name, c.arguments, tool_call_id=c.id) for c in turn.tool_calls]
    return messages.ModelResponse([*text, *calls])


def _relay(event: messages.ModelResponseStreamEvent, splitter: ThinkSplitter) -> None:
    match event:
        case (
            messages.PartStartEvent(part=messages.TextPart(content=text))
            | messages.PartDeltaEvent(delta=messages.TextPartDelta(content_delta=text))
        ):
            splitter.feed(text)
        case (
            messages.PartStartEvent(part=messages.ThinkingPart(content=thought))
            | messages.PartDeltaEvent(delta=messages.ThinkingPartDelta(content_delta=thought))
        ):
            splitter.add_reasoning(thought or "")


def _reply(response: messages.ModelResponse, text: str, reasoning: str) -> Reply:
    details = response.provider_details or {}
    if response.finish_reason == "error":
        raise ServerError("failed", str(details.get("finish_reason", "")))
    if response.finish_reason is None and not details.get("finish_reason"):
        raise ServerError("broken")
    calls = tuple(
        ToolCall(call.tool_call_id, call.tool_name, _arguments(call))
        for call in response.tool_calls
    )
    finish = _FINISHES.get(response.finish_reason, "tool_calls" if calls else "stop")
    counts = response.usage
    usage = Usage(int(counts.input_tokens), int(counts.output_tokens), _cost(response))
    return Reply(text, reasoning, finish, calls, usage, native=response)


def _arguments(call: messages.ToolCallPart) -> str:
    return call.args if call.args and isinstance(call.args, str) else call.args_as_json_str()


def _cost(response: messages.ModelResponse) -> float | None:
    if (billed := (response.provider_details or {}).get("cost")) is not None:
        return float(billed)
    if response.provider_name == "compatible":
        return None
    try:
        return float(response.cost().total_price)
    except (LookupError, ValueError):  # no published price, or no token counts
        return None


def _server_error(error: Exception) -> ServerError:
    match error:
        case exceptions.ModelContextWindowExceededError(body=body):
            return ServerError("too_long", ServerError.from_response(400, body).detail)
        case exceptions.ModelHTTPError(status_code=status, body=body, headers=headers):
            return ServerError.from_response(status, body, headers)
        case exceptions.ContentFilterError():
            return ServerError("filtered")
        case exceptions.ModelEmptyResponseError():
            return ServerError("empty")
        case exceptions.ModelConnectionError(phase=phase):
            return ServerError(
                "down" if phase == "connect" else "broken", str(error.__cause__ or "")
            )
        case exceptions.ModelInvalidResponseError():
            return ServerError("garbled")
        case exceptions.UserError():
            return ServerError("rejected", str(error))
        case exceptions.ModelAPIError(body=body):
            return ServerError.from_response(200, body or str(error))
    return ServerError("broken", str(error))
