"""`sort`, which orders numbers, and `classify`, which says which of two kinds an integer is."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import arithmetic, to_latex, to_text
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, node
from quod.tools.algebra.discrete.searching import closed_tree
from quod.tools.algebra.request import Request

MAX_SORTED = 200
_KINDS = ("prime or composite", "even or odd")


def read_sorting(request: Request) -> "Sorting | None":
    tree = closed_tree(request, request.body)
    if tree is None or tree.head != "items" or len(tree.args) > MAX_SORTED:
        return None
    return Sorting(tree.args, falling=request.verb.endswith("descending"))


@dataclass
class Sorting:
    numbers: tuple[Node, ...]
    falling: bool

    def solve(self, context: Context) -> Iterator[Solution]:
        ordered = sorted(self.numbers, key=cmp_to_key(_order), reverse=self.falling)
        links = [node("=<>"[-_order(a, b)], a, b) for a, b in pairwise(ordered)]
        text, latex = (
            write(ordered[0]) + "".join(f" {link.head} {write(link.args[1])}" for link in links)
            for write in (to_text, to_latex)
        )
        sizes = ", ".join(f"{to_text(n)} ≈ {float(to_sympy(n).evalf(6)):g}" for n in ordered)
        steps = [Step(f"As decimals: {sizes}")]
        yield Solution(text, latex, steps=steps, method="Compare each pair.", value=links)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        for link in solution.value:
            if not evaluate(link):
                return [Check("independent evaluation", "failed", f"{to_text(link)} is false.")]
        return [Check("independent evaluation", "passed", "Each comparison holds.", True)]


def _order(left: Node, right: Node) -> int:
    sides = [to_sympy(side).doit() for side in (left, right)]
    if not all(isinstance(side, sympy.Expr) and side.is_real for side in sides):
        raise UnsolvedError("Only real numbers have an order.")
    sign = sympy.sign(sympy.simplify(sides[0] - sides[1]))
    if not sign.is_Integer:
        raise UnsolvedError(f"Quod cannot tell {to_text(left)} from {to_text(right)}.")
    return int(sign)


def read_classification(request: Request) -> "Classification | None":
    body, clauses = request.clauses("as")
    if clauses.get("as") not in _KINDS or (tree := closed_tree(request, body)) is None:
        return None
    return Classification(tree, by_parity=clauses["as"] == "even or odd")


@dataclass
class Classification:
    tree: Node
    by_parity: bool

    def solve(self, context: Context) -> Iterator[Solution]:
        n = to_sympy(self.tree).doit()
        if not getattr(n, "is_Integer", False):
            raise UnsolvedError("Only an integer is of either kind.")
        kind = self._kind(int(n), not self.by_parity and bool(sympy.isprime(n)))
        yield Solution(kind, rf"\text{{{kind}}}", method="Test for divisors.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        value = evaluate(self.tree)
        if not isinstance(value, Fraction):
            return [Check("independent evaluation", "inconclusive", "It was not found exactly.")]
        n = int(value)
        if self._kind(n, not self.by_parity and arithmetic.is_prime(n)) != solution.answer:
            return [Check("independent evaluation", "failed", "A separate test disagrees.")]
        proved = solution.answer != "prime" or n < arithmetic.PROVED_PRIME_BELOW
        return [Check("independent evaluation", "passed", "A separate test agrees.", proved)]

    def _kind(self, n: int, prime: bool) -> str:
        if self.by_parity:
            return "odd" if n % 2 else "even"
        return "neither" if n < 2 else "prime" if prime else "composite"
