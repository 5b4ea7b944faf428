"""Workers or pipes, each with its own time for one job, that work at it together."""

import re

from quod.tools.quantities.stories.scene import MODAL, Line, Scene, exceeds

_AGENT = r"(?:pipe|tap|hose|pump|machine|worker|painter|printer|man|woman|drain|leak|inlet|outlet)"
_ONE = (
    rf"(?:(?:{_AGENT} )?P|(?:an?|1|another|the|a second|a third|the other) {_AGENT}|another"
    r"|the other|a second|a third)"
)
_THEY = (
    rf"(?:they(?: both| all)?|them|both(?: of them| {_AGENT}s)?|all(?: (?P<all>\d))?(?: {_AGENT}s)?"
    rf"|the (?P<the>\d) {_AGENT}s|(?P<pair>P and P))"
)
_UNDO = r"(?:empt(?:y|ies)|drains?)"
_DO = (
    r"(?:do(?:es)?|(?:complete|paint|mow|clean|build|dig|type|print|fill)s?|finish(?:es)?"
    rf"|wash(?:es)?|{_UNDO})"
)
_SHARE = r"(?:half|third|quarter|[a-z]+th|rest|remainder|part|portion|other|first|second)\b"
_JOB = (
    r"(?:it|(?:an?|the|this|that)(?: same| certain| full| empty)? (?:piece of )?"
    rf"(?!{_SHARE})[a-z]{{3,}})"
)
_ANY_JOB = {"it", "job", "work", "task"}
_TASK = rf"(?P<verb>{_DO}) (?P<job>{_JOB})"
_CLAUSES = (
    rf"{_ONE}(?: alone)? (?:can )?{_TASK}(?: alone)? in T",
    rf"{_ONE}(?: alone)? (?:takes|needs) T(?: to {_TASK})?",
    rf"it takes {_ONE} T(?: to {_TASK})?",
    rf"{_ONE}(?: alone)?(?: can)? in T",
)


def shared_work(scene: Scene) -> list[Line] | None:
    times = scene.given("T")
    if len(times) != len(scene.amounts) or len(scene.people) > len(times):
        return None
    asked = scene.take(
        rf"(?:in )?how long {MODAL} (?:it take(?: for)? ?)?(?:{_THEY})?(?: take| need)?"
        rf"(?: (?:working )?together)?(?: (?:to )?{_TASK})?"
    )
    opened = scene.take(
        rf"(?:if|when|with) {_THEY} (?:are )?(?:open(?:ed)?|used|work(?:ing)?|run(?:ning)?)"
    )
    jointly = scene.take("(?:working )?together|at the same time|simultaneously")
    if not asked or not (jointly or opened or re.search("together|both|all", asked[0])):
        return None
    for group in filter(None, (asked, opened)):
        count = 2 if group["pair"] or "both" in group[0] else group["all"] or group["the"]
        if int(count or len(times)) != len(times):
            return None
    clauses = _clauses(scene)
    if len(clauses) != len(times) or not scene.only("and|while|but|if"):
        return None
    tasks = [clause.groupdict() for clause in (*clauses, asked)]
    jobs = {task["job"].split()[-1] for task in tasks if task.get("job")} - _ANY_JOB
    verbs = {task["verb"][:2] for task in tasks if task.get("verb")} - {"do", "co"}
    if len(jobs) > 1 or not tasks[0].get("verb") or len(scene.people) not in (0, len(times)):
        return None
    undoing = _undoing(clauses)
    if any(undoing) and not all(undoing):
        if undoing[0] or re.fullmatch(_UNDO, asked["verb"] or ""):
            return None
    elif len(verbs - {"fi"}) > 1 or (all(undoing) and asked["verb"] == "fill"):
        return None
    against = [undoes and not all(undoing) for undoes in undoing]
    sides = [
        " + ".join(
            f"1 / {time}" for time, undoes in zip(times, against, strict=True) if undoes == side
        )
        for side in (False, True)
    ]
    return _worksheet(times, against) if not sides[1] or exceeds(*sides) else None


def _clauses(scene: Scene) -> list[re.Match[str]]:
    """In the order of the story."""
    found = []
    while starts := [(m.start(), c) for c in _CLAUSES if (m := re.search(rf"\b{c}", scene.text))]:
        if not (clause := scene.take(min(starts)[1])):
            break
        found.append(clause)
    return found


def _undoing(clauses: list[re.Match[str]]) -> list[bool]:
    """A clause with no verb shares the one before it."""
    undoing: list[bool] = []
    for clause in clauses:
        verb = clause.groupdict().get("verb")
        drains = re.search("drain|leak|outlet", clause[0])
        undoing.append(bool(re.fullmatch(_UNDO, verb) if verb else drains or undoing[-1]))
    return undoing


def _worksheet(times: list[str], against: list[bool]) -> list[Line]:
    lines = [
        (f"rate_{number}", f"1 / {time}", f"Alone, it {'un' * undoes}does the job once in {time}")
        for number, (time, undoes) in enumerate(zip(times, against, strict=True), 1)
    ]
    total = " ".join(
        f"{'+-'[undoes]} {line[0]}" for line, undoes in zip(lines, against, strict=True)
    )
    return [
        *lines,
        ("joint_rate", total.removeprefix("+ "), "Rates of work add up"),
        ("time", "1 / joint_rate", "The time is one job over the joint rate"),
    ]
