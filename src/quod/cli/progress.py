"""Trace events on standard error: a line for each stage, and a live line for what is under way."""

import sys
from types import TracebackType

from quod.cli.text import harmless, one_line, styled, width
from quod.core.trace import Event, ModelText, Notice, Progress, StageStarted, TraceStep


class ProgressLines:
    """A listener. Notices and downloads always show; finished stages only if `stages`."""

    def __init__(self, stages: bool = True) -> None:
        self.prefix = ""
        self._stages = stages
        self._live = sys.stderr.isatty()
        self._running: dict[str, str] = {}
        self._tenths: dict[str, int] = {}

    def __enter__(self) -> "ProgressLines":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.clear()

    def __call__(self, event: Event) -> None:
        match event:
            case StageStarted():
                self._running[event.id] = f"{event.stage}: {event.why} "
                self.status(self._running[event.id])
            case ModelText() if event.id in self._running:
                stage, _, text = self._running[event.id].partition(": ")
                tail = (text + event.text)[len(self.prefix) + 20 - width() :]
                self._running[event.id] = f"{stage}: {tail}"
                if event.id == next(iter(self._running)):
                    self.status(self._running[event.id])
            case TraceStep():
                self._running.pop(event.id, None)
                if self._stages:
                    self.say(_stage_line(event))
            case Progress():
                self._download(event)
            case Notice():
                self.say(harmless(event.text))

    def say(self, line: str) -> None:
        self._erase()
        print(line, file=sys.stderr, flush=True)
        if self._running:
            self.status(next(iter(self._running.values())))

    def status(self, text: str) -> None:
        if self._live:
            line = styled(one_line(f"{self.prefix}{text}", width() - 4), "dim", sys.stderr)
            print(f"\r\x1b[K… {line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        self._running.clear()
        self._erase()

    def _erase(self) -> None:
        if self._live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _download(self, event: Progress) -> None:
        share = event.done / max(event.total, 1)
        amount = f"{share:4.0%} of {event.total / 1e6:,.0f} MB  {event.label}"
        if self._live:
            self.status(f"{'█' * round(20 * share):░<20} {amount}")
        elif self._tenths.get(event.label) != int(10 * share):
            self._tenths[event.label] = int(10 * share)
            self.say(amount)


def _stage_line(step: TraceStep) -> str:
    colour = "red" if step.failed else "magenta" if step.by == "model" else "cyan"
    mark = styled(f"{'✗' if step.failed else '·'} {step.stage:<9}", colour, sys.stderr)
    who = "model" if step.by == "model" else step.tool
    detail = f"{one_line(who, 11):<11} {step.seconds:5.2f} s  {one_line(step.output, width() - 36)}"
    return f"{mark} {styled(detail, 'dim', sys.stderr)}"
