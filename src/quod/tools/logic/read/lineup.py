"""Finds who or what an ordering puzzle is about, and which sentences only set the scene."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from quod.tools.logic.limits import limit_names
from quod.tools.logic.read.connectives import UnclearError
from quod.tools.logic.read.places import ORDINALS, SETTINGS
from quod.tools.logic.read.scales import comparative, is_direction
from quod.tools.logic.read.sentences import Words, unquoted, words_of
from quod.tools.logic.read.words import (
    COMMON_VERBS,
    FUNCTION_WORDS,
    NUMBERS,
    base_form,
    is_name,
    is_open,
    singular,
    word_set,
)

_ARTICLES = ("a", "an", "the")
# A sentence with one of these may constrain the order, so it is never passed over.
_ORDER_WORDS = word_set(
    "than not never next beside adjacent between middle together apart tie tied ties same"
    " equal circle circular round around ring table opposite facing face faces rows grid some"
    " other others including among several many only if unless either neither or but except"
    " alternate alternately alphabetical alphabetically sorted ascending descending increasing"
    " decreasing respectively that this won lost beat most least more less immediately"
    " directly somewhere just far extreme centre center empty vacant ends reverse reversed turn"
    " corner corners square rectangle rectangular triangle carousel wheel loop strangers crowd"
    " twins who whom whose when while because so"
)
_HARMLESS = re.compile(
    r"\b(?:(?:numbered |arranged )?from left to right|side by side|next to each other"
    r"|one (?:after|behind) (?:another|the other)|on top of (?:each other|one another)"
    r"|(?:with |there (?:are|were) )?no ties|nobody tied|no two \w+ (?:are|have|had) the same \w+"
    r"|not necessarily in (?:that|this) order|in some order|numbered 1 (?:to|through) \d+"
    r"|facing north)\b",
    re.IGNORECASE,
)
_AMONG = re.compile(r"(?:Among|Of) ((?:\w+ \w+ )?[A-Z]\w*(?:, [A-Z]\w*)+,? and [A-Z]\w*), (.+)")
_SCENE_WORDS = word_set(
    "the a an all each they their are is were have has of in on at and within following these"
    " there statement clue fact paragraph information logically consistent true different"
    " distinct height age weight price size score time speed row line queue shelf order fixed"
    " arranged sit sitting stand standing seated here we you know given about below"
)
_BEFORE_A_NAME = word_set(
    "than of before after behind above below to beside between and but or nor if then either"
    " neither both unless under over beat , ; while"
)

_NOT_IN_A_NAME = "|".join(sorted(FUNCTION_WORDS | {"sit", "sat", "stand", "stood", "lie"}))
_LISTS = [  # what comes before the list, one member, and what comes after the list
    (r"[:(—–] ", r"[\w-]+(?: (?!and\b)[\w-]+){0,3}", r"(?= [)—–]|$)"),
    (r"\b", r"[A-Z]\w*(?: [A-Z]\w*)?", r"\b"),
    (r"\b", rf"(?:[Aa]n?|[Tt]he)(?: (?!(?:{_NOT_IN_A_NAME})\b)[a-z][\w-]*){{1,3}}", r"\b"),
]


@dataclass
class Lineup:
    names: list[str] = field(default_factory=list)  # as they are shown
    declared: bool = False
    scene: list[str] = field(default_factory=list)
    nouns: set[str] = field(default_factory=lambda: {"one", "person"})  # what the members are
    _aliases: dict[Words, int] = field(default_factory=dict)

    def add(self, words: Words) -> None:
        article = words[0].lower() in _ARTICLES and len(words) > 1
        core = words[article:]
        if _key(core) not in self._aliases:
            self._aliases[_key(core)] = len(self.names)
            self.names.append(" ".join(("the",) * article + core))
        limit_names(self.names)

    def add_short_forms(self) -> None:
        """In "a red, a green and a blue book", "the red book" is the first."""
        keys = list(self._aliases)
        last = keys[-1][-1]
        if len(keys[-1]) > 1 and all(key[-1] == last or len(key) == 1 for key in keys):
            self.nouns.add(last)
        for key in keys:
            short = key[:-1] if len(key) > 1 and key[-1] in self.nouns else key
            for noun in self.nouns:
                for alias in ((*short, noun), (noun, *short), short):
                    self._aliases.setdefault(alias, self._aliases[key])

    def marked(self, text: str) -> Words:
        """The words in lower case, with @0, @1... for the members."""
        words, found, at = words_of(text), [], 0
        while at < len(words):
            for size in range(min(5, len(words) - at), 0, -1):
                piece = words[at : at + size]
                article = size > 1 and piece[0].lower() in _ARTICLES
                if (index := self._aliases.get(_key(piece[article:]))) is not None:
                    found.append(f"@{index}")
                    at += size
                    break
            else:
                found += words[at].lower().split("-") if words[at] != "-" else ["-"]
                at += 1
        return tuple(found)


def _key(words: Words) -> Words:
    return tuple(word if len(word) == 1 else word.lower() for word in words)


def find_lineup(sentences: list[str]) -> tuple[Lineup, list[str]]:
    """The members, and the sentences that are clues. Raises UnclearError."""
    lineup, clues, counts = Lineup(), [], set()
    among = _AMONG.fullmatch(sentences[0])
    for sentence in [*among.groups(), *sentences[1:]] if among else sentences:
        words = words_of(_HARMLESS.sub("", sentence))
        if not words and len(sentence) > 80:
            raise UnclearError
        lowered = [word.lower() for word in words]
        if any(map(_bears_on_order, lowered)):
            clues.append(sentence)
            continue
        numbers = [n for n, word in enumerate(lowered) if word in NUMBERS or word.isdecimal()]
        members = _listed(words)
        known = all(
            w in _SCENE_WORDS or singular(w) in _SCENE_WORDS or not w.isalpha() for w in lowered
        )
        if members and not lineup.declared and not clues:
            lineup.declared = True
            for member in members:
                lineup.add(member)
            counts.add(len(members))
            marked = [word for word in lineup.marked(sentence) if word[0] == "@"]
            if len(set(marked)) < len(marked) and is_name(members[0][0]) and "A" not in words:
                raise UnclearError  # it says more of one of them
            if re.search(r"\b(?:with|against) [A-Z]", sentence) and not any(
                before in ("with", "against") and word[0] == "@"
                for before, word in pairwise(lineup.marked(sentence))
            ):
                raise UnclearError  # someone outside the list takes part
        elif not known and (not numbers or clues or any(map(is_name, words[1:]))):
            clues.append(sentence)
            continue
        lineup.scene.append(sentence)
        for n in numbers:
            counts.add(NUMBERS.get(lowered[n]) or int(lowered[n] if lowered[n].isdecimal() else 0))
            lineup.nouns.update(
                singular(word)
                for word in lowered[n + 1 : n + 3]
                if word[-1] == "s" and word not in FUNCTION_WORDS
            )
    if lineup.declared:
        lineup.add_short_forms()
    else:
        for clue in clues:
            for name in _mentioned(words_of(clue)):
                lineup.add(name)
        lineup.nouns.update(name.split()[-1] for name in lineup.names if name.count(" ") > 1)
    if len(lineup.names) < 2 or counts - {len(lineup.names)}:
        raise UnclearError
    lineup.declared |= bool(counts)
    return lineup, clues


def _bears_on_order(word: str) -> bool:
    return any(
        part in _ORDER_WORDS
        or part in ORDINALS
        or (is_direction(part) and part != "below")
        or (comparative(part) is not None and part not in ("contest", "forest", "harvest"))
        for part in word.split("-")
    )


def _is_content(word: str) -> bool:
    return is_open(word) and not _bears_on_order(word)


def _listed(words: Words) -> list[Words]:
    """The members that a sentence lists: after a colon, or as names, or each with its article."""
    text = unquoted(" ".join(words)).replace(" ,", ",")
    for before, item, after in _LISTS:
        items = rf"{item}(?:, {item})*(?:,? and|,) {item}"
        found = [match[1] for match in re.finditer(f"{before}({items}){after}", text)]
        if len(found) == 1 and (" and " in found[0] or found[0].count(",") > 1):
            return [tuple(member.split()) for member in re.split(r",? and |, ", found[0])]
    return []


def _mentioned(words: Words) -> list[Words]:
    """Without a list, a member is whatever stands where a clue has its subject or its object."""
    found, at = [], 0
    while at < len(words):
        start, first = at, words[at].lower()
        last_word = at == len(words) - 1 and is_name(words[at])  # "the oldest is Ann"
        if at and words[at - 1].lower() not in _BEFORE_A_NAME and not last_word:
            at += 1
            continue
        letter = words[at] == "A" and not (at == 0 and _is_noun(words[1:2]))
        if first in _ARTICLES and not letter:
            after = words[at + 1].lower() if at + 1 < len(words) else ","
            at += 1 + (_is_content(after) and after not in SETTINGS)
            while at > start + 1 and _is_noun(words[at : at + 1]):
                at += 1
            named = at > start + 1
        elif letter or _is_content(first):
            at += 1
            while at < len(words) and (is_name(words[at]) or words[at].isdecimal()):
                at += 1
            named = is_name(words[start]) or _is_noun(words[start : start + 1])
        else:
            named = False
        found += [words[start:at]] if named else []
        at = max(at, start + 1)
    return found


def _is_noun(words: Words) -> bool:
    word = words[0] if words else ","
    if is_name(word):
        return True
    verb = base_form(word) in COMMON_VERBS or (word.endswith("ed") and len(word) > 4)
    return _is_content(word) and word not in SETTINGS and not verb
