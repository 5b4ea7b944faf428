"""Solves polynomial congruences in one unknown, alone or together."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import sympy
from sympy.ntheory.modular import solve_congruence
from sympy.ntheory.residue_ntheory import polynomial_congruence

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import Node, sizes
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.notation.tree import free_symbols, joined, node, number, symbol, value_of, walk
from quod.tools.algebra.present import present
from quod.tools.algebra.request import Request

MAX_CLASSES = 1000
MAX_DEGREE = 200
_MOST_TRIALS = 30_000


def read(request: Request) -> "Congruences | None":
    if not any(mark in request.body for mark in ("mod", "≡", "equiv")):
        return None
    body, clauses = request.clauses("for")
    request.givens = [body, *request.givens]
    conditions = request.take_conditions()
    relations = conditions.relations
    names = free_symbols(node("items", *relations))
    if len(names) != 1 or clauses.get("for", names[0]).strip("$ ") != names[0]:
        return None
    plain = all(
        r.head == "congruent" and r.args[2].text.isdigit() and value_of(r.args[2])
        for r in relations
    )
    if (
        not plain
        or set(conditions.domains.values()) - {"integer"}
        or conditions.identities
        or conditions.roots
    ):
        return None
    powers = [
        part.args
        for r in relations
        for part in walk(r)
        if part.head == "pow" and free_symbols(part)
    ]
    if any(not power.text.isdigit() or value_of(power) > MAX_DEGREE for _, power in powers):
        return None
    return Congruences(relations, names[0])


@dataclass
class Congruences:
    relations: list[Node]
    name: str
    verb = "solve"

    def solve(self, context: Context) -> Iterator[Solution]:
        choices = [self._classes(relation) for relation in self.relations]
        if math.prod(map(len, choices)) > MAX_CLASSES:
            raise UnsolvedError(f"There are more than {MAX_CLASSES:,} classes of solutions.")
        joint = [found for choice in product(*choices) if (found := solve_congruence(*choice))]
        method = "Solve each congruence, and join them by the Chinese remainder theorem."
        if not joint:
            yield present(sympy.S.EmptySet, method=method)
            return
        modulus, residues = _shortest(int(joint[0][1]), {int(residue) for residue, _ in joint})
        classes = [
            node("congruent", symbol(self.name), number(r), number(modulus))
            for r in sorted(residues)
        ]
        yield present(joined("or", classes), method=method)

    def _classes(self, relation: Node) -> list[tuple[int, int]]:
        left, right, modulus = map(to_sympy, relation.args)
        polynomial = (left - right).as_poly(to_sympy(symbol(self.name)))
        if polynomial is None or not polynomial.domain.is_ZZ:
            raise UnsolvedError("A congruence needs a polynomial with integer coefficients.")
        m = int(modulus)
        if polynomial.degree() > 1:
            sizes.guard_factoring(m)
            return [(int(root), m) for root in polynomial_congruence(polynomial.as_expr(), m)]
        slope, offset = int(polynomial.nth(1)), int(polynomial.nth(0))
        shared = math.gcd(slope, m)
        if offset % shared:
            return []
        m //= shared
        return [(-offset // shared * pow(slope // shared, -1, m) % m, m)]

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claim = (
            solution.value if isinstance(solution.value, Node) else Node("constant", text="false")
        )
        classes = [part for part in walk(claim) if part.head == "congruent"]
        moduli = [int(value_of(part.args[2])) for part in (*self.relations, *classes)]
        period = math.lcm(*moduli)
        trials = (
            range(period)
            if period <= _MOST_TRIALS
            else [
                int(value_of(c.args[1]) + k * value_of(c.args[2]))
                for c in classes
                for k in range(5)
            ]
        )
        for trial in trials:
            point = {self.name: trial}
            holds = all(evaluate(relation, point) for relation in self.relations)
            if holds != evaluate(claim, point):
                fault = "is a solution that is missing" if holds else "is not a solution"
                return [Check("trying residues", "failed", f"{self.name} = {trial} {fault}.")]
        if period <= _MOST_TRIALS:
            return [
                Check("trying residues", "passed", f"All {period:,} residues were tried.", True)
            ]
        if not classes:
            return [Check("trying residues", "inconclusive", "There are too many to try.")]
        return [Check("substitution", "passed", "Each class satisfies the congruences.")]


def _shortest(modulus: int, residues: set[int]) -> tuple[int, set[int]]:
    """x ≡ 1 or 3 (mod 4) is x ≡ 1 (mod 2)."""
    for repeats in reversed(sympy.divisors(math.gcd(modulus, len(residues)))):
        reduced = {residue % (modulus // repeats) for residue in residues}
        if len(reduced) * repeats == len(residues):
            return modulus // repeats, reduced
    return modulus, residues
