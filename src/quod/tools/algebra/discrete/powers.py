"""`power form of 64, 2`: a number as a power of a given base."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import parse
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, node
from quod.tools.algebra.checks import points
from quod.tools.algebra.constants import sign, tidy
from quod.tools.algebra.present import present, say
from quod.tools.algebra.request import Request
from quod.tools.algebra.statistics.describe import is_number
from quod.tools.algebra.symbols import Symbols

_LARGEST_ROOT = 1000


def read(request: Request) -> "Power | None":
    terms = request.parse_list(request.body)
    return Power(*terms) if len(terms) == 2 and all(map(is_number, terms)) else None


@dataclass
class Power:
    value: Node
    base: Node

    def solve(self, context: Context) -> Iterator[Solution]:
        value, base = Symbols().defined(self.value), Symbols().defined(self.base)
        finite = all(part.is_real for part in (value, base))
        if not finite or sign(value) != 1 or sign(base) != 1 or sign(base - 1) == 0:
            raise UnsolvedError("The number and the base must be positive, and the base not 1.")
        logarithm = (sympy.log(value) / sympy.log(base)).evalf(40)
        exponent = sympy.Rational(logarithm).limit_denominator(_LARGEST_ROOT)
        if abs(exponent - logarithm) > 1e-30 or sign(tidy(base**exponent - value)) != 0:
            raise UnsolvedError("No whole or fractional power of that base gives the number.")
        power = node("pow", self.base, from_sympy(exponent))
        yield present(power, steps=[say("The exponent is", exponent)], method="Take a logarithm.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claim = parse(solution.answer or "0").tree
        fits = claim.head == "pow" and points.holds(node("=", claim, self.value), {})
        fault = None if fits else "The power is not the number."
        return [points.verdict("raising the base", fault, "The power is the number.")]
