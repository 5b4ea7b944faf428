"""Files from the model hub, kept under QUOD_HOME so that later runs need no network.

huggingface_hub supplies addresses, tokens and metadata. The transfer is done here, because its
own downloader discards a partial file when interrupted.
"""

import glob
import hashlib
import math
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from quod.core.deadline import Deadline, abandonable
from quod.core.errors import ModelError, OutOfTimeError, SettingsError, StorageError
from quod.core.settings import home
from quod.core.trace import Listener, Notice, Progress, ignore

# Otherwise the hub's client reports on its surroundings, and fetches a list to do so.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_TIMEOUT_SECONDS = 60
_TRIES_WITHOUT_PROGRESS = 3
_PAUSE_SECONDS = 0.5
_ANNOUNCED_BYTES = 5_000_000
_REPOSITORY = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)


class HubRefusedError(SettingsError):
    """The hub answered, and will not give this file. Unlike an outage, this lasts."""


def models_folder() -> Path:
    return home() / "models"


def is_repository(name: str) -> bool:
    return bool(_REPOSITORY.fullmatch(name))


def stored_path(repo: str, filename: str) -> Path:
    parts = re.split(r"[/\\]", filename)
    if not is_repository(repo) or not filename.isprintable() or {"", ".."} & set(parts):
        raise SettingsError(f"{repo}/{filename} is not the name of a file on the model hub.")
    return models_folder() / repo.replace("/", "--") / filename


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def list_files(repo: str, deadline: Deadline) -> list[str]:
    from huggingface_hub import HfApi

    hub = HfApi(endpoint=os.environ.get("HF_ENDPOINT"))
    with _hub_errors(repo):
        return abandonable(lambda: hub.list_repo_files(repo), deadline)


def fetch(repo: str, filename: str, deadline: Deadline, listener: Listener) -> Path:
    """The stored file, downloaded first if need be. The deadline is paused meanwhile."""
    target = stored_path(repo, filename)
    if not target.is_file():
        with deadline.paused(), producing(target, deadline, listener):
            if not target.is_file():
                _download(repo, filename, target, deadline, listener)
    return target


@contextmanager
def producing(target: Path, deadline: Deadline, listener: Listener = ignore) -> Iterator[None]:
    """Be the only process that writes this file."""
    from filelock import FileLock, Timeout

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{target}.lock")
        announced = False
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                if not announced:
                    listener(Notice(f"Waiting for another Quod, which is fetching {target.name}."))
                announced = True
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
    except OutOfTimeError:
        raise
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
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    what = f"{repo}/{filename}"
    with _hub_errors(what):
        url = hf_hub_url(repo, filename, endpoint=os.environ.get("HF_ENDPOINT"))
        metadata = abandonable(
            lambda: get_hf_file_metadata(url, timeout=_TIMEOUT_SECONDS), deadline
        )
        if not (etag := metadata.etag):
            raise ConnectionError("something else answered, such as a network's sign-in page")
    size = metadata.size or 0
    partial = _partial_file(target, etag)
    missing = size - partial.stat().st_size
    if shutil.disk_usage(target.parent).free < missing:
        raise OSError(f"{what} needs {size_in_words(missing)} of free space")
    if size >= _ANNOUNCED_BYTES:
        verb = "Downloading" if missing == size else "Resuming the download of"
        where = f"once, to {target.parent}. If it is stopped, the next run goes on from there"
        listener(Notice(f"{verb} {what} ({size_in_words(size)}), {where}."))
    # A stalled connection blocks its reader, so that has a thread, which this deadline stops.
    wanted = deadline.within(math.inf)
    transfer = _Transfer(what, url, partial, size, wanted, listener, label=filename)
    try:
        abandonable(transfer.run, deadline)
    finally:
        wanted.cancel()
    whole = not size or partial.stat().st_size == size
    if not whole or not abandonable(lambda: _matches(partial, etag), deadline):
        partial.unlink()
        raise ModelError(f"The download of {what} was damaged and has been removed. Try again.")
    partial.replace(target)


def _partial_file(target: Path, etag: str) -> Path:
    """The version is in the name, so that pieces of two versions are never joined."""
    version = hashlib.sha256(etag.encode()).hexdigest()[:12]
    partial = target.with_name(f"{target.name}.{version}.part")
    for piece in target.parent.glob(f"{glob.escape(target.name)}.{'?' * len(version)}.part"):
        if piece != partial:
            piece.unlink()
    partial.touch()
    return partial


@dataclass
class _Transfer:
    what: str
    url: str
    partial: Path
    size: int  # 0 if the hub does not say
    deadline: Deadline
    listener: Listener
    label: str

    def run(self) -> None:
        import httpx2

        fruitless = 0
        furthest = self.partial.stat().st_size
        while not self.size or self.partial.stat().st_size < self.size:
            try:
                self._append()
                if not self.size:
                    return
                fault: Exception = ConnectionError("the file came short")
            except httpx2.HTTPError as error:
                fault = error
            self.deadline.enforce()
            reached = self.partial.stat().st_size
            fruitless = 0 if reached > furthest else fruitless + 1
            furthest = max(furthest, reached)
            if fruitless == _TRIES_WITHOUT_PROGRESS:
                with _hub_errors(self.what):
                    raise fault
            time.sleep(fruitless * _PAUSE_SECONDS)

    def _append(self) -> None:
        import httpx2
        from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

        headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
        if done := self.partial.stat().st_size:
            headers["Range"] = f"bytes={done}-"
        # httpx2 drops the token when a redirect leaves the hub.
        with httpx2.stream(
            "GET", self.url, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
        ) as response:
            response.raise_for_status()
            self.deadline.enforce()
            shown = 0.0
            with self.partial.open("ab" if response.status_code == 206 else "wb") as file:
                for chunk in response.iter_bytes():
                    self.deadline.enforce()  # once abandoned, the file may be another's to write
                    file.write(chunk)
                    file.flush()
                    if 0 < self.size < file.tell():
                        return
                    due = time.monotonic() - shown > 0.2 or file.tell() == self.size
                    if due and self.size >= _ANNOUNCED_BYTES:
                        shown = time.monotonic()
                        self.listener(Progress(self.label, file.tell(), self.size))


def _matches(path: Path, etag: str) -> bool:
    """The hub tags a large file with its SHA-256; other tags cannot be tested."""
    if not re.fullmatch(r"[0-9a-f]{64}", etag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == etag
