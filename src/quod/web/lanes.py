"""Bounded queues. Rules and models have one each, so a quick problem never waits for a model."""

import os
import threading
from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.errors import QuodError
from quod.core.settings import Settings
from quod.core.trace import Listener, Notice
from quod.models import open_model
from quod.models.base import Model, OnText, Reply, Request

RULES_AT_ONCE = max(4, os.cpu_count() or 1)
RULES_WAITING = 64
MODELS_AT_ONCE = 4
MODELS_WAITING = 28
SOLVERS_FOR_A_MODEL = 4  # its readings run side by side

_POLL_SECONDS = 0.1


class BusyError(QuodError):
    """A queue is full."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Lane:
    """First come, first served. A place in the line is an event that is set on its turn."""

    def __init__(self, name: str, width: int, waiting: int, retry_after: int) -> None:
        self.capacity = width + waiting
        self._name = name
        self._width = width
        self._retry_after = retry_after
        self._line: list[threading.Event] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._line)

    def join(self) -> threading.Event:
        turn = threading.Event()
        with self._lock:
            if len(self._line) >= self.capacity:
                raise BusyError(
                    f"{self.capacity} problems are already with {self._name}. Try again shortly.",
                    self._retry_after,
                )
            self._line.append(turn)
            self._admit()
        return turn

    def leave(self, turn: threading.Event) -> None:
        with self._lock:
            self._line.remove(turn)
            self._admit()

    def _admit(self) -> None:
        for turn in self._line[: self._width]:
            turn.set()


class Place:
    """One job's place, which starts in one lane and may move to another."""

    def __init__(self, lane: Lane) -> None:
        self._lane, self._turn = lane, lane.join()

    @property
    def waiting(self) -> bool:
        return not self._turn.is_set()

    def wait(self, deadline: Deadline) -> None:
        """Returns early at the deadline, which the work that follows then reports."""
        while not self._turn.wait(_POLL_SECONDS) and deadline.remaining > 0:
            pass

    def move_to(self, lane: Lane) -> None:
        if lane is not self._lane:
            turn = lane.join()
            self.leave()
            self._lane, self._turn = lane, turn

    def leave(self) -> None:
        self._lane.leave(self._turn)


@dataclass
class QueuedModel:
    """The settings' model. Its first use gives up the job's place among the rules."""

    settings: Settings
    deadline: Deadline
    listener: Listener
    place: Place
    lane: Lane
    _opened: Model | None = None

    def take_turn(self) -> None:
        self.place.move_to(self.lane)
        if self.place.waiting:
            self.listener(Notice("Waiting for the model, which is busy with other problems."))
        self.place.wait(self.deadline)
        self.deadline.enforce()

    @property
    def _model(self) -> Model:
        # Not cached_property: in Python 3.11 all instances would wait here on one lock.
        if self._opened is None:
            self.take_turn()
            self._opened = open_model(self.settings, self.deadline, self.listener)
        return self._opened

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def grammars(self) -> bool:
        return self._model.grammars

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        return self._model.complete(request, deadline, on_text)
