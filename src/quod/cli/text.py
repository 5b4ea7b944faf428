"""Text on its way to a terminal."""

import json
import os
import re
import shutil
from typing import Any, TextIO

# Control codes and direction overrides in a problem or a model's reply could redraw the screen.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36}


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def styled(text: str, style: str, stream: TextIO) -> str:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{_CODES[style]}m{harmless(text)}\x1b[0m" if coloured else harmless(text)


def width() -> int:
    return max(40, shutil.get_terminal_size((100, 24)).columns)


def one_line(text: str, room: int) -> str:
    line = harmless(" ".join(text[: 4 * room].split()))
    return line if len(line) <= room else f"{line[: room - 1]}…"


def print_json(data: Any) -> None:
    print(json.dumps(data), flush=True)
