"""First-order differential equations by the textbook's methods, each with its working."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy as sp

from quod.core.result import Step
from quod.notation.tree import node, symbol
from quod.tools.algebra.calculus import antiderivatives
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.present import equation, say, text, tree_of
from quod.tools.algebra.waves import WAVES

CONSTANT = sp.Symbol("C1")


@dataclass
class FirstIntegral:
    """Along each solution, `level` keeps a constant value."""

    level: sp.Expr
    method: str
    steps: list[Step]
    steady: list[sp.Expr] = field(default_factory=list)  # constant solutions that it may miss


def first_integrals(
    law: sp.Expr, x: sp.Symbol, y: sp.Symbol, rate: sp.Symbol
) -> Iterator[FirstIntegral]:
    """`law` vanishes, and `rate` stands for dy/dx in it."""
    along_y = law.diff(rate)
    if along_y == 0 or along_y.has(rate):
        return
    along_x = law.xreplace({rate: 0})
    slope = -along_x / along_y
    for method in (_linear, _separable, _bernoulli):
        if found := method(slope, x, y):
            yield found
    if found := _exact(along_x, along_y, x, y) or _homogeneous(slope, x, y):
        yield found


def _integral(f: sp.Expr, x: sp.Symbol) -> sp.Expr | None:
    return next((candidate.value for candidate in antiderivatives.candidates(f, x)), None)


def without_bars(f: sp.Expr) -> sp.Expr:
    return f.replace(sp.Abs, lambda u: u)


def _linear(slope: sp.Expr, x: sp.Symbol, y: sp.Symbol) -> FirstIntegral | None:
    p = sp.cancel(-slope.diff(y))
    if p.has(y) or (exponent := _integral(p, x)) is None:
        return None
    factor = sp.powsimp(sp.expand_power_exp(sp.exp(without_bars(exponent))))
    factor = factor.replace(lambda e: isinstance(e, sp.exp), lambda e: sp.exp(sp.logcombine(e.exp)))
    forcing = sp.powsimp(sp.expand_mul(factor * slope.xreplace({y: 0})))
    if (right := _integral(forcing, x)) is None:
        return None
    product = node("derivative", tree_of(factor * y), symbol(x.name), tree_of(sp.S.One))
    steps = [
        say(f"It is linear. Its integrating factor, e to the integral of {text(p)}, is", factor),
        say("Multiply by that", equation(product, forcing)),
    ] * (p != 0)
    steps.append(say("Integrate both sides", equation(factor * y, right + CONSTANT)))
    return FirstIntegral(factor * y - right, "Use an integrating factor.", steps)


def _separable(slope: sp.Expr, x: sp.Symbol, y: sp.Symbol) -> FirstIntegral | None:
    parts = sp.separatevars(slope, symbols=(x, y), dict=True, force=True)
    if not parts:
        return None
    of_x, of_y = parts["coeff"] * parts[x], parts[y]
    left, right = _integral(1 / of_y, y), _integral(of_x, x)
    if left is None or right is None:
        return None
    sides = [node("integral", tree_of(f), symbol(u.name)) for f, u in ((1 / of_y, y), (of_x, x))]
    steps = [
        say("Separate the variables", node("=", *sides)),
        say("Integrate", equation(left, right + CONSTANT)),
    ]
    zeros = attempt(lambda: sp.solve(of_y, y), 2) if not of_y.has(*WAVES) else None
    steady = [zero for zero in zeros or [] if zero.is_real]
    return FirstIntegral(left - right, "Separate the variables.", steps, steady)


def _bernoulli(slope: sp.Expr, x: sp.Symbol, y: sp.Symbol) -> FirstIntegral | None:
    terms = sp.collect(sp.expand(slope), y, evaluate=False)
    others = [power for power in terms if power != y]
    if len(others) != 1 or y not in terms or any(scale.has(y) for scale in terms.values()):
        return None
    base, power = others[0].as_base_exp()
    v = sp.Symbol("v" if y.name != "v" else "w", real=True)
    found = _linear((1 - power) * (terms[y] * v + terms[others[0]]), x, v) if base == y else None
    if found is None:
        return None
    change = say("It is a Bernoulli equation, so substitute", equation(v, y ** (1 - power)))
    level = found.level.xreplace({v: y ** (1 - power)})
    steady = [sp.S.Zero] if power.is_positive else []
    return FirstIntegral(level, "Make it linear.", [change, *found.steps], steady)


def _exact(along_x: sp.Expr, along_y: sp.Expr, x: sp.Symbol, y: sp.Symbol) -> FirstIntegral | None:
    if sp.simplify(along_x.diff(y) - along_y.diff(x)) != 0:
        return None
    first = _integral(along_x, x)
    rest = None if first is None else _integral(sp.simplify(along_y - first.diff(y)), y)
    if first is None or rest is None:
        return None
    steps = [
        say(f"It is exact. Integrate the term without the derivative with respect to {x}", first),
        say(f"Match the other term, which adds this function of {y}", rest),
    ]
    return FirstIntegral(first + rest, "Find a potential.", steps)


def _homogeneous(slope: sp.Expr, x: sp.Symbol, y: sp.Symbol) -> FirstIntegral | None:
    v = sp.Symbol("v" if y.name != "v" else "w", real=True)
    shape = sp.cancel(sp.together(slope.xreplace({y: v * x})))
    found = None if shape.has(x) else _separable(neat(shape - v) / x, x, v)
    if found is None:
        return None
    steps = [say("It is homogeneous, so substitute", equation(y, v * x)), *found.steps]
    steady = [ratio * x for ratio in found.steady]
    return FirstIntegral(found.level.xreplace({v: y / x}), "Substitute y = vx.", steps, steady)


def explicit(level: sp.Expr, y: sp.Symbol, value: sp.Expr) -> list[sp.Expr]:
    """Candidate formulas for y where the level has that value; none if they are unreadable."""
    of_x, of_y = level.as_independent(y, as_Add=True)
    terms = [term.as_independent(y, as_Add=False) for term in sp.Add.make_args(of_y)]
    if not all(isinstance(part, sp.log) for _, part in terms):
        return _solved(level - value, y)
    scale = terms[0][0]
    product = sp.Mul(*(without_bars(g.args[0]) ** sp.cancel(c / scale) for c, g in terms))
    size = sp.exp(sp.expand(-without_bars(of_x) / scale))
    if value == CONSTANT:  # its exponential, of either sign, is just another constant
        return _solved(product - CONSTANT * size, y)
    size *= sp.exp(sp.expand(value / scale))
    return [*_solved(product - size, y), *_solved(product + size, y)]


def _solved(gap: sp.Expr, y: sp.Symbol) -> list[sp.Expr]:
    plain = sp.Dummy()
    gap = gap.xreplace({y: plain})
    top = sp.together(gap).as_numer_denom()[0]
    poly = sp.Poly(top, plain) if top.is_polynomial(plain) else None
    if poly is not None and poly.degree() > 2 and len(poly.terms()) > 2:
        return []
    found = attempt(lambda: sp.solve(gap, plain, check=False, simplify=False), 3) or []
    return [neat(g) for g in found if not g.has(sp.I, sp.LambertW)]
