"""Whether a function is even, odd or neither."""

from collections.abc import Iterator
from itertools import islice

import sympy as sp

from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import node
from quod.tools.algebra import figures
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.functions.image import domain_of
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
        domain = attempt(lambda: domain_of(self.tree, self.clauses, x), 3)
        edges = regions.finite_ends(domain) if isinstance(domain, sp.Set) else []
        name = _NAMES[vanishes(f - mirrored), vanishes(f + mirrored)]
        for verdict in dict.fromkeys([name, "neither"]):
            if verdict != name:
                steps = [say("The domain is not symmetric about 0", domain)]
            method = "Compare the function with its mirror image."
            yield supported(present(verdict, steps=steps, figure=figure, method=method), edges)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """The ends of the domain are tried too, since one missing point spoils the symmetry."""
        assert isinstance(solution, Supported)
        name, even, odd, count = self.variable, True, True, 0
        value = node("cases", node("tuple", self.tree, self.defined))
        sizes = [point[name] for point in islice(points.samples([name], near=[self.tree]), 24)]
        pairs = [(size, -size) for size in [*sizes, *range(8)]]
        pairs += [(points.as_value(edge), points.as_value(-edge)) for edge in solution.support]
        for pair in pairs:
            here, there = (points.defined_value(value, {name: place}) for place in pair)
            if here is not None or there is not None:
                count += 1
                paired = here is not None and there is not None
                even &= paired and points.close(here, there)
                odd &= paired and points.close(
                    here, points.value_at(node("neg", value), {name: pair[1]})
                )
        if count < 4:
            return [Check("numeric sampling", "inconclusive", "Too few points lie in the domain.")]
        found = _NAMES[even, odd]
        fault = f"Its values are those of a function that is {found}." * (solution.value != found)
        return [points.verdict("numeric sampling", fault, f"It agrees at {count} pairs of points.")]
