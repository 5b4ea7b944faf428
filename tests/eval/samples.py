"""Small data sets, and a model that answers them."""

import json
import re

from quod.eval import Problem
from quod.models.base import Reply, Usage

SUM = Problem("sum", "What is 2 + 3?", "5")
QUEENS = Problem("q4", "4 queens", "[1, 3, 0, 2]", "constraint", satisfiable=True, hinted=False)
NO_QUEENS = Problem("q3", "3 queens", "UNSATISFIABLE", "constraint", satisfiable=False)


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def doubling_set(path, count):
    rows = [
        {"id": f"p{n}", "problem": f"{n} * 2", "answer": 2 * n, "topic": ["even", "odd"][n % 2]}
        for n in range(count)
    ]
    return write_lines(path, rows)


def doubled(prompt):
    """Right, except for every third problem."""
    number = int(re.search(r"(\d+) \* 2", prompt)[1])
    return f"So it is \\boxed{{{2 * number + (number % 3 == 2)}}}."


def doubler(request, _deadline):
    return Reply(doubled(request.messages[-1].content), usage=Usage(100, 10, 0.01))
