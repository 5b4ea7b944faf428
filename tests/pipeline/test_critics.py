import pytest

from quod.core.result import Result
from quod.pipeline.critics import criticise
from quod.pipeline.readings import Reading

HENS = "A farm has 45 hens and sells 17. How many hens are left?"


def faults(problem, text, answer, kind="worksheet", unit=None):
    reading = Reading(kind, Result(problem, "solved", answer, unit=unit), "1", text)
    return {check.method: check.status for check in criticise(problem, reading)}


@pytest.mark.parametrize(
    ("problem", "text", "answer", "expected"),
    [
        (HENS, "45 - 17", "28", {}),
        (HENS, "45 # less 17", "45", {"unused number": "inconclusive"}),
        (HENS, "45 - 17 + 23", "51", {"number from nowhere": "inconclusive"}),
        (HENS, "17 - 45", "-28", {"count": "failed"}),
        (HENS, "45 / 17", "45/17", {"count": "failed"}),
        ("A tap gives 45 litres in 18 hours. How many litres each hour?", "45 / 18", "2.5", {}),
        ("A coat of $1,200 is 35% off. What is its price?", "1200 * 0.65", "780", {}),
        ("Forty hens lay 3 eggs each. How many eggs?", "40 * 3", "120", {}),
        (
            "3 of 8 are red. What is the probability of red?",
            "8 / 3",
            "8/3",
            {"probability": "failed"},
        ),
        ("3 of 8 are red. What is the probability, in percent?", "3 / 8 * 100", "37.5", {}),
        ("7 are blue. Find n such that the probability of red is 1/2.", "7 * 2 / 2", "7", {}),
        ("A walk takes 2 hours. How many minutes is that?", "2", "2 hours", {"unit": "failed"}),
        ("A walk takes 2 hours. How many minutes is that?", "2 * 60", "120 min", {}),
    ],
)
def test_faults(problem, text, answer, expected):
    assert faults(problem, text, answer) == expected


def test_prose_may_state_the_values_it_works_out():
    assert faults(HENS, "45 - 17 = 28, so 28 are left.", "28", kind="prose") == {}
