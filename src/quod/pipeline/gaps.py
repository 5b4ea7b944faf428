"""Notices a story that gives an amount only vaguely, as in "some notebooks".

A small model seldom reports such a gap. It fills it with a guess or leaves the amount out, and
readings of different kinds often do so alike, so their agreement says little.
"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quod.core.number_words import in_digits
from quod.core.result import Check, Result
from quod.pipeline.readings import Reading

_VAGUE = re.compile(
    r"\b(?:some|several|a few|an? (?:certain |unknown )?(?:number|amount) of)\b(?! \$?\d)"
    r"(?:(?: [a-z-]+){0,2}? (?P<noun>[a-z]{2,}[^\W\dsu]s|people|children|men|women|money)\b"
    r"|(?=[.,]| (?:of|more|to|away|and|but|for|from)\b))"
)
_NUMBER = r"(?<![\w.,/])\d{1,9}(?:[.,]\d{1,9}){0,3}"
_QUESTION = re.compile(r"\b(?:how|what|find|calculate)\b.*?(?=\bif\b|[.?]\s|$)")
_OUTCOME = re.compile(
    r"\b(?:left|now|total|altogether|in all|overall|remain\w*|end(?:s|ed) up|change|together"
    r"|combined|average|(?:spen[dt]s?|paid|pays?)(?!.*\b(?:each|per|apiece)\b))\b"
)


@dataclass(frozen=True)
class _Gap:
    words: str
    noun: str | None


def allow_for_gaps(problem: str, result: Result, winners: Sequence[Reading]) -> Result:
    """An answer that rests on a guess is withheld. Any other loses its label and says why."""
    story = " ".join(in_digits(problem).lower().split())
    gaps = _gaps(story)
    if not gaps or result.answer is None:
        return result
    for gap, reading in itertools.product(gaps, winners):
        if gap.noun and (guess := _guess(story, gap.noun, reading)):
            reason = (
                f"The problem seems to lack a needed fact: it says “{gap.words}” without a number,"
                f" and the model guessed {guess} to reach {result.answer}."
            )
            return Result(result.problem, "unsolved", reason=reason)
    detail = (
        f"The problem says “{gaps[0].words}” without a number."
        " If the answer depends on it, a needed fact is missing."
    )
    checks = [*result.checks, Check("vague amount", "inconclusive", detail)]
    return replace(result, evidence="unchecked", checks=checks)


def _gaps(story: str) -> list[_Gap]:
    """Vague amounts that only set the scene, or that a later outcome may fix, are no gaps."""
    gaps = []
    for found in _VAGUE.finditer(story):
        sentences = re.split(r"(?<=[.!?]) ", _QUESTION.sub("", story[found.end() :]))
        numbered = [sentence for sentence in sentences if re.search(_NUMBER, sentence)]
        opens = not re.search(_NUMBER, story[: found.end()] + sentences[0])
        noun = found["noun"]
        sets_scene = opens and noun and _counts(" ".join(numbered), noun)
        if not sets_scene and not any(map(_OUTCOME.search, numbered)):
            gaps.append(_Gap(found[0], noun))
    return gaps


def _counts(text: str, noun: str) -> list[str]:
    return re.findall(rf"({_NUMBER}) (?:[a-z-]+ ){{0,2}}{noun}\b", text)


def _guess(story: str, noun: str, reading: Reading) -> str | None:
    """A number that the reading gives the noun, though neither the story nor a sum does."""
    text = reading.text.lower()
    if reading.kind == "prose":
        claimed = re.findall(rf"({_NUMBER}) {noun}\b", text)
        known = _counts(story, noun) + re.findall(rf"= *\$?({_NUMBER})", text)
        known.append(reading.result.answer or "")
    else:
        claimed = re.findall(rf"^\w*{noun} *= *({_NUMBER}) *(?:#|$)", text, re.MULTILINE)
        known = [*re.findall(_NUMBER, story), "0"]  # a counter starts at 0
    known = [number.replace(",", "") for number in known]
    return next((number for number in claimed if number.replace(",", "") not in known), None)
