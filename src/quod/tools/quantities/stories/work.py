"""Workers or pipes, each with its own time for one job, that work at it together."""

import re

from quod.tools.quantities.stories.scene import MODAL, Line, Scene, exceeds
from quod.tools.quantities.units import unit_text

_AGENT = r"(?:pipe|tap|hose|pump|machine|worker|painter|printer|man|woman|drain|leak|inlet|outlet)"
_ONE = (
    rf"(?:(?:{_AGENT} )?P|(?:an?|1|another|the|a second|a third|the other) {_AGENT}|another"
    r"|the other|a second|a third)"
)
_THEY = (
    rf"(?:they(?: both| all)?|them|both(?: P and P| of them|(?: the)? {_AGENT}s)?|P and P"
    rf"|all(?: \d)?(?: of them| {_AGENT}s)?|the \d {_AGENT}s)"
)
_UNDO = r"(?:empt(?:y|ies)|drains?)"
_DO = (
    r"(?:do(?:es)?|(?:complete|paint|mow|clean|build|dig|type|print|fill|sort|rake|assemble)s?|finish(?:es)?"
    rf"|wash(?:es)?|{_UNDO})"
)
_SHARE = r"(?:half|third|quarter|[a-z]+th|rest|remainder|part|portion|other|first|second)\b"
_JOB = (
    r"(?:it|(?:an?|the|this|that)(?: same| certain| full| empty)? (?:piece of )?"
    rf"(?!{_SHARE})[a-z]{{3,}})"
)
_ANY_JOB = {"it", "job", "work", "task"}
_TASK = rf"(?P<verb>{_DO}) (?P<job>{_JOB})"
_RESPECTIVELY = (
    rf"(?:(?:2 )?{_AGENT}s(?: P and P)?|P and P) (?:can )?{_TASK} in T and T (?:, )?respectively"
)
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
    if _needs_a_working_day(scene):
        return None
    scene.text = re.sub(_RESPECTIVELY, r"P can \g<verb> \g<job> in T and P in T", scene.text)
    asked = scene.take(
        rf"(?:in )?how long(?: (?:{MODAL}|it|taken?|be|need|for|{_THEY}|working|together|to))+"
        rf"(?: {_TASK})?"
    )
    opened = scene.take(
        rf"(?:if|when|with) {_THEY} (?:are )?(?:open(?:ed)?|used|work(?:ing)?(?: on it)?|running)"
    )
    jointly = scene.take("(?:working )?together|at the same time|simultaneously")
    if not asked or not (jointly or opened or re.search("together|both|all", asked[0])):
        return None
    if jointly and _place(jointly) < len(times):
        return None  # it is one of the stated times that is a joint one
    for group in filter(None, (asked, opened)):
        counts = re.findall(r"\d", re.sub("both|P and P", "2", group[0]))
        if set(counts) - {str(len(times))}:
            return None
    clauses = _clauses(scene)
    if len(clauses) != len(times) or not scene.only("and|while|but|if|then"):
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


def _needs_a_working_day(scene: Scene) -> bool:
    """People do not work 24 hours a day, so their days and hours cannot be compared."""
    units = {unit_text(amount.unit) for amount in scene.amounts} | {scene.target}
    mixed = units & {"days", "weeks", "months"} and units & {"h", "min"}
    return bool(mixed) and not re.search(r"\b(?:pipe|tap|hose|pump|drain|leak)", scene.text)


def _place(phrase: re.Match[str]) -> int:
    """How many of the times come before it."""
    return phrase.string[: phrase.start()].count("T")


def remaining_worker(scene: Scene) -> list[Line] | None:
    """Two take so long together, and one of them so long alone."""
    if scene.roles != "TT" or len(scene.people) != 2 or _needs_a_working_day(scene):
        return None
    found = re.fullmatch(
        rf"(?:(?:working )?together (?:, )?)?P and P (?:(?:working )?together )?(?:can )?{_TASK}"
        rf"(?: together)? in T(?: , | and | but )(?:if |but |and )?P (?:alone )?(?:can )?{_DO} "
        rf"(?P<again>{_JOB})(?: alone)? in T , (?:in )?how long {MODAL} (?:it take )?P (?:alone )?"
        rf"(?:take )?(?:to )?(?:{_DO} (?P<asked>{_JOB}))?(?: ?alone)?[ ,]*",
        scene.text,
    )
    both, one = scene.given("T")
    if not found or re.search(rf"\b{_UNDO}\b", scene.text) or not exceeds(one, both):
        return None
    jobs = {job.split()[-1] for job in found.group("job", "again", "asked") if job} - _ANY_JOB
    if len(jobs) > 1 or scene.mentions[-1] == scene.mentions[-2] or len({*scene.mentions[:2]}) < 2:
        return None
    return [
        ("joint_rate", f"1 / {both}", f"Together they do the job once in {both}"),
        ("known_rate", f"1 / {one}", f"One of them does it once in {one}"),
        ("time", "1 / (joint_rate - known_rate)", "The rest of the joint rate is the other's"),
    ]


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
