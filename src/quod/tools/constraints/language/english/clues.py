"""A logic-grid puzzle's clues: a description of someone, and then what is true of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from quod.tools.constraints.language.english.grid import BEING, LIVING, Grid, verb_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_SOMEONE = r"the (?:person|one|man|woman|owner|friend|child|student)"
_CLOSE = r"(?:immediately|directly|just) (?:to the |on the )?|to the immediate "
_SIDE = re.compile(
    rf"(?:in the house )?(?:(?P<next>next(?: door)? to|beside|adjacent to)|"
    rf"(?:(?P<close>{_CLOSE})|(?P<far>somewhere )?(?:to the |(?P<on>on the ))?)"
    r"(?P<side>left|right) of) (?P<other>.+)"
)
_PASSIVE = r"(?P<item>.+?) (?:is|are) (?P<verb>drunk|smoked|kept|played|eaten|grown)"
_EQUALITY = re.compile(r'[\w\[\]]+ = (?:\w+|"[^"]+")')
_LONGEST_SUBJECT = 10  # words
_DEEPEST = 3  # descriptions within descriptions


@dataclass
class Clues:
    grid: Grid

    def clue(self, text: str) -> str | None:
        if match := re.fullmatch(r"if (.+?)(?:,? then |, )(.+)", text):
            cause, effect = self._statement(match[1]), self._statement(match[2])
            return cause and effect and f"if ({cause}) then ({effect})"
        return self._statement(text)

    def _statement(self, text: str) -> str | None:
        if match := re.fullmatch(rf"{_PASSIVE} (in .+)", text):
            item, verb = match["item"], match["verb"]
            text = f"the person who {verb_of(verb)} {item} lives {match[3]}"
        if match := re.fullmatch(r"(\w+)'s (?:favou?rite )?(\w+) is (not )?(.+)", text):
            return self._possession(*match.groups())
        pair = re.fullmatch(r"(neither|either) (.+?) n?or (.+)", text)
        words = (pair[3] if pair else text).split(" ")
        for cut in range(1, min(len(words), _LONGEST_SUBJECT + 1)):
            subject, claim = " ".join(words[:cut]), " ".join(words[cut:])
            tests = [self._about(one, claim) for one in ((pair[2], subject) if pair else [subject])]
            if pair and all(tests) and not re.search(r"\b(?:not|n?or)\b", claim):
                return f"{'not ' * (pair[1] == 'neither')}(({tests[0]}) or ({tests[1]}))"
            if not pair and tests[0]:
                return tests[0]
        return None

    def _possession(self, owner: str, name: str, denial: str | None, item: str) -> str | None:
        """As in "Ann's pet is not the cat"."""
        kind = self.grid.kinds.get(name)
        if kind is None:
            return None

        def claim(who: str) -> str | None:
            test = self.grid.test(min(kind.verbs, default="owns"), item, who)
            if not test or not test.startswith(f"{name}["):
                return None
            return test.replace(" = ", " != ") if denial else test

        return self._someone(owner, claim, 0)

    def _about(self, subject: str, claim: str) -> str | None:
        return self._someone(subject, lambda who: self._claims(claim, who), 0)

    def _someone(self, text: str, claim: Callable[[str], str | None], depth: int) -> str | None:
        """That the one whom the text describes exists, and that the claim holds of them."""
        if fixed := self._fixed(text):
            return claim(fixed)
        who = f"p{depth or ''}"
        described = self._describes(text, who, depth + 1) if depth < _DEEPEST else None
        holds = described and claim(who)
        return holds and f"exists {who} in {self.grid.index}: {described} and ({holds})"

    def _fixed(self, text: str) -> str | None:
        """A person's name, or a house's number."""
        n = self.grid.houses
        if not n:
            return text if text in self.grid.people else None
        places = {word: place for place, word in enumerate(_ORDINALS[:n], 1)}
        places |= {"leftmost": 1, "rightmost": n, "last": n}
        places |= dict.fromkeys(("middle", "centre", "center") * (n % 2), n // 2 + 1)
        places |= {str(place): place for place in range(1, n + 1)}
        match = re.fullmatch(
            r"the ([a-z]+) house|house (?:number )?(\d)|the house in the (\w+)", text
        )
        place = match and places.get(match[match.lastindex or 0])
        return str(place) if place else None

    def _describes(self, text: str, who: str, depth: int) -> str | None:
        if fixed := self._fixed(text):
            return f"{who} = {fixed}"
        test = self.grid.test
        if match := re.fullmatch(rf"(?:{_SOMEONE} (?:who|that)|whoever) (.+)", text):
            return self.identifying(match[1], who, depth)
        if match := re.fullmatch(rf"(?:{_SOMEONE}|the house) with (.+)", text):
            return test("owns", match[1], who)
        if match := re.fullmatch(rf"the house where {_PASSIVE}", text):
            return test(verb_of(match["verb"]), match["item"], who)
        if match := re.fullmatch(
            rf"(?:{_SOMEONE} (?:living )?in|the owner of) (.*house.*)|(.+ house)(?:'s)? owner", text
        ):
            return self._describes(match[1] or match[2], who, depth)
        if re.fullmatch(r"the \w+ house", text):
            return test(LIVING, text, who)
        if match := re.fullmatch(r"the owner of (.+)", text):
            return test("owns", match[1], who)
        if (match := re.fullmatch(r"the (.+) ([a-z]+er)", text)) and (
            agent := test(verb_of(match[2]), match[1], who)
        ):
            return agent
        return test(BEING, text, who)

    def identifying(self, text: str, who: str, depth: int = 1) -> str | None:
        """A claim that can hold of only one person."""
        test = self.claim(text, who, depth) if depth <= _DEEPEST else None
        return test if test and _EQUALITY.fullmatch(test) else None

    def _claims(self, text: str, who: str) -> str | None:
        if whole := self.claim(text, who):
            return whole
        first, *rest = re.split(r",? (?:and|but) ", text, maxsplit=1)
        if re.search(r" (?:who|that) ", first):
            return None  # what follows "and" may describe either of them
        tests = [self.claim(part, who) for part in (first, *rest)]
        return f"({tests[0]}) and ({tests[1]})" if rest and all(tests) else None

    def claim(self, text: str, who: str, depth: int = 1) -> str | None:
        """As in "has the cat", "does not drink tea or milk", "lives next to the doctor"."""
        if match := re.fullmatch(r"has a neighbou?r who (.+)", text):
            text = f"lives next to the person who {match[1]}"
        match = re.fullmatch(r"(?:(does not )?([a-z]+)|(is not)) (?!not )(.+)", text)
        if not match:
            return None
        denied, verb, rest = bool(match[1] or match[3]), verb_of(match[2] or "is"), match[4]
        if self.grid.houses and verb in (BEING, LIVING) and (side := _SIDE.fullmatch(rest)):
            test = self._beside(side, who, depth)
            return test and (f"not ({test})" if denied else test)
        listed = re.fullmatch(r"(in |at |on )?(?:(neither )|either )?(.+)", rest)
        assert listed
        if (denied and listed[2]) or (" nor " in rest and not (denied or listed[2])):
            return None
        tests = [self._has(verb, item, who, depth) for item in re.split(r",? n?or ", listed[3])]
        if not all(tests):
            return None
        if denied or listed[2]:
            return " and ".join(str(test).replace(" = ", " != ") for test in tests)
        return " or ".join(map(str, tests))

    def _has(self, verb: str, item: str, who: str, depth: int) -> str | None:
        if verb == BEING:
            return self._describes(item, who, depth + 1) or self.grid.test(LIVING, item, who)
        if verb == LIVING and self.grid.houses and (fixed := self._fixed(item)):
            return f"{who} = {fixed}"
        return self.grid.test(verb, item, who)

    def _beside(self, side: re.Match[str], who: str, depth: int) -> str | None:
        adjacent = side["close"] or (side["on"] and not side["far"])
        if not (side["next"] or side["close"] or side["far"]):
            said = f"{'on' if adjacent else 'to'} the {side['side']} of"
            how = "immediately" if adjacent else "anywhere"
            self.grid.assumptions.append(f'"{said}" means {how} {said}.')

        def relation(other: str) -> str:
            if side["next"]:
                return f"abs({who} - {other}) = 1"
            low, high = (who, other) if side["side"] == "left" else (other, who)
            return f"{low} + 1 = {high}" if adjacent else f"{low} < {high}"

        return self._someone(side["other"], relation, depth)
