"""A stated value of pi, and stationary points."""

import pytest
import sympy as sp

from quod.tools.algebra import TOOL
from tests.algebra.asking import attempted, context, solved


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        ("Find the area of a circle of radius 7 cm. Use π = 3.14", "153.86"),
        ("Find the circumference of a circle with radius 7 (take pi = 22/7)", "44"),
        (r"The circumference of a circle is 44 cm. Find its area. [Use $\pi=\frac{22}{7}$]", "154"),
        ("Using 3.14 for pi, find the volume of a sphere with radius 2 to 1 decimal place", "33.5"),
        ("Find the area of a sector with radius 6 and angle 60 degrees. Use pi = 3.14", "18.84"),
        ("Calculate 2π × 5, taking π as 3.14", "31.4"),
        ("Find the stationary points of y = x^3 - 3x", "{(-1, 2), (1, -2)}"),
        ("Find the coordinates of the stationary points of y = x^4 - 4x^3", "{(0, 0), (3, -27)}"),
        ("stationary points of x^(2/3)", None),
    ],
)
def test_answers(problem, expected):
    result = solved(problem)
    assert (result.answer, result.evidence) == (expected, "checked")
    assert solved(result.reading).answer == expected


@pytest.mark.parametrize(
    "problem",
    [
        "sin(pi) using pi = 3",
        "Find the area of a regular heptagon with side 2. Use pi = 3.14",
        "stationary points of |x|",
        "stationary points of x + sin(x)",
    ],
)
def test_no_answer(problem):
    found = attempted(problem)
    assert found is None or not found.result.answered


@pytest.mark.parametrize(
    ("problem", "wrong"),
    [
        ("area of circle with radius 7 using pi = 3.14", sp.Integer(154)),
        ("stationary points of x^2 - 2x", sp.Tuple(1, 0)),
        ("stationary points of x^3 - 3x", sp.Tuple(1, -2)),
    ],
)
def test_the_check_fails_a_wrong_value(problem, wrong):
    task = TOOL.read(problem, context())
    solution = next(TOOL.solve(task, context()))
    solution.value = wrong
    failed = [check for check in TOOL.check(task, solution, context()) if check.status == "failed"]
    assert failed
    assert "could not be tested" not in failed[0].detail
