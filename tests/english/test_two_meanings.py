"""Typing whose literal meaning is not the intended one: read as meant, questioned or declined."""

import pytest

from quod.core.errors import InputError
from quod.tools.algebra import TOOL
from tests.english.asking import context, solved

AS_MEANT = [
    ("2 x (3+4)", "14"),
    ("(-5) x (-6)", "30"),
    ("3 x -4", "-12"),
    ("√2 x √8", "4"),
    ("(3 x 10^4) x (2 x 10^5)", "6000000000"),
    ("simplify a^2 x a^3", "a^5"),
    ("simplify 3 x y + 2 x y", "5*x*y"),
    ("simplify a x b x c", "a*b*c"),
    ("log3(81)", "4"),
    ("solve log2 x = 5", "32"),
    ("solve x + y = 10 x - y = 2", "x = 6, y = 4"),
    ("solve x^2 = 9 x > 0", "3"),
    ("if x = 3 y = 4 find xy", "12"),
    ("solve 0 < 2 x < 4", "(0, 2)"),
    ("simplify 12x^5/4x^2", "3*x^3"),
    ("simplify 12x^2y ÷ 3xy", "4*x"),
    ("evaluate -b/2a when a = 2 and b = 8", "-2"),
    ("solve 1/2x + 3 = 7", "8"),
    ("solve 3^2x = 81", "2"),
    ("differentiate e^kt with respect to t", "k*e^(k*t)"),
    ("(1,200 + 300) * 2", "3000"),
    ("sqrt(1,600)", "40"),
    ("simplify 2e-3e", "-e"),
    ("8 to the power of 1/3", "2"),
    ("2/3 squared", "4/9"),
    ("sine of pi over 6", "1/2"),
    ("convert 45 to radians", "pi/4"),
    ("find the exact value of cos 150", "-sqrt(3)/2"),
    ("integral from 0 to 2 of x + 1", "4"),
    ("3/8 in decimal", "0.375"),
    ("what is the numerator of 6/8", "6"),
    ("magnitude of 3i + 4j", "5"),
    ("the integral of 1/x from 1 to e", "1"),
    ("find the extrema of x^3 - 3x on [0, 3]", "maximum: 18; minimum: -2"),
    ("Solve 2x^2 - 3x + 1 = 0. Enter all integer solutions, separated by commas.", "1"),
    # What the questions below advise, whose readings must not be questioned in turn.
    ("2019 - 2020", "-1"),
    ("solve 2x = (4!)", "12"),
    ("(27^2)/3", "243"),
    ("solve 2^x + 1 = 16", "ln(15)/ln(2)"),
    ("solve x+1/x-2 = 0", "1"),
]


@pytest.mark.parametrize(("problem", "answer"), AS_MEANT)
def test_it_is_read_as_meant(problem, answer):
    task, solution, _ = solved(problem)
    assert solution.answer == answer
    assert solved(task.reading)[1].answer == answer


@pytest.mark.parametrize(
    "problem",
    [
        "2019-2020",
        "what is 1999-00",
        "solve 2x + 3 = 7!",
        "what is 12 + 5!!!",
        "∫01 x^2 dx",
        "27^2/3",
        "solve 5^x-1 = 25",
        "simplify x^2-9/x-3",
        "simplify x+1 / x-1",
        "lim n->oo n/2n+1",
        "evaluate log 2 (8)",
        "domain of √x-4",
        "simplify 2^n+1 - 2^n",
        "simplify x^2n / x^n",
        "differentiate x^-1/2",
        "integrate 1/1+x^2",
        "solve x + y = 5 / x - y = 1",
        "solve 3/2x + 1/x = 5",
        "solve x + y = z x - y = 2",
    ],
)
def test_it_is_questioned(problem):
    with pytest.raises(InputError, match="ambiguous"):
        TOOL.read(problem, context())


@pytest.mark.parametrize(
    "problem",
    [
        "twice x + 3 is 11, what is x",
        "square root of 3 over 2",
        "the product of 4 and 5 plus 2",
        "sum of 3 and 4 squared",
        "what is 3x + 1 minus 2x - 4",
        "solve x over 2 plus x over 3 equals 5",
        "-4 squared",
        "60 decreased by half",
        "Question 1 - 5 + 3",
        "convert 1010 to decimal",
        "101 + 11 in binary",
        "|3i + 4j|",
        "what is twice the geometric mean of -4 and -9",
        "find the maximum point of y = x^2 - 2x",
        "mean of 10-20, 20-30",
        "What is the sum of 1–100?",
        "gcd of n + 1 and n + 3",
    ],
)
def test_it_gets_no_answer(problem):
    assert TOOL.read(problem, context()) is None


@pytest.mark.parametrize(
    ("problem", "noted"), [("80 + 25%", True), ("80 plus 25%", False), ("0.5 + 25%", False)]
)
def test_a_percentage_is_explained_only_where_it_could_be_a_share(problem, noted):
    assert any("hundredths" in note for note in solved(problem)[1].assumptions) == noted


@pytest.mark.parametrize(
    ("problem", "note", "noted"),
    [
        ("solve 9^x = 3^x+2", "exponent is x alone", True),
        ("solve 9^x = 3^x + 2", "exponent", False),
        ("solve x^2+2 = 6", "exponent", False),
        ("[[1], [2]] * [[3], [4]]", "dot product", True),
        ("10–20", "not a range", True),
        ("What is 10–20?", "not a range", True),
        ("10 – 20", "not a range", False),
    ],
)
def test_a_literal_reading_is_explained_where_another_is_likely(problem, note, noted):
    task, solution, _ = solved(problem)
    assert any(note in said for said in [*task.assumptions, *solution.assumptions]) == noted


def test_two_columns_side_by_side_have_no_product():
    with pytest.raises(InputError, match="no matrix product"):
        solved("[[1], [2]] [[3], [4]]")
