"""Who or what satisfies a goal, and every question in a closed world."""

from itertools import product

from quod.core.errors import UnsolvedError
from quod.core.result import Step
from quod.core.tool import Solution
from quod.tools.logic.certificates import Fact, Matches, Proof, Situation
from quod.tools.logic.formulas import (
    COMPARISONS,
    Atom,
    Compound,
    Formula,
    Quantified,
    Term,
    conjuncts,
    free_variables,
    negation,
    show,
    substitute,
    substitute_term,
)
from quod.tools.logic.solve.clauses import RuleSet
from quod.tools.logic.solve.explain import Explainer
from quod.tools.logic.solve.reasoner import Reasoner, as_fact
from quod.tools.logic.solve.verdicts import trust_countermodel

MAX_CANDIDATES = 400  # tuples of names that Z3 is asked about, one at a time
_MAX_PROOFS_SHOWN = 10
_HEAD = Atom("goal reached")

Row = tuple[Term, ...]


def bindings(reasoner: Reasoner) -> Solution:
    problem, explainer = reasoner.problem, Explainer(reasoner.problem)
    goal, variables = problem.claims[0].formula, problem.variables
    found = _look_up(reasoner, goal, variables)
    if found is None:
        found = _try_each_name(reasoner, goal, variables)
    trust_countermodel(reasoner)
    rows = sorted(found, key=lambda row: [_sort_key(explainer.name(term)) for term in row])
    named = [[explainer.name(term) for term in row] for row in rows]
    if not reasoner.signature.constants:
        raise UnsolvedError("The premises name nothing, so there is nothing to list.")
    if not rows:
        step = Step(f"Nothing that is named can be shown to satisfy: {problem.claims[0].text}")
        return Solution(None if problem.closed_world else "Unknown", steps=[step])
    labels = [", ".join(map("{} = {}".format, variables, names)) for names in named]
    if len(variables) == 1:
        labels = [names[0] for names in named]
        answer = labels[0] if len(labels) == 1 else f"{{{', '.join(labels)}}}"
    else:
        answer = "; ".join(labels)
    steps = [Step(label, children=found[row]) for label, row in zip(labels, rows, strict=True)]
    witness = {name: [names[n] for names in named] for n, name in enumerate(variables)}
    return Solution(answer, steps=steps[:_MAX_PROOFS_SHOWN], witness=witness)


def conclusions(reasoner: Reasoner) -> Solution:
    """The plain facts that follow and were not given."""
    signature, explainer = reasoner.signature, Explainer(reasoner.problem)
    symbols = [symbol for symbol in signature.predicates if symbol[0] not in COMPARISONS]
    if sum(len(signature.constants) ** arity for _, arity in symbols) > MAX_CANDIDATES:
        raise UnsolvedError("There are too many facts to try. Ask about one of them.")
    given = {part for formula in reasoner.problem.formulas for part in conjuncts(formula)}
    found, steps = [], []
    for name, arity in symbols:
        for row, positive in product(product(signature.constants, repeat=arity), (True, False)):
            claim = Atom(name, row) if positive else negation(Atom(name, row))
            if claim not in given:
                finding = reasoner.suppose(negation(claim))
                if not isinstance(finding, Situation):
                    found.append(show(claim))
                    said = explainer.fact(Fact(name, row, positive))
                    steps.append(explainer.step(f"{said}.", finding))
    if not found:
        raise UnsolvedError("No new fact follows about anything named. Ask about one conclusion.")
    return Solution("; ".join(found), steps=steps)


