"""Quod solves mathematics, logic and constraint problems, and says how far to trust the answer.

The names in `__all__` here and in `quod.eval` are public. Every other module is private.
"""

from typing import Any

from quod.core.errors import QuodError, SettingsError
from quod.core.result import Result
from quod.core.trace import Listener, ignore

__all__ = ["QuodError", "Result", "SettingsError", "solve"]


def solve(problem: str, *, on_event: Listener | None = None, **settings: Any) -> Result:
    """Solve one problem. Safe to call from many threads."""
    from quod.core.settings import load_settings
    from quod.pipeline.run import solve_problem

    return solve_problem(problem, load_settings(**settings), listener=on_event or ignore)
