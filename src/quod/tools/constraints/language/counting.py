"""Counts solutions without listing them: independent parts multiply, and equal cases are shared."""

import math
from collections.abc import Iterable

from quod.core.deadline import Deadline
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.problem import Problem, UnsuitedError
from quod.tools.constraints.language.terms import Number, Term, Value

NAME = "counting by cases"
MOST_STEPS = 5_000_000
_MOST_VALUES = 1_000_000  # that one variable is tried at
_MOST_DEPTH = 250


def count(problem: Problem, deadline: Deadline, steps: int = MOST_STEPS) -> int:
    """Raises UnsuitedError after about so many steps."""
    problem = problem.finite()
    return _Counter(deadline, steps).count(problem.constraints, frozenset(problem.variables), 0)


def independent_parts(constraints: Iterable[Term]) -> list[tuple[set[Term], list[Term]]]:
    """Groups of variables, each with its constraints, that share no constraint."""
    group_of: dict[Term, tuple[set[Term], list[Term]]] = {}
    for constraint in constraints:
        touched = {id(group): group for v in constraint.variables if (group := group_of.get(v))}
        largest = max(touched.values(), key=lambda group: len(group[0]), default=(set(), []))
        joining = set(constraint.variables)
        for other in touched.values():
            if other is not largest:
                joining |= other[0]
                largest[1].extend(other[1])
        largest[0].update(joining)
        largest[1].append(constraint)
        group_of.update(dict.fromkeys(joining, largest))
    return list({id(group): group for group in group_of.values()}.values())


class _Counter:
    def __init__(self, deadline: Deadline, steps: int) -> None:
        self._deadline, self._steps = deadline, steps
        self._counts: dict[frozenset[Term], int] = {}
        self._results: dict[tuple[Term, Term, Number], Value] = {}

    def count(self, constraints: Iterable[Value], variables: frozenset[Term], depth: int) -> int:
        whole = terms.both(constraints)
        if not isinstance(whole, Term):
            return math.prod(map(terms.size, variables)) if whole else 0
        total = math.prod(map(terms.size, variables - whole.variables))
        parts = independent_parts(c for c in terms.conjuncts(whole) if isinstance(c, Term))
        for inside, members in sorted(parts, key=lambda part: len(part[0])):
            key = frozenset(members)
            if total and key not in self._counts:
                self._counts[key] = self._branch(members, frozenset(inside), depth)
            total = total and total * self._counts[key]
        return total

    def _branch(self, constraints: list[Term], variables: frozenset[Term], depth: int) -> int:
        alone: dict[Term, list[Term]] = {variable: [] for variable in variables}
        for constraint in constraints:
            if len(constraint.variables) == 1:
                alone[next(iter(constraint.variables))].append(constraint)
        chosen = min(variables, key=lambda v: (terms.size(v) - len(alone[v]), v.data[0]))
        if depth > _MOST_DEPTH or terms.size(chosen) > _MOST_VALUES:
            raise UnsuitedError("It has too many variables or values to count by cases.")
        shared = [constraint for constraint in constraints if constraint.variables != {chosen}]
        rest, total = variables - {chosen}, 0
        for number in terms.domain(chosen):
            self._deadline.enforce()
            if all(self._at(constraint, chosen, number) for constraint in alone[chosen]):
                total += self.count((self._at(c, chosen, number) for c in shared), rest, depth + 1)
        return total

    def _at(self, constraint: Term, variable: Term, number: Number) -> Value:
        self._steps -= 1
        if self._steps < 0:
            raise UnsuitedError("It has too many cases to count.")
        if variable not in constraint.variables:
            return constraint
        key = constraint, variable, number
        if key not in self._results:
            self._steps -= 4
            self._results[key] = terms.substitute(constraint, {variable: number})
        return self._results[key]
