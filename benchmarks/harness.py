"""What the harness itself costs for each problem, and how its memory grows.

    python benchmarks/harness.py

The model answers at once with 4 kB of text. One answer in four is a fraction, which is graded in
a worker process. Each size has a fresh process, timed from reading the file to the aggregate.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from quod.eval import EvalConfig, grade
from quod.eval.datasets import open_dataset
from quod.eval.runner import Plan, run_benchmark
from quod.models.base import Reply, Usage

SIZES = (1_000, 10_000)
STORY = "A shop sells pens in boxes, and a teacher buys some for each of her classes. " * 3
WORKING = "Each box holds the same number, so we multiply the 2 numbers together.\n" * 58


class InstantModel:
    name = "instant"
    grammars = False

    def complete(self, request, deadline, on_text=None):
        number = int(request.messages[0].content.split()[0])
        answer = 2 * number if number % 4 else f"\\frac{{{4 * number}}}{{2}}"
        return Reply(f"{WORKING}\\boxed{{{answer}}}", usage=Usage(80, 1000))


def measure(size: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "problems.jsonl"
        with data.open("w") as file:
            for number in range(size):
                row = {"problem": f"{number} boxes. {STORY}", "answer": 2 * number}
                print(json.dumps(row), file=file)
        grade("1/2", "0.5")  # starts the worker
        started, cpu = time.perf_counter(), time.process_time()
        output = Path(scratch) / "run.json"
        run = run_benchmark(
            EvalConfig(), open_dataset(str(data)), Plan(), output, client=InstantModel()
        )
        wall, cpu = time.perf_counter() - started, time.process_time() - cpu
        assert run["metrics"]["correct"] == size
        written = output.with_suffix(".traces.jsonl").stat().st_size
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    print(
        f"{size:>6,} problems: {1000 * wall / size:.2f} ms each (CPU {1000 * cpu / size:.2f}), "
        f"peak memory {peak / 1e6:.0f} MB, traces {written / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(int(sys.argv[1]))
    else:
        for size in SIZES:
            subprocess.run([sys.executable, __file__, str(size)], check=True)
