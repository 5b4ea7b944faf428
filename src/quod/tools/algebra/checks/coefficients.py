"""Multiplies a tree out with plain dictionaries, so that coefficients can be checked."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from mpmath import mp

from quod.notation import NotEvaluableError
from quod.notation.numeric import Evaluator
from quod.notation.tree import Node, as_power, free_symbols
from quod.tools.algebra.checks.points import Point

MAX_PRODUCTS = 400_000

Terms = dict[tuple[Fraction, ...], Any]  # the powers of the variables, and their coefficient


def terms_of(tree: Node, variables: Sequence[str], point: Point) -> Terms:
    """Other letters take their values from the point. Division is by single terms only."""
    with mp.workdps(60):
        return _Expander(list(variables), point).terms(tree)


class _Expander:
    def __init__(self, variables: list[str], point: Point) -> None:
        self.variables, self.point, self.numbers = variables, point, Evaluator(real=False)
        self.one: Terms = {(Fraction(0),) * len(variables): Fraction(1)}

    def terms(self, tree: Node) -> Terms:
        if not set(free_symbols(tree)) & set(self.variables):
            value = self.numbers.value(tree, self.point)
            return dict.fromkeys(self.one, value) if value else {}
        if tree.head == "symbol":
            return {tuple(Fraction(name == tree.text) for name in self.variables): Fraction(1)}
        if powered := as_power(tree):
            return self._power(self.terms(powered[0]), self.numbers.value(powered[1], self.point))
        if tree.head not in ("add", "mul", "neg", "div"):
            raise NotEvaluableError("This is not written as a polynomial.")
        args = [self.terms(arg) for arg in tree.args]
        if tree.head == "add":
            return self._collected([pair for arg in args for pair in arg.items()])
        if tree.head == "neg":
            return {powers: -value for powers, value in args[0].items()}
        return reduce(
            self._product,
            args if tree.head == "mul" else [args[0], self._power(args[1], Fraction(-1))],
        )

    def _collected(self, pairs: list[tuple[tuple[Fraction, ...], Any]]) -> Terms:
        groups: dict[tuple[Fraction, ...], list[Any]] = {}
        for powers, value in pairs:
            groups.setdefault(powers, []).append(value)
        return {
            powers: total
            for powers, values in groups.items()
            if (total := self.numbers.add(*values))
        }

    def _product(self, left: Terms, right: Terms) -> Terms:
        if len(left) * len(right) > MAX_PRODUCTS:
            raise NotEvaluableError("There are too many terms to multiply out.")
        return self._collected([
            (tuple(a + b for a, b in zip(p, q, strict=True)), self.numbers.multiply(u, v))
            for p, u in left.items()
            for q, v in right.items()
        ])  # fmt: skip

    def _power(self, base: Terms, exponent: Any) -> Terms:
        if isinstance(exponent, Fraction) and len(base) == 1:
            ((powers, value),) = base.items()
            if exponent.denominator == 1 or value == 1:
                return {tuple(p * exponent for p in powers): value**exponent.numerator}
        if (
            not isinstance(exponent, Fraction)
            or exponent.denominator != 1
            or not 0 <= exponent <= 400
        ):
            raise NotEvaluableError("This is not written as a polynomial of moderate degree.")
        return reduce(self._product, [base] * int(exponent), self.one)
