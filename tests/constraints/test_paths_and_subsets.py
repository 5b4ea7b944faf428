from itertools import pairwise
from random import Random

import pytest

from quod.tools.constraints import catalogue
from tests.constraints.running import context, solve

SUBSET = "Is there a subset of {3, 34, 4, 12, 5, 2} that sums to 9?"
PATH = "Find a Hamiltonian path from A to D in the graph A-B, B-C, C-D, A-C"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (PATH, "A, B, C, D"),
        (PATH.replace("to D", "to C"), None),
        ("Is K10,11 Hamiltonian?", None),
        ("Does K10,12 have a Hamiltonian path?", None),
        ("Find a Hamiltonian cycle in the graph A-B, B-C, C-A starting at C", "C, "),
        ("Is the dodecahedron graph Hamiltonian?", "[0, "),
        ("What is the chromatic number of the dodecahedron graph?", "3"),
        ("What is the independence number of the cube graph?", "4"),
        ("Which two numbers in the list 2, 7, 11, 15 add up to 9?", "{2, 7}"),
        (SUBSET.replace("to 9", "to 30"), None),
        ("Choose three of the numbers 1, 3, 5, 7, 9, 11, 13, 15 that sum to 30", None),
        ("How many subsets of {1, 2, ..., 10} sum to 15?", "20"),
        ("How many subsets of {1, 2, ..., 31} have sum 248?", "16547220"),
    ],
)
def test_answers(text, answer):
    found = solve(text).answer
    assert found == answer or (answer.endswith(", ") and found.startswith(answer))


def test_a_path_through_a_large_sparse_graph():
    random = Random(1)
    order = random.sample(range(600), 600)
    edges = [*pairwise(order), *(random.sample(order, 2) for _ in range(2400))]
    listed = ", ".join(f"{u}-{v}" for u, v in edges)
    path = solve(f"Find a Hamiltonian path from {order[0]} to {order[-1]}: {listed}").witness
    assert (path[0], path[-1]) == (order[0], order[-1])


@pytest.mark.parametrize(
    ("text", "answer", "verdict", "reason"),
    [
        (SUBSET, "{2, 3, 4}", "right", "every condition"),
        (SUBSET, "4 + 5 = 9", "right", "every condition"),
        (SUBSET, "[0, 0, 1, 0, 1, 0]", "right", "every condition"),
        (SUBSET, "3, 3, 3", "wrong", "uses 3 more often"),
        (SUBSET, "{3, 4}", "wrong", "7, not 9"),
        (PATH, "A -> B -> C -> D", "right", "every condition"),
        (PATH, "A, C, B, D", "wrong", "No edge joins B and D"),
    ],
)
def test_judging(text, answer, verdict, reason):
    judgement = catalogue.read(text).judge(None, answer, context())
    assert (judgement.verdict, reason in judgement.reason) == (verdict, True)
