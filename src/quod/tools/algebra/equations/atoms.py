"""The solvers' form of a statement: alternatives, each a list of signs that must hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.notation.tree import Node, as_interval, as_power, call, free_symbols, node, number
from quod.tools.algebra import constants
from quod.tools.algebra.conditions import has_plus_minus
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.symbols import Symbols, signed
from quod.tools.errors import MethodLimitError

MAX_ALTERNATIVES = 256

_SIGNS = {"=": (0,), "!=": (-1, 1), ">": (1,), ">=": (0, 1), "edge": (-1, 0, 1)}
_DIVISORS = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}
_BINDING = ("cases", "sum", "product", "integral", "limit")


@dataclass(frozen=True)
class Atom:
    """`value` compared with zero. An `edge` always holds; it marks where a domain may end."""

    value: sp.Expr
    order: str
    implied: bool = False  # it comes from the domain, and was not stated

    def moved(self, point: Mapping[sp.Symbol, sp.Expr]) -> "Atom":
        try:
            return Atom(self.value.xreplace(dict(point)), self.order, self.implied)
        except (TypeError, ValueError, ZeroDivisionError):
            return Atom(sp.nan, self.order, self.implied)

    def is_true(self) -> bool:
        """For an atom with no unknowns left."""
        parts = constants.settled(self.value)
        if parts is None:
            return False
        if parts[1] != 0:
            return self.order == "!="
        return int(sp.sign(parts[0])) in _SIGNS[self.order]


Clause = list[Atom]


def clauses_of(system: System) -> list[Clause]:
    relations = node("and", *system.relations, *system.vieta())
    matched = [
        Atom(coefficient, "=")
        for identity, name in system.identities
        for coefficient in system.coefficients(identity, name)
    ]
    return [clause + matched for clause in alternatives(relations, system.symbols, system.is_real)]


def alternatives(tree: Node, symbols: Symbols, real: bool = True) -> list[Clause]:
    if tree.head == "or":
        return [clause for arg in tree.args for clause in alternatives(arg, symbols, real)]
    if tree.head in ("and", "items"):
        found: list[Clause] = [[]]
        for arg in tree.args:
            found = [a + b for a, b in product(found, alternatives(arg, symbols, real))]
            if len(found) > MAX_ALTERNATIVES:
                raise MethodLimitError(
                    f"Conditions may split into {MAX_ALTERNATIVES} cases at most."
                )
        return [list(dict.fromkeys(clause)) for clause in found]
    if has_plus_minus(tree):
        return alternatives(node("or", *_each_sign(tree)), symbols, real)
    if tree.head == "in":
        return alternatives(_membership(*tree.args), symbols, real)
    return [[*restrictions(tree, symbols, real), *_stated(tree, symbols)]]


def _each_sign(tree: Node) -> list[Node]:
    if tree.head == "plusminus":
        return [tree.args[0], node("neg", tree.args[0])]
    place = next(k for k, arg in enumerate(tree.args) if has_plus_minus(arg))
    return [
        Node(tree.head, (*tree.args[:place], choice, *tree.args[place + 1 :]), tree.text)
        for choice in _each_sign(tree.args[place])
    ]


def _membership(element: Node, region: Node) -> Node:
    region = as_interval(region)
    if region.head == "set":
        return node("or", *(node("=", element, member) for member in region.args))
    if region.head in ("union", "intersection"):
        head = "or" if region.head == "union" else "and"
        return node(head, *(_membership(element, part) for part in region.args))
    if region.head == "interval":
        above, below = ("<=" if end in "[]" else "<" for end in region.text)
        return node(
            "and", node(above, region.args[0], element), node(below, element, region.args[1])
        )
    if region.text == "Integers":
        return node("congruent", element, number(0), number(1))
    raise UnsolvedError("Quod cannot solve with membership of this set.")


def _stated(tree: Node, symbols: Symbols) -> list[Atom]:
    left, right, *modulus = (symbols.convert(side) for side in tree.args)
    if tree.head == "congruent":
        return [Atom(sp.Mod(left - right, modulus[0]), "=")]
    if tree.head == "divides":
        return [Atom(sp.Mod(right, left), "=")]
    if any(isinstance(side, sp.MatrixBase | sp.Tuple) for side in (left, right)):
        grids = [sp.Matrix(s) for s in (left, right) if isinstance(s, sp.MatrixBase | sp.Tuple)]
        if tree.head != "=" or len(grids) < 2 or grids[0].shape != grids[1].shape:
            raise UnsolvedError("Both sides must be vectors or matrices of one size.")
        return [Atom(entry, "=") for entry in grids[0] - grids[1]]
    if not all(isinstance(side, sp.Expr) for side in (left, right)):
        raise UnsolvedError("Each side of a relation must be a number.")
    gap = right - left if tree.head[0] == "<" else left - right
    order = tree.head.replace("<", ">")
    if gap.has(sp.oo, -sp.oo):
        return [] if order[0] == ">" and gap.has(sp.oo) else [Atom(sp.S.One, "=")]
    return [Atom(signed(gap), order)]


def restrictions(tree: Node, symbols: Symbols, real: bool = True) -> list[Atom]:
    """What must hold for the tree to have a value, the innermost first."""
    found = [
        Atom(signed(value), order, implied=True)
        for part, order in _needs(tree, symbols, real)
        if isinstance(value := symbols.convert(part), sp.Expr) and not value.is_Matrix
    ]
    needed = (atom for atom in found if atom.value.free_symbols or not atom.is_true())
    return list(dict.fromkeys(needed))


def _needs(tree: Node, symbols: Symbols, real: bool) -> Iterator[tuple[Node, str]]:
    if tree.head in _BINDING:
        return
    for argument in tree.args:  # a slope is that of a real function
        yield from _needs(argument, symbols, real or tree.head == "derivative")
    if tree.head == "div":
        yield tree.args[1], "!="
    elif powered := as_power(tree):
        base, exponent = powered
        power = symbols.convert(exponent)
        if power.free_symbols and free_symbols(base) and real:
            yield base, "edge"
        elif power.is_number and power.is_real:
            if power < 0:
                yield base, "!="
            if real and not (power.is_Rational and power.q % 2):
                yield base, ">="
    elif tree.head == "call":
        yield from _function_needs(tree.text, tree.args, real)


def _function_needs(name: str, args: tuple[Node, ...], real: bool) -> Iterator[tuple[Node, str]]:
    def less_one(value: Node) -> Node:
        return node("add", value, number(-1))

    square = node("pow", args[0], number(2))
    if name in _DIVISORS:
        yield call(_DIVISORS[name], args[0]), "!="
    elif name in ("ln", "log", "log10", "log2"):
        yield from ((argument, ">" if real else "!=") for argument in args)
        yield from ((less_one(base), "!=") for base in args[1:])
    elif name in ("coth", "csch"):
        yield args[0], "!="
    elif real and name in ("asin", "acos", "atanh"):
        yield node("neg", less_one(square)), ">" if name == "atanh" else ">="
    elif real and name in ("asec", "acsc", "acoth"):
        yield less_one(square), ">" if name == "acoth" else ">="
    elif real and name == "acosh":
        yield less_one(args[0]), ">="
