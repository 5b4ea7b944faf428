"""The two ways in which a rule turns one integral into another."""

from dataclasses import dataclass, field

import sympy as sp


@dataclass
class Rewrite:
    """The integral is `done` plus the integral of `integrand`."""

    rule: str
    integrand: sp.Expr
    done: sp.Expr = sp.S.Zero


@dataclass
class Substitution:
    """With u = `inner`, the integral is that of `integrand` with respect to u."""

    inner: sp.Expr
    integrand: sp.Expr
    outer: sp.Expr | None = None  # for a trigonometric substitution, x in terms of u
    sides: dict[sp.Expr, sp.Expr] = field(default_factory=dict)  # and sin u, cos u, ... in x


Move = Rewrite | Substitution


def slope(expression: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """The coefficient of x in a linear expression; zero if it is not linear."""
    if not expression.has(x) or not expression.is_polynomial(x):
        return sp.S.Zero
    rate = expression.diff(x)
    return sp.S.Zero if rate.has(x) else rate
