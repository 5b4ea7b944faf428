"""Problems that turn on total = mean × count: groups joined, values removed, a score needed."""

import re

from quod.tools.algebra.stories.wording import ASK

_SIZE = r"-?\d+(?:\.\d+)?"
_LIST = rf"{_SIZE}(?:(?:,|,? and) {_SIZE})*"
_MEAN = r"(?:arithmetic )?(?:mean|average)(?: \((?:mean|average)\))?"
_NUMBERS = r"(?:numbers|values|scores|observations|integers)"
_COUNT = r"[1-9]\d*"
_OF_SOME = (
    rf"(?:if )?the {_MEAN} of (?:the |a (?:set|list) of )?(?P<count>{_COUNT}) {_NUMBERS}"
    rf"(?: in a list)? is (?P<mean>{_SIZE})"
)
_TEST = r"(?:test|quiz|exam|game|assignment)"
_NEXT = r"(?:next|last|final|second|third|fourth|fifth|sixth|seventh|eighth)"
_ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_TERM = r"(?:\d+(?:\.\d+)?[a-z]?|[a-z])"
_FORMULA = rf"-?{_TERM}(?: ?[-+] ?{_TERM})?"
_FORMULAS = rf"{_FORMULA}(?:(?:,|,? and) {_FORMULA})+"


def translate(story: str) -> str | None:
    story = story.lower()
    readers = (_of_a_total, _changed, _joined, _needed, _equation)
    return next(filter(None, (reader(story) for reader in readers)), None)


def _items(listed: str) -> list[str]:
    return re.split(r",? and |, ", listed)


def _of_a_total(story: str) -> str | None:
    whole = rf"of (?:the|these|those) (?:(?P=count) )?{_NUMBERS}"
    if found := re.fullmatch(rf"{_OF_SOME}[.,] {ASK}(?:their sum|the sum {whole})", story):
        return f"{found['count']} * {found['mean']}"
    found = re.fullmatch(
        rf"(?:if )?the sum of (?P<count>{_COUNT}) {_NUMBERS} is (?P<sum>{_SIZE})[.,] {ASK}"
        rf"(?:their {_MEAN}|the {_MEAN} {whole})",
        story,
    )
    return found and f"{found['sum']} / {found['count']}"


def _changed(story: str) -> str | None:
    found = re.fullmatch(
        rf"{_OF_SOME}\. (?:if|when) (?:the numbers? )?(?P<values>{_LIST}) (?:is|are) "
        rf"(?:(?P<removed>removed)(?: from the (?:set|list)(?: of {_NUMBERS})?)?|added to the "
        rf"(?:set|list)), {ASK}the (?:new {_MEAN}|{_MEAN} of the remaining {_NUMBERS})",
        story,
    )
    if found:
        values, way = _items(found["values"]), "-" if found["removed"] else "+"
        total = f"{found['count']} * {found['mean']} {way} ({' + '.join(values)})"
        enough = way == "+" or len(values) < int(found["count"])
        return f"({total}) / ({found['count']} {way} {len(values)})" if enough else None
    found = re.fullmatch(
        rf"{_OF_SOME}\. the {_MEAN} of (?:the first )?(?P<part>{_COUNT}) (?:{_NUMBERS}|of them) "
        rf"is (?P<its>{_SIZE})\. {ASK}the {_MEAN} of the (?:last|other|remaining) "
        rf"(?P<rest>{_COUNT})(?: {_NUMBERS})?",
        story,
    )
    if not found or int(found["part"]) + int(found["rest"]) != int(found["count"]):
        return None
    return "({count} * {mean} - {part} * {its}) / {rest}".format_map(found.groupdict())


def _joined(story: str) -> str | None:
    group = (
        rf"the {_MEAN}(?: (age|score|mark|weight|height))? of (?:the |another |(?:1|a|a separate"
        rf"|another) (?:set|group|class) of )?({_COUNT}) ([a-z]+) is ({_SIZE})(?: (years|kg|cm))?"
    )
    found = re.fullmatch(
        rf"{group}(?:,? and|\.) {group}\. {ASK}the (?:(?:combined|overall) {_MEAN}(?: \1)?"
        rf"|{_MEAN}(?: \1)? of (?:the set of )?all (?:the )?(?P<all>{_COUNT}) [a-z]+)",
        story,
    )
    if not found or (found[1], found[5]) != (found[6], found[10]):
        return None
    count = int(found[2]) + int(found[7])
    if int(found["all"] or count) != count:
        return None
    return f"weighted mean of {found[4]}, {found[9]} with weights {found[2]}, {found[7]}"


def _needed(story: str) -> str | None:
    found = re.fullmatch(
        rf"(?:(?:[a-z]+'s|my) (?:{_TEST} )?(?:scores|marks|grades)(?: so far)? (?:are|were):?"
        rf"|(?:a student|[a-z]+) (?:scored|got|has scores of)) (?P<scores>{_LIST})"
        rf"(?: on (?:his |her |my |the )?(?:first )?(?:(?P<count>\d+) )?{_TEST}(?:z?e?s))?\. "
        r"what (?:score |mark |grade )?(?:(?:does|do) (?:he|she|i) need(?: to (?:get|score))?"
        rf"|must (?:he|she|i) (?:get|score)|is needed) on (?:the|his|her|my) (?P<next>{_NEXT}) "
        rf"{_TEST} (?:to (?:have|get|make)|for) (?:an? {_MEAN} of|(?:the|his|her|my) {_MEAN}"
        rf"(?: of the \d+ scores)?(?: equal| to be)?) (?P<mean>{_SIZE})",
        story,
    )
    if not found:
        return None
    scores = _items(found["scores"])
    stated = {int(found["count"] or len(scores))}
    stated |= {_ORDINALS.index(found["next"]) + 1} if found["next"] in _ORDINALS else set()
    stated |= {int(count) - 1 for count in re.findall(r"of the (\d+) scores", story)}
    formal = f"solve ({' + '.join(scores)} + x)/{len(scores) + 1} = {found['mean']}"
    return formal if stated == {len(scores)} else None


def _equation(story: str) -> str | None:
    """The mean of some formulas in one letter is another formula, or another mean."""
    side = rf"the {_MEAN} of (?:the (?:set of )?{_NUMBERS} )?\\?\{{?({_FORMULAS})\\?\}}?"
    found = re.fullmatch(
        rf"(?:if )?{side} (?:is|equals|is equal to) (?:{side}|({_FORMULA}))[.,] {ASK}"
        r"(?:the value of )?([a-z])",
        story,
    )
    if not found:
        return None
    sides = [_items(part) for part in found.groups()[:3] if part]
    if set(re.findall("[a-z]", " ".join(item for part in sides for item in part))) != {found[4]}:
        return None
    means = [f"({' + '.join(items)})/{len(items)}" if items[1:] else items[0] for items in sides]
    return f"solve {' = '.join(means)} for {found[4]}"
