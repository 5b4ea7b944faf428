"""How an answer compares with each option of a multiple-choice problem. This runs in a worker."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quod.core.errors import InputError
from quod.core.tool import Context
from quod.core.worker_loop import Job
from quod.notation import parse
from quod.notation.answer_text import tidy
from quod.notation.equivalence import equivalent
from quod.notation.equivalence_values import real_value
from quod.notation.tree import Node, free_symbols
from quod.pipeline.attempt import attempt
from quod.pipeline.choices import UNIT_CONVENTION

Fit = Literal[
    "general",  # an antiderivative with its constant
    "identical",  # in form too
    "reordered",  # the same numerals, perhaps in another order or notation
    "same",
    "loosely",  # but for a % or a °
    "rounded",  # an endless decimal, to three figures or more
    "coarse",  # any other rounding that a textbook would print
    "near",  # cut short, within a few per cent, or rounded to a whole number
    "different",
    "unclear",
]

_MEASURED = re.compile(
    r"(?P<number>-?[\d.,/]*\d(?: ?(?:[×x*]|\\times) ?10\^\{?\(?-?\d+\)?\}?|e-?\d+)?) ?"
    r"(?P<unit>[^\W\d][^=,]*|°[CF])"
)
_DECIMAL = re.compile(
    r"-?(?P<whole>\d{0,40})(?:\.(?P<places>\d{1,40}))?"
    r"(?:(?: ?(?:[×x*]|\\times) ?10\^[{(]?|e)(?P<power>-?\d{1,3})[})]?)?(?P<percent> ?%)?"
)
_PLUS_C = re.compile(r"\+ ?C\W*$")
_IN_BASE = re.compile(r"(?P<digits>[0-9A-Za-z]+)_\{?(?P<base>\d+)\}?")
_SCALED = re.compile(
    r"\d (?:(?:ten|hundred|thousand)(?:s|ths?)|dozens?|halves|thirds?|quarters?)\b"
)
_NEAR = Fraction(1, 40)


def compare(
    job: Job, answer: str, unit: str, options: list[str], up_to_constant: bool, any_unit: bool
) -> list[tuple[Fit, float]]:
    """Each option's fit, and for a number its relative distance from the answer."""
    units = {tidy(option).unit for option in options} - {""}
    fits: list[tuple[Fit, float]] = []
    for option in options:
        priced = re.sub(r"^\\?\$([\d.,]+)$", r"\1 dollars", option)
        measured = _MEASURED.fullmatch(_undressed(priced))
        if in_base := _IN_BASE.fullmatch(answer):
            fit = _digits_fit(in_base, option)
        elif _may_mean_otherwise(answer, option):
            fit = ("unclear", 0.0)
        elif unit and measured:
            amount = answer if answer.isdecimal() else f"({answer})"  # `(2) h` looks like a label
            converted = _converted(job, f"{amount} {unit} to {measured['unit']}")
            fit = _fit(converted, measured["number"], False) if converted else ("unclear", 0.0)
        elif len(units) > 1 and not any_unit:
            fit = ("unclear", 0.0)
        else:
            fit = _fit(answer, option, up_to_constant)
            if unit and fit[0] == "different":
                fit = ("unclear", 0.0)  # the option may be in another unit
        fits.append(fit)
    return fits


def _may_mean_otherwise(answer: str, option: str) -> bool:
    if _is_range(option):
        return not equivalent(answer, option, strict=True)
    names = re.findall(r"(\w+) = ", answer)
    unordered = names != sorted(names) and bool(re.match(r"\W*\([^=]*,", option))  # b, a as (2, 1)
    return unordered or bool(_SCALED.search(option))


def _is_range(option: str) -> bool:
    """Whether it is as likely "from 90 to 110" as a subtraction."""
    ends = re.fullmatch(r"(\d{1,30}) ?[-–] ?(\d{1,30})", option)
    return bool(ends and int(ends[1]) < int(ends[2]))


def _digits_fit(answer: re.Match[str], option: str) -> tuple[Fit, float]:
    """An option with no base of its own is in the answer's base."""
    text = _undressed(option)
    if (own := _IN_BASE.fullmatch(text)) and own["base"] == answer["base"]:
        text = own["digits"]
    if not re.fullmatch(r"[0-9A-F]+", text.upper()):
        return "unclear", 0.0
    same = text.upper().lstrip("0") == answer["digits"].upper().lstrip("0")
    return "identical" if same else "different", 0.0


