"""Checks an infinite series or product numerically."""

from itertools import accumulate, islice, pairwise
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import LimitError
from quod.core.result import Check
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import Evaluator, inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, call, free_symbols
from quod.tools.algebra.checks import divergence, points
from quod.tools.algebra.checks.divergence import Curve
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt

_METHOD = "numeric summation"
_DIGITS = 45
_TOLERANCE = 1e-11
_MOST_TERMS = 1500
_SAMPLES = 3
_SECONDS = 20.0


def check_series(series: Node, claim: sp.Expr | str, conditions: Conditions) -> Check:
    """The upper bound is oo. A claim that is text says that it diverges."""
    names, agreed = free_symbols(series), 0
    if isinstance(claim, str) or claim.is_infinite:
        return _check_divergence(series, claim)
    for point in islice(points.samples(names, conditions, [series]), 4 * _SAMPLES if names else 1):
        if (total := _total(series, point)) is None:
            if names and converges(_term(series), series.args[1].text, point) is False:
                return Check(_METHOD, "failed", f"With {points.described(point)}, it diverges.")
            continue
        claimed = points.defined_value(from_sympy(claim), point, real=False)
        if claimed is None or not _agree(total, inexact(claimed)):
            where = f"With {points.described(point)}, it" if point else "It"
            return Check(_METHOD, "failed", f"{where} settles on {points.shown(total)}.")
        if (agreed := agreed + 1) == (_SAMPLES if names else 1):
            return Check(_METHOD, "passed", "The terms come to the same, to 11 digits.", True)
    if not names and _check_divergence(series, "diverges").status == "passed":
        return Check(_METHOD, "failed", "The series diverges.")
    return Check(_METHOD, "inconclusive", "The terms do not settle on a value quickly enough.")


def converges(term: Node, counter: str, point: points.Point | None = None) -> bool | None:
    """What the terms extremely far out say of the series; None if they say nothing."""
    curve = divergence.curve_of(term, counter, point or {})
    if (tail := divergence.tail(curve, mp.inf)) != "unknown":
        return tail == "finite"
    if divergence.terms_persist(curve):
        return False
    return True if divergence.alternates_to_zero(curve) else None


def _agree(one: Any, other: Any) -> bool:
    return points.close(one, other, _TOLERANCE)


def _term(series: Node) -> Node:
    """A product is the exponential of a sum of logarithms."""
    return series.args[0] if series.head == "sum" else call("ln", series.args[0])


def _check_divergence(series: Node, claim: sp.Expr | str) -> Check:
    if not free_symbols(series):
        curve = divergence.curve_of(_term(series), series.args[1].text, {})
        tail = divergence.tail(curve, mp.inf)
        if series.head == "product" and tail == "-oo":
            return Check(_METHOD, "failed", "The product tends to 0.")
        if tail in ("+oo", "-oo"):
            fits = isinstance(claim, str) or (claim == sp.oo) == (tail == "+oo")
            fault = None if fits else "It grows in the other direction."
            return points.verdict("comparison", fault, "Far out, the terms outweigh 1/(n ln n).")
        if isinstance(claim, str) and divergence.terms_persist(curve):
            return Check("comparison", "passed", "Far out, the terms do not tend to 0.", True)
        if tail == "finite":
            return Check("comparison", "failed", "The terms shrink fast enough to converge.")
        if (total := _total(series, {})) is not None:
            return Check(_METHOD, "failed", f"It settles on {points.shown(total)}.")
    return Check("comparison", "inconclusive", "The terms far out show nothing either way.")


def _total(series: Node, point: points.Point) -> Any:
    """None unless the terms surely add up to something, and a method finds it twice."""
    term, counter, first = _term(series), series.args[1].text, series.args[2]

    def curve(k: Any) -> Any:
        return inexact(Evaluator(real=False).value(term, {**point, counter: mp.mpf(k)}))

    def find() -> Any:
        start = int(points.value_at(first, point))
        for method in (_directly, _by_averaging, _by_integral):
            if (total := method(curve, start)) is not None:
                return total if series.head == "sum" else mp.exp(total)
        return None

    try:
        with mp.workdps(_DIGITS):
            return attempt(find, _SECONDS)
    except (NotEvaluableError, UndefinedError, LimitError):
        return None


def _directly(curve: Curve, start: int) -> Any:
    """For terms that shrink as fast as a geometric series."""
    total, largest, quiet = mp.zero, mp.zero, 0
    if abs(curve(start + _MOST_TERMS)) > max(abs(curve(start + k)) for k in range(300)) * 1e-18:
        return None
    for k in range(start, start + _MOST_TERMS):
        total += (term := curve(k))
        largest = max(largest, abs(term))
        quiet = quiet + 1 if abs(term) < 1e-17 * abs(total) or abs(term) < 1e-40 * largest else 0
        if quiet == 30:
            return total if largest < 1e25 * abs(total) else mp.zero if largest < 1e6 else None
    return None


def _by_averaging(curve: Curve, start: int) -> Any:
    """For alternating terms, averaging neighbouring partial sums again and again."""
    terms = [curve(k) for k in range(start, start + 160)]
    if not all(isinstance(a * b, mp.mpf) and a * b < 0 for a, b in pairwise(terms[80:])):
        return None
    if divergence.terms_persist(curve):
        return None
    sums = list(accumulate(terms))[80:]
    while len(sums) > 20:
        sums = [(a + b) / 2 for a, b in pairwise(sums)]
    return sums[-1] if _agree(sums[0], sums[-1]) else None


def _by_integral(curve: Curve, start: int) -> Any:
    """For smooth terms, the Euler-Maclaurin formula."""
    if divergence.tail(curve, mp.inf) != "finite":
        return None
    totals = []
    for stop in (max(start, 0) + 80, max(start, 0) + 131):
        rest = _beyond(curve, stop)
        if rest is None:
            return None
        ends = curve(stop) / 2 - mp.diff(curve, stop) / 12 + mp.diff(curve, stop, 3) / 720
        totals.append(mp.fsum(map(curve, range(start, stop))) + rest + ends)
    return totals[1] if _agree(*totals) else None


def _beyond(curve: Curve, stop: int) -> Any:
    """The integral from `stop` on. With x = stop * e^t, a power of x decays exponentially."""

    def stretched(t: Any) -> Any:
        return curve(stop * mp.exp(t)) * stop * mp.exp(t) if t < 1e25 else mp.zero

    value, error = mp.quad(stretched, [0, 10, mp.inf], error=True, maxdegree=5)
    return value if error < 1e-14 * (abs(value) + abs(curve(stop))) else None
