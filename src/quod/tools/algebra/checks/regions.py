"""Checks a claimed set of real numbers or integers against the statement that it should solve."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, floor, isqrt
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.result import Check
from quod.notation import NotEvaluableError
from quod.notation.numeric import inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, conjuncts, node, number, substitute, symbol, walk
from quod.tools.algebra.checks import existence, points
from quod.tools.algebra.checks.existence import Finding
from quod.tools.algebra.equations.system import in_formulas
from quod.tools.algebra.values import Periodic, ends, pieces

MAX_ENUMERATED = 21_000
_MARGIN_BITS = 90  # an irrational end is given this much room, relative to its size
_NEARBY_INTEGERS = 150
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc")
_LARGEST_TRIAL_PRIME = 10**13


def bracket(value: sp.Expr) -> tuple[Node, Node]:
    """Fractions just below and above a real number; the number itself if it is a fraction."""
    if value.is_Rational:
        return from_sympy(value), from_sympy(value)
    with mp.workdps(60):
        size = inexact(points.value_at(from_sympy(value)))
        unit = Fraction(2) ** (int(mp.mag(size)) - _MARGIN_BITS if size else -4 * _MARGIN_BITS)
        steps = int(mp.nint(size / inexact(unit)))
    return number((steps - 2) * unit), number((steps + 2) * unit)


def within(subject: Node, claim: sp.Set, widened: bool = True) -> Node:
    """The statement that the subject is in the set, with irrational ends moved out, or in."""
    cases = []
    for piece in pieces(claim):
        low, high = ends(piece)
        bounds = []
        if low.is_finite:
            order = ">" if getattr(piece, "left_open", False) else ">="
            bounds.append(node(order, subject, bracket(low)[not widened]))
        if high.is_finite:
            order = "<" if getattr(piece, "right_open", False) else "<="
            bounds.append(node(order, subject, bracket(high)[widened]))
        cases.append(node("and", *bounds))
    return node("or", *cases)


def finite_ends(claim: sp.Set) -> list[sp.Expr]:
    return list(dict.fromkeys(e for piece in pieces(claim) for e in ends(piece) if e.is_finite))


def why_not(statement: Node, point: points.Point, real: bool = True) -> str | None:
    """How the point fails the statement, or None if it satisfies it."""
    for part in conjuncts(statement):
        if points.holds(part, point, real):
            continue
        plain = part.head == "=" and len(points.both_signs(part)) == 1
        if plain and points.nearly_holds(part, point, real):
            continue
        where = points.described(point)
        kind = {"=": "equation", "or": "conditions"}.get(part.head, "condition")
        unmet = f"{where} does not satisfy the {kind} {points.shown(part)}"
        if len(part.args) != 2 or part.head in ("or", "in") or len(points.both_signs(part)) > 1:
            return f"{unmet}."
        sides = [points.defined_value(side, point, real) for side in part.args]
        if None in sides:
            return f"{where} is outside the domain of {points.shown(part)}."
        left, right = map(points.shown, sides)
        return f"{unmet}: the sides are {left} and {right}."
    return None


def completeness(found: Finding | None, noun: str = "A solution") -> Check:
    if found is None:
        return Check("completeness", "inconclusive", "No second method could count the solutions.")
    if found.example is not None:
        return Check(
            found.method, "failed", f"{noun} is missing: {points.described(found.example)}."
        )
    if found.proved:
        return Check(found.method, "passed", "There is no other solution.", True)
    return Check(found.method, "passed", f"No other solution was found {found.scope}.")


def check_real(statement: Node, name: str, claim: sp.Set | Periodic) -> list[Check]:
    try:
        if isinstance(claim, Periodic):
            return _check_periodic(statement, name, claim)
        if claim is sp.S.EmptySet:
            statement = node("and", *conjuncts(statement), *one_period(statement, name))
        return points.together(_check_real(statement, name, claim))
    except NotEvaluableError as error:
        return [Check("substitution", "inconclusive", str(error))]


def _check_real(statement: Node, name: str, claim: sp.Set) -> list[Check]:
    x = symbol(name)
    hints = [points.as_value(end) for end in finite_ends(claim)]
    for piece in pieces(claim):
        closed = [not getattr(piece, side, False) for side in ("left_open", "right_open")]
        for end, included in dict(zip(ends(piece), closed, strict=True)).items():
            if not end.is_finite:
                continue
            point = {name: points.as_value(end)}
            if isinstance(points.value_at(x, point), mp.mpc):
                return [Check("substitution", "failed", f"{points.described(point)} is not real.")]
            fault = why_not(statement, point)
            if included and fault:
                return [Check("substitution", "failed", fault)]
            if not included and not fault:
                return [
                    Check(
                        "substitution",
                        "failed",
                        f"A solution is missing: {points.described(point)}.",
                    )
                ]
    detail = "Each value, put into the original, behaves as the answer says."
    checks = [Check("substitution", "passed", detail, True)] if hints else []
    formula = in_formulas(statement)
    stretches = [piece for piece in pieces(claim) if isinstance(piece, sp.Interval)]
    if stretches:
        inside = node("or", *(within(x, piece, widened=False) for piece in stretches))
        found = existence.on_line(node("and", inside, node("not", formula)), name, hints)
        if found.example is not None:
            return [*checks, Check(found.method, "failed", why_not(formula, found.example) or "")]
        checks.append(
            Check(found.method, "passed", "Every point of the answer is a solution.", found.proved)
        )
    outside = node("and", formula, node("not", within(x, claim)))
    noun = "A solution" if stretches or not hints else "A root"
    return [*checks, completeness(existence.on_line(outside, name, hints), noun)]


def _check_periodic(statement: Node, name: str, claim: Periodic) -> list[Check]:
    """One period is checked in full, and so is the place where a one-sided family begins."""
    x, period = symbol(name), from_sympy(claim.period)
    repeats = period_multiple(statement, name, period)
    if repeats is None:
        return [Check("periodicity", "failed", "The problem does not repeat with that period.")]
    step = (claim.direction or 1) * claim.period
    copies = [_shifted(p, k * step) for k in range(repeats + 1) for p in pieces(claim.base)]
    first, last = ends(pieces(claim.base)[0])[0], ends(pieces(claim.base)[-1])[1]
    # The window ends halfway to the next copy, on each side where there is one.
    gap, reach = (first + claim.period - last) / 2, repeats * step
    window = []
    if claim.direction >= 0:
        window.append(node("<", x, bracket(last + reach + gap)[0]))
    if claim.direction <= 0:
        window.append(node(">", x, bracket(first - gap + (reach if claim.direction else 0))[1]))
    region = sp.Union(*copies, evaluate=False) if len(copies) > 1 else copies[0]
    checks = _check_real(node("and", *conjuncts(statement), *window), name, region)
    return points.together(
        [*checks, Check("periodicity", "passed", "The problem repeats with that period.", True)]
    )


def _shifted(piece: sp.Set, shift: sp.Expr) -> sp.Set:
    if isinstance(piece, sp.FiniteSet):
        return sp.FiniteSet(piece.args[0] + shift)
    return sp.Interval(piece.start + shift, piece.end + shift, piece.left_open, piece.right_open)


def one_period(statement: Node, name: str) -> list[Node]:
    """Bounds that lose nothing, if the unknown occurs only in angles that repeat together."""

    def outside_angles(tree: Node) -> bool:
        is_wave = tree.head == "call" and tree.text in _WAVES
        return tree == symbol(name) or (not is_wave and any(map(outside_angles, tree.args)))

    if outside_angles(statement) or not any(part.text in _WAVES for part in walk(statement)):
        return []
    for unit in (node("mul", number(2), Node("constant", text="pi")), number(2), number(360)):
        if count := period_multiple(statement, name, unit):
            return [
                node(">=", symbol(name), number(-1)),
                node("<=", symbol(name), node("mul", number(count), unit)),
            ]
    return []


def period_multiple(statement: Node, name: str, period: Node) -> int | None:
    """How many of the periods it takes for every angle in the statement to turn whole turns."""
    angles = [
        part.args[0] for part in walk(statement) if part.head == "call" and part.text in _WAVES
    ]
    start = number(Fraction(3, 7))
    for count in range(1, 49):
        moved = node("add", start, node("mul", number(count), period))
        changes = [
            node(
                "add",
                substitute(angle, {name: moved}),
                node("neg", substitute(angle, {name: start})),
            )
            for angle in angles
        ]
        if all(
            points.holds(node("=", Node("call", (change,), "cos"), number(1)), {})
            for change in changes
        ):
            return count
    return None


def is_prime(value: int) -> bool:
    if value > _LARGEST_TRIAL_PRIME:
        raise NotEvaluableError("The number is too large to test by trial division.")
    return value > 1 and all(value % divisor for divisor in range(2, isqrt(value) + 1))


def check_whole(
    statement: Node, name: str, claim: sp.Set, prime: bool, use_smt: bool = True
) -> list[Check]:
    try:
        return points.together(_check_whole(statement, name, claim, prime, use_smt))
    except NotEvaluableError as error:
        return [Check("substitution", "inconclusive", str(error))]


def _check_whole(
    statement: Node, name: str, claim: sp.Set, prime: bool, use_smt: bool
) -> list[Check]:
    n, parts = symbol(name), pieces(claim)
    if not all(end.is_Integer for end in finite_ends(claim)):
        return [Check("substitution", "failed", f"{name} must be an integer.")]
    listed = {int(part.args[0]) for part in parts if isinstance(part, sp.FiniteSet)}
    runs = [part for part in parts if not isinstance(part, sp.FiniteSet)]

    def fault_at(k: int) -> str | None:
        claimed = k in listed or any(run.inf <= k <= run.sup for run in runs)
        if prime and not is_prime(k):
            return f"{k} is not prime." if claimed else None
        if points.holds(statement, {name: k}) == claimed:
            return None
        return why_not(statement, {name: Fraction(k)}) or f"A solution is missing: {name} = {k}."

    def first_fault(values: Sequence[int] | set[int]) -> str | None:
        return next(filter(None, map(fault_at, values)), None)

    if fault := first_fault(
        {
            *listed,
            *(int(end) + step for run in runs for end in finite_ends(run) for step in (-1, 0, 1)),
        }
    ):
        return [Check("substitution", "failed", fault)]
    low, high = existence.window_of(statement, name)
    if high - low <= MAX_ENUMERATED:
        fault = first_fault(range(ceil(low), floor(high) + 1))
        return [points.verdict("enumeration", fault, "Every integer within the bounds was tried.")]
    checks = [Check("substitution", "passed", "Each value satisfies the conditions.", True)]
    differs = node("and", statement, node("not", within(n, claim)))
    if runs:
        differs = node("or", differs, node("and", within(n, claim), node("not", statement)))
    if (
        use_smt
        and len(listed) <= 400
        and (found := existence.by_smt(differs, [name], {name: "prime" if prime else "integer"}))
    ):
        wrong = found.example and why_not(statement, found.example)
        return [*checks, Check("Z3", "failed", wrong) if wrong else completeness(found)]
    return [*checks, _by_trial(statement, name, claim, first_fault)]


def _by_trial(statement: Node, name: str, claim: sp.Set, first_fault: Any) -> Check:
    """Try the integers near the answer, and show that no real solution lies beyond them."""
    edges = [0, *map(int, finite_ends(claim))]
    low, high = min(edges) - _NEARBY_INTEGERS, max(edges) + _NEARBY_INTEGERS
    tried = range(low, high + 1)
    if fault := first_fault(list(islice(tried, MAX_ENUMERATED))):
        return Check("enumeration", "failed", fault)
    smooth = [part for part in conjuncts(statement) if part.head in ("<", "<=", ">", ">=", "=")]
    beyond = node("not", within(symbol(name), sp.Interval(low, high)))
    found = existence.on_line(node("and", *smooth, beyond), name, scan=False)
    if found.proved and len(tried) <= MAX_ENUMERATED:
        return Check(
            "enumeration", "passed", "Every integer that the bounds allow was tried.", True
        )
    return Check("enumeration", "passed", f"No other solution was found near those, from {low} on.")
