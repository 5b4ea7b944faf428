"""Common requests of school and university, in the words of their exercises."""

import pytest

from tests.english.asking import solved

REQUESTS = [
    ("simplify the ratio 12:18", "2:3"),
    ("write 24:36:60 in its simplest form", "2:3:5"),
    ("reduce the ratio 0.5 : 2", "1:4"),
    ("seven eighths minus one quarter", "5/8"),
    ("find the 8th term of 3, 6, 12, 24...", "384"),
    ("find y' if y = x^3 - x", "3*x^2 - 1"),
    ("Factor by grouping: x^3 + 2x^2 + 3x + 6", "(x + 2)*(x^2 + 3)"),
    ("Express √48 in the form a√3", "4*sqrt(3)"),
    ("if a:b = 2:3 and b = 12 find a", "8"),
    ("find the axis of symmetry of f(x) = 2x^2 + 8x - 3", "x = -2"),
    ("write y = x^2 - 6x + 5 in vertex form", "(x - 3)^2 - 4"),
    ("Write x^2 + 8x + 3 in the form (x + a)^2 + b", "(x + 4)^2 - 13"),
    ("convert 3x - y = 5 to slope-intercept form", "y = 3*x - 5"),
    ("find the maximum point of y = -x^2 + 4x", "(2, 4)"),
    ("Express √75 + √12 in the form k√3 where k is an integer", "7*sqrt(3)"),
    ("Rearrange v^2 = u^2 + 2as to make s the subject", "(v^2 - u^2)/(2*a)"),
    ("Solve x^2 = 2, giving your answers to 2 decimal places", "{-1.41, 1.41}"),
    ("is (2, 3) a solution of x + y = 5", "True"),
    ("true or false: 3^2 = 6", "False"),
    ("Are 2/3 and 4/6 equivalent?", "True"),
    ("is sqrt(2) irrational", "True"),
    ("x squared minus 9 equals 0", "{-3, 3}"),
    ("what times 7 equals 56", "8"),
    ("3 + ? = 10", "7"),
    ("take 4 away from 11", "7"),
    ("three point five times two", "7"),
    ("one and two thirds plus one third", "2"),
    ("what is 10 to the minus 3", "1/1000"),
    ("0.6 repeating as a fraction", "2/3"),
    ("round 4567 to the nearest 100", "4600"),
    ("simplify root 72", "6*sqrt(2)"),
    ("convert FF from hex to decimal", "255"),
    ("sum of 1 to 100", "5050"),
    ("sum of the first n odd numbers", "n^2"),
    ("sum of the series 1 + 1/2 + 1/4 + ...", "2"),
    ("10th term of the GP 2, 6, 18", "39366"),
    ("Find the 50th term of the sequence 3, 7, 11, 15, ...", "199"),
    ("The nth term of a sequence is 3n + 2. Find the 10th term.", "32"),
    ("term independent of x in (x + 1/x)^6", "20"),
    ("f(x) = x - 5. Find f^-1(x)", "x + 5"),
    ("Find ∂f/∂x if f(x, y) = x^2 y", "2*x*y"),
    ("Find the angle between i + j and i - j", "pi/2"),
    ("Find the greatest common factor of 12x^3y and 18x^2y^2", "6*x^2*y"),
    ("gcf of x^2 - y^2 and x^3 - y^3", "x - y"),
    ("Find the local maximum of f(x) = x^3 - 3x + 1", "local maximum: (-1, 3)"),
    ("relative minimum of x^3 - 3x", "local minimum: (1, -2)"),
    ("write 64 as a power of 2", "2^6"),
    ("Express √8 as a power of 1/2", "(1/2)^(-3/2)"),
    ("Write 0.375 as a fraction in its simplest form.", "3/8"),
    ("Put in order from least to greatest: 0.6, 5/8, 0.58", "0.58 < 0.6 < 5/8"),
    ("Share £60 in the ratio 2:3", "(24, 36)"),
    ("Solve x : 6 = 10 : 15", "4"),
    ("Fill in the blank: 7 + __ = 15", "8"),
    ("2 × 3 = ____", "6"),
    ("Round 1,234,567 to the nearest ten thousand", "1230000"),
    ("Round $12.345 to the nearest cent", "12.35"),
    ("Find the sum to infinity of 8 + 4 + 2 + ...", "16"),
    ("For what value of k is [[k,2],[3,6]] singular?", "1"),
    (r"Find the trace of \begin{pmatrix} 5 & 2 \\ 1 & -3 \end{pmatrix}", "2"),
    (f"What is {' + '.join(map(str, range(1, 501)))}?", "125250"),
]


@pytest.mark.parametrize(("problem", "answer"), REQUESTS, ids=lambda text: text[:40])
def test_it_is_answered(problem, answer):
    _, solution, checks = solved(problem)
    assert solution.answer == answer
    assert all(check.status != "failed" for check in checks)