def _undressed(option: str) -> str:
    text = re.sub(r"\\(?:text|mathrm)\{([^{}]*)\}|\\[,; ]|[$~]", lambda m: f" {m[1] or ''}", option)
    return " ".join(text.split()).rstrip(".")


def _converted(job: Job, request: str) -> str | None:
    quiet = Job(job.deadline, lambda _message: None)
    found = attempt(request, Context(job.deadline), quiet, ["quantities"])
    if not found or any(map(UNIT_CONVENTION.search, found.result.assumptions)):
        return None  # the options may take a kilobyte or a ton to be another size
    return found.result.answer


@dataclass
class _Side:
    text: str
    tree: Node | None
    number: Fraction | None

    @classmethod
    def of(cls, written: str) -> "_Side":
        text = re.sub(r"^[A-Za-z] ?= ?(?=[^=]+$)", "", tidy(written).text)
        try:
            tree = parse(text).tree
        except InputError:
            return cls(text, None, None)
        value = real_value(tree)
        finite = value is not None and (not value or 1e-300 < abs(value) < 1e300)
        return cls(text, tree, Fraction(str(value)) if finite else None)


def _fit(answer: str, option: str, up_to_constant: bool) -> tuple[Fit, float]:
    if equivalent(answer, option, strict=True):
        forms = {re.sub(r"[\s*]", "", tidy(text).text) for text in (answer, option)}
        numerals = {tuple(sorted(re.findall(r"[\d.]+", form))) for form in forms}
        if len(forms) == 1:
            return "identical", 0.0
        return "reordered" if len(numerals) == 1 else "same", 0.0
    if equivalent(answer, option):
        if not _PLUS_C.search(option):
            return "loosely", 0.0
        return "general" if up_to_constant else "unclear", 0.0
    ours, theirs = _Side.of(answer), _Side.of(option)
    if ours.number is not None and theirs.number is not None:
        fit = _numeric_fit(ours.number, theirs.number, theirs.text)
        if fit[0] == "different" and theirs.text.endswith("%") and "%" not in ours.text:
            return _numeric_fit(ours.number / 100, theirs.number, theirs.text)
        return fit
    if answer == "no solution" and theirs.number is not None:
        return "different", 0.0
    comparable = ours.tree and theirs.tree and _are_comparable(ours.tree, theirs.tree)
    exact = "." not in theirs.text and not up_to_constant
    return "different" if comparable and exact else "unclear", 0.0


def _are_comparable(ours: Node, theirs: Node) -> bool:
    """Whether not being equivalent shows that the option is wrong, and not just put otherwise."""
    lists = ("set", "items")
    if ours.head in lists or theirs.head in lists:
        return ours.head in lists and theirs.head in lists and len(ours.args) <= len(theirs.args)
    sums = ("add", "mul", "div", "pow", "neg", "symbol")
    names = set(free_symbols(ours))
    plain = ours.head in sums and theirs.head in sums
    return plain and bool(names) and set(free_symbols(theirs)) <= names


def _numeric_fit(value: Fraction, offered: Fraction, written: str) -> tuple[Fit, float]:
    error = abs(value - offered)
    gap = error / max(abs(value), abs(offered)) if error else Fraction(0)
    decimal = _DECIMAL.fullmatch(written)
    if not decimal:
        return "different", float(gap)
    places = decimal["places"] or ""
    step = Fraction(10) ** (int(decimal["power"] or 0) - len(places) - 2 * bool(decimal["percent"]))
    if (value / step).denominator == 1 and not decimal["power"]:
        return "different", float(gap)  # the answer could have been printed exactly
    figures = len((decimal["whole"] + places).lstrip("0"))
    if error <= step / 2 and offered:
        if figures >= 3 and (places or decimal["power"]) and 10**12 % value.denominator:
            return "rounded", float(gap)
        return "coarse" if places or decimal["power"] or gap < _NEAR else "near", float(gap)
    return "near" if (error < step and places) or gap < _NEAR else "different", float(gap)
