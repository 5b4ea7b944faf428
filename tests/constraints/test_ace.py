from itertools import islice

import cpmpy as cp
import pytest

from quod.core.deadline import Deadline
from quod.tools.constraints.family import Model
from quod.tools.constraints.portfolio import Impossible, settle
from quod.tools.constraints.search import ace
from tests.constraints.running import finish, problem

pytestmark = pytest.mark.skipif(not ace.command(), reason="ACE needs the `ace` extra and Java")


def test_its_solutions_pass_the_plain_checker():
    # Between them these use sums, products, elements, tables, extremes and disjunctions.
    texts = ("antimagic_square(n=4)", "hadamard(n=5)", "langford(n=4)", "knight's tour, 3x4")
    problems, joint = list(map(problem, texts)), Model([], [])  # Java is slow to start
    for p in problems:
        x = cp.intvar(p.lowest, p.highest, shape=(p.size,), name=p.name)
        joint.variables += list(x)
        joint.constraints += p.constraints(x)
    values = iter(ace.finding_in(*finish(ace.launch(joint, Deadline(120)))).witness)
    assert [p.fault(list(islice(values, p.size))) for p in problems] == [None] * len(problems)


def test_it_confirms_an_impossibility():
    opinions = ace.opinions(problem("van_der_waerden(n=9, k=2, L=3)"))
    assert isinstance(settle(opinions, Deadline(120))[0], Impossible)


def test_a_search_that_was_cut_short_is_no_refutation():
    assert ace.finding_in("\ns UNKNOWN\n\nd INCOMPLETE EXPLORATION\n", []) is None
