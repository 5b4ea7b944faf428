"""The few shapes that every figure is laid out in, so that SVG, PNG and PDF look alike."""

import colorsys
from dataclasses import dataclass, field
from typing import Literal

from quod.drawing.labels import columns, wrap

XY = tuple[float, float]

INK = "currentColor"
# Mid tones, each with a contrast of at least 3:1 on white and on near-black.
_PALETTE = (
    "#3b7ddd", "#d9682a", "#22996b", "#b25bc9", "#d64a6a",
    "#1798ab", "#a88a12", "#7d74e0", "#6b9a2a", "#a3765a",
)  # fmt: skip
_CHARACTER_WIDTH = 0.58  # of the font size, on average, in the wider common sans-serif fonts
_MARGIN = 16
_TITLE_SIZE = 15
_NOTE_SIZE = 12


def colour(number: int) -> str:
    """Numbers past the palette get further hues, a golden angle apart."""
    if 0 <= number < len(_PALETTE):
        return _PALETTE[number]
    red, green, blue = colorsys.hls_to_rgb(number * 0.381966 % 1, 0.5, 0.55)
    return f"#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"


def text_width(text: str, size: float) -> float:
    return columns(text) * size * _CHARACTER_WIDTH


@dataclass
class Line:
    points: list[XY]
    colour: str = INK
    width: float = 1
    opacity: float = 1


@dataclass
class Patch:
    """A filled polygon."""

    points: list[XY]
    colour: str = INK
    opacity: float = 1


@dataclass
class Box:
    """A filled rectangle; with equal sides and a radius of half a side, a disc."""

    x: float
    y: float
    width: float
    height: float
    colour: str = INK
    opacity: float = 1
    radius: float = 0
    outlined: bool = False


@dataclass
class Text:
    """One line, centred vertically on `y`."""

    x: float
    y: float
    text: str
    size: float = 13
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = INK
    opacity: float = 1
    bold: bool = False


Shape = Line | Patch | Box | Text


def disc(centre: XY, radius: float, fill: str, opacity: float = 1, outlined: bool = False) -> Box:
    x, y = centre
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, opacity, radius, outlined)


@dataclass
class Scene:
    """Shapes in pixels, with y growing downwards. `description` is for a screen reader."""

    width: float
    height: float
    description: str
    shapes: list[Shape] = field(default_factory=list)
    note: str = ""
    left: float = 0
    top: float = 0

    def framed(self, title: str) -> "Scene":
        """This scene with a margin, the title above and the note below."""
        wanted = max(text_width(title, _TITLE_SIZE * 1.1), text_width(self.note, _NOTE_SIZE))
        width = max(self.width, min(wanted, 420))
        room = int(width / text_width("x", _TITLE_SIZE * 1.1)) + 1
        heading = wrap(title, room, 3) if title else []
        footing = wrap(self.note, int(room * 1.3), 3) if self.note else []
        above = 21 * len(heading) + 10 * bool(heading)
        below = 17 * len(footing) + 8 * bool(footing)
        middle = self.width / 2
        shapes = list(self.shapes)
        for row, line in enumerate(heading):
            shapes.append(Text(middle, 21 * row + 9 - above, line, _TITLE_SIZE, bold=True))
        for row, line in enumerate(footing):
            shapes.append(Text(middle, self.height + 17 * row + 17, line, _NOTE_SIZE, opacity=0.75))
        return Scene(
            width + 2 * _MARGIN,
            self.height + above + below + 2 * _MARGIN,
            f"{self.description} {self.note}".strip(),
            shapes,
            left=middle - width / 2 - _MARGIN,
            top=-above - _MARGIN,
        )
