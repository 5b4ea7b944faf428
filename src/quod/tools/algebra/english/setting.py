"""What a problem gives: its definitions, relations and identities."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from quod.notation.definitions import Definition, expand
from quod.notation.tree import (
    Node,
    conjuncts,
    free_symbols,
    fresh_symbol,
    joined,
    node,
    number,
    rewrite,
    substitute,
    symbol,
    value_of,
    walk,
)
from quod.tools.algebra.english.engine import formula
from quod.tools.algebra.english.meaning import (
    IT,
    THAT_EQUATION,
    THEM,
    TRUE,
    UNNAMED,
    DeclinedError,
    about,
    both,
    each,
    has,
    owned,
)
from quod.tools.algebra.english.polynomials import MAX_DEGREE, coefficients, degree_bound

_LARGEST_PARTY = 30


@dataclass
class Setting:
    taken: set[str]
    earlier: Collection[str]  # names that earlier problems defined
    relations: list[Node] = field(default_factory=list)
    facts: list[Node] = field(default_factory=list)
    styles: list[Node] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    identities: list[tuple[Node, str]] = field(default_factory=list)
    roots: list[tuple[tuple[Node, ...], Node]] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    def fresh(self, preferred: str) -> Node:
        name = fresh_symbol(self.taken, preferred)
        self.taken.add(name.text)
        return name

    def numbered(self, stem: str, count: int) -> tuple[Node, ...]:
        while any(name.startswith(f"{stem}_") for name in self.taken):
            stem = self.fresh("rsuvw").text[0]
        names = [f"{stem}_{place}" for place in range(1, count + 1)]
        self.taken.update(names)
        return tuple(map(symbol, names))

    def lift(self, tree: Node) -> Node:
        """The tree less the facts that its phrases brought along, which are added here."""

        def take(part: Node) -> Node:
            if part.head != "with":
                return part
            for said in part.args[1:]:
                self._file(said)
            return part.args[0]

        return rewrite(tree, take)

    def add(self, statement: Node) -> None:
        self._file(self.lift(statement))

    def _file(self, statement: Node) -> None:
        for part in conjuncts(statement):
            shelf = {"fact": self.facts, "style": self.styles}.get(part.head, self.relations)
            if part != TRUE and part not in shelf:
                shelf.append(part)

    def take_facts(self, name: str) -> list[Node]:
        found = [fact for fact in self.facts if fact.text == name]
        self.facts = [fact for fact in self.facts if fact.text != name]
        return found

    def assignments(self, closed: bool = True) -> dict[str, Node]:
        """The value of each name that a relation sets, with other such names put in."""
        values: dict[str, Node] = {}
        for _ in range(len(self.relations)):
            before = len(values)
            for relation in self.relations:
                if relation.head != "=" or relation.args[0].head != "symbol":
                    continue
                name, value = relation.args[0].text, substitute(relation.args[1], values)
                unknowns = unbound(value)
                if name not in values and name not in unknowns and not (closed and unknowns):
                    values = {key: substitute(old, {name: value}) for key, old in values.items()}
                    values[name] = value
            if len(values) == before:
                break
        return values

    def inlined(self, tree: Node) -> Node:
        return substitute(expand(tree, self.definitions), self.assignments())

    def gather_definitions(self) -> None:
        for fact in self.take_facts("polynomial"):
            self._unknown_polynomial(*fact.args)
        self._join_pieces()
        for relation in list(self.relations):
            if relation.head == "=" and self._define(*relation.args):
                self.relations.remove(relation)

    def _define(self, left: Node, body: Node) -> bool:
        name = left.text
        if left.head != "apply" or name in self.definitions:
            return False
        params = free_symbols(left)
        if any(
            p.head in ("apply", "prime") and name in (p.text, p.args[0].text) for p in walk(body)
        ):
            return False
        if not set(params) & set(free_symbols(body)):
            return False
        if left.args != tuple(map(symbol, params)):
            if (
                len(params) != 1
                or len(left.args) != 1
                or degree_bound(left.args[0], symbol(params[0])) != 1
            ):
                return False
            # f(2x + 1) = ... defines f as well.
            slope, offset = coefficients(left.args[0], symbol(params[0]))
            body = substitute(
                body, {params[0]: formula("(A - B)/C", symbol(params[0]), offset, slope)}
            )
        self.definitions[name] = Definition(tuple(params), body)
        return True

    def _join_pieces(self) -> None:
        pieces = self.take_facts("piece")
        for head in dict.fromkeys(piece.args[0].args[0] for piece in pieces):
            own = [piece.args for piece in pieces if piece.args[0].args[0] == head]
            if len(own) < 2:
                raise DeclinedError
            cases = (node("tuple", equation.args[1], condition) for equation, condition in own)
            self.relations.append(node("=", head, node("cases", *cases)))

    def _unknown_polynomial(self, name: Node, degree: Node, leading: Node | None = None) -> None:
        if name.head not in ("symbol", "apply") or not 0 < value_of(degree) <= MAX_DEGREE:
            raise DeclinedError
        x, top = symbol("x"), int(value_of(degree))
        unknowns = self.numbered("c", top + (leading is None))
        powers = [node("pow", x, number(power)) if power > 1 else x for power in range(1, top + 1)]
        terms = [
            unknowns[0],
            *(node("mul", c, power) for c, power in zip(unknowns[1:], powers, strict=False)),
        ]
        terms += powers[-1:] * (leading is not None)
        self.definitions[name.text] = Definition(("x",), joined("add", terms[::-1]))


def unbound(tree: Node) -> list[str]:
    """Free symbols, less those that a set's or a collection's own element binds."""
    if tree.head in ("such_that", "group"):
        own = free_symbols(tree.args[0])
        inner = [name for arg in tree.args[1:] for name in unbound(arg) if name not in (*own, "it")]
        return [] if tree.head == "such_that" else list(dict.fromkeys(inner))
    if not any(part.head in ("such_that", "group") for part in walk(tree)):
        return free_symbols(tree)
    return list(dict.fromkeys(name for arg in tree.args for name in unbound(arg)))


def settle(parts: Iterable[Node], earlier: Collection[str]) -> tuple[Setting, Node]:
    """Sort a problem's parts into its setting and its question."""
    whole = node("items", *parts)
    setting = Setting({part.text for part in walk(whole)} | set(earlier), earlier)
    if not any(part.text == "indefinite" for part in walk(whole)):
        whole = rewrite(whole, _own_number)
    if UNNAMED in walk(whole):
        unknown = setting.fresh("xnkm")
        whole = rewrite(owned(whole, unknown), lambda part: unknown if part == UNNAMED else part)
    whole = _name_party(_recall_equation(whole), setting)
    questions = []
    for part in whole.args:
        if part.head == "ask":
            questions.append(setting.lift(part))
        else:
            setting.add(part)
    return setting, questions[0]


