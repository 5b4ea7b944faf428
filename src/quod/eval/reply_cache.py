"""Model replies on disk, so that a run can be repeated without the model writing again."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from quod.core.files import replacing
from quod.models.base import Channel, Reply, Request, ToolCall, Usage

_SCHEMA = 1


@dataclass
class Entry:
    """The text as it streamed. There is no reply if the reader of the stream cut it short."""

    pieces: list[tuple[Channel, str]]
    reply: Reply | None = None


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

    def get(self, key: str) -> Entry | None:
        """A damaged entry is a miss."""
        try:
            stored = json.loads(self._path(key).read_bytes())
            entry = Entry([(channel, text) for channel, text in stored["pieces"]])
            if reply := stored["reply"]:
                calls = [ToolCall(**call) for call in reply["tool_calls"]]
                entry.reply = Reply(
                    **{**reply, "tool_calls": calls, "usage": Usage(**reply["usage"])}
                )
        except (OSError, ValueError, TypeError, KeyError):
            return None
        return entry

    def put(self, key: str, entry: Entry) -> None:
        reply = entry.reply and asdict(replace(entry.reply, native=None))
        with replacing(self._path(key)) as file:
            file.write(json.dumps({"pieces": entry.pieces, "reply": reply}).encode())

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"
