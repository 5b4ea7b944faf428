"""Chooses the drawing for each kind of figure."""

from collections.abc import Callable
from typing import Any

from quod.core.errors import InputError
from quod.core.figure import Figure
from quod.drawing import graph, grid, plot, plot_text, table, tree
from quod.drawing.labels import fit, wrap
from quod.drawing.scene import Scene

_NARROWEST = 20

_Drawings = tuple[Callable[[Any], Scene], Callable[[Any, int], list[str]]]
_KINDS: dict[str, _Drawings] = {
    "plot": (plot.scene, plot_text.lines),
    "grid": (grid.scene, grid.lines),
    "board": (grid.scene, grid.lines),
    "graph": (graph.scene, graph.lines),
    "table": (table.scene, table.lines),
    "schedule": (table.scene, table.lines),
    "tree": (tree.scene, tree.lines),
}


def to_text(figure: Figure, width: int = 80) -> str:
    """Plain text with no escape codes, at most `width` columns wide (and at least 20)."""
    width = max(width, _NARROWEST)
    title = wrap(figure["title"], width, 3) if figure["title"] else []
    body = _drawings(figure)[1](figure, width)
    return "\n".join(fit(line.rstrip(), width) for line in [*title, *body])


def to_scene(figure: Figure) -> Scene:
    return _drawings(figure)[0](figure).framed(figure["title"])


def _drawings(figure: Figure) -> _Drawings:
    if figure["kind"] not in _KINDS:
        raise InputError(f"This version of Quod cannot draw a figure of kind {figure['kind']!r}.")
    return _KINDS[figure["kind"]]
