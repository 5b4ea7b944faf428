"""Many clients against a real `quod serve`: the rate, the errors, and the memory.

    python benchmarks/load.py [PROBLEMS [CLIENTS]]

No two problems are the same, and each answer is worked out here, so a reply that went to the wrong
client shows. The history is on. The clients share the server's cores, and the solvers are warmed
first. Memory is the resident size of the server and its solvers, at each fifth of the run.
"""

import http.client
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import psutil

WARM_UP = 80


def problem(n: int) -> tuple[str, str]:
    """Eight kinds in turn, with the right answer."""
    a, b = n + 2, n % 7 + 2
    return [
        (f"What is {a} * 37 + {b}^2?", str(a * 37 + b**2)),
        (f"solve {b}x + 5 = {a}", str(Fraction(a - 5, b))),
        (f"solve x^2 - {2 * a + b}x + {a * (a + b)} = 0", f"{{{a}, {a + b}}}"),
        (f"differentiate {a}x^{b + 1}", f"{a * (b + 1)}*x^{b}"),
        (f"What is the gcd of {a * 6} and {b * 90}?", str(math.gcd(a * 6, b * 90))),
        (f"Convert {a} km to m", str(a * 1000)),
        (f"cat(c{a}). pet(X) :- cat(X). ?- pet(Who).", f"c{a}"),
        (f"int x, y in 0..{2 * a}\nx + y = {2 * a + 1}\nx - y = 1\nvalue of y", str(a)),
    ][n % 8]


class Clients:
    def __init__(self, port: int, count: int) -> None:
        self.port = port
        self.pool = ThreadPoolExecutor(count)
        self.local = threading.local()

    def ask(self, n: int) -> tuple[str, float]:
        """What became of the problem, and how long it took."""
        text, answer = problem(n)
        if not hasattr(self.local, "connection"):
            self.local.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        body = json.dumps({"problem": text, "use_model": False})
        started = time.perf_counter()
        try:
            connection = self.local.connection
            connection.request("POST", "/api/solve", body, {"Content-Type": "application/json"})
            result = json.load(connection.getresponse())
        except (OSError, http.client.HTTPException, ValueError) as error:
            result = {"detail": repr(error)}
        right = (result.get("problem"), result.get("answer")) == (text, answer)
        outcome = "right" if right else "mixed up" if result.get("answer") else "error"
        if not right:
            print(outcome, text, result.get("answer"), result.get("reason"), result.get("detail"))
        return outcome, time.perf_counter() - started


def megabytes(server: psutil.Process) -> str:
    solvers = [child.memory_info().rss for child in server.children(recursive=True)]
    own = server.memory_info().rss
    return f"server {own / 1e6:.0f} MB, {len(solvers)} solvers {sum(solvers) / 1e6:.0f} MB"


def measure(server: psutil.Process, clients: Clients, count: int) -> bool:
    list(clients.pool.map(clients.ask, range(count, count + WARM_UP)))
    print(f"{0:>6} problems: {megabytes(server)}")
    started, replies = time.perf_counter(), []
    for reply in clients.pool.map(clients.ask, range(count)):
        replies.append(reply)
        if len(replies) % max(count // 5, 1) == 0:
            print(f"{len(replies):>6} problems: {megabytes(server)}", flush=True)
    rate = count / (time.perf_counter() - started)
    outcomes, waits = zip(*replies, strict=True)
    print(
        f"{rate:.1f} problems a second; {outcomes.count('error')} errors, "
        f"{outcomes.count('mixed up')} mixed up; wait {statistics.median(waits):.2f} s at the "
        f"median, {max(waits):.2f} s at most"
    )
    return set(outcomes) == {"right"}


def main(count: int = 2000, width: int = 50) -> bool:
    command = [sys.executable, "-m", "quod", "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"QUOD_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
            try:
                port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
                return measure(psutil.Process(server.pid), Clients(port, width), count)
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
