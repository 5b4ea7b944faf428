"""Times the logic tool through `quod.solve`, warm, with reading and checking included.

python benchmarks/logic_speed.py PROOFWRITER_JSON
"""

import argparse
import json
import statistics
import time
from pathlib import Path

import quod
from quod.notation.options import join_options

CHAINS = (1000, 10_000)
REPEATS = 3


def seconds(problem: str, expected: str) -> float:
    started = time.perf_counter()
    result = quod.solve(problem, use_model=False, history=False)
    elapsed = time.perf_counter() - started
    if (result.answer, result.evidence) != (expected, "checked"):
        raise SystemExit(f"Expected {expected}, checked; got {result.answer}. {result.reason}")
    return elapsed


def prolog_chain(length: int) -> str:
    """The rules come last first, the worst order for an engine that sweeps them in turn."""
    rules = (f"p{n + 1}(X) :- p{n}(X)." for n in reversed(range(length)))
    return "\n".join(["p0(a).", *rules, f"?- p{length}(a)."])


def english_chain(length: int) -> str:
    rules = (f"Every kind{n} is a kind{n + 1}." for n in reversed(range(length)))
    return "\n".join(["Tom is a kind0.", *rules, f"Is Tom a kind{length}?"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proofwriter", type=Path, help="a ProofWriter file in Logic-LM's format")
    records = json.loads(parser.parse_args().proofwriter.read_text(encoding="utf-8"))
    problems = [
        (join_options(f"{r['context']}\n{r['question']}", r["options"]), r["answer"])
        for r in records
    ]
    for problem in problems[-10:]:
        seconds(*problem)
    times = sorted(1000 * seconds(*problem) for problem in problems)
    print(
        f"ProofWriter, {len(times)} problems: median {statistics.median(times):.1f} ms, "
        f"95th percentile {times[len(times) * 95 // 100]:.1f} ms"
    )
    for name, chain in (("Prolog", prolog_chain), ("English", english_chain)):
        short, long = (min(seconds(chain(n), "True") for _ in range(REPEATS)) for n in CHAINS)
        print(
            f"{name} chains: {CHAINS[0]:,} rules {short:.2f} s, {CHAINS[1]:,} rules {long:.2f} s, "
            f"ratio {long / short:.1f}"
        )


if __name__ == "__main__":
    main()
