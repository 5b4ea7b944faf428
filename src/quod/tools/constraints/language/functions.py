"""The language's functions on ground operands. Most take any mix of values and arrays."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

from quod.core.errors import InputError, LimitError
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.operands import codes, number, same, truth, whole
from quod.tools.constraints.language.terms import Value
from quod.tools.constraints.language.values import Array, leaves

MAX_PRIME = 10_000


def _flat(arguments: list[Any]) -> list[Any]:
    return list(leaves(Array.of(arguments)))


def _numbers(arguments: list[Any]) -> list[Value]:
    return list(map(number, _flat(arguments)))


def _extreme(sign: int, arguments: list[Any]) -> Value:
    if not (values := _numbers(arguments)):
        raise InputError("There is no least or greatest of nothing.")
    return terms.scale(sign, terms.maximum([terms.scale(sign, value) for value in values]))


def _absolute(arguments: list[Any]) -> Value:
    if len(arguments) != 1:
        raise InputError("abs takes one number.")
    return terms.maximum([number(arguments[0]), terms.scale(-1, number(arguments[0])), 0])


def _count(arguments: list[Any]) -> Value:
    if any(type(argument) is int for argument in arguments):
        raise InputError("count takes conditions, as in count(v = 3 for v in x).")
    return terms.linear((1, truth(item)) for item in _flat(arguments))


def _digits(arguments: list[Any]) -> Value:
    total: list[tuple[int, Value]] = []
    for place, digit in enumerate(reversed(_flat(arguments))):
        if (10**place).bit_length() > terms.MAX_BITS:
            raise LimitError(f"digits takes up to {place} digits.")
        total.append((10**place, whole(digit, "digits")))
    return terms.linear(total)


def _prime(arguments: list[Any]) -> Value:
    candidate = whole(arguments[0] if len(arguments) == 1 else None, "prime")
    lowest, highest = terms.bounds(candidate)
    if highest > MAX_PRIME:
        raise InputError(f"prime takes a number that is declared to be at most {MAX_PRIME:,}.")
    return terms.either(same(candidate, n) for n in _primes() if lowest <= n <= highest)


@cache
def _primes() -> list[int]:
    numbers = range(2, MAX_PRIME + 1)
    composite = {n * k for n in numbers for k in range(n, MAX_PRIME // n + 1)}
    return [n for n in numbers if n not in composite]


def _array(arguments: list[Any]) -> Array:
    if len(arguments) != 1 or not isinstance(arguments[0], Array):
        raise InputError("size and keys take one array or set.")
    return arguments[0]


FUNCTIONS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": lambda arguments: terms.linear((1, value) for value in _numbers(arguments)),
    "product": lambda arguments: terms.product(_numbers(arguments)),
    "count": _count,
    "min": lambda arguments: _extreme(-1, arguments),
    "max": lambda arguments: _extreme(1, arguments),
    "abs": _absolute,
    "all": lambda arguments: terms.both(list(map(truth, _flat(arguments)))),
    "any": lambda arguments: terms.either(list(map(truth, _flat(arguments)))),
    "alldifferent": lambda arguments: terms.distinct(codes(_flat(arguments))),
    "allequal": lambda arguments: terms.both([same(*two) for two in pairwise(_flat(arguments))]),
    "prime": _prime,
    "digits": _digits,
    "size": lambda arguments: len(_array(arguments).items),
    "keys": lambda arguments: Array.of(list(_array(arguments).keys)),
}
