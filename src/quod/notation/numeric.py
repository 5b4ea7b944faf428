"""Evaluates a tree with fractions and mpmath. It shares nothing with SymPy, so checks rest on it.

A value is a Fraction while it can be exact, and otherwise an mpf or mpc. A statement gives a
bool; a tuple, list or set gives a list, and a matrix a list of rows.
"""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from mpmath import mp

from quod.core.errors import LimitError
from quod.notation import arithmetic, grids, numeric_calculus, sizes
from quod.notation.errors import NotEvaluableError, UndefinedError
from quod.notation.functions import find_function
from quod.notation.tree import COMPARISONS, Node, as_power, symbol, value_of

_GUARD_DIGITS = 15
_LARGEST_EXPONENT = 10**30
_STEPPED = frozenset({"floor", "ceil", "mod", "gcd", "lcm", "totient", "fibonacci", "factorial2"})
_CHEAP_WHEN_HUGE = frozenset({"ln", "log", "log10", "log2", "abs", "sign", "atan", "max", "min"})
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
Values = Mapping[str, Any]


def evaluate(tree: Node, values: Values | None = None, digits: int = 30, real: bool = False) -> Any:
    """With `real`, a step that leaves the real numbers, such as sqrt(-1), is undefined.

    Raises UndefinedError where there is no value, and NotEvaluableError where none can be found.
    """
    evaluator = Evaluator(real)
    with mp.workdps(digits + _GUARD_DIGITS):
        result = evaluator.value(tree, values or {})
    if not evaluator.cancelled or evaluator.costly:
        return result
    # Terms cancelled as far as the precision reached; more digits tell tiny from zero.
    with mp.workdps(8 * digits + _GUARD_DIGITS):
        return evaluator.value(tree, values or {})


def inexact(value: Any) -> Any:
    """The value as mpmath numbers, at the precision now in force."""
    if isinstance(value, list):
        return [inexact(entry) for entry in value]
    if isinstance(value, Fraction):
        return mp.mpf(value.numerator) / value.denominator
    return value


def _is_exact(value: Any) -> bool:
    return all(map(_is_exact, value)) if isinstance(value, list) else isinstance(value, Fraction)


def _alike(*values: Any) -> list[Any]:
    return list(values) if all(map(_is_exact, values)) else inexact(list(values))


def _entrywise(combine: Callable[..., Any], *values: Any) -> Any:
    if not any(isinstance(value, list) for value in values):
        return combine(*values)
    if not all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        raise UndefinedError("The sizes do not match.")
    return [_entrywise(combine, *entries) for entries in zip(*values, strict=True)]


