"""Ctrl-C, kills and a full disk, at the command line."""

import json
import signal

import pytest

from quod.core.deadline import Deadline
from quod.core.result import Result
from quod.core.trace import ignore
from quod.history import store, waiting
from quod.models import download
from tests.faults.running import RUNNING, SLOW, Quod
from tests.models.hub import BODY
from tests.web.serving import until

# A shell shows both as 130. Python chooses the second if the signal lands inside an `exec`.
INTERRUPTED = (130, -signal.SIGINT)


@pytest.mark.parametrize("module", ["quod.cli.app", "typer"])
def test_ctrl_c_at_start_up(module):
    with Quod(SLOW["constraints"], "--no-model", PYTHONPROFILEIMPORTTIME="1") as run:
        run.says(f" {module}\n")
        run.press_ctrl_c()
        assert run.status() in INTERRUPTED


def test_ctrl_c_in_each_tool_returns_to_the_prompt():
    with Quod("--no-model", "--allow-code", terminal=True, TERM="dumb") as prompt:
        for count, (tool, problem) in enumerate(SLOW.items(), 1):
            prompt.says("quod>", count)
            prompt.type(problem if tool == "programs" else problem.replace("\n", "\\\n"))
            prompt.says(f"with the {tool} tool")
            if tool == "programs":
                prompt.wait_for_a_program()
            prompt.press_ctrl_c()
            prompt.says("Stopped.", count)
            until(lambda: len(prompt.family()) == 1)
        prompt.type(":quit")
        assert prompt.status() == 0


def test_ctrl_c_in_a_model_call(tiny_gguf):
    question = "Why do herons stand so still in the water all day?"
    with Quod(question, "--model", tiny_gguf, terminal=True, QUOD_AIDS="none") as run:
        run.says("translate: ")
        run.press_ctrl_c()
        assert run.status() in INTERRUPTED


def test_a_download_outlasts_ctrl_c_a_kill_a_second_process_and_a_full_disk(hub):
    def fetched():
        return sum(piece.stat().st_size for piece in download.models_folder().rglob("*.part"))

    command = ("doctor", "--download", "--model", "some/repo:m-F16.gguf")
    hub.stall_halfway()
    hub.drop_after = step = len(BODY) // 4
    with Quod(*command) as first:
        until(lambda: fetched() == step)
        with Quod(*command) as second:
            second.says("Waiting for another Quod")
            first.process.kill()
            until(lambda: fetched() == 2 * step)
            second.press_ctrl_c()
            assert second.status() in INTERRUPTED
    hub.drop_after = None
    with Quod(*command, largest_file=3 * step) as cramped:
        assert cramped.status() == 1
        assert "Free some space" in cramped.said
    assert fetched() == 3 * step
    path = download.fetch("some/repo", "m-F16.gguf", Deadline(60), ignore)
    assert path.read_bytes() == BODY
    assert hub.asked[-1][2] == f"bytes={3 * step}-"


def test_a_batch_outlasts_a_killed_worker_and_keeps_its_rows_when_killed_itself(tmp_path):
    problems, output = tmp_path / "in.json", tmp_path / "out.jsonl"
    problems.write_text(json.dumps([{"problem": RUNNING}, {"problem": RUNNING}]))
    with Quod("batch", problems, "--output", output, "--json", "--no-model", "--allow-code") as run:
        run.wait_for_a_program()
        (first_job,) = run.scratch.iterdir()
        run.workers()[0].kill()
        until(lambda: run.results() and not first_job.exists())
        run.wait_for_a_program()
        run.process.kill()
    (row,) = map(json.loads, output.read_text().splitlines())
    assert (row["outcome"], "process died" in row["reason"]) == ("unsolved", True)
    assert store.numbers() == [row["history_id"]]


def test_on_a_full_disk_the_answer_is_given_and_the_history_stays_whole():
    number = store.add(Result("kept", "unsolved"))
    with Quod("6 * 7", "--no-model", largest_file=0) as run:
        assert run.status() == 0
        assert "Answer    42" in run.said
        assert "not kept" in run.said
        assert "free space" in run.said
    assert store.numbers() == [number]
    assert waiting.files() == []
