"""Two things that move along one line: they meet, part, or one catches the other up."""

import re

from quod.tools.quantities.stories.scene import (
    GO,
    LEAVE,
    MODAL,
    MOVER,
    WHAT_IS,
    Line,
    Scene,
    exceeds,
)

_THEY = rf"(?:they|them|the (?:2 )?{MOVER}(?:e?s)|P and P)"
_ONE = (
    rf"(?:the (?:second|first|faster|slower|other)(?: {MOVER}| 1)?"
    rf"|(?:the )?{MOVER}(?: P)?|P|it|him|her)"
)
_WHEN = (
    rf"(?:when|(?:after |in )?how long|(?:after|at|in) what time)(?: {MODAL}| is it| are)?"
    r"(?: it (?:take|be))?(?: (?:for|before|until|till))?"
)
_MEET = r"(?:meet(?: each other)?|collide|(?:pass|cross|reach) each other)"
_CATCH = rf"(?:catch(?:es)?(?: up(?: with| to)?)?|overtakes?)(?: {_ONE}(?: up)?)?"
_APART = rf"how far apart (?:are|will|were) {_THEY}(?: be)?|{WHAT_IS} the distance between {_THEY}"
_SITES = r"(?:2 )?(?:stations|towns|cities|places|points|ports)"
_CONNECTING = (
    rf"(?:{MOVER})(?:e?s)?|{GO}|{LEAVE}|{_SITES}|people|men|P|place|V|2|1|another|other|first"
    r"|station|town|city|port|airport"
    r"|second|an?|the|and|at|from|are|is|that|which|they|their|speeds?|while|if|respectively"
    r"|(?:on|along) (?:an? |the same )?(?:straight |parallel )?(?:tracks?|roads?|highway)"
)
_CLOSING = "They move towards each other, so the gap closes at the sum of their speeds"
_GAINING = "They move the same way, so the gap changes at the difference of their speeds"
_PARTING = "They move in opposite directions, so the gap grows at the sum of their speeds"
_TIME = "The time is the gap over the relative speed"


def two_movers(scene: Scene) -> list[Line] | None:
    if len(speeds := [a for a in scene.amounts if a.role == "V"]) == 1 and (
        scene.take(rf"(?:each|both)(?: {GO})? at V|at V each")
    ):
        scene.amounts = [*scene.amounts, *speeds]
    if len(scene.given("V")) != 2:
        return None
    scene.take("at the same time|simultaneously")
    together = scene.take(
        r"(?:from |at )?the same (?:point|place|station|town|city|spot|port|airport)"
        rf"|(?<=s ){LEAVE} (?:from )?(?:an?|the) (?:station|town|city|port|airport)"
    )
    if scene.take(r"towards each other|approach(?:es|ing)? each other|head.on"):
        lines = None if together else _approaching(scene)
    elif scene.take(r"in opposite directions|away from each other"):
        lines = _from_one_place(scene, "+", _PARTING) if together else None
    elif asked := scene.take(rf"{_WHEN} (?P<chaser>{_ONE}) (?:take )?(?:to )?{_CATCH}"):
        scene.take("in the same direction|(?:on|along) the same route")
        lines = None if _leader_chases(scene, asked) else _catching_up(scene, bool(together))
    elif scene.take("in the same direction"):
        lines = _from_one_place(scene, "-", _GAINING) if together else None
    else:
        return None
    return lines if scene.only(_CONNECTING) else None


def _relative_speed(scene: Scene, sign: str, reason: str) -> Line:
    formula = f" {sign} ".join(scene.given("V"))
    return "relative_speed", formula if sign == "+" else f"abs({formula})", reason


