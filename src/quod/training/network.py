"""T5 with a shallow decoder that points at the question's numbers and words.

The encoder is T5's own. Its embeddings and lower layers are frozen, so that their output can be
kept from one epoch to the next. The decoder is T5's first layers, with the plan's few symbols in
place of the 32,000 word pieces.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from quod.training.linear import Linear
from quod.translate.t5.encoding import MAX_QUESTION_TOKENS, RANKS
from quod.translate.t5.plans import ROLES, SYMBOLS

DECODER_LAYERS = 2
HIDDEN = -1e9  # added to a score to rule it out
_DROPOUT = 0.1
EMBEDDING_SCALE = 20.0  # about the size of T5's own embeddings

Pair = tuple[Tensor, Tensor]  # attention's keys and values


@dataclass(frozen=True)
class Shape:
    """Under the names of T5's config.json."""

    vocab_size: int
    d_model: int
    d_ff: int
    num_heads: int
    num_layers: int
    relative_attention_num_buckets: int

    @classmethod
    def read(cls, path: Path) -> "Shape":
        config = json.loads(path.read_text(encoding="utf-8"))
        return cls(**{name: config[name] for name in cls.__annotations__})


def _normalised(states: Tensor) -> Tensor:
    return states * torch.rsqrt(states.square().mean(-1, keepdim=True) + 1e-6)


class Norm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, states: Tensor) -> Tensor:
        return _normalised(states) * self.weight


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width = shape.d_model
        self.heads = (shape.num_heads, width // shape.num_heads)
        self.layer_norm = Norm(width)
        self.q, self.k, self.v, self.o = (Linear(width, width) for _ in range(4))

    def _split(self, states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], -1, *self.heads).transpose(1, 2)

    def project(self, states: Tensor) -> Pair:
        return self._split(self.k(states)), self._split(self.v(states))

    def forward(self, normed: Tensor, pair: Pair, bias: Tensor | float) -> Tensor:
        weights = (self._split(self.q(normed)) @ pair[0].transpose(2, 3) + bias).softmax(-1)
        mixed: Tensor = self.o((weights @ pair[1]).transpose(1, 2).flatten(2))
        return mixed


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.own = Attention(shape)
        self.layer_norm = Norm(shape.d_model)
        self.wi = Linear(shape.d_model, shape.d_ff)
        self.wo = Linear(shape.d_ff, shape.d_model)

    def _add(self, states: Tensor, change: Tensor) -> Tensor:
        return states + functional.dropout(change, _DROPOUT, self.training)

    def _feed_forward(self, states: Tensor) -> Tensor:
        return self._add(states, self.wo(self.wi(self.layer_norm(states)).relu()))


class EncoderLayer(Layer):
    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        normed = self.own.layer_norm(states)
        mixed = self.own(normed, self.own.project(normed), bias)
        return self._feed_forward(self._add(states, mixed))


class DecoderLayer(Layer):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.cross = Attention(shape)

    def forward(
        self, states: Tensor, bias: Tensor, memory: Pair, padding: Tensor | float, past: Pair | None
    ) -> tuple[Tensor, Pair]:
        normed = self.own.layer_norm(states)
        pair = self.own.project(normed)
        if past:
            pair = torch.cat([past[0], pair[0]], 2), torch.cat([past[1], pair[1]], 2)
        states = self._add(states, self.own(normed, pair, bias))
        states = self._add(states, self.cross(self.cross.layer_norm(states), memory, padding))
        return self._feed_forward(states), pair


