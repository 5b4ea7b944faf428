"""What Quod does at and past its limits. It needs Linux, and a quiet machine.

    python benchmarks/limits.py [refusals | timeouts | growth [FIELD...] | history]

Memory is the sum of the peak resident sizes of a process and all its descendants.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

QUOD = [sys.executable, "-m", "quod"]
TOO_MUCH = {
    "9^9^9^9": lambda: "9^9^9^9",
    "10,000 brackets": lambda: f"{'(' * 10_000}1{')' * 10_000}",
    "50 MB": lambda: "1+" * 25_000_000,
    "a billion queens": lambda: "a billion queens",
}
HARD_INTEGRAL = "integrate exp(x^2)*sin(x)^7/(1 + x^5 + log(x))"
TOO_SLOW = {
    "algebra": HARD_INTEGRAL,
    "quantities": f"d = {HARD_INTEGRAL} from 1 to 900\nr = d * 2 m",
    "logic": "forall x exists y Less(x, y)\nforall x not Less(x, x)\n"
    "forall x forall y forall z (Less(x, y) and Less(y, z) -> Less(x, z))\nQuestion: P(a)",
    "constraints": "count queens(n=20)",
    "programs": "```python\nwhile True: final_result = 1\n```",
}
TIME_LIMIT = 3
FROM_PYTHON = """import quod, sys
result = quod.solve(open(sys.argv[1]).read(), use_model=False)
sys.exit(2 if result.outcome == "invalid" else 0)"""


def too_much():
    """Made on demand, so that the 50 MB count in no other part's memory."""
    return (make() for make in TOO_MUCH.values())


def peaks(pid):
    """For this process and each descendant, in MB."""
    found = {}
    with suppress(OSError, TypeError):
        found[pid] = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        found[pid] /= 1000
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                found |= peaks(int(child))
    return found


@contextmanager
def watched(command, memory):
    """Adds the process's memory to the list when it has ended."""
    seen = {}

    def watch():
        while process.returncode is None:
            seen.update(peaks(process.pid))
            time.sleep(0.02)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield process
        finally:
            process.terminate()
    memory.append(sum(seen.values()))


def timed(action, *arguments):
    started = time.perf_counter()
    value = action(*arguments)
    return time.perf_counter() - started, value


def by_command(command, status, memory, line=lambda problem: problem):
    """A fresh process for each problem, timed from its start to its end."""

    def run():
        with watched([*command, file], memory) as process:
            process.communicate()
        assert process.returncode == status

    file = Path(os.environ["QUOD_HOME"], "problem.jsonl")
    for problem in too_much():
        file.write_text(line(problem))
        yield timed(run)[0]


def by_http(memory):
    import httpx2

    with watched([*QUOD, "serve", "--port", "0", "--no-model"], memory) as server:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        client = httpx2.Client(base_url=address, trust_env=False, timeout=60)
        for problem in too_much():
            seconds, reply = timed(lambda p: client.post("api/solve", json={"problem": p}), problem)
            assert reply.status_code == 413 or reply.json()["outcome"] == "invalid"
            yield seconds


