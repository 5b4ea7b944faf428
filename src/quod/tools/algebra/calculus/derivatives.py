"""Derivatives: of any order, at a point, implicit, tangents, normals and gradients."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import sympy as sp

from quod.core.errors import LimitError, UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.symbolic import from_sympy, to_sympy
from quod.notation.tree import (
    STATEMENTS,
    Node,
    free_symbols,
    fresh_symbol,
    node,
    number,
    substitute,
    symbol,
    walk,
)
from quod.tools.algebra import constants, figures
from quod.tools.algebra.calculus.differentiating import derivative, working
from quod.tools.algebra.calculus.nested import worked_out
from quod.tools.algebra.calculus.real_domain import require_an_interval
from quod.tools.algebra.checks import points
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations.atoms import restrictions
from quod.tools.algebra.errors import UnreadableError
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.forms import Parts, is_formula, is_sideways, load
from quod.tools.algebra.present import present, say, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.symbols import Symbols, at, signed

MAX_ORDER = 200
NO_DERIVATIVE = "does not exist"
_MAX_OPERATIONS_FOR_STEPS = 50
_ORDERS = {"second derivative of": 2, "third derivative of": 3}
_OPERATIONS = ("integral", "derivative", "limit", "sum", "product")
_JUMPS = (sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Piecewise, sp.Max, sp.Min, sp.Heaviside)


def read(parts: Parts) -> Question | None:
    body, point = parts.body, parts.clauses.get("at")
    order = whole_number(parts.clauses.get("order", number(_ORDERS.get(parts.verb, 1))), MAX_ORDER)
    height = None
    if point is not None and point.head == "tuple" and len(point.args) == 2:
        point, height = point.args
    line = parts.verb.removesuffix(" to") if parts.verb.endswith(" to") else ""
    if line and parts.variable == "y":
        if not (height and is_sideways(body)):
            return None
        parts.variable = "x"  # the line is still written as y = ...
    other = body.args[0].text if is_formula(body) else "y"
    if body.head == "=" and (not is_formula(body) or other == parts.variable):
        if "y" not in free_symbols(body) or parts.variable == "y" or (point and not height):
            return None
        body, other = node("add", body.args[0], node("neg", body.args[1])), "y"
    elif is_formula(body) or body.head not in STATEMENTS | {"items", "set"}:
        body, other = body.args[1] if is_formula(body) else body, ""
    else:
        return None
    if line and (point is None or order != 1):
        raise UnreadableError(f"A {line} needs a point, as in `at x = 1`.")
    return Differentiation(
        body, parts.variable, order, parts.conditions, point, height, other, line
    )


def from_tree(parts: Parts) -> Question | None:
    body, variable, order = parts.body.args
    if body.head == "symbol" and body != variable:
        return None  # dy/dx, of a y that is not defined
    return read(replace(parts, body=body, variable=variable.text, clauses={"order": order}))


def gradient(parts: Parts) -> Question | None:
    variables = (
        parts.clauses["for"].args
        if "for" in parts.clauses
        else [*map(symbol, sorted(free_symbols(parts.body)))]
    )
    body = node("tuple", *(node("derivative", parts.body, v, number(1)) for v in variables))
    if not variables:
        return None
    if point := parts.clauses.get("at"):
        if point.head != "tuple" or len(point.args) != len(variables):
            raise UnreadableError("Give the point as a tuple, with one number for each variable.")
        parts.conditions.relations += [
            node("=", *pair) for pair in zip(variables, point.args, strict=True)
        ]
    package = __name__.rsplit(".", 2)[0]
    question: Question | None = load(f"{package}.expressions.dispatch:read")(
        replace(parts, body=body, clauses={})
    )
    return question


def whole_number(tree: Node, most: int) -> int:
    if not (tree.head == "number" and tree.text.isdigit()):
        raise UnreadableError("An order must be a whole number.")
    if int(tree.text) > most:
        raise LimitError(f"The order is limited to {most}.")
    return int(tree.text)


@dataclass
class Differentiation:
    tree: Node
    variable: str
    order: int
    conditions: Conditions
    point: Node | None = None
    height: Node | None = None
    implicit: str = ""  # the name that the equation `tree = 0` makes a function of the variable
    line: str = ""  # `tangent` or `normal`, if that is wanted and not the slope
    symbols: Symbols = field(init=False)

    def __post_init__(self) -> None:
        self.symbols = Symbols(self.conditions)

    def solve(self, context: Context) -> Iterator[Solution]:
        x, f = self.symbols[self.variable], self._function()
        if isinstance(f, sp.Tuple | sp.MatrixBase):
            raise UnsolvedError("Differentiate each entry on its own.")
        require_an_interval(self.tree, self.variable)
        raw, steps = self._implicit(f, x) if self.implicit else self._explicit(f, x)
        slope = _shortest(worked_out(raw))
        if not steps[-1].text.endswith(f" {text(slope)}"):
            steps.append(say("Simplify", slope))
        notes = ["The formula holds away from corners and jumps."] * (
            f.has(*_JUMPS) and not self.point
        )
        if self.point is None:
            figure = (
                None
                if self.implicit
                else figures.plot(f"{text(f)} and its derivative", x, [f, slope])
            )
            yield present(
                slope,
                steps=steps,
                assumptions=notes,
                figure=figure,
                method="Apply the rules of differentiation.",
            )
            return
        where = self._where(f, x)
        value = self._value(f, slope, x, where)
        steps.append(say(f"At {', '.join(f'{u} = {text(v)}' for u, v in where.items())}", value))
        figure = None
        if self.line:
            if isinstance(value, str):
                raise UnsolvedError("The curve has no finite slope at that point.")
            height = (
                where[self.symbols[self.implicit]]
                if self.implicit
                else constants.tidy(worked_out(at(f, where)))
            )
            if self.line == "normal" and value.free_symbols and value.is_zero is None:
                notes.append(f"{text(value)} is not 0.")
            value = self._line(value, x, where[x], height, steps)
            curves = [f] if value.lhs == x else [f, value.rhs]
            figure = None if self.implicit else figures.plot(text(value), x, curves, [where[x]])
        yield present(
            value,
            steps=steps,
            assumptions=notes,
            figure=figure,
            method="Differentiate, then put in the point.",
        )

    def _line(
        self, slope: sp.Expr, x: sp.Symbol, place: sp.Expr, height: sp.Expr, steps: list[Step]
    ) -> sp.Eq:
        if self.line == "normal":
            if slope.is_zero:
                upright = sp.Eq(x, place, evaluate=False)
                steps.append(say("The tangent is level, so the normal is vertical", upright))
                return upright
            slope = neat(-1 / slope)
            steps.append(say("The normal's slope is the negative reciprocal", slope))
        formula = slope * x + constants.tidy(height - slope * place)
        line = sp.Eq(sp.Symbol("y"), formula, evaluate=False)
        steps.append(say("The line through the point with that slope", line))
        return line

    def _function(self) -> sp.Expr:
        """An integral up to the variable is left as it is, since its derivative is easier."""
        operations = [p for p in walk(self.tree) if p.head in _OPERATIONS]
        if operations and all(p.head == "integral" and len(p.args) == 4 for p in operations):
            return to_sympy(self.tree, {n: self.symbols[n] for n in free_symbols(self.tree)})
        return self.symbols.defined(self.tree)

    def _explicit(self, f: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, list[Step]]:
        if self.order > 3 or f.count_ops() > _MAX_OPERATIONS_FOR_STEPS:
            result = derivative(f, x, self.order)
            return result, [
                say(f"Differentiate {self.order} time{'s' * (self.order != 1)}", result)
            ]
        steps = []
        for turn in range(self.order):
            steps.append(working(f, x))
            f = derivative(f, x)
            f = _shortest(f) if turn < self.order - 1 else f
        return f, steps

    def _implicit(self, f: sp.Expr, x: sp.Symbol) -> tuple[sp.Expr, list[Step]]:
        y = self.symbols[self.implicit]
        first = result = -derivative(f, x) / derivative(f, y)
        for _ in range(self.order - 1):
            result = derivative(result, x) + derivative(result, y) * first
        marked = node("mul", tree_of(derivative(f, y)), node("prime", symbol(y.name)))
        both = node("=", node("add", tree_of(derivative(f, x)), marked), number(0))
        steps = [
            say("Differentiate both sides, with the chain rule for y", both),
            say("Solve for y'", first),
        ]
        return result, steps + [say("Differentiate again, and put in y'", result)] * (
            self.order > 1
        )

    def _where(self, f: sp.Expr, x: sp.Symbol) -> dict[sp.Symbol, sp.Expr]:
        assert self.point
        where = {x: self.symbols.defined(self.point)}
        if self.height is not None:
            height = self.symbols.defined(self.height)
            where |= {self.symbols[self.implicit]: height} if self.implicit else {}
            if sp.simplify(at(f, where) - (0 if self.implicit else height)) != 0:
                raise UnsolvedError("That point is not on the curve.")
        needs = [atom.moved(where) for atom in restrictions(self.tree, self.symbols)]
        if constants.is_undefined(at(f, where)) or any(
            a.value.is_number and not a.is_true() for a in needs
        ):
            raise UnsolvedError("The function is not defined at that point.")
        return where

    def _value(
        self, f: sp.Expr, slope: sp.Expr, x: sp.Symbol, where: dict[sp.Symbol, sp.Expr]
    ) -> sp.Expr | str:
        value = at(slope, where)
        if not f.has(*_JUMPS) and not constants.is_undefined(value):
            return neat(value)
        if self.order != 1 or self.implicit:
            raise UnsolvedError("The formula for the derivative does not apply at that point.")
        from quod.tools.algebra.calculus.limits import one_sided

        quotient = (signed(f) - at(f, where)) / (x - where[x])
        sides = set(one_sided(quotient, x, where[x], "+-").values())
        return sides.pop() if len(sides) == 1 and next(iter(sides)).is_finite else NO_DERIVATIVE

    def definition(self) -> Node:
        """The derivative as a tree that the numeric evaluator can work out."""
        x, one = symbol(self.variable), number(1)
        if not self.implicit:
            return node("derivative", self.tree, x, number(self.order))
        y = symbol(self.implicit)
        first = result = node(
            "neg", node("div", *(node("derivative", self.tree, v, one) for v in (x, y)))
        )
        for _ in range(self.order - 1):
            result = node(
                "add",
                node("derivative", result, x, one),
                node("mul", node("derivative", result, y, one), first),
            )
        return result

    def check(self, solution: Solution, context: Context) -> list[Check]:
        method, value = "numeric differentiation", solution.value
        if self.point is None:
            return [points.same_value(self.definition(), tree_of(value), self.conditions, method)]
        fixed = {self.variable: self.point}
        fixed |= {self.implicit: self.height} if self.implicit and self.height else {}
        if self.order == 1 and not self.implicit:
            h = fresh_symbol({*free_symbols(self.tree), *free_symbols(self.point)}, "h")
            rise = node(
                "add",
                substitute(self.tree, {self.variable: node("add", self.point, h)}),
                node("neg", substitute(self.tree, fixed)),
            )
            slope = node("limit", node("div", rise, h), h, number(0))
            if value == NO_DERIVATIVE:
                return [_no_slope(slope)]
            fixed = {}
        else:
            slope = self.definition()
        if not self.line:
            return [points.same_value(slope, tree_of(value), self.conditions, method, fixed)]
        if self.line == "normal" and value.lhs == self.symbols[self.variable]:
            return points.together([
                points.same_value(slope, number(0), self.conditions, method, fixed),
                points.same_value(self.point, tree_of(value.rhs), self.conditions, "substitution"),
            ])  # fmt: skip
        height = (
            self.height
            if self.implicit and self.height
            else substitute(self.tree, {self.variable: self.point})
        )
        line = from_sympy(value.rhs)
        through = substitute(line, {self.variable: self.point})
        rise = node(
            "add",
            substitute(line, {self.variable: node("add", self.point, number(1))}),
            node("neg", through),
        )
        if self.line == "normal":
            rise = node("div", number(-1), rise)
        return points.together([
            points.same_value(slope, rise, self.conditions, method, fixed),
            points.same_value(height, through, self.conditions, "substitution"),
        ])  # fmt: skip

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        return None if self.line else self.check(Solution("", value=answer), context)


def _no_slope(slope: Node) -> Check:
    method = "difference quotients"
    try:
        sides = [points.defined_value(replace(slope, text=side), {}) for side in "+-"]
    except NotEvaluableError as error:
        return Check(method, "inconclusive", str(error))
    known = [side for side in sides if side is not None]
    exists = known and all(
        points.close(known[0], side, 1e-9) and abs(side) < 1e99 for side in known
    )
    fault = f"They tend to {points.shown(known[0])}." if exists else None
    return points.verdict(method, fault, "They have no common finite limit.")


def _shortest(raw: sp.Expr) -> sp.Expr:
    if raw.has(sp.Piecewise) or raw.count_ops() > 150:
        return raw
    squares = {sp.tan: sp.sec, sp.cot: sp.csc}
    for wave in raw.atoms(sp.tan, sp.cot):
        raw = min(
            [raw, sp.factor_terms(raw).subs(wave**2 + 1, squares[wave.func](wave.args[0]) ** 2)],
            key=sp.count_ops,
        )
    tidy = neat(raw)
    return tidy if raw.is_rational_function() or tidy.count_ops() < raw.count_ops() - 1 else raw
