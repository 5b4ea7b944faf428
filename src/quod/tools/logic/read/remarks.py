"""What the people of a truth-teller puzzle say about each other."""

import re
from functools import partial
from itertools import combinations, takewhile

from quod.tools.logic.formulas import (
    Atom,
    Bound,
    Count,
    Formula,
    conjunction,
    disjunction,
    equivalence,
    implication,
    negation,
)
from quod.tools.logic.read.connectives import Joined, coordinated, only_formula, sentence
from quod.tools.logic.read.island import Island
from quod.tools.logic.read.sentences import Words, words_of
from quod.tools.logic.read.symbols import identifier
from quod.tools.logic.read.words import NUMBERS, singular

Readings = list[Formula | Joined[Formula]]

_NUMBER = "|".join(NUMBERS)
_GROUP = (
    r"(?P<group>us|them|the others|the other two|(?:us|the) (?:two|three)|the \w+ of us"
    r"|@\w+(?: , @\w+)*(?: ,)? (?:and|or) @\w+)"
)
_HOW_MANY = (
    r"(?P<bound>at least|at most|exactly|only|just|precisely|more than)? ?"
    rf"(?P<number>{_NUMBER}|all|both|none|neither|each|some|not all)"
)
_COUNTED = [
    re.compile(rf"{_HOW_MANY} (?:of |among )?{_GROUP} (?P<said>.+)"),
    re.compile(rf"(?:of|between|among) {_GROUP} , {_HOW_MANY}(?: of us)? (?P<said>.+)"),
    re.compile(rf"there (?:is|are) {_HOW_MANY} (?P<role>[\w-]+) (?:among|between) {_GROUP}"),
]
_ALIKE = re.compile(
    r"(?:is|are|am)(?P<denied> not)?(?: both| all)? (?:of )?"
    r"(?:(?P<same>the same|alike)|different|opposite)"
    r"(?: (?:kind|type|sort|tribe)s?)?(?: (?:as|from|to|than) (?P<other>@\w+))?"
)
_WOULD_SAY = re.compile(
    r"(?:(?P<who>@\w+)|only an? (?P<role>[\w-]+)) (?:would|could)"
    r" (?:say|claim|tell you)(?: that)? (?P<said>.+)"
)
_ANTECEDENT = r"(?<=(?: is| am) )(an? [\w-]+)((?: ,)?(?: and| but| then)? )"
_LIST_WORDS = (",", "and", "or", "nor", "both", "either", "neither")
_TRUTHFUL = re.compile(r"(?:always )?(?:tells?|speaks?|telling|speaking) the truth|truthful|honest")
_LYING = re.compile(r"(?:always )?(?:lies?|lying|tells? lies)|dishonest")
_BOUNDS: dict[str | None, Bound] = {
    "at least": "atleast",
    "more than": "atleast",
    "at most": "atmost",
}


def _without_ellipses(text: str) -> str:
    """Writes out "Ann is a knight, and so is Bo" and "Ann is a knight, but Bo is not"."""
    text = re.sub(rf"{_ANTECEDENT}so (?:is|am) (@\w+)$", r"\1\2\3 is \1", text)
    return re.sub(rf"{_ANTECEDENT}(@\w+ (?:is|am)(?: not)?)(?: too)?$", r"\1\2\3 \1", text)


