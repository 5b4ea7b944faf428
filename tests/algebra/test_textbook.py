"""Textbook problems in every field, most of them with a trap."""

from pathlib import Path

import pytest

from quod.notation.equivalence import equivalent
from tests.algebra.asking import solved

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
