"""Timetables: some events each get one slot, and rules say which may share one or come first."""

import re
from dataclasses import dataclass

from quod.tools.constraints.language.english.assembly import Translation
from quod.tools.constraints.language.english.phrases import split_names
from quod.tools.constraints.numerals import with_digits

_MOST_CHARACTERS = 600  # in one sentence
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_EVENT = r"(?:exam|talk|meeting|class|lecture|lesson|course|task|job|session|subject|event|test)"
_SLOT = r"(?:(?:time ?)?slot|day|period|time|hour)"
_AT = r"(?:in|on|at)"
_PUT = r"(?:scheduled|held|placed|timetabled)"
_EVENTS = (
    rf"(?:the )?(?:(?P<count>\d+) )?(?:(?i:{_EVENT}e?s)(?:,|:)? )?\(?"
    r"(?P<events>[A-Z]\w*(?:, [A-Z]\w*)*(?:,? and|,) [A-Z]\w*)[),]?"
)
_DAY = rf"(?:{'|'.join(f'{day[:3]}(?:{day[3:]})?' for day in _DAYS)})"
_SLOTS = (
    rf"(?:{_AT}|to|into|over|across) (?:(?:the )?(?:{_SLOT}s?:? )?"
    rf"(?:(?P<listed>(?:\d+|{_DAY})(?:(?:,? (?:or|and)|,) (?:\d+|{_DAY}))+)"
    rf"|(?P<low>\d+) to (?P<high>\d+))|(?P<many>\d+) {_SLOT}s)"
)
_OPENINGS = (
    re.compile(rf"(?:(?:I|we) (?:need|want|have) to )?(?:schedule|timetable) {_EVENTS} {_SLOTS}"),
    re.compile(rf"{_EVENTS} (?:must|are to|need to|have to) (?:each )?be {_PUT} {_SLOTS}"),
)
_MUST = (
    r"(?:(?P<no>cannot|must not|may not|should not|(?:is|are|do|does) not)|must|should"
    rf"|ha(?:s|ve) to|is|are)(?: all(?= be))?(?: be| take place| come| happen)?(?: {_PUT})?"
)
_PLANS = r"(?:valid |possible |different )?(?:schedules|timetables|solutions)"
_GOALS = {
    "find": r"(?:find|give|make|create) (?:me )?a (?:valid )?(?:schedule|timetable)"
    r"|is (?:this|that|it) possible|is there a (?:valid )?(?:schedule|timetable)",
    "count": rf"how many {_PLANS} are (?:there|possible)",
    "list all": rf"(?:list|find) all(?: the)? {_PLANS}",
}
_FIRST_WORD = re.compile(
    r"(?:The|Schedule|Timetable|We|No|At|Each|Find|Give|Make|Create|Is|How|List|When|Only"
    r"|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)\b"
)


