"""Model replies on disk, so that a run can be repeated without the model writing again."""

import hashlib
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from quod.eval.files import write_json
from quod.models.base import Reply, Request, ToolCall, Usage

_SCHEMA = 1


class ReplyCache:
    """One file for each reply, so any number of processes can share a folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / f"v{_SCHEMA}"

    @staticmethod
    def key(model: list[Any], request: Request) -> str:
        messages = [replace(message, native=None) for message in request.messages]
        fields = asdict(replace(request, messages=messages, style=""))
        # Unset fields are left out, so that a new one does not empty the cache.
        used = {name: value for name, value in fields.items() if value or name == "seed"}
        return hashlib.sha256(json.dumps([model, used], sort_keys=True).encode()).hexdigest()

    def get(self, key: str) -> Reply | None:
        """A damaged entry is a miss."""
        try:
            stored = json.loads(self._path(key).read_bytes())
            calls = [ToolCall(**call) for call in stored["tool_calls"]]
            return Reply(**{**stored, "tool_calls": calls, "usage": Usage(**stored["usage"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def put(self, key: str, reply: Reply) -> None:
        write_json(self._path(key), asdict(replace(reply, native=None)))

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"
