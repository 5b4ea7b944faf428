"""SVG with presentation attributes only, so that a strict content security policy admits it."""

from html import escape

from quod.core.figure import Figure
from quod.drawing.kinds import to_scene
from quod.drawing.labels import fit
from quod.drawing.scene import XY, Box, Line, Patch, Shape

_FONTS = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
_LONGEST_DESCRIPTION = 1000


def to_svg(figure: Figure, background: str | None = None) -> str:
    """One `<svg>` element. Its ink is the page's text colour, so it suits light and dark."""
    scene = to_scene(figure)
    name = escape(fit(figure["title"] or figure["kind"], _LONGEST_DESCRIPTION))
    description = escape(fit(scene.description, _LONGEST_DESCRIPTION))
    frame = (scene.left, scene.top, scene.width, scene.height)
    shapes = [Box(*frame, background), *scene.shapes] if background else scene.shapes
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{name}. {description}"'
            f' viewBox="{" ".join(map(_number, frame))}" width="{_number(scene.width)}"'
            f' height="{_number(scene.height)}" font-family="{_FONTS}"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{name}</title>",
            *map(_element, shapes),
            "</svg>",
        ]
    )


def _element(shape: Shape) -> str:
    paint = "stroke" if isinstance(shape, Line) else "fill"
    ink = f'{paint}="{escape(shape.colour)}"'
    if shape.opacity < 1:
        ink += f' {paint}-opacity="{shape.opacity:g}"'
    if isinstance(shape, Line):
        stroke = f'fill="none" {ink} stroke-width="{shape.width:g}"'
        return f'<polyline points="{_points(shape.points)}" {stroke}/>'
    if isinstance(shape, Patch):
        return f'<polygon points="{_points(shape.points)}" {ink}/>'
    if isinstance(shape, Box):
        corners = f' rx="{_number(shape.radius)}"' if shape.radius else ""
        outline = f' stroke="{shape.colour}" stroke-width="1.5"' if shape.outlined else ""
        return (
            f'<rect x="{_number(shape.x)}" y="{_number(shape.y)}" width="{_number(shape.width)}"'
            f' height="{_number(shape.height)}"{corners} {ink}{outline}/>'
        )
    weight = ' font-weight="600"' if shape.bold else ""
    baseline = shape.y + 0.35 * shape.size
    return (
        f'<text x="{_number(shape.x)}" y="{_number(baseline)}" font-size="{_number(shape.size)}"'
        f' text-anchor="{shape.anchor}" {ink}{weight}>{escape(shape.text)}</text>'
    )


def _points(points: list[XY]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
