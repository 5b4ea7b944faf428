"""Trees, such as proofs: drawn from the top down when narrow, and as an outline otherwise."""

from dataclasses import dataclass, field

from quod.core.figure import Branch, Tree
from quod.drawing.labels import omitted, wrap
from quod.drawing.scene import Box, Line, Scene, Text, colour, text_width

MAX_NODES = 300

_WIDEST = 900
_DEEPEST_INDENT = 24
_GAP, _DROP, _INDENT = 14, 28, 24


@dataclass
class _Node:
    label: str
    note: str
    depth: int
    last: bool
    parent: "_Node | None"
    children: list["_Node"] = field(default_factory=list)


@dataclass
class _Card:
    label: list[str]
    note: list[str]
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        label = max(text_width(line, 13) for line in self.label)
        return max([label, *(text_width(line, 11) for line in self.note)]) + 20

    @property
    def height(self) -> float:
        return 17 * len(self.label) + 15 * len(self.note) + 12


def _flatten(root: Branch) -> tuple[list[_Node], str]:
    """The first nodes in reading order, and a note on the rest. Depth needs no recursion."""
    nodes: list[_Node] = []
    waiting: list[tuple[Branch, _Node | None, bool]] = [(root, None, True)]
    while waiting and len(nodes) < MAX_NODES:
        branch, parent, last = waiting.pop()
        depth = parent.depth + 1 if parent else 0
        node = _Node(branch["label"], branch.get("note", ""), depth, last, parent)
        nodes.append(node)
        if parent:
            parent.children.append(node)
        waiting += [(child, node, k == 0) for k, child in enumerate(reversed(branch["children"]))]
    return nodes, omitted(len(waiting), "subtree") if waiting else ""


def scene(tree: Tree) -> Scene:
    nodes, note = _flatten(tree["root"])
    description = f"A tree. {'; '.join(node.label for node in nodes[:30])}."
    drawn = Scene(0, 0, description, note=note)
    cards = _cards(nodes, 28)
    downwards = _arrange_downwards(nodes, cards)
    if not downwards:
        cards = _cards(nodes, 80)
        _arrange_as_outline(nodes, cards)
    for node in nodes:
        card = cards[id(node)]
        if node.parent:
            drawn.shapes.append(_link(cards[id(node.parent)], card, downwards))
        ink = colour(0 if node.children or not node.parent else 2)
        drawn.shapes.append(
            Box(card.x, card.y, card.width, card.height, ink, 0.16, 7, not node.parent)
        )
        middle = card.x + card.width / 2
        x = middle if downwards else card.x + 10
        rows = [(line, 13, 17) for line in card.label] + [(line, 11, 15) for line in card.note]
        y = card.y + 6
        for line, size, leading in rows:
            text = Text(x, y + leading / 2, line, size, "middle" if downwards else "start")
            text.opacity = 1 if size == 13 else 0.75
            drawn.shapes.append(text)
            y += leading
        drawn.width = max(drawn.width, card.x + card.width)
        drawn.height = max(drawn.height, card.y + card.height)
    return drawn


def _cards(nodes: list[_Node], width: int) -> dict[int, _Card]:
    return {
        id(node): _Card(
            wrap(node.label, width, 5), wrap(node.note, width + 5, 5) if node.note else []
        )
        for node in nodes
    }


def _arrange_downwards(nodes: list[_Node], cards: dict[int, _Card]) -> bool:
    """False if the tree would be too wide."""
    spans: dict[int, float] = {}
    heights: dict[int, float] = {}

    def below(node: _Node) -> float:
        return sum(spans[id(child)] + _GAP for child in node.children) - _GAP

    for node in reversed(nodes):
        spans[id(node)] = max(cards[id(node)].width, below(node))
        heights[node.depth] = max(heights.get(node.depth, 0), cards[id(node)].height)
    if spans[id(nodes[0])] > _WIDEST:
        return False
    centres = {id(nodes[0]): spans[id(nodes[0])] / 2}
    for node in nodes:
        card = cards[id(node)]
        card.x = centres[id(node)] - card.width / 2
        if node.parent:
            card.y = cards[id(node.parent)].y + heights[node.depth - 1] + _DROP
        left = centres[id(node)] - below(node) / 2
        for child in node.children:
            centres[id(child)] = left + spans[id(child)] / 2
            left += spans[id(child)] + _GAP
    return True


def _arrange_as_outline(nodes: list[_Node], cards: dict[int, _Card]) -> None:
    y = 0.0
    for node in nodes:
        card = cards[id(node)]
        card.x, card.y = _INDENT * node.depth, y
        y += card.height + 6


def _link(parent: _Card, child: _Card, downwards: bool) -> Line:
    bottom = parent.y + parent.height
    if downwards:
        start, end = parent.x + parent.width / 2, child.x + child.width / 2
        turn = child.y - _DROP / 2
        points = [(start, bottom), (start, turn), (end, turn), (end, child.y)]
    else:
        x, y = parent.x + _INDENT / 2, child.y + 14
        points = [(x, bottom), (x, y), (child.x, y)]
    return Line(points, "#8a93a3", 1.2)  # opaque, since siblings' links overlap


def lines(tree: Tree, width: int) -> list[str]:
    nodes, note = _flatten(tree["root"])
    deepest = min(_DEEPEST_INDENT, width // 6)
    rails: list[str] = []
    drawn = []
    for node in nodes:
        del rails[max(node.depth - 1, 0) :]
        first = rest = ""
        if node.depth:
            shown = "".join(rails[: deepest - 1])
            rails.append("   " if node.last else "│  ")
            first = shown + ("└─ " if node.last else "├─ ")
            rest = shown + rails[-1]
        text = f"{node.label} [{node.note}]" if node.note else node.label
        if node.depth > deepest:
            text = f"(level {node.depth}) {text}"
        for row, line in enumerate(wrap(text, width - len(first) - 2, 8)):
            drawn.append(f"{rest}  {line}" if row else first + line)
    return drawn + (wrap(note, width, 3) if note else [])
