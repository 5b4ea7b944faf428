"""On a split vote, a model reads the rival readings and says which fits the problem."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from quod.models.base import Message, Request
from quod.translate.asking import Asker

_MAX_CHARACTERS = 1200


def pick_reading(
    problem: str, rivals: Sequence[tuple[str, str]], asker: Asker, needs: Sequence[str]
) -> int | None:
    """`rivals` are readings with their answers. The index of the chosen one, if any."""
    letters = ascii_uppercase[: len(rivals)]
    shown = "\n\n".join(
        f"Solution {letter}, which gives {answer}:\n{text[:_MAX_CHARACTERS]}"
        for letter, (text, answer) in zip(letters, rivals, strict=True)
    )
    ask = f"Which solution follows the problem exactly? End with one of {', '.join(letters)}."
    request = Request(
        [Message("user", f"{problem}\n\n{shown}\n\n{ask}")],
        max_tokens=8 if asker.model.grammars else 1024,
        grammar=f'root ::= "Solution " [{letters}]',
        style="critic",
    )
    reply, _ = asker.ask("vote", "Compare the rival readings.", request, needs)
    named = re.findall(rf"\b[{letters}]\b", reply.text[-200:])
    return letters.index(named[-1]) if named and reply.finish == "stop" else None
