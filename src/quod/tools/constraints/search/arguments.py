"""Short proofs of impossibility, such as a count that does not come out."""

from collections.abc import Callable
from dataclasses import dataclass

from quod.core.deadline import Deadline
from quod.core.result import Check, Step
from quod.tools.constraints.portfolio import Counted, Finding, Impossible, Method


@dataclass
class Argument:
    """`recount` reaches the same contradiction by another route; a cited theorem has none."""

    text: str
    recount: Callable[[], bool] | None = None

    def check(self, _deadline: Deadline) -> Check:
        method = "recomputed counting argument"
        if self.recount is None:
            return Check(method, "inconclusive")
        if self.recount():
            return Check(method, "passed", "A separate count also rules it out.", complete=True)
        return Check(method, "failed", "A separate count finds no contradiction.")


def by_argument(find: Callable[[], Argument | None], counting: bool = False) -> Method:
    def run(_deadline: Deadline) -> Finding | None:
        if (argument := find()) is None:
            return None
        impossible = Impossible([Step(argument.text)], argument.check)
        return Counted(0, [], impossible) if counting else impossible

    return Method("a counting argument", run, engine="argument")
