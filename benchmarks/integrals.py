"""Quod and plain `sympy.integrate` on the Stewart integrals of the Rubi test suite.

python benchmarks/integrals.py DATA_DIR [--seconds 10] [--skip N] [--limit N]
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import sympy

import quod
from quod.core.deadline import soft_limit
from quod.core.errors import OutOfTimeError
from quod.notation import parse
from quod.notation.symbolic import to_sympy


def by_quod(integrand: str, variable: str, seconds: float) -> bool:
    problem = f"integrate {integrand} for {variable}"
    result = quod.solve(problem, use_model=False, history=False, timeout=seconds)
    return result.evidence == "checked"


def by_sympy(integrand: str, variable: str, seconds: float) -> bool:
    """Whether SymPy gives a closed form. Nothing checks it."""
    expression = to_sympy(parse(integrand).tree, real=False)
    try:
        with soft_limit(seconds):
            return not sympy.integrate(expression, sympy.Symbol(variable)).has(sympy.Integral)
    except (OutOfTimeError, NotImplementedError):
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", type=Path)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--quod-only", action="store_true")
    options = parser.parse_args()
    lines = (options.data_dir / "integrals" / "stewart.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines[options.skip :][: options.limit]]
    solvers = {"Quod, checked": by_quod, "sympy.integrate, closed form": by_sympy}
    for name, solver in list(solvers.items())[: 1 if options.quod_only else 2]:
        solver("x", "x", 60)  # start-up is not counted
        times, missed = [], []
        for row in rows:
            started = time.perf_counter()
            if not solver(row["integrand"], row["variable"], options.seconds):
                missed.append(row["integrand"])
            times.append(time.perf_counter() - started)
        print(
            f"{name}: {len(rows) - len(missed)} of {len(rows)}; median "
            f"{1000 * statistics.median(times):.0f} ms, longest {max(times):.1f} s, "
            f"{sum(times):.0f} s in all. Missed: {', '.join(missed) or 'none'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
