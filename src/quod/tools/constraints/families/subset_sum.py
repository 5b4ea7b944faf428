"""Some of a list's numbers, each at most once, that add up to a target."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from quod.core.deadline import Deadline
from quod.core.figure import Table
from quod.tools.constraints.portfolio import MAX_LISTED, Counted, Found, Impossible, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import trees
from quod.tools.constraints.search.arguments import Argument
from quod.tools.constraints.search.subsets import SubsetSearch
from quod.tools.constraints.shapes import MAX_NUMBER, MAX_NUMBERS, NUMBERS_PHRASE, ForEachNumber

_LARGEST_TARGET = MAX_NUMBERS * MAX_NUMBER
_TARGET = "({target} | minus {below_zero})"
_SUBSET = "(non-empty | nonempty) {not_empty=1} | {k} element | @many (different | distinct)?"
_ITEMS = "(numbers | elements | values | them)"
_CHOOSE = "(choose | pick | select)"
_HALVES = "matching the sums of two halves"


class _Stray(NamedTuple):
    """A number in someone's answer that the list does not offer."""

    number: int


@dataclass(frozen=True, kw_only=True)
class SubsetSum(ForEachNumber):
    target: int
    k: int | None = None  # how many to choose; any number by default
    assumed: int = 0  # 1 where the text may allow a number twice, or no number at all
    numbers: tuple[int, ...] = ()  # 1 to n by default

    name = "subset_sum"
    limits: ClassVar = {
        "n": (1, MAX_NUMBERS),
        "target": (-_LARGEST_TARGET, _LARGEST_TARGET),
        "k": (1, MAX_NUMBERS),
    }
    wording = Wording(
        names=("subset sum (problem | instance)? {once=1}",),
        definition=(
            f"(any | ({_SUBSET}) ({_SUBSET})?)? subset"
            " (of size {k} | (of | with) exactly? {k} (numbers | elements))? {once=1} {sets=1}"
            f" | {_CHOOSE}? (some | which) (of (these | them)? | {_ITEMS}) {{once=1}}"
            f" | ({_CHOOSE} | which | any)? exactly? {{k}}"
            f" ((different | distinct) {{once=1}})? ({_ITEMS} | of (these | them)? {{once=1}})"
            " | (which | any)? (pair {k=2} | combination | selection) (of numbers)?"
            " | (find | pick | choose) numbers (in | from | among)",
            f"(whose {_ITEMS})? (@sum | (sum | total) (of | is? equal to?) | (that | which) make)"
            f" exactly? ({_TARGET} | (given? target (sum | value)?) ((= | of | is)? {_TARGET})?)",
        ),
        details=(
            f"(from | among)? (S | nums | arr | values | elements)? {NUMBERS_PHRASE}",
            f"target (sum | value)? (T? = | of | is)? {_TARGET} | sum =? {_TARGET} {{#part1=1}}",
            "contain",
            "(using? each (number | element)? | each (number | element)? (can? is)? used)"
            " (at most | only) once {once=1} | without (repetition | repeats) {once=1}",
        ),
    )
    layout = "Entry i is 1 if the number in place i is chosen, and 0 if not."
    counting = "Subsets count, and the order of their numbers does not."
    search_size = MAX_NUMBERS

    @property
    def values(self) -> range:
        return range(2)

    @property
    def assumptions(self) -> list[str]:
        note = "At least one number is chosen, and none more often than it is listed."
        return [note, *super().assumptions]

    @property
    def doubt(self) -> str | None:
        if not self.assumed:
            return None
        return (
            f"No such choice of the numbers adds up to {self.target}. Using a number more than "
            "once, and choosing none, are not tried."
        )

    @property
    def countable(self) -> bool:
        """Where a number is listed twice, people differ on what a different subset is."""
        return not self.assumed and len(set(self.items)) == self.n

    @classmethod
    def take_data(cls, text: str) -> tuple[str, Any]:
        rest, numbers = super().take_data(text)
        rest = re.sub(r"(?i)\b(?:which|(?<!all )(?<!of )the) subsets\b", "list all subsets", rest)
        return re.sub(r"(?<![\w)\]}])[-−](?=\d)", "minus ", rest), numbers

    @classmethod
    def complete(cls, facts: dict[str, Any], data: tuple[int, ...] | None) -> bool:
        if "below_zero" in facts:
            target = -facts.pop("below_zero")
            if facts.setdefault("target", target) != target:
                return False
        not_empty = facts.pop("not_empty", 0) or "k" in facts or facts.get("target")
        facts["assumed"] = int(not (facts.pop("once", 0) and not_empty))
        # Only subsets are surely counted without regard to order.
        ordered = not facts.pop("sets", 0) and facts.get("count")
        return not ordered and super().complete(facts, data)

    def _chosen(self, x: list[int]) -> list[int]:
        return [number for number, entry in zip(self.items, x, strict=True) if entry]

    def violation(self, x: list[int]) -> str | None:
        chosen = self._chosen(x)
        if not chosen:
            return "No number is chosen."
        if self.k not in (None, len(chosen)):
            return f"It has {len(chosen)} numbers, and must have {self.k}."
        if sum(chosen) != self.target:
            return f"The numbers add up to {sum(chosen)}, not {self.target}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        total = cp.sum([number * x[i] for i, number in enumerate(self.items)])
        return [total == self.target, cp.sum(x) == self.k if self.k else cp.sum(x) >= 1]

    def argument(self) -> Argument | None:
        divisor = math.gcd(*self.items)
        if divisor < 2 or self.target % divisor == 0:
            return None
        return Argument(
            f"Each number is a multiple of {divisor}, and {self.target} is not.",
            lambda: {number % divisor for number in self.items} == {0} != {self.target % divisor},
        )

    @cached_property
    def _search(self) -> SubsetSearch:
        return SubsetSearch(self.items, self.target, self.k, self.fixed)

    def shortcuts(self) -> list[Method]:
        def by_halves(_deadline: Deadline) -> Search:
            counted = yield from self._search.count_by_halves(examples=1)
            if not isinstance(counted, Counted):
                return None
            return Found(counted.examples[0]) if counted.total else Impossible()

        return [
            trees.backtracking("backtracking", self._search.tree),
            Method(_HALVES, by_halves, engine="halves"),
        ]

    def own_counters(self) -> list[Method]:
        return [
            Method(_HALVES, lambda _: self._search.count_by_halves(), engine="halves", share=20),
            trees.counting(lambda: self._search.tree(every_solution=True)),
            Method("a generating function", self._expand, "product", after=1, checks_first=True),
        ]

    def _expand(self, _deadline: Deadline) -> Search:
        """Multiplies out the factors 1 + y x^number, for a count that is too large to list."""
        terms = Counter([(0, 0)])  # by the powers of x and y; without k, y^2 counts as y
        for place, number in enumerate(self.items):
            before, terms = terms, Counter() if self.fixed.get(place) else terms.copy()
            for (total, size), ways in before.items() if self.fixed.get(place, 1) else ():
                terms[total + number, size + 1 if self.k else 1] += ways
            if len(terms) > trees.MOST_REMEMBERED:
                return None
            yield 5e-7 * len(terms)
        total = terms[self.target, self.k or 1]
        return Counted(total, []) if total > MAX_LISTED else None

    def answer(self, witness: list[int]) -> str:
        return f"{{{', '.join(map(str, self._chosen(witness)))}}}"

    def read_answer(self, text: str) -> object:
        """Also the numbers themselves: "{4, 5}" or "4 + 5 = 9"."""
        text = re.sub(rf"= ?{self.target}\.?$", "", text.strip())
        answer = super().read_answer(text.replace("+", ","))
        if not isinstance(answer, list) or any(type(entry) is not int for entry in answer):
            return answer
        if text.startswith("[") and len(answer) == self.n and set(answer) <= {0, 1}:
            return answer
        x = [0] * self.n
        for number in answer:
            free = (i for i, item in enumerate(self.items) if item == number and not x[i])
            if (place := next(free, None)) is None:
                return _Stray(number)
            x[place] = 1
        return x

    def fault(self, witness: object) -> str | None:
        if isinstance(witness, _Stray):
            return f"It uses {witness.number} more often than the list has it."
        return super().fault(witness)

    def picture(self, witness: list[int]) -> Table:
        sides = {"chosen": witness, "left out": [1 - entry for entry in witness]}
        rows = [[side, " ".join(map(str, self._chosen(x)))] for side, x in sides.items()]
        title = f"Numbers that add up to {self.target}"
        return Table(kind="table", title=title, header=["", "numbers"], rows=rows)


FAMILY = SubsetSum
