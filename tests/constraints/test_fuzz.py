"""Seeded changes to real problems: each is read, declined or refused, and a reading reads back."""

import contextlib
import re
from random import Random

import pytest

from quod.core.errors import InputError
from quod.tools.constraints import TOOL
from tests.constraints.running import context
from tests.constraints.test_reading import READ
from tests.graphs.test_reader import SENTENCES
from tests.language import test_english, test_formal

SOURCES = {
    "families": READ,
    "grids": ["Solve this 6x6 Sudoku:\n" + "1 . | . . | 2 .\n" * 6],
    "graphs": [sentence for sentence, _, _ in SENTENCES],
    "english": [text for text, _ in test_english.CASES],
    "formal": [test_formal.KNAPSACK, test_formal.TIMETABLE, test_formal.PLAN, test_formal.QUEENS],
}
ODD = [*"0²٣½İß§\n\t()[]{},.-|\"'\\#:;=%_", "-1", "00", "9" * 12, "[]", "..", "1e9", "1.5", "not"]
FOUND = [
    "a, b are each 0 or 1. a = 1 , b = 0. How many solutions are there?",
    "Maximize 2x + y subject to y <= 4\t, x + y <= 5",
]


def reads_back(text):
    task = None
    with contextlib.suppress(InputError):
        task = TOOL.read(text, context())
    assert task is None or TOOL.read(task.reading, context()).reading == task.reading, text
    return task is not None


@pytest.mark.parametrize("kind", SOURCES)
def test_changed_problems(kind):
    random, read = Random(kind), 0
    for _ in range(150):
        pieces = re.findall(r"\w+|\s+|.", random.choice(SOURCES[kind]))
        at = random.randrange(len(pieces))
        new = random.choice(
            [[], [random.choice(ODD)], [random.choice(pieces)], pieces[at:][:4] * 2]
        )
        pieces[at : at + random.randrange(2)] = new
        read += reads_back("".join(pieces))
    assert read


@pytest.mark.parametrize("text", FOUND)
def test_what_fuzzing_found(text):
    assert reads_back(text)


@pytest.mark.parametrize("kind", ["families", "graphs"])
def test_no_number_is_dropped(kind):
    for text in Random(kind).sample(SOURCES[kind], 30):
        reading = TOOL.read(text, context()).reading
        for number in re.finditer(r"\d+", text):
            changed = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
            with contextlib.suppress(InputError):
                assert getattr(TOOL.read(changed, context()), "reading", None) != reading, changed
