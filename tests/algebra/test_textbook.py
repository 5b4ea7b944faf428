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
