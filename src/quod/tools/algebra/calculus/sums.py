"""Sums and products, finite and infinite."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.limits import MAX_DIGITS
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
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
)
from quod.tools.algebra import constants
from quod.tools.algebra.calculus.antiderivatives import generic, printable
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.present import equation, present, say, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols, at

DIVERGES = "diverges"
MAX_TERMS_ADDED = 20_000
_SECONDS = 12.0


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


def closed_form(
    kind: type, f: sp.Expr, k: sp.Symbol, low: sp.Expr, high: sp.Expr
) -> tuple[sp.Expr | str, sp.Basic] | None:
    """The value, and the condition on the other letters under which it holds."""
    if any(end.is_number and end.is_finite and not end.is_Integer for end in (low, high)):
        raise UnsolvedError("The bounds of a sum or a product must be integers.")
    if (
        low.is_Integer
        and high.is_Integer
        and high - low < (50 if f.is_polynomial(k) and kind is sp.Sum else MAX_TERMS_ADDED)
    ):
        return _term_by_term(kind, f, k, range(low, high + 1)), sp.true
    _refuse_poles(f, k, low, high)
    if (
        high.is_Integer
        and high - low > MAX_DIGITS
        and (
            kind is sp.Product
            and not f.as_numer_denom()[1].has(k)
            or any(p.exp.has(k) and abs(p.base) != 1 for p in f.atoms(sp.Pow))
        )
    ):
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")
    endless = high == sp.oo and f.free_symbols == {k} and low.is_Integer
    if endless and kind is sp.Sum and attempt(lambda: _converges(f, k, low), _SECONDS) is False:
        return DIVERGES, sp.true
    top = sp.Dummy("n", integer=True, positive=True) if high.is_Integer else high
    for form in (
        f,
        attempt(lambda: sp.expand(sp.apart(f, k) if f.is_rational_function(k) else f), 2),
    ):
        found = (
            attempt(lambda form=form: kind(form, (k, low, top)).doit(), _SECONDS)
            if form is not None
            else None
        )  # type: ignore[misc]
        if found is None:
            continue
        found, condition = generic(found, k), sp.true
        if isinstance(found := sp.piecewise_fold(found), sp.Piecewise):
            found, condition = found.args[0]
        found = (
            attempt(lambda found=found: sp.combsimp(found) if kind is sp.Product else found, 3)
            or found
        )  # type: ignore[misc]
        if (
            not found.has(sp.Sum, sp.Product)
            and not constants.is_undefined(found)
            and printable(found)
        ):
            if top != high and found.has(sp.harmonic, sp.factorial, sp.gamma):
                raise LimitError(f"At most {MAX_TERMS_ADDED:,} terms are taken one by one.")
            return found.xreplace({top: high}), condition
    return None


def _converges(f: sp.Expr, k: sp.Symbol, low: sp.Expr) -> bool:
    """False only if the terms' sizes do not tend to 0, or keep one sign and fail a test."""
    signs = [p for p in f.atoms(sp.Pow) if p.base.is_negative and p.exp.has(k)]
    size = f.xreplace({p: (-p.base) ** p.exp for p in signs})
    if f.has(sp.sin, sp.cos, sp.tan, sp.floor, sp.ceiling, sp.Mod, sp.fibonacci):
        return True
    n = sp.Dummy(positive=True)
    if (limit := sp.limit(size.xreplace({k: n}), n, sp.oo)) != 0 and constants.sign(limit):
        return False
    return bool(signs) or bool(sp.Sum(f, (k, low, sp.oo)).is_convergent())


def _refuse_poles(f: sp.Expr, k: sp.Symbol, low: sp.Expr, high: sp.Expr) -> None:
    bottoms = [p.base for p in f.atoms(sp.Pow) if p.exp.is_negative and p.base.free_symbols == {k}]
    suspects = [
        root
        for bottom in bottoms
        if bottom.is_polynomial(k)
        for root in sp.roots(bottom, k, filter="Z")
    ]
    for place in [low, *suspects] if low.is_Integer else []:
        if (
            place >= low
            and not (high.is_number and place > high)
            and constants.is_undefined(at(f, {k: place}))
        ):
            raise UndefinedError(f"The term at {k} = {place} is undefined.")


def _term_by_term(kind: type, f: sp.Expr, k: sp.Symbol, indices: range) -> sp.Expr:
    terms = [at(f, {k: sp.Integer(index)}) for index in indices]
    if (
        place := next((i for i, term in enumerate(terms) if constants.is_undefined(term)), None)
    ) is not None:
        raise UndefinedError(f"The term at {k} = {indices[place]} is undefined.")
    if kind is sp.Product:
        return sp.Mul(*terms)
    irrational = (
        len(terms) > 3
        and any(p.exp.is_negative for p in f.atoms(sp.Pow))
        and not f.is_rational_function()
    )
    return sp.Add(
        *(sp.expand_mul(sp.radsimp(t)) if irrational and len(terms) < 500 else t for t in terms)
    )


