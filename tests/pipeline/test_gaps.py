import pytest

from quod.core.result import Result
from quod.core.settings import Settings
from quod.pipeline.gaps import allow_for_gaps
from quod.pipeline.readings import Reading
from quod.pipeline.run import solve_problem
from tests.scripted import ScriptedModel

NOTEBOOKS = "Priya bought some notebooks at 3 dollars each and a pen for 2. How much did she spend?"


def concluded(problem, text="", kind="prose", answer="11"):
    result = Result(problem, "solved", answer, evidence="corroborated")
    return allow_for_gaps(problem, result, [Reading(kind, result, "1", text)])


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (NOTEBOOKS, "some notebooks"),
        ("Ola has ten plums and eats some. How many are left?", "some"),
        ("Ola has 10 plums. She gives some of them to Per. How many has she now?", "some"),
        ("Several people board a bus that holds 12 riders. How many ride?", "several people"),
        ("A van does 60 km an hour for a few\nhours. How far does it go?", "a few hours"),
        ("Ola buys some red pens. She pays $2 for each. What is the total?", "some red pens"),
        ("Ola had some money and earned $4. How much has she in total?", "some money"),
    ],
)
def test_a_vague_amount_is_named_and_never_corroborated(problem, words):
    result = concluded(problem)
    assert (result.answer, result.evidence) == ("11", "unchecked")
    assert f"“{words}” without a number" in result.checks[-1].detail


@pytest.mark.parametrize(
    "problem",
    [
        "Ola had some plums. She ate 4 and has seven left. How many did she have?",
        "Ola buys some pens at $2 each. She spends $22. How many does she buy?",
        "Ola eats some of her 15 plums. How many did she eat if 4 remain?",
        "Ola picks some plums. She finds 5 ripe plums and 6 green ones. How many is that?",
        "Ola wants to lose some weight, so she runs 5 km and then 6. How far is that?",
        "Some 300 people come and 289 leave. How many stay?",
        "A handsome cat has 5 kittens, then 6. What is the number of kittens?",
    ],
)
def test_an_amount_that_is_fixed_or_idle_changes_nothing(problem):
    result = concluded(problem)
    assert (result.evidence, result.checks) == ("corroborated", [])


@pytest.mark.parametrize(
    ("kind", "text", "guess"),
    [
        ("prose", "She bought 3 notebooks at 3 dollars each, and 3 * 3 + 2 = 11.", "3"),
        ("program", "n_notebooks = 5  # some\nfinal_result = n_notebooks * 3 - 4", "5"),
        ("worksheet", "notebooks = 4\nanswer = notebooks * 3 - 1", "4"),
    ],
)
def test_an_answer_that_rests_on_a_guess_is_withheld(kind, text, guess):
    result = concluded(NOTEBOOKS, text, kind)
    assert (result.outcome, result.answer) == ("unsolved", None)
    assert f"guessed {guess} to reach 11" in result.reason


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("prose", "She has 3 + 2 = 5 notebooks."),
        ("program", "notebooks = 3\nfinal_result = notebooks + 8"),
        ("program", "notebooks = 0\nnotebooks += 11\nfinal_result = notebooks"),
    ],
)
def test_a_number_that_is_given_or_worked_out_is_no_guess(kind, text):
    assert concluded(NOTEBOOKS, text, kind).answer == "11"


@pytest.mark.parametrize(("aids", "outcome"), [("critics", "unsolved"), ("none", "solved")])
def test_readings_that_share_a_guess(aids, outcome):
    model = ScriptedModel(
        program="```python\nfinal_result = 3 * 3 + 2\n```",
        prose="She bought 3 notebooks, so 3 * 3 + 2 = 11.\nThe answer is: 11",
    )
    assert solve_problem(NOTEBOOKS, Settings(aids=aids), model=model).outcome == outcome
