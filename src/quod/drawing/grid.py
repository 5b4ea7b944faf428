"""Grids and chequered boards."""

from itertools import groupby

from quod.core.figure import Grid
from quod.drawing.labels import columns, fit, pad, wrap
from quod.drawing.scene import INK, Box, Line, Scene, Text, colour, disc, text_width

MAX_SIDE = 400  # rows and columns drawn
MAX_TEXT_ROWS = 100
MAX_MARKS = 12_000

_LONGEST_CELL = 16
_SMALLEST_TEXT = 6.5
_SHADES = "█░▓▒#+=%@*"


def _corner(grid: Grid, most_rows: int, most_columns: int) -> list[list[str]]:
    """The top left cells, as a full rectangle."""
    rows = [
        [fit(c, _LONGEST_CELL) for c in row[:most_columns]] for row in grid["cells"][:most_rows]
    ]
    count = max(map(len, rows), default=0)
    return [row + [""] * (count - len(row)) for row in rows] if count else []


def _size(cells: list[list[str]]) -> tuple[int, int]:
    return len(cells), max(map(len, cells), default=0)


def _note(grid: Grid, shown: list[list[str]]) -> str:
    if not shown or _size(shown) == _size(grid["cells"]):
        return ""
    return "The top left {} × {} of {:,} × {:,} cells.".format(*_size(shown), *_size(grid["cells"]))


def _shade(grid: Grid, row: int, column: int) -> int:
    shades = grid.get("shades", [])
    return shades[row][column] if row < len(shades) and column < len(shades[row]) else -1


def _box(grid: Grid) -> tuple[int, int]:
    rows, across = grid.get("box") or (0, 0)
    return rows, across


def scene(grid: Grid) -> Scene:
    cells = _corner(grid, MAX_SIDE, MAX_SIDE)
    marks = sum(
        bool(c) or _shade(grid, r, k) >= 0 for r, row in enumerate(cells) for k, c in enumerate(row)
    )
    if marks > MAX_MARKS:
        side = int(MAX_MARKS**0.5)
        cells = _corner(grid, side, side)
    rows, count = _size(cells)
    longest = max((text_width(cell, 1) for row in cells for cell in row), default=0)
    height = min(42, max(2, 760 / max(rows, count, 1)))
    size = height * 0.46
    width = max(height, min((longest + 0.9) * min(size, 14), 900 / max(count, 1)))
    size = min(size, width / (longest + 0.5))
    drawn = Scene(width * count, height * rows, _description(grid, cells), note=_note(grid, cells))
    if grid["kind"] == "board" and height >= 10:
        drawn.shapes += [
            Box(column * width, row * height, width, height, opacity=0.11)
            for row in range(rows)
            for column in range((row + 1) % 2, count, 2)
        ]
    for row in range(rows):
        start = 0
        for shade, run in groupby(_shade(grid, row, column) for column in range(count)):
            length = len(list(run))
            if shade >= 0:
                area = (start * width, row * height, length * width, height)
                drawn.shapes.append(Box(*area, colour(shade), 0.42))
            start += length
    _add_contents(drawn, grid, cells, (width, height), size)
    _add_rules(drawn, grid, (rows, count), fine=grid["kind"] == "grid" and height >= 6)
    return drawn


def _add_contents(
    drawn: Scene, grid: Grid, cells: list[list[str]], cell: tuple[float, float], size: float
) -> None:
    given = {(row, column) for row, column in grid.get("given", [])}
    values = sorted({text for row in cells for text in row if text}, key=lambda t: (len(t), t))
    numbers = {text: number for number, text in enumerate(values)}
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            x, y = (column + 0.5) * cell[0], (row + 0.5) * cell[1]
            fixed = (row, column) in given
            if fixed and "shades" not in grid:
                drawn.shapes.append(Box(column * cell[0], row * cell[1], *cell, colour(0), 0.2))
            if text and size >= _SMALLEST_TEXT:
                piece = grid["kind"] == "board" and len(text) == 1 and not text.isascii()
                drawn.shapes.append(Text(x, y, text, size * (1.5 if piece else 1), bold=fixed))
            elif text:
                ink = INK if len(values) == 1 else colour(numbers[text])
                drawn.shapes.append(disc((x, y), max(cell[1] * 0.4, 1.5), ink))
    if size < _SMALLEST_TEXT and len(values) > 1:
        drawn.note = f"{drawn.note} Each value is shown as a colour.".strip()


def _add_rules(drawn: Scene, grid: Grid, size: tuple[int, int], fine: bool) -> None:
    for vertical, (count, every) in enumerate(zip(size, _box(grid), strict=True)):
        for k in range(count + 1 if count else 0):
            heavy = k in (0, count) or (every > 0 and k % every == 0)
            if heavy or fine:
                x, y = drawn.width * k / count, drawn.height * k / count
                ends = [(x, 0), (x, drawn.height)] if vertical else [(0, y), (drawn.width, y)]
                drawn.shapes.append(Line(ends, INK, 1.8 if heavy else 1, 0.7 if heavy else 0.2))


def _description(grid: Grid, cells: list[list[str]]) -> str:
    rows, count = _size(grid["cells"])
    contents = " ".join(
        f"Row {number}: "
        + ", ".join(f"{c} in column {k}" if "" in row else c for k, c in enumerate(row, 1) if c)
        + "."
        for number, row in enumerate(cells[:20], 1)
        if any(row)
    )
    return f"A {grid['kind']} of {rows} rows and {count} columns. {contents}"


def lines(grid: Grid, width: int) -> list[str]:
    cells = _corner(grid, MAX_TEXT_ROWS, width)
    if not cells:
        return []
    size = max(1, *(columns(cell) for row in cells for cell in row))
    box_rows, box_columns = _box(grid)

    def needed(count: int, gap: str) -> int:
        blocks = -(-count // box_columns) if box_columns > 0 else 1
        return count * (size + len(gap)) + blocks * (len(gap) + 1) + 1

    count = len(cells[0])
    gap = "" if size == 1 and needed(count, " ") > width else " "
    while count > 1 and needed(count, gap) > width:
        count -= 1
    cells = [row[:count] for row in cells]
    step = box_columns if box_columns > 0 else count
    blocks = [range(start, min(start + step, count)) for start in range(0, count, step)]

    def rule(left: str, middle: str, right: str) -> str:
        parts = ("─" * (len(block) * (size + len(gap)) + len(gap)) for block in blocks)
        return left + middle.join(parts) + right

    def shown(row: int, column: int) -> str:
        shade = _shade(grid, row, column)
        blank = _SHADES[shade % len(_SHADES)] * size if shade >= 0 else "·"
        return pad(cells[row][column] or blank, size, right=True)

    drawn = [rule("┌", "┬", "┐")]
    for row in range(len(cells)):
        if row and box_rows > 0 and row % box_rows == 0:
            drawn.append(rule("├", "┼", "┤"))
        parts = (gap + gap.join(shown(row, column) for column in block) + gap for block in blocks)
        drawn.append(f"│{'│'.join(parts)}│")
    drawn.append(rule("└", "┴", "┘"))
    note = _note(grid, cells)
    return drawn + (wrap(note, width, 3) if note else [])
