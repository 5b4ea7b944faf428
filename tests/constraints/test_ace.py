import pytest

from quod.core.deadline import Deadline
from quod.tools.constraints.portfolio import Impossible, settle
from quod.tools.constraints.search import ace
from tests.constraints.running import finish, problem

pytestmark = pytest.mark.skipif(not ace.command(), reason="ACE needs the `ace` extra and Java")


# Between them these use sums, products, elements, tables, extremes and disjunctions.
@pytest.mark.parametrize(
    "text",
    ["antimagic_square(n=4)", "hadamard(n=5)", "langford(n=4)", "knight_tour(n=3, columns=4)"],
)
def test_its_solutions_pass_the_plain_checker(text):
    p = problem(text)
    finding = ace.finding_in(*finish(ace.launch(p.model(), Deadline(120))))
    assert p.fault(finding.witness) is None


def test_it_confirms_an_impossibility():
    opinions = ace.opinions(problem("van_der_waerden(n=9, k=2, L=3)"))
    assert isinstance(settle(opinions, Deadline(120))[0], Impossible)


def test_a_search_that_was_cut_short_is_no_refutation():
    assert ace.finding_in("\ns UNKNOWN\n\nd INCOMPLETE EXPLORATION\n", []) is None
