"""Seeded slips in real problems give an answer or a message, never a fault in Quod."""

import random
import re
from pathlib import Path

import pytest

from tests.quantities.running import context, run

CASES = Path(__file__).parents[1] / "quantities" / "cases"
SEEDS = [
    line.rpartition(" => ")[0].replace(" ⏎ ", "\n")
    for name in ("units.txt", "stories.txt")
    for line in (CASES / name).read_text(encoding="utf-8").splitlines()
]
STRAYS = [*"()[]{}\"'.,;:?!@#\\^_-=<>|&~*/%$°²∀¬½\n", "0", "1e999", " not ", " and ", " in "]


def mutated(text, chance):
    pieces = re.findall(r"\w+|\s+|.", text)
    at = chance.randrange(len(pieces))
    pieces[at : at + chance.randrange(3)] = chance.choices(chance.choice([STRAYS, pieces]), k=1)
    return "".join(pieces)


def test_a_mutated_calculation_is_answered_or_explained():
    chance = random.Random(1)
    texts = [mutated(chance.choice(SEEDS), chance) for _ in range(120)]
    results = [found.result for text in texts if (found := run(text))]
    assert len(results) > 10
    for result in results:
        assert result.answered or result.reason
        assert not [check for check in result.checks if check.status == "failed"], result.problem


@pytest.mark.parametrize(
    "text",
    [
        "Ann arrived later than Bo but@9 earlier than Cy. Who arrived first?",
        "People (knight or knight): A, B\nknight(A) <-> knight(B)\nSolve the puzzle.",
    ],
)
def test_what_fuzzing_found(text):
    found = run(text, "logic")
    assert found is None or found.result.outcome == "invalid"


def test_a_list_is_not_judged_as_a_quantity():
    found = run("5 km in m")
    assert found.tool.judge(found.task, found.solution, "0, 14", context()) is None
