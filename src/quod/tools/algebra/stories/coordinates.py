"""Questions about points, lines and curves, perhaps after a sentence that introduces them."""

import re

from quod.notation import parse
from quod.tools.algebra.geometry.constructions import Grammar
from quod.tools.algebra.stories.wording import ASK

_POINT = r"\((?:[^()]|\([^()]*\))*,(?:[^()]|\([^()]*\))*\)"
_LABELLED = re.compile(rf"\b([A-Z]) ?(?:= ?)?({_POINT})")
_FIGURE = (
    r"line segment|segment|line|circle|ellipse|hyperbola|triangle|quadrilateral|rectangle|square"
    r"|trapezoid|parallelogram|polygon"
)
_SETTING = (
    r"(?i),? ?\b(?:(?:when )?plotted )?(?:in|on) (?:an?|the) (?:standard |rectangular |cartesian )*"
    r"(?:coordinate (?:plane|system)|xy-plane|plane),?|,? in (?:square )?units\b,?"
)
_REWORDINGS = [
    (r"(?i)\bhow many (?:square )?units (?:are (?:there )?in|is)\b", "what is"),
    (r"\bthe number of (?:square )?units in ", ""),
    (
        r"(?i)^how far (?:apart are|is it from|is) (.+?) (?:and|to|from) ",
        r"distance between \1 and ",
    ),
    (r"(?i)^at what point does (.+) (?:intersect|cross|meet) ", r"intersection of \1 and "),
    (r"(?i)^(?:at what point|where) do (.+) (?:intersect|cross|meet)$", r"intersection of \1"),
    (r"(?i)^(.+) (?:intersects|crosses) (.+) at what point$", r"intersection of \1 and \2"),
    (r"(?i)^the end ?points of a (?:line )?segment are ", "a segment has endpoints "),
    (
        r"(?i)^a line is (?:given|described|defined) by (?:the )?(?:equation )?",
        "a line has equation ",
    ),
    (r"\bsum of its (x-.* and y-intercepts?|intercepts)$", r"sum of \1 of the line"),
    (r"(?i)^reflect ", "reflection of "),
    (r"(?i)\b(slope|gradient) (?:between|through)(?: the)?(?: points)? ", r"\1 of line through "),
    (
        r"(?i)(?:[.?] (?:write|give|express) (?:it|(?:your|the) (?:answer|equation)))?,? in "
        r"(?:slope.intercept form|the form y ?= ?mx ?\+ ?[bc])$",
        "",
    ),
]


def translate(story: str) -> str | None:
    story = re.sub(_SETTING, " ", story).strip()
    story = " ".join(story.split()).replace(" .", ".")
    for pattern, replacement in _REWORDINGS:
        story = re.sub(pattern, replacement, story)
    story = _with_other_endpoint(story)
    *facts, question = re.split(rf"(?i)[.,] (?={ASK})", story)
    question = re.sub(rf"(?i)^{ASK}", "", question)
    if len(facts) > 1 or not (phrase := _with_fact(facts[0], question) if facts else question):
        return None
    phrase = re.sub(
        rf"(?i:({_FIGURE})) [A-Z]{{2,6}}\b(?= wi| wh)", r"\1", _LABELLED.sub(r"\2", phrase)
    )
    phrase = phrase[:1].lower() + phrase[1:]
    asked = Grammar(lambda text: parse(text).tree).request(phrase)
    return str(asked) if asked else _crossings(phrase)


