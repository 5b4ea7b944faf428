"""The optional parts of an install, and how to add one."""

import sys
from importlib.util import find_spec

from quod.core.errors import SettingsError

EXTRAS = {
    "ace": ("pycsp3",),
    "cluster": ("distributed",),
    "train": ("torch", "onnx", "safetensors"),
}


def missing_libraries(extra: str) -> list[str]:
    return [library for library in EXTRAS[extra] if not find_spec(library)]


def how_to_install(extra: str) -> str:
    """Names this Python, because the `pip` on the path is not that of run.py's environment."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'In the checkout, run: {python} -m pip install ".[{extra}]"'


def require_extra(extra: str, purpose: str) -> None:
    if missing := missing_libraries(extra):
        raise SettingsError(
            f"{purpose} needs the {extra} extra (missing: {', '.join(missing)}). "
            f"{how_to_install(extra)}"
        )
