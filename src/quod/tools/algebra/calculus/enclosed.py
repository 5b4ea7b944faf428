"""The area that two graphs enclose, from their first meeting to their last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import STATEMENTS, Node, call, free_symbols, node, symbol, walk
from quod.tools.algebra.calculus.integrals import Integration
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.atoms import alternatives
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.equations.solver import Supported
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import say
from quod.tools.algebra.symbols import Symbols, real
from quod.tools.algebra.values import Periodic, position

_NOT_GRAPHS = STATEMENTS | {"tuple", "list", "set", "matrix", "plusminus"}


@dataclass
class Enclosed:
    meeting: Node  # the equation of the two heights
    variable: str

    @classmethod
    def read(cls, parts: Parts) -> "Enclosed | None":
        names = free_symbols(parts.body)
        if len(parts.body.args) != 2 or any(p.head in _NOT_GRAPHS for p in walk(parts.body)):
            return None
        return cls(node("=", *parts.body.args), names[0]) if len(names) == 1 else None

    def solve(self, context: Context) -> Iterator[Solution]:
        met = self._where(self.meeting)
        if not isinstance(met, sp.FiniteSet) or len(met) < 2 or met.has(sp.Float):
            raise UnsolvedError(
                "Quod needs the graphs to meet at two or more exact points, and not endlessly. "
                "Give the bounds."
            )
        integral = self._integral(met)
        (low, high), x = integral.bounds, symbol(self.variable)
        defined = node("=", integral.tree, integral.tree)
        inside = self._where(node("and", node("<=", low, x), node("<=", x, high), defined))
        if not isinstance(inside, sp.Interval):
            raise UnsolvedError("A graph is broken between the points where they meet.")
        for area in integral.solve(context):
            area.steps = [say(f"The graphs meet at these values of {x.text}", met), *area.steps]
            area.assumptions += ["The areas of all the regions are added."] * (len(met) > 2)
            assert isinstance(area, Supported)
            yield replace(area, support=(met, area))

    def _where(self, statement: Node) -> sp.Set | Periodic:
        return solve_line(alternatives(statement, Symbols()), real(self.variable)).value

    def _integral(self, met: sp.FiniteSet) -> Integration:
        upper, lower = self.meeting.args
        ends = tuple(from_sympy(pick(met, key=position)) for pick in (min, max))
        height = call("abs", node("add", upper, node("neg", lower)))
        return Integration(height, self.variable, ends, Conditions())

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        met, area = solution.support
        return points.together([
            *regions.check_real(self.meeting, self.variable, met),
            *self._integral(met).check(replace(area, value=solution.value), context),
        ])  # fmt: skip
