"""Interval arithmetic on a tree: bounds on its value and its slope over a stretch of the line."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from mpmath import iv, mp

from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate, inexact
from quod.notation.tree import Node, as_power, call, free_symbols, node, number

PRECISION_BITS = 100
_LARGEST_EXPONENT = 10**9

ONE = number(1)


def _half(head: str, x: Node) -> Node:
    falling = call("exp", node("neg", x))
    return node(
        "div",
        node("add", call("exp", x), falling if head == "cosh" else node("neg", falling)),
        number(2),
    )


def _logarithm(x: Node, base: Node | None = None) -> Node:
    return node("div", call("ln", x), call("ln", base)) if base else call("ln", x)


# Each function that is not primitive, in terms of those that are.
_DEFINITIONS: dict[str, Callable[..., Node]] = {
    "tan": lambda x: node("div", call("sin", x), call("cos", x)),
    "cot": lambda x: node("div", call("cos", x), call("sin", x)),
    "sec": lambda x: node("div", ONE, call("cos", x)),
    "csc": lambda x: node("div", ONE, call("sin", x)),
    "log": _logarithm,
    "log10": lambda x: call("log", x, number(10)),
    "log2": lambda x: call("log", x, number(2)),
    "sinh": lambda x: _half("sinh", x),
    "cosh": lambda x: _half("cosh", x),
    "tanh": lambda x: node(
        "add", ONE, node("div", number(-2), node("add", ONE, call("exp", node("add", x, x))))
    ),
    "acos": lambda x: node("add", call("asin", ONE), node("neg", call("asin", x))),
}


class NowhereDefinedError(Exception):
    """The tree has no real value anywhere on the stretch."""


@dataclass
class Bounds:
    """`slope` is None unless the tree is surely defined and continuous on the whole stretch."""

    value: Any
    slope: Any


def lower(interval: Any) -> Any:
    return mp.make_mpf(interval._mpi_[0])


def upper(interval: Any) -> Any:
    return mp.make_mpf(interval._mpi_[1])


def sign_of(interval: Any) -> int:
    """1 or -1 if the whole interval has that sign, else 0."""
    return 1 if lower(interval) > 0 else -1 if upper(interval) < 0 else 0


def enclose(tree: Node, low: Any, high: Any) -> Bounds:
    """Raises NotEvaluableError for a tree that holds an unsupported function."""
    iv.prec = PRECISION_BITS
    return _bounds(tree, iv.mpf([low, high]))


@lru_cache(maxsize=4096)
def _fixed(tree: Node) -> Any:
    if free_symbols(tree):
        return None
    try:
        value = evaluate(tree, digits=40, real=True)
    except UndefinedError:
        raise NowhereDefinedError from None
    if isinstance(value, Fraction):
        return value
    if not isinstance(value, mp.mpf):
        raise NotEvaluableError("Only real numbers are enclosed.")
    return inexact(value)


def _bounds(tree: Node, x: Any) -> Bounds:
    if tree.head == "symbol":
        return Bounds(x, iv.one)
    if (fixed := _fixed(tree)) is not None:
        exact = isinstance(fixed, Fraction)
        return Bounds(
            iv.mpf(fixed.numerator) / fixed.denominator if exact else +iv.mpf(fixed), iv.zero
        )
    if powered := as_power(tree):
        return _power(*powered, x)
    if tree.head == "call" and tree.text in _DEFINITIONS:
        return _bounds(_DEFINITIONS[tree.text](*tree.args), x)
    if tree.head not in ("add", "mul", "div", "neg", "degrees", "percent", "call"):
        raise NotEvaluableError("This has no interval form.")
    args = [_bounds(arg, x) for arg in tree.args]
    match tree.head:
        case "add":
            slopes = [arg.slope for arg in args]
            smooth = all(slope is not None for slope in slopes)
            return Bounds(sum(arg.value for arg in args), sum(slopes) if smooth else None)
        case "mul":
            return reduce(_product, args)
        case "div":
            return _product(args[0], _whole_power(args[1], -1))
        case "call":
            return _function(tree.text, args[0])
    scale = {"neg": -iv.one, "degrees": iv.pi / 180, "percent": iv.one / 100}[tree.head]
    return _product(args[0], Bounds(scale, iv.zero))


def _times(left: Any, right: Any) -> Any:
    """Every value enclosed is finite, so zero times an unbounded interval is zero."""
    result = left * right
    if mp.isfinite(lower(result)) and mp.isfinite(upper(result)):
        return result
    ends = [(a, b) for a in (lower(left), upper(left)) for b in (lower(right), upper(right))]
    if not any(0 in pair for pair in ends):
        return result
    products = [0 if 0 in pair else pair[0] * pair[1] for pair in ends]
    return iv.mpf([min(products), max(products)])


def _product(left: Bounds, right: Bounds) -> Bounds:
    value = _times(left.value, right.value)
    if left.slope is None or right.slope is None:
        return Bounds(value, None)
    return Bounds(value, _times(left.slope, right.value) + _times(left.value, right.slope))


def _chained(inner: Bounds, value: Any, slope: Callable[[], Any], smooth: bool = True) -> Bounds:
    known = smooth and inner.slope is not None
    return Bounds(value, _times(slope(), inner.slope) if known else None)


def _whole_power(base: Bounds, power: int) -> Bounds:
    v = base.value
    return _chained(base, v**power, lambda: power * v ** (power - 1), power > 0 or sign_of(v) != 0)


def _power(base: Node, exponent: Node, x: Any) -> Bounds:
    power = _fixed(exponent)
    if power is None:
        if (fixed := _fixed(base)) is not None and fixed <= 0:
            raise NotEvaluableError("A power of a negative number is real only here and there.")
        return _function("exp", _product(_bounds(exponent, x), _function("ln", _bounds(base, x))))
    inner = _bounds(base, x)
    if isinstance(power, Fraction) and power.denominator == 1:
        return _whole_power(inner, power.numerator)
    odd_root = isinstance(power, Fraction) and power.denominator % 2 == 1
    size = _function("abs", inner) if odd_root else inner
    if upper(size.value) == 0:
        return Bounds(iv.zero, None)
    result = _function("exp", _product(_bounds(exponent, x), _function("ln", size)))
    if odd_root and power.numerator % 2:
        return _product(result, Bounds(iv.mpf(sign_of(inner.value) or [-1, 1]), iv.zero))
    return result


def _function(name: str, inner: Bounds) -> Bounds:
    v = inner.value
    low, high = lower(v), upper(v)
    if name == "exp":
        below = -mp.inf if low < -_LARGEST_EXPONENT else min(low, _LARGEST_EXPONENT)
        above = mp.inf if high > _LARGEST_EXPONENT else max(high, -_LARGEST_EXPONENT)
        value = iv.exp(iv.mpf([below, above]))
        return _chained(inner, value, lambda: value)
    if name == "ln":
        if high <= 0:
            raise NowhereDefinedError
        return _chained(inner, iv.log(iv.mpf([max(low, 0), high])), lambda: 1 / v, low > 0)
    if name in ("sin", "cos"):
        v = v if max(-low, high) < 1e40 else iv.mpf([-4, 4])
        value, slope = (iv.sin(v), iv.cos(v)) if name == "sin" else (iv.cos(v), -iv.sin(v))
        return _chained(inner, value, lambda: slope)
    if name == "abs":
        return _chained(inner, abs(v), lambda: iv.mpf(sign_of(v) or [-1, 1]))
    if name == "atan":
        return _chained(inner, _rising(mp.atan, low, high), lambda: 1 / (1 + v**2))
    if name == "asin":
        if low > 1 or high < -1:
            raise NowhereDefinedError
        value = _rising(mp.asin, max(low, -1), min(high, 1))
        return _chained(inner, value, lambda: 1 / iv.sqrt(abs(1 - v**2)), low > -1 and high < 1)
    if name in ("floor", "ceil", "sign"):
        value = iv.mpf([getattr(mp, name)(end) for end in (low, high)])
        return _chained(inner, value, lambda: iv.zero, lower(value) == upper(value))
    raise NotEvaluableError(f"{name} has no interval form.")


def _rising(function: Callable[[Any], Any], low: Any, high: Any) -> Any:
    with mp.workprec(PRECISION_BITS + 30):
        widened = 1 + iv.mpf([-1, 1]) / 2**PRECISION_BITS
        return iv.mpf([function(low), function(high)]) * widened
