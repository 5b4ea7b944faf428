"""Evaluates formulas directly: in a model, and in each row of a truth table."""

import operator
from collections.abc import Iterator
from itertools import product

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.tools.logic.certificates import Situation
from quod.tools.logic.formulas import (
    Application,
    Atom,
    Compound,
    Count,
    Formula,
    Quantified,
    Term,
    Variable,
)

MAX_EVALUATIONS = 2_000_000
RELATIONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BOUNDS = {"exactly": operator.eq, "atleast": operator.ge, "atmost": operator.le}


def place(term: Term, places: dict[str, int]) -> int:
    if isinstance(term, Application):
        left, right = (place(argument, places) for argument in term.arguments)
        return left + right if term.function == "+" else left - right
    assert isinstance(term, str)
    return places[term] if term in places else int(term)


def rows(atoms: list[Atom]) -> Iterator[Situation]:
    """A truth table's rows, from all true to all false."""
    for values in product([True, False], repeat=len(atoms)):
        yield Situation(None, facts={a for a, value in zip(atoms, values, strict=True) if value})


class Evaluator:
    """Raises UnsolvedError when it cannot tell."""

    def __init__(self, situation: Situation, deadline: Deadline) -> None:
        self._situation = situation
        self._deadline = deadline
        self._evaluations = 0

    def holds(self, formula: Formula, scope: dict[str, Term] | None = None) -> bool:
        scope = scope or {}
        match formula:
            case Atom():
                return self._atom(formula, scope)
            case Quantified(quantifier, variable, body):
                cases = (self.holds(body, scope | {variable: t}) for t in self._situation.things)
                return all(cases) if quantifier == "forall" else any(cases)
            case Count(bound, number, parts):
                return bool(_BOUNDS[bound](sum(self.holds(p, scope) for p in parts), number))
            case Compound("and", parts):
                return all(self.holds(part, scope) for part in parts)
            case Compound("or", parts):
                return any(self.holds(part, scope) for part in parts)
            case Compound("not", (part,)):
                return not self.holds(part, scope)
            case Compound("implies", (condition, consequence)):
                return not self.holds(condition, scope) or self.holds(consequence, scope)
        left, right = (self.holds(part, scope) for part in formula.parts)
        return (left == right) == (formula.connective == "iff")

    def _atom(self, atom: Atom, scope: dict[str, Term]) -> bool:
        self._evaluations += 1
        if self._evaluations % 4096 == 0:
            self._deadline.enforce()
            if self._evaluations > MAX_EVALUATIONS:
                raise UnsolvedError("The model is too large to evaluate.")
        things = tuple(self._thing(term, scope) for term in atom.arguments)
        if atom.predicate not in RELATIONS:
            return Atom(atom.predicate, things) in self._situation.facts
        places = self._situation.places
        if atom.predicate == "=" and not places:
            return things[0] == things[1]
        try:
            return bool(RELATIONS[atom.predicate](*(place(thing, places) for thing in things)))
        except ValueError:
            raise UnsolvedError("The model compares things that are not numbers.") from None

    def _thing(self, term: Term, scope: dict[str, Term]) -> Term:
        if isinstance(term, Variable):
            return scope[term.name]
        if isinstance(term, Application):
            term = Application(term.function, tuple(self._thing(t, scope) for t in term.arguments))
        return self._situation.values.get(term, term)
