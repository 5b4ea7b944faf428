"""The function that a request is about."""

from dataclasses import dataclass
from typing import Self

import sympy as sp

from quod.notation.tree import STATEMENTS, Node, as_interval, free_symbols, node, symbol, walk
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.atoms import Clause, clauses_of
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.forms import Parts, is_formula, is_sideways
from quod.tools.algebra.symbols import Symbols, real


@dataclass
class AboutFunction:
    what: str  # the request's first word
    tree: Node
    variable: str
    conditions: Conditions

    @classmethod
    def read(cls, parts: Parts) -> Self | None:
        if is_sideways(parts.body):
            return None
        tree, x = parts.body.args[1] if is_formula(parts.body) else parts.body, parts.variable
        if "on" in parts.clauses:
            parts.conditions.relations.append(
                node("in", symbol(x), as_interval(parts.clauses["on"]))
            )
        if tree.head in STATEMENTS | {"items", "tuple", "list", "set"} or any(
            p.head in ("matrix", "plusminus") for p in walk(tree)
        ):
            return None
        if free_symbols(node("and", tree, *parts.conditions.relations)) != [x] or not free_symbols(
            tree
        ):
            return None
        real_only = {*parts.conditions.domains.values()} <= {"real"}
        return cls(parts.verb.split()[0], tree, x, parts.conditions) if real_only else None

    @property
    def x(self) -> sp.Symbol:
        return real(self.variable)

    @property
    def f(self) -> sp.Expr:
        return Symbols().defined(self.tree)

    @property
    def system(self) -> System:
        return System(self.conditions.relations, [self.variable])

    @property
    def clauses(self) -> list[Clause]:
        return clauses_of(self.system)

    @property
    def defined(self) -> Node:
        """The statement that the function has a value."""
        return node("and", *self.conditions.relations, node("=", self.tree, self.tree))
