"""Evaluates a problem's tree at chosen points, with the evaluator that does not use SymPy."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import LimitError
from quod.core.result import Check
from quod.notation import NotEvaluableError, UndefinedError, to_text
from quod.notation.numeric import Evaluator, evaluate, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import (
    Node,
    free_symbols,
    joined,
    node,
    number,
    rewrite,
    substitute,
    value_of,
    walk,
)
from quod.tools.algebra.conditions import Conditions

Point = Mapping[str, Any]

TOLERANCE = 1e-24  # relative
ROUGH_TOLERANCE = 1e-11  # for quadrature, numeric limits and numeric sums
SAMPLES = 8
_DECIMAL_ROOT_DIGITS = 45
_APPROXIMATED = frozenset({"integral", "limit", "sum", "product", "derivative"})
_MAX_DRAWS = 400
_DIFFERENCE_NOISE = 1e-16  # of a slope that is taken from two integrals


def as_value(value: sp.Basic) -> Any:
    """A solver's constant as the evaluator takes it: exact, unless it was found numerically."""
    if value.is_Rational:
        return Fraction(value.p, value.q)
    tree = from_sympy(value)
    if not value.has(sp.Float) or value.free_symbols:
        return tree
    with mp.workdps(80):
        return inexact(evaluate(tree, digits=65))


def value_at(tree: Node, point: Point | None = None, real: bool = False, digits: int = 30) -> Any:
    """Raises UndefinedError or NotEvaluableError. A decimal root counts to 39 digits."""
    if not any(isinstance(value, mp.mpf | mp.mpc) for value in (point or {}).values()):
        return evaluate(tree, point, digits, real)
    with mp.workdps(max(digits, _DECIMAL_ROOT_DIGITS)):
        return Evaluator(real).value(tree, point or {})


def defined_value(tree: Node, point: Point, real: bool = True, digits: int = 30) -> Any:
    """The value, or None where there is none."""
    try:
        return value_at(tree, point, real, digits)
    except UndefinedError:
        return None


def holds(statement: Node, point: Point, real: bool = True, digits: int = 30) -> bool:
    """A statement is false where it is undefined, and `±` may be either sign."""
    if statement.head in ("and", "items"):
        return all(holds(part, point, real, digits) for part in statement.args)
    if statement.head == "not":
        return not holds(statement.args[0], point, real, digits)
    if statement.head == "or":
        return any(holds(part, point, real, digits) for part in statement.args)
    return any(bool(defined_value(form, point, real, digits)) for form in both_signs(statement))


def both_signs(tree: Node) -> list[Node]:
    """The tree with its first `±` as plus and as minus, and so on for the others."""
    if tree.head == "plusminus":
        return [form for inner in both_signs(tree.args[0]) for form in (inner, node("neg", inner))]
    forms: list[tuple[Node, ...]] = [()]
    for argument in tree.args:
        forms = [(*form, choice) for choice in both_signs(argument) for form in forms]
        if len(forms) > 256:
            raise LimitError("An expression may hold eight ± signs at most.")
    return [tree] if len(forms) == 1 else [Node(tree.head, form, tree.text) for form in forms]


def close(left: Any, right: Any, tolerance: float = TOLERANCE) -> bool:
    if isinstance(left, list) or isinstance(right, list):
        flat = [_flat(side) for side in (left, right)]
        return len(flat[0]) == len(flat[1]) and all(
            close(a, b, tolerance) for a, b in zip(*flat, strict=True)
        )
    if isinstance(left, Fraction | bool) and isinstance(right, Fraction | bool):
        return bool(left == right)
    with mp.workdps(50):
        left, right = inexact(left), inexact(right)
        if mp.isinf(left) or mp.isinf(right):
            return bool(left == right)
        if tolerance >= ROUGH_TOLERANCE and (left == 0 or right == 0):
            return bool(abs(left - right) < 1e-16)
        return bool(abs(left - right) <= tolerance * max(abs(left), abs(right)))


def _flat(value: Any) -> list[Any]:
    return [leaf for item in value for leaf in _flat(item)] if isinstance(value, list) else [value]


def number_of(value: sp.Basic) -> Any:
    return evaluate(from_sympy(value), digits=45)


