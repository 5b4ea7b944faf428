"""Sorts what servers answer into kinds of fault, and says what to do about each."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Literal

from quod.core.errors import ContextLengthError, ModelError, QuodError, SettingsError
from quod.core.settings import Settings
from quod.models.providers import Endpoint, ask_for_key

Kind = Literal[
    "key", "forbidden", "credit", "missing", "moved", "too_long", "filtered", "rejected",
    "down", "busy", "failed", "broken", "empty", "garbled",
]  # fmt: skip

# What reading a reply raises, here or in an SDK, when its JSON has the wrong shape.
MISSHAPEN = (TypeError, ValueError, AttributeError, LookupError, AssertionError, RecursionError)

_MAX_DETAIL = 300
# Providers disagree on the status of these, so the words decide.
_BY_WORDS: dict[Kind, re.Pattern[str]] = {
    "too_long": re.compile(
        r"context_length_exceeded|maximum context length|prompt is too long|exceed_context_size"
        r"|exceeds? (the )?(available |model's )?context|input token count.{0,40}exceeds"
        r"|greater than the context length|longer than the (maximum model|context) length",
        re.I,
    ),
    "key": re.compile(r"API_KEY_INVALID|API key (not valid|expired)|invalid_api_key", re.I),
    "credit": re.compile(r"insufficient_quota|credit balance is too low", re.I),
    "missing": re.compile(r"model_not_found|not a valid model ID|invalid model name", re.I),
    "filtered": re.compile(r"flagged_input|content_filter|content_policy_violation", re.I),
}
_BY_STATUS: dict[int, Kind] = {
    401: "key", 402: "credit", 403: "forbidden", 404: "missing", 408: "failed", 409: "failed",
    413: "too_long", 429: "busy",
}  # fmt: skip


class ServerError(Exception):
    """A failed exchange. Its text may hold a key, so only `explain` may show it."""

    def __init__(self, kind: Kind, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(kind)
        self.kind = kind
        self.detail = detail
        self.retry_after = retry_after

    @classmethod
    def from_response(
        cls, status: int, body: object, headers: Mapping[str, str] | None = None
    ) -> "ServerError":
        """An error inside a stream has the status 200, unless it names its own."""
        text = body if isinstance(body, str) else json.dumps(body, default=str)
        wait = _retry_after(headers or {}, text)
        kind = next((kind for kind, words in _BY_WORDS.items() if words.search(text)), None)
        if status == 402 and wait is not None:  # OpenRouter's budget for requests in flight
            kind = "busy"
        by_class: dict[int, Kind] = {3: "moved", 4: "rejected"}
        kind = kind or _BY_STATUS.get(status) or by_class.get(status // 100, "failed")
        return cls(kind, _message(text) or f"HTTP {status}", wait)

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed in a moment."""
        return self.kind in ("busy", "failed", "broken", "empty", "down")

    def explain(self, endpoint: Endpoint, settings: Settings) -> QuodError:
        detail = self.detail.replace(endpoint.key, "[key]") if endpoint.key else self.detail
        detail = "".join(c for c in " ".join(detail.split()) if c.isprintable())[:_MAX_DETAIL]
        said = f" ({detail.rstrip('.')})" if detail else ""
        if self.kind == "too_long":
            remedy = "Shorten it, or choose a model with a longer context."
            if endpoint.provider.name == "ollama":
                remedy = "Shorten it, or raise QUOD_CONTEXT_TOKENS if the model allows more."
            return ContextLengthError(
                f"The problem is too long for {settings.model}{said}. {remedy}"
            )
        if wrong := self._wrong_setting(endpoint, settings, said):
            return SettingsError(wrong)
        return ModelError(self._outage(endpoint, said))

    def _wrong_setting(self, endpoint: Endpoint, settings: Settings, said: str) -> str | None:
        model = settings.model
        match self.kind:
            case "key" if endpoint.key:
                # Without the server's words, which often quote a part of the key.
                return (
                    f"{endpoint} refused the key from {endpoint.key_source}. "
                    "Check that it is complete, current and for this provider."
                )
            case "key":
                return f"{endpoint} needs a key. {ask_for_key(endpoint.provider, settings)}"
            case "forbidden":
                return f"{endpoint} denied access{said}. Check the key and what it may use."
            case "credit":
                return f"{endpoint} has no credit for this key{said}. Add some, or use another."
            case "missing" if model and endpoint.provider.name == "ollama" and "model" in said:
                return (
                    f"{endpoint} has no model {model}. Run `ollama pull {model}`, "
                    "or choose one from `ollama list` with --model."
                )
            case "missing" if model and (endpoint.provider.cloud or "model" in said.lower()):
                also = "" if endpoint.official else ", and --base-url"
                return f"{endpoint} has no model {model}{said}. Check --model{also}."
            case "missing" | "moved":
                return f"{endpoint} does not serve this API{said}. Check --base-url and --provider."
        return None

    def _outage(self, endpoint: Endpoint, said: str) -> str:
        match self.kind:
            case "down" if endpoint.provider.name == "ollama":
                return (
                    f"{endpoint} does not answer. Start it with `ollama serve`, "
                    "or give its address with --base-url or OLLAMA_HOST."
                )
            case "down" if endpoint.official:
                return f"{endpoint} cannot be reached{said}. Check the network and any proxy."
            case "down":
                return f"{endpoint} does not answer{said}. Start it, or check --base-url."
            case "busy":
                when = f"in {self.retry_after:.0f} s" if self.retry_after else "later"
                return f"{endpoint} is limiting requests{said}. Try again {when}."
            case "rejected" | "filtered":
                return f"{endpoint} rejected the request{said}. Try another model."
            case "empty":
                return f"{endpoint} sent an empty reply. Try again, or try another model."
            case "garbled":
                return f"{endpoint} did not reply in its protocol. Check --base-url and --provider."
            case "broken":
                return f"{endpoint} broke off its reply{said}. Try again."
        return f"{endpoint} failed{said}. Try again later, or try another model."


def _message(text: str) -> str:
    """The words for a person in an error body, however deep the provider put them."""
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        return "" if text.lstrip().startswith("<") else text
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    return "" if body is None else str(body)


def _retry_after(headers: Mapping[str, str], body: str) -> float | None:
    number = r"\d{1,9}(?:\.\d+)?"
    if re.fullmatch(number, milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(number, value := headers.get("retry-after", "")):
        return float(value)
    if delay := re.search(rf'"retryDelay":\s*"({number})s"', body):  # Gemini's RetryInfo
        return float(delay[1])
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
