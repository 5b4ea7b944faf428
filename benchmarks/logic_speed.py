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
WORDS = ("kind", "sort")  # one for each repeat, so that none finds its sentences already parsed


def seconds(problem: str, expected: str) -> float:
    started = time.perf_counter()
    result = quod.solve(problem, use_model=False, history=False)
    elapsed = time.perf_counter() - started
    if (result.answer, result.evidence) != (expected, "checked"):
        raise SystemExit(f"Expected {expected}, checked; got {result.answer}. {result.reason}")
    return elapsed


def prolog_chain(length: int, word: str) -> str:
    """The rules come last first, the worst order for an engine that sweeps them in turn."""
    rules = (f"{word}{n + 1}(X) :- {word}{n}(X)." for n in reversed(range(length)))
    return "\n".join([f"{word}0(a).", *rules, f"?- {word}{length}(a)."])


def english_chain(length: int, word: str) -> str:
    rules = (f"Every {word}{n} is a {word}{n + 1}." for n in reversed(range(length)))
    return "\n".join([f"Tom is a {word}0.", *rules, f"Is Tom a {word}{length}?"])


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
        short, long = (min(seconds(chain(n, word), "True") for word in WORDS) for n in CHAINS)
        print(
            f"{name} chains: {CHAINS[0]:,} rules {short:.2f} s, {CHAINS[1]:,} rules {long:.2f} s, "
            f"ratio {long / short:.1f}"
        )


if __name__ == "__main__":
    main()