def same_number(one: Any, other: Any) -> bool:
    """A value that a decimal root makes nearly zero is zero."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_number, one, other))
    if isinstance(one, list) or isinstance(other, list):
        return False
    noise = any(
        a == 0 and not isinstance(b, Fraction) and abs(b) < 1e-36
        for a, b in ((one, other), (other, one))
    )
    return noise or close(one, other)


def set_fault(taken: list[Any], claimed: list[Any]) -> str | None:
    exact = all(isinstance(part, Fraction) for part in _flat([taken, claimed]))
    if exact and {str(v) for v in taken} == {str(v) for v in claimed}:
        return None
    for value in taken:
        if sum(same_number(value, other) for other in claimed) != 1:
            return f"On one solution the value is {shown(value)}."
    unmet = next(
        (value for value in claimed if not any(same_number(value, v) for v in taken)), None
    )
    return None if unmet is None else f"No solution gives {shown(unmet)}."


def tolerance_for(*trees: Node) -> float:
    rough = any(part.head in _APPROXIMATED for tree in trees for part in walk(tree))
    return ROUGH_TOLERANCE if rough else TOLERANCE


def shown(value: Any) -> str:
    if isinstance(value, Node):
        return to_text(value)
    if isinstance(value, list):
        return f"({', '.join(map(shown, value))})"
    short = isinstance(value, Fraction) and value.denominator < 100 and abs(value) < 1e15
    if isinstance(value, bool) or (short and value.denominator not in (5, 10, 20, 25, 50)):
        return str(value)
    return str(mp.nstr(inexact(value), 10)).replace("j", "i").strip("()")


def described(point: Point) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in point.items())


def samples(
    names: Sequence[str], conditions: Conditions | None = None, near: Iterable[Node] = ()
) -> Iterator[dict[str, Any]]:
    """Points that meet the conditions: small and large, of both signs, near the trees' numbers."""
    conditions = conditions or Conditions()
    trees = [*near, *conditions.relations]
    literals = {value_of(part) for tree in trees for part in walk(tree) if part.head == "number"}
    anchors = sorted(literal for literal in literals if 3 < literal < 10**9) or [Fraction(7)]
    counters = {
        name
        for tree in trees
        for part in walk(tree)
        if part.head in ("sum", "product")
        for bound in part.args[2:]
        for name in free_symbols(bound)
    }
    names = list(dict.fromkeys([*names, *free_symbols(node("and", *conditions.relations))]))
    draw = random.Random(0)
    for turn in range(_MAX_DRAWS):
        point: dict[str, Any] = {}
        for place, name in enumerate(names):
            side = (1, -1)[turn % 2] if place == 0 else 1 if turn % 4 == 0 else draw.choice((1, -1))
            size = Fraction(
                10 * draw.randrange(10 * (1, 4, 1, 16)[turn // 2 % 4]) + draw.choice((3, 7)), 100
            )
            if turn // 2 % 4 == 2:
                size += anchors[-1] if turn < 8 else draw.choice(anchors) - draw.choice((0, 1))
            domain = conditions.domains.get(name)
            if name in counters:
                point[name] = Fraction(draw.randrange(2, 14))
            elif domain in ("integer", "prime"):
                point[name] = Fraction(side * (int(size) + draw.randrange(1, 9)))
            elif domain == "complex":
                point[name] = node(
                    "add", from_sympy(side * size), from_sympy(sp.I * (turn % 5 - 2) / 4)
                )
            else:
                point[name] = side * size
        if all(holds(relation, point) for relation in conditions.relations):
            yield point


def same_value(
    problem: Node,
    answer: Node,
    conditions: Conditions | None = None,
    method: str = "",
    fixed: Mapping[str, Node] | None = None,
) -> Check:
    """Whether two expressions agree wherever the first is defined, with some names fixed."""
    fixed = fixed or {}
    names = free_symbols(joined("items", [problem, answer, *fixed.values()]))
    names = [name for name in names if name not in fixed]
    method = method or ("numeric sampling" if names else "independent arithmetic")
    stated, problem = problem, rewrite(problem, _by_differences)
    noise = _DIFFERENCE_NOISE * (problem != stated)
    tolerance = tolerance_for(problem, answer)
    whole = (conditions or Conditions()).copy()
    whole.domains |= dict.fromkeys(names, "integer")
    wanted = SAMPLES if names else 1
    try:
        for real, within in ((True, conditions), (False, conditions), (False, whole)):
            agreed = 0
            for point in samples(names, within, [problem, answer]) if names else [{}]:
                point = {**point, **fixed}
                if (expected := defined_value(problem, point, real)) is None:
                    continue
                found = defined_value(answer, point, real=False)
                lost = (
                    noise and found is not None and abs(inexact(expected) - inexact(found)) < noise
                )
                if found is None or not (lost or close(expected, found, tolerance)):
                    return Check(method, "failed", _mismatch(point, expected, found))
                if (agreed := agreed + 1) == wanted:
                    break
            if agreed >= min(wanted, 4):
                where = f"at {agreed} points " if names else ""
                detail = f"Both agree {where}to {11 if tolerance > TOLERANCE else 24} digits."
                exact = isinstance(expected, Fraction) and isinstance(found, Fraction)
                return Check(
                    method, "passed", f"Both agree {where}exactly." if exact else detail, True
                )
    except (NotEvaluableError, LimitError) as error:
        return Check(method, "inconclusive", str(error))
    if not names:
        return Check(method, "failed", "The expression is undefined.")
    return Check(method, "inconclusive", "Too few sample points lie in the domain.")


def _by_differences(tree: Node) -> Node:
    """Quadrature has too few digits for the evaluator's own, very short, difference quotient."""
    if tree.head != "derivative" or tree.args[2] != number(1):
        return tree
    body, x, _ = tree.args
    if not any(part.head == "integral" and len(part.args) == 4 for part in walk(body)):
        return tree
    step = Fraction(1, 10**7)
    terms = (
        node(
            "mul",
            number(weight / (12 * step)),
            substitute(body, {x.text: node("add", x, number(k * step))}),
        )
        for k, weight in ((-2, 1), (-1, -8), (1, 8), (2, -1))
    )
    return node("add", *terms)


def nearly_holds(equation: Node, point: Point, real: bool) -> bool:
    """Whether the sides differ only by rounding, as when a root is itself a small difference."""
    gap = node("add", equation.args[0], node("neg", equation.args[1]))
    try:
        rough, fine = (evaluate(gap, point, digits, real) for digits in (40, 140))
    except UndefinedError:
        return False
    if isinstance(fine, list | Fraction):
        return False
    return bool(abs(fine) <= abs(rough) * 1e-80)


def _mismatch(point: Point, expected: Any, found: Any) -> str:
    where = f"At {described(point)} the" if point else "The"
    given = "is undefined" if found is None else f"gives {shown(found)}"
    return f"{where} value is {shown(expected)}, but the answer {given}."


def verdict(method: str, fault: str | None, confirmed: str, complete: bool = True) -> Check:
    return Check(method, "failed", fault) if fault else Check(method, "passed", confirmed, complete)


def together(checks: list[Check]) -> list[Check]:
    """Checks of the parts of one claim: it is confirmed only if each of them is."""
    if not all(check.status == "passed" and check.complete for check in checks):
        for check in checks:
            check.complete = False
    return checks
