"""Sums and products, finite and infinite."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    call,
    free_symbols,
    fresh_symbol,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra import provisos
from quod.tools.algebra.calculus.closed_forms import (
    MAX_TERMS_ADDED,
    Closed,
    closed_form,
    numeric_sum,
)
from quod.tools.algebra.checks import points, summing
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import equation, present, say, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols

_SECONDS = 12.0
_MOST_INNER_SUMS = 300
_NO_NUMBERS = ("list", "tuple", "set", "matrix")


def read(parts: Parts) -> Question | None:
    if not parts.clauses.keys() & {"from", "to"}:
        return None
    if not parts.clauses.keys() >= {"from", "to"}:
        raise UnreadableError("Give both bounds, as in `from 1 to n`.")
    bounds = parts.clauses["from"], parts.clauses["to"]
    return Summation(
        node(parts.verb.split()[0], parts.body, symbol(parts.variable), *bounds), parts.conditions
    )


def from_tree(parts: Parts) -> Question | None:
    return Summation(parts.body, parts.conditions)


@dataclass
class Summation:
    tree: Node
    conditions: Conditions

    def solve(self, context: Context) -> Iterator[Solution]:
        return self._solutions()

    def _solutions(self) -> Iterator[Solution]:
        body, counter, *bounds = self.tree.args
        conditions = self.conditions.copy()
        conditions.declare([counter.text, *free_symbols(bounds[0])], "integer")
        conditions.declare(free_symbols(bounds[1]), "nonnegative integer")
        symbols = Symbols(conditions)
        k, (low, high) = symbols[counter.text], map(symbols.defined, bounds)
        if any(part.head in _NO_NUMBERS for end in bounds for part in walk(end)) or (
            high == sp.oo and any(part.head == "matrix" for part in walk(body))
        ):
            raise UnsolvedError("The bounds, and the terms of a series, must be numbers.")
        if closed := self._closed(symbols, low, high):
            yield supported(self._presented(closed, high), closed.condition)
        if high == sp.oo and not free_symbols(self.tree) and self.tree.head == "sum":
            size = attempt(lambda: numeric_sum(symbols.defined(body), k, low), _SECONDS)
            if size is not None:
                notes = ["No closed form was found; this is a numeric value."]
                yield present(size, assumptions=notes, method="Sum numerically.")
        raise UnsolvedError(f"No closed form was found for this {self.tree.head}.")

    def _closed(self, symbols: Symbols, low: sp.Expr, high: sp.Expr) -> Closed | None:
        body, name, adding = self.tree.args[0], self.tree.args[1].text, self.tree.head == "sum"
        inner_bounds = body.args[2:] if body.head in ("sum", "product") else ()
        nested = name in free_symbols(node("items", *inner_bounds))
        if nested and low.is_Integer and high.is_Integer and high - low < _MOST_INNER_SUMS:
            terms = (substitute(body, {name: number(j)}) for j in range(low, high + 1))
            return Closed((sp.Add if adding else sp.Mul)(*map(symbols.defined, terms)))
        kind = sp.Sum if adding else sp.Product
        return closed_form(kind, symbols.defined(body), symbols[name], low, high)

    def _presented(self, closed: Closed, high: sp.Expr) -> Solution:
        value = closed.value
        if isinstance(value, str):
            return present(value, steps=[say(closed.reason)], method="Test for divergence.")
        formula = value.free_symbols and high.free_symbols and value.is_rational_function()
        value = sp.factor(value) if formula else sp.powsimp(neat(value), deep=True, combine="exp")
        divisors = [*closed.divisors, *provisos.denominators(value)]
        notes = provisos.nonzero(divisors, high.free_symbols)
        if closed.condition != sp.true:
            notes = [f"It converges where {text(closed.condition)}."]
        steps = [say("In closed form", equation(self.tree, value))]
        return present(value, steps=steps, assumptions=notes, method="Find a closed form.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        value, high = solution.value, self.tree.args[3]
        conditions = self.conditions.copy()
        if isinstance(solution, Supported) and solution.support != sp.true:
            conditions.relations.append(from_sympy(solution.support))
        if high.text == "oo":
            return [self._check_endless(value, conditions)]
        if isinstance(value, str):
            return [Check("adding the terms", "failed", "There are only finitely many terms.")]
        method = "adding the terms" if self.tree.head == "sum" else "multiplying the terms"
        if not free_symbols(high) and points.value_at(high) > MAX_TERMS_ADDED:
            return [self._general_formula(value, method)]
        check = attempt(
            lambda: points.same_value(self.tree, tree_of(value), conditions, method), _SECONDS
        )
        return [check or Check(method, "inconclusive", "There are too many terms.")]

    def _check_endless(self, value: sp.Expr | str, conditions: Conditions) -> Check:
        check = summing.check_series(self.tree, value, conditions)
        if check.status != "inconclusive" or isinstance(value, str):
            return check
        if value.has(sp.Float):
            return replace(check, status="failed", detail="No second method confirms the value.")
        unusual = points.same_value(self.tree, tree_of(value), conditions, check.method)
        if unusual.status == "passed" or free_symbols(self.tree):
            return unusual
        return self._partial_sums(value)

    def _general_formula(self, value: sp.Expr, method: str) -> Check:
        """A formula that matches the short sums, and gives this value at the real bound."""
        n = fresh_symbol({*free_symbols(self.tree), self.tree.args[1].text}, "n")
        general = Summation(replace(self.tree, args=(*self.tree.args[:3], n)), self.conditions)
        formula = tree_of(next(general._solutions()).value)
        checks = [points.same_value(general.tree, formula, self.conditions, method)]
        checks.append(
            points.same_value(
                substitute(formula, {n.text: self.tree.args[3]}),
                tree_of(value),
                self.conditions,
                method,
            )
        )
        worst = min(
            checks, key=lambda check: ("failed", "inconclusive", "passed").index(check.status)
        )
        return (
            replace(worst, detail="A formula for any bound matches short cases.")
            if worst.status == "passed"
            else worst
        )

    def _partial(self, count: int) -> Any:
        top = node("add", self.tree.args[2], number(count))
        body = node("mul", call("cos", number(0)), self.tree.args[0])  # floats add faster
        return inexact(points.value_at(replace(self.tree, args=(body, *self.tree.args[1:3], top))))

    def _partial_sums(self, value: sp.Expr) -> Check:
        method = "partial sums"
        try:
            target = inexact(points.value_at(tree_of(value)))
            near, far = (
                max(abs(self._partial(count + odd) - target) for odd in (0, 1))
                for count in (60, 1500)
            )
        except (NotEvaluableError, UndefinedError, LimitError) as error:
            return Check(method, "inconclusive", str(error))
        closing = far < near / 2 or far < 1e-12 * abs(target)
        if not closing and far < near * 0.99:
            return Check(method, "inconclusive", "They move toward it too slowly to tell.")
        return points.verdict(
            method,
            None if closing else "The partial sums do not near it.",
            "They move toward it.",
            False,
        )
