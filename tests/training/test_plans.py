"""From a solution to a plan, and from a plan to a worksheet that the real tool computes."""

import math
import random
from fractions import Fraction

import pytest

from quod.core.deadline import Deadline
from quod.core.tool import Context
from quod.tools.quantities import TOOL
from quod.training import gsm8k, mathqa
from quod.training.examples import UnusableError, apply
from quod.translate.t5.candidates import nearest_option, sift
from quod.translate.t5.operations import ALIASES, CONSTANTS, OPERATIONS
from quod.translate.t5.plans import (
    END,
    FIRST_MENTION,
    TOKENS,
    Place,
    Step,
    Term,
    estimate,
    from_tokens,
    to_tokens,
)
from quod.translate.t5.question import read_question
from quod.translate.t5.worksheet import to_worksheet
from tests.training.samples import crates, quiz, story

FIRST, SECOND, THIRD = (Term(FIRST_MENTION + n) for n in range(3))


def computed(worksheet):
    context = Context(Deadline(60))
    solution = next(TOOL.solve(TOOL.read(worksheet, context), context))
    return float(Fraction(solution.decimal or solution.answer))


def sheet_of(example):
    return to_worksheet(example.plan, example.question)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("$1,250.50 less .5, or 007", ["1250.50", "0.5", "7"]),
        ("twenty-five is half of 3/4 of a dozen", ["25", "2", "3", "4", "12"]),
        ("rs . 10 , 000 for 100 , 200 and 2 ^ 5", ["10000", "100", "200", "2", "5"]),
        ("Someone often weighs ſix stone", []),
    ],
)
def test_numbers_are_found(text, numbers):
    assert [number.text for number in read_question(text).numbers] == numbers


def test_signs_that_the_tokenizer_loses_are_spelled():
    assert read_question(r"x^{2} < 9").text == "x power (2) less than 9"


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operations_formula_agrees_with_its_estimate(name):
    question = read_question("9 4 7")
    plan = (Step(apply(name, *[FIRST, SECOND, THIRD][: OPERATIONS[name].arity])),)
    assert computed(to_worksheet(plan, question)) == pytest.approx(estimate(plan, question), 1e-4)


def test_a_constant_is_written_with_its_value():
    for text, value in CONSTANTS.items():
        plan = (Step(apply("power", Term(TOKENS[text]), FIRST)),)
        assert computed(to_worksheet(plan, read_question("2"))) == pytest.approx(value**2, 1e-4)


def test_every_operation_of_mathqa_is_covered(shared):
    listed = (shared / "data/mathqa/operation_list.txt").read_text().split()
    assert {ALIASES.get(name, name) for name in listed} == set(OPERATIONS)


@pytest.mark.parametrize("named", [True, False])
def test_whatever_the_grammar_allows_is_a_worksheet_of_the_same_value(named):
    question = read_question("Solve the sum in minutes: sin pi e 17 log meters 2.5 if ans is 40")
    plain = {TOKENS[name] for name in ("add", "subtract", "multiply", "divide", "negate")}
    chance, compared = random.Random(0), 0
    for _ in range(30):
        place, tokens = Place(named), []
        while tokens[-1:] != [END]:
            allowed = [t for span in place.allowed(question) for t in span]
            operations = [t for t in allowed if t in plain]
            others = [t for t in allowed if t == END or t >= TOKENS["back 1"]]
            nests = operations and (not others or chance.random() < (0.3 if place.role else 0.6))
            tokens.append(chance.choice(operations if nests else others))
            place = place.after(tokens[-1])
        plan = from_tokens(tokens, named)
        assert to_tokens(plan) == tokens
        if (value := estimate(plan, question)) is not None:
            assert computed(to_worksheet(plan, question)) == pytest.approx(value, 1e-4, 1e-9)
            compared += 1
    assert compared > 20


def test_annotations_become_named_steps():
    assert sheet_of(gsm8k.to_example(crates(13, 22, 6))) == (
        "crates_pears = 13 * 22\nleft_pears = crates_pears - 6"
    )


def test_a_decimal_is_traced_to_its_percentage_and_a_bare_sum_is_read():
    record = story(
        "A coat of $80 is 15% off. What is the price?",
        "The coat is <<80*.15=12>>12 off.",
        "Its price is $80 - $12 = $68",
        "#### 68",
    )
    assert sheet_of(gsm8k.to_example(record)) == (
        "coat_off = 80 * (15 / 100)\nprice_2 = 80 - coat_off"
    )


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["<<13*22=286>>", "#### 280"], "do not reach"),
        (["<<13*97=1261>>", "#### 1261"], "no source"),
        (["<<13+22=35>>", "<<13*22=286>>", "#### 286"], "never used"),
        (["<<len(x)*2=2>>", "#### 2"], "not arithmetic"),
    ],
)
def test_a_faulty_solution_is_dropped(lines, reason):
    with pytest.raises(UnusableError, match=reason):
        gsm8k.to_example(story("Take 13 boxes of 22 pens.", *lines))


def test_a_program_has_a_line_for_each_operation_and_shares_its_parts():
    formula = "divide(circumface(add(13, 8)), multiply(add(13, 8), add(const_2, const_3)))"
    example = mathqa.to_example(quiz("radii 13 and 8", formula, [1, "1.26 cm", 2]))
    assert sheet_of(example).split("\n") == [
        "step_1 = 13 + 8",
        "step_2 = 2 * pi * step_1  # circumference",
        "step_3 = step_1 * 5",
        "step_4 = step_2 / step_3",
    ]
    assert math.isclose(estimate(example.plan, example.question), 2 * math.pi / 5)


@pytest.mark.parametrize("formula", ["add(13, 8)", "subtract(13, 8)", "divide(13, subtract(8, 8))"])
def test_a_program_that_misses_the_labelled_option_is_dropped(formula):
    with pytest.raises(UnusableError, match="labelled option"):
        mathqa.to_example(quiz("take 13 and 8", formula, [21, 104, 2]))


@pytest.mark.parametrize(
    ("value", "position"), [(1200, 0), (0.8, 1), (-9, 2), (2.5, 3), (9, None), (0, None)]
)
def test_the_option_that_a_value_reaches(value, position):
    assert nearest_option(value, ["rs . 1,200", "4 : 5", "- 9", "2 1 / 2 days", "none"]) == position


def test_sifting_drops_repeats_and_faults_and_prefers_an_option():
    terms = [("add", FIRST, SECOND), ("add", SECOND, FIRST), ("divide", FIRST, THIRD)]
    plans = [(Step(apply(*term)),) for term in [*terms, ("multiply", FIRST, SECOND)]]
    question = read_question("9 4 0")
    assert sift(plans, question) == [plans[0], plans[3]]
    assert sift(plans, question, ["35", "36"]) == [plans[3], plans[0]]
