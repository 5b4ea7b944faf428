"""Stories of motion and work: their worksheets explain themselves, and no word is skipped."""

import random
from pathlib import Path

import pytest

from quod.tools.quantities.stories import as_worksheet
from tests.quantities.running import context, run

STORIES = [
    line.rpartition(" => ")[0].split()
    for line in (Path(__file__).parent / "cases/stories.txt").read_text("utf-8").splitlines()
    if not line.endswith("declined")
]


def test_each_step_of_a_meeting_is_a_node_with_its_reason():
    within = context()
    result = run(" ".join(STORIES[0]), within=within).result
    gap, speed, time = (step for step in within.tracer.steps if step.tool == "calculator")
    assert (speed.output, time.output, time.needs) == ("100 km/h", "2 h", [gap.id, speed.id])
    assert speed.why.endswith("the gap closes at the sum of their speeds.")
    assert result.checks[0].detail == "The dimensions of every line agree, and the answer is in h."


@pytest.mark.parametrize("word", ["not", "faster", "halfway", "Twice", "7", "3 hours", "stops"])
def test_a_word_that_could_change_the_meaning_is_never_skipped(word):
    chance = random.Random(word)
    for story in STORIES:
        sheet = as_worksheet(" ".join(story))
        for place in chance.sample(range(1, len(story)), 3):
            changed = " ".join([*story[:place], word, *story[place:]])
            assert as_worksheet(changed) != sheet, changed


def test_a_story_with_one_word_changed_never_crashes():
    chance = random.Random(0)
    words = sorted({word for story in STORIES for word in story} | {"0", "-1", ""})
    for _ in range(200):
        story = [*chance.choice(STORIES)]
        story[chance.randrange(len(story))] = chance.choice(words)
        if (sheet := as_worksheet(" ".join(story))) and (result := run(sheet).result).answer:
            assert result.evidence == "checked", story
