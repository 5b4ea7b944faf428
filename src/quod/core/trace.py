"""The one stream of typed events that every front end and log renders."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, Literal

StageName = Literal[
    "read", "parse", "retrieve", "translate", "plan", "execute", "check", "repair", "vote", "prose"
]
Actor = Literal["rules", "model"]


@dataclass
class StageStarted:
    """A stage began. The TraceStep with the same id ends it."""

    type: ClassVar[str] = "started"
    id: str
    stage: StageName
    by: Actor
    why: str


@dataclass
class TraceStep:
    """Something that ran. A result's trace is the graph of these."""

    type: ClassVar[str] = "step"
    id: str
    stage: StageName
    by: Actor
    tool: str
    needs: list[str] = field(default_factory=list)
    input: str = ""
    output: str = ""
    why: str = ""
    seconds: float = 0.0
    failed: bool = False
    reasoning: str = ""  # what a model thought before it wrote `output`


@dataclass
class ModelText:
    """A piece of a model's reply, as it is written, for the step with this id."""

    type: ClassVar[str] = "text"
    id: str
    channel: Literal["reasoning", "answer"]
    text: str


@dataclass
class Progress:
    """How far a download or a conversion is, in bytes."""

    type: ClassVar[str] = "progress"
    label: str
    done: int
    total: int


@dataclass
class Notice:
    """Something the user should know that is no part of the answer."""

    type: ClassVar[str] = "notice"
    text: str


Event = StageStarted | TraceStep | ModelText | Progress | Notice
Listener = Callable[[Event], None]

_EVENT_TYPES: dict[str, Callable[..., Event]] = {
    kind.type: kind for kind in (StageStarted, TraceStep, ModelText, Progress, Notice)
}
_MAX_TEXT = 20_000


def event_to_dict(event: Event) -> dict[str, Any]:
    return {"type": event.type, **asdict(event)}


def event_from_dict(data: dict[str, Any]) -> Event:
    return _EVENT_TYPES[data["type"]](**{k: v for k, v in data.items() if k != "type"})


def ignore(_event: Event) -> None:
    """The listener for callers who want no events."""


def log_notices(event: Event) -> None:
    """For callers with no other way to hear of a download, or of a result that was not kept."""
    if isinstance(event, Notice):
        import logging

        logging.getLogger("quod").warning(event.text)


class Tracer:
    """Numbers and records the steps of one problem, and passes every event on."""

    def __init__(self, listener: Listener = ignore, prefix: str = "") -> None:
        self.steps: list[TraceStep] = []
        self._listener = listener
        self._prefix = prefix
        self._count = 0
        self._thoughts: dict[str, list[str]] = {}
        self._lock = threading.RLock()

    def next_id(self) -> str:
        with self._lock:
            self._count += 1
            return f"{self._prefix}{self._count}"

    def emit(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, TraceStep):
                self.steps.append(event)
            elif isinstance(event, ModelText) and event.channel == "reasoning":
                self._thoughts.setdefault(event.id, []).append(event.text)
            self._listener(event)

    def last(self) -> list[str]:
        """The id of the latest step, in the form that `needs` takes."""
        return [step.id for step in self.steps[-1:]]

    def end_of(self, step_id: str) -> str:
        """The id of the latest step that follows from this one."""
        reached = [step_id]
        for step in list(self.steps):
            if not set(step.needs).isdisjoint(reached):
                reached.append(step.id)
        return reached[-1]

    @contextmanager
    def step(
        self,
        stage: StageName,
        tool: str,
        *,
        why: str,
        input: str = "",
        needs: Sequence[str] = (),
        by: Actor = "rules",
    ) -> Iterator[TraceStep]:
        """Time a block as one step. The block sets `output`; an exception fails the step."""
        step = TraceStep(self.next_id(), stage, by, tool, list(needs), input, why=why)
        self.emit(StageStarted(step.id, stage, by, why))
        started = time.perf_counter()
        try:
            yield step
        except Exception as error:
            step.failed, step.output = True, step.output or str(error)
            raise
        finally:
            step.seconds = round(time.perf_counter() - started, 4)
            step.input, step.output = _shorten(step.input), _shorten(step.output)
            step.reasoning = _shorten("".join(self._thoughts.pop(step.id, ())))
            self.emit(step)


def _shorten(text: str) -> str:
    if len(text) <= _MAX_TEXT:
        return text
    return f"{text[:_MAX_TEXT]}… ({len(text) - _MAX_TEXT} more characters)"
