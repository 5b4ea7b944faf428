"""Wordings as people type them, and the textbook's conditions on graphs and proportions."""

import pytest

from quod.core.errors import InputError
from quod.tools.algebra import english
from tests.english.asking import solved

TYPED = [
    ("d/dt of t^3", "3*t^2"),
    ("integral of x^2 between 0 and 6", "72"),
    ("add up all the numbers from 1 to 20", "210"),
    ("where does x^2 - 9 cross the x axis", "{-3, 3}"),
    ("3x+1=16, x=?", "5"),
    ("solve for x 7x - 2 = 3x + 6", "2"),
    ("solve x^2 = 36, only the positive root", "6"),
    ("solve x^2 = 36 without positive answers", "-6"),
    ("solve 3x + 5y = 22 in positive integers", "x = 4, y = 2"),
    ("integer solutions of x^2 + y^2 = 1", "{(-1, 0), (0, -1), (0, 1), (1, 0)}"),
    ("rearrange v = u + at for a", "(v - u)/t"),
    ("solve for I: P = I V", "P/V"),
    ("(x+1)^2 expanded", "x^2 + 2*x + 1"),
    ("plug in x=4 into x^2+1", "17"),
    ("f(x)=x+1 and g(x)=x^2. what is (g∘f)(3)", "16"),
    ("three thousand two hundred and five minus 5", "3200"),
    ("50 divided by 7 with remainder", "quotient: 7; remainder: 1"),
    ("is 87 prime or composite", "composite"),
    ("is 1 prime or composite", "neither"),
    ("is 17 even or odd", "odd"),
    ("compare 0.7 and 2/3", "2/3 < 0.7"),
    ("sort 1/2, 0.5, pi from greatest to least", "pi > 1/2 = 0.5"),
    ("divide 40 in the ratio 3:5", "(15, 25)"),
    ("solve 2:5 = x:20", "8"),
    ("sum of the first 10 terms of 2, 6, 10, ...", "200"),
    ("average rate of change of x^2 from 1 to 5", "6"),
    ("hey can u help me solve 2x-7=21 thx", "14"),
    ("2) factor x^2 - 25", "(x - 5)*(x + 5)"),
    ("x^2 - 9x + 14 = 0. what is the sum of the roots?", "9"),
    ("lcd of 1/4 and 5/6", "12"),
    ("sum to infinity of 8, 4, 2, ...", "16"),
    ("solve x^2 = 4 except x = 2", "-2"),
    ("how many prime factors does 25! have", "9"),
]
TEXTBOOK = [
    ("y varies inversely with x. If y = 4 when x = 3, find y when x = 6.", "2"),
    ("The lines $y = 3x + 1$ and $2y + kx = 5$ are perpendicular. Find $k$.", "2/3"),
    ("The lines $y = 3x + 1$ and $2y + kx = 5$ are parallel. Find $k$.", "-6"),
    ("The line $y = 2x + c$ is tangent to the parabola $y = x^2$. Find $c$.", "-1"),
    ("The points $(0,1)$, $(2,k)$ and $(4,9)$ are collinear. Find $k$.", "5"),
    ("The vertex of the parabola $y = x^2 - 4x + 7$ is $(h,k)$. What is $h + k$?", "5"),
    ("For what value of $c$ does $2(x + c) = 2x + 10$ have infinitely many solutions?", "5"),
    ("Find $t$ so that the vectors $[2, t]$ and $[3, -1]$ are orthogonal.", "6"),
    ("What is the period of $y = 3 \\tan(2x) + 1$?", "pi/2"),
    ("What is the amplitude of $y = 1 - 3 \\cos(2x)$?", "3"),
    ("Find $b$ if $12_b + 13_b = 30_b$.", "5"),
    ("For how many integers $n$ from 1 to 9 is $\\frac{n}{6}$ a terminating decimal?", "3"),
    ("When $x$ is doubled and then increased by 3, the result is 11. What is $x$?", "4"),
    ("What is the product of the gcd and the lcm of 12 and 18?", "216"),
    ("What value of $x$ satisfies the following equation? $$3x = 12$$", "4"),
    ("Compute $2^6 + 2^5 + \\cdots + 2 + 1$.", "127"),
]
EXERCISES = [
    ("Find the tangent to x = y^2 at (1, 1).", "y = x/2 + 1/2"),
    ("Find the normal to x = y^2 at (1, 1).", "y = 3 - 2*x"),
    ("Differentiate x = y^2 with respect to y.", "2*y"),
    ("For what values of x is x^2 - 2x decreasing?", "(-oo, 1)"),
    ("find the domain and range of f(x) = sqrt(4 - x^2)", "domain: [-2, 2]; range: [0, 2]"),
    ("Where is y = x^2 - 4x increasing?", "(2, oo)"),
    ("On what intervals is f(x) = ln(x)/x concave down?", "(0, e^(3/2))"),
    (
        "Find the intervals on which f(x) = x^3 - 3x is increasing or decreasing.",
        "increasing: (-oo, -1) ∪ (1, oo); decreasing: (-1, 1)",
    ),
    (
        "Determine where f(x) = x^3 is concave up and where it is concave down.",
        "concave up: (0, oo); concave down: (-oo, 0)",
    ),
    ("Find the equation of the normal line to y = x^2 at x = 1.", "y = 3/2 - x/2"),
    ("Find the normal to the circle x^2 + y^2 = 25 at (3, 4).", "y = 4*x/3"),
    ("Find the linearization of f(x) = sqrt(x) at x = 9.", "3 + (x - 9)/6"),
    (
        "Find the absolute maximum and minimum values of x^3 - 3x on [0, 2].",
        "maximum: 2; minimum: -2",
    ),
    (
        "Find the local maximum and minimum values of x^3 - 3x^2.",
        "local maximum: (0, 0); local minimum: (2, -4)",
    ),
    ("Find the x- and y-intercepts of 2x - 3y = 6.", "x-intercept: 3; y-intercept: -2"),
    (
        "Find the vertical and horizontal asymptotes of y = x^2/(x - 3).",
        "vertical: x = 3; horizontal: none",
    ),
    ("Find the center and radius of the circle x^2 + y^2 = 4x.", "center: (2, 0); radius: 2"),
    ("Find the area between the curves y = x and y = x^2.", "1/6"),
    ("Find the area of the region bounded by y = 4 - x^2 and the x-axis.", "32/3"),
    ("Find the area under y = x^2 between x = 0 and x = 2.", "8/3"),
    ("Find the arc length of y = 3x/4 from x = 0 to x = 4.", "5"),
    ("Find the volume obtained by rotating y = sqrt(x) from 0 to 4 about the x-axis.", "8*pi"),
    ("Find the average rate of change of f(x) = x^2 + 1 on [1, 4].", "5"),
    ("Use L'Hopital's rule to find the limit of (e^x - 1)/x as x approaches 0.", "1"),
    ("Solve by completing the square: x^2 + 6x - 7 = 0", "{-7, 1}"),
    ("Write 2 ln(x) - ln(y) as a single logarithm.", "ln(x^2/y)"),
    ("Find the modulus of 3 - 4i.", "5"),
    ("Find a unit vector in the direction of (3, 4).", "(3/5, 4/5)"),
]


