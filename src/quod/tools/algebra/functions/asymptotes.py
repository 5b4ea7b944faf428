"""Vertical, horizontal and oblique asymptotes."""

from collections.abc import Iterator

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, constant, joined, node, symbol
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus.limits import Limit, one_sided
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.functions.image import domain_of
from quod.tools.algebra.functions.subject import AboutFunction
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.values import Periodic, ends, pieces

_INFINITY = constant("oo")


class Asymptotes(AboutFunction):
    def solve(self, context: Context) -> Iterator[Solution]:
        x, f, y = self.x, self.f, sp.Symbol("y")
        domain = domain_of(self.tree, self.clauses, x)
        if isinstance(domain, Periodic):
            raise UnsolvedError("There are infinitely many. Give an interval with `where`.")
        lines, steps, edges = [], [], regions.finite_ends(domain)
        for edge in edges if self.what in ("asymptotes", "vertical") else []:
            if any(limit in (sp.oo, -sp.oo) for limit in one_sided(f, x, edge, "+-").values()):
                lines.append(equation(x, edge))
                steps.append(say("The values grow without bound near", lines[-1]))
        far = [end for piece in pieces(domain) for end in ends(piece) if not end.is_finite]
        for end in far if self.what != "vertical" else []:
            if (line := self._line(end)) is not None and self._wanted(bool(line.has(x))):
                lines.append(equation(y, line))
                steps.append(say(f"As {x} tends to {text(end)}, the curve nears", lines[-1]))
        value = joined("items", list(dict.fromkeys(lines))) if lines else sp.S.EmptySet
        figure = figures.plot(text(f), x, [f], edges)
        yield supported(
            present(
                value, steps=steps, figure=figure, method="Take limits at the ends of the domain."
            ),
            domain,
        )

    def _wanted(self, sloping: bool) -> bool:
        return self.what == "asymptotes" or sloping == (self.what != "horizontal")

    def _line(self, end: sp.Expr) -> sp.Expr | None:
        x, line = self.x, sp.S.Zero
        for scale in (x, 1):
            limits = list(one_sided((self.f - line) / scale, x, end, "+-").values())
            if not limits or constants.settled(limits[0]) is None:
                return None
            line += limits[0] * scale
        return line

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """The domain is confirmed, and then the behaviour at each of its ends."""
        assert isinstance(solution, Supported)
        value, domain = solution.value, solution.support
        lines = (
            []
            if not isinstance(value, Node)
            else list(value.args)
            if value.head == "items"
            else [value]
        )
        unmet, faults = set(lines), []
        for edge in regions.finite_ends(domain) if self.what in ("asymptotes", "vertical") else []:
            line = node("=", symbol(self.variable), from_sympy(edge))
            grows = any(
                self._tends(Node("call", (self.tree,), "abs"), from_sympy(edge), side, sp.oo)
                for side in "+-"
            )
            faults += [f"{points.shown(line)} is {'' if grows else 'not '}an asymptote."] * (
                grows != (line in lines)
            )
            unmet.discard(line)
        for end in (end for piece in pieces(domain) for end in ends(piece) if not end.is_finite):
            near = [
                line
                for line in lines
                if line.args[0] == symbol("y")
                and self._tends(
                    node("add", self.tree, node("neg", line.args[1])),
                    from_sympy(end),
                    "",
                    sp.S.Zero,
                )
            ]
            unmet -= set(near)
            if not near and self.what != "vertical" and self._straightens(from_sympy(end)):
                faults.append(f"An asymptote toward {text(end)} is missing.")
        faults += [f"{points.shown(line)} is not an asymptote." for line in unmet]
        checks = regions.check_real(self.defined, self.variable, domain)
        return points.together(
            [
                *checks,
                points.verdict(
                    "numeric approach",
                    next(iter(faults), None),
                    "The curve behaves so at each end.",
                ),
            ]
        )

    def _tends(self, tree: Node, point: Node, side: str, target: sp.Expr) -> bool:
        return (
            Limit(tree, self.variable, point, side, Conditions()).confirm(target).status == "passed"
        )

    def _straightens(self, end: Node) -> bool:
        """Whether far out the curve is a line of the kind that was asked for."""
        side = 1 if end == _INFINITY else -1
        try:
            a, b, c = (
                evaluate(self.tree, {self.variable: side * k * 10**25}, 90, True) for k in (1, 2, 3)
            )
        except (UndefinedError, NotEvaluableError):
            return False
        with mp.workdps(100):
            a, b, c = inexact([a, b, c])
            return bool(abs(a - 2 * b + c) < 1e-15) and self._wanted(bool(abs(b - a) > 1))
