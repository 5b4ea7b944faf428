"""Numerical sums, products, integrals, derivatives and limits, for the independent evaluator.

Each method estimates its own error and raises NotEvaluableError rather than return a poor value.
Those that approximate are good to about 12 digits, whatever precision was asked for.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from mpmath import mp

from quod.notation import numeric
from quod.notation.errors import NotEvaluableError
from quod.notation.tree import Node

if TYPE_CHECKING:
    from quod.notation.numeric import Evaluator

HEADS = frozenset({"sum", "product", "integral", "derivative", "limit"})
MAX_TERMS = 200_000
_TOLERANCE = 1e-13
_WORKING_DIGITS = 25
Curve = Callable[[Any], Any]


def evaluate_operation(evaluator: "Evaluator", tree: Node, values: Mapping[str, Any]) -> Any:
    body, variable, *rest = tree.args
    bounds = [evaluator.value(arg, values) for arg in rest]

    def exactly(point: Any) -> Any:
        return evaluator.value(body, {**values, variable.text: point})

    def curve(point: Any) -> Any:
        return numeric.inexact(exactly(point))

    if tree.head in ("sum", "product") and all(isinstance(end, Fraction) for end in bounds):
        return _finite(evaluator, tree.head, exactly, *bounds)
    evaluator.costly = True
    points = numeric.inexact(bounds)
    if tree.head == "derivative":
        return mp.diff(curve, numeric.inexact(evaluator.value(variable, values)), int(bounds[0]))
    if tree.head == "limit":
        return _limit(curve, points[0], tree.text)
    if not bounds:
        raise NotEvaluableError("An indefinite integral has no single value.")
    with mp.workdps(_WORKING_DIGITS):
        if tree.head == "integral":
            return _integral(curve, *points)
        if not isinstance(bounds[0], Fraction) or bounds[1] != mp.inf:
            raise NotEvaluableError("These bounds are not evaluated numerically.")
        if tree.head == "sum":
            return _series(curve, int(bounds[0]))
        return mp.exp(_series(lambda k: mp.log(curve(k)), int(bounds[0])))


def _finite(evaluator: "Evaluator", head: str, term: Curve, first: Fraction, last: Fraction) -> Any:
    if first.denominator != 1 or last.denominator != 1 or not -1 <= last - first <= MAX_TERMS:
        raise NotEvaluableError(f"A {head} is evaluated term by term up to {MAX_TERMS:,} terms.")
    result: Any = Fraction(head == "product")
    combine = evaluator.multiply if head == "product" else evaluator.add
    for index in range(int(first), int(last) + 1):
        result = combine(result, term(index))
    return result


def _agree(left: Any, right: Any) -> bool:
    return bool(abs(left - right) <= _TOLERANCE * max(abs(left), abs(right)))


def _integral(curve: Curve, lower: Any, upper: Any) -> Any:
    finite = mp.isfinite(lower) and mp.isfinite(upper)
    for pieces in (1, 12) if finite else (1,):
        points = mp.linspace(lower, upper, pieces + 1) if finite else [lower, upper]
        value, error = mp.quad(curve, points, error=True)
        if error <= _TOLERANCE * max(abs(value), 1e-6):
            return value
    raise NotEvaluableError("Quadrature does not settle on a value.")


def _series(term: Curve, first: int) -> Any:
    """Acceleration gives divergent series a value too, so the terms must be seen to shrink."""
    near, far = (max(abs(term(first + at + step)) for step in range(4)) for at in (200, 2000))
    if far and far >= near * 0.9:
        raise NotEvaluableError("The terms do not tend to zero.")
    alternating = mp.re(term(first + 2000)) * mp.re(term(first + 2001)) < 0
    if far and not alternating and far * 10.5 >= near:
        raise NotEvaluableError("The terms shrink too slowly to sum numerically.")
    whole = mp.nsum(lambda k: term(int(k)), [first, mp.inf])
    head = mp.fsum(term(k) for k in range(first, first + 7))
    if not _agree(whole, head + mp.nsum(lambda k: term(int(k)), [first + 7, mp.inf])):
        raise NotEvaluableError("The series does not settle on a value.")
    return whole


def _limit(curve: Curve, point: Any, side: str) -> Any:
    """Evaluates very near the point, at a precision that outlasts the cancellation."""
    found = []
    with mp.workdps(600):
        for direction in {"+": (1,), "-": (-1,), "": (1, -1)}[side]:
            for closeness in (40, 60):
                step = mp.mpf(10) ** -closeness
                at = point + direction * step if mp.isfinite(point) else mp.sign(point) / step
                found.append(curve(at))
    if all(_agree(found[0], value) for value in found):
        return +found[-1]
    pairs = list(zip(found[::2], found[1::2], strict=True))
    if all(abs(closer) < 1e-15 and abs(closer) <= abs(close) for close, closer in pairs):
        return mp.zero
    growing = all(abs(closer) > 1e15 and abs(closer) > 100 * abs(close) for close, closer in pairs)
    if growing and len({mp.sign(value) for value in found}) == 1:
        return mp.sign(found[0]) * mp.inf
    raise NotEvaluableError("The values near the point do not settle.")
