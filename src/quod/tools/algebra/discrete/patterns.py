"""Continues a list of numbers that has constant differences, of some order, or a constant ratio."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.numeric import evaluate
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node, free_symbols, number, symbol
from quod.tools.algebra.present import present, say
from quod.tools.algebra.request import Request

MAX_TERMS = 60
_HIGHEST_DEGREE = 4
_N = symbol("n")


def read(request: Request) -> "Pattern | None":
    body, clauses = request.clauses("at")
    terms = request.parse_list(body)
    if terms[-1].head == "ellipsis":
        terms.pop()
    place = request.parse(clauses["at"]) if clauses else _N
    if request.verb.startswith("next"):
        place = number(len(terms) + 1)
    if not 3 <= len(terms) <= MAX_TERMS or any(
        free_symbols(t) or t.head == "ellipsis" for t in terms
    ):
        return None
    values = [evaluate(term) for term in terms]
    fits = all(isinstance(value, Fraction) for value in values) and _order(values) is not None
    return Pattern(terms, place) if fits and (place == _N or place.text.isdigit()) else None


def _order(values: list[Fraction]) -> int | None:
    """How often to take differences until they are equal, with 0 for a constant ratio.

    Any list fits some polynomial, so a higher degree must be confirmed by more terms.
    """
    row = values
    for order in range(1, _HIGHEST_DEGREE + 1):
        row = [b - a for a, b in pairwise(row)]
        if len(set(row)) == 1 and len(row) >= (2 if order == 1 else 3):
            return order
        if order == 1 and 0 not in values and len({b / a for a, b in pairwise(values)}) == 1:
            return 0
    return None


@dataclass
class Pattern:
    terms: list[Node]
    place: Node

    def solve(self, context: Context) -> Iterator[Solution]:
        values, n = [to_sympy(term) for term in self.terms], to_sympy(_N)
        rules: list[tuple[Any, str]] = []
        if 0 not in values:
            rules.append((values[0] * (values[1] / values[0]) ** (n - 1), "has a constant ratio"))
        for degree in range(1, min(_HIGHEST_DEGREE, len(values) - 2) + 1):
            fitted = sympy.interpolate(values[: degree + 1], n)
            rules.append(
                (fitted, f"has constant differences{f' of order {degree}' * (degree > 1)}")
            )
        for rule, kind in rules:
            if all(rule.subs(n, at) == value for at, value in enumerate(values, 1)):
                yield present(
                    to_sympy(from_sympy(rule), {"n": to_sympy(self.place)}),
                    steps=[say("The nth term is", rule)],
                    method="Fit the simplest rule.",
                    assumptions=[
                        f"The sequence {kind}, as its given terms do, and starts at n = 1."
                    ],
                )
                return
        raise UnsolvedError("The terms have neither constant differences nor a constant ratio.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        values = [evaluate(term) for term in self.terms]
        order = _order(values)
        places = range(1, len(values) + 4) if self.place == _N else [int(self.place.text)]
        for at in places:
            if evaluate(from_sympy(solution.value), {"n": at}) != _extended(values, order, at):
                return [Check("a table of differences", "failed", f"Term {at} differs.")]
        return [Check("a table of differences", "passed", "Extending the table agrees.", True)]


def _extended(values: list[Fraction], order: int | None, at: int) -> Fraction:
    if not order:
        return values[0] * (values[1] / values[0]) ** (at - 1)
    total, weight, row = Fraction(0), Fraction(1), values
    for step in range(order + 1):  # Newton's forward formula
        total += weight * row[0]
        weight, row = weight * (at - 1 - step) / (step + 1), [b - a for a, b in pairwise(row)]
    return total
