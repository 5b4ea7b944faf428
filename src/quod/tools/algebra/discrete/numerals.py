"""Writes a number in another base, or in scientific notation."""

import string
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from sympy.ntheory import digits

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, parse
from quod.notation.numeric import evaluate
from quod.notation.tree import Node, node, number
from quod.tools.algebra.discrete.recount import Recount
from quod.tools.algebra.discrete.search import Search
from quod.tools.algebra.discrete.searching import closed_tree
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.present import present
from quod.tools.algebra.request import Request

MAX_NUMERAL_DIGITS = 200
_SYMBOLS = string.digits + string.ascii_uppercase
_MOST_STEPS = 16


def read_conversion(request: Request) -> "Numeral | None":
    body, clauses = request.clauses("to base")
    base = clauses.get("to base", "")
    if not (base.isascii() and base.isdigit() and len(base) < 9):
        return None
    if not 2 <= int(base) <= len(_SYMBOLS):
        raise UnreadableError(f"A base is from 2 to {len(_SYMBOLS)}.")
    tree = closed_tree(request, body)
    return Numeral(tree, int(base)) if tree else None


def read_scientific(request: Request) -> "Numeral | None":
    tree = closed_tree(request, request.body)
    return Numeral(tree, None) if tree else None


@dataclass
class Numeral:
    tree: Node
    base: int | None  # None for scientific notation

    def solve(self, context: Context) -> Iterator[Solution]:
        value = Search(context.deadline).value(self.tree)
        if isinstance(value, bool) or not isinstance(value, int | Fraction):
            raise UnsolvedError("Only an integer or a fraction has an exact numeral.")
        size = abs(Fraction(value))
        numeral = _scientific(size) if self.base is None else _in_base(size, self.base)
        steps = (
            _divisions(int(size), self.base)
            if self.base not in (None, 10) and size.denominator == 1
            else []
        )
        yield present(
            node("neg", numeral) if value < 0 else numeral,
            steps=steps,
            method="Divide by the base repeatedly.",
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        recount = Recount()
        try:
            expected = recount.value(self.tree)
        except NotEvaluableError as error:
            return [Check("place values", "inconclusive", str(error))]
        if not isinstance(expected, Fraction):
            return [Check("place values", "inconclusive", "The number was not found exactly.")]
        if evaluate(parse(solution.answer or "0").tree) != expected:
            return [Check("place values", "failed", "The numeral has another value.")]
        return [
            Check(
                "place values",
                "passed",
                "The numeral's places add up to the number.",
                recount.complete,
            )
        ]


def _places(value: Fraction, base: int) -> int:
    for places in range(MAX_NUMERAL_DIGITS):
        if base**places % value.denominator == 0:
            return places
    raise UnsolvedError(f"In base {base} this fraction's digits do not end.")


def _in_base(value: Fraction, base: int) -> Node:
    places = _places(value, base)
    if value >= base**MAX_NUMERAL_DIGITS:
        raise UnsolvedError(f"A numeral in a base is limited to {MAX_NUMERAL_DIGITS} digits.")
    written = "".join(_SYMBOLS[digit] for digit in digits(int(value * base**places), base)[1:])
    if places:
        written = written.zfill(places + 1)
        written = f"{written[:-places]}.{written[-places:]}"
    if base == 10:
        return Node("number", text=written)
    # Only in base 16 is a run of letters plainly a numeral.
    lead = "0" * (written[0].isalpha() and (base != 16 or len(written) == 1 or places > 0))
    return Node("number", text=f"{lead}{written}_{base}")


def _divisions(n: int, base: int | None) -> list[Step]:
    steps: list[Step] = []
    while n and base and len(steps) <= _MOST_STEPS:
        steps.append(Step(f"{n} = {n // base} × {base} + {n % base}"))
        n //= base
    return [*steps, Step("Read the remainders from the last to the first.")] if not n else []


def _scientific(value: Fraction) -> Node:
    if not value:
        return number(0)
    places = _places(value, 10)
    figures = "".join(map(str, Decimal(int(value * 10**places)).as_tuple().digits))
    mantissa = f"{figures[0]}.{figures[1:]}".rstrip("0").rstrip(".")
    return node(
        "mul",
        Node("number", text=mantissa),
        node("pow", number(10), number(len(figures) - 1 - places)),
    )
