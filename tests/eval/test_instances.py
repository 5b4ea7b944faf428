import json
import shutil

import pytest

from quod.cli.app import run as run_here
from quod.eval import EvalConfig, load_dataset
from quod.eval.datasets import open_dataset
from quod.eval.runner import Plan, run_benchmark
from tests.eval.samples import read_lines, write_lines
from tests.scripted import ScriptedModel


def dataset_command(*arguments):
    return run_here(["dataset", *map(str, arguments)])


def generate(folder, workers):
    chosen = ["--family", "queens,langford", "--count", 6, "--seed", 5, "--timeout", 120]
    assert dataset_command("generate", *chosen, "--workers", workers, "--output", folder) == 0
    return folder


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("sets") / "fresh", workers=1)


def test_a_generated_set_is_reproducible_and_verifies(generated, tmp_path, capsys):
    again = generate(tmp_path / "again", workers=2)
    assert load_dataset(again) == load_dataset(generated)
    assert set(load_dataset(generated / "instances")) == set(load_dataset(generated))
    assert dataset_command("verify", generated) == 0
    assert "labels confirmed 6, undecided 0, faults 0" in capsys.readouterr().out


@pytest.mark.parametrize("satisfiable", [True, False])
def test_verify_finds_a_flipped_label(generated, tmp_path, capsys, satisfiable):
    folder = shutil.copytree(generated, tmp_path / "tampered")
    records = read_lines(folder / "problems.jsonl")
    flipped = next(record for record in records if record["satisfiable"] is satisfiable)
    flipped.update(satisfiable=not satisfiable, solution=None if satisfiable else {"q": [0]})
    write_lines(folder / "problems.jsonl", records)
    assert dataset_command("verify", folder, "--json") == 1
    faults = "\n".join(json.loads(capsys.readouterr().out)["faults"])
    for cause in ("gives sha256", "does not match problems.jsonl", f"\n{flipped['name']}: "):
        assert cause in faults


def test_the_filter_keeps_what_a_run_failed(generated, tmp_path):
    sceptic = ScriptedModel('{"satisfiable": false, "solution": null}')
    run = tmp_path / "run.json"
    run_benchmark(EvalConfig(), open_dataset(str(generated)), Plan(), run, client=sceptic)
    harder = ["--failed-by", run, "--output", tmp_path / "harder"]
    assert dataset_command("filter", generated, *harder) == 0
    assert load_dataset(tmp_path / "harder") == [
        p for p in load_dataset(generated) if p.satisfiable
    ]
    assert dataset_command("filter", generated, *harder) == 2  # the folder is now taken
    harder[-1] = tmp_path / "other"
    assert dataset_command("filter", tmp_path / "harder", *harder) == 2  # the run had other data
