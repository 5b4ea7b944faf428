"""What a kind's reader is given, and what it returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, free_symbols
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.splitting import keywords, outside_brackets, split_list
from quod.tools.algebra.vocabulary import Vocabulary

MAX_CONDITIONS = 1000


class Question(Protocol):
    """A problem of one kind. It may also have `judge`; see judging.py."""

    def solve(self, context: Context) -> Iterable[Solution]: ...

    def check(self, solution: Solution, context: Context) -> list[Check]: ...


@dataclass
class Request:
    """The last statement of a reading, with what the earlier ones set up."""

    verb: str
    body: str
    vocabulary: Vocabulary
    givens: list[str] = field(default_factory=list)
    over: str | None = None  # as in `over the positive integers`
    pi: str = ""  # as in `using pi = 22/7`
    conditions_taken: bool = False
    _seen: list[Node] = field(default_factory=list)

    def parse(self, text: str) -> Node:
        """The tree of some mathematics, with definitions put in."""
        self._seen.append(self.vocabulary.parse(text))
        return self._seen[-1]

    def parse_list(self, text: str) -> list[Node]:
        return [self.parse(item) for item in split_list(text)]

    def clauses(self, *words: str) -> tuple[str, dict[str, str]]:
        """The body up to the first of these keywords, and the text after each that occurs."""
        found = list(outside_brackets(keywords(*words), self.body)) if words else []
        ends = [match.start() for match in found] + [len(self.body)]
        clauses = {
            " ".join(match[0].lower().split()): self.body[match.end() : end].strip(" ,")
            for match, end in zip(found, ends[1:], strict=True)
        }
        if len(clauses) < len(found):
            raise UnreadableError("A clause is repeated.")
        return self.body[: ends[0]].strip(" ,"), clauses

    def take_conditions(self, unknowns: Iterable[str] = ()) -> Conditions:
        """`over the ...` applies to the unknowns; by default, to every name parsed so far."""
        self.conditions_taken = True
        conditions = Conditions()
        if sum(len(split_list(text)) for text in self.givens) > MAX_CONDITIONS:
            raise UnreadableError(f"A problem is limited to {MAX_CONDITIONS:,} conditions.")
        for text in self.givens:
            conditions.read(text, self.parse)
        if self.over:
            seen = dict.fromkeys(name for tree in self._seen for name in free_symbols(tree))
            conditions.declare(list(unknowns) or seen, self.over)
        return conditions

    def take_degrees(self) -> bool:
        """Whether the request ends `in degrees`."""
        self.vocabulary.degrees_used = True
        return self.vocabulary.degrees


Reader = Callable[[Request], Question | None]
