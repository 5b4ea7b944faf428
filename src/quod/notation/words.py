"""Decides whether a run of letters is a name, a product of letters, or English."""

import re

from quod.notation.functions import find_function
from quod.notation.vocabulary import GREEK, NEVER_PRODUCTS, SHORT_WORDS, UNIT_WORDS

_LONGEST_RUN = 16
_EMBEDDED = re.compile(
    r"((?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|sqrt|log|ln|exp|alpha|beta|theta|lambda|omega|phi|pi)"
)
_USUAL_VARIABLES = frozenset("abcdxyz")
# `cost` and `sing` are words; `cosx` and `sinkx` are not.
_ARGUMENT = re.compile(r"[abknmw]?[xyz]|[ABCuv]|d[xyzt]|[xyz]d[xyzt]|[xyz]e|")
_COEFFICIENT = re.compile(r"[abknrtxyzABi]?|xy")


def split_letters(run: str, before: str, after: str, in_math: bool) -> list[str] | None:
    """The names in `run`, or None for a word. `before` and `after` are the text beside it."""
    if len(run) > _LONGEST_RUN:
        return None
    if len(run) == 1:
        return [run]
    if pieces := _around_names(run, before, after):
        return pieces
    if in_math:
        return None if re.search(r"[a-z]{5}", run) and not _is_letters(run) else list(run)
    return list(run) if _is_product(run, before, after) else None


def _around_names(run: str, before: str, after: str) -> list[str] | None:
    pieces = _EMBEDDED.split(run)
    if len(pieces) == 1:
        return None
    glued = before[-1:] in tuple("0123456789+*/^(=") or after[:1] in tuple("^+*/=")
    if not (_COEFFICIENT.fullmatch(pieces[0]) or (glued and len(pieces[0]) <= 2)):
        return None
    for name, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        if not (_ARGUMENT.fullmatch(rest) or (glued and len(rest) == 1)):
            return None
        if name not in GREEK and not find_function(name):
            return None
    if run in ("cosy", "api", "expand"):
        return None
    return [
        name
        for place, piece in enumerate(pieces)
        for name in ([piece] if place % 2 else list(piece))
    ]


def _is_letters(run: str) -> bool:
    return run.lower() in "abcdefgh pqrstuvwxyz" or set(run) <= _USUAL_VARIABLES


def _is_product(run: str, before: str, after: str) -> bool:
    lower, previous = run.lower(), before.rstrip()[-1:]
    if lower in NEVER_PRODUCTS or (lower in UNIT_WORDS and previous.isdigit()):
        return False
    if len(run) > 3:
        return len(run) <= 5 and _is_letters(run)
    if after[:1] == "(" and len(run) == 3 and not _is_letters(run):
        return False  # more likely a function that the table lacks
    closed = after.lstrip()[:1] in ("", *"+-*/^=<>),")
    if after[:1] == "^" or (closed and (previous in tuple("+-*/^=(") or before[-1:].isdigit())):
        return len(run) == 2 or lower not in SHORT_WORDS
    if lower in SHORT_WORDS:
        return False
    return len(run) == 2 or _is_letters(run) or not set(lower) & set("aeiou")
