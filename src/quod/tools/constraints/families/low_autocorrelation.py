"""Sequences of -1 and 1 whose aperiodic autocorrelations are small."""

from dataclasses import dataclass, replace
from itertools import count, product
from typing import Any, ClassVar, Self

from quod.core.deadline import Deadline
from quod.core.figure import Grid
from quod.tools.constraints.arrays import ArrayFamily
from quod.tools.constraints.portfolio import Found, Impossible, Method, Search
from quod.tools.constraints.reading.wording import Wording

_WALKERS = 32
_LONGEST_LISTED = 30  # free entries up to which every sequence can be tried
_BATCH_BITS = 15
_GIVEN_WEIGHT = 4


@dataclass(frozen=True, kw_only=True)
class LowAutocorrelation(ArrayFamily):
    n: int
    bound: int  # on the energy, which is the sum of the squared autocorrelations

    name = "low_autocorrelation"
    limits: ClassVar = {"n": (2, 63), "bound": (0, 10**9)}
    wording = Wording(
        names=("low aperiodic? autocorrelation | LABS", "aperiodic? autocorrelation energy"),
        details=(
            "(binary | ± 1)? sequence",
            "@length | @order",
            "(over the alphabet | with entries) (-1 and? +? 1 | ± 1)",
            "specifically? the sum over k = {1..n-1} of C_k^2, where C_k = sum_i = 0 ^ n-k-1"
            " seq[i] * seq[i+k] must? is @atmost {bound}",
            "(aperiodic? autocorrelation {#named=1})? energy (of | must? is)? @atmost {bound}",
            "sum of its? squared aperiodic autocorrelations (for the shifts {1..n-1})? must? is"
            " @atmost {bound} {#named=1}",
            "(@smallest | lowest possible?) (aperiodic? autocorrelation {#named=1})? energy"
            " {optimise=1} | optimal {optimise=1}",
        ),
    )
    task = (
        "Find a sequence of length {n} with entries -1 and 1, so that the sum of its squared "
        "aperiodic autocorrelations, for the shifts 1 to {n-1}, is at most {bound}."
    )
    layout = "The entries are the sequence in order."
    main = "seq"
    auxiliaries: ClassVar = {"c": "c[i] is the aperiodic autocorrelation at shift i+1."}
    optimises = True
    easy: ClassVar = {"n": [6, 14], "bound": [4, 30]}
    hard: ClassVar = {"n": [16, 32], "bound": [20, 90]}

    @property
    def size(self) -> int:
        return self.n

    @property
    def values(self) -> range:
        return range(-1, 2, 2)

    @classmethod
    def complete(cls, facts: dict[str, Any], data: None) -> bool:
        if facts.get("optimise") and "n" in facts:
            facts.setdefault("bound", min(facts["n"] ** 3, cls.limits["bound"][1]))
        return True

    def auxiliary(self, x: list[int]) -> dict[str, list[int]]:
        return {"c": [sum(x[i] * x[i + k] for i in range(self.n - k)) for k in range(1, self.n)]}

    def _energy(self, x: list[int]) -> int:
        return sum(c * c for c in self.auxiliary(x)["c"])

    def violation(self, x: list[int]) -> str | None:
        if (energy := self._energy(x)) > self.bound:
            return f"The energy is {energy}, which is over {self.bound}."
        return None

    def constraints(self, x: Any) -> list[Any]:
        import cpmpy as cp

        c = cp.intvar(-self.n, self.n, shape=(self.n - 1,), name="c")
        return [
            *(entry != 0 for entry in x),
            *(c[k - 1] == cp.sum(x[k:] * x[:-k]) for k in range(1, self.n)),
            *(c[i] == value for i, value in self.fixed_in("c").items()),
            cp.sum(c * c) <= self.bound,
        ]

    def shortcuts(self) -> list[Method]:
        methods = [Method("tabu search", self._tabu, share=6)]
        if self.n - len(self.fixed) <= _LONGEST_LISTED:
            methods.append(Method("trying every sequence", self._try_all, "enumeration", share=6))
        return methods

    def _correlation(self, words: Any, k: int) -> Any:
        """For sequences packed into an array of 64-bit words, with a set bit for 1."""
        import numpy as np

        differing = np.bitwise_count((words ^ words >> k) & (1 << self.n - k) - 1)
        return self.n - k - 2 * differing.astype(np.int32)

    def _found(self, word: int) -> Found:
        return Found([1 if int(word) >> i & 1 else -1 for i in range(self.n)])

    def _packed(self) -> tuple[int, list[int]]:
        """The given entries as a word, and a bit for each free entry."""
        given = sum(1 << i for i, entry in self.fixed.items() if entry > 0)
        return given, [1 << i for i in range(self.n) if i not in self.fixed]

    def _tabu(self, _deadline: Deadline) -> Search:
        import numpy as np

        given, free = self._packed()
        if not free:
            return None
        random, flips, walkers = np.random.default_rng(0), np.array(free), np.arange(_WALKERS)
        words = random.integers(0, 1 << self.n, _WALKERS, dtype=np.int64) & sum(free) | given
        banned_until = np.zeros((_WALKERS, len(free)), dtype=int)
        for step in count():
            moved = words[:, None] ^ flips
            c = [self._correlation(moved, k) for k in range(1, self.n)]
            energy = np.square(c).sum(axis=0)
            missed = sum(abs(c[i] - value) for i, value in self.fixed_in("c").items())
            if (good := moved[(energy <= self.bound) & (missed == 0)]).size:
                return self._found(good[0])
            cost = energy + _GIVEN_WEIGHT * missed + (banned_until > step) * self.n**3
            move = (cost + random.random(cost.shape)).argmin(axis=1)
            words = moved[walkers, move]
            banned_until[walkers, move] = step + random.integers(2, 3 + len(free) // 2, _WALKERS)
            yield 2e-5 * self.n
        return None

    def _try_all(self, _deadline: Deadline) -> Search:
        import numpy as np

        given, free = self._packed()
        if not self.fixed:
            free.pop()  # negating a sequence changes no autocorrelation
        batch = np.array([given])
        for bit in free[:_BATCH_BITS]:
            batch = np.concatenate([batch, batch | bit])
        wanted = self.fixed_in("c")
        for bits in product(*((0, bit) for bit in free[_BATCH_BITS:])):
            words, energy = batch | sum(bits), np.zeros(len(batch), dtype=np.int32)
            for k in range(1, self.n):
                c = self._correlation(words, k)
                energy += c * c
                keep = (energy <= self.bound) & (c == wanted.get(k - 1, c))
                words, energy = words[keep], energy[keep]
            if words.size:
                return self._found(words[0])
            yield 1e-7 * len(batch)
        return Impossible()

    def harder(self, witness: Any) -> tuple[int, Self]:
        return self._energy(witness), replace(self, bound=self._energy(witness) - 1)

    def picture(self, witness: list[int]) -> Grid | None:
        signs = ["+" if entry > 0 else "−" for entry in witness]
        return self.grid(f"A sequence with energy {self._energy(witness)}", signs)


FAMILY = LowAutocorrelation
