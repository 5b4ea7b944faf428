"""Sends each certificate to a method that had no part in making it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from quod.core.deadline import Deadline
from quod.core.errors import OutOfTimeError, UnsolvedError
from quod.core.result import Check
from quod.tools.logic.certificates import Certificate, Column, Core, Matches, Proof, Situation
from quod.tools.logic.check.evaluate import Evaluator, rows
from quod.tools.logic.check.replay import proof_fault
from quod.tools.logic.formulas import Formula, Signature, atoms, is_propositional, show
from quod.tools.logic.forward import one_way
from quod.tools.logic.problem import Problem

_MAX_TABLE_ATOMS = 8  # past this a SAT solver is quicker
_SECONDS_FOR_Z3 = 5.0

_PASSED = {
    "proof replay": "Every line follows from the premise that it cites and from earlier lines.",
    "direct evaluation": "Each case was evaluated afresh, and has the values claimed.",
    "Z3": "Z3 also finds the premises consistent with each case, so no proof was missed.",
    "truth table": "No row of the truth table is a countermodel.",
    "SAT solver": "CaDiCaL also finds no countermodel.",
    "clingo": "clingo derives the same answers from the rules, and no others.",
}

Test = Callable[[], str | None]  # gives the fault, or raises UnsolvedError if it cannot tell


def audit(problem: Problem, certificates: list[Certificate], deadline: Deadline) -> list[Check]:
    """One check for each method. They are complete if every certificate passed some test."""
    outcomes: dict[str, list[Check]] = defaultdict(list)
    confirmed = True
    for certificate in certificates:
        checks = [_run(*test) for test in _tests(problem, certificate, deadline)]
        confirmed &= any(check.status == "passed" for check in checks)
        for check in checks:
            outcomes[check.method].append(check)
    order = ["failed", "inconclusive", "passed"]
    worst = [min(checks, key=lambda c: order.index(c.status)) for checks in outcomes.values()]
    for check in worst:
        check.complete = confirmed and check.status == "passed"
    return worst


def _run(method: str, test: Test) -> Check:
    try:
        fault = test()
    except (UnsolvedError, OutOfTimeError) as error:
        return Check(method, "inconclusive", str(error))
    return Check(method, "failed", fault) if fault else Check(method, "passed", _PASSED[method])


def _tests(problem: Problem, found: Certificate, deadline: Deadline) -> list[tuple[str, Test]]:
    match found:
        case Proof():
            return [("proof replay", partial(proof_fault, problem, found))]
        case Column():
            return [("direct evaluation", partial(_column_fault, found, deadline))]
        case Matches():
            return [("clingo", partial(_matches_fault, problem, found))]
        case Core(supposition, needed):
            formulas = [problem.premises[index].formula for index in needed]
            formulas += [supposition] if supposition else []
            if is_propositional(*formulas) and len(atoms(*formulas)) <= _MAX_TABLE_ATOMS:
                return [("truth table", partial(_table_fault, formulas, deadline))]
            return [("SAT solver", partial(_refutation_fault, problem, formulas, deadline))]
    tests: list[tuple[str, Test]] = []
    problem = one_way(problem) if problem.forward_only else problem
    if found.chained:
        tests.append(("Z3", partial(_consistency_fault, problem, found, deadline)))
    return [*tests, ("direct evaluation", partial(_model_fault, problem, found, deadline))]


def _model_fault(problem: Problem, situation: Situation, deadline: Deadline) -> str | None:
    formulas = problem.formulas + ([situation.supposition] if situation.supposition else [])
    if situation.chained and Signature.of(*formulas).functions:
        raise UnsolvedError("The model is infinite.")
    if problem.ranking:
        places = sorted(situation.places.get(name, 0) for name in problem.ranking.names)
        if places != list(range(1, len(places) + 1)):
            return "The case does not give each name a place of its own."
    evaluator = Evaluator(situation, deadline)
    broken = next((formula for formula in formulas if not evaluator.holds(formula)), None)
    return f"The case shown makes this false: {show(broken)}" if broken else None


def _consistency_fault(problem: Problem, situation: Situation, deadline: Deadline) -> str | None:
    from quod.tools.logic.solve.smt import Query

    query = Query(problem, situation.supposition, deadline.within(_SECONDS_FOR_Z3), track=False)
    return None if query.satisfiable() else "Z3 finds a proof that the rule engine missed."


def _column_fault(column: Column, deadline: Deadline) -> str | None:
    values = [Evaluator(row, deadline).holds(column.formula) for row in rows(column.atoms)]
    return None if values == column.values else "A row of the table is wrong."


def _table_fault(formulas: list[Formula], deadline: Deadline) -> str | None:
    table = (Evaluator(row, deadline) for row in rows(atoms(*formulas)))
    found = any(all(map(row.holds, formulas)) for row in table)
    return "A row of the truth table is a countermodel." if found else None


def _refutation_fault(problem: Problem, formulas: list[Formula], deadline: Deadline) -> str | None:
    from quod.tools.logic.check.refute import cannot_hold

    return None if cannot_hold(problem, formulas, deadline) else "CaDiCaL finds a countermodel."


def _matches_fault(problem: Problem, matches: Matches) -> str | None:
    from quod.tools.logic.check.least_model import matches_agree

    return None if matches_agree(problem, matches) else "clingo derives other answers."
