"""What users stored with a release still opens. The files in released/ are never written again."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from quod import Result
from quod.cli.app import run
from quod.core.settings import load_settings
from quod.eval import EvalConfig, load_dataset
from quod.eval.datasets import open_dataset
from quod.eval.runner import Plan, run_benchmark
from quod.eval.store import Run
from quod.knowledge import notes
from tests.scripted import ScriptedModel

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


@pytest.fixture
def quod(capsys):
    def quod(command, status=0):
        assert run([*command.split(), "--json"]) == status, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return quod


def only_grew(name):
    return Path(name).read_bytes().startswith((RELEASED / name).read_bytes())


@pytest.mark.parametrize("name", ["batch.csv", "batch.jsonl"])
def test_batch_output_resumes(quod, name):
    assert quod(f"batch problems.csv --no-model --output {name}", status=1)["answer"] == "42"
    assert only_grew(name)
    lines = Path(name).read_text("utf-8-sig").splitlines()
    if name == "batch.csv":
        answers = [row["quod_answer"] or None for row in csv.DictReader(lines)]
    else:
        answers = [Result.from_dict(json.loads(line)).answer for line in lines]
    assert answers == ["-3", "1/2", None, "42"]


def test_a_run_of_quod_resumes(quod):
    grown = quod("eval --pipeline --no-model --dataset problems.csv --output pipeline.json")
    assert (grown["metrics"]["correct"], grown["metrics"]["total"]) == (3, 4)
    assert only_grew("pipeline.traces.jsonl")


def test_a_run_of_a_model_resumes():
    address = "http://127.0.0.1:1"
    config = EvalConfig.from_provider("compatible", "m", base_url=address, enable_tools=True)
    model, data = ScriptedModel(r"\boxed{0}"), open_dataset("problems.csv")
    grown = run_benchmark(config, data, Plan(limit=3), Path("tools.json"), client=model)
    assert (len(model.requests), grown["metrics"]["correct"]) == (1, 2)
    assert grown["spent"] == pytest.approx(0.03)


def test_runs_are_reported_and_regraded_as_they_were(quod):
    reported = quod("eval report pipeline.json tools.json")["runs"]
    for name, count in (("pipeline", 3), ("tools", 2)):
        stored = json.loads((RELEASED / f"{name}.json").read_text())["metrics"]
        assert stored.items() <= reported[name]["metrics"].items()
        agreement = quod(f"eval regrade {name}.json")["agreement"]["the stored verdicts"]
        assert agreement == {"compared": count, "differing": []}
    assert "print(2 - 5)" in Path("pipeline.html").read_text("utf-8")
    assert [result.answer for result in Run.read(Path("tools.json")).results()] == ["-3", "2"]


def test_a_generated_set_is_verified_and_solved(quod):
    assert [(p.satisfiable, p.hinted) for p in load_dataset("generated")] == [
        (True, True),
        (False, False),
    ]
    assert quod("dataset verify generated --workers 1")["confirmed"] == 2
    assert quod("eval --pipeline --no-model --dataset generated")["metrics"]["correct"] == 2


def test_notes_open_and_keep_their_numbers(quod):
    notes.notes_path().parent.mkdir()
    shutil.copy("notes.json", notes.notes_path())
    assert quod("knowledge add New.")[0]["id"] == "note-4"
    listed = quod("knowledge list --topic notes")
    stored = json.loads(Path("notes.json").read_text("utf-8"))["notes"]
    assert [{name: note[name] for name in stored[0]} for note in listed[:2]] == stored


def test_settings_open(quod_home):
    shutil.copy("config.toml", quod_home)
    expected = {
        "use_model": False, "timeout": 45, "program_timeout": 30, "provider": "compatible",
        "model": "mine", "base_url": "http://127.0.0.1:8000/v1", "effort": "low",
        "context_tokens": 4096, "aids": "parse,hints", "local_only": True, "web": False,
        "allow_code": True, "history": False, "memory": False, "data_dir": "data", "t5_dir": "t5",
        "t5_vote": True,
    }  # fmt: skip
    assert expected.items() <= vars(load_settings()).items()