def closed_truth(reasoner: Reasoner) -> Solution:
    claim, explainer = reasoner.problem.claims[0], Explainer(reasoner.problem)
    holds, steps = holds_when_closed(reasoner, claim.formula)
    figure = None
    for fact in (as_fact(claim.formula), as_fact(negation(claim.formula))):
        if fact and fact in reasoner.chained.facts:
            inferences = reasoner.chained.derivation(fact)
            steps = explainer.derivation(inferences, (fact,))
            figure = explainer.tree(inferences, (fact,))
    if not steps:
        trust_countermodel(reasoner)
        steps = [Step("In a closed world, whatever the rules do not prove is false.")]
    return Solution(str(holds), steps=[Step(f"{holds}: {claim.text}", None, steps)], figure=figure)


def holds_when_closed(reasoner: Reasoner, claim: Formula) -> tuple[bool, list[Step]]:
    match claim:
        case Quantified("forall") | Compound("not", (Quantified("exists"),)):
            holds, steps = holds_when_closed(reasoner, negation(claim))
            return not holds, steps
    found = _look_up(reasoner, claim, ())
    assert found is not None
    return bool(found), found.get((), [])


def _sort_key(name: str) -> tuple[int, str]:
    return (int(name) if name.removeprefix("-").isdecimal() else 0), name


def _look_up(
    reasoner: Reasoner, goal: Formula, variables: tuple[str, ...]
) -> dict[Row, list[Step]] | None:
    """The goal's matches in the least model, if that model holds all that follows."""
    chainer, ways = reasoner.chained, RuleSet()
    ways.add(Compound("implies", (goal, _HEAD)), 0)
    closed = reasoner.problem.closed_world
    usable = (ways.exact if closed else ways.horn) and not ways.witnesses
    found: dict[Row, tuple[Fact, ...]] = {}
    for rule in ways.written if usable else []:
        asked = (Atom(fact.predicate, fact.arguments) for fact in rule.conditions)
        names = [*variables, *free_variables(Compound("and", tuple(asked)))]
        for values in chainer.matches(rule.conditions, list(dict.fromkeys(names))):
            filled = (
                fact._replace(arguments=tuple(substitute_term(t, values) for t in fact.arguments))
                for fact in rule.conditions
            )
            row = tuple(values[name] for name in variables)
            found.setdefault(row, tuple(fact for fact in filled if fact in chainer.facts))
    if chainer.cut_short or (chainer.enumerated and reasoner.signature.functions):
        raise UnsolvedError("The rules build ever more facts, so they cannot all be listed.")
    if not usable or reasoner.rules.witnesses or not reasoner.is_complete(reasoner.rules, chainer):
        if closed:
            raise UnsolvedError(
                "A closed world needs facts and if-then rules with definite conclusions: no "
                "“or”, “some” or equality in what they conclude."
            )
        return None
    reasoner.certificates.append(Matches(goal, variables, list(found)))
    explainer = Explainer(reasoner.problem)
    shown = sorted(found, key=lambda row: [_sort_key(explainer.name(term)) for term in row])
    explained: dict[Row, list[Step]] = {row: [] for row in found}
    for row in shown[:_MAX_PROOFS_SHOWN]:
        for fact in found[row]:
            inferences = chainer.derivation(fact)
            atom = Atom(fact.predicate, fact.arguments)
            denial = negation(atom) if fact.positive else atom
            reasoner.certificates.append(Proof(denial, inferences, (fact,)))
            explained[row] += explainer.derivation(inferences, (fact,))
    return explained


def _try_each_name(
    reasoner: Reasoner, goal: Formula, variables: tuple[str, ...]
) -> dict[Row, list[Step]]:
    names = reasoner.signature.constants
    if reasoner.signature.functions or len(names) ** len(variables) > MAX_CANDIDATES:
        raise UnsolvedError("There are too many candidates to try. Ask about one of them.")
    explainer = Explainer(reasoner.problem)
    found: dict[Row, list[Step]] = {}
    for row in product(names, repeat=len(variables)):
        values = dict(zip(variables, row, strict=True))
        finding = reasoner.suppose(negation(substitute(goal, values)))
        if not isinstance(finding, Situation):
            found[row] = explainer.step("", finding).children
    return found
