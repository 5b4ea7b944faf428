"""Faults that other solvers have shown, each with five new problems of its kind."""

import json

import pytest

from quod.notation.equivalence import equivalent
from tests.algebra.asking import solved

VARIANTS = {
    "a letter before a bracket": [
        (r"Solve \alpha \left(\alpha - 1\right) = 12", "{-3, 4}"),
        ("Solve y(y + 5) = 14", "{-7, 2}"),
        (r"Solve \phi(2\phi - 1) = 3", "{-1, 3/2}"),
        ("solve t(t - 4)(t + 1) = 0", "{-1, 0, 4}"),
        ("Solve λ(λ + 2) = 8", "{-4, 2}"),
    ],
    "a letter that SymPy has a use for": [
        ("Solve 5*S - 2 = 13", "3"),
        ("Solve Q/4 + 1 = 3", "8"),
        ("Solve 2*O + 7 = 1", "-3"),
        ("Solve E^2 = 9", "{-3, 3}"),
        ("Solve I^2 + 2I = 3", "{-3, 1}"),
    ],
    "fractions without braces": [
        (r"\frac12 + \frac13", "5/6"),
        (r"\frac7{10} - \frac15", "1/2"),
        (r"\dfrac56 \cdot \frac{9}2", "15/4"),
        (r"\frac{2+3}4 + \tfrac18", "11/8"),
        (r"\sqrt9 + \frac\pi\pi", "4"),
    ],
    "extraneous roots": [
        ("Find all real x with sqrt(x^2 + 16) = -5|x|/x", "-3"),
        ("Find all real x with sqrt(x + 7) = x - 5", "9"),
        ("solve sqrt(x^2 + 25) = 13x/|x|", "12"),
        ("solve x^2/(x - 3) = 9/(x - 3)", "-3"),
        ("solve log_2(x) + log_2(x - 2) = 3", "4"),
    ],
    "tiny roots": [
        ("Solve for x, with k nonzero: 4*10^12/k = 1/(10^12*k*x^2)", "{-1/(2*10^12), 1/(2*10^12)}"),
        ("Solve for y, with m nonzero: 9*10^30*m*y^2 = m", "{-1/(3*10^15), 1/(3*10^15)}"),
        ("solve 10^40 x^2 = 2", "{-sqrt(2)/10^20, sqrt(2)/10^20}"),
        ("solve 1/x^3 = 8*10^36", "1/(2*10^12)"),
        ("solve x(10^25 x - 3) = 0", "{0, 3/10^25}"),
    ],
    "roots with no closed form": [
        ("Find x between 0 and 1 with cos(x) = x", "0.7390851332"),
        ("Find x between 1 and 2 with x^x = 2", "1.559610469"),
        ("Find x between 4 and 4.7 with tan(x) = x", "4.493409458"),
        ("Find x between 0 and 1 with x e^x = 1", "0.5671432904"),
        ("Find x between 1 and 3 with sin(x) = x/2", "1.895494267"),
    ],
    "one real root among complex ones": [
        ("For which real t is 1 - e^(-0.3t) = 0.5?", "10*ln(2)/3"),
        ("For which real t is 200e^(0.07t) = 600?", "100*ln(3)/7"),
        ("For which real x is 2^(1.3x) = 8?", "30/13"),
        ("For which real t is 5 + 3e^(-2.9t) = 6?", "10*ln(3)/29"),
        ("For which real x is x^7 = -128?", "-2"),
    ],
    "common multiples": [
        ("What is the lowest common multiple of 14 and 21?", "42"),
        ("What is the least common multiple of 4, 6 and 10?", "60"),
        ("Find the LCM of 9 and 15.", "45"),
        ("What is the highest common factor of 48 and 180?", "12"),
        ("lcm(8, 12, 30)", "120"),
    ],
    "huge powers": [
        (f"What is the remainder when {base}^({exponent}) is divided by {modulus}?", str(value))
        for base, exponent, modulus, value in [
            (7, "10^12 + 3", 100, pow(7, 10**12 + 3, 100)),
            (2, "10^18", 1001, pow(2, 10**18, 1001)),
            (6, "10^10 + 1", 1000, pow(6, 10**10 + 1, 1000)),
            (123, "456^7", 97, pow(123, 456**7, 97)),
            (5, "2^100", 13, pow(5, 2**100, 13)),
        ]
    ],
}


def test_the_shared_cases(shared):
    lines = (shared / "cases" / "solve.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    for case in (c for c in cases if not c["pitfall"].startswith(("counting", "edge case"))):
        result = solved(case["problem"])
        if case["expected"].startswith("error"):
            assert result.outcome == "invalid"
        else:
            expected = case["expected"] if "," in case["expected"] else case["expected"].strip("{}")
            assert equivalent(result.answer, expected), case["problem"]
            assert result.evidence == "checked"


@pytest.mark.parametrize(("problem", "answer"), [v for kind in VARIANTS.values() for v in kind])
def test_variant(problem, answer):
    result = solved(problem)
    assert equivalent(result.answer or "", answer), (result.answer, result.reason)
    assert result.evidence == "checked"


@pytest.mark.parametrize(
    "problem", ["(4+1)(7-2", "3*(2+5))", "[2+3)*4+(1", r"\frac{1}{2", "solve 2(x+1 = 8"]
)
def test_an_unbalanced_bracket_is_pointed_at(problem):
    result = solved(problem)
    assert result.outcome == "invalid"
    assert result.reason.endswith("^")
