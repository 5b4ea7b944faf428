"""Tables and schedules."""

import re

from quod.core.figure import Table
from quod.drawing.labels import clean, columns, omitted, pad, wrap
from quod.drawing.scene import Box, Line, Scene, Text, colour, text_width

MAX_ROWS = 128
MAX_COLUMNS = 24

_WIDEST_COLUMN = 48
_NARROWEST_COLUMN = 8
_LINES_IN_A_CELL = 8
_NUMBER = re.compile(r"[-−+]?[\d.,/]*%?")
_SIZE, _LEADING, _PADDING = 13, 17, 12


def _rectangle(table: Table) -> list[list[str]]:
    """The header, then the rows, all equally long."""
    rows = [row[:MAX_COLUMNS] for row in (table["header"], *table["rows"][:MAX_ROWS])]
    count = max(map(len, rows))
    return [[clean(cell) for cell in row] + [""] * (count - len(row)) for row in rows]


def _widths(rows: list[list[str]]) -> list[int]:
    return [min(_WIDEST_COLUMN, max(1, *map(columns, cells))) for cells in zip(*rows, strict=True)]


def _numeric(rows: list[list[str]], column: int) -> bool:
    return all(_NUMBER.fullmatch(row[column]) for row in rows[1:])


def _note(table: Table, shown_columns: int) -> str:
    count = max(map(len, (table["header"], *table["rows"])))
    excess = {"row": len(table["rows"]) - MAX_ROWS, "column": count - shown_columns}
    return " ".join(omitted(number, noun) for noun, number in excess.items() if number > 0)


def scene(table: Table) -> Scene:
    rows = _rectangle(table)
    widths = _widths(rows)
    spans = [text_width("x" * width, _SIZE * 1.06) + 2 * _PADDING for width in widths]
    description = f"A {table['kind']} of {len(table['rows'])} rows. " + " ".join(
        f"{', '.join(row)}." for row in rows[:20] if any(row)
    )
    drawn = Scene(sum(spans), 0, description, note=_note(table, len(widths)))
    schedule = table["kind"] == "schedule"
    numeric = [_numeric(rows, column) and not schedule for column in range(len(widths))]
    for number, row in enumerate(rows):
        if number == 0 and not any(row):
            continue
        wrapped = [wrap(c, w, _LINES_IN_A_CELL) for c, w in zip(row, widths, strict=True)]
        top, height = drawn.height, max(map(len, wrapped), default=1) * _LEADING + 13
        if number % 2 == 0 and number and not schedule:
            drawn.shapes.append(Box(0, top, drawn.width, height, opacity=0.05))
        left = 0.0
        for column, (cell, span) in enumerate(zip(wrapped, spans, strict=True)):
            if schedule and number and column and any(cell):
                card = (left + 2, top + 3, span - 4, height - 5)
                drawn.shapes.append(Box(*card, colour(column - 1), 0.18, 6))
            bold = number == 0 or (schedule and column == 0)
            for index, line in enumerate(cell):
                text = Text(left + _PADDING, top + 15 + index * _LEADING, line, _SIZE, "start")
                if numeric[column]:
                    text.x, text.anchor = left + span - _PADDING, "end"
                text.bold = bold
                drawn.shapes.append(text)
            left += span
        drawn.height += height
        if number == 0:
            rule = [(0.0, drawn.height - 1), (drawn.width, drawn.height - 1)]
            drawn.shapes.append(Line(rule, opacity=0.5))
    return drawn


def lines(table: Table, width: int) -> list[str]:
    rows = _rectangle(table)
    widths = _widths(rows)
    while len(widths) > 1 and sum(min(w, _NARROWEST_COLUMN) + 2 for w in widths) - 2 > width:
        widths.pop()
    while sum(widths) + 2 * (len(widths) - 1) > width:
        widths[widths.index(max(widths))] -= 1
    numeric = [_numeric(rows, column) for column in range(len(widths))]
    drawn = []
    for number, row in enumerate(rows):
        if number == 0 and not any(row):
            continue
        wrapped = [wrap(c, w, _LINES_IN_A_CELL) for c, w in zip(row, widths, strict=False)]
        for index in range(max(map(len, wrapped), default=0)):
            parts = [cell[index] if index < len(cell) else "" for cell in wrapped]
            drawn.append("  ".join(map(pad, parts, widths, numeric)))
        if number == 0:
            drawn.append("  ".join("─" * w for w in widths))
    note = _note(table, len(widths))
    return drawn + (wrap(note, width, 4) if note else [])
