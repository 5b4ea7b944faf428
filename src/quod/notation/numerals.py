"""Reads one numeral: separators, exponents, repeating decimals and other bases."""

import re
from dataclasses import dataclass, field

from quod.notation.errors import NotationError

_BASED = re.compile(
    r"([0-9][0-9A-Z]{0,200}(?:\.[0-9A-Z]{1,200})?|[A-F][0-9A-F]{1,200})"
    r"_(?:\{\s*([0-9]{1,2})\s*\}|([0-9]{1,2}))"
)
_PREFIXED = re.compile(r"0(?:x([0-9a-fA-F]{1,200})|b([01]{1,200})|o([0-7]{1,200}))\b")
_TYPESET = r"[0-9]{1,3}(?:(?:,\\!\s*|\{,\}|\\,|[\u2009\u202f])[0-9]{3})+(?![0-9])"
_WITH_COMMAS = r"(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3})+(?!,?[0-9])"
_GROUPED = re.compile(rf"({_TYPESET})|{_WITH_COMMAS}")
_DIGITS = re.compile(r"[0-9]*")
_REPEATING = re.compile(
    r"\.([0-9]*?)(?:\\(?:overline|bar|dot)\s*(?:\{([0-9]+)\}|([0-9]))|((?:[0-9]\u0305)+))"
    r"|\.()\(([0-9]+)\)"
)
_PLACES = re.compile(r"\.[0-9]+")
_DOTS = re.compile(r"\.\.\.|…|\\l?dots\b")
_EXPONENT = re.compile(r"[eE]([-+−]?[0-9]+)(?![0-9]*(?:\.[0-9]|\^|e\b))")


@dataclass
class Numeral:
    text: str
    end: int
    assumptions: list[str] = field(default_factory=list)


def read_numeral(text: str, start: int, *, commas: bool, exponents: bool) -> Numeral | None:
    """`commas` is false inside brackets, where `gcd(100,200)` holds two numbers."""
    if based := _in_another_base(text, start):
        return based
    numeral = _whole_part(text, start, commas)
    whole = numeral.text or "0"
    if repeating := _REPEATING.match(text, numeral.end):
        fixed, period = (part for part in repeating.groups() if part is not None)
        return Numeral(f"{whole}.{fixed}({period.replace(chr(0x305), '')})", repeating.end())
    if places := _PLACES.match(text, numeral.end):
        numeral.text, numeral.end = whole + places[0], places.end()
        if (dots := _DOTS.match(text, numeral.end)) and (period := _period(places[0][1:])):
            said = f"In {numeral.text}..., {period} repeats for ever."
            return Numeral(f"{numeral.text}({period})", dots.end(), [said])
    if not numeral.text:
        return None
    if exponents and (exponent := _EXPONENT.match(text, numeral.end)):
        numeral.text += "e" + exponent[1].replace("−", "-")
        numeral.end = exponent.end()
    return numeral


def _whole_part(text: str, start: int, commas: bool) -> Numeral:
    grouped = _GROUPED.match(text, start)
    if grouped and (grouped[1] or ",0" in grouped[0]):
        return Numeral(re.sub(r"\D", "", grouped[0]), grouped.end())
    if grouped and commas:
        said = f"{grouped[0]} is one number: its commas separate thousands."
        return Numeral(grouped[0].replace(",", ""), grouped.end(), [said])
    digits = _DIGITS.match(text, start)
    assert digits
    return Numeral(digits[0], digits.end())


def _period(places: str) -> str | None:
    for length in range(1, min(len(places) // 2, 20) + 1):
        if places.endswith(places[-length:] * (3 if length == 1 else 2)):
            return places[-length:]
    return None


def _in_another_base(text: str, start: int) -> Numeral | None:
    if prefixed := _PREFIXED.match(text, start):
        digits, base = prefixed[0][2:].upper(), {"x": 16, "b": 2, "o": 8}[prefixed[0][1]]
        end = prefixed.end()
    elif based := _BASED.match(text, start):
        digits, base, end = based[1], int(based[2] or based[3]), based.end()
    else:
        return None
    highest = max(int(digit, 36) for digit in digits if digit != ".")
    if highest > 9 and (highest >= base or (digits[0].isalpha() and base != 16)):
        return None  # `2A_1` is a product
    if not 2 <= base <= 36 or highest >= base:
        raise NotationError(f"{digits} is not a numeral in base {base}.", text, start)
    return Numeral(f"{'0' * digits[0].isalpha()}{digits}_{base}", end)
