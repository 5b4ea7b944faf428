"""The working for a linear, polynomial or rational relation in one unknown."""

from itertools import pairwise

import sympy as sp

from quod.core.result import Step
from quod.notation.tree import call, joined, node, number, symbol
from quod.tools.algebra import constants
from quod.tools.algebra.conditions import MIRRORED
from quod.tools.algebra.equations.line import between
from quod.tools.algebra.equations.roots import real_roots
from quod.tools.algebra.present import equation, say, text, tree_of
from quod.tools.algebra.values import position

FLIPPED = MIRRORED | {"=": "=", "!=": "!="}
_MOST_STRETCHES = 7


def rational_working(
    left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str, untidy: bool = False
) -> list[Step]:
    """`untidy` says that the sides were written with brackets or like terms."""
    steps = []
    bottom = sp.lcm(sp.together(left).as_numer_denom()[1], sp.together(right).as_numer_denom()[1])
    if bottom.has(x) and order != "=":
        one = sp.factor(left - right)
        steps = [say("Write one fraction", equation(one, 0, order))] * (one != left or right != 0)
        return steps + _signs(one, x)
    if bottom != 1 and (bottom.has(x) or bottom.is_positive):
        left, right = (sp.expand(sp.cancel(side * bottom)) for side in (left, right))
        words = f"Multiply both sides by {text(sp.factor(bottom))}"
        steps.append(say(words, equation(left, right, order)))
    elif right == 0 and (left.is_Mul or left.is_Pow) and sp.degree(left, x) > 1:
        return _factors(left, x, order)
    elif untidy or (left, right) != (sp.expand(left), sp.expand(right)):
        left, right = sp.expand(left), sp.expand(right)
        steps.append(say("Simplify each side", equation(left, right, order)))
    if sp.degree(left - right, x) == 1:
        return steps + _linear(left, right, x, order)
    return steps + _polynomial(left, right, x, order)


def _signs(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    zeros = [root for part in f.as_numer_denom() for root in real_roots(part, x)]
    edges = [-sp.oo, *sorted(constants.distinct(zeros), key=position), sp.oo]
    tests = []
    for a, b in pairwise(edges) if len(edges) <= _MOST_STRETCHES + 1 else ():
        whole = sp.floor(between(a, b))
        trial = whole if a < whole < b else between(a, b)
        sign = "positive" if constants.sign(f.xreplace({x: trial})) == 1 else "negative"
        tests.append(say(f"On ({text(a)}, {text(b)}) it is {sign}, as {x} = {text(trial)} shows."))
    return [say(f"Test the sign of {text(f)} on each interval.", children=tests)]


def _linear(left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    steps = []
    if not left.has(x):
        left, right, order = right, left, FLIPPED[order]
        steps.append(say("Swap the sides", equation(left, right, order)))
    for moved in (right.as_independent(x, as_Add=True)[1], left.as_independent(x, as_Add=True)[0]):
        if moved != 0:
            left, right = left - moved, right - moved
            adding = moved.could_extract_minus_sign()
            words = f"Add {text(-moved)} to" if adding else f"Subtract {text(moved)} from"
            steps.append(say(f"{words} both sides", equation(left, right, order)))
    if (rate := left.diff(x)) != 1:
        flips = bool(rate.is_negative) and order != FLIPPED[order]
        words = f"Divide both sides by {text(rate)}" + ", which reverses the inequality" * flips
        steps.append(say(words, equation(x, right / rate, FLIPPED[order] if flips else order)))
    return steps


def _polynomial(left: sp.Expr, right: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    f = sp.expand(left - right)
    if not f.has(x):
        return [say(f"The terms in {x} cancel", equation(f, 0, order))]
    falling = bool(sp.LC(f, x).is_negative)
    f, order = (-f, FLIPPED[order]) if falling else (f, order)
    words = "Move every term to one side" if right != 0 else "Multiply both sides by -1"
    steps = [say(words, equation(f, 0, order))] if right != 0 or falling else []
    product = sp.factor(f)
    if sum(g.has(x) for g in sp.Mul.make_args(product)) > 1 or product.as_coeff_Mul()[1].is_Pow:
        return [*steps, say("Factor", equation(product, 0, order)), *_factors(product, x, order)]
    steps += _formula(f, x) if sp.degree(f, x) == 2 else []
    return steps if order == "=" else steps + _signs(f, x)


def _factors(product: sp.Expr, x: sp.Symbol, order: str) -> list[Step]:
    factors = [g.as_base_exp()[0] for g in product.as_ordered_factors() if g.has(x)]
    words = "Set each factor to zero" if order == "=" else "The sign can change only where"
    steps = [say(words, joined("or", [equation(g, 0) for g in factors]))]
    steps += [s for g in factors if sp.degree(g, x) == 2 for s in _formula(g, x)]
    return steps if order == "=" else steps + _signs(product, x)


def _formula(f: sp.Expr, x: sp.Symbol) -> list[Step]:
    a, b, c = sp.Poly(f, x).all_coeffs()
    discriminant = sp.expand(b * b - 4 * a * c)
    spelled = node(
        "add",
        node("pow", tree_of(b), number(2)),
        node("neg", node("mul", number(4), tree_of(a), tree_of(c))),
    )
    steps = [
        say(
            f"With a = {text(a)}, b = {text(b)} and c = {text(c)}, the discriminant is",
            equation(spelled, discriminant),
        )
    ]
    if discriminant.is_negative and x.is_real:
        return [*steps, say("It is negative, so there is no real root.")]
    root = node("plusminus", call("sqrt", tree_of(discriminant)))
    top = root if b == 0 else node("add", tree_of(-b), root)
    return [
        *steps,
        say(
            "Use the quadratic formula", node("=", symbol(x.name), node("div", top, tree_of(2 * a)))
        ),
    ]
