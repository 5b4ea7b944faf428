# ruff: noqa: E501 (each problem keeps to one line of its table)
import random
from dataclasses import replace
from itertools import combinations, product

import pytest

from quod.core.deadline import Deadline
from quod.core.worker_loop import Job
from quod.pipeline.attempt import attempt
from quod.tools.logic import TOOL
from quod.tools.logic.exercises.minimising import shortest_sum
from tests.logic.helpers import DECLINED, answer, context, solved

SETS = "Let A = {1, 2, 3}, B = {2, 3, 4} and C = {3, 5}. "
SOLVED = [
    ("Simplify (A and B) or (A and not B)", "A"),
    ("simplify ~(p & q)", "not p or not q"),
    ("Simplify p ^ (p v q)", "p"),
    ("simplify p v ~p", "true"),
    ("simplify p & q", "p and q"),
    ("Simplify p ∧ F", "false"),
    (r"Simplify $\neg(p \vee q) \vee (\neg p \wedge q)$", "not p"),
    ("Simplify AB + AB'", "A"),
    ("Simplify A + A'", "1"),
    ("Simplify the Boolean expression (A+B)(A+C)", "A + BC"),
    ("Using Boolean algebra, simplify F = xy + x'z + yz.", "x'z + xy"),
    ("Convert (p -> q) -> r to conjunctive normal form.", "(p or r) and (not q or r)"),
    ("DNF of p xor q", "(not p and q) or (p and not q)"),
    ("Write A + B'C in product of sums form using Boolean algebra", "(A + B')(A + C)"),
    ("Find the principal DNF of p ∨ q", "(p and q) or (p and not q) or (not p and q)"),
    ("What is the negation of p -> q?", "p and not q"),
    ("What is the contrapositive of p → ¬q?", "q -> not p"),
    ("converse of if p then q or r", "(q or r) -> p"),
    ("State the converse and the inverse of p only if q", "converse: q -> p; inverse: not p -> not q"),
    ("Find the contrapositive of p -> q (A) q -> p (B) ~p -> ~q (C) ~q -> ~p", "C"),
    ("Simplify p ∧ (p ∨ q) (A) q (B) p ∧ q (C) none of these", "C"),
    ("Find the union of {1,2} and {2,10}", "{1, 2, 10}"),
    (SETS + "Find A ∩ B.", "{2, 3}"),
    (SETS + "What is A - (B ∪ C)?", "{1}"),
    (SETS + "Find the symmetric difference of A and B", "{1, 4}"),
    (SETS + "How many elements are in A × C?", "6"),
    ("A = {1}, B = {2}. Find A - B", "{1}"),
    ("A = {2}, B = {3}. Find A x B", "{(2, 3)}"),
    ("If U = {1,2,...,6}, A = {2,4} and B = {1,2}, what is (A ∪ B)'?", "{3, 5, 6}"),
    (r"Find $A \setminus B$ where $A = \{a, b\}$ and $B = \{b\}$.", "{a}"),
    ("{1, 2} ∩ {3}", "{}"),
    ("A = {1, 2}. Find A × A", "{(1, 1), (1, 2), (2, 1), (2, 2)}"),
    ("power set of {a,b}", "{{}, {a}, {b}, {a, b}}"),
    ("What is the power set of {∅}?", "{{}, {{}}}"),
    ("How many subsets does {1, 2, 2, 3} have?", "8"),
]  # fmt: skip


def by_any_tool(text):
    return attempt(text, context(), Job(Deadline(60), lambda message: None), []).result


@pytest.mark.parametrize(("text", "expected"), SOLVED)
def test_no_other_tool_takes_an_exercise_or_its_reading(text, expected):
    result = by_any_tool(text)
    assert (result.answer, result.evidence) == (expected, "checked")
    assert by_any_tool(result.reading).answer == expected


@pytest.mark.parametrize(
    "text",
    [
        "Simplify x + xy",
        "Simplify x^y",
        "Simplify -x and -y",
        "Simplify cats and dogs",
        "Simplify the Boolean expression A + A'Cin",
        "Simplify the Boolean expression rain + snow",
        "Simplify p ∨ t",
        "Simplify A ∧ T",
        "converse of p ∧ q",
        "Simplify the Boolean expression (A+B)(A+C) (A) A (B) (A+C)(B+A) (C) none of these",
        SETS + "Find A ∪ B ∩ C",
        SETS + "Find the complement of A",
        SETS + "Find P(A)",
        "U = {1, 2, 3}, A = {1}, B = {2}. Find the complement of A ∪ B",
        "How many proper subsets does {1, 2, 3} have?",
        "{2, 4, ..., 16} ∩ {6}",
        "{1, 3, 5, ..., 10} ∩ {3}",
    ],
)
def test_what_is_unclear_is_declined(text):
    assert answer(text) == DECLINED


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Simplify p ∧ (p ∨ q)", "Simplify q ∧ (p ∨ q)"),
        ("CNF of p xor q", "DNF of p xor q"),
        ("Canonical DNF of p or q", "DNF of p or q"),
        ("converse of p -> q", "converse of ~q -> ~p"),
        ("{1, 2} ∪ {3}", "{1, 2} ∪ {4}"),
        ("power set of {1, 2}", "power set of {1}"),
    ],
)
def test_the_check_fails_another_problems_answer(text, other):
    task, solution = solved(text)
    (check,) = TOOL.check(task, replace(solution, value=solved(other)[1].value), context())
    assert check.status == "failed"


@pytest.mark.parametrize(
    ("text", "given", "verdict"),
    [
        ("Simplify AB + A'B + C", "C + B", "right"),
        ("Simplify AB + A'B + C", "AB + C", "wrong"),
        ("Simplify AB + A'B + C", "B + B'C", "undecided"),
        ("CNF of p -> (q and r)", "(r | ~p) & (q | ~p)", "right"),
        ("CNF of p -> (q and r)", "~p | (q & r)", "wrong"),
        ("converse of p -> q", "~p -> ~q", "wrong"),
        ("contrapositive of p and q -> r", "¬r → (¬p ∨ ¬q)", "right"),
        ("{1, 2} ∪ {3}", "{3, 2, 1}", "right"),
        ("{1, 2} ∪ {3}", "{1, 2}", "wrong"),
    ],
)
def test_judging(text, given, verdict):
    assert TOOL.judge(*solved(text), given, context()).verdict == verdict


def test_no_sum_of_products_is_shorter():
    variables = [0b10101010, 0b11001100, 0b11110000]

    def table_of(terms):
        holding = (
            row
            for row in range(8)
            if any(all(bool(variables[n] >> row & 1) == plain for n, plain in t) for t in terms)
        )
        return sum(1 << row for row in holding)

    def cost(terms):
        return len(terms), sum(map(len, terms))

    signs = product([None, True, False], repeat=3)
    products = [[(n, sign) for n, sign in enumerate(s) if sign is not None] for s in signs]
    least = {}
    for count in range(4):
        for terms in combinations(products, count):
            table = table_of(terms)
            least[table] = min(least.get(table, cost(terms)), cost(terms))
    for table in random.Random(1).sample(sorted(least), 100):
        found = shortest_sum(table, variables, 8)
        assert (table_of(found), cost(found)) == (table, least[table])
