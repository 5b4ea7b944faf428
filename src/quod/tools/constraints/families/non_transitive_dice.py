"""A ring of dice in which each beats the next more often than not."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise, product
from random import Random
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.figure import Table
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import trees
from quod.tools.constraints.search.arguments import Argument

_UPHILL = 0.01  # the chance of keeping a change for the worse


@dataclass(frozen=True, kw_only=True)
class NonTransitiveDice(ArrayFamily):
    n: int  # dice
    m: int  # faces
    low: int = 0
    high: int | None = None  # the greatest value; 2m - 1 by default
    assumed: int = 0  # 1 where the text leaves out the values, or what beating means

    name = "non_transitive_dice"
    limits: ClassVar = {"n": (2, 50), "m": (1, 50), "low": (0, 1000), "high": (0, 1000)}
    wording = Wording(
        names=(
            "(set of)? {n} ({m} sided)? cyclically? (intransitive | non-transitive | nontransitive)"
            " ({m} sided)? dice",
        ),
        definition=(
            "{n} ({m} sided)? dice",
            "each die beats the next and the last beats the first"
            " | (A, B and? C)? @such? A beats B, B beats C and C beats A {n=3}",
        ),
        details=(
            "each? (with | has | having) {m} (faces | sides) each?",
            "(showing | with | using)? (values | numbers | faces) {low..high}",
            "the dice must satisfy",
            "die i beats die i+1 mod {n} in head-to-head face comparison",
            "that is for each i in 0 {n} # a, b : face i, a > face i+1 mod {n} b > {m*m//2}"
            " out of {m*m} possible a, b face pairs",
            "a die beats another when it shows the larger value in more than {m*m//2} of the"
            " {m*m} pairs of faces",
            "faces sorted ascending",
        ),
    )
    task = (
        "Design {n} dice, each with {m} faces showing values from {lowest} to {highest}, so that "
        "each die beats the next and the last beats the first. A die beats another when it shows "
        "the larger value in more than {m*m//2} of the {m*m} pairs of faces."
    )
    layout = "The dice come one after another, each with its faces in ascending order."
    search_size = 200
    easy: ClassVar = {"n": [2, 4], "m": [2, 5], "high": [2, 8]}
    hard: ClassVar = {"n": [4, 8], "m": [4, 8], "high": [3, 12]}

    @property
    def size(self) -> int:
        return self.n * self.m

    @property
    def width(self) -> int:
        return self.m

    @property
    def values(self) -> range:
        return range(self.low, self.low + 2 * self.m if self.high is None else self.high + 1)

    @property
    def assumptions(self) -> list[str]:
        return [
            f"Faces show {self.lowest} to {self.highest}. A die beats another when it wins more "
            "than half of all throws, ties included.",
            *super().assumptions,
        ]

    @property
    def doubt(self) -> str | None:
        if not self.assumed:
            return None
        return (
            f"No dice with the values {self.lowest} to {self.highest} each win more than half of "
            "all throws. Other values, and other meanings of winning, are not tried."
        )

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        facts.setdefault("m", 6)
        facts["assumed"] = int(not facts.keys() >= {"high", "m*m//2"})
        return True

    def validate(self) -> None:
        super().validate()
        if not self.values:
            raise InputError(f"There are no values from {self.low} to {self.high}.")

    def violation(self, x: list[int]) -> str | None:
        dice = self.rows(x)
        for i, die in enumerate(dice):
            if die != sorted(die):
                return f"The faces of die {i} are not in ascending order."
            wins = sum(a > b for a, b in product(die, dice[(i + 1) % self.n]))
            if 2 * wins <= self.m**2:
                return f"Die {i} beats the next in only {wins} of {self.m**2} pairs of faces."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        dice = self.rows(x)
        return [
            *(a <= b for die in dice for a, b in pairwise(die)),
            *(
                cp.sum([a > b for a in die for b in beaten]) > self.m**2 // 2
                for die, beaten in pairwise([*dice, dice[0]])
            ),
        ]

    def argument(self) -> Argument | None:
        if self.n > 2:
            return None
        return Argument(
            "Two dice cannot each win more than half of the same throws.",
            lambda: self.n * (self.m**2 // 2 + 1) > self.m**2,
        )

    def shortcuts(self) -> list[Method]:
        methods = [trees.backtracking("backtracking over whole dice", self._tree)]
        return methods if self.given else [Method("local search", self._climb, share=3), *methods]

    def _shortfall(self, die: Sequence[int], beaten: Sequence[int]) -> int:
        """How many more wins the die needs; `beaten` is sorted."""
        return max(0, self.m**2 // 2 + 1 - sum(bisect_left(beaten, face) for face in die))

    def _climb(self, _deadline: Deadline) -> Search:
        random = Random(0)
        dice = [sorted(random.choices(self.values, k=self.m)) for _ in range(self.n)]
        short = [self._shortfall(dice[i - 1], dice[i]) for i in range(self.n)]
        while any(short):
            i = random.randrange(self.n)
            after = (i + 1) % self.n
            die = sorted([random.choice(self.values), *random.sample(dice[i], self.m - 1)])
            new = self._shortfall(dice[i - 1], die), self._shortfall(die, dice[after])
            if random.random() < _UPHILL ** max(0, (sum(new) - short[i] - short[after]) / 2):
                dice[i], (short[i], short[after]) = die, new
            yield 2e-6 * self.m
        return Found([face for die in dice for face in die])

    def _tree(self) -> trees.Tree:
        seen: set[tuple[Any, ...]] = set()

        def children(dice: tuple[tuple[int, ...], ...]) -> Iterable[Any] | None:
            if dice:
                start = (len(dice) - 1) * self.m
                if any(self.fixed.get(i, v) != v for i, v in enumerate(dice[-1], start)):
                    return ()
                # Only the first die and the last bear on what can follow.
                state = (len(dice), dice[0], dice[-1])
                if state in seen or (len(dice) > 1 and self._shortfall(*dice[-2:])):
                    return ()
                if len(seen) < trees.MOST_REMEMBERED:
                    seen.add(state)
            if len(dice) == self.n:
                return () if self._shortfall(dice[-1], dice[0]) else None
            return ((*dice, die) for die in combinations_with_replacement(self.values, self.m))

        return trees.Tree((), children, lambda dice: [face for die in dice for face in die])

    def read_answer(self, text: str) -> object:
        answer = super().read_answer(text)
        if isinstance(answer, list) and all(type(face) is int for face in answer):
            return [face for die in self.rows(answer) for face in sorted(die)]
        return answer

    def picture(self, witness: list[int]) -> Table:
        rows = [[str(i), " ".join(map(str, die))] for i, die in enumerate(self.rows(witness))]
        title = "Each die beats the next, and the last beats the first"
        return Table(kind="table", title=title, header=["die", "faces"], rows=rows)


FAMILY = NonTransitiveDice
