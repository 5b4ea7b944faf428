"""The solvers' handling of exact constants: their signs, and their neatest forms."""

from fractions import Fraction

import mpmath
import sympy as sp
from sympy.functions.elementary.trigonometric import (
    InverseTrigonometricFunction,
    TrigonometricFunction,
)

from quod.tools.algebra.effort import attempt

ROOT_DIGITS = 60  # of a root that has no closed form
_CONFIRMING_DIGITS = 300
_TIDY_SECONDS = 3.0
_ELEMENTARY = (sp.log, sp.Abs, TrigonometricFunction, InverseTrigonometricFunction)


def is_undefined(value: sp.Basic) -> bool:
    return bool(value.has(sp.nan, sp.zoo, sp.AccumBounds))


def settled(value: sp.Expr) -> tuple[sp.Expr, sp.Expr] | None:
    """The real and imaginary parts, with rounding noise made zero; None if it is undefined."""
    if value.is_Rational:
        return value, sp.S.Zero
    if is_undefined(value) or value.has(sp.oo, -sp.oo) or value.free_symbols:
        return None
    try:
        rough, fine = (value.evalf(digits).as_real_imag() for digits in (20, 45))
    except ZeroDivisionError:
        return None
    if not all(part.is_Number and part.is_finite for part in (*rough, *fine)):
        return None
    inexact = value.has(sp.Float)
    parts = []
    for old, new in zip(rough, fine, strict=True):
        steady = abs(old - new) <= abs(new) / 10**8 and getattr(new, "_prec", 99) > 30
        if abs(new) > (1e25 if inexact else 1) and (not steady or inexact):
            return None
        parts.append(new if steady and not (inexact and abs(new) < 1e-28) else sp.S.Zero)
    return parts[0], parts[1]


def sign(value: sp.Expr) -> int | None:
    """-1, 0 or 1; None for a value that is undefined or not real."""
    if value in (sp.oo, -sp.oo):
        return 1 if value == sp.oo else -1
    parts = settled(value)
    return None if parts is None or parts[1] != 0 else int(sp.sign(parts[0]))


def is_zero(value: sp.Expr) -> bool:
    return settled(value) == (0, 0)


def distinct(values: list[sp.Expr]) -> list[sp.Expr]:
    """One of each value, in its shortest exact spelling."""
    kept: list[tuple[sp.Expr, complex | None]] = []
    for value in sorted(dict.fromkeys(values), key=lambda v: (v.has(sp.Float), v.count_ops())):
        if value.is_Rational or value.free_symbols:
            kept.append((value, complex(value) if value.is_Rational else None))
            continue
        near = complex(value.evalf(17))
        rivals = (
            old for old, place in kept if place is not None
            and not abs(place - near) > 1e-9 * (1 + abs(near))
        )  # fmt: skip
        if not any(is_zero(value - old) for old in rivals):
            kept.append((value, near))
    return [value for value, _ in kept]


def tidy(value: sp.Expr) -> sp.Expr:
    """The simplest form of a constant that can be found quickly."""
    if value.is_Atom or value.free_symbols or is_undefined(value) or value.has(sp.oo, -sp.oo):
        return value
    if value.has(sp.Float):
        return value.evalf(ROOT_DIGITS)
    value = value.replace(sp.factorial, lambda n: sp.gamma(n + 1))
    if all(_is_plain(term) for term in sp.Add.make_args(value)):
        return value
    return attempt(lambda: _tidy(value), _TIDY_SECONDS) or (
        value if not is_zero(value) else sp.S.Zero
    )


def _is_plain(term: sp.Expr) -> bool:
    return all(
        factor.is_Atom or (factor.is_Pow and factor.base.is_Integer and factor.base > 0
                           and factor.exp.is_Rational)
        for factor in sp.Mul.make_args(term)
    )  # fmt: skip


