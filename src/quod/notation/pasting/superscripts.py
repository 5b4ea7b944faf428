"""Pasting drops a superscript to the line: 6.02 × 10²³ arrives as 6.02 × 1023."""

import re

from quod.core.errors import InputError

_FLATTENED = re.compile(
    r"(?<![\w.,^/])(?P<mantissa>[1-9](?:\.\d{1,15})?) ?[xX×] ?"
    r"(?P<power>10(?P<exponent>-[1-9]\d?|[2-9]|[1-3]\d))(?![\d^⁰¹²³⁴-⁹]|[.,]\d|\*\*)"
)
_UNIT = re.compile(r" ?(?:[kcmnμ]?[mgsJNCWV]|[kMG]?Hz|k?Pa|mol)\b")


def question_flattened_powers(text: str) -> None:
    """A lone `3 x 108` is a product. With a decimal, a sign, a unit or a twin, nothing tells."""
    found = list(_FLATTENED.finditer(text))
    for product in found:
        mantissa, power, exponent = product.group("mantissa", "power", "exponent")
        scientific = "." in mantissa or "-" in exponent or _UNIT.match(text, product.end())
        if scientific or len({other["power"] for other in found}) > 1:
            raise InputError.at(
                f"{product[0]} is ambiguous: a power of ten may have lost its superscript. "
                f"Write {mantissa} * 10^{exponent} or {mantissa} * {power}.",
                text,
                product.start("power"),
            )
