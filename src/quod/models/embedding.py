"""Sentence embeddings from a small ONNX model, on the CPU."""

import threading
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from quod.core.deadline import Deadline
from quod.core.errors import ModelError, SettingsError
from quod.core.trace import Listener, ignore
from quod.models.download import fetch, stored_path
from quod.models.onnx_sessions import session_opener

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_MAX_TOKENS = 128
# So that a batch on a machine with no network does not wait for the hub once for each problem.
_RETRY_SECONDS = 300

Vector = NDArray[np.float32]

_loaded: dict[Path, "Embedder"] = {}
_failures: dict[Path, tuple[float, str]] = {}
_loading = threading.Lock()


class Embedder:
    """Safe to call from many threads."""

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        open_session = session_opener()
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = open_session(weights)
        except Exception as error:  # neither library has a narrower base class
            raise ModelError(
                f"The embedding model is damaged. Delete {tokenizer.parent} to download it again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def embed(self, text: str) -> Vector:
        """A unit vector. One text at a time, since quantised results depend on the batch."""
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids])
        inputs = {
            "input_ids": ids.astype(np.int64),
            "attention_mask": np.ones(ids.shape, np.int64),
            "token_type_ids": np.zeros(ids.shape, np.int64),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


def open_embedder(deadline: Deadline, listener: Listener = ignore) -> Embedder:
    """Downloads the model on first use. Raises ModelError or StorageError if it cannot."""
    place = stored_path(REPOSITORY, WEIGHTS).resolve()
    if place in _loaded:
        return _loaded[place]
    when, reason = _failures.get(place, (0.0, ""))
    if reason and time.monotonic() < when + _RETRY_SECONDS:
        raise ModelError(reason)
    try:
        files = [fetch(REPOSITORY, name, deadline, listener) for name in (WEIGHTS, _TOKENIZER)]
    except (ModelError, SettingsError) as error:
        _failures[place] = time.monotonic(), str(error)
        raise ModelError(str(error)) from None
    with _loading:
        if place not in _loaded:
            _loaded[place] = Embedder(*files)
    return _loaded[place]
