"""Solves by rules a multiple-choice stem that makes sense only with its options."""

import re
from collections.abc import Callable

from quod.core.result import Result, Step
from quod.notation.options import Choices

Solver = Callable[[str], Result | None]

_WHICH = r"which(?: one)?(?: of (?:the following|these))?(?: (?:number|value|fraction|integer)s?)?"
_EXTREME = re.compile(
    rf"{_WHICH} is(?: the)? (?:(?P<max>largest|greatest|biggest)|smallest|least)"
    r"(?: number| fraction)?[?:.]?",
    re.IGNORECASE,
)
_RESTATED = [
    (re.compile(form, re.IGNORECASE), question)
    for form, question in [
        (rf"{_WHICH} (?:is equal to|equals|is equivalent to) (.+?)[?:.]?", r"What is \1?"),
        # With a superlative, the options themselves may be all that is compared.
        (rf"{_WHICH} is the (?!\w+st\b)(\w+ of .+?)[?:.]?", r"What is the \1?"),
        (r"(if .+?),? then (.+?) ?(?:=|equals|is equal to|is) ?[?:]?", r"\1, what is \2?"),
        (r"(the (?!\w+st\b)[a-z ]+ of .+?) (?:is|equals|is equal to) ?[?:]?", r"What is \1?"),
        (r"(.+?) (?:is equal to|equals|is (?:closest to|approximately)) ?[?:]?", r"What is \1?"),
    ]
]
_PROPERTY = re.compile(rf"{_WHICH} is (?P<denied>not )?(?P<property>[^?]+?)[?:.]?", re.IGNORECASE)
_AS_PROPERTIES = [
    (re.compile(form, re.IGNORECASE), stem)
    for form, stem in [
        (rf"{_WHICH}(?: points?)? (?:lies|is) on (.+)", r"Which is on \1"),
        (rf"{_WHICH}(?: points?)? does not lie on (.+)", r"Which is not on \1"),
        (rf"{_WHICH}(?: of [a-z])? satisfies (.+)", r"Which is a solution of \1"),
    ]
]


def solve_restated(choices: Choices, solve: Solver) -> Result | None:
    """None if no rule reads it. An answer is a value to match, unless it has `option_text`."""
    stem = " ".join(choices.stem.split())
    if len(stem) > 500:
        return None
    if extreme := _EXTREME.fullmatch(stem):
        values = [option.text for option in choices.options if not option.catch_all]
        if any("," in value for value in values):
            return None
        return _answered(solve(f"{'max' if extreme['max'] else 'min'}({', '.join(values)})"))
    for form, question in _RESTATED:
        if match := form.fullmatch(stem):
            return _answered(solve(match.expand(question)))
    for form, plain in _AS_PROPERTIES:
        stem = match.expand(plain) if (match := form.fullmatch(stem)) else stem
    asked = _PROPERTY.fullmatch(stem)
    return _test_each(choices, asked["property"], not asked["denied"], solve) if asked else None


def _answered(result: Result | None) -> Result | None:
    return result if result and result.answered else None


def _test_each(choices: Choices, quality: str, wanted: bool, solve: Solver) -> Result | None:
    """For "which of these is prime?", asks "is 21 prime?" of every option."""
    stated = [option for option in choices.options if not option.catch_all]
    results = []
    for option in stated:
        result = solve(f"Is {option.text.rstrip('.')} {quality}?")
        if not result or result.answer not in ("True", "False"):
            return None
        results.append(result)
    fitting = [o for o, r in zip(stated, results, strict=True) if r.answer == str(wanted)]
    if len(fitting) != 1:
        meaning = "none" if not fitting else "all" if fitting == stated else ""
        fitting = [option for option in choices.options if option.catch_all == meaning]
    if len(fitting) != 1 or not stated:
        return None
    return Result(
        choices.stem,
        "solved",
        answer=fitting[0].label,
        option_text=fitting[0].text,
        evidence="checked" if all(r.evidence == "checked" for r in results) else "computed",
        reading=choices.with_stem(choices.stem),
        assumptions=list(dict.fromkeys(note for r in results for note in r.assumptions)),
        checks=[check for r in results for check in r.checks],
        steps=[
            Step(f"{option.label}) Is {option.text} {quality}? {r.answer}", children=r.steps)
            for option, r in zip(stated, results, strict=True)
        ],
    )
