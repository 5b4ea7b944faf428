"""A polynomial's degree, coefficients, discriminant, vertex and roots."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy as sp
from mpmath import mp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.numeric import inexact
from quod.notation.tree import STATEMENTS, Node, free_symbols, node, number, symbol, walk
from quod.tools.algebra import figures
from quod.tools.algebra.checks import linear, points
from quod.tools.algebra.checks.coefficients import Terms, terms_of
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations import solving
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts, is_formula, is_sideways
from quod.tools.algebra.guards import guard_degree, guard_expansion
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols

MAX_DEGREE = 10_000_000
MAX_DISCRIMINANT_DEGREE = 50

_USUAL_VARIABLES = ("x", "y", "z")
_AXIS = "axis of symmetry"
_OF_EQUATIONS = ("roots", "sum of roots", "product of roots", "discriminant")


def read(parts: Parts) -> Question | None:
    what, tree = parts.verb.removesuffix(" of"), parts.body
    if what == "vertex" and is_sideways(tree):
        return None
    if is_formula(tree) and tree.args[0].text != parts.variable:
        tree = tree.args[1]
    elif tree.head == "=" and (what in _OF_EQUATIONS or _is_axis_of_one_letter(what, tree)):
        tree = (
            tree.args[0]
            if tree.args[1] == number(0)
            else node("add", tree.args[0], node("neg", tree.args[1]))
        )
    if tree.head in STATEMENTS | {"items", "matrix"} or parts.variable not in free_symbols(tree):
        return None
    if what == "roots":
        conditions = parts.conditions
        polynomial = all(p.head != "call" or not free_symbols(p) for p in walk(tree))
        polynomial &= all(p.head != "pow" or not free_symbols(p.args[1]) for p in walk(tree))
        if polynomial and not conditions:
            conditions.declare([parts.variable], "complex")
            conditions.assumptions.append("Complex roots count.")
        conditions.relations.insert(0, node("=", tree, number(0)))
        return solving.read(
            replace(parts, verb="solve", clauses={"for": node("items", symbol(parts.variable))})
        )
    if parts.conditions.relations or {*parts.conditions.domains.values()} - {"complex"}:
        return None
    variables = [parts.variable]
    if what in ("degree", "sum of coefficients", "constant term") and "for" not in parts.clauses:
        names = free_symbols(tree)
        variables = [name for name in names if name in _USUAL_VARIABLES] or names
        parts.conditions.assumptions[:] = [f"The variables are {', '.join(variables)}."] * (
            len(names) > 1
        )
    return Property(what, tree, variables, parts.conditions)


def _is_axis_of_one_letter(what: str, equation: Node) -> bool:
    """Moving every term of x^2 = 4x - 1 to one side keeps its axis; that of x^2 = 4y it may not."""
    return what == _AXIS and len(free_symbols(equation)) == 1


def read_coefficient(parts: Parts) -> Question | None:
    variables = free_symbols(parts.body)
    if "in" not in parts.clauses or not variables or parts.clauses["in"].head in STATEMENTS:
        return None
    return Property("coefficient", parts.clauses["in"], variables, parts.conditions, parts.body)


@dataclass
class Property:
    what: str
    tree: Node
    variables: list[str]
    conditions: Conditions
    monomial: Node | None = None

    def solve(self, context: Context) -> Iterator[Solution]:
        symbols = Symbols(
            positive=self.variables if self.what in ("coefficient", "constant term") else ()
        )
        f, xs = symbols.defined(self.tree), [symbols[name] for name in self.variables]
        notes, figure = [], None
        if self.what == "sum of coefficients" and f.is_polynomial(*xs):
            value = neat(f.xreplace(dict.fromkeys(xs, 1)))
            steps = [say("Put 1 for each variable", value)]
        elif self.what in ("coefficient", "constant term"):
            value, steps = self._coefficient(f, xs, symbols.defined(self.monomial or number(1)))
        elif not f.is_polynomial(*xs) or any(
            part.head == "div" and set(free_symbols(part.args[1])) & set(self.variables)
            for part in walk(self.tree)
        ):
            raise UnsolvedError(f"This is not a polynomial in {', '.join(self.variables)}.")
        else:
            guard_expansion(f)
            guard_degree(f, MAX_DEGREE, "Polynomials are multiplied out")
            if self.what == "discriminant":
                guard_degree(f, MAX_DISCRIMINANT_DEGREE, "Discriminants are found")
            poly = sp.Poly(f, *xs)
            if poly.is_zero or (
                poly.is_ground and self.what not in ("degree", "leading coefficient")
            ):
                raise UnsolvedError("The terms cancel, and leave a constant.")
            value = self._of(poly)
            steps = [say("Multiply out", poly.as_expr())] * (poly.as_expr() != f) + [
                say(_RULES[self.what], value)
            ]
            notes = ["Complex roots count, each as often as it is repeated."] * (
                "roots" in self.what
            )
            notes += [f"{text(poly.LC())} is not 0."] * bool(poly.LC().free_symbols)
            figure = (
                figures.plot(text(f), xs[0], [f], [value[0]]) if self.what == "vertex" else None
            )
        yield present(
            value,
            steps=steps,
            assumptions=notes,
            figure=figure,
            method="Read it from the coefficients.",
        )

    def _coefficient(
        self, f: sp.Expr, xs: list[sp.Symbol], monomial: sp.Expr
    ) -> tuple[sp.Expr, list[Step]]:
        guard_expansion(f)
        flat = sp.expand(sp.cancel(f) if f.is_rational_function() and not f.is_polynomial() else f)
        split = [term.as_independent(*xs, as_Add=False) for term in sp.Add.make_args(flat)]
        powers = (factor.as_base_exp() for _, rest in split for factor in sp.Mul.make_args(rest))
        if monomial.as_independent(*xs, as_Add=False)[0] != 1 or any(
            base not in (1, *xs) or not power.is_Rational for base, power in powers
        ):
            raise UnsolvedError("A coefficient needs a sum of powers of the variables.")
        value = sp.Add(*(scale for scale, rest in split if rest == monomial))
        steps = [say("Multiply out", flat)] if len(split) <= 15 and flat != f else []
        return value, [
            *steps,
            say(
                f"The term in {text(monomial)}" if monomial != 1 else "The constant term",
                value * monomial,
            ),
        ]

    def _of(self, poly: sp.Poly) -> Any:
        if self.what == "degree":
            return sp.Integer(poly.total_degree())
        if self.what == "discriminant":
            if poly.degree() < 2:
                raise UnsolvedError("A discriminant needs a degree of 2 or more.")
            return sp.expand(poly.discriminant())
        first, *others = poly.all_coeffs()
        if self.what == "leading coefficient":
            return first
        if self.what in ("vertex", _AXIS):
            if len(others) != 2:
                raise UnsolvedError(f"Quod finds the {self.what} of a quadratic only.")
            place = neat(-others[0] / (2 * first))
            if self.what == _AXIS:
                return sp.Eq(poly.gen, place, evaluate=False)
            return sp.Tuple(place, neat(others[1] - first * place**2))
        return neat(
            (-others[0] if self.what == "sum of roots" else (-1) ** len(others) * others[-1])
            / first
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        method, answer = "independent expansion", tree_of(solution.value)
        answer = answer.args[1] if self.what == _AXIS else answer
        names = [
            name
            for name in free_symbols(node("items", self.tree, answer))
            if name not in self.variables
        ]
        try:
            for point in islice(points.samples(names), 3 if names else 1):
                with mp.workdps(60):
                    expected = self._expected(point)
                if not points.same_number(expected, points.value_at(answer, point)):
                    return [
                        Check(method, "failed", f"Multiplying out gives {points.shown(expected)}.")
                    ]
        except NotEvaluableError as error:
            return [Check(method, "inconclusive", str(error))]
        return [Check(method, "passed", "Multiplying out by another method agrees.", True)]

    def _expected(self, point: points.Point) -> Any:
        if self.what == "sum of coefficients":
            return points.value_at(self.tree, {**point, **dict.fromkeys(self.variables, 1)})
        terms = terms_of(self.tree, self.variables, point)
        if self.what in ("coefficient", "constant term"):
            (powers,) = terms_of(self.monomial or number(1), self.variables, point)
            return terms.get(powers, Fraction(0))
        if self.what == "degree":
            return max(map(sum, terms))
        row = _descending(terms)
        if self.what in ("vertex", _AXIS):
            place = -row[1] / (2 * row[0])
            if self.what == _AXIS:
                return place
            return [place, points.value_at(self.tree, {**point, self.variables[0]: place})]
        if self.what == "discriminant":
            return _discriminant(row)
        if self.what == "leading coefficient":
            return row[0]
        top = -row[1] if self.what == "sum of roots" else row[-1] * (-1) ** (len(row) - 1)
        return top / row[0]


_RULES = {
    "degree": "The highest power",
    "leading coefficient": "The coefficient of the highest power",
    "discriminant": "The discriminant",
    "vertex": "The vertex lies at -b/(2a)",
    _AXIS: "The axis passes through the vertex, at -b/(2a)",
    "sum of roots": "By Vieta, minus the second coefficient over the first",
    "product of roots": "By Vieta, the last coefficient over the first, times (-1)^degree",
}


def _descending(terms: Terms) -> list[Any]:
    if (degree := int(max(terms)[0])) > 5000:
        raise NotEvaluableError("The degree is too high to list the coefficients.")
    row = [terms.get((Fraction(k),), Fraction(0)) for k in range(degree, -1, -1)]
    return row if all(isinstance(c, Fraction) for c in row) else list(inexact(row))


def _discriminant(row: list[Any]) -> Any:
    """From the Sylvester matrix of the polynomial and its derivative."""
    n, zero = len(row) - 1, row[0] * 0
    slope = [c * (n - k) for k, c in enumerate(row[:-1])]
    rows = [
        [zero] * k + part + [zero] * (count - 1 - k)
        for part, count in ((row, n - 1), (slope, n))
        for k in range(count)
    ]
    return (-1) ** (n * (n - 1) // 2) * linear.determinant(rows) / row[0]
