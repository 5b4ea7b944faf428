"""Writes a solver's value as text, as LaTeX and as a decimal."""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.figure import Figure
from quod.core.limits import MAX_DIGITS
from quod.core.result import Step
from quod.core.tool import Solution
from quod.notation import to_latex, to_text
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, constant, joined, node, number, symbol, walk
from quod.tools.algebra.rounding import Style
from quod.tools.algebra.values import Assignments, Labelled, Periodic, pieces, position
from quod.tools.errors import MethodLimitError

DECIMAL_DIGITS = 10
MAX_LISTED = 2000  # members of a set

_CALCULUS = ("integral", "derivative")

Writer = Callable[[sp.Expr], Node]


def present(
    value: Any,
    *,
    steps: Sequence[Step] = (),
    method: str = "",
    assumptions: Sequence[str] = (),
    figure: Figure | None = None,
    unit: str | None = None,
) -> Solution:
    """An empty set, or a system with no rows, is the claim that there is no solution."""
    solution = Solution(None, steps=list(steps), method=method, figure=figure, unit=unit)
    solution.value, solution.assumptions = value, list(assumptions)
    if value is sp.S.EmptySet or (isinstance(value, Assignments) and not value.rows):
        return solution
    solution.answer, solution.latex = written(value)
    decimal = written(value, _decimal)[0]
    solution.decimal = decimal if decimal != solution.answer else None
    return solution


def restyle(solution: Solution, style: Style) -> None:
    """Write the answer's numbers as the request asked."""
    if style.kind != "fraction":
        if not isinstance(
            solution.value, sp.Basic | sp.MatrixBase | Periodic | Assignments | Labelled
        ):
            raise UnsolvedError("This answer is not a number that can be rounded.")
        solution.answer, solution.latex = written(solution.value, lambda v: _styled(v, style))
        if solution.decimal == solution.answer:
            solution.decimal = None


def say(words: str, formula: Any = None, children: Sequence[Step] = ()) -> Step:
    """A step: some words, and then a formula."""
    if formula is None:
        return Step(words, None, list(children))
    plain, latex = written(formula)
    for part in walk(formula) if isinstance(formula, Node) else ():
        plain = plain.replace(to_text(part), _by_hand(part)) if part.head in _CALCULUS else plain
    return Step(f"{words}: {plain}", latex, list(children))


def _by_hand(operation: Node) -> str:
    """An integral or a derivative as it is written in working, and not as a call."""
    body, x = to_text(operation.args[0]), operation.args[1].text
    if operation.head == "integral" and len(operation.args) == 2:
        return f"∫ ({body}) d{x}" if operation.args[0].head == "add" else f"∫ {body} d{x}"
    first = operation.head == "derivative" and operation.args[2] == number(1)
    return f"d/d{x} ({body})" if first else to_text(operation)


def text(value: Any) -> str:
    return written(value)[0]


def equation(left: Any, right: Any, head: str = "=") -> Node:
    return node(head, tree_of(left), tree_of(right))


def written(value: Any, write: Writer | None = None) -> tuple[str, str]:
    """Plain text and LaTeX."""
    if isinstance(value, str):
        return value, rf"\text{{{value}}}"
    if isinstance(value, Labelled):
        parts = [(label, *written(item, write)) for label, item in value.items]
        return (
            "; ".join(f"{label}: {plain}" for label, plain, _ in parts),
            r";\quad ".join(rf"\text{{{label}: }}{latex}" for label, _, latex in parts),
        )
    if isinstance(value, Assignments):
        return _assignments(value, write or _exact)
    tree = tree_of(value, write or _exact)
    return to_text(tree), to_latex(tree)


