import json
import os
from dataclasses import replace

import pytest

from quod.core.errors import InputError, ModelError, SettingsError, StorageError
from quod.eval import EvalConfig
from quod.eval.datasets import open_dataset
from quod.eval.regrade import regrade_run
from quod.eval.runner import MAX_ERRORS_IN_A_ROW, Plan, run_benchmark
from quod.eval.store import Run, traces_path
from quod.models.base import Reply, Usage
from tests.cli.command import quod
from tests.eval.samples import doubler, doubling_set, read_lines, write_lines
from tests.scripted import ScriptedModel

CONFIG = EvalConfig("compatible", "m", retries=0)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "results" / "run.json"


@pytest.fixture
def run(tmp_path, output):
    """Runs twelve problems, and returns the aggregate and how often the model was asked."""
    data = doubling_set(tmp_path / "set.jsonl", 12)

    def start(*replies, config=CONFIG, **plan):
        model = ScriptedModel(*replies or [doubler])
        summary = run_benchmark(config, open_dataset(str(data)), Plan(**plan), output, client=model)
        return summary, len(model.requests)

    return start


def test_the_aggregate_and_the_traces(run, output):
    summary, _ = run(workers=3)
    assert json.loads(output.read_text()) == json.loads(json.dumps(summary))
    assert (summary["complete"], summary["metrics"]["correct"]) == (True, 8)
    assert summary["settings"]["max_tokens"] == 4096
    assert len(summary["dataset"]["sha256"]) == 64
    about, *traces = read_lines(traces_path(output))
    assert about["run"]["versions"]["quod"]
    assert {trace["id"]: trace["reply"] for trace in traces}["p4"] == "So it is \\boxed{8}."


def test_a_run_may_grow_and_repeats_nothing(run):
    assert [run(limit=5)[1], run()[1], run()[1], run(repeats=2)[1]] == [5, 7, 0, 12]


def test_cut_and_damaged_lines_are_tried_again(run, output):
    run()
    lines = traces_path(output).read_bytes().splitlines(keepends=True)
    lines[3], lines[-1] = b"\0\0\0\n", lines[-1][:40]
    lines[5] = json.dumps(json.loads(lines[5]) | {"seconds": None}).encode() + b"\n"
    traces_path(output).write_bytes(b"".join(lines))
    summary, asked = run()
    assert (asked, summary["metrics"]["total"], summary["metrics"]["correct"]) == (3, 12, 8)


def test_errors_are_tried_again_on_resuming(run):
    summary, _ = run(doubler, ModelError("down"), doubler)
    assert (summary["complete"], summary["metrics"]["statuses"]["error"]) == (False, 1)
    summary, asked = run()
    assert (summary["complete"], asked, summary["metrics"]["total"]) == (True, 1, 12)


def test_an_outage_stops_the_run(run):
    summary, asked = run(ModelError("The server is down."))
    assert asked == MAX_ERRORS_IN_A_ROW
    assert "The server is down." in summary["stopped"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"config": replace(CONFIG, temperature=0.5)}, "temperature was 0.0, and is now 0.5"),
        ({"config": replace(CONFIG, model="n")}, "model was m"),
        ({"config": replace(CONFIG, timeout=5)}, "timeout was"),
        ({"config": replace(CONFIG, enable_tools=True)}, "mode was bare"),
        ({"limit": 2}, "outside this selection"),
    ],
)
def test_settings_are_never_mixed(run, output, change, cause):
    run(limit=4)
    before = traces_path(output).read_bytes()
    with pytest.raises(SettingsError, match=cause):
        run(**change)
    assert traces_path(output).read_bytes() == before
    assert run(**change, restart=True)[0]["complete"]


def test_data_is_never_mixed(run, tmp_path):
    run(limit=4)
    doubling_set(tmp_path / "set.jsonl", 13)
    with pytest.raises(SettingsError, match="the data's sha256"):
        run()


def test_a_problem_with_no_checker_is_refused_at_the_start(run, tmp_path, output):
    write_lines(tmp_path / "set.jsonl", [{"prompt": "Tile my floor.", "satisfiable": True}])
    with pytest.raises(InputError, match="No checker can grade"):
        run()
    assert not output.parent.exists()


def test_a_wrong_key_does_not_spoil_the_output(run):
    with pytest.raises(SettingsError, match="wrong key"):
        run(SettingsError("wrong key"))
    assert run(config=replace(CONFIG, model="n"))[0]["complete"]


def test_someone_elses_file_is_not_overwritten(run, output):
    output.parent.mkdir()
    output.write_text("my notes")
    with pytest.raises(SettingsError, match="not a run that can be resumed"):
        run()
    assert output.read_text() == "my notes"


def test_one_process_at_a_time(run, output):
    with Run.open(output), pytest.raises(StorageError, match="Another process"):
        run()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named(run, output):
    with Run.open(output) as stored, open("/dev/full", "wb", buffering=0) as full:
        stored._file = full
        with pytest.raises(StorageError, match="No space left"):
            stored.describe({})


def test_the_spending_cap_holds_across_workers_and_starts(run):
    summary, asked = run(max_cost=0.045, workers=8)
    assert (asked, summary["complete"]) == (5, False)
    assert "spending cap" in summary["stopped"]
    assert run(max_cost=0.045)[1] == 0
    assert run(max_cost=1)[1] == 7


def test_a_cap_needs_a_price(run):
    unpriced = Reply("1", usage=Usage(1000, 500))
    summary, asked = run(unpriced, max_cost=1, workers=4)
    assert (asked, "--price" in summary["stopped"]) == (1, True)
    summary, _ = run(unpriced, config=replace(CONFIG, price=(1, 4)), restart=True)
    assert summary["metrics"]["cost"] == pytest.approx(12 * 0.003)


def test_regrading_reads_the_replies_again(run, output, tmp_path):
    spent = run()[0]["spent"]
    lines = read_lines(traces_path(output))
    lines[1].update(answer="misread", failure="wrong_answer", status="wrong", correct=False)
    write_lines(traces_path(output), lines)
    copy = regrade_run(output, tmp_path / "copy.json")
    assert read_lines(traces_path(output)) == lines
    assert copy.runs["copy"]["metrics"]["correct"] == 8
    assert regrade_run(output).differing == {"the stored verdicts": ["run: p0 is right"]}
    assert json.loads(output.read_text())["spent"] == spent
    assert not regrade_run(output).differing


def test_a_newer_or_missing_run(run, output):
    with pytest.raises(InputError, match="not a stored run"):
        Run.read(output)
    run(limit=1)
    write_lines(traces_path(output), [{"schema": 99, "run": {}}])
    with pytest.raises(StorageError, match="newer Quod"):
        Run.read(output)


def test_regrading_matches_the_statement_on_every_published_answer(shared):
    answers = shared / "data" / "mathconstraint_answers" / "answers.jsonl"
    done = quod("eval", "regrade", answers, "--data-dir", shared / "data", "--json")
    outcome = json.loads(done.stdout)
    assert outcome["agreement"]["meets_statement"] == {"compared": 2632, "differing": []}
    assert len(outcome["runs"]) == 8
