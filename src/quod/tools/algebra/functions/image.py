"""The set of values that a function of one real variable takes."""

from dataclasses import dataclass
from itertools import pairwise

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.notation.tree import Node
from quod.tools.algebra import constants
from quod.tools.algebra.equations.atoms import Atom, Clause, restrictions
from quod.tools.algebra.equations.line import assembled, between, period_of, solve_line
from quod.tools.algebra.equations.zeros import Finder
from quod.tools.algebra.symbols import Symbols, at, signed
from quod.tools.algebra.values import Periodic, ends, pieces, position, union

_JUMPS = (sp.floor, sp.ceiling, sp.Mod, sp.frac)


@dataclass
class Image:
    values: sp.Set
    reached: dict[sp.Expr, sp.Expr]  # each turning point or closed end, and the value there


def domain_of(tree: Node, clauses: list[Clause], x: sp.Symbol) -> sp.Set | Periodic:
    needs = restrictions(tree, Symbols())
    defined = Atom(signed(Symbols().convert(tree)), "edge")
    piecewise = [defined] if defined.value.has(sp.Piecewise) else []
    return solve_line([[*needs, *piecewise, *clause] for clause in clauses], x).value


def image(tree: Node, clauses: list[Clause], x: sp.Symbol) -> Image:
    f = Symbols().convert(tree)
    if f.has(*_JUMPS):
        raise UnsolvedError("Quod does not find the range of a function with floors or remainders.")
    return image_on(f, one_period(f, domain_of(tree, clauses, x), x), x)


def one_period(f: sp.Expr, domain: sp.Set | Periodic, x: sp.Symbol) -> sp.Set:
    period = period_of(f, x)
    if not isinstance(domain, Periodic):
        endless = period is not None and domain in (sp.S.Reals, sp.Interval(-sp.oo, sp.oo))
        return sp.Interval(0, period) if endless else domain
    if period is None or not (ratio := period / domain.period).is_Rational:
        raise UnsolvedError("The domain has infinitely many pieces. Give an interval.")
    shifts = [k * (domain.direction or 1) * domain.period for k in range(ratio.p)]
    moved = [
        sp.Interval(p.start + s, p.end + s, p.left_open, p.right_open)
        if p.is_Interval
        else sp.FiniteSet(p.args[0] + s)
        for p in pieces(domain.base)
        for s in shifts
    ]
    return union(moved)


def turning_points(f: sp.Expr, x: sp.Symbol, piece: sp.Interval) -> list[sp.Expr]:
    """Every point inside the piece where the slope may vanish or fail to exist, in order."""
    smooth = signed(f.diff(x)).replace(sp.DiracDelta, lambda *_: sp.S.Zero)
    corners = [part.args[0] for part in f.atoms(sp.Abs, sp.sign)]
    corners += [power.base for power in f.atoms(sp.Pow) if not power.exp.is_Integer]
    corners += [test.lhs - test.rhs for test in f.atoms(sp.Rel)]
    corners += [a - b for part in f.atoms(sp.Max, sp.Min) for a in part.args for b in part.args]
    finder = Finder(x, piece.start, piece.end)
    slope = smooth.rewrite(sp.Piecewise) if smooth.has(sp.Heaviside) else smooth
    found = [
        root
        for g in (slope, *corners)
        for root in finder.zeros(g)
        if constants.sign(root) is not None
    ]
    inside = [
        r for r in found if constants.sign(r - piece.start) == 1 == constants.sign(piece.end - r)
    ]
    return sorted(map(constants.tidy, constants.distinct(inside)), key=position)


def image_on(f: sp.Expr, domain: sp.Set, x: sp.Symbol) -> Image:
    """Between turning points the function is monotonic, so its values fill an interval."""
    reached: dict[sp.Expr, sp.Expr] = {}
    spans = []
    for piece in pieces(domain):
        cuts = turning_points(f, x, piece) if piece.is_Interval else []
        low, high = ends(piece)
        closed = [
            end
            for end, side in ((low, "left_open"), (high, "right_open"))
            if not getattr(piece, side, False)
        ]
        reached |= {point: constants.tidy(at(f, {x: point})) for point in [*closed, *cuts]}
        for a, b in pairwise([low, *cuts, high]) if piece.is_Interval else ():
            middle = between(a, b)
            local = smooth_branch(f, x, middle)
            limits = [_approach(local, x, a, "+"), _approach(local, x, b, "-")]
            if limits[0] == limits[1] or constants.sign(limits[0] - limits[1]) == 0:
                reached[middle] = constants.tidy(at(f, {x: middle}))
            else:
                spans.append((min(limits, key=position), max(limits, key=position), False))
    reached = {
        point: value for point, value in reached.items() if constants.sign(value) is not None
    }
    return Image(_merged([*spans, *((value, value, True) for value in reached.values())]), reached)


def smooth_branch(f: sp.Expr, x: sp.Symbol, inside: sp.Expr) -> sp.Expr:
    """The one formula, free of cases, bars and steps, that holds around a point."""

    def there(value: sp.Basic) -> sp.Basic:
        return value.xreplace({x: inside})

    def local(part: sp.Expr) -> sp.Expr:
        if isinstance(part, sp.Piecewise):
            return next((value for value, test in part.args if there(test) == sp.true), sp.nan)
        if isinstance(part, sp.Max | sp.Min):
            pick = max if isinstance(part, sp.Max) else min
            return pick(part.args, key=lambda value: position(there(value)))
        if isinstance(part, sp.Abs):
            side = constants.sign(there(part.args[0]))
            return part.args[0] * side if side else part
        return there(part)

    kinds = (sp.Piecewise, sp.Max, sp.Min, sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Heaviside)
    return signed(f).replace(lambda p: isinstance(p, kinds) and p.has(x), local, simultaneous=False)


def _approach(f: sp.Expr, x: sp.Symbol, point: sp.Expr, side: str) -> sp.Expr:
    value = f.xreplace({x: point}) if point.is_finite else sp.nan
    if constants.sign(value) is None or not value.is_finite:
        value = sp.limit(f, x, point, side)
    if constants.sign(value) is None:
        raise UnsolvedError(f"The function has no limit as {x} nears the end of its domain.")
    return constants.tidy(value)


def _merged(spans: list[tuple[sp.Expr, sp.Expr, bool]]) -> sp.Set:
    """Each span is an open interval, or a single point, which is closed."""

    def order(a: sp.Expr, b: sp.Expr) -> int:
        return 0 if a == b else constants.sign(a - b) or 0

    levels = sorted(
        constants.distinct([e for s in spans for e in s[:2] if e.is_finite]), key=position
    )
    edges = [-sp.oo, *levels, sp.oo]
    stretches = [
        any(order(low, a) <= 0 <= order(high, b) for low, high, _ in spans)
        for a, b in pairwise(edges)
    ]
    covered = [
        any(
            order(low, v) == 0 if point else order(low, v) < 0 < order(high, v)
            for low, high, point in spans
        )
        for v in levels
    ]
    return assembled(edges, stretches, covered)
