"""Statistics, geometry and probability: their checks can fail, and their readers cannot crash."""

import inspect
import random
import re
from pathlib import Path

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.tools.algebra import TOOL, stories
from quod.tools.algebra.geometry.formulas import MODELS
from quod.tools.algebra.geometry.shapes import SHAPES
from tests.quantities.running import context, run

X = sp.Symbol("x", real=True)


@pytest.mark.parametrize(
    "problem",
    [
        "median of 4, 1, 9, 2",
        "sample standard deviation of 1, 2, 7",
        "weighted mean of 1, 5 with weights 2, 3",
        "percentile 30 of 1, 2, 7",
        "regression line of (0, 1), (1, 3), (2, 4)",
        "correlation of (0, 1), (1, 3), (2, 4)",
        "probability of X < 3 where X ~ Poisson(2)",
        "probability of X > 6 where X ~ Normal(0, 1)",
        "quantile 0.9 of X where X ~ StudentT(4)",
        "variance of X where X ~ Geometric(1/3)",
        "distance between (1, 2) and 3x + y = 1",
        "center of x^2 + y^2 = 2x + 4y",
        "equation of line through (1, 2) and (3, 7)",
        "equation of circle with center (1, 2) and radius 3",
        "radius of sphere with volume 10 cm^3",
        "diagonal of rectangle with area 12, perimeter 14",
        "solve triangle ABC with AB = 4, angle A = 45, angle B = 60 for BC",
        "solve triangle ABC with AB = 4, BC = 5, AC = 6 for cos B",
        "probability of sum is 9 when rolling 3 dice",
        "probability of count(heads) is 20 when flipping 40 coins",
    ],
)
def test_a_slightly_wrong_answer_fails_its_check(problem):
    found = run(problem, "algebra")
    assert found.result.evidence == "checked"
    value, nudge = found.solution.value, sp.Rational(100001, 100000)
    if isinstance(value, sp.Eq):
        found.solution.value = sp.Eq(value.lhs, value.rhs * nudge)
    elif isinstance(value, sp.Tuple):
        found.solution.value = sp.Tuple(value[0], value[1] * nudge)
    else:
        found.solution.value = value * nudge
    assert "failed" in {check.status for check in TOOL.check(found.task, found.solution, context())}


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.key)
def test_every_formula_agrees_with_a_measured_model(model):
    from quod.notation import parse
    from quod.notation.numeric import evaluate

    shape = SHAPES[model.key]
    sizes = {"n": 7, "degrees": 50}
    names = inspect.signature(shape).parameters
    measures = shape(*(sizes.get(name, 3 + place / 2) for place, name in enumerate(names)))
    letters = {f: sp.Rational(measures[name]) for name, f in model.formulas.items() if len(f) == 1}
    for name, formula in model.formulas.items():
        values = {letter: parse(str(value)).tree for letter, value in letters.items()}
        if set(re.findall(r"\b[a-z]\b", formula)) <= set(values):
            assert float(evaluate(parse(formula).tree, values)) == pytest.approx(measures[name])


def test_random_constructions_are_confirmed():
    chance = random.Random(1)
    requests = [
        "distance between {0} and line through {1} and {2}",
        "reflection of {0} in perpendicular bisector of {1} and {2}",
        "intersection of line through {0} and {1} and line through {2} perpendicular to x + 3y = 1",
        "equation of circle through {0} and {1} and {2}",
        "area of polygon with vertices {0}, {1}, {2}",
        "x-intercept of line through {0} parallel to line through {1} and {2}",
    ]
    for request in requests * 4:
        points = [f"({chance.randint(-4, 4)}, {chance.randint(-4, 4)})" for _ in range(3)]
        result = run(request.format(*points), "algebra").result
        assert result.evidence == "checked" or not result.checks, result.reading


def test_a_probability_has_two_routes_and_a_simulation():
    found = run(
        "A box holds 5 red, 3 blue and 2 green balls. One is drawn at random. "
        "What is the probability that it is not green?",
        "algebra",
    )
    steps = [step.text for step in found.result.steps]
    assert steps[1] == "The event happens in 8 of them: 5 red, 3 blue"
    assert steps[-1] == "Take that share from 1, as 1 - 2/10: 4/5"
    assert [check.method for check in found.result.checks][1:] == ["simulation"]
    assert TOOL.check(found.task, found.solution, context()) == found.result.checks
    found.solution.value = sp.Rational(7, 10)
    checks = TOOL.check(found.task, found.solution, context())
    assert [check.status for check in checks] == ["failed", "failed"]


def test_a_triangle_that_only_just_exists_is_not_refuted():
    result = run("solve triangle ABC with angle A = 30, BC = 5, AC = 10 for AB", "algebra").result
    assert result.answer == "5*sqrt(3)"


def test_an_unsaid_choice_is_stated():
    result = run("standard deviation of 1, 3", "algebra").result
    assert "a sample" in result.assumptions[0]
    assert "population, their standard deviation is 1." in result.assumptions[0]


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("probability of X = 1 where X ~ Binomial(10, 1.5)", "p from 0 to 1"),
        ("probability of X = 1 where X ~ Binomial(10^9, 0.5)", "up to 5,000"),
        ("probability of X < 1 where X ~ Normal(3)", "Normal(mean = …, sd = …)"),
        ("probability of sum is 7 when rolling 1000000 dice", "from 1 to 1,000"),
        ("probability of kinds is 1 when drawing 9 from 2 red, 3 blue", "9 cannot be drawn from 5"),
        ("area of circle with radius 3 kg", "cannot be in kilograms"),
        ("correlation of [1, 2, 3] and [1, 2]", "3 values of x and 2 of y"),
    ],
)
def test_a_fault_is_named(problem, message):
    result = run(problem, "algebra").result
    assert result.outcome == "invalid"
    assert message in result.reason


STORIES = [
    line.rpartition(" => ")[0].split()
    for name in ("geometry", "probability", "statistics")
    for line in (Path(__file__).parent / "cases" / f"{name}.txt").read_text("utf-8").splitlines()
]
WORDS = sorted({word for story in STORIES for word in story} | {"0", "-1", "1/0"})


@settings(max_examples=150)
@given(st.sampled_from(STORIES), st.integers(0, 40), st.sampled_from(WORDS), st.booleans())
def test_a_story_with_one_word_changed_never_crashes(story, place, word, insert):
    place %= len(story)
    formal = stories.translate(" ".join([*story[:place], word, *story[place + (not insert) :]]))
    found = formal and run(formal, "algebra")
    assert not found or not any(check.status == "failed" for check in found.result.checks)


@settings(max_examples=100)
@given(
    st.sampled_from(STORIES), st.integers(1, 40), st.sampled_from(["unless", "except", "halved"])
)
def test_no_word_is_ignored(story, place, word):
    place = place % len(story) + 1
    formal = stories.translate(" ".join([*story[:place], word, *story[place:]]))
    assert formal is None or run(formal, "algebra") is None
