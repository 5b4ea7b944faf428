"""Another form of the same expression: simplified, expanded, factored and so on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import to_text
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    call,
    constant,
    free_symbols,
    joined,
    node,
    walk,
)
from quod.tools.algebra import constants
from quod.tools.algebra.checks import forms, points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.expressions.evaluation import Evaluation, as_written
from quod.tools.algebra.expressions.logarithms import common_base, in_base, take_as_positive
from quod.tools.algebra.expressions.simplest import simplest
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.guards import MAX_FACTORED_DEGREE, guard_degree, guard_expansion
from quod.tools.algebra.present import equation, present, say
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols

MAX_SPLIT_DEGREE = 100

_SPELLINGS = {"factorise": "factor", "factorize": "factor", "rationalise": "rationalize"}


@dataclass
class Rewriting:
    verb: str
    tree: Node
    conditions: Conditions
    variable: str = ""
    over: str = ""  # where to factor: real or complex

    @classmethod
    def read(cls, parts: Parts) -> Question | None:
        verb, conditions = _SPELLINGS.get(parts.verb, parts.verb), parts.conditions
        if parts.body.head in ("items", "set", "interval") or not all(
            map(free_symbols, conditions.relations)
        ):
            return None
        heads = {part.head for part in walk(parts.body)}
        if not free_symbols(parts.body) and verb != "polar form of":
            indefinite = any(p.head == "integral" and len(p.args) == 2 for p in walk(parts.body))
            if verb == "factor" or indefinite:
                return None
            if verb != "rationalize":
                return Evaluation.read(parts)
        if verb != "simplify" and heads & {"matrix", "tuple", "list"}:
            return None
        over = (parts.over or "").split(" ")[0].rstrip("s") if verb == "factor" else ""
        if over:
            conditions.domains.clear()
        if verb == "expand":
            take_as_positive(parts.body, conditions)
        return cls(verb, parts.body, conditions, parts.variable, over)

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols = Symbols(self.conditions)
        value = as_written(symbols.defined(self.tree), self.tree)
        notes, base = self._assumptions(), common_base(self.tree, value)
        if base is not None and self.verb in ("simplify", "expand", "combine"):
            form = in_base(value, base, spread=self.verb == "expand")
            steps = [say("Use the laws of logarithms", form)]
            yield present(
                form, steps=steps, assumptions=notes, method="Use the laws of logarithms."
            )
        if self.verb == "simplify":
            for form in simplest(value, symbols):
                steps = _cancelling(self.tree, symbols, form) or [
                    say("Simplify", equation(self.tree, form))
                ]
                yield present(
                    form, steps=steps, assumptions=notes, method="Take the shortest form."
                )
            return
        if self.verb != "expand":
            guard_degree(value, MAX_FACTORED_DEGREE, "Polynomials are factored")
        x = symbols[self.variable or "x"]
        rewrite: Callable[[], tuple[object, list[Step]]] = {
            "expand": lambda: _expanded(value),
            "factor": lambda: _factored(value, self.over),
            "combine": lambda: _combined(value),
            "rationalize": lambda: _rationalized(value),
            "partial fractions of": lambda: _partial_fractions(value, x),
            "complete the square": lambda: _completed_square(value, x),
            "polar form of": lambda: _polar(value),
        }[self.verb]
        form, steps = rewrite()
        yield present(form, steps=steps, assumptions=notes, method=f"{self.verb.capitalize()}.")

    def _assumptions(self) -> list[str]:
        notes = []
        parts = list(walk(self.tree))
        if (
            any(part.head == "call" for part in parts)
            and "complex" not in self.conditions.domains.values()
        ):
            notes += ["The variables are real."] * bool(free_symbols(self.tree))
        if any(part.head == "div" and free_symbols(part.args[1]) for part in parts):
            notes.append("The two forms are equal wherever the original is defined.")
        if any(part.head == "integral" and len(part.args) == 2 for part in parts):
            notes.append("Add any constant to an indefinite integral.")
        return notes

    def check(self, solution: Solution, context: Context) -> list[Check]:
        value = solution.value
        answer = value if isinstance(value, Node) else from_sympy(value)
        checks = [points.same_value(self.tree, answer, self.conditions)]
        if self.verb == "expand":
            checks.append(forms.is_expanded(answer))
        if self.verb == "factor":
            checks.append(forms.is_factored(answer, self.over))
        if fault := forms.fault_of(answer, self.verb, self.variable):
            checks.append(Check("form", "failed", fault))
        return points.together(checks)

    def judge(self, answer: Node, solution: Solution | None, context: Context) -> list[Check]:
        """Someone's answer must be equal, and in the form that was asked for."""
        checks = self.check(Solution("", value=answer), context)
        if (
            checks[0].status != "passed"
            or checks[-1].status == "failed"
            or solution is None
            or self.verb in ("expand", "factor")
        ):
            return checks
        ours = solution.value if isinstance(solution.value, Node) else from_sympy(solution.value)
        if answer != ours and to_text(answer) == to_text(self.tree):
            return [Check("form", "failed", "That is the expression as it was given.")]
        return points.together([*checks, forms.is_like(answer, ours, self.verb)])


