"""A small engine that finds every way in which a grammar of phrases covers some tokens.

A rule's pattern is made of words (`root~` takes a plural too), `(one|another)`, `[optional]`,
`{category}`, whose meaning is passed to the rule's action, and `<category>`, whose meaning is not.
`<!category>` matches only where that category does not, and `<pause>` only where a clause may
begin: at the start or after punctuation. A rule may begin with its own category. Commas are not
tokens, and nor is the word "the".
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from quod.notation import Node, Scope, parse
from quod.notation.tree import rewrite
from quod.tools.algebra import registry

MAX_STEPS = 60_000

Action = Callable[..., Any]
Matches = list[tuple[int, tuple[Any, ...]]]
_PATTERN_PIECE = re.compile(r"\{\w+\}|<!?\w+>|[a-z.%]+~?|[][()|]")
_PLACES = "ABCDEFG"


class TooAmbiguousError(Exception):
    """The text has too many partial readings to list."""


@dataclass(frozen=True)
class Formula:
    tree: Node
    loose: bool = False  # an unbracketed sum of numbers, which a word before it may not cover


Token = str | Formula


@dataclass(frozen=True)
class _Category:
    name: str
    kept: bool


@dataclass(frozen=True)
class _Choice:
    options: tuple[tuple["_Element", ...], ...]
    padding: tuple[tuple[None, ...], ...]  # so that every option gives as many meanings


_Element = frozenset[str] | _Category | _Choice


@dataclass
class _Rule:
    pattern: str
    action: Action

    @cached_property
    def elements(self) -> tuple[_Element, ...]:
        return _options(iter(_PATTERN_PIECE.findall(self.pattern)))[0]


_RULES: dict[str, list[_Rule]] = defaultdict(list)
_EXTENSIONS: dict[str, list[_Rule]] = defaultdict(list)
_TERMINALS: dict[str, Callable[[Token], Any]] = {}
LEXICON: set[str] = set()


def rule(category: str, pattern: str, meaning: Action | Node | str | None = None) -> None:
    """`meaning` is a function of the pattern's meanings, which may return None to refuse them; or
    a tree; or a formula in which A, B, ... stand for them. By default it is the first of them.
    """
    for word in re.findall(r"(?<![{<!\w])[a-z]+~?", pattern):
        LEXICON.update(_forms(word))
    own = f"{{{category}}}"
    table = _EXTENSIONS if pattern.startswith(own) else _RULES
    table[category].append(_Rule(pattern.removeprefix(own), _action(meaning)))


def phrase(category: str, *patterns: str) -> Callable[[Action], Action]:
    """`rule` as a decorator."""

    def register(action: Action) -> Action:
        for pattern in patterns:
            rule(category, pattern, action)
        return action

    return register


def terminal(category: str, meaning: Callable[[Token], Any]) -> None:
    """A category of single tokens: those for which `meaning` is not None."""
    _TERMINALS[category] = meaning


def missing_categories() -> set[str]:
    """Categories that some pattern uses and no rule defines: a slip in the grammar."""
    patterns = " ".join(
        r.pattern for table in (_RULES, _EXTENSIONS) for rules in table.values() for r in rules
    )
    defined = {name for name, rules in _RULES.items() if rules} | {*_TERMINALS, "pause"}
    return set(re.findall(r"[{<]!?(\w+)", patterns)) - defined


def formula(text: str, *parts: Node) -> Node:
    places = dict(zip(_PLACES, parts, strict=False))
    return rewrite(_template(text), lambda p: places.get(p.text, p) if p.head == "symbol" else p)


@cache
def _template(text: str) -> Node:
    registry.load_functions(text)
    return parse(text, Scope(variables=(*_PLACES, "it"))).tree


def _action(meaning: Action | Node | str | None) -> Action:
    if meaning is None:
        return lambda *parts: parts[0] if parts else True
    if isinstance(meaning, Node):
        return lambda *_: meaning
    if isinstance(meaning, str):
        return lambda *parts: formula(meaning, *parts)
    return meaning


def _forms(word: str) -> frozenset[str]:
    if word == "a":
        return frozenset({"a", "an", "A"})
    return frozenset({word[:-1], f"{word[:-1]}s"} if word.endswith("~") else {word})


def _options(pieces: Iterator[str]) -> list[tuple[_Element, ...]]:
    options: list[list[_Element]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append([])
        elif piece in "([":
            options[-1].append(_choice(_options(pieces) + [()] * (piece == "[")))
        elif piece[0] in "{<":
            options[-1].append(_Category(piece[1:-1], piece[0] == "{"))
        else:
            options[-1].append(_forms(piece))
    return [tuple(option) for option in options]


def _choice(options: list[tuple[_Element, ...]]) -> _Element:
    single = [o[0] for o in options if len(o) == 1 and isinstance(o[0], frozenset)]
    if len(single) == len(options):
        return frozenset().union(*single)
    counts = [sum(map(_meanings_in, option)) for option in options]
    return _Choice(tuple(options), tuple((None,) * (max(counts) - count) for count in counts))


def _meanings_in(element: _Element) -> int:
    if isinstance(element, _Choice):
        return sum(map(_meanings_in, element.options[0])) + len(element.padding[0])
    return int(isinstance(element, _Category) and element.kept)


class Chart:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens: list[Token] = []
        self._pauses = {0}
        for token in tokens:
            self._tokens += [token] * (token != ",")
            if token in (",", "."):
                self._pauses.add(len(self._tokens))
        self._words = [token if isinstance(token, str) else "" for token in self._tokens] + [""]
        self._found: dict[tuple[str, int], list[tuple[int, Any]]] = {}
        self._steps = 0

    def whole(self, category: str) -> list[Any]:
        """The meanings of the category that account for every token."""
        return [meaning for end, meaning in self._spans(category, 0) if end == len(self._tokens)]

    def _spans(self, category: str, start: int) -> list[tuple[int, Any]]:
        if (known := self._found.get((category, start))) is not None:
            return known
        found = self._found[category, start] = []
        if start == len(self._tokens):
            return found
        if category in _TERMINALS:
            meaning = _TERMINALS[category](self._tokens[start])
            found += [] if meaning is None else [(start + 1, meaning)]
        seen = set(found)

        def apply(rules: list[_Rule], position: int, earlier: tuple[Any, ...]) -> None:
            for entry in rules:
                for end, parts in self._match(entry.elements, [(position, earlier)]):
                    self._steps += 1
                    if self._steps > MAX_STEPS:
                        raise TooAmbiguousError
                    span = end, entry.action(*parts)
                    if end > position and span[1] is not None and span not in seen:
                        seen.add(span)
                        found.append(span)

        apply(_RULES[category], start, ())
        for end, meaning in found:  # which grows as it is walked
            apply(_EXTENSIONS[category], end, (meaning,))
        return found

    def _match(self, elements: tuple[_Element, ...], matches: Matches) -> Matches:
        for element in elements:
            if isinstance(element, frozenset):
                matches = [(at + 1, parts) for at, parts in matches if self._words[at] in element]
            elif isinstance(element, _Category) and element.name == "pause":
                matches = [match for match in matches if match[0] in self._pauses]
            elif isinstance(element, _Category) and element.name[0] == "!":
                matches = [m for m in matches if not self._spans(element.name[1:], m[0])]
            elif isinstance(element, _Category):
                matches = [
                    (end, (*parts, meaning) if element.kept else parts)
                    for at, parts in matches
                    for end, meaning in self._spans(element.name, at)
                ]
            else:
                matches = [
                    (end, parts + padding)
                    for option, padding in zip(element.options, element.padding, strict=True)
                    for end, parts in self._match(option, matches)
                ]
            if not matches:
                break
        return matches
