import pytest

import quod
from quod import sandbox
from quod.core import workers
from quod.core.deadline import Deadline


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("0.1 + 0.2", "0.3"),
        ("36 / 2", "18"),
        ("2**70", "1180591620717411303424"),
        ("Rational(17, 4)", "17/4"),
        ("[Rational(1, 2)]", "1/2"),
        ("{10, 9, -1}", "{-1, 9, 10}"),
        ("(2, 1)", "(2, 1)"),
        ("{x: 1, y: 2}", "x = 1, y = 2"),
        ("solve([x + y - 3, x - y - 1], dict=True)", "x = 2, y = 1"),
        ("6 - 5 * I", "6 - 5*i"),
        ("x**2", "x^2"),
        ("Interval.Ropen(1, oo)", "[1, oo)"),
        ("Matrix([[1, 2], [3, 4]])", "[[1, 2], [3, 4]]"),
        ("3 > 2", "True"),
    ],
)
def test_values_come_back_as_text(expression, text):
    code = f"from sympy import *\nx, y = symbols('x y')\nfinal_result = {expression}"
    value = sandbox.run_program(code, Deadline(60)).value
    assert (value.text, value.fault) == (text, None)


@pytest.fixture
def unconfined(monkeypatch):
    monkeypatch.setenv("QUOD_SANDBOX", "unconfined")
    workers._pool.close()
    yield
    workers._pool.close()


def test_unconfined_a_program_in_the_input_needs_permission(unconfined):
    program = "```python\nimport math\nfinal_result = math.comb(5, 2)\n```"
    refused = quod.solve(program, use_model=False)
    assert refused.outcome == "invalid"
    assert "--allow-code" in refused.reason
    assert "no security boundary" in refused.reason
    allowed = quod.solve(program, use_model=False, allow_code=True)
    assert allowed.answer == "10"
    assert "no security boundary" in allowed.assumptions[0]


def test_unconfined_imports_and_time_are_still_limited(unconfined):
    for code in ("import os", "from subprocess import run", "__import__('socket')"):
        assert "not on the list" in sandbox.run_program(code, Deadline(60)).error
    assert sandbox.run_program("while True: pass", Deadline(0.5)).timed_out
    code = "from sympy import *\nfinal_result = sqrt(8)"
    assert sandbox.run_program(code, Deadline(60)).value.text == "2*sqrt(2)"
