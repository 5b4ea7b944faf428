"""One figure of each kind, and some that are too large to draw whole."""

import math


def curve(label, function, low, high, count=301):
    xs = [low + (high - low) * k / (count - 1) for k in range(count)]
    return {"label": label, "x": xs, "y": [function(x) for x in xs]}


def plot(title, curves=(), points=(), areas=()):
    marks = [{"label": label, "x": x, "y": y} for label, x, y in points]
    parts = {"curves": list(curves), "points": marks, "areas": list(areas)}
    return {"kind": "plot", "title": title, "x_label": "x", **parts}


def queens(size):
    places = [(2 * row + 1) % (size + 1) for row in range(size)]
    cells = [["♛" if column == place else "" for column in range(size)] for place in places]
    return {"kind": "board", "title": f"{size} queens", "cells": cells}


def graph(title, count, pairs, **more):
    nodes = [{"label": str(k)} for k in range(count)]
    edges = [{"source": a, "target": b} for a, b in pairs]
    return {"kind": "graph", "title": title, "nodes": nodes, "edges": edges, **more}


def branch(label, note="", *children):
    return {"label": label, "note": note, "children": list(children)}


def chain(depth):
    root = branch("the start")
    for level in range(depth):
        root = branch(f"step {level}", "by the rule", root, branch("a fact"))
    return {"kind": "tree", "title": "A long proof", "root": root}


ROADS = {
    "kind": "graph",
    "title": "Roads",
    "directed": True,
    "nodes": [
        {"label": name, "colour": k % 3} for k, name in enumerate(["Oslo", "Bergen", "C", "D"])
    ],
    "edges": [
        {"source": 0, "target": 1, "label": "12", "colour": 1},
        {"source": 1, "target": 0, "label": "7"},
        {"source": 1, "target": 2},
        {"source": 2, "target": 2},
        {"source": 2, "target": 3, "label": "3"},
        {"source": 3, "target": 0},
    ],
}

SMALL = {
    "plot": plot(
        "x² − 5x + 6 and a line",
        [curve("x^2 - 5x + 6", lambda x: x * x - 5 * x + 6, -1, 6), curve("x", lambda x: x, -1, 6)],
        [("x = 2", 2, 0), ("x = 3", 3, 0)],
        [curve("area = 14/3", lambda x: x * x - 5 * x + 6, 0, 2)],
    ),
    "pole": plot("1/x", [curve("1/x", lambda x: 1 / x if abs(x) > 1e-9 else None, -3, 3)]),
    "board": queens(10),
    "grid": {
        "kind": "grid",
        "title": "Sudoku",
        "cells": [[str((3 * r + r // 3 + c) % 9 + 1) for c in range(9)] for r in range(9)],
        "box": [3, 3],
        "given": [[r, (r * 4) % 9] for r in range(9)],
    },
    "shaded": {
        "kind": "grid",
        "title": "A colouring",
        "cells": [[""] * 6] * 4,
        "shades": [[(r * c) % 4 - 1 for c in range(6)] for r in range(4)],
    },
    "graph": graph(
        "A prism",
        12,
        [(k, k + 6) for k in range(6)]
        + [(k + s, (k + 1) % 6 + s) for k in range(6) for s in (0, 6)],
    ),
    "directed": ROADS,
    "table": {
        "kind": "table",
        "title": "Summary",
        "header": ["statistic", "value"],
        "rows": [["mean", "17/4"], ["median", "4"], ["range", "120"]],
    },
    "schedule": {
        "kind": "schedule",
        "title": "Golfers",
        "header": ["week", "group 1", "group 2", "group 3"],
        "rows": [["1", "0 1 2", "3 4 5", "6 7 8"], ["2", "0 3 6", "1 4 7", "2 5 8"]],
    },
    "tree": {
        "kind": "tree",
        "title": "Why Ann is kind",
        "root": branch(
            "Ann is kind",
            "whoever is calm and young is kind",
            branch("Ann is calm", "cats are calm", branch("Ann is a cat", "given")),
            branch("Ann is young", "given"),
        ),
    },
}

LARGE = {
    "plot": plot(
        "Waves", [curve(f"wave {k}", lambda x, k=k: math.sin(x + k), 0, 9) for k in range(15)]
    ),
    "board": queens(450),
    "grid": {
        "kind": "grid",
        "title": "A Latin square",
        "cells": [[str((r + c) % 130) for c in range(130)] for r in range(130)],
    },
    "graph": graph("A circulant", 1100, [(k, k * 2 % 1100) for k in range(1100)]),
    "table": {
        "kind": "table",
        "title": "Products",
        "header": [f"times {c}" for c in range(30)],
        "rows": [[str(r * c) for c in range(30)] for r in range(200)],
    },
    "tree": chain(2000),
}
