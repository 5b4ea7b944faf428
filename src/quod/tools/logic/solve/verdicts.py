"""Answers to questions about one claim: true, follows, satisfiable, equivalent."""

from dataclasses import replace

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Step, Witness
from quod.core.tool import Solution
from quod.tools.logic.certificates import Finding, Situation
from quod.tools.logic.formulas import (
    Atom,
    Formula,
    atoms,
    conjunction,
    equivalence,
    is_propositional,
    negation,
    show,
)
from quod.tools.logic.forward import denial
from quod.tools.logic.problem import Problem
from quod.tools.logic.solve.explain import Explainer
from quod.tools.logic.solve.reasoner import Reasoner
from quod.tools.logic.solve.tables import truth_table

_MAX_ATOMS_TO_DRAW = 4


def trust_countermodel(reasoner: Reasoner) -> None:
    """Call before an answer that rests on the lack of a proof."""
    problem, deadline = reasoner.problem, reasoner.deadline
    if problem.doubt:
        raise UnsolvedError(f"No proof was found, but that settles nothing here: {problem.doubt}")
    cases = [found.supposition for found in reasoner.certificates if isinstance(found, Situation)]
    for variant in problem.variants if cases else []:
        meant = replace(problem, premises=variant.premises)
        stands = all(_can_hold(meant, case, deadline) for case in cases)
        if not stands and _can_hold(meant, None, deadline):  # a contradiction was not meant
            raise UnsolvedError(
                f"The answer depends on whether {variant.meaning}. {variant.advice}"
            )


def _can_hold(problem: Problem, supposition: Formula | None, deadline: Deadline) -> bool:
    from quod.tools.logic.solve.smt import Query

    return Query(problem, supposition, deadline, track=False).satisfiable()


def truth(reasoner: Reasoner) -> Solution:
    claim, explainer = reasoner.problem.claims[0], Explainer(reasoner.problem)
    trials = [("True", negation(claim.formula)), ("False", claim.formula)]
    if reasoner.derives(negation(claim.formula)):
        trials.reverse()
    cases = []
    for verdict, supposition in trials:
        found = reasoner.suppose(supposition)
        if not isinstance(found, Situation):
            reasoner.certificates[:] = [found]  # the first trial's case adds nothing to a proof
            step = explainer.step(f"{verdict}: {claim.text}", found)
            return Solution(verdict, steps=[step], figure=explainer.figure(found))
        cases.append(found)
    trust_countermodel(reasoner)
    steps = [
        Step(f"The premises neither prove nor refute: {claim.text}"),
        explainer.step("They hold and it is false in this case:", cases[0]),
        explainer.step("They hold and it is true in this case:", cases[1]),
    ]
    return Solution("Unknown", steps=steps, figure=explainer.figure(cases[0]))


def forward_truth(reasoner: Reasoner) -> Solution:
    problem, chained = reasoner.problem, reasoner.chained
    claim = problem.claims[0]
    if reasoner.derives(claim.formula) or reasoner.derives(negation(claim.formula)):
        return truth(reasoner)
    if chained.cut_short or reasoner.signature.functions or not reasoner.rules.exact:
        raise UnsolvedError("The rule engine cannot list all that these rules derive.")
    trust_countermodel(reasoner)
    (atom,) = atoms(claim.formula)
    derived = [(Atom(fact.predicate, fact.arguments), fact.positive) for fact in chained.facts]
    neither = Situation(
        conjunction([negation(atom), negation(denial(atom))]),
        things=reasoner.signature.constants or ["thing 0"],
        facts={found if positive else denial(found) for found, positive in derived},
        chained=True,
    )
    reasoner.certificates.append(neither)
    step = Step(
        f"The rules derive {len(derived):,} facts, and neither prove nor refute: {claim.text}"
    )
    return Solution("Unknown", steps=[step], assumptions=_classical_note(reasoner))


def _classical_note(reasoner: Reasoner) -> list[str]:
    """Says so if reasoning backwards would settle what the rules leave unknown."""
    if reasoner.rules.horn and all(rule.conclusion.positive for rule in reasoner.rules.written):
        return []
    claim = reasoner.problem.claims[0].formula
    possible = [_can_hold(reasoner.problem, f, reasoner.deadline) for f in (claim, negation(claim))]
    if all(possible):
        return []
    verdict = f"gives {possible[0]}" if any(possible) else "finds the premises contradictory"
    return [
        "The rules were applied forward only, as a rule engine applies them. Classical logic, "
        f"which also reasons backwards, {verdict}: add “Use classical logic.” for its proof."
    ]


def follows(reasoner: Reasoner) -> Solution:
    claim = reasoner.problem.claims[0]
    if reasoner.problem.premises:
        yes = f"It follows: {claim.text}"
        no = "It does not follow. The premises hold and the conclusion fails in this countermodel:"
    else:
        yes, no = f"Valid: {claim.text}", "It is not valid. It is false in this countermodel:"
    return _yes_or_no(reasoner, negation(claim.formula), ("False", no), ("True", yes))


def satisfiable(reasoner: Reasoner) -> Solution:
    wanted = reasoner.problem.ask == "satisfiable"
    return _yes_or_no(
        reasoner,
        reasoner.problem.claims[0].formula,
        (str(wanted), "Everything stated holds in this case:"),
        (str(not wanted), "What is stated cannot all hold."),
    )


def equivalent(reasoner: Reasoner) -> Solution:
    left, right = (claim.formula for claim in reasoner.problem.claims)
    return _yes_or_no(
        reasoner,
        negation(equivalence(left, right)),
        ("False", "They are not equivalent. One holds and the other fails in this countermodel:"),
        ("True", "They are equivalent."),
    )


def classify(reasoner: Reasoner) -> Solution:
    solution = truth(reasoner)
    names = {"True": "tautology", "False": "contradiction", "Unknown": "contingent"}
    solution.answer = names[solution.answer or ""]
    headings = ["It is false in this case:", "It is true in this case:"]
    if solution.answer == "contingent":
        del solution.steps[0]
        for step, heading in zip(solution.steps, headings, strict=True):
            step.text = heading
    _add_truth_table(reasoner, solution)
    return solution


def _yes_or_no(
    reasoner: Reasoner, supposition: Formula, if_can: tuple[str, str], if_cannot: tuple[str, str]
) -> Solution:
    found = reasoner.suppose(supposition)
    answer, heading = if_cannot
    if isinstance(found, Situation):
        trust_countermodel(reasoner)
        answer, heading = if_can
    explainer = Explainer(reasoner.problem)
    solution = Solution(
        answer,
        steps=[explainer.step(heading, found)],
        figure=explainer.figure(found),
        witness=_assignment(reasoner, found),
    )
    _add_truth_table(reasoner, solution)
    return solution


def _assignment(reasoner: Reasoner, found: Finding) -> Witness | None:
    if not isinstance(found, Situation):
        return None
    problem = reasoner.problem
    used = atoms(*problem.formulas, *(claim.formula for claim in problem.claims))
    if any(atom.arguments for atom in used):
        return None
    return {show(atom): atom in found.facts for atom in used}


def _add_truth_table(reasoner: Reasoner, solution: Solution) -> None:
    problem = reasoner.problem
    claims = [claim.formula for claim in problem.claims]
    small = is_propositional(*claims) and len(atoms(*claims)) <= _MAX_ATOMS_TO_DRAW
    if small and not problem.premises:
        table = truth_table(claims)
        solution.figure = table.figure
        reasoner.certificates += table.value
