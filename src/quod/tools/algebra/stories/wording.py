"""What every story needs first: plain spelling, digits for number words, and remarks set apart."""

import re
from fractions import Fraction
from functools import lru_cache

from quod.core.number_words import in_digits

NUMBER = (
    r"(?:-?\d+ \d+/[1-9]\d*|-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:/[1-9]\d*)?|-?\.\d+)"
)
ASK = (
    r"(?:(?:then |please )*(?:what(?: is|'s| are| was| will be| would be)|find|compute|calculate"
    r"|determine|give|write(?: down)?|work out|state|evaluate|get) )"
)
_SPELLINGS = [
    (r"\\(?:text\w*|mathrm|mbox|emph|overline)\s*\{([^{}]*)\}", r" \1"),
    (r"\\\$", "¤"),
    (r"\$|\\[()\[\]]|\\(?:left|right)\b|\\!", ""),
    (r"\\[,;: ]|\\q?quad\b", " "),
    (r"\{,\}", ","),
    (r" ?(?:\\?%|\bper ?cent\b(?<=\d percent)|\bper cent\b(?<=\d per cent))", "%"),
    (r"\^\s*\{?\s*\\circ(?:\s*\})?", "°"),
    (r"\\[dt]?frac\s*(?:\{(\d+)\}|(\d))\s*(?:\{(\d+)\}|(\d))", r" \1\2/\3\4"),
    (r"\\triangle ?", "triangle "),
    (r"\\(heart|diamond|club|spade)suit", r"\1"),
    (r"\\leq?\b|≤", "<="),
    (r"\\geq?\b|≥", ">="),
    (r"\\sim\b|∼", "~"),
    (r"[−–]", "-"),
    (r"\s+", " "),
    (r"(?<=[-(]) (?=\d+/)| (?=[,.?](?: |$))", ""),
]
_PLACES = {"tenth": 1, "hundredth": 2, "thousandth": 3, "cent": 2, "penny": 2}
_ROUNDING = (
    r"(?:(?:rounded|correct|accurate) )?to (?:the nearest (?P<nearest>tenth|hundredth|thousandth"
    r"|cent|penny|integer|whole number|dollar)|(?P<places>\d+) (?:decimal places?|d\.?p)"
    r"|(?P<figures>\d+) (?:significant (?:figures|digits)|s\.?f))"
)
_FORM = (
    r"(?:as an? (?:(?P<decimal>decimal)|(?P<percent>percent(?:age)?)|(?P<mixed>mixed number)"
    r"|(?:common |simplified |reduced )?fraction|(?P<pair>ordered pair)(?: \(x, ?y\))?)"
    r"|in (?:simplest|lowest|reduced|exact)(?: radical)? (?:form|terms)|in terms of (?:\\?pi|π))"
)
_INSTRUCTION = (
    r"(?:(?:express|give|write|enter|leave|provide|round)(?: (?:your|the) (?:answer|result))? )"
)
_REMARK = re.compile(
    rf"(?i)(?:[.?,]? \(?{_INSTRUCTION}|,? \(?(?:expressed )?)"
    rf"(?=as |in |to |round|corr|accu)(?:{_FORM},? ?)?(?:{_ROUNDING})?(?<=\w|\))\.?\)?(?:,"
    r"|(?=[.?]?$))"
)


@lru_cache(maxsize=8)
def plain_story(text: str) -> tuple[str, str]:
    """The story without its final stop, and the ending of a formal request that it asks for."""
    if not re.search(r"(?<!\\)\$(?!\d)", text):
        text = text.replace("\\$", "$").replace("$", "¤")  # no sign closes mathematics
    text = in_digits(re.sub("[£€]", "¤", text))
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return without_remarks(text.strip())


def without_remarks(text: str) -> tuple[str, str]:
    """Take out "Round to the nearest tenth" and the like, and give their formal ending."""
    ending = ""
    while (remark := _REMARK.search(text)) and not (ending and _ending(remark)):
        ending = ending or _ending(remark)
        rest = f"{text[: remark.start()]}{text[remark.end() :]}".rstrip(".? ")
        text = re.sub(r"\b([xy]-intercept) of", r"\1 point of", rest) if remark["pair"] else rest
    return text.rstrip(".? "), ending


def _ending(remark: re.Match[str]) -> str:
    if remark["percent"]:
        return f" as a percentage{_rounding(remark)}"
    form = " as a decimal" if remark["decimal"] else " as a mixed number" if remark["mixed"] else ""
    return _rounding(remark) or form


def _rounding(remark: re.Match[str]) -> str:
    if remark["figures"]:
        return f" to {remark['figures']} significant figures"
    if places := remark["places"] or _PLACES.get((remark["nearest"] or "").lower()):
        return f" to {places} decimal places"
    return " to the nearest integer" if remark["nearest"] else ""


def plain_number(text: str) -> str:
    """A number as it can stand in a formula."""
    text = text.replace(",", "")
    return f"({text})" if "/" in text or text.startswith("-") else text


def size_of(written: str) -> Fraction:
    """The value of a NUMBER, bare or as `plain_number` leaves it."""
    digits = written.strip("()").replace(",", "")
    top, _, bottom = digits.lstrip("-").partition("/")
    *whole, part = map(Fraction, top.split())
    size = sum(whole, part / int(bottom or 1))
    return -size if digits.startswith("-") else size
