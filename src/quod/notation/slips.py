"""Plain text whose literal meaning is probably not the intended one. It gets a question back."""

import re
from collections.abc import Iterator
from fractions import Fraction

from quod.notation.arithmetic import integer_root
from quod.notation.errors import NotationError

Slip = tuple[re.Match[str], str]  # the place, and how to write each meaning

_YEARS = re.compile(r"\s*((?:1[5-9]|20)\d\d)-(\d\d|\d{4})\s*")
_EXCLAIMED = re.compile(r"(?:(?<=[\w)]{2})|(?<=[-+*/^] \w)|(?<=[-+*/^]\w)) ?= ?(\d{1,9})!+$")
# Shapes that need no further test, and how to write each meaning.
_SHAPES = {
    re.compile(shape): advice
    for shape, advice in {
        r"\d!{3,}+$": "Write one ! for a factorial, or leave them out.",
        r"∫(?:-?\d[\dπ∞]{1,3} +(?!d[a-z])| ?0[\dπ∞])": "Write bounds as in ∫_0^1, or put * here.",
        r"log \d{1,3} \(|log\(\d{1,3}\) ?\d": "Write a base as in log_2(8), or * for a product.",
        r"(?:√|sqrt )\d{0,9}[a-z](?:\^\d|[²³])?[-+]\w": "Bracket all that the root covers.",
        r"\^\d?[a-z][-+]\d{1,2}(?= [-+*/×÷] )": "Bracket the exponent.",
        r"[a-z)]\^-\d/\d|\^\d([kmn])\b(?=.{0,80}\^\1\b)": "Bracket the exponent.",
        r"/1[-+]\d{0,9}[a-z]": "Bracket the divisor.",
    }.items()
}
_INDEX = re.compile(r"(?<![\w.^*/])(\d{1,30})\^(-?\d)/([2-9])(?![\w.^(!%°])")
_SHIFTED = re.compile(r"(?<![\w.])(\d{1,2})\^(\d?[a-z][-+]\d{1,2}) ?= ?(\d{1,30})$")
_TERM = r"(?:\d{0,9}[a-z](?:\^\d|[²³])?|\d{1,9})"
_FRACTION = re.compile(
    rf"(?<![\w.^/*)])(?P<top>-?{_TERM}(?: ?[-+] ?{_TERM}){{1,5}})(?P<bar> ?/ ?)"
    r"(?P<bottom>(?P<slope>[1-9]\d{0,8})?(?P<letter>[a-z])(?P<shift> ?[-+] ?\d{1,9}))(?![\w.^/(*])"
)
_CANCELLING = re.compile(
    r"(?<![\w^/*)])(\d{0,9}([a-z])(?:\^\d)?)/(\d{0,9}\2(?:\^\d)?[-+]\d{1,9})(?![\w.^/(*])"
)
_OVER_A_TERM = re.compile(r"(?<![\w^])(\d{1,9})/(\d{1,9})([a-z])\b")
_MONOMIAL = re.compile(r"([-+]?)(?=\w)(\d*)([a-z]?)(?:\^(\d))?")


def question_slips(text: str) -> None:
    for found, advice in _slips(text):
        written = found[0].strip(" =")[:40]
        raise NotationError(f"{written} is ambiguous. {advice}", text, found.start())


def may_be_index(base: str, degree: str) -> bool:
    """Whether `base^n/degree` has a whole root, as an exercise on fractional indices would."""
    short = base.isdigit() and len(base) <= 30 and degree.isdigit() and len(degree) == 1
    return short and int(base) > 1 < int(degree) and bool(integer_root(int(base), int(degree)))


def _slips(text: str) -> Iterator[Slip]:
    if (years := _YEARS.fullmatch(text)) and _is_period(*years.groups()):
        yield years, f"It may be a range of years; write {years[1]} - {years[2]} to subtract."
    exclaimed = _EXCLAIMED.search(text, max(len(text) - 40, 0))
    if exclaimed and text.index("!") > exclaimed.start() and re.search("[a-z]", text):
        yield exclaimed, f"Write ({exclaimed[1]}!) for a factorial, or leave out the !."
    for shape, advice in _SHAPES.items():
        if found := shape.search(text):
            yield found, advice
    for index in _INDEX.finditer(text):
        base, power, degree = index.groups()
        if may_be_index(base, degree):
            yield index, f"Write {base}^({power}/{degree}) or ({base}^{power})/{degree}."
    if (shifted := _SHIFTED.search(text)) and _is_power(int(shifted[3]), int(shifted[1])):
        exponent, spaced = shifted[2], re.sub("[-+]", r" \g<0> ", shifted[2])
        yield shifted, f"Write {shifted[1]}^({exponent}) or {shifted[1]}^{spaced}."
    if "/" in text:
        yield from _fraction_slips(text)


def _fraction_slips(text: str) -> Iterator[Slip]:
    if quotient := _CANCELLING.search(text):
        yield quotient, f"Write {quotient[1]}/({quotient[3]}), or bracket the quotient."
    divisors = set(re.findall(r"/([a-z])\b", text))
    for term in _OVER_A_TERM.finditer(text):
        top, bottom, letter = term.groups()
        if letter in divisors:
            yield term, f"Write {top}/({bottom}{letter}) or ({top}/{bottom}){letter}."
    for fraction in _FRACTION.finditer(text):
        if _lacks_brackets(fraction):
            whole = f"({fraction['top']})/({fraction['bottom']})"
            yield fraction, f"Write {whole} for one fraction, or bracket the term that is divided."


def _is_period(start: str, end: str) -> bool:
    if len(end) == 2:
        return (int(start) + 1) % 100 == int(end)
    return int(start) < int(end) < 2100


def _is_power(value: int, base: int) -> bool:
    return base > 1 and any(base**exponent == value for exponent in range(2, 100))


def _lacks_brackets(fraction: re.Match[str]) -> bool:
    """In `x+1 / x-1` the spaces show one fraction, and in `x^2-9/x-3` the common factor does."""
    wide_bar, wide_sign = " " in fraction["bar"], " " in fraction["shift"]
    if wide_bar != wide_sign:
        return wide_bar and fraction["letter"] in fraction["top"]
    top = fraction["top"].replace(" ", "").replace("²", "^2").replace("³", "^3")
    terms = _MONOMIAL.findall(top)
    if {letter for _, _, letter, _ in terms} - {""} != {fraction["letter"]}:
        return False
    root = -Fraction(int(fraction["shift"].replace(" ", "")), int(fraction["slope"] or 1))
    return not sum(
        int(sign + (size or "1")) * root ** int(power or bool(letter))
        for sign, size, letter, power in terms
    )
