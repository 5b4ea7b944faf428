"""Seeded properties of generated problems."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.algebra.asking import attempted, solved

NUMBERS = st.integers(-9, 9).filter(bool)
WORDINGS = [
    "Solve {a}(x - ({b})) = x + ({c})",
    r"Find all real $x$ such that $x^2 + ({a})x = \frac{{{b}}}{{{c}}}$.",
    "solve |{a}x + ({b})| < {c}",
    "solve sqrt(x + ({a})) = x + ({b})",
    "solve {a}x + y = {b}, x - ({c})y = 1",
    "What is the derivative of {a}x^3 sin({b}x)?",
    r"\int_{{{a}}}^{{{b}}} ({c}x^2 + 1)\,dx",
    r"\lim_{{x \to {a}}} \frac{{x^2 - ({a})^2}}{{{b}(x - ({a}))}}",
    "If f(x) = {a}x + ({b}), find f(f({c})).",
    "Factor ({a}x + ({b}))^2 - ({c})^2",
    "({a} + ({b})i)/({c} - i)",
    "√({a}² + ({b})²) × ({c}) to 3 decimal places",
    "inverse of [[{a}, {b}], [{c}, 1]]",
    "solve y' = {a}y, y(0) = {b}",
]


@settings(max_examples=45)
@given(st.sampled_from(WORDINGS), NUMBERS, NUMBERS, NUMBERS)
def test_a_reading_gives_the_same_answer(wording, a, b, c):
    first = solved(wording.format(a=a, b=b, c=c))
    assert first.evidence == "checked", first.reason
    again = solved(first.reading)
    assert (again.outcome, again.answer, again.reading) == (
        first.outcome,
        first.answer,
        first.reading,
    )


@settings(max_examples=15)
@given(st.lists(st.integers(-20, 20), min_size=2, max_size=4), NUMBERS)
def test_a_polynomial_gives_back_its_roots(roots, scale):
    product = "".join(f"(x - ({root}))" for root in roots)
    expanded = solved(f"expand {scale}{product}").answer
    listed = ", ".join(map(str, sorted(set(roots))))
    assert solved(f"solve {expanded} = 0").answer.strip("{}") == listed


PIECES = [*"x2y0()[]|+-*/^=<,!", "sin", "ln", "sqrt", " for x", " from 0 to 1", "oo", "i", "'"]
VERBS = ["", "solve ", "simplify ", "factor ", "differentiate ", "integrate ", "domain of "]


@settings(max_examples=200)
@given(st.sampled_from(VERBS), st.lists(st.sampled_from(PIECES), min_size=1, max_size=6))
def test_no_text_raises_an_unforeseen_error(verb, pieces):
    found = attempted(verb + "".join(pieces))
    assert found is None or found.result.answered or found.result.reason
