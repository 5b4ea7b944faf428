"""Writes a trained network as two int8 ONNX graphs, which `quod.models.t5` runs."""

import json
import logging
import os
import shutil
import tempfile
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from quod.models import t5
from quod.training.network import Network, Pair
from quod.translate.t5.plans import SYMBOLS

_OPSET = 17
# Keys and values travel stacked, as (2 * layers, drafts, heads, tokens, size).
_AXES = {
    "text": {1: "length"},
    "positions": {1: "mentions"},
    "ranks": {1: "mentions"},
    "embedded": {0: "drafts"},
    "roles": {0: "drafts"},
    "used": {0: "drafts", 2: "mentions"},
    "past": {1: "drafts", 3: "written"},
    "memory": {3: "length"},
    "mentions": {1: "mentions"},
}


class _Pieces(nn.Module):
    """Embeddings in int8 with a scale for each row; T5's differ too much to share one."""

    rows: Tensor
    scales: Tensor

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", weight.abs().amax(1, keepdim=True) / 127)
        self.register_buffer("rows", (weight / self.scales).round().to(torch.int8))

    def forward(self, text: Tensor) -> Tensor:
        return self.rows[text].float() * self.scales[text]


class _Encoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network, self.pieces = network, _Pieces(network.pieces.weight)

    def forward(self, text: Tensor, positions: Tensor, ranks: Tensor) -> tuple[Tensor, ...]:
        states = self.network.read(self.pieces(text), 0.0)
        memories, mentions, embeddings = self.network.encode(states, 0.0, positions, ranks)
        return _stacked(memories), mentions, embeddings


class _Decoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        embedded: Tensor,
        roles: Tensor,
        used: Tensor,
        past: Tensor,
        memory: Tensor,
        mentions: Tensor,
    ) -> tuple[Tensor, ...]:
        layers = range(0, 2 * len(self.network.decoder), 2)
        memories, pasts = ([(stack[n], stack[n + 1]) for n in layers] for stack in (memory, past))
        states, pairs = self.network.decode(embedded, roles, memories, 0.0, pasts)
        return self.network.score(states, mentions, used), _stacked(pairs)


def _stacked(pairs: list[Pair]) -> Tensor:
    return torch.stack([tensor for pair in pairs for tensor in pair])


@torch.no_grad()
def export(network: Network, tokenizer: Path, named: bool, folder: Path) -> None:
    """An earlier export stays usable until the new one is whole."""
    network = network.cpu().eval()
    encoder = _Encoder(network)
    question = {"text": torch.ones(1, 7).long()}
    question |= {name: torch.zeros(1, 5).long() for name in ("positions", "ranks")}
    memory, mentions, embeddings = encoder(**question)
    drafts = {
        "embedded": embeddings[0, :3, None],
        "roles": torch.zeros(3, 1).long(),
        "used": torch.zeros(3, 1, 5),
        "past": memory[..., :2, :].repeat(1, 3, 1, 1, 1),
        "memory": memory,
        "mentions": mentions,
    }
    manifest = {"schema": t5.SCHEMA, "named": named, "symbols": SYMBOLS}
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        _write(encoder, question, scratch / t5.ENCODER)
        _write(_Decoder(network), drafts, scratch / t5.DECODER)
        shutil.copyfile(tokenizer, scratch / t5.TOKENIZER)
        (scratch / t5.MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
        (folder / t5.MANIFEST).unlink(missing_ok=True)
        for file in (t5.ENCODER, t5.DECODER, t5.TOKENIZER, t5.MANIFEST):
            (scratch / file).replace(folder / file)


def _write(graph: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from onnxruntime.quantization import quantize_dynamic

    exact = path.with_name("float.onnx")
    # Both libraries advise other routes, which need more packages and several times as long.
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                graph.eval(),
                tuple(inputs.values()),
                exact,
                input_names=list(inputs),
                dynamic_axes={name: _AXES[name] for name in inputs},
                opset_version=_OPSET,
                dynamo=False,
            )
            # Full-range weights overflow the 16-bit sums of a processor without VNNI.
            quantize_dynamic(exact, path, ["MatMul"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
