"""Converts a SmolLM2 checkpoint from safetensors to GGUF at Q8_0, a tensor at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from quod.core.deadline import Deadline
from quod.core.errors import SettingsError
from quod.core.trace import Listener, Progress

_Q8_0 = gguf.GGMLQuantizationType.Q8_0
_STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}


@dataclass(frozen=True)
class _Tensor:
    name: str
    dtype: str
    shape: tuple[int, ...]
    offset: int


def require_convertible(repo: str, folder: Path) -> None:
    """Other tokenizers and position scalings would convert without an error, and write nonsense."""
    config, tokenizer = _load(folder, "config.json"), _load(folder, "tokenizer.json")
    splitters = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if (
        config.get("architectures") != ["LlamaForCausalLM"]
        or config.get("rope_scaling")
        or [splitter["type"] for splitter in splitters] != ["Digits", "ByteLevel"]
    ):
        raise SettingsError(
            f"{repo} has no GGUF file, and Quod converts only SmolLM2 checkpoints itself. "
            f"Name a repository of GGUF files; they often end in -GGUF."
        )


def convert(folder: Path, target: Path, deadline: Deadline, listener: Listener) -> None:
    partial = target.with_suffix(".part")
    try:
        _write(folder, partial, target, deadline, listener)
        partial.replace(target)
    except (ValueError, LookupError, TypeError) as error:
        raise _damaged(folder) from error
    finally:
        partial.unlink(missing_ok=True)  # a conversion starts afresh, so its piece only takes space


def _damaged(folder: Path) -> SettingsError:
    return SettingsError(f"The checkpoint in {folder} is damaged. Delete it to download it again.")


def _write(
    folder: Path, partial: Path, target: Path, deadline: Deadline, listener: Listener
) -> None:
    config = _load(folder, "config.json")
    weights = folder / "model.safetensors"
    tensors = list(_tensors(weights))
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(partial, "llama")
    try:
        _describe_network(writer, config, target.stem)
        _describe_tokenizer(writer, folder, config["vocab_size"])
        for tensor in tensors:
            name = names.get_name(tensor.name, try_suffixes=(".weight", ".bias"))
            if len(tensor.shape) == 1:
                writer.add_tensor_info(name, tensor.shape, np.float32, 4 * tensor.shape[0])
            else:
                rows, width = gguf.quant_shape_to_byte_shape(tensor.shape, _Q8_0)
                writer.add_tensor_info(name, (rows, width), np.uint8, rows * width, _Q8_0)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        total = weights.stat().st_size
        for tensor in tensors:
            deadline.enforce()
            listener(Progress(target.name, tensor.offset, total))
            values = _values(weights, tensor, config)
            writer.write_tensor_data(values if values.ndim == 1 else gguf.quantize(values, _Q8_0))
        listener(Progress(target.name, total, total))
    finally:
        writer.close()


def _load(folder: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / name).read_text(encoding="utf-8")))
    except (ValueError, TypeError):
        raise _damaged(folder) from None


def _tensors(path: Path) -> Iterator[_Tensor]:
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(min(length, path.stat().st_size)))
    header.pop("__metadata__", None)
    for name, entry in sorted(header.items(), key=lambda item: item[1]["data_offsets"]):
        offset = 8 + length + entry["data_offsets"][0]
        yield _Tensor(name, entry["dtype"], tuple(entry["shape"]), offset)


def _values(path: Path, tensor: _Tensor, config: dict[str, Any]) -> NDArray[np.float32]:
    count = int(np.prod(tensor.shape))
    stored = np.fromfile(path, _STORED_AS[tensor.dtype], count, offset=tensor.offset)
    if tensor.dtype == "BF16":  # the upper half of a float32
        stored = (stored.astype(np.uint32) << 16).view(np.float32)
    values = stored.astype(np.float32, copy=False).reshape(tensor.shape)
    for projection, heads in (("q_proj", "num_attention_heads"), ("k_proj", "num_key_value_heads")):
        if projection in tensor.name:
            # llama.cpp rotates neighbouring pairs; the checkpoint pairs each head's two halves.
            halves = values.reshape(config[heads], 2, -1, *tensor.shape[1:])
            return halves.swapaxes(1, 2).reshape(tensor.shape)
    return values


def _describe_network(writer: Any, config: dict[str, Any], name: str) -> None:
    writer.add_name(name)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_tokenizer(writer: Any, folder: Path, size: int) -> None:
    tokenizer = _load(folder, "tokenizer.json")
    tokens = [f"[PAD{number}]" for number in range(size)]
    kinds = [gguf.TokenType.UNUSED] * size
    for token, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    special = gguf.SpecialVocab(folder, load_merges=True)  # also the model's own chat template
    special.add_special_token["bos"] = False
    special.add_to_gguf(writer, quiet=True)
