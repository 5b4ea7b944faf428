"""Each guard, against files, listeners and processes that the test makes."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from quod import sandbox
from quod.core.deadline import Deadline
from quod.core.errors import CancelledError
from quod.sandbox import caps, launch
from tests.web.serving import until

pytestmark = pytest.mark.skipif(
    not sandbox.confinement().confined, reason=sandbox.confinement().detail
)


def run(code, seconds=60):
    return sandbox.run_program(code, Deadline(seconds))


def answer(code):
    ran = run(code)
    assert ran.error is None
    return ran.value.text


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text("mine")
    path.chmod(0o640)
    return path


@pytest.mark.parametrize(
    "attempt",
    [
        "open(P).read()",
        "open(P, 'w')",
        "open(P, 'a')",
        "open(P + '.new', 'w')",
        "os.open(P, os.O_RDONLY | os.O_TRUNC)",
        "os.listdir(os.path.dirname(P))",
        "os.remove(P)",
        "os.rename(P, 'taken')",
        "os.link(P, 'linked')",
        "os.symlink(P, 'linked')",
        "os.chmod(P, 0o777)",
        "os.chown(P, os.getuid(), os.getgid())",
        "os.utime(P, (0, 0))",
        "os.truncate(P, 0)",
        "os.setxattr(P, 'user.x', b'1')",
        "os.mkdir(P + '.folder')",
    ],
)
def test_files_outside_the_scratch_folder_are_out_of_reach(secret, attempt):
    before = secret.stat()
    ran = run(f"import os\nP = {str(secret)!r}\n{attempt}")
    assert ran.error.startswith(("PermissionError", "OSError: [Errno 18]"))
    assert secret.read_text() == "mine"
    assert (secret.stat().st_mode, secret.stat().st_mtime) == (before.st_mode, before.st_mtime)
    assert os.listdir(secret.parent) == [secret.name]


def test_the_scratch_folder_works_and_is_removed():
    folder = answer("import os\nopen('a', 'w').write('x')\nos.mkdir('d')\nfinal_result=os.getcwd()")
    assert not Path(folder).exists()


def test_a_scratch_folder_of_any_depth_is_removed():
    ran = run(
        "import os, time\nprint(os.getcwd())\nos.mkdir('shut', 0)\n"
        "for _ in range(3000): os.mkdir('d'); os.chdir('d')\ntime.sleep(50)"
    )
    assert "of files" in ran.error
    until(lambda: not Path(ran.output.strip()).exists())


def test_the_environment_is_clean_and_the_callers_is_unreadable(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-kept-from-jobs")
    launch._close_servers()
    assert "sk-kept" not in answer("import os\nfinal_result = str(dict(os.environ))")
    assert "PermissionError" in run(f"open('/proc/{os.getpid()}/environ').read()").error


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_network(kind):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        listener.setblocking(False)
        ran = run(
            f"import socket\ns = socket.socket(type=socket.{kind})\n"
            f"s.connect({listener.getsockname()})\ns.send(b'x')"
        )
        assert "PermissionError" in ran.error
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(1)


def test_no_unix_socket(tmp_path):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(tmp_path / "s"))
        listener.listen()
        code = f"import socket\nsocket.socket(socket.AF_UNIX).connect({str(tmp_path / 's')!r})"
        assert "PermissionError" in run(code).error


@pytest.mark.parametrize(
    "attempt", ["os.fork()", "subprocess.run(['true'])", "os.execv(sys.executable, ['python'])"]
)
def test_no_new_programs(attempt):
    assert "PermissionError" in run(f"import os, subprocess, sys\n{attempt}").error


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(PID, 9)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "resource.prlimit(PID, resource.RLIMIT_CPU, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    ],
)
def test_other_processes_are_out_of_reach(attempt):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        ran = run(f"import os, fcntl, resource\nPID = {bystander.pid}\n{attempt}")
        assert "PermissionError" in ran.error
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_memory_is_capped_and_the_cap_cannot_be_raised():
    assert "MemoryError" in run(f"x = bytearray({caps.MEMORY_BYTES})").error
    assert run("import resource as r\nr.setrlimit(r.RLIMIT_AS, (-1, -1))").error


def test_output_and_files_are_capped():
    ran = run("for _ in range(1000): print('x' * 1000)\nfinal_result = 1")
    assert ran.value.text == "1"
    assert ran.output.endswith("[the rest of the output was cut]")
    assert len(ran.output) < caps.PRINTED_CHARACTERS + 100
    assert "too large" in run(f"open('f', 'wb').write(bytes({2 * caps.FILE_BYTES}))").error
    many = "import time\nfor n in range(99): open(str(n), 'wb').write(bytes(2**20))\ntime.sleep(50)"
    assert "MB of files" in run(many).error


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print('begun')\nwhile True: pass", "ran out of time"),
        ("print('begun')\nimport ctypes\nctypes.string_at(0)", "crashed (Segmentation fault)"),
        ("print('begun')\nimport os\nos._exit(3)", "before giving a result"),
    ],
)
def test_the_next_job_runs_after_a_hang_or_a_crash(code, said):
    answer("final_result = 0")
    ran = run(code, seconds=1.5 if "while" in code else 60)
    assert said in ran.error
    assert ran.output == "begun\n"
    assert answer("final_result = 6 * 7") == "42"


def test_a_killed_server_is_replaced():
    answer("final_result = 0")
    launch._idle[-1].process.kill()
    launch._idle[-1].process.wait()
    assert answer("final_result = 5") == "5"


def test_cancelling_kills_the_job():
    answer("final_result = 0")
    deadline = Deadline(60)
    threading.Timer(0.3, deadline.cancel).start()
    with pytest.raises(CancelledError):
        sandbox.run_program("while True: pass", deadline)
    assert all(not psutil.Process(server.process.pid).children() for server in launch._idle)


def test_no_state_passes_between_jobs():
    answer("import math, sympy\nmath.pi = sympy.left = 3\nopen('left', 'w')\nfinal_result = 0")
    code = (
        "import math, os, sympy\nfinal_result = math.pi > 3, hasattr(sympy, 'left'), os.listdir()"
    )
    assert answer(code) == "(True, False, [])"


@pytest.mark.parametrize(
    "sent",
    [b"\x80\x04cos\nsystem\n.", b"[1]\n", b'{"end": 1, "value": 5}\n', b"[" * 10**5 + b"\n"],
    ids=["pickle", "list", "wrong shape", "deep"],
)
def test_a_forged_reply_is_only_data(sent):
    code = f"""
