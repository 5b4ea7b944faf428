"""CPU time and peak memory of reading, at a usual size and at ten times it.

python benchmarks/notation.py
"""

import time
import tracemalloc
from collections.abc import Callable

from quod.notation import parse
from quod.pipeline.intake import accept
from quod.tools.algebra.english import translate

REPEATS = 9


def polynomial(terms: int) -> str:
    return " + ".join(f"{power + 2}x^{power}" for power in range(terms))


def fractions(terms: int) -> str:
    return " + ".join(rf"\frac{{\sin({k}x)}}{{{k + 1}}}" for k in range(terms))


def givens(count: int) -> str:
    said = " ".join(f"Suppose $x_{{{k + 1}}} = x_{{{k}}} + {k}$." for k in range(count))
    return f"Let $x_{{0}} = 1$. {said} Find $x_{{{count}}}$."


def pasted(sentences: int) -> str:
    return "Q1) " + "The **ﬁrst** number isn’t\u00a0less than the\nsecond − 2. " * sentences


CASES: list[tuple[str, Callable[[str], object], Callable[[int], str], int]] = [
    ("terms of a polynomial", parse, polynomial, 10),
    ("terms of a polynomial", parse, polynomial, 300),
    ("LaTeX fractions", parse, fractions, 10),
    ("givens in English", translate, givens, 3),
    ("pasted sentences", accept, pasted, 10),
]


def measure(read: Callable[[str], object], text: str) -> str:
    if not read(text):
        raise SystemExit(f"Not read: {text[:80]}")
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        read(text)
        times.append(time.process_time() - started)
    tracemalloc.start()
    read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{sorted(times)[REPEATS // 2] * 1000:.2f} ms, {peak / 1000:,.0f} kB"


if __name__ == "__main__":
    for name, read, write, size in CASES:
        usual, larger = (measure(read, write(count)) for count in (size, 10 * size))
        print(f"| {size} {name} | {usual} | {larger} |")
