"""Worked steps, assumptions, decimals and figures."""

import pytest

from tests.algebra.asking import solved


def lines(steps):
    return [line for step in steps for line in (step.text, *lines(step.children))]


@pytest.mark.parametrize(
    ("problem", "endings"),
    [
        ("solve 3(x - 2) + 4 = 5x - 8", ["3*x - 2 = 5*x - 8", "-2*x = -6", "x = 3"]),
        ("solve 7 - 2x >= 15", ["-2*x >= 8", "reverses the inequality: x <= -4"]),
        ("solve x^2 - 5x + 6 = 0", ["(x - 3)*(x - 2) = 0", "x = 2 or x = 3"]),
        ("solve 2x^2 + 3x = 4", ["3^2 - 4*2*(-4) = 41", "x = (-3 ± sqrt(41))/4"]),
        ("solve x^2 - x > 6", ["(-2, 3) it is negative, as x = 0 shows."]),
        ("solve |2x - 3| = 5", ["2*x - 3 = 5", "x = 4", "2*x - 3 = -5", "x = -1"]),
        ("solve sqrt(x + 2) = x", ["x + 2 = x^2", "reject it: x = -1", "x = 2"]),
        ("solve ln(x) + ln(x - 3) = ln(4)", ["x*(x - 3) = 4", "reject it: x = -1"]),
        ("solve 2x + 3y = 7, 5x - 2y = 8", ["-19*y = -19", "y = 1", "x = 2"]),
        ("solve x^2 + y^2 = 25, x + y = 7", ["y = 7 - x", "x - 4 = 0 or x - 3 = 0"]),
        ("differentiate x^2 sin(3x)", ["d/dx (x^2) = 2*x", "d/dx (sin(3*x)) = 3*cos(3*x)"]),
        ("integrate x cos(x^2)", ["= ∫ cos(u)/2 du", "= sin(u)/2", "sin(x^2)/2"]),
        ("integrate x e^x", ["= x*e^x - ∫ e^x dx", "x*e^x - e^x"]),
        ("integrate sqrt(9 - x^2)", ["= ∫ 9*cos(u)^2 du"]),
        ("integrate x^2 from 1 to 3", ["x^3/3", "9 - 1/3 = 26/3"]),
        ("rref of [[2, 4, 6], [1, 3, 5]]", ["[[1, 3, 5], [0, -2, -4]]", "[[1, 0, -1], [0, 1, 2]]"]),
    ],
)
def test_the_working_has_these_lines_in_order(problem, endings):
    shown = lines(solved(problem).steps)
    rest = iter(shown)
    assert all(any(line.endswith(ending) for line in rest) for ending in endings), shown


@pytest.mark.parametrize(
    ("problem", "assumption"),
    [
        ("solve a x = a for x", "a is not 0."),
        ("solve (x - a)/(x - 1) = 0 for x", "a - 1 is not 0."),
        ("solve (x^2 - a^2)/(x - 2) = 0 for x", "x = a is a solution only if a - 2 is not 0."),
        ("solve sqrt(x) = 200 - a for x", "a <= 200."),
        ("solve atan(x) = k/100 for x", "k < 50*pi."),
        ("solve |x - a| = |x - b| for x", "a - b is not 0."),
        ("solve a(n) = r a(n - 1) + 1, a(0) = 0", "r - 1 is not 0."),
        ("solve y'' + 2 b y' + y = 0", "b - 1 is not 0."),
        ("limit of x/(x + a) as x -> 0", "a is not 0."),
        ("series of 1/(a + x) order 2", "a is not 0."),
        ("integrate sqrt(a - x) from 0 to 1", "a - x >= 0 between the bounds."),
        ("ln(-5)", "A part of it has no real value, and takes its principal complex one."),
        ("solve k x + y = 1, x + k y = 1 for x, y", "k - 1 is not 0."),
        ("integrate x^n", "n + 1 is not 0."),
        ("integrate sin(m x) sin(n x) from 0 to pi where m, n are integers", "m - n is not 0."),
        ("integrate 1/(x - a)^2 from 0 to 1", "The pole at x = a is not between the bounds."),
        ("limit of (a x + 1)/(b x + 2) as x -> oo", "b is not 0."),
        ("sum r^k for k from 0 to n", "r - 1 is not 0."),
        ("sum x^n for n from 0 to oo", "It converges where abs(x) < 1."),
        ("rank of [[1, k], [k, 1]]", "k + 1 is not 0."),
        ("expand ln(x^2 y)", "x, y > 0."),
        ("solve y'' + k y = 0", "k > 0."),
        ("0^0", "0^0 is taken to be 1."),
        ("solve (x - 2)^(x - 2) = 1", "0^0 is taken to be 1."),
    ],
)
def test_what_is_taken_for_granted_is_said(problem, assumption):
    assert assumption in solved(problem).assumptions


def test_exact_and_decimal_forms_come_together():
    result = solved("solve x^2 = 2")
    assert (result.answer, result.decimal) == ("{-sqrt(2), sqrt(2)}", "{-1.414213562, 1.414213562}")


def test_a_plot_marks_the_roots():
    figure = solved("solve x^2 = 4").figure
    assert [(point["x"], point["y"]) for point in figure["points"]] == [(-2, 4), (2, 4)]


def test_a_plot_shades_the_area():
    (area,) = solved("integrate x^2 from 1 to 3").figure["areas"]
    assert (area["x"][0], area["x"][-1], area["y"][-1]) == (1, 3, 9)


def test_a_plot_breaks_at_a_pole():
    heights = solved("plot 1/(x - 1/3) from -2 to 2").figure["curves"][0]["y"]
    assert heights.count(None) == 1


def test_an_endless_area_is_drawn_from_its_finite_end():
    (curve,) = solved("integrate x^2 e^(-x) from 0 to oo").figure["curves"]
    assert (curve["x"][0], curve["x"][-1]) == (0, 10)
