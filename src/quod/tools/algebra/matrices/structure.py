"""Row reduction, rank, inverse, null space and eigenvalues."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import InputError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, free_symbols, fresh_symbol
from quod.tools.algebra import constants, provisos
from quod.tools.algebra.checks import linear
from quod.tools.algebra.equations.roots import all_roots
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.matrices.formulas import has_grid
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.symbols import Symbols
from quod.tools.algebra.values import Labelled, position
from quod.tools.errors import MethodLimitError

MAX_SIZE = 40
_LARGEST_WORKED = 5
_NAMES = {"row reduce": "rref", "nullspace": "null space"}


@dataclass
class Structure:
    what: str
    tree: Node

    @classmethod
    def read(cls, parts: Parts) -> "Structure | None":
        what = parts.verb.removesuffix(" of")
        usable = has_grid(parts.body) and parts.body.head != "cases"
        return cls(_NAMES.get(what, what), parts.body) if usable else None

    def solve(self, context: Context) -> Iterator[Solution]:
        matrix = Symbols().defined(self.tree)
        if not isinstance(matrix, sp.MatrixBase):
            raise InputError("Write a matrix row by row, as in [[1, 2], [3, 4]].")
        if max(matrix.shape) > MAX_SIZE:
            raise MethodLimitError(
                f"A matrix is limited to {MAX_SIZE} rows and {MAX_SIZE} columns."
            )
        if self.what not in ("rank", "rref", "null space") and not matrix.is_square:
            raise InputError(
                f"Only a square matrix has that; this one is {matrix.rows} by {matrix.cols}."
            )
        method = self._by_roots if self.what.startswith(("eigen", "char")) else self._by_rows
        value, steps, counts = method(sp.Matrix(matrix))
        notes = self._provisos(sp.Matrix(matrix)) if matrix.free_symbols else []
        yield supported(
            present(value, steps=steps, assumptions=notes, method="Use exact row reduction."),
            counts,
        )

    def _provisos(self, matrix: sp.Matrix) -> list[str]:
        """What the letters must avoid, if the rank is not to drop."""
        if self.what == "eigenvectors":
            return ["The letters have general values, which make no pivot 0."]
        if self.what.startswith(("eigen", "char")):
            return []
        columns = row_reduced(matrix, matrix.cols)[1]
        rows = row_reduced(matrix[:, columns].T, matrix.rows)[1]
        return provisos.nonzero([matrix.extract(rows, columns).det()])

    def _by_rows(self, matrix: sp.Matrix) -> tuple[Any, list[Step], None]:
        size = matrix.cols
        wide = matrix.row_join(sp.eye(size)) if self.what == "inverse" else matrix
        reduced, pivots, steps = row_reduced(wide, size)
        if self.what == "inverse":
            steps.insert(0, say("Put the identity beside it", wide if steps else None))
            if len(pivots) < size:
                return (
                    sp.S.EmptySet,
                    [*steps, say("A column has no pivot, so there is no inverse.")],
                    None,
                )
            return (
                reduced[:, size:],
                [
                    *steps,
                    say("The right half is the inverse", reduced[:, size:] if steps[1:] else None),
                ],
                None,
            )
        if self.what == "rank":
            return (
                sp.Integer(len(pivots)),
                [*steps, say("Count the pivots", sp.Integer(len(pivots)))],
                None,
            )
        if self.what == "rref":
            words = (
                "It is already reduced." if reduced == matrix else "Use Gauss-Jordan elimination."
            )
            return reduced, steps or [say(words)], None
        basis = _null_basis(reduced, pivots)
        value = Labelled((("basis", basis),)) if basis else sp.FiniteSet(sp.Tuple(*[0] * size))
        return value, [*steps, say("Each column with no pivot gives one vector of a basis.")], None

    def _by_roots(self, matrix: sp.Matrix) -> tuple[Any, list[Step], dict[sp.Expr, int]]:
        t = sp.Symbol(fresh_symbol({u.name for u in matrix.free_symbols}, "xt").text)
        polynomial = matrix.charpoly(t).as_expr()
        steps = [say(f"The determinant of {t}I - A", polynomial)]
        if self.what.startswith("char"):
            return polynomial, steps, {}
        roots = {neat(root): count for root, count in all_roots(polynomial, t).items()}
        counts = {root: roots[root] for root in sorted(roots, key=position)}
        steps += [
            say("A root" if count == 1 else f"A root of multiplicity {count}", root)
            for root, count in counts.items()
        ]
        if self.what == "eigenvalues":
            return sp.FiniteSet(*counts), steps, counts
        spaces = []
        for root in counts:
            shifted = matrix - root * sp.eye(matrix.rows)
            in_decimals = root.has(sp.Float) and not matrix.free_symbols
            reduced, pivots = (
                _reduced_in_decimals(shifted)
                if in_decimals
                else row_reduced(shifted, matrix.cols)[:2]
            )
            spaces.append((f"for {text(root)}", _null_basis(reduced, pivots)))
            if not spaces[-1][1]:
                raise UnsolvedError("The eigenvectors have no form that Quod can find.")
            shown = reduced if matrix.rows <= _LARGEST_WORKED else None
            steps.append(say(f"Subtract {text(root)} from the diagonal, and reduce", shown))
        return Labelled(tuple(spaces)), steps, counts

    def check(self, solution: Solution, context: Context) -> list[Check]:
        counts = solution.support if isinstance(solution, Supported) else None
        return [linear.check(self.what, self.tree, solution.value, counts)]

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        """Any basis is as good as Quod's own."""
        if solution is None or not isinstance(solution.value, Labelled) or free_symbols(self.tree):
            return None
        listed = answer.args if answer.args and has_grid(answer.args[0]) else (answer,)
        if not all(vector.head in ("tuple", "list") for vector in listed) or free_symbols(answer):
            return None
        return [linear.check_bases([basis for _, basis in solution.value.items], listed)]


