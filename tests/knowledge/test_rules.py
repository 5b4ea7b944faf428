"""Every rule is complete, and its example, which computes one case in two ways, holds."""

import itertools
import math
import statistics
from collections import Counter
from datetime import date, timedelta

import pytest
import sympy
from sympy.physics import units

from quod.knowledge.rule import built_in_rules
from quod.knowledge.wording import plain_wording

RULES = built_in_rules()


def chance(outcomes):
    outcomes = list(outcomes)
    return sympy.Rational(sum(map(bool, outcomes)), len(outcomes))


def iterate(step, value, times):
    for _ in range(times):
        value = step(value)
    return value


NAMES = {
    **vars(sympy),
    **{name: getattr(itertools, name) for name in dir(itertools) if not name.startswith("_")},
    **{name: sympy.Symbol(name) for name in "abckntxy"},
    "math": math,
    "units": units,
    "statistics": statistics,
    "Counter": Counter,
    "date": date,
    "timedelta": timedelta,
    "R": sympy.Rational,
    "chance": chance,
    "iterate": iterate,
    "count": lambda outcomes: sum(map(bool, outcomes)),
    "close": lambda left, right: abs(complex(sympy.N(left - right))) < 1e-9,
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_the_example_holds(rule):
    holds = eval(rule.example, dict(NAMES))
    assert holds in (True, sympy.true), rule.example


def test_there_are_enough_rules_on_every_topic():
    topics = Counter(rule.topic for rule in RULES)
    assert len({rule.id for rule in RULES}) == len(RULES) >= 300
    assert min(topics.values()) >= 10
    assert {"algebra", "number theory", "word problems", "constraints", "traps"} <= set(topics)


def test_every_rule_is_complete_and_short():
    assert [r.id for r in RULES if not (r.when and r.fact and r.how and r.questions)] == []
    assert [r.id for r in RULES if len(r.advice) > 240] == []


def test_every_rule_has_cues_that_one_of_its_own_questions_meets():
    deaf = [r.id for r in RULES if not any(r.cued_by(plain_wording(q)) for q in r.questions)]
    assert deaf == []


def test_no_rule_is_cued_by_small_talk():
    assert [r.id for r in RULES if r.cued_by("hello, what is your name?")] == []
