"""A story with its quantities replaced by their roles: D, T, V, and N and R for data and its rate.

A reader takes out the phrases that it knows, and declines if more than connecting words is left.
"""

import re
from dataclasses import dataclass, replace

from quod.tools.algebra.stories.wording import without_remarks
from quod.tools.quantities.english import in_digits, plain_units
from quod.tools.quantities.literals import find_literals
from quod.tools.quantities.phrases import known_unit, read_phrase
from quod.tools.quantities.units import Powers, dimension_of, lone, unit_text

Line = tuple[str, str, str]  # a name, its formula, and the reason for it

GO = (
    r"(?:travel(?:s|l?ed|l?ing)?|driv(?:es?|ing)|drove|walk(?:s|ed|ing)?|run(?:s|ning)?|ran"
    r"|cycl(?:es?|ed|ing)|fl(?:y|ies|ew|ying)|go(?:es|ing)?|went|cover(?:s|ed|ing)?"
    r"|mov(?:es?|ed|ing)|rid(?:es?|ing)|rode|swim(?:s|ming)?|swam|sail(?:s|ed|ing)?"
    r"|head(?:s|ed|ing)?|jog(?:s|ged|ging)?|row(?:s|ed|ing)?|hik(?:es?|ed|ing)|bik(?:es?|ed|ing))"
)
LEAVE = r"(?:leav(?:es?|ing)|left|start(?:s|ed|ing)?|sets? (?:off|out)|depart(?:s|ed)?)"
MOVER = (
    r"(?:train|car|bus|truck|lorry|van|cyclist|runner|walker|hiker|jogger|boat|ship|(?:air|aero)?"
    r"plane|jet|motorcycle|motorist|bike|driver|swimmer|rider|friend|person|man|woman|boy|girl"
    r"|athlete|object|vehicle|student)"
)
MODAL = r"(?:will|would|does|do|did|can)"
WHAT_IS = r"(?:what (?:is|was|will be)|what's|find|calculate|determine|work out)"

_ROLES = {
    dimension_of(known_unit(unit)): role
    for unit, role in {"m": "D", "s": "T", "m/s": "V", "bit": "N", "bit/s": "R"}.items()
}
_MOST_QUANTITIES = 12
_NOT_NAMES = (
    r"(?:A|An|The|If|In|At|On|How|What|When|After|Then|One|Another|Both|He|She|It|They|We|You|I"
    r"|His|Her|Its|Their|Find|Calculate|Together|Working|Train|Car|Pipe|Tap|Half|Twice|Later)"
)
_NAME = (
    rf"(?<!\0)\b(?:(?!{_NOT_NAMES}\b)[A-Z][a-z]+|[B-HJ-Z]|A(?! [a-z\d\0])"
    r"|A(?= (?:and|can|to|at|is|in|alone|fills|takes|towards?)\b))\b"
)
_SHARED_UNIT = re.compile(
    r"(?<= )([\d.]+) and ([\d.]+) (km/h|mph|m/s|\w+ per hour|hours|days|minutes)\b"
)
_PLAINER = [
    (r"(?:at |with )?(?:an? |the )?(?:(?:constant|steady|uniform|average) )?"
     r"(?:speeds?|rates?|velocity) of V", "at V"),
    (r"\b(?:a (?:total )?distance|a length) of D", "D"),
    (r"\bwith (?:the )?speeds V", "at V"),
    (r"&", "and"),
    (r"\b1 another\b", "each other"),
    (r"\btoward\b", "towards"),
    (r"\b(?:how much time|what time(?= will it take)|how much longer(?= until))\b", "how long"),
    (rf"{WHAT_IS} the (?:total )?time (?:taken|needed|required|it takes)", "how long does it take"),
    (r" ?[.,;?]+(?: |$)", " , "),
]  # fmt: skip


@dataclass(frozen=True)
class Amount:
    role: str
    text: str
    unit: Powers