def _recall_equation(whole: Node) -> Node:
    """Move the problem's one statement to the place that refers to it."""
    if THAT_EQUATION not in walk(whole):
        return whole
    said = [part for part in whole.args if part.head not in ("ask", "style")]
    equations = [part for part in said if part.head == "="]
    if not said or THAT_EQUATION in walk(both(*said)) or has(both(*said), "fact", "apply"):
        raise DeclinedError
    if len(free_symbols(both(*said))) != 1 or (equations and len(said) > 1):
        raise DeclinedError
    rest = node("items", *(part for part in whole.args if part not in said))
    return rewrite(rest, lambda part: both(*said) if part == THAT_EQUATION else part)


def _own_number(part: Node) -> Node:
    """In "the largest integer for which half of that integer is ...", it is the group's."""
    if part.head != "group" or part.args[0] != IT:
        return part
    return rewrite(part, lambda inner: IT if inner == UNNAMED else inner)


def _name_party(whole: Node, setting: Setting) -> Node:
    """Give names, in rising order, to the "two integers" that a problem introduces."""
    parties = sorted(
        {part for part in walk(whole) if part.head == "party"}, key=lambda p: -len(repr(p))
    )
    if not parties:
        if THEM in walk(whole):
            raise DeclinedError
        return whole
    count, kind = parties[0].args
    said = {part for part in kind.args[1:] if part.head != "mark"}
    repeated = all(
        p.args[0] == count and {c for c in p.args[1].args[1:] if c.head != "mark"} <= said
        for p in parties
    )
    if not repeated or value_of(count) > _LARGEST_PARTY:
        raise DeclinedError
    size = int(value_of(count))
    if parties[0].text:
        names = _consecutive(setting, size, said)
    else:
        names = tuple(setting.fresh("xyzuvw") for _ in range(size))
        setting.add(
            both(
                *(node("<=", *pair) for pair in pairwise(names)),
                each(both(*sorted(said, key=repr)), names),
            )
        )

    def name(part: Node) -> Node:
        if part.head in ("party", "them"):
            return Node("items", names, "rising")
        if part.head == "member" and parties[0].text and value_of(part.args[1]) <= size:
            return names[int(value_of(part.args[1])) - 1]
        if part.head == "of each":
            return each(part.args[1].args[1], names)
        return node("tuple", *names) if part.head == "members" else part

    return rewrite(whole, name)


def _consecutive(setting: Setting, size: int, said: set[Node]) -> tuple[Node, ...]:
    parity = {formula("2 divides it"), formula("it ≡ 1 (mod 2)")}
    if any(
        part.head not in (">", ">=", "<", "<=") and part not in {*parity, formula("it in Integers")}
        for part in said
    ):
        raise DeclinedError
    first, step = setting.fresh("nkm"), 2 if said & parity else 1
    names = (first, *(node("add", first, number(step * n)) for n in range(1, size)))
    setting.add(about(both(formula("it in Integers"), *sorted(said, key=repr)), first))
    setting.add(about(both(*(part for part in said if part.head in ("<", "<="))), names[-1]))
    return names