def _tidy(value: sp.Expr) -> sp.Expr:
    forms = [value]
    if not any(p.exp.is_Integer and abs(p.exp) > 5000 for p in value.atoms(sp.Pow)):
        flat = sp.expand(sp.radsimp(value), log=False, power_exp=False)
        if flat.has(sp.I):
            flat = sp.expand(sp.expand_complex(flat), log=False)
        if all(_is_plain(term) for term in sp.Add.make_args(flat)):
            return flat
        forms.append(flat)
    if (known := _recognised(value)) is not None:
        return known
    if value.has(sp.log) and len(value.atoms(sp.log)) > 1:
        ratio = sp.cancel(sp.expand_log(value, factor=True))
        forms += [_one_logarithm_each(value), ratio, _one_logarithm_each(ratio)]
    if value.has(sp.I) and len(forms) > 1 and forms[1].count_ops() < 4 * value.count_ops() + 8:
        return forms[1]
    if any(p.base.is_Add for p in value.atoms(sp.Pow)):
        forms.append(sp.sqrtdenest(value))
    return min(forms, key=lambda form: form.count_ops())


def _one_logarithm_each(value: sp.Expr) -> sp.Expr:
    """ln(2)/ln(21/20) for -ln(2)/(ln(20) - ln(21)). A large multiple stays outside."""
    top, bottom = value.as_numer_denom()
    if sign(bottom) == -1:
        top, bottom = -top, -bottom
    if any(abs(number) > 40 for term in (top, bottom) for number in _multiples(term)):
        return value
    top, bottom = (sp.logcombine(part) if part.is_Add else part for part in (top, bottom))
    return top / bottom


def _multiples(value: sp.Expr) -> list[sp.Expr]:
    return [term.as_coeff_Mul()[0] for term in sp.Add.make_args(value) if term.has(sp.log)]


def _recognised(value: sp.Expr) -> sp.Expr | None:
    """A rational, a surd or a multiple of pi that agrees with the value to 300 digits.

    Only tame expressions qualify: tanh(1000) agrees with 1 to more digits than that.
    """
    for part in sp.preorder_traversal(value):
        if part.is_Function and not isinstance(part, (*_ELEMENTARY, sp.exp)):
            return None
        if not isinstance(part, sp.Expr) or not part.is_number:
            return None
        size = abs(part.evalf(3))
        if part != value and not 1e-30 < size < 1e30:
            return None
    if (parts := settled(value)) is None:
        return None
    real, imaginary = (guess(part) for part in parts)
    if real is None or imaginary is None:
        return None
    known = real + sp.I * imaginary
    gap = value.evalf(_CONFIRMING_DIGITS) - known.evalf(_CONFIRMING_DIGITS)
    return known if abs(gap) < sp.Float(10) ** (40 - _CONFIRMING_DIGITS) else None


def guess(number: sp.Expr) -> sp.Expr | None:
    """A simple closed form that matches a real number to 36 digits."""
    if number.is_Rational:
        return number
    with mpmath.workdps(44):
        target = mpmath.mpf(number)
        for scale, unit in ((1, sp.S.One), (mpmath.pi, sp.pi)):
            if (ratio := _fraction(target / scale)) is not None:
                return ratio * unit
        if (square := _fraction(target**2)) is not None:
            return sp.sign(number) * sp.sqrt(square)
        if not 1e-6 < abs(target) < 1e6:
            return None
        found = mpmath.pslq([target**2, target, 1], tol=1e-36, maxcoeff=10**6, maxsteps=300)
    if not found or found[0] == 0:
        return None
    a, b, c = found
    roots = [(-b + side * sp.sqrt(b * b - 4 * a * c)) / (2 * a) for side in (1, -1)]
    return min(roots, key=lambda root: abs(root.evalf() - number))


def _fraction(number: mpmath.mpf) -> sp.Rational | None:
    if not 1e-12 < abs(number) < 1e18:
        return None
    near = Fraction(mpmath.nstr(number, 42)).limit_denominator(10**7)
    close = abs(number * near.denominator - near.numerator) < 1e-36 * abs(near.numerator)
    return sp.Rational(near.numerator, near.denominator) if close else None
