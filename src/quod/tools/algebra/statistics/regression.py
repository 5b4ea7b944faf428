"""The least-squares line, correlation and covariance of paired data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from statistics import variance
from typing import Any

import sympy as sp

from quod.core.errors import InputError, UnsolvedError
from quod.core.figure import Plot
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.numeric import evaluate
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import Node
from quod.tools.algebra.checks.points import verdict
from quod.tools.algebra.present import present, say, text
from quod.tools.algebra.request import Request
from quod.tools.algebra.statistics.describe import guard_length, is_number
from quod.tools.algebra.statistics.formulas import mean
from quod.tools.algebra.statistics.reference import as_fraction, root

_X, _Y = sp.symbols("x y", real=True)


def read(request: Request) -> "Pairs | None":
    """Either points `(1, 2), (2, 5)`, or the x values and the y values as `[1, 2] and [2, 5]`."""
    written = re.sub(r"(?<=\d),(?=\d)", ", ", request.body)
    guard_length(written, columns=2)
    items = request.parse_list(written)
    if len(items) == 1 and items[0].head in ("list", "set"):
        items = list(items[0].args)
    if len(items) == 2 and all(item.head == "list" for item in items):
        xs, ys = (list(item.args) for item in items)
        if len(xs) != len(ys):
            raise InputError(f"There are {len(xs)} values of x and {len(ys)} of y.")
    elif all(item.head == "tuple" and len(item.args) == 2 for item in items):
        xs, ys = ([item.args[axis] for item in items] for axis in (0, 1))
    else:
        return None
    if len(xs) < 2 or not all(map(is_number, xs + ys)):
        return None
    return Pairs(request.verb.removesuffix(" of"), xs, ys)


@dataclass
class Pairs:
    asked: str
    xs: list[Node]
    ys: list[Node]

    def solve(self, context: Context) -> Iterator[Solution]:
        xs, ys = ([to_sympy(item) for item in items] for items in (self.xs, self.ys))
        centre = (mean(xs), mean(ys))
        across, up = (
            sp.Matrix([v - m for v in vs]) for vs, m in zip((xs, ys), centre, strict=True)
        )
        sxx, sxy, syy = across.dot(across), across.dot(up), up.dot(up)
        steps = [
            say("The means of x and y", centre),
            say("The sums of squares and products about them, (Sxx, Sxy, Syy)", (sxx, sxy, syy)),
        ]
        if self.asked == "covariance":
            value = sxy / (len(xs) - 1)
            steps.append(say("Divide Sxy by n - 1", value))
            yield present(value, steps=steps, assumptions=["The data are a sample."])
            return
        if sxx == 0 or (syy == 0 and self.asked != "regression line"):
            raise UnsolvedError(f"The {self.asked} is undefined, since a variable does not vary.")
        line = sxy / sxx * (_X - centre[0]) + centre[1]
        words, value = {
            "regression line": ("The line through the means with slope Sxy/Sxx", sp.Eq(_Y, line)),
            "correlation": ("Pearson's r is Sxy/sqrt(Sxx*Syy)", sxy / sp.sqrt(sxx * syy)),
            "r squared": ("It is Sxy^2/(Sxx*Syy)", sxy**2 / (sxx * syy)),
        }[self.asked]
        steps.append(say(words, value))
        yield present(value, steps=steps, method="Least squares.", figure=_scatter(xs, ys, line))

    def check(self, solution: Solution, context: Context) -> list[Check]:
        xs, ys = ([as_fraction(evaluate(v, digits=60)) for v in vs] for vs in (self.xs, self.ys))
        if self.asked == "regression line":
            line = from_sympy(solution.value.rhs)
            fitted = [as_fraction(evaluate(line, {"x": x}, digits=60)) for x in xs]
            rows = list(zip(xs, ys, fitted, strict=True))
            size = sum(abs(y) * (1 + abs(x)) for x, y, _ in rows)
            moments = (sum(y - f for _, y, f in rows), sum((y - f) * x for x, y, f in rows))
            balanced = all(-size <= moment * 10**40 <= size for moment in moments)
            fault = None if balanced else "The residuals do not satisfy the normal equations."
            return [verdict("normal equations", fault, "The residuals are orthogonal to 1 and x.")]
        sums = [x + y for x, y in zip(xs, ys, strict=True)]
        expected: Any = (variance(sums) - variance(xs) - variance(ys)) / 2
        claimed = evaluate(from_sympy(solution.value), digits=60)
        if self.asked != "covariance":
            sign, expected = (
                Fraction(-1 if expected < 0 else 1),
                expected**2 / variance(xs) / variance(ys),
            )
            if self.asked == "correlation":
                expected = sign * as_fraction(root(expected))
        gap = abs(as_fraction(claimed) - expected)
        fault = None if gap <= abs(expected) / 10**30 else "It differs."
        return [verdict("variance of the sum", fault, "Var(x + y) gives the same value.")]


def _scatter(xs: list[Any], ys: list[Any], line: Any) -> Plot:
    ends = [min(xs), max(xs)]
    heights: list[float | None] = [float(line.subs(_X, end)) for end in ends]
    return {
        "kind": "plot",
        "title": "The least-squares line",
        "x_label": "x",
        "curves": [{"label": f"y = {text(line)}", "x": [*map(float, ends)], "y": heights}],
        "points": [
            {"label": "", "x": float(x), "y": float(y)} for x, y in zip(xs, ys, strict=True)
        ],
        "areas": [],
    }