def by_mcp(memory):
    def ask(method, params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        print(json.dumps(message), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())

    with watched([*QUOD, "mcp", "--no-model"], memory) as server:
        client = {"capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}
        ask("initialize", {"protocolVersion": "2025-06-18", **client})
        for problem in too_much():
            call = {"name": "solve", "arguments": {"problem": problem}}
            seconds, reply = timed(ask, "tools/call", call)
            assert reply["result"]["isError"], reply
            yield seconds


def refusals():
    def as_row(problem):
        return json.dumps({"problem": problem})

    front_ends = {
        "quod solve": lambda m: by_command([*QUOD, "--no-model", "--file"], 2, m),
        "quod batch": lambda m: by_command([*QUOD, "batch", "--no-model"], 1, m, as_row),
        "Python": lambda m: by_command([sys.executable, "-c", FROM_PYTHON], 2, m),
        "HTTP": by_http,
        "MCP": by_mcp,
    }
    row("front end", *TOO_MUCH, "memory")
    for name, refuse in front_ends.items():
        memory = []
        row(name, *[f"{seconds:.2f} s" for seconds in refuse(memory)], f"{max(memory):.0f} MB")


def timeouts():
    def run(problem):
        flags = ["--no-model", "--allow-code", "--json", "--timeout", str(TIME_LIMIT)]
        return json.loads(subprocess.run([*QUOD, problem, *flags], capture_output=True).stdout)

    row("tool", f"the whole command, with --timeout {TIME_LIMIT}")
    for tool, problem in TOO_SLOW.items():
        seconds, result = timed(run, problem)
        assert "time" in result["reason"], result["reason"]
        row(tool, f"{seconds:.2f} s")


def numbers(count, largest=99):
    chance = random.Random(count)
    return [chance.randint(1, largest) for _ in range(count)]


def matrix(size):
    entries = numbers(size * size, 9)
    return [entries[at : at + size] for at in range(0, size * size, size)]


def linear_system(size):
    sides = (" + ".join(f"{a}x_{i}" for i, a in enumerate(line, 1)) for line in matrix(size))
    return "solve " + ", ".join(f"{side} = {number}" for number, side in enumerate(sides))


def worksheet(size):
    return "\n".join(["d0 = 1 km", *(f"d{n} = d{n - 1} + {n} m" for n in range(1, size))])


def rule_chain(size):
    rules = (f"forall x (P{n}(x) -> P{n + 1}(x))" for n in range(size))
    return "\n".join([*rules, "P0(a)", f"Question: P{size}(a)"])


def knapsack(size):
    weights, values = numbers(size), numbers(size + 1)[:size]
    load, worth = (
        " + ".join(f"{a}*x[{i}]" for i, a in enumerate(line, 1)) for line in (weights, values)
    )
    return f"int x[1..{size}] in 0..1\n{load} <= {20 * size}\nmaximize {worth}"


def colouring(size):
    edges = [[n, (n + step) % size] for n in range(size) for step in (1, 3)]
    return f"graph_k_coloring(n={size}, edges={edges}, k=3)"


def program(size):
    return "\n".join(["```python", "final_result = 0", *["final_result += 1"] * size, "```"])


# What the size counts, its usual value, and the problem of that size.
FIELDS = {
    "arithmetic": ("fractions added", 50, lambda n: "+".join(f"1/{k}" for k in range(1, n + 1))),
    "equations": ("linear unknowns", 3, linear_system),
    "polynomials": ("degree, to factor", 12, lambda n: f"factor x^{n} - 1"),
    "calculus": (
        "terms, to integrate",
        5,
        lambda n: "integrate " + " + ".join(f"x*sin({k}x)" for k in range(1, n + 1)),
    ),
    "matrices": ("rows, for a determinant", 4, lambda n: f"determinant of {matrix(n)}"),
    "statistics": ("values", 100, lambda n: f"standard deviation of {numbers(n)}"),
    "quantities": ("worksheet lines", 20, worksheet),
    "logic": ("chained rules", 30, rule_chain),
    "constraints": ("knapsack items", 20, knapsack),
    "puzzles": ("queens", 100, lambda n: f"{n} queens"),
    "graphs": ("vertices, to colour", 20, colouring),
    "programs": ("lines", 100, program),
}


def growth(*fields):
    row("field", "size", "time", "memory", "evidence")
    for field in fields or FIELDS:
        subprocess.run([sys.executable, __file__, "grow", field], check=True)


def grow(field):
    """One field in a fresh process, after a smaller problem has loaded its solvers."""
    import quod

    def solve(size):
        return quod.solve(problem(size), use_model=False, allow_code=True, timeout=20)

    what, usual, problem = FIELDS[field]
    solve(usual - 1)
    times, memory, evidence = [], [], []
    for size in (usual, 10 * usual):
        seconds, result = timed(solve, size)
        times.append(f"{1000 * seconds:,.0f}")
        memory.append(f"{sum(peaks(os.getpid()).values()):.0f}")
        evidence.append(result.evidence or result.reason)
    sizes = f"{usual:,} → {10 * usual:,} {what}"
    row(field, sizes, f"{' → '.join(times)} ms", f"{' → '.join(memory)} MB", ", ".join(evidence))


def history():
    import quod
    from quod.history import store

    result = quod.solve("solve x^2 - 5x + 6 = 0", use_model=False)
    result.figure = None
    uses = {
        "add": lambda: store.add(result),
        "list": store.search,
        "open": lambda: store.get(500),
        "search in vain": lambda: store.search("heron"),
    }
    row("entries", *uses, "file", "memory")
    for size in (2_000, 20_000):
        while store.add(result) < size:
            pass
        medians = [sorted(timed(use)[0] for _ in range(9))[4] for use in uses.values()]
        sizes = (store.path().stat().st_size / 1e6, peaks(os.getpid())[os.getpid()])
        row(f"{size:,}", *[f"{1000 * s:.1f} ms" for s in medians], *[f"{s:.0f} MB" for s in sizes])


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


PARTS = {part.__name__: part for part in (refusals, timeouts, growth, history)}

if __name__ == "__main__":
    if not sys.argv[1:]:
        for name in PARTS:
            subprocess.run([sys.executable, __file__, name], check=True)
        sys.exit()
    with tempfile.TemporaryDirectory() as home:
        os.environ["QUOD_HOME"] = home
        (PARTS | {"grow": grow})[sys.argv[1]](*sys.argv[2:])
