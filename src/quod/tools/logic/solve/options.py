"""Chooses among a logic problem's options."""

from quod.core.errors import UnsolvedError
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Situation
from quod.tools.logic.formulas import Formula, negation
from quod.tools.logic.problem import Choice, Problem, listed
from quod.tools.logic.solve.bindings import holds_when_closed
from quod.tools.logic.solve.explain import Explainer
from quod.tools.logic.solve.reasoner import Reasoner
from quod.tools.logic.solve.verdicts import trust_countermodel

# For each question: whether the option is denied, and whether a case is wanted or a refutation.
_TESTS = {"must": (True, False), "could": (False, True), "cannot": (False, False)}
_TESTS["need not"] = (True, True)
_FOUND = {
    (True, False): "must be true.",
    (True, True): "can be false, as here:",
    (False, True): "can be true, as here:",
    (False, False): "cannot be true.",
}


def select(reasoner: Reasoner) -> Solution:
    """Test each option for must, could or cannot."""
    problem, explainer = reasoner.problem, Explainer(reasoner.problem)
    denied, case_wanted = _TESTS[problem.ask]
    stated = [(c, c.meaning) for c in problem.choices if not isinstance(c.meaning, str)]
    fitting: list[Choice] = []
    steps: list[Step] = []
    figure = None
    for choice, formula in stated:
        supposition = negation(formula) if denied else formula
        if problem.closed_world:
            possible, reasons = holds_when_closed(reasoner, supposition)
            step = Step(f"{choice.label} is {str(possible != denied).lower()}.", None, reasons)
        else:
            found = reasoner.suppose(supposition)
            possible = isinstance(found, Situation)
            step = explainer.step(f"{choice.label} {_FOUND[denied, possible]}", found)
            if possible == case_wanted:
                figure = explainer.figure(found)
        if possible == case_wanted:
            fitting.append(choice)
        steps.insert(0 if possible == case_wanted else len(steps), step)
    if case_wanted or not fitting or _meaning(problem, "all"):
        trust_countermodel(reasoner)
    if len(fitting) == 1:
        chosen: Choice | None = fitting[0]
    elif fitting:
        chosen = _meaning(problem, "all") if len(fitting) == len(stated) else None
    else:
        chosen = _fallback(reasoner, [formula for _, formula in stated])
    if chosen is None:
        labels = listed([choice.label for choice in fitting])
        raise UnsolvedError(f"Options {labels} all fit." if fitting else "No option fits.")
    return Solution(chosen.label, option_text=chosen.text, steps=steps, figure=figure)


def name_option(problem: Problem, solution: Solution) -> None:
    """Replace an answer such as "True" by the label of the option that says it."""
    assert solution.answer
    chosen = _meaning(problem, solution.answer)
    if chosen is None and solution.answer == "Unknown":
        chosen = _meaning(problem, "undetermined")
    chosen = chosen or _meaning(problem, "none")
    if chosen is None:
        raise UnsolvedError(f"The answer is {solution.answer}, and no option says so.")
    solution.answer, solution.option_text = chosen.label, chosen.text


def _meaning(problem: Problem, meaning: str) -> Choice | None:
    return next((choice for choice in problem.choices if choice.meaning == meaning), None)


def _fallback(reasoner: Reasoner, formulas: list[Formula]) -> Choice | None:
    """No statement fits: "cannot be determined" if one still might be true, else "none"."""
    problem = reasoner.problem
    undetermined = _meaning(problem, "undetermined")
    if (undetermined or problem.seeks_one) and problem.ask == "must" and not problem.closed_world:
        cases = (reasoner.suppose(formula) for formula in formulas)
        if any(isinstance(case, Situation) for case in cases):
            if undetermined is None:
                raise UnsolvedError("The puzzle has several solutions, and they differ on this.")
            return undetermined
    return _meaning(problem, "none")
