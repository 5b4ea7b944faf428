"""Solving for some letters in terms of the others, as in rearranging a formula."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation import NotEvaluableError
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, free_symbols, node, number, substitute, symbol
from quod.tools.algebra import constants, provisos
from quod.tools.algebra.checks import points
from quod.tools.algebra.checks.systems import check_solutions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.equations import solver, validity
from quod.tools.algebra.equations.atoms import Atom, clauses_of
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.equations.system import System
from quod.tools.algebra.expressions.simplest import neat
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import Symbols, at
from quod.tools.algebra.values import Assignments, Periodic
from quod.tools.algebra.waves import WAVES

_TRIALS = 3
_TRIAL_VALUES = [sp.Rational(p, q) for p, q in ((7, 3), (1, 5), (23, 2), (3, 4))]


_UNSETTLED = "For some values of the letters, a formula may be an extraneous root."

Needs = dict[tuple[sp.Expr, ...], list[Atom]]  # what each solution asks of the letters


@dataclass
class Proviso:
    positive: bool = False  # the letters were taken to be positive
    needs: Needs = field(default_factory=dict)


@dataclass
class Parametric:
    system: System
    conditions: Conditions
    verb = "solve"

    def solve(self, context: Context) -> Iterator[Solution]:
        system = self.system
        clauses = clauses_of(system)
        unknowns = [system.symbol(name) for name in system.unknowns]
        if len(clauses) > 1 or {*map(system.domain, system.unknowns)} - {"real", "complex"}:
            raise solver.no_method(system)
        (clause,) = clauses
        equations = [
            atom.value for atom in clause if atom.order == "=" and atom.value.has(*unknowns)
        ]
        if not equations:
            yield self._inequality(clause, unknowns[0])
            return
        waving = any(w.has(*unknowns) for f in equations for w in f.atoms(*WAVES))
        period = sp.periodicity(equations[0], unknowns[0]) if waving else None
        if waving and (period is None or period.free_symbols or len(clause + unknowns) > 3):
            raise solver.no_method(system)
        found = attempt(lambda: _rows(equations, unknowns), share(context.deadline.remaining, 20))
        if not found:
            raise UnsolvedError("Quod found no formula for the solutions.")
        if _is_cardano(sp.Tuple(*found)):
            raise UnsolvedError("The formula for a cubic misses real roots for some letters.")
        for positive in (False, True):
            rows = [
                row
                for row in found
                if self._can_hold(clause, dict(zip(unknowns, row, strict=True)), positive)
            ]
            if rows:
                solution = self._presented(rows, unknowns, period)
                needs = {
                    row: validity.needs_of(clause, dict(zip(unknowns, row, strict=True)))
                    for row in rows
                }
                solution.assumptions += _provisos(equations, unknowns, rows)
                solution.assumptions += _validity_notes(unknowns, needs)
                solution.assumptions += [f"{', '.join(system.parameters)} > 0."] * positive
                if not validity.is_settled(clause, unknowns):
                    solution.assumptions.append(_UNSETTLED)
                yield supported(solution, Proviso(positive, needs))

    def _can_hold(
        self, clause: list[Atom], values: dict[sp.Symbol, sp.Expr], positive: bool
    ) -> bool:
        letters = [self.system.symbol(name) for name in self.system.parameters]
        sizes = _TRIAL_VALUES if positive else [s * v for v in _TRIAL_VALUES[:3] for s in (1, -1)]
        for chosen in islice(
            product(sizes, repeat=len(letters)), 1, None, 1 + 6 * (len(letters) > 2)
        ):
            point = dict(zip(letters, chosen, strict=True))
            point |= {u: at(value, point) for u, value in values.items()}
            real = all(constants.sign(point[u]) is not None for u in values if u.is_real)
            if real and all(atom.moved(point).is_true() for atom in clause):
                return True
        return False

    def _presented(
        self, rows: list[tuple[sp.Expr, ...]], unknowns: list[sp.Symbol], period: sp.Expr | None
    ) -> Solution:
        value: Any = Assignments(tuple(unknowns), tuple(rows))
        if len(unknowns) == 1:
            value = rows[0][0] if len(rows) == 1 else sp.FiniteSet(*(row[0] for row in rows))
        if period is not None:
            value = Periodic(sp.FiniteSet(*(row[0] for row in rows)), period, 0, unknowns[0].name)
        notes = self.system.notes()
        steps = [
            say(
                f"Isolate {', '.join(self.system.unknowns)}",
                Assignments(tuple(unknowns), tuple(rows)),
            )
        ]
        return present(
            value, steps=steps, assumptions=notes, method="Solve with the other letters fixed."
        )

    def _inequality(self, clause: list[Atom], x: sp.Symbol) -> Solution:
        own = [atom for atom in clause if atom.value.has(x)]
        symbols = Symbols(self.conditions)
        signed = {self.system.symbol(name): symbols[name] for name in self.system.parameters}
        rate = own[0].value.diff(x).xreplace(signed) if len(own) == 1 else sp.S.Zero
        if (
            len(self.system.unknowns) > 1
            or len(own) != 1
            or own[0].order[0] != ">"
            or not (rate.is_positive or rate.is_negative)
            or rate.has(x)
        ):
            raise UnsolvedError(
                "With other letters, Quod solves one inequality whose direction is known."
            )
        edge, strict = neat(-own[0].value.subs(x, 0) / own[0].value.diff(x)), own[0].order == ">"
        region = (
            sp.Interval(edge, sp.oo, strict)
            if rate.is_positive
            else sp.Interval(-sp.oo, edge, True, strict)
        )
        order = own[0].order if rate.is_positive else own[0].order.replace(">", "<")
        return present(
            region,
            steps=[say(f"Isolate {x}", equation(x, edge, order))],
            method="Isolate the unknown.",
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        """Give the other letters values, and check the answer as one to a numeric problem."""
        system, letters = self.system, self.system.parameters
        given = [r for r in system.relations if not set(free_symbols(r)) & set(system.unknowns)]
        proviso = solution.support if isinstance(solution, Supported) else Proviso()
        if proviso.positive:
            given += [node(">", symbol(name), number(0)) for name in letters]
        if any(relation.head == "=" for relation in given):
            return [Check("sampling", "failed", "An equation ties the other letters together.")]
        results: list[bool] = []
        solved = 0
        domains = {name: domain for name, domain in system.domains.items() if domain != "complex"}
        for point in islice(
            points.samples(letters, Conditions(given, domains), system.relations), 24
        ):
            values = {name: number(value) for name, value in point.items()}
            claim = self._claim_at(solution.value, values, proviso.needs)
            if solver.is_empty(claim) and len(results) - solved >= _TRIALS:
                continue
            fixed = replace(system, relations=[substitute(r, values) for r in system.relations])
            checks = check_solutions(fixed, claim)
            if failed := next((check for check in checks if check.status == "failed"), None):
                return [
                    Check("sampling", "failed", f"With {points.described(point)}: {failed.detail}")
                ]
            results.append(any(check.complete for check in checks))
            if (solved := solved + (not solver.is_empty(claim))) > _TRIALS:
                detail = (
                    f"It gives the solutions for {len(results)} choices of {', '.join(letters)}."
                )
                return [Check("sampling", "passed", detail, all(results))]
        return [
            Check("sampling", "inconclusive", "Too few choices of the letters give a solution.")
        ]

    def _claim_at(self, value: Any, chosen: dict[str, Node], needs: Needs) -> Any:
        def fixed(item: sp.Expr) -> sp.Expr:
            return Symbols().convert(substitute(from_sympy(item), chosen))

        def is_real(name: str, item: sp.Expr) -> bool:
            try:
                return (
                    points.defined_value(
                        from_sympy(item), chosen, self.system.domain(name) == "real"
                    )
                    is not None
                )
            except NotEvaluableError:
                return True

        if isinstance(value, Periodic):
            base = self._claim_at(value.base, chosen, needs)
            return (
                base if solver.is_empty(base) else replace(value, base=_reduced(base, value.period))
            )
        if isinstance(value, sp.Interval):
            return sp.Interval(
                fixed(value.start), fixed(value.end), value.left_open, value.right_open
            )
        rows = (
            value.rows
            if isinstance(value, Assignments)
            else [(v,) for v in (value if isinstance(value, sp.Set) else [value])]
        )
        kept = [
            tuple(map(fixed, row))
            for row in rows
            if all(map(is_real, self.system.unknowns, row))
            and all(points.holds(validity.relation_of(need), chosen) for need in needs.get(row, ()))
        ]
        if isinstance(value, Assignments):
            return Assignments(value.unknowns, tuple(kept))
        return sp.FiniteSet(*(row[0] for row in kept))


def _reduced(angles: sp.FiniteSet, period: sp.Expr) -> sp.FiniteSet:
    return sp.FiniteSet(*(a - period * sp.floor(a / period) for a in angles))


def _is_cardano(formulas: sp.Tuple) -> bool:
    """Whether a cube root holds a square root, which is not real when all three roots are."""
    cubes = (p for p in formulas.atoms(sp.Pow) if p.exp.is_Rational and p.exp.q == 3)
    inner = (p for cube in cubes if cube.base.is_Add for p in cube.base.atoms(sp.Pow))
    return any(p.exp == sp.S.Half and p.free_symbols and not p.base.is_nonnegative for p in inner)


def _sign_cases(equations: sp.Tuple, unknowns: list[sp.Symbol]) -> list[sp.Tuple]:
    """The equations with each absolute value of an unknown opened both ways."""
    bars = [part for part in equations.atoms(sp.Abs) if part.has(*unknowns)]
    if not bars:
        return [equations]
    bar = min(bars, key=sp.default_sort_key)
    opened = (equations.xreplace({bar: side * bar.args[0]}) for side in (1, -1))
    return [case for one in opened for case in _sign_cases(one, unknowns)]


def _rows(equations: list[sp.Expr], unknowns: list[sp.Symbol]) -> list[tuple[sp.Expr, ...]]:
    """SymPy's own test would drop tiny roots, and those that are real only for some letters."""
    both = sp.Tuple(*equations)
    if len(cases := _sign_cases(both, unknowns)) > 1:
        return list(dict.fromkeys(row for case in cases for row in _rows(list(case), unknowns)))
    plain = {u: sp.Dummy() for u in unknowns}
    targets = list(plain.values())
    found = sp.solve(list(both.xreplace(plain)), targets, dict=True, check=False, simplify=False)
    rows = [tuple(neat(known[u]) for u in targets) for known in found if len(known) == len(targets)]
    return list(dict.fromkeys(row for row in rows if not sp.Tuple(*row).has(*targets)))


