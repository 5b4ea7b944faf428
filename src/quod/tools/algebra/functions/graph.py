"""`plot`: the answer is the function, and the figure is its graph with its roots marked."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import STATEMENTS, Node, free_symbols, joined, node
from quod.tools.algebra import constants, figures
from quod.tools.algebra.checks import points
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.zeros import Finder
from quod.tools.algebra.forms import Parts, is_formula
from quod.tools.algebra.present import present, text, tree_of
from quod.tools.algebra.symbols import Symbols, at, real, signed
from quod.tools.algebra.values import position

_USUAL_REACH = 10


@dataclass
class Graph:
    curves: list[Node]
    variable: str
    bounds: list[Node]

    @classmethod
    def read(cls, parts: Parts) -> "Graph | None":
        listed = parts.body.args if parts.body.head == "items" else [parts.body]
        curves = [tree.args[1] if is_formula(tree) else tree for tree in listed]
        bounds = [parts.clauses[word] for word in ("from", "to") if word in parts.clauses]
        if len(bounds) == 1 or parts.conditions or any(tree.head in STATEMENTS for tree in curves):
            return None
        plain = free_symbols(node("items", *curves)) == [parts.variable] and not free_symbols(
            node("items", *bounds)
        )
        return cls(curves, parts.variable, bounds) if plain else None

    def solve(self, context: Context) -> Iterator[Solution]:
        x, functions = real(self.variable), [Symbols().defined(tree) for tree in self.curves]
        ends = [Symbols().defined(end) for end in self.bounds] or [
            sp.S(-_USUAL_REACH),
            sp.S(_USUAL_REACH),
        ]
        if not all(end.is_finite and end.is_real for end in ends) or ends[0] >= ends[1]:
            raise UnsolvedError("Plot from a smaller real number to a larger one.")
        found = attempt(lambda: Finder(x, *ends).zeros(signed(functions[0])), 2) or []
        roots = [
            r
            for r in constants.distinct(found)
            if constants.is_zero(at(functions[0], {x: r})) and ends[0] <= r <= ends[1]
        ]
        value = joined("items", [tree_of(f) for f in functions])
        span = (float(ends[0]), float(ends[1])) if self.bounds or len(roots) > 4 else None
        figure = figures.plot(
            text(value), x, functions, sorted(roots, key=position), span, slow=True
        )
        if figure is None:
            raise UnsolvedError(
                "The function has no real values there. Give bounds with `from` and `to`."
            )
        yield present(value, figure=figure, method="Sample the function.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        shown = solution.value.args if solution.value.head == "items" else [solution.value]
        return points.together(
            [points.same_value(*pair) for pair in zip(self.curves, shown, strict=True)]
        )
