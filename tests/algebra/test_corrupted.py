"""Each kind of check passes the right answer, and rejects one that is nearly right."""

import copy

import pytest
import sympy as sp

from quod.notation import parse
from quod.notation.symbolic import to_sympy
from quod.tools.algebra import TOOL
from quod.tools.algebra.equations.solving import Solving
from quod.tools.algebra.values import Assignments, Labelled, Periodic
from tests.algebra.asking import attempted, context, solved

x, y = sp.symbols("x y", real=True)


def tree(text):
    return parse(text).tree


def value(text):
    return to_sympy(tree(text))


def rows(*found):
    return Assignments((x, y), tuple(tuple(map(sp.S, row)) for row in found))


def formula(text):
    constants = {f"C_{k}": sp.Symbol(f"C{k}") for k in (1, 2)}
    return Assignments((y,), ((to_sympy(tree(text), constants),),))


CORRUPTED = [
    ("2^200 + 1", value("2^200"), "independent arithmetic"),
    ("sqrt(2) + sqrt(8)", value("3 sqrt(2) + 10^(-20)"), "independent arithmetic"),
    ("1/3^70", value("1/3^71"), "independent arithmetic"),
    ("simplify sqrt(x^2)", x, "numeric sampling"),
    ("simplify |x - 500| + x", value("500"), "numeric sampling"),
    ("expand (x + 1)^2", tree("x(x + 2) + 1"), "form"),
    ("factor x^4 - 1", value("(x^2 - 1)(x^2 + 1)"), "irreducibility"),
    ("rationalize 1/(1 + sqrt(2))", tree("1/(1 + sqrt(2))"), "form"),
    ("combine 1/x + 1/y", tree("1/y + 1/x"), "form"),
    ("complete the square x^2 + 2x", tree("x(x + 2)"), "form"),
    ("partial fractions of 1/(x^2 - 1)", tree("1/((x - 1)(x + 1))"), "form"),
    ("simplify ratio 12, 18", [4, 6], "cross-multiplying"),
    ("simplify ratio 12, 18", [3, 2], "cross-multiplying"),
    ("axis of symmetry of y = x^2 - 4x", sp.Eq(x, -2), "independent expansion"),
    ("slope-intercept form of 2x + y = 6", sp.Eq(y, 2 * x + 6), "numeric construction"),
    ("sum 1/n^p for n from 1 to oo where p > 1", value("1/(p - 1)"), "numeric summation"),
    ("verify sin(2x) = 2sin(x)", sp.true, "numeric sampling"),
    ("solve sqrt(x + 2) = x", value("{-1, 2}"), "substitution"),
    ("solve x^3 = 2x", value("{0, sqrt(2)}"), "Z3"),
    ("solve x^2 = 4", sp.S.EmptySet, "Z3"),
    ("solve x^2 + 1000000x + 1 = 0", value("{-1/1000000, -1000000}"), "substitution"),
    ("solve x^2 <= 4", sp.Interval.Ropen(-2, 2), "substitution"),
    ("solve 1/x^2 > 0", sp.Interval(-sp.oo, sp.oo), "Z3"),
    ("solve 2^x = x^2", value("{2, 4}"), "interval arithmetic"),
    ("solve sin(x) = 1/2", Periodic(value("{pi/6}"), 2 * sp.pi), "interval arithmetic"),
    ("solve sin(x) = 1", Periodic(value("{pi/2}"), sp.pi), "substitution"),
    ("solve z^3 = 1 over the complex numbers", value("{1}"), "root count"),
    ("solve n^2 < 10 over the positive integers", value("{1, 2}"), "Z3"),
    ("solve x + y = 3, x - y = 1", rows((1, 2)), "substitution"),
    ("solve x^2 + y^2 = 25, x + y = 7", rows((3, 4)), "Z3"),
    ("solve a x + b = 0 for x", value("b/a"), "sampling"),
    ("find x y where x + y = 5, x - y = 1", value("5"), "evaluation"),
    ("maximum of 4x - x^2", value("3"), "substitution"),
    ("differentiate sin(x^2)", value("cos(x^2)"), "numeric differentiation"),
    ("differentiate |x| at x = 0", value("0"), None),
    ("differentiate x^2 at x = 3", "does not exist", "difference quotients"),
    ("integrate x e^x", value("x e^x + e^x"), "differentiation"),
    ("integrate x^2 from 0 to 1", value("1/3 + 10^(-8)"), "quadrature"),
    ("integrate 1/x^2 from -1 to 1", value("-2"), "comparison"),
    ("integrate 1/x from -1 to 1", sp.oo, "comparison"),
    ("integrate 1/x^2 from 1 to oo", "diverges", "quadrature"),
    ("limit of sin(x)/x as x -> 0", value("1 + 10^(-9)"), "numeric approach"),
    ("limit of |x|/x as x -> 0", value("1"), "numeric approach"),
    ("limit of x sin(1/x) as x -> 0", "does not exist", "numeric approach"),
    ("sum k^2 for k from 1 to n", value("n^3/3"), "adding the terms"),
    ("sum 1/2^n from 1 to oo", value("2"), "numeric summation"),
    ("sum (-1)^(n + 1)/n from 1 to oo", value("0.693147"), "numeric summation"),
    ("sum 1/n^2 from 1 to oo", value("1.644934"), "numeric summation"),
    ("sum 1/n^2 from 1 to oo", "diverges", "comparison"),
    ("sum (-1)^n from 0 to oo", value("1/2"), "numeric summation"),
    ("sum 2^n from 0 to oo", value("-1"), "numeric summation"),
    ("series of e^x order 3", tree("1 + x + x^2/2 + x^3/3"), "remainder"),
    ("critical points of x^3 - 3x", value("1"), "Z3"),
    ("extrema of x^2", Labelled((("local maximum", sp.Tuple(0, 0)),)), "nearby values"),
    ("local maxima of x^3 - 3x", Labelled((("local minimum", sp.Tuple(1, -2)),)), "nearby values"),
    ("polynomial gcd of 4x^2, 6x", value("x"), None),
    ("solve y' = 2y", formula("C_1 e^x"), "substitution"),
    ("solve y' = 2y, y(0) = 3", formula("e^(2x)"), "substitution"),
    ("solve y'' + y = 0", formula("C_1 sin(x)"), "count of constants"),
    ("solve y'' + y = 0", formula("C_1 sin(x) + C_2 sin(x)"), "Wronskian"),
    ("solve 2x y + (x^2 + 3y^2) y' = 0", tree("x^2 y + y^2 = C_1"), "substitution"),
    ("solve a(n) = 2a(n - 1) + 1, a(0) = 0", tree("2^n"), "substitution"),
    ("solve a(n) = 4a(n - 1) - 4a(n - 2)", tree("A*2^n + B*2^n"), "count of constants"),
    ("laplace transform of t e^(-t)", value("1/(s - 1)^2"), "quadrature"),
    ("inverse of [[1, 2], [3, 4]]", sp.Matrix([[4, -2], [-3, 1]]), "multiplying back"),
    ("inverse of [[1, 2], [3, 4]]", sp.S.EmptySet, "multiplying back"),
    ("rank of [[1, 2], [2, 4]]", value("2"), "multiplying back"),
    ("rref of [[1, 2, 3], [2, 4, 7]]", sp.Matrix([[1, 2, 3], [0, 0, 1]]), "multiplying back"),
    ("eigenvalues of [[2, 1], [1, 2]]", value("{1, 2}"), "multiplying back"),
    ("null space of [[1, 2, 3]]", Labelled((("", [sp.Tuple(-2, 1, 0)]),)), "multiplying back"),
    ("domain of (x^2 - 1)/(x - 1)", sp.Interval(-sp.oo, sp.oo), "Z3"),
    ("range of x^2 + 1", sp.Interval(0, sp.oo), "attainment"),
    ("range of x^2 + 1", sp.Interval.open(1, sp.oo), "Z3"),
    (
        "domain and range of x^2 + 1",
        Labelled((("domain", sp.Interval(-sp.oo, sp.oo)), ("range", sp.Interval(0, sp.oo)))),
        "attainment",
    ),
    ("increasing intervals of x^2", sp.Interval.open(1, sp.oo), "nearby values"),
    ("increasing intervals of x^3", value("(-oo, 0) ∪ (0, oo)"), "nearby values"),
    ("decreasing intervals of 1/x", sp.Interval(-sp.oo, sp.oo), "nearby values"),
    ("concave up intervals of x^2 - |x|", sp.Interval(-sp.oo, sp.oo), "nearby values"),
    ("concave down intervals of x^3", "nowhere", "nearby values"),
    ("normal to x^2 at x = 1", sp.Eq(y, 2 * x - 1), "numeric differentiation"),
    ("normal to x^2 at x = 1", sp.Eq(x, 1), "numeric differentiation"),
    ("area enclosed by x^3, x", value("1/4"), "quadrature"),
    ("inverse of x^2 where x <= 0", value("sqrt(x)"), "composition"),
    ("asymptotes of (x^2 - 1)/(x^2 - x)", tree("x = 0, x = 1, y = 1"), "numeric approach"),
    ("parity of x^3 + 1", "odd", "numeric sampling"),
    ("remainder of x^3 - 1 by x + 2", value("9"), "multiplying back"),
    ("coefficient of x^3 in (2x - 1)^7", value("-280"), "independent expansion"),
]