def tree_of(value: Any, write: Writer | None = None) -> Node:
    write = write or _exact
    if isinstance(value, Node):
        return value
    if isinstance(value, Periodic):
        return _periodic(value, write)
    if isinstance(value, sp.MatrixBase):
        return node("matrix", *(tree_of(row, write) for row in value.tolist()))
    if isinstance(value, list | tuple | sp.Tuple):
        head = "list" if isinstance(value, list) else "tuple"
        return node(head, *(tree_of(item, write) for item in value))
    if isinstance(value, sp.Set):
        return _set(value, write)
    if isinstance(value, sp.Rel):
        return node(value.rel_op.replace("==", "="), *(tree_of(s, write) for s in value.args))
    return write(value) if isinstance(value, sp.Expr) else from_sympy(value)


def _set(region: sp.Set, write: Writer) -> Node:
    if isinstance(region, sp.FiniteSet) or region is sp.S.EmptySet:
        if len(region) > MAX_LISTED:
            raise MethodLimitError(
                f"At most {MAX_LISTED:,} solutions are listed; these are {len(region):,}."
            )
        return node("set", *(tree_of(item, write) for item in sorted(region.args, key=position)))
    if region is sp.S.Reals or isinstance(region, sp.Interval):
        brackets = "[("[bool(region.left_open)] + "])"[bool(region.right_open)]
        return Node("interval", (write(region.start), write(region.end)), brackets)
    if isinstance(region, sp.Range):
        return _whole_numbers(region)
    if isinstance(region, sp.Union):
        return joined("union", [_set(piece, write) for piece in pieces(region)])
    return from_sympy(region)


def _whole_numbers(run: sp.Range) -> Node:
    if run.inf == -sp.oo and run.sup == sp.oo:
        return constant("Integers")
    return node("intersection", constant("Integers"), _set(sp.Interval(run.inf, run.sup), _exact))


def terms(tree: Node) -> tuple[Node, ...]:
    return tree.args if tree.head == "add" else (tree,)


def _periodic(value: Periodic, write: Writer) -> Node:
    n = symbol("n")
    turns = from_sympy(value.period * sp.Symbol("n"))
    counter = [node("in", n, constant("Integers"))]
    if value.direction:
        counter.append(node(">=" if value.direction > 0 else "<=", n, number(0)))

    def moved(start: sp.Expr) -> Node:
        return turns if start == 0 else node("add", *terms(write(start)), turns)

    families = []
    for piece in pieces(value.base):
        if isinstance(piece, sp.FiniteSet):
            families.append(node("such_that", moved(piece.args[0]), joined("and", counter)))
        else:
            stretch = Node(
                "interval", (moved(piece.start), moved(piece.end)), _set(piece, write).text
            )
            inside = joined("and", [node("in", symbol(value.name), stretch), *counter])
            families.append(node("such_that", symbol(value.name), inside))
    return joined("union", families)


def _assignments(value: Assignments, write: Writer) -> tuple[str, str]:
    rows = []
    for row in sorted(value.rows, key=lambda row: tuple(map(position, row))):
        pairs = [pair for pair in zip(value.unknowns, row, strict=True) if pair[0] != pair[1]]
        parts = [node("=", from_sympy(unknown), write(item)) for unknown, item in pairs]
        rows.append(joined("items", parts) if parts else constant("true"))
    return " or ".join(map(to_text, rows)), r"\quad\text{or}\quad ".join(map(to_latex, rows))


def _exact(value: sp.Expr) -> Node:
    if not value.has(sp.Float):
        if value.is_Add and value.is_number and value.has(sp.I):  # the real part goes first
            parts = sorted(value.as_ordered_terms(), key=lambda term: term.has(sp.I))
            return joined("add", [from_sympy(term) for term in parts])
        return from_sympy(value)
    if value.is_number:
        return _decimal(value)
    return from_sympy(value.xreplace({f: f.evalf(DECIMAL_DIGITS) for f in value.atoms(sp.Float)}))


def _decimal(value: sp.Expr) -> Node:
    if value.is_Integer and abs(value) < 10**21:
        return from_sympy(value)
    return _by_parts(value, lambda part: _trimmed(_to_figures(part, DECIMAL_DIGITS)))


