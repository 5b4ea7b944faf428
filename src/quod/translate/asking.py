"""Model calls for one problem: counted, streamed as events, and recorded in the trace."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quod.core.deadline import Deadline
from quod.core.trace import ModelText, StageName, Tracer
from quod.models.base import Channel, Model, OnText, Reply, Request

THINKING_TOKENS = 4096


class CountedModel:
    def __init__(self, model: Model) -> None:
        self.name = model.name
        self.grammars = model.grammars
        self.calls = 0
        self._model = model
        self._lock = threading.Lock()

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        with self._lock:
            self.calls += 1
        return self._model.complete(request, deadline, on_text)


@dataclass(frozen=True)
class Asker:
    model: Model
    deadline: Deadline
    tracer: Tracer
    may_think: bool = True
    small: bool = False  # a small model's long reply is a loop, and is cut off early

    def prepared(self, request: Request) -> Request:
        effort = request.reasoning_effort if self.may_think else "none"
        # Some models think although told not to. Only the classifier's cap is strict.
        allowed = 0 if request.style == "classify" else THINKING_TOKENS
        return replace(request, reasoning_effort=effort, thinking_tokens=allowed)

    def relay(self, step_id: str) -> OnText:
        def on_text(channel: Channel, text: str) -> None:
            self.tracer.emit(ModelText(step_id, channel, text))

        return on_text

    def ask(
        self, stage: StageName, why: str, request: Request, needs: Sequence[str]
    ) -> tuple[Reply, str]:
        """The reply, and the id of its step in the trace."""
        prompt = request.messages[-1].content
        with self.tracer.step(
            stage, self.model.name, why=why, input=prompt, needs=needs, by="model"
        ) as step:
            reply = self.model.complete(self.prepared(request), self.deadline, self.relay(step.id))
            step.output = reply.text
        return reply, step.id


def unusable(reply: Reply) -> str | None:
    """Why nothing can be taken from this reply, if that is so."""
    if reply.finish == "refusal":
        return "The model refused to answer."
    if reply.finish == "length":
        cut = "reply" if reply.text.strip() else "reasoning"
        return f"The model's {cut} was cut off at the token limit."
    return None if reply.text.strip() else "The model's reply was empty."
