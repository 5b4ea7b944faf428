"""Definite and improper integrals."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import mpmath
import sympy as sp

from quod.core.errors import UnsolvedError
from quod.notation.tree import node
from quod.tools.algebra import constants, provisos
from quod.tools.algebra.calculus import antiderivatives
from quod.tools.algebra.calculus.antiderivatives import Candidate, printable
from quod.tools.algebra.calculus.closed_forms import DIVERGES
from quod.tools.algebra.calculus.textbook import antiderivative
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.atoms import Atom
from quod.tools.algebra.equations.line import between, solve_line
from quod.tools.algebra.equations.zeros import Finder
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.present import equation, say, text, tree_of
from quod.tools.algebra.symbols import at
from quod.tools.algebra.values import position

_SECONDS = 10.0
_SECONDS_WITH_A_NUMBER = 3.0  # SymPy's time, when a numeric value is there to fall back on
_MOST_PIECES = 60


def values(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Iterator[Candidate]:
    numeric = sp.Tuple(f, low, high).free_symbols <= {x} and not sp.Tuple(low, high).has(x)
    cuts = (attempt(lambda: _breaks(f, x, low, high), 3) or []) if numeric else []
    if found := attempt(lambda: _by_antiderivative(f, x, low, high, numeric), _SECONDS):
        yield found
    if numeric and (found := attempt(lambda: _by_comparison(f, x, [low, *cuts, high]), 3)):
        yield found
    size = attempt(lambda: _numerically(f, x, [low, *cuts, high]), _SECONDS) if numeric else None
    seconds = _SECONDS if size is None else _SECONDS_WITH_A_NUMBER
    if found := attempt(lambda: _by_sympy(f, x, low, high), seconds):
        yield replace(found, cuts=cuts)
    if size is not None:
        steps = [say("No closed form was found, so integrate numerically", size)]
        yield Candidate(size, "Use Gauss-Legendre quadrature.", steps, cuts)


def _by_sympy(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Candidate | None:
    raw = sp.integrate(f, (x, low, high))
    if raw.has(sp.Integral) or constants.is_undefined(raw):
        return None
    result = antiderivatives.generic(raw, x)
    result = attempt(lambda: neat(sp.simplify(result)), 2) or result
    if not printable(result) or result.has(sp.Piecewise) or _has_power_of_zero(result):
        return None
    steps = [say("No textbook method applies. SymPy gives", result)]
    method = "Use SymPy's definite integration."
    return Candidate(result, method, steps, divisors=provisos.special_cases(raw))


def _by_comparison(f: sp.Expr, x: sp.Symbol, ends: list[sp.Expr]) -> Candidate | None:
    """It diverges if, at the end of some piece, it is at least as large as a multiple of 1/x."""
    for a, b in pairwise(sorted(ends, key=position)):
        local = smooth_branch(f, x, between(a, b))
        for end, side in ((a, "+"), (b, "-")):
            distance = x - end if end.is_finite else x
            if end.is_finite and constants.settled(at(local, {x: end})) is not None:
                continue
            if constants.sign(sp.limit(local * distance, x, end, side)):
                steps = [
                    say(f"Toward {text(end)}, compare the integrand with", 1 / distance),
                    say("It is no smaller than a multiple of that, whose integral diverges."),
                ]
                return Candidate(DIVERGES, "Use the comparison test.", steps, ends[1:-1])
    return None


def pole_provisos(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[str]:
    """With letters about, whether the integrand has a pole between the bounds may be open."""
    notes = []
    for bottom in {p.base for p in f.atoms(sp.Pow) if p.has(x) and (p.exp + 1).is_nonpositive}:
        if bottom.is_nonzero:
            continue
        if not bottom.is_polynomial(x) or sp.degree(bottom, x) > 2:
            notes.append(f"{text(bottom)} is not 0 between the bounds.")
            continue
        for root in (r for r in sp.roots(bottom, x) if r.is_real is not False and not r.has(sp.I)):
            between_them = sp.factor((root - low) * (high - root))
            if between_them.is_positive:
                raise UnsolvedError(
                    f"The integrand has a pole at {text(root)}, between the bounds."
                )
            if not between_them.is_nonpositive:
                notes.append(f"The pole at {x} = {text(root)} is not between the bounds.")
    if f.has(sp.tan, sp.cot, sp.sec, sp.csc) and sp.Tuple(low, high).free_symbols:
        notes.append("The integrand has no pole between the bounds.")
    return sorted(notes)


def domain_provisos(needs: list[Atom], x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[str]:
    """`needs` keep the integrand real. Parts that are not real may cancel, and so go unseen."""
    notes = []
    for need in (n for n in needs if n.order[0] == ">" and n.value.has(x)):
        if sp.Tuple(need.value, low, high).free_symbols - {x}:
            if not need.value.is_nonnegative:
                notes.append(f"{text(need.value)} >= 0 between the bounds.")
            continue
        start, stop = sorted([low, high], key=position)
        inside = [Atom(gap, ">") for gap in (x - start, stop - x) if not gap.has(sp.oo, -sp.oo)]
        outside = attempt(partial(solve_line, [[Atom(-need.value, ">"), *inside]], x), 2)
        if outside and outside.value is not sp.S.EmptySet:
            raise UnsolvedError("The integrand is not real on the whole interval.")
    return notes


def _breaks(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """Where f may have a pole, a corner or a jump, in order from `low` to `high`."""
    start, stop = sorted([low, high], key=position)
    suspects = [p.base for p in f.atoms(sp.Pow) if not (p.exp.is_Integer and p.exp > 0)]
    suspects += [part.args[0] for part in f.atoms(sp.Abs, sp.sign, sp.log, sp.Heaviside)]
    suspects += [sp.cos(wave.args[0]) for wave in f.atoms(sp.tan, sp.sec)]
    suspects += [sp.sin(wave.args[0]) for wave in f.atoms(sp.cot, sp.csc)]
    suspects += [sp.sin(sp.pi * stair.args[0]) for stair in f.atoms(sp.floor, sp.ceiling)]
    suspects += [test.lhs - test.rhs for test in f.atoms(sp.Rel)]
    suspects += [a - b for part in f.atoms(sp.Max, sp.Min) for a in part.args for b in part.args]
    finder = Finder(x, start, stop)
    roots = [root for g in suspects for root in finder.zeros(g)]
    inside = [r for r in roots if constants.sign(r - start) == 1 == constants.sign(stop - r)]
    return sorted(constants.distinct(inside), key=position, reverse=start != low)


def _by_antiderivative(
    f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr, numeric: bool
) -> Candidate | None:
    """The fundamental theorem, on each stretch where f and its antiderivative are continuous."""
    if numeric and constants.sign(high - low) == 0:
        return Candidate(sp.S.Zero, "The interval is empty.")
    cuts = _breaks(f, x, low, high) if numeric else []
    parts, steps, last = [], [], None
    if len(cuts) > _MOST_PIECES:
        return None
    for a, b in pairwise([low, *cuts, high]):
        local = smooth_branch(f, x, between(*sorted([a, b], key=position))) if numeric else f
        if last is None or last[0] != local:
            if antiderivative(local, x) is None:
                return None
            last = local, next(antiderivatives.candidates(local, x))
            steps += last[1].steps
        primitive = last[1].value
        rising = not numeric or position(a) < position(b)
        for p, q in pairwise([a, *(_breaks(primitive, x, a, b) if numeric else []), b]):
            smooth = (
                smooth_branch(primitive, x, between(*sorted([p, q], key=position)))
                if numeric
                else primitive
            )
            top, bottom = (
                _end(smooth, x, q, "-" if rising else "+"),
                _end(smooth, x, p, "+" if rising else "-"),
            )
            parts += [top, -bottom]
            if not constants.is_undefined(top - bottom):
                gap = node("add", tree_of(neat(top)), node("neg", tree_of(neat(bottom))))
                words = f"Subtract its {_reached(p)} from its {_reached(q)}"
                steps.append(say(words, equation(gap, neat(top - bottom))))
    total = sp.Add(*parts)
    if not numeric and (constants.is_undefined(total) or _has_power_of_zero(total)):
        return None
    if constants.is_undefined(total) or total.has(sp.oo, -sp.oo):
        total = total if total in (sp.oo, -sp.oo) else DIVERGES
        steps.append(
            say("The antiderivative has no finite limit at an end, so the integral diverges.")
        )
    else:
        total = neat(total)
        steps += [say("Add the pieces", total)] * (len(parts) > 2)
    method = "Use the fundamental theorem of calculus."
    primitive = last[1].value if last and not cuts else None
    divisors = provisos.denominators(primitive) if primitive is not None else []
    return Candidate(total, method, steps, cuts, numeric, primitive, divisors)


def _has_power_of_zero(value: sp.Expr) -> bool:
    """0^(1 - p) is 0 or has no value, as the letter decides."""
    return any(power.base == 0 for power in value.atoms(sp.Pow))


def _reached(point: sp.Expr) -> str:
    return f"{'limit' if point.is_infinite else 'value'} at {text(point)}"


def _end(primitive: sp.Expr, x: sp.Symbol, point: sp.Expr, side: str) -> sp.Expr:
    if not point.has(sp.oo, -sp.oo):
        value = at(primitive, {x: point})
        if not constants.is_undefined(value) and not value.has(sp.oo, -sp.oo):
            return value
    value = sp.limit(primitive, x, point, side)
    if value.has(sp.Limit):
        raise NotImplementedError
    return value


def _numerically(f: sp.Expr, x: sp.Symbol, ends: list[sp.Expr]) -> sp.Expr | None:
    function = sp.lambdify(x, f, "mpmath", dummify=True)
    total = error = mpmath.mpf(0)
    with mpmath.workdps(20):
        for a, b in pairwise(ends):
            with mpmath.workdps(60):
                curve = partial(
                    _tamed,
                    function,
                    *(mpmath.mpf(end.evalf(60) if end.is_finite else float(end)) for end in (a, b)),
                )
            value, doubt = mpmath.quad(
                curve, [-1, 1], method="gauss-legendre", error=True, maxdegree=8
            )
            total, error = total + value, error + doubt
    return sp.sympify(total).evalf(14) if error < 1e-13 * abs(total) else None


def _tamed(function: Callable[[Any], Any], a: Any, b: Any, t: Any) -> Any:
    """The integrand in a variable t from -1 to 1, which slows down at roots and logarithms."""
    with mpmath.workdps(60):
        rate = mpmath.mpf(1)
        for _ in range(2):
            t, rate = mpmath.sinpi(t / 2), rate * mpmath.cospi(t / 2) * mpmath.pi / 2
        endless = mpmath.isinf(a) or mpmath.isinf(b)
        low, high = (mpmath.atan(end) if endless else end for end in (a, b))
        place, rate = (low + high + t * (high - low)) / 2, rate * (high - low) / 2
        if endless:
            place, rate = mpmath.tan(place), rate / mpmath.cos(place) ** 2
        return function(place) * rate
