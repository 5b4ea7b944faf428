"""Everything between a pair of delimiters: groups, tuples, sets, intervals, matrices, cases."""

from typing import TYPE_CHECKING

from quod.notation import calculus
from quod.notation.lexer import Token
from quod.notation.tree import STATEMENTS, Node, call, constant, joined, node
from quod.notation.vocabulary import OPENING

if TYPE_CHECKING:
    from quod.notation.grammar import Parser

_FUNCTIONS = {"⌊": "floor", "⌈": "ceil", "|(": "abs", "|": "abs", "‖": "norm"}
_BESIDE_A_SET = ("", ",", "=", "in", "union", "intersection", "without", "or", "and")


def bracketed(parser: "Parser") -> Node:
    opener = parser.peek()
    if opener.kind == "op" and opener.text.startswith("begin "):
        return _grid(parser, parser.advance(), braced=False)
    if parser.take("piecewise"):
        pieces = inside(parser, parser.expect("("), ")")
        if any(piece.head != "tuple" or len(piece.args) != 2 for piece in pieces):
            raise parser.fault("Write piecewise((value, condition), ...).", opener)
        return node("cases", *pieces)
    if not parser.take(*OPENING, "|", "‖", "<"):
        raise parser.unexpected()
    if opener.text in _FUNCTIONS:
        outer, parser.bar = parser.bar, opener.text
        content = parser.sum()
        parser.bar = outer
        parser.close(opener, OPENING.get(opener.text, opener.text))
        return call(_FUNCTIONS[opener.text], content)
    if opener.text in ("⟨", "<"):
        return _vector(parser, opener)
    if opener.text in ("{", "\\{"):
        return _braces(parser, opener)
    return _round_or_square(parser, opener)


def inside(parser: "Parser", opener: Token, *closers: str) -> list[Node]:
    """The items up to the closing bracket, which is consumed."""
    outer, parser.bar = parser.bar, None
    items = parser.items()
    if parser.take("over"):
        items = [node("div", joined("items", items), parser.sum())]
    if opener.text == "{" and calculus.at_differential(parser):
        calculus.take_differential(parser)
    parser.bar = outer
    parser.close(opener, *closers)
    return items


def _vector(parser: "Parser", opener: Token) -> Node:
    parts = [parser.sum()]
    while parser.take(","):
        parts.append(parser.sum())
    if len(parts) == 1:
        raise parser.fault(f"Did not expect “{opener.text}” here.", opener)
    parser.close(opener, "⟩", ">")
    return node("list", *parts)


def _round_or_square(parser: "Parser", opener: Token) -> Node:
    if opener.text == "[" and (matrix := _rows_of_numbers(parser, opener)):
        return matrix
    items = inside(parser, opener, ")", "]")
    ends = opener.text + parser.peek(-1).text
    if ends in ("[)", "(]"):
        if len(items) != 2:
            raise parser.fault("Unbalanced bracket: this one is closed by another kind.", opener)
        return Node("interval", tuple(items), ends)
    if ends == "[]" and all(item.head == "list" for item in items):
        return _matrix(parser, opener, items)
    if len(items) > 1:
        return node("tuple" if ends == "()" else "list", *items)
    in_matrix = ends == "[]" and _is_row(parser, opener)
    return node("list", *items) if in_matrix else items[0]


def _is_row(parser: "Parser", opener: Token) -> bool:
    """Whether a lone `[1]` is a row of `[[1], [2]]`."""
    before = parser.text[max(0, opener.position - 8) : opener.position].replace(" ", "")
    return before.endswith(("[", "],")) and parser.at(",", "]")


def _rows_of_numbers(parser: "Parser", opener: Token) -> Node | None:
    """`[1 2; 3 4]` and `[a, b; c, d]`."""
    if not any(depth == 0 and token.text == ";" for depth, token in parser.level()):
        return None
    commas = any(depth == 0 and token.text == "," for depth, token in parser.level())
    rows: list[list[Node]] = [[]]
    while not parser.take("]"):
        if parser.take(";"):
            rows.append([])
        elif commas:
            rows[-1].append(parser.sum())
            parser.take(",")
        elif (rows[-1] and not parser.peek().spaced) or (
            parser.at("+", "-") and parser.peek(1).spaced
        ):
            raise parser.fault("Separate the entries of this matrix with commas.")
        else:
            rows[-1].append(parser.signed(tight=True))
    return _matrix(parser, opener, [node("list", *row) for row in rows])


def _matrix(parser: "Parser", opener: Token, rows: list[Node]) -> Node:
    if len({len(row.args) for row in rows}) != 1 or not rows[0].args:
        raise parser.fault("The rows of this matrix differ in length.", opener)
    return node("matrix", *rows)


def _braces(parser: "Parser", opener: Token) -> Node:
    closer = OPENING[opener.text]
    if parser.take(closer):
        return node("set")
    if parser.peek().text.startswith("begin ") and opener.text == "\\{":
        return _grid(parser, parser.advance(), braced=True)
    before = parser.peek(-2).text if parser.place > 1 else ""
    marks = [t for depth, t in parser.level() if depth == 0 and t.text in (":", "|", "divides")]
    if len(marks) % 2 or (marks and marks[0].text != "|"):
        marks[0].text = ":"
        element = parser.either()
        parser.expect(":")
        return node("such_that", element, joined("and", inside(parser, opener, closer)))
    items = inside(parser, opener, closer)
    widths = {len(item.args) if item.head == "set" else 0 for item in items}
    if opener.text == "{" and len(items) > 1 and len(widths) == 1 and min(widths) > 1:
        return node("matrix", *(node("list", *item.args) for item in items))
    alone = before in _BESIDE_A_SET and parser.peek().text in _BESIDE_A_SET and not parser.latex
    return node("set", *items) if opener.text == "\\{" or len(items) > 1 or alone else items[0]


def _grid(parser: "Parser", opener: Token, braced: bool) -> Node:
    outer, parser.bar = parser.bar, None
    conditional = braced or opener.text.endswith("cases")
    rows = []
    while not parser.take("end"):
        rows.append(_case(parser) if conditional else _row(parser))
        if not parser.take("row") and not parser.at("end"):
            raise parser.unexpected()
    parser.bar = outer
    if not rows:
        raise parser.fault("This environment is empty.", opener)
    if not conditional:
        matrix = _matrix(parser, opener, rows)
        return call("det", matrix) if opener.text == "begin vmatrix" else matrix
    if all(row.head in STATEMENTS for row in rows):
        return joined("and", rows)
    if any(row.head != "tuple" for row in rows):
        raise parser.fault("Each case needs a value and a condition.", opener)
    return node("cases", *rows)


def _row(parser: "Parser") -> Node:
    cells = [parser.sum()]
    while parser.take("&"):
        cells.append(parser.sum())
    return node("list", *cells)


def _case(parser: "Parser") -> Node:
    value = parser.either()
    while parser.take(",", "&", "if", ":"):
        pass
    if parser.at("row", "end"):
        return value
    condition = constant("true") if parser.take("otherwise") else parser.either()
    parser.take(",", ";")
    return node("tuple", value, condition)
