"""The roots of a polynomial."""

import mpmath
import sympy as sp

from quod.tools.algebra import constants
from quod.tools.algebra.constants import ROOT_DIGITS, sign
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.floats import settled_roots
from quod.tools.algebra.guards import guard_degree

MAX_DEGREE = 500
_HIGH_DEGREE = 40  # above it, factoring may take longer than finding the roots
_FACTORING_SECONDS = 0.5


def real_roots(polynomial: sp.Expr, x: sp.Symbol) -> list[sp.Expr]:
    return [root for root in all_roots(polynomial, x, real=True) if sign(root) is not None]


def all_roots(polynomial: sp.Expr, x: sp.Symbol, *, real: bool = False) -> dict[sp.Expr, int]:
    """Roots with multiplicities: in radicals where those are readable, else as decimals."""
    guard_degree(polynomial, MAX_DEGREE, "Polynomial equations are solved")
    poly = sp.Poly(polynomial, x)
    if poly.degree() < 1:
        return {}
    if poly.degree() == 1:
        return {-poly.nth(0) / poly.nth(1): 1}
    exact = poly.domain.is_ZZ or poly.domain.is_QQ
    if real and exact and poly.degree() > _HIGH_DEGREE and len(poly.terms()) > 3:
        found = attempt(lambda: _by_factors(poly, real, exact), _FACTORING_SECONDS)
        return _isolated_roots(poly) if found is None else found
    return _by_factors(poly, real, exact)


def _by_factors(poly: sp.Poly, real: bool, exact: bool) -> dict[sp.Expr, int]:
    found: dict[sp.Expr, int] = {}
    for factor, power in [(poly, 1)] if poly.as_expr().has(sp.Float) else poly.factor_list()[1]:
        for root, count in _irreducible_roots(factor, real and exact, exact).items():
            found[root] = found.get(root, 0) + power * count
    return found


def _irreducible_roots(poly: sp.Poly, real: bool, exact: bool) -> dict[sp.Expr, int]:
    if poly.degree() == 1:
        return {-poly.nth(0) / poly.nth(1): 1}
    if poly.degree() == 2:
        a, b, c = poly.all_coeffs()
        root = sp.sqrt(sp.expand(b * b - 4 * a * c))
        if not exact:
            root = constants.tidy(root) if root.is_number else sp.sqrt(sp.factor(b * b - 4 * a * c))
        return {-b / (2 * a): 2} if root == 0 else {(-b + s * root) / (2 * a): 1 for s in (-1, 1)}
    if real and not poly.intervals():
        return {}
    plain = sp.Poly(poly.all_coeffs(), sp.Dummy())
    closed = attempt(lambda: sp.roots(plain, cubics=False, quartics=False), 5) or {}
    if sum(closed.values()) == poly.degree() and not (
        real and any(root.has(sp.I) and sign(root) is not None for root in closed)
    ):
        return closed
    if poly.free_symbols_in_domain:
        raise NotImplementedError("The roots have no closed form.")
    if real:
        return {root.evalf(ROOT_DIGITS): 1 for root in plain.real_roots()}
    return _decimal_roots(plain)


def _simple_roots(poly: sp.Poly) -> list[sp.Expr]:
    with mpmath.workdps(ROOT_DIGITS):
        whole = [int(c) for c in poly.clear_denoms()[1].all_coeffs()]
        return [sp.sympify(root) for root in settled_roots(whole)]


def _decimal_roots(poly: sp.Poly) -> dict[sp.Expr, int]:
    found: dict[sp.Expr, int] = {}
    exact = poly.domain.is_ZZ or poly.domain.is_QQ
    try:
        roots = _simple_roots(poly) if exact else poly.nroots(3 * ROOT_DIGITS, maxsteps=500)
    except mpmath.libmp.NoConvergence:
        raise NotImplementedError("The numeric roots did not settle.") from None
    for root in roots:
        parts = constants.settled(root)
        known = [] if exact or parts is None else [constants.guess(part) for part in parts]
        if known and None not in known:
            root = known[0] + sp.I * known[1]
        found[root] = found.get(root, 0) + 1
    return found


def _isolated_roots(poly: sp.Poly) -> dict[sp.Expr, int]:
    """The real roots, without factoring. Fractions and simple surds are recognised afterwards."""
    found = {}
    for part, count in poly.sqf_list()[1]:
        whole = [int(c) for c in part.clear_denoms()[1].all_coeffs()]
        for low, high in part.intervals(sqf=True, fast=True):
            root = low if low == high else _bisected(whole, low, high)
            known = constants.guess(root)
            exact = known is not None and constants.is_zero(
                part.as_expr().xreplace({part.gen: known})
            )
            found[known if exact else root] = count
    return found


def _bisected(whole: list[int], low: sp.Rational, high: sp.Rational) -> sp.Float:
    with mpmath.workdps(ROOT_DIGITS + len(str(max(map(abs, whole)))) + len(whole) // 3):
        ends = [mpmath.mpf(end.p) / end.q for end in (low, high)]
        # An end may be another root, so the sign is taken just inside it.
        rising = mpmath.polyval(whole, ends[1] - (ends[1] - ends[0]) / 10**40) > 0
        while ends[1] - ends[0] > max(map(abs, ends)) / 10**ROOT_DIGITS:
            middle = (ends[0] + ends[1]) / 2
            ends[(mpmath.polyval(whole, middle) > 0) == rising] = middle
        return sp.Float(ends[0], ROOT_DIGITS)
