"""Integration rules for rational functions, radicals and rational functions of exponentials."""

from collections.abc import Callable, Iterator

import sympy as sp
from sympy.integrals.rationaltools import ratint

from quod.tools.algebra.calculus.moves import Move, Rewrite, Substitution, slope


def rational(
    f: sp.Expr, x: sp.Symbol, substitutions: Callable[[], Iterator[Move]]
) -> Iterator[Move]:
    top, bottom = f.as_numer_denom()
    base, power = bottom.as_independent(x, as_Add=False)[1].as_base_exp()
    quadratic = sp.degree(base, x) == 2 and sp.degree(top, x) < 2
    if quadratic and len(sp.Poly(base, x).factor_list()[1]) == 1 and sp.discriminant(base, x) != 0:
        yield _over_quadratic(sp.expand(top * base**power / bottom), base, power, x)
        return
    yield from (move for move in substitutions() if _is_lower_degree(move, x))
    split = sp.apart(f, x)
    if split != f:
        yield Rewrite("Split into partial fractions", split)
    result = ratint(f, x, real=True)
    if not result.has(sp.RootSum, sp.I):
        yield Rewrite("Use partial fractions over the real numbers", sp.S.Zero, result)


def _is_lower_degree(move: Move, x: sp.Symbol) -> bool:
    return (
        isinstance(move, Substitution)
        and bool(move.inner.is_polynomial(x))
        and sp.degree(move.inner, x) > 1
    )


def _over_quadratic(top: sp.Expr, quadratic: sp.Expr, power: sp.Expr, x: sp.Symbol) -> Move:
    a, b, c = sp.Poly(quadratic, x).all_coeffs()
    derivative, gap = 2 * a * x + b, sp.factor(4 * a * c - b**2)
    share = top.coeff(x, 1) / (2 * a)
    rest = sp.expand(top - share * derivative)
    if power > 1:
        lower = quadratic ** (1 - power) / (power - 1)
        done = sp.factor_terms(rest * derivative / gap - share) * lower
        remaining = rest * 2 * a * (2 * power - 3) / gap * lower
        return Rewrite("Lower the power with the reduction formula", remaining, done)
    if gap.is_negative:
        root = sp.sqrt(-gap)
        ratio = sp.factor_terms(derivative - root) / sp.factor_terms(derivative + root)
        inverse = sp.log(ratio) / root
    else:
        inverse = 2 * sp.atan(sp.factor_terms(derivative / sp.sqrt(gap))) / sp.sqrt(gap)
    rule = "Complete the square" if b != 0 else "A standard integral"
    if share != 0:
        rule = "Split off the derivative of the denominator, and complete the square"
    return Rewrite(rule, sp.S.Zero, share * sp.log(quadratic) + rest * inverse)


