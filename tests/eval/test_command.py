import json
import signal
import subprocess

import pytest

import quod.eval
from quod.cli.app import run as run_here
from quod.eval import EvalConfig, Evaluator, compute_metrics, create_client, load_dataset
from quod.eval.store import Run, traces_path
from tests.cli.command import QUOD
from tests.eval.samples import doubling_set, read_lines, write_lines


def test_the_public_names():
    assert " ".join(quod.eval.__all__) == (
        "EvalConfig EvalResult Evaluator Metrics Problem compute_metrics create_client grade "
        "load_dataset"
    )


def test_the_python_interface(provider, tmp_path):
    problems = load_dataset(doubling_set(tmp_path / "set.jsonl", 3))
    config = EvalConfig.from_provider(
        provider="compatible", model="m", base_url=provider.url, temperature=0, max_tokens=50
    )
    client = create_client(config.provider, config.model, base_url=config.base_url)
    results = [Evaluator(config, client).evaluate(problem) for problem in problems]
    assert compute_metrics(results).accuracy == 2 / 3


def test_a_run_with_tools_through_openrouters_protocol(provider, tmp_path, monkeypatch, capsys):
    def respond(request):
        last = request["messages"][-1]
        name, arguments = "execute_python", {"code": "print([1, 3, 0, 2])", "timeout_seconds": 60}
        if last["role"] == "tool":
            name = "submit_answer"
            arguments = {"satisfiable": True, "solution": json.loads(last["content"])}
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"tool_calls": [{"index": 0, "id": name, "type": "function", "function": function}]}

    provider.respond = respond
    (tmp_path / "mathconstraint").mkdir()
    rows = [{"name": f"q{n}", "prompt": f"{n} queens", "satisfiable": n > 3} for n in (3, 4)]
    write_lines(tmp_path / "mathconstraint" / "problems.jsonl", rows)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUOD_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-test-secret")
    command = (
        "eval --provider openrouter --model openai/gpt-oss-120b:free --dataset mathconstraint "
        "--output results/tools.json --enable-tools --max-tool-rounds 8 --workers 4 "
        f"--max-tokens 4096 --temperature 0 --base-url {provider.url}"
    )
    assert run_here(command.split()) == 0
    assert "50.0%" in capsys.readouterr().out
    metrics = json.loads((tmp_path / "results" / "tools.json").read_text())["metrics"]
    assert (metrics["failures"], metrics["cost"]) == ({"claimed_possible": 1}, 0.04)
    assert {request["key"] for request in provider.requests} == {"Bearer sk-test-secret"}
    assert not any("sk-test" in path.read_text() for path in (tmp_path / "results").iterdir())


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_resumes_with_nothing_lost_or_repeated(provider, tmp_path, blow):
    data, output = doubling_set(tmp_path / "set.jsonl", 20), tmp_path / "run.json"
    command = f"eval --provider compatible --model m --base-url {provider.url} --workers 2".split()
    command += ["--dataset", str(data), "--output", str(output)]
    provider.hold_from = 9
    with subprocess.Popen([*QUOD, *command], stderr=subprocess.PIPE, text=True) as first:
        assert all(provider.holding.acquire(timeout=200) for _ in range(2))
        first.send_signal(blow)
        assert ("To resume" in first.communicate()[1]) == (blow == signal.SIGINT)
    kept, asked = len(Run.read(output)), len(provider.requests)
    assert kept == asked - 2
    provider.release.set()
    assert run_here(command) == 0
    assert len(provider.requests) - asked == 20 - kept
    traces = [line for line in read_lines(traces_path(output)) if "id" in line]
    assert sorted((t["id"], t["correct"]) for t in traces) == sorted(
        (f"p{n}", n % 3 != 2) for n in range(20)
    )


def test_the_reference_suite(provider, tmp_path, capsys):
    for name in ("gsm8k", "math500", "aime2025"):
        (tmp_path / name).mkdir()
        doubling_set(tmp_path / name / "test.jsonl", 51 if name == "gsm8k" else 2)
    command = f"eval --suite --json --model m --base-url {provider.url} --workers 4".split()
    command += ["--data-dir", str(tmp_path), "--output", str(tmp_path / "m.json")]
    assert run_here(command) == 0
    runs = json.loads(capsys.readouterr().out)
    assert {name: (run["planned"], run["settings"]["timeout"]) for name, run in runs.items()} == {
        "m-gsm8k": (50, 600),
        "m-math500": (2, 900),
        "m-aime2025": (2, 1200),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--limit 3", "either --dataset"),
        ("--dataset nothing", "no file or folder"),
        ("--dataset SET --price 3", "two numbers"),
        ("--dataset SET --max-cost 0", "above 0"),
        ("--dataset SET --prompt gone.txt", "no file gone.txt"),
        ("--dataset SET --effort high", "need --pipeline"),
        ("--dataset SET --output .", "must be a file"),
        ("--dataset SET --tls-cert a.pem", "need --scheduler tls://"),
        ("regrade gone.json", "neither a stored run"),
        ("report gone.json", "not a stored run"),
    ],
)
def test_wrong_arguments(arguments, cause, tmp_path, capsys):
    data = str(doubling_set(tmp_path / "set.jsonl", 1))
    assert run_here(["eval", *(data if word == "SET" else word for word in arguments.split())]) == 2
    assert cause in capsys.readouterr().err
