"""What the rules cannot answer goes to a model, unless the problem itself is at fault."""

from types import SimpleNamespace

import pytest

from quod.core.errors import ModelError, SettingsError
from quod.core.settings import Settings
from quod.pipeline import attempt
from quod.pipeline.judge import judge_answer
from quod.pipeline.run import solve_problem
from quod.tools.logic import TOOL as LOGIC
from tests.logic.helpers import context
from tests.scripted import ScriptedModel

SETTINGS = Settings(effort="low", aids="none", timeout=120, history=False)
SOUND = [
    "200 grams to cups",
    "5000 mAh to Wh",
    "salary = 50k\ntax = salary * 20%\nsalary - tax",
    "start = 9:30\nlength = 45 min\nstart + length",
    "price = 3 euros\ntotal = price * 4",
    "Solve x^1000 + x + 1 = 0",
    "Solve AB + BA = CD",
    "Bo is wet. Is Bo dry?",
]


def answering(value):
    return ScriptedModel(prose=rf"\boxed{{{value}}}")


@pytest.mark.parametrize("problem", SOUND)
def test_a_sound_problem_falls_to_the_model(problem):
    result = solve_problem(problem, SETTINGS, model=answering(7))
    assert (result.answer, result.evidence, result.model) == ("7", "unchecked", "scripted")
    assert result.checks[-1].detail.startswith("The rules gave no answer.")


@pytest.mark.parametrize("reply", ["", ModelError("It is down."), SettingsError("No such model.")])
def test_a_model_with_no_answer_leaves_the_rules_reason(reply):
    result = solve_problem("200 grams to cups", SETTINGS, model=ScriptedModel(reply))
    assert result.outcome == "invalid"
    assert result.reason.startswith("Cannot convert grams (mass) to cups (volume).")


@pytest.mark.parametrize(
    "problem",
    [
        "1/0",
        "cost = 5\nshare = cost / 0",
        "9^9^9^9",
        "What is 9^9^9^9? (A) 1 (B) 2",
        "solve x^2 + = 4 for x",
        "price = 3\ntotal = prise * 2\ntotal",
        "price = 3\ntotal = price * (2 +",
        "5 m + 3 s",
        "5 kg to m",
        "V = 12 V\nI = 2 A\n2 V * I",
        "∀x (P(x) ∧ ∧ Q(x))",
        "```python\nfinal_result = 1 / 0\n```",
    ],
)
def test_a_faulty_problem_never_reaches_the_model(problem):
    model = answering(7)
    assert not solve_problem(problem, SETTINGS, model=model).answered
    assert judge_answer(problem, "7", SETTINGS, model=model).verdict == "undecided"
    assert not model.requests


def test_options_that_the_rules_cannot_match_fall_to_the_model():
    problem = "What is 3 + 4? (A) an even number (B) an odd prime"
    result = solve_problem(problem, SETTINGS, model=answering("B"))
    assert (result.answer, result.evidence) == ("B", "unchecked")


def test_an_answer_is_compared_with_the_models():
    judgement = judge_answer("5000 mAh to Wh", "18.5", SETTINGS, model=answering(18.5))
    assert "agrees with a model's answer" in judgement.reason


def test_what_one_tool_cannot_solve_is_offered_to_the_next(monkeypatch):
    stuck = SimpleNamespace(
        name="stuck", read=lambda text, _: SimpleNamespace(reading=text), solve=lambda *_: []
    )
    monkeypatch.setattr(attempt, "installed_tools", lambda: (stuck, LOGIC))
    job = SimpleNamespace(send=lambda _: None)
    assert attempt.attempt("p or not p", context(), job, []).result.answer == "tautology"
    assert "stuck tool has no method" in attempt.attempt("2 + 2", context(), job, []).result.reason
