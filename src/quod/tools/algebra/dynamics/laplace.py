"""The Laplace transform and its inverse."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    call,
    constant,
    free_symbols,
    node,
    number,
    symbol,
    value_of,
    walk,
)
from quod.tools.algebra.calculus.antiderivatives import printable
from quod.tools.algebra.checks import points, quadrature
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.symbols import Symbols


@dataclass
class Laplace:
    tree: Node
    inverse: bool
    time: str
    frequency: str
    conditions: Conditions

    @classmethod
    def read(cls, parts: Parts) -> "Laplace | None":
        inverse, names = parts.verb.startswith("inverse"), free_symbols(parts.body)
        usual, other = ("s", "t") if inverse else ("t", "s")
        own = parts.variable if "for" in parts.clauses or (names and usual not in names) else usual
        if other in names:
            return None
        parts.conditions.assumptions.clear()
        return cls(
            parts.body, inverse, *((other, own) if inverse else (own, other)), parts.conditions
        )

    @property
    def _letters(self) -> list[str]:
        return [name for name in free_symbols(self.tree) if name not in (self.time, self.frequency)]

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols = Symbols(
            Conditions(domains={self.frequency: "complex"}),
            [*self._letters, *[self.time] * self.inverse],
        )
        f, t, s = symbols.defined(self.tree), symbols[self.time], symbols[self.frequency]
        notes, seconds = (
            [f"{', '.join(self._letters)} > 0."] * bool(self._letters),
            share(context.deadline.remaining, 20),
        )
        if self.inverse:
            value = attempt(lambda: sp.expand_mul(sp.inverse_laplace_transform(f, s, t)), seconds)
            notes.append(f"{t} > 0.")
            if sp.limit(f.xreplace({s: t}), t, sp.oo) != 0:
                raise UnsolvedError(
                    "The inverse holds an impulse, since the transform does not tend to 0."
                )
        else:
            value, edge, _ = attempt(lambda: sp.laplace_transform(f, t, s), seconds) or (
                None,
                None,
                None,
            )
            notes += (
                [f"It converges for {s} > {text(edge)}."]
                if edge is not None and edge.is_finite
                else []
            )
        if value is None or not printable(value):
            raise UnsolvedError("Quod found no closed form for this transform.")
        yield present(
            value,
            steps=[say("From the table of transforms", value)],
            assumptions=notes,
            method="Use the table of transforms.",
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """The defining integral, at values of s beyond any growth that the numbers in it allow."""
        answer = tree_of(solution.value)
        signal, transform = (answer, self.tree) if self.inverse else (self.tree, answer)
        s, t = symbol(self.frequency), symbol(self.time)
        decay = call("exp", node("neg", node("mul", s, t)))
        integral = node("integral", node("mul", signal, decay), t, number(0), constant("oo"))
        sizes = [
            value_of(p)
            for outer in walk(signal)
            if outer.head in ("pow", "call") and self.time in free_symbols(outer)
            for p in walk(outer)
            if p.head == "number"
        ]
        steps = [part.args[0] for part in walk(signal) if part.text == "heaviside"]
        cuts = sorted(
            {
                root
                for step in steps
                for root in sp.solve(Symbols().convert(step), Symbols()[self.time])
            },
            key=lambda cut: (cut.is_number, cut.is_number and float(cut)),
        )
        positive = Conditions(
            [node("<", number(0), symbol(n)) for n in self._letters]
            + [node("<", symbol(n), number(2)) for n in self._letters]
        )
        for turn, point in enumerate(islice(points.samples(self._letters, positive), 3)):
            rate = (
                max(sizes, default=Fraction(0)) * (not cuts)
                + Fraction(17 + 9 * turn, 7)
                + 2 * len(self._letters)
            )
            values = {**point, self.frequency: rate}
            found = attempt(
                lambda values=values: quadrature.integrated(
                    integral, values, [*map(from_sympy, cuts)]
                ),
                5,
            )  # type: ignore[misc]
            if found is None:
                return [
                    Check(
                        "quadrature",
                        "inconclusive",
                        "The defining integral does not settle numerically.",
                    )
                ]
            claimed = points.defined_value(transform, values, real=False)
            if claimed is None or not points.close(found[0], claimed, 1e-8):
                return [
                    Check(
                        "quadrature",
                        "failed",
                        f"At {points.described(values)} the defining integral is {points.shown(found[0])}.",
                    )
                ]
        return [
            Check(
                "quadrature", "passed", "The defining integral agrees at three values of s.", True
            )
        ]

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        return self.check(Solution("", value=answer), context)
