"""What `given` and `where` say about the unknowns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import combinations

from quod.notation.tree import (
    COMPARISONS,
    STATEMENTS,
    Node,
    conjuncts,
    free_symbols,
    node,
    number,
    substitute,
    symbol,
)
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.splitting import split_list

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}  # each order with its sides swapped

_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
_SIGNS |= {"nonzero": "!="}
_NOUNS = {"integer": "integer", "whole": "integer", "natural": "integer", "prime": "prime"}
_NOUNS |= {"real": "real", "complex": "complex", "rational": "rational"}
_NAMED_SETS = {"Reals": "real", "Integers": "integer", "Rationals": "rational"}
_NAMED_SETS |= {"Complexes": "complex", "R": "real", "Z": "integer", "Q": "rational"}
_NAMED_SETS |= {"C": "complex", "N": "natural"}
_WORD = "|".join([*_SIGNS, *_NOUNS, "distinct", "odd", "even", "number"]).replace("non", "non-?")
KIND_OF_NUMBER = rf"(?:{_WORD})s?(?:\s+(?:{_WORD})s?){{0,4}}"
_DECLARATION = re.compile(rf"(\S+)\s+(?:(?:is|are)\s+)?(?:an?\s+)?({KIND_OF_NUMBER})", re.I)
_FOR_ALL = re.compile(r"(.*\S)\s+for\s+(?:all|every)\s+(\S+)", re.I | re.S)
_ROOTS = re.compile(r"(\S+)\s+(?:are\s+)?(?:the\s+)?roots\s+of\s+(.+)", re.I | re.S)
_BELOW = r" ?(?:<=?|≤|\\leq?) ?"
_SHARED_BOUNDS = re.compile(
    rf"(?:^|(?<=, ))(?P<low>-?[\d.]{{1,20}}{_BELOW})"
    r"(?P<names>[a-z](?:_?\d)?(?:, ?[a-z](?:_?\d)?){1,20})"
    rf"(?P<high>{_BELOW}-?[\d.]{{1,20}})(?=,|$)"
)
_NARROWEST_FIRST = ["prime", "integer", "rational", "real", "complex"]


@dataclass
class Conditions:
    relations: list[Node] = field(default_factory=list)
    domains: dict[str, str] = field(default_factory=dict)  # prime, integer, rational, real, complex
    identities: list[tuple[Node, str]] = field(default_factory=list)  # each holds for all of a name
    roots: list[tuple[list[str], Node]] = field(default_factory=list)  # names for all the roots
    assumptions: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.relations or self.domains or self.identities or self.roots)

    def copy(self) -> "Conditions":
        return Conditions(
            [*self.relations],
            {**self.domains},
            [*self.identities],
            [*self.roots],
            [*self.assumptions],
        )

    def declare(self, names: Iterable[str], kind: str) -> None:
        """Record a phrase such as `distinct positive integers`."""
        words = [word.removesuffix("s") for word in kind.lower().replace("-", "").split()]
        unknowns = [symbol(name) for name in names]
        for word in words:
            if word == "distinct":
                self.relations += [node("!=", *pair) for pair in combinations(unknowns, 2)]
            for unknown in unknowns:
                self._declare(unknown, word)
        for word, meaning in (("natural", "start at 1"), ("whole", "start at 0")):
            if word in words:
                self.assumptions.append(f"The {word} numbers {meaning}.")

    def _declare(self, unknown: Node, word: str) -> None:
        domain = _NOUNS.get(word)
        if sign := _SIGNS.get(word) or {"natural": ">", "whole": ">=", "prime": ">"}.get(word):
            self.relations.append(node(sign, unknown, number(0)))
        if word in ("odd", "even"):
            self.relations.append(node("congruent", unknown, number(int(word == "odd")), number(2)))
            domain = "integer"
        if domain:
            known = self.domains.get(unknown.text, domain)
            self.domains[unknown.text] = min(domain, known, key=_NARROWEST_FIRST.index)

    def read(self, text: str, parse: Callable[[str], Node]) -> None:
        """Add a list of conditions. In `x, y > 0`, bare names share what follows them."""
        waiting: list[str] = []
        for piece in split_list(self._with_shared_bounds(text)):
            if declared := _DECLARATION.fullmatch(piece):
                self.declare([*waiting, _name(parse(declared[1]))], declared[2])
            elif roots := _ROOTS.fullmatch(piece):
                self.roots.append(([*waiting, _name(parse(roots[1]))], parse(roots[2])))
            elif (identity := _FOR_ALL.fullmatch(piece)) and not waiting:
                self.identities.append((parse(identity[1]), _name(parse(identity[2]))))
            elif (tree := parse(piece)).head == "symbol":
                waiting.append(tree.text)
                continue
            else:
                self._add(tree, waiting)
            waiting = []
        if waiting:
            raise UnreadableError(f"Nothing is said about {waiting[0]}.")

    def _with_shared_bounds(self, text: str) -> str:
        """`0 <= x, y <= 9` bounds both names on both sides."""

        def spread(found: re.Match[str]) -> str:
            names = re.split(", ?", found["names"])
            if len(set(names)) < len(names):
                return found[0]
            self.assumptions.append(f"The bounds of {found[0]} apply to each of the names.")
            return ", ".join(f"{found['low']}{name}{found['high']}" for name in names)

        return _SHARED_BOUNDS.sub(spread, text)

    def _add(self, tree: Node, sharing: list[str]) -> None:
        if sharing:
            if tree.head not in (COMPARISONS - {"="}) | {"in"}:
                raise UnreadableError(f"Nothing is said about {sharing[0]}.")
            for name in sharing:
                self._add(substitute(tree, {_name(tree.args[0]): symbol(name)}), [])
        for part in conjuncts(tree):
            if part.head not in STATEMENTS:
                raise UnreadableError("A condition must be an equation or an inequality.")
            if part.head == "in" and part.args[1].text in _NAMED_SETS:
                self.declare([_name(part.args[0])], _NAMED_SETS[part.args[1].text])
            else:
                self.relations.append(part)

    def take_assignments(self, keep: Iterable[str] = ()) -> dict[str, Node]:
        """Remove each `a = 5`, put the value into the other relations, and return the values."""
        values: dict[str, Node] = {}
        while found := next((r for r in self.relations if self._assigns(r, keep)), None):
            self.relations.remove(found)
            value = {found.args[0].text: found.args[1]}
            self.relations = [substitute(relation, value) for relation in self.relations]
            self.identities = [(substitute(tree, value), name) for tree, name in self.identities]
            self.roots = [(names, substitute(tree, value)) for names, tree in self.roots]
            values |= value
        return values

    def _assigns(self, relation: Node, keep: Iterable[str]) -> bool:
        if relation.head != "=" or relation.args[0].head != "symbol":
            return False
        name, value = relation.args[0].text, relation.args[1]
        named = [root for names, _ in self.roots for root in names]
        if name in keep or name in self.domains or name in named or has_plus_minus(value):
            return False
        return not free_symbols(value)


def has_plus_minus(tree: Node) -> bool:
    return tree.head == "plusminus" or any(map(has_plus_minus, tree.args))


def _name(tree: Node) -> str:
    if tree.head != "symbol":
        raise UnreadableError("A variable's name is needed here.")
    return tree.text
