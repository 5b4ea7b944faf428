"""Samples of the training sets, as they are and in other words."""

import json
import re

import pytest

from quod.notation.options import join_options
from tests.logic.helpers import answer

# Irregular, invented and noun-like words, to show that no reader knows a data set's vocabulary.
OTHER_WORDS = dict(
    pair.split(":")
    for pair in [
        "chases:watches",
        "chase:watch",
        "needs:carries",
        "need:carry",
        "sees:zorbs",
        "see:zorb",
        "eats:fixes",
        "eat:fix",
        "likes:judges",
        "like:judge",
        "visits:echoes",
        "visit:echo",
        "cat:walrus",
        "dog:ox",
        "mouse:sheep",
        "cow:bus",
        "bald:sea",
        "eagle:otter",
        "lion:judo",
        "tiger:wumpus",
        "red:famous",
        "big:tired",
        "kind:charming",
        "round:wet",
        "nice:dry",
        "cold:slithy",
        "Bob:James",
        "Anne:Zoë",
        "Dave:Socrates",
        "Erin:Mei",
        "book:tome",
        "books:tomes",
        "older:heavier",
        "newer:lighter",
        "oldest:heaviest",
        "newest:lightest",
        "Ana:Chloé",
        "Joe:Kwame",
    ]
)


def renamed(word):
    if word[0] in OTHER_WORDS:
        return OTHER_WORDS[word[0]]
    return OTHER_WORDS.get(word[0].lower(), word[0]).capitalize() if word[0].istitle() else word[0]


@pytest.mark.parametrize("other_words", [False, True])
@pytest.mark.parametrize(("name", "every"), [("proofwriter", 50), ("logical_deduction", 60)])
def test_a_sample_is_all_right(shared, name, every, other_words):
    records = json.loads((shared / "data" / name / "train.json").read_text())[other_words::every]
    for record in records:
        text = join_options(f"{record['context']}\n{record['question']}", record["options"])
        text = re.sub(r"\w+", renamed, text) if other_words else text
        assert answer(text, again=other_words) == record["answer"], text
