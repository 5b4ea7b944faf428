"""Warm processes that run Quod's own solvers, so that a hang can be killed.

These are for trusted code. A model's or a user's program goes to the sandbox.
"""

import atexit
import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

from quod.core import errors
from quod.core.deadline import Deadline
from quod.core.settings import debugging

_POLL_SECONDS = 0.05
# A job is told of an earlier deadline than the one that kills it, so it can report what it has.
_GRACE_SECONDS = 0.25
_JOBS_BEFORE_RETIRING = 5000  # bounds what solver caches can pile up
_MAX_WORKERS = max(4, 2 * (os.cpu_count() or 1))


class _Worker:
    def __init__(self, preload: Sequence[str] = ()) -> None:
        self.jobs = 0
        self.messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        watched, self._lifeline = os.pipe()
        posix = os.name == "posix"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "quod.core.worker_loop", str(watched), *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if debugging() else subprocess.DEVNULL,
            pass_fds=[watched] if posix else [],
            process_group=0 if posix else None,
            # A fixed hash seed makes SymPy's choices, and so the answers, repeatable.
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        )
        os.close(watched)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.messages.put(line)
        self.messages.put(b"")

    def run(
        self, job: dict[str, Any], deadline: Deadline, on_message: Callable[[Any], None] | None
    ) -> dict[str, Any]:
        assert self.process.stdin
        self.jobs += 1
        with contextlib.suppress(OSError):  # a dead worker shows as the end of its output
            self.process.stdin.write(json.dumps(job).encode() + b"\n")
            self.process.stdin.flush()
        while True:
            try:
                line = self.messages.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                deadline.enforce()
                continue
            if not line.endswith(b"\n"):
                raise errors.WorkerError(
                    "The solver's process died, perhaps for lack of memory. Try again, "
                    "or try a smaller problem."
                )
            reply: dict[str, Any] = json.loads(line)
            if "message" not in reply:
                return reply
            if on_message:
                on_message(reply["message"])
            deadline.enforce()

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            if os.name == "posix":
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
        self.process.wait()
        os.close(self._lifeline)
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()


class _Pool:
    def __init__(self) -> None:
        self.idle: list[_Worker] = []
        self.places = threading.Semaphore(_MAX_WORKERS)

    def take(self) -> _Worker:
        while True:
            try:
                worker = self.idle.pop()
            except IndexError:
                return _Worker()
            if worker.process.poll() is None:
                return worker
            worker.kill()

    def close(self) -> None:
        while self.idle:
            self.idle.pop().kill()


_pool = _Pool()


def _forget_pool() -> None:
    """A forked child must not share its parent's pipes."""
    global _pool
    _pool = _Pool()


atexit.register(lambda: _pool.close())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_pool)


def start(*preload: str) -> None:
    """Have a worker starting up, and importing these modules, while the caller does the same."""
    if not _pool.idle:
        _pool.idle.append(_Worker(preload))


def widen(count: int) -> None:
    """Allow this many more workers at once, for a caller that bounds its own use of them."""
    _pool.places.release(count)


def call(
    target: str,
    arguments: dict[str, Any],
    deadline: Deadline,
    on_message: Callable[[Any], None] | None = None,
) -> Any:
    """Run `"module:function"` in a worker as `function(job, **arguments)`; see worker_loop.Job.

    Arguments, messages and the return value are JSON. A QuodError is raised again here.
    """
    pool = _pool
    while not pool.places.acquire(timeout=_POLL_SECONDS):
        deadline.enforce()
    try:
        deadline.enforce()
        worker = pool.take()
        seconds = max(deadline.remaining - _GRACE_SECONDS, deadline.remaining * 0.8)
        job = {"target": target, "arguments": arguments, "seconds": seconds}
        try:
            reply = worker.run(job, deadline, on_message)
        except BaseException:
            worker.kill()
            raise
        if worker.jobs < _JOBS_BEFORE_RETIRING and reply.get("error") != "WorkerError":
            pool.idle.append(worker)
        else:
            worker.kill()
    finally:
        pool.places.release()
    if "error" in reply:
        raise getattr(errors, reply["error"], errors.QuodError)(reply["text"])
    return reply["value"]
