"""Lays out curves, marked points and shaded areas."""

from quod.core.figure import Plot
from quod.drawing.labels import fit, omitted
from quod.drawing.scene import INK, XY, Box, Line, Patch, Scene, Text, colour, disc, text_width
from quod.drawing.window import Window

MAX_CURVES = 12
MAX_POINTS = 2000
MAX_LABELS = 24

_WIDTH, _HEIGHT = 560, 330
_LABEL_SIZE = 12


def scene(plot: Plot) -> Scene:
    window = Window.around(plot)
    left = max((text_width(label, 11) for _, label in window.y.ticks(6)), default=0) + 10

    def place(point: XY) -> XY:
        return left + _WIDTH * window.x.share(point[0]), _HEIGHT * (1 - window.y.share(point[1]))

    drawn = Scene(left + _WIDTH + 14, _HEIGHT + 40, _description(plot, window))
    _add_axes(drawn, window, left, plot["x_label"])
    for number, area in enumerate(plot["areas"][:MAX_CURVES]):
        for region in window.regions(area):
            drawn.shapes.append(Patch([place(xy) for xy in region], colour(number), 0.22))
    for number, curve in enumerate(plot["curves"][:MAX_CURVES]):
        for stroke in window.strokes(curve):
            drawn.shapes.append(Line([place(xy) for xy in stroke], colour(number), 2.2))
    points = [point for point in plot["points"] if window.shows(point)]
    taken: list[Box] = []
    for point in points[:MAX_POINTS]:
        centre = place((point["x"], point["y"]))
        drawn.shapes.append(disc(centre, 4 if len(points) < 60 else 2, INK))
        if point["label"]:
            _add_label(drawn, fit(point["label"], 32), centre, left, taken)
    _add_legend(drawn, plot, left)
    excess = {"curve": len(plot["curves"]) - MAX_CURVES, "point": len(points) - MAX_POINTS}
    drawn.note = " ".join(omitted(count, noun) for noun, count in excess.items() if count > 0)
    return drawn


def _add_axes(drawn: Scene, window: Window, left: float, x_label: str) -> None:
    longest = max((text_width(label, 11) for _, label in window.x.ticks(8)), default=0)
    for value, label in window.x.ticks(8 if longest < 50 else 4):
        x = left + _WIDTH * window.x.share(value)
        drawn.shapes.append(Line([(x, 0), (x, _HEIGHT)], opacity=0.1 if value else 0.55))
        drawn.shapes.append(Text(x, _HEIGHT + 13, label, 11, opacity=0.75))
    for value, label in window.y.ticks(6):
        y = _HEIGHT * (1 - window.y.share(value))
        drawn.shapes.append(Line([(left, y), (left + _WIDTH, y)], opacity=0.1 if value else 0.55))
        drawn.shapes.append(Text(left - 8, y, label, 11, "end", opacity=0.75))
    drawn.shapes.append(Text(left + _WIDTH / 2, _HEIGHT + 32, fit(x_label, 60)))


def _add_label(drawn: Scene, label: str, at: XY, left: float, taken: list[Box]) -> None:
    """Use the free corner that covers the least of any curve; with none free, leave it out."""
    width, height = text_width(label, _LABEL_SIZE), _LABEL_SIZE + 3
    free = [
        Box(x, y, width, height)
        for y in (at[1] - height - 4, at[1] + 5)
        for x in (at[0] + 7, at[0] - 7 - width)
        if left <= x <= left + _WIDTH - width and 0 <= y <= _HEIGHT - height
        if not any(x < b.x + b.width and b.x < x + width and abs(b.y - y) < height for b in taken)
    ]
    if not free or len(taken) >= MAX_LABELS:
        return
    inked = [xy for shape in drawn.shapes if isinstance(shape, Line) for xy in shape.points]
    box = min(
        free, key=lambda b: sum(0 < x - b.x < width and 0 < y - b.y < height for x, y in inked)
    )
    taken.append(box)
    drawn.shapes.append(Text(box.x + width / 2, box.y + height / 2, label, _LABEL_SIZE))


def _add_legend(drawn: Scene, plot: Plot, left: float) -> None:
    x = float("inf")
    for shaded, curves in ((False, plot["curves"]), (True, plot["areas"])):
        for number, curve in enumerate(curves[:MAX_CURVES]):
            if not (label := fit(curve["label"], 72)):
                continue
            width = 26 + text_width(label, _LABEL_SIZE)
            if x + width > left + _WIDTH:
                x, drawn.height = left, drawn.height + 20
            y = drawn.height - 8
            drawn.shapes.append(
                Box(x, y - 6, 18, 12, colour(number), 0.3, 2)
                if shaded
                else Line([(x, y), (x + 18, y)], colour(number), 2.5)
            )
            drawn.shapes.append(Text(x + 26, y, label, _LABEL_SIZE, "start"))
            x += width + 18


def _description(plot: Plot, window: Window) -> str:
    parts = [f"A plot for {plot['x_label'] or 'x'} from {window.x.low:.4g} to {window.x.high:.4g}."]
    for heading, labels in (
        ("Curves", [curve["label"] for curve in plot["curves"]]),
        ("Shaded", [area["label"] for area in plot["areas"]]),
        ("Marked", [point["label"] for point in plot["points"]]),
    ):
        if any(labels):
            parts.append(f"{heading}: {'; '.join(filter(None, labels[:MAX_CURVES]))}.")
    return " ".join(parts)
