"""Legendre pairs, from which Hadamard matrices are built."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from quod.core.deadline import Deadline
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Found, Method, Search
from quod.tools.constraints.reading.wording import Wording
from quod.tools.constraints.search import fields
from quod.tools.constraints.search.arguments import Argument

_BATCH = 2000
_MOST_KEPT = 2_000_000


@dataclass(frozen=True, kw_only=True)
class LegendrePair(ArrayFamily):
    n: int

    name = "hadamard"
    limits: ClassVar = {"n": (1, 2001)}
    wording = Wording(
        names=("(such a pair is called a)? (Hadamard matrix?)? Legendre pair",),
        details=(
            "@length | @order | length n | n odd",
            "two binary? sequences x and y",
            "each? (over the alphabet | with entries) (-1 and? +? 1 | ± 1)",
            "sum of x (equals | is) 1 and? sum of y (equals | is) 1 | each sequence sums to 1",
            "b? for each k {1..n//2} the cyclic (cross-correlation | autocorrelation)"
            " Sum_i = {0..n-1} x[i] * x[i+k mod {n}] + Sum_i = {0..n-1} y[i] * y[i+k mod {n}]"
            " equals -2",
            "for each shift {1..n-1} their periodic autocorrelations add up to -2",
        ),
    )
    task = (
        "Find a Legendre pair of length {n}: two sequences x and y with entries -1 and 1, so that "
        "each sequence sums to 1, and for each shift from 1 to {n-1} their periodic "
        "autocorrelations add up to -2."
    )
    layout = "The first sequence comes first, then the second."
    search_size = 100
    easy: ClassVar = {"n": [3, 15]}
    hard: ClassVar = {"n": [17, 35]}

    @property
    def size(self) -> int:
        return 2 * self.n

    @property
    def width(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(-1, 2, 2)

    def violation(self, x: list[int]) -> str | None:
        rows = self.rows(x)
        if any(sum(row) != 1 for row in rows):
            return "Each sequence must sum to 1."
        for shift in range(1, self.n // 2 + 1):
            total = sum(row[i] * row[i - shift] for row in rows for i in range(self.n))
            if total != -2:
                return f"At shift {shift} the autocorrelations add up to {total}, not -2."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        n, rows = self.n, self.rows(x)
        return [
            *(entry != 0 for entry in x),
            *(cp.sum(row) == 1 for row in rows),
            *(
                cp.sum([row[i] * row[(i + k) % n] for row in rows for i in range(n)]) == -2
                for k in range(1, n // 2 + 1)
            ),
        ]

    def argument(self) -> Argument | None:
        if self.n % 2:
            return None
        return Argument(
            "An even number of entries -1 and 1 has an even sum.",
            lambda: all(ones - (self.n - ones) != 1 for ones in range(self.n + 1)),
        )

    def shortcuts(self) -> list[Method]:
        return [
            self.construction("the quadratic residues", self._residues),
            Method("matching random sequences by their autocorrelations", self._match, share=6),
        ]

    def _residues(self) -> Iterator[list[int]]:
        if self.n > 2 and fields.is_prime(self.n):
            squares = {i * i % self.n for i in range(self.n)}
            x = [1 if i in squares else -1 for i in range(self.n)]
            yield [*x, 1, *(-entry for entry in x[1:])]

    def _match(self, _deadline: Deadline) -> Search:
        """The two power spectra add up to 2n + 2, which rules most sequences out at once."""
        import numpy as np

        n, random = self.n, np.random.default_rng(0)
        templates = self.rows([self.fixed.get(i, 0) for i in range(2 * n)])
        kept: list[dict[bytes, bytes]] = [{}, {}]
        while len(kept[0]) < _MOST_KEPT:
            for side, template in enumerate(templates):
                free, ones = template.count(0), (n + 1) // 2 - template.count(1)
                if not 0 <= ones <= free:
                    return None
                batch = np.tile(np.array(template, dtype=np.int8), (_BATCH, 1))
                order = random.random((_BATCH, free)).argsort()
                batch[:, batch[0] == 0] = np.where(order < ones, 1, -1)
                power = abs(np.fft.rfft(batch.astype(float))) ** 2
                passing = power.max(axis=1) < 2 * n + 2.001
                lags = np.rint(np.fft.irfft(power[passing], n)).astype(np.int16)[:, 1 : n // 2 + 1]
                for row, key in zip(batch[passing], -2 - lags if side else lags, strict=True):
                    kept[side][key.tobytes()] = row.tobytes()
                    if key.tobytes() in kept[1 - side]:
                        pair = b"".join(table[key.tobytes()] for table in kept)
                        return Found(np.frombuffer(pair, dtype=np.int8).tolist())
            yield 2e-7 * n * _BATCH
        return None

    def picture(self, witness: list[int]) -> Grid | None:
        signs = ["+" if entry > 0 else "−" for entry in witness]
        return self.grid(f"Legendre pair of length {self.n}", signs)


FAMILY = LegendrePair
