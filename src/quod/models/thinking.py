"""Keeps `<think>` text apart from the answer as a reply streams in."""

from quod.models.base import Channel, OnText

_OPEN, _CLOSE = "<think>", "</think>"


class ThinkSplitter:
    """Feed it chunks, then `close` it. Reasoning that never closed leaves the answer empty."""

    def __init__(self, on_text: OnText | None = None) -> None:
        self._on_text = on_text
        self._parts: dict[Channel, list[str]] = {"reasoning": [], "answer": []}
        self._channel: Channel = "answer"
        self._pending = ""

    def add_reasoning(self, text: str) -> None:
        """For reasoning that the server has already set apart."""
        self._emit("reasoning", text)

    def feed(self, chunk: str) -> None:
        self._pending += chunk
        while found := [
            (at, tag) for tag in (_OPEN, _CLOSE) if (at := self._pending.find(tag)) >= 0
        ]:
            at, tag = min(found)
            self._emit(self._channel, self._pending[:at])
            self._pending = self._pending[at + len(tag) :]
            if tag == _CLOSE and self._channel == "answer":
                # Some chat templates open the tag in the prompt, so all so far was reasoning.
                self._parts["reasoning"] += self._parts["answer"]
                self._parts["answer"] = []
            self._channel = "reasoning" if tag == _OPEN else "answer"
        start = self._pending.rfind("<")
        tail = self._pending[start:] if start >= 0 else ""
        held = tail if _OPEN.startswith(tail) or _CLOSE.startswith(tail) else ""
        self._emit(self._channel, self._pending[: len(self._pending) - len(held)])
        self._pending = held

    def close(self) -> tuple[str, str]:
        """The answer and the reasoning."""
        self._emit(self._channel, self._pending)
        self._pending = ""
        answer = _joined(self._parts["answer"]) if self._channel == "answer" else ""
        reasoning = _joined(self._parts["reasoning"]).strip()
        return answer.lstrip() if reasoning else answer, reasoning

    def _emit(self, channel: Channel, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError("A server sent something other than text.")
        if text:
            self._parts[channel].append(text)
            if self._on_text:
                self._on_text(channel, text)


def _joined(pieces: list[str]) -> str:
    """JSON can carry half of a surrogate pair, which could not be sent on or stored."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
