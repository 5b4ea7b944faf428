"""Integration rules for powers, products and ratios of trigonometric functions."""

from collections.abc import Iterator

import sympy as sp
from sympy.simplify.fu import TR8

from quod.tools.algebra.calculus.moves import Move, Rewrite, Substitution, slope
from quod.tools.algebra.waves import COSINE, SINE, in_sine_and_cosine


def powers(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    """The rules for sin^m cos^n."""
    written = in_sine_and_cosine(f, x)
    if written is None or written[0].has(x) or not (rate := slope(written[1], x)):
        return
    product, angle = written
    exponents = product.as_powers_dict()
    m, n = sp.S(exponents.get(SINE, 0)), sp.S(exponents.get(COSINE, 0))
    scale = product / (SINE**m * COSINE**n) / rate
    if scale.has(SINE, COSINE):
        return
    sine, cosine = sp.sin(angle), sp.cos(angle)
    odd_sine, odd_cosine = (bool(k.is_odd and k.is_positive) for k in (m, n))
    if odd_cosine and not (odd_sine and m < n):
        yield Substitution(sine, sp.expand(scale * u**m * (1 - u**2) ** ((n - 1) / 2)))
    elif odd_sine and n.is_negative:
        half = (m - 1) / 2
        yield Substitution(sp.sec(angle), sp.expand(scale * (u**2 - 1) ** half / u ** (n + m + 1)))
    elif odd_sine:
        yield Substitution(cosine, sp.expand(-scale * u**n * (1 - u**2) ** ((m - 1) / 2)))
    elif not (m.is_Integer and n.is_Integer):
        return
    elif m >= 0 and n >= 0:
        lowered = sp.expand_mul(TR8(scale * rate * sine**m * cosine**n))
        yield Rewrite("Lower the powers with the half-angle identities", lowered)
    elif (m + n).is_even and m + n < 0:
        if n >= 0:
            changed = -scale * u**n * (1 + u**2) ** (-(m + n) / 2 - 1)
            yield Substitution(sp.cot(angle), sp.expand(changed))
        else:
            changed = scale * u**m * (1 + u**2) ** (-(m + n) / 2 - 1)
            yield Substitution(sp.tan(angle), sp.expand(changed))
    elif m == 0 or n == 0:
        yield _reduction(scale, rate, angle, -(m + n), sp.sec if m == 0 else sp.csc)
    else:
        if m > 0:
            changed = (1 - COSINE**2) ** (m / 2) * COSINE**n
        elif n > 0:
            changed = (1 - SINE**2) ** (n / 2) * SINE**m
        else:
            changed = SINE**m * COSINE**n * (SINE**2 + COSINE**2)
        changed = sp.expand(scale * rate * changed).xreplace({SINE: sine, COSINE: cosine})
        yield Rewrite("Use sin^2 + cos^2 = 1", changed)


def _reduction(scale: sp.Expr, rate: sp.Expr, angle: sp.Expr, k: sp.Expr, kind: type) -> Move:
    if k == 1:
        result = sp.sec(angle) + sp.tan(angle) if kind is sp.sec else sp.csc(angle) - sp.cot(angle)
        return Rewrite("A standard integral", sp.S.Zero, scale * sp.log(result))
    partner = sp.tan(angle) if kind is sp.sec else -sp.cot(angle)
    lower = scale * kind(angle) ** (k - 2) / (k - 1)
    return Rewrite("Use the reduction formula", lower * rate * (k - 2), lower * partner)


def triangles(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    """x = k sin u or x = k tan u, for an even power of x times a power of sqrt(c ∓ ax^2)."""
    for root in (p for p in sp.Mul.make_args(f) if p.is_Pow and p.exp.is_Rational and p.exp.q == 2):
        level, square = root.base.as_independent(x, as_Add=True)
        rate, (scale, power) = square / x**2, (f / root).as_coeff_exponent(x)
        if scale.has(x) or rate.has(x) or not (power.is_even and level.is_positive):
            continue
        k, side = sp.sqrt(level / abs(rate)), sp.sqrt(root.base) / sp.sqrt(level)
        if rate.is_negative:
            outer, length, inner = k * sp.sin(u), sp.cos(u), sp.asin(x / k)
            sine, cosine, stretch = x / k, side, k * sp.cos(u)
        elif rate.is_positive:
            outer, length, inner = k * sp.tan(u), sp.sec(u), sp.atan(x / k)
            sine, cosine, stretch = x / k / side, 1 / side, k * sp.sec(u) ** 2
        else:
            continue
        sides = {sp.sin(u): sine, sp.cos(u): cosine, sp.tan(u): sine / cosine}
        sides |= {sp.csc(u): 1 / sine, sp.sec(u): 1 / cosine, sp.cot(u): cosine / sine}
        changed = scale * outer**power * level**root.exp * length**root.exp.p * stretch
        yield Substitution(inner, changed, outer, sides)


def rational(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    """Bioche's rules, then the tangent of the half angle."""
    written = in_sine_and_cosine(f, x)
    if written is None or written[0].has(x) or not (rate := slope(written[1], x)):
        return
    g, angle = written[0] / rate, written[1]
    for mine, other, inner, sign in ((SINE, COSINE, sp.sin, 1), (COSINE, SINE, sp.cos, -1)):
        changed = sp.together(sign * g / other).subs(other**2, 1 - mine**2)
        if not changed.has(other):
            yield Substitution(inner(angle), changed.xreplace({mine: u}))
    if not g.is_rational_function(SINE, COSINE):
        if not (changed := f.xreplace({sp.tan(angle): u})).has(x):
            yield Substitution(sp.tan(angle), changed / (rate * (1 + u**2)))
        return
    changed = sp.cancel(g.xreplace({SINE: u * COSINE})).subs(COSINE**2, 1 / (1 + u**2))
    if not changed.has(COSINE):
        yield Substitution(sp.tan(angle), sp.factor(changed / (1 + u**2)))
    halves = {SINE: 2 * u / (1 + u**2), COSINE: (1 - u**2) / (1 + u**2)}
    yield Substitution(sp.tan(angle / 2), sp.factor(g.xreplace(halves) * 2 / (1 + u**2)))
