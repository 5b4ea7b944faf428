"""The Laplace transform and its inverse."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    COMPARISONS,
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
from quod.tools.algebra import provisos
from quod.tools.algebra.calculus.antiderivatives import printable
from quod.tools.algebra.checks import points, quadrature
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.symbols import Symbols
from quod.tools.algebra.values import position

_SECONDS = 10.0

Transformed = tuple[sp.Expr, list[Step], list[str]]  # with its steps and assumptions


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
        positive = [*self._letters, *[self.time] * self.inverse]
        symbols = Symbols(Conditions(domains={self.frequency: "complex"}), positive)
        f, t, s = symbols.defined(self.tree), symbols[self.time], symbols[self.frequency]
        notes = [f"{', '.join(self._letters)} > 0."] * bool(self._letters)
        method = partial(_inverse, f, s, t) if self.inverse else partial(_forward, f, t, s)
        found = attempt(method, share(context.deadline.remaining, _SECONDS))
        if found is None or not printable(found[0]):
            raise UnsolvedError("Quod found no closed form for this transform.")
        value, steps, more = found
        more += provisos.nonzero(provisos.denominators(value), [s, t])
        steps.append(say("From the table of transforms", value))
        yield present(
            value, steps=steps, assumptions=notes + more, method="Use the table of transforms."
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """The defining integral, at values of s beyond any growth that the numbers in it allow."""
        method, answer = "quadrature", tree_of(solution.value)
        signal, transform = (answer, self.tree) if self.inverse else (self.tree, answer)
        s, t = symbol(self.frequency), symbol(self.time)
        decay = call("exp", node("neg", node("mul", s, t)))
        integral = node("integral", node("mul", signal, decay), t, number(0), constant("oo"))
        jumps, letters = self._jumps(signal), [*map(symbol, self._letters)]
        growth = Fraction(0) if jumps else self._largest_number(signal)
        small = [node("<", *pair) for a in letters for pair in ((number(0), a), (a, number(2)))]
        for turn, point in enumerate(islice(points.samples(self._letters, Conditions(small)), 3)):
            rate = growth + Fraction(17 + 9 * turn, 7) + 2 * len(letters)
            values = {**point, self.frequency: rate}
            found = attempt(partial(quadrature.integrated, integral, values, jumps), _SECONDS)
            if found is None:
                return [Check(method, "inconclusive", "The defining integral does not settle.")]
            claimed = points.defined_value(transform, values, real=False)
            if claimed is None or not points.close(found[0], claimed, 1e-8):
                where, size = points.described(values), points.shown(found[0])
                return [Check(method, "failed", f"At {where} the defining integral is {size}.")]
        return [Check(method, "passed", "The defining integral agrees at three values of s.", True)]

    def _largest_number(self, signal: Node) -> Fraction:
        moving = (p for p in walk(signal) if p.head in ("pow", "call"))
        inside = (p for outer in moving if self.time in free_symbols(outer) for p in walk(outer))
        return max((value_of(p) for p in inside if p.head == "number"), default=Fraction(0))

    def _jumps(self, signal: Node) -> list[Node]:
        """Where the signal switches on or off; quadrature needs to be split there."""
        switches = [part.args[0] for part in walk(signal) if part.text == "heaviside"]
        tests = (part.args for part in walk(signal) if part.head in COMPARISONS)
        switches += [node("add", left, node("neg", right)) for left, right in tests]
        symbols = Symbols()
        roots = {
            r for tree in switches for r in sp.solve(symbols.convert(tree), symbols[self.time])
        }
        return [from_sympy(r) for r in sorted(roots, key=position) if not r.is_nonpositive]

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        return self.check(Solution("", value=answer), context)


def _forward(f: sp.Expr, t: sp.Symbol, s: sp.Symbol) -> Transformed:
    if any(sp.limit(p.exp / t, t, sp.oo) == sp.oo for p in f.atoms(sp.exp) if p == f):
        raise UnsolvedError("It grows faster than any exponential, so it has no transform.")
    value, edge, _ = sp.laplace_transform(f, t, s)
    if value.has(sp.I) and not f.has(sp.I):
        value = sp.factor(sp.cancel(sp.together(value)))
    return value, [], [f"It converges for {s} > {text(edge)}."] if edge.is_finite else []


def _inverse(f: sp.Expr, s: sp.Symbol, t: sp.Symbol) -> Transformed:
    if sp.limit(f.xreplace({s: t}), t, sp.oo) != 0:
        raise UnsolvedError("The inverse holds an impulse, since the transform does not tend to 0.")
    split = sp.apart(f, s) if f.is_rational_function(s) else f
    value = sp.expand_mul(sp.inverse_laplace_transform(f, s, t))
    value = sp.collect(value, list(value.atoms(sp.Heaviside)))
    return value, [say("Split into partial fractions", split)] * split.is_Add, [f"{t} > 0."]
