"""Tries a SymPy method that may hang or give up, so that the next method gets its turn."""

import signal
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from sympy import PoleError
from sympy.polys.polyerrors import BasePolynomialError

from quod.core.errors import OutOfTimeError

T = TypeVar("T")

# SymPy has no one exception for "I cannot do this".
GIVING_UP = (
    ArithmeticError,
    AttributeError,
    BasePolynomialError,
    IndexError,
    NotImplementedError,
    PoleError,
    RecursionError,
    TypeError,
    ValueError,
)


_TICK = 0.05


class _Spent(BaseException):
    """Not an Exception, so that a library's `except Exception` cannot swallow it."""


_budgets: list[tuple[float, _Spent]] = []  # of the attempts under way, the outermost first


def _enforce(_signal: int, _frame: FrameType | None) -> None:
    now = time.process_time()
    if spent := next((error for end, error in _budgets if now > end), None):
        raise spent


def attempt(method: Callable[[], T], seconds: float) -> T | None:
    """None if the method gives up, or uses more than that much processor time.

    Counting processor time keeps the choice of method the same on a busy machine. Off the main
    thread and on Windows, only the problem's own deadline holds.
    """
    mine, depth = _Spent(), len(_budgets)
    timed = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    try:
        try:
            if timed:
                _budgets.append((time.process_time() + seconds, mine))
            if timed and not depth:
                signal.signal(signal.SIGVTALRM, _enforce)
                signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
            return method()
        finally:
            if timed:
                _release(depth)
    except _Spent as spent:
        _release(depth)  # it may have struck during the first release
        if spent is not mine:
            raise
        return None
    except (OutOfTimeError, *GIVING_UP):
        return None


def _release(depth: int) -> None:
    del _budgets[depth:]
    if not depth:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def share(remaining: float, most: float) -> float:
    """The time for one method: at most half of what is left."""
    return min(most, remaining / 2)
