"""All-interval series: a permutation whose steps are a permutation too."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import Any, ClassVar

from quod.core.figure import Table
from quod.tools.constraints.arrays import MAX_PICTURE_CELLS, repeated
from quod.tools.constraints.portfolio import Method
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import sat
from quod.tools.constraints.shapes import Permutation


@dataclass(frozen=True, kw_only=True)
class AllInterval(Permutation):
    name = "all_interval"
    limits: ClassVar = {"n": (1, 100_000)}
    wording = Wording(
        names=("@many? all-interval (series | sequence | permutation)",),
        definition=(
            "(@many? (permutation | ordering) of | arrange | order | permute | write | put)"
            " numbers? {0..n-1}"
            " (in a (row | line))?",
            "absolute? differences (between | of) (consecutive | adjacent | neighbouring)"
            " (elements | entries | terms | numbers) (are also? a permutation of {1..n-1})"
            " | absolute differences (between | of) (consecutive | adjacent | neighbouring)"
            " (elements | entries | terms | numbers) @distinct"
            " | (absolute differences | gaps | distances) between neighbours @distinct"
            " | (consecutive | adjacent) absolute differences @distinct",
        ),
        details=("@order", "@length", "{n} (notes | elements | terms)", "@opening"),
    )
    task = (
        "Arrange the numbers 0 to {n-1} in a row so that the absolute differences between "
        "neighbouring numbers are all different."
    )
    layout = "Entry i is the number in place i."
    auxiliaries: ClassVar = {"d": "d[i] is the absolute difference of x[i] and x[i+1]."}
    counting = "A series, its reversal and its complement count separately."
    often_counted_up_to_symmetry = True
    search_size = 60
    easy: ClassVar = {"n": [4, 14]}
    hard: ClassVar = {"n": [15, 26]}

    def auxiliary(self, x: list[int]) -> dict[str, list[int]]:
        return {"d": [abs(a - b) for a, b in pairwise(x)]}

    def violation(self, x: list[int]) -> str | None:
        if (twice := repeated(x)) is not None:
            return f"{twice} appears twice."
        if (twice := repeated(self.auxiliary(x)["d"])) is not None:
            return f"The difference {twice} appears twice."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        steps = [abs(a - b) for a, b in pairwise(x)]
        given = [steps[i] == step for i, step in self.fixed_in("d").items()]
        return [cp.AllDifferent(x), *([cp.AllDifferent(steps)] if steps else []), *given]

    def encode(self, cnf: sat.Encoding) -> None:
        cnf.permutations([range(self.n)])
        steps = [{d: cnf.fresh() for d in range(1, self.n)} for _ in range(self.n - 1)]
        for i, step in enumerate(steps):
            cnf.exactly_one(list(step.values()))
            cnf.exactly_one([other[i + 1] for other in steps])
            for here, there in permutations(cnf.has[i : i + 2]):
                for a, d in product(self.values, step):
                    ends = (there[b] for b in (a - d, a + d) if b in there)
                    cnf.add(-step[d], -here[a], *ends)
        for i, d in self.fixed_in("d").items():
            cnf.add(*([steps[i][d]] if d in steps[i] else []))

    def shortcuts(self) -> list[Method]:
        return [self.construction("the zigzag construction", self._zigzags)]

    def _zigzags(self) -> Iterator[list[int]]:
        zigzag = [self.n - 1 - i // 2 if i % 2 else i // 2 for i in range(self.n)]
        for x in (zigzag, [self.n - 1 - entry for entry in zigzag]):
            yield from (x, x[::-1])

    def picture(self, witness: list[int]) -> Table | None:
        if self.n > MAX_PICTURE_CELLS:
            return None
        steps = ["", *map(str, self.auxiliary(witness)["d"])]
        rows = [[str(entry), step] for entry, step in zip(witness, steps, strict=True)]
        return Table(kind="table", title="All-interval series", header=["x", "step"], rows=rows)


FAMILY = AllInterval