@dataclass
class Scene:
    text: str
    amounts: list[Amount]
    mentions: list[str]  # of people, in order; each is `P` in the text, as a place is `place`
    target: str
    ending: str

    @property
    def people(self) -> set[str]:
        return set(self.mentions)

    def copy(self) -> "Scene":
        return replace(self)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Strike out a phrase. Its quantities stay, in small brackets, to keep their order."""
        if found := re.search(rf"(?<![\w<])(?:{pattern})(?![\w>])", self.text):
            kept = "".join(f"<{role}>" for role in re.findall(r"\b[DTVNR]\b", found[0]))
            self.text = f"{self.text[: found.start()]}{kept}{self.text[found.end() :]}"
        return found

    def only(self, words: str) -> bool:
        """Whether all that is left is these words."""
        return not re.sub(rf"(?:<\w>|,|(?:{words})(?![\w']))", " ", self.text).strip()

    def given(self, role: str) -> list[str]:
        return [amount.text for amount in self.amounts if amount.role == role]

    @property
    def roles(self) -> str:
        return "".join(amount.role for amount in self.amounts)

    def worksheet(self, lines: list[Line]) -> str:
        name, formula, reason = lines[-1]
        if self.target:
            formula = f"{formula.partition(' to ')[0]} to {self.target}"
        lines = [*lines[:-1], (name, formula + self.ending, reason)]
        return "\n".join(f"{name} = {formula}  # {reason}" for name, formula, reason in lines)


def exceeds(first: str, second: str) -> bool:
    """Compares two formulas in the story's quantities."""
    from quod.tools.quantities.arithmetic import Calculator
    from quod.tools.quantities.expression import read_expression

    comparison = read_expression(f"{first} > {second}", (), with_units=True).tree
    return bool(Calculator().evaluate(comparison).magnitude)


def read_scene(story: str) -> Scene | None:
    text = re.sub(r"\bhalf an hour\b", "0.5 hours", in_digits(plain_units(story)))
    text = re.sub(r"\b(in|for|after|takes?|\. ) ?[Aa]n hour\b", r"\1 1 hour", text)
    text = re.sub(
        r"[.?] (?:Give|Express) (?:your|the) answer(?= in (?!simplest|lowest))", ",", text
    )
    text, ending = without_remarks(_SHARED_UNIT.sub(r"\1 \3 and \2 \3", text))
    text, target = _without_target(text)
    literals = find_literals(text, ())
    if not 2 <= len(literals) <= _MOST_QUANTITIES:
        return None
    amounts: list[Amount] = []
    pieces, position = [], 0
    for literal in literals:
        role, between = _ROLES.get(dimension_of(literal.powers)), text[position : literal.start]
        if role is None or not literal.number or between.endswith("-"):
            return None
        amount, position = (
            Amount(role, text[literal.start : literal.end], literal.powers),
            literal.end,
        )
        if amounts and between in (" ", " and ") and _is_remainder(amounts[-1], amount):
            amounts[-1] = replace(amounts[-1], text=f"({amounts[-1].text} {amount.text})")
        else:
            amounts.append(amount)
            pieces += [between, f"\0{role}"]
    skeleton, people = _without_names("".join(pieces) + text[position:])
    skeleton = re.sub("\0(.)", lambda role: role[1].upper(), skeleton.lower())
    for pattern, replacement in _PLAINER:
        skeleton = re.sub(pattern, replacement, skeleton)
    return Scene(skeleton, amounts, people, target, ending)


def _is_remainder(first: Amount, second: Amount) -> bool:
    """As 30 minutes is in "2 hours and 30 minutes"."""
    large, small = lone(first.unit), lone(second.unit)
    return bool(first.role == second.role == "T" and large and small and small.scale < large.scale)


def _without_target(text: str) -> tuple[str, str]:
    """Takes out the unit that the answer is wanted in."""
    for found in re.finditer(r"(?i)\bhow many |(?:,| \()? ?\bin (?![\d.])", text):
        if not (phrase := read_phrase(text, found.end())):
            continue
        before, after = text[: found.start()], text[phrase.end :]
        if "many" not in found[0]:
            return before + re.sub(r"^(?:\)|,(?= (?:of|for|does|will)))", "", after), unit_text(
                phrase.powers
            )
        if word := {"T": "long", "D": "far"}.get(_ROLES.get(dimension_of(phrase.powers), "")):
            return f"{before}how {word}{after}", unit_text(phrase.powers)
    return text, ""


def _without_names(text: str) -> tuple[str, list[str]]:
    if re.sub("\0.", "", text).islower():  # typed with no capitals, "b can" still names someone
        text = re.sub(
            r"\b(?:[bcxy]|a(?= (?:can|and|alone|takes)\b))\b", lambda n: n[0].upper(), text
        )
    place = rf"(?:(?:[Cc]ity|[Tt]own|[Ss]tation|[Pp]oint) )?{_NAME}"
    before = r"from|to|towards?|leaves?|left|[Cc]ities|[Tt]owns|[Ss]tations"
    text = re.sub(rf"\b({before}) {place}(?: and {place}(?! [a-z]+s\b))?", r"\1 place", text)
    people: list[str] = []

    def person(found: re.Match[str]) -> str:
        opens = found.start() == 0 or text[: found.start()].endswith((". ", "? "))
        acts = re.match(
            rf"'s | (?:and|can|is|takes|needs|alone|{GO}|{LEAVE}|[a-z]+s (?:an?|the))\b",
            text[found.end() :],
        )
        if opens and not acts:
            return found[0]
        people.append(found[0])
        return "\0p"

    return re.sub(_NAME, person, text), people
