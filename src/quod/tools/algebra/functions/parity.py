"""Whether a function is even, odd or neither."""

from collections.abc import Iterator
from itertools import islice

import sympy as sp

from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import node
from quod.tools.algebra import figures
from quod.tools.algebra.checks import points
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.functions.subject import AboutFunction
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.symbols import signed

_NAMES = {
    (True, True): "even and odd",
    (True, False): "even",
    (False, True): "odd",
    (False, False): "neither",
}


class Parity(AboutFunction):
    def solve(self, context: Context) -> Iterator[Solution]:
        x, f = self.x, signed(self.f)
        mirrored = f.xreplace({x: -x})

        def vanishes(gap: sp.Expr) -> bool:
            if gap.has(sp.log):
                gap = sp.factor_terms(gap).as_independent(x, as_Add=False)[1]
                gap = sp.logcombine(sp.expand(gap), force=True).replace(
                    sp.log, lambda u: sp.log(sp.simplify(sp.expand(u)))
                )
            return bool(attempt(lambda: sp.simplify(gap), 5) == 0)

        steps = [say(f"Put -{x} for {x}", self.f.xreplace({x: -x}))]
        figure = figures.plot(text(self.f), x, [self.f])
        for name in dict.fromkeys(
            [_NAMES[vanishes(f - mirrored), vanishes(f + mirrored)], "neither"]
        ):
            yield present(
                name,
                steps=steps,
                figure=figure,
                method="Compare the function with its mirror image.",
            )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        name, even, odd, count = self.variable, True, True, 0
        value = node("cases", node("tuple", self.tree, self.defined))
        sizes = [point[name] for point in islice(points.samples([name], near=[self.tree]), 24)]
        for size in [*sizes, *range(8)]:
            here, there = (points.defined_value(value, {name: side * size}) for side in (1, -1))
            if here is not None or there is not None:
                count += 1
                paired = here is not None and there is not None
                even &= paired and points.close(here, there)
                odd &= paired and points.close(
                    here, points.value_at(node("neg", value), {name: -size})
                )
        if count < 4:
            return [Check("numeric sampling", "inconclusive", "Too few points lie in the domain.")]
        fault = (
            None
            if solution.value == _NAMES[even, odd]
            else f"Its values are those of a function that is {_NAMES[even, odd]}."
        )
        return [points.verdict("numeric sampling", fault, f"It agrees at {count} pairs of points.")]
