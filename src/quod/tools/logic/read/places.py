"""The clues of an ordering: "left of", "older than", "third cheapest", "finished last"."""

import re
from collections.abc import Callable
from functools import partial

from quod.tools.logic.formulas import (
    Application,
    Atom,
    Formula,
    conjunction,
    disjunction,
    negation,
)
from quod.tools.logic.read.connectives import Joined, UnclearError, coordinated, only_formula
from quod.tools.logic.read.scales import Scale, comparative
from quod.tools.logic.read.sentences import Words
from quod.tools.logic.read.words import NUMBERS, base_form, is_open, singular, word_set

ORDINALS = {
    word: place
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th",
    )
    for place, word in enumerate(words.split(), 1)
}
SETTINGS = word_set(
    "race line row queue shelf list stack pile contest tournament competition group class"
    " test exam bench street order place position seat spot slot"
)

Readings = list[Formula | Joined[Formula]]

_ORDINAL = f"(?:{'|'.join(ORDINALS)})"
_NUMBER = rf"(?:{'|'.join(NUMBERS)}|[0-9]{{1,2}})"
_SPOT = r"(?:place|position|seat|spot|slot)"
_SETTING = re.compile(
    rf" (?:(?:in|of|on) (?:the |a )?(?:{'|'.join(sorted(SETTINGS))})(?! [0-9])|the race"
    r"|of (?:them )?all"
    rf"|(?:of|among) (?:them|the {_NUMBER}))$"
)
_OTHERS = r"(?:everyone|everybody|everything|anyone) else|all (?:of )?the (?:others|rest)"
_WHOM = (
    r"(?P<whom>(?:(?:both|either|neither) )?@\d+"
    rf"(?:(?: , | , and | and | or | nor )@\d+)*|{_OTHERS})"
)
_GAP = (
    rf"(?:(?P<touching>immediately|directly|just|right)|somewhere|anywhere"
    rf"|(?:exactly )?(?P<gap>{_NUMBER}) {_SPOT}s?|(?:the )?(?P<nth>{_ORDINAL}))"
)
_SIDE = re.compile(
    rf"(?:{_GAP} )?(?:(?:(?:to|on) the (?P<close>immediate )?)?(?P<side>left|right|north|south|east"
    r"|west) of|(?P<word>before|after|behind|above|below|under|beneath|underneath)"
    rf"|(?P<ahead>ahead|in front) of|on (?P<over>top) of) {_WHOM}"
)
_ONES_SIDE = re.compile(r"\b(?:on|to) (@\d+) 's ((?:immediate )?(?:left|right))$")
_NOT_AS = re.compile(r"\bnot (?:as|so) ([a-z]+) as\b")
_THAN = re.compile(
    rf"(?:(?:much|slightly|a bit) )?(?:(?P<degree>more|less|fewer)(?: (?P<quality>[a-z]+))?"
    rf"|(?:an? )?(?P<word>[a-z]+er|worse)(?: (?P<measure>[a-z]+))?) than {_WHOM}(?: is| does| did)?"
)
_SUPERLATIVE = re.compile(
    rf"(?:the )?(?:(?P<nth>{_ORDINAL}) )?(?:(?P<degree>most|least|fewest)(?: (?P<quality>[a-z]+))?"
    r"|(?P<word>[a-z]+(?:st)))(?: (?P<noun>[a-z]+))?"
)
_FROM_AN_END = re.compile(
    rf"(?:in )?(?:the )?(?P<nth>{_ORDINAL})(?: (?P<noun>[a-z]+))? from (?:the )?"
    r"(?P<end>left|right|top|bottom|front|back|end|last)(?: end)?"
)
_AT_AN_END = re.compile(
    r"(?:(?:at|on|in) the (?:(?:far|extreme|very) (?P<a>left|right|top|bottom|front|back)(?: end)?"
    r"|(?P<b>left|right) end|(?P<c>top|bottom|front|back)|(?P<vague>left|right))|on (?P<d>top)"
    r"|(?:the )?(?:farthest|furthest) (?:to the )?(?P<e>left|right))"
)
_COUNTED = re.compile(
    rf"(?:in |at )?(?:the )?(?:(?P<nth>{_ORDINAL})|(?:(?P<back>{_ORDINAL}|next) (?:to )?)?last"
    r"(?P<but> but one)?)(?: (?P<noun>[a-z]+))?"
    rf"|(?:in |at )?(?:{_SPOT}|number) (?P<place>{_NUMBER})"
)
_MIDDLE = re.compile(r"(?:exactly )?(?:in |at )?the (?:middle|centre|center)(?: (?P<noun>[a-z]+))?")
_EITHER_END = re.compile(r"(?:at|on) (?:(?:an|one|either|any) end|(?:one of )?the ends)")
_NEXT_TO = re.compile(
    rf"(?:(?:immediately|directly|right) )?(?:next to|beside|adjacent to) {_WHOM}"
)
_BETWEEN = re.compile(
    r"(?:(?P<touching>immediately|directly|right)|somewhere)? ?(?:in )?between @(\d+) and @(\d+)"
)
_NEIGHBOURS = re.compile(
    r"@(\d+) and @(\d+) (?:are|were|do|did|sit|stand|sat|stood|live)(?P<denied> not)?"
    r"(?: sit| stand| sitting| standing| seated| live)? (?:next to (?:each other|one another)"
    r"|adjacent|side by side|neighbou?rs|beside each other)"
)
_SEPARATED = re.compile(
    rf"(?:there (?:is|are|was|were) )?(?:exactly )?(?P<count>{_NUMBER}) (?P<noun>[a-z]+) "
    r"(?:(?:is|are|sits?|stands?|finished) )?between @(?P<a>\d+) and @(?P<b>\d+)"
)
_BE = ("is", "are", "was", "were", "be")
_PLAIN_VERBS = ("has", "have", "had", "be", "did")
_LIST_WORDS = (",", "and", "or", "nor", "both", "either", "neither")
_DO = ("does", "do", "did", "will")


