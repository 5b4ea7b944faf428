"""Turns a SymPy expression into a fast function of a float, for searches and plots."""

import math
from collections.abc import Callable
from typing import Any

import sympy as sp
from mpmath import mp

_SHORT_POLYNOMIAL = 9
_Compiled = Callable[[float], Any]

_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    getattr(sp, name): getattr(math, name)
    for name in [
        "sin",
        "cos",
        "tan",
        "asin",
        "acos",
        "atan",
        "sinh",
        "cosh",
        "tanh",
        "asinh",
        "acosh",
        "atanh",
        "exp",
        "log",
    ]
}
_FUNCTIONS |= {sp.floor: math.floor, sp.ceiling: math.ceil, sp.Abs: abs, sp.Max: max, sp.Min: min}
_FUNCTIONS |= {sp.erf: math.erf, sp.gamma: math.gamma, sp.atan2: math.atan2, sp.Pow: math.pow}
_FUNCTIONS |= {
    sp.Add: lambda *terms: sum(terms),
    sp.Mul: lambda *factors: math.prod(factors),
    sp.sec: lambda v: 1 / math.cos(v),
    sp.csc: lambda v: 1 / math.sin(v),
    sp.cot: lambda v: 1 / math.tan(v),
    sp.sech: lambda v: 1 / math.cosh(v),
    sp.sign: lambda v: (v > 0) - (v < 0),
    sp.factorial: lambda v: math.gamma(v + 1),
    sp.frac: lambda v: v % 1,
    sp.Lt: lambda a, b: a < b,
    sp.Le: lambda a, b: a <= b,
    sp.Gt: lambda a, b: a > b,
    sp.Ge: lambda a, b: a >= b,
    sp.Eq: lambda a, b: a == b,
    sp.Ne: lambda a, b: a != b,
    sp.And: lambda *tests: all(tests),
    sp.Or: lambda *tests: any(tests),
}


def as_float_function(f: sp.Expr, x: sp.Symbol) -> Callable[[float], float | None]:
    """The function gives None where f is undefined, not real, or too large."""
    compiled = _compile(f, x)

    def value(point: float) -> float | None:
        try:
            result = float(compiled(point))
        except (ArithmeticError, StopIteration, TypeError, ValueError):
            return None
        return result if math.isfinite(result) else None

    return value


def is_fast(f: sp.Expr, x: sp.Symbol) -> bool:
    """Whether no part of f has to fall back on SymPy."""
    quick = (sp.Piecewise, sp.functions.elementary.piecewise.ExprCondPair)
    parts = (part for part in sp.preorder_traversal(f) if part.args and part.has(x))
    return all(part.func in _FUNCTIONS or isinstance(part, quick) for part in parts)


def _compile(f: sp.Basic, x: sp.Symbol) -> _Compiled:
    if f == x:
        return lambda point: point
    if not f.has(x):
        try:
            fixed = bool(f) if f in (sp.true, sp.false) else float(f)
        except (TypeError, OverflowError):
            fixed = math.nan
        return lambda _: fixed
    if isinstance(f, sp.Piecewise):
        cases = [(_compile(value, x), _compile(test, x)) for value, test in f.args]
        return lambda point: next(value for value, test in cases if test(point))(point)
    if f.func not in _FUNCTIONS:
        return lambda point: f.evalf(15, subs={x: point})
    function, arguments = _FUNCTIONS[f.func], [_compile(argument, x) for argument in f.args]
    return lambda point: function(*[argument(point) for argument in arguments])


def settled_roots(coefficients: list[Any]) -> list[Any]:
    """A polynomial's roots at mpmath's precision. Floats give a long one its starting points."""
    starts = None
    if len(coefficients) > _SHORT_POLYNOMIAL:
        import numpy as np

        largest = max(map(abs, coefficients))
        rough = np.roots([complex(mp.mpmathify(c) / largest) for c in coefficients])
        if len(set(rough)) == len(coefficients) - 1:
            starts = [mp.mpc(root) for root in rough]
    return list(mp.polyroots(coefficients, maxsteps=500, extraprec=mp.prec, roots_init=starts))
