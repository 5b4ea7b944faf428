"""Ordinary differential equations."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation.symbolic import to_sympy
from quod.notation.tree import Node, free_symbols, node, number, symbol, walk
from quod.tools.algebra import constants, figures, provisos
from quod.tools.algebra.calculus.antiderivatives import generic, printable, with_bars
from quod.tools.algebra.checks.differential import (
    check_explicit,
    check_implicit,
    free_constants,
    is_linear,
)
from quod.tools.algebra.dynamics.first_order import (
    CONSTANT,
    FirstIntegral,
    explicit,
    first_integrals,
)
from quod.tools.algebra.dynamics.reading import Problem, unwrapped
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import Symbols, at
from quod.tools.algebra.values import Assignments

_SECONDS = 30.0
_OUTSIDE_THE_FAMILY = "Solutions outside this family may exist."
_NO_FORMULA = "Quod found no formula for the solution."

Rows = list[tuple[sp.Expr, ...]]


@dataclass
class Differential:
    problem: Problem
    verb = "solve"

    def __post_init__(self) -> None:
        """Whether y'' + ky = 0 oscillates depends on the sign of k."""
        problem = self.problem
        self.order = max(unwrapped(part)[1] for law in problem.laws for part in walk(law))
        stated = {problem.variable, *free_symbols(node("and", *problem.conditions.relations))}
        scales = (
            name
            for law in problem.laws
            for term in walk(law)
            if term.head in ("mul", "div") and any(p.head == "apply" for p in walk(term))
            for name in free_symbols(term)
        )
        self.positive = [n for n in dict.fromkeys(scales) if n not in stated and self.order > 1]
        problem.conditions.relations += [node(">", symbol(n), number(0)) for n in self.positive]

    def _converted(self, tree: Node) -> sp.Expr:
        symbols = Symbols(self.problem.conditions)
        known = {name: symbols[name] for name in free_symbols(tree)}
        return to_sympy(node("add", tree.args[0], node("neg", tree.args[1])), known)

    @property
    def x(self) -> sp.Symbol:
        return Symbols(self.problem.conditions)[self.problem.variable]

    def solve(self, context: Context) -> Iterator[Solution]:
        seconds = share(context.deadline.remaining, _SECONDS)
        if self.order == 1 == len(self.problem.functions):
            yield from attempt(self._first_order, seconds) or []
        yield self._by_sympy(seconds)

    def _first_order(self) -> list[Solution]:
        problem, x, rate = self.problem, self.x, sp.Dummy()
        y, unknown = (
            sp.Symbol(problem.functions[0], real=True),
            sp.Function(problem.functions[0])(x),
        )
        law = (
            self._converted(problem.laws[0])
            .xreplace({unknown.diff(x): rate})
            .xreplace({unknown: y})
        )
        given = [tree for tree in problem.initial if tree.args[0].head == "apply"]
        if law.atoms(sp.core.function.AppliedUndef) or len(given) > 1 or given != problem.initial:
            return []
        if (found := next(first_integrals(law, x, y, rate), None)) is None:
            return []
        if not given:
            return self._family(found, y)
        symbols = Symbols(problem.conditions)
        start = {x: symbols.defined(given[0].args[0].args[0]), y: symbols.defined(given[0].args[1])}
        return self._through(found, y, start)

    def _family(self, found: FirstIntegral, y: sp.Symbol) -> list[Solution]:
        formulas = [_plain(g) for g in explicit(found.level, y, CONSTANT) if printable(g)]
        missed = [g for g in found.steady if not any(_reaches(f, g) for f in formulas)]
        steps = [*found.steps, *(say("Dividing lost a solution", equation(y, g)) for g in missed)]
        rows: Rows = [(g,) for g in (*formulas, *missed)]
        implicit = self._implicit(found, CONSTANT, steps)
        implicit.assumptions += [f"{y} = {text(g)} is a solution too." for g in found.steady]
        implicit.assumptions.append(_OUTSIDE_THE_FAMILY)
        return [self._presented(rows, steps, found.method), implicit] if formulas else [implicit]

    def _through(
        self, found: FirstIntegral, y: sp.Symbol, start: dict[sp.Symbol, sp.Expr]
    ) -> list[Solution]:
        def passes(g: sp.Expr) -> bool:
            return bool(sp.simplify(at(g, start) - start[y]) == 0)

        value = at(found.level, start)
        reached = not constants.is_undefined(value) and not value.has(sp.oo, -sp.oo)
        if steady := [(g,) for g in found.steady if passes(g)]:
            if reached:
                raise UnsolvedError("More than one solution passes through that point.")
            steps = [say("Separating the variables would divide by 0, so try a steady solution.")]
            return [self._presented(steady, steps, found.method)]
        if not reached:
            return []
        steps = [*found.steps, say("Put in the given values", equation(CONSTANT, neat(value)))]
        rows: Rows = [(_plain(g),) for g in explicit(found.level, y, value) if passes(g)]
        implicit = self._implicit(found, neat(value), steps)
        return [self._presented(rows, steps, found.method), implicit] if rows else [implicit]

    def _implicit(self, found: FirstIntegral, value: sp.Expr, steps: list[Step]) -> Solution:
        notes = [f"This equation defines {self.problem.functions[0]} implicitly."]
        notes += ["C_1 is any constant."] * (value == CONSTANT)
        answer = equation(found.level, value)
        return present(
            answer, steps=[*steps, say("So", answer)], assumptions=notes, method=found.method
        )

    def _by_sympy(self, seconds: float) -> Solution:
        problem, x = self.problem, self.x
        unknowns = [sp.Function(name)(x) for name in problem.functions]
        laws = [self._converted(tree) for tree in problem.laws]
        arguments = (laws, unknowns) if len(laws) > 1 else (laws[0], unknowns[0])
        if (found := attempt(lambda: sp.dsolve(*arguments), seconds)) is None:
            raise UnsolvedError(_NO_FORMULA)
        several = isinstance(found, list) and len(laws) == 1
        families = [[one] for one in found] if several else [found if len(laws) > 1 else [found]]
        if any([one.lhs for one in family] != unknowns for family in families):
            raise UnsolvedError(_NO_FORMULA)
        rows = [tuple(_real(one.rhs, sp.Tuple(*laws), x) for one in family) for family in families]
        formulas = sp.Tuple(*rows)
        if formulas.has(sp.Order, sp.Integral, *unknowns) or not printable(formulas):
            raise UnsolvedError(_NO_FORMULA)
        steps = _characteristic(laws, unknowns[0], x)
        if problem.initial:
            steps.append(say("The general solution", self._named(rows)))
            initial = [self._converted(tree) for tree in problem.initial]
            rows = list(
                dict.fromkeys(r for row in rows for r in _fitted(row, unknowns, initial, x))
            )
            if not rows:
                raise UnsolvedError("No member of the general solution fits those values.")
            steps.append(say("Put the given values in, and solve for the constants."))
        return self._presented(rows, steps, "Classify and integrate.")

    def _named(self, rows: Rows) -> Assignments:
        return Assignments(tuple(map(sp.Symbol, self.problem.functions)), tuple(rows))

    def _presented(self, rows: Rows, steps: list[Step], method: str) -> Solution:
        value, free = self._named(rows), free_constants(sp.Tuple(*rows))
        notes = [f"{', '.join(self.positive)} > 0."] * bool(self.positive)
        # Where a discriminant is 0, two of the solutions become one.
        roots = [p.base for p in sp.Tuple(*rows).atoms(sp.Pow) if p.exp == sp.S.Half]
        divisors = provisos.denominators(sp.Tuple(*rows)) + roots * (len(free) > 1)
        notes += provisos.nonzero(divisors, [self.x, *free])
        if free:
            kind = "is any constant" if len(free) == 1 else "are any constants"
            notes.append(f"{', '.join(map(text, free))} {kind}.")
        if not is_linear(self.problem) and not self.problem.initial:
            notes.append(_OUTSIDE_THE_FAMILY)
        figure = figures.plot(f"{value.unknowns[0]} = {text(rows[0][0])}", self.x, list(rows[0]))
        steps = [*steps, say("So", value)]
        return present(value, steps=steps, assumptions=notes, figure=figure, method=method)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        if isinstance(solution.value, Node):
            return check_implicit(self.problem, *solution.value.args)
        return check_explicit(self.problem, solution.value)

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        problem = self.problem
        letters = {*free_symbols(node("and", *problem.laws, *problem.initial)), problem.variable}
        own = [name for name in free_symbols(answer) if name not in letters]
        if len(problem.functions) > 1 or problem.functions[0] in own:
            return None
        value = to_sympy(answer, {name: sp.Symbol(f"C{k + 1}") for k, name in enumerate(own)})
        checks = check_explicit(problem, self._named([(value,)]))
        if solution and free_constants(value) and not problem.initial and not is_linear(problem):
            checks[0].complete = checks[0].status == "passed" and len(own) == self.order
        return checks


def _reaches(family: sp.Expr, member: sp.Expr) -> bool:
    return bool(sp.cancel(at(family, {CONSTANT: sp.S.Zero}) - member) == 0)


def _real(formula: sp.Expr, laws: sp.Tuple, x: sp.Symbol) -> sp.Expr:
    """SymPy leaves the absolute values out of logarithms."""
    return with_bars(sp.powsimp(sp.expand_mul(generic(formula, x), deep=False)), laws, x)


def _fitted(
    family: tuple[sp.Expr, ...], unknowns: list[sp.Expr], initial: list[sp.Expr], x: sp.Symbol
) -> Rows:
    equations = initial
    for unknown, formula in zip(unknowns, family, strict=True):
        equations = [f.replace(unknown.func, sp.Lambda(x, formula)) for f in equations]
    free = free_constants(sp.Tuple(*family))
    found = attempt(lambda: sp.solve([f.doit() for f in equations], free, dict=True), 10)
    return [tuple(_plain(value.xreplace(known)) for value in family) for known in found or []]


def _plain(value: sp.Expr) -> sp.Expr:
    forms = [sp.powsimp(sp.expand_mul(value)), value, attempt(lambda: sp.simplify(value), 2)]
    return min((form for form in forms if form is not None), key=sp.count_ops)


def _characteristic(laws: list[sp.Expr], y: sp.Expr, x: sp.Symbol) -> list[Step]:
    r = sp.Symbol("r")
    powers = {d: r**d.derivative_count for d in laws[0].atoms(sp.Derivative)}
    forcing, homogeneous = sp.expand(laws[0]).as_independent(y, as_Add=True)
    polynomial = homogeneous.xreplace(powers).xreplace({y: 1})
    doubles = sp.expand(homogeneous.subs(y, 2 * y).doit() - 2 * homogeneous) == 0
    if len(laws) > 1 or polynomial.has(x) or not doubles:
        return []
    steps = [
        say("The characteristic equation", equation(polynomial, 0)),
        say("Its roots", sp.FiniteSet(*sp.roots(polynomial, r))),
    ]
    return steps + [say("Add a particular solution for the term", -forcing)] * (forcing != 0)
