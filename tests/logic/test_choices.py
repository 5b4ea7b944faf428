import json
import subprocess
import sys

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
        ("5", "5 hundredths | 6 | None of these", None),
        ("2*x", "2x + C | x | None of these", None),
        ("b = 2, a = 1", "(2, 1) | (1, 2)", None),
        ("100", "90-110 | 50-60 | None of these", None),
        ("1/2", "0.5% | 1 | None of these", None),
        ("1010_2", "1010 | 10 | None of these", "A"),
        ("1010_2", "10 | 11 | None of these", "C"),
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


def test_beside_none_of_these_the_form_that_was_asked_for_counts():
    assert not chosen("3/4", "6/8 | 2/3 | None of these", stem="Simplify 12/16.").answered
    reordered = "(x + 3)(x - 3) | x^2 - 9 | None of these"
    assert chosen("(x - 3)*(x + 3)", reordered, stem="Factor x^2 - 9.").answer == "A"


@pytest.mark.parametrize("stem", ["What is sin(30)?", "What is log(100)?"])
def test_none_of_these_does_not_rest_on_a_convention(stem):
    result = quod.solve(f"{stem} (A) 1/2 (B) 2 (C) None of these", use_model=False)
    assert "they may assume otherwise" in result.reason


@pytest.mark.parametrize(
    ("problem", "label"),
    [
        ("Which of the following is a prime number? (A) 21 (B) 23 (C) 25", "B"),
        ("Which of these is not divisible by 3? (A) 21 (B) 22 (C) 27", "B"),
        ("Which of these is prime? (A) 21 (B) 25 (C) None of these", "C"),
        ("Which of these is prime? (A) 2 (B) 3 (C) 4 (D) None of these", None),
        ("Which is the largest? (A) 1/2 (B) 3/4 (C) 2/3", "B"),
        ("Which of the following is equal to 2^5? (A) 10 (B) 32", "B"),
        ("If 3x = 12, then x = (A) 3 (B) 4 (C) 5", "B"),
        ("The median of 3, 9, 4, 7, 5 is: (A) 4 (B) 5 (C) 7", "B"),
        ("√50 is closest to (A) 6 (B) 7 (C) 8", "B"),
        ("√50 is approximately (A) 7 (B) 9 (C) None of these", "A"),
        ("1 km is equal to (A) 100 m (B) 1000 m", "B"),
        ("Which point does not lie on y = 2x? (A) (1, 2) (B) (3, 5)", "B"),
        ("Which value of x satisfies 5 - x < 2? (A) 3 (B) 4", "B"),
        # The options may follow another convention than the one assumed.
        ("1 KB is equal to (A) 1024 bytes (B) 1000 bytes", None),
        ("1 ton is equal to (A) 1000 kg (B) 100 kg (C) None of these", None),
        ("What is log 100? (A) 2 (B) 10 (C) 4.6", None),
        ("What is the variance of 1, 2, 3, 4, 5? (A) 2 (B) 2.5", None),
        ("What is the variance of 1, 2, 3, 4, 5? (A) 9 (B) 2.5", "B"),
    ],
)
def test_a_stem_that_needs_its_options(problem, label):
    result = quod.solve(problem, use_model=False)
    assert result.answer == label
    assert not label or quod.solve(result.reading, use_model=False).answer == label


def test_options_as_batch_columns(tmp_path):
    (tmp_path / "quiz.csv").write_text(
        "question,option_a,option_b,option_c\n"
        "What is 6 * 7?,41,42,None of these\n"
        "Cats purr. Tom is a cat. Which must be true?,Tom purrs,Tom barks,\n"
    )
    command = [sys.executable, "-m", "quod", "batch", tmp_path / "quiz.csv", "--no-model", "--json"]
    rows = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert [json.loads(row)["answer"] for row in rows] == ["B", "A"]


def test_an_antiderivative_may_differ_by_a_constant():
    result = chosen("x^2 + 2*x", "(x + 1)^2 | x | None of these", reading="integrate 2x + 2")
    assert not result.answered
    assert chosen("x^2", "x^2 | x^2 + C", reading="Integrate 2x").answer == "B"


@pytest.mark.parametrize(
    ("given", "verdict"),
    [("b", "right"), ("4", "right"), ("A", "wrong"), ("B) 3", "undecided"), ("this", "undecided")],
)
def test_an_option_is_judged_by_its_label_and_its_text(given, verdict):
    assert quod.check("What is 2 + 2? (A) 3 (B) 4", given, use_model=False).verdict == verdict


@pytest.mark.parametrize("answer", ["B", "(B)", "B) 12", "12"])
def test_a_models_letter_keeps_its_evidence(answer):
    result = chosen(answer, "10 | 12", evidence="unchecked", reading=None)
    assert (result.answer, result.option_text) == ("B", "12")
    assert (result.evidence, result.reading) == ("unchecked", None)


@pytest.mark.parametrize(
    ("problem", "label", "text"),
    [
        ("What is 3/4 + 1/4? (A) 1 (B) 2 (C) 1/2", "A", "1"),
        ("Solve 2x > 6 (A) x > 3 (B) x < 3 (C) x > 6 (D) x = 3", "A", "x > 3"),
        ("Simplify 2x + x (A) 3x (B) 2x", "A", "3x"),
        ("Solve x^2 = 9 where x > 0\n1. -3\n2. 9\n3. 3", "3", "3"),
        ("Convert 2 km to m\nA. 200 m\nB. 2000 m\nC. None of these", "B", "2000 m"),
        ("Cats purr. Tom is a cat. Does Tom purr? a) no b) yes", "b", "yes"),
    ],
)
def test_end_to_end_and_again_from_the_reading(problem, label, text):
    result = quod.solve(problem, use_model=False)
    assert (result.answer, result.option_text, result.evidence) == (label, text, "checked")
    assert quod.solve(result.reading, use_model=False).answer == label
