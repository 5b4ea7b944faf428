"""Finds the mathematics in a text, and gives it as LaTeX in the way that Quod parses it."""

import re
from collections.abc import Iterator
from typing import TypedDict

from quod.core.errors import QuodError
from quod.notation import parse, to_latex
from quod.notation.functions import find_function
from quod.notation.vocabulary import GREEK, SHORT_WORDS, UNIT_WORDS

_LONGEST_FORMULA = 400
# A dollar sign with a space inside it, or a digit just after its partner, is money.
_FENCED = re.compile(
    r"\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|(?<!\\)\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)"
    r"|(\\begin\{((?:align|gather|equation)\*?)\}.+?\\end\{\6\})",
    re.DOTALL,
)
_SIGN = re.compile(r"[-+*/^=<>\\_√∫∑≤≥≠×÷−·π²³|]|\d[a-z]\b|\w\(|\d!|\[\[")
_DIFFERENTIAL = re.compile(r"(.*\S)\s+(d[a-z])")
_DANGLING = re.compile(r"[+*/^=<>]|- ")
_PER_UNIT = re.compile(r"[A-Za-z]{1,3}/(?:h|s|hr|min|kg|mol|[Ll]|c?m)(?:\^\d)?")
_MARKS = ".,;:?"


class Piece(TypedDict):
    text: str
    latex: str | None


def typeset(text: str) -> list[Piece]:
    """Pieces whose texts, joined, are the whole text."""
    if text.lstrip().startswith("```"):
        return [Piece(text=text, latex=None)]
    pieces: list[Piece] = []
    start = 0
    for fence in _FENCED.finditer(text):
        pieces += _unfenced(text[start : fence.start()])
        pieces.append(Piece(text=fence[0], latex=next(filter(None, fence.groups()))))
        start = fence.end()
    return [piece for piece in (*pieces, *_unfenced(text[start:])) if piece["text"]]


def _unfenced(text: str) -> Iterator[Piece]:
    done = 0
    for start, end in _stretches(text):
        if latex := _latex(text[start:end]):
            yield Piece(text=text[done:start], latex=None)
            yield Piece(text=text[start:end], latex=latex)
            done = end
    yield Piece(text=text[done:], latex=None)


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """Runs of tokens that are not words. A run ends with its line, sentence or clause."""
    run: list[re.Match[str]] = []
    depth = 0
    for token in re.finditer(r"\S+|\n|\Z", text):
        bare = token[0].strip().rstrip(_MARKS)
        inside = bool(bare) and (depth > 0 or not _is_word(bare))
        if inside:
            run.append(token)
            depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
            closes = bare != token[0] and not token[0].endswith(("\\,", "\\;", "\\:"))
            if depth > 0 or not closes:
                continue
        if run and run[0][0] in ("a", "A", "I") and (len(run) < 2 or run[1][0][0].isalnum()):
            run.pop(0)
        if run:
            yield run[0].start(), run[-1].start() + len(run[-1][0].rstrip(_MARKS))
        run, depth = [], 0


def _is_word(token: str) -> bool:
    if token.lower() in UNIT_WORDS or _PER_UNIT.fullmatch(token) or token.startswith("#"):
        return True
    if re.fullmatch(r"\([A-Ea-e]\)|[A-Ea-e]\)|(?:\w+-)+[A-Za-z]{3,}|\d+(?:st|nd|rd|th)", token):
        return True
    if len(token) < 2 or not re.fullmatch(r"[A-Za-z]+(?:['’][a-z]+)?", token):
        return False
    function = find_function(token)
    product = len(token) == 2 and token.lower() not in SHORT_WORDS
    return not (token in GREEK or product or (function and function.prefix))


def _latex(source: str) -> str | None:
    if len(source) > _LONGEST_FORMULA or not _SIGN.search(source):
        return None
    # LaTeX is shown as it was written; so is an ellipsis, which the parser would work out.
    if "\\" in source:
        return source if re.search(r"\\[a-zA-Z]{2}", source) else None
    if re.search(r"\.\.|…|⋯|\$|[A-Z]{3}", source) or _DANGLING.match(source):
        return None
    if latex := _printed(source):
        return latex
    # These are parts of a request that the grammar takes only with their words around them.
    differential = _DIFFERENTIAL.fullmatch(source)
    if differential and (integrand := _printed(differential[1])):
        return rf"{integrand}\,{differential[2]}"
    sides = [_printed(side) for side in re.split(r"->|→", source, maxsplit=1)]
    return rf"{sides[0]} \to {sides[-1]}" if all(sides) else None


def _printed(source: str) -> str | None:
    try:
        return to_latex(parse(source).tree)
    except (QuodError, RecursionError):
        return None
