"""Graphs: nodes and edges in a picture, and adjacency lists in the terminal."""

import cmath
import math
from collections import Counter

from quod.core.figure import Edge, Graph
from quod.drawing.graph_layout import positions
from quod.drawing.labels import columns, fit, omitted, pad, wrap
from quod.drawing.scene import INK, XY, Box, Line, Patch, Scene, Text, colour, text_width

MAX_NODES = 1000
MAX_EDGES = 5000
MAX_LABELLED_NODES = 120
MAX_LABELLED_EDGES = 150
MAX_LISTED_NODES = 60

_LONGEST_LABEL = 16


def scene(graph: Graph) -> Scene:
    nodes = graph["nodes"][:MAX_NODES]
    edges = [e for e in graph["edges"] if max(e["source"], e["target"]) < len(nodes)][:MAX_EDGES]
    labelled = len(nodes) <= MAX_LABELLED_NODES
    labels = [fit(node["label"], _LONGEST_LABEL) if labelled else "" for node in nodes]
    side = min(760, 60 + 95 * math.sqrt(len(nodes)) + 8 * max(map(len, labels), default=0))
    radius = max(1.5, min(15, 1.35 * side / max(len(nodes), 1))) if len(nodes) > 40 else 15
    radius = max(radius, 9) if labelled else radius
    size = min(12.5, radius * 0.95)
    # Half of each node's width and height: a long label stretches its disc into a pill.
    halves = [
        complex(max(radius, text_width(t, size) / 2 + 0.2 * radius + 4 * (len(t) > 3)), radius)
        for t in labels
    ]
    loops = any(edge["source"] == edge["target"] for edge in edges)
    margin = complex(max((half.real for half in halves), default=0), radius) + (22j if loops else 0)
    layout = positions(len(nodes), [(edge["source"], edge["target"]) for edge in edges])
    centres = [margin + point * side for point in layout]
    drawn = Scene(
        max((c.real for c in centres), default=0) + margin.real,
        max((c.imag for c in centres), default=0) + radius,
        f"{_summary(graph)} {'. '.join(_adjacency(graph))}",
    )
    _add_edges(drawn, edges, centres, halves, graph.get("directed", False))
    for node, label, centre, half in zip(nodes, labels, centres, halves, strict=True):
        area = (*_xy(centre - half), *_xy(2 * half))
        fill = 0.38 if "colour" in node else 0.14
        ink = colour(node.get("colour", 0))
        drawn.shapes.append(Box(*area, ink, fill if labelled else 1, radius, labelled))
        if label:
            drawn.shapes.append(Text(*_xy(centre), label, size))
    excess = {"node": len(graph["nodes"]) - len(nodes), "edge": len(graph["edges"]) - len(edges)}
    drawn.note = " ".join(omitted(count, noun) for noun, count in excess.items() if count)
    return drawn


