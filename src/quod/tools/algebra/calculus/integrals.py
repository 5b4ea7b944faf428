"""`integrate`, with or without bounds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, free_symbols, node, number, substitute, symbol, walk
from quod.tools.algebra import constants, figures, provisos
from quod.tools.algebra.calculus import antiderivatives
from quod.tools.algebra.calculus.antiderivatives import Candidate
from quod.tools.algebra.checks import points, quadrature
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.atoms import restrictions
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import present, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols, real

_SIGN_SENSITIVE = ("sqrt", "cbrt", "root", "ln", "log", "abs", "asin", "acos")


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


def _is_bound(end: sp.Basic) -> bool:
    plain = isinstance(end, sp.Expr) and not end.is_Matrix
    return plain and not (end.is_number and constants.sign(end) is None)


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

    @property
    def _nested(self) -> bool:
        return any(part.head == "integral" for part in walk(self.tree))

    def solve(self, context: Context) -> Iterator[Solution]:
        numbers = [Symbols(positive=self.letters).convert(end) for end in self.bounds]
        rightward = self._nested and numbers and all(n.is_extended_nonnegative for n in numbers)
        symbols = Symbols(self.conditions, self.letters + [self.variable] * bool(rightward))
        f, x = symbols.defined(self.tree), symbols[self.variable]
        found, figure, notes = antiderivatives.candidates(f, x), None, []
        if self.bounds:
            from quod.tools.algebra.calculus import definite

            x = sp.Symbol(x.name, real=True)
            f = f.xreplace({symbols[self.variable]: x})
            low, high = map(symbols.defined, self.bounds)
            if not all(map(_is_bound, (low, high))):
                raise UnsolvedError("The bounds of an integral must be real.")
            if f.free_symbols - {x} or low.free_symbols or high.free_symbols:
                notes = definite.pole_provisos(f, x, low, high)
            if not f.has(sp.I) and not self._nested:
                needs = restrictions(self.tree, symbols)
                needs = [need.moved({symbols[self.variable]: x}) for need in needs]
                notes += definite.domain_provisos(needs, x, low, high)
            found = definite.values(f, x, low, high)
            figure = figures.plot(text(f), x, [f], area=(low, high))
        for candidate in found:
            value = candidate.value
            is_number = isinstance(value, sp.Expr) and value.is_number
            if self.bounds and is_number and not f.has(sp.I) and constants.sign(value) is None:
                raise UnsolvedError("The integrand is not real on the whole interval.")
            if not self.bounds:
                figure = figures.plot(f"{text(f)} and an antiderivative", x, [f, value])
            solution = present(value, steps=candidate.steps, method=candidate.method, figure=figure)
            solution.assumptions = self._assumptions(candidate, x) + notes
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
            if (part.head == "call" and part.text in _SIGN_SENSITIVE)
            or (part.head == "pow" and not part.args[1].text.isdigit())
        ]
        heads = {part.head for tree in (self.tree, *self.bounds) for part in walk(tree)}
        if self.bounds and (sensitive or heads & {"div", "constant"}):
            return self.letters
        return [name for name in self.letters if name in free_symbols(node("items", *sensitive))]

    def _assumptions(self, candidate: Candidate, x: sp.Symbol) -> list[str]:
        value, positive = candidate.value, self._positive(candidate.value)
        notes = [] if self.bounds else ["Add any constant C."]
        notes += [f"{', '.join(positive)} > 0."] * bool(positive)
        if isinstance(value, sp.Expr):
            divisors = sp.Tuple(*candidate.divisors, *provisos.denominators(value))
            signless = {
                u: real(u.name)
                for u in divisors.free_symbols
                if u.name in {*self.letters} - {*positive}
            }
            notes += provisos.nonzero(divisors.xreplace(signless), [x])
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
        if self._nested or not candidate.trusted or solution.value != candidate.value:
            return [Check("quadrature", "failed", "No numeric method could confirm the value.")]
        if candidate.antiderivative is not None:
            checks.append(
                replace(self.differentiates_back(candidate.antiderivative), complete=False)
            )
        return checks

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        if self.bounds:
            return None
        known = {self.variable, *free_symbols(self.tree)}
        answer = substitute(answer, {name: number(0) for name in {"C", "c", "K"} - known})
        check = self.differentiates_back(answer)
        if check.status != "passed" or solution is None:
            return [check]
        wanted = node("add", self.tree, tree_of(solution.value))
        names = free_symbols(node("add", wanted, answer))
        for point in islice(points.samples(names, self._sampled(answer)), points.SAMPLES):
            needed, given = (points.defined_value(tree, point) for tree in (wanted, answer))
            if needed is not None and given is None:
                fault = (
                    f"At {points.described(point)} the integrand is real, but the answer is not."
                )
                return [Check("domain", "failed", f"{fault} An absolute value may be missing.")]
        return [check]
