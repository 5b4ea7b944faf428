"""One thing at a steady rate: a journey in stages, a train passing, a boat, a download."""

import re

from quod.tools.quantities.stories.scene import GO, MODAL, MOVER, WHAT_IS, Line, Scene, exceeds

_WHO = rf"(?:(?:an?|the|this) {MOVER}|i|you|we|he|she|it|they|P|light|sound)"
_WHOSE = r"(?:the|its|his|her|their|my|P's|the \w+'s)"
_WHOLE = r"(?: (?:for|over|of|during) the (?:whole |entire |round )?(?:trip|journey|ride|way))?"
_HOW_LONG = (
    rf"(?:in )?how long(?: {MODAL} (?:it|{_WHO}) (?:take|need))?"
    rf"(?: (?:for |by )?(?:{_WHO}|him|her|me))?"
)
_ASKS = {
    "V": rf"(?:{WHAT_IS} )?{_WHOSE} (?:average )?speed(?: of {_WHO})?{_WHOLE}"
    rf"|how fast (?:is|was|does|did) {_WHO}(?: {GO})?",
    "T": rf"how long {MODAL} the (?:whole |entire )?(?:trip|journey) take"
    rf"|{_HOW_LONG}(?: to {GO}| {MODAL} {_WHO} {GO})?",
    "D": rf"(?:how far|what distance) (?:{MODAL}|has|have) {_WHO}(?: {GO})?(?: in (?:all|total)"
    rf"| altogether)?|{WHAT_IS} the (?:total )?distance(?: {GO})?",
}
_ALL_OF_IT = r"\b(?:trip|journey|ride|way|total|all|altogether)\b"
_FACT = r"(?:(?:another |a further |the (?:first|next|last) )?D|(?:in|for) (?:another )?T|at V)"
_CONNECTING = rf"{_WHO}|{GO}|if|when|that|which|is|was|and|then|from place to place|to place"
_GAITS = (
    "walk|hik", "r[ua]n|jog", "sw[ia]m", "cycl|bik", "dr[io]v", "fl(?:y|ies|ew)", "row",
)  # fmt: skip
_NAMES = {"D": "distance", "T": "time", "V": "speed"}
_LAWS = {
    "V": ("{D} / {T}", "Speed is distance over time"),
    "T": ("{D} / {V}", "Time is distance over speed"),
    "D": ("{V} * {T}", "Distance is speed times time"),
}
_SMALL_THING = r"(?:an?|the) (?:electric |telegraph |signal |lamp )?(?:pole|post|tree|signal)"
_LONG_THING = r"(?:platform|bridge|tunnel)"


def _has_one_mover(scene: Scene) -> bool:
    nouns = set(re.findall(rf"\b(?:{MOVER}|light|sound)\b", scene.text))
    introduced = re.findall(rf"\ban? {MOVER}\b", scene.text)
    return len(nouns) + len(scene.people) <= 1 and len(introduced) <= 1


