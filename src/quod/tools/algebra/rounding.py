"""The clause that says how to write an answer's numbers, such as `to 3 decimal places`."""

import re
from dataclasses import dataclass
from typing import Literal

from quod.core.errors import LimitError

MAX_PLACES = 10_000

_NEAREST = {"integer": 0, "whole number": 0, "tenth": 1, "hundredth": 2, "thousandth": 3}
_NEAREST |= {"ten": -1, "hundred": -2, "thousand": -3, "million": -6, "ten-thousandth": 4}
_NEAREST |= {"ten thousand": -4, "hundred thousand": -5}
_ENDING = re.compile(
    r",? (?:to (?P<count>\d{1,9}) (?:(?P<places>decimal places?|decimals|d\.?p\.?)"
    r"|significant (?:figures?|digits?)|digits|s\.?f\.?)"
    rf"|to the nearest (?P<nearest>{'|'.join(_NEAREST)})"
    r"|as an? (?P<form>decimal|mixed number|percentage|percent|fraction))$",
    re.I,
)
_LONGEST_ENDING = 60


@dataclass(frozen=True)
class Style:
    kind: Literal["places", "figures", "decimal", "mixed number", "percentage", "fraction"]
    count: int = 0
    rounding: "Style | None" = None  # of the number before a % sign


def take_style(text: str) -> tuple[str, Style | None]:
    """A rounding may follow `as a percentage`."""
    rest, style = _take_one(text)
    if style and style.kind in ("places", "figures"):
        before, form = _take_one(rest)
        if form and form.kind == "percentage":
            return before, Style("percentage", rounding=style)
    return rest, style


def _take_one(text: str) -> tuple[str, Style | None]:
    match = _ENDING.search(text, max(len(text) - _LONGEST_ENDING, 0))
    if match is None:
        return text, None
    rest = text[: match.start()]
    if match["nearest"]:
        return rest, Style("places", _NEAREST[match["nearest"].lower()])
    if match["count"]:
        if (count := int(match["count"])) > MAX_PLACES:
            raise LimitError(f"Answers are rounded to at most {MAX_PLACES:,} digits.")
        return rest, Style("places", count) if match["places"] else Style("figures", max(count, 1))
    forms = (Style("decimal"), Style("mixed number"), Style("percentage"), Style("fraction"))
    return rest, next(form for form in forms if form.kind.startswith(match["form"].lower()))
