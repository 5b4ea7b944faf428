"""Refuses work that would not end, before SymPy begins it."""

from collections.abc import Mapping
from math import comb, prod

import sympy as sp
from mpmath import mp

from quod.core.errors import LimitError
from quod.core.limits import MAX_DIGITS
from quod.notation import NotEvaluableError, UndefinedError, sizes
from quod.notation.numeric import evaluate, inexact
from quod.notation.tree import Node, free_symbols, walk
from quod.tools.errors import MethodLimitError

MAX_EXPANDED_TERMS = 5000
MAX_FACTORED_DEGREE = 1000

_NEED_EVERY_DIGIT = frozenset(
    {"floor", "ceil", "round", "exp", "sinh", "cosh", "gamma", "factorial"}
    | {"sin", "cos", "tan", "cot", "sec", "csc"}
)


def guard_sizes(tree: Node) -> None:
    """An exponent, or an argument of floor or sine, may not be like e^(10^9). Innermost first."""
    if tree.head in ("congruent", "divides") or tree.text == "mod":
        return  # a remainder never writes its powers out
    for argument in tree.args:
        guard_sizes(argument)
    if tree.head == "pow":
        _guard_size(tree.args[1])
    elif tree.head == "call" and tree.text in _NEED_EVERY_DIGIT:
        _guard_size(tree.args[0])


def _guard_size(tree: Node) -> None:
    parts = list(walk(tree))
    grows = any(part.head == "pow" or part.text in ("exp", "sinh", "cosh") for part in parts)
    slow = any(part.head in ("integral", "limit", "sum", "product") for part in parts)
    if not grows or slow or free_symbols(tree):
        return
    try:
        size = inexact(evaluate(tree, digits=5))
    except (NotEvaluableError, UndefinedError):
        return
    if not isinstance(size, list | bool) and mp.isfinite(size) and mp.mag(size) > MAX_DIGITS / 0.3:
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")


def guard_expansion(value: sp.Basic) -> None:
    _terms(value)


def _terms(value: sp.Basic) -> int:
    """At most how many terms it has when multiplied out. Inner parts are held to the limit too."""
    counts = [_terms(part) for part in value.args]
    if value.is_Add:
        return sum(counts)
    if value.is_Mul:
        products = prod(counts)
    elif value.is_Pow and value.exp.is_Integer and counts[0] > 1:
        size = min(abs(int(value.exp)), 10**6)
        products = comb(size + counts[0] - 1, min(size, counts[0] - 1, 100))
    else:
        return 1
    if products <= MAX_EXPANDED_TERMS:
        return products
    # Like terms will be collected, but each is first written out.
    letters, degree = len(value.free_symbols), degree_of(value)
    collected = comb(degree + letters, letters) if value.is_polynomial() else products
    if letters == 1 and degree < 1000 and not value.is_polynomial():
        collected = 2 * degree + 1
    if collected > MAX_EXPANDED_TERMS or (value.is_Pow and products > 20 * MAX_EXPANDED_TERMS):
        raise MethodLimitError(f"An expansion is limited to {MAX_EXPANDED_TERMS:,} terms.")
    return collected


def degree_of(value: sp.Basic) -> int:
    """At most its degree above and below the line, found without multiplying out."""
    if not value.free_symbols:
        return 0
    degrees = [degree_of(part) for part in value.args]
    if value.is_Pow and value.exp.is_Rational:
        return degrees[0] * (abs(value.exp.p) // value.exp.q or 1)
    return sum(degrees) if value.is_Mul else max([1, *degrees])


def has_high_degree(value: sp.Basic) -> bool:
    return degree_of(value) > MAX_FACTORED_DEGREE


def guard_degree(value: sp.Basic, most: int, doing: str) -> None:
    """`doing` begins the message, as in "Polynomials are factored"."""
    if degree_of(value) > most:
        raise MethodLimitError(f"{doing} up to degree {most:,}.")


def guard_powers_at(value: sp.Basic, point: Mapping[sp.Symbol, sp.Expr]) -> None:
    """Putting 3 into x^(10^9) would write out too long a number."""
    for power in value.atoms(sp.Pow):
        if power.exp.is_Rational and abs(power.exp) > MAX_FACTORED_DEGREE:
            guard_powers_at(power.base, point)
            if (base := power.base.xreplace(point)).is_Rational:
                sizes.guard_power(max(abs(base.p), base.q), int(power.exp))
