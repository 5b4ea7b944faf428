"""Rule inference proper, in which a rule leads only from its conditions to its conclusion.

Classical logic also reasons backwards, from a false conclusion to a false condition. Rule engines
do not, and their "unknown" means that the rules derive neither a fact nor its negation.
"""

from dataclasses import replace

from quod.tools.logic.formulas import COMPARISONS, Atom, Compound, Formula, Quantified
from quod.tools.logic.problem import Problem, Statement

# Fewer rules are an argument, such as a syllogism, which people judge by classical logic.
MIN_RULES_IN_A_RULE_BASE = 5


def is_rule_base(problem: Problem, min_rules: int = MIN_RULES_IN_A_RULE_BASE) -> bool:
    """Whether it asks about one fact, given only facts and rules with definite conclusions."""
    if problem.ask != "truth" or problem.closed_world or problem.ranking or problem.cast:
        return False
    rules = sum(not _is_literal(formula) for formula in problem.formulas)
    shaped = _is_literal(problem.claims[0].formula) and all(map(_is_rule, problem.formulas))
    return shaped and rules >= min_rules


def denial(atom: Atom) -> Atom:
    return Atom(f"not {atom.predicate}", atom.arguments)


def one_way(problem: Problem) -> Problem:
    """The problem with each negation as a predicate of its own, so that no rule runs backwards."""
    return replace(problem, premises=[Statement(_one_way(f)) for f in problem.formulas])


def _one_way(formula: Formula) -> Formula:
    match formula:
        case Compound("not", (Atom() as atom,)):
            return denial(atom)
        case Compound(connective, parts):
            return Compound(connective, tuple(map(_one_way, parts)))
        case Quantified(quantifier, variable, body):
            return Quantified(quantifier, variable, _one_way(body))
    return formula


def _is_literal(formula: Formula) -> bool:
    match formula:
        case Atom(predicate) | Compound("not", (Atom(predicate),)):
            return predicate not in COMPARISONS
    return False


def _is_rule(formula: Formula) -> bool:
    match formula:
        case Quantified("forall", _, body):
            return _is_rule(body)
        case Compound("and", parts):
            return all(map(_is_rule, parts))
        case Compound("implies", (condition, conclusion)):
            return _is_condition(condition) and _is_rule(conclusion)
    return _is_literal(formula)


def _is_condition(formula: Formula) -> bool:
    if isinstance(formula, Compound) and formula.connective in ("and", "or"):
        return all(map(_is_condition, formula.parts))
    return _is_literal(formula)
