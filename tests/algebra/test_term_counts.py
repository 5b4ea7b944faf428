"""An unknown number of terms is a whole number, though its formula would take any."""

import pytest

import quod

_FIRST = "The sum of the first n terms of the"


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("solve sum(k, k, 1, n) = 55", "10"),
        ("solve sum(n, n, 1, n) = 55 where n is an integer", "10"),
        ("solve sum(sum(1, j, 1, k), k, 1, n) = 10", "4"),
        ("solve sum(1/2^k, k, m, oo) = 1/8", "4"),
        ("solve product(2, k, 1, n) = 10", None),
        ("The sum of the first n even numbers is 110. Find n.", "10"),
        (f"{_FIRST} arithmetic sequence 3, 7, 11, ... is 210. Find n.", "10"),
        (f"{_FIRST} geometric sequence 3, 6, 12, ... is 93. Find n.", "5"),
    ],
)
def test_only_whole_counts_are_solutions(problem, answer):
    result = quod.solve(problem, use_model=False)
    assert (result.outcome, result.answer) == ("solved" if answer else "no_solution", answer)
