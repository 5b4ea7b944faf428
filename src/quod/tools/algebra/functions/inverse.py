"""The inverse of a function."""

from collections.abc import Iterator
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, node, number, substitute, symbol
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus.antiderivatives import printable
from quod.tools.algebra.checks import points
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.line import between
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.functions.image import domain_of, image, turning_points
from quod.tools.algebra.functions.subject import AboutFunction
from quod.tools.algebra.present import equation, present, say, text, tree_of
from quod.tools.algebra.symbols import at
from quod.tools.algebra.values import Periodic, pieces

_SECONDS = 8.0


class Inverse(AboutFunction):
    def solve(self, context: Context) -> Iterator[Solution]:
        x, f, y = self.x, self.f, sp.Symbol("t" if self.variable == "y" else "y", real=True)
        domain, plain = domain_of(self.tree, self.clauses, x), sp.Dummy()
        if isinstance(domain, Periodic):
            raise UnsolvedError("A periodic function has no inverse. Restrict it with `where`.")
        trials: list[sp.Expr] = []  # a point of each stretch on which f is monotonic
        for piece in (piece for piece in pieces(domain) if piece.is_Interval):
            cuts = [piece.start, *turning_points(f, x, piece), piece.end]
            trials += map(between, cuts, cuts[1:])
        formulas = (
            attempt(lambda: sp.solve(f.xreplace({x: plain}) - y, plain, check=False), _SECONDS)
            or []
        )
        for g in sorted(map(neat, formulas), key=lambda g: (g.has(sp.I), g.count_ops())):
            returns = (at(g, {y: constants.tidy(at(f, {x: point}))}) - point for point in trials)
            if trials and printable(g) and all(map(constants.is_zero, returns)):
                inverse = g.xreplace({y: x})
                values = attempt(lambda: image(self.tree, self.clauses, x).values, _SECONDS)
                steps = [
                    say(f"Solve {y} = {text(f)} for {x}", equation(x, g)),
                    say("Swap the letters", inverse),
                ]
                notes = [f"The inverse is defined on {text(values)}."] if values else []
                figure = figures.plot(f"{text(f)} and its inverse", x, [f, inverse])
                yield present(
                    inverse,
                    steps=steps,
                    assumptions=notes,
                    figure=figure,
                    method="Solve for the variable.",
                )
        raise UnsolvedError(
            "No one formula undoes the function. If it is not one-to-one, restrict it with `where`."
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        undone = substitute(tree_of(solution.value), {self.variable: self.tree})
        conditions = self.conditions.copy()
        conditions.relations.append(node("=", self.tree, self.tree))
        if not list(islice(points.samples([self.variable], conditions), 1)):
            return [Check("composition", "inconclusive", "No sample point lies in the domain.")]
        return [
            points.same_value(
                node("add", symbol(self.variable), number(0)), undone, conditions, "composition"
            )
        ]

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        return self.check(Solution("", value=answer), context)
