"""Beam search for a question's plans. Only tokens that the grammar allows are considered."""

from dataclasses import dataclass

import numpy as np

from quod.core.deadline import Deadline
from quod.core.errors import SettingsError, UnsolvedError
from quod.models.t5 import SCHEMA, Runtime
from quod.translate.t5.encoding import MAX_QUESTION_TOKENS, allowed_mask, encode
from quod.translate.t5.plans import (
    END,
    FIRST_MENTION,
    MAX_TOKENS,
    SYMBOLS,
    Place,
    Plan,
    from_tokens,
)
from quod.translate.t5.question import Question


@dataclass(frozen=True)
class _Draft:
    place: Place
    tokens: tuple[int, ...] = (END,)
    score: float = 0.0  # the logarithm of its arithmetic's probability
    parent: int = 0  # its row in the step before


def search(runtime: Runtime, question: Question, width: int, deadline: Deadline) -> list[Plan]:
    """Up to `width` plans, likeliest first. Raises UnsolvedError for a question out of reach."""
    if (runtime.schema, runtime.symbols) != (SCHEMA, SYMBOLS):
        raise SettingsError(f"Another version of Quod made the T5 {runtime.role}. Train it again.")
    if not question.numbers or not question.words:
        raise UnsolvedError("The T5 models read only English word problems that state numbers.")
    inputs = encode(question, runtime.tokenizer)
    if len(inputs["text"]) > MAX_QUESTION_TOKENS:
        raise UnsolvedError(f"The T5 models read at most {MAX_QUESTION_TOKENS} tokens.")
    memory, mentions, embeddings = runtime.encode(
        **{name: np.array([row], np.int64) for name, row in inputs.items()}
    )
    past = memory[..., :0, :]
    drafts, finished = [_Draft(Place(runtime.named))], list[_Draft]()
    while drafts and len(drafts[0].tokens) <= MAX_TOKENS:
        deadline.enforce()
        used = np.zeros((len(drafts), 1, embeddings.shape[1]), np.float32)
        for row, draft in zip(used, drafts, strict=True):
            row[0, draft.tokens] = 1
        scores, past = runtime.decode(
            embedded=embeddings[0, [[draft.tokens[-1]] for draft in drafts]],
            roles=np.array([[draft.place.role] for draft in drafts], np.int64),
            used=used[..., FIRST_MENTION:],
            past=past[:, [draft.parent for draft in drafts]],
            memory=memory,
            mentions=mentions,
        )
        longer = _extended(drafts, scores[:, 0], question, width)
        finished = _best([*finished, *(d for d in longer if d.tokens[-1] == END)], width)
        floor = finished[-1].score if len(finished) == width else -np.inf
        drafts = [d for d in longer if d.tokens[-1] != END and d.score > floor]
    return [from_tokens(draft.tokens[1:], runtime.named) for draft in finished]


def _best(drafts: list[_Draft], width: int) -> list[_Draft]:
    return sorted(drafts, key=lambda draft: -draft.score)[:width]


def _extended(
    drafts: list[_Draft], scores: np.ndarray, question: Question, width: int
) -> list[_Draft]:
    moves = []
    for row, draft in enumerate(drafts):
        tokens = np.flatnonzero(allowed_mask(draft.place, question))
        logs = scores[row, tokens] - np.logaddexp.reduce(scores[row, tokens])
        order = np.argsort(-logs)
        if draft.place.is_naming:  # other names for the same arithmetic would crowd the beam
            moves.append((draft.score, row, int(tokens[order[0]])))
        else:
            moves += [(draft.score + float(logs[n]), row, int(tokens[n])) for n in order[:width]]
    return [
        _Draft(drafts[row].place.after(token), (*drafts[row].tokens, token), score, row)
        for score, row, token in sorted(moves, reverse=True)[:width]
    ]
