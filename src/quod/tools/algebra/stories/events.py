"""Reads an event in words, such as "at least two of the dice show a 6", as formal statements."""

import re
from collections.abc import Callable

from quod.tools.algebra.probability.experiment import read_experiment, read_test
from quod.tools.algebra.probability.language import PLACES
from quod.tools.algebra.stories.experiments import OBJECTS, Described

_NOUN = (
    rf"(?:{OBJECTS}|dice|die|coins?|cards?|(?:roll|throw|flip|draw|number|integer|result|outcome"
    r"|face|value)s?|toss(?:es)?)"
)
_DONE = (
    r"(?: (?:rolled|thrown|drawn|chosen|selected|picked|dealt|shown|showing|obtained)(?: on the "
    r"(?:dice|die))?| on the (?:dice|die|top faces))?"
)
_IS = (
    r"(?: (?:will |would )?(?:is|are|be|shows?|equals?|(?:comes?|turns?) up|lands?(?: on)?"
    r"|results? in"
    r"|(?:is|are) equal to)(?: both| all)? )"
)
_GET = (
    r"(?:get(?:s|ting)?|roll(?:s|ing)?|throw(?:s|ing)?|flip(?:s|ping)?|toss(?:es|ing)?|draw(?:s"
    r"|ing)?|pick(?:s|ing)?|choos(?:es?|ing)|select(?:s|ing)?|obtain(?:s|ing)?|being dealt"
    r"|landing on|spinning)"
)
_HOW_MANY = (
    r"(?P<many>(?:exactly |at least |at most |more than |(?:less|fewer) than |no more than )?\d+"
    r"(?: or (?:more|fewer|less|\d+))?|none|no|neither|all(?: \d+)?|both|each|every)"
)
_OF_THEM = rf"(?: of(?: the| them)?)?(?: \d+)?(?: {_NOUN})?{_DONE}"
_SAME = r"(?:of )?(?:the )?same(?: (?P<what>colou?r|suit|rank|number|value|face|side))?"
_DIFFERENT = r"(?:of )?(?:different|distinct)(?: (?P<what>colou?r|suit|rank|number|value)s)?"
_SPELLINGS = [
    (r"^(?:either )?(?:an? |the number |the |exactly |equal to )?", ""),
    (r"^(?:face|picture|court) cards?$", "face"),
    (r"^(\d+) or (?:more|higher|greater)$", r"at least \1"),
    (r"^(\d+) or (?:less|lower|fewer)$", r"at most \1"),
    (rf"^(?:number|{_NOUN}) (?:that is |which is )?(?=.)", ""),
    (rf" {_NOUN}$| ones?$", ""),
    (r"(?:greater|more|higher|larger) than or equal to|no less than", "at least"),
    (r"(?:less|fewer|smaller) than or equal to|no (?:more|greater) than", "at most"),
    (r"(?:greater|higher|larger|bigger) than|above|over|exceeding", "more than"),
    (r"(?:fewer|lower|smaller) than|below|under", "less than"),
    (r"divisible by|multiples of", "multiple of"),
    (r"factor of", "divisor of"),
    (r"perfect (square|cube)s?", r"\1"),
    (r"^sixes$", "6"),
    (r"^(\d+)'?s$", r"\1"),
    (r"^(\w+) of (heart|diamond|club|spade)s$", r"\1 and \2"),
    (r"^(red|black) (?=\w+$)", r"\1 and "),
]
_OF_CARDS = {"colour": 2, "suit": 4, "rank": 13}
_PLURAL_NUMBERS = {
    "ones": "1",
    "twos": "2",
    "threes": "3",
    "fours": "4",
    "fives": "5",
    "man": "men",
    "woman": "women",
}


