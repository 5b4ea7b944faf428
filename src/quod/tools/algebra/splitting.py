"""Splits text at separators that stand outside every bracket."""

import re
from collections.abc import Iterator

_NESTING = re.compile(r"\\\\|\\begin\b|\\end\b|\\[(\[{]|\\[)\]}]|\\.|\$+|[(\[{⟨]|[)\]}⟩]", re.S)
_OPENERS = frozenset({"\\begin", "\\(", "\\[", "\\{", "(", "[", "{", "⟨"})
_CLOSERS = frozenset({"\\end", "\\)", "\\]", "\\}", ")", "]", "}", "⟩"})

# A comma that is not a thousands separator.
COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d)|\\!)")
AND = re.compile(r"\band\b", re.I)


def keywords(*phrases: str) -> re.Pattern[str]:
    """Matches any of the phrases as whole words, the longest first."""
    ordered = sorted(phrases, key=len, reverse=True)
    options = "|".join(re.escape(phrase).replace(r"\ ", r"\s+") for phrase in ordered)
    return re.compile(rf"(?<![\w\\])(?:{options})(?![A-Za-z_])", re.I)


def outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    marks = _NESTING.finditer(text)
    mark, depth, in_dollars, escaped_to = next(marks, None), 0, False, 0
    for match in pattern.finditer(text):
        while mark and mark.start() < match.start():
            depth += (mark[0] in _OPENERS) - (mark[0] in _CLOSERS)
            in_dollars ^= mark[0].startswith("$")
            escaped_to, mark = mark.end(), next(marks, None)
        if depth <= 0 and not in_dollars and match.start() >= escaped_to:
            yield match


def split(pattern: re.Pattern[str], text: str) -> list[str]:
    pieces, start = [], 0
    for match in outside_brackets(pattern, text):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]


def split_list(text: str) -> list[str]:
    """The items of `a, b and c`. Beside an `or`, an `and` is left to the grammar."""
    items = []
    for piece in split(COMMA, text):
        piece = re.sub(r"(?i)^and\s+", "", piece)
        items += [piece] if re.search(r"(?i)\bor\b", piece) else split(AND, piece)
    return items
