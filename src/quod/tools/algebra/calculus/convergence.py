"""Whether a series converges, and where a power series does."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols, substitute
from quod.tools.algebra import constants
from quod.tools.algebra.calculus.closed_forms import (
    DIVERGES,
    ratio_limit,
    refuse_poles,
    why_divergent,
)
from quod.tools.algebra.checks import points, summing
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.symbols import Symbols, real
from quod.tools.algebra.values import ends, pieces
from quod.tools.algebra.waves import WAVES

CONVERGES = "converges"
_COUNTERS = ("n", "k", "m", "j")
_FAR = sp.Integer(1000)
_SAFE_START = sp.Integer(10)  # the first few terms do not matter, and ln(1) may be a divisor


@dataclass
class Convergence:
    what: str  # convergence, radius or interval
    term: Node
    counter: str
    variable: str | None
    start: Node | None

    @classmethod
    def read(cls, parts: Parts) -> "Convergence | None":
        term, start, what = parts.body, None, parts.verb.split()[0]
        counter = next((name for name in _COUNTERS if name in free_symbols(term)), None)
        if term.head == "sum" and term.args[3].text == "oo" and not free_symbols(term.args[2]):
            term, counter, start = term.args[0], term.args[1].text, term.args[2]
        others = [name for name in free_symbols(term) if name != counter]
        if counter is None or len(others) > 1 or (what != "convergence" and not others):
            return None
        what = "interval" if others and what == "convergence" else what
        return cls(what, term, counter, others[0] if others else None, start)

    def solve(self, context: Context) -> Iterator[Solution]:
        n = sp.Symbol(self.counter, integer=True, positive=True)
        f = Symbols().defined(self.term).xreplace({real(self.counter): n})
        if self.variable is None:
            if self.start is not None:
                refuse_poles(f, n, Symbols().defined(self.start), sp.oo)
            converges, reason = _tested(f, n)
            verdict = CONVERGES if converges else DIVERGES
            yield present(verdict, steps=[say(reason)], method="Apply the tests for a series.")
            return
        region, radius, steps = _interval(f, n, real(self.variable))
        value = radius if self.what == "radius" else region
        yield supported(present(value, steps=steps, method="Apply the ratio test."), region)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        if self.variable is None:
            return [self._behaves(self.term, solution.value == CONVERGES)]
        assert isinstance(solution, Supported)
        region = solution.value if self.what == "interval" else solution.support
        low, high = ends(pieces(region)[0])
        if self.what == "radius" and solution.value != (high - low) / 2:
            return [Check("comparison", "failed", "That is not half the width of the interval.")]
        hair = (high - low) / 10**9 if 0 < high - low < sp.oo else sp.Rational(1, 10**3)
        trials = [end + k * hair for end in (low, high) if end.is_finite for k in (-1, 0, 1)]
        checks = []
        for place in trials or [sp.S(-1000), sp.S(1000)]:
            term = substitute(self.term, {self.variable: from_sympy(place)})
            if (check := self._behaves(term, bool(place in region))).status != "passed":
                check.detail = f"At {self.variable} = {text(place)}: {check.detail}"
                checks.append(check)
        detail = "The terms behave so at each end, just inside it and just outside it."
        return points.together(checks or [Check("comparison", "passed", detail, True)])

    def _behaves(self, term: Node, converges: bool) -> Check:
        found = summing.converges(term, self.counter)
        if found is None:
            return Check("comparison", "inconclusive", "The terms far out show nothing either way.")
        seen = f"Far out, the terms are those of a {'convergent' if found else 'divergent'} series."
        return points.verdict("comparison", None if found == converges else seen, seen)


def _tested(f: sp.Expr, n: sp.Symbol) -> tuple[bool, str]:
    """Whether the series converges, and the test that shows it."""
    f = sp.powsimp(sp.expand_power_base(f))
    signs = [p for p in f.atoms(sp.Pow) if p.base.is_negative and p.exp.has(n)]
    x = sp.Dummy(positive=True)
    size = f.xreplace({p: (-p.base) ** p.exp for p in signs}).xreplace({n: x})
    others = sp.Mul(*(factor for factor in sp.Mul.make_args(f) if factor not in signs))
    plain = not others.has(*signs, sp.floor, sp.ceiling)
    if plain and (ratio := ratio_limit(size, x)) is not None and ratio != 1:
        return bool(
            ratio < 1
        ), f"Ratio test: one term over the last tends to {text(ratio)} in size."
    if reason := why_divergent(f, n, _SAFE_START):
        return False, reason
    waves = [w for w in size.atoms(sp.sin, sp.cos) if sp.limit(w.args[0], x, sp.oo).is_infinite]
    if not plain or (waves and not size.is_polynomial(*waves)):
        raise UnsolvedError("None of Quod's tests decides this series.")
    parts = sp.Add.make_args(sp.expand_mul(size)) if waves else [size]
    bound = sp.Add(*(abs(part.xreplace(dict.fromkeys(waves, 1))) for part in parts))
    power = sp.limit(-sp.log(smooth_branch(bound, x, _FAR)) / sp.log(x), x, sp.oo)
    if constants.sign(power - 1) == 1:
        p = min((1 + power) / 2, sp.S(2))
        return True, f"The sizes end up below {text(n**-p)}, whose series converges."
    flips = sp.Mul(*(sp.S.NegativeOne ** p.exp.xreplace({n: k}) for p in signs for k in (20, 21)))
    if not waves and flips == -1 and sp.limit(size, x, sp.oo) == 0:
        return True, "Alternating series test: the signs alternate, and the sizes fall to 0."
    if not signs and not f.has(*WAVES) and sp.Sum(f, (n, _SAFE_START, sp.oo)).is_convergent():
        return True, "Integral test: the integral of the same formula converges."
    raise UnsolvedError("None of Quod's tests decides this series.")


def _interval(f: sp.Expr, n: sp.Symbol, x: sp.Symbol) -> tuple[sp.Set, sp.Expr, list[Step]]:
    """The terms must be a coefficient times a power of something linear in x."""
    scale, moving = sp.expand_power_base(f, force=True).as_independent(x, as_Add=False)
    base, power = sp.powsimp(moving, force=True).as_base_exp()
    slope, step = base.diff(x), power.diff(n)
    if not (slope.is_number and step.is_Integer and step > 0) or base.has(n):
        raise UnsolvedError(f"Quod needs a power series, with terms such as ({x} - 2)^{n}/{n}.")
    t = sp.Dummy(positive=True)
    signs = {p: (-p.base) ** p.exp for p in scale.atoms(sp.Pow) if p.base.is_negative}
    size = scale.xreplace(signs).xreplace({n: t})
    ratio = ratio_limit(size * 2**t, t)  # the factor makes the test apply to a plain power too
    if ratio is None:
        raise UnsolvedError("The ratio test does not find the radius.")
    centre = -base.subs(x, 0) / slope
    radius = sp.oo if ratio == 0 else constants.tidy((2 / ratio) ** (1 / step) / abs(slope))
    steps = [say("By the ratio test, the radius of convergence is", radius)]
    if radius in (0, sp.oo):
        return sp.FiniteSet(centre) if radius == 0 else sp.Interval(-sp.oo, sp.oo), radius, steps
    edges = [centre - radius, centre + radius]
    tests = [_tested(f.xreplace({x: edge}), n) for edge in edges]
    for edge, (converges, reason) in zip(edges, tests, strict=True):
        verdict = CONVERGES if converges else DIVERGES
        steps.append(say(f"At {x} = {text(edge)} it {verdict}.", children=[say(reason)]))
    return sp.Interval(*edges, not tests[0][0], not tests[1][0]), radius, steps