def _styled(value: sp.Expr, style: Style) -> Node:
    match style.kind:
        case "places":
            return _by_parts(value, lambda part: f"{_to_places(part, style.count):f}")
        case "figures":
            return _by_parts(value, lambda part: _spelled(_to_figures(part, style.count)))
        case "percentage":
            share = _styled(100 * value, style.rounding or Style("decimal"))
            if share.head == "neg":
                return node("neg", node("percent", share.args[0]))
            return node("percent", share)
        case "mixed number" if value.is_Rational and value.q > 1 and abs(value) > 1:
            whole, rest = divmod(abs(value.p), value.q)
            mixed = Node("number", text=f"{whole} {rest}/{value.q}")
            return node("neg", mixed) if value < 0 else mixed
        case "decimal" if value.is_Rational and 10**60 % value.q == 0:
            return _by_parts(value, lambda part: _trimmed(_to_places(part, 60), plain=True))
        case "decimal":
            return _decimal(value)
    return _exact(value)


def _by_parts(value: sp.Expr, spell: Callable[[sp.Expr], str]) -> Node:
    """Spell the real and imaginary parts of a number; anything symbolic stays exact."""
    if not value.is_number or value.has(sp.oo, -sp.oo):
        return _exact(value) if not value.is_number else from_sympy(value)
    real, imaginary = value, sp.S.Zero
    if not value.is_Number and not (rough := value.evalf(15)).is_Number:
        if not all(part.is_Number for part in rough.as_real_imag()):
            return from_sympy(value)
        real, imaginary = value.as_real_imag()
    parts = []
    for part, unit in ((real, ()), (imaginary, (constant("i"),))):
        if part != 0 or (not unit and imaginary == 0):
            digits = spell(part)
            size = (
                []
                if unit and digits.lstrip("-") == "1"
                else [Node("number", text=digits.lstrip("-"))]
            )
            term = joined("mul", [*size, *unit])
            parts.append(node("neg", term) if digits[0] == "-" and Decimal(digits) else term)
    return joined("add", parts)


def _as_decimal(value: sp.Expr, digits: int) -> Decimal:
    if value.has(sp.Float) and digits > min(f._prec for f in value.atoms(sp.Float)) * 0.3 + 20:
        raise UnsolvedError("This value is found numerically, and not to so many digits.")
    if value.is_Rational:
        exact = Context(prec=digits + len(str(value.q)), Emax=10**9, Emin=-(10**9))
        return exact.divide(Decimal(value.p), Decimal(value.q))
    approximate = sp.re(value.evalf(digits))
    if approximate != 0 and not abs(approximate._mpf_[2]) < 10**9:
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")
    return Decimal(str(approximate))


def _to_figures(value: sp.Expr, figures: int) -> Decimal:
    context = Context(prec=figures, rounding=ROUND_HALF_UP, Emax=10**9, Emin=-(10**9))
    rounded = context.plus(_as_decimal(value, figures + 20))
    return rounded.quantize(Decimal(f"1e{rounded.adjusted() - figures + 1}"), context=context)


def _to_places(value: sp.Expr, places: int) -> Decimal:
    size = max(_as_decimal(value, 5).adjusted(), 0) + max(places, 0)
    if size > 2 * MAX_DIGITS:
        raise LimitError(f"Numbers are limited to {MAX_DIGITS:,} digits.")
    context = Context(prec=size + 5, rounding=ROUND_HALF_UP)
    return _as_decimal(value, size + 20).quantize(Decimal(f"1e{-places}"), context=context)


def _spelled(value: Decimal) -> str:
    return f"{value:f}" if -7 < value.adjusted() < 15 else f"{value:e}".replace("e+", "e")


def _trimmed(value: Decimal, plain: bool = False) -> str:
    digits, mark, exponent = (f"{value:f}" if plain else _spelled(value)).partition("e")
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + mark + exponent