@dataclass
class Summation:
    tree: Node
    conditions: Conditions

    def solve(self, context: Context) -> Iterator[Solution]:
        body, counter, *bounds = self.tree.args
        conditions = self.conditions.copy()
        conditions.declare([counter.text, *free_symbols(node("items", *bounds))], "integer")
        symbols = Symbols(conditions)
        k, (low, high) = symbols[counter.text], map(symbols.defined, bounds)
        inner = body.head in ("sum", "product") and counter.text in free_symbols(
            node("items", *body.args[2:])
        )
        if inner and low.is_Integer and high.is_Integer and high - low < 300:
            terms = [
                symbols.defined(substitute(body, {counter.text: number(j)}))
                for j in range(low, high + 1)
            ]
            found = (sp.Add if self.tree.head == "sum" else sp.Mul)(*terms), sp.true
        else:
            f = symbols.defined(body)
            found = closed_form(sp.Sum if self.tree.head == "sum" else sp.Product, f, k, low, high)
        if found:
            value, condition = found
            if isinstance(value, sp.Expr):
                value = (
                    sp.factor(value)
                    if value.free_symbols and high.free_symbols and value.is_rational_function()
                    else neat(value)
                )
            notes = [] if condition == sp.true else [f"It converges where {text(condition)}."]
            if isinstance(value, sp.Expr):
                bottoms = {
                    p.base
                    for p in value.atoms(sp.Pow)
                    if p.exp.is_negative and p.free_symbols - high.free_symbols
                }
                notes += [f"{text(b)} is not 0." for b in sorted(bottoms, key=str) if not notes]
            steps = (
                [say("The terms fail a convergence test.")]
                if value == DIVERGES
                else [say("In closed form", equation(self.tree, value))]
            )
            yield supported(
                present(value, steps=steps, assumptions=notes, method="Find a closed form."),
                condition,
            )
        if high == sp.oo and not free_symbols(self.tree) and self.tree.head == "sum":
            size = attempt(
                lambda: sp.Sum(symbols.defined(body), (k, low, high)).evalf(15), _SECONDS
            )
            if size is not None and size.is_Float and size._prec > 45:
                notes = ["No closed form was found; this is a numeric value."]
                yield supported(
                    present(size, assumptions=notes, method="Sum numerically."), sp.true
                )
        raise UnsolvedError(f"No closed form was found for this {self.tree.head}.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        value, (body, counter, low, high) = solution.value, self.tree.args
        if isinstance(value, str) or value in (sp.oo, -sp.oo):
            return [self._diverges()]
        conditions = self.conditions.copy()
        if isinstance(solution, Supported) and solution.support != sp.true:
            conditions.relations.append(from_sympy(solution.support))
        method = "adding the terms" if self.tree.head == "sum" else "multiplying the terms"
        long = (
            not free_symbols(high)
            and MAX_TERMS_ADDED < points.inexact(points.value_at(high)) < math.inf
        )
        check = Check(method, "inconclusive", "There are too many terms.")
        if not long:
            check = (
                attempt(
                    lambda: points.same_value(self.tree, tree_of(value), conditions, method),
                    _SECONDS,
                )
                or check
            )
        if check.status == "inconclusive" and long:
            return [self._general_formula(value, method)]
        if check.status == "inconclusive" and not free_symbols(self.tree):
            check = self._partial_sums(value)
        if value.has(sp.Float) and not check.complete and check.status != "failed":
            return [
                replace(check, status="failed", detail="No second method could confirm the value.")
            ]
        return [check]

    def _general_formula(self, value: sp.Expr, method: str) -> Check:
        """A formula that matches the short sums, and gives this value at the real bound."""
        n = fresh_symbol({*free_symbols(self.tree), self.tree.args[1].text}, "n")
        general = Summation(replace(self.tree, args=(*self.tree.args[:3], n)), self.conditions)
        formula = tree_of(next(general.solve(None)).value)  # type: ignore[arg-type]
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

    def _partial(self, count: int) -> object:
        top = node("add", self.tree.args[2], number(count))
        body = node("mul", call("cos", number(0)), self.tree.args[0])  # floats add faster
        return points.inexact(
            points.value_at(replace(self.tree, args=(body, *self.tree.args[1:3], top)))
        )

    def _partial_sums(self, value: sp.Expr) -> Check:
        method = "partial sums"
        try:
            target = points.inexact(points.value_at(tree_of(value)))
            near, far = (
                max(abs(self._partial(count + odd) - target) for odd in (0, 1))
                for count in (60, 1500)
            )
        except (NotEvaluableError, UndefinedError, LimitError) as error:
            return Check(method, "inconclusive", str(error))
        closing = far < near / 2 or far < 1e-12 * abs(target)
        return points.verdict(
            method,
            None if closing else "The partial sums do not near it.",
            "They move toward it.",
            False,
        )

    def _diverges(self) -> Check:
        try:
            total = points.value_at(self.tree)
        except NotEvaluableError as error:
            return Check(
                "numeric summation",
                "passed" if "terms" in str(error) else "inconclusive",
                str(error),
            )
        return Check("numeric summation", "failed", f"It settles on {points.shown(total)}.")
