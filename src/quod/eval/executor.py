"""Runs jobs on this machine's threads. A job that solves hands the work to a worker process."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from quod.core.deadline import POLL_SECONDS

_END = object()


class Executor:
    """Takes jobs from their iterable only as places fall free, so there may be any number."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._finished: queue.SimpleQueue[Callable[[], Any]] = queue.SimpleQueue()

    @property
    def width(self) -> int:
        return self._width

    def run(
        self,
        function: Callable[[Any], Any],
        jobs: Iterable[Any],
        may_start: Callable[[int], bool] = lambda running: True,
    ) -> Iterator[Any]:
        """Yields `function(job)` for each job, as they finish.

        `may_start` is told how many are running. Refusing when none are ends the work early.
        """
        waiting, running = iter(jobs), 0
        while True:
            while running < self.width and may_start(running):
                if (job := next(waiting, _END)) is _END:
                    break
                self._start(function, job)
                running += 1
            if not running:
                return
            running -= 1
            yield self._next_finished()()

    def _next_finished(self) -> Callable[[], Any]:
        """In short waits, since a thread can sleep through Ctrl-C in a wait without a limit."""
        while True:
            with suppress(queue.Empty):
                return self._finished.get(timeout=POLL_SECONDS)

    def _start(self, function: Callable[[Any], Any], job: Any) -> None:
        """Arranges that `_finished` gets a call that returns the job's value or raises."""

        def work() -> None:
            try:
                value = function(job)
            except BaseException as error:
                self._finished.put(_raiser(error))
            else:
                self._finished.put(lambda: value)

        threading.Thread(target=work, daemon=True).start()


def _raiser(error: BaseException) -> Callable[[], Any]:
    def raise_it() -> None:
        raise error

    return raise_it
