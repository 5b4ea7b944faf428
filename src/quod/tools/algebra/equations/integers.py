"""Solves conditions on one integer: the real solutions first, then the whole ones among them."""

from collections.abc import Iterator
from itertools import count, islice

import sympy as sp
from sympy.core.function import AppliedUndef

from quod.core.errors import UnsolvedError
from quod.tools.algebra.equations.atoms import Atom, Clause
from quod.tools.algebra.equations.line import Region, solve_line
from quod.tools.algebra.values import Periodic, ends, pieces, union

MAX_CANDIDATES = 20_000
SEARCH_WITHOUT_BOUNDS = 600
_LONGEST_LISTED_RUN = 200
_DISCRETE = (
    sp.Mod, sp.factorial, sp.factorial2, sp.binomial, sp.ff, sp.fibonacci, sp.totient,
    AppliedUndef, sp.Sum, sp.Product, sp.floor, sp.ceiling,
)  # fmt: skip


def solve_integers(clauses: list[Clause], n: sp.Symbol, prime: bool, end: int = 0) -> Region:
    """With an `end` of -1 or 1, the smallest or the largest solution is enough."""
    smooth = [[atom for atom in clause if not _is_discrete(atom, n)] for clause in clauses]
    region = solve_line(smooth, n)
    real = sp.S.Reals if isinstance(region.value, Periodic) else region.value
    runs = [run for piece in pieces(real) if (run := _whole_part(piece))]
    if smooth == clauses and not prime and real == region.value:
        listed = [sp.FiniteSet(*run) if run.size <= _LONGEST_LISTED_RUN else run for run in runs]
        return Region(union(listed), region.searched)

    def is_solution(k: int) -> bool:
        if prime and not sp.isprime(k):
            return False
        return any(all(_holds(atom, n, k) for atom in clause) for clause in clauses)

    if sum(run.size for run in runs) <= MAX_CANDIDATES and not end:
        return Region(
            sp.FiniteSet(*(k for run in runs for k in run if is_solution(k))), region.searched
        )
    if end and (not runs or (runs[0].inf if end < 0 else runs[-1].sup).is_finite):
        inward = (k for run in runs[::-end] for k in (run if end < 0 else run.reversed))
        first = next(filter(is_solution, islice(inward, MAX_CANDIDATES)), None)
        if first is not None or sum(run.size for run in runs) <= MAX_CANDIDATES:
            return Region(sp.FiniteSet(*[first][: first is not None]), region.searched)
    spans = [(float(run.inf), float(run.sup)) for run in runs]
    outward = islice(_outward(), 2 * SEARCH_WITHOUT_BOUNDS)
    nearby = (k for k in outward if any(low <= k <= high for low, high in spans))
    found = [k for k in nearby if is_solution(k)] if _grows(clauses) else []
    if not found or max(map(abs, found)) > SEARCH_WITHOUT_BOUNDS // 3:
        raise UnsolvedError(f"There are too many values of {n} to try. Give bounds for it.")
    return Region(sp.FiniteSet(*found), searched=True)


def _is_discrete(atom: Atom, n: sp.Symbol) -> bool:
    powers = (p for p in atom.value.atoms(sp.Pow) if p.exp.has(n) and not p.base.is_positive)
    return bool(atom.value.has(*_DISCRETE, sp.I)) or any(powers)


def _grows(clauses: list[Clause]) -> bool:
    """Whether each case holds an equation in factorials, whose solutions do not recur."""
    periodic = (sp.Mod, sp.totient, AppliedUndef, sp.floor, sp.ceiling)
    return all(
        any(
            a.order == "=" and a.value.has(*_DISCRETE) and not a.value.has(*periodic)
            for a in clause
        )
        for clause in clauses
    )


def _holds(atom: Atom, n: sp.Symbol, k: int) -> bool:
    value = atom.moved({n: sp.Integer(k)}).value
    if value.has(AppliedUndef):
        value = _divisors(value)
    return Atom(value.doit() if value.has(sp.Sum, sp.Product) else value, atom.order).is_true()


def _divisors(value: sp.Expr) -> sp.Expr:
    """gcd and lcm of an unknown wait as undefined functions until it has a value."""
    for name, function in (("gcd", sp.gcd_list), ("lcm", sp.lcm_list)):
        value = value.replace(sp.Function(name), lambda *args, f=function: abs(f(args)))
    return value


def _whole_part(piece: sp.Set) -> sp.Range:
    low, high = ends(piece)
    first = sp.floor(low) + 1 if getattr(piece, "left_open", False) else sp.ceiling(low)
    last = sp.ceiling(high) - 1 if getattr(piece, "right_open", False) else sp.floor(high)
    return sp.Range(first, last + 1)


def _outward() -> Iterator[int]:
    yield 0
    for size in count(1):
        yield from (size, -size)
