"""The grammar of derivatives, integrals, sums, products and limits."""

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from quod.notation import atoms, brackets
from quod.notation.lexer import Token
from quod.notation.tree import COMPARISONS, Node, free_symbols, joined, node, number, symbol
from quod.notation.vocabulary import CONSTANT_LETTERS

if TYPE_CHECKING:
    from quod.notation.grammar import Parser

OPERATORS = frozenset({"int", "sum", "product", "limit", "diff"})
# Matched against the coming tokens, each followed by a space.
_TOP = r"d (?:\^ (?:(\d\d?)|\{ (\d\d?) \}) )?(?:([A-Za-z]+) )?"
_BOTTOM = r"d ([A-Za-z]+) (?:\^ (?:(\d\d?)|\{ (\d\d?) \}) )?"
_LEIBNIZ = re.compile(rf"{_TOP}/ {_BOTTOM}"), re.compile(rf"frac \{{ {_TOP}\}} \{{ {_BOTTOM}\}} ")
_BODY_ENDS = frozenset({*COMPARISONS, ",", "and", "or"})
_SIDES = [["^", "{", "+", "}"], ["^", "{", "-", "}"], ["^", "+"], ["^", "-"], ["+"], ["-"]]
_DIFFERENTIATED = ("x", "y", "z", "t", "u", "v", "s", "r", "theta")
_ONE = number(1)


def operation(parser: "Parser") -> Node | None:
    """The operation that starts here, if one does."""
    if at_differential(parser):
        take_differential(parser)
        return _ONE
    if parser.peek().text == "d" or (parser.at("frac") and parser.peek(2).text == "d"):
        return _leibniz(parser)
    token = parser.take(*OPERATORS)
    if token is None:
        return None
    if token.text == "limit":
        return _limit(parser, token)
    if token.word and parser.at("(") and (token.text != "int" or _has_commas(parser)):
        return _as_function(parser, token)
    if token.text == "int":
        return _integral(parser, token)
    if token.text == "diff":
        raise parser.fault("Write diff(expression, x).", token)
    return _iterated(parser, token)


def at_differential(parser: "Parser") -> bool:
    token = parser.peek()
    return bool(parser.differentials) and token.text == "d" and parser.peek(1).kind == "name"


def at_stray_differential(parser: "Parser") -> bool:
    """The `dx` of "integrate x^2 dx" must not be taken for d times x."""
    token, variable = parser.peek(), parser.peek(1)
    if parser.differentials or token.text != "d" or variable.text not in _DIFFERENTIATED:
        return False
    apart = token.spaced or (parser.peek(-1).kind != "name" and parser.peek(2).kind == "end")
    return apart and not variable.spaced and not parser.at("^", "/", ahead=2)


def take_differential(parser: "Parser") -> None:
    parser.advance()
    parser.differentials[-1].append(symbol(parser.advance().text))


def _has_commas(parser: "Parser") -> bool:
    inside = takewhile(lambda pair: pair[0] > 0 or pair[1].text == "(", parser.level())
    return any(depth == 1 and token.text == "," for depth, token in inside)


def _leibniz(parser: "Parser") -> Node | None:
    written = "".join(f"{parser.peek(ahead).text} " for ahead in range(20))
    found = _LEIBNIZ[parser.at("frac")].match(written)
    if not found or (found[1] or found[2]) != (found[5] or found[6]):
        return None
    parser.place += found[0].count(" ")
    order, variable = number(int(found[1] or found[2] or 1)), symbol(found[4])
    if found[3]:
        return node("derivative", symbol(found[3]), variable, order)
    first, bracketed = parser.place, parser.at("(", "[")
    terms = [parser.signed()]
    closed = (bracketed and parser.at(")", "]", ahead=-1)) or terms[0].head == "apply"
    if not closed and (terms[0].head != "symbol" or terms[0] == variable):
        while parser.at("+", "-") and not {parser.peek(1).text, parser.peek(3).text} & {"d"}:
            terms.append(parser.signed())
    if len(terms) > 1:
        parser.assume(f"The derivative is of the whole of {parser.source(first)}.")
    return node("derivative", joined("add", terms), variable, order)


def _as_function(parser: "Parser", token: Token) -> Node:
    """`integrate(f, x, 0, 1)`, also with SymPy's `(x, 0, 1)` or with `x = 0`."""
    body, *rest = brackets.inside(parser, parser.advance(), ")")
    if rest and rest[0].head in ("tuple", "set", "list", "="):
        rest = [*rest[0].args, *rest[1:]]
    if not rest and token.text == "diff":
        rest = [_only_variable(parser, body, token)]
    if rest and rest[0].head in ("symbol", "index"):
        if token.text == "diff" and len(rest) <= 2 and rest[-1].head == "number":
            return node("derivative", body, *rest)
        if token.text == "diff" and all(part.head in ("symbol", "index") for part in rest):
            for variable in rest:
                body = node("derivative", body, variable, _ONE)
            return body
        if token.text != "diff" and (len(rest) == 3 or (token.text, len(rest)) == ("int", 1)):
            return node("integral" if token.text == "int" else token.text, body, *rest)
    if token.text in ("sum", "product") and not any(map(free_symbols, [body, *rest])):
        parts = body.args if body.head == "list" and not rest else (body, *rest)
        return joined("add" if token.text == "sum" else "mul", parts)
    raise parser.fault("Give the expression, the variable, and then any bounds.", token)


