"""Paints a scene as PNG or PDF with Matplotlib."""

import io
import warnings

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, Polygon

from quod.drawing.scene import INK, Box, Line, Patch, Scene, Shape

_POINTS_PER_INCH = 72  # so that one unit of the scene is one point
_LONGEST_SIDE = 6000  # pixels
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def paint(scene: Scene, file_format: str) -> bytes:
    inches = (scene.width / _POINTS_PER_INCH, scene.height / _POINTS_PER_INCH)
    page = Figure(figsize=inches)
    axes = page.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    axes.set_xlim(scene.left, scene.left + scene.width)
    axes.set_ylim(scene.top + scene.height, scene.top)
    for order, shape in enumerate(scene.shapes):
        _add(axes, shape, order)
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        dpi = min(2 * _POINTS_PER_INCH, _LONGEST_SIDE / max(inches))
        page.savefig(content, format=file_format, dpi=dpi, facecolor="white")
    return content.getvalue()


def _add(axes: Axes, shape: Shape, order: int) -> None:
    solid = "#1c2230" if shape.colour == INK else shape.colour
    ink = to_rgba(solid, shape.opacity)
    if isinstance(shape, Line):
        xs, ys = zip(*shape.points, strict=True)
        axes.add_artist(
            Line2D(xs, ys, color=ink, linewidth=shape.width, solid_capstyle="round", zorder=order)
        )
    elif isinstance(shape, Patch):
        axes.add_artist(Polygon(shape.points, facecolor=ink, linewidth=0, zorder=order))
    elif isinstance(shape, Box):
        outline = _outline(shape)
        outline.set(facecolor=ink, edgecolor=solid, linewidth=1.5 * shape.outlined, zorder=order)
        axes.add_artist(outline)
    else:
        axes.text(
            shape.x,
            shape.y + 0.35 * shape.size,
            shape.text,
            color=ink,
            fontsize=shape.size * 0.94,  # its DejaVu Sans is wider than a browser's fonts
            fontweight="bold" if shape.bold else "normal",
            horizontalalignment=_ALIGNMENTS[shape.anchor],
            parse_math=False,
            usetex=False,
            zorder=order,
        )


def _outline(box: Box) -> Circle | FancyBboxPatch:
    if box.width == box.height == 2 * box.radius:
        return Circle((box.x + box.radius, box.y + box.radius), box.radius)
    style = f"round,pad=0,rounding_size={box.radius}"
    return FancyBboxPatch((box.x, box.y), box.width, box.height, boxstyle=style)
