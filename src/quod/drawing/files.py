"""Writes a figure to an SVG, PNG or PDF file."""

import os
from pathlib import Path

from quod.core.errors import InputError
from quod.core.figure import Figure
from quod.drawing.kinds import to_scene
from quod.drawing.svg import to_svg

_SUFFIXES = (".svg", ".png", ".pdf")


def check_destination(path: str | os.PathLike[str]) -> None:
    """Refuse a path that `save` could not write, before any time is spent on solving."""
    file = Path(path)
    if file.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot draw to {file}: the name must end in .svg, .png or .pdf.")
    if not os.path.isdir(file.parent):
        raise InputError(f"Cannot draw to {file}: the folder {file.parent} does not exist.")
    if os.path.isdir(file):
        raise InputError(f"Cannot draw to {file}: it is a folder.")


def save(figure: Figure, path: str | os.PathLike[str]) -> None:
    """The name's ending chooses the format. The picture is dark on white."""
    check_destination(path)
    file = Path(path)
    if file.suffix.lower() == ".svg":
        content = to_svg(figure, background="#fff").encode()
    else:
        from quod.drawing.painter import paint  # Matplotlib takes most of a second to import

        content = paint(to_scene(figure), file.suffix.lower()[1:])
    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot draw to {file}: {error.strerror or error}.") from error
