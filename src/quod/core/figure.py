"""The data of a picture. Tools produce it, and each front end draws it."""

from typing import Literal, NotRequired, TypedDict


class Curve(TypedDict):
    label: str
    x: list[float]
    y: list[float | None]  # None breaks the line: a pole, or a gap in the domain


class Point(TypedDict):
    label: str
    x: float
    y: float


class Plot(TypedDict):
    kind: Literal["plot"]
    title: str
    x_label: str
    curves: list[Curve]
    points: list[Point]
    areas: list[Curve]  # each is shaded down to the x axis
    y_range: NotRequired[list[float]]


class Grid(TypedDict):
    """Cells in rows. A board is chequered."""

    kind: Literal["grid", "board"]
    title: str
    cells: list[list[str]]
    box: NotRequired[list[int]]  # rows and columns between heavy lines, as in a Sudoku
    given: NotRequired[list[list[int]]]  # row and column of each cell that the problem fixed
    shades: NotRequired[list[list[int]]]  # a colour number for each cell; -1 for none


class Node(TypedDict):
    label: str
    colour: NotRequired[int]


class Edge(TypedDict):
    source: int  # an index into the nodes
    target: int
    label: NotRequired[str]
    colour: NotRequired[int]


class Graph(TypedDict):
    kind: Literal["graph"]
    title: str
    nodes: list[Node]
    edges: list[Edge]
    directed: NotRequired[bool]


class Table(TypedDict):
    """Rows under a header. A schedule's first column names the round, day or slot."""

    kind: Literal["table", "schedule"]
    title: str
    header: list[str]
    rows: list[list[str]]


class Branch(TypedDict):
    label: str
    note: NotRequired[str]  # for a proof, the rule that gives this line
    children: list["Branch"]


class Tree(TypedDict):
    kind: Literal["tree"]
    title: str
    root: Branch


Figure = Plot | Grid | Graph | Table | Tree
