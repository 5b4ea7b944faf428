"""Critical and stationary points, local extrema and points of inflection."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.numeric import inexact
from quod.notation.symbolic import from_sympy
from quod.notation.tree import STATEMENTS, Node, as_interval, free_symbols, node, number, symbol
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus.differentiating import derivative
from quod.tools.algebra.checks import points, regions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.atoms import alternatives, restrictions
from quod.tools.algebra.equations.line import period_of, solve_line
from quod.tools.algebra.equations.solver import Outcome, Supported, held_to_proof, supported
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts, is_formula, is_sideways
from quod.tools.algebra.functions.image import one_period
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.symbols import Symbols, at, real
from quod.tools.algebra.values import Labelled, Periodic, position

_BESIDE = sp.Rational(1, 10**6)
_ENDS_LEFT_OUT = "The ends of the interval are left out; `maximum and minimum of` takes them in."
_KINDS: dict[tuple[int | None, ...], str] = {(1, -1): "local maximum", (-1, 1): "local minimum"}
_UNWANTED = {"local maxima of": "local minimum", "local minima of": "local maximum"}


@dataclass
class Candidates:
    slope: Node  # the first derivative, or for inflections the second
    statement: Node
    found: sp.Set | Periodic
    searched: bool
    points: list[sp.Expr]  # those in one period

    def step_at(self, point: sp.Expr) -> sp.Expr:
        """A distance that is small beside the nearest other candidate, and beside the point."""
        gaps = [abs((point - other).evalf(15)) for other in (*self.points, 0) if other != point]
        return _BESIDE * sp.Integer(10) ** sp.floor(
            sp.log(min([1.0, *filter(None, gaps)], key=float), 10).evalf()
        )


@dataclass
class Features:
    kind: str  # critical, stationary, inflection or extrema
    tree: Node
    variable: str
    conditions: Conditions
    unwanted: str = ""  # the kind of extremum that was not asked for

    @classmethod
    def read(cls, parts: Parts) -> "Features | None":
        tree = parts.body.args[1] if is_formula(parts.body) else parts.body
        if (
            tree.head in STATEMENTS
            or is_sideways(parts.body)
            or free_symbols(tree) != [parts.variable]
            or parts.conditions.domains
        ):
            return None
        if "on" in parts.clauses:
            parts.conditions.relations.append(
                node("in", symbol(parts.variable), as_interval(parts.clauses["on"]))
            )
        unwanted = _UNWANTED.get(parts.verb, "")
        kind = "extrema" if unwanted else parts.verb.split()[0]
        return cls(kind, tree, parts.variable, parts.conditions, unwanted)

    @property
    def order(self) -> int:
        return 2 if self.kind == "inflection" else 1

    def solve(self, context: Context) -> Iterator[Solution]:
        x, f = real(self.variable), Symbols().defined(self.tree)
        if f.has(sp.Piecewise, sp.floor, sp.ceiling, sp.Max, sp.Min):
            raise UnsolvedError(
                "Quod does not classify the points of a function with cases or jumps."
            )
        if self.kind == "stationary" and f.has(sp.Abs, sp.sign):
            raise UnsolvedError("The graph may have corners; ask for `critical points of` it.")
        slope = neat(derivative(f, x, self.order))
        candidates = self._candidates(f, slope, x)
        steps = [say("Differentiate" + " twice" * (self.order - 1), slope)]
        undefined = " or undefined" * (self.kind != "stationary")
        steps.append(say(f"It is zero{undefined} at", candidates.found))
        value: Any = candidates.found
        notes = []
        if self.kind == "stationary":
            if slope == 0:
                raise UnsolvedError("The function is constant, so every point is stationary.")
            value = self._labelled(dict.fromkeys(candidates.points, ""), f, x)
        elif self.kind != "critical":
            beside = {
                p: [p + side * candidates.step_at(p) for side in (-1, 1)] for p in candidates.points
            }
            signs = {
                p: tuple(constants.sign(at(slope, {x: near})) for near in beside[p]) for p in beside
            }
            labels = {
                p: "inflection" if self.order == 2 else _KINDS[s]
                for p, s in signs.items()
                if s in _KINDS and _KINDS[s] != self.unwanted and self._allows(beside[p])
            }
            if self.kind == "extrema" and self.conditions.relations:
                if not labels:
                    raise UnsolvedError(f"There is no such point inside. {_ENDS_LEFT_OUT}")
                notes.append(_ENDS_LEFT_OUT)
            value = self._labelled(labels, f, x)
            steps.append(say("Keep the points where it changes sign."))
        elif isinstance(value, sp.FiniteSet) and len(value) == 1:
            value = value.args[0]
        if isinstance(candidates.found, Periodic) and self.kind != "critical":
            notes.append(f"They repeat every {text(period_of(f, x))}.")
        figure = figures.plot(text(f), x, [f], candidates.points)
        solution = present(
            value,
            steps=steps,
            assumptions=notes,
            figure=figure,
            method="Solve for the derivative's zeros.",
        )
        yield supported(solution, candidates)

    def _allows(self, places: list[sp.Expr]) -> bool:
        tests = [Symbols().convert(relation) for relation in self.conditions.relations]
        return all(
            at(test, {real(self.variable): place}) == sp.true for test in tests for place in places
        )

    def _candidates(self, f: sp.Expr, slope: sp.Expr, x: sp.Symbol) -> Candidates:
        formula = from_sympy(slope)
        gaps = [atom.value for atom in restrictions(formula, Symbols()) if atom.order == "!="]
        vanishing = node(
            "or",
            *(node("=", from_sympy(g), number(0)) for g in gaps if self.kind != "stationary"),
            node("=", formula, number(0)),
        )
        statement = node(
            "and", *self.conditions.relations, node("=", self.tree, self.tree), vanishing
        )
        region = solve_line(alternatives(statement, Symbols()), x)
        listed = (
            one_period(f, region.value, x) if isinstance(region.value, Periodic) else region.value
        )
        if (
            not isinstance(listed, sp.FiniteSet)
            and listed is not sp.S.EmptySet
            and self.kind != "critical"
        ):
            if slope != 0:
                raise UnsolvedError("The derivative vanishes on a whole interval.")
            listed = sp.S.EmptySet
        found = sorted(listed, key=position) if isinstance(listed, sp.FiniteSet) else []
        return Candidates(formula, statement, region.value, region.searched, found)

    def _labelled(self, labels: dict[sp.Expr, str], f: sp.Expr, x: sp.Symbol) -> Any:
        places = {p: sp.Tuple(p, constants.tidy(at(f, {x: p}))) for p in labels}
        if self.kind == "extrema" and labels:
            return Labelled(tuple((label, places[p]) for p, label in labels.items()))
        return next(iter(places.values())) if len(places) == 1 else sp.FiniteSet(*places.values())

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        found: Candidates = solution.support
        slope = node("derivative", self.tree, symbol(self.variable), number(self.order))
        claim = solution.value if self.kind == "critical" else found.found
        checks = [points.same_value(slope, found.slope, self.conditions, "numeric differentiation")]
        solved = regions.check_real(
            found.statement,
            self.variable,
            sp.FiniteSet(claim) if isinstance(claim, sp.Expr) else claim,
        )
        checks += held_to_proof(Outcome(claim, "", found.searched), solved)
        if self.kind != "critical":
            test = self._place_fault if self.kind == "stationary" else self._shape_fault
            try:
                fault = test(found, solution.value)
                checks.append(points.verdict("nearby values", fault, "The curve is as stated."))
            except NotEvaluableError as error:
                checks.append(Check("nearby values", "inconclusive", str(error)))
        return points.together(checks)

    def _place_fault(self, found: Candidates, value: Any) -> str | None:
        claims = dict([value] if isinstance(value, sp.Tuple) else value)
        if set(claims) != set(found.points):
            return "These are not the places where the derivative is zero."
        for place, claimed in claims.items():
            height = self._height(place)
            if height is None or not points.same_number(height, points.number_of(claimed)):
                return f"({text(place)}, {text(claimed)}) is not on the curve."
        return None

    def _shape_fault(self, found: Candidates, value: Any) -> str | None:
        listed = (
            value.items
            if isinstance(value, Labelled)
            else [("inflection", p) for p in ([value] if isinstance(value, sp.Tuple) else value)]
        )
        claims = {place[0]: (label, place[1]) for label, place in listed}
        for point in {*found.points, *claims}:
            step = 100 * found.step_at(point)
            heights = [self._height(point + k * step) for k in range(-2, 3)]
            label = None
            if None not in heights:
                with mp.workdps(45):
                    h = inexact(heights)
                    left, right = (
                        (h[0] - 2 * h[1] + h[2], h[2] - 2 * h[3] + h[4])
                        if self.order == 2
                        else (h[2] - h[1], h[3] - h[2])
                    )
                label = _KINDS.get((int(mp.sign(left)), int(mp.sign(right))))
            label = None if label == self.unwanted else label
            expected = label and ("inflection" if self.order == 2 else label)
            if expected != claims.get(point, (None,))[0]:
                found_there = f"a {expected}" if expected else "no such point"
                return f"At {self.variable} = {text(point)} the curve has {found_there}."
            if expected and not points.close(
                heights[2], points.value_at(symbol("y"), {"y": points.as_value(claims[point][1])})
            ):
                return (
                    f"At {self.variable} = {text(point)} the height is {points.shown(heights[2])}."
                )
        return None

    def _height(self, place: sp.Expr) -> Any:
        point = {self.variable: points.as_value(place)}
        allowed = all(points.holds(relation, point) for relation in self.conditions.relations)
        return points.defined_value(self.tree, point) if allowed else None
