"""Starts and ends the process of one job: forked and confined, or fresh and unconfined."""

import atexit
import contextlib
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from quod.sandbox import scratch

# Nothing of the user's environment, keys included, reaches a job.
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",  # each arena reserves address space, which is capped
}
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE")


@dataclass
class Running:
    requests: IO[bytes]
    replies: IO[bytes]
    end: Callable[[], int]  # kills the job, removes its folder, and gives its exit status


def _python(module: str, descriptor: int, **options: Any) -> "subprocess.Popen[bytes]":
    posix = os.name == "posix"
    inherited = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, str(descriptor)],
        env={**_ENVIRONMENT, **inherited},
        stderr=subprocess.DEVNULL,
        pass_fds=[descriptor] if posix else [],
        process_group=0 if posix else None,
        **options,
    )


class _ForkServer:
    def __init__(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        with theirs:
            self.process = _python("quod.sandbox.fork_server", theirs.fileno(), cwd="/", **quiet)
        self._control.settimeout(0.5)

    def launch(self, folder: Path) -> Running:
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        with contextlib.suppress(OSError):  # a dead server shows as a job with no reply
            socket.send_fds(self._control, [os.fsencode(folder)], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        return Running(open(requests, "wb"), open(replies, "rb"), lambda: self._end(folder))

    def _end(self, folder: Path) -> int:
        try:
            self._control.send(b"e")
            status = int(self._control.recv(16))
        except (OSError, ValueError):  # it died, or is still starting
            self.close()
            scratch.remove(folder)
            return -signal.SIGKILL
        _idle.append(self)
        return status

    def close(self) -> None:
        self._control.close()
        self.process.kill()
        self.process.wait()


_idle: list[_ForkServer] = []


def _take_server() -> _ForkServer:
    while True:
        try:
            server = _idle.pop()
        except IndexError:
            return _ForkServer()
        if server.process.poll() is None:
            return server
        server.close()


@atexit.register
def _close_servers() -> None:
    while _idle:
        _idle.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def warm_server() -> None:
    _idle.append(_take_server())


def confined(folder: Path) -> Running:
    return _take_server().launch(folder)


def unconfined(folder: Path) -> Running:
    watched, lifeline = os.pipe()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = _python("quod.sandbox.job", watched, cwd=folder, **pipes)
    os.close(watched)

    def end() -> int:
        process.kill()
        os.close(lifeline)  # ends whatever else is in its process group
        status = process.wait()
        scratch.remove(folder)
        return status

    assert process.stdin and process.stdout
    return Running(process.stdin, process.stdout, end)
