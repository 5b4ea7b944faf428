import pytest

import quod
from quod.core.deadline import Deadline
from quod.core.result import Result
from quod.core.trace import Tracer
from quod.notation.options import join_options, split_options
from quod.pipeline.choices import choose


def chosen(answer, options, stem="What is it?", **fields):
    fields = {"evidence": "checked", "reading": "the reading", **fields}
    result = Result(stem, "solved" if answer else "no_solution", answer, **fields)
    choices = split_options(join_options(stem, options.split(" | ")))
    return choose(result, choices, Deadline(60), Tracer())


@pytest.mark.parametrize(
    ("answer", "options", "label"),
    [
        ("1/2", "0.2 | 0.5 | 2", "B"),
        ("2*sqrt(2)", r"$\sqrt{8}$ | 8 | 4", "A"),
        ("{2, 3}", "x = 1 or x = 6 | x = 3 or x = 2", "B"),
        ("3/4", "6/8 | 3/4", "B"),
        ("1/4", "0.25% | 25% | 4%", "B"),
        ("25", "20% | 25%", "B"),
        ("1200", "$120 | $1,200", "B"),
        ("pi", "3.1 | 3.14 | 3.41", "B"),
        ("1/3", "0.333 | 0.5 | None of these", "A"),
        ("1/3", "33.3% | 30% | None of these", "A"),
        ("7", "5 | 6 | None of the above", "C"),
        ("2*x", "x | x^2 | Another answer", "C"),
        ("{2, 3}", "{1, 6} | {-2, -3} | none of these", "C"),
        (None, "1 | No solution", "B"),
        (None, "1 | 2 | None of these", "C"),
        ("1/2", "0.5 | 2/4 | All of the above", "C"),
        ("True", "No | Yes", "B"),
        # Each of these could be argued either way, so no letter is given.
        ("7", "5 | 6 | 8", None),
        ("7/2", "3 | 4 | 5", None),
        ("1/4", "0.3 | 0.5 | None of these", None),
        ("2/3", "0.66 | 0.5 | None of these", None),
        ("1/2", "0.5 | 2/4 | 3", None),
        ("7", "an odd prime | 6 | None of these", None),
        ("{2, 3}", "2 | 5 | None of these", None),
        ("1/2", "0.5 | one half | Both A and B", None),
        ("2", "2 m | 200 cm | 3 km", None),
        ("b", "1 | 2", None),
    ],
)
def test_matching(answer, options, label):
    result = chosen(answer, options)
    assert result.answer == label
    assert result.answered == bool(label)
    assert label or (result.evidence is None and (answer in result.reason))


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ("2 min | 120 min | 20 h", "B"),
        ("2 days | 7200 s | None of these", "B"),
        ("3 h | 100 minutes | None of these", "C"),
        ("1 | 2 | 3", "B"),
        ("60 | 120 | None of these", None),
        ("2 kg | 3 kg | None of these", None),
    ],
)
def test_units_are_converted(options, label):
    assert chosen("2", options, unit="h").answer == label


def test_a_stem_may_ask_for_rounding():
    result = chosen("sqrt(15)", "3 | 4 | 5", stem="Which is closest to it?")
    assert (result.answer, result.assumptions) == ("B", ["Option B is the answer rounded."])


def test_an_antiderivative_may_differ_by_a_constant():
    result = chosen("x^2 + 2*x", "(x + 1)^2 | x | None of these", reading="integrate 2x + 2")
    assert not result.answered


@pytest.mark.parametrize("answer", ["B", "(B)", "B) 12", "12"])
def test_a_models_letter_keeps_its_evidence(answer):
    result = chosen(answer, "10 | 12", evidence="unchecked", reading=None)
    assert (result.answer, result.option_text) == ("B", "12")
    assert (result.evidence, result.reading) == ("unchecked", None)


@pytest.mark.parametrize(
    ("problem", "label", "text"),
    [
        ("What is 3/4 + 1/4? (A) 1 (B) 2 (C) 1/2", "A", "1"),
        ("Solve x^2 = 9 where x > 0\n1. -3\n2. 9\n3. 3", "3", "3"),
        ("Convert 2 km to m\nA. 200 m\nB. 2000 m\nC. None of these", "B", "2000 m"),
        ("Cats purr. Tom is a cat. Does Tom purr? a) no b) yes", "b", "yes"),
    ],
)
def test_end_to_end_and_again_from_the_reading(problem, label, text):
    result = quod.solve(problem, use_model=False)
    assert (result.answer, result.option_text, result.evidence) == (label, text, "checked")
    assert quod.solve(result.reading, use_model=False).answer == label
