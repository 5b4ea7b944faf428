"""Habits of plain typing that only the whole run of tokens can tell from their literal meaning."""

import re

from quod.notation.errors import NotationError
from quod.notation.lexer import Lexer, Token
from quod.notation.vocabulary import CLOSING, OPENING

_ENDS_OPERAND = frozenset({*CLOSING, "!", "%", "°"})
_STARTS_OPERAND = frozenset({"(", "frac", *"√∛∜"})
_RELATIONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
_PARTS = frozenset({",", ";", "and", "or"})


def apply_habits(lexer: Lexer, tokens: list[Token]) -> list[Token]:
    if lexer.latex or lexer.scope.words:
        return tokens
    _read_x_as_times(lexer, tokens)
    return _with_equations_apart(lexer, tokens)


def _ends_operand(token: Token) -> bool:
    return token.kind in ("number", "name", "constant") or token.text in _ENDS_OPERAND


def _read_x_as_times(lexer: Lexer, tokens: list[Token]) -> None:
    """As in `3 x 4` and `2 x (3 + 4)`: only if every x stands where the sign could."""
    places = [n for n, t in enumerate(tokens) if t.kind == "name" and t.text in ("x", "X")]
    if not places or "=" in lexer.text:
        return
    lettered = any(t.kind == "name" and t.text not in ("x", "X", "pi") for t in tokens)
    numbers_only = not lettered and "x" not in lexer.scope.variables
    if all(_may_be_times(tokens, place, numbers_only) for place in places):
        lexer.assumptions.append("The x means times.")
        for place in places:
            tokens[place].kind, tokens[place].text = "op", "×"


def _may_be_times(tokens: list[Token], place: int, numbers_only: bool) -> bool:
    before, letter, after = tokens[place - 1 : place + 2] if place else tokens[:1] * 3
    if not place or not _ends_operand(before) or letter.spaced != after.spaced:
        return False
    if after.kind == "number":
        monomials = letter.spaced and tokens[place + 2].kind == "name"  # 2a x 3b
        return before.kind == "number" or monomials or (numbers_only and _is_closed(before, letter))
    if not letter.spaced:
        return numbers_only and after.text == "(" and tokens[place + 2].kind == "number"
    if not numbers_only:  # a^2 x a^3, and a x b x c
        earlier = tokens[max(place - 6, 0) : place]
        repeated = any(token.text == after.text for token in earlier)
        beside = [token.text for token in tokens[max(place - 2, 0) : place + 3]]
        in_a_row = before.kind == "name" and beside.count(letter.text) > 1
        return after.kind == "name" and (repeated or in_a_row)
    if after.text == "-":
        return tokens[place + 2].kind == "number" and not tokens[place + 2].spaced
    return after.kind in ("name", "function") or after.text in _STARTS_OPERAND


def _is_closed(before: Token, letter: Token) -> bool:
    return letter.spaced or before.kind == "op"


def _with_equations_apart(lexer: Lexer, tokens: list[Token]) -> list[Token]:
    """`x + y = 10 x - y = 2` is two lines that lost their break, and not a chain."""
    gaps: list[int] = []  # where two operands stand apart, since the last relation
    breaks, relation, depth, loose = [], "", 0, False
    for place, token in enumerate(tokens):
        if token.kind != "op" or token.text in _STARTS_OPERAND or token.text in ("-", "/"):
            gaps += [place] * (depth == 0 and _follows_gap(tokens, place))
        if token.kind != "op":
            continue
        depth += (token.text in OPENING) - (token.text in CLOSING)
        if depth or token.text not in _RELATIONS | _PARTS:
            continue
        if gaps and relation and token.text in _RELATIONS and "=" in (relation, token.text):
            plain = tokens[gaps[0] - 1].kind == "number" and tokens[gaps[0]].text != "/"
            if loose or len(gaps) > 1 or not plain:
                advice = "Put a comma between two equations, or * between two factors."
                raise NotationError(
                    f"This space is ambiguous. {advice}", lexer.text, tokens[gaps[0]].position
                )
            breaks.append(gaps.pop())
        relation, loose, gaps = token.text * (token.text in _RELATIONS), loose or bool(gaps), []
    for place in reversed(breaks):
        start = re.sub(r"\s.*", "", lexer.text[tokens[place].position :][:20], flags=re.S)
        lexer.assumptions.append(f"A new equation begins at “{start}”; write * for a product.")
        tokens.insert(place, Token("op", ",", tokens[place].position))
    return tokens


def _follows_gap(tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    if not place or not token.spaced or token.kind == "end" or not _ends_operand(tokens[place - 1]):
        return False
    if token.kind == "number" and tokens[place + 1].text == "/":
        return False  # a mixed number
    if token.text == "/":
        return tokens[place - 1].kind == "number" and tokens[place + 1].kind == "name"
    if token.text == "-":
        return not tokens[place + 1].spaced and tokens[place - 1].kind == "number"
    return token.kind != "function" and token.text not in ("d", "pi")
