"""Division of integers, with a remainder."""

from collections.abc import Iterator
from dataclasses import dataclass

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import UndefinedError
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, digits_of
from quod.tools.algebra.discrete.searching import closed_tree
from quod.tools.algebra.request import Request


def read(request: Request) -> "Division | None":
    body, clauses = request.clauses("by")
    if not clauses:
        return None
    dividend, divisor = closed_tree(request, body), closed_tree(request, clauses["by"])
    return Division(dividend, divisor) if dividend and divisor else None


@dataclass
class Division:
    dividend: Node
    divisor: Node

    def solve(self, context: Context) -> Iterator[Solution]:
        sides = [to_sympy(side).doit() for side in (self.dividend, self.divisor)]
        if not all(getattr(side, "is_Integer", False) for side in sides):
            raise UnsolvedError("Only integers are divided with a remainder.")
        n, d = map(int, sides)
        if not d:
            raise UndefinedError("Division by zero.")
        rest = n % abs(d)
        quotient = (n - rest) // d
        shown = digits_of(quotient), digits_of(rest)
        yield Solution(
            "quotient: {}; remainder: {}".format(*shown),
            r"{} \text{{ remainder }} {}".format(*shown),
            method="Divide, keeping the remainder from 0 up to the divisor.",
            value=(quotient, rest),
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        quotient, rest = solution.value
        n, d = evaluate(self.dividend), evaluate(self.divisor)
        if quotient * d + rest != n or not 0 <= rest < abs(d):
            return [Check("multiplying back", "failed", "These do not give the dividend.")]
        return [Check("multiplying back", "passed", "They give the dividend.", True)]
