"""The setting of a truth-teller puzzle: its roles, how each behaves, and who is there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from quod.tools.logic.limits import MAX_PUZZLE_NAMES
from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.sentences import words_of
from quod.tools.logic.read.words import FUNCTION_WORDS, NUMBERS, is_name, singular, word_set

Habit = Literal["truth", "lies", "either"]

_HABITS: tuple[Habit, ...] = ("truth", "lies", "either")
_USUAL: dict[str, Habit] = {"knight": "truth", "knave": "lies", "truth-teller": "truth"}
_USUAL |= {"liar": "lies", "spy": "either", "normal": "either"}
_TRUTH = (
    r"(?:tells?|speaks?|says?) (?:only )?the truth|makes? (?:only )?true statements"
    r"|(?:is|are) (?:always )?(?:truthful|honest)"
)
_LIES = r"lies?|tells? (?:only )?(?:lies|a lie)|makes? (?:only )?false statements"
_HABIT = re.compile(
    r"(?P<role>[a-z-]+)(?: [,(])?(?: who| which| that)? (?:"
    r"(?P<either>(?:can|may) (?:do either|say anything"
    rf"|(?:either )?(?:(?:{_LIES}) or (?:{_TRUTH})|(?:{_TRUTH}) or (?:{_LIES})))"
    rf"|sometimes (?:{_LIES}|{_TRUTH}) and sometimes (?:{_LIES}|{_TRUTH}))"
    rf"|(?P<truth>(?:always |only )?(?:{_TRUTH})|never (?:{_LIES}))"
    rf"|(?P<lies>(?:always |only )?(?:{_LIES})|never (?:{_TRUTH})))"
    r"(?: \)|(?= (?:[,;]|and|or|but|while|whereas)|$))"
)
_PLACE = re.compile(
    r"\b([Ii]sland|[Ll]and|[Pp]lanet|[Vv]illage|[Tt]own)(?: of| called)? (?!Knights)[A-Z]\w+"
)
_SCENERY = word_set(
    "a an the on in at of to by and or is are there was were you i we they them it its who"
    " which where that while whereas but with each every everyone all either only very special"
    " certain remote strange fictional distant small island land village town planet country"
    " road puzzle inhabited populated inhabitant resident native islander person local"
    " villager stranger visitor traveller traveler kind type sort tribe group meet met"
    " encounter approach come across see find visit visiting arrive live has have named called"
    " whom these following make statement suppose here as usual one other"
)
_QUESTION_WORDS = word_set("determine identify find solve work figure according")


def _habits(sentence: str) -> Iterator[tuple[str, Habit]]:
    """The roles that a sentence defines. "Ann lies" is about a person, and defines none."""
    words = words_of(sentence)
    for stated in _HABIT.finditer(" ".join(words).lower()):
        written = next((word for word in words if word.lower() == stated["role"]), stated["role"])
        role = singular(written)
        is_kind = role != written.lower() or not is_name(written)
        habitual = role in _USUAL or re.search("always|never|only|can|may|sometimes", stated[0])
        if is_kind and habitual and role not in FUNCTION_WORDS and role not in _SCENERY:
            yield role, next(habit for habit in _HABITS if stated[habit])


@dataclass
class Island:
    habits: dict[str, Habit] = field(default_factory=dict)
    people: list[str] = field(default_factory=list)
    headcounts: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, narration: list[str], everything: list[str]) -> "Island":
        """Roles that the text does not define behave as they usually do."""
        habits: dict[str, Habit] = {}
        for role, habit in (stated for sentence in narration for stated in _habits(sentence)):
            if habits.setdefault(role, habit) != habit:
                raise UnclearError
        used = {singular(word) for word in re.findall(r"[\w-]+", " ".join(everything))}
        for role in ("spy", "normal"):
            if role in used:
                habits.setdefault(role, "either")
        for role in ("knight", "knave") if used & {"knight", "knave"} else ("truth-teller", "liar"):
            if _USUAL[role] not in habits.values():
                habits.setdefault(role, _USUAL[role])
        if sorted(habits.values()) not in (["lies", "truth"], ["either", "lies", "truth"]):
            raise UnclearError
        island = cls(dict(sorted(habits.items(), key=lambda pair: _HABITS.index(pair[1]))))
        for text in narration:
            island.meet(text)
        return island

    def role(self, habit: Habit) -> str:
        return next(role for role, its in self.habits.items() if its == habit)

    def meet(self, text: str) -> None:
        words = words_of(_PLACE.sub(r"\1", text))
        for before, word, after in zip(("", *words), words, (*words[1:], ","), strict=False):
            lowered = word.lower()
            if before.lower() in ("on", "in", "at"):
                named = False
            elif word == "A":
                named = (
                    after.lower() not in _SCENERY - {"and", "is", "or", "are", "was"}
                    and singular(after) not in self.habits
                )
            else:
                common = (
                    lowered in FUNCTION_WORDS or singular(lowered) in _SCENERY | _QUESTION_WORDS
                )
                named = is_name(word) and not common and singular(lowered) not in self.habits
            if named and len(self.people) <= MAX_PUZZLE_NAMES and word not in self.people:
                self.people.append(word)

    def without_habits(self, sentence: str) -> str:
        """Shortens "knights, who always tell the truth" to "knights*"."""
        words = words_of(_PLACE.sub(r"\1", sentence))
        text = " ".join(word if word in self.people else word.lower() for word in words)
        return _HABIT.sub(
            lambda m: f"{m['role']}*" if singular(m["role"]) in self.habits else m[0], text
        )

    def is_one_of_each(self, sentence: str) -> bool:
        words = self.without_habits(sentence).replace("*", "").split()
        roles = [word for word in words if word in self.habits]
        text = " ".join(words)
        counted = len(re.findall(r"\b(?:one|another|the other|the third)\b", text)) >= len(roles)
        listing = len(self.habits) == 3 and "or" not in words
        each = sorted(roles) == sorted(self.habits) and (counted or listing) and "or" not in words
        if not (each or "one of each" in text):
            return False
        return self._all_scenery([w for w in words if w not in ("exactly", "another", "third")])

    def is_scenery(self, sentence: str) -> bool:
        """Whether it only introduces the island and its people. Headcounts are noted."""
        text = self.without_habits(sentence)
        roles = "|".join(map(re.escape, self.habits))
        text = re.sub(
            rf"(?:an? )?(?:{roles})\*?(?: , (?:an? )?(?:{roles})\*?)*(?: ,)? or (?:an? )?"
            rf"(?:{roles})\*?",
            "",
            text,
        )
        text = re.sub(
            r"\b(?:two|three) (?:kinds|types|sorts|tribes|groups)\b|\bone of(?= *$)", "", text
        )
        words = text.split()
        for before, word in zip(("", *words), words, strict=False):
            is_role = singular(word.rstrip("*")) in self.habits
            if is_role and (before in NUMBERS or before.isdecimal() or word in self.habits):
                return False
        named = {singular(word) for word in words} & self.habits.keys()
        if "one" in words or "other" in words or 0 < len(named) < len(self.habits):
            return False
        if any(singular(w) in self.habits for w in words) and re.search(
            r"\b(?:they|all|we|[A-Z]\w*) are (?!\w+ (?:and|or))", text
        ):
            return False
        return self._all_scenery(words)

    def _all_scenery(self, words: list[str]) -> bool:
        counts = set()
        for word in (word.rstrip("*") for word in words):
            if word != "one" and (word in NUMBERS or word.isdecimal()):
                counts.add(NUMBERS.get(word) or (int(word) if word.isdecimal() else 0))
            elif word[0].isalpha() and not self._is_scenery_word(word):
                return False
        self.headcounts |= counts
        return bool(words)

    def _is_scenery_word(self, word: str) -> bool:
        known = word in self.people or word in _SCENERY
        return known or singular(word) in _SCENERY or singular(word) in self.habits
