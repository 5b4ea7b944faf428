"""The largest or smallest value of an expression under conditions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations

import sympy as sp

from quod.core.errors import UnsolvedError
from quod.core.result import Check, Step
from quod.core.tool import Context, Solution
from quod.notation import to_text
from quod.notation.symbolic import from_sympy
from quod.notation.tree import Node, fresh_symbol, node, symbol
from quod.tools.algebra import constants, figures
from quod.tools.algebra.checks import images, points
from quod.tools.algebra.checks.systems import check_solutions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.effort import attempt, share
from quod.tools.algebra.equations import solver
from quod.tools.algebra.equations.atoms import Atom, Clause, clauses_of, restrictions
from quod.tools.algebra.equations.elimination import Branch, Eliminator, value_on
from quod.tools.algebra.equations.enumerating import best_solution
from quod.tools.algebra.equations.finding import Finding, Values
from quod.tools.algebra.equations.line import solve_line
from quod.tools.algebra.equations.solver import Supported, supported
from quod.tools.algebra.equations.system import WHOLE, System
from quod.tools.algebra.functions.image import image_on, one_period
from quod.tools.algebra.present import equation, present, say, text
from quod.tools.algebra.symbols import at
from quod.tools.algebra.values import Assignments, Periodic, ends, pieces, position

_MOST_BOUNDARIES = 7
_SECONDS = 15.0


@dataclass
class Best:
    value: sp.Expr
    where: dict[sp.Symbol, sp.Expr]
    method: str
    steps: list[Step] = field(default_factory=list)
    needs_proof: bool = False  # it is only the best of some candidates
    by_smt: bool = False


@dataclass
class Optimising:
    system: System
    conditions: Conditions
    subject: Node
    aim: str

    @property
    def direction(self) -> int:
        return 1 if self.aim == "largest" else -1

    def solve(self, context: Context) -> Iterator[Solution]:
        system = self.system
        if not isinstance(system.symbols.convert(self.subject), sp.Expr):
            raise UnsolvedError("Only a number can be largest or smallest.")
        finding = Finding(system, self.conditions, self.subject, self.aim)
        alone = [self.subject] == list(map(symbol, system.unknowns))
        seconds = share(context.deadline.remaining, _SECONDS)
        whole = any(system.domain(name) in WHOLE for name in system.unknowns)
        for outcome in solver.outcomes(system, context, self.direction * alone):
            found = attempt(partial(finding.on_listed, outcome), seconds)
            if found is not None:
                yield self._from_values(
                    finding, Values(found, outcome, finding.working(outcome)), alone
                )
            elif not whole and system.is_real:
                branches = outcome.branches or [Branch({}, clause) for clause in clauses_of(system)]
                if best := attempt(partial(self._over, branches), seconds):
                    yield self._presented(best)
                break
        if whole and (best := self._by_smt(seconds)):
            yield self._presented(best)
        raise UnsolvedError(f"Quod could not establish the {self.aim} value.")

    def _from_values(self, finding: Finding, values: Values, alone: bool) -> Solution:
        found = values.found
        if found is sp.S.EmptySet:
            return finding.presented(values)
        if isinstance(found, Periodic) and found.direction != -self.direction:
            raise UnsolvedError(f"There is no {self.aim} value: the solutions go on for ever.")
        parts = pieces(found.base if isinstance(found, Periodic) else found)
        if any(constants.sign(ends(part)[0]) is None for part in parts):
            raise UnsolvedError("Numbers that are not real have no order.")
        value = self._end(parts)
        steps = [*values.steps, say(f"The {self.aim} value", value)]
        if alone and self.system.is_real:
            where = {self.system.symbol(self.system.unknowns[0]): value}
            return self._presented(
                Best(value, where, values.outcome.method, steps, values.outcome.searched)
            )
        solution = present(
            value, steps=steps, assumptions=self.system.notes(), method=values.outcome.method
        )
        return supported(solution, values)

    def _end(self, parts: list[sp.Set]) -> sp.Expr:
        piece = parts[-1] if self.direction > 0 else parts[0]
        value = ends(piece)[self.direction > 0]
        if not value.is_finite:
            raise UnsolvedError(
                f"There is no {self.aim} value: {to_text(self.subject)} is unbounded."
            )
        if getattr(piece, "right_open" if self.direction > 0 else "left_open", False):
            raise UnsolvedError(
                f"There is no {self.aim} value: {text(value)} is approached, but never reached."
            )
        return value

    def _over(self, branches: list[Branch]) -> Best | None:
        system = self.system
        f, needs = system.symbols.convert(self.subject), restrictions(self.subject, system.symbols)
        found = []
        for branch in branches:
            g = value_on(branch, f) if branch.values else f
            clause = [*(atom.moved(branch.values) for atom in needs), *branch.remaining]
            free = sorted(
                sp.Tuple(g, *branch.values.values(), *(a.value for a in clause)).free_symbols,
                key=str,
            )
            if len(free) == 1 and len(branches) == 1:
                return self._on_line(g, Branch(branch.values, clause), free[0])
            found += self._stationary(g, Branch(branch.values, clause), free)
        rows = [(at(f, where), where) for where in found]
        rows = [
            (constants.tidy(value), where)
            for value, where in rows
            if constants.sign(value) is not None
        ]
        if not rows:
            return None
        value, where = (max if self.direction > 0 else min)(rows, key=lambda row: position(row[0]))
        steps = [
            say("Compare the points where the gradient vanishes, inside and along each boundary.")
        ]
        return Best(value, where, "Use Lagrange's conditions.", steps, needs_proof=True)

    def _on_line(self, f: sp.Expr, branch: Branch, x: sp.Symbol) -> Best | None:
        if f.has(sp.floor, sp.ceiling, sp.Mod):
            return None
        result = image_on(f, one_period(f, solve_line([branch.remaining], x).value, x), x)
        if result.values is sp.S.EmptySet:
            return None
        value = self._end(pieces(result.values))
        place = next((p for p, v in result.reached.items() if constants.is_zero(v - value)), None)
        if place is None:
            return None
        steps = [say("Use the equations to write it in one variable", f)] if branch.values else []
        steps.append(say("Differentiate", f.diff(x).replace(sp.DiracDelta, lambda *_: sp.S.Zero)))
        compared = [say(f"At {x} = {text(p)}", v) for p, v in list(result.reached.items())[:12]]
        steps.append(say("Compare the turning points and the ends.", children=compared))
        return Best(
            value,
            branch.given({x: place}).values,
            "Compare the turning points and the ends.",
            steps,
        )

    def _stationary(
        self, f: sp.Expr, branch: Branch, free: list[sp.Symbol]
    ) -> list[dict[sp.Symbol, sp.Expr]]:
        """Points where the gradient of f depends on those of the conditions that are tight."""
        equations = [atom.value for atom in branch.remaining if atom.order == "="]
        walls = list(dict.fromkeys(atom.value for atom in branch.remaining if atom.order == ">="))
        if len(walls) > _MOST_BOUNDARIES:
            return []
        found = []
        for size in range(max(len(free) - len(equations), 0) + 1):
            for tight in combinations(walls, size):
                slopes = (
                    sp.Matrix([f, *equations, *tight]).jacobian(free) if free else sp.zeros(1, 0)
                )
                minors = [
                    slopes[:, list(c)].det() for c in combinations(range(len(free)), slopes.rows)
                ]
                found += self._points(branch, [Atom(g, "=") for g in (*tight, *minors)], free)
        return found

    def _points(
        self, branch: Branch, extra: Clause, free: list[sp.Symbol]
    ) -> list[dict[sp.Symbol, sp.Expr]]:
        """A family of stationary points shares one value, so any member will do."""
        eliminator, found = Eliminator(self.system), []
        for end in eliminator.follow(Branch(branch.values, [*branch.remaining, *extra])):
            if not (left := [u for u in free if u not in end.values]):
                found.append(end.values)
                continue
            for trial in (1, sp.Rational(1, 10), -1, 0):
                if members := self._points(end.given({left[0]: sp.S(trial)}), [], free):
                    found += members
                    break
        return [
            where for where in found if all(constants.sign(v) is not None for v in where.values())
        ]

    def _by_smt(self, seconds: float) -> Best | None:
        system = self.system
        t = fresh_symbol(set(system.unknowns), "t")
        wider = replace(
            system,
            relations=[*system.relations, node("=", t, self.subject)],
            unknowns=[*system.unknowns, t.text],
        )
        found = best_solution(wider, t.text, self.direction, seconds)
        where = {system.symbol(name): found[name] for name in system.unknowns} if found else {}
        return (
            Best(found[t.text], where, "Ask Z3 for ever better values.", by_smt=True)
            if found
            else None
        )

    def _presented(self, best: Best) -> Solution:
        unknowns = [self.system.symbol(name) for name in self.system.unknowns]
        best.where = {u: constants.tidy(best.where.get(u, sp.S.One)) for u in unknowns}
        steps, figure = list(best.steps), None
        if self.subject.head != "symbol" or len(unknowns) > 1:
            steps.append(say(f"The {self.aim} value", equation(self.subject, best.value)))
            steps.append(
                say("It is reached at", Assignments(tuple(unknowns), (tuple(best.where.values()),)))
            )
            if len(unknowns) == 1:
                f = self.system.symbols.convert(self.subject)
                figure = figures.plot(
                    to_text(self.subject), unknowns[0], [f], list(best.where.values())
                )
        solution = present(
            best.value,
            steps=steps,
            assumptions=self.system.notes(),
            method=best.method,
            figure=figure,
        )
        return supported(solution, best)

    def check(self, solution: Solution, context: Context) -> list[Check]:
        assert isinstance(solution, Supported)
        system, best = self.system, solution.support
        if isinstance(best, Values):
            return Finding(system, self.conditions, self.subject, self.aim).check(solution, context)
        if [self.subject] == list(map(symbol, system.unknowns)) and system.domain(
            self.subject.text
        ) in WHOLE:
            from_there = node(
                ">=" if self.direction > 0 else "<=", self.subject, from_sympy(solution.value)
            )
            checks = check_solutions(
                replace(system, relations=[*system.relations, from_there]),
                sp.FiniteSet(solution.value),
                not best.by_smt,
            )
        else:
            where = {u.name: points.as_value(value) for u, value in best.where.items()}
            checks = images.check_bound(
                system, self.subject, self.direction, solution.value, where, not best.by_smt
            )
        if best.needs_proof and not any(
            check.complete or check.status == "failed" for check in checks
        ):
            checks.append(
                Check("completeness", "failed", "No proof was found that no value goes beyond it.")
            )
        return checks
