"""A formula such as sqrt(-1 - x^2) has a formal derivative, but is no real function."""

from fractions import Fraction

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.notation import UndefinedError
from quod.notation.tree import Node, constant, free_symbols, node, walk
from quod.tools.algebra.checks import points
from quod.tools.algebra.symbols import Symbols, real

_PROBES = (Fraction(3, 7), Fraction(23, 7), Fraction(-3, 7))
_PLAIN = frozenset({"number", "symbol", "constant", "add", "neg", "mul", "div", "pow", "call"})


def require_an_interval(tree: Node, variable: str) -> None:
    """Raises if it is shown to be real at isolated points at most."""
    parts = list(walk(tree))
    if free_symbols(tree) != [variable] or constant("i") in parts:
        return
    if any(part.head not in _PLAIN for part in parts):
        return
    try:
        if any(points.defined_value(tree, {variable: probe}) is not None for probe in _PROBES):
            return
        from quod.tools.algebra.equations.atoms import alternatives
        from quod.tools.algebra.equations.line import solve_line

        domain = solve_line(alternatives(node("=", tree, tree), Symbols()), real(variable))
    except UnsolvedError:
        return
    if not domain.searched and (
        domain.value is sp.S.EmptySet or isinstance(domain.value, sp.FiniteSet)
    ):
        raise UndefinedError("It is real on no interval, so it has no derivative.")
