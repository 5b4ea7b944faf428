"""`simplify ratio 12, 18`: the same ratio in the smallest whole numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, digits_of, node, number
from quod.tools.algebra.checks import points
from quod.tools.algebra.constants import sign, tidy
from quod.tools.algebra.present import say
from quod.tools.algebra.request import Request
from quod.tools.algebra.statistics.describe import is_number
from quod.tools.algebra.symbols import Symbols


def read(request: Request) -> "Ratio | None":
    terms = request.parse_list(request.body.replace(":", ", "))
    return Ratio(terms) if len(terms) > 1 and all(map(is_number, terms)) else None


@dataclass
class Ratio:
    terms: list[Node]

    def solve(self, context: Context) -> Iterator[Solution]:
        values = [Symbols().defined(term) for term in self.terms]
        if any(sign(value) not in (0, 1) for value in values) or not any(values):
            raise UnsolvedError("The terms of a ratio are positive numbers.")
        first = next(filter(None, values))
        shares = [tidy(value / first) for value in values]
        if not all(share.is_Rational for share in shares):
            raise UnsolvedError("No whole numbers are in this ratio.")
        scale = sympy.ilcm(*(share.q for share in shares))
        whole = [int(share * scale) for share in shares]
        answer = ":".join(map(digits_of, whole))
        unit = tidy(first / scale)
        step = say("Divide each term by", unit) if unit >= 1 else say("Multiply each by", 1 / unit)
        yield Solution(answer, answer, steps=[step], method="Divide by a common unit.", value=whole)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        whole, method = solution.value, "cross-multiplying"
        total = node("add", *self.terms)
        for term, part in zip(self.terms, whole, strict=True):
            sides = node("mul", term, number(sum(whole))), node("mul", number(part), total)
            if not points.holds(node("=", *sides), {}):
                return [Check(method, "failed", "The terms are not in that ratio.")]
        fault = None if math.gcd(*whole) == 1 else "The terms still share a factor."
        return [
            points.verdict(method, fault, "Each term keeps its share, and no factor is common.")
        ]

    def judge_text(self, answer: str, context: Context) -> list[Check] | None:
        terms = [term.strip() for term in answer.split(":")]
        if len(terms) != len(self.terms) or not all(re.fullmatch("[0-9]{1,99}", t) for t in terms):
            return None
        whole = [*map(int, terms)]
        shared = math.gcd(*whole) or 1
        (check,) = self.check(Solution("", value=[part // shared for part in whole]), context)
        if check.status == "passed" and shared > 1:
            return [Check("form", "inconclusive", "It is the same ratio, but not in lowest terms.")]
        return [check]