def _approaching(scene: Scene) -> list[Line] | None:
    which = scene.take(
        rf"how far (?:{MODAL}|has) the (first|second|faster|slower)(?: {MOVER}| 1)? (?:have )?{GO} "
        rf"(?:when|before|by the time) {_THEY} {_MEET}"
    )
    where = scene.take(rf"where {MODAL} {_THEY} {_MEET}")
    meets = which or where or scene.take(rf"{_WHEN} {_THEY} (?:take )?(?:to )?{_MEET}")
    meets = meets or (
        scene.take(rf"how long {MODAL} it take(?: for)?") and scene.take(f"to {_MEET}")
    )
    later = not meets and scene.take(_APART) and scene.take("after T")
    apart = scene.take(rf"D (?:apart|(?:away )?from each other)|the distance between {_SITES} is D")
    if not (apart and (meets or later)) or sorted(scene.roles) != sorted("DVV" + "T" * bool(later)):
        return None
    lines = [
        ("gap", scene.given("D")[0], "They start this far apart, at the same moment"),
        _relative_speed(scene, "+", _CLOSING),
    ]
    if later:
        formula = f"abs(gap - relative_speed * {scene.given('T')[0]})"
        return [*lines, ("distance", formula, "The gap changes by the speed times the time")]
    lines.append(("time", "gap / relative_speed", _TIME))
    if where:
        reason = "They meet this far from where the first one started"
        lines.append(("distance", f"{scene.given('V')[0]} * time", reason))
    elif which:
        first, second = scene.given("V")
        speed = {"first": first, "second": second, "faster": f"max({first}, {second})"}.get(
            which[1], f"min({first}, {second})"
        )
        lines.append(("distance", f"{speed} * time", f"The {which[1]} keeps its speed until then"))
    return lines


def _from_one_place(scene: Scene, sign: str, reason: str) -> list[Line] | None:
    speed = _relative_speed(scene, sign, reason)
    if sorted(scene.roles) == list("TVV") and scene.take(_APART) and scene.take("after T"):
        formula = f"relative_speed * {scene.given('T')[0]}"
        return [speed, ("distance", formula, "The gap is the relative speed times the time")]
    if scene.roles == "VVD" and scene.take(rf"{_WHEN} {_THEY} (?:to be |be |are )?D apart"):
        return [speed, ("time", f"{scene.given('D')[0]} / relative_speed", _TIME)]
    return None


def _leader_chases(scene: Scene, asked: re.Match[str]) -> bool:
    """Whether the question has the one in front catch the one behind."""
    story, chaser = asked.string[: asked.start("chaser")], asked["chaser"]
    movers = list(dict.fromkeys(re.findall(rf"\b{MOVER}\b", story)))
    if "P" in chaser:
        movers, chaser = list(dict.fromkeys(scene.mentions)), scene.mentions[story.count("P")]
    front = "behind" in story
    leaders = {("first", "second")[front], "slower", *(movers[front:][:1] if movers[1:] else [])}
    return bool(leaders.intersection(chaser.split()))


def _catching_up(scene: Scene, together: bool) -> list[Line] | None:
    if scene.roles == "VTV" and re.search(r"V.*, T later", scene.text):
        scene.take("T later")
        follows = scene.take(r"(?:follows|chases)(?: it| him| her)?")
        first, second = scene.given("V")
        if not (together or follows) or not exceeds(second, first):
            return None
        return [
            ("lead", f"{first} * {scene.given('T')[0]}", "The first goes this far alone"),
            ("relative_speed", f"{second} - {first}", _GAINING),
            ("time", "lead / relative_speed", "From when the second sets out, it gains the lead"),
        ]
    placed = scene.take(r"(?:is |are |starts )?D (ahead of|in front of|behind)")
    if together or not placed or scene.roles not in ("VDV", "DVV"):
        return None
    front, back = scene.given("V")[:: -1 if placed[1] == "behind" else 1]
    if scene.roles == "DVV" and "respectively" not in scene.text:
        return None  # which speed is whose is not settled by their order
    if not exceeds(back, front):
        return None
    return [
        ("gap", scene.given("D")[0], "One starts this far ahead"),
        ("relative_speed", f"{back} - {front}", _GAINING),
        ("time", "gap / relative_speed", _TIME),
    ]
