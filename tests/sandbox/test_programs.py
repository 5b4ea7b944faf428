from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import quod
from quod import sandbox
from quod.core import workers
from quod.core.deadline import Deadline
from quod.core.errors import InputError
from quod.core.tool import Context
from quod.tools.programs import TOOL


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
        ("'a' + chr(0xD800)", "a?"),
        ("[{x: 1, y: 2}, {x: 2, y: 1}]", "[(x = 1, y = 2), (x = 2, y = 1)]"),
        ("N(pi, 20)", "3.1415926535897932385"),
        ("Float(2) ** -2000", "8.70980981621722e-603"),
    ],
)
def test_values_come_back_as_text(expression, text):
    code = f"from sympy import *\nx, y = symbols('x y')\nfinal_result = {expression}"
    value = sandbox.run_program(code, Deadline(60)).value
    assert (value.text, value.fault) == (text, None)


def test_a_decimal_beyond_a_floats_range_is_not_zero():
    code = "from sympy import *\nfinal_result = exp(-1000)"
    assert sandbox.run_program(code, Deadline(60)).value.decimal == "5.075958898e-435"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("final_result = 0\nraise SystemExit('no root in range')", "no root in range"),
        ("import decimal\nfinal_result = decimal.Decimal('NaN')", "is NaN"),
        ("while True: final_result = 0", "A larger QUOD_PROGRAM_TIMEOUT"),
    ],
)
def test_a_program_that_does_not_finish_well_has_no_answer(code, said):
    limit = 0.1 if "while" in code else 60
    program = f"```python\n{code}\n```"
    result = quod.solve(program, use_model=False, allow_code=True, program_timeout=limit)
    assert (result.outcome, said in result.reason) == ("unsolved", True), result.reason


def test_a_long_run_of_spaces_is_read_in_one_pass():
    program = f"```python\nfinal_result = {' ' * 500_000}7\n```"
    assert quod.solve(program, use_model=False, allow_code=True, timeout=60).answer == "7"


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


@given(st.lists(st.sampled_from([*"`\n\t (:\\#'", "```", "final_result = 1", "é"])).map("".join))
@example("final_result = " + "-" * 100_000 + "1")
@example("final_result = 1" + "0" * 5000)
def test_any_fenced_text_is_read_back_the_same_declined_or_refused(code):
    context = Context(Deadline(60), allow_code=True)
    with suppress(InputError):
        if program := TOOL.read(f"```python\n{code}\n```", context):
            assert TOOL.read(program.reading, context) == program
