"""CPU time and added memory of logic problems and worksheets, at one size and at ten times it.

python benchmarks/logic_growth.py
"""

import os
import resource
import time

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.core.worker_loop import Job
from quod.pipeline.attempt import attempt


def prolog(size: int) -> str:
    rules = (f"p{n + 1}(X) :- p{n}(X)." for n in range(size))
    return "\n".join(["p0(a).", *rules, f"?- p{size}(b)."])


def english(size: int) -> str:
    rules = (f"Every k{n} is a k{n + 1} or an s{n}. No k{n} is an s{n}." for n in range(size // 2))
    return " ".join(["Tom is a k0.", *rules, f"Is Tom a k{size // 2}?"])


def clauses(size: int) -> str:
    parts = (f"(p{n} | ~p{(7 * n + 1) % size} | p{(3 * n + 2) % size})" for n in range(size))
    return f"Is {' & '.join(parts)} satisfiable?"


def ordering(size: int) -> str:
    clues = (f"N{n} is taller than N{n + 1}." for n in range(size - 1))
    return " ".join([*clues, "Order them from tallest to shortest."])


def knights(size: int) -> str:
    remarks = (f'N{n} says "N{n - 1} is a knave."' for n in range(2, size))
    return " ".join(['N0 says "N1 and I are both knaves."', *remarks, "Who is what?"])


def worksheet(size: int) -> str:
    return "\n".join(["step0 = 5 km", *(f"step{n + 1} = step{n} + {n} m" for n in range(size - 1))])


CASES = [
    (prolog, 100),
    (english, 100),
    (clauses, 100),
    (ordering, 3),
    (knights, 3),
    (worksheet, 50),
]


def outcome(text: str) -> str:
    job = Job(Deadline(300), lambda _message: None)
    found = attempt(text, Context(job.deadline), job, [])
    return str(found and (found.result.evidence or found.result.reason))


def measure(name: str, text: str) -> None:
    """In a child process, so that each case has its own peak of memory."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    memory, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    ended = outcome(text)
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory) / 1024
    print(f"{name}: {time.process_time() - started:.2f} s, +{added:.0f} MB, {ended}", flush=True)
    os._exit(0)


def main() -> None:
    for make, _ in CASES:
        outcome(make(4))
    for make, usual in CASES:
        for size in (usual, 10 * usual):
            measure(f"{make.__name__} {size:,}", make(size))
    for make in (prolog, english, clauses, ordering, worksheet):
        measure(f"{make.__name__} 40,000", make(40_000))


if __name__ == "__main__":
    main()
