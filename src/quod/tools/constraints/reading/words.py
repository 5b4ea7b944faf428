"""Turns text into plain tokens, so that one phrase covers many spellings of it.

Articles and punctuation are dropped, words lose their plural, and numbers become ints. Any symbol
that could carry meaning stays, so that a phrase must account for it.
"""

import re
from functools import lru_cache

from quod.core.number_words import NUMBER_WORDS

Token = str | int

DATA = "§"  # stands where an edge list, a grid or given values were taken out
MARK = f" {DATA} "
MAX_NUMBER_DIGITS = 30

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
        # Where the plural carries meaning: "2 colorings" is no 2-coloring.
        (r"\b(\d+|two|three|four|five) colorings\b", "several colorings"),
        (r"\b(the|its) solutions\b", "all solutions"),
        (r"\bcan['’]?t\b|\bcannot\b", "can not"),
        (r"n['’]t\b", " not"),
        (r"\bi(?:['’]m| am) stuck(?: on| with)?\b", " "),
        (r"['’]s\b", ""),
        (r"(?<=[a-z])-(?=\w)|(?<=\d)-(?=[a-z])|(?<=[a-z])!", " "),
        (r"(?<![\d,(\[{])\d{1,3}(?:,\d{3})+(?![\d,])", lambda found: found[0].replace(",", "")),
        (r"²", "^2"),
        (r"\bi\.e\.", " that is "),
        (r"\bwhole number", "number"),
        (r"\bchess board", "chessboard"),
        (r"\bone another\b", "each other"),
        (r"\|", " bar "),
    )
]
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_TOKEN = re.compile(r"[0-9]+\.[0-9]+|[0-9]+|[a-z]+|[<>]=|[^\s.,:;?'\"“”‘’`$_(){}\[\]—]")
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
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}


def tokenise(text: str) -> list[Token]:
    text = text.lower().translate(_SUBSCRIPTS)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    tokens: list[Token] = []
    previous = ""
    for word in _TOKEN.findall(text):
        last = tokens[-1] if tokens and previous not in _ARTICLES else None
        if word.isascii() and word.isdigit() and len(word) <= MAX_NUMBER_DIGITS:
            tokens.append(int(word))
        elif word in _SCALES:
            tokens[len(tokens) - isinstance(last, int) :] = [
                _SCALES[word] * (last if isinstance(last, int) else 1)
            ]
        elif 0 < NUMBER_WORDS.get(word, 0) < 10 and NUMBER_WORDS.get(previous, 0) >= 20:
            tokens[-1] = NUMBER_WORDS[previous] + NUMBER_WORDS[word]
        elif word in NUMBER_WORDS:
            tokens.append(NUMBER_WORDS[word])
        elif word not in _ARTICLES:
            tokens.append(_stem(word))
        previous = word
    return tokens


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
