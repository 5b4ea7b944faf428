import hashlib
import http.server
import json
import threading

import pytest

from quod.cli.app import run as run_here
from quod.core.errors import InputError, SettingsError, StorageError
from quod.eval import load_dataset
from quod.eval.datasets import open_dataset
from quod.eval.sources import Source, sources
from tests.eval.samples import doubling_set, write_lines


@pytest.mark.parametrize(
    ("name", "count", "kind"),
    [
        ("gsm8k", 1319, "value"),
        ("MATH-500", 500, "value"),
        ("aime2024", 30, "value"),
        ("aime2025", 30, "value"),
        ("svamp", 1000, "value"),
        ("mathqa", 2985, "choice"),
        ("proofwriter", 600, "choice"),
        ("logical_deduction", 300, "choice"),
        ("folio", 204, "verdict"),
        ("saptang", 384, "choice"),
        ("integrals", 376, "antiderivative"),
        ("mathconstraint", 329, "constraint"),
        ("mathconstraint_easy", 266, "constraint"),
    ],
)
def test_every_named_set_loads_whole(shared, name, count, kind):
    dataset = open_dataset(name, data_dir=str(shared / "data"))
    assert (dataset.skipped, dataset.notes) == ([], [])
    assert len({problem.id for problem in dataset.problems}) == count
    assert {problem.kind for problem in dataset.problems} == {kind}


def test_our_pins_are_the_published_ones(shared):
    published = {s["file"]: s for s in json.loads((shared / "data" / "sources.json").read_text())}
    for file, source in sources().items():
        assert (source.url, source.sha256) == (published[file]["url"], published[file]["sha256"])


@pytest.mark.parametrize(
    ("row", "gold"),
    [
        ({"Answer": 18.0}, "18"),
        ({"answer": 0, "solution": "It is nothing."}, "0"),
        ({"answer": "2 + 3 = 5\n#### 1,005"}, "1,005"),
        ({"solution": r"So $\boxed{\frac{1}{2}}$."}, r"\frac{1}{2}"),
        ({"options": ["7", "8"], "answer": "b"}, "B"),
        ({"options": ["2", "1"], "answer": 1}, "B"),
        ({"options": ["2", "1"], "correct_option_number": 1}, "A"),
        ({"options": ["2", "1"], "correct_option_number": 1, "answer": 2}, "A"),
        ({"options": ["B. Lee", "A. Ito"], "answer": "A. Ito"}, "B"),
        ({"answer": "'-1/2"}, "-1/2"),
        ({"answer": "１２"}, "12"),
    ],
)
def test_the_gold_answer(tmp_path, row, gold):
    (problem,) = load_dataset(write_lines(tmp_path / "set.jsonl", [{"question": "q", **row}]))
    assert problem.gold == gold


def test_unusable_rows_are_named_and_left_out(tmp_path):
    rows = [
        {"id": 1, "problem": "a", "answer": 1},
        {"id": 2, "problem": "b"},
        {"id": 3, "problem": "c", "options": ["x", "y"], "answer": 1},
        {"id": 1, "problem": "d", "answer": 4},
    ]
    with pytest.warns(UserWarning, match="line [23]: ") as warned:
        problems = load_dataset(write_lines(tmp_path / "set.jsonl", rows))
    assert [(problem.id, problem.text) for problem in problems] == [("1", "a"), ("1#1", "d")]
    assert len(warned) == 2


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.csv", "problem,answer\na,1\nb,2-Jan", "line 3: .*date"),
        ("a.csv", "problem;answer\na;1\nb;3,5", "'3,5' of problem a-1 .* with a point"),
        ("a.csv", "problem,answer,options\na,1,\nb,B,3 4 5", "line 3: The options"),
        (
            "a.json",
            '{"problem": "a", "gold": 1}\n{"problem": "b", "gold": "\\frac12"}',
            "backslash",
        ),
    ],
)
def test_an_answer_that_would_be_misread_is_named(tmp_path, name, content, said):
    (tmp_path / name).write_text(content)
    with pytest.warns(UserWarning, match=said):
        assert load_dataset(tmp_path / name)[0].gold == "1"


def test_constraint_labels_in_a_spreadsheet_are_verified(tmp_path, capsys):
    rows = (
        'Problem,Satisfiable,Solution\n4 queens,TRUE,"[1,3,0,2]"\n3 queens,FALSE,\n5 queens,FALSE,'
    )
    (tmp_path / "a.csv").write_text(rows)
    assert run_here(["dataset", "verify", str(tmp_path / "a.csv"), "--workers", "1"]) == 1
    assert "labels confirmed 2, undecided 0, faults 1" in capsys.readouterr().out


