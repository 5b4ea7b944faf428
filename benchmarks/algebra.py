"""Warm time for textbook algebra, against bare SymPy, and the cold start.

    python benchmarks/algebra.py

Quod's time covers the worker's round trip, reading, solving, checking, steps and the plot. Bare
SymPy gets a ready-made expression. Each problem has fresh numbers, so that caches help neither.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import sympy as sp

import quod

ROUNDS = 15
COLD_RUNS = 7

x, y = sp.symbols("x y")

# The problem, and what bare SymPy would be asked, for numbers a, b and c.
KINDS: dict[str, Callable[[int, int, int], object]] = {
    "{a}/{b} + {c}/7": lambda a, b, c: sp.Rational(a, b) + sp.Rational(c, 7),
    "solve {a}(x - {b}) = x + {c}": lambda a, b, c: sp.solve(a * (x - b) - x - c, x),
    "solve x^2 - {a}x - {b} = 0": lambda a, b, c: sp.solve(x**2 - a * x - b, x),
    "solve x^2 - {a}x > {b}": lambda a, b, c: sp.solve(x**2 - a * x > b, x),
    "solve {a}/(x - {b}) = {c}/x": lambda a, b, c: sp.solve(a / (x - b) - c / x, x),
    "solve sqrt(x + {a}) = x - {b}": lambda a, b, c: sp.solve(sp.sqrt(x + a) - x + b, x),
    "solve {a}x + y = {b}, x - y = {c}": lambda a, b, c: sp.solve([a * x + y - b, x - y - c]),
    "expand (x + {a})({b}x - {c})": lambda a, b, c: sp.expand((x + a) * (b * x - c)),
    "factor {a}x^3 - {a}*{b}^2*x": lambda a, b, c: sp.factor(a * x**3 - a * b**2 * x),
    "simplify (x^2 - {a}^2)/(x + {a})": lambda a, b, c: sp.simplify((x**2 - a**2) / (x + a)),
    "differentiate x^{a} sin({b}x)": lambda a, b, c: sp.diff(x**a * sp.sin(b * x), x),
    "integrate x e^({a}x)": lambda a, b, c: sp.integrate(x * sp.exp(a * x), x),
}


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def solve(problem: str) -> None:
    result = quod.solve(problem, use_model=False, history=False)
    if result.evidence != "checked":
        raise SystemExit(f"Not checked: {problem}: {result.reason}")


def cold(*command: str) -> float:
    def run() -> None:
        subprocess.run(command, check=True, capture_output=True)

    return statistics.median(seconds(run) for _ in range(COLD_RUNS))


def main() -> None:
    draw = random.Random(0)
    all_ours, all_bare = [], []
    for template, bare in KINDS.items():
        numbers = [draw.sample(range(2, 40), 3) for _ in range(ROUNDS + 1)]
        problems = [template.format(a=a, b=b, c=c) for a, b, c in numbers]
        ours = [seconds(solve, problem) for problem in problems][1:]
        theirs = [seconds(bare, *chosen) for chosen in numbers][1:]
        all_ours, all_bare = all_ours + ours, all_bare + theirs
        medians = (1000 * statistics.median(times) for times in (ours, theirs))
        print("{:<38} {:6.1f} ms   SymPy {:6.2f} ms".format(template, *medians))
    one, other = statistics.median(all_ours), statistics.median(all_bare)
    print(f"Warm median {1000 * one:.1f} ms; bare SymPy {1000 * other:.1f} ms; {one / other:.1f}x")
    command = str(Path(sys.executable).with_name("quod"))
    one, other = cold(command, "2+2", "--no-history"), cold(sys.executable, "-c", "import sympy")
    print(f"Cold `quod 2+2` {one:.2f} s; `import sympy` {other:.2f} s; {one / other:.2f}x")


if __name__ == "__main__":
    main()
