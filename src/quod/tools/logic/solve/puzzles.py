"""Whole solutions of orderings and of truth-teller puzzles, and what all solutions share."""

from quod.core.figure import Table
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Situation
from quod.tools.logic.formulas import Atom, conjunction, negation
from quod.tools.logic.problem import Problem, listed, spoken, with_article
from quod.tools.logic.solve.explain import Explainer
from quod.tools.logic.solve.reasoner import Reasoner

MAX_SOLUTIONS_LISTED = 12
_MAX_NAMES_ARGUED = 12  # past this, one proof that no other solution exists serves for all


def solve_puzzle(reasoner: Reasoner) -> Solution:
    problem, explainer = reasoner.problem, Explainer(reasoner.problem)
    solutions: list[Situation] = []
    while len(solutions) <= MAX_SOLUTIONS_LISTED:
        unseen = conjunction(negation(conjunction(_facts(problem, s))) for s in solutions)
        found = reasoner.suppose(unseen)
        if not isinstance(found, Situation):
            break
        solutions.append(found)
    shared = [
        a for a in _facts(problem, solutions[0]) if all(a in _facts(problem, s) for s in solutions)
    ]
    forced, steps = [], []
    if len(solutions) == 1 and len(shared) > _MAX_NAMES_ARGUED:
        forced, shared = [_say(problem, atom) for atom in shared], []
        steps.append(explainer.step("This fits every statement:", solutions[0]))
    for atom in shared:
        found = reasoner.suppose(negation(atom))
        if not isinstance(found, Situation):
            forced.append(_say(problem, atom))
            steps.append(explainer.step(f"{forced[-1]}.", found))
    rows = sorted(explainer.arrangement(solution) for solution in solutions[:MAX_SOLUTIONS_LISTED])
    figure = _table(problem, rows)
    if len(solutions) > 1:
        many = len(solutions) > MAX_SOLUTIONS_LISTED
        count = f"More than {MAX_SOLUTIONS_LISTED}" if many else len(solutions)
        common = f"in all of them {listed(forced)}" if forced else "nothing is the same in all"
        steps.insert(0, Step("The puzzle has several solutions."))
        return Solution(f"{count} solutions; {common}", steps=steps, figure=figure)
    steps.append(Step("This is the only solution."))
    if problem.cast:
        roles = dict(zip(map(spoken, problem.cast.people), rows[0], strict=True))
        return Solution(", ".join(forced), steps=steps, figure=figure, witness=roles)
    places = {name: place for place, name in enumerate(rows[0], 1)}
    return Solution(", ".join(rows[0]), steps=steps, figure=figure, witness=places)


def name_those_that_hold(reasoner: Reasoner) -> Solution:
    """For "who is third?" and "how many are knights?": each candidate is a labelled claim."""
    explainer, certain, open_ = Explainer(reasoner.problem), [], []
    steps = []
    for claim in reasoner.problem.claims:
        case = reasoner.suppose(claim.formula)
        if not isinstance(case, Situation):
            continue
        found = reasoner.suppose(negation(claim.formula))
        if isinstance(found, Situation) or reasoner.problem.ask == "possible":
            open_.append(claim.sentence)
            steps.append(explainer.step(f"It could be {claim.sentence}:", case))
        else:
            certain.append(claim.sentence)
            steps.append(explainer.step(f"It must be {claim.sentence}.", found))
            steps.append(explainer.step("A solution:", case))
    if reasoner.problem.ask == "possible":
        certain, open_ = open_, []
    if open_:
        steps.insert(0, Step("The puzzle has several solutions, and they differ on this."))
        answer = f"{listed(certain)}, and perhaps {listed(open_, 'or')}" if certain else "Unknown"
        return Solution(answer, steps=steps)
    if not certain:
        return Solution("none", steps=[Step("The statements rule out every candidate.")])
    return Solution(certain[0] if len(certain) == 1 else f"{{{', '.join(certain)}}}", steps=steps)


def _facts(problem: Problem, solution: Situation) -> list[Atom]:
    if problem.cast:
        every = (Atom(role, (who,)) for who in problem.cast.people for role in problem.cast.roles)
        return [atom for atom in every if atom in solution.facts]
    by_place = sorted(solution.places.items(), key=lambda pair: pair[1])
    return [Atom("=", (name, str(place))) for name, place in by_place]


def _say(problem: Problem, atom: Atom) -> str:
    name = spoken(str(atom.arguments[0]))
    if problem.ranking:
        return f"{name} is in place {atom.arguments[1]}"
    return f"{name} is {with_article(spoken(atom.predicate))}"


def _table(problem: Problem, rows: list[list[str]]) -> Table:
    title = "The solution" if len(rows) == 1 else "Solutions"
    if problem.cast:
        header = [spoken(person) for person in problem.cast.people]
    else:
        assert problem.ranking
        header = [f"1 ({problem.ranking.first})", *map(str, range(2, len(rows[0]) + 1))]
    return Table(kind="table", title=title, header=header, rows=rows)
