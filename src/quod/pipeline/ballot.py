"""Restates a reading's answer, so that readings which mean the same vote for the same."""

from dataclasses import replace

from quod.core.deadline import Deadline
from quod.core.trace import Tracer
from quod.notation.options import Choices
from quod.pipeline.choices import choose
from quod.pipeline.readings import Reading
from quod.translate.brief import Topic


def in_common_terms(
    reading: Reading, topic: Topic, choices: Choices | None, deadline: Deadline, tracer: Tracer
) -> Reading:
    """An option's value becomes its label. A value that no option offers loses its vote."""
    result, options = reading.result, choices.options if choices else ()
    if reading.missing_fact:
        # That nothing can be concluded is an answer in logic, and wherever an option says so.
        if option := next((o for o in options if o.catch_all == "undetermined"), None):
            result = replace(result, answer=option.label, option_text=option.text)
        elif topic == "logic" and not options:
            result = replace(result, answer="Unknown")
    elif choices and result.answered:
        chosen = choose(result, choices, deadline, tracer)
        none = [option.label for option in options if option.catch_all == "none"]
        # Readings that all miss the options do not thereby agree.
        if chosen.answer not in none or chosen.answer == result.answer:
            result = chosen
    return replace(reading, result=result)
