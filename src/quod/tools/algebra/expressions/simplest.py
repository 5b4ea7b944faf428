"""Chooses among the forms of an expression as a textbook would."""

from collections.abc import Callable, Iterator
from functools import partial

import sympy as sp

from quod.notation.symbolic import sympy_text
from quod.tools.algebra import constants
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.guards import has_high_degree
from quod.tools.algebra.symbols import Symbols, signed
from quod.tools.algebra.waves import WAVES

_SECONDS = 4.0
_RECIPROCALS = {sp.cos: sp.sec, sp.sin: sp.csc, sp.tan: sp.cot}


def simplest(value: sp.Basic, symbols: Symbols) -> Iterator[sp.Basic]:
    """Forms of the value, the simplest first."""
    if isinstance(value, sp.MatrixBase):
        yield value.applyfunc(lambda entry: next(simplest(entry, symbols)))
    elif isinstance(value, sp.Tuple):
        yield sp.Tuple(*(next(simplest(entry, symbols)) for entry in value))
    elif not isinstance(value, sp.Expr):
        yield value
    elif value.is_number:
        yield constants.tidy(value)
    elif value.is_rational_function():
        yield from dict.fromkeys([neat(value), value])
    else:
        forms = [attempt(partial(method, value), _SECONDS) for method in _methods(value)]
        found = [symbols.without_bars(form) for form in forms if form is not None]
        yield from sorted(dict.fromkeys([*found, value]), key=_length)


def neat(value: sp.Expr) -> sp.Expr:
    """A quick tidying: polynomials multiplied out, fractions cancelled, the rest made short."""
    if value.is_number:
        return constants.tidy(value)
    if (
        value.is_Atom
        or has_high_degree(value)
        or any(p.base.is_Add and p.exp.is_Integer and abs(p.exp) > 30 for p in value.atoms(sp.Pow))
    ):
        return value
    if value.is_polynomial():
        flat = sp.expand(value)
        return flat if value.is_Add or flat.count_ops() <= 2 * value.count_ops() + 2 else value
    if value.is_rational_function():
        reduced = sp.cancel(value)
        if reduced.is_polynomial():
            return sp.expand(reduced)
        top, bottom = reduced.as_numer_denom()
        return min([sp.factor(reduced), top / sp.factor(bottom), reduced], key=_length)
    forms = [value, attempt(lambda: sp.factor_terms(sp.together(value)), 1)]
    forms.append(attempt(lambda: sp.factor(value), 1) if value.count_ops() < 60 else None)
    return min((form for form in forms if form is not None), key=_length)


def _methods(value: sp.Expr) -> list[Callable[[sp.Expr], sp.Expr]]:
    methods: list[Callable[[sp.Expr], sp.Expr]] = [sp.simplify, sp.expand, sp.factor]
    if value.has(*WAVES):
        methods = [lambda v: _reciprocals(sp.simplify(v)), *methods[1:]]
        methods.append(lambda v: _reciprocals(sp.trigsimp(sp.cancel(sp.expand_trig(v)))))
    if value.has(sp.log):
        methods.append(
            lambda v: sp.logcombine(v, force=True).replace(sp.log, lambda u: sp.log(neat(u)))
        )
    if any(power.exp.is_Rational and power.exp.q > 1 for power in value.atoms(sp.Pow)):
        methods.append(
            lambda v: v.replace(lambda p: p.is_Pow, lambda p: sp.factor(p.base) ** p.exp)
        )
        methods.append(lambda v: sp.powdenest(sp.expand_power_base(v, force=True), force=True))
        methods.append(lambda v: sp.simplify(signed(v)))
    if value.has(sp.factorial, sp.binomial):
        methods.append(sp.combsimp)
    return methods


def _reciprocals(value: sp.Expr) -> sp.Expr:
    return value.replace(
        lambda p: p.is_Pow and p.base.func in _RECIPROCALS and p.exp.is_Integer and p.exp < 0,
        lambda p: _RECIPROCALS[p.base.func](p.base.args[0]) ** -p.exp,
    )


def _length(form: sp.Expr) -> int:
    unprintable = form.has(sp.Piecewise, sp.re, sp.im, sp.arg, sp.exp_polar)
    return len(str(form)) + 1000 if unprintable else len(sympy_text(form))
