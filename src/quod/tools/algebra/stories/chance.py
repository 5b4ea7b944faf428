"""Questions about dice, coins, cards and urns: one experiment, and an event of it."""

import re
from fractions import Fraction

from quod.tools.algebra.probability.language import read_asked
from quod.tools.algebra.stories.events import Wording
from quod.tools.algebra.stories.experiments import find_experiment
from quod.tools.algebra.stories.wording import ASK

_QUESTION = re.compile(
    rf"(?i)(?:^|[.,;] )(?:{ASK}?(?:the )?(?:probability|chances?)|how likely is it"
    rf"|{ASK}?(?:the )?(?P<expected>expected))\b ?"
)
_LINK = re.compile(r",? (?=(?:when|if|in|on|with|from|after|out of|by)\b)")
_AUXILIARIES = {"that", "of", "it", "will", "does", "do"}
# Beside these, "not" may deny only a part of the event.
_SEVERAL = (
    r"\d|\b(?:and|or|but|if|when|who|which|all|both|each|every\w*"
    r"|some\w*|any\w*|no|either|least|most|once|twice|given"
    r"|always|never|ever|often|usually|only|again|still|many|few|several|must|may|can)\b"
)
_EXPECTED = r"(?:value of )?(?:the )?(?:(sum|total|product)|number of (.+)|value|roll)"


def translate(story: str) -> str | None:
    story = re.sub(r"\bP\(([a-z\d ]+)\)$", r"the probability of \1", story)
    if not (questions := list(_QUESTION.finditer(story))):
        return None
    question = questions[-1]
    setting, rest = story[: question.start()], story[question.end() :]
    rest = re.sub(r",? (?:given(?: that)?|if(?= the (?:first|second) ))", " given that", rest)
    rest, _, condition = rest.partition(" given that ")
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
    return None if condition else _opposite(setting, rest)


def _opposite(setting: str, asked: str) -> str | None:
    """The chance of something is given, and the same words with "not" are asked about."""
    stated = re.fullmatch(
        r"(?i)(?:if )?the (?:probability|chance) (.+) is (0?\.\d+|\d+/[1-9]\d*)", setting
    )
    if not stated or Fraction(stated[2]) > 1 or re.search(_SEVERAL, f"{stated[1]} {asked}".lower()):
        return None
    first, second = (
        [word.removesuffix("s") for word in words.lower().split() if word not in _AUXILIARIES]
        for words in (stated[1], asked)
    )
    same = [word for word in second if word != "not"] == first
    return f"1 - {stated[2]}" if same and len(second) == len(first) + 1 else None


def _expectation(asked: str, wording: Wording) -> str | None:
    if not (found := re.fullmatch(_EXPECTED, asked)):
        return None
    if found[2]:
        test = wording.test(found[2])
        return test and f"count({test})"
    if found[1]:
        return "product" if found[1] == "product" else "sum"
    return "sum" if wording.draws == 1 else None
