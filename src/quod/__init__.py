"""Quod solves mathematics, logic and constraint problems, and says how far to trust the answer.

The names in `__all__` here, in `quod.eval` and in `quod.plugin` are public. All else is private.
"""

from typing import TYPE_CHECKING, Any

from quod.core.errors import QuodError, SettingsError

if TYPE_CHECKING:
    from quod.core.result import Judgement, Result
    from quod.core.trace import Listener

__all__ = ["Judgement", "QuodError", "Result", "SettingsError", "check", "solve"]


def solve(problem: str, *, on_event: "Listener | None" = None, **settings: Any) -> "Result":
    """Solve one problem. Safe to call from many threads.

    `settings` are those of docs/usage.md, such as `use_model=False` or `timeout=30`; a wrong one
    raises SettingsError. Input that is refused gives the outcome `invalid`, with its reason.
    `on_event` is called with each trace event as it happens.
    """
    from quod.core.settings import load_settings
    from quod.core.trace import log_notices
    from quod.pipeline.run import solve_problem

    return solve_problem(problem, load_settings(**settings), listener=on_event or log_notices)


def check(
    problem: str, answer: str, *, on_event: "Listener | None" = None, **settings: Any
) -> "Judgement":
    """Judge someone's answer, or their lines of working. The other arguments are as for `solve`."""
    from quod.core.settings import load_settings
    from quod.core.trace import log_notices
    from quod.pipeline.judge import judge_answer

    chosen = load_settings(**settings)
    return judge_answer(problem, str(answer), chosen, listener=on_event or log_notices)


def __getattr__(name: str) -> Any:
    """Loaded on first use, which keeps `quod --help` and every worker's start short."""
    if name in ("Judgement", "Result"):
        from quod.core import result

        return getattr(result, name)
    raise AttributeError(f"module 'quod' has no attribute {name!r}")
