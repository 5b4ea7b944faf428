"""SymPy's objects as trees, arranged as a textbook would write them."""

from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from quod.notation.errors import NotEvaluableError, UndefinedError
from quod.notation.functions import find_function
from quod.notation.tree import Node, call, constant, joined, node, number, symbol

_CONSTANTS = {
    sympy.pi: constant("pi"),
    sympy.E: constant("e"),
    sympy.I: constant("i"),
    sympy.oo: constant("oo"),
    -sympy.oo: node("neg", constant("oo")),
    sympy.S.EmptySet: node("set"),
    **{getattr(sympy.S, n): constant(n) for n in ("Reals", "Integers", "Rationals", "Complexes")},
}
_RENAMED = {"log": "ln", "ceiling": "ceil", "FallingFactorial": "permutations"}
_HEADS = {
    sympy.And: "and",
    sympy.Or: "or",
    sympy.Not: "not",
    sympy.Union: "union",
    sympy.Intersection: "intersection",
    sympy.Complement: "without",
    sympy.Contains: "in",
    sympy.Tuple: "tuple",
}
_ONE = number(1)


def from_sympy(value: Any) -> Node:
    """Raises NotEvaluableError for an object that the notation cannot express."""
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        return constant("true" if value else "false")
    if isinstance(value, int | Fraction):
        return number(value)
    if isinstance(value, list | tuple):
        return node("list" if isinstance(value, list) else "tuple", *map(from_sympy, value))
    if isinstance(value, sympy.MatrixBase):
        return node("matrix", *map(from_sympy, value.tolist()))
    if value in (sympy.nan, sympy.zoo):
        raise UndefinedError("The value is undefined.")
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if type(value) in _HEADS:
        return node(_HEADS[type(value)], *map(from_sympy, value.args))
    if isinstance(value, sympy.Set):
        return _set(value)
    if value.is_Relational:
        return node(value.rel_op.replace("==", "="), *map(from_sympy, value.args))
    return _expression(value)


def _expression(value: Any) -> Node:
    if value.is_Rational:
        fraction = number(Fraction(abs(value.p), value.q))
        return node("neg", fraction) if value.p < 0 else fraction
    if value.is_Float:
        mantissa, mark, exponent = str(abs(value)).partition("e")
        digits = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
        literal = Node("number", text=digits + mark + exponent.lstrip("+"))
        return node("neg", literal) if value < 0 else literal
    if value.is_Symbol:
        name = value.name.lstrip("_")
        return symbol(f"C_{name[1:]}" if name[0] == "C" and name[1:].isdigit() else name)
    if value.is_Add:
        return _sum(value)
    if value.is_Mul or (value.is_Pow and value.exp.is_Rational and value.exp < 0):
        return _product(value)
    if value.is_Pow or isinstance(value, sympy.exp):
        return _power(*(value.args if value.is_Pow else (sympy.E, value.args[0])))
    if value == sympy.GoldenRatio:
        return from_sympy(value.rewrite(sympy.sqrt))
    return _operation(value) or _call(value)


def _sum(value: Any) -> Node:
    terms = [term for term in value.as_ordered_terms() if not term.is_Order]
    if value.is_number and not value.has(sympy.I):
        terms.sort(key=lambda term: not term.is_Rational)
    if len(terms) == 2 and terms[0].could_extract_minus_sign() and not value.has(sympy.I):
        terms.sort(key=lambda term: term.could_extract_minus_sign())
    return joined("add", [from_sympy(term) for term in terms])


def _product(value: Any) -> Node:
    coefficient, rest = value.as_coeff_Mul()
    above, below = [], []
    if coefficient.is_Rational:
        above += [number(abs(coefficient.p))] * (abs(coefficient.p) != 1)
        below += [number(coefficient.q)] * (coefficient.q != 1)
    else:
        above.append(from_sympy(abs(coefficient)))
    for factor in rest.as_ordered_factors():
        if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(factor.base, -factor.exp))
        elif factor != 1:
            above.append(from_sympy(factor))
    result = joined("mul", above or [_ONE])
    if below:
        result = node("div", result, joined("mul", below))
    return node("neg", result) if coefficient < 0 else result


def _power(base: Any, exponent: Any) -> Node:
    if exponent == 1:
        return from_sympy(base)
    if exponent == sympy.S.Half:
        return call("sqrt", from_sympy(base))
    if exponent.is_Rational and exponent.q > 1 and exponent.q % 2 and base.is_negative:
        # SymPy means the principal root, where the notation would mean the real one.
        turn = node("pow", constant("e"), from_sympy(sympy.I * sympy.pi * exponent))
        return turn if base == -1 else node("mul", from_sympy((-base) ** exponent), turn)
    return node("pow", from_sympy(base), from_sympy(exponent))


def _operation(value: Any) -> Node | None:
    if isinstance(value, sympy.Piecewise):
        return node("cases", *(from_sympy(tuple(piece.args)) for piece in value.args))
    if isinstance(value, sympy.Limit):
        side = str(value.args[3]) if value.args[2].is_finite else ""
        return Node("limit", tuple(map(from_sympy, value.args[:3])), side.replace("+-", ""))
    if isinstance(value, sympy.Derivative):
        head, steps = "derivative", value.variable_count
    elif isinstance(value, sympy.Integral | sympy.Sum | sympy.Product):
        head, steps = type(value).__name__.lower(), value.limits
    else:
        return None
    result = from_sympy(value.args[0])
    for step in steps:
        result = node(head, result, *map(from_sympy, step))
    return result


def _call(value: Any) -> Node:
    name = type(value).__name__
    function = find_function(_RENAMED.get(name, name))
    if isinstance(value, AppliedUndef) and not function:
        return Node("apply", tuple(map(from_sympy, value.args)), name)
    if function is None or (name == "DiracDelta" and len(value.args) > 1):
        raise NotEvaluableError(f"The result needs {name}, which Quod's notation lacks.")
    args = value.args[:1] if name == "Heaviside" else value.args
    return call(
        "log" if name == "log" and len(args) == 2 else function.name, *map(from_sympy, args)
    )


def _set(value: Any) -> Node:
    if isinstance(value, sympy.Interval):
        ends = "[("[bool(value.left_open)] + "])"[bool(value.right_open)]
        return Node("interval", (from_sympy(value.start), from_sympy(value.end)), ends)
    if isinstance(value, sympy.FiniteSet):
        members = list(value.args)
        if all(getattr(member, "is_number", False) for member in members):
            members.sort(key=lambda member: member.evalf(20).as_real_imag())
        return node("set", *map(from_sympy, members))
    if isinstance(value, sympy.ImageSet) and len(value.base_sets) == 1:
        counter = sympy.Symbol("k" if "n" in map(str, value.free_symbols) else "n", integer=True)
        member = node("in", from_sympy(counter), from_sympy(value.base_sets[0]))
        return node("such_that", from_sympy(value.lamda(counter)), member)
    if isinstance(value, sympy.Range) and value.is_finite_set and len(value) <= 1000:
        return node("set", *map(from_sympy, value))
    raise NotEvaluableError(f"The result is a {type(value).__name__}, which has no notation here.")
