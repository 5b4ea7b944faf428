"""Processor time and peak memory of algebra problems, at a usual size and at ten times it.

    python benchmarks/algebra_sizes.py

Each is read, solved and checked in a fresh fork of a warm process, so this needs Linux.
"""

import os
import random
from collections.abc import Callable

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.tools.algebra import TOOL

chance = random.Random(0)


def polynomial(degree: int) -> str:
    return " + ".join(f"{chance.randint(1, 9)}x^{k}" for k in range(degree, 0, -1)) + " - 7"


def matrix(size: int) -> str:
    return str([[chance.randint(-9, 9) for _ in range(size)] for _ in range(size)])


def system(size: int) -> str:
    def equation() -> str:
        left = " + ".join(f"{chance.randint(1, 9)}x_{k}" for k in range(1, size + 1))
        return f"{left} = {chance.randint(1, 99)}"

    return ", ".join(equation() for _ in range(size))


def data(count: int) -> str:
    return ", ".join(str(chance.randint(1, 9999) / 10) for _ in range(count))


def pairs(count: int) -> str:
    return ", ".join(f"({k}, {chance.randint(1, 999)})" for k in range(count))


# The request, what fills it, and the usual size.
KINDS: list[tuple[str, Callable[[int], str], int]] = [
    ("solve {} = 0", polynomial, 5),
    ("roots of {}", polynomial, 5),
    ("solve {}", system, 4),
    ("determinant of {}", matrix, 4),
    ("inverse of {}", matrix, 4),
    ("eigenvalues of {}", matrix, 3),
    ("summary of {}", data, 500),
    ("regression line of {}", pairs, 200),
]


def solve(problem: str) -> None:
    context = Context(Deadline(300))
    task = TOOL.read(problem, context)
    assert task is not None
    solution = next(TOOL.solve(task, context))
    if not any(check.complete for check in TOOL.check(task, solution, context)):
        raise SystemExit(f"Not checked: {problem[:60]}")


def measured(problem: str) -> str:
    if (child := os.fork()) == 0:
        status = 1
        try:
            solve(problem)
            status = 0
        finally:
            os._exit(status)
    _, status, usage = os.wait4(child, 0)
    figures = f"{usage.ru_utime + usage.ru_stime:5.2f} s {usage.ru_maxrss / 1024:4.0f} MB"
    return "not checked" if status else figures


def main() -> None:
    for request, fill, usual in KINDS:
        solve(request.format(fill(usual)))
    for request, fill, usual in KINDS:
        cells = [
            f"{size:5}: {measured(request.format(fill(size)))}" for size in (usual, 10 * usual)
        ]
        print(f"{request.format(fill.__name__):<26}", *cells, flush=True)


if __name__ == "__main__":
    main()
