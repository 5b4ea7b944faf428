"""Finds the quantities in a line of text, such as `60 km/h` or `5 ft 3 in`, and its target unit."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from quod.tools.quantities.phrases import Phrase, read_phrase, read_unit
from quod.tools.quantities.units import Powers, lone

_DECIMAL = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_EXPONENT = r"(?:(?:\^|\*\*)\s*(?:\{\s*[-+]?\d+\s*\}|\([-+]?\d+\)|[-+]?\d+)|⁻?[⁰¹²³⁴-⁹]+)"
_VULGAR = r"[½⅓⅔¼¾⅛⅜⅝⅞⅕]|\\[dt]?frac(?:\{\d+\}\{\d+\}|\d\d)"
_NUMBER = re.compile(
    rf"(?<![\w.])(?:(?:\d+ ?)?(?:{_VULGAR})|\d+ \d+/\d+|(?:\d+ ?)?(?:π|\\?pi\b)(?:/\d+)?"
    r"|(?P<ratio>(?<![/^])\d+/\d+(?![\d.,^e]))"
    rf"|(?:{_DECIMAL})(?:[eE][-+]?\d+|\s*(?:[×x*·]|\\times|\\cdot)\s*10{_EXPONENT}|{_EXPONENT})?)"
    r"|(?P<closing>[)}π]|\bpi\b)"
)
_GAP = re.compile(r"-(?=[a-z]{3})|[ ]*")
_CALL = re.compile(rf"(?:sec|min|deg|rad){_EXPONENT}?\(|sec{_EXPONENT}? *(?:[\d\\π(]|pi\b)")
_ARROW = re.compile(r"(?<= )(?:to|into|as|in)(?= )|->|→|\\to\b")
_PARTS = re.compile(r",? and |, ")
_COMMON_LETTERS = frozenset("msghKMNJWVAL°")
# Products of letters in algebra can spell other symbols, such as `cd`, `pm` or `mn`.
_UNMISTAKABLE = frozenset({
    "km", "cm", "mm", "nm", "kg", "mg", "ft", "yd", "mi", "lb", "oz", "hr", "ml", "mL", "Hz", "Pa",
    "kW", "kJ", "kN", "kV", "mA", "mV", "eV", "MB", "GB", "TB", "kB", "KB", "MW", "MJ", "Nm", "hp",
    "ms", "°C", "°F", "µm", "μm",
})  # fmt: skip


class Evidence(IntEnum):
    """How sure it is that some letters are units, and not variables."""

    NONE = 0
    ATTACHED = 1  # `2m`
    SPACED = 2  # `2 m`
    PLAIN = 3  # `2 km`, `2 metres`


@dataclass(frozen=True)
class Literal:
    start: int
    end: int
    number: str  # empty when the unit follows a bracket or π
    powers: Powers
    words: tuple[str, ...]
    evidence: Evidence
    ratio: bool = False


def find_literals(text: str, names: Collection[str], prefer_units: bool = False) -> list[Literal]:
    """With `prefer_units`, `2 m` is two metres even where m is one of the `names`."""
    found: list[Literal] = []
    position = 0
    while number := _NUMBER.search(text, position):
        position = number.end()
        gap = _GAP.match(text, position)
        assert gap
        phrase = None if _CALL.match(text, gap.end()) else read_phrase(text, gap.end(), names)
        if phrase is None or (gap[0] == "-" and len(phrase.words[0]) < 4):
            continue
        spaced = bool(gap[0])
        if phrase.words[0] in names and not _outranks(phrase, text, names, spaced and prefer_units):
            continue
        exponent = text[: number.start()].rstrip(" -").endswith(("^", "**"))
        alone = exponent or bool(number["closing"])
        if text[gap.end()] == "/" and phrase.words[0] in ("g", "h", "c") and spaced:
            continue  # `2 / g` divides by the constant
        start = gap.end() if alone else number.start()
        evidence = _evidence(phrase, spaced, text[gap.end()] == "/")
        written = "" if alone else number[0]
        ratio = bool(number["ratio"]) and not alone
        found.append(
            Literal(start, phrase.end, written, phrase.powers, phrase.words, evidence, ratio)
        )
        position = phrase.end
    return found


def _outranks(phrase: Phrase, text: str, names: Collection[str], preferred: bool) -> bool:
    """Whether a word that is both a unit and a name is the unit here."""
    if any(word not in names for word in phrase.words):
        return True
    likely = all(len(word) > 1 or word in _COMMON_LETTERS for word in phrase.words)
    return preferred and likely and not re.match(r"\s*[(\w]", text[phrase.end : phrase.end + 3])


def _evidence(phrase: Phrase, spaced: bool, after_slash: bool) -> Evidence:
    words = phrase.words
    if (only := lone(phrase.powers)) and only.symbol in ("°", "rad"):
        return Evidence.ATTACHED  # trigonometry is the algebra tool's
    if any(word in _UNMISTAKABLE or len(word) > 2 for word in words) or words[:2] == ("m", "s"):
        return Evidence.PLAIN if not after_slash or len(words[0]) > 2 else Evidence.ATTACHED
    if not spaced or after_slash:
        return Evidence.ATTACHED if set(words) <= _COMMON_LETTERS else Evidence.NONE
    if len(words) > 1 or not words[0].isascii() or (len(words[0]) == 2 and words[0] != "pm"):
        return Evidence.PLAIN
    return Evidence.SPACED if words[0] in _COMMON_LETTERS else Evidence.NONE


def split_target(text: str) -> tuple[str, tuple[Powers, ...]]:
    """`5 km in miles` as `5 km` and its unit; `in feet and inches` gives two units."""
    arrows = list(_ARROW.finditer(text))[-4:]
    for arrow in sorted(arrows, key=lambda found: (found[0] == "in", -found.start())):
        wanted = re.sub(r"^(?:units of|terms of) ", "", text[arrow.end() :].strip())
        units = [read_unit(part) for part in _PARTS.split(wanted)]
        if (head := text[: arrow.start()].rstrip(" ,")) and all(units):
            return head, tuple(powers for powers in units if powers)
    return text, ()
