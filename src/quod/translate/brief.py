"""What a model is told about a problem, and what rules can tell from its wording."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from quod.translate.logic import looks_like_logic

Topic = Literal["story", "symbolic", "search", "logic"]

_SYMBOLIC = re.compile(
    r"\\[a-zA-Z(\[]|[=^√∫∑]|\$[a-zA-Z(]|\b\d[a-z]\b"
    r"|\b(?:integers?|polynomial|equation|prime|divis(?:ible|ors?)|digits?|remainder when)\b"
)
_SEARCH = re.compile(
    r"\b(?:assign\w*|schedul\w+|timetable|seating|arrangements?|maximi[sz]e|minimi[sz]e"
    r"|constraints?|puzzle)\b",
    re.IGNORECASE,
)
_ASKS_FOR_NUMBER = re.compile(
    r"\bhow (?:many|much|long|far|old|fast|tall|high|heavy)\b|\b(?:compute|calculate|evaluate)\b"
    r"|\b(?:value|number|sum|total|product|probability|area|volume|length|remainder|cost|price"
    r"|percent\w*|average|speed|distance|perimeter)\b",
    re.IGNORECASE,
)
_ASKS_FOR_FORMULA = re.compile(
    r"\bin terms of\b|\bas a function of\b|\b(?:expression|formula|polynomial|derivative"
    r"|antiderivative|integral|equation (?:of|for)|simplif\w+|expand|factori[sz]e|closed form)\b"
    r"|\b(?:has|buys|costs?|for|of|with|length|width|radius|side) \$?[b-z]\$? ",
    re.IGNORECASE,
)


def topic_of(problem: str) -> Topic:
    """The kind of problem, which chooses the readings and their worked examples."""
    if looks_like_logic(problem):
        return "logic"
    if _SEARCH.search(problem):
        return "search"
    return "symbolic" if _SYMBOLIC.search(problem) else "story"


def asks_for_number(problem: str) -> bool:
    return bool(_ASKS_FOR_NUMBER.search(problem)) and not _ASKS_FOR_FORMULA.search(problem)


@dataclass(frozen=True)
class Brief:
    problem: str
    topic: Topic
    parse: str = ""
    hints: str = ""
    # For each kind of reading, a similar past problem and the reading that solved it.
    remembered: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    needs: Sequence[str] = ()
    has_options: bool = False

    def prompt(self) -> str:
        """The statement always comes whole, so that a lossy parse cannot drop a condition."""
        parse = f"Notes (where they differ, trust the problem):\n{self.parse}" if self.parse else ""
        return "\n\n".join(part for part in (self.problem, parse, self.hints) if part)