@pytest.mark.parametrize(("problem", "answer"), [*TYPED, *TEXTBOOK, *EXERCISES])
def test_answers_and_its_reading_gives_the_same(problem, answer):
    task, solution, checks = solved(problem)
    assert solution.answer == answer
    assert "failed" not in [check.status for check in checks]
    assert solved(task.reading)[1].answer == answer


@pytest.mark.parametrize(
    "problem",
    [
        "is 5 positive or negative",
        "Convert 30 degrees to percent",
        "Convert 10% to degrees",
        "Find the mean of 0-10, 10-20, 20-30",
        "Find the domain and range of x = y^2.",
        "Find the area bounded by y = x^2 and y = 4 and g(x) = x + 3.",
        "Find the area under y = x^2 from y = 0 to y = 2.",
        "Find the area enclosed by y = x^2 and x = 4.",
        "Find the arc length of r = cos(t) from 0 to 1.",
        "Find the volume obtained by rotating y = x from 0 to 4 about the y-axis.",
        "write 32000 in standard form",
        "write y = 2x + 3 in standard form",
        "solve x^2 = 16 unless x is negative",
        "y varies directly with x. find y when x = 7",
        "what is the period of sin(x) + sin(2x)",
        "what is the sum of the roots",
        "What is the percent change from -50 to -40?",
        "For a positive integer $n$, what is the gcd of $n$ and $n + 1$?",
        "Let $a + b = t$. Find, in terms of $t$, the minimum value of $a^2 + b^2 + 1$.",
        "$1 + i$ is expressed in the form $r e^{i \\theta}$. Find $\\theta$.",
        "What is the coefficient of $ab$ in $(a + b)^2 (c + 1)$?",
        "Maximize x subject to\n- x + y <= 4\n- x >= 0\n- y >= 0",
    ],
)
def test_declines_what_it_cannot_honour(problem):
    assert english.translate(problem) is None


@pytest.mark.parametrize(
    ("problem", "message"), [("what is 2,5 + 1", "Write 2.5"), ("what is 5 +", "ends too soon")]
)
def test_a_slip_is_pointed_at(problem, message):
    with pytest.raises(InputError, match=rf"(?s){message}.*\^"):
        english.translate(problem)


@pytest.mark.parametrize(
    ("request_text", "corruption"),
    [
        ("classify 91 as prime or composite", {"answer": "prime"}),
        ("quotient and remainder of 50 by 7", {"value": (6, 8)}),
    ],
)
def test_a_corrupted_answer_fails_its_check(request_text, corruption):
    task, solution, _ = solved(request_text)
    vars(solution).update(corruption)
    assert [check.status for check in task.question.check(solution, None)] == ["failed"]


def test_a_wrong_order_fails_its_check():
    task, solution, _ = solved("sort 2/3, 0.7")
    solution.value = [type(link)(link.head, link.args[::-1]) for link in solution.value]
    assert [check.status for check in task.question.check(solution, None)] == ["failed"]
