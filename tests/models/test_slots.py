import threading

import pytest

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError
from quod.models.base import Message, Request
from quod.models.slots import Slots


def take(slots, style, text, abandoned=None, seconds=60):
    request = Request([Message("user", text)], style=style)
    return slots.take(request, abandoned or threading.Event(), Deadline(seconds))


def test_a_request_returns_to_the_slot_that_holds_most_of_its_prompt():
    slots = Slots(4)
    eggs, hens, code = (
        take(slots, *each) for each in (("prose", "eggs"), ("prose", "hens"), ("code", "eggs"))
    )
    for number in (eggs, hens, code):
        slots.give_back(number)
    assert take(slots, "prose", "eggs, continued") == eggs
    assert take(slots, "prose", "eggs again") == hens
    assert take(slots, "prose", "eggs once more") not in (eggs, hens, code)


def test_a_reply_that_was_cut_short_resumes_in_its_own_slot():
    slots, abandoned = Slots(2), threading.Event()
    number = take(slots, "prose", "eggs", abandoned)
    abandoned.set()
    threading.Timer(0.1, slots.give_back, [number]).start()
    assert take(slots, "prose", "eggs, continued") == number


def test_a_wait_for_a_slot_ends_at_the_deadline():
    slots = Slots(1)
    take(slots, "prose", "eggs")
    with pytest.raises(OutOfTimeError):
        take(slots, "prose", "hens", seconds=0.1)
