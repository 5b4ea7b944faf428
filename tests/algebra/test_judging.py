"""`quod check` on answers and on lines of working."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import quod
from tests.algebra.asking import judged

LINES = (Path(__file__).parent / "cases" / "answers.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [line for line in LINES if not line.startswith("#")])
def test_verdict(case):
    problem, answer, expected = case.split(" @ ")
    found = judged(problem, answer.replace(" // ", "\n"))
    place = f" at line {found['line']}" if found["line"] else ""
    assert found["verdict"] + place == expected, found["reason"]


@pytest.mark.parametrize(
    ("problem", "answer", "reason"),
    [
        ("solve x^2 = 4", "2", "A root is missing: x = -2."),
        ("solve sqrt(x^2 + 9) = 5|x|/x", "4, -4", "x = -4 does not satisfy the equation"),
        ("solve x^2/x = 0", "0", "x = 0 is outside the domain"),
        ("solve sin(x) = 1/2", "pi/6", "they repeat every 2*pi"),
        ("factor x^4 - 1", "(x^2 - 1)(x^2 + 1)", "x^2 - 1 can be factored further."),
        ("integrate 1/x", "ln(x) + C", "absolute value"),
        ("solve x^2 = 3x", "x^2 = 3x\nx = 3", "It loses the solution x = 0."),
        ("solve 2x + 3 = 11", "2x = 14\nx = 4", "The final answer is right all the same."),
    ],
)
def test_the_reason_names_the_fault(problem, answer, reason):
    assert reason in judged(problem, answer)["reason"]


def test_the_library_call():
    judgement = quod.check("solve x^2 = 4", answer="2", use_model=False)
    assert (judgement.verdict, judgement.result.answer) == ("wrong", "{-2, 2}")
    assert quod.check("solve x^2 = 4", answer=" ", use_model=False).reason == "The answer is empty."


def command(*arguments, working=""):
    line = [sys.executable, "-m", "quod", "check", "--no-model", *arguments]
    return subprocess.run(line, input=working, capture_output=True, text=True, check=False)


def test_the_command_takes_working_from_standard_input():
    done = command("solve 2x + 3 = 11", "--answer", "-", "--json", working="2x = 8\nx = 6\n")
    assert (done.returncode, json.loads(done.stdout)["line"]) == (1, 2)


def test_the_command_exits_with_0_for_a_right_answer():
    done = command("solve 2x + 3 = 11", "--answer", "2x = 8", "--answer", "x = 4")
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["Verdict", "right"])
