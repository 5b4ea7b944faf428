"""The derivative of a formula, and the rules that a textbook would cite for it."""

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Step
from quod.notation.tree import Node, joined, node, number, symbol
from quod.tools.algebra.present import equation, say, terms, text, tree_of


def derivative(f: sp.Expr, x: sp.Symbol, order: int = 1) -> sp.Expr:
    """The slope of |u| is written u/|u|, which shows that there is none at a corner."""
    for _ in range(order):
        f = (
            f.diff(x)
            .replace(sp.DiracDelta, lambda *_: sp.S.Zero)
            .replace(sp.sign, lambda u: u / sp.Abs(u))
        )
        if any(not power.exp.is_number for power in f.atoms(sp.Pow)):
            f = min([f, sp.powsimp(f, combine="exp")], key=lambda form: form.count(x))
        if f.has(sp.Derivative, sp.Subs) and not f.atoms(sp.core.function.AppliedUndef):
            raise UnsolvedError("Quod has no formula for this derivative.")
        if order > 2 and isinstance(f, sp.Expr) and not f.is_Matrix:
            f = sp.factor(f) if f.is_rational_function() else sp.expand_mul(f)
    return f


def working(f: sp.Expr, x: sp.Symbol) -> Step:
    """The rule that applies to f, over the steps for its parts."""
    rule, inner, result = _rule(f, x)
    stated = node("derivative", tree_of(f), symbol(x.name), number(1))
    children = [working(part, x) for part in inner if part != x and isinstance(part, sp.Expr)]
    return say(rule, equation(stated, result or _slope(f, x)), children)


def _slope(f: sp.Expr, x: sp.Symbol) -> Node:
    return tree_of(derivative(f, x))


def _rule(f: sp.Expr, x: sp.Symbol) -> tuple[str, list[sp.Expr], Node | None]:
    """Its name, the parts that need rules of their own, and what it gives before tidying."""
    scale, rest = f.as_independent(x, as_Add=False)
    top, bottom = f.as_numer_denom() if not f.is_Add else (f, sp.S.One)
    inner = [arg for arg in f.args if arg.has(x)]
    if not f.has(x):
        return "A constant has derivative 0", [], None
    if f.is_Add:
        return "Differentiate term by term", f.as_ordered_terms(), None
    if rest == x or (rest.is_Pow and rest.base == x and not rest.exp.has(x)):
        return "Power rule", [], None
    if scale != 1:
        return "Take out the constant", [rest], None
    if f.is_Mul and top.has(x) and bottom.has(x):
        u, v = tree_of(top), tree_of(bottom)
        gap = node(
            "add", node("mul", _slope(top, x), v), node("neg", node("mul", u, _slope(bottom, x)))
        )
        result = node("div", gap, node("pow", v, number(2)))
        return "Quotient rule, (u/v)' = (u'v - uv')/v^2", [top, bottom], result
    if f.is_Mul:
        factors = f.as_ordered_factors()
        products = [tree_of(derivative(g, x) * (f / g)) for g in factors]
        result = joined("add", [term for product in products for term in terms(product)])
        return "Product rule, (uv)' = u'v + uv'", factors, result
    if isinstance(f, sp.Integral):
        return "The fundamental theorem of calculus, with the chain rule", [], None
    if f.is_Pow and len(inner) == 2:
        return "Take logarithms, (u^v)' = u^v (v ln u)'", [f.exp * sp.log(f.base)], None
    if inner == [x] or not isinstance(inner[0], sp.Expr):
        return "A standard derivative", [], None
    return f"Chain rule, with {text(inner[0])} inside", inner, None
