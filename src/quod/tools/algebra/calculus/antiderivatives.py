"""Antiderivatives: the textbook's methods first, then SymPy's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sympy as sp
from sympy.integrals.manualintegrate import manualintegrate

from quod.core.result import Step
from quod.notation import NotEvaluableError
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, node, symbol
from quod.tools.algebra.calculus.textbook import Worked, antiderivative, times
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.present import equation, say, terms, text

TEXTBOOK_SECONDS = 6.0
SYMPY_SECONDS = 15.0


@dataclass
class Candidate:
    value: Any
    method: str
    steps: list[Step] = field(default_factory=list)
    cuts: list[sp.Expr] = field(default_factory=list)  # where a definite integral was split
    trusted: bool = False  # it stands even if no numeric method can confirm it
    antiderivative: sp.Expr | None = None
    divisors: list[sp.Expr] = field(default_factory=list)  # the working needs these not to be 0


def candidates(f: sp.Expr, x: sp.Symbol) -> Iterator[Candidate]:
    if worked := attempt(lambda: antiderivative(f, x), TEXTBOOK_SECONDS):
        result = with_bars(_plainer(worked.result, x), f, x)
        steps = _steps(worked, f)
        if not steps[-1].text.endswith(f" {text(result)}"):
            steps.append(say("So the integral is", result))
        yield Candidate(result, "Apply the textbook's methods.", steps)
    for name, method in (
        ("Risch-Norman and table methods", sp.integrate),
        ("rule set", manualintegrate),
    ):
        found = attempt(partial(method, f, x), SYMPY_SECONDS)
        if found is not None and not found.has(sp.Integral):
            result = with_bars(generic(found, x), f, x)
            if printable(result):
                yield Candidate(
                    result,
                    f"Use SymPy's {name}.",
                    [say("No textbook method applies. SymPy gives", result)],
                )


def generic(value: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """Drop the cases that hold only for special values of the other letters."""

    def usual(cases: sp.Piecewise) -> sp.Expr:
        for result, test in cases.args:
            test = test.replace(sp.Eq, lambda *_: sp.false).replace(sp.Ne, lambda *_: sp.true)
            if test != sp.false:
                return result if test == sp.true else cases
        return cases

    return value.replace(lambda part: isinstance(part, sp.Piecewise), usual)


def printable(value: sp.Basic) -> bool:
    try:
        from_sympy(value)
    except NotEvaluableError:
        return False
    return True


def _plainer(result: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """Multiply out if that shortens it, undo ln(e^x), and drop the constant term."""
    result = result.replace(sp.log, lambda u: u.exp if isinstance(u, sp.exp) else sp.log(u))
    flat = sp.expand_mul(result, deep=False)
    return min([result, flat], key=sp.count_ops).as_independent(x, as_Add=True)[1]


def with_bars(result: sp.Expr, f: sp.Expr, x: sp.Symbol) -> sp.Expr:
    def barred(u: sp.Expr) -> sp.Expr:
        if not u.has(x) or u.has(sp.I) or f.has(sp.log(u)) or _is_positive(u, x):
            return sp.log(u)
        return sp.log(sp.Abs(u, evaluate=False))

    return result.replace(sp.log, barred)


def _is_positive(u: sp.Expr, x: sp.Symbol) -> bool:
    if u.is_polynomial(x) and u.free_symbols == {x} and sp.Poly(u, x).domain.is_Numerical:
        return bool(sp.Poly(u, x).count_roots() == 0 and u.subs(x, 0) > 0)
    roots = {
        p: sp.Dummy(nonnegative=True)
        for p in u.atoms(sp.Pow)
        if p.exp.is_Rational and p.exp.q % 2 == 0
    }
    return bool(u.xreplace(roots).is_nonnegative)


def _steps(worked: Worked, whole: sp.Expr) -> list[Step]:
    """Each rule with the integral that it leaves, in the order in which one would write them."""
    words = worked.rule.format(*map(text, worked.formulas))
    result = with_bars(worked.result, whole, worked.variable)
    if worked.done is None:
        children = [step for part in worked.parts for step in _steps(part, whole)]
        return [say(words, equation(_integral(worked), result), children)]
    (rest,) = worked.parts
    left = _integral(rest)
    if worked.done != 0:
        if rest.integrand.could_extract_minus_sign():
            rest = times(sp.S.NegativeOne, rest)
            left = node("neg", _integral(rest))
        left = node("add", *terms(from_sympy(with_bars(worked.done, whole, worked.variable))), left)
    steps = [say(words, equation(_integral(worked), left)), *_steps(rest, whole)]
    if rest.variable != worked.variable:
        steps.append(say(f"Write it in {worked.variable} again", result))
    return steps


def _integral(worked: Worked) -> Node:
    return node("integral", from_sympy(worked.integrand), symbol(worked.variable.name))
