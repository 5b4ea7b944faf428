"""What an answer with letters takes for granted, put in words."""

from collections.abc import Iterable, Mapping

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, substitute, value_of, walk
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.present import text


def denominators(value: sp.Basic) -> list[sp.Expr]:
    return [power.base for power in value.atoms(sp.Pow) if power.exp.is_negative]


def special_cases(value: sp.Basic) -> list[sp.Expr]:
    """The expressions whose vanishing selects another case of SymPy's result."""
    return [test.lhs - test.rhs for test in value.atoms(sp.Eq, sp.Ne)]


def nonzero(values: Iterable[sp.Expr], variables: Iterable[sp.Symbol] = ()) -> list[str]:
    """A sentence for each factor that is free of the variables and might be 0."""
    moving = set(variables)
    factors = {
        factor
        for value in values
        if value.free_symbols - moving
        for factor in vanishing_factors(value)
        if not factor.free_symbols & moving
    }
    return sorted({f"{text(factor)} is not 0." for factor in factors})


def zero_to_the_zero(tree: Node, points: Iterable[Mapping[str, Node]]) -> list[str]:
    """A sentence, if the tree raises 0 to the power 0 at one of the points."""
    powers = [
        part
        for part in walk(tree)
        if part.head == "pow" and not any(a.head == "number" and value_of(a) for a in part.args)
    ]
    for point in points if powers else ():
        for power in powers:
            if all(_is_zero(substitute(part, point)) for part in power.args):
                return ["0^0 is taken to be 1."]
    return []


def _is_zero(tree: Node) -> bool:
    try:
        return bool(to_sympy(tree) == 0)
    except (UnsolvedError, LimitError):
        return False


def vanishing_factors(value: sp.Expr) -> list[sp.Expr]:
    """The factors that some values of their letters may make 0."""
    product = attempt(lambda: sp.factor(value), 1) or value
    bases = (factor.base if factor.is_Pow else factor for factor in sp.Mul.make_args(product))
    return [base for base in bases if base.free_symbols and base.is_zero is not False]