def _only_variable(parser: "Parser", body: Node, token: Token) -> Node:
    names = [name for name in free_symbols(body) if name not in CONSTANT_LETTERS]
    if len(names) > 1 and "x" not in names:
        raise parser.fault("Say which letter is the variable.", token)
    name = names[0] if len(names) == 1 else "x"
    if len(names) != 1:
        parser.assume("The variable is x.")
    return symbol(name)


def _bounds(parser: "Parser") -> dict[str, Node]:
    bounds: dict[str, Node] = {}
    while (mark := parser.take("_", "^")) is not None:
        if mark.text in bounds:
            raise parser.fault("This bound is given twice.", mark)
        ends = parser.peek(1).spaced or parser.at("^", "_", "(", ahead=1)
        bound = atoms.argument(parser, whole_number=ends or not parser.latex)
        if mark.text == "_" and bound.head == "symbol" and parser.take("="):
            bound = node("=", bound, atoms.argument(parser, whole_number=True))
        bounds[mark.text] = bound
    return bounds


def _integral(parser: "Parser", token: Token) -> Node:
    bounds = _bounds(parser)
    if len(bounds) == 1:
        raise parser.fault("An integral needs both bounds or neither.", token)
    parser.differentials.append([])
    body = parser.sum()
    if not parser.differentials[-1] and at_differential(parser):
        take_differential(parser)
    variables = parser.differentials.pop()
    if len(variables) > 1:
        raise parser.fault("This integral has more than one differential.", token)
    variable = variables[0] if variables else _only_variable(parser, body, token)
    return node("integral", body, variable, *(bounds[mark] for mark in "_^" if bounds))


def _iterated(parser: "Parser", token: Token) -> Node:
    bounds = _bounds(parser)
    start = bounds.get("_")
    if start is None or "^" not in bounds or start.head != "=" or start.args[0].head != "symbol":
        token.word = True
        raise parser.fault(f"A {token.text} needs bounds, as in _{{k=1}}^{{n}}.", token)
    body = _body(parser, start.args[0], token.text)
    return node(token.text, body, *start.args, bounds["^"])


def _body(parser: "Parser", variable: Node, operator: str) -> Node:
    """The first term, and the later ones for as long as the variable is still to come."""
    first, terms = parser.place, [parser.signed()]
    while parser.at("+", "-"):
        coming = takewhile(lambda pair: pair[0] or pair[1].text not in _BODY_ENDS, parser.level())
        inner = takewhile(lambda pair: pair[1].text not in OPERATORS, coming)
        if not any(token.text == variable.text for _, token in inner):
            if operator != "limit" and not parser.at(*OPERATORS, ahead=1):
                parser.assume(f"The {operator} covers {parser.source(first)} alone.")
            break
        terms.append(parser.signed())
    return joined("add", terms)


def _limit(parser: "Parser", token: Token) -> Node:
    parser.take("_")
    arrow_follows = parser.at("->", ahead=2)
    if parser.at("(") and not arrow_follows:
        opener = parser.advance()
        body = parser.sum()
        parser.expect(",")
        variable = _limit_variable(parser, token, ",", "->", "=")
        point, side = _point(parser, len(list(parser.level())))
        parser.close(opener, ")")
        return Node("limit", (body, variable, point), side)
    bracket = parser.take("{", "(")
    variable = _limit_variable(parser, token, "->")
    if bracket:
        point, side = _point(parser, len(list(parser.level())))
        parser.close(bracket, "}", ")")
    else:
        length = 1
        while not parser.peek(length).spaced and parser.peek(length).kind != "end":
            length += 1
        point, side = _point(parser, length)
    return Node("limit", (_body(parser, variable, "limit"), variable, point), side)


def _limit_variable(parser: "Parser", token: Token, *separators: str) -> Node:
    if parser.peek().kind != "name" or not parser.at(*separators, ahead=1):
        raise parser.fault("Say what tends to what, as in lim_{x -> 0}.", token)
    name, _ = parser.advance(), parser.advance()
    return symbol(name.text)


def _point(parser: "Parser", length: int) -> tuple[Node, str]:
    """The next `length` tokens as the point of a limit, and the side that they end with."""
    end = min(parser.place + length, len(parser.tokens) - 1)
    texts = [token.text for token in parser.tokens[parser.place : end]]
    mark = next((side for side in _SIDES if texts[-len(side) :] == side), [])
    stop = Token("op", "stop", parser.tokens[end].position)
    parser.tokens[end - len(mark) : end] = [stop]
    point = parser.sum()
    if not parser.take("stop"):
        raise parser.unexpected()
    return point, "".join(text for text in mark if text in "+-")
