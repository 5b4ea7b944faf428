"""From a problem to its answer."""

from collections.abc import Callable

from quod.core.deadline import Deadline
from quod.core.errors import UnsolvedError
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Core, Proof
from quod.tools.logic.formulas import is_propositional
from quod.tools.logic.problem import Ask, Problem
from quod.tools.logic.solve import bindings, options, puzzles, verdicts
from quod.tools.logic.solve.explain import Explainer
from quod.tools.logic.solve.reasoner import Reasoner
from quod.tools.logic.solve.tables import truth_table

_METHODS: dict[Ask, Callable[[Reasoner], Solution]] = {
    "truth": verdicts.truth,
    "follows": verdicts.follows,
    "satisfiable": verdicts.satisfiable,
    "unsatisfiable": verdicts.satisfiable,
    "equivalent": verdicts.equivalent,
    "classify": verdicts.classify,
    "bindings": bindings.bindings,
    "conclusions": bindings.conclusions,
    "solve": puzzles.solve_puzzle,
    "certain": puzzles.name_those_that_hold,
    "possible": puzzles.name_those_that_hold,
}


def answer(problem: Problem, deadline: Deadline) -> Solution:
    """The solution's `value` is the list of certificates that it rests on."""
    if problem.ask == "table":
        return truth_table([claim.formula for claim in problem.claims])
    reasoner = Reasoner(problem, deadline)
    method = _METHODS.get(problem.ask, options.select)
    if problem.closed_world and problem.ask in ("truth", "follows"):
        method = bindings.closed_truth
    elif problem.forward_only:
        method = verdicts.forward_truth
    if problem.ask in ("satisfiable", "unsatisfiable") or not (conflict := reasoner.conflict()):
        solution = method(reasoner)
    else:
        solution = _contradiction(problem, conflict)
    if problem.choices and solution.answer and not solution.option_text:
        options.name_option(problem, solution)
    solution.assumptions = [*_world(problem), *solution.assumptions, *problem.assumptions]
    solution.method = "Decide it with Z3." if reasoner.used_z3 else "Chain the rules forward."
    solution.value = reasoner.certificates
    return solution


def _contradiction(problem: Problem, conflict: Proof | Core) -> Solution:
    if problem.overreach:
        raise UnsolvedError(f"As read, the statements clash. {problem.overreach}")
    explainer = Explainer(problem)
    sentences = explainer.sentences(conflict)
    heading = "The premises contradict each other. These clash:"
    if problem.ranking or problem.cast:
        heading = "The puzzle has no solution. These statements contradict each other:"
    steps = [Step(heading, children=[Step(sentence) for sentence in sentences])]
    if isinstance(conflict, Proof):
        steps.append(explainer.step("How they clash:", conflict))
    # An argument from premises that cannot all hold is valid, having no countermodel.
    vacuous = problem.ask == "follows" and not (problem.ranking or problem.cast)
    if vacuous:
        steps.append(Step("Anything follows from contradictory premises."))
    return Solution("True" if vacuous else None, steps=steps, figure=explainer.figure(conflict))


def _world(problem: Problem) -> list[str]:
    if problem.closed_world:
        return ["Closed world: whatever the facts and rules do not prove is false."]
    if problem.ranking:
        return [f"Place 1 is the {problem.ranking.first}, and there are no ties."]
    formal = not problem.phrases and not problem.program
    if problem.cast or not problem.premises or (formal and is_propositional(*problem.formulas)):
        return []
    return ["Open world: what the premises leave open is unknown. Common knowledge is not used."]