def _with_other_endpoint(story: str) -> str:
    """A segment's other end is the reflection of the known end in its midpoint."""
    segment = r"(?:an?|the) (?:line )?segment"
    middle, end = (
        rf"(?:is )?(?:located )?(?:at )?(?P<middle>{_POINT})",
        rf"(?:is )?(?:at )?(?P<end>{_POINT})",
    )
    one = r"(?:if )?1 (?:of (?:the|its) )?end ?points?"
    for facts in (
        rf"the midpoint of {segment} {middle}(?:\.|,? and) {one} {end}",
        rf"{one} of {segment} {end}(?:\.|,? and) (?:its|the) midpoint {middle}",
        rf"{segment} has (?:a )?midpoint {middle} and {one} {end}",
        rf"(?:the )?(?:point )?[A-Z]? ?{middle} is the midpoint of {segment} with {one} {end}",
    ):
        if found := re.fullmatch(rf"(?i){facts}[.,] (?P<question>.+) other end ?point", story):
            return f"{found['question']} reflection of {found['end']} in {found['middle']}"
    named = re.fullmatch(
        rf"(?:[Pp]oint |The point )?[A-Z] ?{middle} is the midpoint of (?:segment )?(?P<a>[A-Z])"
        r"(?P<b>[A-Z])(?:\.|,? and) "
        rf"(?:[Ii]f )?(?:[Pp]oint )?(?P=a) ?(?:has coordinates |= ?)?{end}[.,] (?P<question>.+?) "
        r"(?:point )?(?P=b)",
        story,
    )
    return (
        f"{named['question']} reflection of {named['end']} in {named['middle']}" if named else story
    )


def _with_fact(fact: str, question: str) -> str | None:
    """Put what the first sentence introduces in the place where the question refers to it."""
    fact = re.sub(r"(?i)^(?:if|given(?: that)?|let|suppose|consider) ", "", fact)
    points = dict(_LABELLED.findall(fact))
    if re.fullmatch(r"(?i)(?:the )?(?:points? )?(?:[, ]|and)*", _LABELLED.sub("", fact)):
        return _with_points(question, points)
    ends = re.fullmatch(
        rf"(?i)(?:the )?points ({_POINT} and {_POINT}) are the endpoints of a diameter of a circle",
        fact,
    )
    if ends:
        fact = f"a circle has a diameter with endpoints {ends[1]}"
    found = re.fullmatch(
        rf"(?i:(?:an? |the )?({_FIGURE}))(?: ([A-Z]{{2,6}}|[a-z]))? (has|is(?= cent| parallel"
        r"| perpendicular)|(?=passes|goes|contains)) ?(.+)",
        fact,
    )
    if not found:
        return None
    noun, label = found[1].lower(), found[2]
    if label and points and list(label) != list(points):
        return None
    phrase = f"{noun} {'with ' * (found[3] == 'has')}{found[4]}"
    question = re.sub(r"^(?:its|the) ([\w-]+)$", rf"\1 of the {noun}", question)
    mention = rf"(?:(?:the|this|that) {noun}|(?:the )?(?:{noun} )?{label or noun})$"
    replaced, count = re.subn(rf"\b{mention}", lambda _: phrase, question)
    return replaced if count else None


def _with_points(question: str, points: dict[str, str]) -> str | None:
    def named(found: re.Match[str]) -> str:
        noun, places = found[1] or "", [points.get(letter, "?") for letter in found[2]]
        if len(places) == 2:
            return f"{noun or 'segment '}joining {places[0]} and {places[1]}"
        return noun + "with vertices " * (len(places) > 2) + ", ".join(places)

    question = re.sub(r"^([A-Z]{2})$", r"length of \1", question)
    return re.sub(rf"\b((?:{_FIGURE}) )?([A-Z]{{1,6}})\b", named, question) if points else None


def _crossings(phrase: str) -> str | None:
    """Where curves meet each other or an axis is a system of equations."""
    curve = (
        r"(?:the )?(?:graphs? of )?(?:the )?(?:(?:line|curve|parabola|circle)s? )?((?:[^a-z=]"
        r"|[xy])+=(?:[^a-z=]|[xy])+)"
    )
    meeting = r"(?:the |all )?(?:points? of intersection|intersection(?: points?|s)?) of"
    if found := re.fullmatch(rf"{meeting} {curve} and {curve}", phrase):
        return f"given {found[1]}, {found[2]}\nfind all (x, y)"
    if found := re.fullmatch(rf"(?:the |all )?([xy]).intercepts? of {curve}", phrase):
        other = "y" if found[1] == "x" else "x"
        return f"given {found[2]}, {other} = 0\nfind all {found[1]}"
    return None
