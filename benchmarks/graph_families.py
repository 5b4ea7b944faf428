"""Times MathConstraint's graph problems through `quod.solve`, warm, with checking included.

python benchmarks/graph_families.py PROBLEMS_JSONL...
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import quod

WARM_UP = "find a graph on 6 vertices with girth 4"


def measure(path: Path) -> None:
    records = [json.loads(line) for line in path.read_text().splitlines()]
    seconds, methods, right = [], Counter(), 0
    for record in records:
        if record["problem_type"].startswith("pysms_"):
            started = time.perf_counter()
            result = quod.solve(record["prompt"], use_model=False, history=False, timeout=60)
            seconds.append(time.perf_counter() - started)
            expected = "solved" if record["satisfiable"] else "no_solution"
            right += (result.outcome, result.evidence) == (expected, "checked")
            methods.update(step.why for step in result.trace if step.stage == "execute")
    print(f"{path}: {right} of {len(seconds)} right and checked")
    print(f"  {sum(seconds):.2f} s in all, {max(seconds):.2f} s at most")
    for method, count in methods.most_common():
        print(f"  {count:4} {method}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    quod.solve(WARM_UP, use_model=False, history=False)
    for path in files:
        measure(path)


if __name__ == "__main__":
    main()
