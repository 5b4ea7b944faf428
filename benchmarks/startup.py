"""Start-up and sandbox times, beside a fresh `import sympy`. Run it on a quiet machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from quod import sandbox
from quod.core.deadline import Deadline

RUNS = 15
QUOD = str(Path(sys.executable).with_name("quod"))
COMMANDS = {
    'python -c "import sympy"': [sys.executable, "-c", "import sympy"],
    'quod "2+2"': [QUOD, "2+2"],
    "quod --help": [QUOD, "--help"],
    "quod solve --help": [QUOD, "solve", "--help"],
}


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def trivial_job():
    assert sandbox.run_program("import sympy\nfinal_result = 1", Deadline(60)).value.text == "1"


def main():
    times = {name: [] for name in COMMANDS}
    with tempfile.TemporaryDirectory() as home:
        options = {"env": {**os.environ, "QUOD_HOME": home}, "capture_output": True, "check": True}
        for _ in range(RUNS):  # in turns, so that a change in load touches all alike
            for name, command in COMMANDS.items():
                times[name].append(seconds(lambda: subprocess.run(command, **options)))  # noqa: B023
    trivial_job()
    times["warm sandbox job"] = [seconds(trivial_job) for _ in range(10 * RUNS)]
    medians = {name: statistics.median(runs) for name, runs in times.items()}
    baseline = next(iter(medians.values()))
    for name, median in medians.items():
        print(f"{name:<28}{median * 1000:7.1f} ms{median / baseline:8.3f} of the import")


if __name__ == "__main__":
    main()
