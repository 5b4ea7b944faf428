"""Text to a syntax tree: all of the text, or an error that points at the place."""

import re
from dataclasses import dataclass

from quod.core.errors import LimitError
from quod.notation.cursor import limit_chain
from quod.notation.errors import NotationError, WordError
from quod.notation.grammar import Parser
from quod.notation.names import resolve
from quod.notation.scope import Scope
from quod.notation.slips import question_slips
from quod.notation.tree import STATEMENTS, Node, constant, joined, symbol, walk

MAX_CHARACTERS = 120_000
MAX_TOKENS = 20_000
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])\d+,\d+(?![\d,.])")
_LABEL = re.compile(r"\s*\((?:(?:[a-i]|ii)\) +-?[\w(]|[1-9]\d?\) +(?!x \d|mod\b)-?\w)")
_RANGE = re.compile(r"\s*(\d+–\d+)\s*")
_ARITHMETIC = frozenset({"add", "neg", "mul", "div", "pow"})
_NOT_OPERANDS = STATEMENTS | {"set"}
_UNIT_VECTORS = frozenset({constant("i"), symbol("j")})
_DEFAULT_SCOPE = Scope()


@dataclass(frozen=True)
class Parsed:
    tree: Node
    assumptions: tuple[str, ...] = ()


def parse(text: str, scope: Scope = _DEFAULT_SCOPE) -> Parsed:
    """Raises WordError for prose, NotationError for faulty notation, LimitError for too much."""
    parser = Parser(text[:MAX_CHARACTERS], scope)
    if len(text) > MAX_CHARACTERS or len(parser.tokens) > MAX_TOKENS:
        raise LimitError(
            f"A formula is limited to {MAX_CHARACTERS:,} characters and {MAX_TOKENS:,} symbols."
        )
    if _LABEL.match(text) and not parser.latex:
        raise WordError("This starts with a label, or a factor that needs a * after it.", text, 0)
    if not parser.latex:
        question_slips(text)
    items = parser.items()
    if parser.peek().kind != "end":
        raise parser.unexpected()
    tree = joined("items", items)
    _limit_depth(tree)
    if any(
        p.head in _ARITHMETIC and any(a.head in _NOT_OPERANDS for a in p.args) for p in walk(tree)
    ):
        raise WordError("An equation, an inequality or a set cannot be an operand.", text, 0)
    if len(items) > 1 and not any(item.head in STATEMENTS for item in items):
        _question_decimal_comma(parser, items)
    if span := _RANGE.fullmatch(text):
        parser.assume(f"{span[1]} is a subtraction, and not a range.")
    tree = resolve(tree, scope)
    _decline_unit_vectors(tree, text)
    if any(token.text == "..." for token in parser.tokens):
        from quod.notation.progressions import fill_ellipses  # it needs mpmath

        tree = fill_ellipses(tree, parser.assumptions)
    return Parsed(tree, tuple(dict.fromkeys(parser.assumptions)))


def _limit_depth(tree: Node) -> None:
    level, depth = [tree], 0
    while level:
        limit_chain(depth := depth + 1)
        level = [arg for part in level for arg in part.args]


def _decline_unit_vectors(tree: Node, text: str) -> None:
    """Beside j, the i of `|3i + 4j|` is no imaginary unit."""
    if "j" not in text:
        return
    for part in walk(tree):
        if part.head in ("call", "mul", "pow") and set(walk(part)) >= _UNIT_VECTORS:
            raise WordError("Write a vector by its components, as in (3, 4).", text, 0)


def _question_decimal_comma(parser: Parser, items: list[Node]) -> None:
    found = _DECIMAL_COMMA.search(parser.text)
    if parser.latex or not found or re.search(r"[(\[{]", parser.text[: found.start()]):
        return
    if not any(token.position == found.start() + found[0].index(",") for token in parser.tokens):
        return
    decimal = found[0].replace(",", ".")
    if all(item.head in ("number", "neg") for item in items):
        parser.assume(f"{found[0]} is two numbers; write {decimal} for a decimal.")
    else:
        advice = f"Write {decimal} for a decimal, or put a space after the comma for two numbers."
        raise NotationError(f"{found[0]} is ambiguous. {advice}", parser.text, found.start())
