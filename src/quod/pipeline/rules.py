"""Solves text with the rule-based tools, in a worker that the deadline can kill."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import CancelledError, OutOfTimeError, WorkerError
from quod.core.result import Result
from quod.core.settings import Settings, debugging
from quod.core.trace import Tracer, TraceStep, event_from_dict

if TYPE_CHECKING:
    from quod.pipeline.attempt import Flaw

_LEAST_SECONDS_FOR_A_MODEL = 2.0


@dataclass
class Ruling:
    """What the rules made of a text."""

    result: Result
    flaw: "Flaw | None" = None

    def is_final(self, deadline: Deadline) -> bool:
        """Whether there is nothing to gain by asking a model."""
        is_program = self.result.problem.startswith("```")
        too_late = deadline.remaining < _LEAST_SECONDS_FOR_A_MODEL
        return self.result.answered or bool(self.flaw) or is_program or too_late


class Relay:
    """Passes a worker's events on, and keeps its latest provisional result."""

    def __init__(self, tracer: Tracer, needs: Sequence[str] = ()) -> None:
        self.prefix = f"{tracer.next_id()}."
        self.provisional: dict[str, Any] | None = None
        self._tracer = tracer
        self._needs = needs

    def context(self, settings: Settings | None, names: dict[str, str] | None) -> dict[str, Any]:
        """The arguments of `attempt.job_context`."""
        settings = settings or Settings()
        return {
            "prefix": self.prefix,
            "names": names or {},
            "proof": settings.proof and os.path.abspath(settings.proof),
            "program_timeout": settings.program_timeout,
            "allow_code": settings.allow_code,
        }

    def __call__(self, message: dict[str, Any]) -> None:
        if "provisional" in message:
            self.provisional = message["provisional"]
            return
        event = event_from_dict(message["event"])
        if isinstance(event, TraceStep) and not event.needs:
            event.needs = list(self._needs)
        self._tracer.emit(event)


def solve_by_rules(text: str, deadline: Deadline, tracer: Tracer, **options: Any) -> Result | None:
    """The result of `apply_rules`, for a caller that has no further reader to turn to."""
    ruling = apply_rules(text, deadline, tracer, **options)
    return ruling.result if ruling else None


def apply_rules(
    text: str,
    deadline: Deadline,
    tracer: Tracer,
    *,
    names: dict[str, str] | None = None,
    settings: Settings | None = None,
    only: Sequence[str] = (),
    needs: Sequence[str] = (),
) -> Ruling | None:
    """None if no tool reads the text. What the problem defines is added to `names`."""
    relay = Relay(tracer, needs)
    arguments = {"text": text, "only": list(only), "context": relay.context(settings, names)}
    try:
        reply = workers.call("quod.pipeline.attempt:run", arguments, deadline, relay)
    except CancelledError:
        raise
    except (OutOfTimeError, WorkerError) as error:
        if debugging() and isinstance(error, WorkerError):
            raise
        result = Result.from_dict(relay.provisional or {"problem": text, "outcome": "unsolved"})
        if not result.answered:
            advice = " A larger --timeout may help." if isinstance(error, OutOfTimeError) else ""
            result.reason = f"{error}{advice}"
        elif isinstance(error, WorkerError):
            result.checks = [replace(check, detail=str(error)) for check in result.checks]
        return Ruling(result)
    if reply is None:
        return None
    if names is not None:
        names.update(reply["names"])
    return Ruling(Result.from_dict(reply["result"]), reply["flaw"])
