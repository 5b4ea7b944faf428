"""`solve`: every solution of some equations and inequalities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import sympy as sp

from quod.core.result import Check
from quod.core.tool import Context, Solution
from quod.notation.tree import Node, joined, node, symbol, walk
from quod.tools.algebra import figures, provisos
from quod.tools.algebra.checks.systems import check_solutions
from quod.tools.algebra.conditions import Conditions
from quod.tools.algebra.equations import finding, solver, steps
from quod.tools.algebra.equations.solver import Outcome, Supported, supported
from quod.tools.algebra.equations.system import WHOLE, System, name_marked_calls, names_in
from quod.tools.algebra.errors import UnclearError, UnreadableError
from quod.tools.algebra.forms import Parts, calculus_variables, load
from quod.tools.algebra.present import present, text, tree_of
from quod.tools.algebra.request import Question
from quod.tools.algebra.values import Assignments

_PACKAGE = __name__.rsplit(".", 2)[0]
_USUAL_UNKNOWNS = ("x", "y", "z", "t")


def read(parts: Parts) -> Question | None:
    conditions = parts.conditions
    if _has_unknown_function(parts):
        question: Question | None = load(f"{_PACKAGE}.dynamics.reading:read")(parts)
        return question
    wanted = [name.text for name in parts.clauses["for"].args] if "for" in parts.clauses else []
    stated = names_in(conditions)
    if wanted:
        conditions.take_assignments(
            keep=[*wanted, *calculus_variables(node("and", *conditions.relations))]
        )
    for place, relation in enumerate(conditions.relations[:]):
        conditions.relations[place] = name_marked_calls(relation, conditions, parts.definitions)
    names = names_in(conditions)
    if not names or not set(wanted) <= {*names, *conditions.domains}:
        missing = next((name for name in wanted if name not in names), "an unknown")
        raise UnreadableError(
            f"There is nothing to solve: the conditions do not contain {missing}."
        )
    if not wanted and set(names) != set(stated):
        wanted = stated
    enough = equation_count(conditions) >= len(names)
    whole = all(conditions.domains.get(name) in WHOLE for name in names)
    if wanted and set(wanted) < set(names) and (enough or whole):
        subject = joined("tuple", [symbol(name) for name in wanted])
        return finding.read(replace(parts, verb="find", body=subject, clauses={}))
    if (
        not wanted
        and len(names) > 1
        and len(conditions.relations) == 1
        and not enough
        and not whole
    ):
        if not parts.verb:
            return None
        wanted = [name for name in _USUAL_UNKNOWNS if name in names][:1]
        if not wanted:
            raise UnclearError(f"Say which is the unknown, as in `for {names[0]}`.")
        conditions.assumptions.append(f"The unknown is {wanted[0]}.")
    system = System.of(conditions, wanted or sorted({*names, *conditions.domains}, key=_natural))
    if system.parameters:
        return load(f"{_PACKAGE}.equations.parametric:Parametric")(system, conditions)  # type: ignore[no-any-return]
    return Solving(system, conditions)


def _natural(name: str) -> tuple[str, int, str]:
    """x_2 goes before x_10."""
    stem = name.rstrip("0123456789")
    return stem, len(name), name


def _has_unknown_function(parts: Parts) -> bool:
    for part in walk(node("and", *parts.conditions.relations)):
        if part.head in ("apply", "index") and part.text not in parts.definitions:
            return True
        if part.head in ("prime", "derivative") and part.args[0].head == "symbol":
            return True
    return False


def equation_count(conditions: Conditions) -> int:
    """Roughly how many unknowns the conditions can fix."""
    count = sum(len(names) for names, _ in conditions.roots) + 9 * len(conditions.identities)
    for relation in conditions.relations:
        equation = next((part for part in walk(relation) if part.head == "="), None)
        if equation and equation.args[0] != equation.args[1]:
            heads = [part.head if part.text != "i" else "i" for part in walk(equation)]
            count += 9 if {"matrix", "tuple", "list"} & {*heads} else 1 + ("i" in heads)
    return count


@dataclass
class Solving:
    system: System
    conditions: Conditions
    verb = "solve"

    def solve(self, context: Context) -> Iterator[Solution]:
        system = self.system
        for outcome in chain(solver.outcomes(system, context), solver.by_smt(system, context)):
            if outcome.value is not None:
                yield supported(self._presented(outcome), outcome)
        raise solver.no_method(system)

    def _presented(self, outcome: Outcome) -> Solution:
        system, value = self.system, outcome.value
        single = isinstance(value, sp.FiniteSet) and len(value) == 1
        notes = system.notes() + solution_notes(value)
        if isinstance(value, sp.FiniteSet):
            roots = ({system.unknowns[0]: tree_of(root)} for root in value if root.is_Rational)
            notes += provisos.zero_to_the_zero(node("and", *system.relations), roots)
        return present(
            value.args[0] if single else value,
            steps=steps.working(system, outcome),
            method=outcome.method,
            assumptions=notes,
            figure=figures.of_relation(system.relations, system.unknowns, value)
            if system.is_real
            else None,
        )

    def check(self, solution: Solution, context: Context) -> list[Check]:
        claim = solution.value
        claim = sp.FiniteSet(claim) if isinstance(claim, sp.Expr) else claim
        outcome = solution.support if isinstance(solution, Supported) else Outcome(claim, "")
        return solver.held_to_proof(
            outcome, check_solutions(self.system, claim, not outcome.by_smt)
        )

    def judge(
        self, answer: Node, solution: Solution | None, context: Context
    ) -> list[Check] | None:
        from quod.tools.algebra.equations.claims import judge_solutions

        return judge_solutions(self.system, answer, solution)


def solution_notes(value: object) -> list[str]:
    items = (
        sp.Tuple(*chain(*value.rows))
        if isinstance(value, Assignments)
        else getattr(value, "base", value)
    )
    if not isinstance(items, sp.Basic):
        return []
    notes = [
        f"{text(u)} is any {'integer' if u.is_integer else 'number'}."
        for u in sorted(items.free_symbols, key=str)
    ]
    if items.has(sp.Float):
        notes.append("A decimal is a root for which no closed form was found, to 10 digits.")
    return notes
