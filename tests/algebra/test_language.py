"""The frame around a request: comments, earlier names, limits, and what is left to other tools."""

import tomllib
from importlib.resources import files

import pytest

from quod.tools.algebra.effort import attempt
from tests.algebra.asking import attempted, solved

LANGUAGES = tomllib.loads((files("quod.translate") / "languages.toml").read_text(encoding="utf-8"))
EXAMPLES = [one for kind in LANGUAGES["equations"]["examples"].values() for one in kind]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["problem"][:20])
def test_the_examples_that_models_are_shown_run(example):
    result = solved(example["reading"])
    assert (result.answer, result.evidence) == (example["answer"], "checked")


@pytest.mark.parametrize("blank", ["0", "."])
def test_a_sudoku_is_left_to_the_constraints_tool(blank):
    grid = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
    assert attempted(grid.replace("0", blank)) is None
    assert attempted("\n".join(grid[k : k + 9] for k in range(0, 81, 9))) is None


def test_bullets_are_not_taken_for_minus_signs():
    assert attempted("Maximize x subject to\n- x + y <= 4\n- x >= 0\n- y >= 0") is None


def test_names_and_ans_carry_over():
    names, answers = {}, []
    for line in ["2 + 3", "ans^2", "let a = 4", "f(x) = a x + 1", "f(2)", "solve a x = ans"]:
        found = attempted(line, names)
        names |= found.solution.names
        answers.append(found.result.answer)
    assert answers == ["5", "25", "4", "4*x + 1", "9", "9/4"]
    assert solved(found.result.reading).answer == "9/4"


def test_a_letter_with_a_value_can_be_an_unknown_again():
    assert solved("solve 2x = 6", {"x": "10"}).answer == "3"
    assert solved("2x", {"x": "10"}).answer == "20"


HUGE = [
    "9^9^9^9",
    "2^2^2^2^2^2",
    "(10^10)!",
    "1e999999999",
    "(" * 10_000 + "1" + ")" * 10_000,
    "sqrt(" * 5_000 + "2" + ")" * 5_000,
    "-" * 30_000 + "1",
    "1+" * 11_000 + "1",
    "expand (x + y + z)^100000",
    "solve x^1000000 + x = 3",
    "solve x = 9^9^9",
    "factor x^1000000 - 1",
    "binomial(10^12, 10^11)",
    "[[1, 2], [3, 4]]^(10^9)",
    "pi to 999999999 decimal places",
    "differentiate sin(x) order 1000000",
    "series of e^x order 1000000",
    "product k for k from 1 to 10^9",
    "e^e^e^e^e^e",
    "floor(e^(10^9))",
    "(1 + sqrt(2))^(10^12)",
    "sin(10^(10^9))",
    "solve (x^400 + 1)^400 = x",
    "factor (x^900 + 1)^900 - 1",
    "partial fractions of 1/(x^900 + 1)",
    "expand " + "".join(f"(a_{k} + b_{k})" for k in range(30)),
    "expand ((x + 1)^100 + 1)^100",
    "discriminant of x^100000 + x + 1",
    "integrate x^100000 e^x",
    "integrate 1/(x^100000 + 1)",
    "differentiate x^1000000000 at x = 3",
    "limit of x^1000000000 as x -> 2",
    "sum k^100000 from 1 to 10000",
    "sum k^5000 from 1 to n",
    "product k! from 1 to 10000",
    "factor " + "7" * 5000,
    "rank of " + str([[1] * 41] * 41),
    "mean of " + "1.5, " * 5000 + "2",
    "Find the median of " + "1.5, " * 30_000 + "2",
    "regression line of " + "(1, 2), " * 5000 + "(2, 3)",
    "solve " + "x = 1, " * 1000 + "y = 2",
    "1+" * 200_000 + "1",
]


@pytest.mark.parametrize("problem", HUGE, ids=lambda problem: problem[:24])
def test_what_is_too_large_is_refused_with_its_limit(problem):
    result = solved(problem)
    assert result.outcome == "invalid"
    assert any(word in result.reason for word in ("limit", "at most", "up to"))


def test_a_method_that_spins_gives_way_and_spares_the_one_around_it():
    def spin():
        while True:
            pass

    assert attempt(lambda: [attempt(spin, 0.05)], 60) == [None]
    assert attempt(lambda: [attempt(spin, 60)], 0.05) is None


def test_a_formula_of_logic_is_left_to_the_logic_tool():
    assert attempted("p or not p") is None
