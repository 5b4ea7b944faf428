"""Problems well past the textbook's size, which take methods of their own."""

import random
from fractions import Fraction

import pytest
import sympy as sp

from quod.tools.algebra.checks import whole_rows
from quod.tools.algebra.equations import roots
from tests.algebra.asking import solved


def matrix(size, seed=0):
    chance = random.Random(seed)
    return [[chance.randint(-9, 9) for _ in range(size)] for _ in range(size)]


def system(rows, values):
    return "solve " + ", ".join(
        " + ".join(f"({a})*x_{k}" for k, a in enumerate(row, 1))
        + f" = {sum(a * v for a, v in zip(row, values, strict=True))}"
        for row in rows
    )


def test_a_linear_system_gives_back_its_values_in_order():
    result = solved(system(matrix(12), range(12)))
    assert result.answer == ", ".join(f"x_{k + 1} = {k}" for k in range(12))
    assert (result.evidence, result.checks[-1].method) == ("checked", "rank")


def test_a_dependent_system_is_not_taken_to_have_one_solution():
    rows = matrix(6)
    result = solved(system([*rows[:5], [2 * a for a in rows[0]]], range(6)))
    assert (result.evidence, result.assumptions[-1]) == ("checked", "x_6 is any number.")


@pytest.mark.parametrize("verb", ["inverse", "rank", "eigenvalues", "eigenvectors"])
def test_a_large_matrix_is_checked(verb):
    assert solved(f"{verb} of {matrix(7)}").evidence == "checked"


def test_a_large_singular_matrix_has_no_inverse():
    rows = matrix(7)
    assert solved(f"inverse of {[*rows[:6], rows[2]]}").outcome == "no_solution"


@pytest.mark.parametrize("seed", range(20))
def test_whole_number_elimination_agrees_with_sympy(seed):
    rows = [[Fraction(a // 6, 1 + k) for a in row] for k, row in enumerate(matrix(4, seed))]
    assert whole_rows.rank(rows) == sp.Matrix(rows).rank()
    assert whole_rows.determinant(rows) == sp.Matrix(rows).det()


def test_roots_that_are_found_without_factoring_keep_their_closed_forms(monkeypatch):
    monkeypatch.setattr(roots, "attempt", lambda *_: None)
    x = sp.Symbol("x", real=True)
    product = x * (x - 1) ** 2 * (2 * x - 3) * (x**2 - 2) * (x**5 - x - 1) * (x**40 + 1)
    found = roots.all_roots(sp.expand(product), x, real=True)
    (decimal,) = (root for root in found if root.is_Float)
    assert abs(decimal**5 - decimal - 1) < 1e-55
    del found[decimal]
    assert found == {0: 1, 1: 2, sp.Rational(3, 2): 1, sp.sqrt(2): 1, -sp.sqrt(2): 1}


@pytest.mark.parametrize(
    ("name", "answer"),
    [("median", "1001/2"), ("geometric mean", "369.4916635"), ("harmonic mean", "133.5921305")],
)
def test_a_long_list(name, answer):
    result = solved(f"Find the {name} of {', '.join(map(str, range(1000, 0, -1)))}")
    assert (result.answer, result.evidence) == (answer, "checked")
