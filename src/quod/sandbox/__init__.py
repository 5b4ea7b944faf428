"""Confined execution of Python programs. What a job sends back is only ever read as JSON."""

import contextlib
import json
import os
import signal
import sys
import threading
from dataclasses import dataclass
from typing import Any

from quod.core.deadline import POLL_SECONDS, Deadline
from quod.core.errors import WorkerError
from quod.sandbox import caps, launch, scratch

NO_BOUNDARY = (
    "Programs run in a separate process with a time limit and an import allow-list. "
    "That is no security boundary."
)


@dataclass(frozen=True)
class Confinement:
    confined: bool
    detail: str


@dataclass(frozen=True)
class Value:
    """A program's `final_result`. `fault` says why it is no answer."""

    text: str
    latex: str | None
    decimal: str | None
    symbols: list[str]
    fault: str | None


@dataclass
class ProgramRun:
    output: str = ""
    value: Value | None = None
    error: str | None = None
    timed_out: bool = False


def confinement() -> Confinement:
    if os.environ.get("QUOD_SANDBOX", "").lower() == "unconfined":
        return Confinement(False, "QUOD_SANDBOX is set to unconfined")
    if sys.platform != "linux":
        return Confinement(False, "confinement needs Linux")
    from quod.sandbox import landlock, seccomp

    if not landlock.version():
        return Confinement(False, "this kernel lacks Landlock (Linux 5.13 or later, enabled)")
    if not seccomp.supported():
        return Confinement(False, "the system-call filter needs seccomp on x86-64 or 64-bit Arm")
    return Confinement(True, f"Landlock (ABI {landlock.version()}), seccomp and resource limits")


def start() -> None:
    """Have the sandbox warming up while the caller does something else."""
    if confinement().confined:
        launch.warm_server()


def run_program(code: str, deadline: Deadline) -> ProgramRun:
    """Whatever the program does comes back as a ProgramRun. Cancelling raises."""
    folder = scratch.make()
    try:
        running = launch.confined(folder) if confinement().confined else launch.unconfined(folder)
    except OSError as error:
        scratch.remove(folder)
        raise WorkerError(
            f"Cannot start the sandbox: {error.strerror}. Close other programs, and try again."
        ) from None
    run = ProgramRun()
    ended: list[bool] = []
    exchange = threading.Thread(target=lambda: ended.append(_exchange(running, code, run)))
    exchange.daemon = True
    stopped: str | None = None
    try:
        exchange.start()
        while exchange.is_alive() and not stopped:
            exchange.join(POLL_SECONDS)
            if exchange.is_alive() and deadline.remaining <= 0:
                stopped, run.timed_out = "The program ran out of time.", True
            elif exchange.is_alive() and scratch.is_overfull(folder):
                stopped = f"The program wrote more than {caps.SCRATCH_BYTES >> 20} MB of files."
    finally:
        status = running.end()
    exchange.join(0.2)
    if deadline.cancelled:
        deadline.enforce()
    if stopped or ended != [True]:
        return ProgramRun(run.output, None, stopped or _death(status), run.timed_out)
    return run


def _exchange(running: launch.Running, code: str, run: ProgramRun) -> bool:
    """Fills in the run. False if the job ended without saying so."""
    with contextlib.suppress(OSError), running.requests:
        running.requests.write(json.dumps(code).encode() + b"\n")
    room = caps.REPLY_BYTES
    with running.replies:
        while line := running.replies.readline(room):
            room -= len(line)
            try:
                message = json.loads(line)
                if "end" not in message:
                    printed = run.output + _encodable(message["printed"])
                    run.output = printed[: caps.PRINTED_CHARACTERS + 100]
                    continue
                run.error = _text(message.get("error"))
                run.value = _value(message["value"]) if message.get("value") else None
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                run.error = "The program sent a reply that is malformed or too long."
            return True
    return False


def _text(sent: Any) -> str | None:
    return None if sent is None else _encodable(str(sent)[: caps.RESULT_CHARACTERS])


def _encodable(text: str) -> str:
    """A program's string may hold a lone surrogate, which UTF-8 cannot carry."""
    return text.encode(errors="replace").decode()


def _value(sent: dict[str, Any]) -> Value:
    latex, decimal, fault = (_text(sent.get(key)) for key in ("latex", "decimal", "fault"))
    symbols = [_encodable(str(symbol)) for symbol in sent["symbols"]]
    return Value(_text(sent["text"]) or "", latex, decimal, symbols, fault)


def _death(status: int) -> str:
    if status < 0 and -status in signal.valid_signals():
        return f"The program crashed ({signal.strsignal(-status)})."
    return f"The program ended its process (status {status}) before giving a result."
