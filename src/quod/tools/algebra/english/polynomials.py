"""The little algebra that reading needs: which letter is the variable, and its coefficients."""

from collections.abc import Collection

from quod.notation.tree import Node, free_symbols, node, value_of, walk
from quod.tools.algebra.english.meaning import DeclinedError

MAX_DEGREE = 40
_USUAL = ("x", "z", "t", "y", "theta", "w", "u", "s", "n")


def main_variable(tree: Node, ruled_out: Collection[str] = ()) -> Node:
    names = free_symbols(tree)
    if len(names) > 1:
        names = [name for name in _USUAL if name in names and name not in ruled_out][:1]
    if not names:
        raise DeclinedError
    return Node("symbol", text=names[0])


def difference(equation: Node) -> Node:
    if equation.head != "=":
        raise DeclinedError
    left, right = equation.args
    return left if right.text == "0" else node("add", left, node("neg", right))


def degree_bound(tree: Node, variable: Node) -> int | None:
    """No less than the degree; None if the tree is not written as a polynomial."""
    if variable not in walk(tree):
        return 0
    if tree.head == "pow" and tree.args[1].text.isdigit():
        inner = degree_bound(tree.args[0], variable)
        return inner and inner * int(value_of(tree.args[1]))
    if tree.head == "div" and variable not in walk(tree.args[1]):
        return degree_bound(tree.args[0], variable)
    if tree.head not in ("add", "mul", "neg"):
        return 1 if tree == variable else None
    bounds = [degree_bound(arg, variable) for arg in tree.args]
    known = [bound for bound in bounds if bound is not None]
    return None if None in bounds else sum(known) if tree.head == "mul" else max(known)


def coefficients(tree: Node, variable: Node) -> list[Node]:
    """From the leading one down."""
    if not 0 < (degree_bound(tree, variable) or 0) <= MAX_DEGREE:
        raise DeclinedError
    from quod.notation.symbolic import from_sympy, to_sympy

    polynomial = to_sympy(tree).doit().as_poly(to_sympy(variable))
    if polynomial is None or polynomial.degree() < 1:
        raise DeclinedError
    return [from_sympy(coefficient) for coefficient in polynomial.all_coeffs()]


def linear_root(tree: Node, variable: Node) -> Node:
    from quod.notation.symbolic import from_sympy, to_sympy

    slope, offset = map(to_sympy, coefficients(tree, variable))
    return from_sympy(-offset / slope)


def has_simple_roots(tree: Node, variable: Node) -> bool:
    """Whether it is a polynomial in which no root is repeated."""
    if not 0 < (degree_bound(tree, variable) or 0) <= MAX_DEGREE:
        return False
    from quod.notation.symbolic import to_sympy

    polynomial = to_sympy(tree).doit().as_poly(to_sympy(variable))
    return polynomial is not None and polynomial.degree() > 0 and bool(polynomial.is_sqf)


def has_non_real_roots(equation: Node, variable: Node) -> bool:
    """For an equation between rational functions with numbers for coefficients."""
    sides = [p for p in walk(equation) if variable in walk(p)]
    if any(p.head == "call" or (p.head == "pow" and not p.args[1].text.isdigit()) for p in sides):
        return False
    if sum(int(p.args[1].text[:9]) for p in sides if p.head == "pow") > MAX_DEGREE:
        return False
    from mpmath.libmp import NoConvergence

    from quod.notation.symbolic import to_sympy

    top = to_sympy(difference(equation)).together().as_numer_denom()[0]
    polynomial = top.as_poly(to_sympy(variable), extension=True)
    if polynomial is None or polynomial.degree() < 2:
        return False
    try:
        return not all(root.is_real for root in polynomial.sqf_part().nroots(maxsteps=200))
    except NoConvergence:
        raise DeclinedError from None
