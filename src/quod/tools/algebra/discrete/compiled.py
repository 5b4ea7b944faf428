"""Compiles a tree to a closure over Python's integers, for searches that try millions of values."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import sympy

from quod.core.errors import UnsolvedError
from quod.notation import UndefinedError, sizes
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, free_symbols, number, substitute, walk
from quod.tools.algebra.discrete.functions import SOLVERS
from quod.tools.algebra.discrete.sets import is_summary, own_names

Point = dict[str, int]
Compiled = Callable[[Point], Any]
Summarise = Callable[[Node], Any]

_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "add": operator.add,
    "mul": operator.mul,
    "div": lambda a, b: _tidy(Fraction(a) / b),
}
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **SOLVERS,
    "gcd": lambda *values: sympy.igcd(*values),
    "lcm": lambda *values: sympy.ilcm(*values),
}
_ON_FRACTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "floor": math.floor, "ceil": math.ceil}


class _IrrationalError(Exception):
    """The value is not a fraction, so SymPy must take over."""


def _tidy(value: Any) -> Any:
    return value.numerator if value.denominator == 1 else value


def native(value: Any) -> Any:
    """SymPy's rationals and truth values as Python's own."""
    value = value.doit()
    if value in (sympy.true, sympy.false):
        return bool(value)
    if value.has(sympy.nan, sympy.zoo):
        raise UndefinedError("The value is undefined.")
    if not value.is_Rational:
        value = sympy.simplify(value)
        if value in (sympy.true, sympy.false):
            return bool(value)
    return _tidy(Fraction(value.p, value.q)) if value.is_Rational else value


class Compiler:
    def __init__(self, summarise: Summarise) -> None:
        self._summarise = summarise

    def test(self, condition: Node) -> Compiled:
        """A condition is false where its terms are undefined."""
        compiled = self.value(condition)

        def holds(point: Point) -> bool:
            try:
                verdict = compiled(point)
            except (ZeroDivisionError, UndefinedError):
                return False
            if not isinstance(verdict, bool):
                raise UnsolvedError("A condition could not be decided.")
            return verdict

        return holds

    def value(self, tree: Node) -> Compiled:
        fast = self._compile(tree)

        def either(point: Point) -> Any:
            try:
                return fast(point)
            except _IrrationalError:
                return self._by_sympy(tree, point)

        return either

    def _by_sympy(self, tree: Node, point: Point) -> Any:
        return native(
            to_sympy(self.resolved(substitute(tree, {k: number(v) for k, v in point.items()})))
        )

    def resolved(self, tree: Node) -> Node:
        """The tree with each summary of a set replaced by its value."""
        if is_summary(tree):
            value = self._summarise(tree)
            if not isinstance(value, int | Fraction):
                raise UnsolvedError("A search inside a formula must give a rational number.")
            return number(value)
        return Node(tree.head, tuple(map(self.resolved, tree.args)), tree.text)

    def _slow(self, tree: Node) -> Compiled:
        def compute(point: Point) -> Any:
            value = self._by_sympy(tree, point)
            if isinstance(value, sympy.Basic):
                raise _IrrationalError
            return value

        if own_names(tree) or (free_symbols(tree) and any(map(is_summary, walk(tree)))):
            return compute
        once = cache(lambda: compute({}))
        return lambda _: once()

    def _compile(self, tree: Node) -> Compiled:
        head, name = tree.head, tree.text
        if head == "symbol":
            return operator.itemgetter(name)
        if head in ("congruent", "divides") or (head == "call" and name == "mod"):
            return self._modular(tree)
        if not free_symbols(tree) or is_summary(tree):
            return self._slow(tree)
        if head == "in" and tree.args[1].text in ("Integers", "Primes"):
            return self._membership(*tree.args)
        if head not in (*_BINARY, "neg", "not", "and", "or", "pow", "tuple", "call"):
            return self._slow(tree)
        args = [self._compile(arg) for arg in tree.args]
        if head in _BINARY:
            combine = _BINARY[head]
            return reduce(lambda a, b: lambda point: combine(a(point), b(point)), args)
        match head:
            case "neg":
                return lambda point: -args[0](point)
            case "not":
                return lambda point: not args[0](point)
            case "and" | "or":
                tests, joint = [self.test(arg) for arg in tree.args], all if head == "and" else any
                return lambda point: joint(test(point) for test in tests)
            case "tuple":
                return lambda point: tuple(arg(point) for arg in args)
            case "pow":
                return lambda point: _power(args[0](point), args[1](point))
            case "call" if name in _ON_FRACTIONS:
                return lambda point: _ON_FRACTIONS[name](args[0](point))
            case "call" if name in _ON_INTEGERS:
                return lambda point: _ON_INTEGERS[name](*(_whole(arg(point)) for arg in args))
        return self._slow(tree)

    def _membership(self, member: Node, kind: Node) -> Compiled:
        degree = {"sqrt": 2, "cbrt": 3}.get(member.text) if member.head == "call" else None
        if degree and kind.text == "Integers":
            radicand = self._compile(member.args[0])
            return lambda point: _is_power(radicand(point), degree)
        value = self._compile(member)
        if kind.text == "Integers":
            return lambda point: value(point).denominator == 1
        return lambda point: (n := value(point)).denominator == 1 and bool(sympy.isprime(int(n)))

    def _modular(self, tree: Node) -> Compiled:
        *bodies, modulus_tree = tree.args[::-1] if tree.head == "divides" else tree.args
        modulus, residues = self._compile(modulus_tree), [self._residue(body) for body in bodies]

        def compute(point: Point) -> Any:
            m = modulus(point)
            found = [residue(point, m) % m for residue in residues]
            return found[0] if tree.head == "call" else found[0] == sum(found[1:])

        return compute

    def _residue(self, tree: Node) -> Callable[[Point, Any], Any]:
        """Something congruent to the tree, found without writing out its powers."""
        fractional = any(part.head in ("div", "call") or "." in part.text for part in walk(tree))
        if fractional or tree.head not in ("add", "mul", "neg", "pow"):
            value = self._compile(tree)
            return lambda point, _: value(point)
        if tree.head == "pow":
            base, exponent = self._residue(tree.args[0]), self._compile(tree.args[1])
            return lambda point, m: _modular_power(base(point, m), exponent(point), m)
        parts = [self._residue(arg) for arg in tree.args]
        if tree.head == "mul":
            return lambda point, m: math.prod(part(point, m) for part in parts)
        sign = -1 if tree.head == "neg" else 1
        return lambda point, m: sign * sum(part(point, m) for part in parts)


def _whole(value: Any) -> int:
    if value.denominator != 1:
        raise UndefinedError("An integer is needed here.")
    return int(value)


def _power(base: Any, exponent: Any) -> Any:
    if exponent.denominator != 1:
        raise _IrrationalError
    if exponent > 8 or exponent < 0:
        sizes.guard_power(max(abs(base.numerator), base.denominator), int(exponent))
        return _tidy(Fraction(base) ** int(exponent))
    return base ** int(exponent)


def _modular_power(base: Any, exponent: Any, modulus: Any) -> int:
    try:
        return pow(_whole(base), _whole(exponent), _whole(modulus))
    except ValueError:
        raise UndefinedError("There is no inverse.") from None


def _is_power(value: Any, degree: int) -> bool:
    if value.denominator != 1 or (value < 0 and degree == 2):
        return False
    return bool(sympy.integer_nthroot(abs(int(value)), degree)[1])
