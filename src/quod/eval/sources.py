"""Where the public data files come from, and downloading them against their pinned hashes."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quod.core.errors import StorageError
from quod.core.files import replacing
from quod.core.trace import Listener, Progress, ignore

_MAX_BYTES = 200 * 2**20
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Source:
    url: str
    sha256: str
    licence: str
    records: int | None


@cache
def sources() -> dict[str, Source]:
    """By each file's path inside a data folder."""
    listed = json.loads(Path(__file__).with_name("sources.json").read_text(encoding="utf-8"))
    return {name: Source(**facts) for name, facts in listed["files"].items()}


def is_intact(path: Path, source: Source) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == source.sha256
    except OSError:
        return False


def download(source: Source, path: Path, listener: Listener = ignore) -> None:
    """Nothing appears at `path` unless it is whole and has the pinned hash."""
    import httpx2

    advice = f"Try again, or save the file yourself as {path}."
    digest, size = hashlib.sha256(), 0
    try:
        with (
            httpx2.stream(
                "GET", source.url, follow_redirects=True, timeout=_TIMEOUT_SECONDS
            ) as got,
            replacing(path) as file,
        ):
            if got.status_code != 200:
                raise StorageError(f"{source.url} answered {got.status_code}. {advice}")
            total = int(got.headers.get("content-length", 0))
            for chunk in got.iter_bytes():
                if (size := size + len(chunk)) > _MAX_BYTES:
                    break
                digest.update(chunk)
                file.write(chunk)
                listener(Progress(f"Downloading {path.name}", size, max(total, size)))
            if digest.hexdigest() != source.sha256:
                raise StorageError(
                    f"The file at {source.url} does not have its pinned SHA-256, "
                    f"so it was not kept. {advice}"
                )
    except httpx2.HTTPError as error:
        raise StorageError(f"Cannot download {source.url}: {error}. {advice}") from None
