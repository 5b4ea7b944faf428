"""Examples as tensors, in batches of like length, and the loss on a batch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from quod.training.examples import Example
from quod.training.network import HIDDEN, Network, pick
from quod.translate.t5.encoding import allowed_mask, encode
from quod.translate.t5.plans import END, FIRST_MENTION, Place, to_tokens

BATCH_SIZE = 12
_BATCHES_SORTED_TOGETHER = 40
_NAME_WEIGHT = 0.2  # a step's name matters less than its arithmetic
_MAX_KEPT_TOKENS = 2_000_000  # 2 GB of the frozen layers' output


@dataclass
class Item:
    tensors: dict[str, Tensor]
    frozen: Tensor | None = None

    @property
    def length(self) -> int:
        return len(self.tensors["text"])


def to_item(example: Example, tokenizer: Any) -> Item:
    question, tokens = example.question, to_tokens(example.plan)
    places = [Place(named=bool(example.plan[0].name))]
    for token in tokens[:-1]:
        places.append(places[-1].after(token))
    allowed = np.stack([allowed_mask(place, question) for place in places])
    # A solution does not say which of two equal numbers it means, so either is right.
    texts = [mention.text for mention in question.mentions]
    meanings = np.array([*range(FIRST_MENTION), *(FIRST_MENTION + texts.index(t) for t in texts)])
    arrays: dict[str, Any] = encode(question, tokenizer) | {
        "previous": [END, *tokens[:-1]],
        "roles": [place.role for place in places],
    }
    arrays["weights"] = [_NAME_WEIGHT if place.is_naming else 1.0 for place in places]
    arrays |= {"allowed": allowed, "right": meanings[tokens, None] == meanings}
    return Item({name: torch.tensor(array) for name, array in arrays.items()})


def grouped(items: Sequence[Item], seed: str) -> list[list[Item]]:
    """One epoch. Little of a batch is padding."""
    chance = random.Random(seed)
    order = chance.sample(items, len(items))
    span = BATCH_SIZE * _BATCHES_SORTED_TOGETHER
    batches = []
    for start in range(0, len(order), span):
        pool = sorted(order[start : start + span], key=lambda item: item.length)
        batches += [pool[n : n + BATCH_SIZE] for n in range(0, len(pool), BATCH_SIZE)]
    chance.shuffle(batches)
    return batches


class Scorer:
    def __init__(self, network: Network, device: torch.device) -> None:
        self._network, self._device = network, device
        self._kept_tokens = 0

    def __call__(self, items: Sequence[Item]) -> tuple[Tensor, int]:
        """The mean loss for a token, and how many plans have all their arithmetic right."""
        network = self._network
        batch = {
            name: _stacked([item.tensors[name] for item in items]).to(self._device)
            for name in items[0].tensors
        }
        padding = (batch["text"] == 0)[:, None, None] * HIDDEN
        frozen = self._frozen(items, batch["text"], padding)
        memories, mentions, embeddings = network.encode(
            frozen, padding, batch["positions"], batch["ranks"]
        )
        previous, weights = batch["previous"], batch["weights"]
        states, _ = network.decode(pick(embeddings, previous), batch["roles"], memories, padding)
        used = functional.one_hot(previous, embeddings.shape[1]).cumsum(1)[..., FIRST_MENTION:] > 0
        scores = network.score(states, mentions, used).masked_fill(~batch["allowed"], HIDDEN)
        losses = scores.logsumexp(-1) - scores.masked_fill(~batch["right"], HIDDEN).logsumexp(-1)
        hits = batch["right"].gather(2, scores.argmax(-1, keepdim=True))[..., 0]
        return (losses * weights).sum() / weights.sum(), int((hits | (weights < 1)).all(1).sum())

    @torch.no_grad()
    def _frozen(self, items: Sequence[Item], text: Tensor, padding: Tensor) -> Tensor:
        rows = [item.frozen for item in items if item.frozen is not None]
        if len(rows) < len(items):
            states = self._network.read(self._network.pieces(text), padding).bfloat16().cpu()
            rows = [row[: item.length].clone() for row, item in zip(states, items, strict=True)]
            for item, row in zip(items, rows, strict=True):
                if item.frozen is None and self._kept_tokens < _MAX_KEPT_TOKENS:
                    item.frozen = row
                    self._kept_tokens += item.length
        return pad_sequence(rows, batch_first=True).to(self._device).float()


def _stacked(tensors: list[Tensor]) -> Tensor:
    """Padded with zeros along every axis."""
    sizes = [max(axis) for axis in zip(*(tensor.shape for tensor in tensors), strict=True)]
    stack = tensors[0].new_zeros(len(tensors), *sizes)
    for row, tensor in zip(stack, tensors, strict=True):
        row[tuple(map(slice, tensor.shape))] = tensor
    return stack
