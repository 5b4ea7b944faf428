import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import quod
from quod.core import workers
from quod.core.deadline import Deadline, soft_limit
from quod.core.errors import CancelledError, InputError, OutOfTimeError, WorkerError
from tests.web.serving import until

JOBS = """
import os
from quod.core.errors import InputError
import __main__ as worker_loop
def double(job, n): print("noise"); return 2 * n
def hang(job): job.send(os.getpid()); return pow(7, 7**12)
def crash(job): os.abort()
def grow(job):
    worker_loop._IDLE_MEMORY_BYTES = 1
    return os.getpid()
def unsendable(job): return {1}
def refuse(job): raise InputError("Not that.")
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "jobs.py").write_text(JOBS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    workers._pool.close()
    yield
    workers._pool.close()


def gone(pid):
    try:
        process = psutil.Process(pid)
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_that_holds_the_interpreter_is_killed_and_the_next_runs(jobs):
    workers.call("jobs:double", {"n": 1}, Deadline(60))
    pids = []
    with pytest.raises(OutOfTimeError):
        workers.call("jobs:hang", {}, Deadline(1), pids.append)
    assert gone(pids[0])
    assert workers.call("jobs:double", {"n": 21}, Deadline(60)) == 42


def test_cancelling_kills_the_worker(jobs):
    deadline, pids = Deadline(60), []
    with pytest.raises(CancelledError):
        workers.call("jobs:hang", {}, deadline, lambda pid: (pids.append(pid), deadline.cancel()))
    assert gone(pids[0])


def test_errors_and_crashes_come_back_as_quods_own(jobs):
    with pytest.raises(InputError, match="Not that"):
        workers.call("jobs:refuse", {}, Deadline(60))
    with pytest.raises(WorkerError, match="died"):
        workers.call("jobs:crash", {}, Deadline(60))
    with pytest.raises(WorkerError, match="not JSON serializable"):
        workers.call("jobs:unsendable", {}, Deadline(60))


@pytest.mark.skipif(sys.platform != "linux", reason="a worker knows its size only on Linux")
def test_a_worker_that_has_grown_large_is_not_kept(jobs):
    assert gone(workers.call("jobs:grow", {}, Deadline(60)))


@pytest.mark.skipif(os.name != "posix", reason="sends SIGSTOP")
def test_the_deadline_holds_while_a_worker_takes_no_input(jobs):
    workers.start()
    workers._pool.idle[0].process.send_signal(signal.SIGSTOP)
    with pytest.raises(OutOfTimeError):
        workers.call("jobs:double", {"n": "x" * 10**6}, Deadline(0.1))


@pytest.mark.skipif(os.name != "posix", reason="process groups need POSIX")
@pytest.mark.parametrize(
    "tell",
    [
        "lambda pid: print(pid, flush=True)",
        "lambda pid: print(pid, flush=True) if os.fork() else os._exit(len(sys.stdin.read()))",
    ],
    ids=["alone", "with a forked child that lives on"],
)
def test_a_busy_worker_dies_with_its_caller(jobs, tell):
    caller = (
        "import os, sys\nfrom quod.core import workers, deadline\n"
        f"workers.call('jobs:hang', {{}}, deadline.Deadline(99), {tell})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", caller], **pipes) as parent:
        pid = int(parent.stdout.readline())
        parent.send_signal(signal.SIGKILL)
        until(lambda: gone(pid), 30)


@pytest.mark.skipif(os.name != "posix", reason="process groups need POSIX")
def test_a_worker_whose_caller_died_as_it_started_takes_no_job():
    watched, lifeline = os.pipe()
    os.close(lifeline)
    job = b'{"target": "builtins:repr", "arguments": {}, "seconds": 9}\n'
    command = [sys.executable, "-m", "quod.core.worker_loop", str(watched)]
    done = subprocess.run(
        command, input=job, pass_fds=[watched], process_group=0, capture_output=True
    )
    os.close(watched)
    assert (done.stdout, done.stderr) == (b"", b"")


def test_many_threads_get_their_own_answers():
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda n: quod.solve(f"{n} * 1001", use_model=False), range(40))
    assert [result.answer for result in results] == [str(n * 1001) for n in range(40)]


def test_a_paused_deadline_keeps_its_time_and_can_still_be_cancelled():
    parent = Deadline(0.5)
    child = parent.within(0.5)
    with child.paused():
        time.sleep(0.6)
        child.enforce()
        parent.cancel()
        with pytest.raises(CancelledError):
            child.enforce()


def test_pauses_that_overlap_leave_the_limit_in_force():
    deadline = Deadline(60)
    pauses = deadline.paused(), deadline.paused()
    for pause in pauses:
        pause.__enter__()
    for pause in pauses:
        pause.__exit__(None, None, None)
    assert deadline.remaining <= 60


@pytest.mark.timeout(60, method="thread")
def test_soft_limits_nest():
    def spin():
        while True:
            try:
                sum(range(1000))
            except Exception:
                continue

    def work():
        with soft_limit(1):
            with pytest.raises(OutOfTimeError), soft_limit(0.01):
                spin()
            reached.append("after the inner limit")
            with soft_limit(50):
                spin()

    if threading.current_thread() is not threading.main_thread() or os.name != "posix":
        pytest.skip("soft limits need a POSIX main thread")
    reached = []
    with pytest.raises(OutOfTimeError):
        work()
    assert reached == ["after the inner limit"]
