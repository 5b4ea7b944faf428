"""Runs one program in this process, and reports in lines of JSON.

Run as a module, it is the unconfined form: one fresh process for one program.
"""

import builtins
import contextlib
import io
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from typing import Any

from quod.sandbox import caps, values

_FILENAME = "<program>"


class _Printed(io.TextIOBase):
    """Sends what the program prints as it goes, so that a time-out does not lose it."""

    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self._send = send
        self._room = caps.PRINTED_CHARACTERS

    def write(self, text: str) -> int:
        if self._room >= 0:
            cut = "\n[the rest of the output was cut]" if len(text) > self._room else ""
            self._send({"printed": text[: self._room] + cut})
            self._room -= len(text)
        return len(text)


class _HideQuod:
    def find_spec(self, name: str, *_rest: Any) -> None:
        if name.partition(".")[0] == "quod":
            raise ModuleNotFoundError("No module named 'quod'")


def warm_up() -> None:
    """SymPy loads much of itself on first use. Pay for that once, before any job."""
    import sympy

    x = sympy.Symbol("x")
    values.describe(sympy.solve(x**2 - 2, x))
    values.describe(sympy.simplify((x**2 - 1) / (x - 1)))


def run(requests: int, replies: int, confine: Callable[[], None] | None = None) -> None:
    channel = os.fdopen(replies, "wb")

    def send(message: dict[str, Any]) -> None:
        channel.write(json.dumps(message).encode() + b"\n")
        channel.flush()

    try:
        if confine:
            confine()
    except OSError as error:
        send({"end": True, "error": f"The program was not run: confinement failed ({error})."})
        return
    with os.fdopen(requests, "rb") as source:
        code = json.loads(source.readline())
    for name in [name for name in sys.modules if name.partition(".")[0] == "quod"]:
        del sys.modules[name]
    sys.meta_path.insert(0, _HideQuod())
    sys.stdout = sys.stderr = _Printed(send)
    sys.set_int_max_str_digits(caps.RESULT_CHARACTERS)
    random.seed(0)  # a reading should give the same answer again
    scope = {"__name__": "__main__", "__builtins__": builtins if confine else _guarded_builtins()}
    try:
        try:
            exec(compile(code, _FILENAME, "exec"), scope)
        except SystemExit as ending:
            if ending.code:  # the program gave up, so what final_result holds is no answer
                raise
        value = values.describe(scope["final_result"]) if "final_result" in scope else None
        send({"end": True, "value": value})
    except BaseException as error:
        send({"end": True, "error": _explain(error, code)})


def _guarded_builtins() -> dict[str, Any]:
    """Stops a careless program, not a hostile one."""

    def guarded_import(name: str, *rest: Any, **options: Any) -> Any:
        if name.partition(".")[0] not in caps.ALLOWED_IMPORTS:
            raise ImportError(f"{name} is not on the list of modules that a program may import")
        return __import__(name, *rest, **options)

    allowed = {k: v for k, v in vars(builtins).items() if k not in ("open", "input", "breakpoint")}
    return {**allowed, "__import__": guarded_import}


def _explain(error: BaseException, code: str) -> str:
    """The error and the program's own line, without the frames of libraries."""
    if isinstance(error, MemoryError):
        text = f"MemoryError: the program needs more than {caps.MEMORY_BYTES >> 30} GB"
    else:
        text = f"{type(error).__name__}: {str(error)[:1000]}"
    frames = traceback.walk_tb(error.__traceback__)
    numbers = [number for frame, number in frames if frame.f_code.co_filename == _FILENAME]
    lines = code.split("\n")
    if numbers and numbers[-1] and numbers[-1] <= len(lines):
        text += f"\nLine {numbers[-1]}: {lines[numbers[-1] - 1].strip()[:200]}"
    return text


def _run_unconfined() -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    if os.name == "posix":
        import resource

        from quod.core.worker_loop import die_with_parent

        die_with_parent(int(sys.argv.pop()))
        with contextlib.suppress(ValueError, OSError):  # macOS refuses it
            resource.setrlimit(resource.RLIMIT_AS, (caps.MEMORY_BYTES, caps.MEMORY_BYTES))
    run(requests, replies)


if __name__ == "__main__":
    _run_unconfined()
