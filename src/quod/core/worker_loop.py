"""The worker's side of quod.core.workers: one job a line in, messages and a reply out."""

import contextlib
import gc
import importlib
import json
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from quod.core import errors, limits
from quod.core.deadline import Deadline
from quod.core.settings import debugging

_IDLE_MEMORY_BYTES = 2**30  # Python seldom gives memory back, so a larger worker is replaced


@dataclass
class Job:
    """The first argument of a function that runs in a worker."""

    deadline: Deadline
    send: Callable[[Any], None]  # reaches the caller's `on_message` at once


def die_with_parent(lifeline: int) -> None:
    """Have the kernel end this process group when the other end of the pipe closes.

    A watching thread would never run while a solver holds the interpreter lock.
    """
    import fcntl

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
    if hasattr(fcntl, "F_SETSIG"):
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    with contextlib.suppress(BlockingIOError):
        os.read(lifeline, 1)
        os._exit(1)  # it closed while this process was starting, so no signal will come


def _limit_memory() -> None:
    import resource

    with contextlib.suppress(ValueError, OSError):  # a lower limit is already in force
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_MEMORY_BYTES, hard))


def _is_bloated() -> bool:
    try:
        with open("/proc/self/statm") as sizes:
            return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") > _IDLE_MEMORY_BYTES
    except OSError:
        return False


def _run(request: dict[str, Any], send: Callable[[Any], None]) -> str:
    """The reply, as JSON. `spent` asks the caller to replace this process."""
    job = Job(Deadline(request["seconds"]), send)
    try:
        module, name = request["target"].split(":")
        function = getattr(importlib.import_module(module), name)
        value = function(job, **request["arguments"])
        return json.dumps({"value": value, "spent": _is_bloated()})
    except errors.QuodError as error:
        kind = next(c for c in type(error).__mro__ if c.__module__ == errors.__name__)
        return json.dumps({"error": kind.__name__, "text": str(error), "spent": _is_bloated()})
    except MemoryError:
        text = "The problem needs more memory than a solver is allowed. Try a smaller one."
    except Exception as error:
        detail = traceback.format_exc() if debugging() else f"{type(error).__name__}: {error}"
        text = f"A fault in Quod: {detail}"
    return json.dumps({"error": "WorkerError", "text": text, "spent": True})


def main() -> None:
    if os.name == "posix":
        die_with_parent(int(sys.argv[1]))
        _limit_memory()
    preload = sys.argv[2:]
    del sys.argv[1:]
    sys.set_int_max_str_digits(0)  # the tools hold their own limit on number size
    sys.setrecursionlimit(5000)
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a solver prints or reads must stay out of the protocol.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    lock = threading.Lock()

    def write(reply: str) -> None:
        with lock:
            replies.write(reply.encode() + b"\n")
            replies.flush()

    gc.disable()  # imports make many objects and next to no garbage
    for module in preload:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    for line in requests:
        write(_run(json.loads(line), lambda message: write(json.dumps({"message": message}))))


if __name__ == "__main__":
    main()
