"""Reads `1 + 2 + ... + 100` and `(1 - 1/2)(1 - 1/3)...(1 - 1/n)` as a sum or a product.

The written terms must share one shape whose numbers step evenly, or by a fixed ratio, and the
general term must give back every term that was written. Otherwise the dots are left in the tree.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from quod.core.errors import QuodError
from quod.notation import arithmetic
from quod.notation.errors import UndefinedError
from quod.notation.numeric import evaluate
from quod.notation.text import to_text
from quod.notation.tree import (
    Node,
    constant,
    free_symbols,
    fresh_symbol,
    joined,
    node,
    number,
    rewrite,
    substitute,
    value_of,
    walk,
)

ELLIPSIS = node("ellipsis")
_MOST_WRITTEN_TERMS = 40
_ONE = number(1)


def fill_ellipses(tree: Node, assumptions: list[str]) -> Node:
    def fill(part: Node) -> Node:
        if part.head not in ("add", "mul"):
            return part
        terms = [ELLIPSIS if arg == node("neg", ELLIPSIS) else arg for arg in part.args]
        found = general_term(terms)
        if found is None and ELLIPSIS not in (terms[0], terms[-1]):
            found = general_term(terms[::-1])  # x^9 + x^8 + ... + x + 1
        if found is None:
            return part
        term, index, last = found
        result = node("sum" if part.head == "add" else "product", term, index, _ONE, last)
        assumptions.append(f"The dots stand for {to_text(result)}.")
        return result

    return rewrite(tree, fill)


def general_term(written: Sequence[Node]) -> tuple[Node, Node, Node] | None:
    """The term, its index (which starts at 1), and the last index."""
    if written.count(ELLIPSIS) == 2 and written[-1] == ELLIPSIS:  # a + b + ... + f(n) + ...
        found = general_term(written[:-1])
        return (*found[:2], constant("oo")) if found and free_symbols(found[2]) else None
    if written.count(ELLIPSIS) != 1 or len(written) > _MOST_WRITTEN_TERMS:
        return None
    gap = written.index(ELLIPSIS)
    leading, trailing = written[:gap], written[gap + 1 :]
    if len(leading) < (2 if trailing else 3):
        return None
    index = fresh_symbol({name for term in written for name in free_symbols(term)})
    signs = [term.head == "neg" for term in leading]
    alternating = all(a != b for a, b in pairwise(signs))
    try:
        sizes = [_unsigned(term) if alternating else term for term in leading]
        for size in _candidates(sizes, index):
            term = size
            if alternating:
                parity = index if signs[0] else node("add", index, _ONE)
                term = node("mul", node("pow", number(-1), parity), size)
            if not _begins(term, index, leading):
                continue
            if not trailing:
                return term, index, constant("oo")
            end = _unsigned(trailing[-1]) if alternating else trailing[-1]
            for last in _last_indexes(size, index, end, len(written) - 1):
                places = [_affine(1, -back, last) for back in range(len(trailing))][::-1]
                if _gives(term, index, places, trailing):
                    return term, index, last
    except QuodError:
        return None
    return None


def _unsigned(term: Node) -> Node:
    return term.args[0] if term.head == "neg" else term


def _candidates(terms: Sequence[Node], index: Node) -> Iterator[Node]:
    """Early terms often break the shape, as the 1 and the x of `1 + x + x^2 + x^3` do."""
    values = [_rational(term) for term in terms]
    for skipped in range(min(len(terms) - 1, 3)):
        if shape := _shared_shape(terms[skipped:], skipped + 1, index):
            yield shape
    known = [value for value in values if value is not None]
    if len(known) == len(values) and (rule := _progression(known, 1, index)):
        yield rule
    if len(terms) >= 3 or terms[-1].head in ("pow", "div"):
        yield from _by_last_term(terms, index)


def _by_last_term(terms: Sequence[Node], index: Node) -> Iterator[Node]:
    """Shapes in which one number of the last term, an exponent or a divisor, is the counter."""
    last = terms[-1]
    if last.head in ("pow", "div") and last.args[1].head == "number":
        shift = value_of(last.args[1]) - len(terms)
        yield node(last.head, last.args[0], _affine(1, shift, index))


def _rational(term: Node) -> Fraction | None:
    value = None if free_symbols(term) else evaluate(term)
    return value if isinstance(value, Fraction) else None


def _shared_shape(terms: Sequence[Node], first: int, index: Node) -> Node | None:
    if all(term == terms[0] for term in terms):
        return terms[0]
    literals = [_literal(term) for term in terms]
    if None not in literals:
        return _progression([value for value in literals if value is not None], first, index)
    if len({(term.head, term.text, len(term.args)) for term in terms}) > 1:
        return None
    columns = zip(*(term.args for term in terms), strict=True)
    parts = [_shared_shape(column, first, index) for column in columns]
    if None in parts:
        return None
    return Node(terms[0].head, tuple(part for part in parts if part), terms[0].text)


def _literal(term: Node) -> Fraction | None:
    if _unsigned(term).head != "number":
        return None
    return value_of(_unsigned(term)) * (-1 if term.head == "neg" else 1)


def _progression(values: list[Fraction], first: int, index: Node) -> Node | None:
    steps = {b - a for a, b in pairwise(values)}
    if len(steps) == 1:
        step = steps.pop()
        return _affine(step, values[0] - first * step, index)
    if 0 not in values and len({b / a for a, b in pairwise(values)}) == 1:
        power = node("pow", number(values[1] / values[0]), _affine(1, -first, index))
        return power if values[0] == 1 else node("mul", number(values[0]), power)
    return None


def _affine(slope: Fraction | int, offset: Fraction | int, variable: Node) -> Node:
    if variable.head == "number":
        return number(slope * value_of(variable) + offset)
    size = abs(Fraction(slope))
    scaled = variable if size == 1 else node("mul", number(size), variable)
    terms = [node("neg", scaled) if slope < 0 else scaled, *[number(offset)] * (offset != 0)]
    return joined("add", terms[:: -1 if slope < 0 else 1])


def _last_indexes(term: Node, index: Node, end: Node, least: int) -> Iterator[Node]:
    """Guesses at the index of the last term, from the parts of it that sit where the index does."""
    for part, written in _aligned(term, end, index):
        if (line := _slope_and_offset(part, index)) is None:
            guess = _geometric_index(part, index, written)
        elif names := free_symbols(written):
            own = _slope_and_offset(written, Node("symbol", text=names[0]))
            if own and len(names) == 1:
                yield _affine(
                    own[0] / line[0], (own[1] - line[1]) / line[0], Node("symbol", text=names[0])
                )
            continue
        else:
            value = _rational(written)
            guess = None if value is None else (value - line[1]) / line[0]
        if guess is not None and guess.denominator == 1 and guess >= least:
            yield number(guess)


def _aligned(term: Node, end: Node, index: Node) -> Iterator[tuple[Node, Node]]:
    if index not in walk(term):
        return
    yield term, end
    if (term.head, term.text, len(term.args)) == (end.head, end.text, len(end.args)):
        for inner, written in zip(term.args, end.args, strict=True):
            yield from _aligned(inner, written, index)


def _samples(part: Node, index: Node) -> list[Fraction] | None:
    values = [_rational(substitute(part, {index.text: number(at)})) for at in (1, 2, 3)]
    return None if None in values else [value for value in values if value is not None]


def _slope_and_offset(part: Node, index: Node) -> tuple[Fraction, Fraction] | None:
    values = _samples(part, index)
    if not values or values[0] == values[1] or values[1] - values[0] != values[2] - values[1]:
        return None
    return values[1] - values[0], 2 * values[0] - values[1]


def _geometric_index(part: Node, index: Node, written: Node) -> Fraction | None:
    values, value = _samples(part, index), _rational(written)
    if not values or not value or 0 in values:
        return None
    steps = arithmetic.logarithm(abs(value / values[0]), abs(values[1] / values[0]))
    return None if steps is None else steps + 1


def _begins(term: Node, index: Node, leading: Sequence[Node]) -> bool:
    try:
        return _gives(term, index, [number(n + 1) for n in range(len(leading))], leading)
    except UndefinedError:  # as 1/(2k - 2) is, which fits all but the 1 of 1 + 1/2 + 1/4
        return False


def _gives(term: Node, index: Node, places: Sequence[Node], written: Sequence[Node]) -> bool:
    for place, expected in zip(places, written, strict=True):
        claim = node("=", substitute(term, {index.text: place}), expected)
        if claim.args[0] == expected:
            continue
        names = free_symbols(claim)
        for start in (5, 8):
            if not evaluate(claim, {name: start + 2 * n for n, name in enumerate(names)}):
                return False
    return True
