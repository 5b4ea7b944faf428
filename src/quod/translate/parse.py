"""The semantic parse: a problem's variables, constraints and goal, in three short lines."""

from collections.abc import Sequence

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


def semantic_parse(problem: str, asker: Asker, needs: Sequence[str]) -> tuple[str, str]:
    """The parse, which is empty if the model gave none, and its step's id."""
    request = Request(
        [*_PROMPT, Message("user", problem)],
        max_tokens=120 if asker.model.grammars else 400,
        reasoning_effort="none",
        grammar=_GRAMMAR,
        style="parse",
    )
    reply, step = asker.ask("parse", "List the variables, constraints and goal.", request, needs)
    usable = reply.finish == "stop" and "goal" in reply.text.lower()
    return (reply.text.strip()[:_MAX_CHARACTERS] if usable else ""), step
