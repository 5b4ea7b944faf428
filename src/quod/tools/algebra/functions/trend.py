"""The intervals on which a function increases or decreases, or is concave up or down."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError, to_text
from quod.notation.equivalence import equivalent
from quod.notation.numeric import inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, as_power, free_symbols, node, number, rewrite, symbol, walk
from quod.notation.vocabulary import words
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus.differentiating import derivative
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.equations.atoms import alternatives
from quod.tools.algebra.equations.line import between, solve_line
from quod.tools.algebra.equations.solver import Outcome, Supported, held_to_proof, supported
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts
from quod.tools.algebra.functions import TRENDS
from quod.tools.algebra.functions.image import smooth_branch
from quod.tools.algebra.functions.subject import AboutFunction
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.symbols import Symbols, at
from quod.tools.algebra.values import Periodic, pieces, position, union

NOWHERE = "nowhere"
_STEP = sp.Rational(1, 10**12)
_DIGITS = 200
# Each is continuous wherever it has a value, so a derivative's sign tells the whole story.
_CONTINUOUS = words(
    "symbol add neg mul div pow degrees percent sqrt cbrt root exp ln log log10 log2 abs "
    "sin cos tan cot sec csc asin acos atan sinh cosh tanh asinh acosh atanh"
)


@dataclass
class Signs:
    slope: Node  # the first derivative, or for concavity the second
    statement: Node  # that it has the wanted sign
    found: sp.Set | Periodic
    searched: bool


def read(parts: Parts) -> "Trend | None":
    question = Trend.read(parts)
    return question and replace(question, what=parts.verb.removesuffix(" intervals of"))


class Trend(AboutFunction):
    def solve(self, context: Context) -> Iterator[Solution]:
        x, f, (order, sign) = self.x, self.f, TRENDS[self.what]
        if any(_may_jump(part) for part in walk(self.tree)):
            raise UnsolvedError("Quod needs an elementary formula, without cases or jumps.")
        slope = neat(derivative(f, x, order))
        test = node(">" if sign > 0 else "<", from_sympy(slope), number(0))
        statement = node("and", *self.defined.args, *_smooth(self.tree), test)
        region = solve_line(alternatives(statement, Symbols()), x)
        value = self._widest(region.value)
        steps = [
            say("Differentiate" + " twice" * (order - 1), slope),
            say(f"It is {'positive' if sign > 0 else 'negative'} on", region.value),
        ]
        if _intervals(value) != _intervals(region.value):
            steps.append(say("Join intervals where the curve goes on as before", value))
        marks = regions.finite_ends(value) if isinstance(value, sp.Set) else []
        solution = present(
            NOWHERE if value is sp.S.EmptySet else value,
            steps=steps,
            assumptions=["Intervals are given without their ends, and each stands on its own."],
            figure=figures.plot(text(f), x, [f], marks),
            method="Find the sign of the derivative.",
        )
        yield supported(solution, Signs(test.args[0], statement, region.value, region.searched))

    def _widest(self, found: sp.Set | Periodic) -> sp.Set | Periodic:
        """Open intervals, joined across single points such as the 0 of x^3."""
        apart = _intervals(found)
        joined = apart[:1]
        for piece in apart[1:]:
            if _same(joined[-1].end, piece.start) and self._goes_on(piece.start):
                joined[-1] = sp.Interval.open(joined[-1].start, piece.end)
            else:
                joined.append(piece)
        if not isinstance(found, Periodic):
            return union(joined)
        if not found.direction and len(joined) == len(apart):
            return replace(found, base=union(_intervals(found.base)))
        if not found.direction and len(joined) == 1:
            return sp.Interval(-sp.oo, sp.oo)
        raise UnsolvedError("There are infinitely many intervals. Give one to search.")

    def _goes_on(self, point: sp.Expr) -> bool:
        x, (order, sign) = self.x, TRENDS[self.what]
        clauses = alternatives(self.defined, Symbols())
        if not any(all(a.moved({x: point}).is_true() for a in clause) for clause in clauses):
            return False
        if order == 1:
            return True
        before, after = (_slope_beside(self.f, x, point, side) for side in (-_STEP, _STEP))
        if before is None or after is None:
            raise UnsolvedError(f"Quod cannot follow the slope through {x} = {text(point)}.")
        if not (before.is_finite and after.is_finite):
            return False
        return constants.sign(after - before) in (0, sign)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        signs: Signs = solution.support
        slope = node("derivative", self.tree, symbol(self.variable), number(TRENDS[self.what][0]))
        checks = [points.same_value(slope, signs.slope, self.conditions, "numeric differentiation")]
        solved = regions.check_real(signs.statement, self.variable, signs.found)
        checks += held_to_proof(Outcome(signs.found, "", signs.searched), solved)
        claim = sp.S.EmptySet if solution.value == NOWHERE else solution.value
        try:
            fault = self._fault(signs.found, claim)
            checks.append(points.verdict("nearby values", fault, "The intervals end as they must."))
        except NotEvaluableError as error:
            checks.append(Check("nearby values", "failed", str(error)))
        return points.together(checks)

    def _fault(self, found: sp.Set | Periodic, claim: sp.Set | Periodic) -> str | None:
        """The claim must be the confirmed intervals, and the points where two of them run on."""
        sure, claimed = _intervals(found), _intervals(claim)
        edges = [e for piece in sure + claimed for e in (piece.start, piece.end) if e.is_finite]
        edges = sorted(constants.distinct(edges), key=position)
        line = edges if isinstance(found, Periodic) else [-sp.oo, *edges, sp.oo]
        expected = {p: _covers(sure, p) for p in (between(a, b) for a, b in pairwise(line))}
        for edge in line[1:-1]:
            flanked = _covers(sure, edge - _STEP) and _covers(sure, edge + _STEP)
            expected[edge] = flanked and self._runs_through(edge)
        for point, holds in expected.items():
            if holds != _covers(claimed, point):
                return f"Around {self.x} = {text(point)} it is {'not ' * (not holds)}{self.what}."
        return None

    def _runs_through(self, point: sp.Expr) -> bool:
        places = [{self.variable: points.as_value(point + k * _STEP)} for k in (-1, 0, 1)]
        if not all(points.holds(self.defined, place) for place in places):
            return False
        order, sign = TRENDS[self.what]
        heights = [points.value_at(self.tree, place, True, _DIGITS) for place in places]
        with mp.workdps(_DIGITS):
            left, middle, right = inexact(heights)
            rises = [middle - left, right - middle]
            return all(sign * d > 0 for d in (rises if order == 1 else [rises[1] - rises[0]]))

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        opened = rewrite(answer, lambda p: replace(p, text="()") if p.head == "interval" else p)
        if opened != answer and solution and equivalent(solution.answer or "", to_text(opened)):
            detail = "It agrees but for the ends, which some books include and Quod leaves out."
            return [Check("form", "inconclusive", detail)]
        return None


def _may_jump(part: Node) -> bool:
    name = part.text if part.head == "call" else part.head
    return bool(free_symbols(part)) and name not in _CONTINUOUS


def _smooth(tree: Node) -> Iterator[Node]:
    """Conditions that leave out each possible corner, which a simplified derivative may hide."""
    for part in walk(tree):
        power, inner = as_power(part), None
        if power and not power[1].text.isdigit():
            inner = power[0]
        elif part.head == "call" and part.text == "abs":
            inner = part.args[0]
        elif part.head == "call" and part.text in ("asin", "acos", "acosh"):
            inner = node("add", node("pow", part.args[0], number(2)), number(-1))
        if inner and free_symbols(inner):
            yield node("!=", inner, number(0))


def _slope_beside(f: sp.Expr, x: sp.Symbol, point: sp.Expr, side: sp.Expr) -> sp.Expr | None:
    gap = sp.Dummy(positive=True)
    local = at(smooth_branch(f, x, point + side).diff(x), {x: point + sp.sign(side) * gap})
    slope: sp.Expr = sp.limit(local, gap, 0)
    return None if constants.sign(slope) is None else slope


def _intervals(region: sp.Set | Periodic) -> list[sp.Interval]:
    """Its open intervals in order; of a periodic set, those of three periods."""
    shifts = [0]
    if isinstance(region, Periodic):
        region, shifts = region.base, [k * region.period for k in (-1, 0, 1)]
    return [
        sp.Interval.open(piece.start + shift, piece.end + shift)
        for shift in shifts
        for piece in pieces(region)
        if piece.is_Interval
    ]


def _same(one: sp.Expr, other: sp.Expr) -> bool:
    return constants.sign(one - other) == 0


def _covers(intervals: list[sp.Interval], point: sp.Expr) -> bool:
    return any(
        constants.sign(point - piece.start) == 1 == constants.sign(piece.end - point)
        for piece in intervals
    )
