"""The laws of logarithms, in the base that the problem used."""

import sympy as sp

from quod.notation import to_text
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, as_power, free_symbols, node, number, walk
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.expressions.simplest import neat

_BASES = {"ln": None, "log": None, "log10": number(10), "log2": number(2)}


def _logarithms(tree: Node) -> list[Node]:
    return [part for part in walk(tree) if part.head == "call" and part.text in _BASES]


def common_base(tree: Node, value: sp.Basic) -> sp.Expr | None:
    """The base, other than e, if the value is a sum of multiples of logarithms in it."""
    bases = {part.args[1] if part.args[1:] else _BASES[part.text] for part in _logarithms(tree)}
    if len(bases) != 1 or (written := bases.pop()) is None or not isinstance(value, sp.Expr):
        return None
    base = to_sympy(written)
    terms = sp.Add.make_args(sp.expand_mul(value * sp.log(base)))
    return base if all(isinstance(t.as_coeff_Mul()[1], sp.log) for t in terms) else None


def in_base(value: sp.Expr, base: sp.Expr, spread: bool) -> sp.Expr:
    """SymPy turns every logarithm into natural ones; this turns them back."""
    natural = sp.expand_mul(value * sp.log(base))
    if spread:
        natural = sp.expand_log(natural, force=True, factor=True)
    else:
        natural = sp.logcombine(natural, force=True).replace(sp.log, lambda u: sp.log(neat(u)))

    def logarithm(u: sp.Expr) -> sp.Expr:
        plain = sp.cancel(sp.expand_log(sp.log(u) / sp.log(base), force=True))
        return sp.Function("log")(u, base) if plain.has(sp.log) else plain

    return natural.xreplace({part: logarithm(part.args[0]) for part in natural.atoms(sp.log)})


def take_as_positive(tree: Node, conditions: Conditions) -> None:
    """The laws of logarithms need positive factors, as a textbook silently takes them to be."""
    stated = free_symbols(node("and", *conditions.relations))
    factors = dict.fromkeys(
        factor
        for part in _logarithms(tree)
        for factor in _factors(part.args[0])
        if factor != part.args[0] and set(free_symbols(factor)) - set(stated)
    )
    conditions.relations += [node(">", factor, number(0)) for factor in factors]
    conditions.assumptions += [f"{', '.join(map(to_text, factors))} > 0."] * bool(factors)


def _factors(tree: Node) -> list[Node]:
    if powered := as_power(tree):
        return _factors(powered[0])
    if tree.head in ("mul", "div"):
        return [base for arg in tree.args for base in _factors(arg)]
    return [tree]
