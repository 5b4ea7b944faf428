"""Tries a SymPy method that may hang or give up, so that the next method gets its turn."""

from collections.abc import Callable
from typing import TypeVar

from sympy import PoleError
from sympy.polys.polyerrors import BasePolynomialError

from quod.core.deadline import soft_limit
from quod.core.errors import OutOfTimeError

T = TypeVar("T")

# SymPy has no one exception for "I cannot do this".
GIVING_UP = (
    ArithmeticError,
    AttributeError,
    BasePolynomialError,
    NotImplementedError,
    PoleError,
    RecursionError,
    TypeError,
    ValueError,
)


def attempt(method: Callable[[], T], seconds: float) -> T | None:
    try:
        with soft_limit(seconds):
            return method()
    except (OutOfTimeError, *GIVING_UP):
        return None


def share(remaining: float, most: float) -> float:
    """The time for one method: at most half of what is left."""
    return min(most, remaining / 2)
