"""Definite and improper integrals."""

from collections.abc import Iterator
from itertools import pairwise

import mpmath
import sympy as sp

from quod.tools.algebra import constants
from quod.tools.algebra.calculus import antiderivatives
from quod.tools.algebra.calculus.antiderivatives import Candidate, printable
from quod.tools.algebra.calculus.textbook import antiderivative
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations.line import between
from quod.tools.algebra.equations.zeros import Finder
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.present import say, text
from quod.tools.algebra.symbols import at
from quod.tools.algebra.values import position

DIVERGES = "diverges"
_SECONDS = 10.0
_MOST_PIECES = 60


def values(f: sp.Expr, x: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Iterator[Candidate]:
    numeric = (low + high * sp.I).free_symbols == set() and f.free_symbols <= {x}
    cuts = (attempt(lambda: _breaks(f, x, low, high), 3) or []) if numeric else []
    if found := attempt(lambda: _by_antiderivative(f, x, low, high, numeric), _SECONDS):
        yield found
    result = attempt(lambda: sp.integrate(f, (x, low, high)), _SECONDS)
    if result is not None and not result.has(sp.Integral) and not constants.is_undefined(result):
        result = antiderivatives.generic(result, x)
        result = attempt(lambda: neat(sp.simplify(result)), 3) or result
        if printable(result) and not result.has(sp.Piecewise):
            steps = [say("No textbook method applies. SymPy gives", result)]
            yield Candidate(result, "Use SymPy's definite integration.", steps, cuts)
    if (
        numeric
        and (size := attempt(lambda: _numerically(f, x, low, cuts, high), _SECONDS)) is not None
    ):
        yield Candidate(
            size,
            "Use Gauss-Legendre quadrature.",
            [say("No closed form was found, so integrate numerically", size)],
            cuts,
        )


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
                steps.append(
                    say(f"Take it at {text(q)}, less its value at {text(p)}", neat(top - bottom))
                )
    total = sp.Add(*parts)
    if constants.is_undefined(total) and not numeric:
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
    return Candidate(
        total, method, steps, cuts, numeric, last[1].value if last and not cuts else None
    )


def _end(primitive: sp.Expr, x: sp.Symbol, point: sp.Expr, side: str) -> sp.Expr:
    if not point.has(sp.oo, -sp.oo):
        value = at(primitive, {x: point})
        if not constants.is_undefined(value) and not value.has(sp.oo, -sp.oo):
            return value
    value = sp.limit(primitive, x, point, side)
    if value.has(sp.Limit):
        raise NotImplementedError
    return value


def _numerically(
    f: sp.Expr, x: sp.Symbol, low: sp.Expr, cuts: list[sp.Expr], high: sp.Expr
) -> sp.Expr | None:
    """x = sin(t) on each finite piece tames roots at its ends."""
    function = sp.lambdify(x, f, "mpmath", dummify=True)
    total = error = mpmath.mpf(0)
    with mpmath.workdps(25):
        for a, b in pairwise(mpmath.mpf(end.evalf(25)) for end in (low, *cuts, high)):
            middle, half = (a + b) / 2, (b - a) / 2

            def tamed(
                t: mpmath.mpf, middle: mpmath.mpf = middle, half: mpmath.mpf = half
            ) -> mpmath.mpf:
                return function(middle + half * mpmath.sin(t)) * half * mpmath.cos(t)

            curve, span = (
                (tamed, [-mpmath.pi / 2, mpmath.pi / 2])
                if mpmath.isfinite(half)
                else (function, [a, b])
            )
            value, doubt = mpmath.quad(
                curve, span, method="gauss-legendre", error=True, maxdegree=8
            )
            total, error = total + value, error + doubt
    return sp.sympify(total).evalf(14) if error < 1e-13 * abs(total) else None
