"""Checks claims about a matrix by multiplying back, and by ranks found separately."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from operator import mul
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import NotEvaluableError, UndefinedError, grids
from quod.notation.numeric import evaluate, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols
from quod.tools.algebra.checks import points, whole_rows
from quod.tools.algebra.values import Labelled

Rows = list[list[Any]]
_NOISE = 1e-32


def check(what: str, tree: Node, claim: Any, counts: dict[sp.Expr, int] | None) -> Check:
    """`counts` holds the multiplicity of each eigenvalue."""
    method, names = "multiplying back", free_symbols(tree)
    try:
        with mp.workdps(60):
            for point in islice(points.samples(names), 3 if names else 1):
                if fault := _Tests(evaluate(tree, point, digits=50), point).fault(
                    what, claim, counts or {}
                ):
                    return Check(method, "failed", fault)
    except (NotEvaluableError, UndefinedError) as error:
        return Check(method, "inconclusive", str(error))
    return Check(method, "passed", "Products and ranks, found separately, agree.", True)


def check_bases(spaces: Sequence[Any], vectors: Sequence[Node]) -> Check:
    """Whether the vectors, taken together, are a basis of each of the spaces."""
    with mp.workdps(60):
        given = [evaluate(vector, digits=50) for vector in vectors]
        bases = [[evaluate(from_sympy(v), digits=50) for v in space] for space in spaces]
        needed = sum(map(len, bases))
        for vector in given:
            inside = (len(vector) == len(b[0]) and rank([*b, vector]) == len(b) for b in bases)
            if not any(inside):
                return Check(
                    "rank", "failed", f"The vector {points.shown(vector)} does not belong."
                )
        fault = (
            None
            if len(given) == rank(given) == needed
            else f"It needs {needed} independent vectors."
        )
    return points.verdict("rank", fault, "They are independent, and span the same as Quod's.")


def _alike(*grids_: Rows) -> list[Rows]:
    return list(grids_) if all(map(_is_exact, grids_)) else list(inexact(list(grids_)))


def _is_exact(rows: Rows) -> bool:
    return all(isinstance(entry, Fraction) for row in rows for entry in row)


def _is_nothing(value: Any, scale: Any) -> bool:
    return bool(abs(value) <= _NOISE * scale)


def determinant(rows: Rows) -> Any:
    return whole_rows.determinant(rows) if _is_exact(rows) else grids.determinant(rows)


def rank(rows: Rows) -> int:
    """Exactly, or else by Gram-Schmidt."""
    if _is_exact(rows):
        return whole_rows.rank(rows)
    basis: Rows = []
    (rows,) = _alike(rows)
    scale = max((abs(entry) for row in rows for entry in row), default=0)
    for row in rows:
        for other in basis:
            share = sum(a * b.conjugate() for a, b in zip(row, other, strict=True)) / sum(
                abs(b) ** 2 for b in other
            )
            row = [a - share * b for a, b in zip(row, other, strict=True)]
        if not all(_is_nothing(entry, scale) for entry in row):
            basis.append(row)
    return len(basis)


def _gives(left: Rows, right: Rows, expected: Rows) -> bool:
    left, right, expected = _alike(left, right, expected)
    if len(left[0]) != len(right):
        return False
    if _is_exact(left):
        rows, columns = ([*map(whole_rows.scaled, part)] for part in (left, grids.transpose(right)))
        found = [[Fraction(sum(map(mul, a, b)), p * q) for b, q in columns] for a, p in rows]
        return found == expected
    scale = max(abs(e) for row in left for e in row) * max(abs(e) for row in right for e in row)
    pairs = zip(grids.entries(grids.product(left, right)), grids.entries(expected), strict=False)
    return all(_is_nothing(a - b, scale) for a, b in pairs)


class _Tests:
    def __init__(self, matrix: Rows, point: points.Point) -> None:
        self.matrix, self.point, self.size = matrix, point, len(matrix[0])

    def number(self, value: Any, **more: Any) -> Any:
        found = evaluate(from_sympy(value), {**self.point, **more}, digits=50)
        return inexact(found) if value.has(sp.Float) else found

    def fault(self, what: str, claim: Any, counts: dict[sp.Expr, int]) -> str | None:
        if what == "rank" or (what == "inverse" and claim is sp.S.EmptySet):
            found = rank(self.matrix)
            return (
                None
                if (found == claim if what == "rank" else found < self.size)
                else f"The rank is {found}."
            )
        if what == "inverse":
            identity = [[Fraction(r == c) for c in range(self.size)] for r in range(self.size)]
            return (
                None
                if _gives(self.matrix, self.number(claim), identity)
                else "The product is not the identity."
            )
        if what == "rref":
            return self._reduced_fault(self.number(claim))
        if what == "null space":
            return self._basis_fault(
                self.matrix, claim.items[0][1] if isinstance(claim, Labelled) else []
            )
        if what == "eigenvalues" and set(claim) != set(counts):
            counts = dict.fromkeys(claim, 1)
        if fault := self._polynomial_fault(claim if what.startswith("char") else counts):
            return fault
        spaces = zip(counts, claim.items, strict=True) if what == "eigenvectors" else ()
        faults = (
            self._basis_fault(self._shifted(self.number(root)), basis)
            for root, (_, basis) in spaces
        )
        return next(filter(None, faults), None)

    def _shifted(self, amount: Any) -> Rows:
        rows, ((amount,),) = _alike(self.matrix, [[amount]])
        return [
            [(amount if r == c else 0) - entry for c, entry in enumerate(row)]
            for r, row in enumerate(rows)
        ]

    def _polynomial_fault(self, claim: Any) -> str | None:
        roots = (
            [(inexact(self.number(r)), k) for r, k in claim.items()]
            if isinstance(claim, dict)
            else []
        )
        for k in range(self.size + 1):
            t = Fraction(14 * k + 3, 11)
            if isinstance(claim, dict):
                found = mp.fprod((inexact(t) - root) ** count for root, count in roots)
            else:
                found = self.number(
                    claim, **{u.name: t for u in claim.free_symbols if u.name not in self.point}
                )
            if not points.close(determinant(self._shifted(t)), found):
                return f"It disagrees with det(tI - A) at t = {t}."
        return None

    def _basis_fault(self, matrix: Rows, basis: list[sp.Tuple]) -> str | None:
        vectors = [self.number(vector) for vector in basis]
        for vector in vectors:
            if not _gives(matrix, [[entry] for entry in vector], [[Fraction(0)]] * len(matrix)):
                return f"The vector {points.shown(vector)} is not in that space."
        needed = self.size - rank(matrix)
        return (
            None
            if len(vectors) == rank(vectors) == needed
            else f"The space has dimension {needed}."
        )

    def _reduced_fault(self, rows: Rows) -> str | None:
        leads = [next((c for c, entry in enumerate(row) if entry != 0), self.size) for row in rows]
        pivots = [lead for lead in leads if lead < self.size]
        tidy = leads == sorted(leads) and all(
            row[column] == (r == k) for k, column in enumerate(pivots) for r, row in enumerate(rows)
        )
        if not tidy or len(rows) != len(self.matrix) or len(rows[0]) != self.size:
            return "It is not in reduced row echelon form."
        same = rank(self.matrix) == len(pivots) == rank([*self.matrix, *rows])
        return None if same else "Its rows span a different space."
