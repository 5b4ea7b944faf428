"""Seeded mutations of real inputs. QUOD_TEST_FUZZ=100 tries a hundred times as many."""

import os
import random
import re

import pytest

from quod.core.errors import InputError, QuodError
from quod.notation import parse, to_latex, to_text
from quod.notation.equivalence import equivalent
from quod.notation.options import split_options
from quod.pipeline.intake import accept
from quod.tools.algebra import english
from tests.english.test_school import REQUESTS
from tests.english.test_two_meanings import AS_MEANT
from tests.notation.test_grammar import READINGS, SPELLINGS

SCALE = int(os.environ.get("QUOD_TEST_FUZZ", "1"))
FORMULAS = [text for pair in READINGS for text in pair] + [answer for _, answer in AS_MEANT]
PROBLEMS = [problem for problem, _ in REQUESTS + AS_MEANT if len(problem) < 100]
LISTS = ["Q1. **What** is 2 + 2? [1 mark]\nA) 3\nB) 4", r"Which? $\textbf{(A)}\ 1 \textbf{(B)}\ 2$"]
BITS = [*SPELLINGS.split(), " ", "\n", "0", "1/0", "9" * 30, "٣", "**", "`", "::", "İ", "①", "j"]


def mutations(texts, count):
    chance = random.Random(count)
    for _ in range(count * SCALE):
        pieces = re.findall(r"\\?[A-Za-z]+|\d+|.", chance.choice(texts), re.S)
        for _ in range(chance.randint(1, 3)):
            start = chance.randint(0, len(pieces))
            end = start + chance.randint(0, 2)
            foreign = chance.choice(chance.choice(texts).split())
            pieces[start:end] = chance.choice(
                [[], [chance.choice(BITS)], [foreign], pieces[start:end] * 2]
            )
        yield "".join(pieces)


def unless_refused(read, text):
    try:
        return read(text)
    except QuodError:
        return None


def test_a_printed_formula_is_never_ambiguous():
    trees = [p.tree for text in mutations(FORMULAS, 2000) if (p := unless_refused(parse, text))]
    assert len(trees) > 200
    for tree in trees:
        assert to_latex(tree)
        try:
            parse(accept(to_text(tree)))
        except InputError as error:
            assert "ambiguous" not in str(error), to_text(tree)


def test_options_come_from_the_text():
    accepted = (unless_refused(accept, text) for text in mutations(LISTS, 1000))
    found = [choices for text in accepted if text and (choices := split_options(text))]
    assert len(found) > 100
    assert all(choices.stem and all(o.text for o in choices.options) for choices in found)


def test_equivalence_is_symmetric():
    for text in mutations(FORMULAS, 200):
        assert equivalent(text, "x + 1") == equivalent("x + 1", text), text


def test_english_is_read_or_declined():
    said = [unless_refused(english.translate, text) for text in mutations(PROBLEMS, 300)]
    assert 10 < sum(translation is not None for translation in said) < len(said)


@pytest.mark.parametrize("text", ["12 - 1::2 + 1 if x = 3, find x"])
def test_what_once_crashed_is_declined(text):
    assert english.translate(text) is None
