"""Counts the solutions of a few linear constraints from their generating function."""

import operator
from collections import Counter

from quod.core.deadline import Deadline
from quod.tools.constraints.language import terms
from quod.tools.constraints.language.problem import Problem
from quod.tools.constraints.language.terms import Number, Term

_MOST_STEPS = 1_000_000
_TESTS = {"<=": operator.le, "=": operator.eq}


def tally(problem: Problem, deadline: Deadline) -> int | None:
    """None if some constraint is not linear, or there are too many different sums."""
    problem = problem.finite()
    rows = [c for c in problem.conjuncts if isinstance(c, Term) and c.op in _TESTS]
    forms = [terms.parts(row.args[0]) for row in rows]
    linear = all(atom.op == "variable" for weights, _ in forms for atom in weights)
    if not linear or len(rows) < len(problem.conjuncts):
        return None
    ways: Counter[tuple[Number, ...]] = Counter([tuple(constant for _, constant in forms)])
    for variable in problem.variables:
        if len(ways) * terms.size(variable) > _MOST_STEPS:
            return None
        weights = [form.get(variable, 0) for form, _ in forms]
        ways, before = Counter(), ways
        for number in terms.domain(variable):
            deadline.enforce()
            for sums, count in before.items():
                ways[tuple(s + w * number for s, w in zip(sums, weights, strict=True))] += count
    return sum(
        count
        for sums, count in ways.items()
        if all(_TESTS[row.op](total, 0) for row, total in zip(rows, sums, strict=True))
    )