class Remarks:
    """People are marked as @Name, and "I" is resolved before a remark is parsed."""

    def __init__(self, island: Island) -> None:
        self._island = island
        self.loose_one = False

    def has(self, person: str, role: str) -> Formula:
        return Atom(identifier(role), (identifier(person),))

    def says(self, person: str, remark: Formula) -> Formula:
        honest = self.has(person, self._island.role("truth"))
        if len(self._island.habits) == 2:
            return equivalence(honest, remark)
        lying = self.has(person, self._island.role("lies"))
        return conjunction([implication(honest, remark), implication(lying, negation(remark))])

    def formula(
        self, text: str, speaker: str | None = None, reported: bool = False
    ) -> Formula | None:
        selves = ("i", "me", "myself", *(("he", "she", "him", "her") if reported else ()))
        if re.search(r"\b(?:would|could) .*\b(?:he|she|him|her)\b", text):
            return None  # the speaker, or whoever would say it?
        words: list[str] = []
        for word in words_of(text):
            third_person = reported and word in ("he", "she") and words[-1:] != ["that"]
            if third_person and any(w[0] == "@" and w != f"@{speaker}" for w in words):
                return None  # the speaker, or the one just named?
            if word in self._island.people:
                words.append(f"@{word}")
            else:
                words.append(f"@{speaker}" if speaker and word.lower() in selves else word.lower())
        if words[:3] == [f"@{speaker}", "know", "that"]:
            del words[:3]
        return self._sentence(tuple(_without_ellipses(" ".join(words)).split()), speaker)

    def _sentence(self, words: Words, speaker: str | None) -> Formula | None:
        return only_formula(sentence(words, partial(self._clause, speaker)))

    def _clause(self, speaker: str | None, words: Words) -> Readings:
        text = " ".join(words)
        if told := _WOULD_SAY.fullmatch(text):
            found = self._reported(told, speaker)
        elif counted := next(filter(None, (form.fullmatch(text) for form in _COUNTED)), None):
            found = self._counted(counted, speaker)
        else:
            found = self._plain(words, speaker)
        return [found] if found else []

    def _reported(self, told: re.Match[str], speaker: str | None) -> Formula | None:
        remark = self._sentence(tuple(told["said"].split()), speaker)
        if remark is None or len(self._island.habits) > 2:
            return None
        if told["who"]:
            return self.says(told["who"][1:], remark)
        habit = self._island.habits.get(told["role"])
        return None if habit is None else remark if habit == "truth" else negation(remark)

    def _group(self, text: str, speaker: str | None) -> list[str] | None:
        people = self._island.people
        if "@" in text:
            return re.findall(r"@(\w+)", text)
        if "other" in text or (text in ("them", "they") and speaker):
            people = [person for person in people if person != speaker] if speaker else []
        elif not speaker and ("us" in text.split() or text == "we"):
            return None
        sizes = {NUMBERS[word] for word in text.split() if word in NUMBERS}
        return people if len(people) > ("other" not in text) and sizes <= {len(people)} else None

    def _counted(self, match: re.Match[str], speaker: str | None) -> Formula | None:
        group, number = self._group(match["group"], speaker), match["number"]
        said = match.groupdict().get("said") or f"is a {singular(match['role'])}"
        parts = [self._said_of(person, tuple(said.split())) for person in group or []]
        held = tuple(part for part in parts if part)
        if not held or len(held) < len(parts) or (number in ("both", "neither") and len(held) != 2):
            return None
        if number in NUMBERS:
            if not match["bound"] and number == "one":
                self.loose_one = True
            count = NUMBERS[number] + (match["bound"] == "more than")
            return Count(_BOUNDS.get(match["bound"], "exactly"), count, held)
        if match["bound"]:
            return None
        whole = (
            conjunction(held) if number in ("all", "both", "each", "not all") else disjunction(held)
        )
        return negation(whole) if number in ("none", "neither", "not all") else whole

    def _plain(self, words: Words, speaker: str | None) -> Formula | None:
        opening = takewhile(lambda word: word[0] == "@" or word in _LIST_WORDS, words)
        cut = max((n + 1 for n, word in enumerate(opening) if word[0] == "@"), default=0)
        if cut:
            group = [word[1:] for word in words[:cut] if word[0] == "@"]
        else:
            plural = re.match(r"we\b|they\b|the other(?:s| two| one)?\b", " ".join(words))
            if not plural:
                return None
            cut, group = len(plural[0].split()), self._group(plural[0], speaker) or []
            if not group or (plural[0] in ("the other", "the other one") and len(group) > 1):
                return None
            words = (*" and ".join(f"@{p}" for p in group).split(), *words[cut:])
            cut = 2 * len(group) - 1
        subjects, rest = words[:cut], words[cut:]
        listing = not {"or", "nor"}.intersection(subjects)
        if "both" in rest[:3] and (len(group) != 2 or not listing):
            return None
        if alike := _ALIKE.fullmatch(" ".join(rest)):
            return self._alike(group, alike) if listing else None
        jointly = len(group) > 1 and listing and rest[:1] == ("are",)
        if jointly and (found := self._together(group, rest[1:])):
            return found
        rest = rest[rest[:1] in (("both",), ("all",)) :]

        def person(piece: Words) -> Readings:
            said = self._said_of(piece[0][1:], rest) if len(piece) == 1 else None
            return [said] if said else []

        return only_formula(coordinated(subjects, person)) if rest else None

    def _together(self, group: list[str], words: Words) -> Formula | None:
        """As in "both knights or both knaves" and "not all knaves"."""

        def part(piece: Words) -> Readings:
            denies = piece[0] == "not"
            if piece[denies : denies + 1] not in (("both",), ("all",)):
                return []
            each = [only_formula(self._quality(person, piece[denies + 1 :])) for person in group]
            whole = conjunction(filter(None, each))
            return [negation(whole) if denies else whole] if all(each) else []

        return only_formula(coordinated(words, part))

    def _alike(self, group: list[str], match: re.Match[str]) -> Formula | None:
        group = group + ([match["other"][1:]] if match["other"] else [])
        if len(group) < 2 or (len(group) > 2 and (match["other"] or not match["same"])):
            return None
        roles = list(self._island.habits)[: 1 if len(self._island.habits) == 2 else None]
        same = conjunction(
            equivalence(self.has(a, role), self.has(b, role))
            for a, b in combinations(group, 2)
            for role in roles
        )
        return same if bool(match["same"]) != bool(match["denied"]) else negation(same)

    def _said_of(self, person: str, words: Words) -> Formula | None:
        auxiliary = words[0] in ("is", "are", "am", "does", "do")
        denies = words[auxiliary : auxiliary + 1] in (("not",), ("never",))
        rest = words[auxiliary + denies :]
        if not auxiliary and not (
            _TRUTHFUL.fullmatch(" ".join(rest)) or _LYING.fullmatch(" ".join(rest))
        ):
            return None
        found = only_formula(coordinated(rest, partial(self._quality, person)))
        return negation(found) if found and denies else found

    def _quality(self, person: str, words: Words) -> Readings:
        island = self._island
        text = " ".join(words[words[:1] in (("a",), ("an",), ("the",)) :]).removesuffix(" too")
        if singular(text or "?") in island.habits:
            return [self.has(person, singular(text))]
        if len(island.habits) > 2:
            return []  # a spy may be telling the truth
        if _TRUTHFUL.fullmatch(text) or singular(text or "?") == "truth-teller":
            return [self.has(person, island.role("truth"))]
        if _LYING.fullmatch(text) or singular(text or "?") == "liar":
            return [self.has(person, island.role("lies"))]
        return []