def journey(scene: Scene) -> list[Line] | None:
    """Each stage gives two of distance, time and speed."""
    if not _has_one_mover(scene):
        return None
    gaits = sum(bool(re.search(rf"\b(?:{gait})", scene.text)) for gait in _GAITS)
    found = next(((role, m) for role, ask in _ASKS.items() if (m := scene.take(ask))), None)
    if found is None:
        return None
    asked, question = found
    story, supposed = question.string[: question.start()], question.string[question.end() :]
    # Facts inside the question, or after an "if", are a new case and no further stage.
    is_one_journey = not re.search("[DTV]", supposed) and not re.search(r"[DTV].*\bif\b", story)
    is_one_journey &= asked != "V" or "average" in question[0]
    if scene.take(
        r"(?:returns?|returned|(?:comes?|came) back|back)"
        r"(?: (?:along|by|on) the same (?:route|road))?"
    ):
        return _there_and_back(scene) if asked == "V" and is_one_journey else None
    steady = scene.take(r"at (?:the same|this|that) (?:average )?(?:speed|rate|pace)")
    stages = [
        "".join(re.findall("[DTV]", stage))
        for stage in re.split(r",| and | then ", scene.text)
        if re.search("[DTV]", stage)
    ]
    is_part = re.search("(?:another|further|first|next|last) [DT]", story) or "round" in question[0]
    if is_part and len(scene.roles) == 2 and re.search(_ALL_OF_IT, question[0]):
        return None  # one stage is told, and the whole is asked about
    while scene.take(_FACT):
        pass
    if not scene.only(_CONNECTING):
        return None
    if gaits > 1 and len(scene.roles) < 4 and not steady:
        return None  # how fast someone runs says nothing of how fast they walk
    if len(scene.roles) == 2 and not steady:
        return _one_stage(scene, asked)
    if len(scene.roles) == 3 and sorted(stages[0]) == ["D", "T"]:
        fresh = re.fullmatch(r"[^DTV]*(?:in|for|) [DT]\b[^DTV]*", supposed)
        return _at_the_same_speed(scene, asked) if fresh and "total" not in question[0] else None
    paired = all(len(stage) == len(set(stage)) == 2 for stage in stages)
    return _in_stages(scene, asked) if paired and is_one_journey and not steady else None


def _one_stage(scene: Scene, asked: str) -> list[Line] | None:
    if {asked, *scene.roles} != set("DTV"):
        return None
    formula, reason = _LAWS[asked]
    return [(_NAMES[asked], formula.format(**{a.role: a.text for a in scene.amounts}), reason)]


def _at_the_same_speed(scene: Scene, asked: str) -> list[Line] | None:
    *known, new = scene.amounts
    if {asked, new.role} != set("DT"):
        return None
    formula, reason = _LAWS[asked]
    return [
        ("speed", "{D} / {T}".format(**{a.role: a.text for a in known}), _LAWS["V"][1]),
        (_NAMES[asked], formula.format(V="speed", **{new.role: new.text}), reason),
    ]


def _in_stages(scene: Scene, asked: str) -> list[Line]:
    lines: list[Line] = []
    terms: dict[str, list[str]] = {role: [] for role in "DT" if asked in (role, "V")}
    for number, start in enumerate(range(0, len(scene.amounts), 2), 1):
        known = {amount.role: amount.text for amount in scene.amounts[start : start + 2]}
        for role, parts in terms.items():
            parts.append(known.get(role, f"{_NAMES[role]}_{number}"))
            if role not in known:
                formula, reason = _LAWS[role]
                lines.append((parts[-1], formula.format(**known), f"{reason}, on stage {number}"))
    lines += [
        (f"total_{_NAMES[role]}", " + ".join(parts), f"Add the {_NAMES[role]}s of the stages")
        for role, parts in terms.items()
    ]
    reason = "Average speed is the whole distance over the whole time"
    return lines + [("speed", "total_distance / total_time", reason)] * (asked == "V")


def _there_and_back(scene: Scene) -> list[Line] | None:
    if scene.roles not in ("VV", "DVV") or not scene.only(
        rf"{_CONNECTING}|at V|D|to (?:work|school|town)|home"
    ):
        return None
    out, back = scene.given("V")
    reason = "The two ways are equally long, so each takes a time in proportion to 1/speed"
    return [
        ("outward", out, "The speed on the way there"),
        ("homeward", back, "The speed on the way back"),
        ("speed", "2 * outward * homeward / (outward + homeward)", reason),
    ]


