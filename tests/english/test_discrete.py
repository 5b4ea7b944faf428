import dataclasses
import itertools
import math

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.core.errors import LimitError, UnsolvedError
from quod.notation import parse
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.tools.algebra import TOOL
from quod.tools.algebra.discrete.bounds import box_of
from tests.english.asking import context, solved

# A request, its answer, and a wrong answer that its check must catch.
CASES = [
    ("factor 5040", "2^4*3^2*5*7", "2^4*3^2*35"),
    ("factor -12/35", "-2^2*3/(5*7)", "2^2*3/(5*7)"),
    ("convert 100 to base 7", "202_7", "203_7"),
    ("convert 2.75 to base 2", "10.11_2", "10.01_2"),
    ("scientific notation of 0.00125", "1.25*10^(-3)", "1.25*10^(-2)"),
    ("solve 6x ≡ 4 (mod 10)", "x ≡ 4 (mod 5)", "x ≡ 4 (mod 10)"),
    ("solve x ≡ 1 (mod 4), x ≡ 2 (mod 9)", "x ≡ 29 (mod 36)", "x ≡ 11 (mod 36)"),
    ("solve x^2 ≡ 2 (mod 7)", "x ≡ 3 (mod 7) or x ≡ 4 (mod 7)", "x ≡ 3 (mod 7)"),
    ("solve 2x ≡ 1 (mod 4)", None, "x ≡ 1 (mod 2)"),
    ("decide 2^31 - 1 in Primes", "True", "False"),
    ("enumerate {n : n divides 18 and n > 0}", "{1, 2, 3, 6, 9, 18}", "{1, 2, 3, 6, 18}"),
    ("enumerate count({(a, b) : 0 < a < 30 and 0 < b < 30 and a*b = 24})", "8", "7"),
    ("enumerate least({n : n > 0 and divisorcount(n) = 10})", "48", "80"),
    ("enumerate sumof(first({p^2 : p in Primes}, 4))", "87", "88"),
    (
        "given a_{1} = 1; given a_{2} = 3; given a_{n} = a_{n-1} + a_{n-2}; iterate a_{10}",
        "123",
        "76",
    ),
    ("given u_{0} = 2; given u_{n+1} = 1 - 1/u_{n}; iterate u_{1501}", "1/2", "2"),
    ("next term of 2, 5, 10, 17, 26", "37", "35"),
    ("general term of 3, 6, 12", "3*2^(n - 1)", "3*n"),
]


def _corrupted(solution, wrong):
    tree = parse(wrong).tree
    if isinstance(solution.value, bool):
        value = wrong == "True"
    else:
        value = tree if "mod" in wrong else to_sympy(tree)
    return dataclasses.replace(solution, answer=wrong, value=value)


@pytest.mark.parametrize(("request_text", "answer", "wrong"), CASES)
def test_answers_are_checked_and_corrupted_ones_fail(request_text, answer, wrong):
    task, solution, checks = solved(request_text)
    assert solution.answer == answer
    assert [(check.status, check.complete) for check in checks] == [("passed", True)]
    verdicts = TOOL.check(task, _corrupted(solution, wrong), context())
    assert "failed" in [check.status for check in verdicts]


def test_bounds_that_the_solver_found_do_not_make_a_complete_check():
    _, solution, checks = solved("enumerate {n : (n + 11)/(n - 1) in Integers and n > 4}")
    assert solution.value == sympy.FiniteSet(5, 7, 13)
    assert [(check.status, check.complete) for check in checks] == [("passed", False)]


@pytest.mark.parametrize(
    "request_text",
    [
        "enumerate count({n : n > 0 and n in Primes})",
        "enumerate only({mod(n, 5) : n ≡ 1 (mod 2)})",
        "given a_{0} = 1; given a_{n} = a_{n-2} + 1; iterate a_{5}",
    ],
)
def test_what_cannot_be_settled_is_unsolved(request_text):
    with pytest.raises(UnsolvedError):
        solved(request_text)


def test_a_list_with_no_plain_rule_is_declined():
    assert TOOL.read("next term of 1, 2, 4, 7, 13", context()) is None


def test_a_number_too_hard_to_factor_is_refused():
    with pytest.raises(LimitError):
        solved("factor (2^127 - 1)*(2^107 - 1)")


SIDES = st.builds(
    str.format,
    st.sampled_from(
        [
            "{0}*a + {1}*b",
            "a^2 + {0}*a",
            "a*b + {0}",
            "abs(a - {0}) + b^2",
            "2^a",
            "{0}/b",
            "a^3 - {1}*b",
            "{0}",
        ]
    ),
    st.integers(1, 9),
    st.integers(1, 9),
)
CONDITIONS = st.builds(
    "{} {} {}".format, SIDES, st.sampled_from(["=", "<", ">=", "divides"]), SIDES
)


@settings(max_examples=60)
@given(st.lists(CONDITIONS, min_size=1, max_size=2))
def test_bounds_never_lose_a_solution(conditions):
    found = parse(f"{{(a, b) : b != 0 and {' and '.join(conditions)}}}").tree
    box = box_of(found) or dict.fromkeys("ab", (math.inf, -math.inf))
    for a, b in itertools.product(range(-7, 8), repeat=2):
        if not (box["a"][0] <= a <= box["a"][1] and box["b"][0] <= b <= box["b"][1]):
            try:
                assert not evaluate(found.args[1], {"a": a, "b": b})
            except UnsolvedError:
                continue
