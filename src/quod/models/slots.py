"""Chooses the llama.cpp slot for a request. A slot keeps its last prompt, and on a CPU reading a
prompt again costs as much as writing a reply."""

import threading
from dataclasses import dataclass

from quod.core.deadline import POLL_SECONDS, Deadline
from quod.models.base import Request

_SECONDS_TO_DRAIN = 30


@dataclass
class _Slot:
    number: int
    style: str | None = None
    prompt: str = ""
    abandoned: threading.Event | None = None  # the current request's; None while idle

    @property
    def obtainable(self) -> bool:
        """An abandoned request lets go within one batch, so its slot is worth waiting for."""
        return self.abandoned is None or self.abandoned.is_set()

    def holds(self, prompt: str) -> int:
        """How many of the prompt's first characters."""
        pairs = enumerate(zip(self.prompt, prompt, strict=False))
        differences = (place for place, (kept, wanted) in pairs if kept != wanted)
        return next(differences, min(len(self.prompt), len(prompt)))


class Slots:
    def __init__(self, count: int) -> None:
        self._slots = [_Slot(number) for number in range(count)]  # least recently taken first
        self._changed = threading.Condition()

    def take(self, request: Request, abandoned: threading.Event, deadline: Deadline) -> int:
        prompt = "\n".join(message.content for message in request.messages)
        with self._changed:
            while (slot := self._best(request.style, prompt)) is None or slot.abandoned:
                self._changed.wait(POLL_SECONDS)
                deadline.enforce()
            slot.style, slot.prompt, slot.abandoned = request.style, prompt, abandoned
            self._slots.sort(key=lambda other: other is slot)
            return slot.number

    def give_back(self, number: int) -> None:
        with self._changed:
            next(slot for slot in self._slots if slot.number == number).abandoned = None
            self._changed.notify_all()

    def wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(
                lambda: all(slot.abandoned is None for slot in self._slots), _SECONDS_TO_DRAIN
            )

    def _best(self, style: str, prompt: str) -> _Slot | None:
        """Of this style's slots, the one that has most of the prompt; else the longest unused."""
        obtainable = [slot for slot in self._slots if slot.obtainable]
        if warm := [slot for slot in obtainable if slot.style == style]:
            return max(reversed(warm), key=lambda slot: slot.holds(prompt))
        return obtainable[0] if obtainable else None
