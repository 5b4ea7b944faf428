"""The semantic parse: a problem's variables, constraints and goal, in three short lines."""

from collections.abc import Sequence

from quod.core.errors import ModelError
from quod.models.base import Message, Request
from quod.translate.asking import Asker

_PROMPT = (
    Message("system", "List the problem's variables, constraints and goal. Do not solve it."),
    Message(
        "user", "A rope of 30 m is cut in two. One piece is 4 m longer. How long is the other?"
    ),
    Message(
        "assistant",
        "Variables: long, short\nConstraints: long + short = 30; long = short + 4\nGoal: short",
    ),
)
_GRAMMAR = r"""
root ::= "Variables: " [^\n]{1,120} "\nConstraints: " [^\n]{1,320} "\nGoal: " [^\n]{1,80}
"""
_MAX_CHARACTERS = 1500


def semantic_parse(problem: str, asker: Asker, needs: Sequence[str]) -> str:
    """Empty if the model gave none: a reading can do without it."""
    request = Request(
        [*_PROMPT, Message("user", problem)],
        max_tokens=120 if asker.model.grammars else 400,
        reasoning_effort="none",
        grammar=_GRAMMAR,
        style="parse",
    )
    try:
        reply, _ = asker.ask("parse", "List the variables, constraints and goal.", request, needs)
    except ModelError:
        return ""
    usable = reply.finish == "stop" and "goal" in reply.text.lower()
    return reply.text.strip()[:_MAX_CHARACTERS] if usable else ""
