import csv
import json
import os
import signal
import subprocess

import pytest

from quod.cli.app import run as run_here
from quod.cli.batch_output import Output
from quod.core.tables import read_table
from tests.cli.command import QUOD, quod

FILES = {
    "a.txt": "1 + 1\n\n2 * 3\n",
    "a.jsonl": '{"question": "1 + 1"}\n{"prompt": "2 * 3"}\n',
    "a.json": '[{"problem": "1 + 1"}, {"problem": "2 * 3"}]',
    "a.csv": "id;Problem_Statement\n1;1 + 1\n2;2 * 3\n",
}


def batch(tmp_path, name, content, *options):
    (tmp_path / name).write_text(content)
    return quod("batch", tmp_path / name, "--no-model", *options)


def results(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", FILES)
def test_each_format(tmp_path, name):
    done = batch(tmp_path, name, FILES[name], "--json")
    assert ([r["answer"] for r in results(done.stdout)], done.returncode) == (["2", "6"], 0)
    assert "2 of 2 rows" in done.stderr


def test_a_named_field(tmp_path):
    content = '{"task": "1 + 1", "problem": "9"}\n'
    assert (
        results(batch(tmp_path, "a.jsonl", content, "--field", "task", "--json").stdout)[0][
            "answer"
        ]
        == "2"
    )
    missing = batch(tmp_path, "a.jsonl", content, "--field", "other")
    assert (missing.returncode, "task" in missing.stderr) == (2, True)


def test_a_bad_row_costs_only_itself(tmp_path):
    content = '{"problem": "1 + 1"}\n{broken\n{"id": 3}\n{"problem": "(1"}\n{"problem": "2 * 3"}\n'
    done = batch(tmp_path, "a.jsonl", content, "--json")
    outcomes = [r["outcome"] for r in results(done.stdout)]
    assert (outcomes, done.returncode) == (["solved", *["invalid"] * 3, "solved"], 1)


def test_csv_output_keeps_columns_and_holds_no_formula(tmp_path):
    content = 'note,problem\n"=cmd()\nmore",2 - 5\n@x,-1/2\n'
    batch(tmp_path, "a.csv", content, "--output", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["note"], r["problem"], r["quod_answer"]) for r in csv.DictReader(file)]
    assert rows == [("'=cmd()\nmore", "2 - 5", "-3"), ("'@x", "'-1/2", "'-1/2")]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_output_resumes_after_a_row_cut_short(tmp_path, name):
    output = tmp_path / name
    batch(tmp_path, "a.txt", "1 + 1\n2 + 2\n3 + 3\n", "--output", output, "--limit", 2)
    output.write_bytes(output.read_bytes()[:-9])
    done = quod("batch", tmp_path / "a.txt", "--output", output, "--json")
    assert [r["answer"] for r in results(done.stdout)] == ["4", "6"]
    before = output.read_bytes()
    assert quod("batch", tmp_path / "a.txt", "--output", output, "--json").stdout == ""
    assert batch(tmp_path, "b.txt", "5 + 5\n", "--output", output).returncode == 2
    assert output.read_bytes() == before


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_output_resumes_wherever_it_was_cut(tmp_path, name):
    (source := tmp_path / "a.csv").write_text('note,problem\n"½\n""x""",-1/2\n=y,1 + 1\n', "utf-8")
    output = tmp_path / name
    assert run_here(["batch", str(source), "--no-model", "--output", str(output)]) == 0
    whole, table = output.read_bytes(), read_table(source)
    ends = [at + 1 for at in range(len(whole)) if whole[at] == ord("\n")]
    ends = [ends[2], ends[3]] if name == "out.csv" else ends
    for size in range(0, len(whole), 1 if name == "out.csv" else 37):
        output.write_bytes(whole[:size])
        with Output(output, table).resumed() as done:
            assert done == ["solved"] * sum(end <= size for end in ends)
        assert whole.startswith(output.read_bytes())


def test_output_can_be_the_next_input(tmp_path):
    (tmp_path / "a.txt").write_text("-1/2 + 1")
    run_here(["batch", str(tmp_path / "a.txt"), "--no-model", "--output", str(tmp_path / "b.csv")])
    assert read_table(tmp_path / "b.csv").rows[0].problem == "-1/2 + 1"


def test_two_runs_never_share_an_output(tmp_path, capsys):
    (source := tmp_path / "a.txt").write_text("1 + 1")
    with Output(output := tmp_path / "out.csv", read_table(source)).resumed():
        assert run_here(["batch", str(source), "--output", str(output)]) == 1
    assert "Another process" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_the_input_is_never_overwritten(tmp_path, name):
    assert batch(tmp_path, name, FILES[name], "--output", tmp_path / name).returncode == 2
    assert (tmp_path / name).read_text() == FILES[name]


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_loses_nothing(tmp_path):
    rows = [{"problem": "1 + 1"}, {"problem": "```python\nwhile True: final_result = 1\n```"}]
    (tmp_path / "a.json").write_text(json.dumps(rows))
    output = tmp_path / "out.jsonl"
    command = [*QUOD, "batch", tmp_path / "a.json", "--json", "--allow-code", "--output", output]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        said = run.communicate(timeout=60)[1]
    assert (run.returncode, "Traceback" in said, "1 of 2 rows" in said) == (130, False, True)
    assert [r["answer"] for r in results(output.read_text())] == ["2"]
