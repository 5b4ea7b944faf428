"""CPU time and peak memory of the constraints tool, at a usual size and at ten times it.

python benchmarks/constraint_growth.py

Each problem is read, solved and checked in a fork of this process, with the solvers imported.
"""

import importlib
import os
from collections.abc import Callable
from random import Random

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.tools.constraints import TOOL

SOLVERS = ("cpmpy", "ortools.sat.python.cp_model", "z3", "networkx", "pysat.solvers")


def numbers(count: int, largest: int) -> list[int]:
    random = Random(largest)
    return [random.randint(1, largest) for _ in range(count)]


def graph(vertices: int, edges: int) -> str:
    """A shuffled ring, and random chords."""
    random = Random(1)
    ring = random.sample(range(vertices), vertices)
    pairs = [(ring[i - 1], ring[i]) for i in range(vertices)]
    pairs += [(*random.sample(ring, 2),) for _ in range(edges - vertices)]
    return ", ".join(f"{u}-{v}" for u, v in pairs)


def programme(n: int) -> str:
    random = Random(1)
    rows = (
        " + ".join(f"{random.randint(1, 9)}x[{j + 1}]" for j in {i, *random.sample(range(n), 3)})
        + f" <= {random.randint(20, 99)}"
        for i in range(n)
    )
    return "\n".join([f"real x[{n}] >= 0", *rows, "maximize sum(x)"])


CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "queens": (10_000, lambda n: f"{n} queens"),
    "4-colouring": (200, lambda n: f"4-colour the graph {graph(n, 2 * n)}"),
    "Hamiltonian path": (200, lambda n: f"Find a Hamiltonian path in the graph {graph(n, 5 * n)}"),
    "subset sum": (200, lambda n: f"Find a subset of {numbers(n, 1000)} with sum {250 * n}"),
    "cubic graph": (50, lambda n: f"Find a connected cubic graph on {n} vertices with girth >= 5"),
    "knapsack": (
        30,
        lambda n: f"Knapsack: weights {numbers(n, 50)}, values {numbers(n, 90)}, capacity {10 * n}",
    ),
    "linear programme": (20, programme),
    "chain of !=": (500, lambda n: f"int x[{n}] in 0..9\nfor i in 2..{n}: x[i] != x[i - 1]"),
    "count": (200, lambda n: f"int x[{n}], y[{n}] in 0..3\nfor i in 1..{n}: x[i] < y[i]\ncount"),
}


def checked(text: str) -> bool:
    context = Context(Deadline(120))
    task = TOOL.read(text, context)
    assert task, text
    checks = TOOL.check(task, next(iter(TOOL.solve(task, context))), context)
    return any(check.status == "passed" and check.complete for check in checks)


def measure(text: str) -> str:
    if (child := os.fork()) == 0:
        os._exit(not checked(text))
    _, status, usage = os.wait4(child, 0)
    note = " (not checked)" if status else ""
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss // 1024} MB{note}"


def main() -> None:
    for module in SOLVERS:
        importlib.import_module(module)
    checked("int x in 0..1\nx = 1")
    for name, (size, write) in CASES.items():
        print(
            f"| {name} | {size:,} | {measure(write(size))} | {measure(write(10 * size))} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
