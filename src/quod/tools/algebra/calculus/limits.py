"""Limits, from one side or both."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, UndefinedError
from quod.notation.numeric import Evaluator, inexact
from quod.notation.tree import Node, free_symbols, node, symbol, walk
from quod.tools.algebra import constants, figures, provisos
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.guards import guard_powers_at
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols, at, signed

NO_LIMIT = "does not exist"
_SECONDS = 20.0
_COUNTERS = ("n", "k", "m")
_GROWING = ("factorial", "binomial", "gamma")  # too large to write out
_CHEAP_FAR_OUT = {"add", "neg", "mul", "div", "pow", "sqrt", "abs", "ln", "log", "log10", "log2"}
_SIDE_NAMES = {"+": "right", "-": "left"}
_NEAR = sp.Rational(1, 10**25)
_CLOSENESS = (12, 40, 130)  # the check looks this many decimal places from the point


def read(parts: Parts) -> Question | None:
    point = parts.clauses.get("as", parts.clauses.get("at"))
    if point is None or len(parts.flags) > 1:
        raise UnreadableError("A limit needs a point, as in `as x -> 0`.")
    if point.head in ("=", "tuple"):
        return None  # a limit in several variables
    side = "".join("-" if flag.endswith(("left", "below")) else "+" for flag in parts.flags)
    return _limit(parts.body, parts.variable, point, side, parts.conditions)


def from_tree(parts: Parts) -> Question | None:
    body, variable, point = parts.body.args
    return _limit(body, variable.text, point, parts.body.text, parts.conditions)


def _limit(
    tree: Node, variable: str, point: Node, side: str, conditions: Conditions
) -> "Limit | None":
    """`where x > 0` picks the side at 0. Other conditions on the variable are not honoured."""
    for relation in [r for r in conditions.relations if variable in free_symbols(r)]:
        wanted = {">": "+", ">=": "+", "<": "-", "<=": "-"}.get(relation.head)
        if relation.args != (symbol(variable), point) or side not in ("", wanted):
            return None
        side = wanted or side
        conditions.relations.remove(relation)
    whole = conditions.domains.get(variable, "real") != "real"
    if whole and not (variable in _COUNTERS and point.text == "oo"):
        return None
    return Limit(tree, variable, point, side, conditions)


def one_sided(f: sp.Expr, x: sp.Symbol, point: sp.Expr, sides: str) -> dict[str, sp.Expr]:
    """The limit from each of the sides on which f is real."""
    found = {}
    guard_powers_at(f, {x: point})
    for side in sides if point.is_finite is not False else "-" if point == sp.oo else "+":
        local, inward = signed(f), 1 if side == "+" else -1
        if point.is_number and f.free_symbols <= {x}:
            nearby = (
                point + inward * _NEAR if point.is_finite else sp.sign(point) * (10**6 + sp.S.Half)
            )
            if point.is_finite or not f.has(sp.floor, sp.ceiling, sp.sin, sp.cos, sp.tan):
                local = smooth_branch(f, x, nearby) if not _oscillates(f, x, point) else local
            height = attempt(partial(local.evalf, 20, subs={x: nearby}), 1)
            if (
                not f.has(sp.I)
                and height is not None
                and height.is_real is False
                and height.is_finite
            ):
                continue
        value = attempt(partial(sp.limit, local, x, point, side), _SECONDS)
        if (
            value is None
            or value.has(sp.Limit, sp.nan, sp.zoo)
            or (value.has(sp.oo, -sp.oo) and value.free_symbols)
        ):
            letter = min((u.name for u in f.free_symbols - {x}), default="")
            advice = f" A condition such as `where {letter} > 0` may help." if letter else ""
            raise UnsolvedError(f"Quod could not find this limit.{advice}")
        found[side] = value if constants.is_undefined(value) else neat(value)
    return found


def _deciders(f: sp.Expr, x: sp.Symbol, point: sp.Expr) -> Iterator[sp.Expr]:
    """What leads each denominator at the point; were it 0, as a in x/(x + a), the limit differs."""
    for bottom in provisos.denominators(f) if f.free_symbols - {x} else ():
        if point.is_finite is not False:
            yield at(bottom, {x: point})
        elif bottom.is_polynomial(x):
            yield sp.LC(bottom, x)


def _oscillates(f: sp.Expr, x: sp.Symbol, point: sp.Expr) -> bool:
    """Whether a sign or a step may change infinitely often near the point."""
    inners = [part.args[0] for part in f.atoms(sp.sin, sp.cos, sp.tan, sp.floor, sp.ceiling)]
    return any(constants.sign(at(inner, {x: point})) is None for inner in inners)


@dataclass
class Limit:
    tree: Node
    variable: str
    point: Node
    side: str
    conditions: Conditions

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols = Symbols(self.conditions)
        f, point = symbols.defined(self.tree), symbols.defined(self.point)
        x = sp.Symbol(self.variable, real=True)
        f = f.xreplace({symbols[self.variable]: x})
        counting = self.variable in _COUNTERS and point == sp.oo
        if counting and (solution := self._of_sequence(f, x)) is not None:
            yield solution
        sides = one_sided(f, x, point, self.side or "+-")
        if not sides:
            raise UnsolvedError("The function is not real near that point.")
        notes = []
        if len(sides) == 1 and not self.side and point.is_finite:
            notes.append(f"The function is real only to the {_SIDE_NAMES[next(iter(sides))]}.")
        value, *others = sides.values()
        if any(side.has(sp.AccumBounds) for side in sides.values()):
            value, steps = NO_LIMIT, [say("The values keep oscillating.")]
        elif others and others[0] != value and not constants.is_zero(value - others[0]):
            value = NO_LIMIT
            steps = [say(f"From the {_SIDE_NAMES[side]}", limit) for side, limit in sides.items()]
        else:
            steps = _working(f, x, point, value)
            notes += provisos.nonzero([*provisos.denominators(value), *_deciders(f, x, point)])
        figure = figures.plot(text(f), x, [f], [point] if point.is_finite else [])
        yield present(
            value, steps=steps, assumptions=notes, figure=figure, method="Use Gruntz's algorithm."
        )

    def _of_sequence(self, f: sp.Expr, x: sp.Symbol) -> Solution | None:
        """(-1)^n and sin(n pi) mean something else for whole numbers."""
        if not (f.has(sp.sin, sp.cos, sp.tan) or any(p.base.is_negative for p in f.atoms(sp.Pow))):
            return None
        k = sp.Dummy(integer=True, positive=True)
        halves = [sp.powsimp(sp.expand_power_exp(f.xreplace({x: 2 * k + odd}))) for odd in (0, 1)]
        limits = [sp.limit(half, k, sp.oo) for half in halves]
        if any(constants.is_undefined(limit) or limit.has(sp.Limit) for limit in limits):
            return None
        steps = [
            say(f"For {kind} {x}", limit)
            for kind, limit in zip(("even", "odd"), limits, strict=True)
        ]
        value = limits[0] if limits[0] == limits[1] else NO_LIMIT
        return present(
            value, steps=steps, assumptions=[f"{x} is a whole number."], method="Split by parity."
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        return [self.confirm(solution.value)]

    def confirm(self, claim: Any) -> Check:
        names = [
            n for n in free_symbols(node("items", self.tree, self.point)) if n != self.variable
        ]
        checks = []
        for point in islice(points.samples(names, self.conditions), 4 if names else 1):
            try:
                checks.append(self._check_at(point, claim))
            except NotEvaluableError as error:
                checks.append(Check("numeric approach", "inconclusive", str(error)))
        decided = [check for check in checks if check.status != "inconclusive"] or checks
        return min(decided, key=lambda check: (check.status != "failed", check.complete))

    def _check_at(self, values: dict[str, Any], claim: Any) -> Check:
        method = "numeric approach"
        with mp.workdps(1200):
            paths = [path for path in self._paths(values) if None not in path]
            target = (
                None if claim == NO_LIMIT else points.defined_value(tree_of(claim), values, False)
            )
            if not paths and not values:
                return Check(method, "failed", "The function has no real values near the point.")
            if not paths or (claim != NO_LIMIT and target is None):
                return Check(
                    method, "inconclusive", "The function could not be evaluated near the point."
                )
            last = [path[-1] for path in paths]
            if claim == NO_LIMIT:
                apart = any(
                    abs(v - last[0]) > 1e-3 * max(abs(v), abs(last[0]), 1e-20) for v in last
                )
                apart &= not all(abs(v) > 1e20 and mp.sign(v) == mp.sign(last[0]) for v in last)
                return points.verdict(
                    method,
                    None if apart else f"The values near {points.shown(last[0])}.",
                    "Values near the point stay apart.",
                )
            target = inexact(target)
            gaps = [[_distance(value, target) for value in path] for path in paths]
        if all(
            gap[-1] < 1e-18 and (target != 0 or gap[-1] <= gap[-2] * 1e-3 or gap[-1] < 1e-100)
            for gap in gaps
        ):
            return Check(method, "passed", "Values near the point agree to 18 digits.", True)
        if all(gap[2] < 0.9 * gap[1] < 0.81 * gap[0] < mp.inf for gap in gaps):
            if self._creeps_to(target, values):
                return Check(method, "passed", "Values extremely near the point agree.", True)
            return Check(method, "passed", "The values move toward it, too slowly to confirm it.")
        worst = max(zip(gaps, last, strict=True), key=lambda pair: pair[0][-1])[1]
        return Check(method, "failed", f"Very near the point the value is {points.shown(worst)}.")

    def _creeps_to(self, target: Any, values: dict[str, Any]) -> bool:
        """A logarithm needs a point like 10^(10^30) to show its limit; only 0 and oo have one."""
        point = inexact(Evaluator(real=True).value(self.point, values))
        heads = {part.text or part.head for part in walk(self.tree) if part.args}
        if (point and mp.isfinite(point)) or not heads <= _CHEAP_FAR_OUT:
            return False
        with mp.workdps(60):
            far = mp.ldexp(mp.mpf(1.37), 10**30)
            sides = {"+": (1,), "-": (-1,), "": (1, -1)}[self.side]
            places = [far * mp.sign(point)] if point else [side / far for side in sides]
            try:
                found = [self._value({**values, self.variable: place}) for place in places]
            except NotEvaluableError:
                return False
            gaps = [_distance(value, target) for value in found if value is not None]
            return bool(gaps) and max(gaps) < 1e-18

    def _paths(self, values: dict[str, Any]) -> Iterator[list[Any]]:
        """Values ever nearer the point, along several routes, so that a wave cannot hide."""
        point = inexact(Evaluator(real=True).value(self.point, values))
        whole = self.variable in _COUNTERS and point == mp.inf
        for inward in (
            {"+": (1,), "-": (-1,), "": (1, -1)}[self.side] if mp.isfinite(point) else (0,)
        ):
            for route in range(3):
                sizes = [
                    Fraction(10**k + route)
                    if whole
                    else mp.mpf(10) ** k * (1 + mp.mpf(route) / 7) + 0.3
                    for k in _CLOSENESS
                ]
                places = [
                    point + inward / size if inward else size * int(mp.sign(point))
                    for size in sizes
                ]
                yield [self._value({**values, self.variable: place}) for place in places]

    def _value(self, values: dict[str, Any]) -> Any:
        try:
            if isinstance(values[self.variable], Fraction) and any(
                p.text in _GROWING for p in walk(self.tree)
            ):
                values = {**values, self.variable: inexact(values[self.variable])}
            return inexact(Evaluator(real=True).value(self.tree, values))
        except UndefinedError:
            return None


def _distance(value: Any, target: Any) -> Any:
    if mp.isinf(target):
        return 1 / abs(value) if mp.sign(mp.re(value)) == mp.sign(target) else mp.inf
    return abs(value - target) / (abs(target) or 1)


def _working(f: sp.Expr, x: sp.Symbol, point: sp.Expr, value: sp.Expr) -> list[Step]:
    if not point.is_finite:
        return [say("Compare the terms that grow fastest", value)]
    if at(f, {x: point}) == value:
        return [say(f"Put in {x} = {text(point)}", value)]
    steps: list[Step] = []
    top, bottom = sp.together(f).as_numer_denom()
    if f.is_rational_function(x) and (reduced := sp.factor(f)).subs(x, point) == value:
        return [say("Factor, and cancel", reduced), say(f"Put in {x} = {text(point)}", value)]
    while (
        len(steps) < 4 and at(top, {x: point}) == 0 == at(bottom, {x: point}) and not f.has(sp.Abs)
    ):
        top, bottom = top.diff(x), bottom.diff(x)
        steps.append(
            say("This is 0/0, so use l'Hôpital's rule", node("div", tree_of(top), tree_of(bottom)))
        )
    if steps and at(top / bottom, {x: point}) == value:
        return [*steps, say(f"Put in {x} = {text(point)}", value)]
    return [say("Expand near the point, and keep the leading term", value)]
