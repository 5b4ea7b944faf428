"""A Ctrl-C that does not wake the main thread, as when the system hands it to another one."""

import signal
import threading
import time

import pytest

from quod.core.deadline import Deadline
from quod.core.settings import Settings
from quod.eval.executor import Executor
from quod.pipeline.run import solve_problem
from tests.scripted import ScriptedModel

STORY = "Wren bakes 7 trays of 9 rolls, and her goat eats 5. How many rolls does she keep?"


def interrupt_this_thread():
    time.sleep(1)  # until the main thread waits
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(
    ("effort", "aids", "earlier_calls"),
    [("low", "parse", 0), ("low", "none", 0), ("high", "none", 2)],
    ids=["parse", "round", "sampling"],
)
def test_it_stops_the_model(effort, aids, earlier_calls):
    first, whole = threading.Lock(), Deadline(20)

    def write_without_end(_request, deadline):
        if first.acquire(blocking=False):
            interrupt_this_thread()
        while True:
            deadline.enforce()
            time.sleep(0.01)

    programs = [f"```python\nfinal_result = {58 + n}\n```" for n in range(earlier_calls)]
    model = ScriptedModel(*programs, write_without_end)
    with pytest.raises(KeyboardInterrupt):
        solve_problem(STORY, Settings(effort=effort, aids=aids), model=model, deadline=whole)
    assert whole.remaining > 1  # it was not the time limit that ended the wait


def test_it_stops_a_benchmark_before_its_job_ends():
    released, ended = threading.Event(), []

    def job(_):
        interrupt_this_thread()
        released.wait(20)
        ended.append(True)

    with pytest.raises(KeyboardInterrupt):
        list(Executor(1).run(job, [None]))
    assert not ended
    released.set()
