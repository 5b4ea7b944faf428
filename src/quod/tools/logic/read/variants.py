"""What else an English text may mean. An answer that this would change is withheld."""

import re
from collections.abc import Iterator
from itertools import combinations

from quod.tools.logic.formulas import (
    Atom,
    Compound,
    Count,
    Formula,
    Quantified,
    Signature,
    Variable,
    conjunction,
    conjuncts,
    for_all,
    free_variables,
    implication,
    negation,
)
from quod.tools.logic.problem import Problem, Statement, Variant, spoken
from quod.tools.logic.read.frames import Frame
from quod.tools.logic.read.senses import CONTRARIES, IMPLIED, RANGES

_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_LOOSE_EITHER = re.compile(r"\beither\b(?!.*\b(?:both|nor)\b)", re.IGNORECASE)

Link = tuple[Formula, str]  # an unstated premise, and how to say it


def variants(problem: Problem, frame: Frame) -> list[Variant]:
    found = []
    # Whoever asks about validity has logic's own conventions for "or" and "all" in mind.
    if problem.ask != "follows":
        exclusive = [_exclusive(premise) for premise in problem.premises]
        if exclusive != problem.premises:
            advice = "Add “or both” or “but not both”."
            found.append(Variant(exclusive, "“either … or” excludes both", advice))
        if kinds := list(_kinds_exist(problem)):
            meaning = "“all” and “no” imply that there are such things"
            advice = "If so, add a premise such as “There are cats.”"
            found.append(Variant([*problem.premises, *kinds], meaning, advice))
    links = [] if frame.offers_unknown else list(_links(problem, frame.about_logic))
    if links:
        unstated = [Statement(formula) for formula, _ in links]
        meaning = ", and ".join(dict.fromkeys(said for _, said in links[:3]))
        found.append(Variant([*problem.premises, *unstated], meaning))
        if len(links) > 1:  # together they may clash with the premises, though one of them is meant
            found += [Variant([*problem.premises, Statement(f)], said) for f, said in links[:8]]
    return found


def _exclusive(premise: Statement) -> Statement:
    def strict(formula: Formula) -> Formula:
        match formula:
            case Compound("or", parts):
                return Count("exactly", 1, tuple(map(strict, parts)))
            case Compound(connective, parts):
                return Compound(connective, tuple(map(strict, parts)))
            case Quantified(quantifier, variable, body):
                return Quantified(quantifier, variable, strict(body))
        return formula

    # Nobody is both at home and at work.
    places = re.search(r"\b(at|in) \w+( \w+)? or \1\b", premise.sentence)
    loose = places or _LOOSE_EITHER.search(premise.sentence)
    return Statement(strict(premise.formula), premise.sentence) if loose else premise


def _kinds_exist(problem: Problem) -> Iterator[Statement]:
    """In Aristotle's logic, and in most aptitude tests, there are cats if all cats purr."""
    if not any(isinstance(f, Quantified) and f.quantifier == "exists" for f in problem.asked):
        return
    for premise in problem.premises:
        for part in (
            [] if premise.sentence.lower().startswith("if ") else conjuncts(premise.formula)
        ):
            match part:
                case Quantified("forall", x, Compound("implies", (kind, said))):
                    yield Statement(Quantified("exists", x, kind))
                    other = negation(said)
                    if isinstance(other, Atom) and free_variables(other) == [x]:
                        yield Statement(Quantified("exists", x, other))


def _links(problem: Problem, only_premises_count: bool) -> Iterator[Link]:
    symbols = Signature.of(*problem.formulas, *problem.asked).predicates
    atoms = {
        name: Atom(name, tuple(Variable(f"x{n}") for n in range(arity))) for name, arity in symbols
    }
    groups = CONTRARIES if only_premises_count else CONTRARIES + RANGES
    for group in groups:
        for one, other in combinations([word for word in group if word in atoms], 2):
            said = f"“{one}” rules out “{other}”"
            yield from _rule(atoms[one], negation(atoms[other]), said)
            if len(group) == 2:
                said = f"“{other}” is the opposite of “{one}”"
                yield from _rule(negation(atoms[one]), atoms[other], said)
    for one, other in IMPLIED:
        if one in atoms and other in atoms:
            yield from _rule(atoms[one], atoms[other], f"“{one}” implies “{other}”")
    for name, atom in atoms.items():
        for base in (name.removeprefix(p) for p in _NEGATIVE_PREFIXES if name.startswith(p)):
            if base in atoms and len(base) > 1:
                said = f"“{spoken(name)}” is the opposite of “{spoken(base)}”"
                yield from _rule(atom, negation(atoms[base]), said)
                yield from _rule(negation(atom), atoms[base], said)


def _rule(condition: Formula, conclusion: Formula, said: str) -> Iterator[Link]:
    variables = free_variables(conjunction([condition, conclusion]))
    if free_variables(condition) == free_variables(conclusion):
        yield for_all(variables, implication(condition, conclusion)), said