def _number(word: str) -> int:
    return NUMBERS[word] if word in NUMBERS else int(word)


class Places:
    """Reads a clause whose members are marked @0, @1... Raises UnclearError for a bad place."""

    def __init__(self, names: list[str], nouns: set[str], scale: Scale) -> None:
        self.names = names
        self.absolute = False  # some clue names a place, so the number of members matters
        self.adjacent = False
        self.loosely_between = False
        self.denied_comparison = False
        self._nouns = nouns | SETTINGS
        self._scale = scale

    def clause(self, words: Words) -> Readings:
        text = " ".join(words)
        if (
            plain := _NOT_AS.sub(r"less \1 than", _ONES_SIDE.sub(r"to the \2 of \1", text))
        ) != text:
            return self.clause(tuple(plain.split()))
        if pair := _NEIGHBOURS.fullmatch(text):
            near = self._apart(self.names[int(pair[1])], self.names[int(pair[2])], 1)
            return [negation(near) if pair["denied"] else near]
        if (gap := _SEPARATED.fullmatch(text)) and singular(gap["noun"]) in self._nouns:
            first, second = self.names[int(gap["a"])], self.names[int(gap["b"])]
            return [self._apart(first, second, _number(gap["count"]) + 1)]
        if words[-1][0] == "@" and words[0] == "the" and words[-2] in _BE:  # "the oldest is Ann"
            words = (words[-1], words[-2], *words[:-2])
        cut = next((n for n, w in enumerate(words) if w[0] != "@" and w not in _LIST_WORDS), 0)
        while cut > 1 and words[cut - 1][0] != "@":
            cut -= 1
        if not cut:
            return []
        found = self._each(words[:cut], lambda name: self._said_of(name, words[cut:]))
        return [found] if found else []

    def _each(self, members: Words, said: Callable[[str], Formula | None]) -> Formula | None:
        def member(piece: Words) -> Readings:
            formula = (
                said(self.names[int(piece[0][1:])])
                if re.fullmatch(r"@\d+", " ".join(piece))
                else None
            )
            return [formula] if formula else []

        return only_formula(coordinated(members, member))

    def _said_of(self, name: str, words: Words) -> Formula | None:
        return only_formula(coordinated(words, partial(self._verb_phrase, name)))

    def _verb_phrase(self, name: str, words: Words) -> Readings:
        auxiliary = words[0] in _BE or words[0] in _DO
        denies = auxiliary and words[1:2] == ("not",)
        rest = words[auxiliary + denies :]
        ways = [("be", rest)] if words[0] in _BE else []
        first = rest[0] if rest else ","
        participle = first.endswith(("ing", "ed")) or first == "born"
        if (is_open(first) or first in _PLAIN_VERBS) and (words[0] not in _BE or participle):
            ways.append((base_form(first), rest[1 + (rest[1:2] == ("up",)) :]))
        found: Readings = []
        for verb, tail in ways:
            if tail[:2] == ("the", "race"):
                tail = tail[2:]
            if verb == "come" and tail[:1] == ("in",) and tail[1:2] not in (("the",), ("front",)):
                tail = tail[1:]
            if verb == "win" and not tail:
                verb, tail = "finish", ("first",)
            if verb == "beat":
                verb, tail = "finish", ("before", *tail)

            def part(piece: Words, verb: str = verb) -> Readings:
                inverted = piece[0] == "not"
                text = _SETTING.sub("", " ".join(piece[inverted:]))
                formula = self._place(name, text, verb)
                self.denied_comparison |= (
                    bool(formula) and (inverted or denies) and " than " in text
                )
                return [negation(formula) if inverted else formula] if formula else []

            if formula := only_formula(coordinated(tail, part)):
                if denies and "and" in tail and "between" not in tail:
                    raise UnclearError
                found.append(negation(formula) if denies else formula)
        return found

    def _place(self, name: str, text: str, verb: str) -> Formula | None:
        scale = self._scale
        if side := _SIDE.fullmatch(text):
            word = side["side"] or side["word"] or side["over"] or "ahead"
            gap = _number(side["gap"]) if side["gap"] else ORDINALS.get(side["nth"] or "")
            gap = 1 if side["touching"] or side["close"] else gap
            return self._versus(name, side["whom"], scale.toward_first(word, verb), gap)
        if than := _THAN.fullmatch(text):
            scale.note_measured(than["measure"])
            verb = "be" if than["measure"] else verb
            return self._versus(name, than["whom"], self._toward(than, than["word"], verb), None)
        if near := _NEXT_TO.fullmatch(text):
            scale.note_verb(verb)
            return self._each(
                tuple(near["whom"].split()), lambda other: self._apart(name, other, 1)
            )
        if between := _BETWEEN.fullmatch(text):
            scale.note_verb(verb)
            self.loosely_between |= not between["touching"] and "somewhere" not in text
            ends = [self.names[int(between[n])] for n in (2, 3)]
            gap = 1 if between["touching"] else None
            orders = ((a, b) for a, b in (ends, ends[::-1]))
            return disjunction(
                conjunction([_before(a, name, gap), _before(name, b, gap)]) for a, b in orders
            )
        return self._absolute(name, text, verb)

    def _absolute(self, name: str, text: str, verb: str) -> Formula | None:
        scale, size = self._scale, len(self.names)
        if _EITHER_END.fullmatch(text):
            return disjunction([self._at(name, 1, True), self._at(name, 1, False)])
        if (middle := _MIDDLE.fullmatch(text)) and self._is_member(middle) and size % 2:
            scale.note_verb(verb)
            return self._at(name, size // 2 + 1, True)
        if (far := _FROM_AN_END.fullmatch(text)) and self._is_member(far):
            return self._at(name, ORDINALS[far["nth"]], scale.toward_first(far["end"], verb))
        if (end := _AT_AN_END.fullmatch(text)) and not (end["vague"] and size > 3):
            return self._at(name, 1, scale.toward_first(end[end.lastgroup or 0], verb))
        if (counted := _COUNTED.fullmatch(text)) and self._is_member(counted):
            forward = scale.counts_from_first(verb)
            if counted["nth"] or counted["place"]:
                place = ORDINALS.get(counted["nth"] or "") or _number(counted["place"])
                return self._at(name, place, forward)
            back = ORDINALS.get(counted["back"], 2) if counted["back"] else 1 + bool(counted["but"])
            return self._at(name, back, not forward)
        if best := _SUPERLATIVE.fullmatch(text):
            word = comparative(best["word"] or "")
            if best["noun"] and not self._is_member(best) and base_form(verb) == "have":
                scale.note_measured(best["noun"])
                verb = "be"
            elif not self._is_member(best):
                return None
            elif word and not best["noun"]:
                scale.note_measured(None)
            if word or best["degree"]:
                return self._at(name, ORDINALS.get(best["nth"], 1), self._toward(best, word, verb))
        return None

    def _is_member(self, match: re.Match[str]) -> bool:
        return not match["noun"] or singular(match["noun"]) in self._nouns

    def _toward(self, match: re.Match[str], word: str | None, verb: str) -> bool:
        more = match["degree"] not in ("less", "fewer", "least", "fewest")
        return self._scale.toward_first(word or match["quality"] or "", verb) == more

    def _at(self, name: str, place: int, from_first: bool) -> Formula:
        if not 1 <= place <= len(self.names):
            raise UnclearError
        self.absolute = True
        return Atom("=", (name, str(place if from_first else len(self.names) + 1 - place)))

    def _versus(self, name: str, whom: str, earlier: bool, gap: int | None) -> Formula | None:
        def said(other: str) -> Formula:
            return _before(name, other, gap) if earlier else _before(other, name, gap)

        if "@" in whom:
            return self._each(tuple(whom.split()), said)
        return conjunction(said(other) for other in self.names if other != name)

    def _apart(self, first: str, second: str, gap: int) -> Formula:
        self.absolute = self.adjacent = True
        return disjunction([_before(first, second, gap), _before(second, first, gap)])


def _before(first: str, second: str, gap: int | None) -> Formula:
    if gap is None:
        return Atom("<", (first, second))
    return Atom("=", (Application("+", (first, str(gap))), second))
