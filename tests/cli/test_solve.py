import json
import os
import socket
import subprocess
import sys

import pytest

from quod.cli.app import COMMANDS, run
from tests.cli.command import QUOD, quod


def test_results_go_to_standard_output_and_stages_to_standard_error(quod_home):
    done = quod("solve 4x = 17")
    assert done.returncode == 0
    assert done.stdout.startswith("Answer    17/4")
    assert "checked: Read by rules" in done.stdout
    assert "Read as" in done.stdout
    assert [line.split()[1] for line in done.stderr.strip().split("\n")] == [
        "read",
        "execute",
        "check",
    ]
    assert not (quod_home / "models").exists()


def test_json_has_the_contracts_fields():
    result = json.loads(quod("solve", "-", "--json", stdin="0.1 + 0.2\n").stdout)
    fields = """schema problem outcome answer latex decimal unit witness evidence reading
        assumptions checks steps figure rivals trace reason model model_calls seconds"""
    assert set(fields.split()) <= set(result)
    assert (result["schema"], result["answer"], result["model_calls"]) == (1, "3/10", 0)
    assert {"id", "needs", "tool", "input", "output", "why", "seconds"} <= set(result["trace"][0])


def test_a_file_steps_and_exports(tmp_path):
    (tmp_path / "p.txt").write_bytes("solve x² = 9\r\n".encode("utf-16"))
    done = quod(
        *("solve", "--file", tmp_path / "p.txt", "--steps"),
        *("--export", tmp_path / "t.mmd", "--plot", tmp_path / "p.svg"),
    )
    assert "{-3, 3}" in done.stdout
    assert "execute by algebra" in done.stdout
    assert (tmp_path / "t.mmd").read_text().startswith("flowchart")
    assert "<svg" in (tmp_path / "p.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["-3 + 5"], 0, "Answer    2"),
        (["Why do herons \x1b[2J stand so still?", "--no-model", "--steps"], 1, "No rule reads"),
        (["(4 - 1)(2 - 7"], 2, "bracket"),
        ([" "], 2, "empty"),
        (["1 + 1", "--timeout", "0"], 2, "timeout must be"),
        (["1 + 1", "--provider", "nobody"], 2, "no provider 'nobody'"),
        (["1 + 1", "--jsno"], 2, "no option --jsno"),
        (["docter"], 2, "Did you mean 'doctor'"),
        (["solve", "--file", "absent.txt"], 2, "Cannot read absent.txt"),
    ],
)
def test_exit_status_and_message(arguments, status, said):
    done = quod(*arguments)
    assert done.returncode == status
    assert said in done.stdout + done.stderr
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["histroy", "list"], "Did you mean 'history'"),
        (["bacth", "sums.txt"], "Did you mean 'batch'"),
        (["sums.txt", "--json"], "`quod batch sums.txt`"),
        (["--json", "batch", "sums.txt"], "Options go after the command"),
    ],
)
def test_a_slip_in_a_command_is_not_sent_to_a_model(tmp_path, monkeypatch, capsys, arguments, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sums.txt").write_text("1 + 1")
    assert run([*arguments, "--no-model"]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_however_it_is_asked_for(capsys, name):
    for arguments in ([name, "--help"], [name, "-h"], ["help", name]):
        assert run(arguments) == 0
        assert capsys.readouterr().out.startswith(f"Usage: quod {name}")


def test_the_caller_loads_no_solver_and_no_model():
    heavy = {"sympy", "numpy", "xllamacpp", "huggingface_hub", "pydantic_ai"}
    script = f"import quod, sys; quod.solve('2 + 2'); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.skipif(os.name != "posix", reason="a pseudo-terminal needs POSIX")
def test_the_prompt_carries_names_over_and_survives_a_bad_line():
    keyboard, terminal = os.openpty()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*QUOD, "--no-model"], stdin=terminal, **pipes) as prompt:
        os.write(keyboard, b"6 * 7\n(1 +\nans + 1\n:quit\n")
        shown = prompt.communicate(timeout=200)[0]
    os.close(keyboard)
    os.close(terminal)
    answers = [line.split("Answer")[1].strip() for line in shown.split("\n") if "Answer" in line]
    assert (answers, prompt.returncode) == (["42", "Refused", "43"], 0)


def test_history_commands():
    quod("6 * 7")
    assert "6 * 7" in quod("history", "list").stdout
    assert "Answer    42" in quod("history", "show", 1).stdout
    quod("history", "mark", 1, "right")
    assert json.loads(quod("history", "export").stdout)["mark"] == "right"
    assert quod("history", "delete", 1, 2).returncode == 2
    assert quod("history", "delete", 1).stdout == "Deleted 1 entry.\n"


def test_doctor_says_what_is_in_force_and_how_to_mend_it(quod_home, monkeypatch):
    (quod_home / "models").mkdir()
    (quod_home / "models" / "default.json").write_text('{"version": 1, "refusal": "HTTP 403"}')
    monkeypatch.setenv("QUOD_SANDBOX", "unconfined")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{closed.getsockname()[1]}")
        done = quod("doctor")
    assert done.returncode == 0
    for said in ("SmolLM2-1.7B", "--download", "--retry-default", "sympy", "no security boundary"):
        assert said in done.stdout
