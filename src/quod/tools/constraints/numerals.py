"""Numbers, however they are written, as plain digits."""

import re

from quod.core.number_words import NUMBER_WORDS, POWERS_OF_TEN, in_digits

_WORD = rf"(?:{'|'.join(NUMBER_WORDS)})\b"
_SCALE = rf"(?:{'|'.join(POWERS_OF_TEN)})\b"
_SMALL = re.compile(rf"\b{_WORD}(?:[- ]{_WORD})?")
_LARGE = re.compile(
    rf"\b(?:a|(?<![.,])\d{{1,3}}|{_WORD}(?:[- ]{_WORD})?)[- ]{_SCALE}"
    rf"(?:[- ](?:{_WORD}|{_SCALE})){{0,12}}+"
    # "Fifty, one hundred and fifty" may be two numbers or three.
    rf"(?! and {_WORD}(?![- ]{_SCALE}))"
)
_GROUPED = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})++(?!,?\d)")
# Smaller powers are as often a formula, such as the length of a de Bruijn sequence.
_POWER = re.compile(
    r"(?<![\w.^])(?:10(?:\^|\*\*)(?:(?P<plain>[7-9]|[1-9]\d{1,2})|\{(?P<braced>[7-9]|[1-9]\d{1,2})\})"
    r"|(?P<lead>[1-9])e(?P<zeros>\d{1,2}))(?![\w^]|\.\d)"
)


def with_digits(text: str) -> str:
    """Number words in lower case; one with a capital may be a name."""
    return _SMALL.sub(lambda found: in_digits(found[0]), _LARGE.sub(_large, text))


def _large(found: re.Match[str]) -> str:
    total = group = 0
    for word in re.findall(r"\w+", found[0]):
        if word == "hundred":
            group *= 100
        elif word in POWERS_OF_TEN:
            scale = 10 ** POWERS_OF_TEN[word]
            total, group = total + group * scale if group else total * scale, 0
        else:
            group += int(word) if word.isdigit() else NUMBER_WORDS.get(word, 1)
    return str(total + group)


def ungrouped(text: str) -> str:
    """1,500 is a number, but (1,500) is a pair."""

    def plain(found: re.Match[str]) -> str:
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        listed = before + after in ("()", "[]", "{}") and ",0" not in found[0]
        return found[0] if listed else found[0].replace(",", "")

    return _GROUPED.sub(plain, text)


def without_powers(text: str) -> str:
    """10^9 and 1e9 written out."""
    return _POWER.sub(
        lambda m: (m["lead"] or "1") + "0" * int(m["plain"] or m["braced"] or m["zeros"]), text
    )


def plain_numbers(text: str) -> str:
    """All of these, for text in lower case that holds no formulas."""
    return with_digits(without_powers(ungrouped(text)))
