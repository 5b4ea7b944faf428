"""Finds every real point at which an expression in one variable may vanish.

The list may hold points that are not zeros; the caller tests each. Where an expression vanishes
on a whole interval, the list holds that interval's ends.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import sympy as sp
from sympy.solvers.solvers import unrad

from quod.tools.algebra import constants
from quod.tools.algebra.constants import sign
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.equations import searching
from quod.tools.algebra.equations.roots import real_roots
from quod.tools.algebra.waves import COSINE, SINE, WAVES, in_sine_and_cosine

MAX_POINTS = 3000
STAIR_REACH = 60  # floors and ceilings are followed this many steps either side of a crossing

_INVERSES = {sp.exp: sp.log, sp.log: sp.exp, sp.asin: sp.sin, sp.acos: sp.cos, sp.atan: sp.tan}
_INVERSES |= {sp.sinh: sp.asinh, sp.tanh: sp.atanh, sp.asinh: sp.sinh, sp.acosh: sp.cosh}
_INVERSES |= {sp.atanh: sp.tanh, sp.cosh: sp.acosh, sp.acot: sp.cot}
_KINKS = (sp.Abs, sp.sign, sp.Max, sp.Min, sp.Piecewise)


@dataclass
class Finder:
    """Zeros within a window. `searched` is set once a method is used that may miss some."""

    x: sp.Symbol
    low: sp.Expr = -sp.oo
    high: sp.Expr = sp.oo
    numeric: bool = False  # go straight to the numeric search
    searched: bool = False

    def zeros(self, f: sp.Expr) -> list[sp.Expr]:
        x = self.x
        if not f.has(x) or constants.is_undefined(f):
            return []
        if f.is_polynomial(x) and not (f.is_Mul or f.is_Pow):
            return real_roots(f, x)
        if f.is_Mul:
            return [root for factor in f.args for root in self.zeros(factor)]
        if flipping := [p for p in f.atoms(sp.Pow) if p.base.is_negative and p.exp.has(x)]:
            return self._negative_base(f, flipping[0])
        if f.is_Pow or isinstance(f, sp.exp):
            return self.zeros(f.as_base_exp()[0])
        if f.is_rational_function(x):
            return real_roots(sp.together(f).as_numer_denom()[0], x)
        methods = [self._kinks, self._stairs, self._one_inner, self._waves, self._logarithms]
        methods += [self._exponentials, self._radicals, self._factors]
        for method in () if self.numeric else methods:
            if (found := method(f)) is not None:
                return found + self._odd_powers(f)
        self.searched = True
        return searching.search(f, x, self.low, self.high) + self._odd_powers(f)

    def _negative_base(self, f: sp.Expr, power: sp.Expr) -> list[sp.Expr]:
        """Wherever (-2)^x is real, it is 2^x or its negative."""
        self.searched = True
        size = (-power.base) ** power.exp
        return [root for side in (1, -1) for root in self.zeros(f.xreplace({power: side * size}))]

    def _odd_powers(self, f: sp.Expr) -> list[sp.Expr]:
        """A variable base may be -1, 0 or 1, or negative under a whole exponent."""
        found = []
        for power in f.atoms(sp.Pow):
            if power.base.has(self.x) and power.exp.has(self.x):
                found += [root for k in (-1, 0, 1) for root in self.zeros(power.base - k)]
                found += [root for k in range(-8, 9) for root in self.zeros(power.exp - k)]
        return found

    def _kinks(self, f: sp.Expr) -> list[sp.Expr] | None:
        kinks = sorted((k for k in f.atoms(*_KINKS) if k.has(self.x)), key=sp.default_sort_key)
        if not kinks:
            return None
        kink = min(kinks, key=lambda k: k.count_ops())
        if isinstance(kink, sp.Piecewise):
            branches = [value for value, _ in kink.args]
            edges = [r.lhs - r.rhs for _, test in kink.args for r in test.atoms(sp.Rel)]
        elif isinstance(kink, sp.Max | sp.Min):
            branches = list(kink.args)
            edges = [a - b for k, a in enumerate(kink.args) for b in kink.args[:k]]
        else:
            size = kink.args[0] if isinstance(kink, sp.Abs) else sp.S.One
            branches, edges = [size, -size], [kink.args[0]]
        if len(kinks) > 4 and all(
            isinstance(k, sp.Abs) and len(k.atoms(*_KINKS)) == 1 for k in kinks
        ):
            return self._between_kinks(f, kinks)
        cases = edges + [f.xreplace({kink: branch}) for branch in branches]
        return [root for case in cases for root in self.zeros(case)]

    def _between_kinks(self, f: sp.Expr, kinks: list[sp.Expr]) -> list[sp.Expr]:
        """Many absolute values: visit the stretches between their corners, not every sign."""
        corners = sorted({root for kink in kinks for root in self.zeros(kink.args[0])}, key=float)
        found = list(corners)
        for inside in _between(corners):
            signs = {k: k.args[0] * (sign(k.args[0].subs(self.x, inside)) or 0) for k in kinks}
            found += self.zeros(f.xreplace(signs))
        return found

    def _stairs(self, f: sp.Expr) -> list[sp.Expr] | None:
        x, kinds = self.x, (sp.floor, sp.ceiling, sp.frac)
        stairs = [stair for stair in f.atoms(*kinds) if stair.has(x)]
        if not stairs:
            return None
        self.searched = True
        f = f.replace(sp.frac, lambda u: u - sp.floor(u))
        stairs = [stair for stair in f.atoms(*kinds) if stair.has(x)]
        stair = min(stairs, key=lambda s: (s.count_ops(), sp.default_sort_key(s)))
        smooth = f.replace(sp.floor, lambda u: u).replace(sp.ceiling, lambda u: u)
        centres = [stair.args[0].subs(x, root) for root in self.zeros(smooth)]
        heights = {int(centre) for centre in centres if sign(centre) is not None} | {0}
        reach = STAIR_REACH // len(stairs) ** 2
        levels = {height + step for height in heights for step in range(-reach, reach + 1)}
        corners = {root for k in levels for root in self.zeros(stair.args[0] - k)}
        for other in stairs:
            if other != stair and not other.has(stair):
                spread = [other.args[0].subs(x, corner) for corner in corners]
                whole = {
                    int(v) + k for v in spread if sign(v) is not None for k in (-2, -1, 0, 1, 2)
                }
                corners |= {root for k in whole for root in self.zeros(other.args[0] - k)}
        if len(corners) > MAX_POINTS:
            return None
        found = sorted(corners, key=float)
        flats = {f.xreplace({s: s.subs(x, at) for s in stairs}) for at in _between(found)}
        return found + [root for flat in flats for root in self.zeros(flat)]

    def _one_inner(self, f: sp.Expr) -> list[sp.Expr] | None:
        """The variable occurs only inside one function, which is then undone."""
        u = sp.Dummy("u", real=True)
        inners = {part for part in f.atoms(sp.Function, sp.Pow) if _is_inner(part, self.x)}
        for inner in sorted(
            inners, key=lambda part: (-part.count_ops(), sp.default_sort_key(part))
        ):
            outer = f.xreplace({inner: u})
            if outer.has(self.x) or not _can_undo(inner, self.x):
                continue
            levels = Finder(u)
            found = []
            for level in levels.zeros(outer):
                argument, targets = self._undo(inner, constants.tidy(level))
                found += [
                    r for t in targets if sign(t) is not None for r in self.zeros(argument - t)
                ]
            self.searched |= levels.searched
            return found
        return None

    def _undo(self, inner: sp.Expr, level: sp.Expr) -> tuple[sp.Expr, list[sp.Expr]]:
        if inner.is_Pow and inner.exp.has(self.x):
            return inner.exp, [sp.log(level) / sp.log(inner.base)]
        if inner.is_Pow:
            size = abs(level) ** (1 / inner.exp)
            return inner.base, [size, -size]
        argument = inner.args[0]
        if inner.func in _INVERSES:
            target = _INVERSES[inner.func](level)
            return argument, [target, -target] if inner.func is sp.cosh else [target]
        if inner.func in (sp.sec, sp.csc):
            level = 1 / level
        if inner.func in (sp.tan, sp.cot):
            angle = sp.atan(level) if inner.func is sp.tan else sp.pi / 2 - sp.atan(level)
            return argument, self._turns(argument, [angle, angle + sp.pi])
        if inner.func in (sp.sin, sp.csc):
            return argument, self._turns(argument, [sp.asin(level), sp.pi - sp.asin(level)])
        return argument, self._turns(argument, [sp.acos(level), -sp.acos(level)])

    def _turns(self, argument: sp.Expr, angles: list[sp.Expr]) -> list[sp.Expr]:
        """The angles, moved by each whole turn that the argument can reach in the window."""
        angles = [constants.tidy(angle) for angle in angles if sign(angle) is not None]
        if not angles:
            return []
        self.searched |= bool(argument.diff(self.x).has(self.x))
        low, high = searching.extent(argument, self.x, self.low, self.high)
        if not high - low < MAX_POINTS * math.pi:
            raise NotImplementedError("There are too many solutions to list.")
        turns = range(math.floor(low / math.tau) - 1, math.ceil(high / math.tau) + 2)
        return [
            angle + 2 * sp.pi * turn
            for angle in angles
            for turn in turns
            if low - 0.5 < float(angle) + math.tau * turn < high + 0.5
        ]

    def _waves(self, f: sp.Expr) -> list[sp.Expr] | None:
        written = in_sine_and_cosine(f, self.x) if f.has(*WAVES) else None
        if not written or written[0].has(self.x):
            return None
        top, angle = sp.together(written[0]).as_numer_denom()[0], written[1]
        if not top.is_polynomial(SINE, COSINE):
            return None
        t = sp.Dummy("t", real=True)
        angles = []
        for factor, _ in sp.factor_list(top, SINE, COSINE)[1]:
            for kept, lost, arc in ((SINE, COSINE, sp.asin), (COSINE, SINE, sp.acos)):
                reduced = sp.rem(sp.expand(factor), SINE**2 + COSINE**2 - 1, lost)
                if not reduced.has(lost):
                    arcs = [arc(root) for root in real_roots(reduced, kept)]
                    angles += arcs + [sp.pi - a if kept == SINE else -a for a in arcs]
                    break
            else:
                if sp.Poly(factor, SINE, COSINE).is_homogeneous:
                    arcs = [sp.atan(r) for r in real_roots(factor.xreplace({COSINE: 1}), SINE)]
                    angles += [*arcs, *(a + sp.pi for a in arcs), sp.pi / 2, -sp.pi / 2]
                    continue
                halves = {SINE: 2 * t / (1 + t**2), COSINE: (1 - t**2) / (1 + t**2)}
                in_t = sp.together(factor.xreplace(halves)).as_numer_denom()[0]
                angles += [sp.pi, *(2 * sp.atan(root) for root in real_roots(in_t, t))]
        angles = [_as_fraction_of_pi(a) for a in angles]
        return [
            root for target in self._turns(angle, angles) for root in self.zeros(angle - target)
        ]

    def _logarithms(self, f: sp.Expr) -> list[sp.Expr] | None:
        x = self.x
        logs = sorted((g for g in f.atoms(sp.log) if g.has(x)), key=sp.default_sort_key)
        if len(logs) < 2:
            return None
        marks = {g: sp.Dummy() for g in logs}
        linear = f.xreplace(marks)
        weights = [linear.diff(mark) for mark in marks.values()]
        plain = not linear.has(x) and all(weight.is_number for weight in weights)
        if plain and (multiples := _multiples(weights)):
            unit, counts = multiples
            rest = linear.xreplace(dict.fromkeys(marks.values(), 0))
            product = sp.Mul(*(g.args[0] ** k for g, k in zip(logs, counts, strict=True)))
            return self.zeros(product - constants.tidy(sp.exp(sp.expand(-rest / unit))))
        size = sp.Dummy(positive=True)
        halves = [sp.expand_log(f.xreplace({x: side * size})) for side in (1, -1)]
        if all(half.atoms(sp.log) - {sp.log(size)} == _constant_logs(half) for half in halves):
            finder = Finder(size)
            found = finder.zeros(halves[0])
            found += [] if halves[1].has(sp.I) else [-root for root in finder.zeros(halves[1])]
            self.searched |= finder.searched
            return found
        return None

    def _exponentials(self, f: sp.Expr) -> list[sp.Expr] | None:
        x = self.x
        f = f.rewrite((sp.sinh, sp.cosh, sp.tanh), sp.exp)
        if not any(p.as_base_exp()[1].has(x) for p in f.atoms(sp.Pow, sp.exp)):
            return None
        top = sp.together(f).as_numer_denom()[0] if f.as_numer_denom()[1].atoms(sp.Add) else f
        terms = sp.Add.make_args(sp.expand(top, power_base=True, log=False))
        if len(terms) == 1:
            return self.zeros(terms[0])
        rates = [sp.powsimp(term.diff(x) / term) for term in terms]
        if not any(rate.has(x) for rate in rates):
            gaps = [rate - min(rates, key=float) for rate in rates]
            if multiples := _multiples(gaps):
                u = sp.Dummy(real=True)
                sizes = [
                    term.subs(x, 0) * u**k for term, k in zip(terms, multiples[1], strict=True)
                ]
                levels = [root for root in real_roots(sp.Add(*sizes), u) if sign(root) == 1]
                return [sp.log(level) / multiples[0] for level in levels]
        if len(f.args) == 2 and f.is_Add:
            sides = [_logarithm_of_size(term) for term in f.args]
            gap = sides[0] - sides[1]
            if gap.is_rational_function(x) or not gap.xreplace({sp.log(x): 1 / sp.Dummy()}).has(x):
                return self.zeros(gap)
        return None

    def _radicals(self, f: sp.Expr) -> list[sp.Expr] | None:
        if not f.is_algebraic_expr(self.x):
            return None
        cleared = attempt(lambda: unrad(f, self.x), 5)
        if not cleared:
            return None
        polynomial, change = cleared
        if not change:
            return real_roots(polynomial, self.x) if polynomial != 0 else None
        u, relation = change
        levels = real_roots(polynomial, u)
        return [root for level in levels for root in self.zeros(relation.subs(u, level))]

    def _factors(self, f: sp.Expr) -> list[sp.Expr] | None:
        top = attempt(lambda: sp.factor(f).as_numer_denom()[0], 2)
        if top is None:
            return None
        factors = [factor for factor in sp.Mul.make_args(top) if factor.has(self.x)]
        if len(factors) > 1 and all(g.count_ops() < f.count_ops() for g in factors):
            return [root for factor in factors for root in self.zeros(factor)]
        return None


def _is_inner(part: sp.Expr, x: sp.Symbol) -> bool:
    return bool(part.has(x)) and not (part.is_Pow and part.exp.is_Integer)


def _can_undo(inner: sp.Expr, x: sp.Symbol) -> bool:
    if inner.is_Pow:
        return not inner.exp.has(x) or (not inner.base.has(x) and sign(inner.base) == 1)
    return inner.func in _INVERSES or inner.func in WAVES


def _multiples(values: list[sp.Expr]) -> tuple[sp.Expr, list[sp.Expr]] | None:
    """A unit of which all the values are small whole multiples, and those multiples."""
    first = next((value for value in values if sign(value)), None)
    if first is None:
        return None
    ratios = [constants.tidy(value / first) for value in values]
    if not all(ratio.is_Rational for ratio in ratios):
        return None
    unit = sp.gcd_list([abs(ratio) for ratio in ratios])
    counts = [ratio / unit for ratio in ratios]
    return (first * unit, counts) if max(map(abs, counts)) <= 100 else None


def _logarithm_of_size(term: sp.Expr) -> sp.Expr:
    powers = (factor.as_base_exp() for factor in sp.Mul.make_args(term))
    return sp.Add(
        *(power * sp.log(abs(base) if base.is_number else base) for base, power in powers)
    )


def _constant_logs(f: sp.Expr) -> set[sp.Expr]:
    return {logarithm for logarithm in f.atoms(sp.log) if logarithm.is_number}


def _as_fraction_of_pi(angle: sp.Expr) -> sp.Expr:
    """An angle from a decimal root may be a plain fraction of pi, such as pi/7."""
    if angle.has(sp.Float) and sign(angle) is not None:
        known = constants.guess(angle.evalf(45))
        if known is not None and (known / sp.pi).is_Rational:
            return known
    return angle


def _between(points: list[sp.Expr]) -> list[sp.Expr]:
    if not points:
        return [sp.S.Zero]
    middles = [(a + b) / 2 for a, b in pairwise(points)]
    return [points[0] - 1, *middles, points[-1] + 1]
