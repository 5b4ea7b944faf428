"""A question and a place in a plan as the arrays that the network takes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from quod.translate.t5.plans import FIRST_MENTION, Place
from quod.translate.t5.question import Question

MAX_QUESTION_TOKENS = 512
RANKS = 24


def encode(question: Question, tokenizer: Any) -> dict[str, list[int]]:
    """The text's tokens and, for each mention, its last token and its rank among the numbers."""
    encoding = tokenizer.encode(question.text.encode(errors="replace").decode())
    ends = [end for _, end in encoding.offsets[:-1]]
    ranks = [min(rank + 1, RANKS - 1) for rank in range(len(question.numbers))]
    return {
        "text": encoding.ids,
        "positions": np.searchsorted(ends, [m.end for m in question.mentions]).tolist(),
        "ranks": ranks + [0] * len(question.words),
    }


def allowed_mask(place: Place, question: Question) -> NDArray[np.bool_]:
    mask = np.zeros(FIRST_MENTION + len(question.mentions), np.bool_)
    for tokens in place.allowed(question):
        mask[tokens.start : tokens.stop] = True
    return mask
