"""Refuses work that would not end, before SymPy begins it."""

from math import comb

import sympy as sp
from mpmath import mp

from quod.core.errors import LimitError
from quod.core.limits import MAX_DIGITS
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate, inexact
from quod.notation.tree import Node, free_symbols, walk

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
    for power in value.atoms(sp.Pow):
        if power.base.is_Add and power.exp.is_Integer and (size := abs(int(power.exp))) > 1:
            terms = comb(size + len(power.base.args) - 1, len(power.base.args) - 1)
            merging = len(power.free_symbols) == 1 and size < 200  # like terms will be collected
            if terms > MAX_EXPANDED_TERMS * (20 if merging else 1):
                raise LimitError(f"An expansion is limited to {MAX_EXPANDED_TERMS:,} terms.")


def has_high_degree(value: sp.Basic) -> bool:
    powers = (p.exp for p in value.atoms(sp.Pow) if p.free_symbols and p.exp.is_Rational)
    return any(abs(power) > MAX_FACTORED_DEGREE for power in powers)


def guard_degree(value: sp.Basic) -> None:
    if has_high_degree(value):
        raise LimitError(f"Polynomials are factored up to degree {MAX_FACTORED_DEGREE:,}.")
