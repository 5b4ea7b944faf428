"""Text that only looks like a formula is declined, and its ordinary neighbours are still read."""

import pytest

from quod.core.errors import InputError, UnsolvedError
from quod.tools.algebra import TOOL
from tests.english.asking import context, solved

DECLINED = [
    "(3) x^2 - 4 = 0",
    "(a) 2x + 3x",
    "(i) 3 + 4",
    "Simplify (b) x^2 * x^3",
    "x^2 = 9 (2.3)",
    "Simplify 2x + 3x p45",
    "Solve 2x = 8 (2 pts)",
    "1h30 + 2h15",
    "2024-03-10 + 30",
    "25-12-2020",
    "555-123-4567",
    "(555) 123-4567",
    "5 of 20",
    "3 +- 2",
    "1 + 2 + 3 + etc",
    "Solve 2x = 4 ie x",
    "Integrate sh x",
    "Differentiate ex",
    "5c2",
    "Factor x2 - 9",
    "Factor 4x2 - 9",
    "Factor a2 - b2",
    "Solve 4x2 - 9 = 0",
    "Solve 3x2 = 12",
    "log of x minus 1",
    "Differentiate x3 + 2x2",
    "Expand (x+1)2",
    "Integrate e2x",
    "3 x 10-4",
    "Differentiate x^1/2",
    "f(x) = 2x. Find f^2(3)",
    "f(x) = 2x, g(x) = x + 1. Find fg(3)",
    "square root of x plus 1",
]


@pytest.mark.parametrize("problem", DECLINED)
def test_it_is_declined(problem):
    assert TOOL.read(problem, context()) is None


@pytest.mark.parametrize(
    "problem", ["sin-1(0.5)", "cos -1 (0)", "Simplify sin2(x) + 1", "cos2 x", "ln^-1(2)", "x2 + 3x"]
)
def test_an_unclear_power_is_questioned(problem):
    with pytest.raises(InputError, match="ambiguous"):
        TOOL.read(problem, context())


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("(a) Solve 2x = 8", "4"),
        ("(3) (4)", "12"),
        ("(3) - 4", "-1"),
        ("100-20-30", "50"),
        ("3 x 10 - 4", "26"),
        ("3x4", "12"),
        ("2e3", "2000"),
        ("1/2 of 20", "10"),
        ("x1 = 3, x2 = 4. Find x1 + x2", "7"),
        ("Differentiate sin2x", "2*cos(2*x)"),
        ("f(x) = 2x. Find f(3)^2", "36"),
    ],
)
def test_its_neighbours_are_read(problem, answer):
    assert solved(problem)[1].answer == answer


@pytest.mark.parametrize(("ending", "answer", "notes"), [("", "65", 1), (" inclusive", "67", 0)])
def test_between_says_when_it_leaves_out_its_ends(ending, answer, notes):
    task, solution, _ = solved(
        f"How many integers between 1 and 100{ending} are not divisible by 3?"
    )
    assert solution.answer == answer
    assert sum("leaves out both ends" in note for note in task.assumptions) == notes


def test_arithmetic_on_sets_is_refused_in_plain_words():
    with pytest.raises(UnsolvedError, match="arithmetic on a set"):
        solved("a = {1,2,3}, b = {2,3,4}. Find b - a")
