"""Argues a small truth-teller puzzle as a student would: each case, and what it breaks."""

from itertools import product

from quod.core.result import Step
from quod.tools.logic.certificates import Core
from quod.tools.logic.formulas import TRUE, Atom, Formula, atoms
from quod.tools.logic.problem import Problem, spoken, with_article
from quod.tools.logic.solve.tables import column

_MAX_CASES = 16


def by_cases(problem: Problem, core: Core) -> list[Step] | None:
    """None if there are too many cases to read."""
    assert problem.cast
    spoken_of = [problem.premises[n] for n in core.premises if not problem.premises[n].implicit]
    supposition = core.supposition or TRUE
    named = {a.arguments[0] for a in atoms(supposition, *(p.formula for p in spoken_of))}
    people = [person for person in problem.cast.people if person in named]
    if len(problem.cast.roles) ** len(people) > _MAX_CASES:
        return None
    cases = list(product(problem.cast.roles, repeat=len(people)))
    bits: dict[Formula, int] = {
        Atom(role, (person,)): sum(1 << row for row, case in enumerate(cases) if case[n] == role)
        for n, person in enumerate(people)
        for role in problem.cast.roles
    }
    steps, every_row = [], 2 ** len(cases) - 1
    for row, case in enumerate(cases):
        if column(supposition, bits, every_row) >> row & 1:
            broken = (p for p in spoken_of if not column(p.formula, bits, every_row) >> row & 1)
            roles = zip(map(spoken, people), map(spoken, case), strict=True)
            said = ", ".join(f"{who} is {with_article(role)}" for who, role in roles)
            steps.append(Step(f"“{said}” does not fit: {next(broken).text}"))
    return steps
