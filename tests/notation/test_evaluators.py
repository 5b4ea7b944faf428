import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import LimitError, QuodError
from quod.notation import NotEvaluableError, UndefinedError, parse, to_text
from quod.notation.numeric import evaluate, inexact
from quod.notation.standard_functions import STANDARD
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import walk
from tests.notation.test_grammar import PIECES
from tests.notation.test_printers import TREES

SLOW_HEADS = {"sum", "limit", "derivative"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("cbrt(-8) + (-8)^(2/3)", 2),
        ("log_4(8)", Fraction(3, 2)),
        ("floor(sqrt(2)^2)", 2),
        ("7^(10^30) mod 13", 9),
        ("3^(-1) mod 7", 5),
        ("binomial(-3, 2) + 5!! + fibonacci(10) + totient(36)", 88),
        ("det([[1, 2], [3, 4]]^(-1))", Fraction(-1, 2)),
        ("dot((1, 0, 0) × (0, 1, 0), (0, 0, 5))", 5),
        ("sum(1/(k*(k + 1)), k, 1, 9)", Fraction(9, 10)),
        ("round(-2.5) + 15%", Fraction(-57, 20)),
    ],
)
def test_both_evaluators_give_the_exact_value(text, value):
    tree = parse(text).tree
    assert evaluate(tree) == value
    assert to_sympy(tree).doit() == value


@pytest.mark.parametrize(
    "name", [f.name for f in STANDARD if f.arity[0] == 1 and f.numeric and f.symbolic]
)
def test_each_function_means_the_same_twice(name):
    of_matrices = name in ("det", "trace", "transpose", "inv")
    tree = parse(
        f"trace({name}([[2, 1], [5, 3]]) * [[1, 2], [0, 1]])" if of_matrices else f"{name}(0.7)"
    ).tree
    assert complex(inexact(evaluate(tree))) == pytest.approx(complex(to_sympy(tree)), rel=1e-12)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("integrate(e^(-x^2), x, -oo, oo)^2", "pi"),
        ("sum(1/n^2, n, 1, oo)", "pi^2/6"),
        ("limit((1 - cos(x))/x^2, x, 0)", "1/2"),
        ("sqrt(10^100 + 1) - 10^50", "1/(2*10^50)"),
        ("sin(pi) + e^(i*pi)", "-1"),
    ],
)
def test_numerical_methods(text, value):
    expected = float(evaluate(parse(value).tree))
    assert float(evaluate(parse(text).tree)) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("text", ["1/0", "tan(pi/2)", "ln(0)", "(-1)!", "i < 1", "i mod 5"])
def test_undefined_values(text):
    with pytest.raises(UndefinedError):
        evaluate(parse(text).tree)


@pytest.mark.parametrize("text", ["1 = i mod 5", "({}*2)!", "{1, 2} divides 2", "floor((1, 2))"])
def test_operands_of_the_wrong_kind_are_refused(text):
    with pytest.raises(QuodError):
        evaluate(parse(text).tree)


@settings(max_examples=300)
@given(TREES.filter(lambda tree: not {part.head for part in walk(tree)} & SLOW_HEADS))
def test_no_tree_crashes_the_evaluator(tree):
    try:
        outcome = evaluate(tree, {"x": 2, "y": -1, "a": 0, "N": 0.5, "theta": 1j})
    except QuodError as error:
        outcome = error
    assert outcome is not None


def test_real_evaluation_keeps_to_the_domain():
    tree = parse("sqrt(x)^2").tree
    assert evaluate(tree, {"x": -4}) == -4
    with pytest.raises(UndefinedError):
        evaluate(tree, {"x": -4}, real=True)


@pytest.mark.parametrize(
    "text", ["sum(1/n, n, 1, oo)", "sum((-1)^n, n, 1, oo)", "limit(1/x, x, 0)"]
)
def test_divergence_is_not_given_a_value(text):
    with pytest.raises(NotEvaluableError):
        evaluate(parse(text).tree)


@pytest.mark.parametrize("text", ["9^9^9^9", "(10^9)!", "sqrt(2)^(10^12)", "binomial(10^9, 10^8)"])
def test_huge_values_are_refused(text):
    with pytest.raises(LimitError):
        to_sympy(parse(text).tree)


def test_a_tower_has_a_remainder():
    assert to_sympy(parse("7^7^7^7 mod 100").tree) == 43


@settings(max_examples=600)
@given(st.lists(PIECES.filter(lambda piece: piece != "!"), max_size=7).map("".join))
def test_whatever_parses_evaluates_or_is_refused(text):
    for meaning in (lambda tree: evaluate(tree, {"x": 2, "y": -1}), to_sympy):
        try:
            outcome = meaning(parse(text).tree)
        except QuodError as error:
            outcome = error
        assert outcome is not None


def test_the_independent_evaluator_never_loads_sympy():
    program = (
        "import sys; from quod.notation import parse; from quod.notation.numeric import evaluate;"
        "print(evaluate(parse('gcd(4, 6) + floor(sin(1))').tree), 'sympy' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "2 False\n"


def test_a_matrix_has_no_single_norm():
    tree = parse("norm([[1, 2], [3, 4]])").tree
    for find in (evaluate, to_sympy):
        with pytest.raises(NotEvaluableError, match="several norms"):
            find(tree)


def test_a_long_integer_keeps_every_digit():
    digits = "1" + "0" * 7000 + "90" * 4000
    assert to_text(from_sympy(to_sympy(parse(digits).tree))) == digits
