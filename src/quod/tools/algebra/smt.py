"""States a tree for Z3, with the meaning that the real evaluator gives it."""

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import z3

from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, as_power, free_symbols, node, value_of, walk

MAX_POWER = 60

_ORDERS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_ORDERS |= {">": operator.gt, ">=": operator.ge}
_INFINITY = Node("constant", text="oo")
Ratio = tuple[Any, Any]  # above and below the line; the second is never zero


class NotStatableError(Exception):
    """The tree holds something outside polynomial arithmetic."""


class Encoder:
    """The extra head `not` is true wherever its argument is false or undefined."""

    def __init__(self, names: Sequence[str], domains: Mapping[str, str]) -> None:
        kinds = {name: domains.get(name, "real") for name in names}
        if "complex" in kinds.values():
            raise NotStatableError
        self._whole = {name for name, kind in kinds.items() if kind in ("integer", "prime")}
        self.variables = {n: z3.Int(n) if n in self._whole else z3.Real(n) for n in names}
        self._pure = not self._whole
        self._meanings: list[Any] = []  # what each helper variable stands for
        self._roots: dict[tuple[Node, int], Any] = {}

    def solver(self, statement: Node, seconds: float) -> z3.Solver:
        formula = self.formula(statement)
        solver = z3.Tactic("qfnra-nlsat").solver() if self._pure else z3.Solver()
        solver.set(timeout=max(int(seconds * 1000), 1))
        solver.add(formula, *self._meanings)
        return solver

    def formula(self, tree: Node) -> Any:
        if tree.head in ("and", "items", "or"):
            parts = [self.formula(arg) for arg in tree.args]
            return z3.Or(parts) if tree.head == "or" else z3.And(parts)
        if tree.head == "not":
            return z3.Not(self.formula(tree.args[0]))
        if tree.head == "constant" and tree.text in ("true", "false"):
            return z3.BoolVal(tree.text == "true")
        if tree.head == "in":
            return self.formula(_contains(*tree.args))
        if tree.head in ("<", "<=") and (
            tree.args[1] == _INFINITY or tree.args[0] == node("neg", _INFINITY)
        ):
            return z3.BoolVal(True)
        needs: list[Any] = []
        if tree.head in ("congruent", "divides"):
            gap = tree.args[1] if tree.head == "divides" else _difference(*tree.args[:2])
            modulus = tree.args[0 if tree.head == "divides" else 2]
            top, bottom = self._ratio(Node("call", (gap, modulus), "mod"), needs)
            return z3.And(*needs, top == 0)
        if tree.head not in _ORDERS:
            raise NotStatableError
        top, bottom = self._ratio(_difference(*tree.args), needs)
        side = top if tree.head in ("=", "!=") else _times(top, bottom)
        return z3.And([*needs, _ORDERS[tree.head](side, 0)])

    def _ratio(self, tree: Node, needs: list[Any]) -> Ratio:
        if tree.head == "number":
            return value_of(tree).as_integer_ratio()
        if tree.head == "symbol" and tree.text in self.variables:
            return self.variables[tree.text], 1
        if not free_symbols(tree) and isinstance(fixed := _constant(tree), Fraction):
            return fixed.as_integer_ratio()
        if powered := as_power(tree):
            return self._power(*powered, needs)
        if tree.head == "cases":
            return self._cases(tree, needs)
        if tree.head not in ("add", "mul", "div", "neg", "percent", "call"):
            raise NotStatableError
        args = [self._ratio(arg, needs) for arg in tree.args]
        match tree.head:
            case "add":
                return reduce(_add, args)
            case "mul":
                return reduce(_times, (a for a, _ in args)), reduce(_times, (b for _, b in args))
            case "div":
                needs.append(args[1][0] != 0)
                return _times(args[0][0], args[1][1]), _times(args[0][1], args[1][0])
            case "neg":
                return -args[0][0], args[0][1]
            case "percent":
                return args[0][0], 100 * args[0][1]
        return self._call(tree.text, args, needs)

    def _call(self, name: str, args: list[Ratio], needs: list[Any]) -> Ratio:
        top, bottom = args[0]
        if name == "abs":
            return z3.If(_times(top, bottom) >= 0, top, -top), bottom
        if name == "sign":
            return z3.If(_times(top, bottom) > 0, 1, z3.If(top == 0, 0, -1)), 1
        if name in ("max", "min"):
            for other in args[1:]:
                gap = _add((top, bottom), (-other[0], other[1]))
                keep = _times(*gap) >= 0 if name == "max" else _times(*gap) <= 0
                top, bottom = z3.If(keep, top, other[0]), z3.If(keep, bottom, other[1])
            return top, bottom
        if name in ("floor", "ceil"):
            return (self._floor(top, bottom) if name == "floor" else -self._floor(-top, bottom)), 1
        if name == "mod":
            needs.append(args[1][0] != 0)
            times = self._floor(_times(top, args[1][1]), _times(bottom, args[1][0]))
            return _add(args[0], (-times * args[1][0], args[1][1]))
        raise NotStatableError

    def _floor(self, top: Any, bottom: Any) -> Any:
        self._pure = False
        whole = z3.FreshInt()
        above, below = top - whole * bottom, (whole + 1) * bottom - top
        inside = z3.And(_times(above, bottom) >= 0, _times(below, bottom) > 0)
        self._meanings.append(z3.Or(bottom == 0, inside))
        return whole

    def _power(self, base: Node, exponent: Node, needs: list[Any]) -> Ratio:
        power = None if free_symbols(exponent) else _constant(exponent)
        if (
            not isinstance(power, Fraction)
            or max(abs(power.numerator), power.denominator) > MAX_POWER
        ):
            raise NotStatableError
        top, bottom = self._ratio(base, needs)
        if power < 0:
            needs.append(top != 0)
        if (degree := power.denominator) > 1:
            possible = True if degree % 2 else _times(top, bottom) >= 0
            needs.append(possible)
            if (base, degree) not in self._roots:
                root = self._roots[base, degree] = z3.FreshReal()
                meaning = [
                    _times(_raised(root, degree), bottom) == top,
                    bool(degree % 2) or root >= 0,
                ]
                self._meanings.append(z3.Implies(z3.And(possible, bottom != 0), z3.And(meaning)))
            top, bottom = self._roots[base, degree], 1
        top, bottom = (_raised(part, abs(power.numerator)) for part in (top, bottom))
        return (bottom, top) if power < 0 else (top, bottom)

    def _cases(self, tree: Node, needs: list[Any]) -> Ratio:
        top, bottom, defined = 0, 1, z3.BoolVal(False)
        for value, condition in (piece.args for piece in reversed(tree.args)):
            own: list[Any] = []
            test, (above, below) = self.formula(condition), self._ratio(value, own)
            top, bottom = z3.If(test, above, top), z3.If(test, below, bottom)
            defined = z3.If(test, z3.And(own), defined)
        needs.append(defined)
        return top, bottom


def _constant(tree: Node) -> Any:
    if any(part.head in ("integral", "limit") for part in walk(tree)):
        return None
    try:
        return evaluate(tree, real=True)
    except (UndefinedError, NotEvaluableError):
        raise NotStatableError from None


def _contains(element: Node, region: Node) -> Node:
    if region.head == "set":
        return node("or", *(node("=", element, member) for member in region.args))
    if region.head in ("union", "intersection"):
        parts = (_contains(element, part) for part in region.args)
        return node("or" if region.head == "union" else "and", *parts)
    if region.head != "interval":
        raise NotStatableError
    above, below = ("<=" if end in "[]" else "<" for end in region.text)
    return node("and", node(above, region.args[0], element), node(below, element, region.args[1]))


def _difference(left: Node, right: Node) -> Node:
    return node("add", left, node("neg", right))


def _times(left: Any, right: Any) -> Any:
    if isinstance(left, int) and left == 1:
        return right
    return left if isinstance(right, int) and right == 1 else left * right


def _add(left: Ratio, right: Ratio) -> Ratio:
    return _times(left[0], right[1]) + _times(right[0], left[1]), _times(left[1], right[1])


def _raised(base: Any, power: int) -> Any:
    return reduce(_times, [base] * power, 1)
