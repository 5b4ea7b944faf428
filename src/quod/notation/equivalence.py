"""Whether two answers say the same: one rule for checks, options, votes and grading.

This can run for long, so call it inside a worker; elsewhere use `compare.same_answer`.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from quod.core.errors import InputError
from quod.notation import parse
from quod.notation.answer_text import AnswerText, tidy
from quod.notation.compare import compare_as_text
from quod.notation.equivalence_regions import same_region
from quod.notation.equivalence_values import constant_ratio, same_value
from quod.notation.tree import (
    COMPARISONS,
    STATEMENTS,
    Node,
    conjuncts,
    free_symbols,
    joined,
    node,
    rewrite,
    symbol,
    walk,
)

_UNORDERED = ("items", "set")
_SEQUENCES = ("items", "set", "tuple", "list")
_REGIONS = {"interval", "union", "intersection", "without", "such_that", "in"} | COMPARISONS - {"="}
_STRUCTURES = {*_SEQUENCES, *_REGIONS, *STATEMENTS, "matrix", "cases"}
_NAMES = ("symbol", "apply", "prime", "inverse", "index", "derivative")
_MIRRORED = {">": "<", ">=": "<="}
_MAX_SIGNS = 4
_ARGUMENT = r"((?:[^(),]|\([^()]*\))+)"
# How programs and contest papers write what the grammar knows in another form.
_RESPELLINGS = [
    (r"(?:≈|\\approx).*", ""),
    (r"^\( ?[A-E] ?\) (?=[\d\\-])", ""),
    (r",\s*(?:and|or)\b", ","),
    (r"^([^=<>≤≥]*,[^=<>≤≥]*) (?:and|or) ([^=<>≤≥]*)$", r"\1, \2"),
    (r"(?<![A-Za-z\\])I(?![A-Za-z_])|(?<=\d)j(?=\)?$)", "i"),
    (r"\bE(?=\*\*)", "e"),
    (r"(?i)^all real(?: number)?s$", r"\\mathbb{R}"),
    (r"^(\d+) ?: ?(\d+)$", r"\1/\2"),
    (r"^Matrix\((.*)\)$", r"\1"),
    (rf"^Eq\({_ARGUMENT},(.*)\)$", r"\1 = \2"),
    (r"\b(?:Rational|Fraction)\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
]
_NUMERAL = re.compile(r"(-?[0-9A-F]+(?:\.[0-9A-F]+)?) ?_ ?\{? ?(\d{1,2}) ?\}?")


def equivalent(first: str, second: str, *, strict: bool = False) -> bool:
    """Unless `strict`, one side may leave out what a question implies: %, °, a base or `+ C`."""
    one, other = tidy(first), tidy(second)
    if (verdict := compare_as_text(one, other)) is not None:
        return verdict
    numerals = [_NUMERAL.fullmatch(answer.text) for answer in (one, other)]
    if any(numeral and numeral[1][-1].isdigit() for numeral in numerals) and not strict:
        bases = {numeral[2] for numeral in numerals if numeral}
        digits = {n[1] if n else a.text for n, a in zip(numerals, (one, other), strict=True)}
        return len(bases) == len(digits) == 1
    left, right = _read(one), _read(other)
    if left is None or right is None:
        return _loose_text(one) == _loose_text(other)
    if _same(left, right):
        return True
    if "items" in (left.head, right.head) and (one.text.isdigit() or other.text.isdigit()):
        spaced = [text.replace(",", ", ") for text in (first, second)]  # 100,200 may be a list
        lists = [_read(tidy(text)) for text in spaced]
        return lists[0] is not None and lists[1] is not None and _same(lists[0], lists[1])
    return not strict and (_same_but_for_marks(left, right) or _same_but_for_marks(right, left))


def _read(answer: AnswerText) -> Node | None:
    text = answer.text
    for pattern, plain in _RESPELLINGS:
        text = re.sub(pattern, plain, text)
    try:
        return _normal(parse(text).tree)
    except InputError:
        return None


def _loose_text(answer: AnswerText) -> list[str]:
    """For what is not mathematics: the words and signs, whatever the case and spacing."""
    return re.findall(r"\d+(?:\.\d+)?|\w+|\S", answer.text.casefold())


def _same_but_for_marks(marked: Node, bare: Node) -> bool:
    marks = {"percent", "degrees"} - {part.head for part in walk(bare)}
    plain = rewrite(marked, lambda part: part.args[0] if part.head in marks else part)
    if plain.head == "add" and plain.args[-1] == symbol("C"):
        rest = joined("add", plain.args[:-1])
        names = free_symbols(rest) + free_symbols(bare)
        plain = rest if names and all(name.islower() for name in names) else plain
    if plain.head == "=" and not _states(bare) and _names_a_quantity(plain.args[0]):
        plain = plain if free_symbols(plain.args[1]) else plain.args[1]
    return plain != marked and _same(plain, bare)


def _names_a_quantity(tree: Node) -> bool:
    """`m + n` in `m + n = 831`. With x, y or z it would be a curve, and with one letter a task."""
    names = set(free_symbols(tree))
    return len(names) > 1 and names.isdisjoint("xyz")


def _normal(tree: Node) -> Node:
    """One form for the many ways to list values and to name them."""
    if tree.head in ("and", "or") and not any(arg.head in STATEMENTS for arg in tree.args):
        tree = Node("items", tree.args)
    if tree.head == "and" and (chain := _chain(tree)):
        return _normal(chain)
    if tree.head == "in" and tree.args[1].head == "set":
        tree = node("=", *tree.args)
    if tree.head == "matrix" and 1 in (len(tree.args), len(tree.args[0].args)):
        return Node("tuple", tuple(entry for row in tree.args for entry in row.args), "vector")
    if tree.head == "=":
        return _normal_equation(*tree.args)
    if tree.head in ("items", "or", "and", "set"):
        parts = [choice for arg in tree.args for choice in _sign_choices(arg)]
        tree = Node(tree.head, tuple(_normal(part) for part in parts))
        return _gather_values(tree) or tree
    choices = _sign_choices(tree)
    return tree if len(choices) == 1 else Node("items", tuple(choices))


def _normal_equation(left: Node, right: Node) -> Node:
    if left.head in ("tuple", "list") and right.head == left.head:
        if len(left.args) == len(right.args):
            return Node("items", tuple(map(_normal_equation, left.args, right.args)))
    elif not free_symbols(left) and right.head == "symbol":
        left, right = right, left
    elif not free_symbols(left) and not free_symbols(right) and same_value(left, right):
        return right
    return node("=", left, _normal(right))


def _chain(tree: Node) -> Node | None:
    """`x = 6/2 = 3` as its two ends, if the steps between hold."""
    links = tree.args
    steps = pairwise(links)
    if all(link.head == "=" for link in links) and all(a.args[1] == b.args[0] for a, b in steps):
        holds = all(same_value(*link.args) for link in links[1:])
        return node("=", links[0].args[0], links[-1].args[1]) if holds else None
    return None


def _gather_values(tree: Node) -> Node | None:
    """`x = 2 or x = 3`, and `x = 2, 3`, as one name with its values."""
    first = tree.args[0] if tree.args else tree
    if not _is_assignment(first):
        return None
    values: list[Node] = []
    for part in tree.args:
        if part.head in STATEMENTS and (part.head != "=" or part.args[0] != first.args[0]):
            return None
        value = part.args[1] if part.head == "=" else part
        values += value.args if value.head == "items" else [value]
    return node("=", first.args[0], joined("items", values))


def _sign_choices(tree: Node) -> list[Node]:
    """`1 ± 2` as its two values."""
    if not 0 < sum(part.head == "plusminus" for part in walk(tree)) <= _MAX_SIGNS:
        return [tree]
    choices = [Node(tree.head, (), tree.text)]
    for arg in tree.args:
        choices = [Node(c.head, (*c.args, a), c.text) for c in choices for a in _sign_choices(arg)]
    if tree.head == "plusminus":
        return [signed for c in choices for signed in (c.args[0], node("neg", c.args[0]))]
    return choices


def _is_assignment(tree: Node) -> bool:
    return tree.head == "=" and tree.args[0].head in _NAMES


def _same(one: Node, other: Node) -> bool:
    if one == other:
        return True
    if any(part.head in _REGIONS for tree in (one, other) for part in walk(tree)):
        if (verdict := same_region(one, other)) is not None:
            return verdict
    elif any(tree.head == "constant" and tree.text == "Reals" for tree in (one, other)):
        return bool(same_region(one, other))
    if (one.head, one.text) == (other.head, other.text) and one.head == "apply":
        return _in_order(one.args, other.args)
    if one.head not in _STRUCTURES and other.head not in _STRUCTURES:
        return same_value(one, other)
    for first, second in ((one, other), (other, one)):
        if first.head in ("set", "list") and len(first.args) == 1 and second.head not in _SEQUENCES:
            return _same(first.args[0], second)
        if not _states(second) and (values := _without_names(first)) is not None:
            return _same(values, second)
    if one.head in COMPARISONS and other.head in COMPARISONS:
        return _same_relation(one, other)
    if _states(one) and _states(other) and {one.head, other.head} <= {"and", "items", "set"}:
        return _pair_off(_statements(one), _statements(other), _same)
    if one.head in _SEQUENCES and other.head in _SEQUENCES:
        return _same_sequence(one, other)
    if {one.head, other.head} == {"matrix", "list"}:
        return _in_order(one.args, other.args)
    if (one.head, one.text) != (other.head, other.text):
        return False
    if one.head in ("or", "union", "intersection"):
        return _pair_off(one.args, other.args, _same)
    return _in_order(one.args, other.args)


def _statements(tree: Node) -> Sequence[Node]:
    return tree.args if tree.head == "set" else conjuncts(tree)


def _states(tree: Node) -> bool:
    return any(part.head in STATEMENTS for part in walk(tree))


def _without_names(tree: Node) -> Node | None:
    """`x = 5` as `5`, and `y = 2, x = 1` as the pair `(1, 2)`."""
    if _is_assignment(tree):
        return None if tree.args[0] in walk(tree.args[1]) else tree.args[1]
    if tree.head not in (*_SEQUENCES, "and", "or") or not tree.args:
        return None
    if tree.head != "or" and all(map(_is_assignment, tree.args)):
        named = sorted(tree.args, key=lambda part: (len(repr(part.args[0])), repr(part.args[0])))
        roots = len({part.args[0].text.partition("_")[0] for part in named}) == 1
        return Node("items" if roots else "tuple", tuple(p.args[1] for p in named), "vector")
    parts = [_without_names(arg) for arg in tree.args]
    known = tuple(part for part in parts if part is not None)
    return Node("items", known) if len(known) == len(parts) else None


def _same_relation(one: Node, other: Node) -> bool:
    """The same line, plane or half-plane, however its terms are arranged."""
    one, other = (
        node(_MIRRORED[tree.head], *reversed(tree.args)) if tree.head in _MIRRORED else tree
        for tree in (one, other)
    )
    if one.head != other.head:
        return False
    if _in_order(one.args, other.args):
        return True
    if any(side.head in _STRUCTURES for side in one.args + other.args):
        return False
    first, second = (node("add", tree.args[0], node("neg", tree.args[1])) for tree in (one, other))
    # A solved equation is a different answer from one that is still to solve.
    if len(free_symbols(first)) < (2 if one.head == "=" else 1):
        return (
            one.head == "="
            and not _is_assignment(one)
            and not _is_assignment(other)
            and (bool(free_symbols(first)) and constant_ratio(first, second) is not None)
        )
    ratio = constant_ratio(first, second)
    return ratio is not None and (one.head in ("=", "!=") or (not ratio.imag and ratio.real > 0))


def _same_sequence(one: Node, other: Node) -> bool:
    heads = {one.head, other.head}
    if heads == {"tuple", "set"}:
        return False
    # (1, 2), [1, 2] and {1, 2} are three different sets of real numbers.
    if len(one.args) == 2 and heads in ({"tuple", "list"}, {"list", "set"}):
        return "vector" in (one.text, other.text) and _in_order(one.args, other.args)
    if "tuple" in heads or heads == {"list"}:
        return _in_order(one.args, other.args)
    if "set" in heads:
        return all(any(_same(a, b) for b in other.args) for a in one.args) and all(
            any(_same(a, b) for a in one.args) for b in other.args
        )
    return _pair_off(one.args, other.args, _same)


def _in_order(first: Sequence[Node], second: Sequence[Node]) -> bool:
    return len(first) == len(second) and all(map(_same, first, second))


def _pair_off(
    first: Sequence[Node], second: Sequence[Node], same: Callable[[Node, Node], bool]
) -> bool:
    if len(first) != len(second):
        return False
    waiting = list(second)
    for part in first:
        partner = part if part in waiting else next((w for w in waiting if same(part, w)), None)
        if partner is None:
            return False
        waiting.remove(partner)
    return True
