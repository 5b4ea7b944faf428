"""Checks the types of ground operands, and compares or selects among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quod.core.errors import InputError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.terms import Term, Value
from quod.tools.constraints.language.values import Array, Label


@dataclass(frozen=True)
class Named:
    """An unknown named value, as the term for its code."""

    code: Value
    groups: frozenset[int]


def number(operand: Any) -> Value:
    if isinstance(operand, Term | int | Fraction):
        return operand
    if isinstance(operand, Label | Named):
        raise InputError("A named value is used as a number.")
    raise InputError("A whole array, set or range is used as a number. Index it, or sum it.")


def whole(operand: Any, operator: str) -> Value:
    if not terms.is_whole(number(operand)):
        raise InputError(f"{operator} needs whole numbers.")
    return number(operand)


def truth(operand: Any) -> Value:
    if isinstance(operand, Term) and operand.sort == "bool":
        return operand
    if isinstance(operand, Term | int) and terms.is_whole(operand):
        low, high = terms.bounds(operand)
        if low >= 0 and high <= 1:
            return terms.compare("=", operand, 1)
    raise InputError("A condition is needed here, such as x > 0.")


def _named(operand: Any) -> Named:
    if isinstance(operand, Label):
        return Named(operand.code, frozenset([operand.group]))
    if not isinstance(operand, Named):
        raise InputError("A named value is mixed with a number.")
    return operand


def same(left: Any, right: Any) -> Value:
    if isinstance(left, Array) and isinstance(right, Array):
        if len(left.items) != len(right.items):
            raise InputError("These lists have different lengths.")
        if set(left.keys) == set(right.keys):
            return terms.both([same(item, right.by_key[key]) for key, item in left.by_key.items()])
        return terms.both(list(map(same, left.items, right.items)))
    return terms.compare("=", *codes([left, right]))


def codes(operands: Sequence[Any]) -> list[Value]:
    """Numbers that are equal exactly when the operands are."""
    if any(isinstance(operand, Label | Named) for operand in operands):
        return [_named(operand).code for operand in operands]
    return list(map(number, operands))


def order(sign: str, left: Any, right: Any) -> Value:
    if sign in ("=", "!="):
        return same(left, right) if sign == "=" else terms.negate(same(left, right))
    if isinstance(left, Label | Named) and len(_named(left).groups | _named(right).groups) > 1:
        raise InputError("Named values have an order only within the list that first names them.")
    return terms.compare(sign, *codes([left, right]))


def select(cases: Sequence[Value], items: Sequence[Any]) -> Any:
    """The item whose case holds. At most one does."""
    if all(isinstance(item, Array) for item in items):
        if len({item.keys for item in items}) > 1:
            raise InputError("A variable index needs rows with the same indices.")
        columns = zip(*(item.items for item in items), strict=True)
        return Array(items[0].keys, tuple(select(cases, column) for column in columns))
    values = codes(items)
    chosen = terms.linear((1, terms.choose(c, v, 0)) for c, v in zip(cases, values, strict=True))
    if isinstance(items[0], Label | Named):
        return Named(chosen, frozenset().union(*(_named(item).groups for item in items)))
    if isinstance(chosen, Term) and chosen.op == "linear":  # only one part is ever non-zero
        ends = [0, *(end for value in values for end in terms.bounds(value))]
        chosen.low, chosen.high = min(ends), max(ends)
    return chosen