import os
for fd in range(3, 20):
    try: os.write(fd, {sent!r} + b'\\n')
    except OSError: pass
"""
    assert "malformed" in run(code).error


def test_quod_itself_is_hidden():
    assert "No module named 'quod'" in run("import quod.tools").error
    assert "PermissionError" in run(f"open({sandbox.__file__!r})").error


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from sympy import *\nx = Symbol('x')\nfinal_result = integrate(x**2, (x, 0, 1))", "1/3"),
        ("import numpy as n\nfinal_result = n.linalg.solve([[2, 0], [0, 4]], [2, 2])", "[1, 0.5]"),
        (
            "from z3 import *\nx = Int('x')\ns = Solver()\ns.set(timeout=9000)\n"
            "s.add(x * x == 49, x < 0)\ns.check()\nfinal_result = s.model()[x]",
            "-7",
        ),
        (
            "import cpmpy as cp\nx = cp.intvar(1, 3, shape=3)\n"
            "cp.Model(cp.AllDifferent(x), x[0] > x[1], x[1] > x[2])"
            ".solve('ortools', num_workers=4)\n"
            "final_result = x.value()",
            "[3, 2, 1]",
        ),
        (
            "from pysat.solvers import Cadical153\ns = Cadical153([[1, 2], [-1]])\ns.solve()\n"
            "final_result = s.get_model()",
            "[-1, 2]",
        ),
    ],
    ids=["sympy", "numpy", "z3", "cpmpy", "pysat"],
)
def test_solvers_work_inside(code, expected):
    assert answer(code) == expected
