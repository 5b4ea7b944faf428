"""The prime factorisation of an integer or a fraction."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import sympy

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import arithmetic, parse, sizes
from quod.notation.numeric import evaluate
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, free_symbols, joined, node, number, value_of, walk
from quod.tools.algebra.discrete.searching import closed_tree
from quod.tools.algebra.present import present
from quod.tools.algebra.request import Request

_SMALL_FACTORS = 100_000
_LONGEST_TESTED = 5000  # bits of a number that is tested for being prime


def read_factorisation(request: Request) -> "Factorisation | None":
    tree = closed_tree(request, request.body)
    if (
        tree is None
        or free_symbols(tree)
        or any(p.head in ("constant", "matrix") for p in walk(tree))
    ):
        return None
    return Factorisation(tree) if isinstance(evaluate(tree), Fraction) else None


@dataclass
class Factorisation:
    tree: Node

    def solve(self, context: Context) -> Iterator[Solution]:
        value = to_sympy(self.tree).doit()
        if not value.is_Rational or value == 0:
            raise UnsolvedError("Only a nonzero integer or fraction has prime factors.")
        result = _factored(abs(value.p))
        if value.q > 1:
            result = node("div", result, _factored(value.q))
        yield present(node("neg", result) if value < 0 else result, method="Factor into primes.")

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claim = parse(solution.answer or "0").tree
        if evaluate(claim) != evaluate(self.tree):
            return [Check("multiplying back", "failed", "The product is not the number.")]
        bases = [int(value_of(base)) for base in _bases(claim)]
        if composite := [base for base in bases if not arithmetic.is_prime(base) and base != 1]:
            return [Check("primality", "failed", f"{composite[0]} is not prime.")]
        proved = max(bases) < arithmetic.PROVED_PRIME_BELOW
        detail = "The product is the number, and each factor passes the Miller-Rabin test."
        return [Check("multiplying back", "passed", detail, proved)]


def _factored(n: int) -> Node:
    small = {
        p: sympy.multiplicity(p, n)
        for p in sympy.sieve.primerange(min(n, _SMALL_FACTORS))
        if n % p == 0
    }
    rest = n // math.prod(p**k for p, k in small.items())
    if rest.bit_length() > _LONGEST_TESTED:
        sizes.guard_factoring(rest)
    rough = sympy.factorint(rest, limit=2, use_rho=False, use_pm1=False, use_ecm=False)
    sizes.guard_factoring(math.prod(part for part in rough if not sympy.isprime(part)))
    factors = sorted((small | sympy.factorint(rest)).items())
    powers = [
        node("pow", number(int(p)), number(int(k))) if k > 1 else number(int(p)) for p, k in factors
    ]
    return joined("mul", powers or [number(1)])


def _bases(tree: Node) -> list[Node]:
    if tree.head == "number":
        return [tree]
    return (
        _bases(tree.args[0])
        if tree.head == "pow"
        else [b for arg in tree.args for b in _bases(arg)]
    )
