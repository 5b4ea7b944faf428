"""Time limits: one deadline for a problem, and soft limits for the methods tried within it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from quod.core.errors import CancelledError, OutOfTimeError


class Deadline:
    """When work must end. Any thread may cancel it."""

    def __init__(self, seconds: float, parent: "Deadline | None" = None) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self._parent = parent
        self._cancelled = False

    def within(self, seconds: float) -> "Deadline":
        """A shorter deadline for one part of the work, which ends when this one does."""
        return Deadline(seconds, parent=self)

    def cancel(self) -> None:
        self._cancelled = True

    @property
    def cancelled(self) -> bool:
        return self._cancelled or (self._parent is not None and self._parent.cancelled)

    @property
    def remaining(self) -> float:
        own = 0.0 if self._cancelled else max(0.0, self._end - time.monotonic())
        return own if self._parent is None else min(own, self._parent.remaining)

    def enforce(self) -> None:
        """Raise if the work must end now."""
        if self.cancelled:
            raise CancelledError("Stopped.")
        if self._parent is not None:
            self._parent.enforce()
        if self.remaining <= 0:
            raise OutOfTimeError(f"The time limit of {self.seconds:.3g} s ran out.")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, as for a first model download. Cancelling still works."""
        left = self._end - time.monotonic()
        self._end = float("inf")
        try:
            if self._parent is None:
                yield
            else:
                with self._parent.paused():
                    yield
        finally:
            self._end = time.monotonic() + left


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
