"""Ground expressions over the variables. Each constructor folds what it can.

A constant is a plain number, and a truth value is 0 or 1 where a number is wanted. The few
operators are all that a solver must translate.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from quod.core.errors import InputError, LimitError

MAX_BITS = 4000
MAX_TERM_DEPTH = 200

Number = int | Fraction
Bound = Number | float  # a float is infinite
Sort = Literal["bool", "int", "real"]


class Term:
    """`op` is variable, linear, times, div, mod, max, if, <=, <, =, not, and, or distinct."""

    __slots__ = ("_hash", "args", "data", "depth", "high", "low", "op", "sort", "variables")

    def __init__(
        self,
        op: str,
        args: tuple["Value", ...],
        sort: Sort,
        low: Bound = 0,
        high: Bound = 1,
        data: Any = None,
    ) -> None:
        self.op, self.args, self.data = op, args, data
        self.sort, self.low, self.high = sort, low, high
        inner = [arg for arg in args if isinstance(arg, Term)]
        self.depth: int = 1 + max([arg.depth for arg in inner], default=0)
        if self.depth > MAX_TERM_DEPTH:
            raise LimitError(f"Written out, an expression may be nested {MAX_TERM_DEPTH} deep.")
        self._hash = hash((op, args, data))
        self.variables: frozenset[Term] = inner[0].variables if inner else frozenset([self])
        if len(inner) > 1:
            self.variables = self.variables.union(*[arg.variables for arg in inner[1:]])

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and (self.op, self.data, self.args) == (other.op, other.data, other.args)
        )


Value = Term | Number


def variable(
    place: int, sort: Sort, low: Bound, high: Bound, only: tuple[Number, ...] = ()
) -> Term:
    """`only` lists its values when they are not all those from `low` to `high`."""
    return Term("variable", (), sort, low, high, (place, only))


def domain(term: Term) -> range | tuple[Number, ...]:
    """Of a variable that is `finite`."""
    only: tuple[Number, ...] = term.data[1]
    return only or range(int(term.low), int(term.high) + 1)


def size(term: Term) -> int:
    return len(term.data[1]) or int(term.high - term.low) + 1


def finite(term: Term) -> bool:
    return term.sort != "real" and term.low != -math.inf and term.high != math.inf


def bounds(value: Value) -> tuple[Bound, Bound]:
    return (value.low, value.high) if isinstance(value, Term) else (value, value)


def magnitude(value: Value) -> Bound:
    low, high = bounds(value)
    return max(-low, high)


def has_product(*values: Value) -> bool:
    pending, seen = [*values], set()
    while pending:
        if isinstance(value := pending.pop(), Term) and value not in seen:
            seen.add(value)
            pending += value.args
    return any(term.op == "times" for term in seen)


def has_real(term: Term) -> bool:
    return any(variable.sort == "real" for variable in term.variables)


def is_whole(value: Value) -> bool:
    return value.sort != "real" if isinstance(value, Term) else value.denominator == 1


def parts(value: Value) -> tuple[dict[Term, Number], Number]:
    """The coefficients and the constant of a value as a linear form."""
    if not isinstance(value, Term):
        return {}, value
    if value.op != "linear":
        return {value: 1}, 0
    return dict(zip(value.args, value.data[0], strict=True)), value.data[1]  # type: ignore[arg-type]


def _tidy(number: Number) -> Number:
    if type(number) is int and number.bit_length() <= MAX_BITS:
        return number
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > MAX_BITS:
        raise LimitError(f"A number in a constraint problem may have up to {MAX_BITS} bits.")
    return int(number) if number.denominator == 1 else number


def _corner(a: Bound, b: Bound) -> Bound:
    if a == 0 or b == 0:
        return 0
    if isinstance(a, float) or isinstance(b, float):
        return math.inf if (a > 0) == (b > 0) else -math.inf
    return _tidy(a * b)


def linear(weighted: Iterable[tuple[Number, Value]]) -> Value:
    coefficients: dict[Term, Number] = {}
    constant: Number = 0
    for weight, value in weighted:
        if not isinstance(value, Term):
            constant += weight * value
        elif value.op != "linear":
            coefficients[value] = coefficients.get(value, 0) + weight
        else:
            constant += weight * value.data[1]
            for atom, coefficient in parts(value)[0].items():
                coefficients[atom] = coefficients.get(atom, 0) + weight * coefficient
    kept = {atom: _tidy(c) for atom, c in coefficients.items() if c}
    constant = _tidy(constant)
    if not kept:
        return constant
    if constant == 0 and list(kept.values()) == [1]:
        return next(iter(kept))
    low: Bound = constant
    high: Bound = constant
    whole = constant.denominator == 1
    for atom, weight in kept.items():
        least, most = (atom.low, atom.high) if weight > 0 else (atom.high, atom.low)
        low = (
            -math.inf
            if low == -math.inf or isinstance(least, float)
            else low + _tidy(weight * least)
        )
        high = (
            math.inf if high == math.inf or isinstance(most, float) else high + _tidy(weight * most)
        )
        whole = whole and atom.sort != "real" and weight.denominator == 1
    data = tuple(kept.values()), constant
    return Term("linear", tuple(kept), "int" if whole else "real", low, high, data)


def scale(factor: Number, value: Value) -> Value:
    return value if factor == 1 else linear([(factor, value)])


def minus(left: Value, right: Value) -> Value:
    return linear([(1, left), (-1, right)])


def cleared(*values: Value) -> tuple[int, list[Value]]:
    """The least factor that clears their fractions, and them times it."""
    forms = list(map(parts, values))
    factor = math.lcm(*(n.denominator for c, k in forms for n in (k, *c.values())))
    return factor, [scale(factor, value) for value in values]


def _sort(values: Iterable[Value]) -> Sort:
    return "int" if all(map(is_whole, values)) else "real"


def times(left: Value, right: Value) -> Value:
    if not isinstance(left, Term):
        return scale(left, right)
    if not isinstance(right, Term):
        return scale(right, left)
    if left.sort == "bool" or right.sort == "bool":
        return choose(left, right, 0) if left.sort == "bool" else choose(right, left, 0)
    factor, (a, b) = cleared(left, right)
    if _sort((a, b)) == "real":
        raise InputError("Constraints on real variables must be linear.")
    corners = [_corner(x, y) for x in bounds(a) for y in bounds(b)]
    low = max(0, min(corners)) if a == b else min(corners)
    return scale(Fraction(1, factor**2), Term("times", (a, b), "int", low, max(corners)))


def product(factors: Iterable[Value]) -> Value:
    total: Value = 1
    for factor in factors:
        total = times(total, factor)
    return total


def divide(op: str, left: Value, right: Value) -> Value:
    """`div` or `mod` of whole numbers, by one that is never zero. No remainder is negative."""
    if not isinstance(left, Term) and not isinstance(right, Term):
        remainder = left % max(right, -right)
        return remainder if op == "mod" else (left - remainder) // right
    if op == "mod":
        largest = magnitude(right)
        if not isinstance(right, Term):  # smaller coefficients let equal cases meet when counting
            coefficients, constant = parts(left)
            left = linear(
                [(constant % max(right, -right), 1), *((c, a) for a, c in coefficients.items())]
            )
        return Term(op, (left, right), "int", 0, largest - 1)
    largest = magnitude(left)
    return Term(op, (left, right), "int", -largest, largest)


def maximum(values: list[Value]) -> Value:
    low = max(bounds(value)[0] for value in values)
    values = [v for v in dict.fromkeys(values) if isinstance(v, Term) or v >= low]
    if len(values) == 1:
        return values[0]
    factor, scaled = cleared(*values)
    low, high = (max(bounds(value)[end] for value in scaled) for end in (0, 1))
    return scale(Fraction(1, factor), Term("max", tuple(scaled), _sort(scaled), low, high))


def choose(condition: Value, yes: Value, no: Value) -> Value:
    if not isinstance(condition, Term):
        return yes if condition else no
    if not isinstance(yes, Term) and not isinstance(no, Term):
        return linear([(yes - no, condition), (no, 1)])
    factor, (a, b) = cleared(yes, no)
    ends = [*bounds(a), *bounds(b)]
    term = Term("if", (condition, a, b), _sort((a, b)), min(ends), max(ends))
    return scale(Fraction(1, factor), term)


def sign_test(op: str, value: Value) -> Value:
    """`value op 0`, for <=, < or =."""
    if not is_whole(value):
        value = cleared(value)[1][0]
    if op == "<" and is_whole(value):
        op, value = "<=", linear([(1, value), (1, 1)])
    low, high = bounds(value)
    if low > 0 or (op == "<" and low == 0) or (op == "=" and high < 0):
        return False
    if (high < 0 if op == "<" else high <= 0) and (op != "=" or low == 0):
        return True
    return Term(op, (value,), "bool")


def compare(sign: str, left: Value, right: Value) -> Value:
    if sign == "!=":
        return negate(compare("=", left, right))
    if sign in (">", ">="):
        return sign_test(sign.replace(">", "<"), minus(right, left))
    return sign_test(sign, minus(left, right))


def negate(value: Value) -> Value:
    if not isinstance(value, Term):
        return not value
    return value.args[0] if value.op == "not" else Term("not", (value,), "bool")


def conjuncts(value: Value) -> tuple[Value, ...]:
    return value.args if isinstance(value, Term) and value.op == "and" else (value,)


def both(values: Iterable[Value]) -> Value:
    """It stops at the first that is false, so later ones are never built."""
    kept: dict[Value, None] = {}
    for value in values:
        if isinstance(value, Term):
            kept.update(dict.fromkeys(conjuncts(value)))
        elif not value:
            return False
    return Term("and", tuple(kept), "bool") if len(kept) > 1 else next(iter(kept), True)


def either(values: Iterable[Value]) -> Value:
    return negate(both(map(negate, values)))


def distinct(values: list[Value]) -> Value:
    if len(set(values)) < len(values):
        return False
    terms = [value for value in values if isinstance(value, Term)]
    fixed = [value for value in values if not isinstance(value, Term)]
    rest = Term("distinct", tuple(cleared(*terms)[1]), "bool") if len(terms) > 1 else True
    return both([rest, *(compare("!=", term, number) for term in terms for number in fixed)])


_REBUILD: dict[str, Callable[[Term, list[Value]], Value]] = {
    "linear": lambda old, args: linear([*zip(old.data[0], args, strict=True), (old.data[1], 1)]),
    "times": lambda _, args: times(*args),
    "div": lambda _, args: divide("div", *args),
    "mod": lambda _, args: divide("mod", *args),
    "max": lambda _, args: maximum(args),
    "if": lambda _, args: choose(*args),
    "<=": lambda _, args: sign_test("<=", *args),
    "<": lambda _, args: sign_test("<", *args),
    "=": lambda _, args: sign_test("=", *args),
    "not": lambda _, args: negate(*args),
    "and": lambda _, args: both(args),
    "distinct": lambda _, args: distinct(args),
}


def substitute(value: Value, replacements: Mapping[Term, Value]) -> Value:
    done = dict(replacements)

    def visit(value: Value) -> Value:
        if not isinstance(value, Term):
            return value
        if value not in done:
            if not any(variable in replacements for variable in value.variables):
                return value
            done[value] = _REBUILD[value.op](value, list(map(visit, value.args)))
        return done[value]

    return visit(value)


def at(value: Value, point: Mapping[Term, Number]) -> Number:
    number = substitute(value, point)
    assert not isinstance(number, Term)
    return number
