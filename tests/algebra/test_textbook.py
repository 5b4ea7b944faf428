"""Textbook problems in every field, most of them with a trap."""

from pathlib import Path

import pytest
import sympy as sp

from quod.notation.equivalence import equivalent
from quod.tools.algebra import constants
from tests.algebra.asking import attempted, solved

LINES = (Path(__file__).parent / "cases" / "problems.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [line for line in LINES if not line.startswith("#")])
def test_problem(case):
    problem, expected = case.removesuffix(" (computed)").split(" ==> ")
    result = solved(problem)
    if expected == "unsolved":
        assert (result.outcome, bool(result.reason)) == ("unsolved", True)
        return
    assert result.evidence == ("computed" if case.endswith("(computed)") else "checked"), result
    answer = result.answer or "no solution"
    assert answer == expected or equivalent(answer, expected), answer


def test_a_root_that_sympy_fails_to_denest_is_left_as_it_is():
    root = sp.sqrt(sp.expand(4 * sp.cos(sp.pi / 60) ** 2 - 4))
    assert abs((constants.tidy(root) - root).evalf(30)) < 1e-25


@pytest.mark.parametrize("verb", ["vertex of", "range of", "extrema of", "monotonicity of"])
def test_a_sideways_graph_is_not_taken_for_its_right_side(verb):
    assert attempted(f"{verb} x = y^2 - 2y") is None


@pytest.mark.parametrize(
    "problem",
    [
        "Let f(x) = x^2. Find (a) f(2) (b) f(3)",
        "Evaluate a) 2+3 b) 4+5",
        "Find (i) 2+3 (ii) 4+5",
        "Solve x + y = 3 (1), x - y = 1 (2).",
        "Simplify 2x + 3x [2]",
        "Solve 2x = 6 (2)",
        "Find the mean of 1/2/2020, 1/4/2020",
    ],
)
def test_labels_marks_and_dates_are_not_read_as_arithmetic(problem):
    assert attempted(problem) is None


@pytest.mark.parametrize(
    ("problem", "answer"),
    [("3 (2)", "6"), ("2 (1) + 3 (2)", "8"), ("expand (1 + a) (1 + b) - a b", "a + b + 1")],
)
def test_brackets_that_are_no_labels_are_read(problem, answer):
    assert solved(problem).answer == answer
