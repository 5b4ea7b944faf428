"""Finds the sums that prose states, and recomputes them."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from quod.core.errors import QuodError

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?"
_MONEY = r"(?:\\?[$€£])?"
_OPERATOR = r"(?:[-+*/×÷−]|\\times|\\cdot|\\div|(?<= )x(?= ))"
_OPERAND = rf"\(*{_MONEY}{_NUMBER}(?:\\?%)?\)*"
_STATED = re.compile(
    rf"(?P<sum>{_OPERAND}(?: ?{_OPERATOR} ?{_OPERAND}){{1,20}}) ?= ?{_MONEY}"
    rf"(?P<value>-?{_NUMBER}(?:/[1-9]\d{{0,9}})?)(?P<percent>\\?%)?"
    # What follows must show that the value is complete and is not the start of another sum.
    r"(?=[.,]\s|\n|;|\$|\\[)\]]"
    r"| (?!million|billion|thousand|hundred|dozen|times|plus|minus|x |per ?cent|mod(?:ulo)?\W"
    r"|[ap]m\W|in base|base)(?P<word>(?!in |per )[a-z]{2,}|(?:in|per) [a-z]+)\W)"
)
# In `3 * 500 = 1.5 km`, the sum was in another unit.
_UNIT = re.compile(
    r"k[mg]|[cm]m|ml|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s?|cents"
    r"|(?:second|minute|hour|day|week|year)s?|feet|foot|inches|yards?"
)
_UNIT_FACTORS = {3, 7, 12, 24, 60, 100, 1000, 3600}
# Before a whole sum stands a word, a colon or an equals sign, never a part of a longer formula.
_OPENING = re.compile(r"(?:^|\n[-*]? ?|[:=,.] |=|\\[(\[] ?|(?<![\w\\])([A-Za-z']{2,}) )$")
_JOINING_WORDS = re.compile(
    r"of|times|plus|minus|by|than|mod|modulo|over|root|sqrt|log|ln|sin|cos|tan|twice|half|negative",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sum:
    """`start` and `end` bound the stated value. `correct` is None if that value is right."""

    text: str
    start: int
    end: int
    correct: str | None


def sums_in(text: str, start: int = 0) -> list[Sum]:
    """A sum at the very end is left out until what follows shows that its value is complete."""
    found = []
    for match in _STATED.finditer(text, start):
        opening = _OPENING.search(text, max(0, match.start() - 30), match.start())
        if not opening or _JOINING_WORDS.fullmatch(opening[1] or ""):
            continue
        if (value := _value(match["sum"])) is None:
            continue
        stated = match["value"].replace(",", "")
        # People write both 1/4 = 25% and 1/4 * 100 = 25%.
        readings = [value, value * 100] if match["percent"] else [value]
        divides = bool(re.search(r"/|÷|div", match["sum"]))
        if any(_fits(stated, reading, divides) for reading in readings):
            found.append(Sum(match[0], *match.span("value"), None))
        elif not match["percent"] and not _converted(stated, value, match["word"] or ""):
            found.append(Sum(match[0], *match.span("value"), _written(value, "/" in stated)))
    return found


def _value(text: str) -> Fraction | None:
    from quod.notation import parse
    from quod.notation.numeric import evaluate

    plain = re.sub(r"\\?[$€£]|,", "", text).replace(" x ", " * ")
    plain = re.sub(r"([\d.]+)\\?%", r"(\1/100)", plain)
    plain = re.sub(r"(?<![\d.])(\d+/\d+)(?![\d.])", r"(\1)", plain) if " " in plain else plain
    if "%" in text and re.search(r"[-+−]", text):
        return None  # 80 - 25% may mean either 60 or 79.75
    try:
        value = evaluate(parse(plain).tree)
    except (QuodError, ArithmeticError):
        return None
    return value if isinstance(value, Fraction) else None


def _fits(stated: str, value: Fraction, quotient: bool) -> bool:
    """Prose may round a quotient either way, as when it counts whole buses."""
    if "/" in stated:
        top, bottom = stated.split("/")
        return Fraction(top) / int(bottom) == value
    last_place = Fraction(1, 10 ** len(stated.partition(".")[2]))
    return abs(Fraction(stated) - value) < last_place / (1 if quotient else 2)


def _converted(stated: str, value: Fraction, word: str) -> bool:
    if "/" in stated or not (value and Fraction(stated) and _UNIT.fullmatch(word)):
        return False
    ratio = Fraction(stated) / value
    return max(ratio, 1 / ratio) in _UNIT_FACTORS


def _written(value: Fraction, as_fraction: bool) -> str:
    if as_fraction or value.denominator == 1:
        return str(value)
    places = max(4, 3 - math.floor(math.log10(abs(value))))
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".")
