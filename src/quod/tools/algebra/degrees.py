"""Tells from an unknown's bounds that it is an angle in degrees."""

import re
from collections.abc import Iterator
from contextlib import suppress

from quod.notation import WordError, to_text
from quod.notation.tree import (
    STATEMENTS,
    Node,
    conjuncts,
    free_symbols,
    node,
    number,
    rewrite,
    walk,
)
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.request import Request
from quod.tools.algebra.splitting import split_list

_TURN = re.compile(r"(?<![\d.])(?:90|180|270|360|720)(?![\d.])")
_WAVE = re.compile(r"(?<![a-z])(?:sin|cos|tan|cot|sec|csc)(?!h)")
_NO_PLAIN_ANGLE = re.compile(r"pi|π|(?<![A-Za-z])t(?![A-Za-z])")  # t is a time
_BOUND_IN_DEGREES = re.compile(r"(?:°|\\circ\}?|deg)\s*(?:[<≤\])]|\\le)|[<≤]=?\s*\d+\s*(?:°|\^)")


def are_implied(request: Request) -> bool:
    return _bounded_in_degrees(request) or _spans_turns(request)


def _bounded_in_degrees(request: Request) -> bool:
    """`0° <= x < 360°` asks for x in degrees."""
    texts = [request.body, *request.givens]
    if not any(_BOUND_IN_DEGREES.search(text) for text in texts):
        return False
    for tree in _readable(request):
        for part in walk(tree):
            sides = [*part.args, *(part.args[1].args if part.head == "in" else ())]
            if part.head in STATEMENTS - {"="} and {"symbol", "degrees"} <= {s.head for s in sides}:
                return True
    return False


def _spans_turns(request: Request) -> bool:
    """So does `0 <= x <= 360`, for an unknown that is an angle and nothing else."""
    text = " ".join([request.body, *request.givens])
    if not (_TURN.search(text) and _WAVE.search(text)) or _NO_PLAIN_ANGLE.search(text):
        return False
    relations = [part for tree in _readable(request) for part in conjuncts(tree)]
    bounds = [part for part in relations if part.head != "=" and not _WAVE.search(to_text(part))]
    others = node("and", *(part for part in relations if part not in bounds))
    outside = rewrite(others, lambda part: number(1) if _WAVE.fullmatch(part.text) else part)
    turns = _TURN.search(" ".join(map(to_text, bounds)))
    return bool(turns and len(free_symbols(others)) == 1 and not free_symbols(outside))


def _readable(request: Request) -> Iterator[Node]:
    body = re.sub(r" for \w+$", "", request.body)
    for piece in (piece for text in (body, *request.givens) for piece in split_list(text)):
        with suppress(UnreadableError, WordError):
            yield request.vocabulary.parse_as_written(piece)