def _add_edges(
    drawn: Scene, edges: list[Edge], centres: list[complex], halves: list[complex], directed: bool
) -> None:
    pairs = [frozenset((edge["source"], edge["target"])) for edge in edges]
    totals, seen = Counter(pairs), Counter[frozenset[int]]()
    faintness = max(0.1, min(0.55, 6 / math.sqrt(len(edges) + 1)))
    captions = []
    for edge, pair in zip(edges, pairs, strict=True):
        a, b = edge["source"], edge["target"]
        bow = (seen[pair] - (totals[pair] - 1) / 2) * min(26, 80 / totals[pair])
        seen[pair] += 1
        route = (
            _route(centres[a], centres[b], bow if a < b else -bow)
            if a != b
            else _loop(centres[a] - halves[a].imag * 1j)
        )
        path = [
            p
            for p in route
            if not (_within(p - centres[a], halves[a]) or _within(p - centres[b], halves[b]))
        ]
        if len(path) < 2:
            continue
        ink, opacity = (colour(edge["colour"]), 0.9) if "colour" in edge else (INK, faintness)
        thickness = (2.2 if "colour" in edge else 1.3) * (1 if len(edges) < 300 else 0.5)
        strokes = [path]
        if edge.get("label") and len(edges) <= MAX_LABELLED_EDGES:
            label, middle = fit(edge["label"], _LONGEST_LABEL), len(path) * 2 // 5
            captions.append(Text(*_xy(path[middle]), label, 11, bold=True))
            clearing = complex(text_width(label, 11) / 2 + 5, 9)
            strokes = [
                [p for p in part if not _within(p - path[middle], clearing)]
                for part in (path[:middle], path[middle:])
            ]
        for stroke in filter(None, strokes):
            points = stroke[::4] + stroke[-1:] if bow or a == b else [stroke[0], stroke[-1]]
            drawn.shapes.append(Line([_xy(p) for p in points], ink, thickness, opacity))
        if directed:
            back = cmath.rect(9, cmath.phase(path[-2] - path[-1]))
            head = [path[-1], path[-1] + back * (1 + 0.42j), path[-1] + back * (1 - 0.42j)]
            drawn.shapes.append(Patch([_xy(p) for p in head], ink, min(1, opacity + 0.3)))
    drawn.shapes += captions


def _route(start: complex, end: complex, bow: float) -> list[complex]:
    """Points along an edge, which bows sideways to keep clear of a parallel one."""
    length = abs(end - start) or 1
    count = max(2, min(int(length), 200))
    sideways = (end - start) / length * 1j * bow
    shares = (k / count for k in range(count + 1))
    return [start + (end - start) * t + sideways * 4 * t * (1 - t) for t in shares]


def _loop(top: complex) -> list[complex]:
    return [top - 8j + cmath.rect(12, math.tau * (k / 80 + 0.25)) for k in range(81)]


def _within(offset: complex, half: complex) -> bool:
    """Whether a point lies in the pill with this half width and half height."""
    beyond = max(abs(offset.real) - (half.real - half.imag), 0)
    return math.hypot(beyond, offset.imag) < half.imag


def _xy(point: complex) -> XY:
    return point.real, point.imag


def _summary(graph: Graph) -> str:
    counts = {"node": len(graph["nodes"]), "edge": len(graph["edges"])}
    return " and ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items()) + "."


def _neighbours(graph: Graph) -> list[tuple[str, str]]:
    """Each listed node's name beside the names of those it leads to."""
    names = [fit(node["label"], _LONGEST_LABEL) for node in graph["nodes"]]
    reached: list[list[str]] = [[] for _ in names[:MAX_LISTED_NODES]]
    for edge in graph["edges"]:
        notes = [edge.get("label", ""), f"colour {edge['colour']}" if "colour" in edge else ""]
        detail = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
        ends = (edge["source"], edge["target"])
        for a, b in {ends} if graph.get("directed") else {ends, ends[::-1]}:
            if a < len(reached):
                reached[a].append(names[b] + detail)
    return [
        (f"{name} (colour {node['colour']})" if "colour" in node else name, ", ".join(others))
        for name, node, others in zip(names, graph["nodes"], reached, strict=False)
    ]


def _adjacency(graph: Graph) -> list[str]:
    return [f"{name} to {others}" for name, others in _neighbours(graph) if others]


def lines(graph: Graph, width: int) -> list[str]:
    rows = _neighbours(graph)
    gutter = min(max((columns(name) for name, _ in rows), default=0), width // 2)
    arrow = "→" if graph.get("directed") else "─"
    drawn = [_summary(graph)]
    for name, others in rows:
        first, *rest = wrap(others, width - gutter - 3, 4)
        drawn.append(
            f"{pad(fit(name, gutter), gutter, right=True)} {arrow if others else ''} {first}"
        )
        drawn += [" " * (gutter + 3) + line for line in rest]
    if len(graph["nodes"]) > len(rows):
        drawn += wrap(omitted(len(graph["nodes"]) - len(rows), "node"), width, 3)
    return drawn