def row_reduced(matrix: sp.Matrix, columns: int) -> tuple[sp.Matrix, list[int], list[Step]]:
    """Gauss-Jordan elimination in the first columns, with each row operation as a step."""
    if matrix.rows > _LARGEST_WORKED and all(entry.is_Rational for entry in matrix):
        reduced, leading = matrix.to_DM().rref()
        return reduced.to_Matrix(), [column for column in leading if column < columns], []
    rows, steps = matrix.applyfunc(_clean).tolist(), []
    pivots: list[int] = []

    def note(words: str) -> None:
        if max(len(rows), columns - 1) <= _LARGEST_WORKED:
            steps.append(say(words, sp.Matrix(rows)))

    for column in range(columns):
        top = len(pivots)
        usable = [k for k in range(top, len(rows)) if rows[k][column] != 0]
        if not usable:
            continue
        if (
            best := min(usable, key=lambda k: (rows[k][column] != 1, not rows[k][column].is_number))
        ) != top:
            rows[top], rows[best] = rows[best], rows[top]
            note(f"Swap rows {top + 1} and {best + 1}")
        if (pivot := rows[top][column]) != 1:
            rows[top] = [_clean(entry / pivot) for entry in rows[top]]
            note(f"Divide row {top + 1} by {text(pivot)}")
        for k, row in enumerate(rows):
            if k != top and (factor := row[column]) != 0:
                rows[k] = [_clean(a - factor * b) for a, b in zip(row, rows[top], strict=True)]
                note(_row_operation(factor, top + 1, k + 1))
        pivots.append(column)
    return sp.Matrix(rows), pivots, steps


def _reduced_in_decimals(matrix: sp.Matrix) -> tuple[sp.Matrix, list[int]]:
    """The same with the largest pivots, for a matrix that an inexact eigenvalue makes singular."""
    with mp.workdps(constants.ROOT_DIGITS):
        rows = [[mp.mpmathify(e.evalf(mp.dps)) for e in row] for row in matrix.tolist()]
        noise = max(abs(entry) for row in rows for entry in row) / 10**40
        pivots: list[int] = []
        for column in range(matrix.cols):
            top = len(pivots)
            sizes = [abs(row[column]) for row in rows[top:]]
            if max(sizes) <= noise:
                continue
            lead = rows.pop(top + sizes.index(max(sizes)))
            lead = [entry / lead[column] for entry in lead]
            rows = [[a - row[column] * b for a, b in zip(row, lead, strict=True)] for row in rows]
            rows.insert(top, lead)
            pivots.append(column)
        rows[len(pivots) :] = [[0] * matrix.cols] * (matrix.rows - len(pivots))
        return sp.Matrix([[sp.sympify(mp.chop(e, 1e-45)) for e in row] for row in rows]), pivots


def _row_operation(factor: sp.Expr, source: int, target: int) -> str:
    adding = factor.could_extract_minus_sign()
    size = -factor if adding else factor
    times = "" if size == 1 else f"({text(size)}) times " if size.is_Add else f"{text(size)} times "
    if adding:
        return f"Add {times}row {source} to row {target}"
    return f"Subtract {times}row {source} from row {target}"


def _clean(entry: sp.Expr) -> sp.Expr:
    if entry.is_Rational:
        return entry
    if entry.is_number:
        return sp.S.Zero if constants.is_zero(entry) else constants.tidy(entry)
    return neat(entry) if entry.is_rational_function() else sp.simplify(entry)


def _null_basis(reduced: sp.Matrix, pivots: list[int]) -> list[sp.Tuple]:
    basis = []
    for free in (column for column in range(reduced.cols) if column not in pivots):
        vector = [sp.S(int(column == free)) for column in range(reduced.cols)]
        for row, column in enumerate(pivots):
            vector[column] = -reduced[row, free]
        scale = (
            sp.ilcm(1, *(entry.q for entry in vector)) if all(e.is_Rational for e in vector) else 1
        )
        basis.append(sp.Tuple(*(entry * scale for entry in vector)))
    return basis
