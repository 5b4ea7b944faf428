"""The trained T5 models: where they are kept, and running their int8 graphs without torch."""

import json
import os
import threading
from pathlib import Path
from typing import Any

from quod.core.deadline import Deadline
from quod.core.errors import SettingsError
from quod.core.settings import Settings, home
from quod.models.base import OnText, Reply, Request
from quod.models.onnx_sessions import session_opener

ROLES = ("decomposer", "planner")
SCHEMA = 1
MANIFEST = "model.json"  # written last, so a folder that has one is whole
ENCODER, DECODER, TOKENIZER = "encoder.onnx", "decoder.onnx", "tokenizer.json"

_loaded: dict[Path, tuple[int, "Runtime"]] = {}
_loading = threading.Lock()


def t5_folder(settings: Settings) -> Path:
    """It holds a folder for each role."""
    return Path(settings.t5_dir).expanduser() if settings.t5_dir else home() / "models" / "t5"


def trained_roles(settings: Settings) -> list[str]:
    return [role for role in ROLES if os.path.isfile(t5_folder(settings) / role / MANIFEST)]


def usable_roles(settings: Settings, wanted: str | None = None) -> list[str]:
    """Never empty: raises SettingsError, which says how to train."""
    if wanted and wanted not in ROLES:
        raise SettingsError(
            f"With --provider t5, --model is {' or '.join(ROLES)}, not {wanted!r}. "
            "QUOD_T5_DIR chooses their folder."
        )
    names = [wanted] if wanted else ROLES
    if roles := [role for role in trained_roles(settings) if role in names]:
        return roles
    commands = " or ".join(f"`quod train {role}`" for role in names)
    raise SettingsError(
        f"There is no trained T5 {wanted or 'model'} in {t5_folder(settings)}. Make one with "
        f"{commands}, or set QUOD_T5_DIR to the folder that was given as --output."
    )


class Runtime:
    """One exported model. Safe to call from many threads."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        open_session = session_opener()
        self.role = folder.name
        self.advice = f"`quod train {self.role}` exports it again."
        try:
            manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            self.schema, self.symbols = manifest["schema"], tuple(manifest["symbols"])
            self.named = bool(manifest["named"])
            self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._encoder, self._decoder = (open_session(folder / n) for n in (ENCODER, DECODER))
        except Exception as error:  # neither library has a narrower base class
            raise SettingsError(f"The T5 model in {folder} is damaged. {self.advice}") from error

    def encode(self, **inputs: Any) -> Any:
        """The memory, the mentions and the embeddings: see `training.export`."""
        return self._encoder.run(None, inputs)

    def decode(self, **inputs: Any) -> Any:
        """The next token's scores, and the past for the step after."""
        return self._decoder.run(None, inputs)


def open_runtime(folder: Path) -> Runtime:
    """Loaded once, and again after each new export."""
    with _loading:
        stamp = (folder / MANIFEST).stat().st_mtime_ns
        if folder not in _loaded or _loaded[folder][0] != stamp:
            _loaded[folder] = stamp, Runtime(folder)
        return _loaded[folder][1]


class NoChat:
    """What `open_model` gives for this provider. The pipeline runs the models themselves."""

    name = "t5"
    grammars = False

    def __init__(self, settings: Settings) -> None:
        usable_roles(settings, settings.model)

    def complete(
        self, request: Request, deadline: Deadline, on_text: OnText | None = None
    ) -> Reply:
        raise SettingsError("The T5 models only write plans for Quod, and cannot answer a prompt.")