def _validity_notes(unknowns: list[sp.Symbol], needs: Needs) -> list[str]:
    shared = [need for need in next(iter(needs.values())) if all(need in n for n in needs.values())]
    notes = [f"{validity.in_words(need)}." for need in shared]
    for row, own in needs.items():
        if words := [validity.in_words(need) for need in own if need not in shared]:
            formula = text(Assignments(tuple(unknowns), (row,)))
            notes.append(f"{formula} is a solution only if {' and '.join(words)}.")
    return notes


def _provisos(
    equations: list[sp.Expr], unknowns: list[sp.Symbol], rows: list[tuple[sp.Expr, ...]]
) -> list[str]:
    """Solving a x = a divides by a, although the answer no longer shows it."""
    formulas = sp.Tuple(*rows)
    tops = [sp.together(f).as_numer_denom()[0] for f in equations]
    divisors = [*provisos.denominators(formulas), *tops]
    if len(tops) == len(unknowns) > 1:
        divisors.append(sp.Matrix(tops).jacobian(unknowns).det())
    divisors += [f for case in _sign_cases(sp.Tuple(*tops), unknowns) for f in case]
    notes = provisos.nonzero(divisors, unknowns)
    powers = sp.Tuple(*equations).atoms(sp.Pow)
    if any(p.base.has(*unknowns) and p.exp.free_symbols - {*unknowns} for p in powers):
        notes.append("A negative base, which only some exponents allow, is left out.")
    roots = any(not p.exp.is_Integer and p.free_symbols for p in formulas.atoms(sp.Pow))
    if roots or formulas.has(sp.log, sp.asin, sp.acos):
        notes.append("A formula is a solution wherever it is real.")
    return notes
