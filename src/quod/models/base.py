"""The one interface to a language model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from quod.core.deadline import Deadline

Channel = Literal["reasoning", "answer"]
OnText = Callable[[Channel, str], None]
Finish = Literal["stop", "length", "refusal", "tool_calls"]


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]  # a JSON Schema


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON as the model wrote it, which may be malformed


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: Sequence[ToolCall] = ()
    tool_call_id: str | None = None
    native: Any = field(default=None, repr=False, compare=False)  # see Reply.as_message


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    max_tokens: int = 1024
    thinking_tokens: int = 0  # allowed beyond max_tokens, if the model turns out to think
    temperature: float = 0.0
    seed: int | None = None
    stop: Sequence[str] = ()
    reasoning_effort: Literal["none", "low", "medium", "high"] | None = None
    tools: Sequence[ToolSpec] = ()
    json_schema: dict[str, Any] | None = None
    grammar: str | None = None  # GBNF; a model without `grammars` ignores it
    style: str = ""  # requests of one style share a prompt prefix, which a runtime may keep


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None  # US dollars, where known


@dataclass(frozen=True)
class Reply:
    """`text` never holds reasoning, and is empty if the reasoning did not finish."""

    text: str
    reasoning: str = ""
    finish: Finish = "stop"
    tool_calls: Sequence[ToolCall] = ()
    usage: Usage = Usage()
    native: Any = field(default=None, repr=False, compare=False)

    def as_message(self) -> Message:
        """This reply as a turn to send back, with any signed reasoning that the provider needs."""
        return Message("assistant", self.text, self.tool_calls, native=self.native)


class Model(Protocol):
    """Safe to call from many threads."""

    @property
    def name(self) -> str: ...

    @property
    def grammars(self) -> bool:
        """Whether it obeys `Request.grammar`, and continues a final assistant message."""

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        """Raises SettingsError (key, model name), ModelError, or OutOfTimeError.

        The model stops writing when the deadline passes or is cancelled.
        """
