"""A lettered triangle with some sides and angles stated, and another of its measures asked for."""

import re

from quod.tools.algebra.stories.wording import ASK

_ROOT = r"(?:\\sqrt ?(?:\{\d+\}|\d)|sqrt\(\d+\)|√\d+)"
_AMOUNT = rf"-?(?:\d+(?:\.\d+)?(?:/\d+)?(?: ?{_ROOT})?|{_ROOT})"
_PART = r"(?:(?:angle|sin|cos|tan) )?[A-Z]{1,3}|[a-z]"
_SPELLINGS = [
    (r"(?:\bm ?)?(?:\\angle|∠) ?", "angle "),
    (r"\\?\b(sin|cos|tan) ?(?:angle )?[({]? ?(?:angle )?([A-Z]{1,3})\b(?: ?[)}])?", r"\1 \2"),
    (r" ?= ?", " = "),
    (r" degrees\b", "°"),
    (r"(?:the )?(?:length|measure|value|size) of "
     r"|\b(?:side|hypotenuse) (?=[A-Z]{2}\b|[a-z] =)", ""),
    (r",? in degrees,?| units\b", ""),
    (r"(?:an? |the )?right angle (?:is )?at ([A-Z])\b|angle ([A-Z]) is a right angle",
     r"angle \1\2 = 90°"),
    (r"(?<=[A-Z]) (?:is|measures) (?=\d)", " = "),
    (r"(?:\. Note:)? \(?a is the side length opposite angle A, etc\.?\)?$", ""),
]  # fmt: skip
_STORY = re.compile(
    r"(?:In |Let |For )?(?:an? |the )?(?P<right>[Rr]ight(?:.angled)? )?[Tt]riangle (?:triangle )?"
    r"(?P<letters>[A-Z]{3})(?: has| with|,| be such that)? (?P<facts>.+?)[.,] "
    rf"(?:[Ii]f (?P<more>.+), )?(?i:{ASK})(?P<asked>.+)"
)


def translate(story: str) -> str | None:
    hypotenuses = re.findall(r"\bhypotenuse ([A-Z]{2}\b|[a-z](?= ?=))", story)
    for pattern, replacement in _SPELLINGS:
        story = re.sub(pattern, replacement, story)
    if not (found := _STORY.fullmatch(story)):
        return None
    letters, given = found["letters"], []
    facts = ", ".join(filter(None, (found["facts"], found["more"])))
    for fact in re.split(r",? and |, ", re.sub(r"\b(?:we have|suppose) ", "", facts)):
        *names, amount = fact.split(" = ")
        if not names or not re.fullmatch(f"{_AMOUNT}°?", amount):
            return None
        for name in names:
            part = _part(name, letters)
            if not part or part.startswith("angle") != amount.endswith("°"):
                return None
            given.append(f"{part} = {amount.rstrip('°')}")
    for name in hypotenuses:
        if not (side := _part(name, letters)):
            return None
        facing = f"angle {min(set(letters) - set(side))} = 90"
        given += [facing] * (facing not in given)
    if found["right"] and not any(re.fullmatch("angle . = 90", fact) for fact in given):
        return None
    whole = re.fullmatch(
        rf"(?:the|its) (area|perimeter)(?: of (?:the |this )?(?:triangle ?)?(?:{letters})?)?",
        found["asked"],
    )
    asked = whole[1] if whole else _part(found["asked"], letters)
    return asked and f"solve triangle {letters} with {', '.join(given)} for {asked}"


def _part(name: str, letters: str) -> str | None:
    if not re.fullmatch(_PART, name):
        return None
    kind, _, named = name.rpartition(" ")
    if not set(named.upper()) <= set(letters) or len(set(named)) < len(named):
        return None
    if named.islower():
        return letters.replace(named.upper(), "")
    if len(named) == 2:
        return None if kind else named
    return f"{kind or 'angle'} {named[len(named) // 2]}" if kind or len(named) == 1 else None
