import pytest
from hypothesis import given
from hypothesis import strategies as st

from quod.core.deadline import Deadline
from quod.core.errors import ModelError
from quod.core.trace import Tracer
from quod.models.base import Reply
from quod.translate.asking import Asker
from quod.translate.brief import Brief
from quod.translate.prose import write_prose
from quod.translate.sums import sums_in
from tests.scripted import ScriptedModel


@pytest.mark.parametrize(
    ("text", "corrections"),
    [
        ("She has 17 * 23 = 381 eggs.", ["391"]),
        ("Total: $1,200 + $350 = $1,450.", ["1550"]),
        (r"So $12 \times (3 + 4) = 74$ in all.", ["84"]),
        ("He pays 20% * 45 = 8 dollars.", ["9"]),
        ("That is 6 x 7 = 48 legs, and 48 / 4 = 12 cows.", ["42", None]),
        ("Each gets 10 / 3 = 3.33 litres.", [None]),
        ("We need 130 / 40 = 4 buses.", [None]),
        ("The share is 1/4 = 25% of it.", [None]),
        ("It takes 6 / 1/2 = 12 scoops.", [None]),
        ("Then x + 3 * 4 = 20 holds.", []),
        ("Half of 8 + 2 = 6 apples.", []),
        ("We have 3 + 4 = 2 + 5 either way.", []),
        ("It is 1 1/2 * 4 = 6 cups.", []),
        ("That is 500 * 4000 = 2 million.", []),
        ("It is 2^3 + 1 = 9 in all.", []),
        ("So 0.15 * 30 = 4 dollars.", ["4.5"]),
        ("So 0.33 * 100.5 = 33.2 in all.", [None]),
        ("That is 3/4 = 75 percent.", []),
        ("Then 5 + 9 = 2 mod 12.", []),
        ("She ends at 9 + 5 = 2 pm.", []),
        ("And 101 + 11 = 1000 in base two.", []),
        ("He runs 3 * 500 = 1.5 km.", []),
        ("He runs 3 * 500 = 1400 meters.", ["1500"]),
        ("And 5 / 0 = 0 too.", []),
    ],
)
def test_only_whole_sums_are_recomputed(text, corrections):
    assert [found.correct for found in sums_in(f"{text}\n")] == corrections


def test_a_value_that_is_still_being_written_is_left_alone():
    assert sums_in("She has 17 * 23 = 39") == sums_in("She has 7 / 2 = 3.") == []


@given(st.text("0123456789 +-*/=().,%$x\n", max_size=60))
def test_no_text_crashes_the_search(text):
    assert all(0 <= found.start < found.end <= len(text) for found in sums_in(text))


def write(model):
    return write_prose(Brief("Eggs?", "story"), Asker(model, Deadline(60), Tracer()), 0.0, 0)


class Continuing:
    """Writes a character at a time, and carries on from the last number that it was given."""

    name, grammars = "continuing", True

    def complete(self, request, deadline, on_text=None):
        last = request.messages[-1]
        text = r"She has 17 * 23 = 381 eggs. So \boxed{381}"
        if last.role == "assistant":
            text = rf" eggs. So \boxed{{{last.content.split()[-1]}}}"
        for character in text:
            deadline.enforce()
            on_text("answer", character)
        return Reply(text)


def test_a_wrong_sum_is_replaced_as_it_is_written():
    prose = write(Continuing())
    assert prose.reply.text == r"She has 17 * 23 = 391 eggs. So \boxed{391}"
    assert [slip.correct for slip in prose.corrected] == ["391"]


def test_a_remote_model_is_told_of_its_wrong_sums():
    model = ScriptedModel("So 17 * 23 = 381 eggs.", "So 17 * 23 = 391 eggs.")
    assert "391" in write(model).reply.text
    assert "17 * 23 = 381 is wrong; it comes to 391" in model.prompts("prose")[1]


@pytest.mark.parametrize("second", [ModelError("Busy."), Reply("So", finish="length")])
def test_the_first_reply_stands_if_the_second_fails(second):
    prose = write(ScriptedModel("So 17 * 23 = 381 eggs.", second))
    assert (prose.reply.text, prose.corrected) == ("So 17 * 23 = 381 eggs.", [])