@dataclass
class _Timetable:
    events: list[str]
    slots: list[str]
    speaks_of_sharing: bool = False

    def rule(self, text: str) -> str | None:
        text = re.sub(rf"(?:the )?\b(?i:{_EVENT}e?s?) (?=[A-Z])", "", text)
        return self._capacity(text) or self._together(text) or self._placed(text)

    def _capacity(self, text: str) -> str | None:
        match = re.fullmatch(
            rf"(?:(?:at most|no more than) (\d+)|only (1)) {_EVENT}(?:e?s)? "
            rf"(?:(?:can|may) be (?:{_PUT} )?)?(?:per|a|{_AT} (?:each|any)) {_SLOT}"
            rf"|each {_SLOT} (?:has|holds|can hold|can have) at most (\d+) {_EVENT}(?:e?s)?"
            rf"|no 2 (?:{_EVENT}e?s )?(?:(?:can |may )?share a|(?:are|can be|may be) {_AT} the "
            rf"same) {_SLOT}",
            text,
        )
        if not match:
            return None
        self.speaks_of_sharing = True
        most = match[match.lastindex] if match.lastindex else 1
        return f"for s in Slots: count(slot[e] = s for e in Events) <= {most}"

    def _together(self, text: str) -> str | None:
        match = re.fullmatch(
            rf"(?P<events>\w+(?:, \w+)*,? and \w+) {_MUST} (?:all )?"
            rf"(?:(?:{_AT} the same|share a) {_SLOT}|(?P<apart>{_AT} different {_SLOT}s))",
            text,
        ) or re.fullmatch(
            rf"(?P<events>\w+) {_MUST} {_AT} (?:the same {_SLOT} as|(?P<apart>a different {_SLOT} "
            r"from)) (?P<other>\w+)",
            text,
        )
        events = split_names(match["events"]) if match else []
        events += [match["other"]] if match and len(events) == 1 else []
        # "A, B and C cannot be on the same day" may mean no two of them, or not all three.
        if not match or not set(events) <= set(self.events) or (match["no"] and events[2:]):
            return None
        self.speaks_of_sharing = True
        test = "all different" if bool(match["no"]) != bool(match["apart"]) else "all equal"
        return f"{test}({', '.join(f'slot[{event}]' for event in events)})"

    def _placed(self, text: str) -> str | None:
        match = re.fullmatch(
            rf"(?P<event>\w+) {_MUST} (?:(?:(?P<early>before|earlier than)|after|later than) "
            rf"(?P<other>\w+)|{_AT} (?:{_SLOT} )?(?P<slots>\w+(?:(?:,? or|,) \w+)*))",
            text,
        )
        if not match or match["event"] not in self.events:
            return None
        mine, other = f"slot[{match['event']}]", match["other"]
        if match["slots"]:
            slots = split_names(match["slots"])
            test = f"{mine} {'not in' if match['no'] else 'in'} {{{', '.join(slots)}}}"
            return test if set(slots) <= set(self.slots) else None
        if other not in (*self.events, *self.slots):
            return None
        sign = ("<", ">=") if match["early"] else (">", "<=")
        theirs = f"slot[{other}]" if other in self.events else other
        return f"{mine} {sign[bool(match['no'])]} {theirs}"

    def goal(self, text: str) -> str | None:
        if (match := re.fullmatch(r"when is (\w+)", text)) and match[1] in self.events:
            return f"value of slot[{match[1]}]"
        return next((goal for goal, said in _GOALS.items() if re.fullmatch(said, text)), None)


def translate(sentences: list[str]) -> Translation | None:
    if not sentences or any(len(sentence) > _MOST_CHARACTERS for sentence in sentences):
        return None
    table = _opening(_plain(sentences[0]))
    if table is None or not _has_one_unit(table, " ".join(sentences)):
        return None
    lines = [
        (f"set Events = {{{', '.join(table.events)}}}", sentences[0]),
        (f"set Slots = {{{', '.join(table.slots)}}}", sentences[0]),
        ("slot[Events] in Slots", sentences[0]),
    ]
    for place, words in enumerate(sentences[1:], 2):
        text = _plain(words)
        formula = table.rule(text) or (table.goal(text) if place == len(sentences) else None)
        if formula is None:
            return None
        lines.append((formula, words))
    # With a slot for each event, it may go without saying that no two share one.
    if not table.speaks_of_sharing and len(table.events) <= len(table.slots):
        return None
    return lines, ["Events may share a slot unless a rule forbids it."]


def _has_one_unit(table: _Timetable, text: str) -> bool:
    """A rule about days says nothing sure of slots, and one day holds many times."""
    units = set(re.findall(r"(slot|\bday|period|hour)s?\b", text))
    units |= set() if table.slots[0].isdigit() else {"day"}
    return len(units) <= 1 and not ("day" in units and re.search(r"\btimes?\b", text))


def _plain(sentence: str) -> str:
    if _FIRST_WORD.match(sentence):
        sentence = sentence[0].lower() + sentence[1:]
    text = re.sub(r"\bcan(?:['’]t| not)\b", "cannot", sentence)
    return with_digits(re.sub(r"n['’]t\b", " not", text))


def _opening(text: str) -> _Timetable | None:
    match = next(filter(None, (opening.fullmatch(text) for opening in _OPENINGS)), None)
    if match is None:
        return None
    events = split_names(match["events"])
    if match["listed"]:
        slots = split_names(match["listed"])
    else:
        low, high = int(match["low"] or 1), int(match["high"] or match["many"])
        slots = list(map(str, range(low, high + 1))) if high - low < _MOST_CHARACTERS else []
    days = [day[:3] for day in _DAYS]
    order = [int(slot) if slot.isdigit() else days.index(slot[:3]) for slot in slots]
    distinct = len({*events, *slots}) == len(events) + len(slots)
    in_order = slots and order == sorted(set(order))
    counted = int(match["count"] or len(events)) == len(events)
    return _Timetable(events, slots) if distinct and in_order and counted else None
