"""Rules that find fault with a model's reading without solving the problem.

An impossible answer fails. A reading that only looks odd is inconclusive: problems do hold
idle numbers, and solutions do bring in known ones.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from quod.core.number_words import NUMBER_WORDS
from quod.core.result import Check
from quod.core.trace import Tracer
from quod.notation.extraction import plain_number
from quod.pipeline.readings import Reading

_DIGITS = re.compile(
    r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,30})(?:\.\d{1,30})?|(?<!\w)\.\d{1,30}"
)
_SPELLED = re.compile(r"[a-z]+")
_WORDS = NUMBER_WORDS | {"twice": 2, "thrice": 3, "dozen": 12}
_WORDS |= {"hundred": 100, "thousand": 1000, "million": 10**6}
# Small counts, and the sizes of everyday units.
_COMMON_KNOWLEDGE = {
    *map(Fraction, (*range(13), 14, 16, 24, 30, 31, 52, 60, 90, 100, 180, 360, 365, 1000, 3600)),
    *map(Fraction, ("0.01", "0.05", "0.1", "0.2", "0.25", "0.5", "0.75", "1.5", "3.14")),
}
_MEASURES = """second minute hour day week month year dollar cent euro pound ounce gram kilogram kg
    ton inch foot feet yard mile meter metre centimeter centimetre kilometer kilometre km cm liter
    litre gallon quart pint cup teaspoon tablespoon degree percent percentage time square cubic
    acre calorie watt volt joule mph mg ml"""
_ASKED_COUNT = re.compile(r"\bhow many (?:more |fewer |less |total )?([a-z]+)", re.IGNORECASE)
_FRACTIONS_ARE_FINE = re.compile(r"\b(?:average|mean|expect\w*|per|rate)\b", re.IGNORECASE)
_PROBABILITY = re.compile(
    r"\b(?:what(?:'s| is| was| would be)|find|compute|calculate|determine)"
    r"(?: the| his| her| their| its)?(?: \w+)? probability\b",
    re.IGNORECASE,
)
# The spellings of units that a question may ask for, by what they measure.
_UNITS = [
    ["s|sec|seconds?", "min|minutes?", "h|hrs?|hours?", "d|days?", "weeks?", "years?"],
    ["mm|millimet(?:er|re)s?", "cm|centimet(?:er|re)s?", "m|met(?:er|re)s?",
     "km|kilomet(?:er|re)s?", "inch(?:es)?", "ft|feet|foot", "yd|yards?", "mi|miles?"],
    ["g|grams?", "kg|kilograms?", "oz|ounces?", "lbs?|pounds?"],
    ["ml|millilit(?:er|re)s?", "l|lit(?:er|re)s?", "gallons?"],
    ["cents?", "dollars?"],
]  # fmt: skip


def criticise(problem: str, reading: Reading) -> list[Check]:
    """Only faults are reported, so that silence is not taken for confirmation."""
    question = re.split(r"(?<=[.!?])\s+(?=[A-Z])", problem.strip())[-1]
    return [*_answer_faults(question, reading), *_number_faults(problem, reading)]


def review(problem: str, reading: Reading, tracer: Tracer) -> None:
    """Add the critics' findings to the reading's checks, as a step of the trace."""
    why = "Look for unused and invented numbers, and for an impossible answer."
    claim = reading.result.answer or ""
    with tracer.step("check", "critics", why=why, input=claim, needs=[reading.step]) as step:
        faults = criticise(problem, reading)
        step.output = " ".join(fault.detail for fault in faults) or "No fault found."
        step.failed = any(fault.status == "failed" for fault in faults)
    reading.result.checks += faults
    reading.step = step.id


def _answer_faults(question: str, reading: Reading) -> Iterator[Check]:
    answer = reading.result.answer or ""
    value = plain_number(answer)
    counted = _ASKED_COUNT.search(question)
    if counted and value is not None:
        noun = counted[1].lower()
        measured = any(re.fullmatch(f"{unit}(?:e?s)?", noun) for unit in _MEASURES.split())
        if value < 0 and not noun.startswith("degree"):
            yield Check("count", "failed", f"A number of {noun} cannot be {answer}.")
        elif value.denominator > 1 and not measured and not _FRACTIONS_ARE_FINE.search(question):
            yield Check("count", "failed", f"A number of {noun} should be whole, not {answer}.")
    if value is not None and _PROBABILITY.search(question):
        as_percentage = re.search(r"percent|%", question)
        if not 0 <= value <= (100 if as_percentage else 1):
            yield Check("probability", "failed", f"{answer} is not between 0 and 1.")
    given = reading.result.unit or re.sub(r"^[-\d.,/ ]+", "", answer)
    asked = re.findall(r"\b(?:how many|in) ([a-z]+)\b(?! per|/)", question.lower())
    wanted = [(unit, word) for word in asked if (unit := _unit(word))]
    if wanted and (found := _unit(given)) and all(unit != found for unit, _ in wanted):
        yield Check("unit", "failed", f"The question asks for {wanted[0][1]}, not {given}.")


def _unit(word: str) -> str | None:
    spellings = (unit for family in _UNITS for unit in family)
    return next((unit for unit in spellings if re.fullmatch(unit, word.lower())), None)


def _number_faults(problem: str, reading: Reading) -> Iterator[Check]:
    formal = reading.kind != "prose"
    used = _numbers(re.sub(r"#.*", "", reading.text) if formal else reading.text)
    stated = _numbers(problem)
    if unused := [n for n in stated if n > 1 and used.isdisjoint(_forms(n))]:
        detail = f"No step uses the problem's {_listed(unused)}."
        yield Check("unused number", "inconclusive", detail)
    if formal:
        spelled = {Fraction(_WORDS[w]) for w in _SPELLED.findall(problem.lower()) if w in _WORDS}
        known = {form for n in stated | spelled for form in (*_forms(n), n - 1, n + 1)}
        if invented := used - known - _COMMON_KNOWLEDGE:
            detail = f"The reading uses {_listed(list(invented))}, which the problem does not give."
            yield Check("number from nowhere", "inconclusive", detail)


def _numbers(text: str) -> set[Fraction]:
    return {Fraction(found.replace(",", "")) for found in _DIGITS.findall(text)}


def _forms(number: Fraction) -> set[Fraction]:
    """A percentage may be written as a share, or as the factor of a rise or a fall."""
    share = number / 100
    return {number, share, 1 + share, 1 - share, 100 + number, 100 - number, number * 100}


def _listed(numbers: list[Fraction]) -> str:
    return ", ".join(f"{float(number):.10g}" for number in sorted(numbers))
