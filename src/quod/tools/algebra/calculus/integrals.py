"""`integrate`, with or without bounds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, free_symbols, node, number, symbol, walk
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus import antiderivatives
from quod.tools.algebra.calculus.antiderivatives import Candidate
from quod.tools.algebra.checks import points, quadrature
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import present, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols


def read(parts: Parts) -> Question | None:
    bounds = tuple(parts.clauses[word] for word in ("from", "to") if word in parts.clauses)
    if len(bounds) == 1:
        raise UnreadableError("Give both bounds, as in `from 0 to 1`.")
    if (
        any(part.head in ("matrix", "tuple", "list", "items") for part in walk(parts.body))
        and parts.body.head != "cases"
    ):
        return None
    return Integration(parts.body, parts.variable, bounds, parts.conditions)


def from_tree(parts: Parts) -> Question | None:
    body, variable, *bounds = parts.body.args
    clauses = dict(zip(("from", "to"), bounds, strict=False))
    return read(replace(parts, body=body, variable=variable.text, clauses=clauses))


@dataclass
class Integration:
    tree: Node
    variable: str
    bounds: tuple[Node, ...]
    conditions: Conditions

    @property
    def letters(self) -> list[str]:
        """The other letters, of which the conditions say nothing."""
        known = free_symbols(node("and", *self.conditions.relations))
        names = [n for n in free_symbols(self.tree) if n != self.variable] + free_symbols(
            node("items", *self.bounds)
        )
        return [name for name in dict.fromkeys(names) if name not in known]

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols = Symbols(self.conditions, positive=self.letters)
        f, x = symbols.defined(self.tree), symbols[self.variable]
        if self.bounds:
            from quod.tools.algebra.calculus import definite

            x = sp.Symbol(x.name, real=True)
            f = f.xreplace({symbols[self.variable]: x})
            low, high = map(symbols.defined, self.bounds)
            if any(end.is_number and constants.sign(end) is None for end in (low, high)):
                raise UnsolvedError("The bounds of an integral must be real.")
            found, figure = (
                definite.values(f, x, low, high),
                figures.plot(text(f), x, [f], area=(low, high)),
            )
        else:
            found, figure = antiderivatives.candidates(f, x), None
        for candidate in found:
            value = candidate.value
            if (
                isinstance(value, sp.Expr)
                and self.bounds
                and value.is_number
                and not f.has(sp.I)
                and constants.sign(value) is None
            ):
                raise UnsolvedError("The integrand is not real on the whole interval.")
            if not self.bounds:
                figure = figures.plot(f"{text(f)} and an antiderivative", x, [f, value])
            solution = present(value, steps=candidate.steps, method=candidate.method, figure=figure)
            solution.assumptions = self._assumptions(value, x)
            if not self.bounds:
                solution.latex = f"{solution.latex} + C"
            yield supported(solution, candidate)
        kind = "a value" if self.bounds else "a closed form. Give bounds, to get a number"
        raise UnsolvedError(f"No method found {kind}.")

    def _positive(self, value: object) -> list[str]:
        """The letters whose sign matters. With bounds, that is taken to be all of them."""
        trees = [self.tree, *([tree_of(value)] if not isinstance(value, str) else [])]
        sensitive = [
            part.args[0]
            for tree in trees
            for part in walk(tree)
            if part.text in ("sqrt", "cbrt", "root", "ln", "log", "abs", "asin", "acos")
            or (part.head == "pow" and not part.args[1].text.isdigit())
        ]
        if self.bounds and not (
            len(sensitive) == 0
            and all(
                p.head not in ("div", "constant")
                for t in (self.tree, *self.bounds)
                for p in walk(t)
            )
        ):
            return self.letters
        return [name for name in self.letters if name in free_symbols(node("items", *sensitive))]

    def _assumptions(self, value: object, x: sp.Symbol) -> list[str]:
        positive = self._positive(value)
        notes = [] if self.bounds else ["Add any constant C."]
        notes += [f"{', '.join(positive)} > 0."] * bool(positive)
        if isinstance(value, sp.Expr):
            bottoms = {
                p.base
                for p in value.atoms(sp.Pow)
                if p.exp.is_negative and p.free_symbols and not p.has(x)
            }
            notes += [
                f"{text(b)} is not 0." for b in sorted(bottoms, key=str) if str(b) not in positive
            ]
            notes += ["No closed form was found; this is a numeric value."] * value.has(sp.Float)
        return notes

    def _sampled(self, value: object) -> Conditions:
        conditions = self.conditions.copy()
        conditions.relations += [
            node(">", symbol(name), number(0)) for name in self._positive(value)
        ]
        return conditions

    def differentiates_back(self, primitive: object) -> Check:
        slope = node("derivative", tree_of(primitive), symbol(self.variable), number(1))
        check = points.same_value(self.tree, slope, self._sampled(primitive), "differentiation")
        check.detail = check.detail.replace("the value is", "the integrand is").replace(
            "the answer gives", "the answer's derivative is"
        )
        return check

    def check(self, solution: Solution, context: Context) -> list[Check]:
        if not self.bounds:
            return [self.differentiates_back(solution.value)]
        candidate = solution.support if isinstance(solution, Supported) else Candidate(None, "")
        integral = node("integral", self.tree, symbol(self.variable), *self.bounds)
        checks = [
            quadrature.check_integral(
                integral, solution.value, candidate.cuts, self._sampled(solution.value)
            )
        ]
        if checks[0].status != "inconclusive":
            return checks
        if not candidate.trusted or solution.value != candidate.value:
            return [Check("quadrature", "failed", "No numeric method could confirm the value.")]
        if candidate.antiderivative is not None:
            checks.append(
                replace(self.differentiates_back(candidate.antiderivative), complete=False)
            )
        return checks

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        return None if self.bounds else [self.differentiates_back(answer)]
