"""Real problems with a few pieces changed are read, declined or refused, and never crash."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from quod.core.errors import InputError
from quod.tools.algebra import TOOL, language, stories
from tests.algebra.asking import attempted, context

TESTS = Path(__file__).parents[1]
PROBLEMS = [
    re.split(" ==?> ", line)[0]
    for name in (
        "algebra/problems",
        *(f"quantities/{n}" for n in ("geometry", "probability", "statistics")),
    )
    for line in (TESTS / f"{name.replace('/', '/cases/')}.txt").read_text("utf-8").splitlines()
]
ODD = [
    "0",
    "-1",
    "1/0",
    "oo",
    "i",
    "1e400",
    "9" * 400,
    "1.2.3",
    "(1,2)",
    "{}",
    "²",
    "true",
    "±1",
    "",
]


def mutated(chance):
    pieces = re.findall(r"\d+\.?\d*|[A-Za-z]+|.", chance.choice(PROBLEMS))
    for _ in range(chance.randint(1, 2)):
        numbers = [k for k, piece in enumerate(pieces) if piece[:1].isdigit()]
        if numbers and chance.random() < 0.6:
            pieces[chance.choice(numbers)] = chance.choice(ODD)
        else:
            pieces[chance.randrange(len(pieces))] = chance.choice([*pieces, *ODD])
    return "".join(pieces)


def test_the_readers_raise_only_what_they_can_explain():
    chance, read = random.Random(0), 0
    for _ in range(600):
        text = mutated(chance)
        with suppress(InputError):
            read += bool(language.read(stories.translate(text) or text, {}))
    assert read > 50


@pytest.mark.parametrize(
    "problem",
    [
        "solve a(n) = n a(n - (1, 2)), a(0) = 1",
        "next term of 1, 0, 1/0",
        "general term of 2, 5, ±1 at 10",
        "iterate a(10) where a(n) = a(n - 1) + 2, a((1, 2)) = 3",
        "factor 1/0",
        "sum [[1]]/n^p from 1 to oo",
        "sum x^n from 1 to [1, 2]",
        "given c = a b, a = 1.5, b = 1/0, c >= 0; find the value of c",
        "inverse of [[1, true], [3, 4]]",
        "integrate ln(x)/x from -1 to (1, 2)",
        "integrate x from abs to (1, 2)",
        "solve x^(1/0) = k x for x",
        "simplify ratio true, 18",
        "11 box has five red and three blue pens. What is the probability that it is blue?",
    ],
)
def test_what_fuzzing_found(problem):
    with suppress(InputError):
        TOOL.read(problem, context())  # the pipeline would hide a reader's crash
    found = attempted(problem)
    assert found is None or (
        found.result.answer is None and "fault" not in str(found.result.reason)
    )
