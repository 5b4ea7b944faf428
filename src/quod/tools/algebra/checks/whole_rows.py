"""Rows of fractions: those of linear equations, and their rank and determinant by Bareiss."""

from fractions import Fraction
from math import lcm, prod

from quod.notation.tree import Node, value_of

Rows = list[list[Fraction]]


def scaled(row: list[Fraction]) -> tuple[list[int], int]:
    """Whole numbers, and what the row was multiplied by to give them."""
    scale = lcm(*(entry.denominator for entry in row))
    return [entry.numerator * (scale // entry.denominator) for entry in row], scale


def rank(rows: Rows) -> int:
    return _eliminated([scaled(row)[0] for row in rows])[0]


def determinant(rows: Rows) -> Fraction:
    whole = [scaled(row) for row in rows]
    count, last = _eliminated([row for row, _ in whole])
    return Fraction(last * (count == len(rows)), prod(scale for _, scale in whole))


def _eliminated(rows: list[list[int]]) -> tuple[int, int]:
    """The number of pivots, and the last one, signed by the swaps."""
    count, last, sign = 0, 1, 1
    while rows and rows[0]:
        place = next((k for k, row in enumerate(rows) if row[0]), None)
        if place is None:
            rows = [row[1:] for row in rows]
            continue
        pivot, *lead = rows.pop(place)
        rows = [
            [(pivot * a - row[0] * b) // last for a, b in zip(row[1:], lead, strict=True)]
            for row in rows
        ]
        count, last, sign = count + 1, pivot, -sign if place % 2 else sign
    return count, sign * last


def linear_row(tree: Node) -> dict[str, Fraction] | None:
    """The coefficient of each name, with "" for the constant; None unless it is plainly linear."""
    if tree.head in ("symbol", "number"):
        return {tree.text: Fraction(1)} if tree.head == "symbol" else {"": value_of(tree)}
    if tree.head not in ("add", "neg", "mul", "div"):
        return None
    parts = [row for arg in tree.args if (row := linear_row(arg)) is not None]
    if len(parts) < len(tree.args):
        return None
    if tree.head == "add":
        total: dict[str, Fraction] = {}
        for name, value in (item for part in parts for item in part.items()):
            total[name] = total.get(name, Fraction(0)) + value
        return total
    if tree.head == "div":
        if set(parts[1]) != {""} or not parts[1][""]:
            return None
        parts[1] = {"": 1 / parts[1][""]}
    moving, *scales = sorted(parts, key=lambda part: set(part) == {""})
    if any(set(scale) != {""} for scale in scales):
        return None
    factor = prod((scale[""] for scale in scales), start=Fraction(-1 if tree.head == "neg" else 1))
    return {name: factor * value for name, value in moving.items()}
