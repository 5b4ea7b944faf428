"""Antiderivatives by the methods of a first calculus course, each with its working.

Logarithms come back bare; the caller adds the absolute values.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import sympy as sp
from sympy.simplify.fu import TR8

from quod.tools.algebra.calculus import algebraic, trigonometric
from quod.tools.algebra.calculus.moves import Move, Rewrite, Substitution, slope
from quod.tools.algebra.guards import MAX_FACTORED_DEGREE, guard_degree, has_high_degree

MAX_DEPTH = 9
MAX_SUBPROBLEMS = 300

_TABLE: dict[type, Callable[[sp.Expr], sp.Expr]] = {
    sp.exp: sp.exp,
    sp.sin: lambda u: -sp.cos(u),
    sp.cos: sp.sin,
    sp.tan: lambda u: -sp.log(sp.cos(u)),
    sp.cot: lambda u: sp.log(sp.sin(u)),
    sp.sec: lambda u: sp.log(sp.sec(u) + sp.tan(u)),
    sp.csc: lambda u: sp.log(sp.csc(u) - sp.cot(u)),
    sp.sinh: sp.cosh,
    sp.cosh: sp.sinh,
    sp.tanh: lambda u: sp.log(sp.cosh(u)),
    sp.coth: lambda u: sp.log(sp.sinh(u)),
    sp.sech: lambda u: sp.atan(sp.sinh(u)),
    sp.Abs: lambda u: u * sp.Abs(u) / 2,
    sp.sign: sp.Abs,
}
_SQUARES: dict[type, Callable[[sp.Expr], sp.Expr]] = {
    sp.sec: sp.tan,
    sp.csc: lambda u: -sp.cot(u),
    sp.sech: sp.tanh,
    sp.csch: lambda u: -sp.coth(u),
}
_SIMPLER_WHEN_DIFFERENTIATED = (sp.log, sp.atan, sp.asin, sp.acos, sp.acot, sp.asinh, sp.atanh)


@dataclass
class Worked:
    """The integral of `integrand`, the rule that gave it, and the integrals that the rule used."""

    integrand: sp.Expr
    variable: sp.Symbol
    result: sp.Expr
    rule: str
    formulas: tuple[sp.Basic, ...] = ()  # these fill the {} in `rule`
    parts: list["Worked"] = field(default_factory=list)
    done: sp.Expr | None = None  # if the rule leaves the last of `parts`, what it has given so far


def antiderivative(integrand: sp.Expr, variable: sp.Symbol) -> Worked | None:
    return _Search(integrand.free_symbols).integrate(integrand, variable)


class _Search:
    def __init__(self, taken: set[sp.Symbol]) -> None:
        self._taken = {symbol.name for symbol in taken}
        self._open: list[sp.Expr] = []
        self._count = 0

    def integrate(self, f: sp.Expr, x: sp.Symbol) -> Worked | None:
        self._count += 1
        shape = f.as_independent(x, as_Add=False)[1].xreplace({x: sp.Symbol("_")})
        constant, rest = f.as_independent(x, as_Add=False)
        if not f.has(x):
            return Worked(f, x, f * x, "Integrate the constant")
        if known := _from_table(rest, x):
            return Worked(f, x, _scaled(constant, known[0]), known[1])
        if constant != 1:
            inner = self.integrate(rest, x)
            if inner is None:
                return None
            return times(constant, inner)
        if shape in self._open or len(self._open) > MAX_DEPTH or self._count > MAX_SUBPROBLEMS:
            return None
        self._open.append(shape)
        try:
            if has_high_degree(f) and not f.is_Add:  # the other methods would multiply it out
                if not (found := self._by_moves(f, x, _substitutions)):
                    guard_degree(f, MAX_FACTORED_DEGREE, "Such products and powers are integrated")
                return found
            return self._by_terms(f, x) or self._by_moves(f, x, _moves) or self._by_parts(f, x)
        finally:
            self._open.pop()

    def _by_terms(self, f: sp.Expr, x: sp.Symbol) -> Worked | None:
        if not f.is_Add:
            return None
        parts = []
        for term in f.as_ordered_terms():
            if (part := self.integrate(term, x)) is None:
                return None
            parts.append(part)
        return Worked(f, x, sp.Add(*(p.result for p in parts)), "Integrate term by term", (), parts)

    def _by_moves(
        self, f: sp.Expr, x: sp.Symbol, moves: Callable[..., Iterator[Move]]
    ) -> Worked | None:
        names = [name for name in "uvwzpqrs" if name not in self._taken and name != x.name]
        u = sp.Symbol(names[0], real=True) if names else sp.Dummy("u", real=True)
        for move in moves(f, x, u):
            if isinstance(move, Substitution):
                self._taken.add(u.name)
                inner = self.integrate(move.integrand, u)
                self._taken.discard(u.name)
                if inner:
                    return _substituted(f, x, move, inner)
            elif inner := self.integrate(move.integrand, x):
                result = move.done + inner.result
                if move.integrand == 0:
                    return Worked(f, x, result, move.rule)
                return Worked(f, x, result, move.rule, (), [inner], move.done)
        return None

    def _by_parts(self, f: sp.Expr, x: sp.Symbol) -> Worked | None:
        for u in _parts_to_differentiate(f, x):
            first = self.integrate(f / u, x)
            second = first and self.integrate(-first.result * u.diff(x), x)
            if first and second:
                rule = "Integrate by parts, differentiating {} to {} and integrating {} to {}"
                formulas, done = (u, u.diff(x), f / u, first.result), u * first.result
                return Worked(f, x, done + second.result, rule, formulas, [second], done)
        expanded = sp.expand(f, power_exp=False, power_base=False, log=False)
        if expanded != f and expanded.is_Add and (inner := self.integrate(expanded, x)):
            return Worked(f, x, inner.result, "Multiply out", (), [inner], sp.S.Zero)
        return None


def _substituted(f: sp.Expr, x: sp.Symbol, move: Substitution, inner: Worked) -> Worked:
    u = inner.variable
    if move.outer is None:
        rule = f"Substitute {u} = {{}}, whose derivative is {{}}"
        formulas, result = (move.inner, move.inner.diff(x)), inner.result
    else:
        rule = f"Substitute {x} = {{}}, whose derivative is {{}}"
        formulas = (move.outer, move.outer.diff(u))
        result = sp.expand(sp.expand_trig(inner.result), log=False).xreplace(move.sides)
    return Worked(f, x, result.xreplace({u: move.inner}), rule, formulas, [inner], sp.S.Zero)


def times(constant: sp.Expr, worked: Worked) -> Worked:
    """The same working for a multiple of the integrand."""
    return replace(
        worked,
        integrand=constant * worked.integrand,
        result=_scaled(constant, worked.result),
        parts=[times(constant, part) for part in worked.parts],
        done=None if worked.done is None else _scaled(constant, worked.done),
    )


def _scaled(constant: sp.Expr, result: sp.Expr) -> sp.Expr:
    return sp.Add(*(constant * term for term in sp.Add.make_args(result)))


def _from_table(f: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, str] | None:
    if f.func in _TABLE and (rate := slope(f.args[0], x)):
        return _TABLE[f.func](f.args[0]) / rate, "A standard integral"
    base, power = f.as_base_exp()
    if not power.has(x) and (rate := slope(base, x)):
        if power == -1:
            return sp.log(base) / rate, "The integral of a reciprocal is a logarithm"
        return base ** (power + 1) / (rate * (power + 1)), "Power rule"
    if not base.has(x) and (rate := slope(power, x)):
        return f / (rate * sp.log(base)), "The integral of an exponential"
    if power == 2 and base.func in _SQUARES and (rate := slope(base.args[0], x)):
        return _SQUARES[base.func](base.args[0]) / rate, "A standard integral"
    return None


def _moves(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    if f.is_polynomial(x):
        yield from _substitutions(f, x, u)
        yield Rewrite("Multiply out", sp.expand(f))
        return
    if f.is_rational_function(x):
        yield from algebraic.rational(f, x, lambda: _substitutions(f, x, u))
        return
    merged = sp.powsimp(f, combine="exp")
    if merged != f and len(sp.Mul.make_args(merged)) == 1:
        yield Rewrite("Combine the powers", merged)
    yield from trigonometric.powers(f, x, u)
    yield from _substitutions(f, x, u)
    yield from _exponential_times_wave(f, x)
    waves = [w for w in sp.Mul.make_args(f) if w.as_base_exp()[0].func in (sp.sin, sp.cos)]
    if sum(w.as_base_exp()[1] for w in waves if w.as_base_exp()[1].is_Integer) > 1:
        summed = TR8(sp.Mul(*waves))
        if summed != sp.Mul(*waves) and sp.Mul(*waves).is_polynomial(*f.atoms(sp.sin, sp.cos)):
            yield Rewrite("Turn the product into a sum", sp.expand_mul(f / sp.Mul(*waves) * summed))
    yield from trigonometric.triangles(f, x, u)
    yield from algebraic.radicals(f, x, u)
    yield from algebraic.exponentials(f, x, u)
    yield from trigonometric.rational(f, x, u)


def _substitutions(f: sp.Expr, x: sp.Symbol, u: sp.Symbol) -> Iterator[Move]:
    """Each inner function whose derivative is a factor of the integrand."""
    inners = {
        part
        for outer in sp.preorder_traversal(f)
        if outer.is_Pow or outer.is_Function
        for part in (outer, *outer.args)
        if isinstance(part, sp.Expr) and part.has(x) and part not in (x, f)
    }
    inners |= {x**k for p in f.atoms(sp.Pow) if p.base == x and p.exp.is_Integer and p.exp > 3
               for k in sp.divisors(p.exp)[1:-1]}  # fmt: skip
    found = []
    for inner in sorted(inners, key=sp.default_sort_key):
        if inner.is_Pow and inner.exp.is_negative and inner.base != x:
            continue
        rate = inner.diff(x)
        if rate == 0 or inner.has(sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Piecewise):
            continue
        ratio = f / rate
        if inner.func in (sp.tan, sp.cot):
            square = (sp.sec if inner.func is sp.tan else sp.csc)(inner.args[0]) ** 2
            ratio = f / rate.subs(inner**2, square - 1)
        if rate.is_Add:
            ratio = sp.factor_terms(ratio.xreplace({inner: u}))
        changed = ratio.subs(inner, u)
        if not changed.has(x):
            found.append(Substitution(inner, changed))
    yield from sorted(found, key=lambda move: move.integrand.count_ops())


def _exponential_times_wave(f: sp.Expr, x: sp.Symbol) -> Iterator[Move]:
    factors = sp.Mul.make_args(f)
    waves = [w for w in factors if w.func in (sp.sin, sp.cos) and slope(w.args[0], x)]
    if len(factors) != 2 or len(waves) != 1:
        return
    wave, growth = waves[0], f / waves[0]
    rate = growth.diff(x) / growth
    if not rate.has(x):
        scale = rate**2 + slope(wave.args[0], x) ** 2
        result = growth * (rate * wave - wave.diff(x)) / scale
        yield Rewrite("Integrate by parts twice, and solve for the integral", sp.S.Zero, result)


def _parts_to_differentiate(f: sp.Expr, x: sp.Symbol) -> Iterator[sp.Expr]:
    factors = sp.Mul.make_args(f)
    for factor in factors:
        base, power = factor.as_base_exp()
        if isinstance(base, _SIMPLER_WHEN_DIFFERENTIATED) and power.is_Integer and power > 0:
            yield factor
            return
    polynomial = sp.Mul(*(factor for factor in factors if factor.is_polynomial(x)))
    if polynomial.has(x) and not (f / polynomial).is_algebraic_expr(x):
        yield polynomial
