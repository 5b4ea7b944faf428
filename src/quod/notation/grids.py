"""Vectors and matrices as plain lists, for the evaluator that must not rest on SymPy."""

from typing import Any

from quod.notation.errors import UndefinedError

Rows = list[list[Any]]


def rows_of(value: Any) -> Rows:
    """A matrix as it is, and a vector as a column."""
    if not isinstance(value, list) or not value:
        raise UndefinedError("A matrix or a vector is needed here.")
    return value if isinstance(value[0], list) else [[entry] for entry in value]


def entries(value: Any) -> list[Any]:
    return [entry for row in rows_of(value) for entry in row]


def _square(rows: Rows) -> Rows:
    if len(rows) != len(rows[0]):
        raise UndefinedError("The matrix is not square.")
    return [list(row) for row in rows]


def transpose(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def trace(rows: Rows) -> Any:
    return sum(row[place] for place, row in enumerate(_square(rows)))


def dot(left: Any, right: Any) -> Any:
    if len(entries(left)) != len(entries(right)):
        raise UndefinedError("The sizes do not match.")
    return sum(a * b for a, b in zip(entries(left), entries(right), strict=True))


def cross(left: Any, right: Any) -> Rows:
    if len(entries(left)) != 3 or len(entries(right)) != 3:
        raise UndefinedError("A cross product needs vectors of three components.")
    (a, b, c), (x, y, z) = entries(left), entries(right)
    return [[b * z - c * y], [c * x - a * z], [a * y - b * x]]


def product(left: Rows, right: Rows) -> Rows:
    return [[dot(row, column) for column in transpose(right)] for row in left]


def _eliminate(rows: Rows) -> Any:
    """Reduce the leading square to the identity, in place, and return its determinant."""
    result = 1
    for place in range(len(rows)):
        best = max(range(place, len(rows)), key=lambda row: abs(rows[row][place]))
        rows[place], rows[best] = rows[best], rows[place]
        pivot = rows[place][place]
        result *= pivot if best == place else -pivot
        if not pivot:
            return result
        lead = rows[place] = [entry / pivot for entry in rows[place]]
        for other, row in enumerate(rows):
            if other != place:
                rows[other] = [a - row[place] * b for a, b in zip(row, lead, strict=True)]
    return result


def determinant(rows: Rows) -> Any:
    return _eliminate(_square(rows))


def identity(like: Rows) -> Rows:
    zero = like[0][0] * 0
    return [[zero + (row == column) for column in range(len(like))] for row in range(len(like))]


def inverse(rows: Rows) -> Rows:
    wide = [row + unit for row, unit in zip(_square(rows), identity(rows), strict=True)]
    if not _eliminate(wide):
        raise UndefinedError("The matrix is singular.")
    return [row[len(rows) :] for row in wide]


def power(rows: Rows, exponent: int) -> Rows:
    base, result = inverse(rows) if exponent < 0 else _square(rows), identity(rows)
    for bit in f"{abs(exponent):b}":
        result = product(result, result)
        if bit == "1":
            result = product(result, base)
    return result