def _cancelling(tree: Node, symbols: Symbols, form: sp.Basic) -> list[Step]:
    parts = [symbols.convert(part) for part in tree.args] if tree.head == "div" else []
    if not parts or not all(isinstance(p, sp.Add) and p.is_polynomial() for p in parts):
        return []
    if any(power.exp > 30 for power in sp.Tuple(*parts).atoms(sp.Pow)) or sp.gcd(*parts) == 1:
        return []
    factored = node("div", *(from_sympy(sp.factor(part)) for part in parts))
    return [say("Factor above and below", factored), say("Cancel the common factors", form)]


def _expanded(value: sp.Expr) -> tuple[sp.Expr, list[Step]]:
    guard_expansion(value)
    if value.has(sp.log):
        value = sp.expand_log(value, force=True)
    result = sp.expand(value, trig=True, power_exp=False)
    steps = []
    factors = [f for f in sp.Mul.make_args(value) if f.is_Add]
    if value.is_Mul and len(factors) == len(value.args) == 2:
        first, second = (factor.as_ordered_terms() for factor in factors)
        products = [from_sympy(a * b) for a in first for b in second]
        if len(products) <= 16:
            steps.append(say("Multiply each term by each", joined("add", products)))
    return result, [*steps, say("Collect like terms" if steps else "Multiply out", result)]


def _factored(value: sp.Expr, over: str) -> tuple[sp.Expr, list[Step]]:
    guard_expansion(value)
    result = sp.factor(value, gaussian=bool(value.has(sp.I)) or None)
    if over in ("real", "complex"):
        result = _split_further(result, over)
    common = sp.factor_terms(value)
    steps = [say("Take out the common factor", common)] if common not in (value, result) else []
    if result == value and not result.is_Mul and not result.is_Pow:
        return result, [say(f"It has no factors over the {over or 'rational'} numbers.")]
    return result, [*steps, say("Factor", result)]


def _split_further(product: sp.Expr, over: str) -> sp.Expr:
    from quod.tools.algebra.equations.roots import all_roots

    if len(product.free_symbols) != 1 or not product.is_polynomial():
        raise UnsolvedError(f"Over the {over} numbers, Quod factors polynomials in one variable.")
    (x,) = product.free_symbols
    factors = [sp.LC(product, x)]
    for root, count in all_roots(product, x).items():
        real, imaginary = (constants.tidy(part) for part in root.as_real_imag())
        if root.has(sp.Float):
            raise UnsolvedError("The factors have no closed form.")
        if over == "complex" or imaginary == 0:
            factors.append((x - real - sp.I * imaginary) ** count)
        elif imaginary > 0:
            factors.append((x**2 - 2 * real * x + constants.tidy(real**2 + imaginary**2)) ** count)
    return sp.Mul(*factors)


