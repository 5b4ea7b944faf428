import pytest

import quod
from quod.tools.logic import TOOL
from tests.logic.helpers import context, solved

ORDER = "Ann is older than Bo. Bo is older than Cy. Order them from oldest to youngest."
OLDEST = "Ann is older than Bo. Bo is older than Cy. Who is the oldest?"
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
        (ISLAND, "knave, knight", "right", "fits"),
        (ORDER, "Cy Bo Ann", "wrong", "Ann is older than Bo."),
        (ORDER.split("Order")[0] + "What is the order?", "Cy, Bo, Ann", "undecided", "comes last"),
        (OLDEST, "Ann is the oldest.", "right", "It must be Ann"),
        (OLDEST, "Bo", "wrong", "The answer is Ann"),
        (OLDEST, "Ann is the youngest", "undecided", "could not be compared"),
        (ISLAND.replace("are A and B", "is A"), "A is a knave", "right", "knave"),
        ("p(a, b). p(a, c). ?- p(a, X).", "X = c, X = b", "right", "given"),
        ("p(a, b). p(a, c). ?- p(a, X).", "b", "wrong", "{b, c}"),
        ("truth table of p -> q", "1 0 1 1", "right", "agrees"),
        ("truth table of p and q", "F, T, F, F", "wrong", "T, F, F, F"),
        ("truth table of p and q", "FFFT", "undecided", "start from all false"),
        ("Cats purr. Tom is a cat. Does Tom purr?", "Yes, he is a cat.", "right", "Cats purr."),
        ("Cats purr. Tom purrs. So Tom is a cat.", "invalid", "right", "neither prove"),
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
