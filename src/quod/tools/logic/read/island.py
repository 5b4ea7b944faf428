"""The setting of a truth-teller puzzle: its roles, how each behaves, and who is there."""

import re
from dataclasses import dataclass, field
from typing import Literal

from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.sentences import words_of
from quod.tools.logic.read.words import FUNCTION_WORDS, NUMBERS, is_name, singular

Habit = Literal["truth", "lies", "either"]

_USUAL: dict[str, Habit] = {"knight": "truth", "knave": "lies", "truth-teller": "truth"}
_USUAL |= {"truthteller": "truth", "liar": "lies", "spy": "either", "normal": "either"}
_TRUTH = r"(?:tells?|speaks?|says?) (?:only )?the truth|makes? (?:only )?true statements|(?:is|are) (?:always )?(?:truthful|honest)"
_LIES = r"lies?|tells? (?:only )?(?:lies|a lie)|makes? (?:only )?false statements"
_HABIT = re.compile(
    r"(?P<role>[a-z-]+)(?: [,(])?(?: who| which| that)? (?:"
    rf"(?P<either>(?:can|may) (?:do either|say anything|(?:either )?(?:(?:{_LIES}) or (?:{_TRUTH})|(?:{_TRUTH}) or (?:{_LIES})))"
    rf"|sometimes (?:{_LIES}|{_TRUTH}) and sometimes (?:{_LIES}|{_TRUTH}))"
    rf"|(?P<truth>(?:always |only )?(?:{_TRUTH})|never (?:{_LIES}))"
    rf"|(?P<lies>(?:always |only )?(?:{_LIES})|never (?:{_TRUTH})))(?: \)|(?= (?:[,;]|and|or|but|while|whereas)|$))"
)
_PLACE = re.compile(
    r"\b([Ii]sland|[Ll]and|[Pp]lanet|[Vv]illage|[Tt]own)(?: of| called)? (?!Knights)[A-Z]\w+"
)
_SCENERY = frozenset(
    ["a", "an", "the", "on", "in", "at", "of", "to", "by", "and", "or", "is", "are", "there", "was", "were", "you", "i", "we", "they", "them", "it", "its", "who", "which", "where", "that", "while", "whereas", "but", "with", "each", "every", "everyone", "all", "either", "only", "very", "special", "certain", "remote", "strange", "fictional", "distant", "small", "island", "land", "village", "town", "planet", "country", "road", "puzzle", "inhabited", "populated", "inhabitant", "resident", "native", "islander", "person", "local", "villager", "stranger", "visitor", "traveller", "traveler", "kind", "type", "sort", "tribe", "group", "meet", "met", "encounter", "approach", "come", "across", "see", "find", "visit", "visiting", "arrive", "live", "has", "have", "named", "called", "whom", "these", "following", "make", "statement", "suppose", "here", "as", "usual", "one", "other"]
)
_QUESTION_WORDS = frozenset(["determine", "identify", "find", "solve", "work", "figure", "according"])


@dataclass
class Island:
    habits: dict[str, Habit] = field(default_factory=dict)
    people: list[str] = field(default_factory=list)
    headcounts: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, narration: list[str], everything: list[str]) -> "Island":
        island = cls()
        for sentence in narration:
            words = words_of(sentence)
            for habit in _HABIT.finditer(" ".join(words).lower()):
                role = habit["role"]
                spelled = next((word for word in words if word.lower() == role), role)
                general = singular(role) != role or not is_name(spelled)
                if general and role not in FUNCTION_WORDS and singular(role) not in _SCENERY:
                    if singular(role) in _USUAL or re.search(
                        "always|never|only|can|may|sometimes", habit[0]
                    ):
                        kind: Habit = (
                            "either" if habit["either"] else "truth" if habit["truth"] else "lies"
                        )
                        if island.habits.setdefault(singular(role), kind) != kind:
                            raise UnclearError
        spoken = [
            words_of(_PLACE.sub(r"\1", text.replace('"', " ")).lower()) for text in everything
        ]
        for word in (singular(word) for words in spoken for word in words):
            if word in _USUAL and (word != "liar" or "knave" not in " ".join(everything).lower()):
                if (
                    word not in ("liar", "truth-teller", "truthteller")
                    or _USUAL[word] not in island.habits.values()
                ):
                    island.habits.setdefault(word, _USUAL[word])
        knightly = "knight" in island.habits or "knave" in island.habits
        for habit_, role in (
            ("truth", "knight" if knightly else "truth-teller"),
            ("lies", "knave" if knightly else "liar"),
        ):
            if habit_ not in island.habits.values():
                island.habits[role] = "truth" if habit_ == "truth" else "lies"
        if len(set(island.habits.values())) < len(island.habits):
            raise UnclearError
        island.habits = dict(
            sorted(
                island.habits.items(), key=lambda pair: ("truth", "lies", "either").index(pair[1])
            )
        )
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
            if named and word not in self.people:
                self.people.append(word)

    def without_habits(self, sentence: str) -> str:
        """ "Knights, who always tell the truth, ..." becomes "knights, ..."."""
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
            rf"(?:an? )?(?:{roles})\*?(?: , (?:an? )?(?:{roles})\*?)*(?: ,)? or (?:an? )?(?:{roles})\*?",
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
        if "one" in words or "other" in words:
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
            elif word[0].isalpha() and word not in self.people and word not in _SCENERY:
                if singular(word) not in _SCENERY and singular(word) not in self.habits:
                    return False
        self.headcounts |= counts
        return bool(words)
