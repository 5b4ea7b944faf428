"""Finds the GGUF file for a model's name, downloading or converting it the first time."""

import json
import re
from contextlib import suppress
from pathlib import Path

from quod.core.deadline import Deadline
from quod.core.errors import SettingsError
from quod.core.trace import Listener, Notice
from quod.models import download

DEFAULT = "Qwen/Qwen3-4B-GGUF"
DEFAULT_FILE = "Qwen3-4B-Q4_K_M.gguf"
FALLBACK = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_CHOICE_VERSION = 1
_PREFERRED = ("q4_k_m", "q5_k_m", "q4_0", "q8_0")
_CHECKPOINT_TEXT = ("config.json", "tokenizer.json", "tokenizer_config.json")
_CHECKPOINT_WEIGHTS = "model.safetensors"
_SHARD = re.compile(r"-(\d{5})-of-(?!00000)(\d{5})\.gguf$")


def _choice_path() -> Path:
    return download.models_folder() / "default.json"


def refusal() -> str | None:
    """Why the fallback stands in for the default, if it does."""
    try:
        return str(json.loads(_choice_path().read_text(encoding="utf-8"))["refusal"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def retry_default(deadline: Deadline, listener: Listener) -> None:
    """The fallback stays in force unless the default really arrives."""
    obtain(DEFAULT, deadline, listener)
    _choice_path().unlink(missing_ok=True)


def default_name() -> str:
    return FALLBACK if refusal() else DEFAULT


def stored(name: str) -> Path | None:
    """The model's file, if it is here already."""
    with suppress(OSError, ValueError, RuntimeError):  # it cannot be a file's name
        if (path := Path(name).expanduser()).is_file():
            return path
    repo, filename = _split(name)
    folder = download.stored_path(repo, "any").parent
    here = [file.relative_to(folder).as_posix() for file in folder.rglob("*.gguf")]
    chosen = filename or _choose(here)
    if chosen and all(part in here for part in _parts(chosen)):
        return folder / chosen
    return None


def obtain(name: str | None, deadline: Deadline, listener: Listener) -> tuple[str, Path]:
    """The model's name and file. None asks for the default."""
    chosen = name or default_name()
    try:
        return chosen, stored(chosen) or _from_hub(chosen, deadline, listener)
    except download.HubRefusedError as error:
        if name or chosen != DEFAULT:
            raise
        with download.producing(_choice_path(), deadline):
            choice = {"version": _CHOICE_VERSION, "refusal": str(error).split(". ")[0]}
            _choice_path().write_text(json.dumps(choice), encoding="utf-8")
    listener(
        Notice(
            f"{refusal()}, so Quod uses {FALLBACK} from now on. "
            "`quod doctor --retry-default` tries the default again."
        )
    )
    return obtain(None, deadline, listener)


def _split(name: str) -> tuple[str, str | None]:
    """`owner/repository`, or that followed by `/` or `:` and a file in it."""
    if name == DEFAULT:
        return DEFAULT, DEFAULT_FILE
    match = re.fullmatch(r"([^/:]+/[^/:]+)(?:[/:](.+\.gguf))?", name)
    if match and download.is_repository(match[1]) and not match[1].endswith(".gguf"):
        return match[1], match[2]
    raise SettingsError(
        f"The model {name!r} is neither a GGUF file here nor a hub repository (owner/name). "
        "For a provider's model, give --provider too."
    )


def _choose(files: list[str]) -> str | None:
    models = sorted(f for f in files if f.endswith(".gguf") and "mmproj" not in f.lower())
    preferred = (f for quantisation in _PREFERRED for f in models if quantisation in f.lower())
    return next(preferred, models[0] if models else None)


def _parts(filename: str) -> list[str]:
    shard = _SHARD.search(filename)
    if not shard:
        return [filename]
    stem, count = filename[: shard.start()], int(shard[2])
    return [f"{stem}-{number:05}-of-{count:05}.gguf" for number in range(1, count + 1)]


def _from_hub(name: str, deadline: Deadline, listener: Listener) -> Path:
    repo, filename = _split(name)
    with deadline.paused():
        files = [filename] if filename else download.list_files(repo, deadline)
        if chosen := _choose(files):
            paths = [download.fetch(repo, part, deadline, listener) for part in _parts(chosen)]
            return paths[0]
        if not {*_CHECKPOINT_TEXT, _CHECKPOINT_WEIGHTS} <= set(files):
            raise SettingsError(f"{repo} has no GGUF file. Name a repository of GGUF files.")
        return _converted(repo, deadline, listener)


def _converted(repo: str, deadline: Deadline, listener: Listener) -> Path:
    from quod.models import convert

    target = download.stored_path(repo, f"{repo.split('/')[1]}-Q8_0.gguf")
    with download.producing(target, deadline, listener):
        if not target.is_file():
            for filename in _CHECKPOINT_TEXT:
                download.fetch(repo, filename, deadline, listener)
            convert.require_convertible(repo, target.parent)
            checkpoint = download.fetch(repo, _CHECKPOINT_WEIGHTS, deadline, listener)
            listener(Notice(f"Converting {repo} to GGUF, once."))
            convert.convert(target.parent, target, deadline, listener)
            checkpoint.unlink()
    return target
