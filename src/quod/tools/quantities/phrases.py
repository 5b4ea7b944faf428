"""Reads a unit as people write it: `km/h`, `J/(kg·K)`, `m s^-2`, "miles per hour", "sq ft"."""

import re
from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from quod.core.errors import LimitError
from quod.tools.quantities.catalogue import PRODUCTS, find_unit
from quod.tools.quantities.units import Powers, as_difference, combined, lone, raised

MAX_UNIT_POWER = 100
_MOST_FACTORS = 12
_DEEPEST = 3

_WORD = r"(?:L/100km|Δ?°[CFKR]?(?![A-Za-z])|[℃℉]|[^\W\d_²³¹⁰⁴-⁹](?:[^\W²³¹⁰⁴-⁹])*)"
_WORDS = [re.compile(rf"{_WORD}(?:[ -]{_WORD}){{{more}}}") for more in (3, 2, 1, 0)]
_BEFORE = re.compile(r"(?:(square|sq)|cubic|cu)\.? ", re.IGNORECASE)
_AFTER = re.compile(
    r"\s*(?:\^|\*\*)\s*(?:\{\s*(?P<a>[-+]?\d+(?:/[1-9]\d*)?)\s*\}|\((?P<b>[-+]?\d+(?:/[1-9]\d*)?)\)"
    r"|(?P<c>[-+]?\d+(?:\.\d+)?))|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)| (?P<word>squared|cubed)\b"
)
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_JOINT = re.compile(
    r"(?P<over>\s*/\s*| per | an? (?=hour|day|week|minute|second|month|year))|\s*[*·⋅]\s*|[ ]+|-"
    r"|(?=°)"
)
_LEADING_SLASH = re.compile(r"/\s*|per ")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\s*\{\s*")
_LATEX_MIDDLE = re.compile(r"\s*\}\s*\{\s*")
_CLOSING = re.compile(r"\s*[)}]")


@dataclass(frozen=True)
class Phrase:
    powers: Powers
    end: int
    words: tuple[str, ...]  # each unit as it was written


def read_phrase(text: str, start: int, names: Container[str] = (), depth: int = 0) -> Phrase | None:
    """The longest unit at `start`. It stops short of a word that is one of the user's `names`."""
    slash = _LEADING_SLASH.match(text, start)
    first = _factor(text, slash.end() if slash else start, names if slash else (), depth)
    if first is None:
        return None
    sign = -1 if slash else 1
    factors, end, words = list(raised(first.powers, sign)), first.end, first.words
    while len(words) < _MOST_FACTORS and (joint := _JOINT.match(text, end)):
        # In `36 km/h`, written tight, h is the hour even where the user has named a height h.
        tight = joint[0] == "/" and re.match(r"[sh]\b", text[joint.end() : joint.end() + 2])
        following = _factor(text, joint.end(), () if tight else names, depth)
        if following is None or not _continues(joint[0], words[-1], following.words[0]):
            break
        sign = -1 if joint["over"] else sign  # J/kg K means J/(kg K)
        factors += raised(following.powers, sign)
        end, words = following.end, words + following.words
    powers = combined(factors)
    return Phrase(powers if lone(powers) and len(words) == 1 else as_difference(powers), end, words)


@lru_cache(maxsize=1024)
def read_unit(text: str) -> Powers | None:
    """None unless the whole text is a unit."""
    phrase = read_phrase(text.removeprefix("1") if text.startswith("1/") else text, 0)
    return phrase.powers if phrase and phrase.end == len(text) - text.startswith("1/") else None


def known_unit(text: str) -> Powers:
    """The units of text that `unit_text` wrote."""
    powers = read_unit(text) if text else ()
    assert powers is not None, text
    return powers


def _continues(joint: str, last: str, following: str) -> bool:
    if joint == "-":  # newton-metre, but not the difference `5 m-s`
        return len(last) > 1 and len(following) > 1
    if joint.strip() == "*" and joint != "*":  # `2 kg * g` is a weight
        return False
    return not (joint.isspace() and following in ("in", "g"))


def _factor(text: str, start: int, names: Container[str], depth: int) -> Phrase | None:
    before = _BEFORE.match(text, start)
    start = before.end() if before else start
    found = _atom(text, start, names) or _group(text, start, names, depth)
    if found is None:
        return None
    exponent, end = Fraction((2 if before[1] else 3) if before else 1), found.end
    if after := _AFTER.match(text, end):
        written = after["a"] or after["b"] or after["c"] or after["raised"]
        written = written or ("2" if after["word"] == "squared" else "3")
        if len(written) > 9 or abs(Fraction(written.translate(_SUPERSCRIPTS))) > MAX_UNIT_POWER:
            raise LimitError(f"The power of a unit is limited to {MAX_UNIT_POWER}.")
        exponent, end = exponent * Fraction(written.translate(_SUPERSCRIPTS)), after.end()
    words = (f"square {found.words[0]}",) if before else found.words
    return Phrase(raised(found.powers, exponent), end, words)


def _atom(text: str, start: int, names: Container[str]) -> Phrase | None:
    for pattern in _WORDS:
        if not (found := pattern.match(text, start)):
            continue
        word = found[0].replace("-", " ")
        if word in names or len(word) > 40:
            continue
        if word in PRODUCTS:
            return Phrase(known_unit(PRODUCTS[word]), found.end(), (word,))
        if unit := find_unit(word):
            return Phrase(((unit, Fraction(1)),), found.end(), (word,))
    return None


def _group(text: str, start: int, names: Container[str], depth: int) -> Phrase | None:
    if depth >= _DEEPEST:
        return None
    if text.startswith("(", start):
        inner = read_phrase(text, start + 1, names, depth + 1)
        if inner and inner.words[0] not in names and (end := _CLOSING.match(text, inner.end)):
            return Phrase(inner.powers, end.end(), inner.words)
    elif opening := _LATEX_FRACTION.match(text, start):
        above = read_phrase(text, opening.end(), names, depth + 1)
        middle = _LATEX_MIDDLE.match(text, above.end) if above else None
        below = read_phrase(text, middle.end(), names, depth + 1) if middle else None
        if above and below and (end := _CLOSING.match(text, below.end)):
            powers = combined(above.powers + raised(below.powers, -1))
            return Phrase(powers, end.end(), above.words + below.words)
    return None
