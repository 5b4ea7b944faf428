"""A small pattern language for phrases, matched against tokens.

word          itself, in any spelling that `words.tokenise` makes the same
(a b | c)     either
item?         optional
@name         a phrase from `vocabulary.MACROS`
{n}  {n*n}    a number, which states that the formula has this value
{0..n-1}      a range as people write it: "0 to 7", "0, 1, ..., 7", "between 0 and 7"
{closed=1}    no text; states a fact
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from quod.tools.constraints.reading.vocabulary import MACROS
from quod.tools.constraints.reading.words import Token, tokenise

Fact = tuple[str, int]
Facts = tuple[Fact, ...]
Matches = Iterator[tuple[int, Facts]]

_PIECE = re.compile(r"\{[^{}]*\}|[()|?]|[^\s(){}|?]+")


@dataclass(frozen=True, slots=True)
class Words:
    tokens: tuple[Token, ...]

    def match(self, text: tuple[Token, ...], at: int) -> Matches:
        if text[at : at + len(self.tokens)] == self.tokens:
            yield at + len(self.tokens), ()


@dataclass(frozen=True, slots=True)
class Number:
    formula: str

    def match(self, text: tuple[Token, ...], at: int) -> Matches:
        if at < len(text) and isinstance(value := text[at], int):
            yield at + 1, ((self.formula, value),)


@dataclass(frozen=True, slots=True)
class Stated:
    fact: Fact

    def match(self, text: tuple[Token, ...], at: int) -> Matches:
        yield at, (self.fact,)


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple[tuple["Phrase", ...], ...]

    def match(self, text: tuple[Token, ...], at: int) -> Matches:
        for items in self.options:
            reached: Sequence[tuple[int, Facts]] = ((at, ()),)
            for item in items:
                reached = [
                    (end, facts + more)
                    for start, facts in reached
                    for end, more in item.match(text, start)
                ]
                if not reached:
                    break
            yield from reached


Phrase = Words | Number | Stated | Either


@cache
def compile_phrase(source: str) -> Phrase:
    pieces = _PIECE.findall(source)[::-1]
    phrase = _either(pieces)
    assert not pieces, f"unbalanced brackets in {source!r}"
    return phrase


def _either(pieces: list[str]) -> Either:
    options: list[list[Phrase]] = [[]]
    while pieces and pieces[-1] != ")":
        piece = pieces.pop()
        if piece == "|":
            options.append([])
        elif piece == "?":
            options[-1].append(Either(((options[-1].pop(),), ())))
        elif piece == "(":
            options[-1].append(_either(pieces))
            pieces.pop()
        else:
            options[-1].append(_atom(piece))
    return Either(tuple(map(tuple, options)))


@cache
def _atom(piece: str) -> Phrase:
    if piece.startswith("@"):
        return compile_phrase(MACROS[piece[1:]])
    if not piece.startswith("{"):
        return Words(tuple(tokenise(piece)))
    inside = piece[1:-1]
    if ".." in inside:
        return compile_phrase(_range(*inside.split("..")))
    if "=" in inside:
        name, value = inside.split("=")
        return Stated((name, int(value)))
    return Number(inside)


def _range(low: str, high: str) -> str:
    first, second, third = (
        str(int(low) + step) if low.isdigit() else f"{{{low}+{step}}}" for step in range(3)
    )
    if not low.isdigit():
        first = f"{{{low}}}"
    return (
        f"(from | in)? {first} ({second} {third}?)? (to | up to | -) {{{high}}} inclusive?"
        f" | between {first} and {{{high}}} inclusive?"
    )


def openings(phrase: Phrase) -> tuple[set[Token | None], bool]:
    """The tokens that can begin the phrase, None for any number, and whether it can be empty."""
    if isinstance(phrase, Words):
        return set(phrase.tokens[:1]), not phrase.tokens
    if isinstance(phrase, Stated):
        return set(), True
    if not isinstance(phrase, Either):
        return {None}, False
    found: set[Token | None] = set()
    empty = False
    for items in phrase.options:
        for item in items:
            first, skippable = openings(item)
            found |= first
            if not skippable:
                break
        else:
            empty = True
    return found, empty
