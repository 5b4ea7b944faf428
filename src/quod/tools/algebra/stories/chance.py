"""Questions about dice, coins, cards and urns: one experiment, and an event of it."""

import re

from quod.tools.algebra.probability.language import read_asked
from quod.tools.algebra.stories.events import Wording
from quod.tools.algebra.stories.experiments import find_experiment
from quod.tools.algebra.stories.wording import ASK

_QUESTION = re.compile(
    rf"(?i)(?:^|[.,;] )(?:{ASK}?(?:the )?(?:probability|chances?)|how likely is it"
    rf"|{ASK}?(?:the )?(?P<expected>expected))\b ?"
)
_LINK = re.compile(r",? (?=(?:when|if|in|on|with|from|after|out of|by)\b)")
_EXPECTED = r"(?:value of )?(?:the )?(?:(sum|total|product)|number of (.+)|value|roll)"


def translate(story: str) -> str | None:
    if not (question := _QUESTION.search(story)):
        return None
    setting, rest = story[: question.start()], story[question.end() :]
    rest, _, condition = rest.replace(", given", " given").partition(" given that ")
    readings = [(setting, rest)] if setting else []
    for link in _LINK.finditer(rest):
        readings.append((f"{setting}. {rest[link.end() :]}".lstrip(". "), rest[: link.start()]))
    if (
        question["expected"]
        and not setting
        and (single := re.fullmatch(r"value of (?:a roll of |rolling )?(.+)", rest))
    ):
        readings.append((single[1], "value"))
    for described, asked in readings:
        if not (found := find_experiment(described, asked)):
            continue
        wording = Wording(found)
        if question["expected"]:
            verb, event = "expected value of", _expectation(asked.lower(), wording)
        else:
            verb, event = "probability of", wording.event(asked)
        given = wording.event(condition) if condition else ""
        if event and given is not None:
            body = f"{event} when {found.formal}" + (f" given {given}" if given else "")
            if read_asked(verb, body):
                return f"{verb} {body}"
    return None


def _expectation(asked: str, wording: Wording) -> str | None:
    if not (found := re.fullmatch(_EXPECTED, asked)):
        return None
    if found[2]:
        test = wording.test(found[2])
        return test and f"count({test})"
    if found[1]:
        return "product" if found[1] == "product" else "sum"
    return "sum" if wording.draws == 1 else None
