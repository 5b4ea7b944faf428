"""Complements and supplements, the angles of a polygon, and the hands of a clock, in degrees."""

import re

from quod.notation import parse
from quod.notation.numeric import evaluate
from quod.tools.algebra.stories.wording import ASK, size_of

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


def _angle(words: str, partners: list[str]) -> str | None:
    """A phrase as a formula in x, the angle that the story is about.

    Each complement or supplement in it is added to `partners`, since it must be an angle too.
    """
    if re.fullmatch(r"(?:an|the|that|this) angle(?: itself)?|it", words):
        return "x"
    if found := re.fullmatch(rf"({_SIZE})°|an? ({_SIZE})° angle|an angle of ({_SIZE})°", words):
        return next(filter(None, found.groups()))
    if found := re.fullmatch(r"(?:its|the) (complement|supplement)(?: of (.+))?", words):
        if (found[2] is None) != words.startswith("its"):
            return None
        if inner := _angle(found[2] or "it", partners):
            partners.append(f"({_WHOLES[found[1]]} - {inner})")
        return inner and partners[-1]
    for pattern, formula in (
        (rf"({_SIZE})° (?:more|greater|larger) than (.+)", "({1} + {0})"),
        (rf"({_SIZE})° (?:less|smaller) than (.+)", "({1} - {0})"),
        (r"(\d+(?:/[1-9]\d*)?) times (.+)", "({0})*{1}"),
    ):
        if found := re.fullmatch(pattern, words):
            inner = _angle(found[2], partners)
            return inner and formula.format(found[1], inner)
    return None


def _related(story: str) -> str | None:
    if "plement" not in story:
        return None
    partners: list[str] = []
    if (direct := re.fullmatch(rf"{ASK}?(.+)", story)) and (value := _angle(direct[1], partners)):
        return value if "x" not in value and _are_angles(partners) else None
    story = re.sub(r"^(.+ an angle) whose measure is ", r"\1 if it is ", story)
    same = r"(?P<left>.+?) (?:is(?: equal to)?|equals) (?P<right>.+?)"
    found = re.fullmatch(rf"{ASK}(?P<asked>an angle),? if {same}", story)
    found = found or re.fullmatch(rf"(?:if )?{same}[.,] {ASK}(?P<asked>.+)", story)
    if not found:
        return None
    left, right, asked = (_angle(found[name], partners) for name in ("left", "right", "asked"))
    if not (left and right and asked and "x" in asked and _are_angles(partners)):
        return None
    bounds = ", ".join(f"{size} >= 0" for size in dict.fromkeys(["x", *partners]) if "x" in size)
    return f"given {left} = {right}\ngiven {bounds}\nfind the value of {asked}"


def _are_angles(formulas: list[str]) -> bool:
    """Whether none of the known ones is negative, as an obtuse angle's complement would be."""
    return all(evaluate(parse(size).tree) >= 0 for size in formulas if "x" not in size)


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
    if any(whole * share == 180 * sum(shares) for share in shares):
        return None  # a straight angle is no corner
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
    corners = [*map(size_of, sizes), whole - sum(map(size_of, sizes))]
    fits = len(corners) == count and all(0 < corner < 360 and corner != 180 for corner in corners)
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
    smaller = f"min({gap}, 360 - {gap})"
    return None if "acute" in story and evaluate(parse(smaller).tree) > 90 else smaller
