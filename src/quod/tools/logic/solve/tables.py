"""Truth tables. Each column is computed at once, as the bits of an integer."""

import re
from functools import reduce
from operator import and_, or_

from quod.core.errors import LimitError, UnsolvedError
from quod.core.figure import Table
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Column
from quod.tools.logic.formulas import Atom, Compound, Count, Formula, atoms, is_propositional, show

MAX_TABLE_ATOMS = 12
_MAX_WORKING_COLUMNS = 8


def truth_table(formulas: list[Formula]) -> Solution:
    if not is_propositional(*formulas):
        raise UnsolvedError("A formula with quantifiers or equality has no truth table.")
    letters = sorted(atoms(*formulas), key=_natural_order)
    if len(letters) > MAX_TABLE_ATOMS:
        raise LimitError(
            f"A truth table may have {MAX_TABLE_ATOMS} variables; this has {len(letters)}. "
            "Ask whether the formula is valid or satisfiable instead."
        )
    height = 2 ** len(letters)
    bits = letter_columns(formulas)
    for formula in formulas:
        column(formula, bits, 2**height - 1)
    working = [part for part in bits if not isinstance(part, Atom) and part not in formulas]
    shown = [*letters, *(working if len(working) <= _MAX_WORKING_COLUMNS else []), *formulas]
    rows = [["FT"[bits[part] >> row & 1] for part in shown] for row in range(height)]
    columns = [
        Column(formula, letters, [bool(bits[formula] >> row & 1) for row in range(height)])
        for formula in formulas
    ]
    return Solution(
        "; ".join(", ".join("FT"[value] for value in column.values) for column in columns),
        steps=[
            Step(f"{show(c.formula)} is true in {sum(c.values)} of the {height} rows.")
            for c in columns
        ],
        assumptions=["The answer is the table's last column, from the row where all are true."],
        figure=Table(kind="table", title="Truth table", header=list(map(show, shown)), rows=rows),
        method="Evaluate the formula in every row.",
        value=columns,
    )


def letter_columns(formulas: list[Formula]) -> dict[Formula, int]:
    """The rows in which each atom holds. In the first row they all do."""
    letters = sorted(atoms(*formulas), key=_natural_order)
    rows = range(2 ** len(letters))
    return {
        atom: sum(1 << row for row in rows if not row >> (len(letters) - 1 - n) & 1)
        for n, atom in enumerate(letters)
    }


def _natural_order(atom: Atom) -> str:
    """p2 comes before p10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), show(atom))


def column(formula: Formula, bits: dict[Formula, int], every_row: int) -> int:
    """The rows in which it holds. `bits` has the atoms' columns, and gains those of its parts."""
    if formula in bits:
        return bits[formula]
    assert isinstance(formula, Compound | Count)
    parts = [column(part, bits, every_row) for part in formula.parts]
    if isinstance(formula, Count):
        tallies = [every_row]  # tallies[n] marks the rows where n parts hold
        for part in parts:
            pairs = zip([*tallies, 0], [0, *tallies], strict=True)
            tallies = [same & ~part | fewer & part for same, fewer in pairs]
        low = 0 if formula.bound == "atmost" else formula.number
        high = len(parts) if formula.bound == "atleast" else formula.number
        value = reduce(or_, tallies[low : high + 1], 0)
    elif formula.connective == "and":
        value = reduce(and_, parts, every_row)
    elif formula.connective == "or":
        value = reduce(or_, parts, 0)
    else:
        first, last = parts[0], parts[-1]
        results = {"not": ~first, "xor": first ^ last, "iff": ~first ^ last}
        value = results.get(formula.connective, ~first | last)
    bits[formula] = value & every_row
    return bits[formula]