@pytest.mark.parametrize(("problem", "wrong", "method"), CORRUPTED, ids=[c[0] for c in CORRUPTED])
def test_a_corrupted_answer_fails(problem, wrong, method):
    found = attempted(problem)
    assert found.result.evidence == "checked"
    corrupted = copy.copy(found.solution)
    corrupted.value = wrong
    checks = TOOL.check(found.task, corrupted, context())
    assert not any(check.complete for check in checks)
    if method:
        assert [check.method for check in checks if check.status == "failed"] == [method]


@pytest.mark.parametrize(
    "broken", [lambda *_: sp.Poly(sp.sin(x), x), lambda *_: value("9^9^9"), lambda *_: value("±1")]
)
def test_an_answer_whose_check_breaks_down_is_withheld(monkeypatch, broken):
    monkeypatch.setattr(Solving, "check", broken)
    result = solved("solve 2x = 6")
    assert (result.outcome, result.answer) == ("unsolved", None)


@pytest.mark.parametrize("short", ["x y", "2x", "2y"])
def test_a_common_factor_that_is_not_the_greatest_fails(short):
    found = attempted("polynomial gcd of 4x^2 y, 6x y^2")
    corrupted = copy.copy(found.solution)
    corrupted.value = value(short)
    corrupted.support = [rest * (2 * x * y / value(short)) for rest in found.solution.support]
    checks = TOOL.check(found.task, corrupted, context())
    assert [check.method for check in checks if check.status == "failed"] == ["Euclid's algorithm"]


def test_a_wrong_power_fails():
    found = attempted("power form of 64, 2")
    corrupted = copy.copy(found.solution)
    corrupted.answer = "2^5"
    assert [check.status for check in TOOL.check(found.task, corrupted, context())] == ["failed"]