def train_passing(scene: Scene) -> list[Line] | None:
    """A train's length, its speed and the time that it takes to pass: any one from the others."""
    long = r"(?:D(?: long| in length)?)"
    passed = scene.take(
        rf"(?:cross(?:es)?|pass(?:es)?(?: through| over)?) (?:{_SMALL_THING}"
        rf"|an? (?P<long>{long} {_LONG_THING}|{_LONG_THING}(?: of(?: length)?| ,)? {long}))"
    )
    if not passed or not _has_one_mover(scene):
        return None
    asks = {
        "T": rf"(?:in what time|in how long) {MODAL}|{_HOW_LONG} to",
        "V": _ASKS["V"],
        "D": rf"{WHAT_IS} (?:the length of the train|its length)|how long is the train",
    }
    asked = next((role for role, ask in asks.items() if scene.take(ask)), None)
    own = scene.take(rf"an? {long} train|train(?: is| of(?: length)?| ,)? {long}")
    scene.take("at V")
    scene.take("in T|takes T to")
    roles = "D" * (bool(own) + bool(passed["long"])) + {"T": "V", "V": "T", "D": "TV"}.get(
        asked or "", "?"
    )
    if bool(own) == (asked == "D") or sorted(scene.roles) != sorted(roles):
        return None
    if "train" not in passed.string or not scene.only(rf"{_CONNECTING}|an?|the"):
        return None
    lengths, given = scene.given("D"), {amount.role: amount.text for amount in scene.amounts}
    if asked == "D":
        if lengths and not exceeds("{V} * {T}".format(**given), lengths[0]):
            return None
        covered = ("distance", "{V} * {T} to m".format(**given), _LAWS["D"][1])
        reason = "That is its own length" + ", and the length of what it passes" * len(lengths)
        return [covered, ("length", " - ".join(["distance", *lengths]), reason)]
    reason = "To pass, it goes its own length" + " and that of what it passes" * (len(lengths) - 1)
    formula, law = _LAWS[asked or ""]
    formula = formula.format(**given | {"D": "distance"}) + " to s" * (asked == "T")
    return [("distance", " + ".join(lengths), reason), (_NAMES[asked or ""], formula, law)]


def boat_on_a_river(scene: Scene) -> list[Line] | None:
    current = r"(?:stream|current|river)"
    own = scene.take(
        rf"(?:the speed of an? (?:boat|man|swimmer)|a boat's speed) in still water is V"
        rf"|{_WHO} (?:can )?{GO} (?:at )?V in still water"
    )
    flow = scene.take(
        rf"(?:the )?(?:speed|rate) of (?:the )?{current} is V|the {current} (?:flows|runs) at V"
    )
    way = scene.take("(down|up)stream")
    asked = "T" if scene.take(rf"{_HOW_LONG} to {GO} D") else "D" if scene.take(_ASKS["D"]) else ""
    if not (own and flow and way and asked) or own.start() > 3:
        return None
    if scene.roles != ("VVD" if asked == "T" else "VVT") or not scene.only(rf"{_CONNECTING}|in T"):
        return None
    if way[1] == "up" and not exceeds(*scene.given("V")):
        return None
    sign, effect = ("+", "helps") if way[1] == "down" else ("-", "hinders")
    formula, reason = _LAWS[asked]
    last = scene.amounts[-1]
    return [
        ("speed", f" {sign} ".join(scene.given("V")), f"Going {way[0]}, the current {effect}"),
        (_NAMES[asked], formula.format(V="speed", **{last.role: last.text}), reason),
    ]


def transfer(scene: Scene) -> list[Line] | None:
    size = scene.take(
        rf"{_HOW_LONG} to (?:download|upload|transfer|copy|send) (?:an? N \w+|N(?: of data)?)"
    )
    rate = scene.take(r"at R|(?:on|over|with) an? R (?:connection|link|line)")
    if not (size and rate and scene.only(",") and sorted(scene.roles) == ["N", "R"]):
        return None
    formula = f"{scene.given('N')[0]} / ({scene.given('R')[0]}) to s"
    return [("time", formula, "Time is the amount of data over its rate")]


READERS = (journey, train_passing, boat_on_a_river, transfer)
