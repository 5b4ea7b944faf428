"""Time limits: one deadline for a problem, and soft limits for the methods tried within it."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import TypeVar

from quod.core.errors import CancelledError, OutOfTimeError

POLL_SECONDS = 0.05  # how long a wait may go without looking at its deadline

_T = TypeVar("_T")


class Deadline:
    """When work must end. Any thread may cancel or pause it."""

    def __init__(self, seconds: float, parent: "Deadline | None" = None) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self._parent = parent
        self._why_cancelled: str | None = None
        self._pauses = 0
        self._left_at_pause = 0.0

    def within(self, seconds: float) -> "Deadline":
        """A shorter deadline for one part of the work, which ends when this one does."""
        return Deadline(seconds, parent=self)

    def cancel(self, reason: str = "Stopped.") -> None:
        self._why_cancelled = self._why_cancelled or reason

    @property
    def cancelled(self) -> bool:
        return bool(self._why_cancelled) or (self._parent is not None and self._parent.cancelled)

    @property
    def remaining(self) -> float:
        own = 0.0 if self._why_cancelled else max(0.0, self._end - time.monotonic())
        return own if self._parent is None else min(own, self._parent.remaining)

    def enforce(self) -> None:
        """Raise if the work must end now."""
        if self._why_cancelled:
            raise CancelledError(self._why_cancelled)
        if self._parent is not None:
            self._parent.enforce()
        if self._end <= time.monotonic():
            raise OutOfTimeError(f"The time limit of {self.seconds:.4g} s ran out.")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, as for a first model download. Cancelling still works."""
        with _pausing:
            if not self._pauses:
                self._left_at_pause, self._end = self._end - time.monotonic(), float("inf")
            self._pauses += 1
        try:
            with self._parent.paused() if self._parent else nullcontext():
                yield
        finally:
            with _pausing:
                self._pauses -= 1
                if not self._pauses:
                    self._end = time.monotonic() + self._left_at_pause


_pausing = threading.Lock()


def abandonable(call: Callable[[], _T], deadline: Deadline) -> _T:
    """Wait for a call that cannot be stopped, and leave it to its thread at the deadline."""
    values: list[_T] = []
    faults: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            values.append(call())
        except BaseException as error:
            faults.append(error)
        done.set()

    deadline.enforce()
    threading.Thread(target=run, daemon=True).start()
    while not done.wait(POLL_SECONDS):
        deadline.enforce()
    if faults:
        raise faults[0]
    return values[0]


class _Interrupt(BaseException):
    """Not an Exception, so that a library's `except Exception` cannot swallow it."""


@contextmanager
def soft_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTimeError if the block takes longer, so that the next method gets its turn.

    Limits nest. They interrupt Python code on a main thread, which is where workers run jobs;
    elsewhere, on Windows and inside native code only the worker's hard deadline holds.
    """
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    outer_left = signal.getitimer(signal.ITIMER_REAL)[0]
    if 0 < outer_left <= seconds:
        yield
        return
    mine = _Interrupt()

    def interrupt(_signal: int, _frame: FrameType | None) -> None:
        raise mine

    started = time.monotonic()
    outer_handler = signal.signal(signal.SIGALRM, interrupt)
    try:
        try:
            # The alarm repeats, since a destructor or a bare `except` may lose one.
            signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-3), 0.25)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Interrupt as raised:
        if raised is not mine:
            raise
        raise OutOfTimeError(f"A method took over {seconds:.3g} s.") from None
    finally:
        signal.signal(signal.SIGALRM, outer_handler)
        if outer_left:
            left = outer_left - (time.monotonic() - started)
            signal.setitimer(signal.ITIMER_REAL, max(left, 1e-3), 0.25)
