"""Trees to SymPy and back. Import this only inside a worker."""

import math
from collections.abc import Mapping
from functools import reduce
from typing import Any

import sympy

from quod.notation import sizes
from quod.notation.errors import NotEvaluableError, UndefinedError
from quod.notation.from_symbolic import from_sympy
from quod.notation.functions import find_function
from quod.notation.latex import to_latex
from quod.notation.text import to_text
from quod.notation.tree import Node, as_power, symbol, value_of, walk

__all__ = ["from_sympy", "sympy_latex", "sympy_text", "to_sympy"]

_CONSTANTS = {
    "pi": sympy.pi,
    "e": sympy.E,
    "i": sympy.I,
    "oo": sympy.oo,
    "true": sympy.true,
    "false": sympy.false,
    **{name: getattr(sympy.S, name) for name in ("Reals", "Integers", "Rationals", "Complexes")},
}
_BUILDERS = {
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
    "set": sympy.FiniteSet,
    "union": sympy.Union,
    "intersection": sympy.Intersection,
    "without": lambda *parts: reduce(sympy.Complement, parts),
    "in": lambda element, region: region.contains(element),
    "divides": lambda divisor, n: sympy.Eq(sympy.Mod(n, divisor), 0),
    "congruent": lambda left, right, modulus: sympy.Eq(sympy.Mod(left - right, modulus), 0),
    "matrix": lambda *rows: sympy.ImmutableMatrix([list(row) for row in rows]),
    "cases": lambda *pieces: sympy.Piecewise(*map(tuple, pieces)),
    "degrees": lambda angle: angle * sympy.pi / 180,
    "percent": lambda share: share / 100,
    **dict.fromkeys(("tuple", "list", "items"), sympy.Tuple),
}


def to_sympy(
    tree: Node,
    symbols: Mapping[str, Any] | None = None,
    real: bool = True,
    signed_roots: bool = False,
) -> Any:
    """Arithmetic is done; sums, integrals, limits and derivatives wait for `.doit()`.

    `symbols` gives names their values, and the rest become symbols, real or not. An odd root of a
    negative number is real; with `signed_roots`, so is that of a real unknown, written with sign().
    """
    try:
        return _Converter(dict(symbols or {}), real, signed_roots).convert(tree)
    except (TypeError, AttributeError):
        raise UndefinedError(
            "An operation here does not apply to its operands, as with arithmetic on a set."
        ) from None
    except (ValueError, ZeroDivisionError) as error:
        # SymPy's words for operands that do not fit, such as a singular matrix.
        raise UndefinedError(f"The expression has no meaning: {error}") from None


def sympy_text(value: Any) -> str:
    return to_text(from_sympy(value))


def sympy_latex(value: Any) -> str:
    return to_latex(from_sympy(value))


def _operand(value: Any) -> Any:
    """In arithmetic, a tuple is a vector."""
    return sympy.ImmutableMatrix(value) if isinstance(value, sympy.Tuple) else value


def _multiply(left: Any, right: Any) -> Any:
    if left.is_Matrix and right.is_Matrix and left.cols == right.cols == 1:
        return left.dot(right)
    if left.is_Rational and right.is_Rational:
        bits = max(
            abs(left.p).bit_length() + abs(right.p).bit_length(), (left.q * right.q).bit_length()
        )
        sizes.guard_digits(bits * 0.3)
    return left * right


