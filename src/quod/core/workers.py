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
from quod.core.deadline import POLL_SECONDS, Deadline
from quod.core.settings import debugging

# A job is told of an earlier deadline than the one that kills it, so it can report what it has.
_GRACE_SECONDS = 0.25
_JOBS_BEFORE_RETIRING = 5000  # bounds what solver caches can pile up
_MAX_WORKERS = max(4, 2 * (os.cpu_count() or 1))

# A worker lives only as long as its pipe here is open; see worker_loop.die_with_parent.
_lifelines: set[int] = set()


def _launch(preload: Sequence[str]) -> "tuple[subprocess.Popen[bytes], int]":
    """A worker's process, and its lifeline."""
    posix = os.name == "posix"
    watched, lifeline = os.pipe()
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "quod.core.worker_loop", str(watched), *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if debugging() else subprocess.DEVNULL,
            pass_fds=[watched] if posix else [],
            process_group=0 if posix else None,
            # A fixed hash seed makes SymPy's choices, and so the answers, repeatable.
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        )
    except BaseException:
        os.close(lifeline)
        raise
    finally:
        os.close(watched)
    _lifelines.add(lifeline)
    return process, lifeline


class _Worker:
    def __init__(self, preload: Sequence[str] = ()) -> None:
        self.jobs = 0
        self.messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        try:
            self.process, self._lifeline = _launch(preload)
        except OSError as error:
            raise errors.WorkerError(
                f"Cannot start a solver's process: {error.strerror}. "
                "Close other programs, and try again."
            ) from None
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.messages.put(line)
        self.messages.put(b"")

    def _send(self, job: str) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError):  # its death shows as the end of its output
            self.process.stdin.write(job.encode() + b"\n")
            self.process.stdin.flush()

    def run(
        self, job: dict[str, Any], deadline: Deadline, on_message: Callable[[Any], None] | None
    ) -> dict[str, Any]:
        self.jobs += 1
        # A long job fills the pipe, and a worker that is still starting does not empty it.
        threading.Thread(target=self._send, args=[json.dumps(job)], daemon=True).start()
        while True:
            try:
                line = self.messages.get(timeout=POLL_SECONDS)
            except queue.Empty:
                deadline.enforce()
                continue
            if not line.endswith(b"\n"):
                raise errors.WorkerError(
                    "The solver's process died, perhaps for lack of memory. Try again, or try a "
                    "smaller problem. If every problem ends so, run `quod doctor`."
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
        _lifelines.remove(self._lifeline)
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
    """A forked child must neither use its parent's workers nor keep them alive."""
    global _pool
    _pool = _Pool()
    while _lifelines:
        os.close(_lifelines.pop())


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
    while not pool.places.acquire(timeout=POLL_SECONDS):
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
        if reply["spent"] or worker.jobs >= _JOBS_BEFORE_RETIRING:
            worker.kill()
        else:
            pool.idle.append(worker)
    finally:
        pool.places.release()
    if "error" in reply:
        raise getattr(errors, reply["error"], errors.QuodError)(reply["text"])
    return reply["value"]
