"""Whether an expression is written in the form that was asked for."""

from fractions import Fraction
from itertools import combinations
from math import gcd, lcm

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import to_text
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, as_power, free_symbols, symbol, walk

_MAX_DEGREE = 12
_WORDS = {"partial fractions of": "partial fractions", "complete the square": "a completed square"}


def is_expanded(tree: Node) -> Check:
    for part in walk(tree):
        whole_power = part.head == "pow" and part.args[1].text.isdigit()
        inside = part.args if part.head == "mul" else part.args[:1] if whole_power else ()
        if any(arg.head == "add" for arg in inside) and not _is_below(part, tree):
            return Check("form", "failed", f"{to_text(part)} is not multiplied out.")
    terms = [to_sympy(term) for term in tree.args] if tree.head == "add" else []
    if len({term.as_coeff_Mul()[1] for term in terms}) < len(terms):
        return Check("form", "failed", "Like terms are not collected.")
    return Check("form", "passed", "No product of sums is left.", True)


def _is_below(part: Node, tree: Node) -> bool:
    """Whether the part lies in a denominator, an exponent or a function's argument."""
    return any(
        part in walk(outer.args[-1]) for outer in walk(tree) if outer.head in ("div", "pow", "call")
    )


def factors_of(tree: Node) -> list[Node]:
    if tree.head in ("mul", "div", "neg"):
        return [factor for arg in tree.args for factor in factors_of(arg)]
    return (
        factors_of(tree.args[0]) if tree.head == "pow" and tree.args[1].text.isdigit() else [tree]
    )


def is_factored(tree: Node, over: str) -> Check:
    """Each factor is tested by trying every group of its numeric roots as a smaller factor."""
    undecided = False
    for factor in (factor for factor in factors_of(tree) if factor.head == "add"):
        splits = _splits(to_sympy(factor), over) if free_symbols(factor) else False
        if splits:
            return Check("irreducibility", "failed", f"{to_text(factor)} can be factored further.")
        undecided |= splits is None
    if undecided:
        return Check("irreducibility", "inconclusive", "A factor is beyond this test.")
    return Check("irreducibility", "passed", "No factor splits further.", True)


def _splits(factor: sp.Expr, over: str) -> bool | None:
    factor = sp.expand(factor)
    if factor.is_number:
        return False
    poly = sp.Poly(factor)
    if over in ("real", "complex") and len(poly.gens) >= 1 and len(factor.free_symbols) == 1:
        poly = sp.Poly(factor, *factor.free_symbols)
        if over == "real" and poly.degree() == 2:
            return bool(poly.discriminant().evalf() >= 0)
        return bool(poly.degree() > 1)
    if not (poly.domain.is_ZZ or poly.domain.is_QQ):
        return None
    if poly.domain.is_ZZ and len(poly.terms()) > 1 and gcd(*map(int, poly.coeffs())) > 1:
        return True
    if len(poly.gens) == 1:
        return _has_rational_factor([Fraction(c.p, c.q) for c in poly.all_coeffs()])
    # If it stays irreducible, and of full degree, along one line, then it is irreducible.
    t = sp.Dummy()
    for turn in range(1, 5):
        line = {g: (k + turn) * t + (k * k + 3 * turn) % 11 - 5 for k, g in enumerate(poly.gens)}
        along = sp.Poly(poly.as_expr().xreplace(line), t)
        if along.degree() < poly.total_degree():
            continue
        if not (splits := _has_rational_factor([Fraction(c.p, c.q) for c in along.all_coeffs()])):
            return splits
    return len(poly.factor_list()[1]) > 1 or poly.factor_list()[1][0][1] > 1 or None


def _has_rational_factor(fractions: list[Fraction]) -> bool | None:
    scale = lcm(*(c.denominator for c in fractions))
    coefficients = [int(c * scale) for c in fractions]
    degree = len(coefficients) - 1
    if degree < 2 or degree > _MAX_DEGREE:
        return False if degree < 2 else None
    with mp.workdps(40 + 2 * len(str(max(map(abs, coefficients))))):
        try:
            roots = mp.polyroots(coefficients, maxsteps=400, extraprec=4 * mp.prec)
        except mp.NoConvergence:  # it converges slowly on a repeated root
            return True if sp.Poly(coefficients, sp.Dummy()).discriminant() == 0 else None
        for size in range(1, degree // 2 + 1):
            for group in combinations(roots, size):
                product = [mp.mpf(coefficients[0])]
                for root in group:
                    product = [
                        a - root * b for a, b in zip([*product, 0], [0, *product], strict=True)
                    ]
                if all(abs(c - mp.nint(mp.re(c))) < 1e-25 for c in product):
                    return True
    return False


def fault_of(answer: Node, verb: str, variable: str) -> str | None:
    """How an equal expression falls short of the form that one of the other verbs asks for."""
    terms = answer.args if answer.head == "add" else (answer,)
    bottoms = [part.args[1] for part in walk(answer) if part.head == "div"]
    if verb == "rationalize" and any(_is_radical(p) for tree in bottoms for p in walk(tree)):
        return "A root is left in a denominator."
    if verb == "combine" and len(terms) > 1:
        logarithms = any(part.text in ("ln", "log") for part in walk(answer))
        if logarithms or any(map(free_symbols, bottoms)):
            return "It is not written as one term."
    if verb == "complete the square" and list(walk(answer)).count(symbol(variable)) != 1:
        return f"It is not written as a completed square: {variable} must occur once."
    if verb == "partial fractions of":
        for bottom in bottoms:
            if len({f for f in factors_of(bottom) if variable in free_symbols(f)}) > 1:
                return f"It is not written as partial fractions: {to_text(bottom)} can be split."
    return None


def _is_radical(tree: Node) -> bool:
    powered = as_power(tree)
    return powered is not None and powered[1].head == "div" and not free_symbols(powered[1])


def is_like(answer: Node, model: Node, verb: str) -> Check:
    """An equal expression is accepted if it has the model's shape, or is about as short."""
    if verb in _WORDS or verb == "combine":
        terms = [len(tree.args) if tree.head == "add" else 1 for tree in (answer, model)]
        squared = any(part.head == "pow" and part.args[0].head == "add" for part in walk(answer))
        fits = terms[0] == terms[1] if verb != "complete the square" else squared or answer == model
        if not fits:
            return Check(
                "form", "failed", f"It is equal, but not written as {_WORDS.get(verb, 'one term')}."
            )
    elif sum(1 for _ in walk(answer)) > 1.5 * sum(1 for _ in walk(model)) + 4:
        return Check("form", "inconclusive", f"It is equal, but {to_text(model)} is simpler.")
    return Check("form", "passed", "It has the form that was asked for.", True)