class Evaluator:
    def __init__(self, real: bool) -> None:
        self.real = real
        self.cancelled = False
        self.costly = False  # a second pass at more digits would take too long

    def value(self, tree: Node, values: Values) -> Any:
        try:
            return self._visit(tree, values)
        except ZeroDivisionError:
            raise UndefinedError("Division by zero.") from None
        except ValueError as error:  # mpmath's word for a pole
            raise UndefinedError(f"The value is undefined: {error}.") from None
        except (TypeError, AttributeError, OverflowError, mp.NoConvergence) as error:
            # An operand of the wrong kind, such as a set under a factorial, or no convergence.
            raise NotEvaluableError(f"No numerical value was found: {error}.") from None

    def _visit(self, tree: Node, values: Values) -> Any:
        head = tree.head
        if head == "number":
            return value_of(tree)
        if head == "symbol":
            return self._lookup(tree.text, values)
        if head == "constant":
            return self._constant(tree.text)
        if head in numeric_calculus.HEADS:
            return numeric_calculus.evaluate_operation(self, tree, values)
        if head in ("and", "or"):
            return (all if head == "and" else any)(self._visit(arg, values) for arg in tree.args)
        if head == "in":
            return self._contains(tree.args[1], self._visit(tree.args[0], values), values)
        if head == "cases":
            for value, condition in (piece.args for piece in tree.args):
                if self._visit(condition, values):
                    return self._visit(value, values)
            raise UndefinedError("No case applies.")
        if powered := as_power(tree):
            base = self._visit(powered[0], values)
            if isinstance(base, list) and powered[1] == symbol("T"):
                return grids.transpose(grids.rows_of(base))
            return self._power(base, self._visit(powered[1], values))
        if head == "call" and tree.text == "mod":
            return self._remainder(tree.args[0], self._visit(tree.args[1], values), values)
        if head == "congruent":
            modulus = self._visit(tree.args[2], values)
            return self._equal(*(self._remainder(side, modulus, values) for side in tree.args[:2]))
        return self._combine(tree, [self._visit(arg, values) for arg in tree.args], values)

    def _combine(self, tree: Node, args: list[Any], values: Values) -> Any:
        match tree.head:
            case "add":
                return _entrywise(self.add, *args)
            case "neg":
                return _entrywise(operator.neg, args[0])
            case "mul":
                return reduce(self.multiply, args)
            case "div":
                return self.multiply(args[0], 1 / args[1])
            case "not":
                return not args[0]
            case "percent":
                return args[0] / 100
            case "degrees":
                return inexact(args[0]) * mp.pi / 180
            case "call":
                return self._call(tree.text, args)
            case "apply" | "index" if callable(values.get(tree.text)):
                return values[tree.text](*args)
            case "tuple" | "list" | "items" | "set" | "matrix":
                return args
            case "divides":
                return self._equal(
                    self._call("mod", args[::-1]) if args[0] else args[1], Fraction(0)
                )
            case head if head in COMPARISONS:
                return self._compare(head, *args)
        raise NotEvaluableError(f"A {tree.text or tree.head} has no numerical value.")

    def _lookup(self, name: str, values: Values) -> Any:
        if name not in values:
            raise NotEvaluableError(f"{name} has no value.")
        value = values[name]
        if isinstance(value, Node):
            return self._visit(value, {key: v for key, v in values.items() if key != name})
        if isinstance(value, int):
            return Fraction(value)
        return mp.mpmathify(value) if isinstance(value, float | complex) else value

    def _constant(self, name: str) -> Any:
        known = {"pi": mp.pi, "e": mp.e, "i": mp.j, "oo": mp.inf}
        if name in ("true", "false"):
            return name == "true"
        if name not in known:
            raise NotEvaluableError(f"{name} has no numerical value.")
        return +known[name]

    def _negligible(self, small: Any, scale: Any) -> bool:
        """Whether `small` is only rounding error among numbers of size `scale`."""
        if not mp.isfinite(scale) or abs(small) > scale * mp.eps * 2**20:
            return False
        self.cancelled = True
        return True

    def add(self, *terms: Any) -> Any:
        if all(isinstance(term, Fraction) for term in terms):
            return sum(terms, Fraction(0))
        parts = inexact(list(terms))
        total, scale = mp.fsum(parts), max(map(abs, parts))
        if mp.isnan(total):
            raise UndefinedError("Infinity minus infinity is undefined.")
        return mp.zero if self._negligible(total, scale) else self._tidy(total)

    def multiply(self, left: Any, right: Any) -> Any:
        left, right = _alike(left, right)
        if isinstance(left, list) and isinstance(right, list):
            rows = grids.rows_of(left), grids.rows_of(right)
            if len(rows[0][0]) == len(rows[1][0]) == 1:
                return grids.dot(left, right)
            return grids.product(*rows)
        if isinstance(right, list):
            left, right = right, left
        if isinstance(left, list):
            return [self.multiply(entry, right) for entry in left]
        result = left * right
        if isinstance(result, Fraction):
            sizes.guard_digits(max(abs(result.numerator), result.denominator).bit_length() * 0.3)
        return self._tidy(result)

    def _tidy(self, value: Any) -> Any:
        """Drop an imaginary part that is only rounding error."""
        if isinstance(value, mp.mpc) and (
            not value.imag or self._negligible(value.imag, abs(value))
        ):
            return value.real
        if isinstance(value, mp.mpf) and mp.isnan(value):
            raise UndefinedError("The value is undefined.")
        return value

    def _in_domain(self, result: Any, *args: Any) -> Any:
        result = self._tidy(result)
        if (
            self.real
            and isinstance(result, mp.mpc)
            and not any(isinstance(a, mp.mpc) for a in args)
        ):
            raise UndefinedError("The value is not a real number.")
        return result

    def _power(self, base: Any, exponent: Any) -> Any:
        if isinstance(base, list):
            if exponent != int(exponent) or abs(exponent) > sizes.MAX_MATRIX_POWER:
                raise NotEvaluableError("This power of a matrix is not evaluated.")
            return grids.power(grids.rows_of(_alike(base)[0]), int(exponent))
        rational = isinstance(exponent, Fraction)
        if rational and isinstance(base, Fraction):
            try:
                if (exact := arithmetic.power(base, exponent)) is not None:
                    return exact
            except LimitError:
                pass  # too long to write out, but a float holds it
        x, y = inexact(base), inexact(exponent)
        if abs(y) > _LARGEST_EXPONENT and mp.isfinite(y) and mp.mag(y) > 10 * mp.prec:
            raise NotEvaluableError("The exponent is too large.")
        if x == 0 and mp.re(y) < 0:
            raise UndefinedError("Division by zero.")
        if rational and exponent.denominator % 2 and isinstance(x, mp.mpf) and x < 0:
            return mp.power(-x, y) * (-1 if exponent.numerator % 2 else 1)
        return self._in_domain(mp.power(x, y), x, y)

    def _remainder(self, tree: Node, modulus: Any, values: Values) -> Any:
        """Reduces as it goes, so that the remainder of a huge power needs no huge number."""
        if isinstance(modulus, Fraction) and modulus.denominator == 1 and modulus > 0:
            residue = self._residue(tree, modulus.numerator, values)
            if residue is not None:
                return Fraction(residue)
        return self._call("mod", [self._visit(tree, values), modulus])

    def _residue(self, tree: Node, modulus: int, values: Values) -> int | None:
        if tree.head in ("add", "mul", "neg"):
            result = int(tree.head == "mul")
            for arg in tree.args:
                if (part := self._residue(arg, modulus, values)) is None:
                    return None
                result = result * part if tree.head == "mul" else result + part
            return (-result if tree.head == "neg" else result) % modulus
        if tree.head == "pow":
            base, exponent = (
                self._residue(tree.args[0], modulus, values),
                self._visit(tree.args[1], values),
            )
            if base is None or not isinstance(exponent, Fraction) or exponent.denominator != 1:
                return None
            if exponent < 0 and arithmetic.gcd(Fraction(base), Fraction(modulus)) != 1:
                raise UndefinedError(f"{base} has no inverse modulo {modulus}.")
            return pow(base, exponent.numerator, modulus)
        value = self._visit(tree, values)
        whole = isinstance(value, Fraction) and value.denominator == 1
        return value.numerator % modulus if whole else None

    def _call(self, name: str, args: list[Any]) -> Any:
        function = find_function(name)
        if function is None:
            raise NotEvaluableError(f"{name} has no numerical meaning.")
        if name == "mod" and any(isinstance(arg, (mp.mpc, list)) for arg in args):
            raise UndefinedError("Only a real number has a remainder.")
        if name in _STEPPED:
            args = [self._snapped(arg) for arg in args]
        if function.exact and _is_exact(args) and (exact := function.exact(*args)) is not None:
            return Fraction(exact) if type(exact) is int else exact
        if function.numeric is None:
            raise NotEvaluableError(f"{name} has no numerical value there.")
        floats = inexact(args)
        huge = (not isinstance(x, list) and mp.isfinite(x) and mp.mag(x) > 10**5 for x in floats)
        if name not in _CHEAP_WHEN_HUGE and any(huge):
            raise NotEvaluableError(f"The argument of {name} is too large.")
        result = function.numeric(mp, *floats)
        if (
            name in ("floor", "ceil")
            and isinstance(result, mp.mpf)
            and mp.mag(result) < mp.prec - 30
        ):
            return Fraction(int(result))
        return self._in_domain(result, *floats)

    def _snapped(self, value: Any) -> Any:
        if isinstance(value, mp.mpf) and mp.isfinite(value) and mp.mag(value) < mp.prec - 30:
            nearest = mp.nint(value)
            if self._negligible(value - nearest, abs(value)):
                return Fraction(int(nearest))
        return value

    def _equal(self, left: Any, right: Any) -> bool:
        if isinstance(left, list) and isinstance(right, list):
            pairs = grids.entries(left), grids.entries(right)
            return len(pairs[0]) == len(pairs[1]) and all(map(self._equal, *pairs))
        left, right = _alike(left, right)
        return bool(left == right or not self.add(left, -right))

    def _compare(self, head: str, left: Any, right: Any) -> bool:
        if head in ("=", "!="):
            return self._equal(left, right) == (head == "=")
        if isinstance(left, mp.mpc) or isinstance(right, mp.mpc):
            raise UndefinedError("Numbers that are not real have no order.")
        left, right = _alike(left, right)
        return (0 if self._equal(left, right) else 1 if left > right else -1) in _ORDERS[head]

    def _contains(self, region: Node, value: Any, values: Values) -> bool:
        if region.head in ("union", "intersection", "without"):
            first, *rest = (self._contains(part, value, values) for part in region.args)
            if region.head == "without":
                return first and not any(rest)
            return any([first, *rest]) if region.head == "union" else all([first, *rest])
        if region.head == "set":
            return any(self._equal(value, self._visit(arg, values)) for arg in region.args)
        real = not isinstance(value, mp.mpc)
        if region.head == "interval":
            lower, upper = (self._visit(arg, values) for arg in region.args)
            above, below = ("<=" if end in "[]" else "<" for end in region.text)
            return (
                real and self._compare(above, lower, value) and self._compare(below, value, upper)
            )
        if region.text in ("Reals", "Complexes"):
            return real or region.text == "Complexes"
        whole = self._snapped(value)
        if region.text in ("Integers", "Primes"):
            integer = isinstance(whole, Fraction) and whole.denominator == 1
            return integer and (region.text == "Integers" or arithmetic.is_prime(int(whole)))
        if region.text == "Rationals" and isinstance(whole, Fraction):
            return True
        raise NotEvaluableError("Membership of this set cannot be tested numerically.")
