"""Quod against ACE on plain models, on a seeded sample of MathConstraint's hard set.

python benchmarks/constraints_against_ace.py [--data-dir FOLDER] [--limit SECONDS]

Quod's time covers reading the prompt, solving and checking, with its libraries already imported.
ACE's is the search time that it reports itself, so it leaves out Java's start-up, and also writing
and loading the model. A time-out counts as the limit.
"""

import argparse
import importlib
import random
import re
import statistics
import time

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError, UnsolvedError
from quod.core.tool import Context
from quod.eval.datasets import open_dataset
from quod.tools.constraints import TOOL, catalogue
from quod.tools.constraints.portfolio import Found
from quod.tools.constraints.search import ace

LIBRARIES = ("cpmpy", "networkx", "numpy", "pysat.solvers")
LOADING_SECONDS = 45  # how long ACE may take on top of the limit before it is stopped
CLOCK_STEP = 0.001  # the least time that is counted, on both sides


def time_quod(record, limit):
    context = Context(Deadline(limit))
    started = time.perf_counter()
    try:
        task = TOOL.read(record["prompt"], context)
        solution = next(iter(TOOL.solve(task, context)))
        checks = TOOL.check(task, solution, context)
    except (OutOfTimeError, UnsolvedError):
        return limit, "time-out"
    seconds = min(time.perf_counter() - started, limit)
    sound = all(check.status != "failed" for check in checks)
    return seconds, verdict(sound and (solution.answer is not None) == record["satisfiable"])


def time_ace(record, limit):
    model = catalogue.recognise(record["prompt"]).problem.model()
    search = ace.launch(model, Deadline(limit))
    waited = 0
    try:
        while waited < limit + LOADING_SECONDS:
            waited += next(search)
    except StopIteration as end:
        output, names = end.value
    else:
        search.close()
        return limit, "not loaded"
    finding = ace.finding_in(output, names)
    if finding is None:
        return limit, "time-out" if "\ns UNKNOWN" in output else "crashed"
    seconds = float(re.search(r"\n +global\n.*?wck:([\d.]+)", output, re.DOTALL)[1])
    return min(seconds, limit), verdict(isinstance(finding, Found) == record["satisfiable"])


def verdict(right):
    return "right" if right else "WRONG"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each side")
    parser.add_argument("--sample", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not ace.command():
        parser.error('ACE needs Java and `pip install ".[ace]"`.')
    records = open_dataset("mathconstraint", data_dir=options.data_dir, keep_records=True).records
    for name in LIBRARIES:
        importlib.import_module(name)

    rows = []
    for record in random.Random(options.seed).sample(list(records), options.sample):
        ours, theirs = time_quod(record, options.limit), time_ace(record, options.limit)
        rows.append((ours, theirs))
        times = "  ".join(f"{seconds:7.3f} s {outcome:<10}" for seconds, outcome in rows[-1])
        print(f"{record['name'][:60]:<60} {times}", flush=True)

    means = []
    for name, side in zip(("Quod", "ACE"), zip(*rows, strict=True), strict=True):
        means.append(statistics.geometric_mean(max(seconds, CLOCK_STEP) for seconds, _ in side))
        right = sum(outcome == "right" for _, outcome in side)
        print(f"{name}: {right} of {len(side)} right, geometric mean {means[-1]:.4f} s")
    print(f"Quod is {means[1] / means[0]:.0f} times faster, with a limit of {options.limit:g} s.")


if __name__ == "__main__":
    main()
