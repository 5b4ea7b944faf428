"""The stored embeddings of the rules' texts. Only a text that is new is embedded."""

import hashlib
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from quod.core.deadline import Deadline
from quod.core.errors import StorageError
from quod.core.files import replacing
from quod.core.settings import home
from quod.models.download import producing
from quod.models.embedding import REPOSITORY, WEIGHTS, Embedder, Vector

_VERSION = 1


def vectors_path() -> Path:
    return home() / "knowledge" / "index.npz"


def embed_all(texts: Sequence[str], embedder: Embedder, deadline: Deadline) -> Vector:
    """One row for each text. Of several processes that start together, one does the work.

    The deadline is paused meanwhile.
    """
    keys = [_key(text) for text in texts]
    known = _load()

    def fill() -> None:
        for key, text in zip(keys, texts, strict=True):
            if key not in known:
                deadline.enforce()
                known[key] = embedder.embed(text)

    if not known.keys() >= set(keys):
        # A home that cannot be written costs time, not hints.
        with deadline.paused():
            with suppress(StorageError), producing(vectors_path(), deadline):
                known |= _load()
                try:
                    fill()
                finally:  # a build that is stopped is resumed by the next
                    _save({key: known[key] for key in keys if key in known})
            fill()
    return np.stack([known[key] for key in keys])


def _key(text: str) -> str:
    return hashlib.sha256(f"{REPOSITORY}/{WEIGHTS}\n{text}".encode()).hexdigest()[:24]


def _load() -> dict[str, Vector]:
    try:
        with vectors_path().open("rb") as file, np.load(file) as stored:
            if stored["version"] == _VERSION:
                return dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        pass  # missing or damaged, so it is built again
    return {}


def _save(known: dict[str, Vector]) -> None:
    with replacing(vectors_path()) as file:
        np.savez(file, version=_VERSION, keys=list(known), vectors=np.array(list(known.values())))
