"""Long division of polynomials."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.tree import Node, free_symbols, node
from quod.tools.algebra.checks import points
from quod.tools.algebra.checks.coefficients import terms_of
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.guards import guard_degree, guard_expansion
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.symbols import Symbols, real
from quod.tools.algebra.values import Labelled

MAX_DEGREE = 5000
_MOST_STEPS = 10


@dataclass
class Division:
    wanted: str  # quotient, remainder or divide
    dividend: Node
    divisor: Node
    variable: str

    @classmethod
    def read(cls, parts: Parts) -> "Division | None":
        if "by" not in parts.clauses or parts.variable not in free_symbols(parts.clauses["by"]):
            return None
        return cls(parts.verb.split()[0], parts.body, parts.clauses["by"], parts.variable)

    def solve(self, context: Context) -> Iterator[Solution]:
        x = real(self.variable)
        top, bottom = Symbols().defined(self.dividend), Symbols().defined(self.divisor)
        if not (top.is_polynomial(x) and bottom.is_polynomial(x)) or sp.expand(bottom) == 0:
            raise UnsolvedError(f"Long division needs two polynomials in {x}, the second not 0.")
        guard_degree(sp.Tuple(top, bottom), MAX_DEGREE, "Polynomials are divided")
        guard_expansion(sp.Tuple(top, bottom))
        polys = [sp.Poly(part, x).to_field() for part in (top, bottom)]
        quotient, remainder = (sp.expand(part.as_expr()) for part in polys[0].div(polys[1]))
        value = {"quotient": quotient, "remainder": remainder}.get(self.wanted)
        both = Labelled((("quotient", quotient), ("remainder", remainder)))
        steps = [*_working(sp.expand(top), bottom, quotient, x), say("So", both)]
        yield supported(
            present(both if value is None else value, steps=steps, method="Divide."), both
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        parts = dict(solution.support.items)
        parts |= (
            dict(solution.value.items)
            if isinstance(solution.value, Labelled)
            else {self.wanted: solution.value}
        )
        quotient, remainder = tree_of(parts["quotient"]), tree_of(parts["remainder"])
        rebuilt = node("add", node("mul", quotient, self.divisor), remainder)
        checks = [points.same_value(self.dividend, rebuilt, method="multiplying back")]
        names = [name for name in free_symbols(rebuilt) if name != self.variable]
        try:
            (point,) = islice(points.samples(names), 1)
            low, high = (
                max(terms_of(tree, [self.variable], point), default=(Fraction(-1),))
                for tree in (remainder, self.divisor)
            )
        except NotEvaluableError as error:
            return points.together([*checks, Check("degree", "inconclusive", str(error))])
        fault = None if low < high else "The remainder's degree is not below the divisor's."
        return points.together(
            [*checks, points.verdict("degree", fault, "The remainder has lower degree.")]
        )


def _working(left: sp.Expr, divisor: sp.Expr, quotient: sp.Expr, x: sp.Symbol) -> list[Step]:
    terms = sp.Poly(quotient, x).terms() if quotient != 0 else []
    steps = []
    for (power,), scale in terms if len(terms) <= _MOST_STEPS else []:
        left = sp.expand(left - scale * x**power * divisor)
        steps.append(say(f"Subtract {text(scale * x**power)} times the divisor", left))
    return steps