def test_a_run_never_replaces_its_data(tmp_path):
    (data := tmp_path / "a.json").write_text(content := '[{"problem": "1", "answer": 1}]')
    command = ["eval", "--pipeline", "--no-model", "--restart", "--dataset", str(data)]
    assert run_here([*command, "--output", str(data)]) == 2
    assert data.read_text() == content


def test_a_folder_of_splits(tmp_path):
    doubling_set(tmp_path / "train.jsonl", 3)
    (tmp_path / "test.csv").write_text("problem;answer\n1+1;2\n")
    assert [problem.text for problem in load_dataset(tmp_path, "test")] == ["1+1"]
    with pytest.raises(SettingsError, match="Choose one with --split"):
        load_dataset(tmp_path)


def test_a_sample_is_seeded_and_nested(tmp_path):
    dataset = open_dataset(str(doubling_set(tmp_path / "set.jsonl", 50)))
    small, large = dataset.select(None, 5, seed=1), dataset.select(None, 20, seed=1)
    assert len(small) == 5
    assert set(small) < set(large)
    assert small == dataset.select(None, 5, seed=1) != dataset.select(None, 5, seed=2)
    assert list(dataset.select(2, None, seed=1)) == [0, 1]


def test_wrong_names(tmp_path):
    with pytest.raises(InputError, match="The names are gsm8k"):
        load_dataset("gsm9k")
    with pytest.raises(SettingsError, match="It has test, train"):
        load_dataset("gsm8k", "dev")
    with pytest.raises(InputError, match="quod dataset fetch gsm8k"):
        load_dataset("gsm8k", data_dir=tmp_path)
    with pytest.raises(InputError, match="no public address"):
        load_dataset("integrals")


BODY = b'{"question": "1 + 1", "answer": "#### 2"}\n'


@pytest.fixture
def mirror(monkeypatch):
    """Stands in for the address of GSM8K. Set `reply` to a status, a body and its stated size."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            status, body, size = server.reply
            self.send_response(status)
            self.send_header("Content-Length", size)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.reply = 0, (200, BODY, len(BODY))
        url = f"http://127.0.0.1:{server.server_port}/test.jsonl"
        source = Source(url, hashlib.sha256(BODY).hexdigest(), "MIT", 1)
        for file in ("gsm8k/test.jsonl", "gsm8k/train.jsonl"):
            monkeypatch.setitem(sources(), file, source)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_set_is_downloaded_once_and_again_if_damaged(mirror, quod_home):
    assert load_dataset("gsm8k") == load_dataset("gsm8k")
    assert mirror.asked == 1
    (quod_home / "datasets" / "gsm8k" / "test.jsonl").write_bytes(BODY.replace(b"2", b"3"))
    assert load_dataset("gsm8k")[0].gold == "2"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, BODY.upper(), len(BODY)), "pinned SHA-256"),
        ((200, BODY[:9], len(BODY)), "Cannot download"),
        ((404, b"", 0), "answered 404"),
    ],
)
def test_a_bad_download_leaves_nothing(mirror, quod_home, reply, cause):
    mirror.reply = reply
    with pytest.raises(StorageError, match=cause):
        load_dataset("gsm8k")
    assert not [path for path in quod_home.rglob("*") if path.is_file()]


def test_fetch_list_stats_and_verify(mirror, tmp_path, capsys):
    def dataset(*arguments):
        status = run_here(["dataset", *arguments, "--data-dir", str(tmp_path)])
        return status, *capsys.readouterr()

    assert (dataset("fetch", "gsm8k")[0], mirror.asked) == (0, 2)
    assert dataset("fetch", "integrals")[0] == 2
    listed = json.loads(dataset("list", "--json")[1])
    assert [entry["name"] for entry in listed if entry["stored"]] == ["gsm8k"]
    assert dataset("verify", "gsm8k")[:2] == (0, "gsm8k: problems 1, faults 0.\n")
    doubling_set(tmp_path / "gsm8k" / "test.jsonl", 3)
    _, stats, warning = dataset("stats", "gsm8k", "--json")
    assert json.loads(stats)["by"]["family"] == {"even": 2, "odd": 1}
    assert "not the published file" in warning
    status, printed, _ = dataset("verify", "gsm8k")
    assert (status, "pinned SHA-256" in printed) == (1, True)
