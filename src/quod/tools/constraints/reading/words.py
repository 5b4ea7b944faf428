"""Turns text into plain tokens, so that one phrase covers many spellings of it.

Articles and punctuation are dropped, words lose their plural, and numbers become ints. Any symbol
that could carry meaning stays, so that a phrase must account for it.
"""

import re
from functools import lru_cache

from quod.tools.constraints.numerals import plain_numbers

Token = str | int

DATA = "§"  # stands where an edge list, a grid or given values were taken out
MARK = f" {DATA} "
MAX_NUMBER_DIGITS = 1000

_SPELLINGS = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"\\times|\\square|[×□✕]", " x "),
        (r"\\[lc]?dots|\.{2,}|…", " to "),
        (r"\\geq?|≥", " >= "),
        (r"\\leq?|≤", " <= "),
        (r"\\lambda|λ", " lambda "),
        (r"\\pm|±|\+/-", " ± "),
        (r"\\(?:text|mathrm)|\\[(){}\[\], ]|\*\*(?=[a-z])|(?<![\d\s])\*\*", " "),
        (r"^[ \t]*[-*•][ \t]", " "),
        (r"[−–]", "-"),
        (r"colour", "color"),
        # Commas are dropped, and "Is the chromatic number of K4 3?" is not about K4,3.
        (r"\bk ?_?(?:(\d+),(\d+)|[{(] ?(\d+), ?(\d+) ?[})])", r"k \1\3 against \2\4"),
        # Where the plural carries meaning: "2 colorings" is no 2-coloring.
        (r"\b\d+ colorings\b", "several colorings"),
        (r"\b(the|its) solutions\b", "all solutions"),
        (r"\bcan['’]?t\b|\bcannot\b", "can not"),
        (r"n['’]t\b", " not"),
        (r"\bi(?:['’]m| am) stuck(?: on| with)?\b", " "),
        (r"['’]s\b", ""),
        (r"(?<=[a-z])-(?=\w)|(?<=\d)-(?=[a-z])|(?<=[a-z])!", " "),
        (r"²", "^2"),
        (r"\bi\.e\.", " that is "),
        (r"\bwhole number", "number"),
        (r"\bchess board", "chessboard"),
        (r"\b1 another\b", "each other"),
        (r"\|", " bar "),
    )
]
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TOKEN = re.compile(
    r"(?:[0-9]+|(?<![\w)\]}]))\.[0-9]+|[0-9]+|[a-z]+|[<>]=|[^\s.,:;?'\"“”‘’`$_(){}\[\]—]"
)
_ARTICLES = {"a", "an", "the"}
_SAME = {
    "every": "each",
    "are": "is",
    "be": "is",
    "has": "have",
    "does": "do",
    "vertices": "vertex",
    "node": "vertex",
    "integer": "number",
    "digit": "number",
    "col": "column",
    "labelling": "labeling",
    "labelled": "labeled",
    "neighbour": "neighbor",
    "neighbouring": "neighboring",
    "could": "can",
    "may": "can",
    "should": "must",
    "center": "centre",
    "precisely": "exactly",
    "through": "to",
}
# With a leading zero, digits are the tail of some larger number.
_NUMBER = re.compile(rf"0|[1-9][0-9]{{0,{MAX_NUMBER_DIGITS - 1}}}")


def tokenise(text: str) -> list[Token]:
    text = plain_numbers(text.lower().translate(_SUBSCRIPTS))
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    words = (word for word in _TOKEN.findall(text) if word not in _ARTICLES)
    return [int(word) if _NUMBER.fullmatch(word) else _stem(word) for word in words]


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    if word in _SAME:
        return _SAME[word]
    if word.endswith("ies") and len(word) > 4:
        word = f"{word[:-3]}y"
    elif word.endswith(("xes", "ches", "shes", "sses")):
        word = word[:-2]
    elif word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    return _SAME.get(word, word)
