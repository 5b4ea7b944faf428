"""Domain and range."""

from collections.abc import Iterator

import sympy as sp

from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import joined
from quod.tools.algebra import figures
from quod.tools.algebra.checks import images, regions
from quod.tools.algebra.equations.atoms import restrictions
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.functions.image import domain_of, image
from quod.tools.algebra.functions.subject import AboutFunction
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import Symbols


class Extent(AboutFunction):
    def solve(self, context: Context) -> Iterator[Solution]:
        x, f = self.x, self.f
        needs = [
            equation(a.value, 0, a.order)
            for a in restrictions(self.tree, Symbols())
            if a.order != "edge"
        ]
        steps = [say("It has a value where", joined("items", needs))] if needs else []
        value = domain_of(self.tree, self.clauses, x)
        steps.append(say("The domain", value))
        marks = regions.finite_ends(value) if isinstance(value, sp.Set) else []
        if self.what == "range":
            found = image(self.tree, self.clauses, x)
            value, marks = found.values, list(found.reached)
            steps += [
                say(f"At {x} = {text(point)}", height)
                for point, height in list(found.reached.items())[:12]
            ]
            steps.append(
                say(
                    "It is monotonic between turning points, so with its limits the range is", value
                )
            )
        notes = [f"{x} and the values are real."]
        figure = figures.plot(text(f), x, [f], marks)
        yield supported(
            present(
                value,
                steps=steps,
                assumptions=notes,
                figure=figure,
                method="Study each piece of the domain.",
            ),
            marks,
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        if self.what == "domain":
            return regions.check_real(self.defined, self.variable, solution.value)
        hints = solution.support if isinstance(solution, Supported) else []
        return images.check_image(self.system, self.tree, solution.value, hints)
