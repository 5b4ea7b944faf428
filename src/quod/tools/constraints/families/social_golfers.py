"""Social golfers: weeks of groups in which no two players meet twice."""

import math
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import Any, ClassVar

from quod.core.errors import LimitError
from quod.core.figure import Table
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, ArrayFamily, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat, schedules
from quod.tools.constraints.search.arguments import Argument

MAX_GOLFERS = 500

_PEOPLE = "(golfers | players | people | students | guests | schoolgirls | girls | participants)"
_GROUP = "(group | team | table)"
_WEEK = "(week | round | day | session)"


@dataclass(frozen=True, kw_only=True)
class SocialGolfers(ArrayFamily):
    n_groups: int
    group_size: int
    n_weeks: int

    name = "social_golfers"
    limits: ClassVar = {"n_groups": (1, 100), "group_size": (1, 100), "n_weeks": (1, 100)}
    wording = Wording(
        names=(
            "social golfers (problem? {n_groups} -? {group_size} -? {n_weeks})?",
            "Kirkman 15? schoolgirl {n_groups=5} {group_size=3} {n_weeks=7}",
        ),
        definition=(
            f"{{n_groups}}? {_GROUP} (of size? | with) {{group_size}} ({_PEOPLE} each?)?"
            f" | {{group_size}} {_PEOPLE}? (per | in each) {_GROUP}"
            " | {n_groups}? foursomes {group_size=4} | group size {group_size}",
            f"no (two | pair) (of? {_PEOPLE} | of them)? (can | must)? ever? ((meet | (play"
            " | is | walk | sit)"
            f" together | share a {_GROUP} | (is | play | sit) (in"
            f" | at) the same {_GROUP}) (twice | more than once"
            f" | (on | in) more than one {_WEEK}))"
            f" | (each | any) (two | pair) (of? {_PEOPLE})? (meet | play together | share a group)"
            " at most once | nobody (meets | plays with) (anyone | the same person) twice",
        ),
        details=(
            f"(schedule | arrange | @split | organise | organize)? {{golfers}}"
            f" (= {{n_groups}} x {{group_size}})? {_PEOPLE}",
            f"(over | for | on each of)? {{n_weeks}} {_WEEK}",
            f"(each | once a) {_WEEK} | schedule | constraint | play | walk | work | sit | meet",
            f"is? @split? into | at? {{n_groups}} {_GROUP}",
        ),
    )
    task = (
        "Schedule {golfers} golfers for {n_weeks} weeks, each week in {n_groups} groups of "
        "{group_size}, so that no two golfers share a group more than once."
    )
    layout = "Entry w * {golfers} + p is the group, from 0, of golfer p in week w."
    main = "g"
    values_are_labels = True
    search_size = 500
    easy: ClassVar = {"n_groups": [2, 5], "group_size": [2, 4], "n_weeks": [2, 5]}
    hard: ClassVar = {"n_groups": [5, 11], "group_size": [3, 6], "n_weeks": [5, 10]}

    @property
    def golfers(self) -> int:
        return self.n_groups * self.group_size

    @property
    def size(self) -> int:
        return self.n_weeks * self.golfers

    @property
    def width(self) -> int:
        return self.golfers

    @property
    def values(self) -> range:
        return range(self.n_groups)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        for one, other in permutations(("n_groups", "group_size")):
            if facts.get(other) and facts.get("golfers", 0) >= facts[other]:
                facts.setdefault(one, facts["golfers"] // facts[other])
        return True

    def validate(self) -> None:
        super().validate()
        if self.golfers > MAX_GOLFERS:
            raise LimitError(f"The limit on a schedule is {MAX_GOLFERS} golfers.")

    def _groups(self, week: list[int]) -> list[list[int]]:
        return [[p for p, entry in enumerate(week) if entry == group] for group in self.values]

    def violation(self, x: list[int]) -> str | None:
        weeks = [self._groups(week) for week in self.rows(x)]
        for number, groups in enumerate(weeks):
            if any(len(group) != self.group_size for group in groups):
                return f"Week {number} has a group that is not of size {self.group_size}."
        if pair := repeated(p for week in weeks for group in week for p in combinations(group, 2)):
            return f"Golfers {pair[0]} and {pair[1]} meet twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        weeks = self.rows(x)
        return [
            *(
                cp.sum([entry == group for entry in week]) == self.group_size
                for week, group in product(weeks, self.values)
            ),
            *(
                cp.sum([week[p] == week[q] for week in weeks]) <= 1
                for p, q in combinations(range(self.golfers), 2)
            ),
        ]

    def encode(self, cnf: sat.Encoding) -> None:
        weeks = self.rows(cnf.has)
        for week, group in product(weeks, self.values):
            cnf.exactly([golfer[group] for golfer in week], self.group_size)
        for p, q in combinations(range(self.golfers), 2):
            meets = [cnf.fresh() for _ in weeks]
            cnf.at_most_one(meets)
            for (week, met), group in product(zip(weeks, meets, strict=True), self.values):
                cnf.add(-week[p][group], -week[q][group], met)

    def argument(self) -> Argument | None:
        size, met = self.group_size, self.n_weeks * (self.group_size - 1)
        if met >= self.golfers:
            pairs = self.n_weeks * self.n_groups * math.comb(size, 2)
            return Argument(
                f"Each golfer would meet {met} others, and there are only {self.golfers - 1}.",
                lambda: pairs > math.comb(self.golfers, 2),
            )
        if self.n_weeks > 1 and size > self.n_groups:
            return Argument(
                f"The {size} golfers of a group must all part the next week, and there are only "
                f"{self.n_groups} groups.",
                lambda: math.perm(self.n_groups, size) == 0,
            )
        return None

    def shortcuts(self) -> list[Method]:
        if self.given:
            return []
        shape = schedules.Shape(self.n_groups, self.group_size, self.n_weeks)
        return [
            self.construction("a construction over finite fields", shape.algebraic),
            Method("a search for a difference array", lambda _: shape.by_differences(), share=10),
            Method("a search for a week to rotate", lambda _: shape.by_rotation(), share=10),
        ]

    def picture(self, witness: list[int]) -> Table | None:
        if self.size > MAX_PICTURE_CELLS:
            return None
        header = ["week", *(f"group {group}" for group in self.values)]
        rows = [
            [str(number), *(" ".join(map(str, group)) for group in self._groups(week))]
            for number, week in enumerate(self.rows(witness))
        ]
        return Table(kind="schedule", title="Social golfers", header=header, rows=rows)


FAMILY = SocialGolfers