def _guard_power(base: Any, exponent: Any) -> None:
    if not exponent.is_Rational or abs(exponent) <= 1:
        return
    times = abs(exponent.p) // exponent.q
    for factor in sympy.Mul.make_args(base):
        inner, power = factor.as_base_exp()
        if inner.is_Rational and power.is_Rational:
            sizes.guard_power(max(abs(inner.p), inner.q), times * abs(power.p) // power.q)


class _Converter:
    def __init__(self, symbols: dict[str, Any], real: bool, signed_roots: bool) -> None:
        self.symbols = symbols
        self.real = real
        self.signed_roots = signed_roots

    def convert(self, tree: Node) -> Any:
        if tree.head == "number":
            value = value_of(tree)
            return sympy.Rational(value.numerator, value.denominator)
        if tree.head == "symbol":
            return self._symbol(tree.text)
        if tree.head == "constant" and tree.text in _CONSTANTS:
            return _CONSTANTS[tree.text]
        if tree.head == "in" and tree.args[1].text == "Primes":
            return self._is_prime(self.convert(tree.args[0]))
        if tree.head in ("sum", "product", "integral", "limit", "derivative"):
            return self._operation(tree)
        if tree.head == "prime":
            return self._prime(tree)
        if powered := as_power(tree):
            return self._power(*powered)
        if tree.head == "call" and tree.text == "mod":
            return self._remainder(*tree.args)
        return self._combine(tree, [self.convert(arg) for arg in tree.args])

    def _is_prime(self, value: Any) -> Any:
        if not value.is_Rational:
            raise NotEvaluableError("Only a known number can be tested for being prime.")
        return sympy.true if value.is_Integer and sympy.isprime(value) else sympy.false

    def _symbol(self, name: str) -> Any:
        if name in self.symbols:
            return sympy.sympify(self.symbols[name], strict=True)
        return sympy.Symbol(name, real=True) if self.real else sympy.Symbol(name)

    def _function(self, name: str) -> Any:
        given = self.symbols.get(name)
        if callable(given) and not isinstance(given, sympy.Symbol):
            return given
        return (
            given.func
            if isinstance(given, sympy.core.function.AppliedUndef)
            else sympy.Function(name)
        )

    def _combine(self, tree: Node, args: list[Any]) -> Any:
        if tree.head in _BUILDERS:
            return _BUILDERS[tree.head](*args)
        operands = [_operand(arg) for arg in args]
        matrices = any(getattr(operand, "is_Matrix", False) for operand in operands)
        match tree.head:
            case "add":
                return (
                    sum(operands[1:], operands[0]) if matrices else sympy.Add(*map(_scalar, args))
                )
            case "mul" if matrices or all(operand.is_Rational for operand in operands):
                return reduce(_multiply, operands)
            case "mul":
                return sympy.Mul(*map(_scalar, args))
            case "neg":
                return -operands[0]
            case "div":
                return operands[0] / _scalar(args[1])
            case "apply" | "index":
                return self._function(tree.text)(*args)
            case "interval":
                return sympy.Interval(*args, tree.text[0] == "(", tree.text[1] == ")")
            case "call" if (function := find_function(tree.text)) and function.symbolic:
                return function.symbolic(sympy, *args)
        what = {"ellipsis": "“...”", "plusminus": "±"}.get(tree.head, tree.text or tree.head)
        raise NotEvaluableError(f"Quod cannot compute with {what} here.")

    def _power(self, base_tree: Node, exponent_tree: Node) -> Any:
        base = _operand(self.convert(base_tree))
        if base.is_Matrix and exponent_tree == symbol("T"):
            return base.T
        exponent = _scalar(self.convert(exponent_tree))
        if base.is_Matrix:
            if exponent.is_Integer and abs(exponent) > sizes.MAX_MATRIX_POWER:
                sizes.guard_digits(math.inf)
            return base**exponent
        _guard_power(_scalar(base), exponent)
        odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2
        if odd_root and base.is_extended_negative:
            return (-1) ** (exponent.p % 2) * (-base) ** exponent
        if odd_root and self.signed_roots and base.is_real and not base.is_nonnegative:
            return sympy.sign(base) ** (exponent.p % 2) * sympy.Abs(base) ** exponent
        return base**exponent

    def _remainder(self, dividend: Node, divisor: Node) -> Any:
        modulus = self.convert(divisor)
        if modulus.is_Integer and modulus > 0:
            residue = self._residue(dividend, modulus)
            if residue is not None:
                return residue
        return sympy.Mod(self.convert(dividend), modulus)

    def _residue(self, tree: Node, modulus: Any) -> Any:
        """The remainder of an integer expression, without writing out its powers; else None."""
        if tree.head in ("add", "mul", "neg"):
            parts = [self._residue(arg, modulus) for arg in tree.args]
            return None if None in parts else self._combine(tree, parts) % modulus
        if tree.head == "call" and tree.text == "factorial":
            n = self.convert(tree.args[0])
            if n.is_Integer and n >= modulus:
                return sympy.S.Zero
        if tree.head != "pow":
            value = self.convert(tree)
            return value % modulus if value.is_Integer else None
        base = self._residue(tree.args[0], modulus)
        if base is None:
            return None
        if self._is_tower(tree.args[1]):
            # Past the modulus's bit length, powers repeat with a period that divides the totient.
            sizes.guard_factoring(int(modulus))
            period = sympy.totient(modulus)
            exponent = self._residue(tree.args[1], period) + period * int(modulus).bit_length()
        else:
            exponent = self.convert(tree.args[1])
        return (
            sympy.Integer(pow(int(base), int(exponent), int(modulus)))
            if exponent.is_Integer
            else None
        )

    def _is_tower(self, tree: Node) -> bool:
        """Whether this is a power of integers above 1 that is surely past 2^1000."""
        if tree.head != "pow" or not all(p.head == "pow" or p.text.isdigit() for p in walk(tree)):
            return False
        if any(part.head == "number" and value_of(part) < 2 for part in walk(tree)):
            return False
        return self._is_tower(tree.args[1]) or bool(self.convert(tree.args[1]) > 1000)

    def _operation(self, tree: Node) -> Any:
        body_tree, variable_tree, *rest = tree.args
        name, bounds = variable_tree.text, [self.convert(arg) for arg in rest]
        variable = self._symbol(name)
        if tree.head in ("sum", "product"):
            variable = sympy.Symbol(name, integer=True)
        elif not variable.is_Symbol:
            variable = sympy.Symbol(name, real=True)
        inner = _Converter({**self.symbols, name: variable}, self.real, self.signed_roots)
        body = inner.convert(body_tree)
        if tree.head == "limit":
            side = tree.text or ("+-" if bounds[0].is_finite else "+")
            return sympy.Limit(body, variable, bounds[0], side)
        if tree.head in ("sum", "product"):
            return (sympy.Sum if tree.head == "sum" else sympy.Product)(body, (variable, *bounds))
        if tree.head == "integral" and bounds:
            return sympy.Integral(body, (variable, *bounds))
        if tree.head == "integral":
            result = sympy.Integral(body, variable)
        else:
            if body.is_Symbol and body != variable:
                body = sympy.Function(body.name)(variable)
            result = sympy.Derivative(body, (variable, bounds[0]))
        point = self._symbol(name)
        return result if point == variable else sympy.Subs(result, variable, point)

    def _prime(self, tree: Node) -> Any:
        """`y'` needs `symbols` to make y a function of something; otherwise that is x."""
        order = 0
        while tree.head == "prime":
            tree, order = tree.args[0], order + 1
        given = self.symbols.get(tree.text)
        if tree.head == "symbol" and isinstance(given, sympy.core.function.AppliedUndef):
            return sympy.Derivative(given, (given.args[0], order))
        point = self.convert(tree.args[0]) if tree.args else self._symbol("x")
        variable = point if point.is_Symbol else sympy.Dummy("t", real=True)
        derivative = sympy.Derivative(self._function(tree.text)(variable), (variable, order))
        return derivative if point.is_Symbol else sympy.Subs(derivative, variable, point)


def _scalar(value: Any) -> Any:
    if not isinstance(value, sympy.Expr) or value.is_Matrix:
        raise UndefinedError("A number is needed here, not a statement, a set or a matrix.")
    return value