def _combined(value: sp.Expr) -> tuple[sp.Expr, list[Step]]:
    if value.has(sp.log):
        level, logarithms = value.as_independent(sp.log, as_Add=True)
        result = sp.logcombine(logarithms, force=True)
        if level != 0:
            result = sp.log(sp.exp(level) * sp.exp(result), evaluate=False)
        return result, [say("Use the laws of logarithms", result)]
    top, bottom = sp.cancel(value).as_numer_denom()
    result = top / sp.factor(bottom)
    return result, [say("Put the terms over a common denominator", result)]


def _rationalized(value: sp.Expr) -> tuple[Node, list[Step]]:
    if value.is_number and not _radicals(
        sp.together(flat := constants.tidy(value)).as_numer_denom()[1]
    ):
        return from_sympy(flat), [say("Multiply above and below by the conjugate", flat)]
    top, bottom = sp.fraction(sp.radsimp(sp.together(value)))
    roots = sp.Mul(*(f.base ** (sp.ceiling(f.exp) - f.exp) for f in sp.Mul.make_args(bottom)
                     if f.is_Pow and f.exp.is_Rational))  # fmt: skip
    top, bottom = top * roots, bottom * roots
    if len(left := _radicals(bottom)) == 1:  # as in 1 + cbrt(2), which has no plain conjugate
        t, (root,) = sp.Dummy(), left
        inverse = sp.invert(bottom.xreplace({root: t}), t**root.exp.q - root.base**root.exp.p, t)
        factor, bottom = sp.fraction(sp.together(inverse))
        top = sp.expand(top * factor.xreplace({t: root}))
    result = from_sympy(top) if bottom == 1 else node("div", from_sympy(top), from_sympy(bottom))
    return result, [say("Multiply above and below by the conjugate", result)]


def _radicals(value: sp.Expr) -> set[sp.Expr]:
    return {power for power in value.atoms(sp.Pow) if power.exp.is_Rational and power.exp.q > 1}


def _partial_fractions(value: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, list[Step]]:
    if not value.is_rational_function(x):
        raise UnsolvedError(f"Partial fractions need a ratio of polynomials in {x}.")
    guard_degree(sp.denom(value), MAX_SPLIT_DEGREE, "Denominators are split into partial fractions")
    result = sp.apart(value, x)
    bottom = sp.factor(sp.cancel(value).as_numer_denom()[1])
    return result, [say("Factor the denominator", bottom), say("Match the coefficients", result)]


def _completed_square(value: sp.Expr, x: sp.Symbol) -> tuple[Node, list[Step]]:
    if not value.is_polynomial(x) or sp.degree(value, x) != 2:
        raise UnsolvedError(f"Completing the square needs a quadratic in {x}.")
    a, b, c = sp.Poly(value, x).all_coeffs()
    shift, rest = b / (2 * a), sp.expand(c - b**2 / (4 * a))
    terms = [from_sympy(a * (x + shift) ** 2), *([from_sympy(rest)] if rest != 0 else [])]
    result = joined("add", terms)
    halve = say(f"Halve the coefficient of {x}, after taking out that of {x}^2", shift)
    return result, [halve, say("Add and subtract its square", result)]


def _polar(value: sp.Expr) -> tuple[Node, list[Step]]:
    if not value.is_number or value == 0:
        raise UnsolvedError("A polar form needs a number other than 0.")
    value = constants.tidy(value)
    size = constants.tidy(sp.Abs(value))
    angle = constants.tidy(
        attempt(lambda: sp.atan2(*value.as_real_imag()[::-1]), 2) or sp.arg(value)
    )
    turn = from_sympy(angle)
    circle = node("add", call("cos", turn), node("mul", constant("i"), call("sin", turn)))
    result = circle if size == 1 else node("mul", from_sympy(size), circle)
    return result, [say("The modulus", size), say("The argument", angle)]
