import pytest

import quod
from quod.tools.logic import TOOL
from tests.logic.helpers import context, solved

ORDER = "Ann is older than Bo. Bo is older than Cy. Order them from oldest to youngest."
LOOSE = "Ann is older than Bo. Ann is older than Cy. Order them from oldest to youngest."
ISLAND = 'A says "We are both knaves." B says nothing. What are A and B?'
CHOICE = "Cats purr. Tom is a cat. Does Tom purr? (A) No (B) Yes"


@pytest.mark.parametrize(
    ("problem", "given", "verdict", "reason"),
    [
        ("p -> q, q |- p", "invalid", "right", "p = False, q = True"),
        ("p -> q, q |- p", "Valid.", "wrong", "countermodel"),
        ("Cats purr. Tom is a cat. Does Tom purr?", "unknown", "wrong", "Cats purr."),
        (ORDER, "Ann, Bo and Cy", "right", "fits every statement"),
        (ORDER, "Ann, Cy, Bo", "wrong", "Bo is older than Cy."),
        (LOOSE, "Ann, Cy, Bo", "right", "other solutions"),
        (ISLAND, "B = knight, A = knave", "right", "fits"),
        (ISLAND, "A is a knave and B is a knave", "wrong", "We are both knaves"),
        (CHOICE, "(b)", "right", "Tom purrs"),
        (CHOICE, "No", "wrong", "The answer is B"),
    ],
)
def test_a_verdict_says_why(problem, given, verdict, reason):
    judgement = TOOL.judge(*solved(problem), given, context())
    assert judgement.verdict == verdict
    assert reason in judgement.reason


@pytest.mark.parametrize(("problem", "given"), [(ORDER, "Ann, Bo"), (ISLAND, "A is a spy")])
def test_anything_else_is_left_to_plain_comparison(problem, given):
    assert TOOL.judge(*solved(problem), given, context()) is None


def test_through_the_public_function():
    assert quod.check(ORDER, answer="Cy, Bo, Ann", use_model=False).verdict == "wrong"
