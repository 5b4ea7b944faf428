"""Problems past the limits are refused by name, and large ones below them are answered."""

import pytest

from quod.core.errors import LimitError
from quod.tools.logic import TOOL
from tests.logic.helpers import answer, context

MANY = range(21_000)
OVERSIZED = {
    "prolog": ("".join(f"p{n + 1}(X) :- p{n}(X).\n" for n in MANY) + "?- p1(a).", "20,000"),
    "english": ("".join(f"N{n} is a cat. " for n in MANY) + "Is Tom a cat?", "20,000"),
    "table": ("truth table of " + " | ".join(f"p{n}" for n in MANY), "50,000 characters"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_problem_is_refused(name):
    text, limit = OVERSIZED[name]
    with pytest.raises(LimitError, match=limit):
        TOOL.read(text, context())


def test_a_long_text_of_another_kind_is_left_alone():
    assert TOOL.read("".join(f"{n} {n + 1}\n" for n in MANY), context()) is None


def test_many_quantified_rules_are_decided():
    rules = (f"Every k{n} is a k{n + 1} or an s{n}. No k{n} is an s{n}." for n in range(100))
    assert answer(" ".join(["Tom is a k0.", *rules, "Is Tom a k100?"]), again=False) == "True"


def test_a_long_order_is_confirmed_as_a_whole():
    names = [f"N{n}" for n in range(14)]
    clues = (f"N{n} is older than N{n + 1}." for n in range(13))
    assert answer(" ".join([*clues, "Rank them from oldest to youngest."])) == ", ".join(names)
