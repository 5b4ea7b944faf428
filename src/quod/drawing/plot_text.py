"""A plot for the terminal. The first curve is drawn in Braille dots, eight to a character."""

from itertools import pairwise

from quod.core.figure import Curve, Plot
from quod.drawing.labels import fit, omitted, pad, wrap
from quod.drawing.scene import XY
from quod.drawing.window import Window

_WIDEST = 76
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_MARKS = "⠒*+x~o"  # one for each curve, since plain text has no colour
_MOST_LISTED = 12


class _Canvas:
    def __init__(self, window: Window, width: int, height: int) -> None:
        self.window, self.width, self.height = window, width, height
        self.rows = [[" "] * width for _ in range(height)]

    def dot(self, point: XY) -> tuple[int, int]:
        across = round(self.window.x.share(point[0]) * (2 * self.width - 1))
        down = round((1 - self.window.y.share(point[1])) * (4 * self.height - 1))
        return min(max(across, 0), 2 * self.width - 1), min(max(down, 0), 4 * self.height - 1)

    def cell(self, point: XY) -> tuple[int, int]:
        across, down = self.dot(point)
        return across // 2, down // 4

    def path(self, points: list[XY]) -> list[tuple[int, int]]:
        dots = []
        for (x0, y0), (x1, y1) in pairwise(map(self.dot, points)):
            count = max(abs(x1 - x0), abs(y1 - y0), 1)
            for k in range(count + 1):
                dots.append((round(x0 + (x1 - x0) * k / count), round(y0 + (y1 - y0) * k / count)))
        return dots

    def draw_axes(self) -> None:
        column, row = self.cell((0, 0))
        if self.window.y.holds(0):
            self.rows[row] = ["─"] * self.width
        if self.window.x.holds(0) and column:
            for line in self.rows:
                line[column] = "┼" if line[column] == "─" else "│"

    def shade(self, area: Curve) -> None:
        floor = self.cell((0, 0))[1]
        for region in self.window.regions(area):
            for across, down in self.path(region):
                for row in range(min(down // 4, floor), max(down // 4, floor) + 1):
                    self.rows[row][across // 2] = "░"

    def trace(self, curve: Curve, mark: str) -> None:
        for stroke in self.window.strokes(curve):
            for across, down in self.path(stroke):
                line, column = self.rows[down // 4], across // 2
                if mark != _MARKS[0]:
                    line[column] = mark
                    continue
                present = ord(line[column]) - _BRAILLE
                dots = present if 0 <= present < 256 else 0
                line[column] = chr(_BRAILLE + (dots | _DOTS[down % 4][across % 2]))


def lines(plot: Plot, width: int) -> list[str]:
    window = Window.around(plot)
    ticks = window.y.ticks(5)
    gutter = min(max((len(label) for _, label in ticks), default=0), width // 2)
    across = min(width, _WIDEST) - gutter - 2
    canvas = _Canvas(window, across, max(8, across // 4))
    canvas.draw_axes()
    for area in plot["areas"]:
        canvas.shade(area)
    for curve, mark in reversed(list(zip(plot["curves"], _MARKS, strict=False))):
        canvas.trace(curve, mark)
    for point in filter(window.shows, plot["points"]):
        column, row = canvas.cell((point["x"], point["y"]))
        canvas.rows[row][column] = "●"
    labels = {canvas.cell((0, value))[1]: fit(label, gutter) for value, label in ticks}
    body = [
        f"{pad(labels.get(row, ''), gutter, right=True)} {'┤' if row in labels else '│'}"
        + "".join(cells)
        for row, cells in enumerate(canvas.rows)
    ]
    return body + _ruler(canvas, gutter, plot["x_label"]) + _legend(plot, width)


def _ruler(canvas: _Canvas, gutter: int, name: str) -> list[str]:
    rule, labels = ["─"] * canvas.width, ""
    end = gutter + 2 + canvas.width
    for value, label in canvas.window.x.ticks(canvas.width // 10):
        column = canvas.cell((value, 0))[0]
        start = min(gutter + 2 + column - len(label) // 2, end - len(label))
        if start > len(labels):
            rule[column] = "┬"
            labels = labels.ljust(start) + label
    return [f"{' ' * gutter} └{''.join(rule)}", labels, pad(fit(name, end), end, right=True)]


def _legend(plot: Plot, width: int) -> list[str]:
    entries = [(mark * 2, c["label"]) for c, mark in zip(plot["curves"], _MARKS, strict=False)]
    entries += [("░░", area["label"]) for area in plot["areas"][:_MOST_LISTED]]
    named = [point["label"] for point in plot["points"] if point["label"]]
    entries.append((" ●", "; ".join(named[:_MOST_LISTED] + ["…"] * (len(named) > _MOST_LISTED))))
    legend = [
        f"{'  ' if row else mark} {line}"
        for mark, label in entries
        if label
        for row, line in enumerate(wrap(label, width - 3, 3))
    ]
    if len(plot["curves"]) > len(_MARKS):
        legend.append(omitted(len(plot["curves"]) - len(_MARKS), "curve"))
    return legend
