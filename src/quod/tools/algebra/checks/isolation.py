"""Covers the real line with stretches on which an expression surely keeps one sign.

What is left over are tiny cells, each around a zero, a pole or an end of the domain.
"""

import heapq
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy as sp
from mpmath import iv, mp

from quod.notation import NotEvaluableError
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node
from quod.tools.algebra.checks.intervals import NowhereDefinedError, enclose, lower, sign_of, upper
from quod.tools.algebra.effort import attempt

RESOLUTION = 1e-7  # relative
MAX_CELLS = 1200
_FARTHEST = 1e30
_TAIL_STARTS = 4
_MOST_DERIVATIVES = 5


@dataclass
class Isolation:
    tree: Node
    cells: list[tuple[Any, Any]] = field(default_factory=list)
    reach: Any = mp.inf  # nothing is known of points farther from zero than this

    def run(self, low: Any, high: Any) -> "Isolation":
        """The nearest stretches go first, so that running out of effort still proves something."""
        waiting = [(mp.zero, low, high)]
        for _ in range(MAX_CELLS):
            if not waiting or waiting[0][0] > _FARTHEST:
                break
            _, a, b = heapq.heappop(waiting)
            if not self._settled(a, b):
                middle = _middle(a, b)
                for left, right in ((a, middle), (middle, b)):
                    heapq.heappush(waiting, (max(left, -right, 0), left, right))
        self.reach = waiting[0][0] if waiting else mp.inf
        return self

    def _settled(self, a: Any, b: Any) -> bool:
        try:
            bounds = enclose(self.tree, a, b)
        except NowhereDefinedError:
            return True
        smooth = bounds.slope is not None
        if smooth and (sign_of(bounds.value) or lower(bounds.value) == upper(bounds.value)):
            return True
        if mp.isinf(a) or mp.isinf(b):
            return max(a, -b) >= _TAIL_STARTS and self._tail_is_clear(a, b)
        if b - a <= RESOLUTION * max(1, abs(a), abs(b)):
            self.cells.append((a, b))
            return True
        if not smooth:
            return False
        if lower(bounds.slope) >= 0 or upper(bounds.slope) <= 0:
            left, right = self._sign_at(a), self._sign_at(b)
            if left * right < 0:
                self._close_in(a, b, left)
            return left * right != 0
        middle = (a + b) / 2
        spread = bounds.slope * (iv.mpf([a, b]) - middle)
        return sign_of(enclose(self.tree, middle, middle).value + spread) != 0

    def _sign_at(self, point: Any) -> int:
        return sign_of(enclose(self.tree, point, point).value)

    def _close_in(self, a: Any, b: Any, left: int) -> None:
        """A monotonic stretch crosses zero once."""
        while b - a > RESOLUTION * max(1, abs(a), abs(b)):
            middle = _middle(a, b)
            a, b = (middle, b) if self._sign_at(middle) == left else (a, middle)
        self.cells.append((a, b))

    def _tail_is_clear(self, a: Any, b: Any) -> bool:
        """No zero lies ahead if some derivative, and all before it, point away from zero."""
        start, step = (a, 1) if b == mp.inf else (b, -1)
        for derivatives in self._other_forms:
            try:
                side = sign_of(enclose(derivatives[0], start, start).value)
                for order, tree in enumerate(derivatives):
                    away = side * step**order
                    if not side or sign_of(enclose(tree, start, start).value) != away:
                        break
                    bounds = enclose(tree, a, b)
                    if bounds.slope is None:
                        break
                    if lower(bounds.value * away) > 0 or lower(bounds.slope * away * step) >= 0:
                        return True
            except (NowhereDefinedError, NotEvaluableError):
                continue
        return False

    @cached_property
    def _other_forms(self) -> list[list[Node]]:
        """Expressions with the same zeros, in which infinities do not cancel; and derivatives."""
        return attempt(lambda: _other_forms(to_sympy(self.tree, signed_roots=True)), 2) or []


def _other_forms(f: sp.Expr) -> list[list[Node]]:
    (x,) = f.free_symbols
    top = sp.together(f).as_numer_denom()[0]
    flat = sp.expand(top, log=False)
    terms = sp.Add.make_args(flat)
    forms = [sp.Add(*(_one_exponential(term / one) for term in terms)) for one in terms[:6]]
    if f.has(sp.log):
        merged = sp.logcombine(flat, force=True)
        forms.append(
            merged.replace(sp.log, lambda u: sp.log(attempt(lambda: sp.apart(u, x), 1) or u))
        )
    if top.is_Mul and len(moving := [g for g in top.args if not g.is_positive and g.has(x)]) == 1:
        forms += moving
    chains = [[form] for form in forms] + [[flat.diff(x, k) for k in range(_MOST_DERIVATIVES)]]
    return [
        [from_sympy(f) for f in chain if not f.has(sp.DiracDelta, sp.Derivative)]
        for chain in chains
    ]


def _one_exponential(term: sp.Expr) -> sp.Expr:
    powers = {f: f.as_base_exp() for f in sp.Mul.make_args(term)}
    growing = {f: p * sp.log(b) for f, (b, p) in powers.items() if p.free_symbols and b.is_number}
    exponent = sp.collect(sp.expand(sp.Add(*growing.values())), list(term.free_symbols))
    return sp.Mul(*(f for f in powers if f not in growing)) * sp.exp(exponent, evaluate=not growing)


def _middle(a: Any, b: Any) -> Any:
    """Off centre, so that cuts do not land on round numbers; geometric for a long stretch."""
    if a < -1 and b > 1:
        return mp.mpf("0.0137")
    if b <= 1 and a < -4 * max(abs(b), 1):
        return -_middle(-b, -a)
    if b == mp.inf:
        return max(a, 1) ** 1.5 * mp.mpf("2.03")
    if b > 4 * max(abs(a), 1):
        return mp.sqrt(max(a, 1) * b)
    return a + (b - a) * mp.mpf("0.4913")
