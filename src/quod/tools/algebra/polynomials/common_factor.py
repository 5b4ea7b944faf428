"""The greatest common factor of polynomials with integer coefficients."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import STATEMENTS, Node, free_symbols, node, walk
from quod.tools.algebra.checks import points
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.guards import guard_degree, guard_expansion
from quod.tools.algebra.present import present, say, tree_of
from quod.tools.algebra.symbols import Symbols, real

MAX_DEGREE = 100
_AS_POLYNOMIALS = "The letters are variables, and not unknown integers."
_METHOD = "Euclid's algorithm"
_STAND_INS = (10_007, 20_011)  # for the other letters; a second try undoes a chance common root

Terms = list[tuple[tuple[int, ...], Any]]  # each term's exponents and coefficient


@dataclass
class CommonFactor:
    trees: tuple[Node, ...]
    names: list[str]

    @classmethod
    def read(cls, parts: Parts) -> "CommonFactor | None":
        trees, names = parts.body.args, free_symbols(parts.body)
        stated = any(part.head in STATEMENTS for part in walk(parts.body))
        return cls(trees, names) if len(trees) > 1 and names and not stated else None

    def solve(self, context: Context) -> Iterator[Solution]:
        given = sp.Tuple(*(Symbols().defined(tree) for tree in self.trees))
        letters = [real(name) for name in self.names]
        guard_degree(given, MAX_DEGREE, "Common factors are found")
        guard_expansion(given)
        polys = [part.as_poly(*letters) for part in given]
        if not all(poly is not None and poly.domain.is_ZZ and not poly.is_zero for poly in polys):
            raise UnsolvedError("Give nonzero polynomials with integer coefficients.")
        common = reduce(sp.Poly.gcd, polys)
        rests = [poly.exquo(common) for poly in polys]
        steps = [say("Factor each", sp.Tuple(*map(sp.factor, given)))]
        value = sp.factor(common.as_expr())
        steps.append(say("Keep what they share", value))
        solution = present(value, steps=steps, assumptions=[_AS_POLYNOMIALS], method="Factor.")
        yield supported(solution, rests)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        common, rests = tree_of(solution.value), solution.support
        checks = [
            points.same_value(
                tree, node("mul", common, tree_of(rest.as_expr())), method="multiplying back"
            )
            for tree, rest in zip(self.trees, rests, strict=True)
        ]
        shared = _share_a_factor([rest.terms() for rest in rests], len(self.names))
        fault = "What is left still has a common factor." if shared else None
        return points.together([*checks, points.verdict(_METHOD, fault, "No factor is left over.")])


def _share_a_factor(polynomials: list[Terms], letters: int) -> bool:
    if math.gcd(*(int(scale) for terms in polynomials for _, scale in terms)) > 1:
        return True
    return any(
        all(
            len(reduce(_euclid, (_in_one_letter(terms, kept, value) for terms in polynomials))) != 1
            for value in _STAND_INS
        )
        for kept in range(letters)
    )


def _in_one_letter(terms: Terms, kept: int, value: int) -> list[Fraction]:
    """Coefficients from the constant up, with a different number for each other letter."""
    found = [Fraction(0)] * (1 + max(powers[kept] for powers, _ in terms))
    for powers, scale in terms:
        others = ((value + n**3) ** power for n, power in enumerate(powers) if n != kept)
        found[powers[kept]] += int(scale) * math.prod(others)
    return _trimmed(found)


def _euclid(a: list[Fraction], b: list[Fraction]) -> list[Fraction]:
    while b:
        while len(a) >= len(b):
            ratio, shifted = a[-1] / b[-1], [Fraction(0)] * (len(a) - len(b)) + b
            a = _trimmed([x - ratio * y for x, y in zip(a, shifted, strict=True)])
        a, b = b, a
    return a


def _trimmed(coefficients: list[Fraction]) -> list[Fraction]:
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    return coefficients
