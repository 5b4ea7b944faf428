"""Pictures of a solution, chosen by the shape of its variables."""

from collections import Counter
from typing import Any

from quod.core.figure import Curve, Figure
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.ground import Ground
from quod.tools.constraints.language.program import Program
from quod.tools.constraints.language.terms import Term
from quod.tools.constraints.language.values import Array, Assignment, Label

_LARGEST_PLOTTED = 10**12
_SAMPLES = 41


def listing(assignments: list[Assignment]) -> Figure:
    rows = [list(map(str, assignment.values())) for assignment in assignments]
    return {"kind": "table", "title": "Solutions", "header": list(assignments[0]), "rows": rows}


def draw(program: Program, ground: Ground, assignment: Assignment) -> Figure | None:
    arrays = {name: shape for name, shape in ground.shapes.items() if isinstance(shape, Array)}
    if not arrays:
        optimum = program.goal.kind in ("minimize", "maximize")
        return _plane(ground, assignment) if optimum else _by_value(ground, assignment)
    name, first = next(iter(arrays.items()))
    if isinstance(first.items[0], Array):
        return _matrix(name, first, assignment)
    columns = {
        name: [assignment[cell] for cell in array.items]
        for name, array in arrays.items()
        if array.keys == first.keys and not isinstance(array.items[0], Array)
    }
    values = columns[name]
    shared = len(set(values)) < len(values) and not isinstance(values[0], bool)
    if len(columns) == 1 and shared and isinstance(first.keys[0], Label):
        rows = [
            [
                str(slot),
                ", ".join(str(k) for k, v in zip(first.keys, values, strict=True) if v == slot),
            ]
            for slot in sorted(set(values))
        ]
        return {"kind": "schedule", "title": "Solution", "header": [name, ""], "rows": rows}
    rows = [list(map(str, row)) for row in zip(first.keys, *columns.values(), strict=True)]
    return {"kind": "table", "title": "Solution", "header": ["", *columns], "rows": rows}


def _matrix(name: str, array: Array, assignment: Assignment) -> Figure | None:
    if isinstance(array.items[0].items[0], Array):
        return None
    cells = [[_mark(assignment[cell]) for cell in row.items] for row in array.items]
    columns = array.items[0].keys
    if isinstance(array.keys[0], int) and isinstance(columns[0], int):
        return {"kind": "grid", "title": name, "cells": cells}
    rows = [[str(key), *row] for key, row in zip(array.keys, cells, strict=True)]
    return {"kind": "schedule", "title": name, "header": ["", *map(str, columns)], "rows": rows}


def _mark(value: Any) -> str:
    return "●" * value if isinstance(value, bool) else str(value)


def _by_value(ground: Ground, assignment: Assignment) -> Figure | None:
    """A logic-grid puzzle that gives each attribute a position: one row for each position."""
    sizes = set(Counter(assignment.values()).values())
    alike = len({(c.term.low, c.term.high, *c.meanings.values()) for c in ground.cells}) == 1
    if not alike or len(sizes) > 1 or not 2 <= min(sizes) <= len(assignment) / 3:
        return None
    rows = [
        [str(place), *(name for name, value in assignment.items() if value == place)]
        for place in sorted(set(assignment.values()))
    ]
    return {"kind": "table", "title": "Solution", "header": [""] * len(rows[0]), "rows": rows}


def _plane(ground: Ground, assignment: Assignment) -> Figure | None:
    """For two numbers: the edge of each linear constraint, and the best point."""
    if len(ground.cells) != 2 or any(cell.meanings for cell in ground.cells):
        return None
    across, up = ground.cells
    best: list[Any] = [assignment[across.name], assignment[up.name]]
    if max(map(abs, best)) > _LARGEST_PLOTTED:
        return None
    x, y = map(float, best)
    reach = max(abs(x), abs(y), 1.0)
    left, right, bottom, top = (
        end for v in (x, y) for end in (min(0.0, v - reach / 2 * (v < 0)), max(0.0, v) + reach)
    )
    xs = [left + (right - left) * step / (_SAMPLES - 1) for step in range(_SAMPLES)]
    curves: list[Curve] = []
    for requirement, constraint in ground.constraints.items():
        if not isinstance(constraint, Term) or constraint.op not in ("<=", "<", "="):
            continue
        weights, constant = terms.parts(constraint.args[0])
        a, b = weights.pop(across.term, 0), weights.pop(up.term, 0)
        if weights or max(map(terms.magnitude, (a, b, constant))) > _LARGEST_PLOTTED:
            continue
        if b:
            curves.append(
                {"label": requirement.words, "x": xs, "y": [-(constant + a * v) / b for v in xs]}
            )
        elif left <= -constant / a <= right:
            curves.append(
                {"label": requirement.words, "x": [float(-constant / a)] * 2, "y": [bottom, top]}
            )
    if not curves:
        return None
    return {
        "kind": "plot",
        "title": f"The constraints' edges, with {up.name} upwards",
        "x_label": across.name,
        "curves": curves,
        "points": [{"label": f"best ({best[0]}, {best[1]})", "x": x, "y": y}],
        "areas": [],
        "y_range": [bottom, top],
    }