class Wording:
    def __init__(self, described: Described) -> None:
        self.draws = described.draws
        self._is_rolled = described.formal.startswith("rolling")
        self._actor = described.actor
        self._experiment = read_experiment(described.formal)

    def event(self, words: str) -> str | None:
        words = re.sub(r"^(?:that|of) ", "", words.lower().replace("it's", "it is"))
        words = words.replace("isn't", "is not").replace("aren't", "are not")
        words = re.sub(r",? or both$|(?<=\bboth )the ", "", words.replace("they're", "they are"))
        if negated := re.fullmatch(
            r"(they) (?:won't|will not|do not|don't) (all .+)", words
        ) or re.fullmatch(r"(they are) not ((?:all )?the same.*)", words):
            inner = self.event(f"{negated[1]} {negated[2]}")
            return inner and f"not ({inner})"
        who = rf"(?:i|we|you|he|she|{self._actor or 'i'})(?: will)? "
        if negated := re.fullmatch(rf"(?:not|{who}(?:do|does)? ?not) ({_GET} .+)", words):
            inner = self.event(negated[1])
            return inner and f"not ({inner})"
        words = re.sub(rf"^(?:{who})?(?:randomly )?{_GET} |^there (?:is|are|will be) ", "", words)
        words = re.sub(r"^the committee (?:has|contains|includes) ", "", words)
        words = (
            re.sub(r" (?:being|is) (?:rolled|drawn|chosen|selected)$", "", words)
            if self.draws == 1
            else words
        )
        if re.fullmatch(r"1 (?:\w+ )?of each colou?r(?: is \w+)?", words) and self._experiment:
            return f"kinds is {self.draws}" if len(self._experiment.copies) == self.draws else None
        if whole := self._statement(words):
            return whole
        for joint, pattern in ((" or ", r",? or "), (" and ", r",? and |, ")):
            parts = re.split(pattern, words)
            if re.search(r"\b(?:multiple|divisible|factor|divisor|not|neither)\b.* or ", words):
                return None  # the first words may govern both alternatives
            if len(parts) > 1 and not (" or " in words and " and " in words):
                if (
                    joint == " and "
                    and re.match("at (?:least|most)", words)
                    and parts[-1][:1].isdigit()
                ):
                    return None  # "at least" may or may not cover the later counts
                if (
                    joint == " and "
                    and len(set(parts)) == len(parts) == self.draws
                    and " on " not in words
                ):
                    parts = [re.sub("^an? ", "exactly 1 ", part) for part in parts]
                statements = [self._statement(part, alone=False) for part in parts]
                if not all(statements) or (joint == " and " and self._overlap(statements)):
                    return None
                return joint.join(filter(None, statements))
        return None

    def test(self, words: str, of_draw: bool = True) -> str | None:
        """What is said of one draw, or of a number such as the sum."""
        words = re.sub(r"^neither (.+) nor ", r"not \1 and not ", words)
        if single := self._simple_test(words, of_draw):
            return single
        if (" and " in words and " or " in words) or (words.startswith("not ") and " or " in words):
            return None
        joint = " or " if " or " in words else " and "
        pieces = re.split(rf",?{joint}(?:is )?|, ", words)
        if shared := re.match(
            r"(?:an? )?(?:multiple of|divisible by|factor of|divisor of) ", words
        ):
            pieces = [shared[0] + piece if piece.isdigit() else piece for piece in pieces]
        parts = [self._simple_test(piece, of_draw) for piece in pieces]
        compound = [" and " in (part or "") for part in parts]
        if any(compound) and not all(compound) and (compound[0] or " of " in pieces[-1]):
            return None  # in "a red king or queen", red may describe both
        exclusive = joint == " and " and all(part and self._names_a_face(part) for part in parts)
        return joint.join(filter(None, parts)) if all(parts) and not exclusive else None

    def _overlap(self, statements: list[str | None]) -> bool:
        """Whether one draw could count twice, as the king of hearts in "a king and a heart"."""
        counted = [re.match(r"count\((.+?)\) is ", statement or "") for statement in statements]
        tests = [read_test(found[1], self._experiment) for found in counted if found]
        faces = [face for face, _ in self._experiment.copies] if self._experiment else []
        return any(sum(test(face) for test in tests if test) > 1 for face in faces)

    def _names_a_face(self, test: str) -> bool:
        return bool(
            self._experiment and any(test == face.name for face, _ in self._experiment.copies)
        )

    def _simple_test(self, words: str, of_draw: bool) -> str | None:
        if words.startswith("not ") and not re.search(" (?:or|and) ", words):
            inner = self._simple_test(words.removeprefix("not "), of_draw)
            return f"not {inner}" if inner and " and " not in inner else None
        if re.search(r" and | or (?!more|less|fewer|higher|lower|greater|equal)", words):
            return None
        words = _PLURAL_NUMBERS.get(words, words)
        for pattern, replacement in _SPELLINGS:
            words = re.sub(pattern, replacement, words)
        spellings = (words, words.removesuffix("s"), f"{words}s")
        return next(
            (w for w in spellings if read_test(w, self._experiment if of_draw else None)), None
        )

    def _statement(self, words: str, alone: bool = True) -> str | None:
        """Unless it is `alone`, it is one of several that `and` or `or` join."""
        if alone and self.draws > 1 and re.match(rf"1{_OF_THEM}{_IS}", words):
            return None  # exactly one, or at least one
        readers: list[Callable[[str], str | None]] = [
            self._of_total,
            self._of_kinds,
            self._of_place,
        ]
        readers += [self._of_rivals, self._of_single, self._of_roll] if alone else []
        found = next(filter(None, (reader(words) for reader in readers)), None)
        return found or self._of_count(words)

    def _of_total(self, words: str) -> str | None:
        term = (
            r"(?:the |an? |their )?(?P<term>sum|total|product|(?:positive |absolute )?difference"
            r"|maximum|minimum|largest|smallest|highest|lowest)"
        )
        of = rf"(?: (?:of|between) (?:the |all |their )?(?:\d+ )?{_NOUN}| number| value)?{_DONE}"
        found = re.fullmatch(rf"{term}{of}(?:{_IS}| of | that is | )(?P<said>.+)", words)
        found = found or re.fullmatch(r"an? (?P<said>\w+) (?P<term>sum|total|product)", words)
        found = found or re.fullmatch(
            rf"(?:the |they ?)(?:{_NOUN})?{_DONE} ?(?P<term>sum|add up|differ) (?:to|by) "
            r"(?P<said>.+)",
            words,
        )
        if not found or not (said := self.test(found["said"], of_draw=False)):
            return None
        name = found["term"]
        if "differ" in name:
            return f"spread is {_bracketed(said)}" if self.draws == 2 else None
        names = {
            "product": "product",
            "maximum": "largest",
            "highest": "largest",
            "largest": "largest",
        }
        names |= dict.fromkeys(("minimum", "lowest", "smallest"), "smallest")
        return f"{names.get(name, 'sum')} is {_bracketed(said)}"

    def _of_kinds(self, words: str) -> str | None:
        if words in ("doubles", "a double") and self.draws == 2:
            return "kinds is 1"
        subject = (
            rf"(?:(?:they(?: all| both)?|(?:the|all|both)(?: of them)?(?: the)?(?: {self.draws})?"
            rf"(?: {_NOUN})?{_DONE}(?: all| both)?)(?:{_IS}| have )|{self.draws} {_NOUN} |)"
        )
        for pattern, count in ((_SAME, 1), (_DIFFERENT, self.draws)):
            if self.draws > 1 and (found := re.fullmatch(subject + pattern, words)):
                what = (found["what"] or "").replace("color", "colour")
                cards = self._experiment and self._experiment.cards
                kinds = len(self._experiment.copies) if self._experiment else 0
                if count > (_OF_CARDS.get(what, 0) if cards else kinds):
                    return None  # they cannot all differ, so "not all the same" may be meant
                return f"{f'{what}s' if cards else 'kinds'} is {count}"
        return None

    def _of_place(self, words: str) -> str | None:
        found = re.fullmatch(
            rf"(?:the )?({'|'.join(PLACES)})(?: {_NOUN}| 1)?{_DONE}(?:{_IS}| )(.+)", words
        )
        if found and (said := self.test(found[2])):
            return f"{found[1]} is {_bracketed(said)}"
        found = re.fullmatch(rf"(.+) on the ({'|'.join(PLACES)})(?: {_NOUN})?", words)
        if found and (said := self.test(found[1])):
            return f"{found[2]} is {_bracketed(said)}"
        order = [self.test(part) for part in re.split(r",? (?:and )?then |,? followed by ", words)]
        if len(order) == self.draws > 1 and all(order) and self.draws <= len(PLACES):
            return " and ".join(
                f"{p} is {_bracketed(t or '')}" for p, t in zip(PLACES, order, strict=False)
            )
        return None

    def _of_rivals(self, words: str) -> str | None:
        found = re.fullmatch(r"(more|fewer|less|as many) (.+) (?:than|as) (.+)", words)
        found = found or re.fullmatch(r"(the same|an equal) number of (.+) (?:and|as) (.+)", words)
        if not found or not (first := self.test(found[2])) or not (second := self.test(found[3])):
            return None
        relation = {"more": "more than ", "fewer": "less than ", "less": "less than "}.get(
            found[1], ""
        )
        return f"count({first}) is {relation}count({second})"

    def _of_single(self, words: str) -> str | None:
        if self.draws > 1:
            return None
        subject = (
            rf"(?:it|(?:the|a)(?: randomly)?(?: (?:chosen|selected|drawn))? {_NOUN}{_DONE}"
            rf"(?: at random| randomly| on the (?:card|ball|ticket))?){_IS}"
        )
        said = self.test(re.sub(rf"(?:^|(?<= and )|(?<= or )){subject}", "", words))
        return said and f"first is {_bracketed(said)}"

    def _of_roll(self, words: str) -> str | None:
        """Rolling "a 7" with two dice is a sum, since no one die shows it."""
        said = self.test(words, of_draw=False)
        if not said or not self._is_rolled or not re.fullmatch(r"\d+(?: or \d+)*", said):
            return None
        beyond = not all(map(self._names_a_face, said.split(" or ")))
        return f"sum is {_bracketed(said)}" if beyond else None

    def _of_count(self, words: str) -> str | None:
        if re.search(r"\b(?:both|all)\b.* or ", words):
            return None  # both red or blue, or both red or both blue
        if re.search(r"\b(?:both|all)\b.* not\b", words):
            return None  # none of them, or not all of them
        words = re.sub(
            r"^they (?:(both|all) (are|show)|(are|show) (both|all))",
            lambda m: f"{m[1] or m[4]} are",
            words,
        )
        words = re.sub(rf"^the (?:{self.draws} )?{_NOUN}{_DONE} are (both|all)", r"\1 are", words)
        for pattern in (
            rf"{_HOW_MANY}{_OF_THEM}{_IS}(?P<said>.+)",
            rf"{_HOW_MANY} (?P<said>.+?)(?: (?:is|are) (?:rolled|drawn|chosen|selected|obtained"
            r"|thrown)| appears?| comes? up| in a row(?P<run>))?",
            rf"(?P<said>.+?) (?:(?:in|on) {_HOW_MANY}{_OF_THEM})",
            rf"(?P<said>.+?)(?: appears| comes up)? {_HOW_MANY} times?",
        ):
            found = re.fullmatch(
                pattern, re.sub(r"\bonce$", "1 time", re.sub(r"\btwice$", "2 times", words))
            )
            if not found or not (said := self.test(found["said"])):
                continue
            if (many := self._how_many(found["many"])) and (
                "run" not in found.groupdict() or found["run"] is None or many == str(self.draws)
            ):
                impossible = " and " in found["said"] and " nor " not in found["said"]
                return None if impossible else f"count({said}) is {many}"
        return None

    def _how_many(self, words: str) -> str | None:
        if words in ("none", "no", "neither"):
            return "0"
        if words.split()[0] in ("all", "both", "each", "every"):
            stated = (
                2
                if words == "both"
                else int(words[4:] or self.draws)
                if words[:3] == "all"
                else self.draws
            )
            return str(self.draws) if stated == self.draws else None
        if any(int(count) > self.draws for count in re.findall(r"\d+", words)):
            return None  # more draws are meant than were described
        counted = self.test(words, of_draw=False)
        return counted and _bracketed(counted)


def _bracketed(test: str) -> str:
    return f"({test})" if re.search(" (?:or|and) ", test) else test
