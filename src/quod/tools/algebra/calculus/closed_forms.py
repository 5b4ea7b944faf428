"""Closed forms of sums and products, and the tests for whether a series diverges."""

from dataclasses import dataclass, field
from functools import partial

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.limits import MAX_DIGITS
from quod.notation import UndefinedError, sizes
from quod.tools.algebra import constants, provisos
from quod.tools.algebra.calculus.antiderivatives import generic, printable
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.guards import degree_of, guard_degree, guard_powers_at
from quod.tools.algebra.present import text
from quod.tools.algebra.symbols import at, signed
from quod.tools.algebra.waves import WAVES
from quod.tools.errors import MethodLimitError

DIVERGES = "diverges"
MAX_TERMS_ADDED = 20_000
MAX_SUMMED_DEGREE = 100
_SECONDS = 12.0


@dataclass
class Closed:
    value: sp.Expr | str
    condition: sp.Basic = sp.true  # on the other letters, for the series to converge
    divisors: list[sp.Expr] = field(default_factory=list)  # these must not be 0
    reason: str = ""  # why it diverges


def closed_form(kind: type, f: sp.Expr, k: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Closed | None:
    """`kind` is SymPy's Sum or Product."""
    if any(end.is_number and end.is_finite and not end.is_Integer for end in (low, high)):
        raise UnsolvedError("The bounds of a sum or a product must be integers.")
    has_formula = kind is sp.Sum and f.is_polynomial(k) and degree_of(f) <= MAX_SUMMED_DEGREE
    most = 50 if has_formula else MAX_TERMS_ADDED
    if low.is_Integer and high.is_Integer and high - low < most:
        if high < low - 1:
            raise UnsolvedError("The upper bound is below the lower one.")
        return Closed(_term_by_term(kind, f, k, range(low, high + 1)))
    if f.is_polynomial(k):
        guard_degree(f, MAX_SUMMED_DEGREE, "Polynomials are summed by formula")
    refuse_poles(f, k, low, high)
    if high.is_Integer and high - low > MAX_DIGITS and _grows_too_long(kind, f, k):
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")
    if high == sp.oo and f.free_symbols <= {k} and low.is_Integer:
        if kind is sp.Product:
            return attempt(partial(_endless_product, f, k, low), _SECONDS)
        if reason := attempt(partial(why_divergent, f, k, low), _SECONDS):
            return Closed(DIVERGES, reason=reason)
        scale, power = f.as_coeff_exponent(k)
        if not scale.has(k) and power.is_Rational and power < -1 and 0 < low < 100:
            return Closed(scale * sp.zeta(-power) - _term_by_term(kind, f, k, range(1, low)))
    top = sp.Dummy("n", integer=True, positive=True) if high.is_Integer else high
    split = attempt(lambda: sp.expand(sp.apart(f, k) if f.is_rational_function(k) else f), 2)
    for form in dict.fromkeys([f, f if split is None else split]):
        if closed := attempt(partial(_by_sympy, kind, form, k, low, top), _SECONDS / 2):
            assert isinstance(closed.value, sp.Expr)
            if top != high and closed.value.has(sp.harmonic, sp.factorial, sp.gamma):
                raise MethodLimitError(f"At most {MAX_TERMS_ADDED:,} terms are taken one by one.")
            closed.value = closed.value.xreplace({top: high})
            return closed
    return None


def _grows_too_long(kind: type, f: sp.Expr, k: sp.Symbol) -> bool:
    if kind is sp.Product and not f.as_numer_denom()[1].has(k):
        return True
    return any(p.exp.has(k) and abs(p.base) != 1 for p in f.atoms(sp.Pow))


def _by_sympy(kind: type, f: sp.Expr, k: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Closed | None:
    raw = kind(f, (k, low, high)).doit()
    value, condition = sp.piecewise_fold(generic(raw, k)), sp.true
    if isinstance(value, sp.Piecewise):
        value, condition = value.args[0]
    value = sp.combsimp(value) if kind is sp.Product else value
    if value.has(sp.Sum, sp.Product) or constants.is_undefined(value) or not printable(value):
        return None
    return Closed(value, condition, provisos.special_cases(raw))


def _endless_product(f: sp.Expr, k: sp.Symbol, low: sp.Expr) -> Closed | None:
    n = sp.Dummy("n", integer=True, positive=True)
    if (part := _by_sympy(sp.Product, f, k, low, n)) is None:
        return None
    limit = sp.limit(part.value, n, sp.oo)
    if limit.is_infinite:
        return Closed(DIVERGES, reason="The partial products grow without bound.")
    return Closed(limit) if constants.settled(limit) else None


def why_divergent(f: sp.Expr, k: sp.Symbol, low: sp.Expr) -> str | None:
    """The test that shows the series to diverge. None does not show that it converges."""
    if f.has(sp.floor, sp.ceiling, sp.Mod, sp.fibonacci):
        return None
    signs = [p for p in f.atoms(sp.Pow) if p.base.is_negative and p.exp.has(k)]
    n = sp.Dummy(positive=True)
    size = f.xreplace({p: (-p.base) ** p.exp for p in signs}).xreplace({k: n})
    if (ratio := ratio_limit(size, n)) is not None and ratio != 1:
        return f"Ratio test: one term over the last tends to {text(ratio)}." if ratio > 1 else None
    limit = sp.limit(size, n, sp.oo)
    if limit != 0 and constants.sign(limit):
        return f"The sizes of the terms tend to {text(abs(limit))}, and not to 0."
    if limit.has(sp.AccumBounds):
        steady = all(wave.args[0].diff(n).is_Rational for wave in size.atoms(*WAVES))
        return "The terms keep oscillating, and do not tend to 0." if steady else None
    if signs:
        return None
    if constants.sign(ratio := sp.limit(size * n, n, sp.oo)):
        return f"Compare with the harmonic series: the ratio of the terms tends to {text(ratio)}."
    if not f.has(*WAVES) and not sp.Sum(f, (k, low, sp.oo)).is_convergent():
        return "The terms shrink too slowly: the integral of the same formula diverges."
    return None


def ratio_limit(size: sp.Expr, n: sp.Symbol) -> sp.Expr | None:
    """The limit of the ratio test, for terms that hold a factorial or a power with n above."""
    growing = size.has(sp.factorial, sp.binomial) or any(
        power.as_base_exp()[1].has(n) for power in size.atoms(sp.Pow, sp.exp)
    )
    if not growing or size.has(*WAVES):
        return None
    ratio = sp.powsimp(sp.gammasimp((size.xreplace({n: n + 1}) / size).rewrite(sp.gamma)))
    limit = sp.limit(ratio, n, sp.oo)
    return abs(limit) if constants.sign(limit) is not None else None


def refuse_poles(f: sp.Expr, k: sp.Symbol, low: sp.Expr, high: sp.Expr) -> None:
    bottoms = [b for b in provisos.denominators(f) if b.free_symbols == {k} and b.is_polynomial(k)]
    suspects = [root for bottom in bottoms for root in sp.roots(bottom, k, filter="Z")]
    for place in [low, *suspects] if low.is_Integer else []:
        inside = place >= low and not (high.is_number and place > high)
        if inside and constants.is_undefined(at(f, {k: place})):
            raise UndefinedError(f"The term at {k} = {place} is undefined.")


def _term_by_term(kind: type, f: sp.Expr, k: sp.Symbol, indices: range) -> sp.Expr:
    terms, bits, real = [], 0, signed(f)
    for end in (*indices[:1], *indices[-1:]):
        guard_powers_at(f, {k: sp.Integer(end)})
    for index in indices:
        try:
            term = real.xreplace({k: sp.Integer(index)})
        except (TypeError, ValueError, ZeroDivisionError):
            term = sp.nan
        if term.is_Integer:
            bits = (bits if kind is sp.Product else 0) + abs(term.p).bit_length() - 1
            sizes.guard_digits(bits * 0.3)
        elif constants.is_undefined(term):
            raise UndefinedError(f"The term at {k} = {index} is undefined.")
        terms.append(term)
    if kind is sp.Product:
        return sp.Mul(*terms)
    if 3 < len(terms) < 500 and provisos.denominators(f) and not f.is_rational_function():
        terms = [sp.expand_mul(sp.radsimp(term)) for term in terms]  # surds may then telescope
    while len(terms) > 50 and terms[0].is_Rational:  # in pairs, which keeps fractions short
        terms = [sp.Add(*terms[start : start + 2]) for start in range(0, len(terms), 2)]
    return sp.Add(*terms)


def numeric_sum(f: sp.Expr, k: sp.Symbol, low: sp.Expr) -> sp.Expr | None:
    """Add the terms if they soon vanish; else leave it to SymPy's extrapolation."""
    total = sp.S.Zero
    if abs(f.evalf(20, subs={k: low + 400})) < 1e-30:
        for index in range(low, low + 400):
            total += f.evalf(25, subs={k: index})
        return total.evalf(15) if total.is_Float else None
    total = sp.Sum(f, (k, low, sp.oo)).evalf(15)
    return total if total.is_Float and total._prec > 45 else None