def radicals(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    roots = [p for p in f.atoms(sp.Pow) if p.exp.is_Rational and p.exp.q > 1 and p.base.has(x)]
    for base in sorted({root.base for root in roots}, key=sp.default_sort_key):
        mine = [root for root in roots if root.base == base]
        order = sp.ilcm(1, *(root.exp.q for root in mine))
        plain = f.xreplace({root: u ** (root.exp * order) for root in mine})
        if (inverse := _inverse(base, x, u**order)) is not None:
            changed = plain.xreplace({x: inverse}) * inverse.diff(u)
            if changed.is_rational_function(u):
                changed = sp.factor(changed)
            yield Substitution(base ** sp.Rational(1, order), changed)
        elif order == 2 and base.is_polynomial(x) and sp.degree(base, x) == 2:
            rational = plain.is_rational_function(x, u)
            if rational and (move := _root_of_quadratic(plain, base, x, u)):
                yield move


def _inverse(base: sp.Expr, x: sp.Symbol, value: sp.Expr) -> sp.Expr | None:
    """The x at which a ratio of linear expressions takes a value."""
    top, bottom = base.as_numer_denom()
    if any(part.has(x) and not slope(part, x) for part in (top, bottom)):
        return None
    equation = top - value * bottom
    return sp.cancel(-equation.subs(x, 0) / equation.diff(x))


def _root_of_quadratic(f: sp.Expr, q: sp.Expr, x: sp.Symbol, root: sp.Symbol) -> Move | None:
    """Write f as A + B/sqrt(q), and find the second integral by undetermined coefficients."""
    top, bottom = sp.cancel(f).as_numer_denom()
    conjugate = bottom.xreplace({root: -root})
    top, bottom = (sp.rem(sp.expand(p * conjugate), root**2 - q, root) for p in (top, bottom))
    top = sp.expand(top)
    plain, over_root = (sp.cancel(p / bottom) for p in (top.coeff(root, 0), top.coeff(root) * q))
    top, bottom = over_root.as_numer_denom()
    denominator, simple = sp.S.One, [(sp.S.One, _over_root(q, x))]
    for factor, power in sp.Poly(bottom, x).factor_list()[1]:
        divides = sp.rem(q, factor.as_expr(), x) == 0
        denominator *= factor.as_expr() ** (power if divides else power - 1)
        if not divides and factor.degree() == 1:
            pole = -factor.nth(0) / factor.nth(1)
            simple.append((1 / (x - pole), _over_root_with_pole(q, x, pole)))
    size = sp.degree(denominator, x) + max(sp.degree(top, x) - sp.degree(bottom, x), 0)
    unknowns = [sp.Dummy() for _ in range(size + len(simple))]
    factor = sp.Add(*(c * x**k for k, c in enumerate(unknowns[:size]))) / denominator
    weighted = list(zip(unknowns[size:], simple, strict=True))
    trial = factor.diff(x) * q + factor * q.diff(x) / 2 + sum(c * s[0] for c, s in weighted)
    equations = sp.Poly(sp.together(trial - over_root).as_numer_denom()[0], x).coeffs()
    for solution in sp.linsolve(equations, unknowns):
        values = dict(zip(unknowns, solution, strict=True))
        done = sp.factor(factor.xreplace(values)) * sp.sqrt(q)
        done += sum(values[c] * s[1] for c, s in weighted)
        return Rewrite("Reduce to standard integrals over the square root", plain, done)
    return None


def _over_root(q: sp.Expr, x: sp.Symbol) -> sp.Expr:
    a, b, c = sp.Poly(q, x).all_coeffs()
    gap = 4 * a * c - b**2
    if a.is_negative:
        return sp.asin(sp.factor_terms(-q.diff(x) / sp.sqrt(-gap))) / sp.sqrt(-a)
    if gap.is_positive:
        return sp.asinh(sp.factor_terms(q.diff(x) / sp.sqrt(gap))) / sp.sqrt(a)
    return sp.log((q.diff(x) + 2 * sp.sqrt(a) * sp.sqrt(q)).primitive()[1]) / sp.sqrt(a)


def _over_root_with_pole(q: sp.Expr, x: sp.Symbol, pole: sp.Expr) -> sp.Expr:
    height = q.subs(x, pole)
    line = sp.expand(2 * height + q.diff(x).subs(x, pole) * (x - pole))
    if height.is_negative:
        root = sp.sqrt(-height)
        return sp.atan(line / (2 * root * sp.sqrt(q))) / root
    root = sp.sqrt(height)
    return -sp.log((line + 2 * root * sp.sqrt(q)).primitive()[1] / (x - pole)) / root


def exponentials(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    hyperbolic = (sp.sinh, sp.cosh, sp.tanh, sp.coth, sp.sech, sp.csch)
    if f.has(*hyperbolic) and not f.replace(lambda e: isinstance(e, hyperbolic), lambda _: u).has(
        x
    ):
        f = f.rewrite(hyperbolic, sp.exp)
    rates = {power: slope(power.exp, x) for power in f.atoms(sp.exp) if power.has(x)}
    if rates and all(rate.is_Rational and rate != 0 for rate in rates.values()):
        unit = sp.gcd_list([abs(rate) for rate in rates.values()])
        changed = f.xreplace({p: p.subs(x, 0) * u ** (rate / unit) for p, rate in rates.items()})
        if not changed.has(x):
            yield Substitution(sp.exp(unit * x), changed / (unit * u))
    if f.has(sp.log(x)) and not (changed := f.xreplace({sp.log(x): u})).is_rational_function(u):
        yield Substitution(sp.log(x), changed.xreplace({x: sp.exp(u)}) * sp.exp(u))
