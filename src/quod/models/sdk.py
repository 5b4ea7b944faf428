"""Builds each provider's pydantic-ai model. The SDKs take seconds to import, so only one is."""

from typing import Any

import httpx2
from pydantic_ai.models import Model

from quod.models.providers import Endpoint
from quod.models.transport import CONNECT_SECONDS, client_options

# The SDKs look for a key in the environment unless they are given one.
_NO_KEY = "unused"
_PROTOCOL_HEADERS = {
    "host", "accept", "accept-encoding", "connection", "content-length", "content-type",
    "user-agent", "anthropic-version", "anthropic-beta",
}  # fmt: skip


def open_sdk_client(endpoint: Endpoint, replies: list[httpx2.Response]) -> httpx2.AsyncClient:
    """A client that sends the chosen key, and nothing that an SDK found in the environment.

    Each response is added to `replies`.
    """

    async def identify(request: httpx2.Request) -> None:
        for name in set(request.headers) - _PROTOCOL_HEADERS:
            del request.headers[name]
        request.headers.update(endpoint.headers)

    async def record(reply: httpx2.Response) -> None:
        replies.append(reply)

    return httpx2.AsyncClient(
        event_hooks={"request": [identify], "response": [record]},
        timeout=httpx2.Timeout(3600, connect=CONNECT_SECONDS),
        **client_options(endpoint),
    )


def build_model(endpoint: Endpoint, name: str, client: httpx2.AsyncClient) -> Model:
    where: dict[str, Any] = {
        "base_url": endpoint.base_url,
        "api_key": _NO_KEY,
        "http_client": client,
    }
    match endpoint.provider.name:
        case "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            return AnthropicModel(name, provider=AnthropicProvider(**where))
        case "gemini":
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider

            return GoogleModel(name, provider=GoogleProvider(**where))
        case "openrouter":
            from pydantic_ai.models.openrouter import OpenRouterModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            return OpenRouterModel(
                name,
                provider=OpenRouterProvider(**where),
                profile=_chat_profile(),
                settings=_openrouter_settings(),
            )
    return _openai_model(endpoint, name, where)


def _openai_model(endpoint: Endpoint, name: str, where: dict[str, Any]) -> Model:
    from pydantic_ai.models.openai import (
        OpenAIChatModel,
        OpenAIResponsesModel,
        OpenAIResponsesModelSettings,
    )
    from pydantic_ai.providers.openai import OpenAIProvider
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    if endpoint.official:
        # Only the Responses API shows reasoning; other servers mostly have only Chat Completions.
        settings = OpenAIResponsesModelSettings(openai_store=False)
        return OpenAIResponsesModel(name, provider=OpenAIProvider(**where), settings=settings)
    profile = _chat_profile()
    if endpoint.provider.name == "openai":
        return OpenAIChatModel(name, provider=OpenAIProvider(**where), profile=profile)
    # Local servers ignore `max_completion_tokens`, and would write without end.
    profile |= {"openai_chat_supports_max_completion_tokens": False, "supports_thinking": True}
    provider = OpenAICompatibleProvider("compatible", **where)
    return OpenAIChatModel(name, provider=provider, profile=profile)


def _chat_profile() -> Any:
    # Without a finish reason, a reply that was cut off would pass for a whole one.
    return {
        "openai_chat_streaming_requires_finish_reason": True,
        "supports_json_schema_output": True,
    }


def _openrouter_settings() -> Any:
    # For small contexts OpenRouter otherwise drops the middle of a long prompt.
    plugins = [{"id": "context-compression", "enabled": False}]
    return {"extra_body": {"plugins": plugins}, "openrouter_usage": {"include": True}}