class PositionBias(nn.Module):
    """T5's bias by distance: exact when near, and in logarithmic buckets up to 128 tokens."""

    buckets: Tensor

    def __init__(self, shape: Shape, causal: bool) -> None:
        super().__init__()
        count = shape.relative_attention_num_buckets
        self.weight = nn.Parameter(torch.zeros(count, shape.num_heads))
        self.causal = causal
        offsets = torch.arange(-MAX_QUESTION_TOKENS, MAX_QUESTION_TOKENS + 1)
        side = count if causal else count // 2
        near, distance = side // 2, offsets.abs()
        far = near + (distance.clamp(min=1) / near).log() / math.log(128 / near) * (side - near)
        buckets = torch.where(distance < near, distance, far.long().clamp(max=side - 1))
        self.register_buffer("buckets", buckets + (offsets > 0) * (count - side), persistent=False)

    def forward(self, length: int) -> Tensor:
        places = torch.arange(length, device=self.weight.device)
        offsets = places[None] - places[:, None]
        buckets = self.buckets[offsets + MAX_QUESTION_TOKENS]
        bias = functional.embedding(buckets, self.weight).permute(2, 0, 1)
        return bias + (offsets > 0) * HIDDEN if self.causal else bias


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, frozen = shape.d_model, shape.num_layers * 2 // 3
        self.shape = shape
        self.pieces = nn.Embedding(shape.vocab_size, width)
        self.encoder_bias = PositionBias(shape, causal=False)
        self.lower = nn.ModuleList(EncoderLayer(shape) for _ in range(frozen))
        self.upper = nn.ModuleList(EncoderLayer(shape) for _ in range(frozen, shape.num_layers))
        self.encoder_norm = Norm(width)
        self.decoder_bias = PositionBias(shape, causal=True)
        self.decoder = nn.ModuleList(DecoderLayer(shape) for _ in range(DECODER_LAYERS))
        self.symbols = nn.Embedding(len(SYMBOLS), width)
        self.roles = nn.Embedding(ROLES, width)
        self.ranks = nn.Embedding(RANKS, width)
        self.mention_input = nn.Linear(width, width, bias=False)
        self.symbol_scores = nn.Linear(width, len(SYMBOLS))
        self.pointer = nn.Linear(width, width)
        self.reuse = nn.Linear(width, 1)  # how much it counts that a mention is already used
        for table in (self.roles, self.ranks):
            nn.init.normal_(table.weight, std=0.3)
        for part in (self.pieces, self.encoder_bias, self.lower):
            part.requires_grad_(False)

    def train(self, mode: bool = True) -> "Network":
        super().train(mode)
        self.lower.train(False)
        return self

    def read(self, states: Tensor, padding: Tensor | float) -> Tensor:
        """The frozen part of the encoder, from the text's embeddings."""
        bias = self.encoder_bias(states.shape[1]) + padding
        for layer in self.lower:
            states = layer(states, bias)
        return states

    def encode(
        self, states: Tensor, padding: Tensor | float, positions: Tensor, ranks: Tensor
    ) -> tuple[list[Pair], Tensor, Tensor]:
        """What each decoder layer attends to, the mentions, and every token's embedding."""
        bias = self.encoder_bias(states.shape[1]) + padding
        for layer in self.upper:
            states = layer(states, bias)
        memory = functional.dropout(self.encoder_norm(states), _DROPOUT, self.training)
        mentions = _normalised(pick(memory, positions)) + self.ranks(ranks)
        symbols = self.symbols.weight.expand(states.shape[0], -1, -1)
        embeddings = torch.cat([symbols, self.mention_input(mentions)], 1)
        layers: Any = self.decoder
        return [layer.cross.project(memory) for layer in layers], mentions, embeddings

    def decode(
        self,
        embedded: Tensor,
        roles: Tensor,
        memories: list[Pair],
        padding: Tensor | float,
        pasts: list[Pair] | None = None,
    ) -> tuple[Tensor, list[Pair]]:
        """With `pasts`, `embedded` holds only the newest token."""
        states = (embedded + self.roles(roles)) * EMBEDDING_SCALE
        if pasts:
            bias = self.decoder_bias(pasts[0][0].shape[2] + 1)[:, -1:]
        else:
            bias = self.decoder_bias(states.shape[1])
        pairs = []
        for n, layer in enumerate(self.decoder):
            states, pair = layer(states, bias, memories[n], padding, pasts[n] if pasts else None)
            pairs.append(pair)
        return _normalised(states), pairs

    def score(self, states: Tensor, mentions: Tensor, used: Tensor) -> Tensor:
        pointed = self.pointer(states) @ mentions.transpose(1, 2) / math.sqrt(self.shape.d_model)
        return torch.cat([self.symbol_scores(states), pointed + self.reuse(states) * used], -1)


def pick(rows: Tensor, indices: Tensor) -> Tensor:
    return rows.gather(1, indices[..., None].expand(-1, -1, rows.shape[2]))


def pretrained(folder: Path) -> Network:
    network = Network(Shape.read(folder / "config.json"))
    network.load_state_dict(
        network.state_dict() | _renamed(load_file(folder / "model.safetensors"), network)
    )
    return network


def _renamed(weights: Mapping[str, Tensor], network: Network) -> dict[str, Tensor]:
    bias = "block.0.layer.0.SelfAttention.relative_attention_bias"
    names = {
        "pieces": "shared",
        "encoder_bias": f"encoder.{bias}",
        "decoder_bias": f"decoder.{bias}",
        "encoder_norm": "encoder.final_layer_norm",
    }
    stacks = {
        "encoder": [f"lower.{n}" for n in range(len(network.lower))]
        + [f"upper.{n}" for n in range(len(network.upper))],
        "decoder": [f"decoder.{n}" for n in range(DECODER_LAYERS)],
    }
    for stack, layers in stacks.items():
        parts = [("own.", "SelfAttention", "qkvo"), ("cross.", "EncDecAttention", "qkvo")]
        kinds = [*parts[: 1 + (stack == "decoder")], ("", "DenseReluDense", ("wi", "wo"))]
        for n, layer in enumerate(layers):
            for place, (ours, theirs, matrices) in enumerate(kinds):
                block = f"{stack}.block.{n}.layer.{place}"
                names[f"{layer}.{ours}layer_norm"] = f"{block}.layer_norm"
                names |= {f"{layer}.{ours}{m}": f"{block}.{theirs}.{m}" for m in matrices}
    return {f"{ours}.weight": weights[f"{theirs}.weight"] for ours, theirs in names.items()}
