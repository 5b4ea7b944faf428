"""A set of conditions on unknowns, as trees: what solvers solve and checks test."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.notation.definitions import Definition, expand
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    constant,
    free_symbols,
    fresh_symbol,
    joined,
    node,
    number,
    rewrite,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.errors import UnclearError
from quod.tools.algebra.symbols import Symbols

WHOLE = ("integer", "prime")
_OF_COMPLEX_NUMBERS = frozenset({"conjugate", "re", "im", "arg", "cis"})
_OF_MATRICES = frozenset({"det", "trace", "dot", "norm"})
_COUNTING = frozenset({"factorial", "binomial", "permutations"})
_USUALLY_COMPLEX = ("z", "w", "omega", "zeta")


@dataclass
class System:
    relations: list[Node]
    unknowns: list[str]
    domains: dict[str, str] = field(default_factory=dict)  # the rest are real
    identities: list[tuple[Node, str]] = field(default_factory=list)
    roots: list[tuple[list[str], Node]] = field(default_factory=list)
    declared: bool = False  # whether the problem itself gave a domain

    @classmethod
    def of(cls, conditions: Conditions, unknowns: list[str]) -> "System":
        domains = dict(conditions.domains)
        ordered = {
            side.text
            for part in walk(node("and", *conditions.relations))
            if part.head in ("<", "<=", ">", ">=", "in")
            for side in part.args
            if side.head == "symbol"
        }
        open_names = [name for name in unknowns if name not in domains and name not in ordered]
        parts = [part for relation in conditions.relations for part in walk(relation)]
        if constant("i") in parts or any(part.text in _OF_COMPLEX_NUMBERS for part in parts):
            enough = len(open_names) <= sum(part.head == "=" for part in parts)
            usual = [name for name in open_names if name.partition("_")[0] in _USUALLY_COMPLEX]
            domains |= dict.fromkeys(usual or (open_names if enough else []), "complex")
        for names, _ in conditions.roots:
            domains |= dict.fromkeys((name for name in names if name in open_names), "complex")
        relations = list(conditions.relations)
        counts = [p.args[0] for p in parts if p.head == "call" and p.text in _COUNTING]
        counts = [count for count in counts if set(free_symbols(count)) & set(unknowns)]
        if counted := [n for n in free_symbols(node("items", *counts)) if n not in domains]:
            domains |= dict.fromkeys(counted, "integer")
            relations += [node(">=", count, number(0)) for count in dict.fromkeys(counts)]
            conditions.assumptions.append("Factorials and combinations are of whole numbers.")
        if spans := _unknown_spans(parts, unknowns):
            limits = free_symbols(node("items", *spans))
            domains |= {name: "integer" for name in limits if domains.get(name, "real") == "real"}
            relations += [span for span in spans if constant("oo") not in walk(span)]
            conditions.assumptions.append("A sum or product has a whole number of terms, above 0.")
        declared = bool(conditions.domains or ordered)
        return cls(relations, unknowns, domains, conditions.identities, conditions.roots, declared)

    def domain(self, name: str) -> str:
        return self.domains.get(name, "real")

    def symbol(self, name: str) -> sp.Symbol:
        return self.symbols[name]

    @property
    def symbols(self) -> Symbols:
        """Integers are left real, so that solvers can work in the reals and then filter."""
        wide = {name: domain for name, domain in self.domains.items() if domain == "complex"}
        return Symbols(Conditions(domains=wide))

    @property
    def is_real(self) -> bool:
        imaginary = any(constant("i") in walk(relation) for relation in self.relations)
        return "complex" not in self.domains.values() and not imaginary

    @property
    def parameters(self) -> list[str]:
        return [name for name in free_symbols(self.statement) if name not in self.unknowns]

    @property
    def statement(self) -> Node:
        """Everything that must hold. An identity is stated at enough points to imply it."""
        parts = list(self.relations)
        for identity, name in self.identities:
            count = len(self.coefficients(identity, name)) + 1
            points = [number(Fraction(22 * k - 37, 11)) for k in range(count)]
            parts += [substitute(identity, {name: point}) for point in points]
        return node("and", *parts, *self.vieta())

    def coefficients(self, identity: Node, name: str) -> list[sp.Expr]:
        """The coefficients that an identity makes zero."""
        x = self.symbol(name)
        sides = (
            [self.symbols.defined(side) for side in identity.args] if identity.head == "=" else []
        )
        if not sides or not (sides[0] - sides[1]).is_rational_function(x):
            raise UnsolvedError("`for all` takes an equation between ratios of polynomials.")
        top = sp.together(sides[0] - sides[1]).as_numer_denom()[0]
        return list(sp.Poly(top, x).all_coeffs())

    def vieta(self) -> list[Node]:
        relations = []
        for names, tree in self.roots:
            coefficients = self.polynomial(names, tree).all_coeffs()
            for size in range(1, len(names) + 1):
                products = [
                    joined("mul", [*map(symbol, group)]) for group in combinations(names, size)
                ]
                value = from_sympy((-1) ** size * coefficients[size] / coefficients[0])
                relations.append(node("=", joined("add", products), value))
        return relations

    def polynomial(self, names: list[str], tree: Node) -> sp.Poly:
        sides = [self.symbols.defined(side) for side in (tree.args if tree.head == "=" else [tree])]
        value, x = sides[0] - sum(sides[1:]), self.symbol(polynomial_variable(names, tree))
        if not value.is_polynomial(x) or sp.degree(value, x) != len(names):
            raise UnsolvedError(f"{len(names)} roots need a polynomial of degree {len(names)}.")
        return sp.Poly(value, x)

    def notes(self) -> list[str]:
        if self.declared:
            return []
        kinds = {
            kind: [name for name in self.unknowns if self.domain(name) == kind]
            for kind in ("real", "complex")
        }
        return [
            f"{', '.join(names)} {'is' if len(names) == 1 else 'are'} {kind}."
            for kind, names in kinds.items()
            if names
        ]


def _unknown_spans(parts: list[Node], unknowns: list[str]) -> list[Node]:
    """`first <= last` for each sum or product with an unknown limit: its formula holds no further.

    An inner sum whose limit is an outer index has no span of its own.
    """
    series = [part for part in parts if part.head in ("sum", "product") and len(part.args) == 4]
    spans = []
    for part in series:
        span = node("<=", *part.args[2:])
        outer = {other.args[1].text for other in series if part in walk(other.args[0])}
        if (names := set(free_symbols(span))) & set(unknowns) and not names & outer:
            spans.append(span)
    return list(dict.fromkeys(spans))


def polynomial_variable(roots: list[str], tree: Node) -> str:
    names = [name for name in free_symbols(tree) if name not in roots] or ["x"]
    return next((name for name in ("x", "z", "t", "y") if name in names), names[0])


def names_in(conditions: Conditions) -> list[str]:
    """The unknowns of the conditions, without the variables of identities and polynomials."""
    names = free_symbols(node("and", *conditions.relations))
    for identity, variable in conditions.identities:
        names += [name for name in free_symbols(identity) if name != variable]
    for roots, tree in conditions.roots:
        variable = polynomial_variable(roots, tree)
        names += [*roots, *(name for name in free_symbols(tree) if name != variable)]
    return list(dict.fromkeys(names))


def name_marked_calls(tree: Node, conditions: Conditions, known: dict[str, Definition]) -> Node:
    """Give f'(2) and f^-1(3) unknowns of their own, and add the equations that fix them."""
    if not any(part.head in ("prime", "inverse") for part in walk(tree)):
        return tree
    taken = {*free_symbols(tree), *names_in(conditions)}

    def named(part: Node) -> Node:
        if part.head not in ("prime", "inverse"):
            return Node(part.head, tuple(map(named, part.args)), part.text)
        marks: list[str] = []
        inner = part
        while inner.head in ("prime", "inverse"):
            marks, inner = [*marks, inner.head], inner.args[0]
        if inner.text not in known or len(inner.args) != 1 or ("inverse" in marks and marks[1:]):
            raise UnclearError(f"The function {inner.text} is not defined.")
        argument = named(inner.args[0])
        unknown = fresh_symbol(taken | set(free_symbols(known[inner.text].body)), "t")
        taken.add(unknown.text)
        value = expand(Node("apply", (unknown,), inner.text), known)
        if marks == ["inverse"]:
            conditions.relations.append(node("=", named(value), argument))
            return unknown
        conditions.relations.append(node("=", unknown, argument))
        if any(
            p.head in ("call", "div") or (p.head == "pow" and not p.args[1].text.isdigit())
            for p in walk(value)
        ):
            conditions.relations.append(node("=", value, value))  # it has a value there
        return node("derivative", value, unknown, number(len(marks)))

    return named(tree)


def in_formulas(tree: Node) -> Node:
    """Checks of completeness need plain formulas; substitution still tests the original."""

    def worked(part: Node) -> Node:
        if part.head == "derivative" or (part.head == "call" and part.text in _OF_MATRICES):
            return from_sympy(Symbols().convert(part))
        if part.head == "=" and any(p.head in ("matrix", "list") for p in walk(part)):
            sides = [Symbols().convert(side) for side in part.args]
            if all(isinstance(side, sp.MatrixBase | sp.Tuple) for side in sides):
                pairs = zip(*map(sp.Matrix, sides), strict=True)
                return node("and", *(node("=", *map(from_sympy, pair)) for pair in pairs))
        return part

    return rewrite(tree, worked)
