"""`using pi = 3.14`: a figure is measured exactly, and then the stated value is put in for pi."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import node, number, rewrite
from quod.tools.algebra.checks import points
from quod.tools.algebra.geometry.mensuration import Mensuration
from quod.tools.algebra.present import present, restyle, say
from quod.tools.algebra.rounding import Style
from quod.tools.algebra.vocabulary import PI


@dataclass
class WithStatedPi:
    question: Mensuration
    pi: Fraction
    _exact: Solution | None = None

    def solve(self, context: Context) -> Iterator[Solution]:
        for exact in self.question.solve(context):
            if any(call.has(sp.pi) for call in exact.value.atoms(sp.Function)):
                raise UnsolvedError("Here pi measures an angle, so it cannot take another value.")
            self._exact = exact
            value = exact.value.subs(sp.pi, sp.Rational(self.pi))
            solution = present(
                value,
                steps=[*exact.steps, say("With the stated value of pi", value)],
                method=exact.method,
                assumptions=exact.assumptions,
                unit=exact.unit,
            )
            if value.is_Rational and 10**12 % value.q == 0:
                restyle(solution, Style("decimal"))
            yield solution

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert self._exact
        stated = node("div", number(self.pi.numerator), number(self.pi.denominator))
        tree = rewrite(from_sympy(self._exact.value), lambda part: stated if part == PI else part)
        same = points.close(points.value_at(tree), points.number_of(solution.value))
        fault = None if same else "The stated value of pi gives another number."
        detail = "The stated value of pi gives this number."
        putting_in = points.verdict("independent evaluation", fault, detail, complete=False)
        return [*self.question.check(self._exact, context), putting_in]
