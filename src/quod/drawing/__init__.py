"""Draws a result's figure: as terminal text, as inline SVG, or to a file."""

from quod.drawing.files import check_destination, save
from quod.drawing.kinds import to_text
from quod.drawing.svg import to_svg

__all__ = ["check_destination", "save", "to_svg", "to_text"]
