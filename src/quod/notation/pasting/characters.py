"""Typeset characters, as the keys that would have been typed for them."""

import re
import unicodedata

from quod.core.textfile import COLOUR_CODE

_INVISIBLE = (
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2061\u2062"
    "\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)
# Ligatures, full-width forms, and the italic and bold letters of equation editors.
_STYLED = (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F), *range(0x1D400, 0x1D800), 0x210E)
_KEYS = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _STYLED},
    **str.maketrans(
        {
            **dict.fromkeys("‘’‚‛ʼ", "'"),
            **dict.fromkeys("“”„‟", '"'),
            **dict.fromkeys("\u00a0\u202f\u205f\u3000", " "),
            **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
            **dict.fromkeys("\u2028\u2029\f\v\r\x85", "\n"),
            **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63", "-"),
            **dict.fromkeys(_INVISIBLE, ""),
            "…": "...",
            "\uf0b7": "•",  # a word processor's bullet
        }
    ),
}
_IN_CONTEXT = [
    (re.compile(pattern), typed)
    for pattern, typed in (
        (r"\u00ad\n", ""),
        (r"[\u2009\u202f](?<=\d.)(?=\d{3}(?!\d))", ""),  # a thin space between thousands
        (r"\u2062(?=\d)", "*"),  # the invisible times sign of typeset pages
        (r"³√(?<![\w)]..)", "∛"),
        (r"⁴√(?<![\w)]..)", "∜"),
    )
]
# Its dash is kept, so that the parser can say how it is read.
_LONE_RANGE = re.compile(r"(?:[A-Z]?[a-z]{2,9}(?: is)? )?[0-9]{1,9}–[0-9]{1,9}[.?]?\n?")


def as_typed(text: str) -> str:
    text = COLOUR_CODE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text) if _has_few_accents(text) else text
        for pattern, typed in _IN_CONTEXT:
            text = pattern.sub(typed, text)
    return text if _LONE_RANGE.fullmatch(text) else text.translate(_KEYS)


def _has_few_accents(text: str) -> bool:
    """Normalising takes time that grows with the square of a run of combining marks."""
    return not re.search(r"(?<![^\w\s\x00-\x7f])[^\w\s\x00-\x7f]{30}", text)
