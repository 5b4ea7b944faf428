"""Files from the model hub, kept under QUOD_HOME so that later runs need no network.

huggingface_hub supplies addresses, tokens and metadata. The transfer is done here, because its
own downloader discards a partial file when interrupted.
"""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quod.core.deadline import Deadline
from quod.core.errors import ModelError, SettingsError, StorageError
from quod.core.settings import home
from quod.core.trace import Listener, Notice, Progress

# Otherwise the hub's client reports on its surroundings, and fetches a list to do so.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_TIMEOUT_SECONDS = 60
_TRIES_WITHOUT_PROGRESS = 3
_ANNOUNCED_BYTES = 5_000_000
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class HubRefusedError(SettingsError):
    """The hub answered, and will not give this file. Unlike an outage, this lasts."""


def models_folder() -> Path:
    return home() / "models"


def is_repository(name: str) -> bool:
    return bool(_REPOSITORY.fullmatch(name))


def stored_path(repo: str, filename: str) -> Path:
    if not is_repository(repo) or any(part in ("", "..") for part in re.split(r"[/\\]", filename)):
        raise SettingsError(f"{repo}/{filename} is not the name of a file on the model hub.")
    return models_folder() / repo.replace("/", "--") / filename


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def list_files(repo: str) -> list[str]:
    from huggingface_hub import HfApi

    with _hub_errors(repo):
        return HfApi(endpoint=os.environ.get("HF_ENDPOINT")).list_repo_files(repo)


def fetch(repo: str, filename: str, deadline: Deadline, listener: Listener) -> Path:
    """The stored file, downloaded first if need be. The deadline is paused meanwhile."""
    target = stored_path(repo, filename)
    if not target.is_file():
        with deadline.paused(), producing(target, deadline):
            if not target.is_file():
                _download(repo, filename, target, deadline, listener)
    return target


@contextmanager
def producing(target: Path, deadline: Deadline) -> Iterator[None]:
    """Be the only process that writes this file."""
    from filelock import FileLock, Timeout

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{target}.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                deadline.enforce()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise StorageError(
            f"Cannot write {target}: {error.strerror or error}. "
            "Free some space there, or set QUOD_HOME to another folder."
        ) from None


@contextmanager
def _hub_errors(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The hub's client raises its own errors and those of whichever HTTP library it uses.
        response = getattr(error, "response", None)
        status = getattr(response, "status_code", None)
        if status in (401, 403, 404):
            raise HubRefusedError(
                f"The model hub will not give {what} (HTTP {status}). Check the name; "
                "a gated model also needs HF_TOKEN."
            ) from None
        cause = f"HTTP {status}" if status else str(error) or type(error).__name__
        raise ModelError(
            f"Cannot reach the model hub for {what} ({cause}). Check the network and try again; "
            "what has been downloaded is kept."
        ) from None


def _download(
    repo: str, filename: str, target: Path, deadline: Deadline, listener: Listener
) -> None:
    import httpx
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    what = f"{repo}/{filename}"
    url = hf_hub_url(repo, filename, endpoint=os.environ.get("HF_ENDPOINT"))
    with _hub_errors(what):
        metadata = get_hf_file_metadata(url, timeout=_TIMEOUT_SECONDS)
    size, etag = metadata.size or 0, metadata.etag or ""
    # The version is in the name, so that pieces of two versions are never joined.
    version = hashlib.sha256(etag.encode()).hexdigest()[:12]
    partial = target.with_name(f"{target.name}.{version}.part")
    partial.touch()
    missing = size - partial.stat().st_size
    if shutil.disk_usage(target.parent).free < missing:
        raise OSError(f"{what} needs {size_in_words(missing)} of free space")
    if size >= _ANNOUNCED_BYTES:
        verb = "Downloading" if missing == size else "Resuming the download of"
        listener(Notice(f"{verb} {what} ({size_in_words(size)}), once, to {target.parent}."))
    fruitless = 0
    while not size or partial.stat().st_size < size:
        before = partial.stat().st_size
        try:
            _append(url, partial, Progress(filename, before, size), deadline, listener)
            if not size:
                break
            fault: Exception = ConnectionError("the file came short")
        except httpx.HTTPError as error:
            fault = error
        fruitless = 0 if partial.stat().st_size > before else fruitless + 1
        if fruitless == _TRIES_WITHOUT_PROGRESS:
            with _hub_errors(what):
                raise fault
        time.sleep(fruitless / 2)
    if (size and partial.stat().st_size != size) or not _matches(partial, etag):
        partial.unlink()
        raise ModelError(f"The download of {what} was damaged and has been removed. Try again.")
    partial.replace(target)


def _append(
    url: str, partial: Path, start: Progress, deadline: Deadline, listener: Listener
) -> None:
    import httpx
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
    if start.done:
        headers["Range"] = f"bytes={start.done}-"
    # httpx drops the token when a redirect leaves the hub.
    with httpx.stream(
        "GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
    ) as response:
        response.raise_for_status()
        shown = 0.0
        with partial.open("ab" if response.status_code == 206 else "wb") as file:
            for chunk in response.iter_bytes():
                file.write(chunk)
                due = time.monotonic() - shown > 0.2 or file.tell() == start.total
                if due and start.total >= _ANNOUNCED_BYTES:
                    shown = time.monotonic()
                    listener(Progress(start.label, file.tell(), start.total))
                deadline.enforce()


def _matches(path: Path, etag: str) -> bool:
    """The hub tags a large file with its SHA-256; other tags cannot be tested."""
    if not re.fullmatch(r"[0-9a-f]{64}", etag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == etag
