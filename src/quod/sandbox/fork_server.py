"""A warm process that forks one confined child for each program (Linux).

It never sees a program or a result, only the pipes that carry them, so nothing of one job is
left in the memory that the next one inherits.
"""

import ctypes
import gc
import os
import resource
import signal
import site
import socket
import struct
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

from quod.sandbox import caps, job, landlock, scratch, seccomp

_SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/proc/cpuinfo", "/sys/devices/system/cpu"),
)
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_libc = ctypes.CDLL(None, use_errno=True)


def _library_rules() -> list[tuple[str, int]]:
    """Python and its libraries, but not Quod: a model under test must not borrow its solvers."""
    import sympy

    folders = {
        *_SYSTEM_PATHS,
        *site.getsitepackages(),
        sysconfig.get_path("stdlib"),
        os.path.join(sys.base_prefix, "lib"),
        str(Path(sympy.__file__).parents[1]),
    }
    package = Path(__file__).resolve().parents[1]
    roots = {Path(folder).resolve() for folder in folders}
    roots -= {Path(sys.prefix).resolve()}  # it may be a project's own folder
    rules = [rule for root in roots for rule in _readable_except(root, package)]
    return [*rules, (os.devnull, landlock.WRITE)]


def _readable_except(path: Path, hidden: Path) -> Iterator[tuple[str, int]]:
    if path not in hidden.parents:
        if path != hidden:
            yield str(path), landlock.READ
        return
    yield str(path), landlock.LIST
    for child in path.iterdir():
        if not child.name.endswith(".dist-info") or not child.name.startswith("quod"):
            yield from _readable_except(child, hidden)


def _confine(folder: str, rules: list[tuple[str, int]]) -> None:
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = folder
    for limit, value in (
        (resource.RLIMIT_AS, caps.MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, caps.FILE_BYTES),
        (resource.RLIMIT_NOFILE, caps.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(limit)[1]
        lowest = value if hard == resource.RLIM_INFINITY else min(value, hard)
        resource.setrlimit(limit, (lowest, lowest))
    no_capabilities = struct.pack("Ii", 0x20080522, 0), bytes(24)
    if (
        _libc.capset(*map(ctypes.create_string_buffer, no_capabilities))
        or _libc.prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        or _libc.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    ):
        raise OSError(ctypes.get_errno(), "cannot drop privileges")
    landlock.restrict([*rules, (folder, landlock.WRITE)])
    seccomp.restrict()


def _serve(control: socket.socket, rules: list[tuple[str, int]]) -> None:
    """Each job is two messages: its folder with its pipes, then "end", answered by its status."""
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 4096, 2)
        if not message:
            return
        folder = os.fsdecode(message)
        child = os.fork()
        if child == 0:
            try:
                control.close()
                job.run(pipes[0], pipes[1], lambda: _confine(folder, rules))  # noqa: B023
            finally:
                os._exit(0)
        for pipe in pipes:
            os.close(pipe)
        try:
            control.recv(1)  # also ends if the caller dies
        finally:
            os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            scratch.remove(Path(folder))
        control.send(str(status).encode())


def main() -> None:
    control = socket.socket(fileno=int(sys.argv.pop()))
    rules = _library_rules()
    job.warm_up()
    gc.freeze()  # a collection in a child would otherwise copy every page
    _serve(control, rules)


if __name__ == "__main__":
    main()
