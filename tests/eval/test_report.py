import json
import shutil

import pytest

from quod.cli.app import run as run_here
from quod.eval import EvalConfig
from quod.eval.datasets import open_dataset
from quod.eval.runner import Plan, run_benchmark
from tests.cli.command import quod
from tests.eval.samples import write_lines
from tests.scripted import ScriptedModel

HOSTILE = "</pre><script>document.title='hit'</script>[bold]$\\frac$\x1b[2J\ud800"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    rows = [
        {"id": "sum", "problem": "2 + 3", "answer": 5, "level": 10},
        {"id": HOSTILE, "problem": "6 * 7", "answer": 42, "level": 2, "topic": HOSTILE},
        {"id": "queens", "prompt": "3 queens", "satisfiable": False},
    ]
    dataset = open_dataset(str(write_lines(folder / "set.jsonl", rows)))
    model = ScriptedModel(f"{HOSTILE} \\boxed{{5}}")
    run_benchmark(EvalConfig(), dataset, Plan(), folder / "bare.json", client=model)
    rules = EvalConfig(pipeline=True, use_model=False)
    run_benchmark(rules, dataset, Plan(), folder / "quod.json")
    return folder


@pytest.fixture(scope="module")
def printed(folder):
    return quod("eval", "report", folder / "bare.json", folder / "quod.json").stdout


def test_the_tables(printed):
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert "bare 33.3% 6.1–79.2 1 1 1 0 0" in lines
    assert "quod 3 +66.7 -30.1 to +100.0 2 0 0.5" in lines
    assert "Always answering unsatisfiable 33.3% 33.3%" in lines
    assert "quod checked 100.0% 3/3 100.0% (43.9–100.0)" in lines
    assert [line.split()[0] for line in lines if line.startswith(("2 ", "10 "))] == ["2", "10"]
    assert "[bold]" in printed
    assert "\x1b" not in printed


def test_the_charts_are_files_too(folder, printed):
    charts = folder / "bare-charts"
    assert (charts / "paired.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (charts / "by-family.svg").read_text()


def test_the_page_in_a_browser(folder, printed):
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((folder / "bare.html").as_uri())
        assert fetched == [page.url]
        assert page.title() == "Benchmark report: bare, quod"
        assert page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == 11
        wrong = page.locator("details.wrong")
        wrong.locator("summary").click()
        assert "<script>" in wrong.inner_text()
        page.uncheck("#show-wrong")
        assert not wrong.is_visible()
        solved = page.locator("details.right").last
        solved.locator("summary").click()
        assert "check (constraints)" in solved.inner_text()


def test_regrading_an_unchanged_run_changes_nothing(folder, capsys):
    assert run_here(["eval", "regrade", str(folder / "quod.json"), "--json"]) == 0
    agreement = json.loads(capsys.readouterr().out)["agreement"]
    assert agreement == {"the stored verdicts": {"compared": 3, "differing": []}}
