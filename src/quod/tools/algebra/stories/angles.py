"""Complements and supplements, the angles of a polygon, and the hands of a clock, in degrees."""

import re

from quod.notation import parse
from quod.notation.numeric import evaluate
from quod.tools.algebra.stories.wording import ASK

_SIZE = r"\d+(?:\.\d+)?"
_PLAINER = [
    (r"^how many degrees are (?:there )?in\b", "what is"),
    (r",? in degrees,?|^in degrees, |(?<=\. )in degrees, ", ""),
    (r"\bthe (?:number of degrees in|(?:degree )?measures? of|size of) ", ""),
    (r"\bthe (?:degree )?measures? of ", ""),
    (r"(?<=\d)[ -]degrees?\b", "°"),
    (r"\b(?:twice|double)\b", "2 times"),
    (r"\bhalf(?: of)?\b", "1/2 times"),
    (r"\binterior |\bparticular |\bconvex |\bof (?:these|the) (?=angles$)", ""),
]
_WHOLES = {"complement": 90, "supplement": 180}
_CORNERS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6}
_FIGURE = rf"an? (?P<figure>{'|'.join(_CORNERS)})"
_RATIO = (
    r"(?:are )?in (?:the|a) (?:ratio (?:of )?)?(?P<ratio>[1-9]\d*(?: ?: ?[1-9]\d*)+)(?: ratio)?"
)
_HANDS = r"the (?:(?:hour|minute)(?:.hand)? and (?:the )?(?:hour|minute).hands?|hands)"
_CLOCK = r"(?: (?:of|on) (?:an?|the) (?:(?:standard|12-hour|analog(?:ue)?) )*clock)"
_TIME = (
    r"(?:at(?: exactly)?|when (?:it|the time) (?:is|indicates|shows|reads)) "
    r"(?P<hour>1[0-2]|0?[1-9])(?::(?P<minute>[0-5]\d))?(?: o'clock| [ap]\.?m\.?)?"
)


def translate(story: str) -> str | None:
    story = story.lower()
    for pattern, replacement in _PLAINER:
        story = re.sub(pattern, replacement, story)
    return _related(story) or _in_ratio(story) or _remaining(story) or _on_a_clock(story)


def _angle(words: str) -> str | None:
    """A phrase as a formula in x, the angle that the story is about."""
    if re.fullmatch(r"(?:an|the|that|this) angle(?: itself)?|it", words):
        return "x"
    if found := re.fullmatch(rf"({_SIZE})°|an? ({_SIZE})° angle|an angle of ({_SIZE})°", words):
        return next(filter(None, found.groups()))
    if found := re.fullmatch(r"its (complement|supplement)", words):
        return f"({_WHOLES[found[1]]} - x)"
    for pattern, formula in (
        (rf"({_SIZE})° (?:more|greater|larger) than (.+)", "({1} + {0})"),
        (rf"({_SIZE})° (?:less|smaller) than (.+)", "({1} - {0})"),
        (r"(\d+(?:/[1-9]\d*)?) times (.+)", "({0})*{1}"),
        (r"the (complement) of (.+)", "(90 - {1})"),
        (r"the (supplement) of (.+)", "(180 - {1})"),
    ):
        if found := re.fullmatch(pattern, words):
            inner = _angle(found[2])
            whole = _WHOLES.get(found[1])
            if inner and whole and "x" not in inner and evaluate(parse(inner).tree).real > whole:
                return None  # an obtuse angle has no complement
            return inner and formula.format(found[1], inner)
    return None


def _related(story: str) -> str | None:
    if "plement" not in story:
        return None
    if (direct := re.fullmatch(rf"{ASK}?(.+)", story)) and (value := _angle(direct[1])):
        return None if "x" in value else value
    story = re.sub(r"^(.+ an angle) whose measure is ", r"\1 if it is ", story)
    same = r"(?P<left>.+?) (?:is(?: equal to)?|equals) (?P<right>.+?)"
    found = re.fullmatch(rf"{ASK}(?P<asked>an angle),? if {same}", story)
    found = found or re.fullmatch(rf"(?:if )?{same}[.,] {ASK}(?P<asked>.+)", story)
    parts = [_angle(found[name]) for name in ("left", "right", "asked")] if found else [None]
    if not all(parts) or "x" not in str(parts[2]):
        return None
    return "given {} = {}\nfind the value of {}".format(*parts)


def _in_ratio(story: str) -> str | None:
    found = re.fullmatch(
        rf"(?:the angles (?:of|in) {_FIGURE}|(?:2|a pair of) (?P<pair>complement|supplement)ary "
        rf"angles) {_RATIO}[.,] {ASK}the (?P<which>smalle|large)(?:r|st) angles?",
        story,
    )
    if not found:
        return None
    shares = [int(share) for share in found["ratio"].split(":")]
    count = _CORNERS.get(found["figure"], 2)
    whole = _WHOLES.get(found["pair"], 180 * (count - 2))
    share = (min if found["which"] == "smalle" else max)(shares)
    return f"{whole} * {share} / ({' + '.join(map(str, shares))})" if len(shares) == count else None


def _remaining(story: str) -> str | None:
    listed = rf"(?P<sizes>{_SIZE}°(?:(?:,|,? and) {_SIZE}°)+)"
    ask = rf"[.,] {ASK}the (?:third|fourth|fifth|remaining|other|missing) angle"
    found = re.fullmatch(
        rf"(?:if )?\d angles (?:of|in) {_FIGURE} (?:are|measure) {listed}{ask}", story
    ) or re.fullmatch(rf"{_FIGURE} has angles (?:of |measuring )?{listed}{ask}", story)
    if not found:
        return None
    sizes, count = re.findall(_SIZE, found["sizes"]), _CORNERS[found["figure"]]
    whole = 180 * (count - 2)
    fits = len(sizes) == count - 1 and 0 < whole - sum(map(float, sizes)) < 360
    return f"{whole} - ({' + '.join(sizes)})" if fits else None


def _on_a_clock(story: str) -> str | None:
    story = re.sub(rf"^({_TIME}),? (.+)", r"\4 \1", story)
    story = re.sub(r"^how many degrees are in\b", "what is", story)
    found = re.fullmatch(
        rf"{ASK}?(?:the )?(?:smaller |acute )?angle (?:between|(?:that is )?formed by) {_HANDS}"
        rf"{_CLOCK}? {_TIME}{_CLOCK}?",
        story,
    )
    if not found:
        return None
    hour, minute = int(found["hour"]) % 12, int(found["minute"] or 0)
    gap = f"abs(30*{hour} + {minute}/2 - 6*{minute})"
    return f"min({gap}, 360 - {gap})"
